//! Double-double arithmetic: about 32 digits, from `f64` operations with no fused multiply-add.
//!
//! The error-free sum is Knuth's and the error-free product is Dekker's.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::number::{Number, Real};
use crate::vertex::power_of_two;

/// The unevaluated sum `high + low`, where `high` is the nearest `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct Double {
    pub(crate) high: f64,
    pub(crate) low: f64,
}

/// The rounded sum, and exactly what the rounding lost.
#[inline(always)]
pub(crate) fn two_sum<T: Copy + Add<Output = T> + Sub<Output = T>>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let b_taken = sum - a;
    (sum, (a - (sum - b_taken)) + (b - b_taken))
}

impl Double {
    /// `a · b`, exactly.
    #[inline(always)]
    pub(crate) fn product(a: f64, b: f64) -> Self {
        // Halves of 26 bits multiply without rounding.
        let halves = |value: f64| {
            let scaled = value * (power_of_two(27) + 1.0);
            let upper = scaled - (scaled - value);
            (upper, value - upper)
        };
        let ((a1, a0), (b1, b0)) = (halves(a), halves(b));
        let high = a * b;
        let low = (((a1 * b1 - high) + a1 * b0) + a0 * b1) + a0 * b0;
        Self { high, low }
    }

    #[inline(always)]
    fn normalized(large: f64, small: f64) -> Self {
        let high = large + small;
        let low = small - (high - large);
        Self { high, low }
    }
}

impl From<f64> for Double {
    #[inline(always)]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Neg for Double {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Add for Double {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let (sum, lost) = two_sum(self.high, other.high);
        Self::normalized(sum, lost + (self.low + other.low))
    }
}

impl Sub for Double {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Double {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let Self { high, low } = Self::product(self.high, other.high);
        Self::normalized(high, low + (self.high * other.low + self.low * other.high))
    }
}

impl Div for Double {
    type Output = Self;
    #[inline]
    fn div(self, other: Self) -> Self {
        let quotient = self.high / other.high;
        let remainder = self - other * quotient.into();
        Self::normalized(quotient, remainder.high / other.high)
    }
}

impl Number for Double {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value.into()
    }

    #[inline(always)]
    fn sign(self) -> Self {
        self.high.sign().into()
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.high.abs().into()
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
