//! From stored rings to a valid shape, though a parser has changed last bits or a release left a
//! rounding in them.

use alloc::vec::Vec;

use glam::DVec2;

use crate::boundary::{Rings, Role, Rule, validate};
use crate::error::{Error, Result};
use crate::math::{Bounds, Precision, corner, edges, orient, power_of_two};
use crate::polygon::Shape;
use crate::simd::bounding_box;

/// Tells rings that the crate wrote from rings that have been edited since.
pub(super) fn checksum(rings: &Rings) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for (index, ring) in rings.iter().enumerate() {
        crc.update(&[u8::from(rings.role(index) == Role::Hole)]);
        crc.update(&(ring.len() as u32).to_le_bytes());
        for coordinate in ring.iter().flat_map(|vertex| vertex.to_array()) {
            // Some tools write −0 as 0.
            crc.update(&(coordinate + 0.0).to_le_bytes());
        }
    }
    crc.update(&[u8::from(rings.touching)]);
    crc.finalize()
}

/// The polygon that the crate wrote as these rings. A valid one comes back as it was.
pub(super) fn restored(mut rings: Rings, stored: u32) -> Result<Shape> {
    rings.check_domain()?;
    let is_intact = [false, true].into_iter().any(|touching| {
        rings.touching = touching;
        stored == checksum(&rings)
    });
    let bounds = bounding_box(&rings.vertices);
    let (size, rounding) = (bounds.size().length(), rings.precision.tolerance(bounds.magnitude()));
    let exact = validate::exact(rings.clone(), Rule::Roles);
    let polygon =
        if is_intact { exact } else { exact.map(validate::close_gaps) }.or_else(|fault| {
            // Version 0.1.0 let roundings add up, and kept those of `f32` or of a distant place.
            let is_single =
                |p: DVec2| (p.as_vec2().as_dvec2() - p).abs().cmple(p.abs() * 1e-15).all();
            let was_single = rings.vertices.iter().all(|&vertex| is_single(vertex));
            let coarsest =
                if was_single { Precision::Single.tolerance(bounds.magnitude()) } else { rounding };
            let widest = (8.0 * coarsest).max(if is_intact { size / 256.0 } else { 0.0 });
            let mut multiples =
                (-4..64).map(power_of_two).take_while(|times| times * rounding <= widest);
            // A hole that covers its outline exactly is an edit, not a rounding.
            let is_covered = fault == Error::ZeroArea && rings.len() > 1;
            validate::within_rounding(rings.clone(), Rule::Roles, &mut multiples)
                .or_else(|_| thread(&rings, widest).filter(|_| !is_covered).ok_or(fault))
        });
    let thickened = || Shape::from_boundary(thread(&rings, 8.0 * rounding)?);
    let polygon = Shape::from_boundary(polygon?).or_else(thickened).ok_or(Error::TooThin)?;
    // A piece of a cut may be smaller than constructors allow, but not larger.
    polygon.moments.is_finite(rings.precision).then_some(polygon).ok_or(Error::Unrepresentable)
}

/// A triangle along the longest edge, for rings that have no body thicker than `width`.
///
/// Refusing them would lose the whole file for the sake of a sliver.
fn thread(rings: &Rings, width: f64) -> Option<Rings> {
    let edges = || rings.iter().flat_map(edges);
    let [a, b] = edges().max_by(|[a, b], [c, d]| a.distance(*b).total_cmp(&c.distance(*d)))?;
    let is_thread =
        rings.vertices.len() > 2 && validate::within(rings.clone(), width) == Err(Error::ZeroArea);
    let aside = (b - a).try_normalize().filter(|_| is_thread)?.perp();
    let height = 0.25 * rings.precision.tolerance(Bounds::of_edge([a, b]).magnitude());
    let apex = rings.precision.round(a.midpoint(b) + aside * height);
    validate::exact(Rings::outline([a, b, apex].into(), rings.precision), Rule::Roles).ok()
}

/// A window's shape, less any corner that a changed last bit has turned inwards.
pub(super) fn convex(mut polygon: Shape) -> Result<Shape> {
    let rounding = polygon.precision().tolerance(polygon.tree.bounds.magnitude());
    while !polygon.is_convex() && polygon.tree.rings.layout().len() == 1 {
        let ring = &polygon.tree.rings.widened().into_owned().vertices;
        let stays = |&index: &usize| {
            let [a, b, c] = corner(ring, index);
            !(-rounding * a.distance(c)..0.0).contains(&orient(a, b, c))
        };
        let corners: Vec<DVec2> = (0..ring.len()).filter(stays).map(|index| ring[index]).collect();
        if corners.len() == ring.len() {
            break;
        }
        polygon = Shape::from_outline(corners, polygon.precision())?;
    }
    Ok(polygon)
}
