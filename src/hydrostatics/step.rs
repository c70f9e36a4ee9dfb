//! The load over a step of time, which is the load at its end: the backward Euler method.
//!
//! Buoyancy on a light body is a very stiff spring, and the load at the start of a step would
//! throw it. The load at the end cannot. Most bodies are so heavy that they end the step about where
//! their velocity takes them, and one trial there suffices. For the rest, Newton's method finds the
//! final velocity.
//!
//! That takes the body to be free, and an engine's contacts may hold it down. So a body that has
//! buoyancy to spare, and yet is not rising, is presumed to bear a burden that balances it. If it
//! was free after all, that buoyancy moves it, and so only as much is given as cannot throw it.

use glam::{BVec3, DMat3, DVec3, dvec3};

use super::trial::{Detail, Push, Step};
use crate::math::{Probe, find_root, higher, lower};

/// Under this value of (frequency × step)², or of rate × step, one trial is stable with room to spare.
const MILD: f64 = 0.25;

/// The share of the way to its own draft that a presumed burden may let a free body go in a step.
/// It is then still wet, and drag catches it. Much more would let it hop, and under a half would
/// give too little to a laden hull whose empty draft is twice gravity × step².
const MOST_OF_THE_WAY: f64 = 0.6;

/// The load at the end of the step, for one final velocity.
#[derive(Clone, Copy)]
struct Trial {
    velocity: DVec3,
    push: Push,
}

