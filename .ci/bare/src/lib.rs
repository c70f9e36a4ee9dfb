//! A program without `std`.
#![no_std]

use planimeter::{HalfPlane, Polygon, glam::DVec2};

pub fn wet_area(outline: &[DVec2]) -> Option<f64> {
    Some(Polygon::new(outline).ok()?.clip(HalfPlane::below(0.0))?.area())
}
