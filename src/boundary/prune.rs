//! Rings with shortcuts in place of the paths that do not matter to a query.

use alloc::vec::Vec;

use super::rings::Rings;
use super::tree::{Branch, Tree, Visit};
use crate::math::{Bounds, set_bits};

impl Tree {
    /// The rings, [`pruned`](Self::pruned) of the nodes that do not meet a box.
    pub(crate) fn near(&self, bounds: Bounds) -> Rings {
        self.pruned(&mut |branch| branch.choose(|node| branch.bounds[node].overlaps(bounds)))
    }

    /// The rings that are left if only the nodes that `choose` gives are opened. They have the same
    /// winding numbers outside the boxes of the other nodes, and may cross inside those.
    pub(crate) fn pruned(&self, choose: &mut dyn FnMut(&Branch) -> u8) -> Rings {
        let mut spans = Vec::new();
        self.visit(|visit| match visit {
            Visit::Branch(branch, open) => {
                *open = choose(branch);
                let has_shortcut = branch.choose(|node| {
                    let [from, to] = branch.paths.shortcut(node);
                    from != to
                });
                let ends = set_bits((has_shortcut & !*open).into());
                spans.extend(ends.map(|node| (branch.offsets[node + 1] as usize - 1, 1)));
            }
            Visit::Path(path) => spans.push((path.start, path.vertices.len())),
        });
        spans.sort_unstable();
        let count = spans.iter().map(|&(_, length)| length).sum();
        let (mut left, mut end) = (Rings::with_capacity(count, self.precision()), 0);
        for (start, length) in spans {
            if start >= end {
                let ring = self.rings.layout().ring_of(start);
                left.begin(self.rings.layout().role(ring));
                end = self.rings.layout().span(ring).end;
            }
            left.vertices.extend(self.vertices().slice(start..start + length).iter());
        }
        left
    }
}
