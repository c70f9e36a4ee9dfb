//! The hot module: Green's-theorem edge integrals and their error bound.
//!
//! The integrals stand once, in [`tracer`], and those past second order in [`mod@powers`]. A ring's
//! route depends on its length and its error bound, never on the CPU, so all compute the same bits.

mod fan;
mod lanes;
mod path;
mod powers;
mod routes;
mod shoelace;
mod tier;
mod tracer;

pub(crate) use {fan::*, lanes::*, path::*, powers::*, routes::*, shoelace::*, tier::*, tracer::*};
