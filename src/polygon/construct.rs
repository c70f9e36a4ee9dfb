//! The ways to build a polygon.

use alloc::vec::Vec;
use core::f64::consts::FRAC_PI_2;

use glam::{DVec2, dvec2};

use super::{Polygon, Shape};
use crate::boundary::{Rings, Role, Rule, validate};
use crate::error::{Error, Result, require};
use crate::math::{IntoVertex, Precision, Vertex, Widen, direction};

impl<V: Vertex> Polygon<V> {
    /// The region inside one outline, wound either way, with or without a closing vertex.
    ///
    /// Every constructor takes O(n log n) time and O(n) memory. A convex ring takes O(n).
    ///
    /// # Errors
    /// - [`Error::Crossing`], [`Error::Overlap`], [`Error::StrayHole`], [`Error::ZeroArea`] or
    ///   [`Error::TooFewVertices`] if it is not [valid](Self#what-is-valid).
    /// - [`Error::NonFinite`], [`Error::OutOfRange`], [`Error::Unrepresentable`],
    ///   [`Error::TooThin`] or [`Error::TooManyVertices`] if it is past the
    ///   [limits](crate#limits).
    ///
    /// ```
    /// let ell = [(0., 0.), (0., 3.), (1., 3.), (1., 1.), (2., 1.), (2., 0.), (0., 0.)];
    /// assert_eq!(planimeter::Polygon::new(ell)?.area(), 4.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn new(outline: impl IntoIterator<Item: IntoVertex<V>>) -> Result<Self, Error> {
        let mut drawn = Rings::new(V::PRECISION);
        drawn.draw::<V>(Role::Outline, outline)?;
        Shape::from_drawn(drawn, Rule::Roles).map(Self::of)
    }

    /// The region inside an outline and outside its holes. Each may be wound either way.
    ///
    /// # Errors
    /// As for [`new`](Self::new). The outline is ring 0 and the first hole is ring 1.
    pub fn with_holes(
        outline: impl IntoIterator<Item: IntoVertex<V>>,
        holes: impl IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>,
    ) -> Result<Self, Error> {
        let mut drawn = Rings::new(V::PRECISION);
        drawn.draw::<V>(Role::Outline, outline)?;
        drawn.draw_all::<V>(Role::Hole, holes)?;
        Shape::from_drawn(drawn, Rule::Roles).map(Self::of)
    }

    /// Several parts, each a list of rings with its outline first, as in a GeoJSON multipolygon.
    ///
    /// Parts that share an edge, to within [rounding](Self#what-is-valid), are merged.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    ///
    /// ```
    /// let square = |x: f64| vec![[x, 0.], [x + 1., 0.], [x + 1., 1.], [x, 1.]];
    /// let tiles = planimeter::Polygon::from_parts([[square(0.)], [square(1.)], [square(5.)]])?;
    /// assert_eq!((tiles.area(), tiles.perimeter(), tiles.parts().count()), (3., 10., 2));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias = "multipolygon")]
    pub fn from_parts(
        parts: impl IntoIterator<Item: IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>>,
    ) -> Result<Self, Error> {
        Shape::from_drawn(Rings::from_parts::<V>(parts)?, Rule::Roles).map(Self::of)
    }

    /// As [`from_parts`](Self::from_parts), but whatever lies within `tolerance` touches.
    ///
    /// Vertices that near each other merge, and edges bend to the vertices that they pass that
    /// near to, within one ring as well as between rings. So gaps and overlaps close, and threads
    /// too thin to be a body vanish. No new point is made. A tolerance of zero gives the exact
    /// check alone.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the tolerance is negative or not finite, and
    /// [`Error::ZeroArea`] if it leaves nothing; otherwise as for [`new`](Self::new).
    ///
    /// ```
    /// use planimeter::Polygon;
    ///
    /// let web = [[[4f64, 0.], [6., 0.], [6., 7.998], [4., 8.001]]];
    /// let flange = [[[0., 8.], [10., 8.], [10., 9.], [0., 9.]]];
    /// assert!(Polygon::from_parts([web, flange]).is_err());
    /// let tee = Polygon::welded([web, flange], 0.01)?;
    /// assert_eq!((tee.parts().count(), tee.perimeter().round()), (1, 38.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("snap", "glue", "heal"))]
    pub fn welded(
        parts: impl IntoIterator<Item: IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>>,
        tolerance: V::Scalar,
    ) -> Result<Self, Error> {
        Shape::welded(Rings::from_parts::<V>(parts)?, tolerance.widen()).map(Self::of)
    }

    /// Loose rings in any order and winding, as in a glyph or a shapefile.
    ///
    /// A ring inside an odd number of others is a hole. Rings may touch and share edges. A
    /// ring given twice is a hole that is exactly filled, so the two cancel.
    ///
    /// # Errors
    /// As for [`new`](Self::new). Rings that overlap without nesting are refused.
    ///
    /// ```
    /// let square = |r: f64| [[-r, -r], [r, -r], [r, r], [-r, r]];
    /// let target = planimeter::Polygon::from_rings([square(2.), square(1.), square(3.)])?;
    /// assert_eq!((target.area(), target.parts().count()), (36. - 16. + 4., 2));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn from_rings(
        rings: impl IntoIterator<Item: IntoIterator<Item: IntoVertex<V>>>,
    ) -> Result<Self, Error> {
        Shape::from_drawn(Rings::loose::<V>(rings)?, Rule::Nesting).map(Self::of)
    }

    /// The upright rectangle with two opposite corners.
    ///
    /// # Errors
    /// [`Error::ZeroArea`] if the corners share an x or a y; otherwise as for [`new`](Self::new).
    pub fn rectangle(
        corner: impl IntoVertex<V>,
        opposite: impl IntoVertex<V>,
    ) -> Result<Self, Error> {
        Shape::rectangle(corner.into_vertex().widen(), opposite.into_vertex().widen(), V::PRECISION)
            .map(Self::of)
    }

    /// The regular polygon with its vertices at `radius` from `center`, the first along +x.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless the radius is positive; otherwise as for
    /// [`new`](Self::new).
    ///
    /// ```
    /// assert_eq!(planimeter::Polygon::regular([0., 0.], 1., 4)?.area(), 2.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("circle", "ngon"))]
    pub fn regular(
        center: impl IntoVertex<V>,
        radius: V::Scalar,
        sides: usize,
    ) -> Result<Self, Error> {
        Shape::regular(center.into_vertex().widen(), radius.widen(), sides, V::PRECISION)
            .map(Self::of)
    }
}

