//! One walk over a hull's wet edges, under any surface.

use glam::{DMat2, DMat3, DVec2, DVec3, dvec2, dvec3};
use smallvec::SmallVec;

use crate::boundary::{Path, Tree, Visit};
use crate::clip::{Part, Profile, Station};
use crate::kernel::{EdgePart, Motion, WetEdges, WetSums};
use crate::math::{higher, lower};

/// A hull in motion, in a frame about its centre of mass in which gravity is along y.
pub(super) struct Walk<'a> {
    pub(super) tree: &'a Tree,
    pub(super) center_of_mass: DVec2,
    /// Turns an offset from the centre of mass, in the hull's own frame, into the walk's.
    pub(super) matrix: DMat2,
    pub(super) motion: Motion,
}

/// What a walk finds, per unit density. A vector of three is a force and a torque.
#[derive(Clone, Copy)]
pub(super) struct Wetted {
    pub(super) area: f64,
    /// ∫ (x, y) dA.
    pub(super) moment: DVec2,
    /// ∫ (1, x, x²) dx along the waterline.
    pub(super) waterline: DVec3,
    /// ∫ y dx along the waterline.
    pub(super) waterline_level: f64,
    /// ∫ (u, v, v·x) dx along the waterline, for the water's velocity (u, v).
    pub(super) waterline_flow: DVec3,
    pub(super) drag: DVec3,
    /// The rate at which the drag does work against the motion.
    pub(super) dissipation: f64,
    /// Nearly −∂drag/∂velocity, if it was asked for.
    pub(super) damping: DMat3,
}

/// A surface, or one side of a pool, with what lies under it.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    pub(super) profile: Profile<'a>,
    /// The water's velocity at each knot, or none.
    pub(super) velocities: &'a [DVec2],
    /// The greatest height of the surface near the hull, along [`Motion::up`].
    pub(super) crest: f64,
    /// For a pool's side, which ends at its two knots: 1 if it is over the water, and −1 if under.
    pub(super) side: Option<f64>,
}

/// Parts of edges that wait to be summed four at a time.
type Batch = SmallVec<[EdgePart; 32]>;

impl Walk<'_> {
    /// Adds what lies under the surface y = `level`.
    pub(super) fn add_under_level(&self, sums: &mut WetSums, level: f64) {
        let Self { center_of_mass, matrix, .. } = *self;
        self.for_each_path_under(level, |&Path { from, vertices: path, .. }| {
            sums.add(&WetEdges::Level { from, path, center_of_mass, matrix, level }, &self.motion);
        });
    }

    /// Adds what lies under a layer.
    pub(super) fn add_under(&self, sums: &mut WetSums, layer: &Layer) {
        let (Layer { profile, velocities, crest, side }, up) = (*layer, self.motion.up);
        let mut batch = Batch::new();
        let mut add_part = |Part { ends, gaps, rank }| {
            if higher(gaps[0] * up, gaps[1] * up) <= 0.0 || (side.is_some() && rank != 1) {
                return;
            }
            let flow = |point| match velocities {
                [] => DVec2::ZERO,
                _ => profile.sample(velocities, Station { point, rank }).1,
            };
            let (flows, weight) = ([flow(ends[0]), flow(ends[1])], side.unwrap_or(1.0));
            batch.push(EdgePart { ends, gaps: gaps.into(), flows, weight });
            if batch.len() == batch.inline_size() {
                sums.add(&WetEdges::Parts(&batch), &self.motion);
                batch.clear();
            }
        };
        self.for_each_path_under(crest, |path| {
            let mut start = profile.station(self.place(path.from));
            for &vertex in path.vertices {
                let end = profile.station(self.place(vertex));
                if lower(start.point.y * up, end.point.y * up) < crest {
                    profile.for_each_part(start, end, &mut add_part);
                }
                start = end;
            }
        });
        if !batch.is_empty() {
            sums.add(&WetEdges::Parts(&batch), &self.motion);
        }
    }

    fn place(&self, point: DVec2) -> DVec2 {
        self.matrix * (point - self.center_of_mass)
    }

    /// Visits at least the paths that reach under a height.
    fn for_each_path_under(&self, crest: f64, mut visit: impl FnMut(&Path)) {
        let up = self.matrix.row(1) * self.motion.up;
        self.tree.visit(|part| match part {
            Visit::Branch(branch, open) => {
                *open = branch.choose(|node| {
                    (branch.bounds[node].corners(up)[0] - self.center_of_mass).dot(up) < crest
                });
            }
            Visit::Path(path) => visit(path),
        });
    }

    pub(super) fn finish(&self, &WetSums { shape, flow, drag, damping }: &WetSums) -> Wetted {
        // A mirror turns the rings round. For the waterline, so does water that is overhead.
        let turn = 1f64.copysign(self.matrix.determinant());
        let (along_surface, [xx, yy, zz, xy, xz, yz]) = (turn * self.motion.up, damping);
        Wetted {
            area: shape[0] * turn,
            moment: dvec2(shape[1], shape[2]) * turn,
            waterline: dvec3(shape[3], shape[4], shape[5]) * along_surface,
            waterline_level: shape[6] * along_surface,
            waterline_flow: DVec3::from(flow) * along_surface,
            drag: dvec3(drag[0], drag[1], drag[2]),
            dissipation: drag[3],
            damping: DMat3::from_cols_array(&[xx, xy, xz, xy, yy, yz, xz, yz, zz]),
        }
    }
}
