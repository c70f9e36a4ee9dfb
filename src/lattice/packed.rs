//! A cell as it is stored, packed so that a typical update is a few vector additions.
//!
//! An update is bound by its stores, and plain 128-bit sums take 1.6 times as long. So each second
//! sum is split as high·2⁶² + low, with room in `low` for 2³⁰ more terms of 32 bits. A site within 2¹⁵
//! of the origin has such terms: it touches only the low words, two at a time, and never
//! carries. Coordinates are biased by 2¹⁵ because SSE2's widening multiplication is unsigned.

use core::array::from_fn;

use super::sums::{Int, Sums, int};
use crate::simd::add_products;

const BIAS: i64 = 1 << 15;
const LOW_BITS: usize = 62;

/// The sums over a cell's sites; on a periodic lattice, over any one image of the cell.
///
/// `Z` is an array of no [`Depth`] on a square lattice, and of one on a cubic lattice. Both coerce
/// to a slice, so the methods are not generic. Equal sums can be split differently between the
/// words, so compare [`sums`](Self::sums).
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Packed<Z: ?Sized = [Depth]> {
    /// Σx, Σy, Σx², Σy², Σxy and the count.
    low: [[u64; 2]; 3],
    /// Of Σx², Σy² and Σxy.
    high: [i32; 3],
    /// Zero on an unbounded lattice.
    period: [i32; 2],
    pub(super) solid: bool,
    depth: Z,
}

/// What the z axis adds to a cell. Aligned so that no vector store straddles two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(crate) struct Depth {
    /// Σz, Σz², Σxz and Σyz.
    low: [[u64; 2]; 2],
    /// Of Σz², Σxz and Σyz.
    high: [i32; 3],
    period: i32,
}

impl Packed {
    #[inline]
    pub(super) fn axes(&self) -> usize {
        if self.depth.is_empty() { 2 } else { 3 }
    }

    /// The words for z, which are zero on a square lattice.
    #[inline]
    fn depth(&self) -> &Depth {
        if let [z, ..] = &self.depth {
            z
        } else {
            &Depth { low: [[0; 2]; 2], high: [0; 3], period: 0 }
        }
    }

    #[inline]
    pub(super) fn period(&self) -> [i32; 3] {
        [self.period[0], self.period[1], self.depth().period]
    }

    pub(super) fn set_period(&mut self, [x, y, z]: [i32; 3]) {
        self.period = [x, y];
        self.depth.iter_mut().for_each(|depth| depth.period = z);
    }

    #[inline]
    pub(super) fn is_periodic(&self) -> bool {
        self.period[0] != 0
    }

    #[inline]
    pub(super) fn count(&self) -> i64 {
        self.low[2][1] as i64
    }

    /// The count times the distance along `axis` from the centroid to `coordinate`.
    #[inline]
    pub(super) fn gap(&self, axis: usize, coordinate: i32) -> i64 {
        let sum = if axis < 2 { self.low[0][axis] } else { self.depth().low[0][0] };
        self.count().wrapping_mul(i64::from(coordinate) + BIAS).wrapping_sub(sum as i64)
    }

    /// The sums of the image whose centroid is in the box, which equal cells share.
    pub(super) fn sums(&self) -> Sums {
        let z = if self.depth.is_empty() { 0 } else { -BIAS };
        self.biased_sums().shifted([-BIAS, -BIAS, z]).wrapped(self.period())
    }

    /// The sums about another origin, which serve as well for central moments.
    #[inline]
    pub(super) fn biased_sums(&self) -> Sums {
        let ([[x, y], [xx, yy], [xy, count]], depth) = (self.low, self.depth());
        let ([[z, zz], [xz, yz]], high) = (depth.low, [self.high, depth.high]);
        let low = [xx, yy, xy, zz, xz, yz];
        let second = from_fn(|i| (int(high[i / 3][i % 3]) << LOW_BITS) + int(low[i] as i64));
        Sums { count: count as i64, first: [x as i64, y as i64, z as i64], second }
    }

