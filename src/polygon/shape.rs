//! What a polygon holds. It knows its precision as a value, so the code on it is compiled once.

use alloc::vec::Vec;
use core::ops::Range;

use glam::DVec2;

use crate::boundary::{Rings, Role, Tree, is_convex, validate};
use crate::error::{Error, Result};
use crate::math::{Bounds, Compensated, Line, MAX_COORDINATE, Precision, path_edges, with_slice};
use crate::moments::DMoments;

/// A valid boundary, and its moments.
#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) tree: Tree,
    pub(crate) moments: DMoments,
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        let (own, others) = (&self.tree.rings, &other.tree.rings);
        own.layout().starts == others.layout().starts && own.vertices() == others.vertices()
    }
}

impl Shape {
    /// Measures a valid boundary; `None` if it is empty, or too thin for that.
    ///
    /// Rings that are a rounding short of valid serve to integrate over, but must not reach the caller.
    pub(crate) fn from_boundary(rings: Rings) -> Option<Self> {
        let (tree, moments) = Tree::measured(rings);
        Some(Self { moments: moments?, tree })
    }

    /// Measures a valid boundary, and refuses one that is too small, large or thin.
    pub(crate) fn checked(rings: Rings) -> Result<Self> {
        let (tree, moments) = Tree::measured(rings);
        let refusal = if is_minute(tree.bounds) { Error::Unrepresentable } else { Error::TooThin };
        let shape = Self { moments: moments.ok_or(refusal)?, tree };
        if shape.is_in_domain() { Ok(shape) } else { Err(Error::Unrepresentable) }
    }

    pub(super) fn is_in_domain(&self) -> bool {
        self.moments.is_normal(self.precision()) && !is_minute(self.tree.bounds)
    }

    #[inline]
    pub(crate) fn precision(&self) -> Precision {
        self.tree.precision()
    }

    /// The area as the caller reads it.
    pub(crate) fn rounded_area(&self) -> f64 {
        self.precision().round_number(self.moments.area())
    }

    /// The centroid as the caller reads it.
    pub(crate) fn rounded_centroid(&self) -> DVec2 {
        self.precision().round(self.moments.centroid())
    }

    pub(super) fn perimeter(&self) -> f64 {
        let mut total = Compensated::default();
        self.tree.for_each_path(&mut |path| {
            total.add(path_edges(path.from, path.vertices).map(|[a, b]| a.distance(b)).sum());
        });
        total.plus(0.0)
    }

    pub(super) fn extent(&self, direction: DVec2) -> Result<[f64; 2]> {
        let direction = Line { normal: direction, ..Line::default() }.checked("direction")?.normal;
        let heights = DVec2::from(self.tree.extent(DVec2::ZERO, direction));
        Ok((heights / direction.length() + 0.0).into())
    }

    pub(crate) fn is_convex(&self) -> bool {
        self.tree.rings.layout().len() == 1
            && with_slice!(self.tree.vertices(), ring => is_convex(ring))
    }

    pub(crate) fn has_several_parts(&self) -> bool {
        self.tree.rings.layout().that_are(Role::Outline).nth(1).is_some()
    }

    pub(super) fn filled(&self) -> Self {
        let (rings, mut outlines) = (self.tree.rings.widened(), Rings::new(self.precision()));
        for ring in rings.layout().that_are(Role::Outline) {
            outlines.push(Role::Outline, rings.ring(ring));
        }
        // A part may lie in another's hole.
        let filled = if outlines.len() == 1 {
            Some(outlines)
        } else {
            validate::filled(&outlines, |winding| winding > 0)
        };
        // Outlines of a valid polygon do not cross, and filling makes nothing thinner.
        filled.and_then(Self::from_boundary).unwrap_or_else(|| self.clone())
    }

    /// The part that has these rings, unless it is too thin to be measured alone.
    pub(super) fn part(&self, rings: Range<usize>) -> Option<Self> {
        Self::from_boundary(self.tree.rings.copied(rings))
    }

    pub(super) fn into_parts(self) -> Vec<Self> {
        if self.has_several_parts() { self.parts().collect() } else { alloc::vec![self] }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Self> + Clone {
        self.tree.rings.layout().parts().filter_map(|part| self.part(part))
    }
}

fn is_minute(bounds: Bounds) -> bool {
    bounds.size().max_element() < 1.0 / MAX_COORDINATE
}
