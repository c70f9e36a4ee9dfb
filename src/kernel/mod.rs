//! The hot module: Green's-theorem edge integrals and their error bound.
//!
//! The integrals stand once, in [`tracer`], and those past second order in [`mod@powers`]. The order
//! of each sum depends on the input and never on the CPU, so all compute the same bits.

mod behind;
mod cuts;
mod fan;
mod nodes;
mod paths;
mod powers;
mod shoelace;
mod tier;
mod tracer;
mod wetted;

pub(crate) use {
    behind::*, cuts::*, fan::*, nodes::*, paths::*, powers::*, shoelace::*, tier::*, tracer::*,
    wetted::*,
};
