//! Sections of several materials.

use alloc::vec::Vec;

use glam::{DVec2, dvec2};

use super::absolute_moment;
use crate::clip::{HalfPlane, level_of};
use crate::error::{Error, require};
use crate::math::{IntoVertex, Precision, Vertex, narrow};
use crate::moments::{Moments, Tensor};
use crate::polygon::Polygon;

/// A section whose parts are of different materials, bonded so that it stays plane as it bends.
///
/// Each material has a modulus of elasticity and a strength, the same in tension and compression.
///
/// ```
/// use planimeter::{Polygon, section::Composite};
///
/// // A timber joist on a steel strap, in N and mm.
/// let timber = Polygon::rectangle([0f32, 0.], [100., 200.])?;
/// let steel = Polygon::rectangle([0., -10.], [100., 0.])?;
/// let beam = Composite::new([(timber, 10e3, 20.), (steel, 200e3, 400.)])?;
/// assert_eq!(beam.moments().centroid().y, 47.5);
/// assert_eq!(beam.plastic_moment([0., 1.])?, 42e6);
///
/// // Sagging compresses the top of the timber, and stretches all of the steel.
/// let stresses = beam.stresses(0., [-10e6, 0.])?;
/// assert!(stresses[0][0] < 0. && stresses[1][0] > 0.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("transformed section", "reinforced"))]
pub struct Composite<V: Vertex> {
    parts: Vec<Part<V>>,
    /// Weighted by the moduli.
    elastic: Moments<V>,
    /// Weighted by the strengths.
    plastic: Moments<V>,
}

#[derive(Clone, Debug, PartialEq)]
struct Part<V: Vertex> {
    shape: Polygon<V>,
    modulus: V::Scalar,
    strength: V::Scalar,
}

impl<V: Vertex> Composite<V> {
    /// The section of these parts, each a shape, a modulus and a strength. They may touch, to
    /// within rounding, or lie apart. O(n log n).
    ///
    /// # Errors
    /// [`Error::PartsOverlap`] if two overlap, [`Error::InvalidArgument`] if there is none or a
    /// modulus or strength is not positive and finite, and [`Error::Unrepresentable`] if the
    /// weighted moments overflow.
    pub fn new(
        parts: impl IntoIterator<Item = (Polygon<V>, V::Scalar, V::Scalar)>,
    ) -> Result<Self, Error> {
        let part = |(shape, modulus, strength)| Part { shape, modulus, strength };
        let parts: Vec<_> = parts.into_iter().map(part).collect();
        let weighted = |name, weight: fn(&Part<V>) -> V::Scalar| {
            let is_positive = |part| weight(part).widen() > 0.0 && weight(part).widen().is_finite();
            require(parts.iter().all(is_positive), name, "positive and finite")?;
            let each = parts.iter().map(|part| part.shape.moments().weighted(weight(part)));
            let none = Error::InvalidArgument { name: "parts", expected: "at least one part" };
            each.sum::<Result<Option<Moments<V>>, _>>()?.ok_or(none)?.representable()
        };
        let elastic = weighted("modulus", |part| part.modulus)?;
        let plastic = weighted("strength", |part| part.strength)?;

        let pieces = parts.iter().flat_map(|part| part.shape.rings_by_part());
        if let Err(Error::Overlap { edge, at } | Error::Crossing { second: edge, at, .. }) =
            Polygon::<V>::from_parts(pieces)
        {
            let mut owners =
                (0..parts.len()).flat_map(|i| parts[i].shape.outlines().map(move |_| i));
            return Err(Error::PartsOverlap { part: owners.nth(edge.part).unwrap_or(0), at });
        }
        Ok(Self { parts, elastic, plastic })
    }

    /// The moments with dA weighted by the modulus. So the `area` is the axial stiffness EA, the
    /// centroid is the elastic neutral point, and `ixx` is the bending stiffness EI. O(1).
    pub fn moments(&self) -> Moments<V> {
        self.elastic
    }

    /// The half-plane with this outward normal that holds half of ∫ strength dA.
    ///
    /// It costs one [`Polygon::half_plane_for_area`] for each part.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the normal is zero or not finite.
    pub fn plastic_neutral_axis(&self, normal: impl IntoVertex<V>) -> Result<HalfPlane<V>, Error> {
        let line = self.parts[0].shape.line_along(normal.into_vertex().widen())?;
        // Relative weights keep the solver's squares in range.
        let strongest = self.parts.iter().map(|part| part.strength.widen()).fold(0.0, f64::max);
        let parts =
            self.parts.iter().map(|part| (&part.shape.tree, part.strength.widen() / strongest));
        let (parts, mut moments) = (Vec::from_iter(parts), self.plastic);
        moments.area /= strongest;
        moments.tensor = moments.tensor.map(|moment| moment / strongest);
        Ok(HalfPlane::behind(level_of(&parts, &moments, line, 0.5 * moments.area, 0.0)))
    }

    /// ∫ strength·|d| dA, where d is the distance from the
    /// [`plastic_neutral_axis`](Self::plastic_neutral_axis): the moment that yields all of it.
    ///
    /// # Errors
    /// As for that axis.
    pub fn plastic_moment(&self, normal: impl IntoVertex<V>) -> Result<V::Scalar, Error> {
        let axis = self.plastic_neutral_axis(normal)?;
        let each = self.parts.iter().map(|Part { shape, strength, .. }| {
            strength.widen() * absolute_moment(shape.moments(), shape.clipped_moments(axis), axis)
        });
        Ok(narrow(each.sum()))
    }

    /// The least and the greatest elastic stress in each part, with tension positive.
    ///
    /// The axial `force` acts at the centroid of the [`moments`](Self::moments). The `moment` is
    /// (Mx, My) by the right-hand rule, so a positive Mx stretches the top and a positive My the
    /// left. The beam is free to bend sideways, as an unsymmetric one will.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if a load is not finite, [`Error::Unrepresentable`] if a stress
    /// overflows, and [`Error::TooThin`] for a slanted plate under about 1e-5 as thick as it is wide.
    #[doc(alias("biaxial bending", "fibre stress"))]
    pub fn stresses(
        &self,
        force: V::Scalar,
        moment: impl IntoVertex<V>,
    ) -> Result<Vec<[V::Scalar; 2]>, Error> {
        let (force, moment) = (force.widen(), moment.into_vertex().widen());
        require(force.is_finite(), "force", "finite")?;
        require(moment.is_finite(), "moment", "finite")?;
        // The strain is force/EA + curvature·r, and its first moments are (−My, Mx).
        let Moments { anchor, offset, area, tensor: Tensor { xx, yy, xy }, .. } = self.elastic;
        let (coupling, alone) = (dvec2(xy / xx, xy / yy), moment.perp() / dvec2(xx, yy));
        let share = 1.0 - coupling.element_product();
        (share > 1e-10).then_some(()).ok_or(Error::TooThin)?;
        let curvature = (alone - coupling * dvec2(alone.y, alone.x)) / share;
        let strain = force / area - curvature.dot(offset);
        let extremes = |part: &Part<V>| {
            let stress = |bending| narrow(part.modulus.widen() * (strain + bending));
            let stresses: [V::Scalar; 2] = part.shape.tree.extent(anchor, curvature).map(stress);
            let fits =
                curvature.is_finite() && DVec2::from(stresses.map(Precision::widen)).is_finite();
            fits.then_some(stresses).ok_or(Error::Unrepresentable)
        };
        self.parts.iter().map(extremes).collect()
    }
}
