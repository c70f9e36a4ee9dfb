//! The symmetric 2×2 matrix of second moments, and its principal axes.

use core::f64::consts::FRAC_PI_2;
use core::ops::{Add, Mul};

use glam::{DMat2, DVec2, dvec2};

/// Differences below this share of the trace are within the promised error, and must not turn an axis.
const ISOTROPY: f64 = 1e-12;

/// ∫x², ∫y² and ∫xy about the centroid. Fields are named for their integrands, so `xx` is `iyy`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SecondMoments {
    pub(crate) xx: f64,
    pub(crate) yy: f64,
    pub(crate) xy: f64,
}

impl SecondMoments {
    /// As the whole that a piece is judged by, these allow any error, so only its area is proved.
    pub(crate) const UNLIMITED: Self = Self { xx: f64::MAX, yy: f64::MAX, xy: 0.0 };

    /// The moments of a unit mass at `arm`: the term of the parallel-axis theorem.
    #[inline]
    pub(crate) fn of_point(arm: DVec2) -> Self {
        Self { xx: arm.x * arm.x, yy: arm.y * arm.y, xy: arm.x * arm.y }
    }

    #[inline]
    pub(crate) fn map(self, f: impl Fn(f64) -> f64) -> Self {
        Self { xx: f(self.xx), yy: f(self.yy), xy: f(self.xy) }
    }

    #[inline]
    pub(crate) fn trace(self) -> f64 {
        self.xx + self.yy
    }

    /// The second moment of distances along a vector, in its own units.
    pub(crate) fn along(self, axis: DVec2) -> f64 {
        axis.x * axis.x * self.xx + axis.y * axis.y * self.yy + 2.0 * axis.x * axis.y * self.xy
    }

    /// The inertia tensor, which has the product negated off the diagonal.
    #[inline]
    pub(crate) fn inertia_tensor(self) -> DMat2 {
        let product = 0.0 - self.xy;
        DMat2::from_cols(dvec2(self.yy, product), dvec2(product, self.xx))
    }

    /// M·S·Mᵀ: the moments of the same masses after each has moved by `matrix`.
    pub(crate) fn mapped(self, matrix: DMat2) -> Self {
        let apply = |row: DVec2| dvec2(self.xx, self.xy) * row.x + dvec2(self.xy, self.yy) * row.y;
        let (first, second) = (matrix.row(0), matrix.row(1));
        let (xx, yy) = (first.dot(apply(first)), second.dot(apply(second)));
        Self { xx, yy, xy: first.dot(apply(second)) }.clamped()
    }

    /// Whether the second moment is positive in every direction.
    pub(crate) fn is_definite(self) -> bool {
        self.xx > 0.0 && self.xy * self.xy < self.xx * self.yy
    }

    /// Undoes rounding that has left a thin shape's second moment negative in some direction.
    pub(crate) fn clamped(self) -> Self {
        if self.is_definite() {
            return self;
        }
        let (xx, yy) = (self.xx.max(0.0), self.yy.max(0.0));
        let limit = libm::sqrt(xx) * libm::sqrt(yy);
        let xy = self.xy.min(limit).max(-limit);
        Self { xx, yy, xy }
    }

    /// The eigenvalues, smaller first. Neither is negative.
    #[inline]
    pub(crate) fn principal(self) -> [f64; 2] {
        let radius = dvec2(0.5 * (self.xx - self.yy), self.xy).length();
        let larger = 0.5 * self.trace() + radius;
        if larger == 0.0 {
            return [0.0; 2];
        }
        // Through the determinant, a thin upright shape keeps the digits of its small moment.
        let smaller = (self.xx * self.yy - self.xy * self.xy) / larger;
        [smaller.max(0.0).min(larger), larger]
    }

    /// The direction of greatest variance, in (−π/2, π/2]; 0 if all directions are alike.
    pub(crate) fn long_axis_angle(self) -> f64 {
        let error = ISOTROPY * self.trace();
        if self.xy.abs() > error {
            0.5 * libm::atan2(2.0 * self.xy, self.xx - self.yy)
        } else if self.yy - self.xx > error {
            FRAC_PI_2
        } else {
            0.0
        }
    }
}

impl Add for SecondMoments {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self { xx: self.xx + other.xx, yy: self.yy + other.yy, xy: self.xy + other.xy }
    }
}

impl Mul<f64> for SecondMoments {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        self.map(|entry| entry * factor)
    }
}
