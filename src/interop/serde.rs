//! The stored forms of polygons, moments and half-planes. `docs/formats.md` defines them.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::boundary::{Rings, Role, Rule, tolerance, validate};
use crate::clip::{HalfPlane, Line};
use crate::error::{Error, require};
use crate::math::{Vertex, edges, in_domain, magnitude, narrow, power_of_two, two_sum};
use crate::moments::{Moments, Tensor};
use crate::polygon::Polygon;
use crate::simd::bounding_box;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Polygon", deny_unknown_fields)]
struct StoredPolygon<S> {
    parts: Vec<Vec<Vec<[S; 2]>>>,
    checksum: Option<u32>,
}

/// Tells rings that the crate wrote from rings that have been edited since.
fn checksum<V: Vertex>(rings: &Rings<V>) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for (index, ring) in rings.iter().enumerate() {
        crc.update(&[u8::from(rings.role(index) == Role::Hole)]);
        crc.update(&(ring.len() as u32).to_le_bytes());
        for coordinate in ring.iter().flat_map(|vertex| vertex.widen().to_array()) {
            // Some tools write −0 as 0.
            crc.update(&(coordinate + 0.0).to_le_bytes());
        }
    }
    crc.update(&[u8::from(rings.touching)]);
    crc.finalize()
}

impl<V: Vertex<Scalar: Serialize>> Serialize for Polygon<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let points = |ring: &[V]| ring.iter().map(|&vertex| vertex.into()).collect();
        let parts = self.rings_by_part().map(|rings| rings.map(points).collect()).collect();
        StoredPolygon::<V::Scalar> { parts, checksum: Some(checksum(&self.rings)) }
            .serialize(serializer)
    }
}

impl<'de, V: Vertex<Scalar: Deserialize<'de>>> Deserialize<'de> for Polygon<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPolygon::<V::Scalar> { parts, checksum: stored } =
            Deserialize::deserialize(deserializer)?;
        match stored {
            Some(stored) => Rings::from_parts(&parts).and_then(|rings| restored(rings, stored)),
            None => Self::from_parts(&parts),
        }
        .map_err(D::Error::custom)
    }
}

/// The polygon that the crate wrote as these rings. A valid one comes back as it was.
fn restored<V: Vertex>(mut rings: Rings<V>, stored: u32) -> Result<Polygon<V>, Error> {
    rings.check_domain()?;
    let is_intact = [false, true].into_iter().any(|touching| {
        rings.touching = touching;
        stored == checksum(&rings)
    });
    let bounds @ [least, greatest] = bounding_box(&rings.vertices);
    let (size, rounding) = (least.distance(greatest), tolerance::at::<V>(magnitude(bounds)));
    let exact = validate::exact(rings.clone(), Rule::Roles);
    let polygon =
        if is_intact { exact } else { exact.map(validate::close_gaps) }.or_else(|fault| {
            // Version 0.1.0 let roundings add up, and kept those of `f32` or of a distant place.
            let is_single =
                |p: DVec2| (p.as_vec2().as_dvec2() - p).abs().cmple(p.abs() * 1e-15).all();
            let was_single = rings.vertices.iter().all(|vertex| is_single(vertex.widen()));
            let coarsest =
                if was_single { tolerance::at::<Vec2>(magnitude(bounds)) } else { rounding };
            let widest = (8.0 * coarsest).max(if is_intact { size / 256.0 } else { 0.0 });
            let multiples =
                (-4..64).map(power_of_two).take_while(|times| times * rounding <= widest);
            // A hole that covers its outline exactly is an edit, not a rounding.
            let is_covered = fault == Error::ZeroArea && rings.len() > 1;
            validate::within_rounding(rings.clone(), Rule::Roles, multiples)
                .or_else(|_| thread(&rings, widest).filter(|_| !is_covered).ok_or(fault))
        });
    let thickened = || Polygon::from_boundary(thread(&rings, 8.0 * rounding)?);
    let polygon = Polygon::from_boundary(polygon?).or_else(thickened).ok_or(Error::TooThin)?;
    // A piece of a cut may be smaller than constructors allow, but not larger.
    polygon.moments().is_finite().then_some(polygon).ok_or(Error::Unrepresentable)
}

