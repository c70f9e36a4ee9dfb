//! A tree of boxes and sums over consecutive edges, so that a query need not visit every vertex.
//!
//! A node is a path within one ring, or some whole rings. It keeps its box, its chord, and the
//! closed fan between the chord and the path, about the chord's start. Where a query treats all of
//! a box alike, the chord and that fan stand for the path. Nothing is sorted, since edges that are
//! consecutive are near each other.

use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use super::rings::Rings;
use crate::kernel::{ClosedFans, Fan, LaneFan, Tier};
use crate::math::{Limits, Number, Ordered, Vertex, Xy, hull, narrow};
use crate::moments::Moments;
use crate::simd::{
    Eight, Select, Simd, SimdBase, SimdFrom, SimdMask, SimdSplit, best, bounding_box, box_of,
    dispatch, eight_in_a_row, eight_of, f64x2, f64x8, four_in_a_row, four_of, mask64x8,
};

/// Edges to a leaf, roughly. With it, the tree takes under half the vertices' memory.
const LEAF: usize = 32;

/// From so many edges, a ring has room for a branch of its own: about 160, or 240 in `f32`.
const fn long<V>() -> usize {
    9 * size_of::<Branch<V>>() / (4 * size_of::<V>())
}

/// Rings that no longer change, with their box and, if they are long, their tree.
#[derive(Clone)]
pub(crate) struct Tree<V> {
    pub(crate) rings: Rings<V>,
    pub(crate) bounds: [DVec2; 2],
    /// The root comes last.
    pub(super) branches: Vec<Branch<V>>,
}

/// Up to eight nodes, one to a lane. A spare lane holds one of the vertices, and no edge.
#[derive(Clone)]
pub(crate) struct Branch<V> {
    least: [V; 8],
    greatest: [V; 8],
    /// The ends of the chords, which coincide for whole rings.
    from: [V; 8],
    to: [V; 8],
    fans: [ClosedFans; 2],
    /// The area that each may misplace, in units of rounding.
    errors: [f64; 8],
    /// Of the fans, rounded up.
    reach: [V; 8],
    /// The edges of a node are those that end at the vertices from its offset to the next.
    pub(super) offsets: [u32; 9],
    /// A leaf's first ring, or another node's branch.
    pub(super) links: [u32; 8],
    /// A bit for each lane that has a node, and for each that has a leaf.
    pub(super) nodes: u8,
    pub(super) leaves: u8,
}

impl<V: Vertex> Branch<V> {
    #[inline(always)]
    pub(super) fn bounds(&self, lane: usize) -> [DVec2; 2] {
        [self.least[lane].widen(), self.greatest[lane].widen()]
    }

    /// The vertex at which a node's chord ends; `None` if it has none.
    pub(super) fn chord_end(&self, lane: usize) -> Option<usize> {
        (self.from[lane] != self.to[lane]).then(|| self.offsets[lane + 1] as usize - 1)
    }

    /// The corners of the boxes that lie farthest against a direction, and along it.
    #[inline(always)]
    pub(crate) fn corners<S: Simd>(&self, simd: S, direction: DVec2) -> [Eight<S>; 2] {
        let (least, greatest) =
            (eight_in_a_row(simd, &self.least), eight_in_a_row(simd, &self.greatest));
        let direction = eight_of(simd, direction);
        let (rightward, upward) = (direction.x.simd_gt(0.0), direction.y.simd_gt(0.0));
        let pick = |a: Eight<S>, b: Eight<S>| Xy {
            x: rightward.select(a.x, b.x),
            y: upward.select(a.y, b.y),
        };
        [pick(least, greatest), pick(greatest, least)]
    }

    /// The starts and ends of the chords.
    #[inline(always)]
    pub(crate) fn chords<S: Simd>(&self, simd: S) -> [Eight<S>; 2] {
        [eight_in_a_row(simd, &self.from), eight_in_a_row(simd, &self.to)]
    }

    /// Twice the areas between the paths and their chords, and their errors in units of rounding.
    #[inline(always)]
    pub(crate) fn twice_areas<S: Simd>(&self, simd: S) -> [f64x8<S>; 2] {
        [self.fans[0].twice_areas(simd, &self.fans[1]), f64x8::simd_from(simd, self.errors) * 3.0]
    }

    /// Adds the chosen nodes to a fan whose origin is the sum of two points: the closed fans, and
    /// the `CHORDS` if asked.
    #[inline(always)]
    pub(crate) fn add_to<S: Simd, const CHORDS: bool>(
        &self,
        fan: &mut LaneFan<S>,
        chosen: mask64x8<S>,
        origin: [f64x8<S>; 2],
    ) {
        let (simd, zero) = (origin[0].simd, origin[0].constant(0.0));
        let ones = zero.constant(1.0).or(chosen, zero);
        fan.misplaced += f64x8::simd_from(simd, self.errors) * ones;
        self.add_half::<S, CHORDS>(fan, 0, ones.zip_low(ones).simd_gt(0.0), origin);
        self.add_half::<S, CHORDS>(fan, 1, ones.zip_high(ones).simd_gt(0.0), origin);
    }

