//! The rows of the table, by subject.

pub mod rings;
