//! The grid of integers on which `i_overlay` and `i_triangle` work, and the way back from it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use glam::DVec2;

use crate::boundary::Rings;
#[cfg(feature = "overlay")]
use crate::math::Precision;
use crate::math::{Bounds, edges, power_of_two};

/// A grid of about 2⁶⁰ steps across a box each way, so that nearly every vertex lies on it exactly.
pub(super) struct Grid {
    origin: DVec2,
    /// The steps in a unit of length, which are powers of two.
    pub(super) scale: DVec2,
    /// The vertices that are off the grid.
    rounded: BTreeMap<[i64; 2], DVec2>,
    /// Whether some point was rounded on its way back.
    #[cfg_attr(not(feature = "overlay"), expect(dead_code, reason = "triangles make no point"))]
    pub(super) has_rounded_back: bool,
}

impl Grid {
    pub(super) fn over(bounds: Bounds) -> Self {
        let origin = bounds.exact_origin();
        let reach = bounds.relative_to(origin).reach();
        let scale =
            reach.map(|reach| power_of_two(60i32.saturating_sub(libm::ilogb(reach)).min(1000)));
        Self { origin, scale, rounded: BTreeMap::new(), has_rounded_back: false }
    }

    fn point(&self, vertex: DVec2) -> [i64; 2] {
        ((vertex - self.origin) * self.scale).to_array().map(|scaled| scaled as i64)
    }

    fn offset(&self, [x, y]: [i64; 2]) -> DVec2 {
        DVec2::new(x as f64, y as f64) / self.scale
    }

    /// The point of the grid for a vertex, from which it can be found again.
    pub(super) fn place(&mut self, vertex: DVec2) -> [i64; 2] {
        let point = self.point(vertex);
        // The way back is exact, where the way there may underflow.
        if self.offset(point) != vertex - self.origin {
            self.rounded.insert(point, vertex);
        }
        point
    }

    /// The vertex that was placed here, or else the point rounded.
    #[cfg(feature = "overlay")]
    pub(super) fn vertex(&mut self, point @ [x, y]: [i64; 2], precision: Precision) -> DVec2 {
        let given = if x.abs().min(y.abs()) < 1 << 52 { self.rounded.get(&point) } else { None };
        let vertex =
            given.copied().unwrap_or_else(|| precision.round(self.origin + self.offset(point)));
        self.has_rounded_back |= self.point(vertex) != point;
        vertex
    }

    /// The edges that meet a box, or that the grid may move or move a vertex across, by the vertex
    /// that starts them.
    pub(super) fn moved_edges(&self, rings: &Rings, bounds: Option<Bounds>) -> Vec<usize> {
        if self.rounded.is_empty() && bounds.is_none() {
            return Vec::new();
        }
        // Only a coordinate near the origin's has digits finer than a step.
        let near = if self.rounded.is_empty() { DVec2::MIN } else { power_of_two(53) / self.scale };
        let is_moved = |edge: [DVec2; 2]| {
            let own = Bounds::of_edge(edge);
            (own.min - self.origin).max(self.origin - own.max).cmplt(near).any()
                || bounds.is_some_and(|bounds| own.overlaps(bounds))
        };
        let mut moved = Vec::new();
        for (ring, start) in rings.iter().zip((0..).map(|ring| rings.span(ring).start)) {
            moved.extend((start..).zip(edges(ring)).filter(|e| is_moved(e.1)).map(|e| e.0));
        }
        moved
    }
}
