//! Area, centroid and moment of inertia of any polygon.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod error;
mod exact;
mod kernel;
mod moments;
mod properties;
mod spread;
mod vertex;

pub use glam;

pub use error::{Error, Place};
pub use moments::Moments;
pub use properties::{Ellipse, MassProperties, PrincipalAxes};
pub use vertex::{IntoVertex, Scalar, Vertex};
