//! Cutting a polygon by a half-plane or a wave.

use alloc::vec::Vec;

use glam::DVec2;

use super::{Polygon, Shape};
use crate::clip::{ClippedTree, HalfPlane, Wave, kept_part, level_of};
use crate::error::{Error, Result};
use crate::math::{IntoVertex, Line, Vertex, Widen, narrow};
use crate::moments::{DMoments, Moments};

impl<V: Vertex> Polygon<V> {
    /// The moments of the part that lies in `plane`. [About](Self#cost) O(log n) for each crossing,
    /// with no allocation.
    ///
    /// Cut points are never rounded to `V`, so this is more accurate than measuring
    /// [`clip`](Self::clip)'s result. `None` if no area is kept, or the piece is too thin to
    /// measure to twelve digits.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon, glam::dvec2};
    ///
    /// let hull = Polygon::rectangle([0., 0.], [4., 2.])?;
    /// let wet = hull.clipped_moments(HalfPlane::below(0.5)).unwrap();
    /// assert_eq!((wet.area(), wet.centroid()), (2., dvec2(2., 0.25)));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn clipped_moments(&self, plane: HalfPlane<V>) -> Option<Moments<V>> {
        self.shape.clipped_moments(&plane.line).map(Moments::cast)
    }

    /// The part that lies in `plane`, in its true pieces, with no bridges along the cut.
    ///
    /// Holes stay with the piece around them, or open where the line cuts them. Uncut vertices
    /// come through unchanged. A vertex within a few roundings of the line counts as on it, so a
    /// cut along an edge leaves no thread, and the same cut made twice leaves no sliver. `None` if
    /// no more than that is kept.
    ///
    /// It takes O(n + k log k) for k crossings if a few pieces result, and O(n log n) at most.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let catamaran = [[0., 0.], [1., 0.], [1., 2.], [4., 2.], [4., 0.], [5., 0.], [5., 3.], [0., 3.]];
    /// let wet = Polygon::new(catamaran)?.clip(HalfPlane::below(1.)).unwrap();
    /// assert_eq!((wet.parts().count(), wet.perimeter()), (2, 8.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("cut", "intersection"))]
    pub fn clip(&self, plane: HalfPlane<V>) -> Option<Self> {
        self.shape.clip(&plane.line).map(Self::of)
    }

    /// The part in `plane`, then the part beyond it, with identical cut points.
    ///
    /// Each is as [`clip`](Self::clip) gives it. To cut with a segment, use [`slice`](Self::slice).
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let loaf = Polygon::rectangle([0., 0.], [4., 1.])?;
    /// let (left, right) = loaf.split(HalfPlane::through([1., -5.], [1., 5.])?);
    /// assert_eq!((left.unwrap().area(), right.unwrap().area()), (1., 3.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn split(&self, plane: HalfPlane<V>) -> (Option<Self>, Option<Self>) {
        (self.clip(plane), self.clip(plane.flipped()))
    }

    /// The stretches of the plane's line that pass through the interior: a waterline.
    ///
    /// They are in order and point along the line with the plane on their right, so under
    /// [`HalfPlane::below`] they run towards +x. An edge that lies along the line is not a
    /// chord. [About](Self#cost) O(log n) for each crossing.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon, glam::dvec2};
    ///
    /// let catamaran = [[0., 0.], [1., 0.], [1., 2.], [4., 2.], [4., 0.], [5., 0.], [5., 3.], [0., 3.]];
    /// let waterline = Polygon::new(catamaran)?.chords(HalfPlane::below(1.));
    /// assert_eq!(waterline, [[dvec2(0., 1.), dvec2(1., 1.)], [dvec2(4., 1.), dvec2(5., 1.)]]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("waterline", "line intersection"))]
    pub fn chords(&self, plane: HalfPlane<V>) -> Vec<[V; 2]> {
        narrowed(self.shape.tree.chords(&plane.line))
    }

    /// The parts of the polygon's own edges that lie in `plane`: the wetted surface.
    ///
    /// With the [`chords`](Self::chords) they make up the boundary of the clipped region. Each
    /// has the interior on its left. O(n), with no allocation.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let barge = Polygon::rectangle([0f64, 0.], [10., 3.])?;
    /// let wetted: f64 = barge.clipped_edges(HalfPlane::below(1.)).map(|[a, b]| a.distance(b)).sum();
    /// assert_eq!(wetted, 12.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn clipped_edges(&self, plane: HalfPlane<V>) -> impl Iterator<Item = [V; 2]> + Clone {
        self.edges().filter_map(move |[a, b]| {
            let [a, b] = kept_part(a.widen(), b.widen(), &plane.line)?;
            let [a, b] = [narrow(a), narrow(b)];
            (a != b).then_some([a, b])
        })
    }

    /// The half-plane with this outward normal that keeps `area`, to 1e-12 of the whole.
    ///
    /// It gives a draft, a tank level, a plastic neutral axis or a volume-of-fluid interface.
    /// Where a gap between parts leaves a choice, it is the lowest level, even if `area` has been
    /// rounded past the gap. Zero and the whole
    /// area give the lines that touch the polygon. It costs a few
    /// [`clipped_moments`](Self::clipped_moments).
    ///
    /// # Errors
    /// [`Error::AreaOutOfRange`] unless 0 ≤ `area` ≤ [`area`](Self::area), and
    /// [`Error::InvalidArgument`] if the normal is zero or not finite.
    ///
    /// ```
    /// let funnel = planimeter::Polygon::new([[0f64, 0.], [4., 4.], [-4., 4.]])?;
    /// assert_eq!(funnel.half_plane_for_area([0., 1.], 9.)?.point().y, 3.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("PLIC", "draft", "fill level", "volume of fluid"))]
    pub fn half_plane_for_area(
        &self,
        outward_normal: impl IntoVertex<V>,
        area: V::Scalar,
    ) -> Result<HalfPlane<V>, Error> {
        let normal = outward_normal.into_vertex().widen();
        self.shape.line_for_area(normal, area.widen()).map(HalfPlane::behind)
    }

    /// The moments of the part under water; `None` if there is none.
    ///
    /// Each edge near the surface visits the wave points that it spans, and a [long](Self#cost)
    /// polygon skips the others. It takes O(n + m) memory at most. Cut points stay in `f64` about a
    /// vertex, so their error follows the polygon's size and not its position. The wave is in the
    /// polygon's own coordinates.
    pub fn moments_under(&self, wave: &Wave<V>) -> Option<Moments<V>> {
        self.shape.tree.moments_under(&wave.water).map(Moments::cast)
    }

    /// The parts of the edges that are strictly under water, each with the interior on its left.
    ///
    /// It costs as much as [`moments_under`](Self::moments_under), and a step for each wet edge.
    pub fn edges_under(&self, wave: &Wave<V>) -> Vec<[V; 2]> {
        narrowed(self.shape.tree.edges_under(&wave.water))
    }
}

