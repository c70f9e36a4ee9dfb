//! Moving a polygon, and changing its precision.

use glam::{DAffine2, DVec2, Vec2};

use super::{Polygon, Shape};
use crate::boundary::{Rings, Tree, validate};
use crate::error::{Error, Result};
use crate::kernel::twice_signed_area;
use crate::math::{MAX_COORDINATE, Precision, Vertex, Widen, determinant, in_domain, two_sum};
use crate::simd::bounding_box;

/// The share of the area, or of the size, that coarser rounding may change.
const DISTORTION: f64 = 0.01;

impl<V: Vertex> Polygon<V> {
    /// The image under `transform`, mirrors and shears included.
    ///
    /// The new vertices are rounded, so the image is checked as a constructor would check it, in
    /// O(n log n), unless nothing rounds. To move a body every frame, leave it in its own frame and
    /// use [`HalfPlane::in_frame`](crate::HalfPlane::in_frame) and
    /// [`Moments::transformed`](crate::Moments::transformed), which round no vertex.
    ///
    /// # Errors
    /// [`Error::SingularTransform`] if it flattens the plane, [`Error::InvalidArgument`] if it
    /// is not finite, [`Error::Unrepresentable`] if the image leaves the domain,
    /// [`Error::TooThin`] if rounding collapses all of it, and [`Error::Distorted`] if it lies
    /// so much farther out that rounding changes its shape, as in [`as_f32`](Self::as_f32).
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
        self.shape.image(transform.widen(), V::PRECISION).map(Self::of)
    }

    /// The polygon with its vertices rounded to `f32`, and checked again. O(n log n).
    ///
    /// A shape far from the origin keeps few digits, so [move](Self::transformed) it first.
    ///
    /// # Errors
    /// [`Error::Distorted`] if rounding changes the area by over 1%, moves a vertex by over 1% of
    /// the size, or halves a hole or a part. [`Error::TooThin`] if it collapses all of it, and
    /// [`Error::Unrepresentable`] if it is too large or too small for `f32`.
    ///
    /// ```
    /// use planimeter::{Error, Polygon, glam::DAffine2};
    ///
    /// let square = |low: f64, high: f64| [[low, low], [high, low], [high, high], [low, high]];
    /// let cover = Polygon::with_holes(square(5e6, 5e6 + 1.), [square(5e6 + 0.35, 5e6 + 0.65)])?;
    /// assert_eq!(cover.as_f32(), Err(Error::Distorted));
    /// let nearby = cover.transformed(DAffine2::from_translation(-cover.centroid()))?;
    /// assert_eq!(nearby.as_f32()?.holes().count(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn as_f32(&self) -> Result<Polygon<Vec2>, Error> {
        self.shape.image(DAffine2::IDENTITY, Precision::Single).map(Polygon::of)
    }

    /// The same polygon in `f64`, with nothing rounded. O(n).
    pub fn as_f64(&self) -> Polygon<DVec2> {
        Polygon::of(self.shape.as_f64())
    }
}

impl Shape {
    pub(crate) fn as_f64(&self) -> Self {
        let mut rings = self.tree.rings.widened().into_owned();
        rings.precision = Precision::Double;
        Self { tree: Tree::new(rings), moments: self.moments }
    }

    fn image(&self, transform: DAffine2, precision: Precision) -> Result<Self> {
        let scale = determinant(transform)?;
        let rings = self.tree.rings.widened();
        let image = rings.transformed(transform, precision);
        // The image of the bounding box holds every vertex, and is nearly always in the domain.
        let reach = transform.matrix2.abs() * self.tree.bounds.reach();
        if !in_domain(2.0 * (reach + transform.translation.abs())) && image.check_domain().is_err()
        {
            return Err(Error::Unrepresentable);
        }
        let size = (transform.matrix2.abs() * self.tree.bounds.size()).max_element();
        if self.is_in_domain() && size < 1.0 / MAX_COORDINATE {
            return Err(Error::Unrepresentable);
        }
        if is_exact(transform, &rings.vertices, precision) {
            return self.measured(validate::close_gaps(image));
        }

        // Rounding that is no coarser than the polygon's own takes nothing that could be relied on.
        let own =
            self.precision().tolerance(self.tree.bounds.magnitude()) * libm::sqrt(scale.abs());
        let rounding = precision.tolerance((reach + transform.translation.abs()).max_element());
        if rounding <= 16.0 * own {
            return self.measured(validate::repaired(image));
        }
        let keeps_rings = self.keeps_rings(&rings, &image, transform, scale.abs());
        let keeps_area = |image: &Self| {
            (image.moments.area / (self.moments.area * scale.abs()) - 1.0).abs() <= DISTORTION
        };
        let mut rounded: Self = self.measured(validate::repaired(image))?;
        if !keeps_area(&rounded) {
            // A long thread that rounding has widened may be all that is wrong.
            let welded = validate::within(rounded.tree.rings.widened().into_owned(), rounding).ok();
            rounded = welded.and_then(|rings| self.measured(rings).ok()).ok_or(Error::Distorted)?;
        }
        (keeps_rings && keeps_area(&rounded)).then_some(rounded).ok_or(Error::Distorted)
    }

    /// Whether no vertex moves by much of the size, and no ring that counts loses or gains half
    /// its area. `scale` is the factor by which areas grow.
    fn keeps_rings(&self, rings: &Rings, image: &Rings, transform: DAffine2, scale: f64) -> bool {
        let size = bounding_box(&image.vertices).size().length();
        let stays = |&vertex: &DVec2| {
            let (point, lost) = two_sum(transform.matrix2 * vertex, transform.translation);
            (image.precision.round(point) - point).distance(lost) <= DISTORTION * size
        };
        let keeps_area = |(ring, rounded): (&[DVec2], &[DVec2])| {
            let (area, rounded) =
                (twice_signed_area(ring.into()), twice_signed_area(rounded.into()));
            // A ring too small to show in an `f32` area does not count.
            area.abs() < f64::from(f32::EPSILON) * self.moments.area
                || (rounded / (area * scale) - 1.0).abs() < 0.5
        };
        rings.vertices.iter().all(stays) && rings.iter().zip(image.iter()).all(keeps_area)
    }

    /// The shape for a boundary that is this one's, moved or rounded.
    fn measured(&self, boundary: Rings) -> Result<Self> {
        let image = Self::from_boundary(boundary).ok_or(Error::TooThin)?;
        // A minute fragment may still be moved, but a sound shape may not become one.
        let fits = image.is_in_domain()
            || (!self.is_in_domain() && image.moments.is_finite(image.precision()));
        fits.then_some(image).ok_or(Error::Unrepresentable)
    }
}

/// Whether the transform is of quarter turns, mirrors, powers of two and a shift, and rounds no point.
fn is_exact(transform: DAffine2, points: &[DVec2], precision: Precision) -> bool {
    let DAffine2 { matrix2: matrix, translation } = transform;
    let entries = matrix.to_cols_array();
    // Such an entry has no bits in its fraction. Only one under 1 can make a product underflow.
    let is_plain = entries.iter().all(|entry| entry.to_bits() << 12 == 0)
        && entries.iter().filter(|&&entry| entry == 0.0).count() == 2;
    is_plain && {
        let inverse = matrix.inverse();
        points.iter().all(|&point| {
            let (image, lost) = two_sum(matrix * point, translation);
            lost == DVec2::ZERO
                && precision.round(image) == image
                && inverse * (matrix * point) == point
        })
    }
}
