//! Noding: two boundaries get a common vertex wherever they cross or nearly touch.
//!
//! What was meant to coincide then does, so an overlay leaves no sliver. It also has no crossing
//! left to round to its grid, which would take most of its time.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use glam::DVec2;

use crate::boundary::Rings;
use crate::math::{Bounds, Line, Precision, orient, set_bits, sweep_key, total_order};

/// An edge of one of the two boundaries.
#[derive(Clone, Copy)]
struct Segment {
    bounds: Bounds,
    /// Its two vertices.
    ends: [usize; 2],
}

/// Both boundaries, with what lies near the other merged into it: within an ellipse that has the
/// `tolerance` for its semi-axes.
pub(super) fn noded(operands: [&Rings; 2], tolerance: DVec2) -> [Rings; 2] {
    // A vertex that one takes from the other may lie beside more of that one's edges. A few rounds
    // settle that, and more would let an edge creep along a narrow wedge.
    let (mut noded, mut has_touched) = node(operands, tolerance);
    for _ in 0..3 {
        if has_touched {
            (noded, has_touched) = node(noded.each_ref(), tolerance);
        }
    }
    noded
}

/// One round, and whether it found more than crossings.
fn node(operands: [&Rings; 2], tolerance: DVec2) -> ([Rings; 2], bool) {
    let pairs = close_pairs(operands, 3.0 * tolerance.max_element());
    let scale = tolerance.recip();
    let in_tolerances = |from: DVec2, to: DVec2| (to - from) * scale;
    let (mut vertices, mut has_touched) = (operands.map(|rings| Cow::from(&rings.vertices)), false);

    // The second one's vertices move to the nearest of the first's, and then any others to those.
    for (side, other) in [(1, 0), (0, 1)] {
        let merge = |pair: &[[usize; 2]; 2]| {
            let (index, target) = (pair[side][0], vertices[other][pair[other][0]]);
            let distance = in_tolerances(vertices[side][index], target).length_squared();
            (distance <= 1.0).then_some((distance, index, target))
        };
        let mut merges: Vec<_> = pairs.iter().filter_map(merge).collect();
        merges.sort_by_cached_key(|merge| !total_order(merge.0));
        has_touched |= merges.first().is_some_and(|merge| merge.0 > 0.0);
        merges.into_iter().for_each(|(_, index, target)| vertices[side].to_mut()[index] = target);
    }

    // Each is the start of an edge, how far along that it lies, and the point.
    let (mut nodes, mut contacts) = ([0, 1].map(|_| Vec::with_capacity(pairs.len())), Vec::new());
    for pair in pairs {
        let edges = [0, 1].map(|side| pair[side].map(|end| vertices[side][end]));
        let node = |side: usize, point: DVec2| {
            let [a, b] = edges[side];
            (pair[side][0], total_order(in_tolerances(a, point).dot(in_tolerances(a, b))), point)
        };
        let mut crosses = true;
        for (side, other) in [(0, 1), (1, 0)] {
            let ([from, to], [a, b]) = (edges[side], edges[side]);
            let areas = edges[other].map(|end| orient(a, b, end));
            crosses &= areas[0].min(areas[1]) < 0.0 && areas[0].max(areas[1]) > 0.0;
            let reach = ((b - a).perp() * tolerance).length();
            for (end, area) in edges[other].into_iter().zip(areas) {
                if area.abs() <= reach && in_tolerances(from, end).dot(in_tolerances(to, end)) < 0.0
                {
                    contacts.push((side, total_order(area.abs() / reach), node(side, end)));
                    crosses = false;
                }
            }
        }
        if crosses && let Some(point) = crossing(edges, operands[0].precision) {
            (0..2).for_each(|side| nodes[side].push(node(side, point)));
        }
    }
    // A vertex goes to its nearest edge, so that one which is just inside a corner does not fold it.
    contacts.sort_unstable_by_key(|&(side, distance, node)| {
        (side, sweep_key(node.2), distance, node.0)
    });
    contacts.dedup_by_key(|&mut (side, _, node)| (side, node.2));
    has_touched |= !contacts.is_empty();
    contacts.into_iter().for_each(|(side, _, node)| nodes[side].push(node));

    let noded = [0, 1].map(|side| {
        nodes[side].sort_unstable_by_key(|&(edge, along, point)| (edge, along, sweep_key(point)));
        let (rings, mut pending) = (operands[side], nodes[side].iter().peekable());
        let mut noded = Rings::with_capacity(rings.vertices.len() + pending.len(), rings.precision);
        for ring in 0..rings.len() {
            let mut rest = rings.span(ring);
            noded.begin(rings.role(ring));
            while let Some(&(edge, _, point)) = pending.next_if(|node| node.0 < rest.end) {
                noded.vertices.extend_from_slice(&vertices[side][rest.start..edge + 1]);
                noded.vertices.push(point);
                rest.start = edge + 1;
            }
            noded.vertices.extend_from_slice(&vertices[side][rest]);
        }
        noded
    });
    (noded, has_touched)
}

