//! One side of a line.

use core::marker::PhantomData;

use glam::{DAffine2, DVec2, dvec2};

use crate::error::{Error, Result, require};
use crate::math::{
    IntoVertex, Line, MAX_CANCELLATION, Scalar, Vertex, Widen, determinant, in_domain, narrow,
};
use crate::moments::{DMoments, Moments};

/// The points p with (p − point)·normal ≤ 0: a line, and everything behind it.
///
/// The normal points out of the kept side and need not have unit length. It is kept as given,
/// since normalising would tilt it, and the side of a point is decided exactly. Every method
/// is O(1).
///
/// ```
/// use planimeter::{HalfPlane, glam::dvec2};
///
/// let water = HalfPlane::below(1.0);
/// assert!(water.contains(dvec2(7., 1.)));
/// assert_eq!(water.signed_distance(dvec2(7., -2.)), -3.);
///
/// let slope = HalfPlane::new([0., 0.], [3., 4.])?;
/// assert_eq!(slope.flipped().signed_distance([3., 4.]), -5.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("half-space", "halfspace", "waterline"))]
pub struct HalfPlane<V> {
    pub(crate) line: Line,
    precision: PhantomData<V>,
}

const IN_DOMAIN: &str = "finite and within ±2^100";

impl<V: Vertex> HalfPlane<V> {
    /// The side of the line through `point` from which `outward_normal` points away.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the point is out of the domain, or the normal is zero or
    /// not finite.
    #[inline]
    pub fn new(
        point: impl IntoVertex<V>,
        outward_normal: impl IntoVertex<V>,
    ) -> Result<Self, Error> {
        Line::with_normal(point.into_vertex().widen(), outward_normal.into_vertex().widen())
            .map(Self::behind)
    }

    /// The side to the left of the line from `from` to `to`, with y up: a swipe.
    ///
    /// Both points lie on the line exactly, so a cut between two vertices leaves no sliver.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the points are equal or out of the domain.
    ///
    /// ```
    /// use planimeter::HalfPlane;
    ///
    /// let swipe = HalfPlane::through([0.1, 0.7], [30.3, 1.9])?;
    /// assert!(swipe.contains([0., 5.]));
    /// assert_eq!(swipe.signed_distance([30.3, 1.9]), 0.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("from_points", "swipe"))]
    pub fn through(from: impl IntoVertex<V>, to: impl IntoVertex<V>) -> Result<Self, Error> {
        Line::between(from.into_vertex().widen(), to.into_vertex().widen()).map(Self::behind)
    }

    /// The points with y ≤ `level`.
    ///
    /// A NaN level keeps nothing, distances from it are NaN, and calls that can fail refuse it.
    #[inline]
    pub fn below<S: Scalar<Vertex = V>>(level: S) -> Self
    where
        V: Vertex<Scalar = S>,
    {
        Self::behind(Line::level(level.widen(), 1.0))
    }

    /// The points with y ≥ `level`: the water, where y points down. NaN is as for
    /// [`below`](Self::below).
    #[inline]
    pub fn above<S: Scalar<Vertex = V>>(level: S) -> Self
    where
        V: Vertex<Scalar = S>,
    {
        Self::behind(Line::level(level.widen(), -1.0))
    }

    #[inline]
    pub(crate) fn behind(line: Line) -> Self {
        Self { line, precision: PhantomData }
    }

