//! The rows of the table, by subject.

pub mod algebra;
pub mod destruction;
pub mod lattice;
pub mod numeric;
pub mod orders;
pub mod physics;
pub mod polygons;
pub mod rings;
