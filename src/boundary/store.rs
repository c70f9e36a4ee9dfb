//! Rings at rest, with their vertices in the caller's precision.

use alloc::borrow::Cow;
use core::ops::Range;

use glam::{DVec2, Vec2};

use super::layout::Layout;
use super::rings::Rings;
use crate::math::{Points, Precision};

#[derive(Clone)]
pub(crate) enum Store {
    Single(Rings<Vec2>),
    Double(Rings),
}

impl Store {
    #[inline]
    pub(super) fn new(rings: Rings) -> Self {
        match rings.precision {
            Precision::Single => Self::Single(rings.converted(DVec2::as_vec2)),
            Precision::Double => Self::Double(rings),
        }
    }

    #[inline]
    pub(crate) fn precision(&self) -> Precision {
        self.vertices().precision()
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout<'_> {
        match self {
            Self::Single(rings) => rings.layout(),
            Self::Double(rings) => rings.layout(),
        }
    }

    #[inline]
    pub(crate) fn vertices(&self) -> Points<'_> {
        match self {
            Self::Single(rings) => rings.vertices.as_slice().into(),
            Self::Double(rings) => rings.vertices.as_slice().into(),
        }
    }

    #[inline]
    pub(crate) fn ring(&self, ring: usize) -> Points<'_> {
        self.vertices().slice(self.layout().span(ring))
    }

    /// The rings in `f64`, for work that takes O(n) anyway.
    #[inline]
    pub(crate) fn widened(&self) -> Cow<'_, Rings> {
        match self {
            Self::Single(rings) => Cow::Owned(rings.converted(Vec2::as_dvec2)),
            Self::Double(rings) => Cow::Borrowed(rings),
        }
    }

    /// A copy of some of the rings.
    pub(crate) fn copied(&self, some: Range<usize>) -> Rings {
        let mut copy = Rings::new(self.precision());
        match self {
            Self::Single(rings) => copy.append(rings, some),
            Self::Double(rings) => copy.append(rings, some),
        }
        copy
    }
}
