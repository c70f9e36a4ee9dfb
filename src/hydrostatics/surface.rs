//! A fluid's surface, and the part of a posed hull that is under it.

use glam::{DAffine2, DVec2};

use super::body::{Body, Load};
use super::drag::{Motion, Placement, Resistance};
use crate::boundary::Rings;
use crate::clip::{HalfPlane, Wave};
use crate::error::{Error, require};
use crate::math::{Vertex, narrow};
use crate::polygon::Polygon;
use crate::simd::bounding_box;

/// Where the fluid is, in the world. Calls take a [`HalfPlane`] or a `&`[`Wave`] as they are.
///
/// ```
/// use planimeter::{HalfPlane, Wave, hydrostatics::Surface};
///
/// let swell = Wave::new([[0., 1.], [2., 3.], [4., 1.]])?;
/// let sea = |windy| if windy { Surface::Wavy(&swell) } else { HalfPlane::below(2.).into() };
/// assert_ne!(sea(true), sea(false));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface<'a, V> {
    /// The fluid fills a half-plane, level or tilted.
    Flat(HalfPlane<V>),
    /// The fluid lies under a wave.
    Wavy(&'a Wave<V>),
}

impl<V> From<HalfPlane<V>> for Surface<'_, V> {
    fn from(plane: HalfPlane<V>) -> Self {
        Self::Flat(plane)
    }
}

impl<'a, V> From<&'a Wave<V>> for Surface<'a, V> {
    fn from(wave: &'a Wave<V>) -> Self {
        Self::Wavy(wave)
    }
}

/// A hull in a fluid. It yields arms: vectors from the centre of mass, along the world's axes.
pub(super) struct Immersion<'a, V: Vertex> {
    hull: &'a Polygon<V>,
    body: &'a Body<V>,
    water: Water<V>,
}

enum Water<V> {
    /// In the world.
    Flat(HalfPlane<V>),
    /// A wave cannot be turned, so the hull is. Both are in arms.
    Wavy(Rings<DVec2>, [DVec2; 2], Wave<DVec2>),
}

impl<'a, V: Vertex> Immersion<'a, V> {
    #[inline(always)]
    pub(super) fn new(
        hull: &'a Polygon<V>,
        body: &'a Body<V>,
        surface: Surface<'_, V>,
    ) -> Result<Self, Error> {
        let (pose, center_of_mass) = body.frame();
        require(pose.is_finite(), "pose", "finite")?;
        require(center_of_mass.is_finite(), "center_of_mass", "finite")?;
        if pose.matrix2.determinant() == 0.0 {
            return Err(Error::SingularTransform);
        }
        let water = match surface {
            Surface::Flat(plane) => {
                require(!plane.is_nan(), "level", "a number")?;
                Water::Flat(plane)
            }
            Surface::Wavy(wave) => Water::under(wave, hull, pose, center_of_mass)?,
        };
        Ok(Self { hull, body, water })
    }

    /// The wet area, and the arm of its centroid.
    #[inline(always)]
    pub(super) fn displacement(&self) -> Result<Option<(f64, DVec2)>, Error> {
        let (DAffine2 { matrix2: matrix, .. }, center_of_mass) = self.body.frame();
        Ok(match &self.water {
            Water::Flat(plane) => {
                self.hull.clipped_moments(plane.in_frame(self.body.pose)?).map(|wet| {
                    let (wet, scale) = (wet.as_f64(), matrix.determinant().abs());
                    (wet.area() * scale, matrix * wet.centroid_from(center_of_mass))
                })
            }
            Water::Wavy(hull, bounds, wave) => {
                hull.moments_under(*bounds, wave).map(|wet| (wet.area(), wet.centroid()))
            }
        })
    }

    /// The drag per unit density on the edges that are strictly under the surface.
    #[inline(always)]
    pub(super) fn drag(&self, resistance: &Resistance, motion: Motion) -> Load<DVec2> {
        match &self.water {
            // `clipped_edges` would round cut points to `V`, and keep an edge on the waterline.
            Water::Flat(plane) => {
                let (plane, (pose, center_of_mass)) = (plane.as_f64(), self.body.frame());
                let (matrix, [least, greatest]) = (pose.matrix2, self.hull.bounds().map(V::widen));
                let up = matrix.transpose() * plane.line.unit_normal();
                let elevation = plane.signed_distance(pose.translation) + up.dot(center_of_mass);
                let skin = 1e-12 * up.abs().dot(greatest - least);
                let placement = Placement { center_of_mass, matrix, up, elevation, skin };
                resistance.on_rings(self.hull.rings(), &placement, motion)
            }
            Water::Wavy(hull, bounds, wave) => {
                resistance.on_edges(&hull.edges_under(*bounds, wave), motion)
            }
        }
    }
}

impl<V: Vertex> Water<V> {
    fn under(
        wave: &Wave<V>,
        hull: &Polygon<V>,
        pose: DAffine2,
        center_of_mass: DVec2,
    ) -> Result<Self, Error> {
        let turned_center = pose.matrix2 * center_of_mass;
        let to_arms = DAffine2::from_mat2_translation(pose.matrix2, -turned_center);
        let arm = |point: &V| (point.widen() - pose.translation) - turned_center;

        let [least, greatest] = hull.bounds().map(V::widen);
        let middle = to_arms.transform_point2(0.5 * (least + greatest));
        let reach = pose.matrix2.abs() * (0.5 * (greatest - least));
        let (low, high) = (middle - reach, middle + reach);
        let points =
            wave.spanning(|p| (p.x - pose.translation.x) - turned_center.x, [low.x, high.x]);
        let points = points.iter().map(arm);

        let over = points.clone().all(|point| point.y < low.y);
        if over || points.clone().all(|point| point.y > high.y) {
            let level = if over == wave.is_flipped() { f64::INFINITY } else { f64::NEG_INFINITY };
            return Ok(Self::Flat(HalfPlane::below(narrow::<V::Scalar>(level))));
        }
        let nearby = Wave::new(points).map_err(|_| Error::Unrepresentable)?;
        let nearby = if wave.is_flipped() { nearby.flipped() } else { nearby };
        let turned = hull.rings.transformed(to_arms);
        turned.check_domain().map_err(|_| Error::Unrepresentable)?;
        let bounds = bounding_box(&turned.vertices);
        Ok(Self::Wavy(turned, bounds, nearby))
    }
}
