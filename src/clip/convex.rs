//! The part of a region inside a convex ring of many sides, in O((n + m) log(n + m)).
//!
//! An edge meets the ring at most twice. With those points in both, nothing crosses by more than
//! a rounding, and the result is where the winding number is two.

use alloc::vec::Vec;

use glam::DVec2;

use crate::boundary::{Rings, Role, validate};
use crate::math::{Line, Precision, edge, edges, orient, total_order};

/// A convex ring, counter-clockwise, as the sectors that its sides span about a point inside.
struct Sectors<'a> {
    ring: &'a [DVec2],
    center: DVec2,
    precision: Precision,
}

impl Sectors<'_> {
    /// The side that the ray from the centre through `point` meets. O(log m).
    fn side_towards(&self, point: DVec2) -> usize {
        let turn = |from: DVec2, to| orient(self.center, from, to);
        let first = self.ring[0];
        let half = |p| (turn(first, p), (p - self.center).dot(first - self.center)) < (0.0, 0.0);
        let is_passed = |&vertex: &DVec2| match half(vertex).cmp(&half(point)) {
            core::cmp::Ordering::Equal => turn(vertex, point) >= 0.0,
            order => order.is_lt(),
        };
        self.ring.partition_point(is_passed).saturating_sub(1)
    }

    /// The side through which an edge comes in from outside, and where.
    ///
    /// This is Newton's method on a convex function, the distance in units of the ring. So each
    /// step goes forward, and about halves the sides that are left.
    fn entry(&self, [from, to]: [DVec2; 2]) -> Option<(usize, DVec2)> {
        let (mut entry, mut at, step) = (None, from, to - from);
        loop {
            let side = self.side_towards(at);
            let [a, b] = edge(self.ring, side);
            let line = Line::through(a, b).ok()?;
            if line.height(at) <= 0.0 || entry.is_some_and(|(last, _)| last == side) {
                return entry;
            }
            if line.height(from) <= 0.0 || line.height(to) >= 0.0 {
                return None;
            }
            let cut = line.cut([from, to], self.precision);
            if (cut - at).dot(step) <= 0.0 {
                return entry;
            }
            (entry, at) = (Some((side, cut)), cut);
        }
    }
}

impl Rings {
    /// The valid boundary of what lies inside a convex `window`, which has `center` in its interior.
    pub(crate) fn clipped_to(&self, window: &[DVec2], center: DVec2) -> Self {
        let sectors = Sectors { ring: window, center, precision: self.precision };
        let (mut both, mut crossings) = (Self::new(self.precision), Vec::new());
        for ring in self.iter() {
            both.begin(Role::Outline);
            for [a, b] in edges(ring) {
                let met = [sectors.entry([a, b]), sectors.entry([b, a])].into_iter().flatten();
                both.vertices.push(a);
                both.vertices.extend(met.clone().map(|(_, point)| point));
                crossings.extend(met);
            }
        }
        crossings.extend(window.iter().copied().enumerate());
        crossings.sort_by_cached_key(|&(side, point)| {
            (side as u64, total_order(point.distance_squared(window[side])))
        });
        both.begin(Role::Outline);
        both.vertices.extend(crossings.into_iter().map(|(_, point)| point));
        validate::covered_twice(&both)
    }
}
