//! The line that cuts off a given area.
//!
//! Take h along the normal and u across it. The area under a level is ∮ u dh over the edges
//! under it, since the cut itself has dh = 0. Unlike a fan of triangles, that keeps the digits of
//! a shallow cap far from the anchor.

use core::cell::Cell;
use core::iter::successors;

use glam::{DVec2, dvec2};

use super::slab::{Slab, level_for_area};
use crate::boundary::{Tree, Visit};
use crate::kernel::{PROMISE, UNIT};
use crate::math::{
    Bounds, Compensated, DoubleDouble, Line, Pair, Real, UNDERFLOW, Xy, higher, set_bits,
};
use crate::moments::DMoments;

impl Tree {
    /// The line, moved forward until nothing is in front of it.
    pub(crate) fn support(&self, mut line: Line) -> Line {
        // Starting a rounding short of the answer leaves few boxes to open.
        let reach = self.extent(line.anchor, line.normal)[1];
        let slack = 8.0 * f64::EPSILON * self.bounds.size().dot(line.normal.abs());
        let short = line.moved(reach - slack - UNDERFLOW);
        self.visit(|visit| match visit {
            Visit::Branch(branch, open) => {
                *open = branch.choose(|node| short.holds_box(branch.bounds[node]) != Some(true));
            }
            Visit::Path(path) => {
                for &vertex in path.vertices {
                    if line.height(vertex) > 0.0 {
                        line.anchor = vertex;
                    }
                }
            }
        });
        line
    }
}

/// The parallel line that keeps `area` of some weighted parts, which together have these `moments`.
/// The line must pass through a vertex. If `area` has been rounded by a share `rounding`, a gap that
/// near is found.
pub(crate) fn level_of(
    parts: &[(&Tree, f64)],
    moments: &DMoments,
    line: Line,
    area: f64,
    rounding: f64,
) -> Line {
    let bounds = parts.iter().fold(Bounds::EMPTY, |all, part| all.union(part.0.bounds));
    let levels = Levels { parts, bounds, moments, line, worst_error: Cell::new(0.0) };
    let found = levels.line_for::<f64>(area, rounding);
    // A fifth of the promise is the solver's slack.
    if levels.worst_error.get() * UNIT < 0.8 * PROMISE * moments.area * line.normal.length_squared()
    {
        return found;
    }
    levels.line_for::<DoubleDouble>(area, rounding)
}

/// The area under each level. Lengths are in units of the normal.
struct Levels<'a> {
    parts: &'a [(&'a Tree, f64)],
    bounds: Bounds,
    moments: &'a DMoments,
    line: Line,
    /// The largest error of an area so far, in units of rounding.
    worst_error: Cell<f64>,
}

