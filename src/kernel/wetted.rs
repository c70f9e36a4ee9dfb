//! The integrals over a hull's wet edges, which yield its displacement, its waterline and its drag.
//!
//! Let e be the height of the surface over a point. By Green's theorem the wet area is ∮ e dx, and
//! since e is zero on the surface, only the hull's own edges count. So it is with the area's moments.
//! And as ∮ dx is zero round the wet region, those edges give the waterline's integrals too.
//!
//! Whether an edge is wet, cut or reverses its flow cannot be predicted, so four edges go through
//! every case at once, without branches.

use fearless_simd::{f64x4, prelude::*};
use glam::{DMat2, DVec2, DVec3};

use crate::math::{Number, Xy};
use crate::simd::{Lanes, align_stack, blend, dispatch, four_edges, vector};

/// Stress per unit density, for each law of drag.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Resistance {
    /// Times the square of the speed across the edge.
    pub(crate) across: f64,
    /// Times the square of the speed along it.
    pub(crate) along: f64,
    /// Times the velocity.
    pub(crate) linear: f64,
}

/// How a hull moves through a fluid. Points are relative to its centre of mass.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    /// The velocity through the current, and the spin.
    pub(crate) velocity: DVec3,
    /// `None` if the drag is not wanted.
    pub(crate) resistance: Option<Resistance>,
    /// An edge that is nowhere deeper than this lies on the waterline.
    pub(crate) skin: f64,
    /// 1 if the fluid is at smaller y than its surface, and −1 if at greater.
    pub(crate) up: f64,
    /// The rate at which the water's own motion dies away with depth, if it has any.
    pub(crate) decay: Option<f64>,
    pub(crate) wants_damping: bool,
}

/// A part of an edge, over which the surface is straight.
#[derive(Clone, Copy)]
pub(crate) struct EdgePart {
    pub(crate) ends: [DVec2; 2],
    /// The surface's y less the edge's, at the two ends.
    pub(crate) gaps: DVec2,
    /// The water's velocity at the surface there.
    pub(crate) flows: [DVec2; 2],
    /// 1, or −1 under a pool's floor, where what its surface gave is taken back.
    pub(crate) weight: f64,
}

/// Some edges of a hull, and the surface over them.
pub(crate) enum WetEdges<'a> {
    /// A path in the hull's own frame, under the surface y = `level`.
    Level {
        from: DVec2,
        path: &'a [DVec2],
        center_of_mass: DVec2,
        matrix: DMat2,
        level: f64,
    },
    Parts(&'a [EdgePart]),
}

/// Integrals over wet edges, per unit density.
#[derive(Clone, Copy, Default)]
pub(crate) struct WetSums<N = f64> {
    /// ∫ (1, x, y) dA, then ∫ (1, x, x², y) dx along the waterline.
    pub(crate) shape: [N; 7],
    /// ∫ (u, v, v·x) dx along the waterline, for the water's velocity (u, v).
    pub(crate) flow: [N; 3],
    /// The force and torque of drag, and the rate at which it does work against the motion.
    pub(crate) drag: [N; 4],
    /// Nearly −∂drag/∂velocity: the diagonal, then the entries 01, 02 and 12.
    pub(crate) damping: [N; 6],
}

/// Four [`EdgePart`]s.
struct FourParts<S: Simd> {
    ends: [Xy<f64x4<S>>; 2],
    gaps: Xy<f64x4<S>>,
    weight: f64x4<S>,
}

impl WetSums {
    pub(crate) fn add(&mut self, edges: &WetEdges, motion: &Motion) {
        dispatch!(avx2, simd => {
            align_stack();
            let zero = f64x4::splat(simd, 0.0);
            let mut sums = WetSums { shape: [zero; 7], flow: [zero; 3], drag: [zero; 4], damping: [zero; 6] };
            let (count, parts) = match *edges {
                WetEdges::Level { path, .. } => (path.len(), &[][..]),
                WetEdges::Parts(parts) => (parts.len(), parts),
            };
            for group in 0..count.div_ceil(4) {
                let first = 4 * group;
                sums.add_four(FourParts::load(simd, edges, first), parts.get(first..).unwrap_or(parts), motion);
            }
            add_lanes(&mut self.shape, &sums.shape);
            if motion.resistance.is_some() {
                add_lanes(&mut self.drag, &sums.drag);
            }
            if motion.decay.is_some() {
                add_lanes(&mut self.flow, &sums.flow);
            }
            if motion.wants_damping {
                add_lanes(&mut self.damping, &sums.damping);
            }
        });
    }
}

