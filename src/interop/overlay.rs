//! Outlines that cross themselves.

use alloc::vec::Vec;

use i_overlay::core::fill_rule::FillRule as Fill;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;

use super::grid::Grid;
use crate::boundary::{Rings, Role, validate};
use crate::error::Error;
use crate::math::{IntoVertex, Vertex};
use crate::polygon::Polygon;
use crate::simd::bounding_box;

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
    /// The vertices given come through unchanged, and crossings are rounded. Where nothing
    /// crosses, it is exact and takes O(n log n). Otherwise the time grows with the crossings,
    /// and detail under 2⁻⁶⁰ of the size of the rings that cross may be lost among them.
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
        let (is_filled, fill): (fn(i32) -> bool, _) = match rule {
            FillRule::EvenOdd => (|winding| winding % 2 != 0, Fill::EvenOdd),
            FillRule::NonZero => (|winding| winding != 0, Fill::NonZero),
        };
        let mut filled = Rings::default();
        for group in separate(&drawn) {
            let mut rings = Rings::default();
            group.into_iter().for_each(|ring| rings.push(Role::Outline, drawn.ring(ring)));
            let region = validate::filled(&rings, is_filled).unwrap_or_else(|| {
                let grid = &mut Grid::over(bounding_box(&rings.vertices));
                let operands = [&rings, &Rings::default()];
                validate::repaired(overlay(grid, operands, OverlayRule::Subject, fill))
            });
            filled.append(&region, 0..region.len());
        }
        if filled.len() == 0 {
            return Err(Error::ZeroArea);
        }
        Self::checked(validate::close_gaps(filled))
    }
}

/// Groups of rings with a clear strip between them, so that each is rounded at its own scale.
fn separate<V: Vertex>(drawn: &Rings<V>) -> Vec<Vec<usize>> {
    let boxes: Vec<_> = drawn.iter().map(bounding_box).collect();
    let mut groups =
        alloc::vec![Vec::from_iter((0..drawn.len()).filter(|&i| drawn.ring(i).len() > 2))];
    for axis in [0, 1, 0, 1] {
        for mut group in core::mem::take(&mut groups) {
            group.sort_by(|&a, &b| boxes[a][0][axis].total_cmp(&boxes[b][0][axis]));
            let mut reached = f64::NEG_INFINITY;
            for ring in group {
                match groups.last_mut() {
                    Some(last) if boxes[ring][0][axis] <= reached => last.push(ring),
                    _ => groups.push(alloc::vec![ring]),
                }
                reached = reached.max(boxes[ring][1][axis]);
            }
        }
    }
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort_unstable();
    groups
}

/// What `i_overlay` makes of two sets of rings, with their own vertices as they were.
pub(super) fn overlay<V: Vertex>(
    grid: &mut Grid<V>,
    operands: [&Rings<V>; 2],
    rule: OverlayRule,
    fill: Fill,
) -> Rings<V> {
    let count = operands[0].vertices.len() + operands[1].vertices.len();
    let mut overlay =
        Overlay::new_custom(count, IntOverlayOptions::keep_all_points(), Solver::AUTO);
    for (rings, role) in operands.into_iter().zip([ShapeType::Subject, ShapeType::Clip]) {
        for ring in rings.iter() {
            let points = ring.iter().map(|&vertex| grid.place(vertex));
            overlay.add_path_iter(points.map(|[x, y]| IntPoint::new(x, y)), role);
        }
    }
    let mut result = Rings::with_capacity(count);
    for (index, ring) in
        overlay.overlay(rule, fill).into_iter().flat_map(|part| part.into_iter().enumerate())
    {
        result.begin(if index == 0 { Role::Outline } else { Role::Hole });
        result.vertices.extend(ring.into_iter().map(|point| grid.vertex([point.x, point.y])));
    }
    result
}
