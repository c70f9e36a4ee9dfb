//! Ray casting along +x, eight edges at a time. A vertex level with the ray counts as under it.

use glam::DVec2;

use super::descent::{Ancestors, Stop};
use super::tree::Tree;
use crate::math::{UNDERFLOW, Vertex, orient, path_edges};
use crate::simd::{Simd, SimdBase, SimdMask, best, dispatch, eight_of, eights, mask64x8, previous};

impl<V: Vertex> Tree<V> {
    /// Whether a point is in the interior; `None` if it is on the boundary. Exact.
    ///
    /// Only the boxes that hold the point are opened. Any other path is crossed as often as its
    /// chord, give or take an even number.
    #[inline(always)]
    pub(crate) fn encloses(&self, point: &DVec2) -> Option<bool> {
        let crossed = match self.lone_ring() {
            Some(ring) => {
                dispatch!(best(), simd => cross(simd, ring[ring.len() - 1], ring, *point))
            }
            None => dispatch!(best(), simd => self.cross(simd, *point)),
        };
        Some(crossed?.count_ones() % 2 == 1)
    }

    #[inline(always)]
    fn cross(&self, simd: impl Simd, point: DVec2) -> Option<u64> {
        let ancestors = &mut Ancestors::default();
        let (origin, mut crossed, mut descent) =
            (eight_of(simd, point), 0, self.descend(ancestors));
        while let Some(stop) = descent.next() {
            match stop {
                Stop::Branch(branch) => {
                    let [least, greatest] = branch.corners(simd, DVec2::ONE);
                    let [from, to] = branch.chords(simd);
                    let is_right = least.x.simd_gt(origin.x);
                    crossed ^= (is_right & (from.y.simd_gt(origin.y) ^ to.y.simd_gt(origin.y)))
                        .to_bitmask();
                    let is_level = least.y.simd_le(origin.y) & greatest.y.simd_ge(origin.y);
                    descent
                        .open((is_level & !is_right & greatest.x.simd_ge(origin.x)).to_bitmask());
                }
                Stop::Path(from, path) => crossed ^= cross(simd, from, path, point)?,
            }
        }
        Some(crossed)
    }
}

/// Bits as many as the crossings, give or take an even number; `None` if the point is on the path.
#[inline(always)]
fn cross<S: Simd, V: Vertex>(simd: S, from: V, path: &[V], point: DVec2) -> Option<u64> {
    let origin = eight_of(simd, point);
    let mut before = eight_of(simd, from.widen()) - origin;
    let (mut crossed, mut uncertain) = (mask64x8::splat(simd, false), mask64x8::splat(simd, false));
    for points in eights(simd, path) {
        let b = points - origin;
        let a = previous(core::mem::replace(&mut before, b), b);
        let reaches = (a.y * b.y).simd_le(0.0);
        // A short path is crossed in places that no branch can predict.
        if path.len() <= 64 || reaches.any_true() {
            let (left, side) = (a.x * b.y, a.x * b.y - a.y * b.x);
            // Each product has three roundings of ε/2, and they are nearly equal where it matters.
            uncertain |=
                reaches & side.abs().simd_le(left.abs() * (4.0 * f64::EPSILON) + UNDERFLOW);
            let ends_above = b.y.simd_gt(0.0);
            crossed ^= (a.y.simd_gt(0.0) ^ ends_above) & (side.simd_lt(0.0) ^ ends_above);
        }
    }
    if uncertain.all_false() {
        Some(crossed.to_bitmask())
    } else {
        cross_exactly(from, path, point)
    }
}

/// The same in exact arithmetic.
#[cold]
#[inline(never)]
fn cross_exactly<V: Vertex>(from: V, path: &[V], point: DVec2) -> Option<u64> {
    path_edges(from, path).map(|edge| edge.map(V::widen)).try_fold(0, |parity, [a, b]| {
        if (a.y > point.y) == (b.y > point.y) {
            let is_along = a.y == b.y && point.clamp(a.min(b), a.max(b)) == point;
            return (!is_along && a != point && b != point).then_some(parity);
        }
        let side = orient(a, b, point);
        (side != 0.0).then_some(parity ^ u64::from((side > 0.0) == (b.y > point.y)))
    })
}
