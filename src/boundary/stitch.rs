//! From loose directed edges to rings and parts.
//!
//! Edges have the interior on their left. Where several meet, each arrival is linked to the
//! departure across the same wedge of interior, so a walk along the links stays beside one
//! connected piece. A walk that passes a point twice is an outline with a hole that touches
//! it, or two holes that touch, and is split there into simple rings.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::graph::Graph;
use super::rings::Rings;
use super::role::Role;
use super::sweep::Swept;
use crate::math::Precision;

/// Calls `visit` with each cycle of the permutation `next`, starting from its least index.
pub(crate) fn for_each_cycle(next: &mut [usize], visit: &mut dyn FnMut(&[usize])) {
    const SEEN: usize = usize::MAX;
    let mut cycle = SmallVec::<[_; 16]>::with_capacity(next.len());
    for start in 0..next.len() {
        let mut at = start;
        while next[at] != SEEN {
            cycle.push(at);
            at = core::mem::replace(&mut next[at], SEEN);
        }
        if !cycle.is_empty() {
            visit(&cycle);
            cycle.clear();
        }
    }
}

/// The rings of a valid region, in the order of their first edges. Stored rings come back as they are.
pub(super) fn stitch(graph: &Graph, swept: Swept, precision: Precision) -> Rings {
    let Swept { edges, mut next, floors, .. } = swept;
    debug_assert!(edges.iter().all(|edge| edge.weight.abs() == 1));
    let mut loops = Rings::with_capacity(edges.len(), precision);
    // Each walk and each loop is known by its first edge.
    let (mut firsts, mut leader) = (Vec::new(), vec![0; edges.len()]);
    let mut close = |path: &[usize]| {
        let least = (0..path.len()).min_by_key(|&index| path[index]).unwrap_or(0);
        // A ring that had to be reversed keeps its first vertex first.
        let (tail, head) = path.split_at(least + usize::from(!edges[path[least]].runs_as_drawn()));
        let points = head.iter().chain(tail).map(|&edge| graph.point(edges[edge].tail()));
        loops.push_wound(points.map(|point| graph.as_drawn(point)));
        firsts.push(path[least]);
    };
    // The edges since the last loop, and for each point, where it last stood among them.
    let (mut path, mut places) = (Vec::<usize>::new(), vec![u32::MAX; graph.points.len()]);
    let mut touching = false;
    for_each_cycle(&mut next, &mut |walk| {
        for &edge in walk {
            let point = edges[edge].tail();
            let place = places[point as usize] as usize;
            if path.get(place).is_some_and(|&earlier| edges[earlier].tail() == point) {
                close(&path[place..]);
                path.truncate(place);
                touching = true;
            }
            (places[point as usize], leader[edge]) = (path.len() as u32, walk[0]);
            path.push(edge);
        }
        close(&path);
        path.clear();
    });
    if loops.len() == 1 {
        return loops;
    }

    // Edges that face each other across the interior belong to one part.
    for (edge, floor) in floors {
        let (upper, lower) = (root(&mut leader, edge as usize), root(&mut leader, floor as usize));
        leader[upper.max(lower)] = upper.min(lower);
    }
    let key = |(ring, first)| (root(&mut leader, first), loops.role(ring), first, ring);
    let mut order: Vec<(usize, Role, usize, usize)> =
        firsts.into_iter().enumerate().map(key).collect();
    order.sort_unstable();
    let mut boundary = Rings::with_capacity(edges.len(), precision);
    boundary.touching = touching;
    order.into_iter().for_each(|(_, role, _, ring)| boundary.push(role, loops.ring(ring)));
    boundary
}

/// Union-find, with path halving.
pub(crate) fn root(leader: &mut [usize], mut member: usize) -> usize {
    while leader[member] != member {
        leader[member] = leader[leader[member]];
        member = leader[member];
    }
    member
}