#[cfg_attr(not(unoptimised), inline(always))]
fn add_lanes<S: Simd, const N: usize>(totals: &mut [f64; N], sums: &[f64x4<S>; N]) {
    for (total, sum) in totals.iter_mut().zip(sums) {
        *total += sum.reduce_sum();
    }
}

impl<S: Simd> FourParts<S> {
    /// The parts from `first` on. Lanes past the last have no length or no weight.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn load(simd: S, edges: &WetEdges, first: usize) -> Self {
        match edges {
            WetEdges::Level { from, path, center_of_mass, matrix, level } => {
                let mut ends = four_edges(simd, from, path, first);
                for end in &mut ends {
                    let (x, y) = (end.x - center_of_mass.x, end.y - center_of_mass.y);
                    end.x = x * matrix.x_axis.x + y * matrix.y_axis.x;
                    end.y = x * matrix.x_axis.y + y * matrix.y_axis.y;
                }
                let level = f64x4::splat(simd, *level);
                let gaps = Xy { x: level - ends[0].y, y: level - ends[1].y };
                Self { ends, gaps, weight: level.constant(1.0) }
            }
            WetEdges::Parts(parts) => {
                let part = |lane: usize| &parts[(first + lane).min(parts.len() - 1)];
                let weight =
                    |lane| parts.get(first + lane).map_or(0.0, |part: &EdgePart| part.weight);
                Self {
                    ends: [
                        f64x4::gather(simd, |lane| part(lane).ends[0]),
                        f64x4::gather(simd, |lane| part(lane).ends[1]),
                    ],
                    gaps: f64x4::gather(simd, |lane| part(lane).gaps),
                    weight: vector(simd, [weight(0), weight(1), weight(2), weight(3)]),
                }
            }
        }
    }
}

impl<S: Simd> WetSums<f64x4<S>> {
    /// `parts` starts with the same four, and is read only for their flows.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn add_four(&mut self, four: FourParts<S>, parts: &[EdgePart], motion: &Motion) {
        let FourParts { ends: [a, b], gaps, weight } = four;
        let (simd, zero, run) = (weight.simd, weight.constant(0.0), b - a);
        let (squared, depths) = (run.x * run.x + run.y * run.y, gaps * gaps.constant(motion.up));
        let counts = squared.min(depths.x.max(depths.y) - motion.skin).simd_gt(0.0);
        let length = squared.sqrt();
        let per_length = blend(counts, length.recip(), zero);
        let along = Xy { x: run.x * per_length, y: run.y * per_length };

        // The wet stretch, as its middle and the step along it.
        let (cut, starts_dry, ends_dry) =
            (gaps.x / (gaps.x - gaps.y), depths.x.simd_lt(0.0), depths.y.simd_lt(0.0));
        let (from, to) = (blend(starts_dry, cut, zero), blend(ends_dry, cut, zero.constant(1.0)));
        let share = blend(counts, to - from, zero);
        let halfway = blend(counts, (from + to) * 0.5, zero);
        let (x, y) = (a.x + run.x * halfway, a.y + run.y * halfway);
        let step = Xy { x: run.x * share, y: run.y * share };
        let gaps = [blend(starts_dry, zero, gaps.x), blend(ends_dry, zero, gaps.y)];
        let (gap, widening) = ((gaps[0] + gaps[1]) * 0.5, (gaps[1] - gaps[0]) * (1.0 / 12.0));
        let (length, dx) = (length * share, step.x * weight);
        self.shape[0] += dx * gap;
        self.shape[1] += dx * (x * gap + step.x * widening);
        self.shape[2] += dx * ((y + gap * 0.5) * gap + (step.y + widening * 6.0) * widening);
        self.shape[3] += dx;
        self.shape[4] += dx * x;
        self.shape[5] += dx * (x * x + step.x * step.x * (1.0 / 12.0));
        self.shape[6] += dx * (y + gap);

