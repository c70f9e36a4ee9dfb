//! The fan of a path, by one, two or eight tracers. The path's length chooses, never the CPU.

use core::array::from_fn;

use fearless_simd::{f64x2, f64x4, f64x8, prelude::*};
use glam::DVec2;

use super::fan::{BLOCK, Central, Fan, Integrals};
use super::tracer::Tracer;
use crate::math::{Compensated, DoubleDouble, Extended, Number, Point, Points, Xy, with_slice};
use crate::simd::{
    Lanes, align_stack, dispatch, one_point, to_point, to_points, twice, two_points,
};

/// Up to this many vertices, choosing an instruction set would cost more than it saves.
const TINY: usize = 5;

/// Up to this many edges, two tracers beat the cost of setting up eight.
pub(crate) const SHORT: usize = 2 * BLOCK;

/// Hands `finish` the moments of a ring of 3 to [`SHORT`] vertices about the first, whose own edges
/// then sweep nothing. Finishing within the dispatched code spares a copy of the result.
#[inline]
pub(crate) fn measure_short<R>(ring: &[impl Point], finish: impl Fn(Central<DVec2>) -> R) -> R {
    let [origin, from, ref path @ ..] = *ring else { unreachable!("a ring has three vertices") };
    if ring.len() <= TINY {
        return dispatch!(baseline, simd => {
            let origin = one_point(simd, origin);
            let mut tracer = Tracer::new(one_point(simd, from) - origin);
            tracer.line_to(one_point(simd, path[0]) - origin);
            for &vertex in &path[1..] {
                tracer.line_to(one_point(simd, vertex) - origin);
            }
            finish(tracer.finish().summed(TINY - 1).central(0).map(to_point))
        });
    }
    dispatch!(avx2, simd => {
        let [origin, from, ref path @ ..] = *ring else { unreachable!("the ring is not tiny") };
        finish(two_tracers(simd, from.widen(), path, origin.widen()).central(0).map(to_point))
    })
}

/// The fan about `origin` of the path from a vertex through at least one more.
pub(crate) fn trace(from: &DVec2, path: Points, origin: &DVec2) -> Fan<DVec2> {
    if path.len() <= SHORT {
        return with_slice!(path, slice => {
            dispatch!(avx2, simd => two_tracers(simd, *from, slice, *origin).map(to_point))
        });
    }
    let steps = (path.len() - 1) / 8;
    let stretches = with_slice!(path, slice => {
        dispatch!(avx512, simd => eight_tracers(simd, *from, slice, steps, *origin))
    });
    stretches + trace(&path.get(8 * steps - 1), path.slice(8 * steps..path.len()), origin)
}

/// Two tracers each walk half of the path.
#[cfg_attr(not(unoptimised), inline(always))]
fn two_tracers<S: Simd>(simd: S, from: DVec2, path: &[impl Point], origin: DVec2) -> Fan<f64x2<S>> {
    let last = path.len().checked_sub(1).expect("a path has a vertex");
    let (origin, steps) = (twice(simd, origin), last / 2 + 1);
    let mut tracer = Tracer::new(two_points(simd, from, path[steps - 1].widen()) - origin);
    // The second half may be an edge short. Its tracer then waits at the end, which adds nothing.
    let (first, second) = path.split_at(steps);
    for (&a, &b) in first.iter().zip(&second[..steps - 1]) {
        tracer.line_to(two_points(simd, a, b) - origin);
    }
    tracer.line_to(two_points(simd, first[steps - 1], path[last]) - origin);
    tracer.finish().halves_joined().summed(steps)
}

/// As [`trace`], in double-double.
pub(super) fn trace_extended(from: &DVec2, path: Points, origin: &DVec2) -> Fan<Extended> {
    let (steps, last) = (path.len().div_ceil(2), path.len() - 1);
    let halves = dispatch!(avx2, simd => {
        let origin = DoubleDouble::from(twice(simd, *origin));
        let start = DoubleDouble::from(two_points(simd, *from, path.get(steps - 1))) - origin;
        let mut tracer = Tracer::new(start);
        for step in 0..steps {
            let next = two_points(simd, path.get(step), path.get(last.min(steps + step)));
            tracer.line_to(DoubleDouble::from(next) - origin);
        }
        tracer.finish().map(|DoubleDouble { high, low }| (to_points(high), to_points(low)))
    });
    let half =
        |half: usize| halves.map(|(high, low)| DoubleDouble { high: high[half], low: low[half] });
    half(0) + half(1)
}

