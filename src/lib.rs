//! Area, centroid and moment of inertia of any polygon.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

pub mod lattice;
pub mod quadrature;
pub mod ring;
#[cfg(feature = "proptest")]
pub mod strategy;

mod batch;
mod crossings;
mod cut;
mod error;
mod exact;
mod half_plane;
mod interop;
mod kernel;
mod line;
mod measure;
mod moments;
mod polygon;
mod properties;
mod spread;
mod vertex;

pub use glam;

pub use error::{Error, Place};
pub use half_plane::HalfPlane;
pub use moments::Moments;
#[cfg(feature = "overlay")]
pub use polygon::FillRule;
pub use polygon::{Location, Polygon, Wave, Window};
pub use properties::{Ellipse, MassProperties, PrincipalAxes};
pub use vertex::{IntoVertex, Scalar, Vertex};

/// The most vertices that a constructor takes, and the most rings: 100 million.
pub const MAX_VERTICES: usize = 100_000_000;
