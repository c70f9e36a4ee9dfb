//! Triangles, by `i_triangle`.

use alloc::vec::Vec;

use glam::DVec2;
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;

use super::grid::Grid;
use crate::boundary::{Rings, Rule, is_clear, validate};
use crate::math::{Precision, Vertex, orient};
use crate::polygon::{Polygon, Shape};
use crate::simd::bounding_box;

impl<V: Vertex> Polygon<V> {
    /// Triangles that tile the polygon, as indices into [`vertices`](Self::vertices). Needs the
    /// feature `triangulate`. O(n log n).
    ///
    /// Each is counter-clockwise and has area, and no point is added or moved. Where rings touch,
    /// either of the equal vertices may be named. Only detail under 2⁻⁵⁹ of a part's size, or under
    /// 1e-300, is lost.
    ///
    /// ```
    /// use planimeter::{Polygon, ring};
    ///
    /// let ell = Polygon::new([[0f32, 0.], [2., 0.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]])?;
    /// let area = |corners: [u32; 3]| ring::signed_area(&corners.map(|i| ell.vertices()[i as usize]));
    /// assert_eq!(ell.triangles().into_iter().map(area).sum::<f32>(), 4.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("triangulate", "mesh", "earcut"))]
    pub fn triangles(&self) -> Vec<[u32; 3]> {
        self.shape.triangles(0)
    }
}

impl Shape {
    /// The triangles, which are Delaunay's in parts of up to `delaunay` vertices.
    pub(super) fn triangles(&self, delaunay: usize) -> Vec<[u32; 3]> {
        let (rings, mut triangles) =
            (&self.tree.rings, Vec::with_capacity(self.tree.vertices().len()));
        for part in rings.layout().parts() {
            let (first, own) = (rings.layout().span(part.start).start, rings.copied(part));
            triangulate(&own, first as u32, own.vertices.len() <= delaunay, &mut triangles);
        }
        triangles
    }
}

/// Appends the triangles of one part, whose vertices are numbered from `first`.
fn triangulate(part: &Rings, first: u32, is_delaunay: bool, triangles: &mut Vec<[u32; 3]>) {
    let mut grid = Grid::over(bounding_box(&part.vertices));
    let points: Vec<_> = part.vertices.iter().map(|&vertex| grid.place(vertex)).collect();
    let mut indices: Vec<_> = points.iter().copied().zip(first..).collect();
    indices.sort_unstable();
    let mut add = |shape: Vec<Vec<IntPoint<i64>>>| {
        let mesh = shape.uncheck_triangulate();
        let mesh = if is_delaunay {
            mesh.into_delaunay().into_triangulation()
        } else {
            mesh.into_triangulation::<u32>()
        };
        let index = |point: &IntPoint<i64>| {
            indices[indices.partition_point(|&(own, _)| own < [point.x, point.y])].1
        };
        let numbers: Vec<_> = mesh.points.iter().map(index).collect();
        let (all, _) = mesh.indices.as_chunks::<3>();
        let all = all.iter().map(|corners| corners.map(|corner| numbers[corner as usize]));
        // The grid may have lent a step's width to a triangle that has none.
        let vertex = |index: u32| part.vertices[(index - first) as usize];
        triangles.extend(all.filter(|&[a, b, c]| orient(vertex(a), vertex(b), vertex(c)) > 0.0));
    };

    // The library needs rings that are valid on the grid, and rounding to it may have spoilt these.
    // That brings a vertex and an edge under four steps nearer.
    let moved = grid.moved_edges(part, None);
    if moved.is_empty() || is_clear(part, 4.0 / grid.scale.min_element(), &|_| false, &moved) {
        let ring =
            |ring| points[part.span(ring)].iter().map(|&[x, y]| IntPoint::new(x, y)).collect();
        return add((0..part.len()).map(ring).collect());
    }
    let mut placed = part.clone();
    placed.precision = Precision::Double;
    placed.vertices = points.iter().map(|&[x, y]| DVec2::new(x as f64, y as f64)).collect();
    let valid = validate::exact(placed.clone(), Rule::Directed)
        .unwrap_or_else(|_| validate::repaired(placed));
    let ring = |ring: &[DVec2]| {
        ring.iter().map(|point| IntPoint::new(point.x as i64, point.y as i64)).collect()
    };
    valid.layout().parts().for_each(|part| add(valid.some(part).map(ring).collect()));
}
