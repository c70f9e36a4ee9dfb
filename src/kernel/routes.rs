//! Several stretches of path at once. Their number sets the order of summation, so it depends
//! on the path's length and never on the CPU.

use core::array::from_fn;

use fearless_simd::{f64x2, f64x4, f64x8, prelude::*};
use glam::DVec2;

use super::fan::{BLOCK, Central, Fan, Integrals, PROMISE, UNIT};
use super::tracer::Tracer;
use crate::math::{Compensated, DoubleDouble, Number, Pair, Point, Xy};
use crate::simd::{Eight, Lanes, both_points, one_point, two_points};

/// Up to this many vertices, one tracer walks a path alone.
pub(crate) const TINY: usize = 4;

/// The fan of a tiny open path, which has a vertex.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn trace_whole<S: Simd, V: Point>(simd: S, path: &[V], origin: DVec2) -> Fan<f64x2<S>> {
    let origin = one_point(simd, origin);
    let mut tracer = Tracer::new(one_point(simd, path[0]) - origin);
    // A bound that the compiler knows lets it unroll the loop.
    for step in 1..TINY {
        let Some(&point) = path.get(step) else { break };
        tracer.line_to(one_point(simd, point) - origin);
    }
    tracer.finish().summed(TINY)
}

/// The fan of a short open path of three or more vertices. Two tracers each walk half of it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn trace_halves<S: Simd, V: Point, const SHARP: bool>(
    simd: S,
    path: &[V],
    origin: DVec2,
) -> Fan<f64x2<S>> {
    let origin = two_points(simd, origin, origin);
    let (steps, last) = (path.len() / 2, path.len() - 1);
    let mut tracer = Tracer::new(two_points(simd, path[0], path[steps]) - origin);
    tracer.line_to(two_points(simd, path[1], path[steps + 1]) - origin);
    // The second half may be an edge short. Its tracer then waits at the end, which adds nothing.
    for step in 2..steps + 1 {
        tracer.line_to(two_points(simd, path[step], path[last.min(steps + step)]) - origin);
    }
    tracer.finish().fold(f64x4::split).summed_by::<SHARP>(steps)
}

