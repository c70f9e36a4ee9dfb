//! A quick proof that there is nothing to weld, by sweep and prune over the boxes of short paths.
//!
//! It gives up where the boxes crowd each other, so it takes O(n log n) on any shape.

use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use super::rings::Rings;
use crate::math::{Bounds, set_bits};
use crate::simd::{bounding_box, count_near};

/// Edges to a box.
const PATH: usize = 16;

/// Tests allowed for each vertex. Welding itself costs about as much as this many.
const BUDGET: usize = 128;

/// Consecutive edges of a ring.
struct Path {
    bounds: Bounds,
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
pub(crate) fn is_clear(
    rings: &Rings,
    margin: f64,
    is_new: &dyn Fn(Range<usize>) -> bool,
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
            let bounds =
                bounding_box(&vertices[starts.clone()]).union(Bounds::of_point(vertices[end]));
            let bounds = bounds.grown(DVec2::splat(margin));
            let own;
            (own, moved) = moved.split_at(moved.iter().take_while(|&&i| i < starts.end).count());
            let moved = own.iter().fold(0, |bits, edge| bits | 1 << (edge - first));
            paths.push(Path { bounds, starts, end, ring, is_new, moved });
        }
    }

    // The sweep runs along the axis on which the boxes overlap least.
    let sizes: DVec2 = paths.iter().map(|path| path.bounds.size()).sum();
    let whole = paths.iter().fold(Bounds::EMPTY, |whole, path| whole.union(path.bounds));
    let axis = usize::from(sizes.perp_dot(whole.size()) > 0.0);
    paths.sort_unstable_by(|a, b| a.bounds.min[axis].total_cmp(&b.bounds.min[axis]));

    let mut work = 0;
    for (index, first) in paths.iter().enumerate() {
        let mut is_clear = first.clears(first, vertices, margin, &mut work);
        let later = paths[index + 1..].iter();
        for second in later.take_while(|path| path.bounds.min[axis] <= first.bounds.max[axis]) {
            work += 1;
            if first.bounds.overlaps(second.bounds) {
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
    /// Whether this path's edges keep clear of the other's vertices: the moved edges, or all if
    /// the two are of different rings and one is new.
    fn clears(&self, other: &Self, all: &[DVec2], margin: f64, work: &mut usize) -> bool {
        let is_foreign = self.ring != other.ring && (self.is_new || other.is_new);
        let pending = if is_foreign { (1 << self.starts.len()) - 1 } else { self.moved };
        let vertices = &all[other.starts.clone()];
        let holds = |any, &vertex| any | self.bounds.contains(vertex);
        if pending == 0 || !vertices.iter().fold(false, holds) {
            return true;
        }
        for bit in set_bits(pending.into()) {
            *work += 1;
            let from = self.starts.start + bit;
            let to = if from + 1 < self.starts.end { from + 1 } else { self.end };
            let edge = [all[from], all[to]];
            if !Bounds::of_edge(edge).overlaps(other.bounds) {
                continue;
            }
            *work += vertices.len();
            let near = count_near(vertices, &edge, margin);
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
