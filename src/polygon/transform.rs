//! Moving a polygon, and changing its precision.

use glam::{DVec2, Vec2};

use super::Polygon;
use super::rings::{self, Rings};
use crate::error::Error;
use crate::moments::determinant;
use crate::vertex::{Precision, Vertex, in_domain};

impl<V: Vertex> Polygon<V> {
    /// The image under `transform`, mirrors and shears included. O(n).
    ///
    /// The new vertices are rounded. To move a body every frame, leave it in its own frame and
    /// use [`HalfPlane::in_frame`](crate::HalfPlane::in_frame) and
    /// [`Moments::transformed`](crate::Moments::transformed), which round no vertex.
    ///
    /// # Errors
    /// [`Error::SingularTransform`] if it flattens the plane, [`Error::InvalidArgument`] if it
    /// is not finite, [`Error::Unrepresentable`] if the image leaves the domain, and
    /// [`Error::TooThin`] if rounding collapses all of it.
    ///
    /// ```
    /// use planimeter::{Polygon, glam::{Affine2, vec2}};
    ///
    /// let sail = Polygon::new([vec2(0., 0.), vec2(3., 0.), vec2(0., 6.)])?;
    /// let mirrored = sail.transformed(Affine2::from_scale(vec2(-1., 1.)))?;
    /// assert_eq!((mirrored.area(), mirrored.centroid()), (9., vec2(-1., 2.)));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("translate", "rotate", "scale", "mirror"))]
    pub fn transformed(&self, transform: V::Affine) -> Result<Self, Error> {
        let transform = transform.widen();
        let mirrors = determinant(transform)? < 0.0;
        let mut image: Rings<V> = self.rings.map(|point| transform.transform_point2(point));
        if mirrors {
            for span in (0..image.len()).map(|ring| self.rings.span(ring)) {
                rings::reverse(&mut image.vertices[span]);
            }
        }
        // The image of the bounding box holds every vertex, and is nearly always in the domain.
        let reach = transform.matrix2.abs() * self.bounds[0].abs().max(self.bounds[1].abs());
        if !in_domain(2.0 * (reach + transform.translation.abs())) && image.check_domain().is_err()
        {
            return Err(Error::Unrepresentable);
        }
        self.rounded_to(image.into_measurable())
    }

    /// A polygon from this one's vertices, moved or rounded.
    fn rounded_to<W: Vertex>(&self, boundary: Rings<W>) -> Result<Polygon<W>, Error> {
        let image = Polygon::from_boundary(boundary).ok_or(Error::TooThin)?;
        // A minute fragment may still be moved, but a sound shape may not become one.
        let fits = image.is_in_domain() || (!self.is_in_domain() && image.moments.is_finite());
        fits.then_some(image).ok_or(Error::Unrepresentable)
    }

    /// The polygon with its vertices rounded to `f32`. O(n).
    ///
    /// A shape far from the origin keeps few digits, so [move](Self::transformed) it first.
    ///
    /// # Errors
    /// [`Error::TooThin`] if rounding collapses all of it, and [`Error::Unrepresentable`] if it
    /// is too large or too small for `f32`.
    pub fn as_f32(&self) -> Result<Polygon<Vec2>, Error> {
        self.rounded_to(self.rings.map(|point| point).settled())
    }

    /// The same polygon in `f64`, with nothing rounded. O(n).
    pub fn as_f64(&self) -> Polygon<DVec2> {
        let rings = self.rings.map(|point| point);
        Polygon { rings, moments: self.moments.as_f64(), bounds: self.bounds }
    }
}
