//! The optional features.

#[cfg(feature = "approx")]
mod approx;
#[cfg(feature = "overlay")]
mod boolean;
#[cfg(feature = "triangulate")]
mod convex_parts;
#[cfg(feature = "geo-types")]
mod geo_types;
#[cfg(any(feature = "overlay", feature = "triangulate"))]
mod grid;
#[cfg(feature = "overlay")]
mod node;
#[cfg(feature = "overlay")]
pub(crate) mod overlay;
#[cfg(feature = "serde")]
mod restore;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "overlay")]
mod splice;
#[cfg(feature = "proptest")]
pub mod strategy;
#[cfg(feature = "triangulate")]
mod triangulate;
