//! Cells of a square or cubic lattice, whose inertia is updated in O(1) and never drifts.
//!
//! In a Cellular Potts simulation a cell gains or loses one site billions of times, and each
//! trial move needs its shape about the moving centroid. A [`Cell`] keeps Σ1, Σp and Σp·pᵀ over
//! its sites p as exact integers, and shifts them to the centroid only when it is read. What
//! you read depends on which sites are in the cell, and not on how they came to be.
//!
//! ```
//! use planimeter::{glam::{dvec3, ivec3}, lattice::Cell3};
//!
//! let mut cell = Cell3::periodic(ivec3(100, 100, 100))?;
//! cell.add(ivec3(99, 5, 5))?;
//! cell.add(ivec3(0, 5, 5))?;
//! assert_eq!(cell.centroid(), Some(dvec3(99.5, 5., 5.)));
//!
//! // A trial move, kept because it lengthens the cell.
//! let trial = cell.with(ivec3(1, 5, 5))?;
//! if trial.semi_major() > cell.semi_major() {
//!     cell = trial;
//! }
//! assert_eq!(cell.inertia_tensor().z_axis, dvec3(0., 0., 2.));
//! # Ok::<(), planimeter::Error>(())
//! ```

mod cell;
mod eigen;
mod moves;
mod packed;
mod scatter;
mod shape;
mod site;
mod spaced;
#[cfg(feature = "serde")]
mod stored;
mod sums;
mod weighted;

pub use cell::{Cell, Cell2, Cell3};
pub use shape::PrincipalAxes3;
pub use site::{IntoSite, Site};
pub use spaced::Spaced;
pub use weighted::Weighted;
