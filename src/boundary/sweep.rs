//! A plane sweep that finds crossings, winding numbers and each edge's successor.
//!
//! As Shamos and Hoey observed (1976), the first two edges to cross are neighbours under the sweep
//! line just before they do. So only new neighbours are tested. An edge that passes through
//! another's vertex is split there, which needs no new point.

use alloc::vec;
use alloc::vec::Vec;

use glam::DVec2;

use super::graph::{Edge, Graph, Rule};
use super::status::{ABOVE, BELOW, NONE, Slot, Status};
use crate::math::{orient, sign};

/// The boundary of a valid region.
pub(super) struct Swept {
    /// Split at every vertex that they touch. The weight is 1 if the region is above, else −1.
    pub(super) edges: Vec<Edge>,
    /// Each edge's successor.
    pub(super) next: Vec<usize>,
    /// An edge with the region below it, and the edge across the region from it.
    pub(super) floors: Vec<(u32, u32)>,
    /// Whether more than two edges meet anywhere.
    pub(super) has_junctions: bool,
    /// Under [`Rule::Unbounded`], each edge and the winding number above it.
    pub(super) windings: Vec<(u32, i32)>,
}

/// Why there is no valid region.
pub(super) struct Fault {
    /// The sources of the two edges that cross, or twice that of the one beside the fault.
    pub(super) edges: [u32; 2],
    pub(super) at: DVec2,
    /// The winding number above the first edge, or `None` if the two cross or overlap.
    pub(super) winding: Option<i32>,
}

/// An edge under the sweep line.
#[derive(Clone, Copy)]
struct Active {
    ends: [DVec2; 2],
    edge: u32,
    winding_above: i32,
}

impl Active {
    /// Positive if a point on the sweep line is above the edge, and zero if it is on it.
    #[inline]
    fn side(&self, point: DVec2) -> f64 {
        let [a, b] = self.ends;
        let (over_a, over_b) = (point.y - a.y, point.y - b.y);
        if over_a * over_b > 0.0 {
            over_a
        } else if point == b {
            0.0
        } else {
            orient(a, b, point)
        }
    }
}

struct Sweep<'a> {
    graph: &'a Graph,
    rule: Rule,
    status: Status<Active>,
    /// For each point, some active edge that ends there. It saves a search.
    ending_at: Vec<Slot>,
    /// The edges that end at the current point, and those that start there.
    ending: Vec<u32>,
    starting: Vec<u32>,
    /// The first wrong winding number. A crossing found later is the better explanation.
    wrong_winding: Option<Fault>,
    /// The first vertex round which the winding number takes three values.
    vertex_crossing: Option<Fault>,
    swept: Swept,
}

pub(super) fn sweep(graph: &Graph, edges: Vec<Edge>, rule: Rule) -> Result<Swept, Fault> {
    let points = graph.points.len();
    // A linked list, for each point, of the edges that start there.
    let (mut first, mut sibling) = (vec![NONE; points], Vec::with_capacity(edges.len()));
    for (edge, index) in edges.iter().zip(0..) {
        sibling.push(core::mem::replace(&mut first[edge.start as usize], index));
    }
    let (next, floors) = (vec![0; edges.len()], Vec::new());
    let mut sweep = Sweep {
        graph,
        rule,
        status: Status::new(),
        ending_at: vec![NONE; points],
        ending: Vec::new(),
        starting: Vec::new(),
        wrong_winding: None,
        vertex_crossing: None,
        swept: Swept { edges, next, floors, has_junctions: false, windings: Vec::new() },
    };
    for (mut edge, point) in first.iter().copied().zip(0..) {
        sweep.starting.clear();
        while edge != NONE {
            sweep.starting.push(edge);
            edge = sibling[edge as usize];
        }
        // Nothing may be left at a point whose edges have cancelled.
        if !sweep.starting.is_empty() || sweep.ending_at[point as usize] != NONE {
            sweep.pass(point)?;
        }
    }
    sweep.vertex_crossing.or(sweep.wrong_winding).map_or(Ok(sweep.swept), Err)
}

