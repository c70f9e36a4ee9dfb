//! Single passes over points.

use fearless_simd::{f64x4, prelude::*};
use glam::DVec2;

use super::load::{four_points, two_points};
use super::{best, dispatch};
use crate::math::{Pair, Vertex};

/// Whether any vertex of a ring is the same as the next.
#[inline]
pub(crate) fn has_repeats<V: Vertex>(ring: &[V]) -> bool {
    let Some((last, starts)) = ring.split_last() else { return false };
    // With no early exit, the loop is vectorised.
    let same = |a: &V, b: &V| (a.widen().x == b.widen().x) & (a.widen().y == b.widen().y);
    let pairs = starts.iter().zip(&ring[1..]);
    same(last, &ring[0])
        | dispatch!(best(), _ => pairs.fold(false, |found, (a, b)| found | same(a, b)))
}

/// The least and greatest corner of some finite points.
#[inline]
pub(crate) fn bounding_box<V: Vertex>(points: &[V]) -> [DVec2; 2] {
    let Some(&last) = points.last() else { return [DVec2::ZERO; 2] };
    dispatch!(best(), simd => {
        // Two running boxes of two points each, so that no comparison waits for the last.
        let (groups, rest) = points.as_chunks();
        let spare = |index| *rest.get(index).unwrap_or(&last);
        let mut least = [two_points(simd, last, spare(0)), two_points(simd, last, spare(1))];
        let mut greatest = least;
        for &[a, b, c, d] in groups {
            let (first, second) = (two_points(simd, a, b), two_points(simd, c, d));
            least = [least[0].min(first), least[1].min(second)];
            greatest = [greatest[0].max(first), greatest[1].max(second)];
        }
        box_of(least[0].min(least[1]), greatest[0].max(greatest[1]))
    })
}

/// One box from the corners of two.
#[inline(always)]
pub(crate) fn box_of<S: Simd>(least: f64x4<S>, greatest: f64x4<S>) -> [DVec2; 2] {
    let (least, greatest) = (least.split(), greatest.split());
    // Adding zero settles which zero the CPU took for the lesser.
    [least.0.min(least.1), greatest.0.max(greatest.1)]
        .map(|corner| DVec2::from_array(corner.into()) + 0.0)
}

/// The least and the greatest (p − `origin`)·`axis` over some points, of which there is one.
#[inline]
pub(crate) fn extent<V: Vertex>(points: &[V], origin: DVec2, axis: DVec2) -> [f64; 2] {
    dispatch!(best(), simd => {
        let (groups, rest) = points.as_chunks();
        let last = points[points.len() - 1];
        let tail = [last, *rest.first().unwrap_or(&last), *rest.get(1).unwrap_or(&last), last];
        let (origin, axis) = (four_points(simd, [origin; 4]), four_points(simd, [axis; 4]));
        let mut greatest = ((four_points(simd, tail) - origin) * axis).total().x;
        let mut least = greatest;
        for &group in groups {
            let heights = ((four_points(simd, group) - origin) * axis).total().x;
            (least, greatest) = (least.min(heights), greatest.max(heights));
        }
        // Adding zero settles which zero the CPU took for the lesser.
        [least.reduce_min() + 0.0, greatest.reduce_max() + 0.0]
    })
}
