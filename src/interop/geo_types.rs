//! Conversions to and from `geo-types`.

use alloc::vec::Vec;
use core::iter::once;

use geo_types::{Coord, CoordNum, LineString, MultiPolygon};

use crate::error::{Error, require};
use crate::math::{IntoVertex, Scalar, Vertex};
use crate::polygon::Polygon;

impl<V: Vertex<Scalar = S>, S: Scalar<Vertex = V> + CoordNum> IntoVertex<V> for Coord<S> {
    fn into_vertex(self) -> V {
        [self.x, self.y].into_vertex()
    }
}

fn rings<S: CoordNum>(polygon: &geo_types::Polygon<S>) -> impl Iterator<Item = &LineString<S>> {
    once(polygon.exterior()).chain(polygon.interiors())
}

/// Checks the polygon as [`Polygon::from_parts`] does.
///
/// ```
/// use planimeter::Polygon;
///
/// let theirs = geo_types::Rect::new((0., 0.), (3., 2.)).to_polygon();
/// let ours = Polygon::try_from(&theirs)?;
/// assert_eq!(ours.area(), 6.);
/// assert_eq!(geo_types::MultiPolygon::from(&ours).0, [theirs]);
/// # Ok::<(), planimeter::Error>(())
/// ```
impl<V, S> TryFrom<&geo_types::Polygon<S>> for Polygon<V>
where
    V: Vertex<Scalar = S>,
    S: Scalar<Vertex = V> + CoordNum,
{
    type Error = Error;

    fn try_from(polygon: &geo_types::Polygon<S>) -> Result<Self, Error> {
        Self::from_parts([rings(polygon)])
    }
}

/// Checks the polygons as [`Polygon::from_parts`] does.
impl<V, S> TryFrom<&MultiPolygon<S>> for Polygon<V>
where
    V: Vertex<Scalar = S>,
    S: Scalar<Vertex = V> + CoordNum,
{
    type Error = Error;

    fn try_from(polygons: &MultiPolygon<S>) -> Result<Self, Error> {
        Self::from_parts(polygons.iter().map(rings))
    }
}

/// One `geo_types::Polygon` for each part, with counter-clockwise exteriors.
impl<V: Vertex<Scalar: CoordNum>> From<&Polygon<V>> for MultiPolygon<V::Scalar> {
    fn from(polygon: &Polygon<V>) -> Self {
        let line = |ring: &[V]| ring.iter().map(|&v| Into::<[V::Scalar; 2]>::into(v)).collect();
        let parts = polygon.rings_by_part().map(|rings| {
            let mut holes: Vec<LineString<_>> = rings.map(line).collect();
            geo_types::Polygon::new(holes.remove(0), holes)
        });
        parts.collect()
    }
}

/// Fails with [`Error::InvalidArgument`] if there are several parts.
impl<V: Vertex<Scalar: CoordNum>> TryFrom<&Polygon<V>> for geo_types::Polygon<V::Scalar> {
    type Error = Error;

    fn try_from(polygon: &Polygon<V>) -> Result<Self, Error> {
        let MultiPolygon(mut parts) = polygon.into();
        require(parts.len() == 1, "polygon", "in one part; convert it to a `MultiPolygon`")?;
        Ok(parts.remove(0))
    }
}
