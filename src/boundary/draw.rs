//! Rings as the caller drew them, and the caller's numbering of their vertices.

use alloc::vec::Vec;

use glam::DVec2;

use super::rings::Rings;
use super::role::Role;
use crate::error::{Error, Place, Result};
use crate::math::{IntoVertex, Vertex, in_domain};

/// The most vertices that a constructor takes, and the most rings: 100 million.
pub const MAX_VERTICES: usize = 100_000_000;

const TOO_MANY: Error = Error::TooManyVertices { limit: MAX_VERTICES };

/// Refuses at once a list that is known to be too long to follow `taken` items.
fn within_limit<I: IntoIterator>(items: I, taken: usize) -> Result<I::IntoIter> {
    let items = items.into_iter();
    (items.size_hint().0.saturating_add(taken) <= MAX_VERTICES).then_some(items).ok_or(TOO_MANY)
}

/// Appends a caller's points, in `f64`.
pub(crate) fn append_drawn<V: Vertex>(
    list: &mut Vec<DVec2>,
    points: impl IntoIterator<Item: IntoVertex<V>>,
) -> Result<()> {
    let points = within_limit(points, list.len())?.take(MAX_VERTICES + 1 - list.len());
    list.extend(points.map(|point| point.into_vertex().widen()));
    (list.len() <= MAX_VERTICES).then_some(()).ok_or(TOO_MANY)
}

/// Refuses the first point that is out of the domain, by its `place`.
pub(crate) fn check_domain(points: &[DVec2], place: impl Fn(usize) -> Place) -> Result<()> {
    match points.iter().position(|point| !in_domain(*point)) {
        None => Ok(()),
        Some(index) if points[index].is_finite() => Err(Error::OutOfRange { vertex: place(index) }),
        Some(index) => Err(Error::NonFinite { vertex: place(index) }),
    }
}

impl Rings {
    pub(crate) fn draw<V: Vertex>(
        &mut self,
        role: Role,
        ring: impl IntoIterator<Item: IntoVertex<V>>,
    ) -> Result<()> {
        self.begin(role);
        append_drawn(&mut self.vertices, ring)?;
        (self.len() <= MAX_VERTICES).then_some(()).ok_or(TOO_MANY)
    }

    pub(crate) fn draw_all<V: Vertex>(
        &mut self,
        role: Role,
        rings: impl IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>,
    ) -> Result<()> {
        within_limit(rings, self.len())?.try_for_each(|ring| self.draw(role, ring))
    }

    pub(crate) fn from_parts<V: Vertex>(
        parts: impl IntoIterator<Item: IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>>,
    ) -> Result<Self> {
        let mut drawn = Self::new(V::PRECISION);
        for part in within_limit(parts, 0)? {
            let mut rings = within_limit(part, drawn.len())?;
            drawn.draw(Role::Outline, rings.next().into_iter().flatten())?;
            drawn.draw_all(Role::Hole, rings)?;
        }
        Ok(drawn)
    }

    /// Rings with no roles yet. They are filed as one part, so that errors count them in order.
    pub(crate) fn loose<V: Vertex>(
        rings: impl IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>,
    ) -> Result<Self> {
        let mut drawn = Self::new(V::PRECISION);
        drawn.draw_all(Role::Hole, rings)?;
        Ok(drawn)
    }

    pub(crate) fn check_domain(&self) -> Result<()> {
        check_domain(&self.vertices, |index| self.place(index))
    }

    /// The caller's numbering of a drawn vertex.
    pub(super) fn place(&self, vertex: usize) -> Place {
        let ring = self.layout().ring_of(vertex);
        let index = vertex - self.span(ring).start;
        let earlier = self.layout().parts().take_while(|part| part.end <= ring);
        let (part, start) = earlier.fold((0, 0), |(count, _), part| (count + 1, part.end));
        Place { part, ring: ring - start, index }
    }
}