/// A triangle along the longest edge, for rings that have no body thicker than `width`.
///
/// Refusing them would lose the whole file for the sake of a sliver.
fn thread<V: Vertex>(rings: &Rings<V>, width: f64) -> Option<Rings<V>> {
    let edges = || rings.iter().flat_map(edges).map(|edge| edge.map(V::widen));
    let [a, b] = edges().max_by(|[a, b], [c, d]| a.distance(*b).total_cmp(&c.distance(*d)))?;
    let is_thread =
        rings.vertices.len() > 2 && validate::within(rings.clone(), width) == Err(Error::ZeroArea);
    let aside = (b - a).try_normalize().filter(|_| is_thread)?.perp();
    let apex = a.midpoint(b) + aside * 0.25 * tolerance::at::<V>(magnitude([a, b]));
    validate::exact(Rings::outline([a, b, apex].map(narrow).into()), Rule::Roles).ok()
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Moments", deny_unknown_fields)]
struct StoredMoments {
    area: f64,
    anchor: [f64; 2],
    #[serde(default)]
    offset: [f64; 2],
    ixx: f64,
    iyy: f64,
    ixy: f64,
}

impl<V: Vertex> Serialize for Moments<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Tensor { xx: iyy, yy: ixx, xy: ixy } = self.tensor;
        let (anchor, offset) = (self.anchor.into(), self.offset.into());
        StoredMoments { area: self.area, anchor, offset, ixx, iyy, ixy }.serialize(serializer)
    }
}

impl<'de, V: Vertex> Deserialize<'de> for Moments<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMoments { area, anchor, offset, ixx, iyy, ixy } =
            Deserialize::deserialize(deserializer)?;
        let tensor = Tensor { xx: iyy, yy: ixx, xy: ixy };
        Self::anchored(anchor.into(), offset.into(), area, tensor)
            .possible()
            .map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "HalfPlane", deny_unknown_fields)]
struct StoredHalfPlane {
    anchor: [f64; 2],
    normal: [f64; 2],
    #[serde(default)]
    normal_tail: [f64; 2],
    #[serde(default)]
    offset: f64,
}

impl StoredHalfPlane {
    fn line(self) -> Result<Line, Error> {
        let [anchor, normal, normal_tail] =
            [self.anchor, self.normal, self.normal_tail].map(DVec2::from);
        // `below` and `above` take any level.
        let is_level = anchor.x == 0.0 && anchor.y.is_finite() && normal.abs() == DVec2::Y;
        require(in_domain(anchor) || is_level, "anchor", "finite and within ±2^100")?;
        require(self.offset.is_finite(), "offset", "finite")?;
        // A parser that changes last bits can leave the tail a little over half an ulp.
        let is_tail = normal_tail.abs().cmple(normal.abs() * f64::EPSILON).all();
        require(is_tail || !normal.is_finite(), "normal_tail", "under an ulp of the normal")?;
        let (normal, normal_tail) = two_sum(normal, normal_tail);
        Line { anchor, normal, normal_tail, offset: self.offset }.checked("normal")
    }
}

impl<V: Vertex> Serialize for HalfPlane<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Line { anchor, normal, normal_tail, offset } = self.line;
        let [anchor, normal, normal_tail] = [anchor, normal, normal_tail].map(Into::into);
        StoredHalfPlane { anchor, normal, normal_tail, offset }.serialize(serializer)
    }
}

impl<'de, V: Vertex> Deserialize<'de> for HalfPlane<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredHalfPlane::deserialize(deserializer)?
            .line()
            .map(Self::behind)
            .map_err(D::Error::custom)
    }
}
