//! A checked region, and what can be read from it.

mod central;
mod construct;
mod cut;
mod fillet;
mod locate;
mod shape;
mod slice;
mod transform;
mod window;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

pub use central::CentralMoments;
pub use locate::Location;
pub(crate) use shape::Shape;
pub use window::Window;

use crate::boundary::Role;
use crate::error::Error;
use crate::math::{IntoVertex, Vertex, edges, narrow, with_slice};
use crate::moments::{MassProperties, Moments};

/// A region of the plane: one or more parts, each with any number of holes.
///
/// It is checked and measured when it is built, so its area, centroid and inertia cost O(1)
/// and cannot fail.
///
/// ```
/// use planimeter::{Polygon, glam::dvec2};
///
/// let frame = Polygon::with_holes(
///     [[0., 0.], [6., 0.], [6., 4.], [0., 4.]],
///     [[[1., 1.], [5., 1.], [5., 3.], [1., 3.]]],
/// )?;
/// assert_eq!((frame.area(), frame.perimeter()), (16., 32.));
/// assert_eq!(frame.centroid(), dvec2(3., 2.));
/// # Ok::<(), planimeter::Error>(())
/// ```
///
/// # What is valid
///
/// Count +1 inside each outline and −1 inside each hole, whichever way each is wound. A polygon
/// is valid if that count is 0 or 1 everywhere, and 1 somewhere. The test is exact. So closing
/// and repeated vertices, collinear runs, rings that touch, keyhole bridges, zero-width spikes,
/// empty holes and parts that share an edge are accepted. Crossings, stray holes and overlaps
/// are refused. So are three edges that cross at one point where none has a vertex, even if the
/// count stays 0 or 1, since the parts would meet at a point that cannot in general be stored.
///
/// Shapes that were meant to touch do. A gap between rings, or an overlap, of a few roundings of
/// the coordinates is welded shut, which makes no new point. A valid ring is never welded to
/// itself, so slivers keep their digits. [`welded`](Self::welded) takes a tolerance of your own.
///
/// # Cost
///
/// A polygon of over 160 vertices or so (300 in `f32`) keeps a tree of boxes and sums, which takes
/// under half the memory of its vertices. A query opens only the boxes that its line or point
/// meets, so one with k crossings takes about O((k + 1) log n). Where all boxes meet it, as in a
/// spiral, it takes O(n).
///
/// # What is stored
///
/// The boundary of the region. Outlines run counter-clockwise and holes clockwise (with y up),
/// so the interior is on the left of every edge. Clean rings keep their order, their first
/// vertex and all their coordinates. Repeats, spikes, bridges and shared edges are gone, and
/// where a ring touches an edge, that edge gains the vertex. Two polygons are `==` if they
/// store the same rings.
///
/// Every polygon is exactly valid, however often it has been cut, moved or stored. Where rounding
/// a new vertex would break that, the result is welded, and what collapses is dropped.
#[derive(Clone)]
pub struct Polygon<V> {
    pub(crate) shape: Shape,
    precision: PhantomData<V>,
}

impl<V: Vertex> fmt::Debug for Polygon<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<Vec<_>> = self.rings_by_part().map(Vec::from_iter).collect();
        f.debug_tuple("Polygon").field(&parts).finish()
    }
}

impl<V: Vertex> PartialEq for Polygon<V> {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

impl<V: Vertex> Polygon<V> {
    /// The shape must be of this precision.
    #[inline]
    pub(crate) fn of(shape: Shape) -> Self {
        Self { shape, precision: PhantomData }
    }

    #[inline]
    fn ring(&self, ring: usize) -> &[V] {
        &self.vertices()[self.shape.tree.rings.layout().span(ring)]
    }

    /// A = ∫ dA. O(1).
    #[inline]
    #[doc(alias = "shoelace")]
    pub fn area(&self) -> V::Scalar {
        self.moments().area()
    }

    /// ∫ (x, y) dA / A. O(1).
    #[inline]
    #[doc(alias("center of mass", "centre of mass", "center of gravity"))]
    pub fn centroid(&self) -> V {
        self.moments().centroid()
    }

    /// The inertia about the centroid of a body with this shape and mass. O(1).
    ///
    /// ```
    /// let u = [[0f32, 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
    /// assert_eq!(planimeter::Polygon::new(u)?.moment_of_inertia(1.), 505. / 294.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn moment_of_inertia(&self, mass: V::Scalar) -> V::Scalar {
        self.moments().moment_of_inertia(mass)
    }

    /// The centre of mass, mass and inertia at this mass per unit area. O(1).
    #[inline]
    pub fn mass_properties(&self, density: V::Scalar) -> MassProperties<V> {
        self.moments().mass_properties(density)
    }

