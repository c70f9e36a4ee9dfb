//! A tree of boxes and sums over consecutive edges, so that a query need not visit every vertex.
//!
//! A node is a path within one ring, or some whole rings. It keeps its box, the shortcut from its
//! start to its end, and the closed fan between the two. Where a query treats all of a box alike,
//! the shortcut and that fan stand for the path. Nothing is sorted, since edges that are
//! consecutive are near each other.

use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use super::store::Store;
use crate::kernel::Nodes;
use crate::math::{Bounds, Points, Precision};
use crate::simd::WORD;

/// Rings that no longer change, in the caller's precision, with their box and their tree.
#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) rings: Store,
    pub(crate) bounds: Bounds,
    /// The root comes last. A short boundary has none.
    pub(super) branches: Vec<Branch>,
}

/// Up to eight nodes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Branch {
    pub(crate) bounds: [Bounds; 8],
    pub(crate) paths: Nodes,
    /// The edges of a node are those that end at the vertices from its offset to the next.
    pub(super) offsets: [u32; 9],
    /// A leaf's first ring, or another node's branch.
    pub(super) links: [u32; 8],
    /// A bit for each node that is there, and for each that is a leaf.
    pub(crate) nodes: u8,
    pub(super) leaves: u8,
}

impl Branch {
    /// A bit for each node that passes a test. Spare nodes are tested too, so that nothing branches.
    #[inline]
    pub(crate) fn choose(&self, mut test: impl FnMut(usize) -> bool) -> u8 {
        (0..8).fold(0, |bits, node| bits | u8::from(test(node)) << node) & self.nodes
    }
}

/// What a [visit](Tree::visit) comes to.
pub(crate) enum Visit<'a> {
    /// A branch, and the bits to set for those of its nodes that are to be visited.
    Branch(&'a Branch, &'a mut u8),
    Path(&'a Path<'a>),
}

/// The edges from a vertex through at most [`WORD`] more, in one ring.
pub(crate) struct Path<'a> {
    pub(crate) from: DVec2,
    pub(crate) vertices: &'a [DVec2],
    pub(crate) ring: usize,
    /// The index of the first of `vertices`.
    pub(crate) start: usize,
}

impl Tree {
    #[inline]
    pub(crate) fn precision(&self) -> Precision {
        self.rings.precision()
    }

    #[inline]
    pub(crate) fn vertices(&self) -> Points<'_> {
        self.rings.vertices()
    }

    /// The one ring, if there is no other and no branch.
    #[inline]
    pub(crate) fn lone_ring(&self) -> Option<Points<'_>> {
        (self.branches.is_empty() && self.rings.layout().len() == 1).then(|| self.vertices())
    }

    #[inline]
    pub(crate) fn has_branches(&self) -> bool {
        !self.branches.is_empty()
    }

    /// Visits the root, and then whichever nodes the visitor opens. Paths come in the order of the rings.
    #[inline]
    pub(crate) fn visit(&self, mut visitor: impl FnMut(Visit)) {
        match self.branches.last() {
            Some(root) => self.visit_branch(root, &mut visitor),
            None => self
                .visit_paths(0, 0..self.vertices().len(), &mut |path| visitor(Visit::Path(path))),
        }
    }

    /// Visits every path.
    pub(crate) fn for_each_path(&self, visitor: &mut dyn FnMut(&Path)) {
        self.visit_paths(0, 0..self.vertices().len(), visitor);
    }

    fn visit_branch(&self, branch: &Branch, visitor: &mut dyn FnMut(Visit)) {
        let mut open = 0;
        visitor(Visit::Branch(branch, &mut open));
        open &= branch.nodes;
        while open != 0 {
            let node = open.trailing_zeros() as usize;
            // Neighbouring leaves go as one.
            let leaves = ((open & branch.leaves) >> node).trailing_ones() as usize;
            open &= (u32::MAX << (node + leaves.max(1))) as u8;
            let link = branch.links[node] as usize;
            if leaves == 0 {
                self.visit_branch(&self.branches[link], visitor);
            } else {
                let span = branch.offsets[node] as usize..branch.offsets[node + leaves] as usize;
                self.visit_paths(link, span, &mut |path| visitor(Visit::Path(path)));
            }
        }
    }

    /// Visits the edges that end at a span of vertices, which starts in `ring`.
    fn visit_paths(&self, ring: usize, span: Range<usize>, visitor: &mut dyn FnMut(&Path)) {
        let all = self.vertices();
        self.rings.layout().for_each_stretch(ring, span, WORD, |ring, before, stretch| {
            let (from, start) = (all.get(before), stretch.start);
            all.slice(stretch)
                .with_widened(|vertices| visitor(&Path { from, vertices, ring, start }));
        });
    }
}
