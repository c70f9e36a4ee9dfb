//! The points where edges meet a line.

use glam::DVec2;

use crate::kernel::rounded_cuts;
use crate::math::{Bounds, DoubleDouble, Extended, Line, Precision, power_of_two};

impl Line {
    /// Where two edges meet the line, which they must, to a few roundings of their coordinates.
    ///
    /// A point does not depend on the other edge, or on the direction of its own or of the normal,
    /// so both sides of a cut share it.
    pub(crate) fn cuts(&self, edges: &[[DVec2; 2]; 2], precision: Precision) -> [DVec2; 2] {
        let (cuts, are_good) = rounded_cuts(self, edges, precision);
        let cut = |i: usize| self.final_cut(are_good[i].then_some(cuts[i]), edges[i], precision);
        [cut(0), cut(1)]
    }

    /// Where one edge meets the line, as in [`cuts`](Self::cuts).
    pub(crate) fn cut(&self, edge: [DVec2; 2], precision: Precision) -> DVec2 {
        let ([cut, _], [is_good, _]) = rounded_cuts(self, &[edge; 2], precision);
        self.final_cut(is_good.then_some(cut), edge, precision)
    }

    /// The cut from `f64` heights if that was `good`, or else one from exact heights.
    fn final_cut(&self, good: Option<DVec2>, edge: [DVec2; 2], precision: Precision) -> DVec2 {
        self.snapped(good.unwrap_or_else(|| self.careful_cut(edge)), precision)
    }

    /// A cut point, rounded. An upright or level line is met exactly.
    #[inline]
    pub(super) fn snapped(&self, mut cut: DVec2, precision: Precision) -> DVec2 {
        if self.normal.x == 0.0 {
            cut.y = self.anchor.y + self.offset / self.normal.y;
        } else if self.normal.y == 0.0 {
            cut.x = self.anchor.x + self.offset / self.normal.x;
        }
        precision.round(cut)
    }

    /// The cut from exact heights, for an edge whose rounded ones have lost too many digits.
    #[cold]
    fn careful_cut(&self, edge: [DVec2; 2]) -> DVec2 {
        // From the nearer end, or the lesser if they tie, so that direction does not matter.
        let mut ends = edge.map(|end| (self.exact_height(end), end));
        let key = |(height, end): (DoubleDouble, DVec2)| (height.high.abs(), end.x, end.y);
        if key(ends[1]) < key(ends[0]) {
            ends.reverse();
        }
        // Double-double products overflow early, so vast numbers are scaled down.
        let unit = |largest: f64| if largest > 1e200 { power_of_two(600) } else { 1.0 };
        let (tall, long) = (unit(ends[1].0.high.abs()), unit(Bounds::of_edge(edge).magnitude()));
        let heights = ends.map(|(DoubleDouble { high, low }, _)| {
            let low = if high.is_finite() { low / tall } else { 0.0 };
            DoubleDouble { high: high.clamp(f64::MIN, f64::MAX) / tall, low }
        });
        interpolate(ends.map(|(_, end)| end / long), heights, DVec2::ZERO).high * long
    }

    /// Where an edge meets the line, which it must, relative to `origin` and in double-double.
    ///
    /// The edge must start at its end behind the line. Also returns a bound on the point's height, in
    /// units of double-double rounding.
    pub(super) fn extended_cut(&self, edge: [DVec2; 2], origin: DVec2) -> (Extended, f64) {
        let [(from, from_condition), (to, to_condition)] =
            edge.map(|end| self.extended_height(end));
        let nearer = from.high.abs().min(to.high.abs());
        let bound = (6.0 * (from_condition + to_condition) + 10.0) * nearer + 2.0 * from.high.abs();
        (interpolate(edge, [from, to], origin), bound)
    }
}

/// The point of height zero on the way from one point to another, relative to `origin`.
fn interpolate(edge: [DVec2; 2], [at_from, at_to]: [DoubleDouble; 2], origin: DVec2) -> Extended {
    let ([from, to], DoubleDouble { high, low }) =
        (edge.map(Extended::from), at_from / (at_from - at_to));
    (from - origin.into())
        + (to - from) * Extended { high: DVec2::splat(high), low: DVec2::splat(low) }
}
