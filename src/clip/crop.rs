//! Cropping a large region to a small box, without visiting the rest.

use alloc::vec::Vec;

use glam::DVec2;

use super::ring::clip_ring;
use crate::boundary::{Rings, Role, Tree, validate};
use crate::math::{Bounds, Line, Precision};

impl Tree {
    /// The valid boundary, relative to `origin`, of what lies in a box or near it. `None` if that
    /// is so much of the region that cutting it whole is quicker.
    pub(crate) fn crop(&self, frame: Bounds, origin: DVec2, precision: Precision) -> Option<Rings> {
        // What is rounded or welded at the rim stays clear of the box.
        let margin = frame.size() / 16.0 + 16.0 * self.precision().tolerance(frame.magnitude());
        let outer = frame.grown(2.0 * margin);
        if !self.has_branches() || (outer.size() / self.bounds.size()).min_element() > 0.5 {
            return None;
        }
        let near = self.near(outer);
        // The repair costs about as much as sixteen times the vertices do in a cut.
        if 16 * near.vertices.len() > self.vertices().len() {
            return None;
        }

        // Shortcuts may cross, but only outside. The bridges that take their place cancel exactly.
        let sides = [(frame.min - margin, -1.0), (frame.max + margin, 1.0)].map(|(corner, way)| {
            let anchor = precision.round(corner - origin);
            DVec2::AXES.map(|axis| Line { anchor, normal: axis * way, ..Line::default() })
        });
        let (mut kept, mut ring, mut spare) = (Rings::new(precision), Vec::new(), Vec::new());
        for vertices in near.iter() {
            ring.clear();
            ring.extend(vertices.iter().map(|&vertex| precision.round(vertex - origin)));
            for side in sides.as_flattened() {
                clip_ring(&ring, side, precision, &mut spare);
                core::mem::swap(&mut ring, &mut spare);
            }
            if !ring.is_empty() {
                kept.push(Role::Outline, &ring);
            }
        }
        Some(validate::repaired(kept))
    }
}
