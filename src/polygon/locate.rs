//! Where a point lies.

use fearless_simd::{dispatch, mask64x8, prelude::*};
use glam::DVec2;

use super::Polygon;
use crate::boundary::rings;
use crate::exact::{UNDERFLOW, orient};
use crate::kernel::{self, Eight, eight_in_a_row, eight_of, last_eight, previous};
use crate::vertex::{IntoVertex, Vertex};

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
            dispatch!(kernel::level(), simd => self.cast_ray(simd, point))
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

/// How many vertices from the start, in whole eights, are strictly on the first one's side of `y`.
#[inline(always)]
fn count_on_one_side<V: Vertex>(simd: impl Simd, vertices: &[V], y: f64) -> usize {
    let (side, mut count) = ((vertices[0].widen().y - y).signum(), 0);
    for group in vertices.as_chunks().0 {
        if !((eight_in_a_row(simd, group).y - y) * side).simd_gt(0.0).all_true() {
            break;
        }
        count += 8;
    }
    count
}

/// How many edges cross the ray from `point` along +x; `None` if the point is on the ring.
#[cold]
#[inline(never)]
fn count_exactly<V: Vertex>(ring: &[V], point: DVec2) -> Option<u32> {
    // Tilting the ray by an infinitesimal keeps it clear of every other vertex.
    let is_above = |vertex: DVec2| (vertex.y, vertex.x) > (point.y, point.x);
    rings::edges(ring).map(|edge| edge.map(V::widen)).try_fold(0, |count, [a, b]| {
        if is_above(a) == is_above(b) {
            return (a != point).then_some(count);
        }
        let side = orient(a, b, point);
        (side != 0.0).then(|| count + u32::from((side > 0.0) == is_above(b)))
    })
}

/// A count with the same parity, eight edges at a time; `None` if rounding leaves any doubt.
#[inline(always)]
fn count_in_lanes<S: Simd, V: Vertex>(simd: S, ring: &[V], point: DVec2) -> Option<u32> {
    let (origin, last) = (eight_of(simd, point), ring.len() - 1);
    // A short ring is crossed in places that no branch can predict.
    let (is_eager, no_lanes) = (ring.len() <= 40, mask64x8::splat(simd, false));
    let before = eight_of(simd, ring[last].widen()) - origin;
    let mut ray = Ray { before, crossed: no_lanes, doubtful: no_lanes, is_eager };
    for group in ring[..last].as_chunks().0 {
        ray.meet(eight_in_a_row(simd, group) - origin);
    }
    ray.meet(last_eight(simd, ring, last % 8 + 1) - origin);
    ray.doubtful.all_false().then(|| ray.crossed.to_bitmask().count_ones())
}

/// A ray from the origin along +x.
struct Ray<S: Simd> {
    /// The last eight vertices met.
    before: Eight<S>,
    crossed: mask64x8<S>,
    doubtful: mask64x8<S>,
    /// Whether to test edges without first asking if any of them reaches the ray's line.
    is_eager: bool,
}

impl<S: Simd> Ray<S> {
    #[inline(always)]
    fn meet(&mut self, b: Eight<S>) {
        let a = previous(core::mem::replace(&mut self.before, b), b);
        let reaches = (a.y * b.y).simd_le(0.0);
        if self.is_eager || reaches.any_true() {
            let (left, side) = (a.x * b.y, a.x * b.y - a.y * b.x);
            self.doubtful |=
                reaches & side.abs().simd_le(left.abs() * (4.0 * f64::EPSILON) + UNDERFLOW);
            let ends_above = b.y.simd_gt(0.0);
            self.crossed ^= (a.y.simd_gt(0.0) ^ ends_above) & (side.simd_lt(0.0) ^ ends_above);
        }
    }
}
