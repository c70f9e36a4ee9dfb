//! The hot module: Green's-theorem edge integrals, in SIMD lanes and in double-doubles.
//!
//! The integrals stand once, in [`tracer`]. The route that a ring takes depends on its length
//! and its error estimate, never on the CPU, so every machine computes the same bits.
//!
//! Whatever runs on lanes is `#[inline(always)]`, closures included. A function left out of line
//! would be compiled without the CPU features that dispatch found, at several times the cost.

mod double;
mod fan;
mod lanes;
mod number;
mod pen;
mod simd;
mod tier;
mod tracer;

use fearless_simd::{Level, Simd, dispatch, f64x2};

use crate::vertex::Vertex;
pub(crate) use double::{Double, two_sum};
pub(crate) use fan::{Central, Fan, MAX_LOSS, Total};
pub(crate) use lanes::{TINY, measure_eight};
pub(crate) use number::{Number, Pair, Real, Xy};
pub(crate) use pen::Pen;
pub(crate) use simd::{
    Eight, both_points, eight_in_a_row, eight_of, four_points, last_eight, level, one_point,
    previous, two_points,
};
pub(crate) use tier::Tier;

/// Up to this many vertices, two tracers beat the cost of setting up eight.
const SHORT: usize = 64;

/// Steps summed in plain `f64` before the sum joins a compensated total.
const BLOCK: usize = 64;

/// Twice a ring's signed area, if its error is under about `max_loss` · 2⁻⁵³ of it.
///
/// It runs the whole tracer, and the compiler drops the sums that are not read.
#[inline(always)]
pub(crate) fn shoelace<V: Vertex>(ring: &[V], max_loss: f64) -> Option<f64> {
    #[inline(always)]
    fn area_of(fan: Fan<f64x2<impl Simd>>) -> (f64, f64) {
        (fan.sums.area.rounded().x, fan.swept.total().rounded().x)
    }
    let (origin, path) = ring.split_first().filter(|(_, path)| !path.is_empty())?;
    let origin = origin.widen();
    // On the shortest rings, choosing an instruction set would cost more than it saves.
    let (area, swept) = if path.len() <= TINY {
        dispatch!(Level::baseline(), simd => area_of(lanes::trace_whole(simd, path, origin)))
    } else if path.len() < 8 {
        dispatch!(Level::baseline(), simd => area_of(lanes::trace_halves(simd, path, origin)))
    } else if path.len() <= SHORT * 3 / 4 {
        dispatch!(level(), simd => area_of(lanes::trace_halves(simd, path, origin)))
    } else {
        dispatch!(level(), simd => area_of(lanes::trace_eighths(simd, path, origin)))
    };
    (area.abs() * max_loss - swept > fan::UNDERFLOW).then_some(area)
}
