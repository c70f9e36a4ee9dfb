//! Buoyancy and drag on a posed body.

use core::marker::PhantomData;

use glam::{DVec2, DVec3, dvec3};

use super::body::{Body, Buoyancy, Load};
use super::step::Step;
use super::surface::{Immersion, Surface};
use super::walk::Resistance;
use crate::error::{Error, require};
use crate::math::{IntoVertex, Precision, Vertex, narrow};
use crate::polygon::Polygon;

/// A fluid under gravity, which lifts bodies and slows them.
///
/// No call allocates. Under a flat surface, each costs O(n), and skips what is dry. Under a wave,
/// each edge also visits the points that it spans, and in a pool, the pool's sides.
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
    /// Whether the waterline damps, as it does until the caller gives a damping.
    makes_waves: bool,
    precision: PhantomData<V>,
}

impl<V: Vertex> Fluid<V> {
    /// A still fluid with this mass per unit area.
    ///
    /// Its [drag coefficients](Self::with_drag) are 1 and 0.01. A floating body also loses its
    /// motion to the waves that it makes, so it comes to rest, in any units.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the density is negative, or an argument is not finite.
    pub fn new(density: V::Scalar, gravity: impl IntoVertex<V>) -> Result<Self, Error> {
        let (density, gravity) =
            (amount(density.widen(), "density")?, gravity.into_vertex().widen());
        require(gravity.is_finite(), "gravity", "finite")?;
        let resistance = Resistance { across: 0.25, along: 0.005, linear: 0.0 };
        let (current, precision) = (DVec2::ZERO, PhantomData);
        Ok(Self { density, gravity, current, resistance, makes_waves: true, precision })
    }

    /// Sets the two coefficients of quadratic drag, which have no units.
    ///
    /// At speed v, a plate of length l feels ½·density·`pressure`·l·v² face on, half on each
    /// face. Edge on, each face feels ½·density·`friction`·l·v².
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if either is negative or not finite.
    pub fn with_drag(self, pressure: V::Scalar, friction: V::Scalar) -> Result<Self, Error> {
        self.with_coefficients(pressure.widen(), friction.widen())
    }

    pub(crate) fn with_coefficients(mut self, pressure: f64, friction: f64) -> Result<Self, Error> {
        self.resistance.across = 0.25 * amount(pressure, "pressure")?;
        self.resistance.along = 0.5 * amount(friction, "friction")?;
        Ok(self)
    }

    /// Sets linear drag, −density·`speed`·velocity on each unit of wetted length, in place of the
    /// default damping at the waterline.
    ///
    /// It acts on sunken bodies too, like a thick fluid. Zero leaves only quadratic drag.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the speed is negative or not finite.
    pub fn with_damping(mut self, speed: V::Scalar) -> Result<Self, Error> {
        (self.resistance.linear, self.makes_waves) = (amount(speed.widen(), "speed")?, false);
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
    /// The surface decides what is wet, and gravity sets the direction, less the water's own
    /// acceleration if a wave carries that. Of the body, only the pose and the centre of mass matter.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if those are not finite or the level is NaN,
    /// [`Error::SingularTransform`] if the pose flattens the hull, and [`Error::Unrepresentable`] if a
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
        let immersion = Immersion::new(hull, body, surface.into(), self.gravity)?;
        let (area, moment, acceleration) = immersion.displacement(body.pose)?;
        if area <= 0.0 {
            return Ok(Buoyancy::default());
        }
        let thrust = (acceleration - immersion.turn * self.gravity) * self.density;
        let Load { force, torque } =
            rounded(&immersion, (thrust * area).extend(moment.perp_dot(thrust)))?;
        let center: V = narrow(immersion.in_world(moment / area));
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
    /// step is not finite, the step is negative, the mass is not positive, or the inertia is
    /// negative.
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
        let step = self.step(hull, body, surface.into(), time_step)?;
        rounded(&step.immersion, step.drag())
    }

    /// Buoyancy, drag and damping, to be held for `time_step`: all that a game applies in a step.
    ///
    /// It is the load at the end of the step, given that the body also falls under this fluid's
    /// gravity. So however light or small the body, it gains no energy, whether the engine takes
    /// the step at once or in substeps. A step of zero gives the load at this instant.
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
        let step = self.step(hull, body, surface.into(), time_step)?;
        rounded(&step.immersion, step.load())
    }

    /// Checks all that a step needs, wet or dry, so that a mistake shows on the first frame.
    #[inline(always)]
    fn step<'a>(
        &self,
        hull: &'a Polygon<V>,
        body: &Body<V>,
        surface: Surface<'a, V>,
        time_step: V::Scalar,
    ) -> Result<Step<'a, V>, Error> {
        let (velocity, spin) = (body.velocity.widen(), body.angular_velocity.widen());
        let (mass, inertia) =
            (body.mass_properties.mass.widen(), body.mass_properties.inertia.widen());
        require(velocity.is_finite(), "velocity", "finite")?;
        require(spin.is_finite(), "angular_velocity", "finite")?;
        require(mass > 0.0, "mass", "positive")?;
        require(inertia >= 0.0, "inertia", "positive, or zero for a body that cannot turn")?;
        let duration = amount(time_step.widen(), "time_step")?;
        let immersion = Immersion::new(hull, body, surface, self.gravity)?;
        let per_inertia = if inertia > 0.0 { inertia.recip() } else { 0.0 };
        let (turn, Self { density, resistance, makes_waves, .. }) = (immersion.turn, *self);
        Ok(Step {
            immersion,
            density,
            gravity: turn * self.gravity,
            current: turn * self.current,
            resistance,
            makes_waves,
            velocity: (turn * velocity).extend(spin),
            mobility: dvec3(mass.recip(), mass.recip(), per_inertia),
            duration,
        })
    }
}

#[cfg(feature = "serde")]
impl<V: Vertex> Fluid<V> {
    /// The current, the coefficients of pressure and friction, and the damping if it was set.
    pub(crate) fn settings(&self) -> (DVec2, [f64; 2], Option<f64>) {
        let Resistance { across, along, linear } = self.resistance;
        (self.current, [4.0 * across, 2.0 * along], (!self.makes_waves).then_some(linear))
    }
}

#[inline]
fn amount(value: f64, name: &'static str) -> Result<f64, Error> {
    require((0.0..=f64::MAX).contains(&value), name, "finite and not negative").map(|()| value)
}

#[inline(always)]
fn rounded<V: Vertex>(immersion: &Immersion<V>, load: DVec3) -> Result<Load<V>, Error> {
    let force = immersion.turn.transpose() * load.truncate() + 0.0;
    let load = Load::<V> { force: narrow(force), torque: narrow(load.z + 0.0) };
    let fits = load.force.widen().is_finite() && load.torque.widen().is_finite();
    fits.then_some(load).ok_or(Error::Unrepresentable)
}
