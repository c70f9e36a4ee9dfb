//! One round of welding: near vertices merge, and edges bend to the vertices that they nearly meet.
//!
//! No point is constructed. What was meant to coincide then does, and opposite edges cancel. This
//! is snap rounding (Hobby, 1999) with the vertices as the only hot pixels.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::f64::consts::SQRT_2;

use super::contacts::for_each_contact;
use super::graph::{Edge, Graph};
use super::tolerance::Weldable;
use crate::math::{orient, total_order};

/// What may be welded together.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Eligible {
    BetweenRings,
    /// Only the vertices that earlier rounds welded. A bent edge passes nearer to others, and
    /// taking those too would let it creep along a narrow wedge.
    Seams,
    Everywhere,
}

impl Eligible {
    fn allows(self, a: &Weldable, b: &Weldable) -> bool {
        self != Self::BetweenRings || !a.shares_ring(b)
    }
}

/// The edges once they are welded; `None` if that moves nothing. Marks the points in `seams`.
pub(super) fn weld(
    graph: &Graph,
    edges: &[Edge],
    weldable: &dyn Fn(&Edge) -> Weldable,
    eligible: Eligible,
    seams: &mut [bool],
) -> Option<Vec<Edge>> {
    let mut vertices: Vec<Option<Weldable>> = vec![None; graph.points.len()];
    for edge in edges {
        let own = weldable(edge);
        let ends = [edge.start, edge.end].map(|end| end as usize);
        for end in ends.into_iter().filter(|&end| eligible != Eligible::Seams || seams[end]) {
            let vertex = &mut vertices[end];
            *vertex = Some(vertex.map_or(own, |other| other.joined(own)));
        }
    }
    let Merged { targets, neighbours } = merge(graph, &mut vertices, eligible);
    let mut has_moved = false;
    for (&target, _) in targets.iter().zip(0..).filter(|&(&target, point)| target != point) {
        (has_moved, seams[target as usize]) = (true, true);
    }
    let merged =
        |edge: &Edge| edge.between(targets[edge.start as usize], targets[edge.end as usize]);
    let edges: Vec<_> = edges.iter().filter_map(merged).collect();
    let weldables: Vec<_> = edges.iter().map(weldable).collect();

    // Each is an edge, how far along it a vertex lies, and that vertex.
    let mut bends = Vec::new();
    let mut offer = |index: usize, point: u32| {
        let ([a, b], at, own) = (graph.ends(&edges[index]), graph.point(point), &weldables[index]);
        let Some(vertex) = vertices[point as usize] else { return };
        let (area, tolerance) = (orient(a, b, at).abs(), own.tolerance.min(vertex.limit));
        // Both new edges are then shorter than the old one, so bending cannot go round in circles.
        let is_abreast = (at - a).dot(at - b) < 0.0;
        if is_abreast && area <= tolerance * a.distance(b) && eligible.allows(own, &vertex) {
            bends.push((index, total_order((at - a).dot(b - a)), point));
            (has_moved, seams[point as usize]) = (has_moved || area > 0.0, true);
        }
    };
    for_each_contact(graph, &edges, |index| weldables[index].tolerance, &mut offer);
    for (index, edge) in edges.iter().enumerate().filter(|_| !neighbours.is_empty()) {
        for end in [edge.start, edge.end] {
            neighbours.range([end, 0]..[end + 1, 0]).for_each(|&[_, point]| offer(index, point));
        }
    }
    if !has_moved {
        return None;
    }

    bends.sort_unstable();
    let (mut bends, mut welded) = (bends.into_iter().peekable(), Vec::new());
    for (index, edge) in edges.iter().enumerate() {
        let mut from = edge.start;
        while let Some((.., point)) = bends.next_if(|contact| contact.0 == index) {
            welded.extend(edge.between(core::mem::replace(&mut from, point), point));
        }
        welded.extend(edge.between(from, edge.end));
    }
    Some(welded)
}

struct Merged {
    /// For each point, the one that stands for it.
    targets: Vec<u32>,
    /// Pairs that stay apart, but within √2 tolerances. A vertex that is abreast of an edge and
    /// yet outside its span is this near to an end.
    neighbours: BTreeSet<[u32; 2]>,
}

/// Merges each vertex into an earlier one that has stayed, so none moves more than its tolerance.
fn merge(graph: &Graph, vertices: &mut [Option<Weldable>], eligible: Eligible) -> Merged {
    let (mut targets, mut neighbours) = (Vec::from_iter(0..vertices.len() as u32), BTreeSet::new());
    // The vertices that are still within range in x, by their y, and the x at which each leaves.
    let (mut window, mut expiries) = (BTreeSet::<(u64, u32)>::new(), BinaryHeap::new());
    for (&at, point) in graph.points.iter().zip(0..) {
        let Some(own) = vertices[point as usize] else { continue };
        while let Some(&Reverse((expiry, entry))) = expiries.peek()
            && expiry < total_order(at.x)
        {
            window.remove(&entry);
            expiries.pop();
        }
        let radius = SQRT_2 * own.tolerance;
        let nearby = (total_order(at.y - radius), 0)..(total_order(at.y + radius), u32::MAX);
        for &(_, earlier) in window.range(nearby) {
            let other = &mut vertices[earlier as usize];
            let Some(other) = other.as_mut().filter(|other| eligible.allows(other, &own)) else {
                continue;
            };
            let gap = at - graph.point(earlier);
            if libm::hypot(gap.x, gap.y) <= own.tolerance.min(other.tolerance) {
                (targets[point as usize], *other) = (earlier, other.joined(own));
                vertices[point as usize] = None;
                break;
            }
            neighbours.extend([[point, earlier], [earlier, point]]);
        }
        let is_followed =
            graph.points.get(point as usize + 1).is_some_and(|p| p.x <= at.x + radius);
        if is_followed && targets[point as usize] == point {
            let entry = (total_order(at.y), point);
            window.insert(entry);
            expiries.push(Reverse((total_order(at.x + radius), entry)));
        }
    }
    Merged { targets, neighbours }
}
