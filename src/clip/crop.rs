//! Cropping a large region to a small box, without visiting the rest.

use alloc::vec::Vec;

use glam::DVec2;

use super::line::Line;
use super::ring::clip_ring;
use crate::boundary::{Rings, Role, Tree, tolerance, validate};
use crate::math::{Vertex, magnitude, overlap};

impl<V: Vertex> Tree<V> {
    /// The valid boundary, relative to `origin`, of what lies in a box or near it. `None` if that
    /// is so much of the region that cutting it whole is quicker.
    pub(crate) fn cropped<W: Vertex>(
        &self,
        bounds @ [least, greatest]: [DVec2; 2],
        origin: DVec2,
    ) -> Option<Rings<W>> {
        // What is rounded or welded at the rim stays clear of the box.
        let margin = (greatest - least) / 16.0 + 16.0 * tolerance::at::<V>(magnitude(bounds));
        let (outer, count) =
            ([least - 2.0 * margin, greatest + 2.0 * margin], self.rings.vertices.len());
        let share = (outer[1] - outer[0]) / (self.bounds[1] - self.bounds[0]);
        if !self.has_branches() || share.min_element() > 0.5 {
            return None;
        }
        let near = self.near(|node| overlap(node, outer));
        // The repair costs about as much as sixteen times the vertices do in a cut.
        if 16 * near.vertices.len() > count {
            return None;
        }

        // Chords may cross, but only outside. The bridges that take their place cancel exactly.
        let sides = [(least - margin, -1.0), (greatest + margin, 1.0)].map(|(corner, way)| {
            let anchor = W::narrow(corner - origin).widen();
            DVec2::AXES.map(|axis| Line { anchor, normal: axis * way, ..Line::default() })
        });
        let (mut kept, mut ring, mut spare) = (Rings::default(), Vec::new(), Vec::new());
        for vertices in near.iter() {
            ring.clear();
            ring.extend(vertices.iter().map(|vertex| W::narrow(vertex.widen() - origin)));
            for side in sides.as_flattened() {
                spare.clear();
                clip_ring(&ring, side, &mut spare);
                core::mem::swap(&mut ring, &mut spare);
            }
            if !ring.is_empty() {
                kept.push(Role::Outline, &ring);
            }
        }
        Some(validate::repaired(kept))
    }
}
