//! From rings as they were drawn to the boundary of the region, or to what is wrong with them.
//!
//! No step constructs an intersection, so every decision is exact:
//!
//! 1. [`cancel`] sums the edges that overlap along a line, so spikes and shared edges vanish.
//! 2. [`sweep`] refuses any proper crossing that remains, and finds the winding number above
//!    each edge.
//! 3. If that is 0 or 1 throughout, the edges are stitched into rings.

mod cancel;
mod graph;
mod simple;
mod status;
mod sweep;

use alloc::vec;
use alloc::vec::Vec;

use graph::Graph;
pub(super) use simple::is_convex;
use sweep::{Fault, Swept};

use super::rings::{self, Rings, Role};
use super::stitch::for_each_cycle;
use crate::error::{Error, Place};
use crate::vertex::{Vertex, narrow};

/// What decides whether a ring adds area or removes it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// The role that it was given.
    Winding,
    /// How many other rings it lies in.
    Nesting,
}

/// The stored form of the region that `drawn` describes. Its vertices must be in the domain.
pub(super) fn boundary<V: Vertex>(drawn: Rings<V>, rule: Rule) -> Result<Rings<V>, Error> {
    match lone_simple_ring(drawn) {
        Ok(boundary) => Ok(boundary),
        Err(drawn) => swept_boundary(&drawn, rule),
    }
}

/// The shortcut for one ring that is convex, or short and simple. Others are handed back.
fn lone_simple_ring<V: Vertex>(mut drawn: Rings<V>) -> Result<Rings<V>, Rings<V>> {
    if drawn.len() != 1 {
        return Err(drawn);
    }
    let open = match drawn.ring(0) {
        [first, .., last] if first == last => drawn.vertices.len() - 1,
        ring => ring.len(),
    };
    let ring = &drawn.vertices[..open];
    let has_repeats = rings::has_repeats(ring);
    let cleaned: Option<Vec<V>> = has_repeats.then(|| rings::without_repeats(ring).collect());
    let Some(winding) = simple::winding(cleaned.as_deref().unwrap_or(ring)) else {
        return Err(drawn);
    };
    drawn.vertices.truncate(open);
    let mut boundary = Rings::default();
    boundary.begin(Role::Outline);
    boundary.vertices = cleaned.unwrap_or(drawn.vertices);
    if winding == Role::Hole {
        rings::reverse(&mut boundary.vertices);
    }
    Ok(boundary)
}

fn swept_boundary<V: Vertex>(drawn: &Rings<V>, rule: Rule) -> Result<Rings<V>, Error> {
    let graph = Graph::new(drawn);
    // Few shapes have overlapping edges, and cancelling costs more than a sweep.
    let swept = sweep::sweep(&graph, graph.edges(drawn, rule), rule).or_else(|_| {
        sweep::sweep(&graph, cancel::cancel_overlaps(&graph, graph.edges(drawn, rule), rule), rule)
    });
    let swept =
        swept.map_err(|fault| drawn.blame(Fault { at: graph.as_drawn(fault.at), ..fault }))?;
    if rule == Rule::Nesting {
        check_nesting(drawn, &graph, &swept)?;
    }
    if !swept.edges.is_empty() {
        Ok(stitch(&graph, swept))
    } else if drawn.iter().all(|ring| ring.len() < 3) {
        Err(Error::TooFewVertices { found: drawn.ring(0).len() })
    } else {
        Err(Error::ZeroArea)
    }
}

/// A nested ring has the region on the same side all the way round. One that overlaps another
/// changes sides, even if it crosses only at vertices.
fn check_nesting<V: Vertex>(drawn: &Rings<V>, graph: &Graph, swept: &Swept) -> Result<(), Error> {
    let mut sides = vec![None; drawn.len()];
    for edge in swept.edges.iter().filter(|edge| !edge.is_shared) {
        let filled_on_left = edge.is_drawn_forward == (edge.weight > 0);
        let source = edge.source as usize;
        if *sides[drawn.ring_of(source)].get_or_insert(filled_on_left) != filled_on_left {
            return Err(Error::Overlap {
                edge: drawn.place(source),
                at: graph.as_drawn(graph.point(edge.start)),
            });
        }
    }
    Ok(())
}

fn stitch<V: Vertex>(graph: &Graph, Swept { edges, next, floors, junctions }: Swept) -> Rings<V> {
    let mut loops = Rings::with_capacity(edges.len());
    // Each walk is known by its first edge.
    let (mut walk_of_loop, mut leader) = (Vec::new(), vec![0; edges.len()]);
    for_each_cycle(next, |cycle| {
        // A ring that had to be reversed keeps its first vertex first.
        let first = &edges[cycle[0]];
        let (tail, head) =
            cycle.split_at(usize::from(first.is_drawn_forward != (first.weight > 0)));
        let points = head.iter().chain(tail).map(|&edge| edges[edge].tail());
        let vertices = points.clone().map(|point| narrow::<V>(graph.as_drawn(graph.point(point))));
        if points.filter(|&point| junctions[point as usize]).count() > 1 {
            loops.push_split(&vertices.collect::<Vec<_>>());
        } else {
            loops.push_wound(vertices);
        }
        walk_of_loop.resize(loops.len(), cycle[0]);
        if cycle.len() < edges.len() {
            cycle.iter().for_each(|&edge| leader[edge] = cycle[0]);
        }
    });
    if loops.len() == 1 {
        return loops;
    }

    // Edges that face each other across the interior belong to one part.
    for (edge, floor) in floors {
        let (upper, lower) = (root(&mut leader, edge as usize), root(&mut leader, floor as usize));
        leader[upper.max(lower)] = upper.min(lower);
    }
    let parts: Vec<_> = walk_of_loop.iter().map(|&walk| Some(root(&mut leader, walk))).collect();
    let mut boundary = Rings::with_capacity(edges.len());
    boundary.touching = loops.touching;
    loops.for_each_part(&parts, |part| {
        part.iter().for_each(|&ring| boundary.push(loops.role(ring), loops.ring(ring)));
    });
    boundary
}

/// Union-find, with path halving.
fn root(leader: &mut [usize], mut member: usize) -> usize {
    while leader[member] != member {
        leader[member] = leader[leader[member]];
        member = leader[member];
    }
    member
}

impl<V: Vertex> Rings<V> {
    /// The caller's numbering of a drawn vertex.
    pub(super) fn place(&self, vertex: usize) -> Place {
        let ring = self.ring_of(vertex);
        let index = vertex - self.span(ring).start;
        let earlier = self.parts().take_while(|part| part.end <= ring);
        let (part, start) = earlier.fold((0, 0), |(count, _), part| (count + 1, part.end));
        Place { part, ring: ring - start, index }
    }

    fn blame(&self, fault: Fault) -> Error {
        let Fault { edges, at, winding } = fault;
        let [edge, other] = edges.map(|source| self.place(source as usize));
        match winding {
            Some(2..) => Error::Overlap { edge, at },
            Some(_) => Error::StrayHole { edge, at },
            None => Error::Crossing { first: edge.min(other), second: edge.max(other), at },
        }
    }
}
