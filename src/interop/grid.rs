//! The grid of integers on which `i_overlay` and `i_triangle` work, and the way back from it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use glam::DVec2;

use crate::boundary::Rings;
use crate::math::{Vertex, edges, exact_origin, power_of_two};

/// It has about 2⁶⁰ steps across a box each way, so nearly every vertex lies on it exactly.
pub(super) struct Grid<V> {
    origin: DVec2,
    /// Powers of two.
    scale: DVec2,
    /// The vertices that are off the grid.
    rounded: BTreeMap<[i64; 2], V>,
}

impl<V: Vertex> Grid<V> {
    pub(super) fn over(bounds: [DVec2; 2]) -> Self {
        let origin = exact_origin(bounds);
        let reach = (bounds[0] - origin).abs().max((bounds[1] - origin).abs());
        let scale =
            reach.map(|reach| power_of_two(60i32.saturating_sub(libm::ilogb(reach)).min(1000)));
        Self { origin, scale, rounded: BTreeMap::new() }
    }

    /// The point of the grid for a vertex, from which it can be found again.
    #[inline]
    pub(super) fn place(&mut self, vertex: V) -> [i64; 2] {
        let offset = vertex.widen() - self.origin;
        let point @ [x, y] = (offset * self.scale).to_array().map(|scaled| scaled as i64);
        // The way back is exact, where the way there may underflow.
        if DVec2::new(x as f64, y as f64) / self.scale != offset {
            self.rounded.insert(point, vertex);
        }
        point
    }

    /// The vertex that was placed here, or else the point rounded.
    #[inline]
    #[cfg(feature = "overlay")]
    pub(super) fn vertex(&self, point @ [x, y]: [i64; 2]) -> V {
        let given = if x.abs().min(y.abs()) < 1 << 52 { self.rounded.get(&point) } else { None };
        given.copied().unwrap_or_else(|| {
            crate::math::narrow(self.origin + DVec2::new(x as f64, y as f64) / self.scale)
        })
    }

    /// The edges that are `chosen`, or that the grid may move or move a vertex across, by the vertex
    /// that starts them.
    pub(super) fn moved_edges(
        &self,
        rings: &Rings<V>,
        chosen: impl Fn([DVec2; 2]) -> bool,
    ) -> Vec<usize> {
        // Only a coordinate near the origin's has digits finer than a step.
        let near = if self.rounded.is_empty() { DVec2::MIN } else { power_of_two(53) / self.scale };
        let is_moved = |[a, b]: [DVec2; 2]| {
            (a.min(b) - self.origin).max(self.origin - a.max(b)).cmplt(near).any() || chosen([a, b])
        };
        let mut moved = Vec::new();
        for (ring, start) in rings.iter().zip((0..).map(|ring| rings.span(ring).start)) {
            moved.extend(
                (start..)
                    .zip(edges(ring))
                    .filter(|(_, edge)| is_moved(edge.map(V::widen)))
                    .map(|(index, _)| index),
            );
        }
        moved
    }
}
