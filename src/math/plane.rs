//! Directions, edges and boxes.

use glam::{DVec2, dvec2};

/// The unit vector at `angle`, with the same bits on every platform, unlike glam's.
#[inline]
pub(crate) fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    dvec2(cos, sin)
}

/// The ends of edge `index`.
#[inline(always)]
pub(crate) fn edge<V: Copy>(ring: &[V], index: usize) -> [V; 2] {
    [ring[index], ring[if index + 1 < ring.len() { index + 1 } else { 0 }]]
}

/// Vertex `index`, between its two neighbours.
#[inline]
pub(crate) fn corner<V: Copy>(ring: &[V], index: usize) -> [V; 3] {
    [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()])
}

/// Each edge of a ring, as its start and end.
#[inline]
pub(crate) fn edges<V: Copy>(ring: &[V]) -> impl Iterator<Item = [V; 2]> + Clone {
    (0..ring.len()).map(|index| edge(ring, index))
}

/// Each edge of the path from one vertex through some more.
#[inline]
pub(crate) fn path_edges<V: Copy>(mut from: V, path: &[V]) -> impl Iterator<Item = [V; 2]> {
    path.iter().map(move |&to| [core::mem::replace(&mut from, to), to])
}

/// The x at which an edge has this y. Either end comes back exactly.
#[inline(always)]
pub(crate) fn intercept([a, b]: [DVec2; 2], y: f64) -> f64 {
    if y == b.y { b.x } else { a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)) }
}

/// The largest coordinate of two points, or in the box between them.
#[inline]
pub(crate) fn magnitude([a, b]: [DVec2; 2]) -> f64 {
    a.abs().max(b.abs()).max_element()
}

/// The corners of a box that lie farthest against a direction, and along it.
#[inline(always)]
pub(crate) fn corners([least, greatest]: [DVec2; 2], direction: DVec2) -> [DVec2; 2] {
    let rising = direction.cmpgt(DVec2::ZERO);
    [DVec2::select(rising, least, greatest), DVec2::select(rising, greatest, least)]
}

/// A point near a box, whose subtraction from any point in the box rounds nothing.
#[inline]
pub(crate) fn exact_origin([least, greatest]: [DVec2; 2]) -> DVec2 {
    // Sterbenz's lemma: the difference of two numbers within a factor of two is exact.
    let is_distant = least.abs().min(greatest.abs()).cmpgt(greatest - least);
    DVec2::select(is_distant, least, DVec2::ZERO)
}

/// The box round two boxes. A point p is the box [p, p].
#[inline(always)]
pub(crate) fn hull([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> [DVec2; 2] {
    [a.min(c), b.max(d)]
}

/// The box round an edge.
#[inline(always)]
pub(crate) fn edge_box([a, b]: [DVec2; 2]) -> [DVec2; 2] {
    hull([a; 2], [b; 2])
}

/// Whether two boxes have a point in common.
#[inline]
pub(crate) fn overlap([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    (a.x <= d.x) & (a.y <= d.y) & (c.x <= b.x) & (c.y <= b.y)
}
