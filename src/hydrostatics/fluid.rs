//! Buoyancy and drag on a posed body.

use core::marker::PhantomData;

use glam::DVec2;

use super::body::{Body, Buoyancy, Load};
use super::drag::{Motion, Resistance};
use super::surface::{Immersion, Surface};
use crate::error::{Error, require};
use crate::math::{IntoVertex, Precision, Vertex, narrow};
use crate::polygon::Polygon;

/// A fluid under gravity, which lifts bodies and slows them.
///
/// Under a flat surface, each force costs O(n) and allocates nothing. Under a wave of m points it
/// costs O(log m) more, visits the points that the hull spans, and allocates if the hull is near
/// the surface.
///
/// ```
/// use planimeter::hydrostatics::{Body, Fluid};
/// use planimeter::{HalfPlane, Polygon, glam::{Affine2, vec2}};
///
/// // On a screen, y and gravity point down, and the water is at greater y.
/// let river = Fluid::new(1., [0., 500.])?.with_current([40., 0.])?;
/// let barrel = Polygon::rectangle(vec2(-8., -8.), vec2(8., 8.))?;
/// let body = Body::at_rest(Affine2::from_translation(vec2(0., 300.)), barrel.mass_properties(0.5));
/// let load = river.load(&barrel, &body, HalfPlane::above(300.), 1. / 60.)?;
/// assert!(load.force.x > 0. && load.force.y == -64_000.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "water")]
pub struct Fluid<V> {
    density: f64,
    gravity: DVec2,
    current: DVec2,
    resistance: Resistance,
    precision: PhantomData<V>,
}

impl<V: Vertex> Fluid<V> {
    /// A still fluid with this mass per unit area.
    ///
    /// Its [drag coefficients](Self::with_drag) are 1 and 0.01, and it has no
    /// [damping](Self::with_damping).
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the density is negative, or an argument is not finite.
    pub fn new(density: V::Scalar, gravity: impl IntoVertex<V>) -> Result<Self, Error> {
        let (density, gravity) =
            (amount(density.widen(), "density")?, gravity.into_vertex().widen());
        require(gravity.is_finite(), "gravity", "finite")?;
        let resistance = Resistance { across: 0.25, along: 0.005, linear: 0.0 };
        Ok(Self { density, gravity, current: DVec2::ZERO, resistance, precision: PhantomData })
    }

    /// Sets the two coefficients of quadratic drag, which have no units.
    ///
    /// At speed v, a plate of length l feels ½·density·`pressure`·l·v² face on, half on each
    /// face. Edge on, each face feels ½·density·`friction`·l·v².
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if either is negative or not finite.
    pub fn with_drag(mut self, pressure: V::Scalar, friction: V::Scalar) -> Result<Self, Error> {
        self.resistance.across = 0.25 * amount(pressure.widen(), "pressure")?;
        self.resistance.along = 0.5 * amount(friction.widen(), "friction")?;
        Ok(self)
    }

    /// Adds linear drag: −density·`speed`·velocity on each unit of wetted length.
    ///
    /// Quadratic drag fades with the motion, so a body needs this to come to rest. With a tenth
    /// of √(gravity·draft), the bobbing halves every few cycles.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the speed is negative or not finite.
    pub fn with_damping(mut self, speed: V::Scalar) -> Result<Self, Error> {
        self.resistance.linear = amount(speed.widen(), "speed")?;
        Ok(self)
    }

    /// Sets the fluid's own velocity, against which drag is measured.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if it is not finite.
    pub fn with_current(mut self, current: impl IntoVertex<V>) -> Result<Self, Error> {
        self.current = current.into_vertex().widen();
        require(self.current.is_finite(), "current", "finite")?;
        Ok(self)
    }

    /// The mass per unit area. A body's mass over this is the area that it displaces at rest.
    pub fn density(&self) -> V::Scalar {
        narrow(self.density)
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> V {
        narrow(self.gravity)
    }

    /// The weight of the fluid displaced, acting against gravity at the wet centroid.
    ///
    /// The surface decides what is wet, and gravity alone sets the direction. Of the body, only
    /// the pose and the centre of mass matter.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if those are not finite, [`Error::SingularTransform`] or
    /// [`Error::TooThin`] if the pose flattens the hull, and [`Error::Unrepresentable`] if a
    /// result overflows.
    ///
    /// ```
    /// use planimeter::hydrostatics::{Body, Fluid};
    /// use planimeter::{HalfPlane, Polygon, glam::{Affine2, vec2}};
    ///
    /// let hull = Polygon::rectangle(vec2(0., 0.), vec2(4., 2.))?;
    /// let mut body = Body::at_rest(Affine2::IDENTITY, hull.mass_properties(1.));
    /// body.mass_properties.center_of_mass = vec2(1., 1.);
    /// let lift = Fluid::new(1., [0., -10.])?.buoyancy(&hull, &body, HalfPlane::below(1.))?;
    /// assert_eq!((lift.center, lift.force, lift.torque), (Some(vec2(2., 0.5)), vec2(0., 40.), 40.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("archimedes", "upthrust"))]
    pub fn buoyancy<'a>(
        &self,
        hull: &Polygon<V>,
        body: &Body<V>,
        surface: impl Into<Surface<'a, V>>,
    ) -> Result<Buoyancy<V>, Error> {
        let Some((area, arm)) = Immersion::new(hull, body, surface.into())?.displacement()? else {
            return Ok(Buoyancy::default());
        };
        let Load { force, torque } = rounded::<V>(self.lift(area, arm))?;
        let (pose, center_of_mass) = body.frame();
        let center: V = narrow(pose.translation + (pose.matrix2 * center_of_mass + arm));
        let area: V::Scalar = narrow(area);
        let fits = area.widen().is_finite() && center.widen().is_finite();
        fits.then_some(Buoyancy { area, center: Some(center), force, torque })
            .ok_or(Error::Unrepresentable)
    }

