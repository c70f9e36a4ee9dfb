//! Cells of square and cubic lattices.

mod cells;
mod stored;
mod voxels;
