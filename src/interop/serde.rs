//! The stored forms of all but cells. `docs/formats.md` defines them.

use alloc::vec::Vec;

use glam::{DVec2, Vec2};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::boundary::{Rings, Role, Rule, tolerance, validate};
use crate::clip::{HalfPlane, Line, Wave};
use crate::error::{Error, require};
use crate::hydrostatics::Fluid;
use crate::math::{
    IntoVertex, Vertex, corner, edges, in_domain, magnitude, narrow, orient, power_of_two, two_sum,
};
use crate::moments::{MassProperties, Moments, Tensor};
use crate::polygon::{Polygon, Window};
use crate::simd::bounding_box;

/// Implements both traits by way of a stored form, which may hold `Scalar`s.
macro_rules! stored_as {
    ($type:ident: $stored:ty $(where $scalar:ident)?, $store:expr, $load:expr) => {
        impl<V: Vertex<$($scalar: Serialize)?>> Serialize for $type<V> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let store: fn(&Self) -> $stored = $store;
                store(self).serialize(serializer)
            }
        }

        impl<'de, V: Vertex<$($scalar: Deserialize<'de>)?>> Deserialize<'de> for $type<V> {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load: fn($stored) -> Result<Self, Error> = $load;
                load(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    };
}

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

stored_as!(Polygon: StoredPolygon<V::Scalar> where Scalar,
    |polygon| {
        let parts = polygon.rings_by_part().map(|rings| rings.map(arrays).collect()).collect();
        StoredPolygon { parts, checksum: Some(checksum(&polygon.tree.rings)) }
    },
    |StoredPolygon { parts, checksum }| match checksum {
        Some(stored) => restored(Rings::from_parts(&parts)?, stored),
        None => Self::from_parts(&parts),
    }
);

fn arrays<V: Vertex>(points: &[V]) -> Vec<[V::Scalar; 2]> {
    points.iter().map(|&point| point.into()).collect()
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

stored_as!(Moments: StoredMoments,
    |&Self { area, anchor, offset, tensor: Tensor { xx: iyy, yy: ixx, xy: ixy }, .. }| {
        StoredMoments { area, anchor: anchor.into(), offset: offset.into(), ixx, iyy, ixy }
    },
    |StoredMoments { area, anchor, offset, ixx: yy, iyy: xx, ixy: xy }| {
        Self::anchored(anchor.into(), offset.into(), area, Tensor { xx, yy, xy }).possible()
    }
);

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

stored_as!(HalfPlane: StoredHalfPlane,
    |&Self { line: Line { anchor, normal, normal_tail, offset }, .. }| {
        let [anchor, normal, normal_tail] = [anchor, normal, normal_tail].map(Into::into);
        StoredHalfPlane { anchor, normal, normal_tail, offset }
    },
    |StoredHalfPlane { anchor, normal, normal_tail, offset }| {
        let [anchor, normal, normal_tail] = [anchor, normal, normal_tail].map(DVec2::from);
        // `below` and `above` take any level.
        let is_level = anchor.x == 0.0 && anchor.y.is_finite() && normal.abs() == DVec2::Y;
        require(in_domain(anchor) || is_level, "anchor", "finite and within ±2^100")?;
        require(offset.is_finite(), "offset", "finite")?;
        // A parser that changes last bits can leave the tail a little over half an ulp.
        let is_tail = normal_tail.abs().cmple(normal.abs() * f64::EPSILON).all();
        require(is_tail || !normal.is_finite(), "normal_tail", "under an ulp of the normal")?;
        let (normal, normal_tail) = two_sum(normal, normal_tail);
        Line { anchor, normal, normal_tail, offset }.checked("normal").map(Self::behind)
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "MassProperties", deny_unknown_fields)]
struct StoredMass<S> {
    center_of_mass: [S; 2],
    mass: S,
    inertia: S,
}

stored_as!(MassProperties: StoredMass<V::Scalar> where Scalar,
    |&Self { center_of_mass, mass, inertia }| {
        StoredMass { center_of_mass: center_of_mass.into(), mass, inertia }
    },
    |StoredMass { center_of_mass, mass, inertia }| {
        Ok(Self { center_of_mass: center_of_mass.into_vertex(), mass, inertia })
    }
);

stored_as!(Window: Polygon<V> where Scalar, |window| window.polygon().clone(), convex);

/// The window, less any corner that a changed last bit has turned inwards.
fn convex<V: Vertex>(mut polygon: Polygon<V>) -> Result<Window<V>, Error> {
    let rounding = tolerance::at::<V>(magnitude(polygon.bounds().map(V::widen)));
    while !polygon.is_convex() && polygon.rings().len() == 1 {
        let ring = polygon.vertices();
        let stays = |&index: &usize| {
            let [a, b, c] = corner(ring, index).map(V::widen);
            !(-rounding * a.distance(c)..0.0).contains(&orient(a, b, c))
        };
        let corners: Vec<V> = (0..ring.len()).filter(stays).map(|index| ring[index]).collect();
        if corners.len() == ring.len() {
            break;
        }
        polygon = Polygon::new(corners)?;
    }
    polygon.try_into()
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Wave", deny_unknown_fields)]
struct StoredWave<S> {
    points: Vec<[S; 2]>,
    #[serde(default)]
    flipped: bool,
    #[serde(default = "Vec::new")]
    velocities: Vec<[S; 2]>,
    #[serde(default = "Vec::new")]
    accelerations: Vec<[S; 2]>,
    #[serde(default)]
    decay: f64,
}

stored_as!(Wave: StoredWave<V::Scalar> where Scalar,
    |wave| StoredWave {
        points: arrays(wave.points()),
        flipped: wave.is_flipped(),
        velocities: arrays(wave.velocities()),
        accelerations: arrays(wave.accelerations()),
        decay: wave.decay,
    },
    |stored| {
        let mut wave = Self::new(stored.points)?;
        wave.set_velocities(stored.velocities)?;
        wave.set_accelerations(stored.accelerations)?;
        require((0.0..=f64::MAX).contains(&stored.decay), "decay", "finite and not negative")?;
        wave.decay = stored.decay;
        Ok(if stored.flipped { wave.flipped() } else { wave })
    }
);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Fluid", deny_unknown_fields)]
struct StoredFluid<S> {
    density: S,
    gravity: [S; 2],
    current: [S; 2],
    pressure: f64,
    friction: f64,
    damping: Option<S>,
}

stored_as!(Fluid: StoredFluid<V::Scalar> where Scalar,
    |fluid| {
        let (current, [pressure, friction], damping) = fluid.settings();
        let (density, damping) = (fluid.density(), damping.map(narrow));
        let [gravity, current] = [fluid.gravity(), narrow(current)].map(Into::into);
        StoredFluid { density, gravity, current, pressure, friction, damping }
    },
    |stored| {
        let fluid = Self::new(stored.density, stored.gravity)?.with_current(stored.current)?;
        let fluid = fluid.with_coefficients(stored.pressure, stored.friction)?;
        stored.damping.map_or(Ok(fluid), |speed| fluid.with_damping(speed))
    }
);
