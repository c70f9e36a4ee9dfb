//! The load on a body if it takes a step at some velocity. Vectors of three hold x, y and the turn.

use glam::{DMat3, DVec2, DVec3, dvec3};

use super::immersion::{Drift, Flow, Immersion};
use super::walk::Wetted;
use crate::kernel::Resistance;
use crate::math::higher;

/// The share of critical damping that the waterline gives to heave. Ships have about this much.
const WAVE_MAKING: f64 = 0.06;

/// The most that the waterline resists travel along it, as a share of the weight displaced.
const COASTING: f64 = 0.0015;

/// What a [`Fluid`](super::Fluid) holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Medium {
    pub(super) density: f64,
    pub(super) gravity: DVec2,
    pub(super) current: DVec2,
    pub(super) resistance: Resistance,
    /// Whether the waterline damps, as it does until the caller gives a damping.
    pub(super) makes_waves: bool,
}

/// A body in a fluid, in the frame of its [`Immersion`].
pub(super) struct Step<'a> {
    pub(super) immersion: &'a Immersion<'a>,
    pub(super) medium: Medium,
    pub(super) velocity: DVec3,
    /// One over the mass, twice, and over the inertia. It is zero for what cannot move.
    pub(super) mobility: DVec3,
    pub(super) duration: f64,
}

/// A force and a torque.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub(super) load: DVec3,
    /// Nearly −∂load/∂velocity, if it was asked for. It is symmetric, and nowhere negative.
    pub(super) slope: DMat3,
}

/// The waterline, as a bar.
struct Waterline {
    width: f64,
    per_width: f64,
    center: DVec2,
    variance: f64,
}

impl Step<'_> {
    /// Walks the hull where `velocity` takes it in `duration`.
    #[inline]
    pub(super) fn walk(&self, velocity: DVec3, duration: f64, wanted: Detail) -> (Wetted, Flow) {
        let Medium { resistance, current, .. } = self.medium;
        let resistance = (wanted != Detail::Lift).then_some(resistance);
        let wants_damping = wanted == Detail::Slopes;
        self.immersion.wetted(&Drift { resistance, current, velocity, duration, wants_damping })
    }

    #[inline]
    fn waterline(&self, &Wetted { area, waterline, waterline_level, .. }: &Wetted) -> Waterline {
        // Rounding leaves one on a sunken hull, and a pool's floor can leave a negative one.
        let is_real = waterline.x > 1e-12 * self.immersion.radius && area > 0.0;
        let (width, per_width) =
            if is_real { (waterline.x, waterline.x.recip()) } else { (0., 0.) };
        let center = DVec2::new(waterline.y, waterline_level) * per_width;
        let variance = higher(waterline.z * per_width - center.x * center.x, 0.0);
        Waterline { width, per_width, center, variance }
    }

    /// Buoyancy. Its slope is that of a walk at the end of the step.
    #[inline]
    pub(super) fn lift(&self, (wetted, flow): &(Wetted, Flow)) -> Push {
        let Waterline { width, center, variance, .. } = self.waterline(wetted);
        let (thrust, gravity) =
            (flow.acceleration - self.medium.gravity, self.medium.gravity.length());
        // The centre of buoyancy may be over the centre of mass, or so far under it as to cancel
        // what the waterline gives.
        let righting = higher(gravity * width * variance + wetted.moment.dot(thrust), 0.0);
        let stiffness =
            outer(dvec3(0.0, 1.0, center.x)) * (gravity * width) + outer(DVec3::Z) * righting;
        let load = (thrust * wetted.area).extend(wetted.moment.perp_dot(thrust));
        Push {
            load: load * self.medium.density,
            slope: stiffness * (self.duration * self.medium.density),
        }
    }

    /// Drag and the waterline's damping, and the rate at which they do work against the motion.
    #[inline]
    pub(super) fn resistance(&self, wetted: &Wetted, velocity: DVec3) -> (Push, f64) {
        let Waterline { width, per_width, center, variance } = self.waterline(wetted);
        let (heave, sway) = (dvec3(0.0, 1.0, center.x), dvec3(1.0, 0.0, -center.y));
        let Medium { density, gravity, current, makes_waves, .. } = self.medium;
        let (flow, motion) = (wetted.waterline_flow * per_width, velocity - current.extend(0.0));
        let (swaying, heaving) = (sway.dot(motion) - flow.x, heave.dot(motion) - flow.y);
        let rolling = variance * motion.z - (flow.z - flow.y * center.x);

        // A real body loses its bobbing to the waves that it makes, which takes a waterline.
        let weight = gravity.length() * wetted.area;
        let making = if makes_waves { 2.0 * WAVE_MAKING * libm::sqrt(weight * width) } else { 0.0 };
        // Along the surface that rate would stop a boat within its length, so there the force levels off.
        let (most, linear) = (COASTING * weight, making * swaying.abs());
        let braking = if linear > 0.0 { making * (most / (most + linear)) } else { making };

        let damping = sway * (swaying * braking) + (heave * heaving + DVec3::Z * rolling) * making;
        let work =
            braking * swaying * swaying + making * (heaving * heaving + (rolling * motion.z).abs());
        let slope = outer(sway) * braking + (outer(heave) + outer(DVec3::Z) * variance) * making;
        let push = Push {
            load: (wetted.drag - damping) * density,
            slope: (wetted.damping + slope) * density,
        };
        (push, (wetted.dissipation + work) * density)
    }
}

/// What a walk is to find, each with all that comes before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    Lift,
    Drag,
    Slopes,
}

#[inline]
fn outer(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}
