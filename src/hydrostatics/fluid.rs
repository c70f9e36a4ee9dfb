//! Buoyancy and drag on a posed body.

use core::marker::PhantomData;

use glam::{DVec2, DVec3, dvec3};

use super::body::{Body, Buoyancy, Load};
use super::immersion::{Immersion, Scene};
use super::surface::Surface;
use super::trial::{Medium, Step};
use crate::error::{Error, Result, require};
use crate::kernel::Resistance;
use crate::math::{IntoVertex, Vertex, Widen, narrow};
use crate::polygon::{Polygon, Shape};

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
    medium: Medium,
    precision: PhantomData<V>,
}

impl<V: Vertex> Fluid<V> {
    /// A still fluid with this mass per unit area.
    ///
    /// Its [drag coefficients](Self::with_drag) are 1 and 0.01. A floating body also loses its
    /// motion to the waves that it makes, so it coasts and then comes to rest, in any units.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the density is negative, or an argument is not finite.
    pub fn new(density: V::Scalar, gravity: impl IntoVertex<V>) -> Result<Self, Error> {
        let (density, gravity) =
            (amount(density.widen(), "density")?, gravity.into_vertex().widen());
        require(gravity.is_finite(), "gravity", "finite")?;
        let resistance = Resistance { across: 0.25, along: 0.005, linear: 0.0 };
        let medium =
            Medium { density, gravity, current: DVec2::ZERO, resistance, makes_waves: true };
        Ok(Self { medium, precision: PhantomData })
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

    pub(crate) fn with_coefficients(mut self, pressure: f64, friction: f64) -> Result<Self> {
        self.medium.resistance.across = 0.25 * amount(pressure, "pressure")?;
        self.medium.resistance.along = 0.5 * amount(friction, "friction")?;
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
        (self.medium.resistance.linear, self.medium.makes_waves) =
            (amount(speed.widen(), "speed")?, false);
        Ok(self)
    }

    /// Sets the fluid's own velocity, against which drag is measured.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if it is not finite.
    pub fn with_current(mut self, current: impl IntoVertex<V>) -> Result<Self, Error> {
        self.medium.current = current.into_vertex().widen();
        require(self.medium.current.is_finite(), "current", "finite")?;
        Ok(self)
    }

    /// The mass per unit area. A body's mass over this is the area that it displaces at rest.
    pub fn density(&self) -> V::Scalar {
        narrow(self.medium.density)
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> V {
        narrow(self.medium.gravity)
    }

    /// The weight of the fluid displaced, acting against gravity at the wet centroid.
    ///
    /// The surface decides what is wet, and gravity sets the direction, less the water's own
    /// acceleration if a wave carries that. Of the body, only the pose and the centre of mass matter.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if those are not finite, the level is NaN, or gravity points
    /// out of the water, as it does with y down and a wave that is not [`flipped`](crate::Wave::flipped);
    /// [`Error::SingularTransform`] if the pose flattens the hull; and [`Error::Unrepresentable`] if a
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
        let lift = self.medium.buoyancy(&scene(hull, body, &surface.into()))?;
        let (area, center) = (narrow(lift.area), lift.center.map(narrow));
        Ok(Buoyancy { area, center, force: narrow(lift.force), torque: narrow(lift.torque) })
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
        let (surface, time_step) = (surface.into(), time_step.widen());
        let load =
            self.medium.over_step(&scene(hull, body, &surface), time_step, |step| step.drag());
        load.map(Load::narrowed)
    }

    /// Buoyancy, drag and damping, to be held for `time_step`: all that a game applies in a step.
    ///
    /// Give the body's own mass, whatever it carries. At rest it gets its whole buoyancy, so it bears
    /// cargo that the engine puts on it, down to an empty draft of twice gravity × `time_step`². A
    /// lighter hull floats its cargo, but too low. `docs/physics.md` has the figures.
    ///
    /// A free body is never thrown, however light or small. If the engine takes the step at once, the
    /// body gains no more energy than a step's fall gives. Substeps can carry a light one deeper than
    /// was foreseen, which lends it energy until it has risen again. A step of zero gives the load
    /// at this instant.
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
        let (surface, time_step) = (surface.into(), time_step.widen());
        let load =
            self.medium.over_step(&scene(hull, body, &surface), time_step, |step| step.load());
        load.map(Load::narrowed)
    }
}

