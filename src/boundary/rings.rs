//! Flat storage for rings that are outlines or holes.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use glam::{DAffine2, DVec2};

use crate::crossings::edge;
use crate::exact;
use crate::kernel::{self, Tier, two_points};
use crate::vertex::Vertex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Outline,
    Hole,
}

impl Role {
    /// The role that a ring's winding gives it; `None` if it encloses nothing.
    #[inline]
    pub(crate) fn of<V: Vertex>(ring: &[V]) -> Option<Self> {
        // Only the sign matters, so few digits will do.
        let area = kernel::shoelace(ring, 1e12).unwrap_or_else(|| exact::shoelace([ring]));
        (area != 0.0).then_some(if area > 0.0 { Self::Outline } else { Self::Hole })
    }
}

/// Rings end to end. A part is an outline and the holes that follow it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rings<V> {
    pub(crate) vertices: Vec<V>,
    /// The end and role of each ring but the last, so that one ring takes one allocation.
    earlier: Vec<(usize, Role)>,
    last: Option<Role>,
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
        Self { vertices, last: Some(Role::Outline), ..Self::default() }
    }

    /// Starts a ring, which takes the vertices pushed from now on.
    #[inline]
    pub(crate) fn begin(&mut self, role: Role) {
        if let Some(previous) = self.last.replace(role) {
            self.earlier.push((self.vertices.len(), previous));
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, role: Role, ring: &[V]) {
        self.begin(role);
        self.vertices.extend_from_slice(ring);
    }

    /// Appends a simple ring in the role that its winding gives it.
    pub(super) fn push_wound(&mut self, ring: impl Iterator<Item = V>) {
        self.begin(Role::Outline);
        self.vertices.extend(ring);
        self.last = Role::of(self.ring(self.len() - 1));
        debug_assert!(self.last.is_some(), "a simple ring encloses something");
    }

    /// Appends some rings of another boundary.
    pub(crate) fn append(&mut self, other: &Self, rings: Range<usize>) {
        self.touching |= other.touching && rings.len() > 1;
        rings.for_each(|ring| self.push(other.role(ring), other.ring(ring)));
    }

    /// Keeps the first `count` rings.
    pub(crate) fn truncate(&mut self, count: usize) {
        if count < self.len() {
            self.vertices.truncate(self.span(count).start);
            self.earlier.truncate(count);
            self.last = self.earlier.pop().map(|(_, role)| role);
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.earlier.len() + usize::from(self.last.is_some())
    }

    /// Where a ring lies in `vertices`.
    #[inline]
    pub(crate) fn span(&self, ring: usize) -> Range<usize> {
        let end_of = |ring| self.earlier.get(ring).map(|&(end, _)| end);
        end_of(ring.wrapping_sub(1)).unwrap_or(0)..end_of(ring).unwrap_or(self.vertices.len())
    }

    #[inline]
    pub(crate) fn ring(&self, ring: usize) -> &[V] {
        &self.vertices[self.span(ring)]
    }

    #[inline]
    pub(crate) fn role(&self, ring: usize) -> Role {
        self.earlier.get(ring).map(|&(_, role)| role).or(self.last).unwrap_or(Role::Outline)
    }

    /// The ring that a vertex belongs to.
    pub(crate) fn ring_of(&self, vertex: usize) -> usize {
        self.earlier.partition_point(|&(end, _)| end <= vertex)
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[V]> + Clone {
        self.some(0..self.len())
    }

    #[inline]
    pub(crate) fn some(&self, rings: Range<usize>) -> impl ExactSizeIterator<Item = &[V]> + Clone {
        rings.map(|ring| self.ring(ring))
    }

    /// The rings of each part.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        let mut start = 0;
        let ends = (1..=self.len()).filter(|&i| i == self.len() || self.role(i) == Role::Outline);
        ends.map(move |end| core::mem::replace(&mut start, end)..end)
    }

    /// The rounded image, with the interior still on the left.
    pub(crate) fn transformed<W: Vertex>(&self, transform: DAffine2) -> Rings<W> {
        let mut image = self.map(|point| transform.transform_point2(point));
        if exact::turn([DVec2::ZERO, transform.x_axis], [DVec2::ZERO, transform.y_axis]) < 0.0 {
            (0..self.len()).for_each(|ring| reverse(&mut image.vertices[self.span(ring)]));
        }
        image
    }

    /// The same rings, with `change` applied to each vertex.
    pub(crate) fn map<W: Vertex>(&self, change: impl Fn(DVec2) -> DVec2) -> Rings<W> {
        let vertices = self.vertices.iter().map(|v| W::narrow(change(v.widen()))).collect();
        Rings { vertices, earlier: self.earlier.clone(), last: self.last, touching: self.touching }
    }
}

/// Each edge of a ring, as its start and end.
#[inline]
pub(crate) fn edges<V: Copy>(ring: &[V]) -> impl Iterator<Item = [V; 2]> + Clone {
    (0..ring.len()).map(|index| edge(ring, index))
}

/// A ring without vertices that repeat the one before, and without a closing vertex.
#[inline]
pub(crate) fn without_repeats<V: Vertex>(ring: &[V]) -> impl Iterator<Item = V> {
    edges(ring).filter(|[from, to]| from != to).map(|[from, _]| from)
}

#[inline]
pub(crate) fn has_repeats<V: Vertex>(ring: &[V]) -> bool {
    let Some((last, starts)) = ring.split_last() else { return false };
    // With no early exit, the loop is vectorised.
    let same = |a: &V, b: &V| (a.widen().x == b.widen().x) & (a.widen().y == b.widen().y);
    let pairs = starts.iter().zip(&ring[1..]);
    same(last, &ring[0])
        | dispatch!(kernel::level(), _ => pairs.fold(false, |found, (a, b)| found | same(a, b)))
}

/// Reverses a ring, leaving its first vertex first.
pub(crate) fn reverse<V>(ring: &mut [V]) {
    if let [_, rest @ ..] = ring {
        rest.reverse();
    }
}

/// The least and greatest corner of some finite points.
#[inline]
pub(crate) fn bounds<V: Vertex>(points: &[V]) -> [DVec2; 2] {
    let Some(&last) = points.last() else { return [DVec2::ZERO; 2] };
    dispatch!(kernel::level(), simd => {
        // Two running boxes of two points each, so that no comparison waits for the last.
        let (groups, rest) = points.as_chunks();
        let spare = |index| *rest.get(index).unwrap_or(&last);
        let mut least = [two_points(simd, last, spare(0)), two_points(simd, last, spare(1))];
        let mut greatest = least;
        for &[a, b, c, d] in groups {
            let (first, second) = (two_points(simd, a, b), two_points(simd, c, d));
            least = [least[0].min(first), least[1].min(second)];
            greatest = [greatest[0].max(first), greatest[1].max(second)];
        }
        // Adding zero settles which zero the CPU took for the lesser.
        let (least, greatest) = (least[0].min(least[1]).split(), greatest[0].max(greatest[1]).split());
        [(least.0.min(least.1) + 0.0).rounded(), (greatest.0.max(greatest.1) + 0.0).rounded()]
    })
}

/// A point near a box, whose subtraction from any point in the box rounds nothing.
#[inline]
pub(crate) fn exact_origin([least, greatest]: [DVec2; 2]) -> DVec2 {
    // Sterbenz's lemma: the difference of two numbers within a factor of two is exact.
    let is_distant = least.abs().min(greatest.abs()).cmpgt(greatest - least);
    DVec2::select(is_distant, least, DVec2::ZERO)
}
