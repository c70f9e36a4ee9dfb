//! Ray casting along +x. A vertex level with the ray counts as under it.

use fearless_simd::{f64x4, i64x4, mask64x4, prelude::*};
use glam::DVec2;

use super::dispatch::dispatch;
use super::load::{Lanes, four_edges};
use crate::math::{UNDERFLOW, orient, path_edges};

/// Whether the ray from `point` crosses a path an odd number of times; `None` if the point is on
/// the path. Exact.
pub(crate) fn crosses_oddly(from: &DVec2, path: &[DVec2], point: &DVec2) -> Option<bool> {
    let rounded = dispatch!(avx2, simd => {
        let origin = f64x4::gather(simd, |_| *point);
        let [mut crossed, mut uncertain] = [i64x4::splat(simd, 0); 2];
        for group in 0..path.len().div_ceil(4) {
            let [starts, ends] = four_edges(simd, from, path, 4 * group);
            let (a, b) = (starts - origin, ends - origin);
            let (left, side) = (a.x * b.y, a.x * b.y - a.y * b.x);
            // Each product has three roundings of ε/2, and they are nearly equal where it matters.
            let error = left.abs() * (4.0 * f64::EPSILON) + UNDERFLOW;
            uncertain |= (a.y * b.y).simd_le(0.0).to_vector() & side.abs().simd_le(error).to_vector();
            let (starts_above, ends_above) = (a.y.simd_gt(0.0).to_vector(), b.y.simd_gt(0.0).to_vector());
            crossed ^= (starts_above ^ ends_above) & (side.simd_lt(0.0).to_vector() ^ ends_above);
        }
        let is_odd = mask64x4::from_vector(crossed).to_bitmask().count_ones() % 2 == 1;
        mask64x4::from_vector(uncertain).all_false().then_some(is_odd)
    });
    rounded.or_else(|| cross_exactly(*from, path, *point))
}

#[cold]
fn cross_exactly(from: DVec2, path: &[DVec2], point: DVec2) -> Option<bool> {
    path_edges(from, path).try_fold(false, |is_odd, [a, b]| {
        if (a.y > point.y) == (b.y > point.y) {
            let is_along = a.y == b.y && point.clamp(a.min(b), a.max(b)) == point;
            return (!is_along && a != point && b != point).then_some(is_odd);
        }
        let side = orient(a, b, point);
        (side != 0.0).then_some(is_odd ^ ((side > 0.0) == (b.y > point.y)))
    })
}
