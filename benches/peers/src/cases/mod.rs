//! The rows of the table, by subject.

pub mod lattice;
pub mod polygons;
pub mod rings;