impl Sweep<'_> {
    /// Moves the sweep line over a point.
    fn pass(&mut self, point: u32) -> Result<(), Fault> {
        let at = self.graph.point(point);
        let below = self.slot_below(point);
        let above = self.end_edges(point, below);
        self.sort_starting(at)?;

        // Starting edges take over the slots of ending ones, so most points leave the tree alone.
        let mut top = below;
        for index in 0..self.starting.len() {
            let active = self.start_edge(self.starting[index], top);
            let (end, reusable) = (self.edge(active.edge).end, self.status.neighbour(top, ABOVE));
            if reusable == above {
                top = self.status.insert_above(top, active);
            } else {
                self.status.replace(reusable, active);
                top = reusable;
            }
            self.ending_at[end as usize] = top;
        }
        while self.status.neighbour(top, ABOVE) != above {
            self.status.remove(self.status.neighbour(top, ABOVE));
        }

        self.refuse_crossing(top, above)?;
        if top != below {
            self.refuse_crossing(below, self.status.neighbour(below, ABOVE))?;
        }
        if self.wrong_winding.is_some() && self.vertex_crossing.is_none() {
            self.vertex_crossing = self.crossing_at_vertex(at);
        }
        self.link(point);
        Ok(())
    }

    fn edge(&self, edge: u32) -> &Edge {
        &self.swept.edges[edge as usize]
    }

    fn touches(&self, slot: Slot, point: DVec2) -> bool {
        self.status.get(slot).is_some_and(|active| active.side(point) == 0.0)
    }

    /// The highest edge that passes strictly below the point.
    fn slot_below(&mut self, point: u32) -> Slot {
        let at = self.graph.point(point);
        let mut slot = self.ending_at[point as usize];
        if slot == NONE {
            return self.status.highest(|active| active.side(at) > 0.0);
        }
        slot = self.status.neighbour(slot, BELOW);
        while self.touches(slot, at) {
            slot = self.status.neighbour(slot, BELOW);
        }
        slot
    }

    /// Ends every edge that touches the point, and returns the lowest edge above it.
    fn end_edges(&mut self, point: u32, below: Slot) -> Slot {
        let at = self.graph.point(point);
        self.ending.clear();
        let mut slot = self.status.neighbour(below, ABOVE);
        while let Some(active) = self.status.get(slot).filter(|active| active.side(at) == 0.0) {
            self.ending.push(active.edge);
            let edge = &mut self.swept.edges[active.edge as usize];
            if edge.end != point {
                let rest = Edge { start: point, ..*edge };
                edge.end = point;
                self.starting.push(self.swept.edges.len() as u32);
                self.swept.edges.push(rest);
                self.swept.next.push(0);
            }
            slot = self.status.neighbour(slot, ABOVE);
        }
        slot
    }

    /// Orders the starting edges from bottom to top, and refuses two that overlap.
    fn sort_starting(&mut self, at: DVec2) -> Result<(), Fault> {
        if self.starting.len() < 2 {
            return Ok(());
        }
        let edges = &self.swept.edges;
        let end = |edge: u32| self.graph.point(edges[edge as usize].end);
        let mut overlap = None;
        // A sort has to compare every pair of neighbours, so it meets any tie.
        self.starting.sort_unstable_by(|&a, &b| {
            let order = sign(orient(at, end(b), end(a)));
            if order.is_eq() && a != b {
                overlap = Some([a, b].map(|edge| edges[edge as usize].source));
            }
            order
        });
        overlap.map_or(Ok(()), |edges| Err(Fault { edges, at, winding: None }))
    }

    fn start_edge(&mut self, index: u32, below: Slot) -> Active {
        let floor = self.status.get(below);
        let winding_below = floor.map_or(0, |floor| floor.winding_above);
        if let Some(floor) = floor.filter(|_| winding_below == 1 && self.ending.is_empty()) {
            self.swept.floors.push((index, floor.edge));
        }
        let edge = &mut self.swept.edges[index as usize];
        if self.rule == Rule::Nesting {
            edge.weight = 1 - 2 * winding_below;
        }
        let (ends, winding_above) = (self.graph.ends(edge), winding_below + edge.weight);
        if self.rule == Rule::Unbounded {
            self.swept.windings.push((index, winding_above));
        } else if !(0..=1).contains(&winding_above) && self.wrong_winding.is_none() {
            let winding = Some(winding_above);
            self.wrong_winding = Some(Fault { edges: [edge.source; 2], at: ends[0], winding });
        }
        Active { ends, edge: index, winding_above }
    }

    fn refuse_crossing(&self, lower: Slot, upper: Slot) -> Result<(), Fault> {
        let (Some(lower), Some(upper)) = (self.status.get(lower), self.status.get(upper)) else {
            return Ok(());
        };
        let ([a, b], [c, d]) = (lower.ends, upper.ends);
        // They cross if the one that ends first ends on the wrong side of the other.
        let crosses = a.max(b).y >= c.min(d).y
            && if (b.x, b.y) < (d.x, d.y) { upper.side(b) > 0.0 } else { lower.side(d) < 0.0 };
        if crosses { Err(self.crossing(lower, upper)) } else { Ok(()) }
    }

    #[cold]
    fn crossing(&self, lower: &Active, upper: &Active) -> Fault {
        let ([a, b], [c, d]) = (lower.ends, upper.ends);
        let (from, to) = (orient(c, d, a).abs(), orient(c, d, b).abs());
        let edges = [lower, upper].map(|active| self.edge(active.edge).source);
        Fault { edges, at: a + (b - a) * (from / (from + to)), winding: None }
    }

    /// Whether the edges at the current point pass through each other.
    #[cold]
    fn crossing_at_vertex(&self, at: DVec2) -> Option<Fault> {
        let rising = self.starting.iter().map(|&edge| self.edge(edge).weight);
        let steps = rising.chain(self.ending.iter().rev().map(|&edge| -self.edge(edge).weight));
        let (_, least, most) = steps.fold((0, 0, 0), |(winding, least, most), step| {
            (winding + step, (winding + step).min(least), (winding + step).max(most))
        });
        let sources = self.starting.iter().chain(&self.ending).map(|&edge| self.edge(edge).source);
        let crosses = most - least > 1 && sources.clone().count() > 2;
        Some(Fault { edges: [sources.clone().min()?, sources.max()?], at, winding: None })
            .filter(|_| crosses)
    }

    /// Links each edge that arrives at the point to the next departure clockwise.
    fn link(&mut self, point: u32) {
        let Swept { edges, next, has_junctions, .. } = &mut self.swept;
        *has_junctions |= self.starting.len() + self.ending.len() > 2;
        // Both lists run from bottom to top, so this goes round counter-clockwise.
        let around = self.starting.iter().chain(self.ending.iter().rev());
        let mut before = *self.ending.first().or(self.starting.last()).unwrap_or(&0);
        for &edge in around {
            if edges[edge as usize].tail() != point {
                next[edge as usize] = before as usize;
            }
            before = edge;
        }
    }
}
