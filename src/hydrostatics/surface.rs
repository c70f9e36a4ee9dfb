//! A fluid's surface, and the part of a posed hull that is under it.

use glam::{DAffine2, DMat2, DVec2};

use super::Body;
use crate::error::{Error, require};
use crate::half_plane::HalfPlane;
use crate::polygon::{Polygon, Wave};
use crate::vertex::{Precision, Vertex, narrow};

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
pub(super) struct Immersion<'a, V> {
    hull: &'a Polygon<V>,
    matrix: DMat2,
    center_of_mass: DVec2,
    water: Water<V>,
}

enum Water<V> {
    /// In the hull's frame.
    Flat(HalfPlane<V>),
    /// A wave cannot be turned, so the hull is. Both are in arms.
    Wavy(Polygon<DVec2>, Wave<DVec2>),
}

impl<'a, V: Vertex> Immersion<'a, V> {
    #[inline]
    pub(super) fn new(
        hull: &'a Polygon<V>,
        body: &Body<V>,
        surface: Surface<'_, V>,
    ) -> Result<Self, Error> {
        let (pose, center_of_mass) =
            (body.pose.widen(), body.mass_properties.center_of_mass.widen());
        require(pose.is_finite(), "pose", "finite")?;
        require(center_of_mass.is_finite(), "center_of_mass", "finite")?;
        let water = match surface {
            Surface::Flat(plane) => Water::Flat(plane.in_frame(body.pose)?),
            Surface::Wavy(wave) => Water::under(wave, hull, pose, center_of_mass)?,
        };
        Ok(Self { hull, matrix: pose.matrix2, center_of_mass, water })
    }

    /// The wet area, and the arm of its centroid.
    #[inline]
    pub(super) fn displacement(&self) -> Option<(f64, DVec2)> {
        match &self.water {
            Water::Flat(plane) => self.hull.clipped_moments(*plane).map(|wet| {
                let (wet, scale) = (wet.as_f64(), self.matrix.determinant().abs());
                (wet.area() * scale, self.matrix * wet.centroid_from(self.center_of_mass))
            }),
            Water::Wavy(hull, wave) => {
                hull.moments_under(wave).map(|wet| (wet.area(), wet.centroid()))
            }
        }
    }

    /// Visits the arms of the ends of each stretch of edge that is strictly under the surface.
    #[inline]
    pub(super) fn for_each_wet_edge(&self, mut visit: impl FnMut(DVec2, DVec2)) {
        let plane = match &self.water {
            Water::Flat(plane) => plane.as_f64(),
            Water::Wavy(hull, wave) => {
                return hull.edges_under(wave).into_iter().for_each(|[a, b]| visit(a, b));
            }
        };
        // `clipped_edges` would round the cut points to `V`, and keep an edge on the waterline.
        let place = |vertex: V| {
            let point = vertex.widen();
            (self.matrix * (point - self.center_of_mass), plane.signed_distance(point))
        };
        for ring in self.hull.rings() {
            let mut last = place(ring[ring.len() - 1]);
            for &vertex in ring {
                let (start, end) = (last, place(vertex));
                last = end;
                let ((wet, depth), (mut other, height)) =
                    if start.1 < 0.0 { (start, end) } else { (end, start) };
                if depth < 0.0 {
                    if height > 0.0 {
                        other = wet + (other - wet) * (depth / (depth - height));
                    }
                    visit(wet, other);
                }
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
        let points = wave.points();
        let [left, right] = [low.x, high.x].map(|x| points.partition_point(|p| arm(p).x <= x));
        let points = points[left.saturating_sub(1)..points.len().min(right + 1)].iter().map(arm);

        let over = points.clone().all(|point| point.y < low.y);
        if over || points.clone().all(|point| point.y > high.y) {
            let level = if over == wave.is_flipped() { f64::INFINITY } else { f64::NEG_INFINITY };
            return Ok(Self::Flat(HalfPlane::below(narrow::<V::Scalar>(level))));
        }
        // The shift can round two points to one x.
        let mut reached = f64::NEG_INFINITY;
        let points = points.filter(|point| core::mem::replace(&mut reached, point.x) < point.x);
        let nearby = Wave::new(points).map_err(|_| Error::Unrepresentable)?;
        let nearby = if wave.is_flipped() { nearby.flipped() } else { nearby };
        Ok(Self::Wavy(hull.as_f64().transformed(to_arms)?, nearby))
    }
}
