//! The line that cuts off a given area.
//!
//! Take h along the normal and u across it. The area under a level is ∮ u dh over the edges
//! under it, since the cut itself has dh = 0. Unlike a fan of triangles, that keeps the digits of
//! a shallow cap far from the anchor.

use glam::{DVec2, dvec2};
use smallvec::SmallVec;

use super::line::Line;
use super::slab::{Slab, level_for_area};
use crate::boundary::Rings;
use crate::kernel::{PROMISE, UNIT};
use crate::math::{
    Compensated, DoubleDouble, Limits, Pair, Real, Vertex, Xy, higher, lower, narrow,
};
use crate::moments::Moments;

impl<V: Vertex> Rings<V> {
    /// The line, moved forward until nothing is in front of it.
    pub(crate) fn support(&self, line: Line) -> Line {
        self.vertices.iter().map(|vertex| vertex.widen()).fold(line, |line, anchor| {
            if line.height(anchor) > 0.0 { Line { anchor, ..line } } else { line }
        })
    }

    /// The parallel line that keeps `area` of a region of this `size` and with these `moments`.
    pub(crate) fn level(&self, moments: &Moments<V>, size: DVec2, line: Line, area: f64) -> Line {
        let profile = Profile::<V, f64>::new(self, moments, line);
        // Projecting rounds a vertex three times, by a share of its distance from the anchor. The
        // sums round a block's worth more, and a fifth of the promise is the solver's slack.
        let normal = line.normal.abs();
        let reach = dvec2(size.dot(normal), size.dot(dvec2(normal.y, normal.x)));
        let error = 3.0 * profile.travel.dot(reach) + 0.5 * (BLOCK + 16) as f64 * profile.absolute;
        if error * UNIT < 0.8 * PROMISE * moments.area * normal.length_squared() {
            profile.line_for(area)
        } else {
            Profile::<V, DoubleDouble>::new(self, moments, line).line_for(area)
        }
    }
}

/// Edges to a block. A block wholly above or below a level is passed in one step.
const BLOCK: usize = 24;

/// Consecutive edges: from `start` through `vertices`.
#[derive(Clone, Copy)]
struct Block<'a, V, N> {
    start: V,
    vertices: &'a [V],
    heights: [N; 2],
    /// 2 ∫ u dh.
    area: N,
}

/// The area under each level. Lengths are in units of the normal.
struct Profile<'a, V, N> {
    rings: &'a Rings<V>,
    moments: &'a Moments<V>,
    line: Line,
    blocks: SmallVec<[Block<'a, V, N>; 2]>,
    /// Σ |du| and Σ |dh|.
    travel: DVec2,
    /// 2 ∮ |u dh|.
    absolute: f64,
}

impl<'a, V: Vertex, N: Real> Profile<'a, V, N> {
    fn new(rings: &'a Rings<V>, moments: &'a Moments<V>, line: Line) -> Self {
        let blocks = SmallVec::with_capacity(rings.vertices.len() / BLOCK + rings.len());
        let mut profile = Self { rings, moments, line, blocks, travel: DVec2::ZERO, absolute: 0.0 };
        let (mut travel, mut absolute) = (DVec2::ZERO, 0.0);
        for ring in rings.iter() {
            let mut start = ring[ring.len() - 1];
            for vertices in ring.chunks(BLOCK) {
                let mut a = profile.project(start);
                let mut block = Block { start, vertices, heights: [a.y; 2], area: 0.0.into() };
                for &vertex in vertices {
                    let b = profile.project(vertex);
                    let term = (a.x + b.x) * (b.y - a.y);
                    (block.area, absolute) = (block.area + term, absolute + term.rounded().abs());
                    block.heights = [lower(block.heights[0], b.y), higher(block.heights[1], b.y)];
                    travel += dvec2((b.x - a.x).rounded(), (b.y - a.y).rounded()).abs();
                    (a, start) = (b, vertex);
                }
                profile.blocks.push(block);
            }
        }
        (profile.travel, profile.absolute) = (travel, absolute);
        profile
    }

