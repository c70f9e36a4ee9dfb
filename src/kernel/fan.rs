//! Sums about an origin: how they join, become central moments, and prove their accuracy.

use core::ops::{Add, Sub};

use super::number::{Number, Real, Xy};
use crate::vertex::power_of_two;

/// The largest loss factor that leaves twelve digits in `f64`. See `docs/accuracy.md`.
pub(crate) const MAX_LOSS: f64 = 1024.0;
/// The same in double-double, for a short ring.
const MAX_EXTENDED_LOSS: f64 = 1e18;
/// Moments under this may have lost terms to underflow.
pub(super) const UNDERFLOW: f64 = power_of_two(-800);

/// The integrals over a set of signed triangles that share the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums<N> {
    /// 2 ∫ dA.
    pub(crate) area: N,
    /// 6 ∫ (x, y) dA.
    pub(super) first: Xy<N>,
    /// 12 ∫ (x², y²) dA.
    pub(super) squares: Xy<N>,
    /// 24 ∫ xy dA.
    pub(super) product: N,
}

/// The triangles that a path sweeps about the origin: their sums, and what bounds the error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fan<N> {
    pub(crate) sums: Sums<N>,
    /// The area sum with no cancellation: the size of everything that was rounded.
    pub(crate) swept: N,
    /// The largest |x| and |y|.
    pub(crate) reach: Xy<N>,
}

/// Area, centroid and second moments about the centroid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Central<N> {
    pub(crate) area: N,
    pub(crate) centroid: Xy<N>,
    /// ∫ (x², y²) dA.
    pub(crate) squares: Xy<N>,
    /// ∫ xy dA.
    pub(crate) product: N,
}

impl<N: Number> Sums<N> {
    #[inline(always)]
    pub(super) fn splat(all: N) -> Self {
        Self { area: all, first: Xy::splat(all), squares: Xy::splat(all), product: all }
    }

    #[inline(always)]
    pub(super) fn map<M>(self, f: impl Fn(N) -> M + Copy) -> Sums<M> {
        let (first, squares) = (self.first.map(f), self.squares.map(f));
        Sums { area: f(self.area), first, squares, product: f(self.product) }
    }

    /// The parallel-axis theorem, from the origin to the centroid, for either winding.
    #[inline(always)]
    pub(super) fn central(self) -> Central<N> {
        let Self { area, first, squares, product } = self;
        let (zero, half, sign) = (area.constant(0.0), area.constant(0.5), area.sign());
        let (thrice, twelfth) = (area * area.constant(3.0), sign * area.constant(1.0 / 12.0));
        let centroid = Xy { x: first.x / thrice, y: first.y / thrice };
        let twice = centroid + centroid;
        // Adding zero turns −0 into 0, so a padded lane ends with the bits of a single call.
        Central {
            area: area * (sign * half),
            centroid: centroid + Xy::splat(zero),
            squares: (squares - first * twice) * twelfth,
            product: (product * half - first.x * twice.y) * twelfth + zero,
        }
    }
}

macro_rules! termwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<N: Number> $operator for Sums<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self {
                    area: self.area.$method(other.area),
                    first: self.first.$method(other.first),
                    squares: self.squares.$method(other.squares),
                    product: self.product.$method(other.product),
                }
            }
        }
    )*};
}

termwise!(Add add, Sub sub);

impl<N: Number> Add for Fan<N> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            sums: self.sums + other.sums,
            swept: self.swept + other.swept,
            reach: self.reach.larger(other.reach),
        }
    }
}

impl<N: Number> Fan<N> {
    #[inline(always)]
    pub(super) fn map<M>(self, f: impl Fn(N) -> M + Copy) -> Fan<M> {
        Fan { sums: self.sums.map(f), swept: f(self.swept), reach: self.reach.map(f) }
    }

    /// The parallel-axis theorem, for a closed fan whose own origin lies at `origin`.
    #[inline(always)]
    pub(super) fn moved(self, origin: Xy<N>) -> Self {
        let Sums { area, first: own, squares, product } = self.sums;
        let first = own + origin * (area * area.constant(3.0));
        let lever = (own + first) * area.constant(2.0);
        let squares = squares + origin * lever;
        let product = product + (origin * lever.swapped()).sum();
        let sums = Sums { area, first, squares, product };
        Self { sums, swept: self.swept, reach: self.reach + origin.magnitude() }
    }

    /// Positive on each axis whose loss factor, swept · reach² / (4 · moment), is under
    /// `max_loss`. A moment that has cancelled to a negative fails too.
    #[inline(always)]
    pub(super) fn margin(&self, central: &Central<N>, max_loss: f64) -> Xy<N> {
        central.squares * self.swept.constant(4.0 * max_loss) - self.reach * self.reach * self.swept
    }
}

/// Whether a [margin](Fan::margin) proves the result. NaN does not.
#[inline(always)]
pub(super) fn is_proof(margin: Xy<f64>) -> bool {
    (margin.x > UNDERFLOW) & (margin.y > UNDERFLOW)
}

impl<N: Real> Fan<N> {
    /// The central moments of a closed fan of so many edges, if they are good to twelve digits.
    #[inline(always)]
    pub(crate) fn measure(self, edges: usize) -> Option<Central<f64>> {
        // Double-double sums are not split into blocks, so their error grows with their length.
        let max_loss =
            if N::EXTENDED { MAX_EXTENDED_LOSS / (1 + edges / 256) as f64 } else { MAX_LOSS };
        let central = self.sums.central();
        is_proof(self.margin(&central, max_loss).map(N::rounded)).then(|| central.map(N::rounded))
    }
}

impl<N: Number> Central<N> {
    #[inline(always)]
    pub(super) fn map<M>(self, f: impl Fn(N) -> M + Copy) -> Central<M> {
        let (centroid, squares) = (self.centroid.map(f), self.squares.map(f));
        Central { area: f(self.area), centroid, squares, product: f(self.product) }
    }
}
