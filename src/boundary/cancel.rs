//! Sums the edges that overlap along a line.

use alloc::vec::Vec;

use super::graph::{Edge, Graph, Rule};
use crate::math::{orient, sign, total_order, turn};

/// Replaces overlapping edges by the stretches between their ends, and drops those whose
/// weights cancel. Afterwards no two edges share more than a point.
pub(super) fn cancel_overlaps(graph: &Graph, mut edges: Vec<Edge>, rule: Rule) -> Vec<Edge> {
    let by_line = |first: &Edge, second: &Edge| {
        let (first, second) = (graph.ends(first), graph.ends(second));
        sign(turn(second, first)).then_with(|| sign(orient(second[0], second[1], first[0])))
    };
    // A rounded direction, within 4ε, leaves few edges to be ordered exactly.
    let direction = |edge: &Edge| {
        let step = graph.point(edge.end) - graph.point(edge.start);
        step.y / (step.x + step.y.abs())
    };
    edges.sort_by_cached_key(|edge| total_order(direction(edge)));
    let is_parallel = |a: &Edge, b: &Edge| direction(b) - direction(a) <= 8.0 * f64::EPSILON;
    edges.chunk_by_mut(is_parallel).for_each(|parallel| parallel.sort_unstable_by(by_line));

    let (mut kept, mut events) = (Vec::with_capacity(edges.len()), Vec::new());
    for line in edges.chunk_by(|a, b| by_line(a, b).is_eq()) {
        events.clear();
        events.extend(line.iter().flat_map(|edge| [(edge.start, 1, edge), (edge.end, -1, edge)]));
        events.sort_unstable_by_key(|&(point, step, edge)| (point, step, edge.source));

        let (mut weight, mut count) = (0, 0);
        // For each sign of weight, the edge that reaches furthest covers the stretch if any does.
        let mut furthest: [Option<&Edge>; 2] = [None; 2];
        for pair in events.windows(2) {
            let [(start, step, edge), (end, ..)] = [pair[0], pair[1]];
            (weight, count) = (weight + step * edge.weight, count + step);
            let best = &mut furthest[usize::from(edge.weight > 0)];
            *best = best.filter(|best| best.end >= edge.end).or(Some(edge));
            let remains = if rule == Rule::Nesting { weight % 2 != 0 } else { weight != 0 };
            let cover = furthest[usize::from(weight > 0)].filter(|_| remains && start < end);
            if let Some(&cover) = cover {
                let is_shared = cover.is_shared || count > 1;
                kept.push(Edge { start, end, weight, is_shared, ..cover });
            }
        }
    }
    debug_assert!(kept.iter().all(|edge| edge.start < edge.end));
    // Back in the caller's order, so that rings keep their order and their first vertex.
    kept.sort_by_cached_key(|edge| {
        let along = if edge.is_drawn_forward { edge.start } else { !edge.start };
        u64::from(edge.source) << 32 | u64::from(along)
    });
    kept
}
