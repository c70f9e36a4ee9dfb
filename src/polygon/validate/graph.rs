//! Drawn rings as weighted edges between points in sweep order.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec2;

use super::Rule;
use crate::exact::sweep_key;
use crate::polygon::rings::{Rings, Role};
use crate::vertex::Vertex;

/// "Above" is to the left of an edge that runs forward, so it is defined for upright edges too.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The ends, as indices of points, with `start < end`.
    pub(super) start: u32,
    pub(super) end: u32,
    /// How much the winding number rises from below the edge to above it.
    pub(super) weight: i32,
    /// The drawn vertex that starts the edge, or one of the edges that it is the sum of.
    pub(super) source: u32,
    /// Whether that edge was drawn from `start` to `end`.
    pub(super) is_drawn_forward: bool,
    /// Whether it is the sum of several.
    pub(super) is_shared: bool,
}

impl Edge {
    /// Where it begins, if it is walked with the interior on its left.
    pub(super) fn tail(&self) -> u32 {
        if self.weight > 0 { self.start } else { self.end }
    }
}

pub(super) struct Graph {
    /// Distinct, and ordered by x and then y.
    pub(super) points: Vec<DVec2>,
    pub(super) edges: Vec<Edge>,
}

impl Graph {
    pub(super) fn new<V: Vertex>(drawn: &Rings<V>, rule: Rule) -> Self {
        let keys = drawn.vertices.iter().map(|vertex| sweep_key(vertex.widen()));
        let mut sorted: Vec<_> = keys.zip(0u32..).collect();
        sorted.sort_unstable_by_key(|&((x, y), _)| u128::from(x) << 64 | u128::from(y));
        let (mut points, mut ranks) = (Vec::with_capacity(sorted.len()), vec![0; sorted.len()]);
        for same in sorted.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, vertex)| ranks[vertex as usize] = points.len() as u32);
            points.push(drawn.vertices[same[0].1 as usize].widen());
        }

        let mut edges = Vec::with_capacity(ranks.len());
        for ring in 0..drawn.len() {
            let is_reversed = rule == Rule::Winding
                && Role::of(drawn.ring(ring)).is_some_and(|wound| wound != drawn.role(ring));
            let span = drawn.span(ring);
            let ends = crate::polygon::rings::edges(&ranks[span.clone()]);
            edges.extend(ends.zip(span).filter(|([a, b], _)| a != b).map(|([a, b], source)| {
                Edge {
                    start: a.min(b),
                    end: a.max(b),
                    weight: if (a < b) != is_reversed { 1 } else { -1 },
                    source: source as u32,
                    is_drawn_forward: a < b,
                    is_shared: false,
                }
            }));
        }
        Self { points, edges }
    }

    #[inline]
    pub(super) fn point(&self, index: u32) -> DVec2 {
        self.points[index as usize]
    }

    #[inline]
    pub(super) fn ends(&self, edge: &Edge) -> [DVec2; 2] {
        [self.point(edge.start), self.point(edge.end)]
    }
}
