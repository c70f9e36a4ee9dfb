//! Where a point lies.

use core::cell::Cell;

use glam::DVec2;

use super::Polygon;
use crate::crossings::{Crossings, Divide, edge};
use crate::exact::orient;
use crate::kernel::{Number, Xy};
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
            self.cast_ray(point)
        } else {
            Location::Outside
        }
    }

    /// Whether the point is inside or on the boundary. Exact, and O(n).
    #[inline]
    pub fn contains(&self, point: impl IntoVertex<V>) -> bool {
        self.locate(point) != Location::Outside
    }

    fn cast_ray(&self, point: DVec2) -> Location {
        let ray = Ray { from: point, met_vertex: Cell::new(false) };
        let mut inside = false;
        for ring in self.rings() {
            let crossings = Crossings::new(ring, &ray);
            let mut descending = crossings.starts_inside;
            for index in crossings {
                let [a, b] = edge(ring, index);
                let side = orient(a, b, point);
                if side == 0.0 {
                    return Location::Boundary;
                }
                inside ^= (side > 0.0) != descending;
                descending = !descending;
            }
        }
        match (ray.met_vertex.get(), inside) {
            (true, _) => Location::Boundary,
            (_, true) => Location::Inside,
            _ => Location::Outside,
        }
    }
}

/// A ray along +x, tilted down by an infinitesimal so that it passes through no other vertex.
struct Ray {
    from: DVec2,
    /// Whether a vertex is the ray's own starting point.
    met_vertex: Cell<bool>,
}

/// Inside is above the ray's line.
impl Divide for Ray {
    #[inline(always)]
    fn estimate<N: Number>(&self, point: Xy<N>) -> (N, N) {
        (point.y.constant(self.from.y) - point.y, point.y.constant(f64::MIN_POSITIVE))
    }

    fn is_inside(&self, point: DVec2) -> bool {
        self.met_vertex.set(self.met_vertex.get() || point == self.from);
        (point.y, point.x) > (self.from.y, self.from.x)
    }
}
