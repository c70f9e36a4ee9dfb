//! Clipping to a convex window.

use core::ops::Range;

use glam::DVec2;

use super::Polygon;
use super::rings::{self, Rings};
use crate::error::Error;
use crate::kernel::two_sum;
use crate::line::Line;
use crate::moments::Moments;
use crate::ring;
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
        Some(self.clipped_about(origin, window)?.measure_piece()?.seen_from(origin))
    }

    /// The clipped boundary, relative to `origin`.
    fn clipped_about(&self, origin: DVec2, Window(window): &Window<V>) -> Option<Rings<DVec2>> {
        let (least, greatest) =
            (self.bounds[0].max(window.bounds[0]), self.bounds[1].min(window.bounds[1]));
        least.cmplt(greatest).all().then_some(())?;
        let bounds = self.bounds.map(|corner| corner - origin);
        let mut kept = self.rings.map(|point| point - origin).into_measurable();
        let reach = bounds[0].abs().max(bounds[1].abs()).max_element();
        let sides = rings::edges(window.vertices())
            .filter_map(|side| local_line(side.map(V::widen), origin, reach));
        let mut was_cut = false;
        for side in sides.filter(|side| side.holds_box(bounds) != Some(true)) {
            (kept, was_cut) = (kept.clipped(&side), true);
        }
        // Where the window only touches, one cut's rounding can leave a speck for the next to keep.
        let is_speck = |part: &Range<usize>| {
            let (outline, rounding) = (kept.ring(part.start), 8.0 * f64::EPSILON * reach);
            let area = ring::signed_area(outline);
            was_cut && area < 1e-13 * self.moments.area && {
                let [least, greatest] = rings::bounds(outline);
                area < rounding * least.distance(greatest)
            }
        };
        if !kept.parts().any(|part| is_speck(&part)) {
            return Some(kept);
        }
        let mut real = Rings::default();
        real.touching = kept.touching;
        kept.parts()
            .filter(|part| !is_speck(part))
            .for_each(|part| real.push_rounded_part(kept.some(part)));
        Some(real)
    }
}

/// The line of a side, relative to `origin`; `None` if the side is too short to survive that.
fn local_line([from, to]: [DVec2; 2], origin: DVec2, reach: f64) -> Option<Line> {
    let ends = [from - origin, to - origin];
    let is_exact = [from, to].iter().all(|&end| two_sum(end, -origin).1 == DVec2::ZERO);
    // Rounding the ends as the vertices are rounded keeps what touches touching. But it would
    // swing a slanted side whose ends are far away.
    if is_exact
        || from.cmpeq(to).any()
        || ends.iter().all(|end| end.abs().max_element() < 16.0 * reach)
    {
        return Line::through(ends[0], ends[1]).ok();
    }
    let line = Line::through(from, to).ok()?;
    Some(Line { anchor: DVec2::ZERO, offset: -line.extended_height(origin).0.high, ..line })
}