        let Some(law) = motion.resistance else { return };
        let spin = motion.velocity.z;
        let mut speed = Xy { x: -y * spin + motion.velocity.x, y: x * spin + motion.velocity.y };
        if let (Some(decay), Some(last)) = (motion.decay, parts.last()) {
            let first = f64x4::gather(simd, |lane| parts.get(lane).unwrap_or(last).flows[0]);
            let change =
                f64x4::gather(simd, |lane| parts.get(lane).unwrap_or(last).flows[1]) - first;
            let (u, v) = (first.x + change.x * halfway, first.y + change.y * halfway);
            self.flow[0] += dx * u;
            self.flow[1] += dx * v;
            self.flow[2] += dx * (v * x + step.x * share * change.y * (1.0 / 12.0));
            let remaining = attenuation(gap.abs() * decay);
            speed = Xy { x: speed.x - u * remaining, y: speed.y - v * remaining };
        }

        // The speed along the edge is uniform. The speed across it varies linearly. Either
        // direction of an edge gives the same, so a mirrored pose needs no care.
        let sliding = along.x * speed.x + along.y * speed.y;
        let pushing = along.x * speed.y - along.y * speed.x;
        let (swing, extent) = (length * (0.5 * spin), length * weight);
        let (mean, lean) = signed_square_means(pushing, swing);
        let shear = extent * sliding * (sliding.abs() * law.along + law.linear);
        let thrust = extent * (mean * law.across + pushing * law.linear);
        let couple = extent * length * (lean * law.across + swing * (law.linear / 6.0));
        let force =
            Xy { x: along.x * shear - along.y * thrust, y: along.y * shear + along.x * thrust };
        self.drag[0] -= force.x;
        self.drag[1] -= force.y;
        self.drag[2] -= x * force.y - y * force.x + couple;
        self.drag[3] += shear * sliding + thrust * pushing + couple * spin;

        if motion.wants_damping {
            let tangential = extent * (sliding.abs() * (2.0 * law.along) + law.linear);
            let normal =
                extent * (pushing.abs().max(swing.abs()) * (2.0 * law.across) + law.linear);
            let t = [along.x, along.y, x * along.y - y * along.x];
            let n = [-along.y, along.x, x * along.x + y * along.y];
            let entries = [(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)];
            for (sum, (i, j)) in self.damping.iter_mut().zip(entries) {
                *sum += tangential * t[i] * t[j] + normal * n[i] * n[j];
            }
            self.damping[2] += normal * length * length * (1.0 / 12.0);
        }
    }
}

/// e⁻ˣ for x ≥ 0, to within 0.02, from the series of eˣ.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn attenuation<N: Number>(x: N) -> N {
    let [one, half, sixth] = [x.constant(1.0), x.constant(0.5), x.constant(1.0 / 6.0)];
    one / (one + x * (one + x * (half + x * sixth * (one + x * half * half))))
}

/// The means of w·|w| and of w·|w|·s/2 over −1 ≤ s ≤ 1, where w = `middle` + `swing`·s.
#[cfg_attr(not(unoptimised), inline(always))]
fn signed_square_means<S: Simd>(middle: f64x4<S>, swing: f64x4<S>) -> (f64x4<S>, f64x4<S>) {
    const THIRD: f64 = 1.0 / 3.0;
    let mean = (middle * middle + swing * swing * THIRD).copysign(middle);
    let lean = middle.abs() * swing * THIRD;
    // Where w changes sign, it does so at s = −ratio.
    let (ratio, scale) = (middle / swing, swing * swing.abs());
    let (square, reverses) = (ratio * ratio, middle.abs().simd_lt(swing.abs()));
    (
        blend(reverses, scale * ratio * (square * THIRD + 1.0), mean),
        blend(reverses, scale * (square * (square * (-1.0 / 24.0) + 0.25) + 0.125), lean),
    )
}
