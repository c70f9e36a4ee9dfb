//! Cutting with a segment.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use super::{Polygon, Shape};
use crate::boundary::{Rings, Role, root, validate};
use crate::clip::Swipe;
use crate::error::{Error, Result};
use crate::math::{IntoVertex, Line, Vertex, corner, edges, sweep_key, total_order};
use crate::simd::count_near;

impl<V: Vertex> Polygon<V> {
    /// The connected pieces that are left after a swipe from one point to another.
    ///
    /// It severs each [chord](Self::chords) that it spans from side to side. A swipe that ends
    /// inside the material cuts nothing there, and neither does one that only opens a hole to the
    /// outside, since a slit of no width is not kept. A part that stays whole comes back unchanged.
    ///
    /// It has the tolerance and the cost of [`split`](Self::split), so the same swipe made twice
    /// leaves no sliver.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the points are equal or out of the domain.
    ///
    /// ```
    /// let u = [[0f32, 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
    /// let pieces = planimeter::Polygon::new(u)?.slice([-1., 2.], [1.5, 2.])?;
    /// assert_eq!(pieces.iter().map(|piece| piece.area()).collect::<Vec<_>>(), [6., 1.]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("swipe", "knife", "cut with segment"))]
    pub fn slice(
        &self,
        from: impl IntoVertex<V>,
        to: impl IntoVertex<V>,
    ) -> Result<Vec<Self>, Error> {
        let pieces = self.shape.slice(from.into_vertex().widen(), to.into_vertex().widen())?;
        Ok(pieces.into_iter().map(Self::of).collect())
    }
}

impl Shape {
    fn slice(&self, from: DVec2, to: DVec2) -> Result<Vec<Self>> {
        let line = Line::between(from, to)?;
        let swipe = Swipe { line, span: [from, to].map(|end| line.position(end)) };
        let mut pieces = Vec::new();
        if self.has_several_parts() {
            for part in self.parts() {
                if !part.sever(&swipe, &mut pieces) {
                    pieces.push(part);
                }
            }
        } else if !self.sever(&swipe, &mut pieces) {
            pieces.push(self.clone());
        }
        Ok(pieces)
    }

    /// Appends the pieces of one part, unless it stays whole. Returns whether it has parted.
    fn sever(&self, swipe: &Swipe, pieces: &mut Vec<Self>) -> bool {
        let first = pieces.len();
        let mut add = |rings| match Self::from_boundary(rings) {
            Some(piece) if piece.has_several_parts() => pieces.extend(piece.parts()),
            Some(piece) => pieces.push(piece),
            None => {}
        };
        if self.tree.sever(swipe, &mut add).is_none() {
            pieces.extend(self.split_and_rejoin(swipe).into_iter().flatten());
        }
        if pieces.len() < first + 2 {
            pieces.truncate(first);
        }
        pieces.len() > first
    }

    /// The pieces of one part in any position: it is split along the whole line, and the chords that
    /// the swipe does not span are closed again.
    #[cold]
    fn split_and_rejoin(&self, swipe: &Swipe) -> Option<Vec<Self>> {
        let (line, tolerance) =
            (&swipe.line, self.precision().tolerance(self.tree.bounds.magnitude()));
        let (behind, beyond) = (self.clip(line), self.clip(&line.flipped()));
        let mut parts = behind?.into_parts();
        let count = parts.len();
        parts.extend(beyond?.into_parts());

        let width = 2.0 * line.tolerance(self.tree.bounds, self.precision());
        let is_on_line = |&vertex: &DVec2| line.height(vertex).abs() <= width;
        // The edges along the line that face the other side, in order, each with its part.
        let boundaries: Vec<_> = parts.iter().map(|part| part.tree.rings.widened()).collect();
        let faces = |side: Range<usize>, [from, to]: [usize; 2]| {
            let edges = side.flat_map(|part| {
                boundaries[part].iter().flat_map(edges).map(move |edge| (edge, part))
            });
            let mut faces: Vec<_> = (edges.filter(|(edge, _)| edge.iter().all(is_on_line)))
                .map(|(edge, part)| ([from, to].map(|end| line.position(edge[end])), part))
                .filter(|([from, to], _)| from < to)
                .collect();
            faces.sort_by_cached_key(|face| total_order(face.0[0]));
            faces.into_iter().peekable()
        };
        let (mut lower, mut upper) = (faces(0..count, [0, 1]), faces(count..parts.len(), [1, 0]));
        let mut leader: Vec<_> = (0..parts.len()).collect();
        while let (Some(&(a, first)), Some(&(b, second))) = (lower.peek(), upper.peek()) {
            let chord = [a[0].max(b[0]), a[1].min(b[1])];
            if chord[1] - chord[0] > tolerance && !swipe.spans(chord, tolerance) {
                let (first, second) = (root(&mut leader, first), root(&mut leader, second));
                leader[first.max(second)] = first.min(second);
            }
            (if a[1] < b[1] { &mut lower } else { &mut upper }).next();
        }

        let mut groups = vec![Vec::new(); parts.len()];
        (parts.into_iter().enumerate())
            .for_each(|(index, part)| groups[root(&mut leader, index)].push(part));
        groups.retain(|group| !group.is_empty());
        (groups.len() > 1).then_some(())?;
        let mut own: Vec<_> =
            self.tree.vertices().iter().filter(is_on_line).map(sweep_key).collect();
        own.sort_unstable();
        let rejoin = |mut group: Vec<Self>| {
            if group.len() == 1 {
                return group.pop();
            }
            let (mut all, mut mended) =
                (Rings::new(self.precision()), Rings::new(self.precision()));
            group.iter().for_each(|part| {
                all.append(&part.tree.rings.widened(), 0..part.tree.rings.layout().len());
            });
            for ring in validate::repaired(all).iter() {
                // The cut points of a chord that has closed would leave kinks in their edges.
                let stays = |&index: &usize| {
                    let [before, at, after] = corner(ring, index);
                    [before, at, after].each_ref().map(is_on_line) != [false, true, false]
                        || own.binary_search(&sweep_key(at)).is_ok()
                        || count_near(&[at], &[before, after], tolerance) == 0
                };
                mended.begin(Role::Outline);
                mended.vertices.extend((0..ring.len()).filter(stays).map(|index| ring[index]));
            }
            Self::from_boundary(validate::repaired(mended))
        };
        Some(groups.into_iter().filter_map(rejoin).flat_map(Self::into_parts).collect())
    }
}