    /// (u, h).
    #[inline(always)]
    fn project(&self, vertex: V) -> Xy<N> {
        let (point, normal) =
            (Xy::from(vertex.widen()) - self.line.anchor.into(), Xy::from(self.line.normal));
        Xy { x: (point * normal.swapped()).difference().x, y: (point * normal).total().x }
    }

    /// The slab with `floor <= level < ceiling`.
    fn slab(&self, level: N) -> Slab<N> {
        let (mut slab, zero) = (Slab::new(level), N::from(0.0));
        let mut total = Compensated { sum: zero, lost: zero };
        for block in &self.blocks {
            if block.heights[1] <= level {
                total.add(block.area);
                slab.floor = higher(slab.floor, block.heights[1]);
                continue;
            } else if block.heights[0] > level {
                slab.ceiling = lower(slab.ceiling, block.heights[0]);
                continue;
            }
            let mut a = self.project(block.start);
            for &vertex in block.vertices {
                let b = self.project(vertex);
                slab.add([a, b], [a.y <= level, b.y <= level]);
                a = b;
            }
            total.add(core::mem::replace(&mut slab.twice_area, zero));
        }
        Slab { twice_area: total.plus(zero), ..slab }
    }

    fn line_for(&self, area: f64) -> Line {
        // An `f32` area may have been rounded past a gap, which only several parts can have.
        let is_coarse = V::Scalar::EPSILON > f64::EPSILON && self.rings.len() > 1;
        if is_coarse {
            let [under, over] = [-1.0, 1.0].map(|way| area * (1.0 + way * V::Scalar::EPSILON));
            let line = self.solve(under);
            let slab = self.slab(self.project(narrow(line.anchor)).y + line.offset.into());
            let next = self.slab(slab.ceiling);
            let is_gap = next.width.rounded() == 0.0 && next.flare.rounded() == 0.0;
            if is_gap
                && next.ceiling < f64::MAX.into()
                && 0.5 * next.twice_area.rounded() <= over * line.normal.length_squared()
            {
                return self.through_nearest_vertex(slab.ceiling);
            }
        }
        self.solve(area)
    }

    fn solve(&self, area: f64) -> Line {
        let (moments, normal) = (self.moments, self.line.normal);
        let (target, whole) =
            (area * normal.length_squared(), moments.area * normal.length_squared());
        // A fifth of the promised error covers the rounding of a gap's area.
        let slack = (2e-13 * whole).min(1e-6 * target);

        let extremes = self.blocks.iter().map(|block| block.heights);
        let range = extremes.reduce(|[a, b], [c, d]| [lower(a, c), higher(b, d)]);
        // The first guess is right for a rectangle with the same centroid and variance.
        let variance = moments.tensor.along(normal);
        let center = ((moments.anchor - self.line.anchor) + moments.offset).dot(normal);
        let guess = N::from(
            center + libm::sqrt(12.0 * variance / moments.area) * (area / moments.area - 0.5),
        );
        let bracket = range.unwrap_or([guess; 2]);
        match level_for_area(target, slack, bracket, guess, |level| self.slab(level)) {
            // An offset from the anchor rounds by ε of the size, which only a deep cap can bear.
            Ok(level) if !N::EXTENDED && target > 1e-3 * whole => {
                Line { offset: level.rounded(), ..self.line }
            }
            Ok(level) | Err(level) => self.through_nearest_vertex(level),
        }
    }

    /// The line at a level, anchored so that its offset is as small and as precise as can be.
    fn through_nearest_vertex(&self, level: N) -> Line {
        let lines = self.rings.vertices.iter().map(|&vertex| {
            let offset = (level - self.project(vertex).y).rounded();
            Line { anchor: vertex.widen(), offset, ..self.line }
        });
        lines.min_by(|a, b| a.offset.abs().total_cmp(&b.offset.abs())).unwrap_or(self.line)
    }
}
