//! Adding and removing sites, and which image of a site a periodic cell counts.
//!
//! Only the usual move is inlined. The rare ones take coordinates one by one, since an array would
//! be stored to the stack on the usual path too.

use super::packed::Packed;
use super::sums::{MAX_COUNT, Sums};
use crate::error::{Error, Result, require};

pub(super) const OVERFLOW: Error = Error::CellOverflow { limit: MAX_COUNT };

/// The greatest distance between two sites of a cell, along an axis of this length.
#[inline]
fn longest(length: i32) -> i32 {
    (length.wrapping_sub(1) >> 1).max(1)
}

impl Packed {
    #[inline]
    pub(super) fn add(&mut self, site @ [x, y, z]: [i32; 3]) -> Result<()> {
        if self.count() >= MAX_COUNT.into() {
            return Err(OVERFLOW);
        }
        if self.is_periodic() && !self.is_central(site) {
            return self.add_outlying(x, y, z);
        }
        self.update(site, 1);
        Ok(())
    }

    #[inline]
    pub(super) fn remove(&mut self, site @ [x, y, z]: [i32; 3]) -> Result<()> {
        match self.count() {
            0 => return Err(Error::EmptyCell),
            // Clearing, unlike subtracting, leaves nothing of an earlier misuse.
            1 => self.set_sums(&Sums::default()),
            _ if self.is_periodic() && !self.is_within(site, self.period()) => {
                self.remove_outlying(x, y, z);
            }
            _ => self.update(site, -1),
        }
        Ok(())
    }

    pub(super) fn merge(&mut self, other: &Self) -> Result<()> {
        let alike = (self.period(), self.solid) == (other.period(), other.solid);
        require(alike, "other", "a cell with the same period, and solid only if this one is")?;
        if self.count() + other.count() > MAX_COUNT.into() {
            return Err(OVERFLOW);
        }
        self.add_sums(&other.sums())
    }

    /// Counts a site that needs no unwrapping `weight` times, 1 or −1.
    #[inline]
    fn update(&mut self, site @ [x, y, z]: [i32; 3], weight: i64) {
        if !self.update_near(site, weight) {
            self.update_far(x, y, z, weight);
        }
    }

    /// Counts the image of a site that is nearest the centroid, however far away the site is.
    #[cold]
    pub(super) fn update_far(&mut self, x: i32, y: i32, z: i32, weight: i64) {
        if !self.is_periodic() {
            return self.update_with_carry([x, y, z], weight);
        }
        let (sums, period) = (self.sums(), self.period());
        let image = Sums::of_site([x, y, z]).image_nearest(&sums, period);
        self.set_sums(&sums.plus(&image, weight).wrapped(period));
    }

    #[cold]
    fn add_outlying(&mut self, x: i32, y: i32, z: i32) -> Result<()> {
        match self.image_within_a_lap([x, y, z]) {
            Some(image) if self.is_central(image) => self.update(image, 1),
            _ => self.add_sums(&Sums::of_site([x, y, z]))?,
        }
        Ok(())
    }

    #[cold]
    fn remove_outlying(&mut self, x: i32, y: i32, z: i32) {
        match self.image_within_a_lap([x, y, z]) {
            Some(image) => self.update(image, -1),
            None => self.update_far(x, y, z, -1),
        }
    }

    /// Adds the nearest image of `other`, unless that is sure to break the half-box limit.
    pub(super) fn add_sums(&mut self, other: &Sums) -> Result<()> {
        let (sums, period) = (self.sums(), self.period());
        let image = other.image_nearest(&sums, period);
        for axis in (0..3).filter(|&axis| period[axis] > 2 && sums.count > 0 && image.count > 0) {
            // The margin covers the rounding of the length.
            if sums.least_length(&image, axis) > f64::from(longest(period[axis])) * (1.0 + 1e-12) {
                return Err(Error::CellTooLong { axis });
            }
        }
        self.set_sums(&sums.plus(&image, 1).wrapped(period));
        Ok(())
    }

    /// Whether a site is too near the centroid for the sums to show a breach of the half-box limit.
    #[inline]
    fn is_central(&self, site: [i32; 3]) -> bool {
        let [x, y, z] = self.period();
        self.is_within(site, [longest(x), longest(y), longest(z)])
    }

    /// Whether a site is strictly inside a box of this size about the centroid.
    #[inline]
    fn is_within(&self, [x, y, z]: [i32; 3], size: [i32; 3]) -> bool {
        let along = |axis: usize, coordinate: i32| {
            // |gap| < span / 2, as one unsigned comparison.
            let span = self.count().wrapping_mul(size[axis].into());
            let from_edge = self.gap(axis, coordinate).wrapping_mul(2).wrapping_add(span);
            (from_edge.wrapping_sub(1) as u64) < span.wrapping_mul(2).wrapping_sub(1) as u64
        };
        along(0, x) && along(1, y) && (self.axes() == 2 || along(2, z))
    }

    /// The image of a site that is strictly nearest the centroid, if it is at most one lap away.
    #[inline]
    fn image_within_a_lap(&self, [x, y, z]: [i32; 3]) -> Option<[i32; 3]> {
        let along = |axis: usize, coordinate: i32| {
            let length = i64::from(self.period()[axis]);
            let span = self.count() * length;
            let twice_gap = self.gap(axis, coordinate).saturating_mul(2);
            let laps = i64::from(twice_gap > span) - i64::from(twice_gap < -span);
            let is_nearest = (twice_gap - 2 * laps * span).unsigned_abs() < span as u64;
            i32::try_from(i64::from(coordinate) - laps * length).ok().filter(|_| is_nearest)
        };
        Some([along(0, x)?, along(1, y)?, if self.axes() == 2 { 0 } else { along(2, z)? }])
    }
}
