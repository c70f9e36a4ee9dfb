//! A body's state, and what a fluid does to it.

use core::iter::Sum;
use core::ops::{Add, AddAssign};

use glam::DVec2;

use crate::math::{Vertex, Widen, narrow};
use crate::moments::MassProperties;

/// Where a rigid body is, and how it moves.
///
/// ```
/// use planimeter::hydrostatics::Body;
/// use planimeter::{Polygon, glam::{Affine2, vec2}};
///
/// let hull = Polygon::rectangle(vec2(0., 0.), vec2(4., 2.))?;
/// let pose = Affine2::from_angle_translation(0.1, vec2(30., -1.));
/// let drifting = Body { velocity: vec2(2., 0.), ..Body::at_rest(pose, hull.mass_properties(600.)) };
/// assert_eq!(drifting.mass_properties.center_of_mass, vec2(2., 1.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body<V: Vertex> {
    /// Takes the hull's points to the world. It may scale and mirror them too.
    pub pose: V::Affine,
    /// With the centre of mass in the hull's own frame. The mass and inertia keep the load from
    /// overshooting. Give the true mass if the body can move along either axis, and an infinite one
    /// only if it is pinned. An inertia of zero or infinity means that it cannot turn.
    pub mass_properties: MassProperties<V>,
    /// Of the centre of mass, in the world.
    pub velocity: V,
    /// In radians per unit time, counter-clockwise.
    pub angular_velocity: V::Scalar,
}

impl<V: Vertex> Body<V> {
    /// A body that is not moving.
    pub fn at_rest(pose: V::Affine, mass_properties: MassProperties<V>) -> Self {
        Self { pose, mass_properties, velocity: V::default(), angular_velocity: narrow(0.0) }
    }

    #[inline]
    pub(super) fn widened(&self) -> Body<DVec2> {
        let MassProperties { center_of_mass, mass, inertia } = self.mass_properties;
        let (center_of_mass, mass, inertia) =
            (center_of_mass.widen(), mass.widen(), inertia.widen());
        Body {
            pose: self.pose.widen(),
            mass_properties: MassProperties { center_of_mass, mass, inertia },
            velocity: self.velocity.widen(),
            angular_velocity: self.angular_velocity.widen(),
        }
    }
}

/// The lift on a body, in the world. A dry body has zeros.
///
/// ```
/// use planimeter::hydrostatics::{Body, Fluid};
/// use planimeter::{HalfPlane, Polygon, glam::{Affine2, vec2}};
///
/// let hull = Polygon::rectangle(vec2(0., 0.), vec2(4., 2.))?;
/// let body = Body::at_rest(Affine2::IDENTITY, hull.mass_properties(1.));
/// let lift = Fluid::new(1., [0., -10.])?.buoyancy(&hull, &body, HalfPlane::below(-1.))?;
/// assert_eq!((lift.area, lift.center), (0., None));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Buoyancy<V: Vertex> {
    /// The area under the surface.
    pub area: V::Scalar,
    /// The centroid of that area, if there is any.
    #[doc(alias("center of buoyancy", "centre of buoyancy"))]
    pub center: Option<V>,
    /// −density·area·gravity, with gravity less the water's acceleration.
    pub force: V,
    /// The force's moment about the centre of mass, counter-clockwise.
    pub torque: V::Scalar,
}

/// A force to apply at the centre of mass, and a torque to apply with it.
///
/// ```
/// use planimeter::{glam::Vec2, hydrostatics::Load};
///
/// assert_eq!(Load::default(), Load { force: Vec2::ZERO, torque: 0. });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(alias = "wrench")]
pub struct Load<V: Vertex> {
    /// In the world.
    pub force: V,
    /// About the centre of mass, counter-clockwise.
    pub torque: V::Scalar,
}

impl Load<DVec2> {
    #[inline]
    pub(super) fn narrowed<V: Vertex>(self) -> Load<V> {
        Load { force: narrow(self.force), torque: narrow(self.torque) }
    }
}

/// Both loads together. Each must be about the same centre of mass.
impl<V: Vertex> Add for Load<V> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let force = narrow(self.force.widen() + other.force.widen());
        Self { force, torque: narrow(self.torque.widen() + other.torque.widen()) }
    }
}

impl<V: Vertex> AddAssign for Load<V> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<V: Vertex> Sum for Load<V> {
    fn sum<I: Iterator<Item = Self>>(loads: I) -> Self {
        loads.fold(Self::default(), Add::add)
    }
}

impl<V: Vertex> From<Buoyancy<V>> for Load<V> {
    fn from(Buoyancy { force, torque, .. }: Buoyancy<V>) -> Self {
        Self { force, torque }
    }
}
