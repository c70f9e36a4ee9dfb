//! The area alone, which has a shorter formula than the other moments: 2A = Σ xᵢ (yᵢ₊₁ − yᵢ₋₁).
//!
//! x is taken from the last vertex, whose own term is then zero. It stands beside the tracer
//! because it takes a third of the time.

use fearless_simd::{Level, f64x2, f64x8, prelude::*};

use super::fan::{BLOCK, LEAST_MOMENT, PROMISE, UNIT};
use super::tier::Tier;
use crate::math::{Compensated, DoubleDouble, Pair, Point, exact_shoelace, power_of_two, two_sum};
use crate::simd::{
    Eight, best, dispatch, eight_in_a_row, eight_of, eights, last_eight, one_point, previous,
};

/// Twice a ring's signed area, with the exact sign and twelve digits.
#[inline(always)]
pub(crate) fn twice_signed_area<V: Point>(ring: &[V]) -> f64 {
    shoelace(ring, PROMISE).unwrap_or_else(|| careful_shoelace(ring))
}

/// The sum of a × b over the edges, with every product exact and the sum in double-double; or, if
/// even that is not enough, exactly.
#[cold]
#[inline(never)]
fn careful_shoelace<V: Point>(ring: &[V]) -> f64 {
    let [_, _, .., last] = *ring else { return exact_shoelace([ring]) };
    let (area, absolute) = dispatch!(best(), simd => {
        let (mut before, zero) = (eight_of(simd, last.widen()), f64x8::splat(simd, 0.0));
        let (mut total, mut absolute) = (Compensated { sum: zero, lost: zero }, zero);
        for b in eights(simd, ring) {
            let a = previous(core::mem::replace(&mut before, b), b);
            let (left, right) = (DoubleDouble::product(a.x, b.y), DoubleDouble::product(a.y, b.x));
            let (cross, lost) = two_sum(left.high, -right.high);
            total.add(cross);
            total.lost += lost + (left.low - right.low);
            // The roundings of that last sum are the only ones.
            absolute += total.lost.abs() + (left.high.abs() + cross.abs()) * (8.0 * UNIT);
            // A coordinate that overflows Dekker's product must do the same to a fused one.
            absolute += (b.x.abs() + b.y.abs()) * power_of_two(28) * 0.0;
        }
        let lanes = [total.sum, total.lost].map(<[f64; 8]>::from);
        let mut area = Compensated::default();
        lanes.as_flattened().iter().for_each(|&lane| area.add(lane));
        (area.plus(0.0), absolute.reduce_sum() + 256.0 * UNIT * total.sum.abs().reduce_sum())
    });
    let is_proved = area.abs() * (0.25 * PROMISE / UNIT) - absolute > LEAST_MOMENT;
    if is_proved { area } else { exact_shoelace([ring]) }
}

/// Twice a ring's signed area, if its relative error is proved to be under `tolerance`.
#[inline(always)]
pub(crate) fn shoelace<V: Point>(ring: &[V], tolerance: f64) -> Option<f64> {
    let (area, absolute) = match ring.len() {
        ..3 => return None,
        // Choosing an instruction set would cost more than it saves.
        3..32 => dispatch!(Level::baseline(), simd => in_pairs(simd, ring)),
        _ => dispatch!(best(), simd => in_lanes(simd, ring)),
    };
    // A term has three roundings, a sum one for each step, and joining the sums at most seven.
    (area.abs() * (tolerance / UNIT / (BLOCK + 10) as f64) - absolute > LEAST_MOMENT)
        .then_some(area)
}

/// The sum of the terms, and of their magnitudes.
///
/// The terms of the even vertices, with those of the mirror formula −Σ yᵢ (xᵢ₊₁ − xᵢ₋₁) at the
/// same vertices, make the same sum, and fill a vector.
#[inline(always)]
fn in_pairs<S: Simd, V: Point>(simd: S, ring: &[V]) -> (f64, f64) {
    let (origin, zero) = (one_point(simd, ring[ring.len() - 1]), f64x2::splat(simd, -0.0));
    let (mut before, mut area, mut absolute) = (origin, zero, zero);
    for &[at, after] in ring.as_chunks().0 {
        let terms = (one_point(simd, at) - origin) * (one_point(simd, after) - before).swapped();
        (before, area, absolute) = (one_point(simd, after), area + terms, absolute + terms.abs());
    }
    (area.difference().rounded().x, absolute.total().rounded().x)
}

#[inline(always)]
fn in_lanes<S: Simd, V: Point>(simd: S, ring: &[V]) -> (f64, f64) {
    let (last, zero) = (ring.len() - 1, f64x8::splat(simd, 0.0));
    let origin = eight_of(simd, ring[last].widen());
    let mut terms = Terms { origin: origin.x, before: origin, area: zero, absolute: zero };
    let mut total = Compensated { sum: zero, lost: zero };
    for block in ring[..last].as_chunks().0.chunks(BLOCK) {
        for group in block {
            terms.add(eight_in_a_row(simd, group));
        }
        if block.len() == BLOCK {
            total.add(core::mem::replace(&mut terms.area, zero));
        }
    }
    terms.add(last_eight(simd, ring, last % 8 + 1));
    (total.plus(terms.area).reduce_sum(), terms.absolute.reduce_sum())
}

struct Terms<S: Simd> {
    origin: f64x8<S>,
    /// The last eight vertices met.
    before: Eight<S>,
    area: f64x8<S>,
    absolute: f64x8<S>,
}

impl<S: Simd> Terms<S> {
    /// Adds the term of the vertex before each of these.
    #[inline(always)]
    fn add(&mut self, now: Eight<S>) {
        let before = core::mem::replace(&mut self.before, now);
        let terms =
            (before.x.slide::<7>(now.x) - self.origin) * (now.y - before.y.slide::<6>(now.y));
        (self.area, self.absolute) = (self.area + terms, self.absolute + terms.abs());
    }
}
