//! Slices of points whose precision is known only at run time. They cross the boundary between the
//! generic public calls and the code under them.

use alloc::vec::Vec;
use core::ops::Range;

use bytemuck::{Pod, cast_slice};
use glam::{DVec2, Vec2};

use super::precision::{Precision, Widen};

/// Borrowed points of either precision. They are arrays, since glam's vectors may be more aligned.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Points<'a> {
    Single(&'a [[f32; 2]]),
    Double(&'a [[f64; 2]]),
}

/// Evaluates an expression with the slice that [`Points`] holds, whichever its type.
macro_rules! with_slice {
    ($points:expr, $slice:ident => $body:expr) => {
        match $points {
            $crate::math::Points::Single($slice) => $body,
            $crate::math::Points::Double($slice) => $body,
        }
    };
}
pub(crate) use with_slice;

impl Points<'_> {
    #[inline]
    pub(crate) fn precision(self) -> Precision {
        if matches!(self, Self::Single(_)) { Precision::Single } else { Precision::Double }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        with_slice!(self, slice => slice.len())
    }

    #[inline]
    pub(crate) fn get(self, index: usize) -> DVec2 {
        match self {
            Self::Single(slice) => Vec2::from(slice[index]).as_dvec2(),
            Self::Double(slice) => slice[index].into(),
        }
    }

    /// The ends of edge `index`, if the points are a ring.
    #[inline]
    pub(crate) fn edge(self, index: usize) -> [DVec2; 2] {
        [self.get(index), self.get(if index + 1 < self.len() { index + 1 } else { 0 })]
    }

    #[inline]
    pub(crate) fn slice(self, span: Range<usize>) -> Self {
        match self {
            Self::Single(slice) => Self::Single(&slice[span]),
            Self::Double(slice) => Self::Double(&slice[span]),
        }
    }

    /// Lends at most 64 points as vectors of `f64`. Only those that are stored otherwise are copied.
    #[inline]
    pub(crate) fn with_widened(self, mut borrow: impl FnMut(&[DVec2])) {
        if let Self::Double(arrays) = self
            && let Ok(vectors) = bytemuck::try_cast_slice(arrays)
        {
            return borrow(vectors);
        }
        let buffer = &mut [DVec2::ZERO; 64][..self.len()];
        with_slice!(self, slice => for (wide, &[x, y]) in buffer.iter_mut().zip(slice) {
            *wide = DVec2::new(Into::into(x), Into::into(y));
        });
        borrow(buffer);
    }

    pub(crate) fn iter(self) -> impl DoubleEndedIterator<Item = DVec2> + Clone {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// Each edge, if the points are a ring.
    pub(crate) fn edges(self) -> impl Iterator<Item = [DVec2; 2]> + Clone {
        (0..self.len()).map(move |index| self.edge(index))
    }
}

impl<'a, P: Pod + Widen<Wide = DVec2>> From<&'a [P]> for Points<'a> {
    #[inline]
    fn from(points: &'a [P]) -> Self {
        match P::PRECISION {
            Precision::Single => Self::Single(cast_slice(points)),
            Precision::Double => Self::Double(cast_slice(points)),
        }
    }
}

/// A caller's ring, and a list of the same type to be filled.
pub(crate) enum RingAndOutput<'a> {
    SingleVectors(&'a [Vec2], &'a mut Vec<Vec2>),
    DoubleVectors(&'a [DVec2], &'a mut Vec<DVec2>),
    SingleArrays(&'a [[f32; 2]], &'a mut Vec<[f32; 2]>),
    DoubleArrays(&'a [[f64; 2]], &'a mut Vec<[f64; 2]>),
}
