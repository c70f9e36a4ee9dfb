//! Building a tree, from the leaves up.

use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use super::rings::Rings;
use super::store::Store;
use super::tree::{Branch, Tree};
use crate::kernel::{Fan, Pass, Total, trace};
use crate::math::{Bounds, Precision};
use crate::moments::{DMoments, Winding};
use crate::simd::bounding_box;

/// The fewest edges in a leaf, and in a ring that has a branch of its own. With these, the tree
/// takes under half the memory of the vertices.
fn least_edges(precision: Precision) -> (usize, usize) {
    match precision {
        Precision::Single => (40, 300),
        Precision::Double => (32, 160),
    }
}

/// A node, until it has a place in a branch.
#[derive(Clone)]
struct Node {
    bounds: Bounds,
    shortcut: [DVec2; 2],
    /// About the start of the shortcut.
    fan: Fan<DVec2>,
    span: Range<u32>,
    link: u32,
    is_leaf: bool,
}

impl Tree {
    pub(crate) fn new(rings: Rings) -> Self {
        let (bounds, branches) = grow(&rings);
        Self { rings: Store::new(rings), bounds, branches }
    }

    /// The tree, and the moments to twelve digits unless the region is empty or too thin for that.
    pub(crate) fn measured(rings: Rings) -> (Self, Option<DMoments>) {
        let (bounds, branches) = grow(&rings);
        let from_root = branches.last().and_then(|root| {
            let fan = root.paths.fan(root.nodes, &[bounds.center(), DVec2::ZERO]);
            let Pass { origin, central } = Pass::new(bounds.center(), &fan, 0);
            Winding::CounterClockwise.moments(origin, &central).filter(|_| central.is_proved())
        });
        let moments = from_root.or_else(|| rings.measure());
        (Self { rings: Store::new(rings), bounds, branches }, moments)
    }
}

/// The box of the whole, and the branches.
fn grow(rings: &Rings) -> (Bounds, Vec<Branch>) {
    let (short_leaf, long) = least_edges(rings.precision);
    if rings.vertices.len() < long {
        return (bounding_box(&rings.vertices), Vec::new());
    }
    let mut branches = Vec::with_capacity(rings.vertices.len() / (7 * short_leaf) + 1);
    let (mut nodes, mut ring) = (Vec::new(), 0);
    while ring < rings.len() {
        let (mut span, first, earlier) = (rings.span(ring), ring, nodes.len());
        ring += 1;
        if span.len() >= long {
            // With this many leaves, every branch is full.
            let leaves = 1 + 7 * ((span.len() / short_leaf - 1) / 7).max(1);
            let length = span.len().div_ceil(leaves).next_multiple_of(4);
            for start in span.clone().step_by(length) {
                nodes.push(leaf(rings, first, start..span.end.min(start + length)));
            }
            gather(&mut nodes, earlier, &mut branches);
        } else {
            while span.len() < short_leaf && (1..long).contains(&rings.span(ring).len()) {
                (span.end, ring) = (rings.span(ring).end, ring + 1);
            }
            nodes.push(leaf(rings, first, span));
        }
    }
    gather(&mut nodes, 0, &mut branches);
    (nodes[0].bounds, branches)
}

/// The node for the edges that end at a span of vertices, which starts in `ring`.
fn leaf(rings: &Rings, ring: usize, span: Range<usize>) -> Node {
    let (all, whole) = (&rings.vertices, rings.span(ring));
    let from = &all[rings.layout().before(ring, span.start)];
    let to = all[whole.end.min(span.end) - 1];
    let bounds = bounding_box(&all[span.clone()]).union(Bounds::of_point(*from));
    let fan = if span.end <= whole.end {
        trace(from, all[span.clone()].into(), from)
    } else {
        let mut total = None;
        rings.layout().for_each_stretch(ring, span.clone(), span.len(), |_, before, stretch| {
            Total::include(&mut total, trace(&all[before], all[stretch].into(), from));
        });
        total.expect("a leaf has an edge").sum()
    };
    let span = span.start as u32..span.end as u32;
    Node { bounds, shortcut: [*from, to], fan, span, link: ring as u32, is_leaf: true }
}

/// Replaces the nodes from `first` on by one. Those left over from a level wait for the next.
fn gather(nodes: &mut Vec<Node>, first: usize, branches: &mut Vec<Branch>) {
    while nodes.len() > first + 1 {
        let size = (nodes.len() - first).min(8);
        let count = (nodes.len() - first) / size;
        for index in 0..count {
            nodes[first + index] = parent(&nodes[first + index * size..][..size], branches);
        }
        nodes.drain(first + count..first + count * size);
    }
}

fn parent(nodes: &[Node], branches: &mut Vec<Branch>) -> Node {
    let (first, last, link) = (&nodes[0], &nodes[nodes.len() - 1], branches.len());
    branches.push(Branch::default());
    let (branch, mut bounds) = (&mut branches[link], Bounds::EMPTY);
    (branch.offsets, branch.nodes) = ([last.span.end; 9], u8::MAX >> (8 - nodes.len()));
    for (index, node) in nodes.iter().enumerate() {
        branch.paths.set(index, node.shortcut, &node.fan);
        (branch.bounds[index], bounds) = (node.bounds, bounds.union(node.bounds));
        (branch.offsets[index], branch.links[index]) = (node.span.start, node.link);
        branch.leaves |= u8::from(node.is_leaf) << index;
    }
    branch.bounds[nodes.len()..].fill(last.bounds);
    // No path within a ring returns to its start, short of the whole ring.
    let [from, to] = first.shortcut;
    let shortcut = [from, if to == from { from } else { last.shortcut[1] }];
    let fan = branch.paths.fan(branch.nodes, &[from, DVec2::ZERO]).closed_from(shortcut[1] - from);
    let span = first.span.start..last.span.end;
    Node { bounds, shortcut, fan, span, link: link as u32, is_leaf: false }
}
