//! The stored forms of all but cells. `docs/formats.md` defines them.

use alloc::vec::Vec;

use glam::DVec2;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::restore::{checksum, convex, restored};
use crate::boundary::Rings;
use crate::clip::{HalfPlane, Wave};
use crate::error::{Error, require};
use crate::hydrostatics::Fluid;
use crate::math::{IntoVertex, Line, Vertex, in_domain, narrow, two_sum};
use crate::moments::{DMoments, MassProperties, Moments, SecondMoments};
use crate::polygon::{Polygon, Window};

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

stored_as!(Polygon: StoredPolygon<V::Scalar> where Scalar,
    |polygon| {
        let parts = polygon.rings_by_part().map(|rings| rings.map(arrays).collect()).collect();
        StoredPolygon { parts, checksum: Some(checksum(&polygon.shape.tree.rings.widened())) }
    },
    |StoredPolygon { parts, checksum }| match checksum {
        Some(stored) => restored(Rings::from_parts::<V>(&parts)?, stored).map(Self::of),
        None => Self::from_parts(&parts),
    }
);

fn arrays<V: Vertex>(points: &[V]) -> Vec<[V::Scalar; 2]> {
    points.iter().map(|&point| point.into()).collect()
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
    |&Self { area, anchor, offset, second: SecondMoments { xx: iyy, yy: ixx, xy: ixy }, .. }| {
        StoredMoments { area, anchor: anchor.into(), offset: offset.into(), ixx, iyy, ixy }
    },
    |StoredMoments { area, anchor, offset, ixx: yy, iyy: xx, ixy: xy }| {
        DMoments::anchored(anchor.into(), offset.into(), area, SecondMoments { xx, yy, xy }).possible().map(Moments::cast)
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

stored_as!(Window: Polygon<V> where Scalar, |window| window.polygon().clone(), |polygon| Polygon::of(convex(polygon.shape)?).try_into());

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
        decay: wave.water.decay,
    },
    |stored| {
        let mut wave = Self::new(&stored.points)?;
        wave.set_velocities(at_distinct_points(&stored.points, &stored.velocities))?;
        wave.set_accelerations(at_distinct_points(&stored.points, &stored.accelerations))?;
        require((0.0..=f64::MAX).contains(&stored.decay), "decay", "finite and not negative")?;
        wave.water.decay = stored.decay;
        Ok(if stored.flipped { wave.flipped() } else { wave })
    }
);

/// A wave drops repeated points, so this drops their entries from a list that has one for each.
fn at_distinct_points<S: Copy + PartialEq>(points: &[S], list: &[S]) -> Vec<S> {
    let stays = |&i: &usize| i == 0 || list.len() != points.len() || points[i] != points[i - 1];
    (0..list.len()).filter(stays).map(|index| list[index]).collect()
}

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
