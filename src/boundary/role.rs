//! Whether a ring adds area or removes it.

use glam::DVec2;

use crate::kernel::shoelace;
use crate::math::exact_shoelace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Outline,
    Hole,
}

impl Role {
    /// The role that a ring's winding gives it; `None` if it encloses nothing.
    pub(crate) fn of(ring: &[DVec2]) -> Option<Self> {
        // Only the sign matters.
        let area = shoelace(ring, 0.5).unwrap_or_else(|| exact_shoelace([ring.into()].into_iter()));
        (area != 0.0).then_some(if area > 0.0 { Self::Outline } else { Self::Hole })
    }
}
