//! On a periodic lattice, which image of a site a cell counts.

use super::cell::Cell;
use super::packed::Packed;
use super::site::Site;
use super::sums::Sums;
use crate::error::Error;

/// The greatest distance between two sites of a cell, along an axis of this length.
#[inline(always)]
fn longest(length: i32) -> i32 {
    ((length - 1) >> 1).max(1)
}

impl<S: Site> Cell<S> {
    /// Its sums, and those of the image of `other` that is nearest to them.
    #[inline]
    pub(super) fn beside(&self, other: Sums) -> (Sums, Sums) {
        let (sums, period) = (self.sums(), self.period.padded());
        let other = other.wrapped(period);
        (sums, other.shifted(sums.step_to_nearest(&other, period)))
    }

    /// The sums with the nearest image of `other`, unless that is sure to break the half-box limit.
    pub(super) fn merged_with(&self, other: Sums) -> Result<Packed<S>, Error> {
        let ((sums, image), period) = (self.beside(other), self.period.padded());
        let is_limited = |&axis: &usize| period[axis] > 2 && sums.count > 0 && image.count > 0;
        // The margin covers the rounding of the length.
        let is_too_long = |&axis: &usize| {
            sums.least_length(&image, axis) > f64::from(longest(period[axis])) * (1.0 + 1e-12)
        };
        match (0..S::AXES).filter(is_limited).find(is_too_long) {
            Some(axis) => Err(Error::CellTooLong { axis }),
            None => Ok(Packed::from_sums(&sums.plus(&image, 1).wrapped(period))),
        }
    }

    /// Whether a site is too near the centroid for the sums to show a breach of the half-box limit.
    #[inline(always)]
    pub(super) fn is_central(&self, site: [i32; 3]) -> bool {
        self.is_within(site, self.period.padded().map(longest))
    }

    /// Whether `site` is strictly inside a box of this size about the centroid.
    #[inline(always)]
    pub(super) fn is_within(&self, site: [i32; 3], size: [i32; 3]) -> bool {
        (0..S::AXES).all(|axis| {
            // |gap| < span / 2, as one unsigned comparison. It fails for an empty cell.
            let span = self.packed.count() * i64::from(size[axis]);
            let from_edge =
                self.packed.gap(axis, site[axis]).wrapping_mul(2).wrapping_add(span - 1);
            (from_edge as u64) < (2 * span - 1) as u64
        })
    }

    #[cold]
    #[inline(never)]
    pub(super) fn add_outlying(&mut self, x: i32, y: i32, z: i32) -> Result<(), Error> {
        let site = [x, y, z];
        match self.nearest_image(site) {
            Some(image) if self.is_central(image) => self.update_nearest::<1>(image),
            _ => self.packed = self.merged_with(Sums::of_site(site))?,
        }
        Ok(())
    }

    /// The image of a site that is within a lap of it, if that is strictly the nearest.
    #[inline(always)]
    fn nearest_image(&self, mut site: [i32; 3]) -> Option<[i32; 3]> {
        let mut found = true;
        for (axis, coordinate) in site.iter_mut().enumerate().take(S::AXES) {
            let length = i64::from(self.period.padded()[axis]);
            let span = self.packed.count() * length;
            let twice_gap = self.packed.gap(axis, *coordinate).saturating_mul(2);
            let laps = i64::from(twice_gap > span) - i64::from(twice_gap < -span);
            let moved = i64::from(*coordinate) - laps * length;
            *coordinate = moved as i32;
            found &= ((twice_gap - 2 * laps * span).unsigned_abs() < span as u64)
                & (moved == i64::from(*coordinate));
        }
        found.then_some(site)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn update_across_face<const WEIGHT: i64>(&mut self, x: i32, y: i32, z: i32) {
        match self.nearest_image([x, y, z]) {
            Some(image) => self.update_nearest::<WEIGHT>(image),
            None => self.update_anywhere::<WEIGHT>(x, y, z),
        }
    }
}
