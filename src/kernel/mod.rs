//! The hot module: Green's-theorem edge integrals, in scalars, SIMD lanes and double-doubles.
//!
//! The integrals stand once, in [`tracer`]. The path that a ring takes depends on its length
//! and its error estimate, never on the CPU, so every machine computes the same bits.
//!
//! Whatever runs on lanes is `#[inline(always)]`. A function left out of line would be compiled
//! without the CPU features that dispatch found, at several times the cost.

mod double;
mod fan;
mod lanes;
mod number;
mod pen;
mod tracer;

use fearless_simd::dispatch;
use glam::DVec2;

pub(crate) use double::{Double, two_sum};
pub(crate) use fan::{Central, Fan, MAX_LOSS};
pub(crate) use lanes::{LANES, gather, level, measure_four};
pub(crate) use number::{Number, Real, Xy};
pub(crate) use pen::Pen;
use tracer::Tracer;

use crate::vertex::Vertex;

/// Up to this many vertices, a plain loop beats the cost of setting up lanes.
pub(crate) const SHORT: usize = 12;
/// Edges summed in plain `f64` before the sum joins a compensated total.
const BLOCK: usize = 64;

/// The fan of a ring about its first vertex, which the ring must have.
#[inline(always)]
pub(crate) fn trace_ring<N: Real, V: Vertex>(ring: &[V]) -> Fan<N> {
    if ring.len() <= SHORT || N::EXTENDED {
        trace_in_order(ring)
    } else {
        trace_long(&ring[1..], ring[0].widen()).map(N::from)
    }
}

#[inline(always)]
fn trace_in_order<N: Real, V: Vertex>(ring: &[V]) -> Fan<N> {
    let local = |vertex: &V| Xy::between(ring[0].widen(), vertex.widen());
    let [_, second, third, rest @ ..] = ring else {
        return Tracer::new(DVec2::ZERO.into()).finish();
    };
    // The two edges at the origin sweep nothing.
    let mut tracer = Tracer::new(local(second));
    tracer.line_to(local(third));
    for vertex in rest {
        tracer.line_to(local(vertex));
    }
    tracer.finish()
}

#[inline(never)]
fn trace_long<V: Vertex>(path: &[V], origin: DVec2) -> Fan<f64> {
    dispatch!(level(), simd => lanes::trace_quarters(simd, path, origin))
}

/// Twice a ring's signed area, if `f64` gives it to twelve digits.
///
/// It runs the whole tracer, and the compiler drops the sums that are not read.
#[inline(always)]
pub(crate) fn shoelace<V: Vertex>(ring: &[V]) -> Option<f64> {
    #[inline(always)]
    fn area_of(fan: Fan<f64>) -> (f64, f64) {
        (fan.sums.area, fan.swept)
    }
    #[inline(never)]
    fn long<V: Vertex>(ring: &[V]) -> (f64, f64) {
        dispatch!(level(), simd => area_of(lanes::trace_quarters(simd, &ring[1..], ring[0].widen())))
    }
    let (area, swept) =
        if ring.len() <= SHORT { area_of(trace_in_order(ring)) } else { long(ring) };
    (area.abs() * MAX_LOSS - swept > fan::UNDERFLOW).then_some(area)
}

/// Joins closed fans, each about its own origin, into one about the first origin.
#[inline]
pub(crate) fn join<N: Real>(
    mut fans: impl Iterator<Item = (DVec2, Fan<N>)>,
) -> Option<(DVec2, Fan<N>)> {
    let (anchor, first) = fans.next()?;
    let mut others = None;
    for (origin, fan) in fans {
        pen::add_block(&mut others, fan.moved(Xy::between(anchor, origin)).map(N::into));
    }
    Some((anchor, others.map_or(first, |others| first + others.map(N::from_double))))
}