/// The fan of a long open path, as eight equal stretches and a short remainder.
///
/// A CPU with narrower vectors takes the stretches in several passes, and adds them up in the
/// same order, so it gets the same bits without running out of registers.
#[inline(always)]
pub(super) fn trace_eighths<S: Simd, V: Point, const SHARP: bool>(
    simd: S,
    path: &[V],
    origin: DVec2,
) -> Fan<f64x2<S>> {
    // This aligns the stack frame. Sums spilled across a cache line can halve the speed.
    #[repr(align(64))]
    struct Aligned(#[expect(dead_code, reason = "it gives the type a size")] u8);
    core::hint::black_box(&Aligned(path.len() as u8));

    let steps = (path.len() - 3) / 8;
    let from = |stretch: usize| &path[stretch * steps..];
    let pairs: Fan<Xy<f64x2<S>>> = match S::f64s::LEN {
        8 => trace_stretches(simd, path, steps, origin).fold(halves::<S, f64x8<S>>).fold(halves),
        4 => (trace_stretches::<S, f64x4<S>, V>(simd, path, steps, origin)
            + trace_stretches(simd, from(4), steps, origin))
        .fold(halves),
        _ => {
            let even = trace_stretches(simd, path, steps, origin)
                + trace_stretches(simd, from(4), steps, origin);
            even + (trace_stretches(simd, from(2), steps, origin)
                + trace_stretches(simd, from(6), steps, origin))
        }
    };
    pairs
        .fold(
            #[inline(always)]
            |Xy { x, y }| x.interleave(y),
        )
        .summed_by::<SHARP>(eighths_additions(steps))
        + trace_halves::<S, V, SHARP>(simd, from(8), origin)
}

/// The compensated total and the folding each add three roundings to a block's.
#[inline(always)]
pub(super) fn eighths_additions(steps: usize) -> usize {
    steps.min(BLOCK) + 6
}

type Extended<L> = Xy<DoubleDouble<L>>;

/// The fan of an open path in double-double: eight stretches, and then an edge to a lane.
#[inline(always)]
pub(super) fn trace_extended<S: Simd, V: Point>(
    simd: S,
    path: &[V],
    origin: DVec2,
) -> Fan<Xy<DoubleDouble>> {
    #[inline(always)]
    fn halves<S: Simd, L: SimdSplit<S>>(
        Xy { x, y }: Extended<L>,
    ) -> (Extended<L::Split>, Extended<L::Split>) {
        let (highs, lows) =
            (self::halves(Xy { x: x.high, y: y.high }), self::halves(Xy { x: x.low, y: y.low }));
        let join = |high: Xy<_>, low: Xy<_>| Xy {
            x: DoubleDouble { high: high.x, low: low.x },
            y: DoubleDouble { high: high.y, low: low.y },
        };
        (join(highs.0, lows.0), join(highs.1, lows.1))
    }
    let steps = (path.len() - 2) / 8;
    let (rest, center) = (&path[8 * steps..], DoubleDouble::<f64x8<S>>::gather(simd, |_| origin));
    let starts = DoubleDouble::gather(simd, |lane| rest[lane.min(rest.len() - 1)]) - center;
    let ends = DoubleDouble::gather(simd, |lane| rest[(lane + 1).min(rest.len() - 1)]) - center;
    let mut fan = Tracer::triangle(starts, ends);
    fan.reach = fan.reach.larger(starts.magnitude());
    if steps > 0 {
        fan = fan + trace_stretches(simd, path, steps, origin);
    }
    fan.fold(halves::<S, f64x8<S>>).fold(halves).fold(
        #[inline(always)]
        |Xy { x, y }| {
            let pick = |DoubleDouble { high, low }: DoubleDouble<f64x2<S>>, lane| DoubleDouble {
                high: high[lane],
                low: low[lane],
            };
            (Xy { x: pick(x, 0), y: pick(y, 0) }, Xy { x: pick(x, 1), y: pick(y, 1) })
        },
    )
}

/// Each lane walks its own `steps` edges, starting where the lane before ends.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn trace_stretches<S: Simd, L: Lanes<S>, V: Point>(
    simd: S,
    path: &[V],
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
        let blocks: [&[V]; 8] =
            from_fn(|lane| &path[lane % L::COUNT * steps + done + 1..][..count]);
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

#[inline(always)]
fn halves<S: Simd, L: SimdSplit<S>>(Xy { x, y }: Xy<L>) -> (Xy<L::Split>, Xy<L::Split>) {
    let (x, y) = (x.split(), y.split());
    (Xy { x: x.0, y: y.0 }, Xy { x: x.1, y: y.1 })
}

/// Measures eight short rings of one length, one to a lane.
///
/// They are walked in the stretches that a single call takes, so they get the same bits.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn measure_eight<S: Simd, V: Point>(simd: S, rings: &[&[V]; 8]) -> Central<[DVec2; 8]> {
    #[inline(always)]
    fn vertex<S: Simd, V: Point>(simd: S, rings: &[&[V]; 8], index: usize) -> Eight<S> {
        f64x8::gather(simd, |lane| rings[lane][..rings[0].len()][index])
    }
    debug_assert!(rings.iter().all(|ring| ring.len() == rings[0].len()));
    let (origin, last) = (vertex(simd, rings, 0), rings[0].len() - 1);
    let middle = if last <= TINY { last } else { 1 + last / 2 };
    let mut tracer = Tracer::new(vertex(simd, rings, 1) - origin);
    for index in 2..middle + 1 {
        tracer.line_to(vertex(simd, rings, index) - origin);
    }
    let mut fan = tracer.finish();
    if middle < last {
        tracer = Tracer::new(tracer.at);
        for index in middle + 1..last + 1 {
            tracer.line_to(vertex(simd, rings, index) - origin);
        }
        fan = fan + tracer.finish();
    }
    let fan = fan.summed(if last <= TINY { TINY } else { last / 2 });
    fan.central(fan.error.total() * origin.constant(UNIT / PROMISE)).map(
        #[inline(always)]
        |Xy { x, y }| {
            let (low, high) = x.interleave(y);
            let ((a, b), (c, d)) = (low.split(), high.split());
            let ([a, b], [c, d], [e, f], [g, h]) =
                (both_points(a), both_points(b), both_points(c), both_points(d));
            [a, b, c, d, e, f, g, h]
        },
    )
}