    /// The drag on the wetted edges, to be applied for `time_step`.
    ///
    /// It is integrated exactly along each edge, so it damps spin too. The waterline has none,
    /// and no edge shelters another. Where a whole step of it would reverse the motion, it is
    /// scaled down, so it never adds kinetic energy relative to the fluid, however light the
    /// body. A step of zero gives the drag at this instant.
    ///
    /// # Errors
    /// As for [`buoyancy`](Self::buoyancy); and [`Error::InvalidArgument`] if a velocity or the
    /// step is not finite, the step is negative, or the mass or inertia is not positive.
    ///
    /// ```
    /// use planimeter::hydrostatics::{Body, Fluid};
    /// use planimeter::{HalfPlane, Polygon, glam::{Affine2, Vec2, vec2}};
    ///
    /// let square = Polygon::rectangle(vec2(-1., -1.), vec2(1., 1.))?;
    /// let mut body = Body::at_rest(Affine2::IDENTITY, square.mass_properties(1.));
    /// body.angular_velocity = 2.;
    /// let water = Fluid::new(1., [0., -10.])?.with_drag(1., 0.)?;
    /// let drag = water.drag(&square, &body, HalfPlane::below(5.), 1. / 60.)?;
    /// assert_eq!((drag.force, drag.torque), (Vec2::ZERO, -2.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias = "resistance")]
    pub fn drag<'a>(
        &self,
        hull: &Polygon<V>,
        body: &Body<V>,
        surface: impl Into<Surface<'a, V>>,
        time_step: V::Scalar,
    ) -> Result<Load<V>, Error> {
        let motion = self.motion(body, time_step)?;
        let immersion = Immersion::new(hull, body, surface.into())?;
        rounded(self.resist(&immersion, body, motion, time_step))
    }

    /// [`buoyancy`](Self::buoyancy) plus [`drag`](Self::drag): all that a game applies in a step.
    ///
    /// The body's own weight is not included. The [module](super) has an example.
    ///
    /// # Errors
    /// As for [`drag`](Self::drag).
    #[doc(alias = "forces")]
    pub fn load<'a>(
        &self,
        hull: &Polygon<V>,
        body: &Body<V>,
        surface: impl Into<Surface<'a, V>>,
        time_step: V::Scalar,
    ) -> Result<Load<V>, Error> {
        let motion = self.motion(body, time_step)?;
        let immersion = Immersion::new(hull, body, surface.into())?;
        let Some((area, arm)) = immersion.displacement()? else { return Ok(Load::default()) };
        let (lift, drag) = (self.lift(area, arm), self.resist(&immersion, body, motion, time_step));
        rounded(Load { force: lift.force + drag.force, torque: lift.torque + drag.torque })
    }

    #[inline]
    fn lift(&self, area: f64, arm: DVec2) -> Load<DVec2> {
        let force = DVec2::ZERO - self.gravity * (self.density * area);
        Load { force, torque: arm.perp_dot(force) }
    }

    /// Checks all that drag needs, wet or dry, so that a mistake shows on the first frame.
    #[inline]
    fn motion(&self, body: &Body<V>, time_step: V::Scalar) -> Result<Motion, Error> {
        let (velocity, spin) = (body.velocity.widen(), body.angular_velocity.widen());
        require(velocity.is_finite(), "velocity", "finite")?;
        require(spin.is_finite(), "angular_velocity", "finite")?;
        require(body.mass_properties.mass.widen() > 0.0, "mass", "positive")?;
        require(body.mass_properties.inertia.widen() > 0.0, "inertia", "positive")?;
        amount(time_step.widen(), "time_step")?;
        Ok(Motion { velocity: velocity - self.current, spin })
    }

    #[inline(always)]
    fn resist(
        &self,
        immersion: &Immersion<'_, V>,
        body: &Body<V>,
        motion: Motion,
        time_step: V::Scalar,
    ) -> Load<DVec2> {
        let sum = immersion.drag(&self.resistance, motion);
        let drag = Load { force: sum.force * self.density, torque: sum.torque * self.density };
        let (mass, inertia) = (body.mass_properties.mass, body.mass_properties.inertia);
        let share = motion.safe_share(drag, mass.widen(), inertia.widen(), time_step.widen());
        Load { force: drag.force * share, torque: drag.torque * share }
    }
}

#[inline]
fn amount(value: f64, name: &'static str) -> Result<f64, Error> {
    require((0.0..=f64::MAX).contains(&value), name, "finite and not negative").map(|()| value)
}

#[inline]
fn rounded<V: Vertex>(load: Load<DVec2>) -> Result<Load<V>, Error> {
    let load = Load::<V> { force: narrow(load.force), torque: narrow(load.torque) };
    let fits = load.force.widen().is_finite() && load.torque.widen().is_finite();
    fits.then_some(load).ok_or(Error::Unrepresentable)
}
