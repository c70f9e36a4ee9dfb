//! Drawn rings as weighted edges between points in sweep order.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec2;

use super::draw::MAX_VERTICES;
use super::rings::Rings;
use super::role::Role;
use crate::math::{edges, sweep_key};
use crate::simd::bounding_box;

/// What decides whether a ring adds area or removes it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rule {
    /// The role that it was given.
    Roles,
    /// How many other rings it lies in.
    Nesting,
    /// The way that it runs.
    Directed,
    /// The way that it runs, and any winding number will do.
    Unbounded,
}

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

    /// Whether that walk goes the way that it was drawn.
    pub(super) fn runs_as_drawn(&self) -> bool {
        self.is_drawn_forward == (self.weight > 0)
    }

    /// The edge with `from` in place of its start and `to` in place of its end, if they differ.
    pub(super) fn between(&self, from: u32, to: u32) -> Option<Self> {
        (from != to).then(|| Self {
            start: from.min(to),
            end: from.max(to),
            weight: if from < to { self.weight } else { -self.weight },
            is_drawn_forward: self.is_drawn_forward == (from < to),
            ..*self
        })
    }
}

pub(super) struct Graph {
    /// Distinct, and ordered by x and then y.
    pub(super) points: Vec<DVec2>,
    /// For each drawn vertex, the index of its point.
    ranks: Vec<u32>,
    /// Whether the points are a quarter turn clockwise from the drawing.
    is_turned: bool,
}

impl Graph {
    pub(super) fn new(drawn: &Rings) -> Self {
        // One word, with the leading bits of x over the index, sorts three times as fast as a
        // point does. Ties are settled afterwards.
        const INDEX: u64 = (MAX_VERTICES as u64).next_power_of_two() - 1;
        let is_turned = is_better_turned(&drawn.vertices);
        let placed = |vertex: &DVec2| if is_turned { -vertex.perp() } else { *vertex };
        let origin = drawn.vertices.first().map_or(DVec2::ZERO, placed);
        let leading = drawn.vertices.iter().map(|v| sweep_key(placed(v) - origin).0 & !INDEX);
        let mut sorted: Vec<_> = leading.zip(0..).map(|(x, index)| x | index).collect();
        sorted.sort_unstable();
        let point = |word: u64| placed(&drawn.vertices[(word & INDEX) as usize]);

        let (mut points, mut ranks) = (Vec::with_capacity(sorted.len()), vec![0; sorted.len()]);
        for tied in sorted.chunk_by_mut(|a, b| a ^ b <= INDEX) {
            if tied.len() > 1 {
                tied.sort_by_key(|&word| sweep_key(point(word)));
            }
            for &mut word in tied {
                if points.last() != Some(&point(word)) {
                    points.push(point(word));
                }
                ranks[(word & INDEX) as usize] = points.len() as u32 - 1;
            }
        }
        Self { points, ranks, is_turned }
    }

    /// The drawn edges in order, weighted as `rule` says.
    pub(super) fn edges(&self, drawn: &Rings, rule: Rule) -> Vec<Edge> {
        let mut all = Vec::with_capacity(self.ranks.len());
        for ring in 0..drawn.len() {
            let is_reversed = rule == Rule::Roles
                && Role::of(drawn.ring(ring)).is_some_and(|wound| wound != drawn.role(ring));
            let span = drawn.span(ring);
            let ends = edges(&self.ranks[span.clone()]);
            all.extend(ends.zip(span).filter(|([a, b], _)| a != b).map(|([a, b], source)| Edge {
                start: a.min(b),
                end: a.max(b),
                weight: if (a < b) != is_reversed { 1 } else { -1 },
                source: source as u32,
                is_drawn_forward: a < b,
                is_shared: false,
            }));
        }
        all
    }

    pub(super) fn point(&self, index: u32) -> DVec2 {
        self.points[index as usize]
    }

    /// A point in the drawing's own coordinates.
    pub(super) fn as_drawn(&self, point: DVec2) -> DVec2 {
        if self.is_turned { point.perp() } else { point }
    }

    pub(super) fn ends(&self, edge: &Edge) -> [DVec2; 2] {
        [self.point(edge.start), self.point(edge.end)]
    }
}

/// Whether a large drawing has far fewer edges across a level line than across an upright one.
fn is_better_turned(vertices: &[DVec2]) -> bool {
    vertices.len() > 10_000 && {
        let travel: DVec2 = edges(vertices).map(|[a, b]| (b - a).abs()).sum();
        let mean_crossings = travel / bounding_box(vertices).size();
        mean_crossings.x > 4.0 * mean_crossings.y
    }
}
