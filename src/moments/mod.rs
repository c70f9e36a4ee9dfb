//! The moments of a region up to second order.

mod algebra;
mod measure;
mod properties;
mod second;

use core::fmt;
use core::marker::PhantomData;

use glam::{DVec2, Vec2, dvec2};
pub use properties::*;
pub(crate) use {measure::*, second::*};

use crate::error::{Error, Result};
use crate::kernel::Central;
use crate::math::{
    IntoVertex, MAX_COORDINATE, Precision, Vertex, Widen, higher, in_domain, narrow, power_of_two,
    two_sum,
};

/// The area, centroid and second moments of a region.
///
/// Polygons, clips and quadratures all yield this type. The area is always positive and the
/// second moments are about the centroid (cx, cy). Everything is held in `f64`, relative to a
/// point near the region, so sums keep their digits far from the origin. Every method is O(1).
///
/// With a [weight](Self::weighted) or a density, read "mass" for "area" and dm for dA.
///
/// ```
/// use planimeter::{Polygon, glam::dvec2};
///
/// // A steel strip under an aluminium one.
/// let steel = Polygon::rectangle(dvec2(0., 0.), dvec2(4., 1.))?.moments().weighted(7.8)?;
/// let aluminium = Polygon::rectangle(dvec2(0., 1.), dvec2(4., 2.))?.moments().weighted(2.6)?;
/// let both = steel + aluminium;
/// assert!(both.centroid().abs_diff_eq(dvec2(2., 0.75), 1e-12));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy)]
#[doc(alias("second moment of area", "area moment of inertia"))]
pub struct Moments<V> {
    pub(crate) anchor: DVec2,
    /// From the anchor to the centroid.
    pub(crate) offset: DVec2,
    pub(crate) area: f64,
    pub(crate) second: SecondMoments,
    precision: PhantomData<V>,
}

/// Moments as the code under the public calls holds them, whatever the caller's precision.
pub(crate) type DMoments = Moments<DVec2>;

/// The largest area or second moment. Their squares are still finite.
const MAX_MOMENT: f64 = power_of_two(500);

