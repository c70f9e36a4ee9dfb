//! What follows from the scatter of a cell: n·Σ(p − c)(p − c)ᵀ over its n sites p with centroid c.
//!
//! The scatter is a matrix of integers, so it is exact until it is rounded to `f64`.

use glam::{DMat3, DVec3};

use super::eigen::{self, Symmetric, matrix};
use super::packed::Packed;
use super::sums::{Int, SQUARES, int};
use crate::math::power_of_two;
use crate::moments::SecondMoments;

/// (2³⁰ sites)² × the variance of the two ends of the `i32` range.
pub(super) const MAX_ENTRY: i128 = 1 << 122;

/// An eigenvalue under this share of the largest may be a zero that some hundred roundings have hidden.
const HIDDEN_ZERO: f64 = 1e-13;

impl Packed {
    #[inline]
    fn exact_scatter(&self) -> [Int; 6] {
        self.small_central().map_or_else(|| self.biased_sums().central(), |small| small.map(int))
    }

    /// The scatter, with each entry rounded once.
    #[inline]
    pub(super) fn scatter(&self) -> Symmetric {
        // Entry by entry, since a copy of the array would take the usual path through memory.
        let [xx, yy, xy, zz, xz, yz] = match self.small_central() {
            Some([a, b, c, d, e, f]) => {
                [a as f64, b as f64, c as f64, d as f64, e as f64, f as f64]
            }
            None => self.large_scatter(),
        };
        [xx, yy, xy, zz, xz, yz]
    }

    #[cold]
    fn large_scatter(&self) -> Symmetric {
        self.biased_sums().central().map(|entry| entry.0 as f64)
    }

    /// The centroid, rounded once, and in the box if there is one; zero if there are no sites.
    #[inline]
    pub(super) fn centroid(&self) -> DVec3 {
        let [x, y, z] = self.period();
        let z = if self.axes() == 2 { 0.0 } else { self.mean(self.gap(2, 0), z) };
        DVec3::new(self.mean(self.gap(0, 0), x), self.mean(self.gap(1, 0), y), z)
    }

    /// A coordinate of the centroid, from its gap to the origin and the length of the box or 0.
    fn mean(&self, gap: i64, length: i32) -> f64 {
        let (sum, count) = (gap.wrapping_neg(), self.count().max(1));
        if length == 0 {
            return quotient(sum.into(), count);
        }
        let span = count * i64::from(length);
        let sum = if (0..span).contains(&sum) { sum } else { sum.rem_euclid(span) };
        quotient(sum.into(), count).min(f64::from(length).next_down())
    }

    /// The inertia tensor, with each entry rounded once.
    pub(super) fn inertia_tensor(&self) -> DMat3 {
        let (entries, count) = (self.exact_scatter(), self.count().max(1));
        // Only a misused cell is out of these ranges.
        let [xx, yy, zz] = SQUARES.map(|pair| entries[pair].0.clamp(0, MAX_ENTRY));
        let (mut moments, mut divisor) = ([yy + zz, xx + zz, xx + yy], count);
        if self.solid {
            // A site's own width adds 1/12 for each axis across the one turned about.
            let own = (self.axes() as i64 - 1) * self.count() * self.count();
            (moments, divisor) = (moments.map(|sum| (int(12) * int(sum) + int(own)).0), 12 * count);
        }
        let product = |pair: usize| quotient((-entries[pair]).0, count);
        let moment = |axis: usize| quotient(moments[axis], divisor);
        matrix([moment(0), moment(1), product(2), moment(2), product(4), product(5)])
    }

    /// The scatter's entries for x and y.
    #[inline]
    pub(super) fn plane_scatter(&self) -> SecondMoments {
        let [xx, yy, xy, ..] = self.scatter();
        SecondMoments { xx: xx.max(0.0), yy: yy.max(0.0), xy }
    }

    /// The longest semi-axis of a cell of a cubic lattice.
    pub(super) fn semi_major_in_space(&self) -> f64 {
        self.semi_axis(eigen::largest(self.scatter()))
    }

    pub(super) fn semi_axes(&self) -> DVec3 {
        if self.axes() == 3 {
            return self.eigensystem().0.map(|value| self.semi_axis(value)).into();
        }
        let (long, short) = self.plane_eigenvalues();
        DVec3::new(self.semi_axis(long), self.semi_axis(short), 0.0)
    }

    pub(super) fn eccentricity(&self) -> f64 {
        let ends = |([long, _, short], _): ([f64; 3], _)| (long, short);
        let (long, short) =
            if self.axes() == 2 { self.plane_eigenvalues() } else { ends(self.eigensystem()) };
        if long == short { 0.0 } else { libm::sqrt((long - short) / self.widened(long)) }
    }

    /// Σr² along the principal axis that has this eigenvalue of the scatter.
    pub(super) fn second_moment(&self, eigenvalue: f64) -> f64 {
        self.widened(eigenvalue) / self.count().max(1) as f64
    }

    #[inline]
    pub(super) fn semi_axis(&self, eigenvalue: f64) -> f64 {
        let factor = if self.axes() == 2 { 4.0 } else { 5.0 };
        libm::sqrt(factor * self.widened(eigenvalue)) / self.count().max(1) as f64
    }

    /// An eigenvalue of the scatter, plus what the width of solid sites adds to it.
    #[inline]
    fn widened(&self, eigenvalue: f64) -> f64 {
        let count = self.count() as f64;
        eigenvalue + if self.solid { count * count * (1.0 / 12.0) } else { 0.0 }
    }

    /// The scatter's eigenvalues on a square lattice, larger first. A true zero is exactly zero.
    #[inline(never)]
    pub(super) fn plane_eigenvalues(&self) -> (f64, f64) {
        let tensor @ SecondMoments { xx, yy, xy } = self.plane_scatter();
        // Reading a diagonal as it is keeps an isotropic cell's two values equal.
        let [short, long] = if xy == 0.0 { [xx.min(yy), xx.max(yy)] } else { tensor.principal() };
        (long, if short <= HIDDEN_ZERO * long && self.is_collinear() { 0.0 } else { short })
    }

    /// The scatter's eigenvalues on a cubic lattice, largest first, and their directions as the
    /// columns of a rotation. A true zero is exactly zero, since √(rounding noise) is not small.
    pub(super) fn eigensystem(&self) -> ([f64; 3], DMat3) {
        let ([long, mut middle, mut short], frame) = eigen::decompose(self.scatter());
        if middle <= HIDDEN_ZERO * long && self.is_collinear() {
            (middle, short) = (0.0, 0.0);
        } else if short <= HIDDEN_ZERO * long && self.is_flat() {
            short = 0.0;
        }
        ([long, middle, short], frame)
    }

    /// Whether the principal minors sum to zero modulo 2¹²⁸. A false zero can only clear noise.
    fn is_collinear(&self) -> bool {
        let [xx, yy, xy, zz, xz, yz] = self.exact_scatter();
        xx * yy + yy * zz + zz * xx == xy * xy + yz * yz + xz * xz
    }

    /// Whether the scatter's determinant is zero modulo 2¹²⁸.
    fn is_flat(&self) -> bool {
        let [xx, yy, xy, zz, xz, yz] = self.exact_scatter();
        xx * (yy * zz - yz * yz) + xz * (xy * yz - yy * xz) == xy * (xy * zz - yz * xz)
    }
}

/// The nearest `f64` to `numerator / denominator`, for a denominator in 1..2⁵³.
#[inline]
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
