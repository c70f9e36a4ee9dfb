//! The area alone, which has a shorter formula than the other moments: 2A = Σ xᵢ (yᵢ₊₁ − yᵢ₋₁).
//!
//! The terms of the even vertices, with those of the mirror formula −Σ yᵢ (xᵢ₊₁ − xᵢ₋₁) at the same
//! vertices, make the same sum, and fill a vector. It takes a third of the tracer's time.

use fearless_simd::prelude::*;
use glam::DVec2;

use super::fan::{BLOCK, LEAST_MOMENT, PROMISE, UNIT};
use crate::math::{
    Compensated, DoubleDouble, Number, Pair, Point, Points, exact_shoelace, with_slice,
};
use crate::simd::{dispatch, one_point, to_point};

/// Twice a ring's signed area, with the exact sign and twelve digits.
pub(crate) fn twice_signed_area(ring: Points) -> f64 {
    with_slice!(ring, slice => shoelace(slice, PROMISE)).unwrap_or_else(|| careful_shoelace(ring))
}

/// Twice a ring's signed area, if its relative error is proved to be under `tolerance`.
#[inline]
pub(crate) fn shoelace(ring: &[impl Point], tolerance: f64) -> Option<f64> {
    let [_, _, .., last] = *ring else { return None };
    let (area, absolute) = dispatch!(baseline, simd => {
        // Coordinates are taken from the last vertex, whose own term is then zero.
        let origin = one_point(simd, last);
        let (mut before, mut absolute) = (origin, origin.constant(-0.0));
        let mut sum = |block: &[[_; 2]]| {
            block.iter().fold(origin.constant(-0.0), |area, &[at, after]| {
                let after = one_point(simd, after);
                let terms = (one_point(simd, at) - origin) * (after - before).swapped();
                (before, absolute) = (after, absolute + terms.abs());
                area + terms
            })
        };
        let pairs = ring.as_chunks().0;
        let area = if pairs.len() <= BLOCK {
            sum(pairs)
        } else {
            let zero = origin.constant(0.0);
            let mut total = Compensated { sum: zero, lost: zero };
            pairs.chunks(BLOCK).for_each(|block| total.add(sum(block)));
            total.plus(zero)
        };
        (to_point(area.difference()).x, to_point(absolute.total()).x)
    });
    // A term has three roundings, a sum one for each step, and joining the sums at most seven.
    let is_proved = area.abs() * (tolerance / UNIT / (BLOCK + 10) as f64) - absolute > LEAST_MOMENT;
    is_proved.then_some(area)
}

/// The sum of a × b over the edges, with every product exact and the sum compensated; or, if even
/// that is not enough, exactly.
#[cold]
fn careful_shoelace(ring: Points) -> f64 {
    let (mut total, mut absolute) = (Compensated::<DVec2>::default(), DVec2::ZERO);
    for [a, b] in ring.edges() {
        let DoubleDouble { high, low } = DoubleDouble::product(a, b.swapped());
        total.add(high);
        total.lost += low;
        // The two additions to `lost` are the only roundings.
        absolute += 2.0 * total.lost.abs() + low.abs();
    }
    let area = (total.sum.x - total.sum.y) + (total.lost.x - total.lost.y);
    let error = absolute.element_sum() + 4.0 * total.lost.abs().element_sum();
    let is_proved = area.abs() * (0.25 * PROMISE / UNIT) - error > LEAST_MOMENT;
    if is_proved { area } else { exact_shoelace([ring].into_iter()) }
}
