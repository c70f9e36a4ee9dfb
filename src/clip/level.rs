//! The line that cuts off a given area.
//!
//! Take h along the normal and u across it. The area under a level is ∮ u dh over the edges
//! under it, since the cut itself has dh = 0. Unlike a fan of triangles, that keeps the digits of
//! a shallow cap far from the anchor.

use alloc::vec::Vec;
use core::cell::Cell;
use core::iter::successors;

use glam::{DVec2, dvec2};

use super::line::Line;
use super::slab::{Slab, level_for_area};
use crate::boundary::{Ancestors, Stop, Tree};
use crate::kernel::{PROMISE, UNIT};
use crate::math::{
    Compensated, DoubleDouble, Number, Ordered, Pair, Real, UNDERFLOW, Vertex, Xy, corners, edges,
    higher, hull,
};
use crate::moments::Moments;
use crate::simd::{Simd, SimdBase, SimdMask, best, dispatch, eight_of, eights, f64x8, previous};

impl<V: Vertex> Tree<V> {
    /// The line, moved forward until nothing is in front of it.
    pub(crate) fn support(&self, line: Line) -> Line {
        let advance = |line: &mut Line, _, path: &[V]| {
            for anchor in path.iter().map(|vertex| vertex.widen()) {
                if line.height(anchor) > 0.0 {
                    line.anchor = anchor;
                }
            }
        };
        // Starting a rounding short of the answer leaves few boxes to open.
        let reach = self.extent(line.anchor, line.normal)[1];
        let slack = 8.0 * f64::EPSILON * (self.bounds[1] - self.bounds[0]).dot(line.normal.abs());
        let short = line.moved(reach - slack - UNDERFLOW);
        self.search(line, |_, bounds| short.holds_box(bounds) != Some(true), advance)
    }
}

/// The parallel line that keeps `area` of some weighted parts, which together have these `moments`.
/// The line must pass through a vertex. If `area` has been rounded by a share `rounding`, a gap that
/// near is found.
pub(crate) fn level_of<V: Vertex>(
    parts: &[(&Tree<V>, f64)],
    moments: &Moments<V>,
    line: Line,
    area: f64,
    rounding: f64,
) -> Line {
    let bounds = parts[1..].iter().map(|part| part.0.bounds).fold(parts[0].0.bounds, hull);
    let (profile, worst) = (Profile { parts, bounds, moments, line }, Cell::new(0.0));
    let found = profile.line_for(area, rounding, |level| {
        let (mut total, mut error) = (Slab::new(level), 0.0);
        for &(tree, weight) in parts {
            let (slab, bound) = dispatch!(best(), simd => profile.slab(simd, tree, level));
            (total, error) = (total.plus(slab, weight), error + bound * weight);
        }
        worst.set(higher(worst.get(), error));
        total
    });
    // A fifth of the promise is the solver's slack.
    if worst.get() * UNIT < 0.8 * PROMISE * moments.area * line.normal.length_squared() {
        return found;
    }
    let project =
        |edge: [V; 2]| edge.map(|end| profile.project::<DoubleDouble>(end.widen().into()));
    let projected = |&(tree, weight): &(&Tree<V>, f64)| {
        (tree.rings.iter().flat_map(edges).map(project).collect(), weight)
    };
    let parts: Vec<(Vec<_>, f64)> = parts.iter().map(projected).collect();
    profile.line_for(area, rounding, |level| {
        parts.iter().fold(Slab::new(level), |total, (edges, weight)| {
            let mut slab = Slab::new(level);
            for &[a, b] in edges {
                slab.add([a, b], [a.y <= level, b.y <= level]);
            }
            total.plus(slab, *weight)
        })
    })
}

/// The area under each level. Lengths are in units of the normal.
struct Profile<'a, V> {
    parts: &'a [(&'a Tree<V>, f64)],
    bounds: [DVec2; 2],
    moments: &'a Moments<V>,
    line: Line,
}

