//! The moments of what lies behind a line, with each edge clipped in a lane of its own.
//!
//! About an origin on the line, the cut itself sweeps no area. So there are no crossings to order
//! or to pair. `docs/accuracy.md` derives the error terms.

use glam::DVec2;

use super::crossings::sides;
use super::line::{Line, THREE_DIGITS};
use crate::boundary::Branch;
use crate::kernel::{LaneFan, Tier, Total};
use crate::math::{Number, Ordered, Pair, Point, Vertex, set_bits, two_sum};
use crate::moments::Pass;
use crate::simd::{
    Simd, SimdBase, SimdFrom, SimdMask, SimdSplit, f64x2, f64x8, four_in_a_row, four_of, mask64x8,
    padded_four,
};

/// Four points, their heights, and the terms that cancel in those.
#[derive(Clone, Copy)]
pub(super) struct Heights<S: Simd> {
    points: f64x8<S>,
    heights: f64x8<S>,
    terms: f64x8<S>,
}

impl<S: Simd> Heights<S> {
    #[inline(always)]
    pub(super) fn is_behind(&self) -> mask64x8<S> {
        self.heights.simd_lt(0.0)
    }

    /// Where a height has its sign and three digits.
    #[inline(always)]
    pub(super) fn is_certain(&self) -> mask64x8<S> {
        self.heights.abs().simd_ge(self.terms * THREE_DIGITS)
    }
}

/// The fan of the parts of edges that are behind a line.
pub(super) struct Behind<'a, S: Simd> {
    simd: S,
    line: &'a Line,
    /// The sum of two points, since one would round off the line.
    origin: [f64x8<S>; 2],
    /// Half the error of the origin's height, in units of rounding.
    origin_error: f64x8<S>,
    pub(super) fan: LaneFan<'a, S>,
    is_empty: bool,
}

impl<'a, S: Simd> Behind<'a, S> {
    /// With the origin at the point of the line nearest to `near`.
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        line: &'a Line,
        near: DVec2,
        earlier: &'a mut Option<Total<f64x2<S>>>,
    ) -> Self {
        let (near, normal) = (four_of(simd, near), four_of(simd, line.normal));
        let (height, terms) = line.pair_heights(simd, near);
        let origin = two_sum(near, (normal / -(normal * normal).total()) * height).into();
        let origin_error = terms * 3.0 + height.abs() * 5.0;
        Self { simd, line, origin, origin_error, fan: LaneFan::new(simd, earlier), is_empty: true }
    }

    #[inline(always)]
    fn local(&self, points: f64x8<S>) -> f64x8<S> {
        (points - self.origin[0]) - self.origin[1]
    }

    #[inline(always)]
    pub(super) fn rounded_heights(&self, points: f64x8<S>) -> Heights<S> {
        let (heights, terms) = self.line.pair_heights(self.simd, points);
        Heights { points, heights, terms }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn heights(&self, points: f64x8<S>) -> Heights<S> {
        let mut rounded = self.rounded_heights(points);
        if !rounded.is_certain().all_true() {
            rounded.heights =
                f64x8::simd_from(self.simd, careful_heights(self.line, points.into()));
        }
        rounded
    }

    /// The kept parts of the edges that end at four points, given the four before.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn cut(&mut self, before: Heights<S>, ends: Heights<S>) -> [f64x8<S>; 2] {
        let starts = before.points.slide::<6>(ends.points);
        let (a, b) = (self.local(starts), self.local(ends.points));
        let (from, to) = (before.heights.slide::<6>(ends.heights), ends.heights);
        let (drops_a, drops_b) = (from.simd_ge(0.0), to.simd_ge(0.0));
        let (crosses, zero) = (drops_a ^ drops_b, a.constant(0.0));
        let (inner, depth) = (b.or(drops_a, a), to.or(drops_a, from));
        let stub = ((ends.points - starts) * (depth / (from - to))).or(crosses, zero);
        // An edge that is dropped shrinks to the origin.
        let cut = (inner + stub).or(crosses, zero);
        self.fan.reach(cut.abs());

        // A cut point slides along its edge by the error of a height, and rounds off it.
        let terms = before.terms.slide::<6>(ends.terms).max(ends.terms);
        let (spoke, height_error) =
            (cut.abs() + stub.abs(), terms * 3.0 - depth * 6.0 + self.origin_error);
        let slide = height_error * self.line.normal.abs().element_sum().recip();
        self.fan.misplaced += spoke * (slide + spoke.swapped() * 3.5);
        self.is_empty &= drops_b.all_true();
        [cut.or(drops_a, a), cut.or(drops_b, b)]
    }

    /// Adds the edges from one vertex through some more, with no work for four that are in front.
    #[inline(always)]
    pub(super) fn follow<V: Point>(&mut self, mut from: V, path: &[V]) {
        const LOW_BITS: u64 = 0x7777_7777_7777_7777;
        // The top bit of each four that are not all zero.
        let any = |bits: u64| (((bits & LOW_BITS) + LOW_BITS) | bits) & !LOW_BITS;
        let mut was_kept = u64::from(self.line.height(from.widen()) < 0.0);
        for word in path.chunks(64) {
            let ends = sides::<V, true>(self.simd, word, self.line);
            let starts = (ends << 1 | was_kept) & u64::MAX >> (64 - word.len());
            let before = |last: usize| *word.get(last.wrapping_sub(4)).unwrap_or(&from);
            let whole = !any(!(starts & ends)) & !LOW_BITS;
            for last in set_bits(whole) {
                let ends = four_in_a_row(self.simd, &word[last - 3..last + 1]);
                let starts = four_of(self.simd, before(last)).slide::<6>(ends);
                self.fan.add(self.local(starts), self.local(ends));
            }
            for last in set_bits(any(starts | ends) & !whole) {
                let ends = self.heights(padded_four(self.simd, &word[last - 3..]));
                let [starts, ends] = self.cut(self.heights(four_of(self.simd, before(last))), ends);
                self.fan.add(starts, ends);
            }
            self.is_empty &= ends == 0;
            (from, was_kept) = (word[word.len() - 1], ends >> 63);
        }
    }

    /// Adds the nodes that are wholly behind the line, and returns those that it may meet.
    #[inline(always)]
    pub(super) fn take<V: Vertex>(&mut self, branch: &Branch<V>) -> u64 {
        let [back, front] = branch.corners(self.simd, self.line.normal);
        let (is_behind, is_in_front) =
            (self.line.is_surely_over(front), self.line.flipped().is_surely_over(back));
        branch.add_to::<S, true>(&mut self.fan, is_behind, self.origin);
        self.is_empty &= is_behind.all_false();
        (!(is_behind | is_in_front)).to_bitmask()
    }

    #[inline(always)]
    pub(super) fn finish(self) -> Option<Pass> {
        let origin = self.origin[0].split().0.split().0.rounded();
        let rest = self.origin[1].split().0.split().0.rounded();
        let fan = self.fan.finish();
        let mut central = fan.measure(0);
        central.centroid += rest;
        (!self.is_empty).then_some((origin, central, fan.area_bound(0)))
    }
}

#[cold]
#[inline(never)]
fn careful_heights(line: &Line, points: [f64; 8]) -> [f64; 8] {
    let height =
        |&point| line.height_within(DVec2::from_array(point), THREE_DIGITS).clamp(-1e307, 1e307);
    let heights: [f64; 4] = core::array::from_fn(|index| height(&points.as_chunks().0[index]));
    core::array::from_fn(|lane| heights[lane / 2])
}
