//! The hot module: Green's-theorem edge integrals and their error bound.
//!
//! The integrals stand once, in [`tracer`]. The route that a ring takes depends on its length
//! and its error bound, never on the CPU, so every machine computes the same bits.

mod fan;
mod lanes;
mod path;
mod routes;
mod shoelace;
mod tier;
mod tracer;

pub(crate) use {fan::*, lanes::*, path::*, routes::*, shoelace::*, tier::*, tracer::*};
