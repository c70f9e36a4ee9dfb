//! The exact second moments about the centroid, and the step from them to `f64`.

use glam::DMat3;

use super::eigen::{self, Symmetric, matrix};
use super::packed::Packed;
use super::site::Site;
use super::sums::{Int, SQUARES, Sums, int};
use crate::math::power_of_two;
use crate::moments::Tensor;

/// (2³⁰ sites)² × the variance of the two ends of the `i32` range.
pub(super) const MAX_ENTRY: i128 = 1 << 122;

/// An eigenvalue under this share of the largest may be a zero that some hundred roundings have hidden.
const HIDDEN_ZERO: f64 = 1e-13;

/// n·Σ(p − c)(p − c)ᵀ over n sites p with centroid c: a matrix of integers.
#[derive(Clone, Copy)]
pub(super) struct Scatter {
    /// At least 1, so that an empty cell reads as zero.
    count: i64,
    /// xx, yy, xy, zz, xz, yz.
    entries: [Int; 6],
    pub(super) rounded: Symmetric,
}

impl Scatter {
    #[inline(always)]
    pub(super) fn of<S: Site>(packed: &Packed<S>) -> Self {
        Self::small(packed).unwrap_or_else(|| Self::large(&packed.biased_sums()))
    }

    #[inline(always)]
    fn small<S: Site>(packed: &Packed<S>) -> Option<Self> {
        let entries = packed.small_central()?;
        let rounded = entries.map(|entry| entry as f64);
        Some(Self { count: packed.count().max(1), entries: entries.map(int), rounded })
    }

    /// Taking the address of the sums instead would force a trial cell out of registers.
    #[inline(never)]
    fn large(sums: &Sums) -> Self {
        // Converting an `i128` is a library call, and is rarely needed.
        #[cold]
        fn round(entry: i128) -> f64 {
            entry as f64
        }
        let entries = sums.central();
        let rounded = entries.map(|x| i64::try_from(x.0).map_or_else(|_| round(x.0), |x| x as f64));
        Self { count: sums.count.max(1), entries, rounded }
    }

    /// The inertia tensor, each entry rounded once, with `solid_sites` of them as unit cubes.
    #[inline(always)]
    pub(super) fn inertia_tensor(&self, axes: usize, solid_sites: i64) -> DMat3 {
        // Only a misused cell is out of these ranges.
        let [xx, yy, zz] = SQUARES.map(|pair| self.entries[pair].0.clamp(0, MAX_ENTRY));
        let moment = |squares: i128| match i128::from(solid_sites) {
            0 => quotient(squares, self.count),
            // A site's own width adds 1/12 for each axis across the one turned about.
            n => quotient(12 * squares + (axes as i128 - 1) * n * n, 12 * self.count),
        };
        let product = |pair: usize| quotient((-self.entries[pair]).0, self.count);
        let [x, y, z] = [moment(yy + zz), moment(xx + zz), moment(xx + yy)];
        matrix([x, y, product(2), z, product(4), product(5)])
    }

    /// The entries for x and y.
    #[inline(always)]
    pub(super) fn tensor(&self) -> Tensor {
        let [xx, yy, xy, ..] = self.rounded;
        Tensor { xx: xx.max(0.0), yy: yy.max(0.0), xy }
    }

    /// The largest eigenvalue, for less work than all of them.
    #[inline(always)]
    pub(super) fn largest_of<S: Site>(packed: &Packed<S>) -> f64 {
        // The two paths meet only at the end, so the quick one stays in registers.
        match Self::small(packed) {
            Some(scatter) => scatter.largest(S::AXES),
            None => Self::large(&packed.biased_sums()).largest(S::AXES),
        }
    }

    #[inline(always)]
    fn largest(&self, axes: usize) -> f64 {
        if axes == 2 { self.tensor().principal()[1] } else { eigen::largest(self.rounded) }
    }

    /// The eigenvalues, largest first. Those that are truly zero are exactly zero.
    #[inline]
    pub(super) fn eigenvalues(&self, axes: usize) -> [f64; 3] {
        if axes == 3 {
            return self.eigensystem().0;
        }
        let tensor @ Tensor { xx, yy, xy } = self.tensor();
        // Reading a diagonal as it is keeps an isotropic cell's two values equal.
        let [smaller, larger] =
            if xy == 0.0 { [xx.min(yy), xx.max(yy)] } else { tensor.principal() };
        self.with_exact_zeros([larger, smaller, 0.0])
    }

    /// The eigenvalues in three dimensions, and their directions as the columns of a rotation.
    pub(super) fn eigensystem(&self) -> ([f64; 3], DMat3) {
        let (values, frame) = eigen::decompose(self.rounded);
        (self.with_exact_zeros(values), frame)
    }

    /// Finds flat and collinear cells from the integers, since √(rounding noise) is not small.
    ///
    /// The minors are taken modulo 2¹²⁸. A false zero could only clear a value that is noise.
    #[inline]
    fn with_exact_zeros(&self, [long, mut middle, mut short]: [f64; 3]) -> [f64; 3] {
        let [xx, yy, xy, zz, xz, yz] = self.entries;
        if middle <= HIDDEN_ZERO * long
            && xx * yy + yy * zz + zz * xx - xy * xy - yz * yz - xz * xz == int(0)
        {
            (middle, short) = (0.0, 0.0);
        }
        if short > 0.0
            && short <= HIDDEN_ZERO * long
            && xx * (yy * zz - yz * yz) - xy * (xy * zz - yz * xz) + xz * (xy * yz - yy * xz)
                == int(0)
        {
            short = 0.0;
        }
        [long, middle, short]
    }
}

/// The nearest `f64` to `numerator / denominator`, for a denominator in 1..2⁵³.
#[inline(always)]
pub(super) fn quotient(numerator: i128, denominator: i64) -> f64 {
    if (-1 << 53..1 << 53).contains(&numerator) {
        numerator as i64 as f64 / denominator as f64
    } else {
        long_quotient(numerator, denominator)
    }
}

#[cold]
fn long_quotient(numerator: i128, denominator: i64) -> f64 {
    let shift = numerator.unsigned_abs().leading_zeros();
    let (scaled, denominator) = (numerator.unsigned_abs() << shift, denominator as u128);
    // The quotient has over 70 bits, so its last can stand for the remainder and break a tie.
    let sticky = (scaled / denominator) | u128::from(!scaled.is_multiple_of(denominator));
    let size = sticky as f64 * power_of_two(-(shift as i32));
    if numerator < 0 { -size } else { size }
}
