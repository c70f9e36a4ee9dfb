//! The stored forms of polygons, moments and half-planes. `docs/formats.md` defines them.

use alloc::vec::Vec;

use glam::DVec2;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, require};
use crate::line::Line;
use crate::polygon::rings::{Rings, Role};
use crate::spread::Spread;
use crate::vertex::{Vertex, in_domain};
use crate::{HalfPlane, Moments, Polygon};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Polygon", deny_unknown_fields)]
struct StoredPolygon<S> {
    parts: Vec<Vec<Vec<[S; 2]>>>,
    checksum: Option<u32>,
}

/// Vouches that the crate itself wrote these rings, so that they need not pass the exact check
/// which rounding may have made them fail.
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
        let mut rings = Rings::<V>::from_parts(&parts).map_err(D::Error::custom)?;
        let is_intact = [false, true].into_iter().any(|touching| {
            rings.touching = touching;
            stored == Some(checksum(&rings))
        });
        let is_sound = || rings.check_domain().is_ok() && rings.settled() == rings;
        match (is_intact && is_sound()).then(|| Self::from_boundary(rings)).flatten() {
            Some(polygon) => Ok(polygon),
            None => Self::from_parts(&parts).map_err(D::Error::custom),
        }
    }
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
        let Spread { xx: iyy, yy: ixx, xy: ixy } = self.spread;
        let (anchor, offset) = (self.anchor.into(), self.offset.into());
        StoredMoments { area: self.area, anchor, offset, ixx, iyy, ixy }.serialize(serializer)
    }
}

impl<'de, V: Vertex> Deserialize<'de> for Moments<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMoments { area, anchor, offset, ixx, iyy, ixy } =
            Deserialize::deserialize(deserializer)?;
        let spread = Spread { xx: iyy, yy: ixx, xy: ixy };
        Self::anchored(anchor.into(), offset.into(), area, spread)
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
        let line = Line { anchor, normal, normal_tail, offset: self.offset }.checked("normal")?;
        require(normal + normal_tail == normal, "normal_tail", "under half an ulp of the normal")?;
        Ok(line)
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
