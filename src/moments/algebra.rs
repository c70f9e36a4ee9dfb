//! Weighting, adding, subtracting and moving moments.

use core::iter::Sum;
use core::ops::{Add, AddAssign};

use glam::{DAffine2, DVec2, dvec2};

use super::second::SecondMoments;
use super::{DMoments, MAX_MOMENT, Moments};
use crate::error::{Error, Result, require};
use crate::math::{DoubleDouble, Precision, Vertex, Widen, determinant, higher};

impl<V: Vertex> Moments<V> {
    /// The moments with dA scaled by `weight`: a density, or a ratio of elastic moduli.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless the weight is positive and finite;
    /// [`Error::Unrepresentable`] if the result overflows or vanishes.
    pub fn weighted(&self, weight: V::Scalar) -> Result<Self, Error> {
        Ok(self.as_f64().times(weight.widen(), V::PRECISION)?.cast())
    }

    /// The moments of what is left when `part` is taken away.
    ///
    /// The error is relative to the whole, so a small remainder has fewer good digits.
    ///
    /// # Errors
    /// [`Error::ImpossibleMoments`] if the remainder has negative moments, or an area under
    /// 1e-12 of the whole, which cannot be told from none.
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let plate = Polygon::rectangle([0., 0.], [4., 2.])?.moments();
    /// let notch = Polygon::rectangle([3., 0.], [4., 2.])?.moments();
    /// assert_eq!(plate.checked_sub(notch)?.area(), 6.);
    /// assert!(notch.checked_sub(plate).is_err());
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn checked_sub(&self, part: Self) -> Result<Self, Error> {
        Ok(self.as_f64().minus(&part.cast())?.cast())
    }

    /// The moments of the region's image under `transform`, mirrors and shears included.
    ///
    /// # Errors
    /// [`Error::SingularTransform`] if it flattens the plane, [`Error::InvalidArgument`] if it
    /// is not finite, and [`Error::Unrepresentable`] if the result overflows or vanishes.
    ///
    /// ```
    /// use planimeter::{Polygon, glam::{DAffine2, dvec2}};
    ///
    /// let square = Polygon::rectangle([0., 0.], [1., 1.])?.moments();
    /// let stretched = square.transformed(DAffine2::from_scale(dvec2(-6., 1.)))?;
    /// assert_eq!((stretched.area(), stretched.centroid()), (6., dvec2(-3., 0.5)));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn transformed(&self, transform: V::Affine) -> Result<Self, Error> {
        Ok(self.as_f64().image(&transform.widen(), V::PRECISION)?.cast())
    }
}

impl DMoments {
    pub(crate) fn times(&self, weight: f64, precision: Precision) -> Result<Self> {
        require(weight > 0.0 && weight.is_finite(), "weight", "positive and finite")?;
        Self { area: self.area * weight, second: self.second * weight, ..*self }
            .derived_from(self, precision)
    }

    fn plus(&self, other: &Self) -> Self {
        // The heavier one's anchor is the nearer to the joint centroid.
        let (heavy, light) = if self.area >= other.area { (self, other) } else { (other, self) };
        let mut sum = heavy.joined(light, 1.0);
        // A sum that overflows stays just past the limit, where every ratio of its figures is finite.
        let largest = higher(sum.area, sum.second.trace());
        if largest > 2.0 * MAX_MOMENT {
            let factor = 2.0 * MAX_MOMENT / largest;
            (sum.area, sum.second) = (sum.area * factor, sum.second * factor);
        }
        sum
    }

    fn minus(&self, part: &Self) -> Result<Self> {
        let rest = self.joined(part, -1.0);
        let SecondMoments { xx, yy, xy } = rest.second;
        let error = || 1e-12 * self.second.trace() * (self.area / rest.area);
        let least_moment = || 0.5 * (xx + yy) - dvec2(0.5 * (xx - yy), xy).length();
        if rest.area > 1e-12 * self.area
            && (rest.second.is_definite() || least_moment() >= -error())
        {
            rest.clamped().possible()
        } else {
            Err(Error::ImpossibleMoments)
        }
    }

    /// The parallel-axis theorem, with `other` counted `times` times.
    #[inline]
    pub(crate) fn joined(&self, other: &Self, times: f64) -> Self {
        let gap = other.arm_from(self.anchor) - self.offset;
        let area = self.area + times * other.area;
        let share = times * other.area / area;
        let second =
            self.second + other.second * times + SecondMoments::of_point(gap) * (self.area * share);
        Self::anchored(self.anchor, self.offset + gap * share, area, second)
    }

    fn image(&self, transform: &DAffine2, precision: Precision) -> Result<Self> {
        let (matrix, scale) = (transform.matrix2, determinant(*transform)?.abs());
        // What rounding takes from a distant anchor goes into the offset.
        let anchor = DoubleDouble::product(matrix.x_axis, DVec2::splat(self.anchor.x))
            + DoubleDouble::product(matrix.y_axis, DVec2::splat(self.anchor.y))
            + transform.translation.into();
        let (offset, second) =
            (matrix * self.offset + anchor.low, self.second.mapped(matrix) * scale);
        Self::anchored(anchor.high, offset, self.area * scale, second).derived_from(self, precision)
    }

    /// Refuses a result that overflows, or that has lost digits to underflow which `source` had.
    #[inline]
    fn derived_from(self, source: &Self, precision: Precision) -> Result<Self> {
        let is_readable = |m: &Self| m.area.min(m.second.trace()) >= precision.least();
        let fits = is_readable(&self) || (!is_readable(source) && self.area >= f64::MIN_POSITIVE);
        (fits && source.is_bounded()).then_some(()).ok_or(Error::Unrepresentable)?;
        self.representable(precision)
    }
}

/// The moments of two regions together. Where they overlap, the overlap counts twice.
///
/// As with any `f32` sum, a result past `f32::MAX` reads as infinite. So does one past 2⁵⁰⁰ in
/// `f64`. Its centroid and axes can still be read.
impl<V: Vertex> Add for Moments<V> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.as_f64().plus(&other.cast()).cast()
    }
}

impl<V: Vertex> AddAssign for Moments<V> {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// The moments of any number of regions together; `None` for none, which have no centroid.
///
/// ```
/// use planimeter::{Moments, Polygon};
///
/// let steps = [1., 2., 3.].map(|x| Polygon::rectangle([x, 0.], [x + 1., x]).unwrap());
/// let stairs: Option<Moments<_>> = steps.iter().map(Polygon::moments).sum();
/// assert_eq!(stairs.unwrap().area(), 6.);
/// ```
impl<V: Vertex> Sum<Moments<V>> for Option<Moments<V>> {
    fn sum<I: Iterator<Item = Moments<V>>>(parts: I) -> Self {
        parts.reduce(Add::add)
    }
}