fn narrowed<V: Vertex>(segments: Vec<[DVec2; 2]>) -> Vec<[V; 2]> {
    segments.into_iter().map(|[a, b]| [narrow(a), narrow(b)]).collect()
}

impl Shape {
    pub(crate) fn clipped_moments(&self, line: &Line) -> Option<DMoments> {
        ClippedTree { tree: &self.tree, line, whole: &self.moments }.moments()
    }

    pub(super) fn clip(&self, line: &Line) -> Option<Self> {
        if let Some(all) = line.holds_box(self.tree.bounds) {
            return all.then(|| self.clone());
        }
        Self::from_boundary(self.tree.rings.widened().clipped(self.tree.bounds, line, f64::MAX))
    }

    /// The line with this normal that keeps an `area` which the caller has rounded.
    pub(crate) fn line_for_area(&self, normal: DVec2, area: f64) -> Result<Line> {
        let (line, whole) = (self.line_along(normal)?, self.rounded_area());
        if !(0.0..=whole).contains(&area) {
            return Err(Error::AreaOutOfRange { area, whole });
        }
        let area = if area == whole { self.moments.area } else { area };
        Ok(self.level(line, area, self.precision().epsilon()))
    }

    /// The line through the first vertex that has this normal.
    pub(crate) fn line_along(&self, normal: DVec2) -> Result<Line> {
        Line::new(self.tree.vertices().get(0), normal, 0.0)
    }

    /// The parallel to such a line that keeps `area`, which is known to this relative `rounding`.
    pub(crate) fn level(&self, line: Line, area: f64, rounding: f64) -> Line {
        if area == 0.0 {
            self.tree.support(line.flipped()).flipped()
        } else if area >= self.moments.area {
            self.tree.support(line)
        } else {
            level_of(&[(&self.tree, 1.0)], &self.moments, line, area, rounding)
        }
    }
}