    /// The area, centroid and second moments. O(1).
    #[inline]
    #[doc(alias = "second moment of area")]
    pub fn moments(&self) -> Moments<V> {
        self.shape.moments.cast()
    }

    /// ∮ ds: the length of all outlines and holes. O(n).
    #[doc(alias("circumference", "length"))]
    pub fn perimeter(&self) -> V::Scalar {
        narrow(self.shape.perimeter())
    }

    /// The least and the greatest corner of the bounding box. O(1).
    #[inline]
    #[doc(alias("aabb", "bounding box"))]
    pub fn bounds(&self) -> [V; 2] {
        [narrow(self.shape.tree.bounds.min), narrow(self.shape.tree.bounds.max)]
    }

    /// The least and the greatest p·d over the region, for the unit vector d along `direction`.
    /// It visits only the [boxes](Self#cost) that reach farthest.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the direction is zero or not finite.
    ///
    /// ```
    /// let plate = planimeter::Polygon::rectangle([0., 0.], [5., 10.])?;
    /// assert_eq!(plate.extent([3., -4.])?, [-8., 3.]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("support", "projection"))]
    pub fn extent(&self, direction: impl IntoVertex<V>) -> Result<[V::Scalar; 2], Error> {
        let [low, high] = self.shape.extent(direction.into_vertex().widen())?;
        Ok([narrow(low), narrow(high)])
    }

    /// Whether it is one part with no hole and no reflex corner. Exact, and O(n).
    pub fn is_convex(&self) -> bool {
        self.shape.is_convex()
    }

    /// Every vertex, ring after ring. O(1).
    #[inline]
    pub fn vertices(&self) -> &[V] {
        with_slice!(self.shape.tree.vertices(), slice => bytemuck::cast_slice(slice))
    }

    /// Every ring, with no closing vertex: each outline, followed by its holes.
    #[inline]
    pub fn rings(&self) -> impl ExactSizeIterator<Item = &[V]> + Clone {
        (0..self.shape.tree.rings.layout().len()).map(|ring| self.ring(ring))
    }

    /// The rings of each part, its outline first: what [`from_parts`](Self::from_parts) takes.
    pub fn rings_by_part(
        &self,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = &[V]> + Clone> + Clone {
        self.shape.tree.rings.layout().parts().map(|part| part.map(|ring| self.ring(ring)))
    }

    /// The outer ring of each part.
    #[doc(alias("exterior", "shell"))]
    pub fn outlines(&self) -> impl Iterator<Item = &[V]> + Clone {
        self.shape.tree.rings.layout().that_are(Role::Outline).map(|ring| self.ring(ring))
    }

    /// The holes of all parts.
    #[doc(alias = "interiors")]
    pub fn holes(&self) -> impl Iterator<Item = &[V]> + Clone {
        self.shape.tree.rings.layout().that_are(Role::Hole).map(|ring| self.ring(ring))
    }

    /// Every edge as its start and end, with the interior on its left.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = [V; 2]> + Clone {
        self.rings().flat_map(edges)
    }

    /// The region inside the outlines, with every hole filled: a sealed hull. O(n log n).
    ///
    /// ```
    /// let square = |r: f64| [[-r, -r], [r, -r], [r, r], [-r, r]];
    /// let target = planimeter::Polygon::from_rings([square(3.), square(2.), square(1.)])?;
    /// assert_eq!((target.area(), target.filled().area()), (24., 36.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[must_use]
    #[doc(alias("without holes", "sealed", "exterior"))]
    pub fn filled(&self) -> Self {
        Self::of(self.shape.filled())
    }

    /// Each connected piece of the interior, as a polygon with its holes. O(n) in all.
    ///
    /// Pieces that meet only at points are separate. A piece too thin to be measured alone
    /// (see [`Error::TooThin`]) is left out.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let u = [[0., 0.], [4., 0.], [4., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
    /// let arms = Polygon::new(u)?.clip(HalfPlane::above(2.)).unwrap();
    /// assert_eq!(arms.parts().map(|arm| arm.area()).collect::<Vec<_>>(), [2., 1.]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn parts(&self) -> impl Iterator<Item = Self> + Clone {
        self.shape.parts().map(Self::of)
    }

    /// The same [`parts`](Self::parts), from an iterator that owns them. One part is not copied.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let shapes = [Polygon::rectangle([0f32, 0.], [2., 2.])?, Polygon::rectangle([5., 0.], [6., 2.])?];
    /// let tops = shapes.iter().filter_map(|shape| shape.clip(HalfPlane::above(1.)));
    /// assert_eq!(tops.flat_map(Polygon::into_parts).count(), 2);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn into_parts(self) -> impl Iterator<Item = Self> + Clone {
        self.shape.into_parts().into_iter().map(Self::of)
    }
}
