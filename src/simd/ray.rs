//! Ray casting, eight edges at a time.

use fearless_simd::{mask64x8, prelude::*};
use glam::DVec2;

use super::load::{Eight, eight_in_a_row, eight_of, last_eight, previous};
use crate::math::{UNDERFLOW, Vertex};

/// How many vertices from the start, in whole eights, are strictly on the first one's side of `y`.
#[inline(always)]
pub(crate) fn count_on_one_side<V: Vertex>(simd: impl Simd, vertices: &[V], y: f64) -> usize {
    let (side, mut count) = ((vertices[0].widen().y - y).signum(), 0);
    for group in vertices.as_chunks().0 {
        if !((eight_in_a_row(simd, group).y - y) * side).simd_gt(0.0).all_true() {
            break;
        }
        count += 8;
    }
    count
}

/// A count with the same parity, eight edges at a time; `None` if rounding leaves any doubt.
#[inline(always)]
pub(crate) fn count_in_lanes<S: Simd, V: Vertex>(simd: S, ring: &[V], point: DVec2) -> Option<u32> {
    let (origin, last) = (eight_of(simd, point), ring.len() - 1);
    // A short ring is crossed in places that no branch can predict.
    let (is_eager, no_lanes) = (ring.len() <= 40, mask64x8::splat(simd, false));
    let before = eight_of(simd, ring[last].widen()) - origin;
    let mut ray = Ray { before, crossed: no_lanes, uncertain: no_lanes, is_eager };
    for group in ring[..last].as_chunks().0 {
        ray.meet(eight_in_a_row(simd, group) - origin);
    }
    ray.meet(last_eight(simd, ring, last % 8 + 1) - origin);
    ray.uncertain.all_false().then(|| ray.crossed.to_bitmask().count_ones())
}

/// A ray from the origin along +x.
struct Ray<S: Simd> {
    /// The last eight vertices met.
    before: Eight<S>,
    crossed: mask64x8<S>,
    uncertain: mask64x8<S>,
    /// Whether to test edges without first asking if any of them reaches the ray's line.
    is_eager: bool,
}

impl<S: Simd> Ray<S> {
    #[inline(always)]
    fn meet(&mut self, b: Eight<S>) {
        let a = previous(core::mem::replace(&mut self.before, b), b);
        let reaches = (a.y * b.y).simd_le(0.0);
        if self.is_eager || reaches.any_true() {
            let (left, side) = (a.x * b.y, a.x * b.y - a.y * b.x);
            // Each product has three roundings of ε/2, and they are nearly equal where it matters.
            self.uncertain |=
                reaches & side.abs().simd_le(left.abs() * (4.0 * f64::EPSILON) + UNDERFLOW);
            let ends_above = b.y.simd_gt(0.0);
            self.crossed ^= (a.y.simd_gt(0.0) ^ ends_above) & (side.simd_lt(0.0) ^ ends_above);
        }
    }
}
