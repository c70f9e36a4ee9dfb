//! A rigid body that swings about a fixed pivot.

use core::f64::consts::{PI, TAU};
use core::marker::PhantomData;

use glam::{DAffine2, DMat2, DVec2};

use crate::error::{Error, Result, require};
use crate::math::{IntoVertex, Precision, Vertex, Widen, direction, narrow};
use crate::moments::{DMoments, Moments};

/// A rigid body that swings without friction about a fixed pivot.
///
/// Its angle θ is in radians, counter-clockwise from hanging at rest, and obeys
/// θ″ = −(g/L)·sin θ, where L is the [equivalent length](Self::equivalent_length). Lengths and
/// times are in the units of the shape and of gravity. Every method is O(1).
///
/// ```
/// use planimeter::{Pendulum, Polygon, Swing};
///
/// let sign = Polygon::rectangle([-0.5f64, -1.], [0.5, 0.])?;
/// let pendulum = Pendulum::new(sign.moments(), [0., 0.], [0., -9.81])?;
///
/// // Released at one radian, it is back there a period later.
/// let time_step = pendulum.period(1.)? / 1000.;
/// let mut swing = Swing::released_at(1.);
/// for _ in 0..1000 {
///     swing = pendulum.step(swing, time_step)?;
/// }
/// assert!((swing.angle - 1.).abs() < 1e-9);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("physical pendulum", "compound pendulum"))]
pub struct Pendulum<V> {
    oscillator: Oscillator,
    precision: PhantomData<V>,
}

/// What a [`Pendulum`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Oscillator {
    pivot: DVec2,
    rest_angle: f64,
    length: f64,
    /// g/L: the square of the angular frequency of small swings.
    stiffness: f64,
    /// About the pivot.
    inertia: f64,
}

/// The state of a [`Pendulum`].
///
/// ```
/// use planimeter::{Swing, glam::Vec2};
///
/// let start = Swing::<Vec2>::released_at(0.5);
/// assert_eq!(start, Swing { angle: 0.5, angular_velocity: 0. });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Swing<V: Vertex> {
    /// Radians counter-clockwise from hanging at rest. Whole turns add up.
    pub angle: V::Scalar,
    /// The rate at which the angle grows.
    pub angular_velocity: V::Scalar,
}

impl<V: Vertex> Swing<V> {
    /// Held still at `angle`.
    pub fn released_at(angle: V::Scalar) -> Self {
        Self { angle, angular_velocity: narrow(0.0) }
    }
}

impl<V: Vertex> Pendulum<V> {
    /// Hangs a body from `pivot`, which is in the body's coordinates and may lie outside it.
    ///
    /// # Errors
    /// [`Error::PivotAtCentroid`] if the pivot is the centroid, as rounded or to within 1e-12
    /// of the radius of gyration; [`Error::InvalidArgument`] if the pivot is not finite, or
    /// gravity is zero or not finite; [`Error::Unrepresentable`] if the length or the
    /// frequency overflows or vanishes.
    pub fn new(
        moments: Moments<V>,
        pivot: impl IntoVertex<V>,
        gravity: impl IntoVertex<V>,
    ) -> Result<Self, Error> {
        let (pivot, gravity) = (pivot.into_vertex().widen(), gravity.into_vertex().widen());
        let oscillator = Oscillator::new(&moments.cast(), pivot, gravity, V::PRECISION)?;
        Ok(Self { oscillator, precision: PhantomData })
    }

    /// L = I/(m·d): the length of the simple pendulum that keeps the same time.
    ///
    /// I is the inertia about the pivot, and d the distance from the pivot to the centroid.
    #[doc(alias("center of oscillation", "center of percussion", "reduced length"))]
    pub fn equivalent_length(&self) -> V::Scalar {
        narrow(self.oscillator.length)
    }

    /// The counter-clockwise turn, in [−π, π], from the body as given to hanging at rest.
    pub fn rest_angle(&self) -> V::Scalar {
        narrow(self.oscillator.rest_angle)
    }