    /// The other side of the same line.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self::behind(self.line.flipped())
    }

    /// This half-plane as a body sees it, where `pose` takes the body's points to the world.
    ///
    /// Moving one plane is cheaper than moving every vertex, and rounds none of them. The line
    /// itself moves by a rounding error, so it may no longer pass exactly through a given point.
    ///
    /// # Errors
    /// [`Error::SingularTransform`] or [`Error::InvalidArgument`] if the pose is singular or
    /// not finite, or the level is NaN.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon, glam::{Affine2, vec2}};
    ///
    /// let crate_shape = Polygon::rectangle(vec2(-1., -1.), vec2(1., 1.))?;
    /// let pose = Affine2::from_translation(vec2(500., 0.5));
    /// let water = HalfPlane::below(0f32).in_frame(pose)?;
    /// assert_eq!(crate_shape.clipped_moments(water).unwrap().area(), 1.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn in_frame(&self, pose: V::Affine) -> Result<Self, Error> {
        self.line.in_frame(&pose.widen()).map(Self::behind)
    }

    /// The same half-plane, for `f64` shapes.
    #[inline]
    pub fn as_f64(&self) -> HalfPlane<DVec2> {
        HalfPlane::behind(self.line)
    }

    /// The outward normal as given. One longer than 2¹⁰⁰ or shorter than 2⁻¹⁰⁰ comes back
    /// scaled by a power of two.
    #[inline]
    pub fn normal(&self) -> V {
        narrow(self.line.normal)
    }

    /// A point on the line: the one given, if one was, and otherwise rounded.
    #[inline]
    pub fn point(&self) -> V {
        narrow(self.line.point())
    }

    /// The distance from the line: negative on the kept side, and zero only on the line.
    #[inline]
    pub fn signed_distance(&self, point: impl IntoVertex<V>) -> V::Scalar {
        narrow(self.line.signed_distance(point.into_vertex().widen()))
    }

    /// Whether the point is on the kept side or on the line. Exact.
    #[inline]
    pub fn contains(&self, point: impl IntoVertex<V>) -> bool {
        self.line.holds(point.into_vertex().widen())
    }
}

impl<V: Vertex> Moments<V> {
    /// ∫ d² dA, where d is the distance from the line of `axis`: the second moment about any axis.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let plate = Polygon::rectangle([0f32, 0.], [4., 3.])?.moments();
    /// assert_eq!(plate.second_moment_about(HalfPlane::below(0.)), 36.);
    /// assert_eq!(plate.second_moment_about(HalfPlane::through([0., 0.], [4., 3.])?), 11.52);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("parallel axis", "inclined axis"))]
    pub fn second_moment_about(&self, axis: HalfPlane<V>) -> V::Scalar {
        narrow(second_moment_about(&self.cast(), &axis.line))
    }
}

fn second_moment_about(moments: &DMoments, axis: &Line) -> f64 {
    let up = axis.unit_normal();
    let distance = axis.signed_distance(moments.anchor) + moments.offset.dot(up);
    moments.extensive(moments.second.along(up).max(0.0) + moments.area * distance * distance)
}

impl Line {
    fn with_normal(point: DVec2, normal: DVec2) -> Result<Self> {
        require(in_domain(point), "point", IN_DOMAIN)?;
        Self::new(point, normal, 0.0)
    }

    pub(crate) fn between(from: DVec2, to: DVec2) -> Result<Self> {
        require(in_domain(from), "from", IN_DOMAIN)?;
        require(in_domain(to), "to", IN_DOMAIN)?;
        Self::through(from, to)
    }

    #[inline]
    pub(crate) fn level(y: f64, up: f64) -> Self {
        // An offset that cannot matter so far away marks a level that was NaN.
        let (y, offset) =
            if y.is_nan() { (-up * f64::MAX, -1.0) } else { (y.clamp(f64::MIN, f64::MAX), 0.0) };
        Self { anchor: dvec2(0.0, y), normal: dvec2(0.0, up), normal_tail: DVec2::ZERO, offset }
    }

    #[inline]
    pub(crate) fn is_nan(&self) -> bool {
        (self.anchor.y.abs() > 1e308) & (self.offset != 0.0)
    }

    pub(crate) fn in_frame(&self, pose: &DAffine2) -> Result<Self> {
        determinant(*pose)?;
        require(!self.is_nan(), "level", "a number")?;
        let normal = pose.matrix2.transpose() * self.normal;
        Self::new(DVec2::ZERO, normal, -self.height(pose.translation))
    }

    pub(crate) fn point(&self) -> DVec2 {
        self.anchor + self.normal * self.offset / self.normal.length_squared()
    }

    pub(crate) fn signed_distance(&self, point: DVec2) -> f64 {
        let height = self.height_within(point, 1.0 / MAX_CANCELLATION);
        height / if self.is_nan() { f64::NAN } else { self.normal.length() }
    }

    pub(crate) fn holds(&self, point: DVec2) -> bool {
        self.height(point) <= 0.0
    }
}
