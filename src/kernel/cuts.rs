//! The points where edges meet a line. A ring crosses a line in pairs of edges, so two are cut at once.

use core::hint::select_unpredictable;

use fearless_simd::{f64x4, mask64x4, prelude::*};
use glam::DVec2;

use crate::math::{Line, Pair, Point, Precision, SIGN_BOUND, THREE_DIGITS, UNDERFLOW};
use crate::simd::{blend, dispatch, rounded_sides, to_points, twice, two_points};

/// Rounded heights in both halves of a pair, and the size of the terms that may have cancelled in
/// them. `spread` copies a point to each pair.
#[cfg_attr(not(unoptimised), inline(always))]
pub(super) fn pair_heights<P: Pair>(line: &Line, points: P, spread: impl Fn(DVec2) -> P) -> (P, P) {
    let terms = (points - spread(line.anchor)) * spread(line.normal);
    // Terms cancel only as far as the lesser of them goes.
    let lesser = terms.magnitude().smaller(terms.magnitude().swapped());
    let size = lesser + terms.constant(line.offset.abs() + UNDERFLOW);
    (terms.total() - terms.constant(line.offset), size)
}

/// Where two edges that cross a line meet it, and whether each point is as good as
/// `precision` can hold.
pub(crate) fn rounded_cuts(
    line: &Line,
    edges: &[[DVec2; 2]; 2],
    precision: Precision,
) -> ([DVec2; 2], [bool; 2]) {
    dispatch!(avx2, simd => {
        let [[p, q], [r, s]] = *edges;
        let ends = [two_points(simd, p, r), two_points(simd, q, s)];
        let (cuts, are_good) = cut(ends, line, precision);
        (to_points(cuts), [are_good & 1 != 0, are_good & 4 != 0])
    })
}

/// The only two edges of a ring that cross a line, and where they do.
#[derive(Clone, Copy)]
pub(crate) struct TwoCuts {
    pub(crate) edges: [usize; 2],
    pub(crate) points: [DVec2; 2],
    /// Whether vertex 0 is behind the line.
    pub(crate) starts_behind: bool,
}

/// Hands `finish` the cuts of a ring of 3 to 63 vertices, if there are two and `f64` suffices for
/// them. No branch depends on where they fall. Returns whether `finish` was called.
#[inline]
pub(crate) fn cut_twice<P: Point>(
    ring: &[P],
    line: &Line,
    precision: Precision,
    finish: impl FnOnce(TwoCuts),
) -> bool {
    dispatch!(avx2, simd => 'cut: {
        let Some(behind) = rounded_sides::<_, f64x4<_>>(simd, ring, line, SIGN_BOUND) else {
            break 'cut false;
        };
        let last = ring.len() - 1;
        let crossings = behind ^ (behind >> 1 | (behind & 1) << last);
        let after_first = crossings & crossings.wrapping_sub(1);
        if !after_first.is_power_of_two() {
            break 'cut false;
        }
        let (i, j) = (crossings.trailing_zeros() as usize, after_first.trailing_zeros() as usize);
        let ends = two_points(simd, ring[i + 1], ring[select_unpredictable(j < last, j + 1, 0)]);
        let (cuts, good) = cut([two_points(simd, ring[i], ring[j]), ends], line, precision);
        let cuts = TwoCuts { edges: [i, j], points: to_points(cuts), starts_behind: behind & 1 == 1 };
        if good == 0b1111 {
            finish(cuts);
        }
        good == 0b1111
    })
}

/// From the starts and the ends of two edges to their cuts, and two bits for each that is good.
#[cfg_attr(not(unoptimised), inline(always))]
fn cut<S: Simd>([a, b]: [f64x4<S>; 2], line: &Line, precision: Precision) -> (f64x4<S>, u64) {
    let simd = a.simd;
    let (at_a, a_terms) = pair_heights(line, a, |point| twice(simd, point));
    let (at_b, b_terms) = pair_heights(line, b, |point| twice(simd, point));
    let terms = a_terms.max(b_terms);

    // Starting from the nearer end, the direction of the edge does not matter.
    let (at_a, at_b) = (at_a.abs(), at_b.abs());
    let (a_is_nearer, nearer) = (at_a.simd_lt(at_b), at_a.min(at_b));
    let (from, to) = (blend(a_is_nearer, a, b), blend(a_is_nearer, b, a));
    let cuts = from + (to - from) * (nearer / (at_a + at_b));
    let cuts = blend(at_a.simd_eq(at_b), (a + b) * 0.5, cuts);

    // A distant anchor rounds the heights by more than the cut's own rounding, and so do
    // distant ends. A point must stay within its tolerance, or one side would trim it.
    let spare = (precision.epsilon() / f64::EPSILON).min(1e6);
    let (room, far) = (cuts.abs().total(), a.abs().min(b.abs()).total());
    let is_good = nearer.simd_ge(terms * THREE_DIGITS).to_vector()
        & terms.simd_le(room * (spare * line.normal.abs().max_element())).to_vector()
        & far.simd_le(room * (16.0 * spare)).to_vector()
        & (at_a + at_b + room).simd_lt(1e300).to_vector();
    (cuts, mask64x4::from_vector(is_good).to_bitmask())
}
