//! Double-double arithmetic: about 32 digits, from `f64` operations with no fused multiply-add.
//!
//! The error-free sum is Knuth's and the error-free product is Dekker's.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::number::{Number, Real};
use crate::vertex::power_of_two;

/// The unevaluated sum `high + low`, where `high` is the nearest `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Double<N = f64> {
    pub(crate) high: N,
    pub(crate) low: N,
}

/// The rounded sum, and exactly what the rounding lost.
#[inline(always)]
pub(crate) fn two_sum<T: Copy + Add<Output = T> + Sub<Output = T>>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let b_taken = sum - a;
    (sum, (a - (sum - b_taken)) + (b - b_taken))
}

/// Two numbers of 26 bits, which multiply without rounding.
#[inline(always)]
fn halves<N: Number>(value: N) -> (N, N) {
    let scaled = value * value.constant(power_of_two(27) + 1.0);
    let upper = scaled - (scaled - value);
    (upper, value - upper)
}

impl<N: Number> Double<N> {
    /// `a · b`, exactly.
    #[inline(always)]
    fn product(a: N, b: N) -> Self {
        let ((a1, a0), (b1, b0)) = (halves(a), halves(b));
        let high = a * b;
        let low = (((a1 * b1 - high) + a1 * b0) + a0 * b1) + a0 * b0;
        Self { high, low }
    }

    #[inline(always)]
    fn normalized(large: N, small: N) -> Self {
        let high = large + small;
        let low = small - (high - large);
        Self { high, low }
    }
}

impl<N: Number> From<N> for Double<N> {
    #[inline(always)]
    fn from(high: N) -> Self {
        Self { high, low: high.constant(0.0) }
    }
}

impl<N: Number> Neg for Double<N> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl<N: Number> Add for Double<N> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (sum, lost) = two_sum(self.high, other.high);
        Self::normalized(sum, lost + (self.low + other.low))
    }
}

impl<N: Number> Sub for Double<N> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<N: Number> Mul for Double<N> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let Self { high, low } = Self::product(self.high, other.high);
        Self::normalized(high, low + (self.high * other.low + self.low * other.high))
    }
}

impl<N: Number> Div for Double<N> {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        let quotient = self.high / other.high;
        let remainder = self - other * quotient.into();
        Self::normalized(quotient, remainder.high / other.high)
    }
}

impl<N: Number> Number for Double<N> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        self.high.constant(value).into()
    }

    #[inline(always)]
    fn sign(self) -> Self {
        self.high.sign().into()
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.high.magnitude().into()
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.high.larger(other.high).into()
    }
}

impl Real for Double {
    const EXTENDED: bool = true;

    #[inline(always)]
    fn rounded(self) -> f64 {
        self.high
    }
}
