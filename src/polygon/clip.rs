//! Cutting a polygon by a half-plane.

use super::Polygon;
use crate::half_plane::HalfPlane;
use crate::vertex::Vertex;

impl<V: Vertex> Polygon<V> {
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
        match plane.line.holds_box(self.bounds) {
            Some(all) => all.then(|| self.clone()),
            None => Self::from_boundary(self.rings.clipped(self.bounds, &plane.line, f64::MAX)),
        }
    }

    /// The part in `plane`, then the part beyond it, with identical cut points.
    ///
    /// Each is as [`clip`](Self::clip) gives it.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let loaf = Polygon::rectangle([0., 0.], [4., 1.])?;
    /// let (left, right) = loaf.split(HalfPlane::through([1., -5.], [1., 5.])?);
    /// assert_eq!((left.unwrap().area(), right.unwrap().area()), (1., 3.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias = "slice")]
    pub fn split(&self, plane: HalfPlane<V>) -> (Option<Self>, Option<Self>) {
        (self.clip(plane), self.clip(plane.flipped()))
    }
}
