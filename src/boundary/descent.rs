//! A visit to the parts of a tree that a query chooses.

use glam::DVec2;

use super::tree::{Branch, Paths, Tree};
use crate::math::Vertex;

/// What a [`Descent`] comes to next.
pub(crate) enum Stop<'a, V> {
    /// Its nodes are skipped, unless they are [opened](Descent::open).
    Branch(&'a Branch<V>),
    /// The edges from a vertex through some more, in one ring.
    Path(V, &'a [V]),
}

/// The branches to which a [`Descent`] will return. It stands apart so that the rest can stay in
/// registers. The most vertices take 9 levels in a ring, and 9 over the rings.
#[derive(Default)]
pub(crate) struct Ancestors([(u32, u8); 24]);

/// A visit to the chosen parts of a tree, with paths in the order of the rings.
pub(crate) struct Descent<'a, V> {
    branches: &'a [Branch<V>],
    /// The branch to be shown next.
    entering: Option<usize>,
    /// The branch last shown or returned to, and its nodes that are still to be visited.
    at: (u32, u8),
    above: &'a mut Ancestors,
    depth: usize,
    paths: Paths<'a, V>,
}

impl<V: Vertex> Tree<V> {
    #[inline(always)]
    pub(crate) fn descend<'a>(&'a self, above: &'a mut Ancestors) -> Descent<'a, V> {
        let (rings, branches) = (&self.rings, self.branches.as_slice());
        let span = 0..if branches.is_empty() { rings.vertices.len() } else { 0 };
        let (entering, paths) = (branches.len().checked_sub(1), Paths { rings, ring: 0, span });
        Descent { branches, entering, at: (0, 0), above, depth: 0, paths }
    }

    /// Visits at least the paths whose boxes `meets` accepts. Both are lent the `state`.
    #[inline]
    pub(crate) fn search<T>(
        &self,
        mut state: T,
        meets: impl Fn(&T, [DVec2; 2]) -> bool,
        mut visit: impl FnMut(&mut T, V, &[V]),
    ) -> T {
        let ancestors = &mut Ancestors::default();
        let mut descent = self.descend(ancestors);
        while let Some(stop) = descent.next() {
            match stop {
                Stop::Branch(branch) => {
                    let bit = |lane| u64::from(meets(&state, branch.bounds(lane))) << lane;
                    descent.open((0..8).map(bit).sum());
                }
                Stop::Path(from, path) => visit(&mut state, from, path),
            }
        }
        state
    }
}

impl<'a, V: Vertex> Descent<'a, V> {
    /// Chooses, by a bit each, which nodes of the branch just shown are to be visited.
    #[inline(always)]
    pub(crate) fn open(&mut self, nodes: u64) {
        self.at.1 = nodes as u8 & self.branches[self.at.0 as usize].nodes;
    }

    /// The vertex after the last path.
    #[inline]
    pub(crate) fn position(&self) -> usize {
        self.paths.span.start
    }

    /// The ring of the last path.
    #[inline]
    pub(crate) fn ring(&self) -> usize {
        self.paths.ring - 1
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<Stop<'a, V>> {
        loop {
            if let Some((from, path)) = self.paths.next() {
                return Some(Stop::Path(from, path));
            }
            if let Some(index) = self.entering.take() {
                // A branch with nothing left is not returned to.
                self.above.0[self.depth] = self.at;
                self.depth += usize::from(self.at.1 != 0);
                self.at = (index as u32, 0);
                return Some(Stop::Branch(&self.branches[index]));
            }
            if self.at.1 == 0 {
                self.depth = self.depth.checked_sub(1)?;
                self.at = self.above.0[self.depth];
            }
            let (branch, pending) = (&self.branches[self.at.0 as usize], u32::from(self.at.1));
            let lane = pending.trailing_zeros() as usize % 8;
            // Neighbouring leaves go as one.
            let leaves = ((pending & u32::from(branch.leaves)) >> lane).trailing_ones() as usize;
            self.at.1 &= (u32::MAX << (lane + leaves.max(1))) as u8;
            if leaves == 0 {
                self.entering = Some(branch.links[lane] as usize);
            } else {
                self.paths.ring = branch.links[lane] as usize;
                self.paths.span =
                    branch.offsets[lane] as usize..branch.offsets[lane + leaves] as usize;
            }
        }
    }
}
