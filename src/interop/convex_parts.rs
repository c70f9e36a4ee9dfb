//! Convex parts, by Hertel and Mehlhorn's method (1983): triangles merge while they stay convex.

use alloc::vec;
use alloc::vec::Vec;

use crate::boundary::{Rings, for_each_cycle, root};
use crate::error::{Error, Result, require};
use crate::math::{Vertex, corner, edges, orient, total_order};
use crate::polygon::{Polygon, Shape};

impl<V: Vertex> Polygon<V> {
    /// Convex polygons that tile this one, each with at most `max_vertices`: colliders for a physics
    /// engine. Box2D takes 8. Needs the feature `triangulate`. O(n log n).
    ///
    /// Their vertices are among this polygon's, and each is a true corner. They are merged from
    /// triangles, so they are few, but may not be the fewest. A minute edge can give a needle, so for
    /// an engine with a least size, pass that to [`welded`](Self::welded) first. A part that is too
    /// thin to measure (see [`Error::TooThin`]) is left out.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if `max_vertices` is under 3.
    ///
    /// ```
    /// let u = [[0f32, 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
    /// let parts = planimeter::Polygon::new(u)?.convex_parts(8)?;
    /// assert_eq!(parts.len(), 3);
    /// assert!(parts.iter().all(|part| part.is_convex()));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("convex decomposition", "colliders", "fixtures"))]
    pub fn convex_parts(&self, max_vertices: usize) -> Result<Vec<Self>, Error> {
        Ok(self.shape.convex_parts(max_vertices)?.into_iter().map(Self::of).collect())
    }
}

impl Shape {
    fn convex_parts(&self, max_vertices: usize) -> Result<Vec<Self>> {
        require(max_vertices >= 3, "max_vertices", "at least 3")?;
        let rings = self.tree.rings.widened();
        let vertices = rings.vertices.as_slice();
        let is_corner = |index| {
            let [a, b, c] = corner(vertices, index);
            orient(a, b, c) > 0.0
        };
        if rings.len() == 1 && vertices.len() <= max_vertices && (0..vertices.len()).all(is_corner)
        {
            return Ok(vec![self.clone()]);
        }
        // Delaunay's triangles leave few needles, but flipping to them can take quadratic time.
        // Side 3t + i of triangle t starts at its corner i.
        let starts = self.triangles(256).into_flattened();
        let link =
            |step| (0..starts.len()).map(|side| side - side % 3 + (side + step) % 3).collect();
        let (mut next, mut previous): (Vec<_>, Vec<_>) = (link(1), link(2));
        let start = |side: usize| vertices[starts[side] as usize];
        let turn = |[a, b, c]: [usize; 3]| orient(start(a), start(b), start(c));

        // The two sides of a diagonal sort together. The longest go first, which leaves the parts compact.
        let ends = |side: usize| [starts[side], starts[next[side]]];
        let key = |side: usize| {
            let ([a, b], step) = (ends(side), start(side) - start(next[side]));
            (!total_order(step.length_squared()), u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
        };
        let is_edge = |[a, b]: [u32; 2]| a + 1 == b && rings.len() == 1;
        let mut sides = Vec::with_capacity(starts.len());
        let inner = (0..starts.len()).filter(|&side| !is_edge(ends(side)));
        sides.extend(inner.map(|side| (key(side), side)));
        sides.sort_unstable();
        let diagonals =
            edges(&sides).filter(|[a, b]| a.0 == b.0 && a.1 < b.1).map(|[a, b]| [a.1, b.1]);

        let (mut leader, mut corners): (Vec<_>, _) =
            ((0..starts.len() / 3).collect(), vec![3; starts.len() / 3]);
        for [a, b] in diagonals {
            let turns =
                [[previous[a], a, next[next[b]]], [previous[b], b, next[next[a]]]].map(turn);
            let (first, second) = (root(&mut leader, a / 3), root(&mut leader, b / 3));
            let count = corners[first] + corners[second]
                - 2
                - turns.iter().filter(|&&turn| turn == 0.0).count();
            if turns[0] >= 0.0 && turns[1] >= 0.0 && count <= max_vertices {
                for (from, to) in [(previous[a], next[b]), (previous[b], next[a])] {
                    (next[from], previous[to]) = (to, from);
                }
                (leader[second], corners[first], next[a], next[b]) = (first, count, a, b);
            }
        }

        let mut parts = Vec::new();
        for_each_cycle(&mut next, &mut |sides| {
            if sides.len() > 1 {
                let is_corner = |&[a, b]: &[usize; 2]| turn([previous[a], a, b]) > 0.0;
                let mut outline = Vec::with_capacity(sides.len());
                outline.extend(edges(sides).filter(is_corner).map(|[side, _]| start(side)));
                parts.extend(Self::from_boundary(Rings::outline(outline, rings.precision)));
            }
        });
        Ok(parts)
    }
}
