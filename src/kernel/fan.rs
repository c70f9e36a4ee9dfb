//! Sums about an origin: how they join, become central moments, and prove their accuracy.
//!
//! `docs/accuracy.md` derives the constants of the error bound.

use fearless_simd::{f64x2, f64x4, prelude::*};
use glam::DVec2;

use crate::math::{Pair, operators, power_of_two, two_sum};

/// The promised relative error, less a hundredth for the terms of second order.
pub(crate) const PROMISE: f64 = 0.99e-12;
/// The relative error of one `f64` operation.
pub(crate) const UNIT: f64 = power_of_two(-53);
/// Steps summed in plain `f64` before the sum joins a compensated total.
pub(super) const BLOCK: usize = 32;
/// Moments under this may have lost terms to underflow.
pub(super) const LEAST_MOMENT: f64 = power_of_two(-800);

/// The integrals over a set of signed triangles that share the origin.
///
/// Every y half is negated, because [`Pair::difference`] comes out that way at no cost. The
/// signs cancel in the central moments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Integrals<P> {
    /// 2 ∫ dA, in both halves.
    pub(super) area: P,
    /// 6 ∫ (x, y) dA.
    pub(super) first: P,
    /// 12 ∫ (x², y²) dA.
    pub(super) squares: P,
    /// 24 ∫ xy dA, as the difference of the halves.
    pub(super) product: P,
}

/// The triangles that a path sweeps about the origin: their sums, and what bounds the error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fan<P> {
    pub(super) sums: Integrals<P>,
    /// The area that rounding may have misplaced, in units of rounding. The two halves add.
    pub(crate) error: P,
    /// Σ |c|, of which each addition misplaces a share. In `f64` it lasts until the fan is summed.
    pub(super) gross: P,
    /// The largest |x| and |y|.
    pub(crate) reach: P,
}

/// Area, centroid and second moments about the centroid, with the proof of their accuracy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Central<P> {
    /// ∫ dA, in x. It is negative if the fan is clockwise.
    pub(crate) area: P,
    pub(crate) centroid: P,
    /// ∫ (x², y²) dA.
    pub(crate) squares: P,
    /// ∫ xy dA, in x.
    pub(crate) product: P,
    /// What the error bound leaves of the promise, on each axis. A negative moment leaves nothing.
    pub(super) margin: P,
    /// The area that rounding may have misplaced, over the promised relative error.
    pub(super) misplaced: P,
}

impl<P: Pair> Integrals<P> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn splat(all: P) -> Self {
        Self { area: all, first: all, squares: all, product: all }
    }
}

operators!(Integrals<P: Pair>:
    Add::add(a, b) = Self {
        area: a.area + b.area,
        first: a.first + b.first,
        squares: a.squares + b.squares,
        product: a.product + b.product,
    };
    Sub::sub(a, b) = a + Self { area: -b.area, first: -b.first, squares: -b.squares, product: -b.product };
);

operators!(Fan<P: Pair>:
    Add::add(a, b) = Self { sums: a.sums + b.sums, error: a.error + b.error, gross: a.gross + b.gross, reach: a.reach.larger(b.reach) };
);

impl<P: Copy> Fan<P> {
    /// The fan in another type of number.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn map<Q>(self, f: impl Fn(P) -> Q) -> Fan<Q> {
        let Integrals { area, first, squares, product } = self.sums;
        let sums =
            Integrals { area: f(area), first: f(first), squares: f(squares), product: f(product) };
        Fan { sums, error: f(self.error), gross: f(self.gross), reach: f(self.reach) }
    }
}

impl Fan<DVec2> {
    /// With an edge from `end` back to the origin. It sweeps nothing, but its start is rounded.
    pub(crate) fn closed_from(self, end: DVec2) -> Self {
        self.misplacing(Self { error: (end * end.swapped()).abs(), ..self }.summed(0).error)
    }
}

impl<S: Simd> Fan<f64x4<S>> {
    /// Joins the two fans that stand side by side in this one.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn halves_joined(self) -> Fan<f64x2<S>> {
        let halves = self.map(f64x4::split);
        halves.map(|both| both.0) + halves.map(|both| both.1)
    }
}