impl<V: Vertex> Profile<'_, V> {
    /// (u, h).
    #[inline(always)]
    fn project<N: Number>(&self, point: Xy<N>) -> Xy<N> {
        let pair =
            |vector: DVec2| Xy { x: point.x.constant(vector.x), y: point.x.constant(vector.y) };
        let (point, normal) = (point - pair(self.line.anchor), pair(self.line.normal));
        Xy { x: (point * normal.swapped()).difference().x, y: (point * normal).total().x }
    }

    /// The least and the greatest height of a box. Rounding keeps order, so no vertex passes them.
    #[inline(always)]
    fn heights<N: Real>(&self, bounds: [DVec2; 2]) -> [N; 2] {
        corners(bounds, self.line.normal).map(|corner| self.project::<N>(corner.into()).y)
    }

    /// A slab with `floor <= level < ceiling`, and the error of its area in units of rounding.
    #[inline(always)]
    fn slab<S: Simd>(&self, simd: S, tree: &Tree<V>, level: f64) -> (Slab<f64>, f64) {
        let (mut slab, zero) = (Slab::new(f64x8::splat(simd, level)), f64x8::splat(simd, 0.0));
        let (mut total, mut error) = (Compensated { sum: zero, lost: zero }, zero);
        let (normal, mut travel) = (self.line.normal, Xy { x: zero, y: zero });
        let ancestors = &mut Ancestors::default();
        let mut descent = tree.descend(ancestors);
        while let Some(stop) = descent.next() {
            match stop {
                Stop::Branch(branch) => {
                    let ([back, front], [from, to]) =
                        (branch.corners(simd, normal), branch.chords(simd));
                    let (bottom, top) = (self.project(back).y, self.project(front).y);
                    let (is_under, a) = (top.simd_le(level), self.project(from));
                    let is_met = !is_under & bottom.simd_le(level);
                    let (b, is_low) = (self.project(to).or(is_under, a), a.y.simd_le(level));
                    slab.exclude(top.or(is_under, a.y.or(is_met, bottom)), is_low);
                    slab.add([a, b], [is_low; 2]);
                    let [area, bound] = branch.twice_areas(simd);
                    let scale = zero.constant(normal.length_squared()).or(is_under, zero);
                    total.add(core::mem::replace(&mut slab.twice_area, zero) + area * scale);
                    (travel, error) = (travel + (b - a).magnitude(), error + bound * scale);
                    descent.open(is_met.to_bitmask());
                }
                Stop::Path(from, path) => {
                    let mut before = self.project(eight_of(simd, from.widen()));
                    for points in eights(simd, path) {
                        let b = self.project(points);
                        let a = previous(core::mem::replace(&mut before, b), b);
                        slab.add([a, b], [a.y.simd_le(level), b.y.simd_le(level)]);
                        total.add(core::mem::replace(&mut slab.twice_area, zero));
                        travel = travel + (b - a).magnitude();
                    }
                }
            }
        }
        // Projecting rounds a vertex three times, by a share of its distance from the anchor. A
        // term and the sums round it ten times more.
        let (size, normal) = (self.bounds[1] - self.bounds[0], normal.abs());
        let (height, breadth) = (size.dot(normal), size.dot(dvec2(normal.y, normal.x)));
        let error = error + travel.x * (3.0 * height) + travel.y * (13.0 * breadth);
        let slab = Slab {
            level,
            floor: slab.floor.reduce_max() + 0.0,
            ceiling: slab.ceiling.reduce_min() + 0.0,
            twice_area: total.plus(zero).reduce_sum(),
            width: slab.width.reduce_sum(),
            flare: slab.flare.reduce_sum(),
        };
        (slab, error.reduce_sum())
    }

    fn line_for<N: Real>(&self, area: f64, rounding: f64, slab_at: impl Fn(N) -> Slab<N>) -> Line {
        // The area may have been rounded past a gap, which only several parts can have.
        if rounding > f64::EPSILON && (self.parts.len() > 1 || self.parts[0].0.rings.len() > 1) {
            let [under, over] = [-1.0, 1.0].map(|way| area * (1.0 + way * rounding));
            let line = self.solve(under, &slab_at);
            let first = slab_at(self.project::<N>(line.anchor.into()).y + line.offset.into());
            // The corners of a few boxes may come between.
            let next =
                |slab: &Slab<N>| (slab.ceiling < f64::MAX.into()).then(|| slab_at(slab.ceiling));
            let gap = successors(next(&first), next)
                .take(16)
                .take_while(|slab| {
                    0.5 * slab.twice_area.rounded() <= over * line.normal.length_squared()
                })
                .find(|slab| slab.width.rounded() == 0.0 && slab.flare.rounded() == 0.0);
            if let Some(gap) = gap.filter(|gap| gap.ceiling < f64::MAX.into()) {
                return self.through_nearest_vertex(gap.level);
            }
        }
        self.solve(area, slab_at)
    }

    fn solve<N: Real>(&self, area: f64, slab_at: impl Fn(N) -> Slab<N>) -> Line {
        let (moments, normal) = (self.moments, self.line.normal);
        let (target, whole) =
            (area * normal.length_squared(), moments.area * normal.length_squared());
        // A fifth of the promised error covers the rounding of a gap's area.
        let slack = (2e-13 * whole).min(1e-6 * target);

        // The first guess is right for a rectangle with the same centroid and variance.
        let variance = moments.tensor.along(normal);
        let center = ((moments.anchor - self.line.anchor) + moments.offset).dot(normal);
        let height = libm::sqrt(12.0 * variance / moments.area);
        let guess = N::from(center + height * (area / moments.area - 0.5));
        match level_for_area(target, slack, self.heights(self.bounds), guess, slab_at) {
            // An offset from the anchor rounds by ε of the size, which only a deep cap can bear.
            Ok(level) if !N::EXTENDED && target > 1e-3 * whole => {
                Line { offset: level.rounded(), ..self.line }
            }
            Ok(level) | Err(level) => self.through_nearest_vertex(level),
        }
    }

    /// The line at a level, anchored so that its offset is as small and as precise as can be.
    fn through_nearest_vertex<N: Real>(&self, level: N) -> Line {
        // The boxes that the level meets hold a near vertex, which rules out most others.
        [0.0, 1.0]
            .into_iter()
            .flat_map(|share| self.parts.iter().map(move |part| (share, part.0)))
            .fold(Line { offset: level.rounded(), ..self.line }, |nearest, (share, tree)| {
                let is_near = |nearest: &Line, bounds| {
                    let [bottom, top] = self.heights::<N>(bounds);
                    higher(bottom - level, level - top).rounded() <= share * nearest.offset.abs()
                };
                tree.search(nearest, is_near, |nearest, _, path| {
                    for anchor in path.iter().map(|vertex| vertex.widen()) {
                        let offset = (level - self.project::<N>(anchor.into()).y).rounded();
                        if offset.abs() < nearest.offset.abs() {
                            *nearest = Line { anchor, offset, ..self.line };
                        }
                    }
                })
            })
    }
}
