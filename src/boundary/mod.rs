//! The boundary of a region: how rings are stored, checked and repaired.
//!
//! One invariant holds for the rings of every polygon. The winding number is exactly 0 or 1
//! everywhere, each ring is simple, and rings meet only at vertices that both have.
//! [`validate`] establishes it, and everything above this layer assumes it.

mod cancel;
mod clearance;
mod contacts;
mod descent;
mod draw;
mod graph;
mod nest;
mod prune;
mod ray;
mod rings;
mod simple;
mod status;
mod stitch;
mod support;
mod sweep;
pub(crate) mod tolerance;
mod tree;
pub(crate) mod validate;
mod weld;

pub use draw::MAX_VERTICES;
pub(crate) use {
    clearance::*, descent::*, draw::*, graph::Rule, nest::*, prune::*, rings::*, simple::*,
    stitch::*, tree::*,
};
