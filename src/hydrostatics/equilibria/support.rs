//! The lowest point of a hull at any heel.

use alloc::vec::Vec;

use glam::DVec2;

use crate::math::{sweep_key, total_order};

/// The convex hull's vertices, each with the heel from which it is the lowest, in that order.
pub(super) struct Support(Vec<(f64, DVec2)>);

impl Support {
    /// Andrew's monotone chain (1979), in O(n log n). There must be two different vertices.
    pub(super) fn new(vertices: &[DVec2]) -> Self {
        let mut sorted = vertices.to_vec();
        sorted.sort_by_cached_key(|&vertex| sweep_key(vertex));
        let (mut corners, mut chain) = (Vec::new(), Vec::<DVec2>::new());
        for _ in 0..2 {
            for &next in &sorted {
                while matches!(chain[..], [.., a, b] if (b - a).perp_dot(next - b) <= 0.0) {
                    chain.pop();
                }
                chain.push(next);
            }
            // As the heel grows past an edge's lying flat, the hull rolls onto the edge's start.
            let roll = |a: DVec2, b: DVec2| (libm::atan2(a.y - b.y, b.x - a.x), a);
            corners.extend(chain.windows(2).map(|edge| roll(edge[0], edge[1])));
            chain.clear();
            sorted.reverse();
        }
        corners.sort_by_cached_key(|corner| total_order(corner.0));
        Self(corners)
    }

    /// The lowest vertex at a heel in [−π, π]. O(log n).
    pub(super) fn at(&self, heel: f64) -> DVec2 {
        let passed = self.0.partition_point(|&(from, _)| from <= heel);
        self.0[(passed + self.0.len() - 1) % self.0.len()].1
    }
}
