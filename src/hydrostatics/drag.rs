//! The drag on a straight edge in rigid motion, in closed form.

use glam::DVec2;

use super::Load;

/// Stress per unit density, for each law.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Resistance {
    /// Times the square of the speed across the edge.
    pub(super) across: f64,
    /// Times the square of the speed along it.
    pub(super) along: f64,
    /// Times the velocity.
    pub(super) linear: f64,
}

/// A body's motion through the fluid.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub(super) velocity: DVec2,
    pub(super) spin: f64,
}

impl Resistance {
    /// Adds the drag on the edge between two arms, whose order does not matter.
    #[inline(always)]
    pub(super) fn add_edge(&self, total: &mut Load<DVec2>, motion: Motion, a: DVec2, b: DVec2) {
        let (edge, middle) = (b - a, 0.5 * (a + b));
        let length = edge.length();
        if length == 0.0 {
            return;
        }
        let tangent = edge / length;
        let velocity = motion.velocity + motion.spin * middle.perp();
        // The speed along the edge is uniform. The speed across it varies linearly.
        let (sliding, pushing) = (tangent.dot(velocity), tangent.perp_dot(velocity));
        let swing = 0.5 * motion.spin * length;
        let (mean, lean) = signed_square_integrals(pushing, swing);

        let force = edge * (self.along * sliding * sliding.abs() + self.linear * sliding)
            + edge.perp() * (self.across * mean + self.linear * pushing);
        let couple = length * length * (self.across * lean + self.linear * (1.0 / 6.0) * swing);
        total.force -= force;
        total.torque -= middle.perp_dot(force) + couple;
    }
}

/// The means of w·|w| and of w·|w|·s/2 over −1 ≤ s ≤ 1, where w = `middle` + `swing`·s.
#[inline(always)]
fn signed_square_integrals(middle: f64, swing: f64) -> (f64, f64) {
    if middle.abs() >= swing.abs() {
        let mean = middle * middle + (1.0 / 3.0) * swing * swing;
        (mean.copysign(middle), (1.0 / 3.0) * middle.abs() * swing)
    } else {
        // The speed changes sign at s = −ratio.
        let (ratio, scale) = (middle / swing, swing * swing.abs());
        let square = ratio * ratio;
        let lean = 0.125 + square * (0.25 - (1.0 / 24.0) * square);
        (scale * ratio * (1.0 + (1.0 / 3.0) * square), scale * lean)
    }
}

impl Motion {
    /// The share of `drag` to apply for `time_step` so that the motion is not reversed.
    ///
    /// A share s changes the kinetic energy by −s·loss + s²·rebound/2, which falls until
    /// s = loss/rebound.
    #[inline]
    pub(super) fn safe_share(
        self,
        drag: Load<DVec2>,
        mass: f64,
        inertia: f64,
        time_step: f64,
    ) -> f64 {
        let Load { force, torque } = drag;
        let loss = -(force.dot(self.velocity) + torque * self.spin);
        let rebound = time_step * (force.length_squared() / mass + torque * torque / inertia);
        if rebound > loss { (loss / rebound).max(0.0) } else { 1.0 }
    }
}
