//! Where a point lies, and how far a region reaches, by way of its tree.

use glam::DVec2;

use super::tree::{Tree, Visit};
use crate::math::Interval;
use crate::simd::{crosses_oddly, extent};

impl Tree {
    /// Whether a point is in the interior; `None` if it is on the boundary. Exact.
    ///
    /// Only the boxes that hold the point are opened. A ray along +x crosses any other path as often
    /// as its shortcut, give or take an even number.
    pub(crate) fn encloses(&self, point: &DVec2) -> Option<bool> {
        let (mut is_inside, mut is_on_boundary) = (false, false);
        self.visit(|visit| match visit {
            Visit::Branch(branch, open) => {
                let is_crossed = branch.choose(|node| {
                    let [from, to] = branch.paths.shortcut(node);
                    (branch.bounds[node].min.x > point.x) & ((from.y > point.y) != (to.y > point.y))
                });
                is_inside ^= is_crossed.count_ones() % 2 == 1;
                *open = branch.choose(|node| branch.bounds[node].contains(*point));
            }
            Visit::Path(path) => match crosses_oddly(&path.from, path.vertices, point) {
                Some(is_odd) => is_inside ^= is_odd,
                None => is_on_boundary = true,
            },
        });
        (!is_on_boundary).then_some(is_inside)
    }

    /// The least and the greatest (p − `origin`)·`axis`, by branch and bound.
    pub(crate) fn extent(&self, origin: DVec2, axis: DVec2) -> [f64; 2] {
        let (height, mut known) = (|point: DVec2| (point - origin).dot(axis), Interval::EMPTY);
        self.visit(|visit| match visit {
            Visit::Branch(branch, open) => {
                known = known.union(extent(branch.paths.starts(), origin, axis));
                // Rounding keeps order, so no vertex passes the corner of its box.
                *open = branch.choose(|node| {
                    let [back, front] = branch.bounds[node].corners(axis);
                    (height(back) < known.low) | (height(front) > known.high)
                });
            }
            Visit::Path(path) => known = known.union(extent(path.vertices, origin, axis)),
        });
        [known.low, known.high]
    }
}