impl Step<'_> {
    pub(super) fn load(&self) -> DVec3 {
        // No waterline is longer than the hull, and no point of it farther out than the radius.
        let (radius, time) = (self.immersion.radius, self.duration);
        let spring =
            self.medium.density * self.medium.gravity.length() * 2.0 * radius * time * time;
        if spring * (self.mobility.x + radius * radius * self.mobility.z) <= MILD {
            let walk = self.walk(self.velocity, time, Detail::Drag);
            let (drag, loss) = self.resistance(&walk.0, self.velocity);
            if self.rebound(drag.load) <= MILD * higher(loss, 0.0) {
                return self.lift(&walk).load + drag.load;
            }
        }
        self.stiff_load()
    }

    /// The drag now, less whatever would reverse the motion within the step.
    ///
    /// A share s changes the kinetic energy by −s·loss + s²·rebound/2, which falls until
    /// s = loss/rebound.
    pub(super) fn drag(&self) -> DVec3 {
        let (wetted, _) = self.walk(self.velocity, 0.0, Detail::Drag);
        let (drag, loss) =
            (wetted.drag * self.medium.density, wetted.dissipation * self.medium.density);
        let rebound = self.rebound(drag);
        if rebound > loss { drag * (higher(loss, 0.0) / rebound) } else { drag }
    }

    /// Twice the kinetic energy that a step of this drag would give the body from rest, over the step.
    fn rebound(&self, drag: DVec3) -> f64 {
        self.duration * drag.dot(drag * self.mobility)
    }

    /// The components in which the body can move.
    fn free(&self, vector: DVec3) -> DVec3 {
        DVec3::select(self.mobility.cmpgt(DVec3::ZERO), vector, DVec3::ZERO)
    }

    /// What is left of some buoyancy once it has borne the body's own weight.
    fn spare(&self, lift: DVec3) -> DVec3 {
        self.free(lift + self.medium.gravity.extend(0.0) / self.mobility)
    }

    #[inline(never)]
    fn stiff_load(&self) -> DVec3 {
        let now = self.walk(self.velocity, 0.0, Detail::Drag);
        let (lift, drag) = (self.lift(&now).load, self.resistance(&now.0, self.velocity).0.load);
        let water = (self.medium.current + now.1.velocity).extend(0.0);
        let motion = self.velocity - water;
        let burden = if now.0.area > 0.0 { self.burden(lift, drag, motion) } else { DVec3::ZERO };

        // The burden hangs from the centre of buoyancy, so it resists a turn. If it acted at the
        // centre of mass, its weight would topple a light body and fling it.
        let hanging =
            higher(-now.0.moment.dot(burden.truncate()) / now.0.area, 0.0) * self.duration;
        let steadying = DMat3::from_diagonal(DVec3::Z * hanging);

        // A fast body may be dry at either end of the step, so the drag is a mean of the two ends',
        // weighted by the work that each does.
        let (velocity, load) = self.solve(burden, &|velocity| {
            let end = self.walk(velocity, self.duration, Detail::Slopes);
            let (lift, start) = (self.lift(&end), self.walk(velocity, 0.0, Detail::Slopes));
            let [(first, early), (last, late)] =
                [&start.0, &end.0].map(|at| self.resistance(at, velocity));
            let share = if early > 0.0 { early / (early + higher(late, 0.0)) } else { 0.0 };
            let load = first.load * share + last.load * (1.0 - share) - steadying * velocity;
            let slope = first.slope * share + last.slope * (1.0 - share) + steadying;
            Push { load: lift.load + load, slope: lift.slope + slope }
        });
        if burden == DVec3::ZERO {
            load
        } else {
            load - burden * (1.0 - self.safe_share(burden, velocity, water))
        }
    }

    /// The buoyancy that is presumed to bear a load, given the body's motion through the water.
    ///
    /// It fades to nothing as the body yields to its spare buoyancy at the speed that a step's fall
    /// gives, or at which drag takes all of it. A laden body that rises so fast is taken for free, and so
    /// is slowed within a step.
    fn burden(&self, lift: DVec3, drag: DVec3, motion: DVec3) -> DVec3 {
        let spare = self.spare(lift);
        let size = spare.truncate().length() + spare.z.abs() / self.immersion.radius;
        let speed = spare.dot(motion) / (size * self.medium.gravity.length() * self.duration);
        let resisted = -drag.dot(spare * self.mobility) / spare.dot(spare * self.mobility);
        let yielding = speed.max(resisted).max(0.0);
        if yielding < 1.0 && speed.is_finite() {
            spare * (1.0 - yielding * yielding)
        } else {
            DVec3::ZERO
        }
    }

    /// How much of a burden's buoyancy a free body can be given, on top of this final velocity.
    fn safe_share(&self, burden: DVec3, velocity: DVec3, water: DVec3) -> f64 {
        let kick = burden * self.mobility * self.duration;
        // Past a radian, the turn may have passed one attitude and be nearing the next.
        let farthest = lower(MOST_OF_THE_WAY.recip(), (kick.z * self.duration).abs().recip());
        let whole = burden.dot(kick);
        let way = find_root([0.0, farthest.next_up()], 0.0, 1e-9 * farthest, |times| {
            let lift = self.lift(&self.walk(velocity + kick * times, self.duration, Detail::Lift));
            let remaining = self.spare(lift.load).dot(kick);
            let guess = lower(times + remaining / kick.dot(lift.slope * kick), farthest);
            match remaining {
                _ if remaining.abs() <= 1e-4 * whole => Probe::Found(guess.max(0.0)),
                _ if remaining > 0.0 => Probe::Above(times.next_up(), guess),
                _ => Probe::Below(times, guess),
            }
        });
        // The distance that `velocity` covers counts towards the cap. Otherwise a rising body would be
        // pushed harder than one at rest, and would never settle.
        let (rest, gone) =
            (way.unwrap_or_else(|top| top), higher(burden.dot(velocity - water) / whole, 0.0));
        lower(higher(MOST_OF_THE_WAY * (gone + rest) - gone, 0.0), 1.0)
    }

    /// Newton's method on the balance of momentum, with a search along each step (Nocedal and
    /// Wright, chapter 3). Touching the water is a kink, on which full steps would cycle.
    ///
    /// `push` gives the load at a final velocity. Returns that velocity, and the load to apply.
    fn solve(&self, burden: DVec3, push: &dyn Fn(DVec3) -> Push) -> (DVec3, DVec3) {
        let (time, radius) = (self.duration, self.immersion.radius);
        let (mass, fall) =
            (self.free(self.mobility.recip()), self.free(self.medium.gravity.extend(0.0) * time));
        let unloaded = self.velocity + fall - burden * self.mobility * time;
        let trial = |velocity| Trial { velocity, push: push(velocity) };
        let imbalance =
            |at: &Trial| self.free(at.push.load * time - mass * (at.velocity - unloaded));
        let speed = |velocity: DVec3| velocity.truncate().length() + radius * velocity.z.abs();
        // In units of the mass, the matrix is the identity plus what cannot be negative.
        let scale = DMat3::from_diagonal(self.mobility.map(libm::sqrt));
        let slope = |at: &Trial| DMat3::IDENTITY + scale * at.push.slope * scale * time;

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
        let is_dry =
            at.push.load == DVec3::ZERO && speed(velocity - unloaded) <= 1e-9 * speed(unloaded);
        let implied = mass * (velocity - unloaded) / time;
        let is_implied = self.mobility.cmpgt(DVec3::ZERO) & !BVec3::splat(is_dry);
        (velocity, DVec3::select(is_implied, implied, at.push.load))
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
