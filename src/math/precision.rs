//! The caller's precision as a value, so that code which depends on it is compiled once.

use core::fmt::Debug;

use glam::{Affine2, DAffine2, DMat2, DVec2, Mat2, Vec2};

/// How a shape's points are stored and its results are rounded. Arithmetic is always in `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Precision {
    Single,
    #[default]
    Double,
}

impl Precision {
    #[inline]
    const fn choose(self, single: f32, double: f64) -> f64 {
        if matches!(self, Self::Single) { single as f64 } else { double }
    }

    /// The gap between 1 and the next number.
    #[inline]
    pub(crate) const fn epsilon(self) -> f64 {
        self.choose(f32::EPSILON, f64::EPSILON)
    }

    /// The least positive normal number.
    #[inline]
    pub(crate) const fn least(self) -> f64 {
        self.choose(f32::MIN_POSITIVE, f64::MIN_POSITIVE)
    }

    /// The greatest finite number.
    #[inline]
    pub(crate) const fn greatest(self) -> f64 {
        self.choose(f32::MAX, f64::MAX)
    }

    /// The nearest number of this precision.
    #[inline]
    pub(crate) fn round_number(self, number: f64) -> f64 {
        self.choose(number as f32, number)
    }

    /// The nearest point of this precision.
    #[inline]
    pub(crate) fn round(self, point: DVec2) -> DVec2 {
        if self == Self::Single { point.as_vec2().as_dvec2() } else { point }
    }

    /// The default tolerance among coordinates up to `magnitude`. `docs/accuracy.md` has the rule.
    ///
    /// A turn and a shift round a coordinate four times, by ε/2 each. That goes for a line as for a
    /// vertex, so a cut allows 4ε, and the two sides of a cut may then lie twice that apart.
    #[inline]
    pub(crate) fn tolerance(self, magnitude: f64) -> f64 {
        8.0 * self.epsilon() * magnitude
    }
}

/// Conversion to and from the `f64` form of a value.
pub(crate) trait Widen: Copy + Debug + PartialEq + Send + Sync + 'static {
    type Wide;
    const PRECISION: Precision;
    /// Converts exactly.
    fn widen(self) -> Self::Wide;
    /// Rounds to nearest.
    fn narrow(wide: Self::Wide) -> Self;
}

macro_rules! precisions {
    ($single:ty, $double:ty, $widen:expr, $narrow:expr) => {
        precisions!(@one Single, $single, $double, $widen, $narrow);
        precisions!(@one Double, $double, $double, |same| same, |same| same);
    };
    (@one $precision:ident, $type:ty, $wide:ty, $widen:expr, $narrow:expr) => {
        impl Widen for $type {
            type Wide = $wide;
            const PRECISION: Precision = Precision::$precision;
            #[inline]
            fn widen(self) -> $wide {
                $widen(self)
            }
            #[inline]
            fn narrow(wide: $wide) -> Self {
                $narrow(wide)
            }
        }
    };
}

precisions!(f32, f64, f64::from, |wide| wide as f32);
precisions!(Vec2, DVec2, Vec2::as_dvec2, DVec2::as_vec2);
precisions!(Mat2, DMat2, |m| Mat2::as_dmat2(&m), |m| DMat2::as_mat2(&m));
precisions!(Affine2, DAffine2, |a| Affine2::as_daffine2(&a), |a| DAffine2::as_affine2(&a));

/// Rounds a result to the caller's precision.
#[inline]
pub(crate) fn narrow<T: Widen>(wide: T::Wide) -> T {
    T::narrow(wide)
}

/// 2 to the power `exponent`, for normal results.
pub(crate) const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// The largest coordinate. Fourth powers then stay far from overflow.
pub(crate) const MAX_COORDINATE: f64 = power_of_two(100);

/// Whether both coordinates are in the domain, and so neither is NaN.
#[inline]
pub(crate) fn in_domain(point: DVec2) -> bool {
    (point.x.abs() <= MAX_COORDINATE) & (point.y.abs() <= MAX_COORDINATE)
}