    pub(super) fn set_sums(&mut self, sums: &Sums) {
        let Sums { count, first, second } = sums.shifted([BIAS; 3]);
        let ([x, y, z], [xx, yy, xy, zz, xz, yz]) = (first.map(|x| x as u64), second.map(split));
        (self.low, self.high) = ([[x, y], [xx.1, yy.1], [xy.1, count as u64]], [xx.0, yy.0, xy.0]);
        if let [depth, ..] = &mut self.depth {
            (depth.low, depth.high) = ([[z, zz.1], [xz.1, yz.1]], [zz.0, xz.0, yz.0]);
        }
    }

    /// [`Sums::central`] in 64 bits, if that is sure to be enough. The bias cancels.
    #[inline]
    pub(super) fn small_central(&self) -> Option<[i64; 6]> {
        let ([[x, y], [xx, yy], [xy, count]], depth) = (self.low, self.depth());
        let ([[z, zz], [xz, yz]], [a, b, c], [d, e, f]) = (depth.low, self.high, depth.high);
        let entry = |product: u64, first: u64, second: u64| {
            count.wrapping_mul(product).wrapping_sub(first.wrapping_mul(second)) as i64
        };
        // No entry is larger than count · Σx² for some axis.
        if (a | b | c | d | e | f) as u64 | ((xx | yy | zz) >> 47) | (count >> 16) != 0 {
            return None;
        }
        let [xx, yy, zz] = [entry(xx, x, x), entry(yy, y, y), entry(zz, z, z)];
        Some([xx, yy, entry(xy, x, y), zz, entry(xz, x, z), entry(yz, y, z)])
    }

    /// Counts a site `weight` times, 1 or −1, if it is within 2¹⁵ of the origin. Returns whether it is.
    #[inline]
    pub(super) fn update_near(&mut self, [x, y, z]: [i32; 3], weight: i64) -> bool {
        let biased = |coordinate: i32| coordinate.wrapping_add(BIAS as i32) as u32;
        let (x, y, z) = (biased(x), biased(y), biased(z));
        let is_near = (x | y | z) >> 16 == 0;
        if is_near {
            let depth = if let [depth, ..] = &mut self.depth { Some(&mut depth.low) } else { None };
            add_products(&mut self.low, depth, [x, y, z], weight < 0);
        }
        is_near
    }

    /// Counts a site `weight` times, 1 or −1, wherever it is.
    #[inline]
    pub(super) fn update_with_carry(&mut self, site: [i32; 3], weight: i64) {
        let [x, y, z] = site.map(|x| i64::from(x) + BIAS);
        let add = |sum: &mut u64, term: i64| *sum = sum.wrapping_add_signed(weight * term);
        let add_second = |low: &mut u64, high: &mut i32, term: i64| {
            let (carry, rest) = split(int(*low as i64) + int(weight * term));
            (*high, *low) = (high.wrapping_add(carry), rest);
        };
        let [[sum_x, sum_y], [xx, yy], [xy, count]] = &mut self.low;
        add(count, 1);
        add(sum_x, x);
        add(sum_y, y);
        add_second(xx, &mut self.high[0], x * x);
        add_second(yy, &mut self.high[1], y * y);
        add_second(xy, &mut self.high[2], x * y);
        if let [Depth { low: [[sum_z, zz], [xz, yz]], high, .. }, ..] = &mut self.depth {
            add(sum_z, z);
            add_second(zz, &mut high[0], z * z);
            add_second(xz, &mut high[1], x * z);
            add_second(yz, &mut high[2], y * z);
        }
    }
}

/// The high and low words of a second sum.
fn split(sum: Int) -> (i32, u64) {
    ((sum.0 >> LOW_BITS) as i32, sum.0 as u64 % (1 << LOW_BITS))
}
