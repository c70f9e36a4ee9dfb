//! The load over a step of time, which is the load at its end: the backward Euler method.
//!
//! Buoyancy on a light body is a very stiff spring, and the load at the start of a step would
//! throw it. The load at the end cannot. Most bodies are so heavy that they end the step about where
//! their velocity takes them, and one trial there suffices. For the rest, Newton's method finds the
//! final velocity. Vectors of three hold x, y and the turn.

use glam::{DMat3, DVec2, DVec3, dvec3};

use super::immersion::{Drift, Immersion};
use super::walk::Wetted;
use crate::kernel::Resistance;
use crate::math::{Probe, find_root, higher, lower};

/// Under this value of (frequency × step)², or of rate × step, one trial is stable with room to spare.
const MILD: f64 = 0.25;

/// The share of critical damping that the waterline gives to heave. Ships have about this much.
const WAVE_MAKING: f64 = 0.06;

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

/// The load at the end of the step, for one final velocity.
#[derive(Clone, Copy)]
struct Trial {
    velocity: DVec3,
    load: DVec3,
    /// Nearly −∂load/∂velocity. It is symmetric, and positive or zero in every direction.
    resistance: DMat3,
    /// Whether drag would take off no more than a mild share of the motion.
    is_mild: bool,
}

impl Step<'_> {
    pub(super) fn load(&self) -> DVec3 {
        // No waterline is longer than the hull, and no point of it farther out than the radius.
        let (radius, time) = (self.immersion.radius, self.duration);
        let spring =
            self.medium.density * self.medium.gravity.length() * 2.0 * radius * time * time;
        if spring * (self.mobility.x + radius * radius * self.mobility.z) <= MILD {
            let trial = self.trial(self.velocity, false);
            if trial.is_mild {
                return trial.load;
            }
        }
        self.solve()
    }

    /// The drag now, less whatever would reverse the motion within the step.
    ///
    /// A share s changes the kinetic energy by −s·loss + s²·rebound/2, which falls until
    /// s = loss/rebound.
    pub(super) fn drag(&self) -> DVec3 {
        let (wetted, _) = self.wetted(self.velocity, 0.0, false);
        let (drag, loss) =
            (wetted.drag * self.medium.density, wetted.dissipation * self.medium.density);
        let rebound = self.rebound(drag);
        if rebound > loss { drag * (higher(loss, 0.0) / rebound) } else { drag }
    }

    fn wetted(&self, velocity: DVec3, duration: f64, wants_damping: bool) -> (Wetted, DVec2) {
        let Medium { resistance, current, .. } = self.medium;
        let resistance = Some(resistance);
        self.immersion.wetted(&Drift { resistance, current, velocity, duration, wants_damping })
    }

    /// Twice the kinetic energy that a step of this drag would give the body from rest, over the step.
    fn rebound(&self, drag: DVec3) -> f64 {
        self.duration * drag.dot(drag * self.mobility)
    }

    fn trial(&self, velocity: DVec3, wants_slopes: bool) -> Trial {
        let (wetted, acceleration) = self.wetted(velocity, self.duration, wants_slopes);
        let Wetted { area, moment, waterline, mut drag, mut dissipation, mut damping, .. } = wetted;
        let (thrust, gravity) = (acceleration - self.medium.gravity, self.medium.gravity.length());
        // The waterline is a bar of this width, centre and variance. Rounding leaves one on a
        // sunken hull, and a pool's floor can leave a negative one.
        let has_waterline = waterline.x > 1e-12 * self.immersion.radius && area > 0.0;
        let (width, per_width) =
            if has_waterline { (waterline.x, waterline.x.recip()) } else { (0.0, 0.0) };
        let center = DVec2::new(waterline.y, wetted.waterline_level) * per_width;
        let variance = higher(waterline.z * per_width - center.x * center.x, 0.0);
        let (heave, sway) = (dvec3(0.0, 1.0, center.x), dvec3(1.0, 0.0, -center.y));

        // A real body loses its bobbing to the waves that it makes, which takes a waterline.
        let making = if self.medium.makes_waves {
            2.0 * WAVE_MAKING * libm::sqrt(gravity * area * width)
        } else {
            0.0
        };
        let (flow, motion) =
            (wetted.waterline_flow * per_width, velocity - self.medium.current.extend(0.0));
        let (swaying, heaving) = (sway.dot(motion) - flow.x, heave.dot(motion) - flow.y);
        let rolling = variance * motion.z - (flow.z - flow.y * center.x);
        drag -= (sway * swaying + heave * heaving + DVec3::Z * rolling) * making;
        dissipation +=
            making * (swaying * swaying + heaving * heaving + (rolling * motion.z).abs());

        if wants_slopes {
            let outer = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
            // The centre of buoyancy may be over the centre of mass, or so far under it as to cancel
            // what the waterline gives.
            let righting = higher(gravity * width * variance + moment.dot(thrust), 0.0);
            let stiffness = outer(heave) * (gravity * width) + outer(DVec3::Z) * righting;
            damping += (outer(sway) + outer(heave) + outer(DVec3::Z) * variance) * making;
            damping += stiffness * self.duration;
        }
        let lift = (thrust * area).extend(moment.perp_dot(thrust));
        let is_mild = self.rebound(drag) * self.medium.density <= MILD * higher(dissipation, 0.0);
        let (load, resistance) =
            ((lift + drag) * self.medium.density, damping * self.medium.density);
        Trial { velocity, load, resistance, is_mild }
    }

    /// Newton's method on the balance of momentum, with a search along each step (Nocedal and
    /// Wright, chapter 3). Touching the water is a kink, on which full steps would cycle.
    #[inline(never)]
    fn solve(&self) -> DVec3 {
        let (time, is_free) = (self.duration, self.mobility.cmpgt(DVec3::ZERO));
        let free = |vector: DVec3| DVec3::select(is_free, vector, DVec3::ZERO);
        let (mass, fall) =
            (free(self.mobility.recip()), free(self.medium.gravity.extend(0.0) * time));
        let (radius, unloaded) = (self.immersion.radius, self.velocity + fall);
        let trial = |velocity| self.trial(velocity, true);
        let imbalance = |at: &Trial| free(at.load * time - mass * (at.velocity - unloaded));
        let speed = |velocity: DVec3| velocity.truncate().length() + radius * velocity.z.abs();
        // In units of the mass, the matrix is the identity plus what cannot be negative.
        let scale = DMat3::from_diagonal(self.mobility.map(libm::sqrt));
        let slope = |at: &Trial| DMat3::IDENTITY + scale * at.resistance * scale * time;

        let (mut at, mut velocity) = (trial(self.velocity), self.velocity);
        for _ in 0..32 {
            let scaled = solve_symmetric(slope(&at), scale * imbalance(&at));
            let step = scale * scaled;
            let tolerance = 1e-4 * (speed(fall) + speed(at.velocity)).min(radius / time);
            if speed(step) <= tolerance || !step.is_finite() {
                velocity = at.velocity + step;
                break;
            }
            // The slopes say little about a turn of over half a radian.
            let (start, longest) = (at, lower(1.0, 0.5 / (step.z * time).abs()));
            let descent = imbalance(&start).dot(step);
            _ = find_root([0.0, longest.next_up()], longest, tolerance / speed(step), |share| {
                let next = trial(start.velocity + step * share);
                let remaining = imbalance(&next).dot(step);
                let guess = share + remaining / scaled.dot(slope(&next) * scaled);
                if remaining >= -0.1 * descent {
                    at = next;
                }
                match remaining {
                    _ if remaining < -0.1 * descent => Probe::Below(share, guess),
                    _ if remaining > 0.5 * descent && share < longest => {
                        Probe::Above(share.next_up(), guess)
                    }
                    _ => Probe::Found(()),
                }
            });
            velocity = at.velocity;
            if speed(at.velocity - start.velocity) <= tolerance {
                break;
            }
        }
        // The load that gives this velocity is safe even where the search has stopped short.
        let is_dry = at.load == DVec3::ZERO && speed(velocity - unloaded) <= 1e-9 * speed(unloaded);
        let implied = mass * (velocity - unloaded) / time;
        if is_dry { at.load } else { DVec3::select(is_free, implied, at.load) }
    }
}

/// Gaussian elimination, which needs no pivoting for a matrix that is at least the identity.
fn solve_symmetric(matrix: DMat3, right: DVec3) -> DVec3 {
    let first = matrix.x_axis / higher(matrix.x_axis.x, 1.0);
    let (second, third) =
        (matrix.y_axis - first * matrix.y_axis.x, matrix.z_axis - first * matrix.z_axis.x);
    let (right_y, pivot) = (right.y - first.y * right.x, higher(second.y, 1.0));
    let factor = second.z / pivot;
    let z =
        (right.z - first.z * right.x - factor * right_y) / higher(third.z - factor * third.y, 1.0);
    let y = right_y / pivot - factor * z;
    dvec3(right.x / higher(matrix.x_axis.x, 1.0) - first.y * y - first.z * z, y, z)
}
