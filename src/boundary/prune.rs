//! Rings with chords in place of the paths that do not matter to a query.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use glam::DVec2;

use super::descent::{Ancestors, Stop};
use super::rings::Rings;
use super::tree::Tree;
use crate::kernel::{Fan, LaneFan};
use crate::math::{Number, Vertex, set_bits};
use crate::simd::{Level, Simd, SimdMask, dispatch, f64x2, four_of, mask64x8};

/// What becomes of a node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    Opened,
    /// Its chord takes its place.
    Dropped,
    /// The same, but the area between the two is summed.
    Summed,
}

impl<V: Vertex> Tree<V> {
    /// The rings, [`pruned`](Self::pruned) of the boxes that do not `matter`.
    pub(crate) fn near(&self, matter: impl Fn([DVec2; 2]) -> bool) -> Cow<'_, Rings<V>> {
        if !self.has_branches() {
            return Cow::Borrowed(&self.rings);
        }
        let fate = |bounds| if matter(bounds) { Fate::Opened } else { Fate::Dropped };
        Cow::Owned(dispatch!(Level::baseline(), simd => self.pruned(simd, DVec2::ZERO, fate).0))
    }

    /// The rings that are left, which have the same winding numbers outside the boxes of the nodes
    /// that went, and may cross inside them. Also the fan of what was summed, about `origin`.
    #[inline(always)]
    pub(crate) fn pruned<S: Simd>(
        &self,
        simd: S,
        origin: DVec2,
        fate: impl Fn([DVec2; 2]) -> Fate,
    ) -> (Rings<V>, Fan<f64x2<S>>) {
        let ancestors = &mut Ancestors::default();
        let (mut spans, mut earlier, mut descent) = (Vec::new(), None, self.descend(ancestors));
        let (mut fan, origin) = (LaneFan::new(simd, &mut earlier), four_of(simd, origin));
        while let Some(stop) = descent.next() {
            match stop {
                Stop::Branch(branch) => {
                    let fates: [Fate; 8] = core::array::from_fn(|lane| fate(branch.bounds(lane)));
                    let lanes =
                        |fate| (0..8).map(|lane| u64::from(fates[lane] == fate) << lane).sum();
                    let ends = set_bits(lanes(Fate::Opened) ^ 0xff)
                        .filter_map(|lane| branch.chord_end(lane));
                    spans.extend(ends.map(|end| end..end + 1));
                    let summed = mask64x8::from_bitmask(simd, lanes(Fate::Summed));
                    branch.add_to::<S, false>(&mut fan, summed, [origin, origin.constant(0.0)]);
                    descent.open(lanes(Fate::Opened));
                }
                Stop::Path(_, path) => {
                    spans.push(descent.position() - path.len()..descent.position());
                }
            }
        }
        spans.sort_unstable_by_key(|span| span.start);
        let (mut left, mut end) = (Rings::default(), 0);
        for span in spans {
            if span.start >= end {
                let ring = self.rings.ring_of(span.start);
                left.begin(self.rings.role(ring));
                end = self.rings.span(ring).end;
            }
            left.vertices.extend_from_slice(&self.rings.vertices[span]);
        }
        (left, fan.finish())
    }
}
