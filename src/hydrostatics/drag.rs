//! The drag on straight edges in rigid motion, in closed form.
//!
//! Whether an edge is wet, cut or reverses its flow cannot be predicted, so four edges go through
//! every case at once, without branches. The lanes are summed in a fixed order on every CPU.

use glam::{DMat2, DVec2, dvec2};

use super::body::Load;
use crate::math::Vertex;
use crate::simd::{Select, Simd, SimdBase, SimdFloat, SimdFrom, SimdMask, best, dispatch, f64x4};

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

/// Places the points of a boundary in the world and in the fluid.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) center_of_mass: DVec2,
    /// Turns an offset from the centre of mass into an arm.
    pub(super) matrix: DMat2,
    /// An offset's height over the surface is `elevation + up·offset`.
    pub(super) up: DVec2,
    pub(super) elevation: f64,
    /// An edge that is nowhere deeper than this lies on the waterline.
    pub(super) skin: f64,
}

/// A point of each of four edges.
#[derive(Clone, Copy)]
struct Ends<S: Simd> {
    x: f64x4<S>,
    y: f64x4<S>,
    height: f64x4<S>,
}

impl Placement {
    /// For edges that are arms already, and all wet.
    const SUBMERGED: Self = Self {
        center_of_mass: DVec2::ZERO,
        matrix: DMat2::IDENTITY,
        up: DVec2::ZERO,
        elevation: -1.0,
        skin: 0.0,
    };

    /// The four edges through five points.
    #[inline(always)]
    fn path<S: Simd, V: Vertex>(&self, simd: S, [a, b, c, d, e]: [V; 5]) -> [Ends<S>; 2] {
        [self.place(simd, [a, b, c, d]), self.place(simd, [b, c, d, e])]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place<S: Simd, V: Vertex>(&self, simd: S, [a, b, c, d]: [V; 4]) -> Ends<S> {
        let (a, b, c, d) = (a.widen(), b.widen(), c.widen(), d.widen());
        let x = f64x4::simd_from(simd, [a.x, b.x, c.x, d.x]) - self.center_of_mass.x;
        let y = f64x4::simd_from(simd, [a.y, b.y, c.y, d.y]) - self.center_of_mass.y;
        let DMat2 { x_axis, y_axis } = self.matrix;
        Ends {
            x: x * x_axis.x + y * y_axis.x,
            y: x * x_axis.y + y * y_axis.y,
            height: x * self.up.x + y * self.up.y + self.elevation,
        }
    }
}

impl Resistance {
    /// The drag per unit density on the wet parts of the edges of some rings.
    #[inline]
    pub(super) fn on_rings<'a, V: Vertex>(
        &self,
        rings: impl Iterator<Item = &'a [V]>,
        placement: &Placement,
        motion: Motion,
    ) -> Load<DVec2> {
        dispatch!(best(), simd => self.sum_rings(simd, rings, placement, motion))
    }

    /// The drag per unit density on wet edges between arms.
    pub(super) fn on_edges(&self, edges: &[[DVec2; 2]], motion: Motion) -> Load<DVec2> {
        dispatch!(best(), simd => self.sum_edges(simd, edges, motion))
    }

