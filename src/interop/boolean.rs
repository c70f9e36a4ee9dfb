//! Union, difference and intersection.

use alloc::vec::Vec;

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;

use super::grid::Grid;
use super::node::noded;
use super::overlay::{CROWDED, crowding, overlay};
use super::splice::{pruned, spliced};
use crate::boundary::{Rings, SCALE_RATIO, is_clear, validate};
use crate::math::{Bounds, Precision, Vertex, edges, sweep_key};
use crate::polygon::{Polygon, Shape};

impl<V: Vertex> Polygon<V> {
    /// The points in either polygon. Needs the feature `overlay`.
    ///
    /// In this and the other booleans, crossings are rounded, and no other vertex is moved. Collinear
    /// ones stay, and a polygon that is left as it was comes back `==`.
    ///
    /// Where rings pass within about eight roundings of the coordinates there, they are welded, so
    /// no sliver or slit is left between them. That is 0.001 at (1000, 1000) in `f32`, so keep thin
    /// shapes near the origin. Detail under 2⁻⁶⁰ of the joint size of the two may be lost as well.
    ///
    /// It takes about O(n log n) for n vertices and crossings.
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let bar = Polygon::rectangle([0f32, 1.], [3., 2.])?;
    /// let cross = bar.union(&Polygon::rectangle([1., 0.], [2., 3.])?);
    /// assert_eq!((cross.area(), cross.perimeter()), (5., 12.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("merge", "boolean", "or"))]
    pub fn union(&self, other: &Self) -> Self {
        Self::of(self.shape.union(&other.shape))
    }

    /// The points in this polygon and not in the `other`; `None` if no more than rounding is left.
    /// Needs the feature `overlay`, and is otherwise as [`union`](Self::union).
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let ground = Polygon::rectangle([0f32, -5.], [100., 0.])?;
    /// let dug = ground.difference(&Polygon::regular([30., 0.], 2., 4)?).unwrap();
    /// assert_eq!(dug.area(), 496.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("subtract", "crater", "dig"))]
    pub fn difference(&self, other: &Self) -> Option<Self> {
        self.shape.boolean(&other.shape, OverlayRule::Difference).map(Self::of)
    }

    /// The points in both polygons; `None` if they share no more than rounding. Needs the feature
    /// `overlay`, and is otherwise as [`union`](Self::union).
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let bar = Polygon::rectangle([0f32, 1.], [3., 2.])?;
    /// assert_eq!(bar.intersection(&Polygon::rectangle([1., 0.], [2., 3.])?).unwrap().area(), 1.);
    /// assert_eq!(bar.intersection(&Polygon::rectangle([3., 0.], [4., 3.])?), None);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        self.shape.boolean(&other.shape, OverlayRule::Intersect).map(Self::of)
    }
}

impl Shape {
    fn union(&self, other: &Self) -> Self {
        // Only two slivers at the limit of measurement can have a union that is past it.
        let larger = || if self.moments.area < other.moments.area { other } else { self }.clone();
        self.boolean(other, OverlayRule::Union).unwrap_or_else(larger)
    }

