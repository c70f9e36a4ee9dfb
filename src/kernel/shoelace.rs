//! The area alone, which has a shorter formula than the other moments: 2A = Σ xᵢ (yᵢ₊₁ − yᵢ₋₁).
//!
//! The terms of the even vertices, with those of the mirror formula −Σ yᵢ (xᵢ₊₁ − xᵢ₋₁) at the same
//! vertices, make the same sum, and fill a vector. It takes a third of the tracer's time.

use fearless_simd::{f64x4, prelude::*};
use glam::DVec2;

use super::fan::{BLOCK, LEAST_MOMENT, PROMISE, UNIT};
use crate::math::{
    Compensated, DoubleDouble, Pair, Point, Points, exact_shoelace, power_of_two, with_slice,
};
use crate::simd::{dispatch, one_point, two_points};

/// Twice a ring's signed area, with the exact sign and twelve digits.
pub(crate) fn twice_signed_area(ring: Points) -> f64 {
    with_slice!(ring, slice => shoelace(slice, PROMISE)).unwrap_or_else(|| careful_shoelace(ring))
}

/// Twice a ring's signed area, if its relative error is proved to be under `tolerance`.
#[inline]
pub(crate) fn shoelace(ring: &[impl Point], tolerance: f64) -> Option<f64> {
    let [_, _, .., last] = *ring else { return None };
    // Coordinates are taken from the last vertex, whose own term is then zero.
    let (area, absolute) = if ring.len() <= BLOCK {
        // Choosing an instruction set would cost more than it saves.
        dispatch!(baseline, simd => {
            let mut terms = Terms::new(one_point(simd, last), one_point(simd, last));
            for &[at, after] in ring.as_chunks().0 {
                terms.add(one_point(simd, at), one_point(simd, after));
            }
            (terms.area.difference()[0], terms.absolute.total()[0])
        })
    } else {
        dispatch!(avx2, simd => in_halves(simd, ring))
    };
    // A term has three roundings, a sum one for each step, and joining the sums at most seven.
    let is_proved = area.abs() * (tolerance / UNIT / (BLOCK + 10) as f64) - absolute > LEAST_MOMENT;
    is_proved.then_some(area)
}

/// The sums of the terms, and of their magnitudes.
struct Terms<P> {
    origin: P,
    before: P,
    area: P,
    absolute: P,
}

impl<P: Pair> Terms<P> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn new(origin: P, before: P) -> Self {
        Self { origin, before, area: origin.constant(-0.0), absolute: origin.constant(-0.0) }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn add(&mut self, at: P, after: P) {
        let terms =
            (at - self.origin) * (after - core::mem::replace(&mut self.before, after)).swapped();
        (self.area, self.absolute) = (self.area + terms, self.absolute + terms.magnitude());
    }
}

/// Each half of a vector takes half of a long ring, in blocks that join by a compensated sum.
#[cfg_attr(not(unoptimised), inline(always))]
fn in_halves<S: Simd>(simd: S, ring: &[impl Point]) -> (f64, f64) {
    let (pairs, last) = (ring.as_chunks().0, ring[ring.len() - 1]);
    let (first, second) = pairs.split_at(pairs.len() / 2);
    let [_, middle] = first[first.len() - 1];
    let mut terms = Terms::new(two_points(simd, last, last), two_points(simd, last, middle));
    let zero = terms.area;
    let mut total = Compensated { sum: zero, lost: zero };
    for (first, second) in first.chunks(BLOCK).zip(second.chunks(BLOCK)) {
        for (&[a, b], &[c, d]) in first.iter().zip(second) {
            terms.add(two_points(simd, a, c), two_points(simd, b, d));
        }
        total.add(core::mem::replace(&mut terms.area, zero));
    }
    if let [[at, after]] = second[first.len()..] {
        terms.add(two_points(simd, last, at), two_points(simd, last, after));
    }
    let area = total.plus(terms.area).difference();
    (area[0] + area[2], terms.absolute.reduce_sum())
}

/// The sum of a × b over the edges, with every product exact and the sum compensated; or, if even
/// that is not enough, exactly.
#[cold]
fn careful_shoelace(ring: Points) -> f64 {
    let (area, error) = dispatch!(avx2, simd => {
        let zero = f64x4::splat(simd, 0.0);
        let (mut total, mut absolute) = (Compensated { sum: zero, lost: zero }, zero);
        for index in 0..ring.len().div_ceil(2) {
            let [a, b] = ring.edge(2 * index);
            let [c, d] = if 2 * index + 1 < ring.len() { ring.edge(2 * index + 1) } else { [DVec2::ZERO; 2] };
            let ends = two_points(simd, b, d);
            let DoubleDouble { high, low } = DoubleDouble::product(two_points(simd, a, c), ends.swapped());
            total.add(high);
            total.lost += low;
            // The two additions to `lost` are the only roundings. A coordinate that overflows
            // Dekker's product must do the same to a fused one.
            absolute += total.lost.abs() * 2.0 + low.abs() + ends * power_of_two(28) * 0.0;
        }
        let mut area = Compensated::default();
        for (lane, sign) in [1.0, -1.0, 1.0, -1.0].into_iter().enumerate() {
            area.add(sign * total.sum[lane]);
            area.add(sign * total.lost[lane]);
        }
        (area.plus(0.0), absolute.reduce_sum() + 256.0 * UNIT * total.sum.abs().reduce_sum())
    });
    let is_proved = area.abs() * (0.25 * PROMISE / UNIT) - error > LEAST_MOMENT;
    if is_proved { area } else { exact_shoelace([ring].into_iter()) }
}
