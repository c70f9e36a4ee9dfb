//! Cutting by lines and waves: sides, crossings, pieces, chords, and the level for an area.

mod band;
mod chords;
mod convex;
mod crossings;
mod half_plane;
mod intersect;
mod level;
mod line;
mod pieces;
mod ring;
mod slab;
mod wave;
mod wet;

pub(crate) use {chords::*, line::*, ring::*, slab::*};
pub use {
    half_plane::HalfPlane,
    wave::{Swell, Wave},
};
