//! The sums as a cell stores them, packed so that a typical update is a few vector additions.
//!
//! An update is bound by its stores, and a 128-bit sum would double them. So each second sum is
//! split as high·2³² + low, with room in `low` for 2³⁰ terms of 32 bits. A site within 2¹⁵ of the
//! origin has such terms: it touches only the low words, two at a time, and never carries.
//! Coordinates are biased by 2¹⁵ because SSE2's widening multiplication is unsigned.

use core::array::from_fn;

use fearless_simd::{Level, Simd, SimdFrom, dispatch, u64x2};

use super::site::Site;
use super::sums::{Sums, wide};

const BIAS: i64 = 1 << 15;

// Where the sums are among the low words: x y, xx yy, xy 1, zz z, xz yz.
const COUNT: usize = 5;
const FIRST: [usize; 3] = [0, 1, 7];
const SECOND: [usize; 6] = [2, 3, 4, 6, 8, 9];

/// Equal sums can be split differently, so compare [`sums`](Self::sums), not words.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Site> {
    low: S::Low,
    high: S::High,
}

impl<S: Site> Tally<S> {
    #[inline]
    pub(super) fn empty() -> Self {
        Self { low: S::Low::default(), high: S::High::default() }
    }

    #[inline]
    pub(super) fn from_sums(sums: &Sums) -> Self {
        Self::from_biased(&sums.shifted(Self::bias(1)))
    }

    #[inline(always)]
    fn from_biased(sums: &Sums) -> Self {
        let mut tally = Self::empty();
        let low = tally.low.as_mut();
        low[COUNT] = sums.count as u64;
        for axis in 0..S::AXES {
            low[FIRST[axis]] = sums.first[axis] as u64;
        }
        for (pair, high) in tally.high.as_mut().iter_mut().enumerate() {
            low[SECOND[pair]] = u64::from(sums.second[pair].0 as u32);
            *high = (sums.second[pair].0 >> 32) as i64;
        }
        tally
    }

    #[inline]
    pub(super) fn sums(&self) -> Sums {
        self.biased_sums().shifted(Self::bias(-1))
    }

    /// The sums about another origin, which serve as well for central moments.
    #[inline(always)]
    pub(super) fn biased_sums(&self) -> Sums {
        let first = from_fn(|axis| if axis < S::AXES { self.word(FIRST[axis]) } else { 0 });
        let second = from_fn(|pair| match self.high.as_ref().get(pair) {
            Some(&high) => (wide(high) << 32) + wide(self.word(SECOND[pair])),
            None => wide(0),
        });
        Sums { count: self.word(COUNT), first, second }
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
        self.word(COUNT)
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

    /// Counts `sites` `weight` times, wherever they are.
    #[inline(always)]
    pub(super) fn update(&mut self, sites: &Sums, weight: i64) {
        *self = Self::from_biased(&self.biased_sums().plus(&sites.shifted(Self::bias(1)), weight));
    }

    /// Counts `site` `WEIGHT` times, 1 or −1, if it is near the origin. Returns whether it was.
    #[inline(always)]
    pub(super) fn try_update<const WEIGHT: i64>(&mut self, site: [i32; 3]) -> bool {
        let [x, y, z] = site.map(|x| x.wrapping_add(BIAS as i32) as u32);
        let near = (x | y | z) >> 16 == 0;
        if near {
            // The baseline is a constant, so nothing is left of the dispatch.
            let low = self.low.as_mut();
            dispatch!(Level::baseline(), simd => add_terms::<_, WEIGHT>(simd, low, [x, y, z]));
        }
        near
    }
}

#[inline(always)]
fn add_terms<S: Simd, const WEIGHT: i64>(simd: S, words: &mut [u64], [x, y, z]: [u32; 3]) {
    let lanes = |a: u32, b: u32| u64x2::simd_from(simd, [u64::from(a), u64::from(b)]);
    let xy = lanes(x, y);
    let terms =
        [xy, xy * xy, lanes(x, 1) * lanes(y, 1), lanes(z, z) * lanes(z, 1), xy * lanes(z, z)];
    for (words, term) in words.as_chunks_mut::<2>().0.iter_mut().zip(terms) {
        let sum = u64x2::simd_from(simd, *words);
        *words = (if WEIGHT > 0 { sum + term } else { sum - term }).into();
    }
}
