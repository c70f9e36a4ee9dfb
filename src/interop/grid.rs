//! The grid of integers on which `i_overlay` and `i_triangle` work, and the way back from it.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use glam::DVec2;

use crate::boundary::Rings;
use crate::math::{Vertex, edges, exact_origin, narrow, power_of_two};

/// It has about 2⁶⁰ steps across a box each way, so nearly every vertex lies on it exactly.
pub(super) struct Grid<V> {
    origin: DVec2,
    /// Powers of two, which scale without rounding.
    scale: DVec2,
    /// The vertices that do not.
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

    /// The point of the grid for a vertex, and whether it is exact.
    #[inline]
    fn nearest(&self, vertex: V) -> ([i64; 2], bool) {
        let scaled = (vertex.widen() - self.origin) * self.scale;
        let point @ [x, y] = [scaled.x as i64, scaled.y as i64];
        (point, scaled.to_array() == [x as f64, y as f64])
    }

    /// The point of the grid for a vertex, from which [`vertex`](Self::vertex) finds it again.
    #[inline]
    pub(super) fn place(&mut self, vertex: V) -> [i64; 2] {
        let (point, is_exact) = self.nearest(vertex);
        if !is_exact {
            self.rounded.insert(point, vertex);
        }
        point
    }

    /// The vertex that was placed here, or else the point rounded.
    #[inline]
    pub(super) fn vertex(&self, point @ [x, y]: [i64; 2]) -> V {
        let given = if x.abs().min(y.abs()) < 1 << 52 { self.rounded.get(&point) } else { None };
        given
            .copied()
            .unwrap_or_else(|| narrow(self.origin + DVec2::new(x as f64, y as f64) / self.scale))
    }

    /// The edges that are `chosen`, or that the grid moves, by the vertex that starts them.
    pub(super) fn moved_edges(
        &self,
        rings: &Rings<V>,
        chosen: impl Fn([DVec2; 2]) -> bool,
    ) -> Vec<usize> {
        let (mut moved, is_exact) =
            (Vec::new(), |vertex| self.rounded.is_empty() || self.nearest(vertex).1);
        for (ring, start) in (0..rings.len()).map(|ring| (rings.ring(ring), rings.span(ring).start))
        {
            let mut was_exact = is_exact(ring[0]);
            for (index, [a, b]) in edges(ring).enumerate() {
                let from_exact = core::mem::replace(&mut was_exact, is_exact(b));
                if !(from_exact && was_exact) || chosen([a.widen(), b.widen()]) {
                    moved.push(start + index);
                }
            }
        }
        moved
    }
}