    #[inline(always)]
    fn sum_rings<'a, S: Simd, V: Vertex>(
        &self,
        simd: S,
        rings: impl Iterator<Item = &'a [V]>,
        placement: &Placement,
        motion: Motion,
    ) -> Load<DVec2> {
        let mut sums = [f64x4::splat(simd, 0.0); 3];
        for ring in rings {
            let mut rest = ring;
            while let Some(&points) = rest.first_chunk() {
                self.add(&mut sums, placement.path(simd, points), placement.skin, motion);
                rest = &rest[4..];
            }
            // Past its end the ring stays at its start, and those edges have no length.
            let at = |i: usize| *rest.get(i).unwrap_or(&ring[0]);
            let points = [at(0), at(1), at(2), at(3), ring[0]];
            self.add(&mut sums, placement.path(simd, points), placement.skin, motion);
        }
        total(sums)
    }

    #[inline(always)]
    fn sum_edges<S: Simd>(&self, simd: S, edges: &[[DVec2; 2]], motion: Motion) -> Load<DVec2> {
        let mut sums = [f64x4::splat(simd, 0.0); 3];
        for group in edges.chunks(4) {
            let at = |i: usize| group.get(i).copied().unwrap_or_default();
            let (a, b, c, d) = (at(0), at(1), at(2), at(3));
            let from = Placement::SUBMERGED.place(simd, [a[0], b[0], c[0], d[0]]);
            let to = Placement::SUBMERGED.place(simd, [a[1], b[1], c[1], d[1]]);
            self.add(&mut sums, [from, to], 0.0, motion);
        }
        total(sums)
    }

    /// Adds the force along x, the force along y and the torque. Either direction of an edge
    /// gives the same, so a mirrored pose needs no care.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add<S: Simd>(
        &self,
        sums: &mut [f64x4<S>; 3],
        [a, b]: [Ends<S>; 2],
        skin: f64,
        motion: Motion,
    ) {
        let wet = a.height.simd_lt(-skin) | b.height.simd_lt(-skin);
        if wet.all_false() {
            return;
        }
        let zero = f64x4::splat(a.x.simd, 0.0);
        let (run_x, run_y) = (b.x - a.x, b.y - a.y);
        let whole = (run_x * run_x + run_y * run_y).sqrt();
        let (along_x, along_y) = (run_x / whole, run_y / whole);

        // The wet stretch, in shares of the edge.
        let cut = a.height / (a.height - b.height);
        let start = a.height.simd_gt(zero).select(cut, zero);
        let end = b.height.simd_gt(zero).select(cut, zero + 1.0);
        let (length, halfway) = ((end - start) * whole, (start + end) * 0.5);
        let (arm_x, arm_y) = (a.x + run_x * halfway, a.y + run_y * halfway);

        // The speed along the edge is uniform. The speed across it varies linearly.
        let flow_x = zero + motion.velocity.x - arm_y * motion.spin;
        let flow_y = arm_x * motion.spin + motion.velocity.y;
        let sliding = along_x * flow_x + along_y * flow_y;
        let pushing = along_x * flow_y - along_y * flow_x;
        let swing = length * (0.5 * motion.spin);
        let (mean, lean) = signed_square_means(pushing, swing);

        let shear = length * sliding * (sliding.abs() * self.along + self.linear);
        let thrust = length * (mean * self.across + pushing * self.linear);
        let couple = length * length * (lean * self.across + swing * (self.linear / 6.0));
        let (x, y) = (along_x * shear - along_y * thrust, along_y * shear + along_x * thrust);
        let counts = wet & whole.simd_gt(zero);
        sums[0] -= counts.select(x, zero);
        sums[1] -= counts.select(y, zero);
        sums[2] -= counts.select(arm_x * y - arm_y * x + couple, zero);
    }
}

#[inline(always)]
fn total<S: Simd>([x, y, torque]: [f64x4<S>; 3]) -> Load<DVec2> {
    let sum = |lanes: f64x4<S>| (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    Load { force: dvec2(sum(x), sum(y)), torque: sum(torque) }
}

/// The means of w·|w| and of w·|w|·s/2 over −1 ≤ s ≤ 1, where w = `middle` + `swing`·s.
#[inline(always)]
fn signed_square_means<S: Simd>(middle: f64x4<S>, swing: f64x4<S>) -> (f64x4<S>, f64x4<S>) {
    const THIRD: f64 = 1.0 / 3.0;
    let mean = (middle * middle + swing * swing * THIRD).copysign(middle);
    let lean = middle.abs() * swing * THIRD;
    // Where w changes sign, it does so at s = −ratio.
    let (ratio, scale) = (middle / swing, swing * swing.abs());
    let (square, reverses) = (ratio * ratio, middle.abs().simd_lt(swing.abs()));
    (
        reverses.select(scale * ratio * (square * THIRD + 1.0), mean),
        reverses.select(scale * (square * (square * (-1.0 / 24.0) + 0.25) + 0.125), lean),
    )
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
        if loss <= 0.0 {
            0.0
        } else if rebound > loss {
            loss / rebound
        } else {
            1.0
        }
    }
}