impl Levels<'_> {
    /// (u, h).
    fn project<N: Real>(&self, point: DVec2) -> Xy<N> {
        let (point, normal) =
            (Xy::from(point) - self.line.anchor.into(), Xy::from(self.line.normal));
        Xy { x: (point * normal.swapped()).difference().x, y: (point * normal).total().x }
    }

    /// The least and the greatest height of a box. Rounding keeps order, so no vertex passes them.
    fn heights<N: Real>(&self, bounds: Bounds) -> [N; 2] {
        let [back, front] = bounds.corners(self.line.normal);
        [self.project(back).y, self.project(front).y]
    }

    /// The slab of all the parts that has `floor <= level < ceiling`.
    fn slab_at<N: Real>(&self, level: N) -> Slab<N> {
        let (mut total, mut error) = (Slab::new(level), 0.0);
        for &(tree, weight) in self.parts {
            let (slab, bound) = self.slab_of(tree, level);
            (total, error) = (total.plus(slab, weight), error + bound * weight);
        }
        self.worst_error.set(higher(self.worst_error.get(), error));
        total
    }

    /// The slab of one part, and the error of its area in `f64`, in units of rounding.
    fn slab_of<N: Real>(&self, tree: &Tree, level: N) -> (Slab<N>, f64) {
        let (zero, scale) = (N::from(0.0), self.line.normal.length_squared());
        let (mut total, mut error, mut travel) =
            (Compensated { sum: zero, lost: zero }, 0.0, DVec2::ZERO);
        let mut whole = Slab::new(level);
        tree.visit(|visit| {
            let (mut slab, mut moved) = (Slab { twice_area: zero, ..whole }, travel);
            let mut step = |a: Xy<N>, b: Xy<N>| {
                moved += dvec2((b.x - a.x).rounded(), (b.y - a.y).rounded()).abs();
            };
            match visit {
                // The stored areas have only the digits of `f64`.
                Visit::Branch(_, open) if N::EXTENDED => *open = u8::MAX,
                Visit::Branch(branch, open) => {
                    let heights: [[N; 2]; 8] =
                        core::array::from_fn(|node| self.heights(branch.bounds[node]));
                    let under = branch.choose(|node| heights[node][1] <= level);
                    let over = branch.choose(|node| heights[node][0] > level);
                    *open = !(under | over);
                    set_bits(over.into()).for_each(|node| slab.exclude(heights[node][0], false));
                    for node in set_bits(under.into()) {
                        let ([from, to], (area, bound)) =
                            (branch.paths.shortcut(node), branch.paths.twice_area(node));
                        let (a, b) = (self.project(from), self.project(to));
                        slab.exclude(heights[node][1], true);
                        total.add((a.x + b.x) * (b.y - a.y) + (area * scale).into());
                        error += bound * scale;
                        step(a, b);
                    }
                }
                Visit::Path(path) => {
                    let mut a = self.project(path.from);
                    // Short sums keep the roundings few.
                    for group in path.vertices.chunks(4) {
                        for b in group.iter().map(|&vertex| self.project(vertex)) {
                            slab.add([a, b], [a.y <= level, b.y <= level]);
                            step(core::mem::replace(&mut a, b), b);
                        }
                        total.add(core::mem::replace(&mut slab.twice_area, zero));
                    }
                }
            }
            (whole, travel) = (slab, moved);
        });
        // Projecting rounds a vertex three times, by a share of its distance from the anchor. A
        // term and the sums round it ten times more.
        let (size, normal) = (self.bounds.size(), self.line.normal.abs());
        let (height, breadth) = (size.dot(normal), size.dot(normal.swapped()));
        let error = error + travel.x * (3.0 * height) + travel.y * (13.0 * breadth);
        (Slab { twice_area: total.plus(zero), ..whole }, error)
    }

    fn line_for<N: Real>(&self, area: f64, rounding: f64) -> Line {
        // The area may have been rounded past a gap, which only several parts can have.
        if rounding > f64::EPSILON
            && (self.parts.len() > 1 || self.parts[0].0.rings.layout().len() > 1)
        {
            let [under, over] = [-1.0, 1.0].map(|way| area * (1.0 + way * rounding));
            let line = self.solve::<N>(under);
            let first = self.slab_at(self.project::<N>(line.anchor).y + line.offset.into());
            // The corners of a few boxes may come between.
            let next = |slab: &Slab<N>| {
                (slab.ceiling < f64::MAX.into()).then(|| self.slab_at(slab.ceiling))
            };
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
        self.solve::<N>(area)
    }

    fn solve<N: Real>(&self, area: f64) -> Line {
        let (moments, normal) = (self.moments, self.line.normal);
        let (target, whole) =
            (area * normal.length_squared(), moments.area * normal.length_squared());
        // A fifth of the promised error covers the rounding of a gap's area.
        let slack = (2e-13 * whole).min(1e-6 * target);

        // The first guess is right for a rectangle with the same centroid and variance.
        let variance = moments.second.along(normal);
        let center = ((moments.anchor - self.line.anchor) + moments.offset).dot(normal);
        let height = libm::sqrt(12.0 * variance / moments.area);
        let guess = N::from(center + height * (area / moments.area - 0.5));
        match level_for_area(target, slack, self.heights(self.bounds), guess, |level| {
            self.slab_at(level)
        }) {
            // An offset from the anchor rounds by ε of the size, which only a deep cap can bear.
            Ok(level) if !N::EXTENDED && target > 1e-3 * whole => {
                Line { offset: level.rounded(), ..self.line }
            }
            Ok(level) | Err(level) => self.through_nearest_vertex(level),
        }
    }

    /// The line at a level, anchored so that its offset is as small and as precise as can be.
    fn through_nearest_vertex<N: Real>(&self, level: N) -> Line {
        let mut nearest = Line { offset: level.rounded(), ..self.line };
        // The boxes that the level meets hold a near vertex, which rules out most other boxes.
        for share in [0.0, 1.0] {
            for (tree, _) in self.parts {
                tree.visit(|visit| match visit {
                    Visit::Branch(branch, open) => {
                        *open = branch.choose(|node| {
                            let [bottom, top] = self.heights::<N>(branch.bounds[node]);
                            higher(bottom - level, level - top).rounded()
                                <= share * nearest.offset.abs()
                        });
                    }
                    Visit::Path(path) => {
                        for &anchor in path.vertices {
                            let offset = (level - self.project::<N>(anchor).y).rounded();
                            if offset.abs() < nearest.offset.abs() {
                                nearest = Line { anchor, offset, ..self.line };
                            }
                        }
                    }
                });
            }
        }
        nearest
    }
}
