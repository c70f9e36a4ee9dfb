//! Numbers: the two precisions, extended and exact arithmetic, predicates and root finding.

mod compensated;
mod double_double;
mod exact;
mod interval;
mod number;
mod plane;
mod precision;
mod root;

pub use precision::*;
pub(crate) use {
    compensated::*, double_double::*, exact::*, interval::*, number::*, plane::*, root::*,
};