impl<V: Vertex> Moments<V> {
    /// Moments from known figures, such as a disc's or a catalogue section's.
    ///
    /// # Errors
    /// [`Error::ImpossibleMoments`] unless the area is positive, `ixx` and `iyy` are not
    /// negative, `ixy`² ≤ `ixx`·`iyy` up to rounding, and all are finite.
    ///
    /// ```
    /// use planimeter::Moments;
    /// use std::f64::consts::PI;
    ///
    /// let unit_disc = Moments::new(PI, [0., 0.], PI / 4., PI / 4., 0.)?;
    /// assert_eq!(unit_disc.moment_of_inertia(1.), 0.5);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn new(
        area: V::Scalar,
        centroid: impl IntoVertex<V>,
        ixx: V::Scalar,
        iyy: V::Scalar,
        ixy: V::Scalar,
    ) -> Result<Self, Error> {
        let second = SecondMoments { xx: iyy.widen(), yy: ixx.widen(), xy: ixy.widen() };
        let centroid = centroid.into_vertex().widen();
        Ok(DMoments::anchored(centroid, DVec2::ZERO, area.widen(), second).possible()?.cast())
    }

    /// The same figures, to be read in another precision.
    #[inline]
    pub(crate) fn cast<W>(self) -> Moments<W> {
        let Self { anchor, offset, area, second, .. } = self;
        Moments { anchor, offset, area, second, precision: PhantomData }
    }

    /// The same moments, to be read in `f64` with all the digits that were computed.
    #[inline]
    pub fn as_f64(&self) -> Moments<DVec2> {
        self.cast()
    }

    /// The same moments, to be read in `f32`.
    ///
    /// # Errors
    /// [`Error::Unrepresentable`] if they would overflow.
    pub fn as_f32(&self) -> Result<Moments<Vec2>, Error> {
        Ok(self.as_f64().representable(Precision::Single)?.cast())
    }

    /// A figure that grows with the area. In a sum that has passed the limit, it is infinite.
    #[inline]
    pub(crate) fn extensive(&self, figure: f64) -> f64 {
        let has_overflowed = higher(self.area, self.second.trace()) > MAX_MOMENT && figure != 0.0;
        if has_overflowed { figure * f64::INFINITY } else { figure }
    }

    /// A = ∫ dA.
    #[inline]
    pub fn area(&self) -> V::Scalar {
        narrow(self.extensive(self.area))
    }

    /// (cx, cy) = ∫ (x, y) dA / A.
    #[inline]
    #[doc(alias("center of mass", "centre of mass", "center of gravity"))]
    pub fn centroid(&self) -> V {
        narrow(self.anchor + self.offset)
    }

    /// The vector from `point` to the centroid: a lever arm.
    ///
    /// Far from the origin it keeps digits that `centroid() - point` loses.
    #[inline]
    pub fn centroid_from(&self, point: impl IntoVertex<V>) -> V {
        narrow(self.arm_from(point.into_vertex().widen()))
    }

    #[inline]
    fn arm_from(&self, point: DVec2) -> DVec2 {
        (self.anchor - point) + self.offset
    }

    /// ∫ (y − cy)² dA: the second moment about the horizontal axis through the centroid.
    #[inline]
    pub fn ixx(&self) -> V::Scalar {
        narrow(self.extensive(self.second.yy))
    }

    /// ∫ (x − cx)² dA: the second moment about the vertical axis through the centroid.
    #[inline]
    pub fn iyy(&self) -> V::Scalar {
        narrow(self.extensive(self.second.xx))
    }

    /// ∫ (x − cx)(y − cy) dA: the product moment.
    #[inline]
    pub fn ixy(&self) -> V::Scalar {
        narrow(self.extensive(self.second.xy))
    }

    /// `ixx + iyy`: the polar moment about the centroid.
    #[inline]
    pub fn polar(&self) -> V::Scalar {
        narrow(self.extensive(self.second.trace()))
    }

    /// ∫ |p − `point`|² dA: the polar moment about any point.
    #[inline]
    #[doc(alias("parallel axis", "steiner"))]
    pub fn polar_about(&self, point: impl IntoVertex<V>) -> V::Scalar {
        let arm = self.arm_from(point.into_vertex().widen());
        narrow(self.extensive(self.second.trace() + self.area * arm.length_squared()))
    }

    /// The matrix with `ixx` and `iyy` on the diagonal and −`ixy` off it.
    #[inline]
    pub fn inertia_tensor(&self) -> V::Matrix {
        narrow(self.second.map(|entry| self.extensive(entry)).inertia_tensor())
    }

    /// The same matrix for axes through `point`, such as a section's base.
    ///
    /// ```
    /// let wall = planimeter::Polygon::rectangle([0f32, 0.], [1., 3.])?.moments();
    /// assert_eq!(wall.inertia_tensor_about([0., 0.]).to_cols_array(), [9., -2.25, -2.25, 1.]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn inertia_tensor_about(&self, point: impl IntoVertex<V>) -> V::Matrix {
        let arm = self.arm_from(point.into_vertex().widen());
        let second = self.second + SecondMoments::of_point(arm) * self.area;
        narrow(second.map(|entry| self.extensive(entry)).inertia_tensor())
    }

    /// `mass`·`polar`/A: the inertia about the centroid of a body with this shape and mass.
    #[inline]
    #[doc(alias("angular inertia", "rotational inertia"))]
    pub fn moment_of_inertia(&self, mass: V::Scalar) -> V::Scalar {
        narrow(mass.widen() * self.gyration_squared())
    }

    /// The inertia about `point` of a body with this shape and mass.
    #[inline]
    pub fn moment_of_inertia_about(&self, mass: V::Scalar, point: impl IntoVertex<V>) -> V::Scalar {
        let (mass, arm) = (mass.widen(), self.arm_from(point.into_vertex().widen()));
        if mass == 0.0 {
            // The arm may overflow, and zero times infinity is NaN.
            return narrow(0.0);
        }
        narrow(mass * (self.gyration_squared() + arm.length_squared()))
    }

    #[inline]
    fn gyration_squared(&self) -> f64 {
        (self.second.trace() / self.area).min(f64::MAX)
    }

    /// The centre of mass, mass and inertia of a body with this shape and mass per unit area.
    #[inline]
    pub fn mass_properties(&self, density: V::Scalar) -> MassProperties<V> {
        MassProperties {
            center_of_mass: self.centroid(),
            mass: narrow(self.extensive(density.widen() * self.area)),
            inertia: narrow(self.extensive(density.widen() * self.second.trace())),
        }
    }

    /// (√(`ixx`/A), √(`iyy`/A)): the radii of gyration about the x and y axes.
    pub fn radii_of_gyration(&self) -> V {
        narrow((dvec2(self.second.yy, self.second.xx) / self.area).map(libm::sqrt))
    }

    /// √(`polar`/A): the radius of the hoop with the same mass and inertia.
    pub fn polar_radius_of_gyration(&self) -> V::Scalar {
        narrow(libm::sqrt(self.gyration_squared()))
    }

    /// The least and greatest second moments about an axis through the centroid.
    #[doc(alias("eigenvalues", "orientation"))]
    pub fn principal_axes(&self) -> PrincipalAxes<V> {
        let [min, max] = self.second.principal().map(|moment| narrow(self.extensive(moment)));
        let angle = narrow(self.second.long_axis_angle());
        PrincipalAxes { min, max, angle }
    }

    /// The solid ellipse with the same centroid and the same second moments per unit area.
    pub fn equivalent_ellipse(&self) -> Ellipse<V> {
        let semi_axis = |moment| narrow(2.0 * libm::sqrt(moment / self.area));
        let [minor, major] = self.second.principal().map(semi_axis);
        Ellipse::new(self.centroid(), [major, minor], narrow(self.second.long_axis_angle()))
    }

    /// How far apart two results are, whatever their units and position.
    ///
    /// It is the largest of the differences in area over the area, in centroid over the polar
    /// radius of gyration, and in `ixx`, `iyy` and `ixy` over the polar moment.
    pub fn relative_difference(&self, other: Self) -> V::Scalar {
        narrow(self.as_f64().difference_from(&other.cast()))
    }
}

