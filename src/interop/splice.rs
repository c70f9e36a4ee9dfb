//! Spares a boolean the edges that are far from the box which its two polygons share.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::iter::zip;

use glam::DVec2;
use i_overlay::core::overlay_rule::OverlayRule;

use crate::boundary::{Rings, Tree, for_each_cycle};
use crate::math::{Vertex, edge, edge_box, hull, overlap, path_edges, sweep_key};

fn is_near<V: Vertex>(edge: [V; 2], shared: [DVec2; 2]) -> bool {
    overlap(edge_box(edge.map(V::widen)), shared)
}

/// Both boundaries with chords for what is far from the `shared` box; `None` if that is little.
pub(super) fn pruned<V: Vertex>(
    trees: [&Tree<V>; 2],
    shared: [DVec2; 2],
) -> Option<[Cow<'_, Rings<V>>; 2]> {
    trees.iter().any(|tree| tree.has_branches()).then_some(())?;
    // No chord may touch a near edge, or change the winding number beside one.
    let extend = |reach: &mut _, from, path: &[V]| {
        let near = path_edges(from, path).filter(|&edge| is_near(edge, shared));
        *reach = near.map(|edge| edge_box(edge.map(V::widen))).fold(*reach, hull);
    };
    let search =
        |reach, tree: &Tree<V>| tree.search(reach, |_, node| overlap(node, shared), extend);
    let reach = trees.into_iter().fold(shared, search);
    let pruned = trees.map(|tree| tree.near(|node| overlap(node, reach)));
    let count = |a: &Rings<V>, b: &Rings<V>| a.vertices.len() + b.vertices.len();
    // Splicing costs about an eighth of an overlay.
    (8 * count(&pruned[0], &pruned[1]) < 7 * count(&trees[0].rings, &trees[1].rings))
        .then_some(pruned)
}

/// The rings that join the edges of an overlay near the `shared` box to the operands' other edges.
pub(super) fn spliced<V: Vertex>(
    overlaid: &Rings<V>,
    trees: [&Tree<V>; 2],
    rule: OverlayRule,
    shared: [DVec2; 2],
) -> Option<Rings<V>> {
    // The vertices that start the edges of each path, and the one that ends it.
    let mut paths: Vec<(&[V], V)> = Vec::new();
    // Far from the other polygon, an edge stays or goes by the rule alone.
    let count =
        1 + usize::from(rule != OverlayRule::Intersect) + usize::from(rule == OverlayRule::Union);
    let sources = [(overlaid, true), (&trees[0].rings, false), (&trees[1].rings, false)];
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

    let sorted = |point: fn(&(&[V], V)) -> V| {
        let mut keys: Vec<_> =
            paths.iter().map(|path| sweep_key(point(path).widen())).zip(0..).collect();
        keys.sort_unstable();
        keys
    };
    let (mut next, mut joined) = (alloc::vec![0; paths.len()], Rings::default());
    for ((end, path), (start, following)) in zip(sorted(|path| path.1), sorted(|path| path.0[0])) {
        next[path] = (end == start).then_some(following)?;
    }
    joined.vertices.reserve(paths.iter().map(|path| path.0.len()).sum());
    for_each_cycle(&mut next, |cycle| {
        joined.push_wound(cycle.iter().flat_map(|&path| paths[path].0).copied());
    });
    Some(joined)
}
