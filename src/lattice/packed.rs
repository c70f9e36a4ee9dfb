//! The sums as a cell stores them, packed so that a typical update is a few vector additions.
//!
//! An update is bound by its stores, and plain 128-bit sums take 1.6 times as long. So each second
//! sum is split as high·2⁶² + low, with room in `low` for 2³⁰ more terms of 32 bits. A site within 2¹⁵
//! of the origin has such terms: it touches only the low words, two at a time, and never
//! carries. Coordinates are biased by 2¹⁵ because SSE2's widening multiplication is unsigned.

use core::array::from_fn;

use super::site::Site;
use super::sums::{Int, PAIRS, SQUARES, Sums, int};
use crate::simd::{Level, Simd, SimdFrom, dispatch, u64x2};

const BIAS: i64 = 1 << 15;
const LOW_BITS: usize = 62;

// The low words are x y, xx yy, xy 1 in the plane, and x y, xx yy, xy zz, xz yz, z 1 in space.
const FIRST: [usize; 3] = [0, 1, 8];
const SECOND: [usize; 6] = [2, 3, 4, 5, 6, 7];

/// Equal sums can be split differently, so compare [`sums`](Self::sums), not words.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Packed<S: Site> {
    low: S::Low,
    high: S::High,
}

impl<S: Site> Packed<S> {
    const COUNT: usize = if S::AXES == 2 { 5 } else { 9 };

    #[inline]
    pub(super) fn empty() -> Self {
        Self { low: S::Low::default(), high: S::High::default() }
    }

    #[inline]
    pub(super) fn from_sums(sums: &Sums) -> Self {
        let sums = sums.shifted(Self::bias(1));
        let mut packed = Self::empty();
        let low = packed.low.as_mut();
        low[Self::COUNT] = sums.count as u64;
        for axis in 0..S::AXES {
            low[FIRST[axis]] = sums.first[axis] as u64;
        }
        for (pair, high) in packed.high.as_mut().iter_mut().enumerate() {
            (*high, low[SECOND[pair]]) = split(sums.second[pair]);
        }
        packed
    }

    #[inline]
    pub(super) fn sums(&self) -> Sums {
        self.biased_sums().shifted(Self::bias(-1))
    }

    /// [`Sums::central`] in 64 bits, if that is sure to be enough. The bias cancels.
    #[inline(always)]
    pub(super) fn small_central(&self) -> Option<[i64; 6]> {
        let squares =
            SQUARES[..S::AXES].iter().fold(0, |bits, &pair| bits | self.word(SECOND[pair]));
        let high = self.high.as_ref().iter().fold(0, |bits, high| bits | high);
        // No entry is larger than count · Σx² for some axis.
        if i64::from(high) | (squares >> 47) | (self.count() >> 16) != 0 {
            return None;
        }
        Some(from_fn(|pair| {
            let (i, j) = PAIRS[pair];
            if j >= S::AXES {
                return 0;
            }
            let about_origin = self.count().wrapping_mul(self.word(SECOND[pair]));
            about_origin.wrapping_sub(self.word(FIRST[i]).wrapping_mul(self.word(FIRST[j])))
        }))
    }

    /// The sums about another origin, which serve as well for central moments.
    #[inline(always)]
    pub(super) fn biased_sums(&self) -> Sums {
        let first = from_fn(|axis| if axis < S::AXES { self.word(FIRST[axis]) } else { 0 });
        let second = from_fn(|pair| match self.high.as_ref().get(pair) {
            Some(&high) => (int(high) << LOW_BITS) + int(self.word(SECOND[pair])),
            None => int(0),
        });
        Sums { count: self.word(Self::COUNT), first, second }
    }

    #[inline(always)]
    fn bias(sign: i64) -> [i64; 3] {
        from_fn(|axis| if axis < S::AXES { sign * BIAS } else { 0 })
    }

    #[inline(always)]
    fn word(&self, index: usize) -> i64 {
        self.low.as_ref()[index] as i64
    }

    #[inline(always)]
    pub(super) fn count(&self) -> i64 {
        self.word(Self::COUNT)
    }

    /// The sum of the sites' coordinates along `axis`.
    #[inline(always)]
    pub(super) fn first(&self, axis: usize) -> i64 {
        self.word(FIRST[axis]).wrapping_sub(self.count() * BIAS)
    }

    /// The count times the distance along `axis` from the centroid to `coordinate`.
    #[inline(always)]
    pub(super) fn gap(&self, axis: usize, coordinate: i32) -> i64 {
        (self.count() * (i64::from(coordinate) + BIAS)).wrapping_sub(self.word(FIRST[axis]))
    }

    /// Counts `site` `WEIGHT` times, 1 or −1, wherever it is.
    #[inline(always)]
    pub(super) fn update<const WEIGHT: i64>(&mut self, site: [i32; 3]) {
        let site = site.map(|x| i64::from(x) + BIAS);
        let low = self.low.as_mut();
        low[Self::COUNT] = low[Self::COUNT].wrapping_add_signed(WEIGHT);
        for axis in 0..S::AXES {
            low[FIRST[axis]] = low[FIRST[axis]].wrapping_add_signed(WEIGHT * site[axis]);
        }
        for (pair, high) in self.high.as_mut().iter_mut().enumerate() {
            let (word, (i, j)) = (&mut low[SECOND[pair]], PAIRS[pair]);
            let (carry, rest) = split(int(*word as i64) + int(WEIGHT * site[i] * site[j]));
            (*high, *word) = (high.wrapping_add(carry), rest);
        }
    }

    /// Does the same if the site is near the origin, and returns whether it was.
    #[inline(always)]
    pub(super) fn try_update<const WEIGHT: i64>(&mut self, site: [i32; 3]) -> bool {
        let [x, y, z] = site.map(|x| x.wrapping_add(BIAS as i32) as u32);
        let near = (x | y | z) >> 16 == 0;
        if near {
            // In the plane, the lane for zz does the counting.
            let (low, z) = (self.low.as_mut(), if S::AXES == 2 { 1 } else { z });
            // The baseline is a constant, so nothing is left of the dispatch.
            dispatch!(Level::baseline(), simd => add_terms::<_, WEIGHT>(simd, low, [x, y, z]));
        }
        near
    }
}

#[inline(always)]
fn split(sum: Int) -> (i32, u64) {
    ((sum.0 >> LOW_BITS) as i32, sum.0 as u64 % (1 << LOW_BITS))
}

#[inline(always)]
fn add_terms<S: Simd, const WEIGHT: i64>(simd: S, words: &mut [u64], [x, y, z]: [u32; 3]) {
    let lanes = |a: u32, b: u32| u64x2::simd_from(simd, [u64::from(a), u64::from(b)]);
    let xy = lanes(x, y);
    let terms = [xy, xy * xy, lanes(x, z) * lanes(y, z), xy * lanes(z, z), lanes(z, 1)];
    for (words, term) in words.as_chunks_mut::<2>().0.iter_mut().zip(terms) {
        let sum = u64x2::simd_from(simd, *words);
        *words = (if WEIGHT > 0 { sum + term } else { sum - term }).into();
    }
}
