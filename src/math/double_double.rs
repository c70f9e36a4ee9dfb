//! Double-double arithmetic: about 32 digits, from `f64` operations.
//!
//! The error-free product and the arithmetic built on it are Dekker's (1971). With u = 2⁻⁵³, a
//! product is within 7u² and `minus` within 3u² of its result (Joldes, Muller and Popescu, 2017).
//! `+` and `-` are within 5u² of their operands.

use super::compensated::two_sum;
use super::number::{Number, Pair, Real, methods, operators};
use super::precision::power_of_two;

/// The unevaluated sum `high + low`, where `high` is the nearest `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) struct DoubleDouble<N = f64> {
    pub(crate) high: N,
    pub(crate) low: N,
}

/// A point in double-double.
pub(crate) type Extended = DoubleDouble<glam::DVec2>;

/// Two numbers of 26 bits, which multiply without rounding.
#[cfg_attr(not(unoptimised), inline(always))]
fn halves<N: Number>(value: N) -> (N, N) {
    let scaled = value * value.constant(power_of_two(27) + 1.0);
    let upper = scaled - (scaled - value);
    (upper, value - upper)
}

impl<N: Number> DoubleDouble<N> {
    /// `a · b`, exactly, and so with the same bits whether or not the CPU fuses.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn product(a: N, b: N) -> Self {
        let high = a * b;
        if let Some(low) = a.fused(b, -high) {
            return Self { high, low };
        }
        let ((a1, a0), (b1, b0)) = (halves(a), halves(b));
        let low = (((a1 * b1 - high) + a1 * b0) + a0 * b1) + a0 * b0;
        Self { high, low }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn normalized(large: N, small: N) -> Self {
        let high = large + small;
        let low = small - (high - large);
        Self { high, low }
    }
}

impl<N: Number> From<N> for DoubleDouble<N> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn from(high: N) -> Self {
        Self { high, low: high.constant(0.0) }
    }
}

operators!(DoubleDouble<N: Number>:
    Neg::neg(a) = Self { high: -a.high, low: -a.low };
    Add::add(a, b) = {
        let (sum, lost) = two_sum(a.high, b.high);
        Self::normalized(sum, lost + (a.low + b.low))
    };
    Sub::sub(a, b) = a + -b;
    Mul::mul(a, b) = {
        let Self { high, low } = Self::product(a.high, b.high);
        Self::normalized(high, low + (a.high * b.low + a.low * b.high))
    };
    Div::div(a, b) = {
        let quotient = a.high / b.high;
        Self::normalized(quotient, (a - b * quotient.into()).high / b.high)
    };
);

impl<N: Number> Number for DoubleDouble<N> {
    const EXTENDED: bool = true;

    methods! {
        constant(a, value: f64) = a.high.constant(value).into();
        sign(a) = a.high.sign().into();
        magnitude(a) = a.high.magnitude().into();
        larger(a, b: Self) = a.high.larger(b.high).into();
        minus(a, b: Self) = {
            let (high, low) = (two_sum(a.high, -b.high), two_sum(a.low, -b.low));
            let rough = Self::normalized(high.0, high.1 + low.0);
            Self::normalized(rough.high, rough.low + low.1)
        };
    }
}

impl<P: Pair> Pair for DoubleDouble<P> {
    methods! { swapped(a) = Self { high: a.high.swapped(), low: a.low.swapped() }; }
}

impl Real for DoubleDouble {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn rounded(self) -> f64 {
        self.high
    }
}
