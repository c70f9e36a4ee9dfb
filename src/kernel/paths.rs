//! The fan of a path, by one, two or eight tracers. The path's length chooses, never the CPU.

use core::array::from_fn;

use fearless_simd::{f64x2, f64x4, f64x8, prelude::*};
use glam::{DVec2, dvec2};

use super::fan::{BLOCK, Central, Fan, Integrals};
use super::tracer::Tracer;
use crate::math::{Compensated, DoubleDouble, Number, Point, Points, Xy, with_slice};
use crate::simd::{Lanes, dispatch, one_point, to_point, to_points, twice, two_points};

/// Up to this many vertices, choosing an instruction set would cost more than it saves.
const TINY: usize = 5;

/// Up to this many edges, two tracers beat the cost of setting up eight.
pub(crate) const SHORT: usize = 2 * BLOCK;

/// The moments of a ring of 3 to [`SHORT`] vertices about the first, whose edges then sweep nothing.
#[inline]
pub(crate) fn measure_short_ring(ring: &[impl Point]) -> Central<DVec2> {
    if ring.len() <= TINY {
        return dispatch!(baseline, simd => {
            let origin = one_point(simd, ring[0]);
            let mut tracer = Tracer::new(one_point(simd, ring[1]) - origin);
            tracer.line_to(one_point(simd, ring[2]) - origin);
            for &vertex in &ring[3..] {
                tracer.line_to(one_point(simd, vertex) - origin);
            }
            tracer.finish().summed(TINY - 1).central(0).map(to_point)
        });
    }
    dispatch!(avx2, simd => {
        let [origin, from, ref path @ ..] = *ring else { unreachable!("the ring is not tiny") };
        trace_halves(simd, from.widen(), path, origin.widen()).central(0).map(to_point)
    })
}

/// The fan about `origin` of the path from a vertex through at least one more.
pub(crate) fn trace(from: &DVec2, path: Points, origin: &DVec2) -> Fan<DVec2> {
    if path.len() <= SHORT {
        return with_slice!(path, slice => {
            dispatch!(avx2, simd => trace_halves(simd, *from, slice, *origin).map(to_point))
        });
    }
    // The stretches leave out the first edge, and the last few.
    let steps = (path.len() - 2) / 8;
    let stretches = with_slice!(path, slice => {
        dispatch!(avx512, simd => trace_eighths(simd, slice, steps, origin))
    });
    let first = trace(from, path.slice(0..1), origin);
    let rest = trace(&path.get(8 * steps), path.slice(8 * steps + 1..path.len()), origin);
    stretches + (first + rest)
}

/// Two tracers each walk half of the path.
#[inline(always)]
fn trace_halves<S: Simd>(
    simd: S,
    from: DVec2,
    path: &[impl Point],
    origin: DVec2,
) -> Fan<f64x2<S>> {
    let (origin, steps, last) = (twice(simd, origin), path.len().div_ceil(2), path.len() - 1);
    let mut tracer = Tracer::new(two_points(simd, from, path[steps - 1]) - origin);
    // The second half may be an edge short. Its tracer then waits at the end, which adds nothing.
    for (step, &vertex) in path[..steps].iter().enumerate() {
        tracer.line_to(two_points(simd, vertex, path[last.min(steps + step)]) - origin);
    }
    tracer.finish().halves_joined().summed(steps)
}

/// As [`trace`], in double-double.
pub(super) fn trace_extended(
    from: &DVec2,
    path: Points,
    origin: &DVec2,
) -> Fan<DoubleDouble<DVec2>> {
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
#[inline(always)]
fn trace_eighths<S: Simd>(
    simd: S,
    path: &[impl Point],
    steps: usize,
    origin: &DVec2,
) -> Fan<DVec2> {
    let [a, b, c, d, e, f, g, h] = if const { S::f64s::LEN == 8 } {
        trace_in_passes::<S, f64x8<S>>(simd, path, steps, *origin)
    } else if const { S::f64s::LEN == 4 } {
        trace_in_passes::<S, f64x4<S>>(simd, path, steps, *origin)
    } else {
        trace_in_passes::<S, f64x2<S>>(simd, path, steps, *origin)
    };
    // The compensated total and this sum each add three roundings to a block's.
    (((a + b) + (c + d)) + ((e + f) + (g + h))).summed(steps.min(BLOCK) + 6)
}

/// A CPU with narrow vectors takes the stretches a few at a time, so as not to run out of registers.
#[inline(always)]
fn trace_in_passes<S: Simd, L: Lanes<S>>(
    simd: S,
    path: &[impl Point],
    steps: usize,
    origin: DVec2,
) -> [Fan<DVec2>; 8] {
    // This aligns the stack frame. Sums spilled across a cache line can halve the speed.
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "it gives the type a size")] u8);
    core::hint::black_box(&Aligned(path.len() as u8));

    let mut stretches = [Fan::EMPTY; 8];
    for (pass, fans) in stretches.chunks_exact_mut(L::LEN).enumerate() {
        let lanes: Fan<Xy<L>> =
            trace_stretches(simd, &path[pass * L::LEN * steps..], steps, origin);
        // If the compiler saw which lanes are read, it would split the sums throughout their loop.
        let lanes = core::hint::black_box(&lanes);
        for (lane, fan) in fans.iter_mut().enumerate() {
            *fan = lanes.map(|sums| dvec2(sums.x[lane], sums.y[lane]));
        }
    }
    stretches
}

/// Each lane walks its own `steps` edges, starting where the lane before ends.
#[inline(always)]
fn trace_stretches<S: Simd, L: Lanes<S>, P: Point>(
    simd: S,
    path: &[P],
    steps: usize,
    origin: DVec2,
) -> Fan<Xy<L>> {
    let origin = L::gather(simd, |_| origin);
    let mut tracer = Tracer::new(L::gather(simd, |lane| path[lane * steps]) - origin);
    // Loading runs a step ahead, so that the arithmetic does not queue behind it.
    let mut next = tracer.at;
    let zero = Integrals::splat(origin.constant(0.0));
    let (mut total, mut done) = (Compensated { sum: zero, lost: zero }, 0);
    loop {
        let count = BLOCK.min(steps - done);
        let blocks: [&[P]; 8] = from_fn(|lane| &path[lane % L::LEN * steps + done + 1..][..count]);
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
