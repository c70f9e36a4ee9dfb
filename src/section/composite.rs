//! Sections of several materials.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use glam::{DVec2, dvec2};

use super::absolute_moment;
use crate::boundary::{Rings, Rule};
use crate::clip::{HalfPlane, level_of};
use crate::error::{Error, Result, require};
use crate::math::{IntoVertex, Line, Precision, Vertex, Widen, narrow};
use crate::moments::{DMoments, Moments, SecondMoments};
use crate::polygon::{Polygon, Shape};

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
#[derive(Clone, PartialEq)]
#[doc(alias("transformed section", "reinforced"))]
pub struct Composite<V: Vertex> {
    beam: Beam,
    precision: PhantomData<V>,
}

/// What a [`Composite`] holds.
#[derive(Clone, PartialEq)]
struct Beam {
    parts: Vec<Part>,
    /// Weighted by the moduli.
    elastic: DMoments,
    /// Weighted by the strengths.
    plastic: DMoments,
}

#[derive(Clone, PartialEq)]
struct Part {
    shape: Shape,
    modulus: f64,
    strength: f64,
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
        let part = |(polygon, modulus, strength): (Polygon<V>, V::Scalar, V::Scalar)| Part {
            shape: polygon.shape,
            modulus: modulus.widen(),
            strength: strength.widen(),
        };
        let beam = Beam::new(parts.into_iter().map(part).collect(), V::PRECISION)?;
        Ok(Self { beam, precision: PhantomData })
    }

    /// The moments with dA weighted by the modulus. So the `area` is the axial stiffness EA, the
    /// centroid is the elastic neutral point, and `ixx` is the bending stiffness EI. O(1).
    pub fn moments(&self) -> Moments<V> {
        self.beam.elastic.cast()
    }

    /// The half-plane with this outward normal that holds half of ∫ strength dA.
    ///
    /// It costs one [`Polygon::half_plane_for_area`] for each part.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the normal is zero or not finite.
    pub fn plastic_neutral_axis(&self, normal: impl IntoVertex<V>) -> Result<HalfPlane<V>, Error> {
        self.beam.plastic_axis(normal.into_vertex().widen()).map(HalfPlane::behind)
    }

    /// ∫ strength·|d| dA, where d is the distance from the
    /// [`plastic_neutral_axis`](Self::plastic_neutral_axis): the moment that yields all of it.
    ///
    /// # Errors
    /// As for that axis.
    pub fn plastic_moment(&self, normal: impl IntoVertex<V>) -> Result<V::Scalar, Error> {
        self.beam.plastic_moment(normal.into_vertex().widen()).map(narrow)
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
        let stresses = self.beam.stresses(force.widen(), moment.into_vertex().widen())?;
        Ok(stresses.into_iter().map(|extremes| extremes.map(narrow)).collect())
    }
}

impl<V: Vertex> fmt::Debug for Composite<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given =
            |part: &Part| (Polygon::<V>::of(part.shape.clone()), part.modulus, part.strength);
        f.debug_tuple("Composite")
            .field(&Vec::from_iter(self.beam.parts.iter().map(given)))
            .finish()
    }
}

impl Beam {
    fn new(parts: Vec<Part>, precision: Precision) -> Result<Self> {
        let weighted = |name, weight: fn(&Part) -> f64| {
            let is_positive = |part| weight(part) > 0.0 && weight(part).is_finite();
            require(parts.iter().all(is_positive), name, "positive and finite")?;
            let each = parts.iter().map(|part| part.shape.moments.times(weight(part), precision));
            let none = Error::InvalidArgument { name: "parts", expected: "at least one part" };
            each.sum::<Result<Option<DMoments>, _>>()?.ok_or(none)?.representable(precision)
        };
        let elastic = weighted("modulus", |part| part.modulus)?;
        let plastic = weighted("strength", |part| part.strength)?;

        // A part of the beam may itself have several parts, which is what an error counts.
        let (mut all, mut owners) = (Rings::new(precision), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            let rings = part.shape.tree.rings.widened();
            all.append(&rings, 0..rings.len());
            owners.extend(rings.layout().parts().map(|_| index));
        }
        match Shape::from_drawn(all, Rule::Roles) {
            Err(Error::Overlap { edge, at } | Error::Crossing { second: edge, at, .. }) => {
                Err(Error::PartsOverlap { part: owners[edge.part], at })
            }
            _ => Ok(Self { parts, elastic, plastic }),
        }
    }

    fn plastic_axis(&self, normal: DVec2) -> Result<Line> {
        let line = self.parts[0].shape.line_along(normal)?;
        // Relative weights keep the solver's squares in range.
        let strongest = self.parts.iter().map(|part| part.strength).fold(0.0, f64::max);
        let parts = self.parts.iter().map(|part| (&part.shape.tree, part.strength / strongest));
        let (parts, mut moments) = (Vec::from_iter(parts), self.plastic);
        moments.area /= strongest;
        moments.second = moments.second.map(|moment| moment / strongest);
        Ok(level_of(&parts, &moments, line, 0.5 * moments.area, 0.0))
    }

    fn plastic_moment(&self, normal: DVec2) -> Result<f64> {
        let axis = &self.plastic_axis(normal)?;
        let each = self.parts.iter().map(|Part { shape, strength, .. }| {
            strength * absolute_moment(shape.moments, shape.clipped_moments(axis), axis)
        });
        Ok(each.sum())
    }

    fn stresses(&self, force: f64, moment: DVec2) -> Result<Vec<[f64; 2]>> {
        require(force.is_finite(), "force", "finite")?;
        require(moment.is_finite(), "moment", "finite")?;
        // The strain is force/EA + curvature·r, and its first moments are (−My, Mx).
        let Moments { anchor, offset, area, second: SecondMoments { xx, yy, xy }, .. } =
            self.elastic;
        let (coupling, alone) = (dvec2(xy / xx, xy / yy), moment.perp() / dvec2(xx, yy));
        let share = 1.0 - coupling.element_product();
        (share > 1e-10).then_some(()).ok_or(Error::TooThin)?;
        let curvature = (alone - coupling * dvec2(alone.y, alone.x)) / share;
        let strain = force / area - curvature.dot(offset);
        let extremes = |part: &Part| {
            let stress =
                |bending| part.shape.precision().round_number(part.modulus * (strain + bending));
            let stresses = part.shape.tree.extent(anchor, curvature).map(stress);
            let fits = curvature.is_finite() && DVec2::from(stresses).is_finite();
            fits.then_some(stresses).ok_or(Error::Unrepresentable)
        };
        self.parts.iter().map(extremes).collect()
    }
}
