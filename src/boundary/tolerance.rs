//! How near is touching. `docs/accuracy.md` states the rule.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec2;

use super::rings::Rings;
use crate::math::{Limits, Vertex, magnitude};
use crate::simd::bounding_box;

/// Lengths more than this factor apart belong to different scales, and the greater one's
/// rounding must not swamp the lesser.
pub(crate) const SCALE_RATIO: f64 = 1024.0;

/// The default tolerance among coordinates up to `magnitude`.
///
/// A turn and a shift round a coordinate four times, by ε/2 each. That goes for a line as for a
/// vertex, so a cut allows 4ε, and the two sides of a cut may then lie twice that apart.
#[inline]
pub(crate) fn at<V: Vertex>(magnitude: f64) -> f64 {
    8.0 * V::Scalar::EPSILON * magnitude
}

/// What an edge, or a vertex, may be welded to.
#[derive(Clone, Copy)]
pub(super) struct Weldable {
    /// `None` for a vertex of several rings.
    pub(super) ring: Option<u32>,
    pub(super) tolerance: f64,
    /// The most that a vertex accepts of a vaster edge's tolerance.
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
}

impl Scale {
    /// A piece near the origin carries the rounding of the whole that it was cut from. So rings
    /// whose ranges of magnitude overlap share the largest, down to [`SCALE_RATIO`] of it.
    pub(super) fn of_each<V: Vertex>(drawn: &Rings<V>) -> Vec<Self> {
        let mut boxes: Vec<_> = drawn.iter().map(bounding_box).enumerate().collect();
        boxes.sort_by(|a, b| magnitude(b.1).total_cmp(&magnitude(a.1)));
        let (mut scales, mut nearest, mut farthest) =
            (vec![Self::default(); boxes.len()], 0.0, 0.0);
        for (ring, bounds @ [least, greatest]) in boxes {
            let own = magnitude(bounds);
            if own > farthest || own * SCALE_RATIO < farthest || own + at::<V>(own) < nearest {
                (nearest, farthest) = (own, own);
            }
            nearest = least.max(-greatest).max_element().min(nearest);
            scales[ring] = Self { magnitude: farthest, size: (greatest - least).max_element() };
        }
        scales
    }

    /// An edge of the ring, at so many `times` the default tolerance.
    pub(super) fn site<V: Vertex>(self, ring: u32, ends: [DVec2; 2], times: f64) -> Weldable {
        let tolerance = at::<V>(times * self.magnitude.min(SCALE_RATIO * magnitude(ends)));
        let limit = tolerance.max(times * self.size / SCALE_RATIO);
        Weldable { ring: Some(ring), tolerance, limit }
    }
}