impl DMoments {
    #[inline]
    pub(crate) fn anchored(anchor: DVec2, offset: DVec2, area: f64, second: SecondMoments) -> Self {
        Self { anchor, offset, area, second, precision: PhantomData }
    }

    /// The kernel's result for a fan about `anchor`.
    #[inline]
    pub(crate) fn from_central(anchor: DVec2, central: &Central<DVec2>) -> Self {
        let Central { area, centroid, squares, product, .. } = *central;
        let second = SecondMoments { xx: squares.x, yy: squares.y, xy: product.x };
        Self::anchored(anchor, centroid, area.x.abs(), second)
    }

    /// Undoes rounding that has left a piece's second moment negative in some direction.
    pub(crate) fn clamped(self) -> Self {
        Self { second: self.second.clamped(), ..self }
    }

    /// Refuses figures that no distribution of mass has.
    pub(crate) fn possible(self) -> Result<Self> {
        let SecondMoments { xx, yy, xy } = self.second;
        // Wide enough for figures that have been rounded to `f32`.
        let limit = || libm::sqrt(xx) * libm::sqrt(yy) * (1.0 + 1e-6) + 1e-12 * (xx + yy);
        let possible = self.area > 0.0
            && (self.second.is_definite() || xy.abs() <= limit())
            && self.is_bounded();
        possible.then_some(self).ok_or(Error::ImpossibleMoments)
    }

    /// Whether sums of such moments stay far from overflow.
    fn is_bounded(&self) -> bool {
        self.area <= MAX_MOMENT
            && self.second.trace() <= MAX_MOMENT
            && in_domain((self.anchor.abs() + self.offset.abs()) / MAX_COORDINATE)
    }

    /// Whether the second moments can be read without overflow. Then so can the area.
    #[inline]
    pub(crate) fn is_finite(&self, precision: Precision) -> bool {
        self.second.trace() <= MAX_MOMENT.min(precision.greatest())
    }

    /// Whether no second moment is negative by more than its error, as those of a crossed ring can be.
    #[inline]
    pub(crate) fn is_semidefinite(&self) -> bool {
        let SecondMoments { xx, yy, xy } = self.second;
        xy * xy <= xx * yy * (1.0 + 1e-11)
    }

    /// Whether the second moments are possible, and can be read with all their digits.
    #[inline]
    pub(crate) fn is_normal(&self, precision: Precision) -> bool {
        let least = precision.least();
        let SecondMoments { xx, yy, .. } = self.second;
        self.is_finite(precision) & self.is_semidefinite() & (xx >= least) & (yy >= least)
    }

    /// Refuses moments that would overflow when read.
    pub(crate) fn representable(self, precision: Precision) -> Result<Self> {
        let largest = (self.anchor + self.offset).abs().max_element().max(self.area);
        let fits =
            self.is_bounded() && self.is_finite(precision) && largest <= precision.greatest();
        fits.then_some(self).ok_or(Error::Unrepresentable)
    }

    /// Moments that were measured relative to `origin`, in the caller's own coordinates.
    pub(crate) fn seen_from(self, origin: DVec2) -> Self {
        let (anchor, lost) = two_sum(origin, self.anchor);
        Self::anchored(anchor, self.offset + lost, self.area, self.second)
    }

    fn difference_from(&self, other: &Self) -> f64 {
        let polar = self.second.trace().max(other.second.trace());
        let gyration = libm::sqrt(self.gyration_squared().max(other.gyration_squared()));
        let SecondMoments { xx, yy, xy } = self.second + other.second * -1.0;
        let differences = [
            (self.area - other.area).abs() / self.area.max(other.area),
            (other.arm_from(self.anchor) - self.offset).length() / gyration,
            xx.abs().max(yy.abs()).max(xy.abs()) / polar,
        ];
        differences.into_iter().fold(0.0, f64::max)
    }
}

/// Moments are equal if they read alike in `f64`.
impl<V> PartialEq for Moments<V> {
    fn eq(&self, other: &Self) -> bool {
        let figures =
            |moments: &Self| (moments.area, moments.anchor + moments.offset, moments.second);
        figures(self) == figures(other)
    }
}

impl<V> fmt::Debug for Moments<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moments")
            .field("area", &self.area)
            .field("centroid", &(self.anchor + self.offset))
            .field("ixx", &self.second.yy)
            .field("iyy", &self.second.xx)
            .field("ixy", &self.second.xy)
            .finish()
    }
}
