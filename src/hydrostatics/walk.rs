//! One walk over a hull's wet edges, which yields its displacement, its waterline and its drag.
//!
//! Let e be the height of the surface over a point. By Green's theorem the wet area is ∮ e dx, and
//! since e is zero on the surface, only the hull's own edges count. The same goes for its moments.
//! And as ∮ dx is zero round the wet region, those edges give the waterline's integrals too.
//!
//! Whether an edge is wet, cut or reverses its flow cannot be predicted, so eight edges go through
//! every case at once, without branches. The lanes are summed in a fixed order on every CPU.

use glam::{DMat2, DMat3, DVec2, DVec3, dvec2, dvec3};

use crate::boundary::{Ancestors, Stop, Tree};
use crate::math::{Number, Vertex, Xy};
use crate::simd::{
    Eight, Select, Simd, SimdBase, SimdFloat, SimdMask, best, dispatch, eight_of, eights, f64x8,
    mask64x8, previous,
};

/// Stress per unit density, for each law.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Resistance {
    /// Times the square of the speed across the edge.
    pub(super) across: f64,
    /// Times the square of the speed along it.
    pub(super) along: f64,
    /// Times the velocity.
    pub(super) linear: f64,
}

/// A straight piece of the fluid's boundary. All is relative to the centre of mass.
#[derive(Clone, Copy, Default)]
pub(super) struct Facet {
    /// The x that it spans.
    pub(super) span: [f64; 2],
    pub(super) start: DVec2,
    pub(super) slope: f64,
    /// 1 if what is under it counts, and −1 for a pool's floor, under which it is taken back.
    pub(super) weight: f64,
    /// The water's velocity at `start`, and its rate of change with x.
    pub(super) flow: [DVec2; 2],
}

/// The fluid's boundary, as a function of x.
pub(super) trait Facets {
    /// Whether it is one level facet with no ends and no flow.
    const IS_LEVEL: bool = false;

    /// 1 if the fluid is at smaller y, and −1 if at greater.
    fn up(&self) -> f64 {
        1.0
    }

    /// The y beyond which all is dry.
    fn crest(&self) -> f64;

    /// The rate at which the flow dies away with depth.
    fn decay(&self) -> f64 {
        0.0
    }

    /// At least the facets that span any of this range.
    fn over(&self, range: [f64; 2]) -> impl Iterator<Item = Facet>;
}

/// A hull in motion, in the frame of the facets.
pub(super) struct Walk<'a, V> {
    pub(super) tree: &'a Tree<V>,
    pub(super) center_of_mass: DVec2,
    /// Turns an offset from the centre of mass into an arm.
    pub(super) matrix: DMat2,
    /// The velocity through the current, and the spin.
    pub(super) motion: DVec3,
    pub(super) resistance: Resistance,
    /// An edge that is nowhere deeper than this lies on the waterline.
    pub(super) skin: f64,
}

/// What a walk finds, per unit density. A vector of three is a force and a torque.
#[derive(Clone, Copy)]
pub(super) struct Wetted {
    pub(super) area: f64,
    /// ∫ (x, y) dA.
    pub(super) moment: DVec2,
    /// ∫ (1, x, x²) dx along the waterline.
    pub(super) waterline: DVec3,
    /// ∫ y dx along it.
    pub(super) waterline_level: f64,
    /// ∫ (u, v, v·x) dx along it, for the water's velocity (u, v).
    pub(super) waterline_flow: DVec3,
    pub(super) drag: DVec3,
    /// The rate at which the drag does work against the motion.
    pub(super) dissipation: f64,
    /// Nearly −∂drag/∂motion, if it was asked for.
    pub(super) damping: DMat3,
}

impl Wetted {
    pub(super) const DRY: Self = Self {
        area: 0.0,
        moment: DVec2::ZERO,
        waterline: DVec3::ZERO,
        waterline_level: 0.0,
        waterline_flow: DVec3::ZERO,
        drag: DVec3::ZERO,
        dissipation: 0.0,
        damping: DMat3::ZERO,
    };
}

/// Eight edges between arms.
struct Edges<S: Simd> {
    start: Eight<S>,
    end: Eight<S>,
    direction: Eight<S>,
    length: f64x8<S>,
    has_length: mask64x8<S>,
}

/// The running sums of [`Wetted`], in its order.
struct LaneSums<S: Simd> {
    shape: [f64x8<S>; 7],
    flow: [f64x8<S>; 3],
    drag: [f64x8<S>; 4],
    damping: [f64x8<S>; 6],
}

#[inline(always)]
fn three<S: Simd>(sums: &[f64x8<S>]) -> DVec3 {
    dvec3(sums[0].reduce_sum(), sums[1].reduce_sum(), sums[2].reduce_sum())
}

