//! Where the rings lie in a list of vertices, and how they group into parts.

use core::ops::Range;

use super::role::Role;

/// The start and role of each ring. A part is an outline and the holes that follow it.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub(crate) starts: &'a [(usize, Role)],
    pub(super) vertices: usize,
}

impl Layout<'_> {
    /// The number of rings.
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.starts.len()
    }

    /// The indices of a ring's vertices.
    #[inline]
    pub(crate) fn span(self, ring: usize) -> Range<usize> {
        let start = |ring| self.starts.get(ring).map_or(self.vertices, |&(start, _)| start);
        start(ring)..start(ring + 1)
    }

    #[inline]
    pub(crate) fn role(self, ring: usize) -> Role {
        self.starts[ring].1
    }

    /// The ring that a vertex belongs to.
    pub(crate) fn ring_of(self, vertex: usize) -> usize {
        self.starts.partition_point(|&(start, _)| start <= vertex) - 1
    }

    /// The vertex before one of this ring's.
    #[inline]
    pub(super) fn before(self, ring: usize, vertex: usize) -> usize {
        let span = self.span(ring);
        (if vertex == span.start { span.end } else { vertex }) - 1
    }

    pub(crate) fn that_are(self, role: Role) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(move |&ring| self.role(ring) == role)
    }

    /// The rings of each part.
    pub(crate) fn parts(self) -> impl Iterator<Item = Range<usize>> + Clone {
        let mut start = 0;
        let ends =
            (1..=self.len()).filter(move |&i| i == self.len() || self.role(i) == Role::Outline);
        ends.map(move |end| core::mem::replace(&mut start, end)..end)
    }

    /// Splits a span of vertices, which starts in `ring`, into stretches of at most `limit` that lie
    /// in one ring each. Visits each one's ring, the vertex before it, and the stretch.
    #[inline]
    pub(super) fn for_each_stretch(
        self,
        mut ring: usize,
        mut span: Range<usize>,
        limit: usize,
        mut visit: impl FnMut(usize, usize, Range<usize>),
    ) {
        while !span.is_empty() {
            let ring_end = self.span(ring).end;
            let end = ring_end.min(span.end).min(span.start + limit);
            visit(ring, self.before(ring, span.start), span.start..end);
            (span.start, ring) = (end, ring + usize::from(end == ring_end));
        }
    }
}
