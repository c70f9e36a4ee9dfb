//! Cutting a boundary by a line.

mod band;
mod pieces;

pub(crate) use band::Band;
