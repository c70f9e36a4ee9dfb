//! Where a point lies.

use glam::DVec2;

use super::{Polygon, Shape};
use crate::math::{IntoVertex, Vertex};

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
    /// Where the point lies, exactly. A non-finite point is outside. [About](Self#cost) O(log n).
    #[inline]
    #[doc(alias("point in polygon", "hit test"))]
    pub fn locate(&self, point: impl IntoVertex<V>) -> Location {
        self.shape.locate(point.into_vertex().widen())
    }

    /// Whether the point is inside or on the boundary. Exact, and as quick as [`locate`](Self::locate).
    #[inline]
    pub fn contains(&self, point: impl IntoVertex<V>) -> bool {
        self.locate(point) != Location::Outside
    }
}

impl Shape {
    fn locate(&self, point: DVec2) -> Location {
        match self.tree.bounds.contains(point).then(|| self.tree.encloses(&point)) {
            Some(Some(true)) => Location::Inside,
            Some(None) => Location::Boundary,
            _ => Location::Outside,
        }
    }
}
