//! Spares a boolean the edges that are far from the box which its two polygons share.

use alloc::vec::Vec;
use core::iter::zip;

use glam::DVec2;
use i_overlay::core::overlay_rule::OverlayRule;

use crate::boundary::{Rings, Tree, Visit, for_each_cycle};
use crate::math::{Bounds, edge, path_edges, sweep_key};

fn is_near(edge: [DVec2; 2], shared: Bounds) -> bool {
    Bounds::of_edge(edge).overlaps(shared)
}

/// Both boundaries with shortcuts for what is far from the `shared` box; `None` if that is little.
pub(super) fn pruned(trees: [&Tree; 2], shared: Bounds) -> Option<[Rings; 2]> {
    trees.iter().any(|tree| tree.has_branches()).then_some(())?;
    // No shortcut may touch a near edge, or change the winding number beside one.
    let mut reach = shared;
    for tree in trees {
        tree.visit(|visit| match visit {
            Visit::Branch(branch, open) => {
                *open = branch.choose(|node| branch.bounds[node].overlaps(shared));
            }
            Visit::Path(path) => {
                let near =
                    path_edges(path.from, path.vertices).filter(|&edge| is_near(edge, shared));
                reach = near.map(Bounds::of_edge).fold(reach, Bounds::union);
            }
        });
    }
    let pruned = trees.map(|tree| tree.near(reach));
    // Splicing costs about an eighth of an overlay.
    (8 * (pruned[0].vertices.len() + pruned[1].vertices.len())
        < 7 * (trees[0].vertices().len() + trees[1].vertices().len()))
    .then_some(pruned)
}

/// The rings that join the edges of an overlay near the `shared` box to the operands' other edges.
pub(super) fn spliced(
    overlaid: &Rings,
    operands: [&Rings; 2],
    rule: OverlayRule,
    shared: Bounds,
) -> Option<Rings> {
    // The vertices that start the edges of each path, and the one that ends it.
    let mut paths: Vec<(&[DVec2], DVec2)> = Vec::new();
    // Far from the other polygon, an edge stays or goes by the rule alone.
    let count =
        1 + usize::from(rule != OverlayRule::Intersect) + usize::from(rule == OverlayRule::Union);
    let sources = [(overlaid, true), (operands[0], false), (operands[1], false)];
    for &(rings, are_near) in &sources[..count] {
        for ring in rings.iter() {
            let (mut start, stays) =
                (0, |&index: &usize| is_near(edge(ring, index), shared) == are_near);
            for end in (0..ring.len()).filter(|index| !stays(index)).chain([ring.len()]) {
                paths.extend((start < end).then(|| (&ring[start..end], ring[end % ring.len()])));
                start = end + 1;
            }
        }
    }

    let sorted = |point: fn(&(&[DVec2], DVec2)) -> DVec2| {
        let mut keys: Vec<_> = paths.iter().map(|path| sweep_key(point(path))).zip(0..).collect();
        keys.sort_unstable();
        keys
    };
    let (mut next, mut joined) = (alloc::vec![0; paths.len()], Rings::new(overlaid.precision));
    for ((end, path), (start, following)) in zip(sorted(|path| path.1), sorted(|path| path.0[0])) {
        next[path] = (end == start).then_some(following)?;
    }
    joined.vertices.reserve(paths.iter().map(|path| path.0.len()).sum());
    for_each_cycle(&mut next, &mut |cycle| {
        joined.push_wound(cycle.iter().flat_map(|&path| paths[path].0).copied());
    });
    Some(joined)
}
