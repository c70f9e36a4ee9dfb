//! Directions, and the edges and corners of rings.

use glam::{DVec2, dvec2};

/// The unit vector at `angle`, with the same bits on every platform, unlike glam's.
#[inline]
pub(crate) fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    dvec2(cos, sin)
}

/// The ends of edge `index`.
#[inline]
pub(crate) fn edge<T: Copy>(ring: &[T], index: usize) -> [T; 2] {
    [ring[index], ring[if index + 1 < ring.len() { index + 1 } else { 0 }]]
}

/// Vertex `index`, between its two neighbours.
pub(crate) fn corner<T: Copy>(ring: &[T], index: usize) -> [T; 3] {
    [ring.len() - 1, 0, 1].map(|step| ring[(index + step) % ring.len()])
}

/// Each edge of a ring, as its start and end.
pub(crate) fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    (0..ring.len()).map(|index| edge(ring, index))
}

/// Each edge of the path from one vertex through some more.
pub(crate) fn path_edges<T: Copy>(mut from: T, path: &[T]) -> impl Iterator<Item = [T; 2]> {
    path.iter().map(move |&to| [core::mem::replace(&mut from, to), to])
}

/// The x at which an edge has this y. Either end comes back exactly.
pub(crate) fn intercept([a, b]: [DVec2; 2], y: f64) -> f64 {
    if y == b.y { b.x } else { a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)) }
}
