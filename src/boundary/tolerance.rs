//! How near is touching. `docs/accuracy.md` states the rule.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec2;

use super::rings::Rings;
use crate::math::{Bounds, total_order};
use crate::simd::bounding_box;

/// Lengths more than this factor apart belong to different scales, and the greater one's
/// rounding must not swamp the lesser.
pub(crate) const SCALE_RATIO: f64 = 1024.0;

/// The ring and the tolerance of an edge or a vertex, which decide what it may be welded to.
#[derive(Clone, Copy)]
pub(super) struct Weldable {
    /// `None` for a vertex of several rings.
    pub(super) ring: Option<u32>,
    pub(super) tolerance: f64,
    /// The farthest that an edge bends to reach this vertex, however large that edge's tolerance.
    pub(super) limit: f64,
}

impl Weldable {
    /// The vertex that stands for both.
    pub(super) fn joined(self, other: Self) -> Self {
        Self {
            ring: self.ring.filter(|_| self.ring == other.ring),
            tolerance: self.tolerance.max(other.tolerance),
            limit: self.limit.max(other.limit),
        }
    }

    pub(super) fn shares_ring(&self, other: &Self) -> bool {
        self.ring.is_some() && self.ring == other.ring
    }
}

/// The magnitude that sets a ring's tolerance, and the ring's size.
#[derive(Clone, Copy, Default)]
pub(super) struct Scale {
    magnitude: f64,
    size: f64,
    /// The tolerance at a magnitude of 1.
    share: f64,
}

impl Scale {
    /// A piece near the origin carries the rounding of the whole that it was cut from. So rings
    /// whose ranges of magnitude overlap share the largest, down to [`SCALE_RATIO`] of it.
    pub(super) fn of_each(drawn: &Rings) -> Vec<Self> {
        let mut boxes: Vec<_> = drawn.iter().map(bounding_box).enumerate().collect();
        boxes.sort_by_cached_key(|(_, bounds)| !total_order(bounds.magnitude()));
        let (mut scales, mut nearest, mut farthest) =
            (vec![Self::default(); boxes.len()], 0.0, 0.0);
        let share = drawn.precision.tolerance(1.0);
        for (ring, bounds) in boxes {
            let own = bounds.magnitude();
            if own > farthest || own * SCALE_RATIO < farthest || own + own * share < nearest {
                (nearest, farthest) = (own, own);
            }
            nearest = bounds.min.max(-bounds.max).max_element().min(nearest);
            scales[ring] = Self { magnitude: farthest, size: bounds.size().max_element(), share };
        }
        scales
    }

    /// An edge of the ring, at so many `times` the default tolerance.
    pub(super) fn weldable(self, ring: u32, ends: [DVec2; 2], times: f64) -> Weldable {
        let magnitude = self.magnitude.min(SCALE_RATIO * Bounds::of_edge(ends).magnitude());
        let tolerance = times * magnitude * self.share;
        let limit = tolerance.max(times * self.size / SCALE_RATIO);
        Weldable { ring: Some(ring), tolerance, limit }
    }
}
