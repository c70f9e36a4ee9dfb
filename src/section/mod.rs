//! Properties of a beam's cross-section, for bending and shear.
//!
//! An axis of bending is named by its `normal`, which may have any length. So `[0., 1.]` is
//! bending about a horizontal axis, which goes with [`ixx`](crate::Moments::ixx). The top of the
//! section is the side that the normal points to. For several materials, there is
//! [`Composite`].
//!
//! ```
//! use planimeter::{HalfPlane, Polygon, section};
//!
//! let joist = Polygon::rectangle([0f32, 0.], [50., 120.])?;
//! assert_eq!(section::elastic_moduli(&joist, [0., 1.])?.min(), 120e3);
//! assert_eq!(section::plastic_modulus(&joist, [0., 1.])?, 180e3);
//! assert_eq!(section::cut(&joist, HalfPlane::below(60.)).first_moment, 90e3);
//! # Ok::<(), planimeter::Error>(())
//! ```

mod composite;

pub use composite::Composite;
use glam::{DVec2, dvec2};

use crate::clip::HalfPlane;
use crate::error::{Error, Result};
use crate::math::{IntoVertex, Line, Precision, Vertex, narrow};
use crate::moments::{DMoments, SecondMoments};
use crate::polygon::{Polygon, Shape};

/// I/c for the two extreme fibres: the bending moment per unit of stress there, in length³.
///
/// ```
/// use planimeter::{Polygon, section};
///
/// let wedge = Polygon::new([[0f32, 0.], [4., 0.], [2., 6.]])?;
/// let moduli = section::elastic_moduli(&wedge, [0., 1.])?;
/// assert_eq!((moduli.second_moment, moduli.top, moduli.bottom), (24., 6., 12.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ElasticModuli<V: Vertex> {
    /// For the fibre farthest along the normal. Positive.
    pub top: V::Scalar,
    /// For the fibre farthest against the normal. Positive.
    pub bottom: V::Scalar,
    /// I = ∫ d² dA, where d is the distance from the axis, in length⁴.
    pub second_moment: V::Scalar,
}

impl<V: Vertex> ElasticModuli<V> {
    /// The modulus of the fibre that yields first, which is the one that tables list.
    pub fn min(&self) -> V::Scalar {
        if self.top < self.bottom { self.top } else { self.bottom }
    }
}

/// What the shear stress τ = V·Q/(I·t) needs of a cut through the section.
///
/// ```
/// use planimeter::{HalfPlane, Polygon, section};
///
/// let joist = Polygon::rectangle([0f32, 0.], [2., 6.])?;
/// let cut = section::cut(&joist, HalfPlane::below(3.));
/// let stress_per_force = cut.first_moment / (joist.moments().ixx() * cut.width);
/// assert_eq!(stress_per_force, 1.5 / joist.area());
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut<V: Vertex> {
    /// Q = |∫ d dA| over either side of the cut, in length³, where d is the signed distance
    /// from the parallel axis through the centroid.
    pub first_moment: V::Scalar,
    /// t: the length of the cut that has material on both sides. Within a few roundings of
    /// where a web meets a flange, that is the web's.
    pub width: V::Scalar,
}

/// The elastic section moduli about the axis through the centroid with this normal.
///
/// The stress is M/modulus if the axis is a principal one, or the beam is held so that it bends
/// about no other. It costs one [`Polygon::extent`], or O(n) across a thin slanted plate.
///
/// # Errors
/// [`Error::InvalidArgument`] if the normal is zero or not finite, and [`Error::TooThin`] if
/// the section is too thin across the axis to measure.
///
/// ```
/// let bar = planimeter::Polygon::rectangle([0f32, 0.], [3., 2.])?;
/// assert_eq!(planimeter::section::elastic_moduli(&bar, [1., 0.])?.min(), 3.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("section modulus", "Wel", "extreme fibre", "extreme fiber"))]
pub fn elastic_moduli<V: Vertex>(
    section: &Polygon<V>,
    normal: impl IntoVertex<V>,
) -> Result<ElasticModuli<V>, Error> {
    let [top, bottom, second_moment] = moduli(&section.shape, normal.into_vertex().widen())?;
    let (top, bottom, second_moment) = (narrow(top), narrow(bottom), narrow(second_moment));
    Ok(ElasticModuli { top, bottom, second_moment })
}

/// The fields of [`ElasticModuli`], in order.
fn moduli(section: &Shape, normal: DVec2) -> Result<[f64; 3]> {
    let line = Line::new(section.rounded_centroid(), normal, 0.0)?;
    if let Some(upright) = upright(section, &line)? {
        return moduli(&upright, DVec2::Y);
    }
    let (origin, up, moments) = (line.anchor, line.unit_normal(), &section.moments);
    let [lowest, highest] = section.tree.extent(origin, up);
    let (axis, second_moment) = (moments.centroid_from(origin).dot(up), moments.second.along(up));
    if !(lowest < axis && axis < highest) {
        return Err(Error::TooThin);
    }
    Ok([second_moment / (highest - axis), second_moment / (axis - lowest), second_moment])
}

