//! The hot module: Green's-theorem edge integrals, in SIMD lanes and in double-doubles.
//!
//! The integrals stand once, in [`tracer`]. The route that a ring takes depends on its length
//! and its error estimate, never on the CPU, so every machine computes the same bits.
//!
//! Whatever runs on lanes is `#[inline(always)]`, closures included. A function left out of
//! line would be compiled without the CPU features that dispatch found, at several times the cost.

mod double;
mod fan;
mod lanes;
mod number;
mod pen;
mod shoelace;
mod simd;
mod tier;
mod tracer;

pub(crate) use double::{Double, two_sum};
pub(crate) use fan::{Central, Fan, MAX_LOSS, Total};
pub(crate) use lanes::{TINY, measure_eight};
pub(crate) use number::{Number, Pair, Real, Xy};
pub(crate) use pen::Pen;
pub(crate) use shoelace::shoelace;
pub(crate) use simd::{
    Eight, both_points, eight_in_a_row, eight_of, four_points, last_eight, level, one_point,
    previous, two_points,
};
pub(crate) use tier::Tier;

/// Up to this many vertices, two tracers beat the cost of setting up eight.
const SHORT: usize = 64;

/// Steps summed in plain `f64` before the sum joins a compensated total.
const BLOCK: usize = 64;
