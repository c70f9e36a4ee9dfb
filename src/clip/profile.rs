//! The one walk under a wave. It splits an edge at the wave's knots, so that over each part both the
//! edge and the surface are straight. Moments and forces are both built from those parts.

use glam::{DVec2, Vec2Swizzles, dvec2};

use crate::math::intercept;

/// A surface that is straight between its knots, and level beyond them.
#[derive(Clone, Copy)]
pub(crate) struct Profile<'a> {
    /// In order of increasing x. There is at least one.
    pub(crate) knots: &'a [DVec2],
    /// Edges are relative to the sum of these two points.
    pub(crate) origin: [DVec2; 2],
}

/// A point of an edge, and how many knots come before it. At a step, x alone would not tell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Station {
    pub(crate) point: DVec2,
    pub(crate) rank: usize,
}

/// A part of an edge with no knot over it.
pub(crate) struct Part {
    pub(crate) ends: [DVec2; 2],
    /// The surface's y less the edge's, at the two ends.
    pub(crate) gaps: [f64; 2],
    /// How many knots come before it.
    pub(crate) rank: usize,
}

impl<'a> Profile<'a> {
    pub(crate) fn new(knots: &'a [DVec2]) -> Self {
        Self { knots, origin: [DVec2::ZERO; 2] }
    }

    fn local(&self, knot: DVec2) -> DVec2 {
        (knot - self.origin[0]) - self.origin[1]
    }

    pub(crate) fn knot(&self, index: usize) -> DVec2 {
        self.local(self.knots[index])
    }

    #[inline]
    pub(crate) fn station(&self, point: DVec2) -> Station {
        Station { point, rank: self.knots.partition_point(|&knot| self.local(knot).x <= point.x) }
    }

    /// The indices of the knots that shape the surface between two values of x.
    pub(crate) fn spanning(&self, range: [f64; 2]) -> core::ops::Range<usize> {
        let [left, right] = range.map(|x| self.station(dvec2(x, 0.0)).rank);
        left.saturating_sub(1)..self.knots.len().min(right + 1)
    }

    /// The knots on either side of a rank. Beyond the ends, both are the same.
    fn around(&self, rank: usize) -> [usize; 2] {
        [rank.saturating_sub(1), rank.min(self.knots.len() - 1)]
    }

    /// The surface's y over a station.
    #[inline]
    pub(crate) fn level_at(&self, Station { point, rank }: Station) -> f64 {
        let [left, right] = self.around(rank);
        let (a, b) = (self.knot(left), self.knot(right));
        if a.x == b.x { a.y } else { y_at([a, b], point.x) }
    }

    /// The surface's slope over a station, and the value there of a list with one for each knot.
    #[inline]
    pub(crate) fn sample(&self, values: &[DVec2], at: Station) -> (f64, DVec2) {
        let [left, right] = self.around(at.rank);
        let (a, b) = (self.knot(left), self.knot(right));
        let per_x = if b.x - a.x > f64::MIN_POSITIVE { (b.x - a.x).recip() } else { 0.0 };
        let share = (at.point.x - a.x) * per_x;
        ((b.y - a.y) * per_x, values[left] + (values[right] - values[left]) * share)
    }

    /// The knots between two stations, in order from the first.
    pub(crate) fn between(&self, from: &Station, to: &Station) -> impl Iterator<Item = DVec2> {
        let (from, to) = (from.rank, to.rank);
        (0..from.abs_diff(to))
            .map(move |i| self.knot(if from < to { from + i } else { from - 1 - i }))
    }

    /// Visits the parts of the edge between two stations, in order.
    #[inline]
    pub(crate) fn for_each_part(&self, start: Station, end: Station, mut visit: impl FnMut(Part)) {
        let (mut at, mut gap, mut rank) =
            (start.point, self.level_at(start) - start.point.y, start.rank);
        let mut knots = self.between(&start, &end);
        loop {
            let knot = knots.next();
            let (next, level) = match knot {
                Some(knot) => (dvec2(knot.x, y_at([start.point, end.point], knot.x)), knot.y),
                None => (end.point, self.level_at(end)),
            };
            visit(Part { ends: [at, next], gaps: [gap, level - next.y], rank });
            if knot.is_none() {
                return;
            }
            (at, gap) = (next, level - next.y);
            rank = if start.rank < end.rank { rank + 1 } else { rank - 1 };
        }
    }
}

fn y_at([a, b]: [DVec2; 2], x: f64) -> f64 {
    intercept([a.yx(), b.yx()], x)
}