    /// The turn about the pivot that takes the body as given to `angle` from rest, for drawing.
    ///
    /// ```
    /// use planimeter::{Pendulum, Polygon, glam::dvec2};
    ///
    /// let bar = Polygon::rectangle(dvec2(1., -0.1), dvec2(5., 0.1))?;
    /// let at_rest = Pendulum::new(bar.moments(), [1., 0.], [0., -9.81])?.pose(0.);
    /// assert!(at_rest.transform_point2(bar.centroid()).abs_diff_eq(dvec2(1., -2.), 1e-12));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn pose(&self, angle: V::Scalar) -> V::Affine {
        let Oscillator { pivot, rest_angle, .. } = self.oscillator;
        let x_axis = direction(rest_angle + angle.widen());
        let turn = DMat2::from_cols(x_axis, x_axis.perp());
        narrow(DAffine2::from_mat2_translation(turn, pivot - turn * pivot))
    }

    /// −(g/L)·sin `angle`, in radians per time squared.
    pub fn angular_acceleration(&self, angle: V::Scalar) -> V::Scalar {
        narrow(-self.oscillator.stiffness * libm::sin(angle.widen()))
    }

    /// T₀ = 2π·√(L/g): the time of a small swing there and back.
    pub fn small_angle_period(&self) -> V::Scalar {
        narrow(TAU / libm::sqrt(self.oscillator.stiffness))
    }

    /// T₀/AGM(1, cos(`amplitude`/2)): the exact time there and back, released at `amplitude`.
    ///
    /// AGM is the arithmetic-geometric mean. The sign of the amplitude does not matter.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless |`amplitude`| < π.
    ///
    /// ```
    /// use planimeter::{Pendulum, Polygon};
    ///
    /// let plate = Polygon::rectangle([0f64, 0.], [1., 2.])?;
    /// let pendulum = Pendulum::new(plate.moments(), [0., 0.], [0., -9.81])?;
    /// let slowing = pendulum.period(90f64.to_radians())? / pendulum.small_angle_period();
    /// assert!((slowing - 1.18034).abs() < 1e-5);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias = "elliptic integral")]
    pub fn period(&self, amplitude: V::Scalar) -> Result<V::Scalar, Error> {
        self.oscillator.period(amplitude.widen()).map(narrow)
    }

    /// ½·I·θ′² + m·g·d·(1 − cos θ): kinetic plus potential energy, zero at rest.
    ///
    /// The mass is the area of the moments, so give them a [weight](Moments::weighted) for a
    /// density other than 1.
    pub fn energy(&self, swing: Swing<V>) -> V::Scalar {
        // 1 − cos θ would cancel for small swings.
        let (sine, speed) = (libm::sin(0.5 * swing.angle.widen()), swing.angular_velocity.widen());
        let Oscillator { inertia, stiffness, .. } = self.oscillator;
        narrow(inertia * (0.5 * speed * speed + 2.0 * sine * sine * stiffness))
    }

    /// The state `time_step` later, by one leapfrog step. A negative step runs backwards.
    ///
    /// The step is symplectic and of second order: the energy does not drift, and small swings
    /// keep it to within a share of (π·`time_step`/T₀)². It is stable for steps under T₀/π.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the state or the step is not finite, or the new state
    /// overflows.
    #[inline]
    #[doc(alias("verlet", "leapfrog", "integrate"))]
    pub fn step(&self, swing: Swing<V>, time_step: V::Scalar) -> Result<Swing<V>, Error> {
        let state = [swing.angle.widen(), swing.angular_velocity.widen()];
        let next = self.oscillator.step(state.into(), time_step.widen(), V::PRECISION)?;
        Ok(Swing { angle: narrow(next.x), angular_velocity: narrow(next.y) })
    }
}

impl Oscillator {
    fn new(body: &DMoments, pivot: DVec2, gravity: DVec2, precision: Precision) -> Result<Self> {
        require(pivot.is_finite(), "pivot", "finite")?;
        require(gravity.is_finite() && gravity != DVec2::ZERO, "gravity", "finite and not zero")?;

        let arm = body.centroid_from(pivot);
        let (distance, gyration) = (libm::hypot(arm.x, arm.y), body.polar_radius_of_gyration());
        if pivot == precision.round(body.centroid()) || distance <= 1e-12 * gyration {
            return Err(Error::PivotAtCentroid);
        }
        let length = distance + body.moment_of_inertia(1.0) / distance;
        let strength = libm::hypot(gravity.x, gravity.y);
        let (stiffness, inertia) = (strength / length, body.polar_about(pivot));

        let fits = |value| precision.round_number(value).is_normal();
        if !(fits(length) && fits(stiffness) && inertia.is_normal()) {
            return Err(Error::Unrepresentable);
        }
        let (hanging, down) = (arm / distance, gravity / strength);
        // Adding zero turns −0 into 0, so that upside down is π and not −π.
        let rest_angle = libm::atan2(hanging.perp_dot(down) + 0.0, hanging.dot(down));
        Ok(Self { pivot, rest_angle, length, stiffness, inertia })
    }

    fn period(&self, amplitude: f64) -> Result<f64> {
        require(amplitude.abs() < PI, "amplitude", "in radians, and less than π either way")?;
        let (mut upper, mut lower) = (1.0, libm::cos(0.5 * amplitude));
        // Gauss's mean doubles its digits with each round, so the last mean takes eight to sixteen.
        while upper - lower > 1e-8 * upper {
            (upper, lower) = (0.5 * (upper + lower), libm::sqrt(upper * lower));
        }
        Ok(TAU / (libm::sqrt(self.stiffness) * 0.5 * (upper + lower)))
    }

    /// The state holds the angle and its rate.
    fn step(&self, state: DVec2, time_step: f64, precision: Precision) -> Result<DVec2> {
        require(state.is_finite(), "swing", "finite")?;
        let midway = state.x + 0.5 * time_step * state.y;
        let speed = state.y - time_step * self.stiffness * libm::sin(midway);
        let next = precision.round(DVec2::new(midway + 0.5 * time_step * speed, speed));
        let expected = "finite, and short enough that the swing stays finite";
        require(next.is_finite(), "time_step", expected).map(|()| next)
    }
}