    #[inline(always)]
    fn add_half<S: Simd, const CHORDS: bool>(
        &self,
        fan: &mut LaneFan<S>,
        half: usize,
        chosen: mask64x8<S>,
        [origin, rest]: [f64x8<S>; 2],
    ) {
        let (simd, first) = (origin.simd, 4 * half);
        let from = (four_in_a_row(simd, &self.from[first..]) - origin) - rest;
        let to =
            if CHORDS { (four_in_a_row(simd, &self.to[first..]) - origin) - rest } else { from };
        let reach = four_in_a_row(simd, &self.reach[first..]);
        fan.add_paths(chosen, [from, to, reach], &self.fans[half]);
    }

    /// The fan of all the nodes.
    #[inline(always)]
    fn fan<S: Simd>(&self, simd: S, origin: DVec2) -> Fan<f64x2<S>> {
        let (mut earlier, origin) = (None, four_of(simd, origin));
        let mut fan = LaneFan::new(simd, &mut earlier);
        let all = mask64x8::from_bitmask(simd, self.nodes.into());
        self.add_to::<S, true>(&mut fan, all, [origin, origin.constant(0.0)]);
        fan.finish()
    }
}

impl<V: Vertex> Tree<V> {
    #[inline]
    pub(crate) fn new(rings: Rings<V>) -> Self {
        if rings.vertices.len() < long::<V>() {
            return Self { bounds: bounding_box(&rings.vertices), rings, branches: Vec::new() };
        }
        let mut branches = Vec::new();
        let bounds = dispatch!(best(), simd => grow(simd, &rings, &mut branches));
        Self { rings, bounds, branches }
    }

    /// Its one ring, if that is all there is.
    #[inline(always)]
    pub(crate) fn lone_ring(&self) -> Option<&[V]> {
        (self.branches.is_empty() && self.rings.len() == 1).then_some(&self.rings.vertices)
    }

    #[inline]
    pub(crate) fn has_branches(&self) -> bool {
        !self.branches.is_empty()
    }

    /// The moments to twelve digits, or `None` if it is empty or too thin for that.
    #[inline]
    pub(crate) fn measure(&self) -> Option<Moments<V>> {
        if let Some(root) = self.branches.last() {
            let center = self.bounds[0].midpoint(self.bounds[1]);
            let central = dispatch!(best(), simd => root.fan(simd, center).measure(0));
            if central.is_proved() && central.area.x > 0.0 {
                return Some(Moments::from_central(center, central));
            }
        }
        self.rings.measure()
    }
}

/// A node, until it has a lane.
#[derive(Clone, Copy)]
struct Node<S: Simd, V> {
    bounds: [DVec2; 2],
    chord: [V; 2],
    fan: Fan<f64x2<S>>,
    span: [u32; 2],
    link: u32,
    is_leaf: bool,
}

