//! Central moments of any order, and what follows from them.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::{Polygon, Shape};
use crate::error::{Error, Result, require};
use crate::kernel::{ForEachPath, MAX_ORDER, cubes, cubes_suffice, power_count, powers};
use crate::math::{DoubleDouble, UNDERFLOW, Vertex, Widen, Xy, edges, two_sum, with_slice};
use crate::moments::{DMoments, Moments, SecondMoments};

/// The integrals ∫ (x − cx)ᵖ (y − cy)ᵠ dA of a region, up to some order p + q.
///
/// See [`Polygon::central_moments`] for an example. They are `f64` in either precision, since high
/// powers soon leave the range of `f32`.
#[derive(Clone, Debug, PartialEq)]
pub struct CentralMoments {
    order: usize,
    area: f64,
    second: SecondMoments,
    /// From the third order on, by order and then by q.
    higher: SmallVec<[f64; 4]>,
}

impl CentralMoments {
    /// The highest order that can be asked for: 12.
    pub const MAX_ORDER: usize = MAX_ORDER;

    /// ∫ (x − cx)ᵖ (y − cy)ᵠ dA; `None` if p + q is over the order that was asked for.
    pub fn get(&self, p: usize, q: usize) -> Option<f64> {
        Some(match p.checked_add(q).filter(|&order| order <= self.order)? {
            0 => self.area,
            1 => 0.0,
            2 => [self.second.xx, self.second.xy, self.second.yy][q],
            order => self.higher[power_count(order - 1) + q],
        })
    }

    /// Hu's seven invariants (1962), as in OpenCV; `None` if the order is under 3.
    ///
    /// No move, turn or scaling changes them, and a mirror changes only the sign of the last.
    #[doc(alias("shape matching", "invariants"))]
    pub fn hu(&self) -> Option<[f64; 7]> {
        let (square, root) = (self.area * self.area, libm::sqrt(self.area));
        let SecondMoments { xx, yy, xy } = self.second.map(|moment| moment / square);
        let [xxx, xxy, xyy, yyy] = self.higher.first_chunk()?.map(|moment| moment / square / root);
        // The moments of z², z³ and z²z̄, for z = x + iy (Flusser, 2000). `rotate` multiplies them.
        let second = DVec2::new(xx - yy, 2.0 * xy);
        let third = DVec2::new(xxx - 3.0 * xyy, 3.0 * xxy - yyy);
        let mixed = DVec2::new(xxx + xyy, xxy + yyy);
        let (squared, cubed) = (mixed.rotate(mixed), mixed.rotate(mixed).rotate(mixed));
        let [a, b, c] = [second, third, mixed].map(DVec2::length_squared);
        Some([xx + yy, a, b, c, cubed.dot(third), squared.dot(second), cubed.perp_dot(third)])
    }
}

impl<V: Vertex> Polygon<V> {
    /// Every ∫ (x − cx)ᵖ (y − cy)ᵠ dA with p + q up to `order`, in closed form. O(n·order²).
    ///
    /// Up to order 2 they are those of [`moments`](Self::moments). Beyond it, the error is under
    /// (p + q + 1) × 1e-12 × A·XᵖYᵠ, where X and Y are the greatest |x − cx| and |y − cy|.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the order is over 12, and [`Error::Unrepresentable`] if such
    /// powers of the size leave the range of `f64`.
    ///
    /// ```
    /// let wedge = planimeter::Polygon::new([[0, 0], [30, 0], [0, 3]])?;
    /// let moments = wedge.central_moments(3)?;
    /// assert_eq!((moments.get(3, 0).map(f64::round), moments.get(3, 1)), (Some(9000.), None));
    /// assert!(moments.hu().is_some());
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    #[doc(alias("image moments", "skewness", "higher moments", "Hu"))]
    pub fn central_moments(&self, order: usize) -> Result<CentralMoments, Error> {
        self.shape.central_moments(order)
    }

    /// The exact moments of a body whose density is Σ c·xᵖyᵠ, given as terms (c, p, q). O(n·degree²).
    ///
    /// The `area` of the result is the mass. The error is that of
    /// [`central_moments`](Self::central_moments), times the density's terms about the centroid.
    ///
    /// # Errors
    /// [`Error::InvalidDensity`] if the density is negative at a vertex or the middle of an edge.
    /// It is not sampled elsewhere, and where it is negative there it counts against the rest.
    /// [`Error::InvalidArgument`] if that leaves moments which no body has, or if a coefficient is
    /// not finite or a degree is over 10. [`Error::Unrepresentable`] if a figure overflows.
    ///
    /// ```
    /// // A bar that grows denser along x, as 1 + 2x.
    /// let bar = planimeter::Polygon::rectangle([0f32, 0.], [3., 1.])?;
    /// let body = bar.moments_with_density(&[(1., 0, 0), (2., 1, 0)])?;
    /// assert_eq!((body.area(), body.centroid().x), (12., 1.875));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("graded", "polynomial density"))]
    pub fn moments_with_density(
        &self,
        terms: &[(V::Scalar, usize, usize)],
    ) -> Result<Moments<V>, Error> {
        let term = |index: usize| (terms[index].0.widen(), terms[index].1, terms[index].2);
        self.shape.moments_with_density(terms.len(), &term).map(Moments::cast)
    }
}

