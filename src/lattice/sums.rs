//! The sums over a set of sites, in integers wide enough for any lattice.

use core::array::from_fn;
use core::num::Wrapping;

/// An integer that no sound cell overflows. It wraps so that a misused cell cannot panic.
pub(super) type Int = Wrapping<i128>;

/// The axes that each second sum multiplies. A square lattice uses the first three pairs.
pub(super) const PAIRS: [(usize, usize); 6] = [(0, 0), (1, 1), (0, 1), (2, 2), (0, 2), (1, 2)];

/// Where xx, yy and zz are among the pairs.
pub(super) const SQUARES: [usize; 3] = [0, 1, 3];

/// The most sites in a cell. Twelve times count² · (sum of two variances) then fits in `i128`.
pub(super) const MAX_COUNT: u32 = 1 << 30;

#[inline]
pub(super) fn int(value: impl Into<i128>) -> Int {
    Wrapping(value.into())
}

/// Σ1, Σp and Σp·pᵀ. The entries for z are zero on a square lattice.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Sums {
    pub(super) count: i64,
    pub(super) first: [i64; 3],
    /// In the order of [`PAIRS`].
    pub(super) second: [Int; 6],
}

impl Sums {
    pub(super) fn of_site(site: [i32; 3]) -> Self {
        let first = site.map(i64::from);
        Self { count: 1, first, second: from_fn(|k| int(first[PAIRS[k].0] * first[PAIRS[k].1])) }
    }

    /// The sums over these sites and those of `other`, which are each counted `weight` times.
    #[inline]
    pub(super) fn plus(&self, other: &Self, weight: i64) -> Self {
        Self {
            count: self.count + weight * other.count,
            first: from_fn(|i| self.first[i].wrapping_add(weight.wrapping_mul(other.first[i]))),
            second: from_fn(|pair| self.second[pair] + int(weight) * other.second[pair]),
        }
    }

    /// The sums after every site has moved by `step`.
    #[inline]
    pub(super) fn shifted(&self, step: [i64; 3]) -> Self {
        let first = from_fn(|i| self.first[i].wrapping_add(self.count.wrapping_mul(step[i])));
        // Σ(x + s)(y + t) = Σxy + s·Σ(y + t) + t·Σx.
        let second = from_fn(|pair| {
            let (i, j) = PAIRS[pair];
            self.second[pair] + int(step[i]) * int(first[j]) + int(step[j]) * int(self.first[i])
        });
        Self { count: self.count, first, second }
    }

    /// n·Σ(p − c)(p − c)ᵀ = n·Σp·pᵀ − Σp·Σpᵀ: the parallel-axis theorem, with no division.
    #[inline]
    pub(super) fn central(&self) -> [Int; 6] {
        from_fn(|pair| {
            let (i, j) = PAIRS[pair];
            // Telling the compiler that the count is not negative saves a multiplication.
            int(self.count as u32) * self.second[pair] - int(self.first[i]) * int(self.first[j])
        })
    }

    /// A lower bound on the length along `axis` of these sites with those of `other`. Neither is empty.
    ///
    /// Sites of variance v that reach d past their mean reach v/d the other way (Bhatia and Davis,
    /// 2000), and d + v/d is least at d = √v.
    pub(super) fn least_length(&self, other: &Self, axis: usize) -> f64 {
        let gap =
            int(self.count) * int(other.first[axis]) - int(other.count) * int(self.first[axis]);
        let gap = (gap.0 as f64 / (self.count * other.count) as f64).abs();
        let length = |sums: &Self| {
            let variance =
                sums.central()[SQUARES[axis]].0 as f64 / (sums.count * sums.count) as f64;
            if gap * gap > variance { gap + variance / gap } else { 2.0 * libm::sqrt(variance) }
        };
        length(self).max(length(other))
    }

    /// The image whose centroid is in the box. An axis of period 0 is left alone.
    #[inline]
    pub(super) fn wrapped(&self, period: [i32; 3]) -> Self {
        let step = from_fn(|i| {
            let (length, sum) = (i64::from(period[i]), self.first[i]);
            let span = self.count * length;
            let in_box = span == 0 || (0..span).contains(&sum);
            if in_box { 0 } else { sum.div_euclid(span).wrapping_mul(-length) }
        });
        if step == [0; 3] { *self } else { self.shifted(step) }
    }

    /// The image of these sites that is nearest `target`, whose centroid is in the box.
    ///
    /// A tie stays in the box, so that an axis of length 2 never wraps.
    pub(super) fn image_nearest(&self, target: &Self, period: [i32; 3]) -> Self {
        let image = self.wrapped(period);
        let (count, target_count) = (int(self.count), int(target.count));
        image.shifted(from_fn(|i| {
            let gap = (target_count * int(image.first[i]) - count * int(target.first[i])).0;
            let beyond_half = 2 * gap.abs() > (count * target_count * int(period[i])).0;
            if beyond_half { -(gap.signum() as i64) * i64::from(period[i]) } else { 0 }
        }))
    }
}
