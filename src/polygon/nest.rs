//! Which piece each hole is in, after a cut.
//!
//! The pieces of one part do not nest, so a hole belongs to the first rising outline edge to
//! its right. Rings may cross by a rounding error here, which would derail a plane sweep. So
//! the search starts from the middle of each hole, and is offline: a segment tree over the
//! holes' heights, walked without being stored.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, dvec2};

use super::rings::{self, Rings, Role};
use crate::vertex::Vertex;

/// A point well inside a hole, and the nearest wall found to its right so far.
struct Probe {
    at: DVec2,
    hole: usize,
    nearest: f64,
    owner: Option<usize>,
}

/// A rising edge of an outline.
#[derive(Clone, Copy)]
struct Wall {
    ends: [DVec2; 2],
    outline: usize,
}

fn x_at([a, b]: [DVec2; 2], y: f64) -> f64 {
    a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y))
}

/// For each ring, the outline of its part. A hole has none if its piece has collapsed.
pub(super) fn owners<V: Vertex>(loops: &Rings<V>) -> Vec<Option<usize>> {
    let (outlines, holes): (Vec<_>, Vec<_>) =
        (0..loops.len()).partition(|&ring| loops.role(ring) == Role::Outline);
    if outlines.len() < 2 {
        return vec![outlines.first().copied(); loops.len()];
    }
    let edges = |ring| rings::edges(loops.ring(ring)).map(|edge| edge.map(V::widen));
    let probe = |hole| Probe { at: middle(edges(hole)), hole, nearest: f64::MAX, owner: None };
    let mut probes: Vec<_> = holes.into_iter().map(probe).collect();
    probes.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    let walls =
        outlines.iter().flat_map(|&outline| edges(outline).map(move |ends| Wall { ends, outline }));
    search(&mut probes, &walls.filter(|wall| wall.ends[0].y < wall.ends[1].y).collect::<Vec<_>>());

    let mut owners: Vec<_> = (0..loops.len()).map(Some).collect();
    probes.iter().for_each(|probe| owners[probe.hole] = probe.owner);
    owners
}

/// The middle of a ring's widest span, at the height of its centroid, where no spike can draw it.
fn middle(edges: impl Iterator<Item = [DVec2; 2]> + Clone) -> DVec2 {
    let origin = edges.clone().next().map_or(DVec2::ZERO, |[start, _]| start);
    let fan =
        edges.clone().map(|[a, b]| ((a - origin).perp_dot(b - origin), a.y + b.y - 2.0 * origin.y));
    let (area, moment) = fan.fold((0.0, 0.0), |(area, moment), (c, y)| (area + c, moment + c * y));
    let levels = || edges.clone().map(|[start, _]| start.y);
    let (bottom, top) = (levels().fold(f64::MAX, f64::min), levels().fold(f64::MIN, f64::max));
    let y = (origin.y + moment / (3.0 * area)).min(top.next_down()).max(bottom);

    let spanning = edges.filter(|[a, b]| (a.y <= y) != (b.y <= y));
    let mut xs: Vec<_> = spanning.map(|edge| x_at(edge, y)).collect();
    xs.sort_by(f64::total_cmp);
    let widest = xs.as_chunks().0.iter().max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c)));
    widest.map_or(origin, |[left, right]| dvec2(left.midpoint(*right), y))
}

/// Offers each wall to the probes at its heights, which are in order.
fn search(probes: &mut [Probe], walls: &[Wall]) {
    let (Some(lowest), Some(highest)) = (probes.first(), probes.last()) else { return };
    let (bottom, top) = (lowest.at.y, highest.at.y);
    let relevant = walls.iter().filter(|wall| wall.ends[0].y <= top && bottom < wall.ends[1].y);
    let (mut spanning, partial): (Vec<Wall>, Vec<Wall>) =
        relevant.partition(|wall| wall.ends[0].y <= bottom && top < wall.ends[1].y);

    let middle = bottom.midpoint(top);
    spanning.sort_by(|a, b| x_at(a.ends, middle).total_cmp(&x_at(b.ends, middle)));
    for probe in probes.iter_mut() {
        let x_of = |wall: &Wall| x_at(wall.ends, probe.at.y);
        if let Some(wall) = spanning.get(spanning.partition_point(|wall| x_of(wall) < probe.at.x))
            && x_of(wall) < probe.nearest
        {
            (probe.nearest, probe.owner) = (x_of(wall), Some(wall.outline));
        }
    }
    if !partial.is_empty() {
        let (lower, upper) = probes.split_at_mut(probes.len() / 2);
        search(lower, &partial);
        search(upper, &partial);
    }
}
