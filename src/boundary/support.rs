//! How far a region reaches in a direction, by branch and bound.

use glam::DVec2;

use super::descent::{Ancestors, Stop};
use super::tree::Tree;
use crate::math::{Interval, Pair, Vertex};
use crate::simd::{Eight, SimdBase, SimdMask, best, dispatch, eight_of, extent};

impl<V: Vertex> Tree<V> {
    /// The least and the greatest (p − `origin`)·`axis`.
    #[inline]
    pub(crate) fn extent(&self, origin: DVec2, axis: DVec2) -> [f64; 2] {
        if !self.has_branches() {
            return extent(&self.rings.vertices, origin, axis);
        }
        dispatch!(best(), simd => {
            let (start, along) = (eight_of(simd, origin), eight_of(simd, axis));
            let (mut known, ancestors) = (Interval::EMPTY, &mut Ancestors::default());
            let mut descent = self.descend(ancestors);
            while let Some(stop) = descent.next() {
                match stop {
                    Stop::Branch(branch) => {
                        // Rounding keeps order, so no vertex passes the corner of its box.
                        let heights = |points: Eight<_>| ((points - start) * along).total().x;
                        let ([back, front], vertices) = (branch.corners(simd, axis), heights(branch.chords(simd)[0]));
                        known = known.hull(Interval { low: vertices.reduce_min() + 0.0, high: vertices.reduce_max() + 0.0 });
                        descent.open((heights(back).simd_lt(known.low) | heights(front).simd_gt(known.high)).to_bitmask());
                    }
                    Stop::Path(_, path) => {
                        let [low, high] = extent(path, origin, axis);
                        known = known.hull(Interval { low, high });
                    }
                }
            }
            [known.low, known.high]
        })
    }
}
