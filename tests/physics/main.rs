//! Floating bodies, pendulums, beam sections and quadrature, and figures from other sources.

#[macro_use]
#[path = "../common/mod.rs"]
mod common;

mod composite;
mod hydrostatics;
mod pendulum;
mod quadrature;
mod section;
mod tables;
mod tools;
