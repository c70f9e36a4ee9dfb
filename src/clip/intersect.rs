//! The points where edges meet a line.
//!
//! A ring crosses a line in pairs of edges, so two are cut at once: each vector is x y x y.

use glam::DVec2;

use super::line::{Line, SIGN_BOUND, THREE_DIGITS};
use crate::kernel::Tier;
use crate::math::{
    DoubleDouble, Limits, Number, Pair, Point, UNDERFLOW, Vertex, Xy, magnitude, narrow,
    power_of_two, two_sum,
};
use crate::simd::{
    Level, Pairs, Select, Simd, SimdBase, SimdMask, both_points, dispatch, f64x4, mask64x4,
    two_points,
};

/// The point of height zero on the way from one point to another, relative to `origin`.
#[inline(always)]
fn interpolate<P: Pair>([from, to]: [P; 2], [from_height, to_height]: [P; 2], origin: P) -> P {
    (from - origin) + (to - from) * (from_height / (from_height - to_height))
}

/// The starts, then the ends, of two edges.
#[inline(always)]
fn ends<S: Simd, V: Point>(simd: S, [first, second]: [[V; 2]; 2]) -> [f64x4<S>; 2] {
    [two_points(simd, first[0], second[0]), two_points(simd, first[1], second[1])]
}

#[inline(always)]
fn have_three_digits<S: Simd>([from, to]: [f64x4<S>; 2], terms: f64x4<S>) -> mask64x4<S> {
    from.abs().min(to.abs()).simd_ge(terms * THREE_DIGITS)
}

