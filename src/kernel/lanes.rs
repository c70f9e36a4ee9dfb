//! Several stretches of path at once. Their number sets the order of summation, so it depends
//! on the path's length and never on the CPU.

use fearless_simd::{f64x2, f64x4, prelude::*};
use glam::DVec2;

use super::BLOCK;
use super::double::two_sum;
use super::fan::{Central, Fan, MAX_LOSS, Sums};
use super::number::{Number, Pair, Xy};
use super::simd::{
    Eight, both_points, eight_in_a_row, eight_of, eight_points, last_eight, one_point, previous,
    two_points,
};
use super::tracer::Tracer;
use crate::vertex::Vertex;

/// Up to this many vertices, one tracer walks a path alone.
pub(crate) const TINY: usize = 4;

/// The fan of a tiny open path, which has a vertex.
#[inline(always)]
pub(super) fn trace_whole<S: Simd, V: Vertex>(simd: S, path: &[V], origin: DVec2) -> Fan<f64x2<S>> {
    let origin = one_point(simd, origin);
    let mut tracer = Tracer::new(one_point(simd, path[0]) - origin);
    // A bound that the compiler knows lets it unroll the loop.
    for step in 1..TINY {
        let Some(&point) = path.get(step) else { break };
        tracer.line_to(one_point(simd, point) - origin);
    }
    tracer.finish()
}

/// The fan of a short open path. Two tracers each walk half of it.
#[inline(always)]
pub(super) fn trace_halves<S: Simd, V: Vertex>(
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
    tracer.finish().fold(f64x4::split)
}

/// The fan of an open path of at least eight vertices, eight edges at a step.
#[inline(always)]
pub(super) fn trace_in_eights<S: Simd, V: Vertex>(
    simd: S,
    path: &[V],
    origin: DVec2,
) -> Fan<f64x2<S>> {
    let (origin, (groups, rest)) = (eight_of(simd, origin), path.as_chunks::<8>());
    let mut tracer = Tracer::new(origin.constant(0.0));
    let zero = Sums::splat(origin.constant(0.0));
    let (mut total, mut lost) = (zero, zero);
    for block in groups.chunks(BLOCK) {
        for group in block {
            tracer.advance(eight_in_a_row(simd, group) - origin, previous);
        }
        if block.len() == BLOCK {
            let (sum, rounding) = two_sum(total, tracer.take_sums());
            (total, lost) = (sum, lost + rounding);
        }
    }
    if !rest.is_empty() {
        tracer.advance(last_eight(simd, path, rest.len()) - origin, previous);
    }

    tracer.fan.sums = tracer.take_sums();
    if groups.len() >= BLOCK {
        tracer.fan.sums = total + (lost + tracer.fan.sums);
    }
    let Tracer { at, arrival, fan } = tracer;
    let fan = fan
        .fold(halves)
        .fold(
            #[inline(always)]
            |Xy { x, y }| x.interleave(y),
        )
        .fold(f64x4::split);
    let (at, arrival) = (last_lane(at), last_lane(arrival.opposed()));
    Tracer { at, arrival, fan }.finish()
}

// Indexing a running value would make the compiler keep that lane apart throughout the loop.
#[inline(always)]
fn last_lane<S: Simd>(points: Eight<S>) -> f64x2<S> {
    let (_, Xy { x, y }) = halves(points);
    x.split().1.zip_high(y.split().1)
}

#[inline(always)]
fn halves<S: Simd>(Xy { x, y }: Eight<S>) -> (Xy<f64x4<S>>, Xy<f64x4<S>>) {
    let (x, y) = (x.split(), y.split());
    (Xy { x: x.0, y: y.0 }, Xy { x: x.1, y: y.1 })
}

/// Measures eight short rings of one length, one to a lane.
///
/// They are walked in the stretches that a single call takes, so they get the same bits.
#[inline(always)]
pub(crate) fn measure_eight<S: Simd, V: Vertex>(simd: S, rings: &[&[V]; 8]) -> Central<[DVec2; 8]> {
    #[inline(always)]
    fn vertex<S: Simd, V: Vertex>(
        simd: S,
        [a, b, c, d, e, f, g, h]: &[&[V]; 8],
        i: usize,
    ) -> Eight<S> {
        eight_points(simd, [a[i], b[i], c[i], d[i], e[i], f[i], g[i], h[i]])
    }
    // Slicing once spares a bounds check at every vertex.
    let (last, [a, b, c, d, e, f, g, h]) = (rings[0].len() - 1, *rings);
    let rings = &[
        a,
        &b[..a.len()],
        &c[..a.len()],
        &d[..a.len()],
        &e[..a.len()],
        &f[..a.len()],
        &g[..a.len()],
        &h[..a.len()],
    ];
    let origin = vertex(simd, rings, 0);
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
    fan.central(MAX_LOSS).map(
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