/// The fan of the first 8 × `steps` edges of a path, as eight equal stretches.
#[cfg_attr(not(unoptimised), inline(always))]
fn eight_tracers<S: Simd>(
    simd: S,
    from: DVec2,
    path: &[impl Point],
    steps: usize,
    origin: DVec2,
) -> Fan<DVec2> {
    align_stack();
    // A CPU with narrow vectors takes the stretches a few at a time, so as not to run out of
    // registers. It adds them up in the same order.
    let pairs: Fan<Xy<f64x2<S>>> = if const { S::f64s::LEN == 8 } {
        trace_stretches::<S, f64x8<S>, _>(simd, from, path, 0, steps, origin).folded().folded()
    } else if const { S::f64s::LEN == 4 } {
        let mut fans = [Tracer::new(f64x4::gather(simd, |_| origin)).fan; 2];
        for (pass, fan) in fans.iter_mut().enumerate() {
            *fan = trace_stretches(simd, from, path, 4 * pass, steps, origin);
        }
        (fans[0] + fans[1]).folded()
    } else {
        let mut fans = [Tracer::new(f64x2::gather(simd, |_| origin)).fan; 4];
        for (pass, fan) in fans.iter_mut().enumerate() {
            *fan = trace_stretches(simd, from, path, 2 * pass, steps, origin);
        }
        (fans[0] + fans[2]) + (fans[1] + fans[3])
    };
    let fan = pairs.map(|Xy { x, y }| x.zip_low(y)) + pairs.map(|Xy { x, y }| x.zip_high(y));
    // The compensated total and these sums each add three roundings to a block's.
    fan.summed(steps.min(BLOCK) + 6).map(to_point)
}

impl<L: Number> Fan<Xy<L>> {
    /// Adds the upper half of the lanes to the lower.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn folded<S: Simd>(self) -> Fan<Xy<L::Split>>
    where
        L: SimdSplit<S, Split: Number>,
    {
        let halves = self.map(
            #[cfg_attr(not(unoptimised), inline(always))]
            |Xy { x, y }| (x.split(), y.split()),
        );
        halves.map(|(x, y)| Xy { x: x.0, y: y.0 }) + halves.map(|(x, y)| Xy { x: x.1, y: y.1 })
    }
}

/// Each lane walks its own stretch of `steps` edges, with the `first` stretch in lane 0.
#[cfg_attr(not(unoptimised), inline(always))]
fn trace_stretches<S: Simd, L: Lanes<S>, P: Point>(
    simd: S,
    from: DVec2,
    path: &[P],
    first: usize,
    steps: usize,
    origin: DVec2,
) -> Fan<Xy<L>> {
    let origin = L::gather(simd, |_| origin);
    let start = |lane: usize| {
        ((first + lane) * steps).checked_sub(1).map_or(from, |index| path[index].widen())
    };
    let mut tracer = Tracer::new(L::gather(simd, start) - origin);
    // Loading runs a step ahead, so that the arithmetic does not queue behind it.
    let mut next = tracer.at;
    let zero = Integrals::splat(origin.constant(0.0));
    let (mut total, mut done) = (Compensated { sum: zero, lost: zero }, 0);
    loop {
        let count = BLOCK.min(steps - done);
        let blocks: [&[P]; 8] =
            from_fn(|lane| &path[(first + lane % L::LEN) * steps + done..][..count]);
        // Slicing to a length that the loop shares moves the bounds checks out of it.
        #[expect(clippy::needless_range_loop, reason = "it indexes every block")]
        for step in 0..count {
            let upcoming = L::gather(simd, |lane| blocks[lane][..count][step]) - origin;
            tracer.line_to(core::mem::replace(&mut next, upcoming));
            tracer.fan.compact();
        }
        done += count;
        if done == steps {
            break;
        }
        total.add(tracer.take_sums());
    }
    tracer.line_to(next);
    let fan = tracer.finish();
    if steps > BLOCK { Fan { sums: total.plus(fan.sums), ..fan } } else { fan }
}