impl Shape {
    pub(crate) fn from_drawn(drawn: Rings, rule: Rule) -> Result<Self> {
        drawn.check_domain()?;
        Self::checked(validate::within_rounding(drawn, rule, &mut [1.0].into_iter())?)
    }

    /// The vertices must be numbers of that precision.
    pub(crate) fn from_outline(outline: Vec<DVec2>, precision: Precision) -> Result<Self> {
        Self::from_drawn(Rings::outline(outline, precision), Rule::Roles)
    }

    fn welded(drawn: Rings, tolerance: f64) -> Result<Self> {
        require(tolerance >= 0.0 && tolerance.is_finite(), "tolerance", "finite and not negative")?;
        drawn.check_domain()?;
        Self::checked(validate::within(drawn, tolerance)?)
    }

    fn rectangle(a: DVec2, c: DVec2, precision: Precision) -> Result<Self> {
        Self::from_outline([a, dvec2(c.x, a.y), c, dvec2(a.x, c.y)].into(), precision)
    }

    fn regular(center: DVec2, radius: f64, sides: usize, precision: Precision) -> Result<Self> {
        require(radius > 0.0, "radius", "positive")?;
        let vertex = |i| {
            // Whole quarter turns are taken exactly, so vertices on the axes stay on them.
            let (quarters, rest) = (4 * i / sides, 4 * i % sides);
            let quarter: DVec2 = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][quarters];
            let spoke = quarter.rotate(direction(FRAC_PI_2 * rest as f64 / sides as f64));
            precision.round(center + spoke * radius)
        };
        let mut drawn = Rings::new(precision);
        drawn.draw::<DVec2>(Role::Outline, (0..sides).map(vertex))?;
        Self::from_drawn(drawn, Rule::Roles)
    }
}
