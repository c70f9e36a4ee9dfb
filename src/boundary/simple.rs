//! Quick proofs that a ring without repeats neither crosses nor touches itself.

use glam::DVec2;

use super::graph::Rule;
use super::rings::{Rings, without_repeats};
use super::role::Role;
use crate::math::{Point, edge, orient, sign};

/// Up to this many vertices, trying every pair of edges beats a sweep.
const FEW: usize = 64;

/// The stored form of one ring that is convex, or short and simple. Others are handed back.
pub(super) fn lone_simple_ring(mut drawn: Rings, rule: Rule) -> Result<Rings, Rings> {
    if drawn.len() != 1 {
        return Err(drawn);
    }
    let open = match drawn.ring(0) {
        [first, .., last] if first == last => drawn.vertices.len() - 1,
        ring => ring.len(),
    };
    let ring = &drawn.vertices[..open];
    let cleaned = has_repeats(ring).then(|| without_repeats(ring));
    let winding = winding(cleaned.as_deref().unwrap_or(ring));
    if winding.is_none() || (winding == Some(Role::Hole) && rule == Rule::Directed) {
        return Err(drawn);
    }
    drawn.vertices.truncate(open);
    let mut outline = Rings::outline(cleaned.unwrap_or(drawn.vertices), drawn.precision);
    outline.reverse(0..usize::from(winding == Some(Role::Hole)));
    Ok(outline)
}

/// Whether any vertex of a ring is the same as the next.
fn has_repeats(ring: &[DVec2]) -> bool {
    // With no early exit, the loop is vectorised.
    let is_repeat = |found, pair: &[DVec2]| found | pair[0].cmpeq(pair[1]).all();
    ring.windows(2).fold(ring.first() == ring.last(), is_repeat)
}

/// The role that the ring's winding gives it; `None` unless it is proved simple.
fn winding(ring: &[DVec2]) -> Option<Role> {
    let simple = is_convex(ring) || (4..=FEW).contains(&ring.len()) && no_edges_meet(ring);
    simple.then(|| Role::of(ring))?
}

/// Whether the ring turns only one way, and goes round only once.
pub(crate) fn is_convex(ring: &[impl Point]) -> bool {
    let [_, .., a, b] = *ring else { return false };
    let (mut a, mut b) = (a.widen(), b.widen());
    let advances = |from: DVec2, to: DVec2| (from.x < to.x) | ((from.x == to.x) & (from.y < to.y));
    let (mut left, mut right, mut reversals) = (false, false, 0);
    for c in ring.iter().map(|c| c.widen()) {
        let (turn, reverses) = (orient(a, b, c), advances(a, b) != advances(b, c));
        (left, right) = (left | (turn > 0.0), right | (turn < 0.0));
        if (left & right) | (reverses & (turn == 0.0)) {
            return false;
        }
        reversals += usize::from(reverses);
        (a, b) = (b, c);
    }
    reversals == 2
}

/// Whether only neighbouring edges have a point in common.
#[inline(never)]
fn no_edges_meet(ring: &[DVec2]) -> bool {
    // Upper bounds are negated, so that one comparison serves all four sides.
    let mut boxes = [[0f32; 4]; FEW];
    let origin = ring[0];
    for i in 0..ring.len() {
        let [a, b] = edge(ring, i);
        // Rounding keeps order, so boxes that overlap still do.
        let (from, to) = ((a - origin).as_vec2(), (b - origin).as_vec2());
        let (low, high) = (from.min(to), from.max(to));
        boxes[i] = [low.x, low.y, -high.x, -high.y];
        let limit = [high.x, high.y, -low.x, -low.y];
        let first = usize::from(i + 1 == ring.len());
        for (j, other) in boxes.iter().enumerate().take(i.saturating_sub(1)).skip(first) {
            let near = (0..4).fold(true, |near, side| near & (other[side] <= limit[side]));
            if near && may_meet([a, b], edge(ring, j)) {
                return false;
            }
        }
    }
    true
}

/// Whether neither edge lies strictly to one side of the other.
fn may_meet([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    let apart = |first: f64, second: f64| first != 0.0 && sign(first) == sign(second);
    !apart(orient(a, b, c), orient(a, b, d)) && !apart(orient(c, d, a), orient(c, d, b))
}
