//! Paths that are summed in advance, for the nodes of a tree.
//!
//! A path's shortcut is the segment from its start to its end. The two enclose a closed fan, which
//! the parallel-axis theorem moves to any origin. So a long path costs as much as one edge.

use fearless_simd::f64x4;
use glam::{DVec2, dvec2};

use super::fan::{Fan, Integrals};
use super::tracer::Tracer;
use crate::math::{Number, Pair, UNDERFLOW, higher};
use crate::simd::{dispatch, ones_where, to_point, twice, two_points, vector};

/// Up to eight paths that follow each other, or up to eight sets of whole rings.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nodes {
    /// Where each starts. A spare node has one of the vertices, and no edge.
    starts: [DVec2; 9],
    /// Whether each path ends where the next starts. If not, it ends at its own start.
    is_chain: bool,
    /// Of each closed fan about its start: the x half of the area, and the y half of the product.
    area_and_product: [DVec2; 8],
    first: [DVec2; 8],
    squares: [DVec2; 8],
    reach: [DVec2; 8],
    /// The area that each may misplace, in units of rounding.
    errors: [f64; 8],
}

/// The most roundings of a stored sum, as it is moved and added to others.
const ROUNDINGS: f64 = 22.0;

impl Nodes {
    /// Stores a path as its shortcut and its fan about its start. Nodes must be set in order.
    pub(crate) fn set(&mut self, node: usize, [from, to]: [DVec2; 2], fan: &Fan<DVec2>) {
        self.starts[node] = from;
        self.starts[node + 1..].fill(to);
        self.is_chain = from != to;
        let Fan { sums: Integrals { area, first, squares, product }, error, reach, .. } = *fan;
        let (area, product) = (area.x, product.y - product.x);
        self.area_and_product[node] = dvec2(area, product);
        (self.first[node], self.squares[node], self.reach[node]) = (first, squares, reach);
        // Each rounding misplaces a share of a triangle whose sums are as large as these.
        let per_reach = (reach + UNDERFLOW).recip();
        let sizes = (first.abs() * 2.0).max(squares.abs() * per_reach) * per_reach;
        let size = higher(sizes.max_element(), 0.5 * product.abs() * per_reach.x * per_reach.y);
        self.errors[node] = error.element_sum() + ROUNDINGS * higher(size / 12.0, 0.5 * area.abs());
    }

    /// A vertex of each node.
    pub(crate) fn starts(&self) -> &[DVec2] {
        &self.starts[..8]
    }

    /// The start and the end of a node's path.
    #[inline]
    pub(crate) fn shortcut(&self, node: usize) -> [DVec2; 2] {
        [self.starts[node], self.starts[node + usize::from(self.is_chain)]]
    }

    /// Twice the area between a path and its shortcut, and its error in units of rounding.
    #[inline]
    pub(crate) fn twice_area(&self, node: usize) -> (f64, f64) {
        (self.area_and_product[node].x, 3.0 * self.errors[node])
    }

    /// The fan of the `chosen` paths, a bit for each, about the sum of two points.
    pub(crate) fn fan(&self, chosen: u8, origin: &[DVec2; 2]) -> Fan<DVec2> {
        self.sum(chosen, origin, self.is_chain)
    }

    /// The fan of what lies between the `chosen` paths and their shortcuts.
    pub(crate) fn closed_fan(&self, chosen: u8, origin: &[DVec2; 2]) -> Fan<DVec2> {
        self.sum(chosen, origin, false)
    }

    fn sum(&self, chosen: u8, origin: &[DVec2; 2], with_shortcuts: bool) -> Fan<DVec2> {
        dispatch!(avx2, simd => {
            let (origin, rest) = (twice(simd, origin[0]), twice(simd, origin[1]));
            let (zero, nothing) = (origin.constant(0.0), origin.constant(-0.0));
            let (mut total, mut errors) = (Tracer::new(zero).fan, zero);
            let ends = &self.starts[usize::from(with_shortcuts)..];
            for node in [0, 2, 4, 6] {
                let counts = ones_where(simd, u64::from(chosen) >> node);
                let load = |all: &[DVec2]| two_points(simd, all[node], all[node + 1]);
                let from = ((load(&self.starts) - origin) - rest) * counts;
                let to = ((load(ends) - origin) - rest) * counts;
                let both = load(&self.area_and_product) * counts;
                let sums = Integrals {
                    area: (both * vector::<_, f64x4<_>>(simd, [1.0, 0.0, 1.0, 0.0])).difference(),
                    first: load(&self.first) * counts,
                    squares: load(&self.squares) * counts,
                    product: both * vector::<_, f64x4<_>>(simd, [0.0, 1.0, 0.0, 1.0]),
                };
                let closed = Fan { sums, error: nothing, gross: nothing, reach: load(&self.reach) * counts };
                total = total + (Tracer::triangle(from, to) + closed.moved(from));
                let [a, b] = [self.errors[node], self.errors[node + 1]];
                errors += vector::<_, f64x4<_>>(simd, [a, 0.0, b, 0.0]) * counts;
            }
            // The sums take six additions. The other six cover the rounding of `rest`'s subtraction,
            // or, where `rest` is zero, that of moving this fan again as its parent's node.
            total.summed(12).misplacing(errors).halves_joined().map(to_point)
        })
    }
}