/// Builds the branches, and returns the box of the whole.
#[inline(always)]
fn grow<S: Simd, V: Vertex>(
    simd: S,
    rings: &Rings<V>,
    branches: &mut Vec<Branch<V>>,
) -> [DVec2; 2] {
    let (mut nodes, mut ring) = (Vec::new(), 0);
    branches.reserve_exact(rings.vertices.len() / (7 * LEAF) + 1);
    while ring < rings.len() {
        let (mut span, first, mut count) = (rings.span(ring), ring, nodes.len());
        ring += 1;
        let mut length = span.len();
        if length >= long::<V>() {
            // So many leaves fill every branch.
            length = length.div_ceil(1 + 7 * ((length / LEAF - 1) / 7).max(1)).next_multiple_of(8);
        } else {
            while span.len() < LEAF && (1..long::<V>()).contains(&rings.span(ring).len()) {
                (span.end, ring) = (rings.span(ring).end, ring + 1);
            }
            length = span.len();
        }
        for start in span.clone().step_by(length) {
            nodes.push(leaf(simd, rings, first, start..span.end.min(start + length)));
        }
        // The roots of the rings are then gathered in the same way.
        loop {
            gather(simd, &mut nodes, count, branches);
            if ring < rings.len() || core::mem::take(&mut count) == 0 {
                break;
            }
        }
    }
    nodes[0].bounds
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn leaf<S: Simd, V: Vertex>(
    simd: S,
    rings: &Rings<V>,
    ring: usize,
    span: Range<usize>,
) -> Node<S, V> {
    let paths = Paths { rings, ring, span: span.clone() };
    let from = paths.clone().next().map_or(V::default(), |(from, _)| from);
    let (origin, mut earlier, mut to) = (four_of(simd, from), None, from);
    let (mut fan, mut least, mut greatest) = (LaneFan::new(simd, &mut earlier), origin, origin);
    for (start, path) in paths {
        let mut before = four_of(simd, start) - origin;
        for group in path.chunks(4) {
            let points = four_in_a_row(simd, group);
            (least, greatest) = (least.min(points), greatest.max(points));
            fan.add(before.slide::<6>(points - origin), points - origin);
            before = points - origin;
        }
        if start == from {
            to = path[path.len() - 1];
        }
    }
    let (least, greatest) = (least.split(), greatest.split());
    let bounds = box_of(least.0.min(least.1), greatest.0.max(greatest.1));
    let (fan, span) = (closed(fan.finish(), [from, to]), [span.start as u32, span.end as u32]);
    Node { bounds, chord: [from, to], fan, span, link: ring as u32, is_leaf: true }
}

/// The chord of a fan about its start sweeps nothing, but the rounding of its end moves it.
#[inline(always)]
fn closed<S: Simd, V: Vertex>(mut fan: Fan<f64x2<S>>, [from, to]: [V; 2]) -> Fan<f64x2<S>> {
    let chord = fan.error.point(from).trace_alone(&[to]).summed(0);
    fan.error += chord.error;
    fan
}

/// Replaces the nodes from `first` on by one. Those left over from a level wait for the next.
#[cfg_attr(not(debug_assertions), inline(always))]
fn gather<S: Simd, V: Vertex>(
    simd: S,
    nodes: &mut Vec<Node<S, V>>,
    first: usize,
    branches: &mut Vec<Branch<V>>,
) {
    while nodes.len() > first + 1 {
        let size = (nodes.len() - first).min(8);
        let count = (nodes.len() - first) / size;
        for index in 0..count {
            nodes[first + index] = parent(simd, &nodes[first + index * size..][..size], branches);
        }
        nodes.drain(first + count..first + count * size);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn parent<S: Simd, V: Vertex>(
    simd: S,
    nodes: &[Node<S, V>],
    branches: &mut Vec<Branch<V>>,
) -> Node<S, V> {
    let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
    let (from, mut bounds) = (first.chord[0], first.bounds);
    let spare = [from; 8];
    let mut branch = Branch {
        least: spare,
        greatest: spare,
        from: spare,
        to: spare,
        fans: Default::default(),
        errors: [0.0; 8],
        reach: [V::default(); 8],
        offsets: [last.span[1]; 9],
        links: [0; 8],
        nodes: u8::MAX >> (8 - nodes.len()),
        leaves: 0,
    };
    for (lane, node) in nodes.iter().enumerate() {
        [branch.least[lane], branch.greatest[lane]] = node.bounds.map(narrow);
        [branch.from[lane], branch.to[lane]] = node.chord;
        (branch.offsets[lane], branch.links[lane]) = (node.span[0], node.link);
        branch.reach[lane] =
            narrow(node.fan.reach.rounded() * (1.0 + V::Scalar::EPSILON) + V::Scalar::LEAST);
        branch.errors[lane] = branch.fans[lane / 4].set(lane % 4, &node.fan);
        branch.leaves |= u8::from(node.is_leaf) << lane;
        bounds = hull(bounds, node.bounds);
    }
    // No path within a ring returns to its start, short of the whole ring.
    let chord = [from, if first.chord[1] == from { from } else { last.chord[1] }];
    let fan = closed(branch.fan(simd, from.widen()), chord);
    let (span, link) = ([first.span[0], last.span[1]], branches.len() as u32);
    branches.push(branch);
    Node { bounds, chord, fan, span, link, is_leaf: false }
}

/// The edges that end at a span of vertices, as paths: the vertex before, and the rest.
#[derive(Clone)]
pub(super) struct Paths<'a, V> {
    pub(super) rings: &'a Rings<V>,
    pub(super) ring: usize,
    pub(super) span: Range<usize>,
}

impl<'a, V: Vertex> Iterator for Paths<'a, V> {
    type Item = (V, &'a [V]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.span.is_empty() {
            return None;
        }
        let (ring, start) = (self.rings.span(self.ring), self.span.start);
        (self.span.start, self.ring) = (ring.end.min(self.span.end), self.ring + 1);
        let before = if start == ring.start { ring.end } else { start } - 1;
        Some((self.rings.vertices[before], &self.rings.vertices[start..self.span.start]))
    }
}
