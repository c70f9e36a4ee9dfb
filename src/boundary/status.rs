//! The edges under the sweep line, from bottom to top.
//!
//! A linked list gives neighbours, and with them insertion and removal in O(1). A splay tree
//! (Sleator and Tarjan, 1985) over the same nodes searches in amortised O(log n). A standard map
//! would not serve: these items have no keys, only an order.

use alloc::vec::Vec;

/// A handle that stays valid until its item is removed.
pub(super) type Slot = u32;
pub(super) const NONE: Slot = Slot::MAX;
pub(super) const BELOW: usize = 0;
pub(super) const ABOVE: usize = 1;

struct Node<T> {
    item: T,
    parent: Slot,
    children: [Slot; 2],
    neighbours: [Slot; 2],
}

pub(super) struct Status<T> {
    nodes: Vec<Node<T>>,
    free: Vec<Slot>,
    root: Slot,
    lowest: Slot,
}

impl<T> Status<T> {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), free: Vec::new(), root: NONE, lowest: NONE }
    }

    /// The item next to `slot` on one side. The lowest item is above `NONE`.
    pub(super) fn neighbour(&self, slot: Slot, side: usize) -> Slot {
        self.nodes.get(slot as usize).map_or(self.lowest, |node| node.neighbours[side])
    }

    pub(super) fn get(&self, slot: Slot) -> Option<&T> {
        self.nodes.get(slot as usize).map(|node| &node.item)
    }

    pub(super) fn replace(&mut self, slot: Slot, item: T) {
        self.node(slot).item = item;
    }

    /// The highest item for which `is_below` holds. It must hold for all lower ones.
    pub(super) fn highest(&mut self, is_below: impl Fn(&T) -> bool) -> Slot {
        let (mut at, mut last, mut found) = (self.root, NONE, NONE);
        while let Some(node) = self.nodes.get(at as usize) {
            let below = is_below(&node.item);
            if below {
                found = at;
            }
            (last, at) = (at, node.children[usize::from(below)]);
        }
        self.splay(last);
        found
    }

    pub(super) fn insert_above(&mut self, below: Slot, item: T) -> Slot {
        let above = self.neighbour(below, ABOVE);
        let node = Node { item, parent: NONE, children: [NONE; 2], neighbours: [NONE; 2] };
        let slot = self.free.pop().unwrap_or(self.nodes.len() as Slot);
        match self.nodes.get_mut(slot as usize) {
            Some(reused) => *reused = node,
            None => self.nodes.push(node),
        }
        // Of two neighbours, one has room for a child on the side of the other.
        if self.nodes.get(below as usize).is_some_and(|node| node.children[ABOVE] == NONE) {
            self.adopt(below, ABOVE, slot);
        } else {
            self.adopt(above, BELOW, slot);
        }
        self.chain(below, slot);
        self.chain(slot, above);
        slot
    }

    pub(super) fn remove(&mut self, slot: Slot) {
        let Node { children: [lower, higher], neighbours: [below, above], .. } = *self.node(slot);
        let mut heir = if lower == NONE { higher } else { lower };
        if lower != NONE && higher != NONE {
            // The next item up has no lower child, so it can leave its own place.
            if above != higher {
                let Node { parent, children: [_, orphan], .. } = *self.node(above);
                self.adopt(parent, BELOW, orphan);
                self.adopt(above, ABOVE, higher);
            }
            self.adopt(above, BELOW, lower);
            heir = above;
        }
        let (parent, side) = self.link(slot).unwrap_or((NONE, BELOW));
        self.adopt(parent, side, heir);
        self.chain(below, above);
        self.free.push(slot);
    }

    fn node(&mut self, slot: Slot) -> &mut Node<T> {
        &mut self.nodes[slot as usize]
    }

    fn chain(&mut self, below: Slot, above: Slot) {
        match self.nodes.get_mut(below as usize) {
            Some(node) => node.neighbours[ABOVE] = above,
            None => self.lowest = above,
        }
        if let Some(node) = self.nodes.get_mut(above as usize) {
            node.neighbours[BELOW] = below;
        }
    }

    /// The child of `NONE` is the root.
    fn adopt(&mut self, parent: Slot, side: usize, child: Slot) {
        match self.nodes.get_mut(parent as usize) {
            Some(node) => node.children[side] = child,
            None => self.root = child,
        }
        if let Some(node) = self.nodes.get_mut(child as usize) {
            node.parent = parent;
        }
    }

    /// The parent, and which child of it this is.
    fn link(&self, slot: Slot) -> Option<(Slot, usize)> {
        let parent = self.nodes.get(slot as usize)?.parent;
        Some((parent, usize::from(self.nodes.get(parent as usize)?.children[ABOVE] == slot)))
    }

    /// Lifts a node over its parent.
    fn rotate(&mut self, slot: Slot, (parent, side): (Slot, usize)) {
        let (grandparent, parent_side) = self.link(parent).unwrap_or((NONE, BELOW));
        let inner = self.node(slot).children[1 - side];
        self.adopt(parent, side, inner);
        self.adopt(slot, 1 - side, parent);
        self.adopt(grandparent, parent_side, slot);
    }

    fn splay(&mut self, slot: Slot) {
        while let Some(link @ (parent, side)) = self.link(slot) {
            match self.link(parent) {
                None => self.rotate(slot, link),
                Some(upper) if upper.1 == side => {
                    self.rotate(parent, upper);
                    self.rotate(slot, link);
                }
                Some(upper) => {
                    self.rotate(slot, link);
                    self.rotate(slot, upper);
                }
            }
        }
    }
}