impl Line {
    /// The heights of the ends, and the size of their terms.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn heights<S: Simd>(&self, simd: S, [from, to]: [f64x4<S>; 2]) -> ([f64x4<S>; 2], f64x4<S>) {
        let [(from, from_terms), (to, to_terms)] =
            [self.pair_heights(simd, from), self.pair_heights(simd, to)];
        ([from, to], from_terms.max(to_terms))
    }

    #[cold]
    #[inline(never)]
    fn exact_heights<V: Point>(&self, edges: [[V; 2]; 2]) -> [[DVec2; 2]; 2] {
        let height =
            |end: V| DVec2::splat(self.exact_height(end.widen()).high.clamp(-1e307, 1e307));
        edges.map(|edge| edge.map(height))
    }

    /// Where two edges meet the line, which they must, relative to `origin` and unrounded.
    ///
    /// Each edge must start at its end nearer the origin's side. Also returns a bound on
    /// the points' heights, in the tier's units of rounding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn local_cuts<T: Tier, V: Point>(
        &self,
        simd: impl Simd,
        edges: [[V; 2]; 2],
        origin: T,
    ) -> ([T; 2], f64) {
        if T::EXTENDED {
            let [(first, bound), (second, other)] = edges.map(|edge| {
                let [(from, from_condition), (to, to_condition)] =
                    edge.map(|end| self.extended_height(end.widen()));
                let heights = [from, to].map(|h| origin.constant(h.high) + origin.constant(h.low));
                let nearer = from.high.abs().min(to.high.abs());
                let bound =
                    (6.0 * (from_condition + to_condition) + 10.0) * nearer + 2.0 * from.high.abs();
                (interpolate(edge.map(|end| origin.point(end)), heights, origin), bound)
            });
            return ([first, second], bound.larger(other));
        }
        let points = ends(simd, edges);
        let (heights, terms) = match self.heights(simd, points) {
            (heights, terms) if have_three_digits(heights, terms).all_true() => (heights, terms),
            _ => (ends(simd, self.exact_heights(edges)), points[0].constant(0.0)),
        };
        let (from, to) = (heights[0].abs(), heights[1].abs());
        let bounds = terms * 6.0 + from.min(to) * 10.0 + from * 2.0;
        let origins = two_points(simd, origin.rounded(), origin.rounded());
        let [first, second] = both_points(interpolate(points, heights, origins));
        ([origin.point(first), origin.point(second)], bounds[0].larger(bounds[2]))
    }

    /// Where two edges meet the line, which they must, to a few roundings of their coordinates.
    ///
    /// A point does not depend on the other edge, or on the direction of its own or of the normal,
    /// so both sides of a cut share it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn cuts<S: Simd, V: Point>(&self, simd: S, edges: [[V; 2]; 2]) -> [V; 2] {
        let (mut cuts, is_sharp) = self.rounded_cuts::<S, V>(simd, ends(simd, edges));
        if !is_sharp.all_true() {
            cuts = is_sharp.select(cuts, self.refined_cuts(simd, &edges));
        }
        let [first, second] = both_points(cuts);
        [self.snapped(first), self.snapped(second)]
    }

    /// The same in plain `f64`, and for which edges that is enough.
    #[inline(always)]
    pub(super) fn rounded_cuts<S: Simd, V: Point>(
        &self,
        simd: S,
        points: [f64x4<S>; 2],
    ) -> (f64x4<S>, mask64x4<S>) {
        let (heights, terms) = self.heights(simd, points);
        self.checked_cuts::<S, V>(points, heights, terms)
    }

    /// The same with heights in double-double, or where that is not enough, with every step in it.
    #[inline(never)]
    fn refined_cuts<S: Simd, V: Point>(&self, simd: S, edges: &[[V; 2]; 2]) -> f64x4<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let points @ [from, to] = ends(simd, *edges);
                let heights = [self.refined_heights(simd, from), self.refined_heights(simd, to)];
                let terms = self.heights(simd, points).1 * SIGN_BOUND + UNDERFLOW;
                let (cuts, is_sharp) = self.checked_cuts::<S, V>(points, heights, terms);
                if is_sharp.all_true() {
                    return cuts;
                }
                let [first, second] = edges.map(|edge| self.careful_cut(edge.map(V::widen)));
                is_sharp.select(cuts, two_points(simd, first, second))
            },
        )
    }

    /// Their error is under that of plain heights whose terms are [`SIGN_BOUND`] times as large.
    #[inline(always)]
    fn refined_heights<S: Simd>(&self, simd: S, points: f64x4<S>) -> f64x4<S> {
        let (high, low) = two_sum(points, -two_points(simd, self.anchor, self.anchor));
        let normal = two_points(simd, self.normal, self.normal);
        let tail = two_points(simd, self.normal_tail, self.normal_tail);
        let terms = DoubleDouble { high, low } * DoubleDouble { high: normal, low: tail };
        let swapped = DoubleDouble { high: terms.high.swapped(), low: terms.low.swapped() };
        (terms + swapped - terms.constant(self.offset)).high
    }

    /// The cuts for heights with terms of this size, and which are good to the precision of `V`.
    #[inline(always)]
    fn checked_cuts<S: Simd, V: Point>(
        &self,
        points @ [from, to]: [f64x4<S>; 2],
        heights: [f64x4<S>; 2],
        terms: f64x4<S>,
    ) -> (f64x4<S>, mask64x4<S>) {
        let cuts = from_nearer_end(points, heights);
        // A distant anchor rounds the heights by more than the cut's own rounding, and so do
        // distant ends. A point must stay within its tolerance, or one side would trim it.
        let spare = (<V::Vertex as Vertex>::Scalar::EPSILON / f64::EPSILON).min(1e6);
        let (room, far) = (cuts.abs().total(), from.abs().min(to.abs()).total());
        let is_near = terms.simd_le(room * (spare * self.normal.abs().max_element()))
            & (far * (1.0 / 16.0 / spare)).simd_le(room);
        let is_finite = (heights[0].abs() + heights[1].abs() + room).simd_lt(1e300);
        (cuts, have_three_digits(heights, terms) & is_near & is_finite)
    }

    /// An upright or level line is met exactly.
    #[inline(always)]
    pub(super) fn snapped<V: Point>(&self, mut cut: DVec2) -> V {
        if self.normal.x == 0.0 {
            cut.y = self.anchor.y + self.offset / self.normal.y;
        } else if self.normal.y == 0.0 {
            cut.x = self.anchor.x + self.offset / self.normal.x;
        }
        narrow(cut)
    }

    #[cold]
    #[inline(never)]
    fn careful_cut(&self, [a, b]: [DVec2; 2]) -> DVec2 {
        // From the nearer end, or the lesser if they tie, so that direction does not matter.
        let mut ends = [a, b].map(|end| (self.exact_height(end), end));
        let key = |(height, end): (DoubleDouble, DVec2)| (height.high.abs(), end.x, end.y);
        if key(ends[1]) < key(ends[0]) {
            ends.reverse();
        }
        let (heights, points) = (ends.map(|end| end.0), ends.map(|end| end.1));
        // Double-double products overflow early, so vast numbers are scaled down.
        let unit = |largest: f64| if largest > 1e200 { power_of_two(600) } else { 1.0 };
        let tall = unit(heights[1].high.abs());
        let heights = heights.map(|DoubleDouble { high, low }| {
            let low = if high.is_finite() { low / tall } else { 0.0 };
            let height = DoubleDouble { high: high.clamp(f64::MIN, f64::MAX) / tall, low };
            Xy { x: height, y: height }
        });
        let long = unit(magnitude(points));
        let points = points.map(|point| Xy::from(point / long));
        interpolate(points, heights, DVec2::ZERO.into()).rounded() * long
    }

    /// Where one edge meets the line, as in [`cuts`](Self::cuts).
    #[inline]
    pub(crate) fn cut<V: Point>(&self, edge: [V; 2]) -> V {
        dispatch!(Level::baseline(), simd => self.cuts(simd, [edge; 2])[0])
    }
}

#[inline(always)]
fn from_nearer_end<S: Simd, P: Pairs<S>>([a, b]: [P; 2], [at_a, at_b]: [P; 2]) -> P {
    let (at_a, at_b) = (at_a.abs(), at_b.abs());
    let (a_is_nearer, share) = (at_a.simd_lt(at_b), at_a.min(at_b) / (at_a + at_b));
    let (from, to) = (a_is_nearer.select(a, b), a_is_nearer.select(b, a));
    at_a.simd_eq(at_b).select((a + b) * 0.5, from + (to - from) * share)
}