impl<V: Vertex> Walk<'_, V> {
    #[inline(always)]
    pub(super) fn under<const DAMPING: bool>(&self, facets: &impl Facets) -> Wetted {
        dispatch!(best(), simd => self.sum::<_, _, DAMPING>(simd, facets))
    }

    #[inline(always)]
    fn sum<S: Simd, F: Facets, const DAMPING: bool>(&self, simd: S, facets: &F) -> Wetted {
        let zero = f64x8::splat(simd, 0.0);
        let mut sums =
            LaneSums { shape: [zero; 7], flow: [zero; 3], drag: [zero; 4], damping: [zero; 6] };
        let ancestors = &mut Ancestors::default();
        let (mut descent, up) = (self.tree.descend(ancestors), facets.up());
        while let Some(stop) = descent.next() {
            let (from, path) = match stop {
                Stop::Path(from, path) => (from, path),
                Stop::Branch(branch) => {
                    let lowest = self.arms(branch.corners(simd, self.matrix.row(1) * up)[0]);
                    descent.open((lowest.y * up).simd_lt(facets.crest() * up).to_bitmask());
                    continue;
                }
            };
            let mut before = eight_of(simd, from.widen());
            for points in eights(simd, path) {
                let edges =
                    self.edges(previous(core::mem::replace(&mut before, points), points), points);
                let (a, b) = (edges.start.x, edges.end.x);
                for facet in facets.over([a.min(b).reduce_min(), a.max(b).reduce_max()]) {
                    self.add::<S, F, DAMPING>(&mut sums, &edges, &facet, facets);
                }
            }
        }

        let LaneSums { shape, flow, drag, damping } = &sums;
        // A mirror turns the rings round, and so does water that is overhead, for its waterline.
        let turn = self.matrix.determinant().signum();
        let (diagonal, coupling) = (three(damping), three(&damping[3..]));
        Wetted {
            area: shape[0].reduce_sum() * turn,
            moment: dvec2(shape[1].reduce_sum(), shape[2].reduce_sum()) * turn,
            waterline: three(&shape[3..]) * (turn * facets.up()),
            waterline_level: shape[6].reduce_sum() * (turn * facets.up()),
            waterline_flow: three(flow) * (turn * facets.up()),
            drag: three(drag),
            dissipation: drag[3].reduce_sum(),
            damping: DMat3::from_cols(
                dvec3(diagonal.x, coupling.x, coupling.y),
                dvec3(coupling.x, diagonal.y, coupling.z),
                dvec3(coupling.y, coupling.z, diagonal.z),
            ),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn edges<S: Simd>(&self, starts: Eight<S>, ends: Eight<S>) -> Edges<S> {
        let (start, end) = (self.arms(starts), self.arms(ends));
        let Xy { x, y } = end - start;
        let (length, has_length) = ((x * x + y * y).sqrt(), (x * x + y * y).simd_gt(0.0));
        Edges { start, end, direction: Xy { x: x / length, y: y / length }, length, has_length }
    }

    #[inline(always)]
    fn arms<S: Simd>(&self, Xy { x, y }: Eight<S>) -> Eight<S> {
        let (x, y) = (x - self.center_of_mass.x, y - self.center_of_mass.y);
        let DMat2 { x_axis, y_axis } = self.matrix;
        Xy { x: x * x_axis.x + y * y_axis.x, y: x * x_axis.y + y * y_axis.y }
    }

    /// Adds the parts of eight edges that are under one facet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add<S: Simd, F: Facets, const DAMPING: bool>(
        &self,
        sums: &mut LaneSums<S>,
        edges: &Edges<S>,
        facet: &Facet,
        facets: &F,
    ) {
        let Edges { start: mut a, end: mut b, direction: along, mut length, .. } = *edges;
        let (zero, up) = (length.constant(0.0), facets.up());
        let mut counts = edges.has_length;
        let mut gaps = [zero + facet.start.y - a.y, zero + facet.start.y - b.y];
        if !F::IS_LEVEL {
            let [left, right] = [zero + facet.span[0], zero + facet.span[1]];
            let (from, to, run) = (a.x.max(left).min(right), b.x.max(left).min(right), b - a);
            let is_upright = run.x.simd_eq(zero);
            counts &= (is_upright & from.simd_eq(a.x) & from.simd_lt(right)) | !from.simd_eq(to);
            let inverse = is_upright.select(zero, zero.constant(1.0) / run.x);
            let (before, after) = ((from - a.x) * inverse, (b.x - to) * inverse);
            (a, b) =
                (Xy { x: from, y: a.y + run.y * before }, Xy { x: to, y: b.y - run.y * after });
            length -= length * (before + after);
            gaps[0] = (from - facet.start.x) * facet.slope + facet.start.y - a.y;
            gaps[1] = (to - facet.start.x) * facet.slope + facet.start.y - b.y;
        }
        let depths = if F::IS_LEVEL { gaps } else { [gaps[0] * up, gaps[1] * up] };
        counts &= depths[0].simd_gt(self.skin) | depths[1].simd_gt(self.skin);
        if counts.all_false() {
            return;
        }

        // The wet stretch, as its middle and the step along it.
        let (cut, is_dry) =
            (gaps[0] / (gaps[0] - gaps[1]), [depths[0].simd_lt(zero), depths[1].simd_lt(zero)]);
        let (from, to) = (is_dry[0].select(cut, zero), is_dry[1].select(cut, zero + 1.0));
        let (share, halfway) =
            (counts.select(to - from, zero), counts.select((from + to) * 0.5, zero));
        let (run, along) = (b - a, along.or(counts, along.constant(0.0)));
        let (x, y) = (a.x + run.x * halfway, a.y + run.y * halfway);
        let step = Xy { x: run.x * share, y: run.y * share };
        let gaps = [is_dry[0].select(zero, gaps[0]), is_dry[1].select(zero, gaps[1])];
        let (gap, widening) = ((gaps[0] + gaps[1]) * 0.5, (gaps[1] - gaps[0]) * (1.0 / 12.0));
        let (length, dx) =
            (length * share, if F::IS_LEVEL { step.x } else { step.x * facet.weight });
        let shape = &mut sums.shape;
        shape[0] += dx * gap;
        shape[1] += dx * (x * gap + step.x * widening);
        shape[2] += dx * ((y + gap * 0.5) * gap + (step.y + widening * 6.0) * widening);
        shape[3] += dx;
        shape[4] += dx * x;
        shape[5] += dx * (x * x + step.x * step.x * (1.0 / 12.0));
        shape[6] += dx * (y + gap);

        let spin = self.motion.z;
        let (mut speed_x, mut speed_y) =
            (zero + self.motion.x - y * spin, x * spin + self.motion.y);
        if !F::IS_LEVEL && facet.flow != [DVec2::ZERO; 2] {
            let ([flow, rate], offset) = (facet.flow, x - facet.start.x);
            let (u, v) = (offset * rate.x + flow.x, offset * rate.y + flow.y);
            sums.flow[0] += dx * u;
            sums.flow[1] += dx * v;
            sums.flow[2] += dx * (v * x + step.x * step.x * (rate.y / 12.0));
            let remaining = attenuation(gap.abs() * facets.decay());
            (speed_x, speed_y) = (speed_x - u * remaining, speed_y - v * remaining);
        }

        // The speed along the edge is uniform. The speed across it varies linearly. Either
        // direction of an edge gives the same, so a mirrored pose needs no care.
        let sliding = along.x * speed_x + along.y * speed_y;
        let pushing = along.x * speed_y - along.y * speed_x;
        let swing = length * (0.5 * spin);
        let (mean, lean) = signed_square_means(pushing, swing);
        let (law, extent) =
            (self.resistance, if F::IS_LEVEL { length } else { length * facet.weight });
        let shear = extent * sliding * (sliding.abs() * law.along + law.linear);
        let thrust = extent * (mean * law.across + pushing * law.linear);
        let couple = extent * length * (lean * law.across + swing * (law.linear / 6.0));
        let force =
            Xy { x: along.x * shear - along.y * thrust, y: along.y * shear + along.x * thrust };
        sums.drag[0] -= force.x;
        sums.drag[1] -= force.y;
        sums.drag[2] -= x * force.y - y * force.x + couple;
        sums.drag[3] += shear * sliding + thrust * pushing + couple * spin;

        if DAMPING {
            let tangential = extent * (sliding.abs() * (2.0 * law.along) + law.linear);
            let normal =
                extent * (pushing.abs().max(swing.abs()) * (2.0 * law.across) + law.linear);
            let t = [along.x, along.y, x * along.y - y * along.x];
            let n = [-along.y, along.x, x * along.x + y * along.y];
            for (sum, (i, j)) in
                sums.damping.iter_mut().zip([(0, 0), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2)])
            {
                *sum += tangential * t[i] * t[j] + normal * n[i] * n[j];
            }
            sums.damping[2] += normal * length * length * (1.0 / 12.0);
        }
    }
}

/// e⁻ˣ for x ≥ 0, to within 0.02, from the series of eˣ.
#[inline(always)]
pub(super) fn attenuation<N: Number>(x: N) -> N {
    let [one, half, sixth] = [x.constant(1.0), x.constant(0.5), x.constant(1.0 / 6.0)];
    one / (one + x * (one + x * (half + x * sixth * (one + x * half * half))))
}

/// The means of w·|w| and of w·|w|·s/2 over −1 ≤ s ≤ 1, where w = `middle` + `swing`·s.
#[inline(always)]
fn signed_square_means<S: Simd>(middle: f64x8<S>, swing: f64x8<S>) -> (f64x8<S>, f64x8<S>) {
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
