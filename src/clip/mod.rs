//! Cutting by lines and waves: sides, crossings, pieces, chords, and the level for an area.

mod band;
mod chords;
mod convex;
mod crop;
mod crossings;
mod half_plane;
mod intersect;
mod level;
mod pieces;
mod profile;
mod region;
mod ring;
mod slab;
mod swipe;
mod water;
mod wave;
mod wet;

pub(crate) use {chords::*, level::*, profile::*, region::*, ring::*, slab::*, swipe::*, water::*};
pub use {
    half_plane::HalfPlane,
    wave::{Swell, Wave},
};