    fn boolean(&self, other: &Self, rule: OverlayRule) -> Option<Self> {
        let (a, b) = (self.tree.bounds, other.tree.bounds);
        if rule != OverlayRule::Union && !a.overlaps(b) {
            return (rule == OverlayRule::Difference).then(|| self.clone());
        }
        let [own, others] = [a, b].map(|bounds| roundings(bounds, self.precision()));
        // The rounding of a vast polygon's far ends does not count beside a small one.
        let widest = own.max(others);
        let tolerance = widest.min(4.0 * own.min(others));
        let shared = a.intersection(b).grown(16.0 * tolerance);
        let (grid, trees) = (&mut Grid::over(a.union(b)), [&self.tree, &other.tree]);
        let (first, second) = (self.tree.rings.widened(), other.tree.rings.widened());
        let whole = [&*first, &*second];
        let mut overlaid = |operands: [&Rings; 2]| {
            let [first, second] = &noded(operands, tolerance);
            let crowding = crowding([first, second]);
            // Where noding turns a thread inside out, it must not count as filled.
            let overlay = || overlay(grid, [first, second], crowding, rule, FillRule::Positive);
            (crowding.min_element() > CROWDED)
                .then(|| swept(first, second, rule))
                .flatten()
                .unwrap_or_else(overlay)
        };
        let joined = pruned(trees, shared)
            .and_then(|[first, second]| spliced(&overlaid([&first, &second]), whole, rule, shared));
        let is_whole = joined.is_none();
        let rounded = joined.unwrap_or_else(|| overlaid(whole));

        // The overlay is valid on its grid. Where it has left that, an edge cannot have come to
        // cross another without passing a vertex.
        let is_exact = is_whole && !grid.has_rounded_back;
        let moved = grid.moved_edges(&rounded, (!is_exact).then_some(shared));
        let is_valid = is_clear(&rounded, widest.max_element(), &|_| true, &moved)
            && !has_shared_vertex(&rounded.vertices);
        let result = Self::from_boundary(match is_valid {
            true if is_whole => rounded,
            true => rounded.nested(),
            false => validate::repaired(rounded),
        })?;
        let unchanged = [self, other].into_iter().find(|operand| has_same_edges(operand, &result));
        Some(unchanged.map_or(result, Self::clone))
    }
}

/// The tolerance along each axis for a polygon in this box.
///
/// A turn mixes the roundings of x and y. But a shape that lies far along one axis takes from it no
/// more than a small share of its own extent along the other, so that a plank keeps its thickness.
fn roundings(bounds: Bounds, precision: Precision) -> DVec2 {
    let (own, size) = (bounds.reach(), bounds.size());
    let [own, by_size] = [own, size.min(own)].map(|lengths| lengths * precision.tolerance(1.0));
    let borrowed = (size / SCALE_RATIO).max(DVec2::splat(by_size.max_element()));
    own.max(borrowed.min(DVec2::splat(own.max_element())))
}

/// Whether two polygons differ at most in the order of their rings, and in where those start.
fn has_same_edges(a: &Shape, b: &Shape) -> bool {
    let sorted = |shape: &Shape| {
        let rings = shape.tree.rings.widened();
        let mut edges = Vec::from_iter(rings.iter().flat_map(edges).map(|e| e.map(sweep_key)));
        edges.sort_unstable();
        edges
    };
    let areas = [a, b].map(|shape| shape.moments.area);
    a.tree.vertices().len() == b.tree.vertices().len()
        && (areas[0] - areas[1]).abs() <= 1e-11 * areas[0]
        && sorted(a) == sorted(b)
}

/// The overlay of noded rings by their winding numbers; `None` if any edges still cross.
///
/// `i_overlay` tries every pair of edges whose boxes overlap, which in a spiral is quadratic.
fn swept(first: &Rings, second: &Rings, rule: OverlayRule) -> Option<Rings> {
    let mut both = first.clone();
    both.append(second, 0..second.len());
    if rule == OverlayRule::Difference {
        both.reverse(first.len()..both.len());
    }
    let is_filled =
        if rule == OverlayRule::Intersect { |winding| winding > 1 } else { |winding| winding > 0 };
    validate::filled(&both, is_filled)
}

fn has_shared_vertex(vertices: &[DVec2]) -> bool {
    // A count by Fibonacci hashing leaves few to be sorted.
    let bits = vertices.len().max(1).ilog2().min(19) + 5;
    let slot = |(x, y): (u64, u64)| {
        ((x ^ y.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
    };
    let (keys, mut counts) =
        (vertices.iter().map(|&vertex| sweep_key(vertex)), alloc::vec![0u8; 1 << bits]);
    keys.clone().map(slot).for_each(|slot| counts[slot] = counts[slot].saturating_add(1));
    let mut alike: Vec<_> = keys.filter(|&key| counts[slot(key)] > 1).collect();
    alike.sort_unstable();
    alike.windows(2).any(|pair| pair[0] == pair[1])
}
