//! Dropping what collapses when a boundary's vertices are rounded.

use alloc::vec::Vec;

use super::rings::{self, Rings, Role, without_repeats};
use crate::exact;
use crate::ring::twice_signed_area;
use crate::vertex::{Scalar, Vertex};

impl<V: Vertex> Rings<V> {
    /// What is left of a boundary once all its vertices have been rounded.
    pub(crate) fn settled(&self) -> Self {
        let mut settled = Self::with_capacity(self.vertices.len());
        self.parts().for_each(|part| settled.push_rounded_part(self.some(part)));
        settled.touching = self.touching;
        settled
    }

    /// The same, but a lone ring without repeats is handed back: measuring it will tell whether
    /// it has collapsed.
    #[inline]
    pub(super) fn into_measurable(self) -> Self {
        if self.len() == 1 && !rings::has_repeats(&self.vertices) { self } else { self.settled() }
    }

    /// Appends a part whose vertices have been rounded, leaving out whatever has collapsed.
    pub(crate) fn push_rounded_part<'a>(&mut self, rings: impl IntoIterator<Item = &'a [V]>) {
        let first = self.len();
        let (mut net, mut gross) = (0.0, 0.0);
        for (index, ring) in rings.into_iter().enumerate() {
            let area = twice_signed_area(ring);
            match index {
                0 if area > 0.0 => self.begin(Role::Outline),
                0 => return,
                _ if area < 0.0 => self.begin(Role::Hole),
                _ => continue,
            }
            self.vertices.extend(without_repeats(ring));
            (net, gross) = (net + area, gross + area.abs());
        }
        if net < 1e-9 * gross && exact::shoelace(self.some(first..self.len())) <= 0.0 {
            self.truncate(first);
        }
    }

    /// The boundary without corners that are no wider than the rounding of their vertices.
    #[cold]
    pub(super) fn without_hairs(&self) -> Self {
        let [least, greatest] = rings::bounds(&self.vertices);
        let hair = 2.0 * V::Scalar::EPSILON * least.abs().max(greatest.abs()).max_element();
        let is_hair = |corner: [V; 3]| {
            let [a, b, c] = corner.map(V::widen);
            exact::orient(a, b, c).abs() <= hair * a.distance(b).max(b.distance(c))
        };
        let (mut shaved, mut kept) = (Self::default(), Vec::new());
        for (index, ring) in self.iter().enumerate() {
            kept.clear();
            for &vertex in ring {
                while kept.last_chunk().is_some_and(|&[a, b]| is_hair([a, b, vertex])) {
                    kept.pop();
                }
                kept.push(vertex);
            }
            // The same where the ring closes.
            let mut rest = kept.as_slice();
            while let [first, second, .., last] = *rest {
                if is_hair([last, first, second]) {
                    rest = &rest[1..];
                } else if is_hair([rest[rest.len() - 2], last, first]) {
                    rest = &rest[..rest.len() - 1];
                } else {
                    break;
                }
            }
            shaved.push(self.role(index), rest);
        }
        shaved.touching = self.touching;
        shaved.settled()
    }
}
