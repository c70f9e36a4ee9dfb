//! Flat storage for rings that are outlines or holes.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{DAffine2, DVec2};
use smallvec::{SmallVec, smallvec};

use super::layout::Layout;
use super::role::Role;
use crate::kernel::{Pass, Tier};
use crate::math::{Extended, Point, Precision, turn};
use crate::moments::{
    DMoments, Region, SecondMoments, Winding, join_rings, measure, measure_ring, trace_ring,
};

/// Rings end to end. While they are worked on, their vertices are `f64` in either precision.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rings<P = DVec2> {
    pub(crate) vertices: Vec<P>,
    /// The start and role of each ring. One ring takes no allocation.
    starts: SmallVec<[(usize, Role); 1]>,
    /// Whether two rings of one part may share a vertex.
    pub(crate) touching: bool,
    /// Every vertex is a number of this precision, which also sets the tolerance.
    pub(crate) precision: Precision,
}

impl<P: Point> Rings<P> {
    #[inline]
    pub(crate) fn layout(&self) -> Layout<'_> {
        Layout { starts: &self.starts, vertices: self.vertices.len() }
    }

    /// The rings with each vertex converted.
    pub(super) fn converted<Q: Point>(&self, convert: impl Fn(P) -> Q) -> Rings<Q> {
        // With debug assertions, `collect` would not be vectorised. Zeroed memory is slow to get.
        let mut vertices = alloc::vec![Q::narrow(DVec2::NAN); self.vertices.len()];
        vertices.iter_mut().zip(&self.vertices).for_each(|(new, &old)| *new = convert(old));
        let starts = SmallVec::from_slice(&self.starts);
        Rings { vertices, starts, touching: self.touching, precision: self.precision }
    }
}

impl Rings {
    pub(crate) fn new(precision: Precision) -> Self {
        Self::with_capacity(0, precision)
    }

    pub(crate) fn with_capacity(vertices: usize, precision: Precision) -> Self {
        let vertices = Vec::with_capacity(vertices);
        Self { vertices, starts: SmallVec::new(), touching: false, precision }
    }

    pub(crate) fn outline(vertices: Vec<DVec2>, precision: Precision) -> Self {
        Self { vertices, starts: smallvec![(0, Role::Outline)], touching: false, precision }
    }

    /// Starts a ring, which takes the vertices pushed from now on.
    pub(crate) fn begin(&mut self, role: Role) {
        self.starts.push((self.vertices.len(), role));
    }

    pub(crate) fn push(&mut self, role: Role, ring: &[DVec2]) {
        self.begin(role);
        self.vertices.extend_from_slice(ring);
    }

    /// Appends a ring in the role that its winding gives it, or as an outline if it has none.
    pub(crate) fn push_wound(&mut self, ring: impl IntoIterator<Item = DVec2>) {
        let start = self.vertices.len();
        self.vertices.extend(ring);
        self.starts.push((start, Role::of(&self.vertices[start..]).unwrap_or(Role::Outline)));
    }

    /// Appends some rings of another boundary.
    pub(crate) fn append(&mut self, other: &Rings<impl Point>, rings: Range<usize>) {
        self.touching |= other.touching && rings.len() > 1;
        for ring in rings {
            self.begin(other.layout().role(ring));
            let vertices = &other.vertices[other.layout().span(ring)];
            self.vertices.extend(vertices.iter().map(|vertex| vertex.widen()));
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn span(&self, ring: usize) -> Range<usize> {
        self.layout().span(ring)
    }

    pub(crate) fn role(&self, ring: usize) -> Role {
        self.layout().role(ring)
    }

    pub(crate) fn ring(&self, ring: usize) -> &[DVec2] {
        &self.vertices[self.span(ring)]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[DVec2]> + Clone {
        self.some(0..self.len())
    }

    pub(crate) fn some(&self, rings: Range<usize>) -> impl Iterator<Item = &[DVec2]> + Clone {
        rings.map(|ring| self.ring(ring))
    }

    /// The moments to twelve digits, or `None` if the region is empty or too thin for that.
    pub(crate) fn measure(&self) -> Option<DMoments> {
        match self.len() {
            1 => measure_ring(self.ring(0).into(), Winding::CounterClockwise, |_, _| true),
            _ => measure(&Enclosed { rings: self, whole: None }),
        }
    }

    /// The moments of a piece whose own points are rounded, so that only its area can be proved.
    pub(crate) fn measure_piece(&self) -> Option<DMoments> {
        measure(&Enclosed { rings: self, whole: Some(SecondMoments::UNLIMITED) })
    }

    /// The rounded image, with the interior still on the left.
    pub(crate) fn transformed(&self, transform: DAffine2, precision: Precision) -> Self {
        let mut image = self.map(precision, |point| transform.transform_point2(point));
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

    /// The rings with `change` applied to each vertex, which is then rounded.
    pub(crate) fn map(&self, precision: Precision, change: impl Fn(DVec2) -> DVec2) -> Self {
        Self { precision, ..self.converted(|vertex| precision.round(change(vertex))) }
    }
}

/// What lies inside outlines that are counter-clockwise, and outside holes that are clockwise.
pub(crate) struct Enclosed<'a> {
    pub(crate) rings: &'a Rings,
    pub(crate) whole: Option<SecondMoments>,
}

impl Enclosed<'_> {
    fn pass_in<T: Tier>(&self, center: Option<DVec2>) -> Option<Pass> {
        let trace = |ring, center| trace_ring::<T>(self.rings.ring(ring).into(), center);
        let (origin, fan) = join_rings(self.rings.len(), center, &trace)?;
        Some(Pass::new(origin, &fan, self.rings.vertices.len()))
    }
}

impl Region for Enclosed<'_> {
    fn pass(&self, center: Option<DVec2>) -> Option<Pass> {
        self.pass_in::<DVec2>(center)
    }

    fn extended_pass(&self, center: Option<DVec2>) -> Option<Pass> {
        self.pass_in::<Extended>(center)
    }

    fn whole(&self) -> Option<SecondMoments> {
        self.whole
    }
}

/// A ring without vertices that repeat the one before, and without a closing vertex.
pub(super) fn without_repeats(ring: &[DVec2]) -> Vec<DVec2> {
    let mut ring = ring.to_vec();
    ring.dedup();
    ring.truncate(ring.len() - usize::from(ring.len() > 1 && ring.first() == ring.last()));
    ring
}