/// Where two edges cross, whatever their order and directions.
fn crossing(edges: [[DVec2; 2]; 2], precision: Precision) -> Option<DVec2> {
    let [first, second] =
        edges.map(|[a, b]| if sweep_key(a) < sweep_key(b) { [a, b] } else { [b, a] });
    let ([a, b], edge) =
        if sweep_key(first[0]) < sweep_key(second[0]) { (first, second) } else { (second, first) };
    Some(Line::through(a, b).ok()?.cut(edge, precision))
}

/// At least the pairs of edges, one of each boundary, that come within `margin` of each other.
fn close_pairs(operands: [&Rings; 2], margin: f64) -> Vec<[[usize; 2]; 2]> {
    let points = |side: usize, [from, to]: [usize; 2]| {
        let vertices = &operands[side].vertices;
        [vertices[from], vertices[to]]
    };
    let [first, second] = [0, 1].map(|side| {
        let mut segments = Vec::with_capacity(operands[side].vertices.len());
        for span in (0..operands[side].len()).map(|ring| operands[side].span(ring)) {
            segments.extend(span.clone().map(|start| {
                let ends = [start, if start + 1 < span.end { start + 1 } else { span.start }];
                let bounds = Bounds::of_edge(points(side, ends));
                Segment { bounds: bounds.grown(DVec2::splat(margin)), ends }
            }));
        }
        segments
    });
    let is_aside = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| {
        let (from, to) = (orient(a, b, c), orient(a, b, d));
        from.min(to).max(-from.max(to)) > margin * (b - a).abs().element_sum()
    };
    let mut pairs = Vec::with_capacity(16);
    for_each_overlap([&first, &second], &mut |pair| {
        let (a, b) = (points(0, pair[0]), points(1, pair[1]));
        if !is_aside(a, b) && !is_aside(b, a) {
            pairs.push(pair);
        }
    });
    pairs
}

/// Visits the pairs whose boxes overlap. Consecutive edges are near each other, so half of one
/// list rules out much of the other.
fn for_each_overlap(lists: [&[Segment]; 2], visit: &mut impl FnMut([[usize; 2]; 2])) {
    let longer = usize::from(lists[0].len() < lists[1].len());
    let (long, short) = (lists[longer], lists[1 - longer]);
    if long.len() <= 64 {
        for a in short {
            // Which boxes overlap cannot be predicted, so they are first gathered as bits.
            let bits =
                long.iter().rfold(0, |bits, b| bits << 1 | u64::from(a.bounds.overlaps(b.bounds)));
            for b in set_bits(bits).map(|index| &long[index]) {
                visit(if longer == 1 { [a.ends, b.ends] } else { [b.ends, a.ends] });
            }
        }
        return;
    }
    for half in long.chunks(long.len().div_ceil(2)) {
        let bounds = half.iter().fold(half[0].bounds, |all, segment| all.union(segment.bounds));
        let near: Vec<_> = short.iter().filter(|a| a.bounds.overlaps(bounds)).copied().collect();
        if !near.is_empty() {
            for_each_overlap(if longer == 1 { [&near, half] } else { [half, &near] }, visit);
        }
    }
}
