//! What the edge integrals need of a number, so that they are written once.

use core::ops::{Add, Div, Mul, Neg, Sub};

use glam::DVec2;

/// `f64`, a double-double, or several of them that are worked on side by side.
pub(crate) trait Number:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// `value` in this type. SIMD types need `self` as proof that the CPU has them.
    fn constant(self, value: f64) -> Self;
    /// 1 or −1, by the sign bit.
    fn sign(self) -> Self;
    /// The absolute value, good enough for an error estimate.
    fn magnitude(self) -> Self;
    /// The larger of two magnitudes.
    fn larger(self, other: Self) -> Self;
}

/// An x and a y, or several of each.
pub(crate) trait Pair: Number {
    /// (y, x).
    fn swapped(self) -> Self;

    /// (x − y, y − x).
    #[inline(always)]
    fn difference(self) -> Self {
        (self - self.swapped()).opposed()
    }

    /// A pair whose y is −x, in a form that lets the compiler compute only x.
    #[inline(always)]
    fn opposed(self) -> Self {
        self
    }

    /// (x + y, x + y).
    #[inline(always)]
    fn total(self) -> Self {
        self + self.swapped()
    }
}

/// A single number, plain or double-double.
pub(crate) trait Real: Number + From<f64> + PartialOrd {
    /// Whether this is the double-double tier.
    const EXTENDED: bool;
    /// The nearest `f64`.
    fn rounded(self) -> f64;
}

impl Number for f64 {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn sign(self) -> Self {
        1f64.copysign(self)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    // One instruction, where `max` spends three on NaN.
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

impl Real for f64 {
    const EXTENDED: bool = false;

    #[inline(always)]
    fn rounded(self) -> f64 {
        self
    }
}

/// A vector of any kind of number. Its operators work on each component.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Xy<N> {
    pub(crate) x: N,
    pub(crate) y: N,
}

impl<N: Number> Number for Xy<N> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self { x: self.x.constant(value), y: self.y.constant(value) }
    }

    #[inline(always)]
    fn sign(self) -> Self {
        Self { x: self.x.sign(), y: self.y.sign() }
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        Self { x: self.x.magnitude(), y: self.y.magnitude() }
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self { x: self.x.larger(other.x), y: self.y.larger(other.y) }
    }
}

impl<N: Number> Pair for Xy<N> {
    #[inline(always)]
    fn swapped(self) -> Self {
        Self { x: self.y, y: self.x }
    }

    #[inline(always)]
    fn opposed(self) -> Self {
        Self { x: self.x, y: -self.x }
    }
}

impl<N: Real> From<DVec2> for Xy<N> {
    #[inline(always)]
    fn from(point: DVec2) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

macro_rules! componentwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<N: Number> $operator for Xy<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y) }
            }
        }
    )*};
}

componentwise!(Add add, Sub sub, Mul mul, Div div);

impl<N: Number> Neg for Xy<N> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}
