//! The hot module: Green's-theorem edge integrals, in scalars, SIMD lanes and double-doubles.

mod double;
mod number;
mod tracer;

pub(crate) use double::Double;
pub(crate) use number::{Real, Xy};
pub(crate) use tracer::Central;
