//! Flat storage for rings that are outlines or holes.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{DAffine2, DVec2};
use smallvec::{SmallVec, smallvec};

use crate::kernel::shoelace;
use crate::math::{Vertex, edges, exact_shoelace, turn};
use crate::moments::{Joined, Moments, Region, Tensor};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Outline,
    Hole,
}

impl Role {
    /// The role that a ring's winding gives it; `None` if it encloses nothing.
    #[inline]
    pub(crate) fn of<V: Vertex>(ring: &[V]) -> Option<Self> {
        // Only the sign matters.
        let area = shoelace(ring, 0.5).unwrap_or_else(|| exact_shoelace([ring]));
        (area != 0.0).then_some(if area > 0.0 { Self::Outline } else { Self::Hole })
    }
}

/// Rings end to end. A part is an outline and the holes that follow it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rings<V> {
    pub(crate) vertices: Vec<V>,
    /// The start and role of each ring. One ring takes no allocation.
    starts: SmallVec<[(usize, Role); 1]>,
    /// Whether two rings of one part may share a vertex.
    pub(crate) touching: bool,
}

impl<V: Vertex> Rings<V> {
    #[inline]
    pub(crate) fn with_capacity(vertices: usize) -> Self {
        Self { vertices: Vec::with_capacity(vertices), ..Self::default() }
    }

    #[inline]
    pub(crate) fn outline(vertices: Vec<V>) -> Self {
        Self { vertices, starts: smallvec![(0, Role::Outline)], touching: false }
    }

    /// Starts a ring, which takes the vertices pushed from now on.
    #[inline]
    pub(crate) fn begin(&mut self, role: Role) {
        self.starts.push((self.vertices.len(), role));
    }

    #[inline]
    pub(crate) fn push(&mut self, role: Role, ring: &[V]) {
        self.begin(role);
        self.vertices.extend_from_slice(ring);
    }

    /// Appends a ring in the role that its winding gives it, or as an outline if it has none.
    pub(crate) fn push_wound(&mut self, ring: impl IntoIterator<Item = V>) {
        let start = self.vertices.len();
        self.vertices.extend(ring);
        self.starts.push((start, Role::of(&self.vertices[start..]).unwrap_or(Role::Outline)));
    }

    /// Appends some rings of another boundary.
    pub(crate) fn append(&mut self, other: &Self, rings: Range<usize>) {
        self.touching |= other.touching && rings.len() > 1;
        rings.for_each(|ring| self.push(other.role(ring), other.ring(ring)));
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    /// Where a ring lies in `vertices`.
    #[inline]
    pub(crate) fn span(&self, ring: usize) -> Range<usize> {
        let start = |ring| self.starts.get(ring).map_or(self.vertices.len(), |&(start, _)| start);
        start(ring)..start(ring + 1)
    }

    #[inline]
    pub(crate) fn ring(&self, ring: usize) -> &[V] {
        &self.vertices[self.span(ring)]
    }

    #[inline]
    pub(crate) fn role(&self, ring: usize) -> Role {
        self.starts[ring].1
    }

    /// The ring that a vertex belongs to.
    pub(crate) fn ring_of(&self, vertex: usize) -> usize {
        self.starts.partition_point(|&(start, _)| start <= vertex) - 1
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[V]> + Clone {
        self.some(0..self.len())
    }

    #[inline]
    pub(crate) fn some(&self, rings: Range<usize>) -> impl ExactSizeIterator<Item = &[V]> + Clone {
        rings.map(|ring| self.ring(ring))
    }

    pub(crate) fn that_are(&self, role: Role) -> impl Iterator<Item = &[V]> + Clone {
        (0..self.len()).filter(move |&ring| self.role(ring) == role).map(|ring| self.ring(ring))
    }

    /// The rings of each part.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        let mut start = 0;
        let ends = (1..=self.len()).filter(|&i| i == self.len() || self.role(i) == Role::Outline);
        ends.map(move |end| core::mem::replace(&mut start, end)..end)
    }

    #[inline]
    pub(crate) fn measure(&self) -> Option<Moments<V>> {
        Joined { count: self.len(), ring: |index| self.ring(index), whole: None }.measure()
    }

    /// The same for a piece whose own points are rounded, so that only its area can be proved.
    pub(crate) fn measure_piece(&self) -> Option<Moments<V>> {
        let whole = Some(&Tensor::ANY);
        Joined { count: self.len(), ring: |index| self.ring(index), whole }.measure()
    }

    /// The rounded image, with the interior still on the left.
    pub(crate) fn transformed<W: Vertex>(&self, transform: DAffine2) -> Rings<W> {
        let mut image = self.map(|point| transform.transform_point2(point));
        if turn([DVec2::ZERO, transform.x_axis], [DVec2::ZERO, transform.y_axis]) < 0.0 {
            image.reverse(0..self.len());
        }
        image
    }

    /// Reverses some rings, leaving their first vertices first.
    pub(crate) fn reverse(&mut self, rings: Range<usize>) {
        for ring in rings {
            let span = self.span(ring);
            self.vertices[span.start + 1..span.end].reverse();
        }
    }

    /// The same rings, with `change` applied to each vertex.
    pub(crate) fn map<W: Vertex>(&self, change: impl Fn(DVec2) -> DVec2) -> Rings<W> {
        let vertices = self.vertices.iter().map(|v| W::narrow(change(v.widen()))).collect();
        Rings { vertices, starts: self.starts.clone(), touching: self.touching }
    }
}

/// A ring without vertices that repeat the one before, and without a closing vertex.
#[inline]
pub(crate) fn without_repeats<V: Vertex>(ring: &[V]) -> impl Iterator<Item = V> {
    edges(ring).filter(|[from, to]| from != to).map(|[from, _]| from)
}
