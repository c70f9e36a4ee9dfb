//! Cutting by lines and waves: sides, crossings, pieces, chords, and the level for an area.

mod band;
mod behind;
mod chords;
mod convex;
mod crop;
mod crossings;
mod half_plane;
mod intersect;
mod level;
mod line;
mod pieces;
mod region;
mod ring;
mod slab;
mod swipe;
mod wave;
mod wet;

pub(crate) use {chords::*, level::*, line::*, region::*, ring::*, slab::*, swipe::*};
pub use {
    half_plane::HalfPlane,
    wave::{Swell, Wave},
};
