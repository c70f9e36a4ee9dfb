//! The boundary of a region: how rings are stored, checked and repaired.
//!
//! One invariant holds for the rings of every polygon. The winding number is exactly 0 or 1
//! everywhere, each ring is simple, and rings meet only at vertices that both have.
//! [`validate`] establishes it, and everything above this layer assumes it.

mod cancel;
mod clearance;
mod contacts;
mod draw;
mod graph;
mod grow;
mod layout;
mod nest;
mod prune;
mod query;
mod rings;
mod role;
mod simple;
mod status;
mod stitch;
mod store;
mod sweep;
mod tolerance;
mod tree;
pub(crate) mod validate;
mod weld;

pub use draw::MAX_VERTICES;
pub(crate) use {
    clearance::*, draw::*, graph::Rule, nest::*, rings::*, role::*, simple::*, stitch::*,
    tolerance::SCALE_RATIO, tree::*,
};