#[cfg(feature = "serde")]
impl<V: Vertex> Fluid<V> {
    /// The current, the coefficients of pressure and friction, and the damping if it was set.
    pub(crate) fn settings(&self) -> (DVec2, [f64; 2], Option<f64>) {
        let Resistance { across, along, linear } = self.medium.resistance;
        let damping = (!self.medium.makes_waves).then_some(linear);
        (self.medium.current, [4.0 * across, 2.0 * along], damping)
    }
}

#[inline]
fn scene<'a, V: Vertex>(hull: &'a Polygon<V>, body: &Body<V>, at: &'a Surface<V>) -> Scene<'a> {
    Scene { hull: &hull.shape, body: body.widened(), surface: at.widened() }
}

#[inline]
fn amount(value: f64, name: &'static str) -> Result<f64> {
    require((0.0..=f64::MAX).contains(&value), name, "finite and not negative").map(|()| value)
}

impl Medium {
    fn buoyancy(&self, scene: &Scene) -> Result<Buoyancy<DVec2>> {
        Immersion::check(scene, self.gravity)?;
        let immersion = Immersion::new(scene, self.gravity);
        let (area, moment, acceleration) = immersion.displacement(&scene.body.pose)?;
        if area <= 0.0 {
            return Ok(Buoyancy::default());
        }
        let thrust = (acceleration - immersion.turn * self.gravity) * self.density;
        let Load { force, torque } =
            in_world(&immersion, (thrust * area).extend(moment.perp_dot(thrust)))?;
        let center = immersion.in_world(moment / area);
        check_fits(scene.hull, center, area)?;
        Ok(Buoyancy { area, center: Some(center), force, torque })
    }

    /// Checks all that a step needs, wet or dry, so that a mistake shows on the first frame.
    fn over_step(
        &self,
        scene: &Scene,
        time_step: f64,
        find: fn(&Step) -> DVec3,
    ) -> Result<Load<DVec2>> {
        let body = &scene.body;
        let (mass, inertia) = (body.mass_properties.mass, body.mass_properties.inertia);
        require(body.velocity.is_finite(), "velocity", "finite")?;
        require(body.angular_velocity.is_finite(), "angular_velocity", "finite")?;
        require(mass > 0.0, "mass", "positive")?;
        require(inertia >= 0.0, "inertia", "positive, or zero for a body that cannot turn")?;
        let duration = amount(time_step, "time_step")?;
        Immersion::check(scene, self.gravity)?;
        let immersion = &Immersion::new(scene, self.gravity);
        let (turn, per_inertia) =
            (immersion.turn, if inertia > 0.0 { inertia.recip() } else { 0.0 });
        let step = Step {
            immersion,
            medium: Self { gravity: turn * self.gravity, current: turn * self.current, ..*self },
            velocity: (turn * body.velocity).extend(body.angular_velocity),
            mobility: dvec3(mass.recip(), mass.recip(), per_inertia),
            duration,
        };
        in_world(immersion, find(&step))
    }
}

/// A force and torque, turned from the immersion's frame to the world's.
fn in_world(immersion: &Immersion, load: DVec3) -> Result<Load<DVec2>> {
    let (force, torque) = (immersion.turn.transpose() * load.truncate() + 0.0, load.z + 0.0);
    check_fits(immersion.hull, force, torque).map(|()| Load { force, torque })
}

/// Refuses figures that overflow in the hull's precision.
fn check_fits(hull: &Shape, vector: DVec2, number: f64) -> Result<()> {
    let fits = vector.extend(number).abs().cmple(DVec3::splat(hull.precision().greatest())).all();
    fits.then_some(()).ok_or(Error::Unrepresentable)
}
