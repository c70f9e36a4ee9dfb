//! Calls on borrowed vertices, with no validation pass and no allocation.
//!
//! They are for hot loops over shapes that are known to be sound. A ring may be concave and
//! wound either way, and may repeat vertices or end on its first one. If it crosses itself,
//! each area counts by its winding number, which is rarely what is wanted: use
//! [`Polygon`](crate::Polygon) to have that checked. All calls take slices of glam vectors or
//! of arrays, in `f32` or `f64`, and are O(n).
//!
//! ```
//! use planimeter::{HalfPlane, glam::vec2, ring};
//!
//! let wedge = [vec2(0., 0.), vec2(4., 0.), vec2(0., 4.)];
//! assert_eq!(ring::signed_area(&wedge), 8.);
//! let wet = ring::clipped_moments(&wedge, HalfPlane::below(2.)).unwrap();
//! assert_eq!(wet.area(), 6.);
//! ```

use alloc::vec::Vec;

use crate::boundary::MAX_VERTICES;
use crate::clip::{HalfPlane, clip_into, measure_behind};
use crate::kernel::twice_signed_area;
use crate::math::{Point, Vertex, narrow};
use crate::moments::{DMoments, Moments, Winding, measure_ring};

/// ∮ (x dy − y dx) / 2: the area, positive if the ring is counter-clockwise with y up.
///
/// The sign is exact and the relative error is under 1e-12, however thin the ring. Fewer than
/// three vertices give 0, and a non-finite vertex gives NaN.
///
/// ```
/// use planimeter::{glam::dvec2, ring};
///
/// let clockwise = [dvec2(0., 0.), dvec2(0., 2.), dvec2(3., 0.)];
/// assert_eq!(ring::signed_area(&clockwise), -3.);
/// ```
#[inline]
#[doc(alias("shoelace", "winding order"))]
pub fn signed_area<P: Point>(vertices: &[P]) -> <P::Vertex as Vertex>::Scalar {
    narrow(0.5 * twice_signed_area(vertices.into()))
}

/// The area, centroid and second moments of what the ring encloses.
///
/// `None` if it encloses nothing, is too thin to measure to twelve digits, has a non-finite
/// vertex, or has moments that are not normal numbers in its precision. A ring that crosses itself
/// counts its clockwise loops against the others, and gives `None` if they cancel, or leave moments
/// that no region has.
///
/// ```
/// use planimeter::{glam::dvec2, ring};
///
/// let square = [dvec2(0., 0.), dvec2(6., 0.), dvec2(6., 6.), dvec2(0., 6.)];
/// let moments = ring::moments(&square).unwrap();
/// assert_eq!((moments.centroid(), moments.ixx()), (dvec2(3., 3.), 108.));
/// ```
#[inline]
pub fn moments<P: Point>(vertices: &[P]) -> Option<Moments<P::Vertex>> {
    measure_ring(vertices.into(), Winding::Either, DMoments::is_normal).map(Moments::cast)
}

/// Clears `out` and fills it with the [`moments`] of each ring, with the same bits.
///
/// It allocates only to grow `out`.
///
/// ```
/// use planimeter::{glam::vec2, ring};
/// use rayon::prelude::*;
///
/// let triangles: Vec<_> =
///     (1..=10_000).map(|i| [vec2(0., 0.), vec2(i as f32, 0.), vec2(0., 2.)]).collect();
/// let total: f64 = triangles
///     .par_chunks(1024)
///     .map_init(Vec::new, |out, chunk| {
///         ring::moments_of_each(chunk, out);
///         out.iter().flatten().map(|m| f64::from(m.area())).sum::<f64>()
///     })
///     .sum();
/// assert_eq!(total, 50_005_000.);
/// ```
pub fn moments_of_each<'a, P: Point, R: AsRef<[P]> + ?Sized + 'a>(
    rings: impl IntoIterator<Item = &'a R>,
    out: &mut Vec<Option<Moments<P::Vertex>>>,
) {
    out.clear();
    let rings = rings.into_iter().map(R::as_ref);
    out.reserve(rings.size_hint().0.min(MAX_VERTICES));
    out.extend(rings.map(moments));
}

/// The moments of the part of the ring that lies in `plane`.
///
/// Cut points are never rounded to `P`, so this is more accurate than measuring [`clip`]'s
/// output. `None` if no area is kept, or the piece is too thin to measure to twelve digits.
///
/// ```
/// use planimeter::{HalfPlane, glam::dvec2, ring};
///
/// let keel = [dvec2(0., 0.), dvec2(6., 6.), dvec2(-6., 6.)];
/// let wet = ring::clipped_moments(&keel, HalfPlane::below(3.)).unwrap();
/// assert_eq!((wet.area(), wet.centroid()), (9., dvec2(0., 2.)));
/// assert!(ring::clipped_moments(&keel, HalfPlane::below(0.)).is_none());
/// ```
#[inline]
pub fn clipped_moments<P: Point>(
    vertices: &[P],
    plane: HalfPlane<P::Vertex>,
) -> Option<Moments<P::Vertex>> {
    measure_behind(vertices.into(), &plane.line, None).map(Moments::cast)
}

/// Clears `out` and fills it with the part of the ring that lies in `plane`.
///
/// Kept vertices come through unchanged and in order, and a cut adds no duplicate. A ring that
/// only touches the plane leaves `out` empty. A concave ring stays one ring, with zero-width
/// bridges along the line: its moments are right, but for its perimeter or its pieces use
/// [`Polygon::clip`](crate::Polygon::clip). A NaN vertex is kept. It allocates only to grow `out`.
///
/// ```
/// use planimeter::{HalfPlane, glam::vec2, ring};
///
/// let mut out = Vec::new();
/// ring::clip(&[vec2(0., 0.), vec2(4., 0.), vec2(0., 4.)], HalfPlane::below(1.), &mut out);
/// assert_eq!(out, [vec2(0., 0.), vec2(4., 0.), vec2(3., 1.), vec2(0., 1.)]);
/// ```
#[inline]
#[doc(alias = "Sutherland-Hodgman")]
pub fn clip<P: Point>(vertices: &[P], plane: HalfPlane<P::Vertex>, out: &mut Vec<P>) {
    clip_into(P::with_output(vertices, out), &plane.line);
}
