//! Where a point lies.

use glam::DVec2;

use super::Polygon;
use crate::math::{IntoVertex, Vertex, edges, orient};
use crate::simd::{Simd, best, count_in_lanes, count_on_one_side, dispatch};

/// Where a point lies relative to a [`Polygon`].
///
/// ```
/// use planimeter::{Location, Polygon};
///
/// let wedge = Polygon::new([[0., 0.], [4., 0.], [0., 4.]])?;
/// assert_eq!(wedge.locate([1., 1.]), Location::Inside);
/// assert_eq!(wedge.locate([3., 1.]), Location::Boundary);
/// assert_eq!(wedge.locate([3., 1.000000000000001]), Location::Outside);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// In the interior.
    Inside,
    /// Exactly on an edge or a vertex.
    Boundary,
    /// Beyond the outlines, or in a hole.
    Outside,
}

impl<V: Vertex> Polygon<V> {
    /// Where the point lies, exactly. A non-finite point is outside. O(n).
    #[inline]
    #[doc(alias("point in polygon", "hit test"))]
    pub fn locate(&self, point: impl IntoVertex<V>) -> Location {
        let (point, [least, greatest]) = (point.into_vertex().widen(), self.bounds);
        if (point.cmpge(least) & point.cmple(greatest)).all() {
            dispatch!(best(), simd => self.cast_ray(simd, point))
        } else {
            Location::Outside
        }
    }

    /// Whether the point is inside or on the boundary. Exact, and O(n).
    #[inline]
    pub fn contains(&self, point: impl IntoVertex<V>) -> bool {
        self.locate(point) != Location::Outside
    }

    #[inline(always)]
    fn cast_ray(&self, simd: impl Simd, point: DVec2) -> Location {
        let (mut index, mut crossings) = (0, 0);
        loop {
            let ring = self.rings.ring(index);
            let Some(count) =
                count_in_lanes(simd, ring, point).or_else(|| count_exactly(ring, point))
            else {
                return Location::Boundary;
            };
            crossings ^= count;
            if index + 1 == self.rings.len() {
                break;
            }
            // Rings that lie wholly to one side of the ray's line are passed in one scan.
            let start = self.rings.span(index + 1).start;
            let passed = count_on_one_side(simd, &self.vertices()[start..], point.y);
            index = self.rings.ring_of(start + passed);
        }
        if crossings % 2 == 1 { Location::Inside } else { Location::Outside }
    }
}

/// How many edges cross the ray from `point` along +x; `None` if the point is on the ring.
#[cold]
#[inline(never)]
fn count_exactly<V: Vertex>(ring: &[V], point: DVec2) -> Option<u32> {
    // Tilting the ray by an infinitesimal keeps it clear of every other vertex.
    let is_above = |vertex: DVec2| (vertex.y, vertex.x) > (point.y, point.x);
    edges(ring).map(|edge| edge.map(V::widen)).try_fold(0, |count, [a, b]| {
        if is_above(a) == is_above(b) {
            return (a != point).then_some(count);
        }
        let side = orient(a, b, point);
        (side != 0.0).then(|| count + u32::from((side > 0.0) == is_above(b)))
    })
}
