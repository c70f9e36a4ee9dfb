//! Clipping to a convex window.

use alloc::borrow::Cow;

use glam::DVec2;

use super::{Polygon, Shape};
use crate::boundary::Rings;
use crate::error::Error;
use crate::math::{IntoVertex, Line, Precision, Vertex};
use crate::moments::{DMoments, Moments};
use crate::simd::bounding_box;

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
    /// It costs one [`clip`](Self::clip) for each side that cuts it, and O((n + m) log(n + m)) at
    /// most for m sides. A small window visits only the edges near it.
    #[doc(alias("crop", "intersection"))]
    pub fn clip_to(&self, window: &Window<V>) -> Option<Self> {
        self.shape.clip_to(&window.0.shape).map(Self::of)
    }

    /// The moments of the part inside `window`; `None` if there is none.
    ///
    /// It costs as much as [`clip_to`](Self::clip_to), but keeps cut points in `f64` about a
    /// nearby origin, so their error follows the polygon's size and not its position.
    pub fn moments_in(&self, window: &Window<V>) -> Option<Moments<V>> {
        self.shape.moments_in(&window.0.shape).map(Moments::cast)
    }
}

impl Shape {
    fn clip_to(&self, window: &Self) -> Option<Self> {
        Self::from_boundary(self.inside(window, DVec2::ZERO, self.precision())?)
    }

    fn moments_in(&self, window: &Self) -> Option<DMoments> {
        let origin = self.tree.bounds.exact_origin();
        Some(self.inside(window, origin, Precision::Double)?.measure_piece()?.seen_from(origin))
    }

    /// The boundary of the part inside a window, relative to an `origin` whose subtraction is exact.
    fn inside(&self, window: &Self, origin: DVec2, precision: Precision) -> Option<Rings> {
        let (tree, frame) = (&self.tree, window.tree.bounds);
        frame.intersection(tree.bounds).size().cmpgt(DVec2::ZERO).all().then_some(())?;
        let (mut bounds, local) = (tree.bounds.relative_to(origin), frame.relative_to(origin));
        let mut kept = match tree.crop(frame, origin, precision) {
            Some(near) => {
                bounds = (near.len() > 0).then(|| bounding_box(&near.vertices))?;
                Cow::Owned(near)
            }
            None if origin == DVec2::ZERO && precision == tree.precision() => tree.rings.widened(),
            None => Cow::Owned(tree.rings.widened().map(precision, |point| point - origin)),
        };

        // Cut points far along a slanted side would round by more than a small window can bear.
        // So a much larger region is first cropped by upright and level lines, which are met exactly.
        let margin = 2.0 * local.magnitude();
        let is_vast = bounds.magnitude() > 4.0 * margin;
        let crop = DVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter(|_| is_vast);
        let crop = crop.map(|normal| Line { normal, offset: margin, ..Line::default() });
        let sides = window.tree.vertices().edges().filter_map(|[a, b]| Line::through(a, b).ok());
        let sides = sides.map(|side| side.seen_from(origin));
        // Sweeping both boundaries together costs about as much as this many cuts.
        let is_swept = window.tree.vertices().len() > 128
            && sides.clone().filter(|side| side.holds_box(bounds).is_none()).count() > 128;
        for side in crop.chain(sides.take_while(|_| !is_swept)) {
            if side.holds_box(bounds) != Some(true) {
                kept = Cow::Owned(kept.clipped(bounds, &side, side.tolerance(local, precision)));
                bounds = (kept.len() > 0).then(|| bounding_box(&kept.vertices))?;
            }
        }
        if is_swept && kept.len() > 0 {
            let outline = window.tree.rings.widened().map(precision, |point| point - origin);
            let center = window.moments.centroid_from(origin);
            return Some(kept.clipped_to(&outline.vertices, center));
        }
        Some(kept.into_owned())
    }
}
