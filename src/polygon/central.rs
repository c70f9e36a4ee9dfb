//! Central moments of any order, and what follows from them.

use glam::DVec2;
use smallvec::SmallVec;

use super::Polygon;
use crate::boundary::tolerance;
use crate::error::{Error, require};
use crate::kernel::{MAX_ORDER, cubes, cubes_suffice, power_count, powers};
use crate::math::{DoubleDouble, Precision, UNDERFLOW, Vertex, Xy, two_sum};
use crate::moments::{Moments, Tensor};
use crate::simd::{Level, Simd, best, dispatch};

/// The integrals ∫ (x − cx)ᵖ (y − cy)ᵠ dA of a region, up to some order p + q.
///
/// See [`Polygon::central_moments`] for an example. They are `f64` in either precision, since high
/// powers soon leave the range of `f32`.
#[derive(Clone, Debug, PartialEq)]
pub struct CentralMoments {
    order: usize,
    area: f64,
    tensor: Tensor,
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
            2 => [self.tensor.xx, self.tensor.xy, self.tensor.yy][q],
            order => self.higher[power_count(order - 1) + q],
        })
    }

    /// Hu's seven invariants (1962), as in OpenCV; `None` if the order is under 3.
    ///
    /// No move, turn or scaling changes them, and a mirror changes only the sign of the last.
    #[doc(alias("shape matching", "invariants"))]
    pub fn hu(&self) -> Option<[f64; 7]> {
        let (square, root) = (self.area * self.area, libm::sqrt(self.area));
        let Tensor { xx, yy, xy } = self.tensor.map(|moment| moment / square);
        let [xxx, xxy, xyy, yyy] = self.higher.first_chunk()?.map(|moment| moment / square / root);
        // The moments of z², z³ and z²z̄, for z = x + iy (Flusser, 2000). `rotate` multiplies them.
        let (second, third, mixed) = (
            DVec2::new(xx - yy, 2.0 * xy),
            DVec2::new(xxx - 3.0 * xyy, 3.0 * xxy - yyy),
            DVec2::new(xxx + xyy, xxy + yyy),
        );
        let (squared, cubed) = (mixed.rotate(mixed), mixed.rotate(mixed).rotate(mixed));
        let [second_size, third_size, mixed_size] =
            [second, third, mixed].map(DVec2::length_squared);
        Some([
            xx + yy,
            second_size,
            third_size,
            mixed_size,
            cubed.dot(third),
            squared.dot(second),
            cubed.perp_dot(third),
        ])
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
        let Moments { anchor, offset, area, tensor, .. } = self.moments;
        let size = self.tree.bounds[1] - self.tree.bounds[0];
        match self.tree.lone_ring() {
            Some(ring) if order == 3 && cubes_suffice(ring.len(), size, area) => {
                let sums =
                    dispatch!(Level::baseline(), simd => cubes(simd, ring, [anchor, offset]));
                Ok(CentralMoments { order, area, tensor, higher: sums.into() })
            }
            _ => self.powers(order),
        }
    }

    #[inline(never)]
    fn powers(&self, order: usize) -> Result<CentralMoments, Error> {
        const COUNT: usize = power_count(MAX_ORDER);
        require(order <= MAX_ORDER, "order", "at most 12")?;
        let (Moments { area, tensor, .. }, [least, greatest]) = (self.moments, self.tree.bounds);
        let scales = (0..order).fold(DVec2::splat(area), |scales, _| scales * (greatest - least));
        let is_in_range =
            scales.min_element() > UNDERFLOW && scales.max_element() < 1.0 / UNDERFLOW;
        let higher = match order {
            ..3 => SmallVec::new(),
            _ if !is_in_range => return Err(Error::Unrepresentable),
            3 => dispatch!(best(), simd => self.sums::<_, 4>(simd, 3)).into(),
            _ => dispatch!(best(), simd => self.sums::<_, COUNT>(simd, order))
                [..power_count(order)]
                .into(),
        };
        Ok(CentralMoments { order, area, tensor, higher })
    }

    #[inline(always)]
    fn sums<S: Simd, const COUNT: usize>(&self, simd: S, order: usize) -> [f64; COUNT] {
        let Moments { anchor, offset, area, .. } = self.moments;
        powers(simd, self.rings(), two_sum(anchor, offset).into(), area, order)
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
        let degree = terms.iter().map(|&(_, p, q)| p.saturating_add(q)).max().unwrap_or(0);
        let is_finite = terms.iter().all(|term| term.0.widen().is_finite());
        require(degree <= MAX_ORDER - 2 && is_finite, "terms", "finite, and of degree at most 10")?;
        let power = |base: f64, exponent| (0..exponent).fold(1.0, |power, _| power * base);
        for at in self.edges().flat_map(|[a, b]| [a.widen(), a.widen().midpoint(b.widen())]) {
            let values = terms.iter().map(|&(c, p, q)| c.widen() * power(at.x, p) * power(at.y, q));
            let (density, size) = values
                .fold((0.0, 0.0), |(sum, size), value: f64| (sum + value, size + value.abs()));
            // One that is meant to be zero there may be a few roundings under.
            if density < -tolerance::at::<V>(size) * degree as f64 {
                return Err(Error::InvalidDensity { at, density });
            }
        }

        // Far from the origin, the terms cancel as they move to the centroid.
        let (Moments { anchor, offset, .. }, width) = (self.moments, degree + 1);
        let center = Xy::<DoubleDouble>::from(anchor) + offset.into();
        let mut about: SmallVec<[DoubleDouble; 9]> = smallvec::smallvec![0.0.into(); width * width];
        terms
            .iter()
            .for_each(|&(c, p, q)| about[p * width + q] = about[p * width + q] + c.widen().into());
        for (shift, step, across) in [(center.x, width, 1), (center.y, 1, width)] {
            // Horner's scheme, repeated, along each line of coefficients.
            for (line, first) in
                (0..degree).flat_map(|line| (0..degree - line).map(move |first| (line, first)))
            {
                for index in (first..degree - line).rev().map(|power| line * across + power * step)
                {
                    about[index] = about[index] + shift * about[index + step];
                }
            }
        }
        let central = self.central_moments(degree + 2)?;
        let integral = |(i, j)| -> f64 {
            let row = |p: usize| {
                (0..width - p)
                    .filter_map(|q| Some(about[p * width + q].high * central.get(p + i, q + j)?))
                    .sum::<f64>()
            };
            (0..width).map(row).sum()
        };
        let [mass, x, y, xx, yy, xy] =
            [(0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (1, 1)].map(integral);
        (mass + xx + yy).is_finite().then_some(()).ok_or(Error::Unrepresentable)?;
        let shift = DVec2::new(x, y) / mass;
        let tensor = Tensor { xx, yy, xy } + Tensor::of_point(shift) * -mass;
        let body = Moments::anchored(anchor, offset + shift, mass, tensor);
        require(
            body.possible().is_ok(),
            "terms",
            "a density that has mass and is nowhere negative",
        )?;
        body.representable()
    }
}
