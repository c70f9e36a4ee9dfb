//! Finds the vertices that lie near an edge, in O(n log n), though edges cross by a little.
//!
//! One sweep along x takes the flatter edges, and one along y the steeper, so a vertex near an
//! edge is near it along the sweep line too. Two edges are ordered as they lie over most of their
//! common span. Where they cross, that is wrong by no more than the depth of the crossing.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, Vec2Swizzles};

use super::graph::{Edge, Graph};
use super::status::{ABOVE, BELOW, NONE, Status};
use crate::math::{orient, sweep_key};

/// What happens at a point, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    End(u32),
    Vertex,
    Start(u32),
}

/// An edge under the sweep line, from left to right.
struct Segment {
    ends: [DVec2; 2],
    edge: usize,
}

impl Segment {
    /// How far a point is above the edge's line, with the exact sign.
    fn height(&self, point: DVec2) -> f64 {
        let [a, b] = self.ends;
        orient(a, b, point) / (b.x - a.x)
    }

    /// Whether it lies below an edge that starts within its span.
    fn is_below(&self, later: &Self) -> bool {
        let ([_, end], [from, to]) = (self.ends, later.ends);
        let last = if to.x <= end.x { self.height(to) } else { -later.height(end) };
        self.height(from) + last > 0.0
    }
}

/// Visits each edge with the vertices in its span and within its `tolerance`, and a few more.
pub(super) fn for_each_contact(
    graph: &Graph,
    edges: &[Edge],
    tolerance: impl Fn(usize) -> f64,
    mut visit: impl FnMut(usize, u32),
) {
    let mut is_used = vec![false; graph.points.len()];
    edges.iter().flat_map(|edge| [edge.start, edge.end]).for_each(|p| is_used[p as usize] = true);
    let mut order: Vec<u32> = (0..is_used.len() as u32).filter(|&p| is_used[p as usize]).collect();
    let (mut ranks, mut slots) = (vec![0; is_used.len()], vec![NONE; edges.len()]);

    for is_steep in [false, true] {
        let place =
            |point: u32| if is_steep { graph.point(point).yx() } else { graph.point(point) };
        if is_steep {
            order.sort_by_cached_key(|&point| sweep_key(place(point)));
        }
        order.iter().zip(0u32..).for_each(|(&point, rank)| ranks[point as usize] = rank);
        let span = |edge: &Edge| {
            let [a, b] = [edge.start, edge.end].map(|end| ranks[end as usize]);
            [a.min(b), a.max(b)]
        };
        let mut events: Vec<_> =
            (0..order.len() as u32).map(|rank| (rank, Event::Vertex)).collect();
        for (edge, index) in edges.iter().zip(0..) {
            let ([a, b], [first, last]) = (graph.ends(edge), span(edge));
            if ((b.y - a.y).abs() > b.x - a.x) == is_steep && first + 1 < last {
                events.extend([(first, Event::Start(index)), (last, Event::End(index))]);
            }
        }
        events.sort_unstable();

        let mut status = Status::<Segment>::new();
        for (rank, event) in events {
            let point = order[rank as usize];
            match event {
                Event::End(edge) => status.remove(slots[edge as usize]),
                Event::Start(edge) => {
                    let edge = edge as usize;
                    let ends = span(&edges[edge]).map(|rank| place(order[rank as usize]));
                    let segment = Segment { ends, edge };
                    let below = status.highest(|other| other.is_below(&segment));
                    slots[edge] = status.insert_above(below, segment);
                }
                Event::Vertex => {
                    let at = place(point);
                    let below = status.highest(|segment| segment.height(at) > 0.0);
                    for (mut slot, side) in
                        [(below, BELOW), (status.neighbour(below, ABOVE), ABOVE)]
                    {
                        // A slope of 1 stretches the tolerance by √2, and the order may be off by as much.
                        while let Some(segment) = status.get(slot)
                            && segment.height(at).abs() <= 3.0 * tolerance(segment.edge)
                        {
                            visit(segment.edge, point);
                            slot = status.neighbour(slot, side);
                        }
                    }
                }
            }
        }
    }
}