impl<P: Pair> Fan<P> {
    /// The parallel-axis theorem, for a closed fan whose own origin lies at `origin`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn moved(self, origin: P) -> Self {
        let Integrals { area, first: own, squares, product } = self.sums;
        let first = own + origin * (area * area.constant(3.0));
        let lever = (own + first) * area.constant(2.0);
        let (squares, product) = (squares + origin * lever, product + origin.swapped() * lever);
        let sums = Integrals { area, first, squares, product };
        // The shift has roundings of its own, and a small fan's errors act at its full distance.
        let (error, gross) = (self.error + self.error, self.gross + self.gross);
        Self { sums, error, gross, reach: self.reach + origin.magnitude() }
    }

    /// Turns a tracer's Σ |products| into the error of `f64` sums that took so many `additions`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn summed(self, additions: usize) -> Self {
        // Seven roundings lie in a term and in `central`, and two additions may be to come.
        let error = self.error * self.error.constant(3.5 + 0.36 * f64::from(additions as i32 + 9));
        Self { error, gross: error.constant(0.0), ..self }
    }

    /// As [`summed`](Self::summed), with a bound that takes a tenth more time to find. The additions
    /// round by Σ |c|, which for spikes is far less than Σ |products|.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn summed_sharply(self, additions: usize) -> Self {
        // Each half of `gross` holds all of it.
        let factor = self.error.constant(0.18 * f64::from(additions as i32 + 9));
        let error = self.error * self.error.constant(3.5) + self.gross * factor;
        Self { error, gross: error.constant(0.0), ..self }
    }

    /// With more area that the caller's own rounding may have misplaced.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn misplacing(self, area: P) -> Self {
        Self { error: self.error + area, ..self }
    }

    /// The parallel-axis theorem, from the origin to the centroid, for a closed fan of either winding.
    /// The count of its `edges` matters only in double-double.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn central(self, edges: usize) -> Central<P> {
        let misplaced = if P::EXTENDED {
            let error = self.error.total() + self.gross * self.gross.constant(edges as f64 + 16.0);
            error * error.constant(8.0 * UNIT * UNIT / PROMISE)
        } else {
            self.error.total() * self.error.constant(UNIT / PROMISE)
        };
        let Integrals { area, first, squares, product } = self.sums;
        let (zero, half, sign) = (area.constant(0.0), area.constant(0.5), area.sign());
        let twelfth = sign * area.constant(1.0 / 12.0);
        let centroid = first / (area * area.constant(3.0));
        let squares = (squares - (first + first) * centroid) * twelfth;
        let product =
            (product.difference() * half - (first + first) * centroid.swapped()) * twelfth;
        // At least the distance from the centroid to any vertex, and 1.085 times the reach.
        let lever = self.reach * area.constant(1.085) + centroid.magnitude() * area.constant(0.92);
        // Adding zero turns −0 into 0.
        Central {
            area: area * half,
            centroid: centroid + zero,
            squares,
            product: product + zero,
            margin: squares - lever * lever * misplaced,
            misplaced,
        }
    }
}

impl<P: Copy> Central<P> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn map<Q>(&self, f: impl Fn(P) -> Q) -> Central<Q> {
        Central {
            area: f(self.area),
            centroid: f(self.centroid),
            squares: f(self.squares),
            product: f(self.product),
            margin: f(self.margin),
            misplaced: f(self.misplaced),
        }
    }
}

impl Central<DVec2> {
    /// Whether the margin proves the figures. NaN does not.
    #[inline]
    pub(crate) fn is_proved(&self) -> bool {
        (self.margin.x > LEAST_MOMENT) & (self.margin.y > LEAST_MOMENT)
    }

    /// Whether the errors of the second moments are within the promise for these larger ones.
    pub(crate) fn is_proved_beside(&self, squares: DVec2) -> bool {
        Self { margin: self.margin - self.squares + squares, ..*self }.is_proved()
    }

    /// The bounds on the errors of `squares`.
    pub(crate) fn bounds(&self) -> DVec2 {
        (self.squares - self.margin) * PROMISE
    }

    /// By what factor the bound exceeds the promise.
    pub(crate) fn shortfall(&self) -> f64 {
        let ratios = (self.bounds() / self.squares).abs() / PROMISE;
        if ratios.is_finite() { ratios.max_element() } else { f64::INFINITY }
    }
}

/// A sum of many fans, whose error does not grow with their number.
#[derive(Clone, Copy)]
pub(crate) struct Total<P> {
    fan: Fan<P>,
    /// What rounding has taken from the fan's sums.
    lost: Integrals<P>,
}

impl<P: Pair> Total<P> {
    /// Adds a fan to a total, or starts one.
    pub(crate) fn include(total: &mut Option<Self>, fan: Fan<P>) {
        let Some(total) = total else {
            return *total = Some(Self { fan, lost: Integrals::splat(fan.error.constant(0.0)) });
        };
        let (sums, lost) = two_sum(total.fan.sums, fan.sums);
        *total = Self { fan: Fan { sums, ..total.fan + fan }, lost: total.lost + lost };
    }

    pub(crate) fn sum(&self) -> Fan<P> {
        // Three more roundings add under a sixth to the least factor in `summed`.
        let error = self.fan.error * self.fan.error.constant(7.0 / 6.0);
        Fan { sums: self.fan.sums + self.lost, error, ..self.fan }
    }
}
