//! Clipping to a convex window.

use glam::DVec2;

use super::Polygon;
use super::rings::{self, Rings};
use crate::error::Error;
use crate::line::Line;
use crate::moments::Moments;
use crate::vertex::{IntoVertex, Vertex};

/// A convex region to clip to: a pool, a tile or a grid cell.
///
/// ```
/// use planimeter::{Polygon, Window};
///
/// let diamond = Polygon::new([[2., 0.], [0., 2.], [-2., 0.], [0., -2.]])?;
/// let cell = Window::rectangle([0., 0.], [1., 5.])?;
/// assert_eq!(diamond.moments_in(&cell).unwrap().area(), 1.5);
/// assert_eq!(diamond.clip_to(&cell).unwrap().vertices().len(), 4);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Window<V: Vertex>(Polygon<V>);

impl<V: Vertex> Window<V> {
    /// The window inside a convex outline, wound either way. O(m) for m vertices.
    ///
    /// # Errors
    /// [`Error::NotConvex`], or any error of [`Polygon::new`].
    pub fn new(outline: impl IntoIterator<Item: IntoVertex<V>>) -> Result<Self, Error> {
        Polygon::new(outline)?.try_into()
    }

    /// The upright rectangle with two opposite corners.
    ///
    /// # Errors
    /// As for [`Polygon::rectangle`].
    pub fn rectangle(
        corner: impl IntoVertex<V>,
        opposite: impl IntoVertex<V>,
    ) -> Result<Self, Error> {
        Polygon::rectangle(corner, opposite).map(Self)
    }

    /// The window as a polygon.
    pub fn polygon(&self) -> &Polygon<V> {
        &self.0
    }
}

/// Fails with [`Error::NotConvex`] unless [`Polygon::is_convex`].
impl<V: Vertex> TryFrom<Polygon<V>> for Window<V> {
    type Error = Error;

    fn try_from(polygon: Polygon<V>) -> Result<Self, Error> {
        polygon.is_convex().then_some(Self(polygon)).ok_or(Error::NotConvex)
    }
}

impl<V: Vertex> Polygon<V> {
    /// The part inside `window`, in its true pieces; `None` if there is none.
    ///
    /// It costs one [`clip`](Self::clip) for each side of the window.
    #[doc(alias("crop", "intersection"))]
    pub fn clip_to(&self, window: &Window<V>) -> Option<Self> {
        let kept = self.clipped_about(DVec2::ZERO, window)?;
        Self::from_boundary(kept.map(|point| point).settled())
    }

    /// The moments of the part inside `window`; `None` if there is none.
    ///
    /// It costs as much as [`clip_to`](Self::clip_to), but keeps cut points in `f64` about a
    /// nearby origin, so their error follows the polygon's size and not its position.
    pub fn moments_in(&self, window: &Window<V>) -> Option<Moments<V>> {
        let origin = self.bounds[0].max(window.0.bounds[0]);
        Some(self.clipped_about(origin, window)?.measure()?.seen_from(origin))
    }

    /// The clipped boundary, relative to `origin`.
    fn clipped_about(&self, origin: DVec2, Window(window): &Window<V>) -> Option<Rings<DVec2>> {
        let (least, greatest) =
            (self.bounds[0].max(window.bounds[0]), self.bounds[1].min(window.bounds[1]));
        least.cmplt(greatest).all().then_some(())?;
        let bounds = self.bounds.map(|corner| corner - origin);
        let mut kept = self.rings.map(|point| point - origin);
        if kept.len() > 1 || rings::has_repeats(&kept.vertices) {
            kept = kept.settled();
        }
        for [from, to] in rings::edges(window.vertices()) {
            // A side too short to survive the shift of origin bounds nothing.
            let Ok(side) = Line::through(from.widen() - origin, to.widen() - origin) else {
                continue;
            };
            if side.holds_box(bounds) != Some(true) {
                kept = kept.clipped(&side);
            }
        }
        Some(kept)
    }
}
