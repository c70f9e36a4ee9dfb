//! The area alone, which has a shorter formula than the other moments: 2A = Σ xᵢ (yᵢ₊₁ − yᵢ₋₁).
//!
//! x is taken from the last vertex, whose own term is then zero.

use fearless_simd::{Level, dispatch, f64x2, f64x8, prelude::*};

use super::BLOCK;
use super::double::two_sum;
use super::fan::UNDERFLOW;
use super::simd::{Eight, eight_in_a_row, eight_of, last_eight, level, one_point};
use super::{Pair, Tier};
use crate::vertex::Vertex;

/// Twice a ring's signed area, if its error is under about `max_loss` · 2⁻⁵³ of it.
#[inline(always)]
pub(crate) fn shoelace<V: Vertex>(ring: &[V], max_loss: f64) -> Option<f64> {
    let (area, swept) = match ring.len() {
        ..3 => return None,
        // Choosing an instruction set would cost more than it saves.
        3..32 => dispatch!(Level::baseline(), simd => in_pairs(simd, ring)),
        _ => dispatch!(level(), simd => in_lanes(simd, ring)),
    };
    (area.abs() * max_loss - swept > UNDERFLOW).then_some(area)
}

/// The sum of the terms, and of their magnitudes.
///
/// The terms of the even vertices, with those of the mirror formula −Σ yᵢ (xᵢ₊₁ − xᵢ₋₁) at the
/// same vertices, make the same sum, and fill a vector.
#[inline(always)]
fn in_pairs<S: Simd, V: Vertex>(simd: S, ring: &[V]) -> (f64, f64) {
    let (origin, zero) = (one_point(simd, ring[ring.len() - 1]), f64x2::splat(simd, -0.0));
    let (mut before, mut area, mut swept) = (origin, zero, zero);
    for &[at, after] in ring.as_chunks().0 {
        let terms = (one_point(simd, at) - origin) * (one_point(simd, after) - before).swapped();
        (before, area, swept) = (one_point(simd, after), area + terms, swept + terms.abs());
    }
    (area.difference().rounded().x, swept.total().rounded().x)
}

#[inline(always)]
fn in_lanes<S: Simd, V: Vertex>(simd: S, ring: &[V]) -> (f64, f64) {
    let (last, zero) = (ring.len() - 1, f64x8::splat(simd, 0.0));
    let origin = eight_of(simd, ring[last].widen());
    let mut laces = Laces { origin: origin.x, before: origin, area: zero, swept: zero };
    let (mut total, mut lost) = (zero, zero);
    for block in ring[..last].as_chunks().0.chunks(BLOCK) {
        for group in block {
            laces.thread(eight_in_a_row(simd, group));
        }
        if block.len() == BLOCK {
            let (sum, rounding) = two_sum(total, laces.area);
            (total, lost, laces.area) = (sum, lost + rounding, zero);
        }
    }
    laces.thread(last_eight(simd, ring, last % 8 + 1));
    ((laces.area + (total + lost)).reduce_sum(), laces.swept.reduce_sum())
}

struct Laces<S: Simd> {
    origin: f64x8<S>,
    /// The last eight vertices met.
    before: Eight<S>,
    area: f64x8<S>,
    swept: f64x8<S>,
}

impl<S: Simd> Laces<S> {
    /// Adds the term of the vertex before each of these.
    #[inline(always)]
    fn thread(&mut self, now: Eight<S>) {
        let before = core::mem::replace(&mut self.before, now);
        let terms =
            (before.x.slide::<7>(now.x) - self.origin) * (now.y - before.y.slide::<6>(now.y));
        (self.area, self.swept) = (self.area + terms, self.swept + terms.abs());
    }
}
