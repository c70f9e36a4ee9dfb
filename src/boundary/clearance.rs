//! A quick proof that there is nothing to weld, by sweep and prune over the boxes of short paths.
//!
//! It gives up where the boxes crowd each other, so it takes O(n log n) on any shape.

use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use super::rings::Rings;
use crate::math::{Vertex, edge_box, hull, overlap, set_bits};
use crate::simd::bounding_box;

/// Edges to a box.
const PATH: usize = 16;

/// Tests allowed for each vertex. Welding itself costs about as much as this many.
const BUDGET: usize = 128;

/// Consecutive edges of a ring.
struct Path {
    bounds: [DVec2; 2],
    /// The vertices at which the edges start.
    starts: Range<usize>,
    /// The vertex at which the last one ends.
    end: usize,
    ring: usize,
    is_new: bool,
    /// A bit for each edge that has moved.
    moved: u32,
}

/// Whether no vertex comes within `margin` of an edge that has moved, nor of another ring if
/// either of the two is new. Rings may share vertices, but not those of a moved edge.
///
/// `moved` lists edges in order, by the vertex that starts them.
pub(crate) fn is_clear<V: Vertex>(
    rings: &Rings<V>,
    margin: f64,
    is_new: impl Fn(Range<usize>) -> bool,
    mut moved: &[usize],
) -> bool {
    if rings.len() < 2 && moved.is_empty() {
        return true;
    }
    let vertices = rings.vertices.as_slice();
    let mut paths = Vec::with_capacity(vertices.len() / PATH + rings.len());
    for (ring, span) in (0..rings.len()).map(|ring| (ring, rings.span(ring))) {
        let is_new = is_new(span.clone());
        for first in span.clone().step_by(PATH) {
            let starts = first..span.end.min(first + PATH);
            let end = if starts.end < span.end { starts.end } else { span.start };
            let ([least, greatest], last) =
                (bounding_box(&vertices[starts.clone()]), vertices[end].widen());
            let bounds = [least.min(last) - margin, greatest.max(last) + margin];
            let own;
            (own, moved) = moved.split_at(moved.iter().take_while(|&&i| i < starts.end).count());
            let moved = own.iter().fold(0, |bits, edge| bits | 1 << (edge - first));
            paths.push(Path { bounds, starts, end, ring, is_new, moved });
        }
    }

    // The sweep runs along the axis on which the boxes overlap least.
    let sizes: DVec2 = paths.iter().map(|path| path.bounds[1] - path.bounds[0]).sum();
    let [least, greatest] = paths.iter().map(|path| path.bounds).reduce(hull).unwrap_or_default();
    let axis = usize::from(sizes.perp_dot(greatest - least) > 0.0);
    paths.sort_unstable_by(|a, b| a.bounds[0][axis].total_cmp(&b.bounds[0][axis]));

    let mut work = 0;
    for (index, first) in paths.iter().enumerate() {
        let mut is_clear = first.clears(first, vertices, margin, &mut work);
        let later = paths[index + 1..].iter();
        for second in later.take_while(|path| path.bounds[0][axis] <= first.bounds[1][axis]) {
            work += 1;
            if overlap(first.bounds, second.bounds) {
                is_clear &= first.clears(second, vertices, margin, &mut work)
                    && second.clears(first, vertices, margin, &mut work);
            }
        }
        if !is_clear || work > BUDGET * vertices.len() {
            return false;
        }
    }
    true
}

impl Path {
    /// Whether those of its edges that matter keep clear of the other's vertices.
    #[inline]
    fn clears<V: Vertex>(&self, other: &Self, all: &[V], margin: f64, work: &mut usize) -> bool {
        let is_foreign = self.ring != other.ring && (self.is_new || other.is_new);
        let pending = if is_foreign { (1 << self.starts.len()) - 1 } else { self.moved };
        let vertices = &all[other.starts.clone()];
        let holds = |any, vertex: &V| any | overlap([vertex.widen(); 2], self.bounds);
        if pending == 0 || !vertices.iter().fold(false, holds) {
            return true;
        }
        for bit in set_bits(pending.into()) {
            *work += 1;
            let from = self.starts.start + bit;
            let to = if from + 1 < self.starts.end { from + 1 } else { self.end };
            let edge = [all[from], all[to]];
            if !overlap(edge_box(edge.map(V::widen)), other.bounds) {
                continue;
            }
            *work += vertices.len();
            let near = count_near(vertices, edge, margin);
            let allowed = if self.moved >> bit & 1 == 1 {
                [from, to].iter().filter(|end| other.starts.contains(end)).count()
            } else {
                vertices.iter().filter(|vertex| near > 0 && edge.contains(vertex)).count()
            };
            if near > allowed {
                return false;
            }
        }
        true
    }
}

/// At least the number of vertices within `margin` of an edge, its own ends included.
#[inline(always)]
pub(crate) fn count_near<V: Vertex>(vertices: &[V], edge: [V; 2], margin: f64) -> usize {
    let [a, b] = edge.map(V::widen);
    let (step, least, greatest) = (b - a, a.min(b) - margin, a.max(b) + margin);
    // Within the box, the cross product is wrong by under 4ε·|step.x·step.y|, or by underflow.
    let error = 4.0 * f64::EPSILON * step.element_product().abs() + f64::MIN_POSITIVE;
    let area = margin * step.abs().element_sum() + error;
    let is_near =
        |p: DVec2| overlap([p, p], [least, greatest]) & (step.perp_dot(p - a).abs() <= area);
    vertices.iter().map(|vertex| usize::from(is_near(vertex.widen()))).sum()
}