impl Shape {
    fn central_moments(&self, order: usize) -> Result<CentralMoments> {
        let (Moments { anchor, offset, area, second, .. }, size) =
            (self.moments, self.tree.bounds.size());
        let higher = match self.tree.lone_ring() {
            Some(ring) if order == 3 && cubes_suffice(ring.len(), size, area) => {
                with_slice!(ring, slice => cubes(slice, [anchor, offset])).into()
            }
            _ => self.powers(order)?,
        };
        Ok(CentralMoments { order, area, second, higher })
    }

    #[inline(never)]
    fn powers(&self, order: usize) -> Result<SmallVec<[f64; 4]>> {
        require(order <= MAX_ORDER, "order", "at most 12")?;
        let Moments { anchor, offset, area, .. } = self.moments;
        let mut higher = smallvec![0.0; power_count(order)];
        if order >= 3 {
            let scales =
                (0..order).fold(DVec2::splat(area), |scales, _| scales * self.tree.bounds.size());
            if !(scales.min_element() > UNDERFLOW && scales.max_element() < 1.0 / UNDERFLOW) {
                return Err(Error::Unrepresentable);
            }
            let origin = two_sum(anchor, offset).into();
            let paths: ForEachPath =
                &|add| self.tree.for_each_path(&mut |path| add(&path.from, path.vertices));
            powers(paths, &origin, area, order, &mut higher);
        }
        Ok(higher)
    }

    /// `term` gives each of `count` terms by its index.
    fn moments_with_density(
        &self,
        count: usize,
        term: &dyn Fn(usize) -> (f64, usize, usize),
    ) -> Result<DMoments> {
        let (terms, rings) = ((0..count).map(term), self.tree.rings.widened());
        let degree = terms.clone().map(|(_, p, q)| p.saturating_add(q)).max().unwrap_or(0);
        let is_finite = terms.clone().all(|term| term.0.is_finite());
        require(degree <= MAX_ORDER - 2 && is_finite, "terms", "finite, and of degree at most 10")?;
        let power = |base: f64, exponent| (0..exponent).fold(1.0, |power, _| power * base);
        for at in rings.iter().flat_map(edges).flat_map(|[a, b]| [a, a.midpoint(b)]) {
            let values = terms.clone().map(|(c, p, q)| c * power(at.x, p) * power(at.y, q));
            let (density, size) = values
                .fold((0.0, 0.0), |(sum, size), value: f64| (sum + value, size + value.abs()));
            // One that is meant to be zero there may be a few roundings under.
            if density < -self.precision().tolerance(size) * degree as f64 {
                return Err(Error::InvalidDensity { at, density });
            }
        }

        // Far from the origin, the terms cancel as they move to the centroid.
        let (Moments { anchor, offset, .. }, width) = (self.moments, degree + 1);
        let center = Xy::<DoubleDouble>::from(anchor) + offset.into();
        let mut about: SmallVec<[DoubleDouble; 9]> = smallvec![0.0.into(); width * width];
        terms.clone().for_each(|(c, p, q)| about[p * width + q] = about[p * width + q] + c.into());
        for (shift, step, across) in [(center.x, width, 1), (center.y, 1, width)] {
            // Horner's scheme, repeated, along each line of coefficients.
            for line in 0..degree {
                for power in (0..degree - line).flat_map(|first| (first..degree - line).rev()) {
                    let index = line * across + power * step;
                    about[index] = about[index] + shift * about[index + step];
                }
            }
        }
        let central = self.central_moments(degree + 2)?;
        let integral = |(i, j)| -> f64 {
            let term =
                |p: usize, q: usize| Some(about[p * width + q].high * central.get(p + i, q + j)?);
            (0..width).map(|p| (0..width - p).filter_map(|q| term(p, q)).sum::<f64>()).sum()
        };
        let [mass, x, y, xx, yy, xy] =
            [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1)].map(integral);
        (mass + xx + yy).is_finite().then_some(()).ok_or(Error::Unrepresentable)?;
        let shift = DVec2::new(x, y) / mass;
        let second = SecondMoments { xx, yy, xy } + SecondMoments::of_point(shift) * -mass;
        let body = Moments::anchored(anchor, offset + shift, mass, second);
        let expected = "a density that has mass and is nowhere negative";
        require(body.possible().is_ok(), "terms", expected)?;
        body.representable(self.precision())
    }
}
