//! Building, measuring, cutting and storing polygons.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod accuracy;
mod corpus;
mod cutting;
mod destruction;
mod generations;
mod hostile;
mod interop;
mod large;
mod levels;
mod moments;
mod orders;
mod validity;
mod welding;
