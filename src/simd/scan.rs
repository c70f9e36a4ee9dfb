//! Single passes over points.

use core::num::Wrapping;

use fearless_simd::prelude::*;
use glam::DVec2;

use super::dispatch::dispatch;
use super::load::{one_point, to_point};
use crate::math::{Bounds, Interval, Pair};

/// The box round some finite points.
pub(crate) fn bounding_box(points: &[DVec2]) -> Bounds {
    let Some(&last) = points.last() else { return Bounds::default() };
    dispatch!(baseline, simd => {
        let [mut min, mut max] = [one_point(simd, last); 2];
        for &[a, b] in points.as_chunks().0 {
            let (a, b) = (one_point(simd, a), one_point(simd, b));
            (min, max) = (min.min(a.min(b)), max.max(a.max(b)));
        }
        // Adding zero settles which zero the CPU took for the lesser.
        Bounds { min: to_point(min + 0.0), max: to_point(max + 0.0) }
    })
}

/// The range of (p − `origin`)·`axis` over some points, of which there is at least one.
pub(crate) fn extent(points: &[DVec2], origin: DVec2, axis: DVec2) -> Interval {
    dispatch!(baseline, simd => {
        let (origin, axis) = (one_point(simd, origin), one_point(simd, axis));
        let terms = |point: DVec2| (one_point(simd, point) - origin) * axis;
        let [mut low, mut high] = [terms(points[points.len() - 1]).total(); 2];
        for &[a, b] in points.as_chunks().0 {
            let heights = terms(a).zip_low(terms(b)) + terms(a).zip_high(terms(b));
            (low, high) = (low.min(heights), high.max(heights));
        }
        Interval { low: low.reduce_min() + 0.0, high: high.reduce_max() + 0.0 }
    })
}

/// At least the number of vertices within `margin` of an edge, its own ends included.
pub(crate) fn count_near(vertices: &[DVec2], edge @ &[a, b]: &[DVec2; 2], margin: f64) -> usize {
    dispatch!(avx2, _ => {
        let (step, bounds) = (b - a, Bounds::of_edge(*edge).grown(DVec2::splat(margin)));
        // Within the box, the cross product is wrong by under 4ε·|step.x·step.y|, or by underflow.
        let error = 4.0 * f64::EPSILON * step.element_product().abs() + f64::MIN_POSITIVE;
        let (area, mut count) = (margin * step.abs().element_sum() + error, Wrapping(0));
        // A check for overflow would keep the loop from being vectorised.
        for &p in vertices {
            count += usize::from(bounds.contains(p) & (step.perp_dot(p - a).abs() <= area));
        }
        count.0
    })
}
