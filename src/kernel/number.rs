//! What the edge integrals need of a number, so that they are written once.

use core::ops::{Add, Div, Mul, Sub};

use glam::DVec2;

use super::double::Double;

/// `f64`, SIMD lanes of it, or a double-double.
pub(crate) trait Number:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// `value` in this type. Lanes need `self` as proof that the CPU has them.
    fn constant(self, value: f64) -> Self;
    /// 1 or −1, by the sign bit.
    fn sign(self) -> Self;
    /// The absolute value, good enough for an error estimate.
    fn magnitude(self) -> Self;
    /// The larger of two magnitudes.
    fn larger(self, other: Self) -> Self;
}

/// A single number: one tier of accuracy.
pub(crate) trait Real: Number + From<f64> + Into<Double> + PartialOrd {
    /// Whether this is the double-double tier.
    const EXTENDED: bool;
    /// The nearest value of this type.
    fn from_double(value: Double) -> Self;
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
    fn from_double(value: Double) -> Self {
        value.high
    }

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

impl<N: Number> Xy<N> {
    #[inline(always)]
    pub(crate) fn splat(both: N) -> Self {
        Self { x: both, y: both }
    }

    #[inline(always)]
    pub(crate) fn map<M>(self, f: impl Fn(N) -> M) -> Xy<M> {
        Xy { x: f(self.x), y: f(self.y) }
    }

    #[inline(always)]
    pub(crate) fn swapped(self) -> Self {
        Self { x: self.y, y: self.x }
    }

    #[inline(always)]
    pub(crate) fn magnitude(self) -> Self {
        Self { x: self.x.magnitude(), y: self.y.magnitude() }
    }

    #[inline(always)]
    pub(crate) fn larger(self, other: Self) -> Self {
        Self { x: self.x.larger(other.x), y: self.y.larger(other.y) }
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> N {
        self.x + self.y
    }
}

impl<N: Real> Xy<N> {
    /// `point − origin`, which is exact in double-double.
    #[inline(always)]
    pub(crate) fn between(origin: DVec2, point: DVec2) -> Self {
        Self::from(point) - Self::from(origin)
    }

    #[inline(always)]
    pub(crate) fn rounded(self) -> DVec2 {
        DVec2::new(self.x.rounded(), self.y.rounded())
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

componentwise!(Add add, Sub sub, Mul mul);

impl<N: Number> Mul<N> for Xy<N> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: N) -> Self {
        self * Self::splat(factor)
    }
}
