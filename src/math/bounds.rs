//! Upright boxes.

use glam::DVec2;

/// The points from one corner to another, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
}

impl Bounds {
    /// The box that adds nothing to a [`union`](Self::union).
    pub(crate) const EMPTY: Self = Self { min: DVec2::MAX, max: DVec2::MIN };

    pub(crate) fn of_point(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn of_edge([a, b]: [DVec2; 2]) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What two boxes have in common. Its size is negative if they are apart.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The box with each side moved outwards.
    pub(crate) fn grown(self, margin: DVec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn relative_to(self, origin: DVec2) -> Self {
        Self { min: self.min - origin, max: self.max - origin }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        let (a, b) = (self, other);
        (a.min.x <= b.max.x) & (a.min.y <= b.max.y) & (b.min.x <= a.max.x) & (b.min.y <= a.max.y)
    }

    pub(crate) fn contains(self, point: DVec2) -> bool {
        self.overlaps(Self::of_point(point))
    }

    pub(crate) fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub(crate) fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// The largest |x| and the largest |y|.
    pub(crate) fn reach(self) -> DVec2 {
        self.min.abs().max(self.max.abs())
    }

    /// The largest coordinate, to which rounding is proportional.
    pub(crate) fn magnitude(self) -> f64 {
        self.reach().max_element()
    }

    /// The corners that lie farthest against a direction, and along it.
    pub(crate) fn corners(self, direction: DVec2) -> [DVec2; 2] {
        let rising = direction.cmpgt(DVec2::ZERO);
        [DVec2::select(rising, self.min, self.max), DVec2::select(rising, self.max, self.min)]
    }

    /// A point near the box, whose subtraction from any point in the box rounds nothing.
    pub(crate) fn exact_origin(self) -> DVec2 {
        // Sterbenz's lemma: the difference of two numbers within a factor of two is exact.
        let is_distant = self.min.abs().min(self.max.abs()).cmpgt(self.size());
        DVec2::select(is_distant, self.min, DVec2::ZERO)
    }
}
