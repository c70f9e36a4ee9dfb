//! Outlines that cross themselves.

use alloc::vec::Vec;

use glam::DVec2;
use i_overlay::core::fill_rule;
use i_overlay::float::overlay::OverlayOptions;
use i_overlay::float::simplify::SimplifyShape;

use super::Polygon;
use super::rings::{Rings, Role};
use super::validate::Rule;
use crate::error::Error;
use crate::vertex::{IntoVertex, Vertex, narrow};

/// Which points a drawing with crossings fills, as in SVG's `fill-rule`.
///
/// See [`Polygon::from_crossing_rings`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Those that the rings go round an odd number of times.
    EvenOdd,
    /// Those that the rings go round at all, with opposite directions cancelling.
    NonZero,
}

impl<V: Vertex> Polygon<V> {
    /// The region that rings fill under `rule`, however they cross. Needs the feature `overlay`.
    ///
    /// Any vertex may move by a rounding error of the drawing's size, and collinear ones are
    /// dropped. The time grows with the number of vertices and of crossings.
    ///
    /// # Errors
    /// [`Error::ZeroArea`] if nothing is filled, and the errors of [`new`](Self::new) for input
    /// past the [limits](crate#limits).
    ///
    /// ```
    /// use planimeter::{FillRule, Polygon};
    ///
    /// let bow_tie = [[0., 0.], [2., 2.], [2., 0.], [0., 2.]];
    /// let wings = Polygon::from_crossing_rings([bow_tie], FillRule::NonZero)?;
    /// assert_eq!((wings.area(), wings.parts().count()), (2., 2));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("make valid", "self-intersecting", "freehand"))]
    pub fn from_crossing_rings(
        rings: impl IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>,
        rule: FillRule,
    ) -> Result<Self, Error> {
        let drawn = Rings::<V>::loose(rings)?;
        drawn.check_domain()?;
        let contour = |ring: &[V]| ring.iter().map(|vertex| vertex.widen().to_array()).collect();
        let contours: Vec<Vec<_>> = drawn.iter().map(contour).collect();
        let rule = match rule {
            FillRule::EvenOdd => fill_rule::FillRule::EvenOdd,
            FillRule::NonZero => fill_rule::FillRule::NonZero,
        };
        // Its default grid of 32 bits would keep nine digits.
        let mut options = OverlayOptions::<f64, i64>::default();
        (options.ogc, options.clean_result) = (true, false);

        let mut filled = Rings::default();
        for shape in contours.simplify_shape_custom_as(rule, options, Default::default()) {
            for (index, ring) in shape.into_iter().enumerate() {
                filled.begin(if index == 0 { Role::Outline } else { Role::Hole });
                filled.vertices.extend(ring.into_iter().map(|p| narrow::<V>(DVec2::from(p))));
            }
        }
        filled.touching = true;
        let filled = filled.settled();
        if filled.len() == 0 {
            return Err(Error::ZeroArea);
        }
        // Rounding the crossings can leave the result a hair short of valid, like a clip's.
        Self::from_drawn(filled.clone(), Rule::Winding).or_else(|_| Self::in_domain(filled))
    }
}
