//! Weighting, adding, subtracting and moving moments.

use core::iter::Sum;
use core::ops::{Add, AddAssign};

use glam::{DVec2, dvec2};

use super::tensor::Tensor;
use super::{MAX_MOMENT, Moments};
use crate::error::{Error, require};
use crate::kernel::Tier;
use crate::math::{DoubleDouble, Limits, Precision, Vertex, Xy, determinant, higher};

impl<V: Vertex> Moments<V> {
    /// The moments with dA scaled by `weight`: a density, or a ratio of elastic moduli.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless the weight is positive and finite;
    /// [`Error::Unrepresentable`] if the result overflows or vanishes.
    pub fn weighted(&self, weight: V::Scalar) -> Result<Self, Error> {
        let weight = weight.widen();
        require(weight > 0.0 && weight.is_finite(), "weight", "positive and finite")?;
        Self { area: self.area * weight, tensor: self.tensor * weight, ..*self }.derived_from(self)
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
        let rest = self.joined(&part, -1.0);
        let Tensor { xx, yy, xy } = rest.tensor;
        let error = || 1e-12 * self.tensor.trace() * (self.area / rest.area);
        let least_moment = || 0.5 * (xx + yy) - dvec2(0.5 * (xx - yy), xy).length();
        if rest.area > 1e-12 * self.area
            && (rest.tensor.is_definite() || least_moment() >= -error())
        {
            Self { tensor: rest.tensor.clamped(), ..rest }.possible()
        } else {
            Err(Error::ImpossibleMoments)
        }
    }

    /// Refuses a result that overflows, or that has lost digits to underflow which `source` had.
    #[inline]
    fn derived_from(self, source: &Self) -> Result<Self, Error> {
        let is_readable = |m: &Self| m.area.min(m.tensor.trace()) >= V::Scalar::LEAST;
        let fits = is_readable(&self) || (!is_readable(source) && self.area >= f64::MIN_POSITIVE);
        (fits && source.is_bounded()).then_some(self).ok_or(Error::Unrepresentable)?.representable()
    }

    /// The parallel-axis theorem, with `other` counted `times` times.
    #[inline]
    pub(crate) fn joined(&self, other: &Self, times: f64) -> Self {
        let gap = other.arm_from(self.anchor) - self.offset;
        let area = self.area + times * other.area;
        let share = times * other.area / area;
        let tensor =
            self.tensor + other.tensor * times + Tensor::of_point(gap) * (self.area * share);
        Self::anchored(self.anchor, self.offset + gap * share, area, tensor)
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
        let transform = transform.widen();
        let scale = determinant(transform)?.abs();
        // What rounding takes from a distant anchor goes into the offset.
        let matrix = transform.matrix2;
        let [x, y] = self.anchor.to_array().map(DVec2::splat);
        let exact = Xy::<DoubleDouble>::from;
        let anchor = exact(matrix.x_axis) * exact(x)
            + exact(matrix.y_axis) * exact(y)
            + exact(transform.translation);
        let offset = matrix * self.offset + dvec2(anchor.x.low, anchor.y.low);
        let tensor = self.tensor.mapped(matrix) * scale;
        Self::anchored(anchor.rounded(), offset, self.area * scale, tensor).derived_from(self)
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
        // The heavier one's anchor is the nearer to the joint centroid.
        let (heavy, light) =
            if self.area >= other.area { (&self, &other) } else { (&other, &self) };
        let mut sum = heavy.joined(light, 1.0);
        // It stays just past the limit, where every ratio of its figures is still finite.
        let largest = higher(sum.area, sum.tensor.trace());
        if largest > 2.0 * MAX_MOMENT {
            let factor = overflow_factor(largest);
            (sum.area, sum.tensor) = (sum.area * factor, sum.tensor * factor);
        }
        sum
    }
}

#[cold]
fn overflow_factor(largest: f64) -> f64 {
    2.0 * MAX_MOMENT / largest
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
