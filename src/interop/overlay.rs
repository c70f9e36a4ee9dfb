//! Outlines that cross themselves.

use alloc::vec::Vec;

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule as Fill;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::{Precision, Solver};
use i_overlay::i_float::int::point::IntPoint;

use super::grid::Grid;
use crate::boundary::{Rings, Role, validate};
use crate::error::{Error, Result};
use crate::math::{Bounds, IntoVertex, Vertex, edges, total_order};
use crate::polygon::{Polygon, Shape};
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
    /// and detail under 2⁻⁶⁰ of the size of the rings that cross may be lost among them. A hundred
    /// edges within rounding of one line can take a second.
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
        Shape::from_crossing_rings(&Rings::loose::<V>(rings)?, rule).map(Self::of)
    }
}

impl Shape {
    fn from_crossing_rings(drawn: &Rings, rule: FillRule) -> Result<Self> {
        drawn.check_domain()?;
        let (is_filled, fill): (fn(i32) -> bool, _) = match rule {
            FillRule::EvenOdd => (|winding| winding % 2 != 0, Fill::EvenOdd),
            FillRule::NonZero => (|winding| winding != 0, Fill::NonZero),
        };
        let mut filled = Rings::new(drawn.precision);
        for group in separate(drawn) {
            let mut rings = Rings::new(drawn.precision);
            group.into_iter().for_each(|ring| rings.push(Role::Outline, drawn.ring(ring)));
            let region = validate::filled(&rings, is_filled).unwrap_or_else(|| {
                let grid = &mut Grid::over(bounding_box(&rings.vertices));
                let operands = [&rings, &Rings::new(drawn.precision)];
                let crowding = crowding(operands);
                validate::repaired(overlay(grid, operands, crowding, OverlayRule::Subject, fill))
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
fn separate(drawn: &Rings) -> Vec<Vec<usize>> {
    let boxes: Vec<_> = drawn.iter().map(bounding_box).collect();
    let mut groups =
        alloc::vec![Vec::from_iter((0..drawn.len()).filter(|&i| drawn.ring(i).len() > 2))];
    for axis in [0, 1, 0, 1] {
        for mut group in core::mem::take(&mut groups) {
            group.sort_by_cached_key(|&ring| total_order(boxes[ring].min[axis]));
            let mut reached = f64::NEG_INFINITY;
            for ring in group {
                match groups.last_mut() {
                    Some(last) if boxes[ring].min[axis] <= reached => last.push(ring),
                    _ => groups.push(alloc::vec![ring]),
                }
                reached = reached.max(boxes[ring].max[axis]);
            }
        }
    }
    groups.iter_mut().for_each(|group| group.sort_unstable());
    groups.sort_unstable();
    groups
}

/// With so many edges across a line, `i_overlay` can no longer try them all against each other.
pub(super) const CROWDED: f64 = 256.0;

/// How many edges an upright line through a typical vertex meets, and how many a level one.
pub(super) fn crowding([a, b]: [&Rings; 2]) -> DVec2 {
    let count = a.vertices.len() + b.vertices.len();
    if count <= CROWDED as usize {
        return DVec2::ZERO;
    }
    let at = |index: usize| {
        a.vertices.get(index).unwrap_or_else(|| &b.vertices[index - a.vertices.len()])
    };
    let samples: [_; 4] = core::array::from_fn(|index| at((2 * index + 1) * (count / 8)));
    let mut met = [[0u64; 2]; 4];
    for ring in a.iter().chain(b.iter()) {
        for Bounds { min, max } in edges(ring).map(Bounds::of_edge) {
            for (met, p) in met.iter_mut().zip(samples) {
                (0..2).for_each(|i| met[i] += u64::from((min[i] <= p[i]) & (p[i] <= max[i])));
            }
        }
    }
    met.iter().map(|&[x, y]| DVec2::new(x as f64, y as f64)).sum::<DVec2>() / 4.0
}

/// What `i_overlay` makes of two sets of rings, with their own vertices as they were.
pub(super) fn overlay(
    grid: &mut Grid,
    operands: [&Rings; 2],
    crowding: DVec2,
    rule: OverlayRule,
    fill: Fill,
) -> Rings {
    // Its own choice goes by the count alone, and can take quadratic time on a comb.
    let is_turned = crowding.x > crowding.y;
    let solver = if crowding.min_element() < CROWDED { Solver::LIST } else { Solver::AUTO };
    // Edges that nearly coincide cross again each time they are split. Unless the radius at which
    // a crossing snaps to an end grows quickly, they shatter into millions of pieces.
    let solver = Solver { precision: Precision { start: 0, progression: 24 }, ..solver };
    let placed =
        |[x, y]: [i64; 2]| if is_turned { IntPoint::new(y, -x) } else { IntPoint::new(x, y) };
    let found = |IntPoint::<i64> { x, y }| if is_turned { [-y, x] } else { [x, y] };

    let count = operands[0].vertices.len() + operands[1].vertices.len();
    let mut overlay = Overlay::new_custom(count, IntOverlayOptions::keep_all_points(), solver);
    for (rings, role) in operands.into_iter().zip([ShapeType::Subject, ShapeType::Clip]) {
        for ring in rings.iter() {
            overlay.add_path_iter(ring.iter().map(|&vertex| placed(grid.place(vertex))), role);
        }
    }
    let mut result = Rings::with_capacity(count, operands[0].precision);
    for (index, ring) in overlay.overlay(rule, fill).iter().flat_map(|part| part.iter().enumerate())
    {
        result.begin(if index == 0 { Role::Outline } else { Role::Hole });
        result
            .vertices
            .extend(ring.iter().map(|&point| grid.vertex(found(point), operands[0].precision)));
    }
    result
}
