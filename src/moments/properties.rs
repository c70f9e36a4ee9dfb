//! Plain results that are read off [`Moments`](crate::Moments).

use crate::math::{Vertex, Widen, direction, narrow};

/// What a physics engine needs of a rigid body, in the order that Rapier takes it.
///
/// ```
/// use planimeter::{Polygon, glam::vec2};
///
/// let body = Polygon::rectangle(vec2(0., 0.), vec2(4., 2.))?.mass_properties(3.);
/// assert_eq!((body.center_of_mass, body.mass, body.inertia), (vec2(2., 1.), 24., 40.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties<V: Vertex> {
    /// ∫ p dm / m.
    pub center_of_mass: V,
    /// m = ∫ dm.
    pub mass: V::Scalar,
    /// ∫ |p − `center_of_mass`|² dm.
    pub inertia: V::Scalar,
}

/// The two perpendicular axes through the centroid about which the product moment vanishes.
///
/// The second moment is least about the long axis. Structural tables call `max` I₁₁, and give
/// the direction of its axis, which is the [short one](Self::short_axis).
///
/// ```
/// use planimeter::Polygon;
///
/// let post = Polygon::rectangle([0f32, 0.], [1., 12.])?.moments().principal_axes();
/// assert_eq!((post.min, post.max, post.angle.to_degrees()), (1., 144., 90.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PrincipalAxes<V: Vertex> {
    /// The second moment about the long axis. Never negative.
    pub min: V::Scalar,
    /// The second moment about the short axis.
    pub max: V::Scalar,
    /// From the x axis to the long axis, in (−π/2, π/2].
    ///
    /// It is 0 for an isotropic shape, such as a square. A product moment under 1e-12 of the
    /// polar moment counts as zero, so rounding cannot flip an upright shape to −π/2.
    pub angle: V::Scalar,
}

impl<V: Vertex> PrincipalAxes<V> {
    /// The unit vector at [`angle`](Self::angle).
    pub fn long_axis(&self) -> V {
        narrow(direction(self.angle.widen()))
    }

    /// The unit vector a quarter turn counter-clockwise from the long axis.
    pub fn short_axis(&self) -> V {
        narrow(direction(self.angle.widen()).perp())
    }
}

/// An ellipse that sums up a shape's position, size and direction.
///
/// ```
/// use planimeter::Polygon;
///
/// let ellipse = Polygon::rectangle([0f32, 0.], [6., 2.])?.moments().equivalent_ellipse();
/// assert_eq!((ellipse.semi_major, ellipse.angle), (12f32.sqrt(), 0.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipse<V: Vertex> {
    /// The shape's centroid.
    pub center: V,
    /// Half the longest diameter.
    pub semi_major: V::Scalar,
    /// Half the shortest diameter.
    pub semi_minor: V::Scalar,
    /// The direction of the longest diameter, as in [`PrincipalAxes::angle`].
    pub angle: V::Scalar,
}

impl<V: Vertex> Ellipse<V> {
    pub(crate) fn new(center: V, [major, minor]: [V::Scalar; 2], angle: V::Scalar) -> Self {
        Self { center, semi_major: major, semi_minor: minor, angle }
    }
}
