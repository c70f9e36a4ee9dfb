//! How far a region reaches in a direction, by branch and bound.

use glam::DVec2;

use super::tree::{Stop, Tree};
use crate::math::{Number, Pair, Vertex};
use crate::simd::{Eight, SimdBase, SimdMask, best, dispatch, eight_of, eights};

impl<V: Vertex> Tree<V> {
    /// The least and the greatest (p − `origin`)·`axis`.
    #[inline]
    pub(crate) fn extent(&self, origin: DVec2, axis: DVec2) -> [f64; 2] {
        dispatch!(best(), simd => {
            let (start, along) = (eight_of(simd, origin), eight_of(simd, axis));
            // Rounding keeps order, so no vertex passes the corner of its box.
            let heights = |points: Eight<_>| ((points - start) * along).total().x;
            let (mut least, mut greatest) = (start.x.constant(f64::MAX), start.x.constant(f64::MIN));
            let mut descent = self.descend();
            while let Some(stop) = descent.next() {
                match stop {
                    Stop::Branch(branch) => {
                        let ([back, front], known) = (branch.corners(simd, axis), heights(branch.chords(simd)[0]));
                        (least, greatest) = (least.min(known), greatest.max(known));
                        let passes = heights(back).simd_lt(least.reduce_min()) | heights(front).simd_gt(greatest.reduce_max());
                        descent.open(passes.to_bitmask());
                    }
                    Stop::Path(_, path) => {
                        for points in eights(simd, path) {
                            (least, greatest) = (least.min(heights(points)), greatest.max(heights(points)));
                        }
                    }
                }
            }
            // Adding zero settles which zero the CPU took for the lesser.
            [least.reduce_min() + 0.0, greatest.reduce_max() + 0.0]
        })
    }
}