/// The half-plane with this outward normal that holds half the area.
///
/// If the line falls in a gap between parts, it is at the bottom of the gap. It costs one
/// [`Polygon::half_plane_for_area`].
///
/// # Errors
/// [`Error::InvalidArgument`] if the normal is zero or not finite.
///
/// ```
/// let tee = [[2., 0.], [3., 0.], [3., 3.], [5., 3.], [5., 4.], [0., 4.], [0., 3.], [2., 3.]];
/// let tee = planimeter::Polygon::<planimeter::glam::Vec2>::new(tee)?;
/// assert_eq!(planimeter::section::plastic_neutral_axis(&tee, [0., 1.])?.point().y, 3.2);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("PNA", "equal area axis"))]
pub fn plastic_neutral_axis<V: Vertex>(
    section: &Polygon<V>,
    normal: impl IntoVertex<V>,
) -> Result<HalfPlane<V>, Error> {
    halving_line(&section.shape, normal.into_vertex().widen()).map(HalfPlane::behind)
}

fn halving_line(section: &Shape, normal: DVec2) -> Result<Line> {
    section.line_for_area(normal, section.precision().round_number(0.5 * section.rounded_area()))
}

/// ∫ |d| dA, where d is the distance from the [`plastic_neutral_axis`] with this normal.
///
/// It is the fully plastic moment about that axis per unit of yield stress, in length³. It costs
/// about as much as that axis.
///
/// # Errors
/// [`Error::InvalidArgument`] if the normal is zero or not finite, and [`Error::TooThin`] if
/// half of the section is too thin to measure.
///
/// ```
/// let bar = planimeter::Polygon::rectangle([0f32, 0.], [3., 2.])?;
/// assert_eq!(planimeter::section::plastic_modulus(&bar, [1., 0.])?, 4.5);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("Wpl", "plastic section modulus", "shape factor"))]
pub fn plastic_modulus<V: Vertex>(
    section: &Polygon<V>,
    normal: impl IntoVertex<V>,
) -> Result<V::Scalar, Error> {
    least_absolute_moment(&section.shape, normal.into_vertex().widen()).map(narrow)
}

fn least_absolute_moment(section: &Shape, normal: DVec2) -> Result<f64> {
    if let Some(upright) = upright(section, &Line::new(section.rounded_centroid(), normal, 0.0)?)? {
        return least_absolute_moment(&upright, DVec2::Y);
    }
    let axis = halving_line(section, normal)?;
    let lower = section.clipped_moments(&axis).ok_or(Error::TooThin)?;
    Ok(absolute_moment(section.moments, Some(lower), &axis))
}

/// ∫ |d| dA about an axis, from the moments of the whole and of the part under it.
///
/// It is least at the true plastic axis, so an error in that is only felt squared.
fn absolute_moment(whole: DMoments, lower: Option<DMoments>, axis: &Line) -> f64 {
    let (base, up) = (axis.signed_distance(whole.anchor), axis.unit_normal());
    let first_moment =
        |part: DMoments| part.area * (base + part.centroid_from(whole.anchor).dot(up));
    (first_moment(whole) - 2.0 * lower.map_or(0.0, first_moment)).max(0.0)
}

/// The first moment Q and the width t along the line of `plane`, for shear.
///
/// Either side of the line gives the same answer. A line that misses the section gives zeros.
/// It costs about one [`Polygon::chords`].
///
/// ```
/// use planimeter::{HalfPlane, Polygon, section};
///
/// let tube = Polygon::with_holes(
///     [[0f32, 0.], [4., 0.], [4., 6.], [0., 6.]],
///     [[[1., 1.], [3., 1.], [3., 5.], [1., 5.]]],
/// )?;
/// let cut = section::cut(&tube, HalfPlane::below(3.));
/// assert_eq!((cut.first_moment, cut.width), (14., 2.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("shear", "statical moment", "first moment of area"))]
pub fn cut<V: Vertex>(section: &Polygon<V>, plane: HalfPlane<V>) -> Cut<V> {
    let Cut { first_moment, width } = cut_along(&section.shape, &plane.line);
    Cut { first_moment: narrow(first_moment), width: narrow(width) }
}

fn cut_along(section: &Shape, line: &Line) -> Cut<DVec2> {
    let first_moment = match upright(section, line) {
        Ok(Some(upright)) => first_moment(&upright, &Line::level(0.0, 1.0)),
        _ => first_moment(section, line),
    };
    let chords = section.tree.local_chords(line, true);
    Cut { first_moment, width: chords.iter().fold(0.0, |width, &[a, b]| width + a.distance(b)) }
}

fn first_moment(section: &Shape, line: &Line) -> f64 {
    let (origin, up) = (section.tree.vertices().get(0), line.unit_normal());
    let centroid = section.moments.centroid_from(origin);
    // The side without the centroid has the longer lever, and so the smaller error.
    let holds_centroid = line.signed_distance(origin) + centroid.dot(up) <= 0.0;
    let side = section.clipped_moments(&if holds_centroid { line.flipped() } else { *line });
    side.map_or(0.0, |side| side.area() * (side.centroid_from(origin) - centroid).dot(up).abs())
}

/// The section turned so that the line is y = 0, if it is so thin across the line that distances
/// from it would lose their digits. Each height is then rounded once, by a share of itself.
fn upright(section: &Shape, line: &Line) -> Result<Option<Shape>> {
    let (up, second) = (line.unit_normal(), section.moments.second);
    if (SecondMoments { xy: 0.0, ..second }).along(up) <= 4.0 * second.along(up) {
        return Ok(None);
    }
    let (origin, length) = (section.tree.vertices().get(0), line.normal.length());
    let turned =
        |p: DVec2| dvec2((p - origin).perp_dot(up), line.extended_height(p).0.high / length);
    Shape::from_boundary(section.tree.rings.widened().map(Precision::Double, turned))
        .map(Some)
        .ok_or(Error::TooThin)
}
