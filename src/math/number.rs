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
    /// Whether this is made of double-doubles.
    const EXTENDED: bool = false;

    /// `value` in this type. SIMD types need `self` as proof that the CPU has them.
    fn constant(self, value: f64) -> Self;
    /// 1 or −1, by the sign bit.
    fn sign(self) -> Self;
    /// The absolute value, good enough for an error bound.
    fn magnitude(self) -> Self;
    /// The larger of two magnitudes.
    fn larger(self, other: Self) -> Self;

    /// The smaller of two magnitudes.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn smaller(self, other: Self) -> Self {
        -(-self).larger(-other)
    }

    /// `self · factor + term` with one rounding, if the CPU has an instruction for that.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn fused(self, _factor: Self, _term: Self) -> Option<Self> {
        None
    }

    /// `self - other`, with an error that is relative to the result in either tier.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn minus(self, other: Self) -> Self {
        self - other
    }
}

/// An x and a y, or several of each.
pub(crate) trait Pair: Number {
    /// (y, x).
    fn swapped(self) -> Self;

    /// (x − y, y − x).
    #[cfg_attr(not(unoptimised), inline(always))]
    fn difference(self) -> Self {
        (self - self.swapped()).opposed()
    }

    /// A pair whose y is −x, in a form that lets the compiler compute only x.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn opposed(self) -> Self {
        self
    }

    /// (x + y, x + y).
    #[cfg_attr(not(unoptimised), inline(always))]
    fn total(self) -> Self {
        self + self.swapped()
    }
}

/// A single number, plain or double-double.
pub(crate) trait Real: Number + From<f64> + PartialOrd {
    /// The nearest `f64`.
    fn rounded(self) -> f64;
}

/// The lesser of two numbers, in one instruction, where `min` spends three on NaN.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn lower<N: PartialOrd>(a: N, b: N) -> N {
    if a < b { a } else { b }
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn higher<N: PartialOrd>(a: N, b: N) -> N {
    if a > b { a } else { b }
}

/// Implements methods of [`Number`] or [`Pair`], each as one expression.
macro_rules! methods {
    ($($method:ident($a:ident $(, $b:ident: $type:ty)?) = $value:expr;)*) => {$(
        #[cfg_attr(not(unoptimised), inline(always))]
        fn $method(self $(, $b: $type)?) -> Self {
            let $a = self;
            $value
        }
    )*};
}
pub(crate) use methods;

impl Number for f64 {
    methods! {
        constant(_a, value: f64) = value;
        sign(a) = 1f64.copysign(a);
        magnitude(a) = a.abs();
        larger(a, b: Self) = higher(a, b);
    }
}

impl Real for f64 {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn rounded(self) -> f64 {
        self
    }
}

impl Number for DVec2 {
    methods! {
        constant(_a, value: f64) = Self::splat(value);
        sign(a) = Self::ONE.copysign(a);
        magnitude(a) = a.abs();
        larger(a, b: Self) = a.max(b);
    }
}

impl Pair for DVec2 {
    methods! { swapped(a) = Self::new(a.y, a.x); }
}

/// A vector of any kind of number. Its operators work on each component.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Xy<N> {
    pub(crate) x: N,
    pub(crate) y: N,
}

impl<N: Number> Number for Xy<N> {
    const EXTENDED: bool = N::EXTENDED;

    methods! {
        constant(a, value: f64) = Self { x: a.x.constant(value), y: a.y.constant(value) };
        sign(a) = Self { x: a.x.sign(), y: a.y.sign() };
        magnitude(a) = Self { x: a.x.magnitude(), y: a.y.magnitude() };
        larger(a, b: Self) = Self { x: a.x.larger(b.x), y: a.y.larger(b.y) };
        minus(a, b: Self) = Self { x: a.x.minus(b.x), y: a.y.minus(b.y) };
    }
}

impl<N: Number> Pair for Xy<N> {
    methods! {
        swapped(a) = Self { x: a.y, y: a.x };
        opposed(a) = Self { x: a.x, y: -a.x };
    }
}

impl<N: Real> From<DVec2> for Xy<N> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn from(point: DVec2) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

/// Implements operators for a type that is generic over a kind of number.
macro_rules! operators {
    ($type:ident<$N:ident: $bound:ident>: $($trait:ident::$method:ident($a:ident $(, $b:ident)?) = $value:expr;)*) => {$(
        impl<$N: $bound> core::ops::$trait for $type<$N> {
            type Output = Self;
            $crate::math::methods! { $method($a $(, $b: Self)?) = $value; }
        }
    )*};
}
pub(crate) use operators;

operators!(Xy<N: Number>:
    Neg::neg(a) = Self { x: -a.x, y: -a.y };
    Add::add(a, b) = Self { x: a.x + b.x, y: a.y + b.y };
    Sub::sub(a, b) = Self { x: a.x - b.x, y: a.y - b.y };
    Mul::mul(a, b) = Self { x: a.x * b.x, y: a.y * b.y };
    Div::div(a, b) = Self { x: a.x / b.x, y: a.y / b.y };
);

/// The places of the bits that are set, from the lowest.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
