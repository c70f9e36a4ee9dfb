//! Sums about an origin: how they join, become central moments, and prove their accuracy.

use core::ops::{Add, Sub};

use glam::DVec2;

use super::double::two_sum;
use super::number::Pair;
use super::tier::Tier;
use crate::vertex::power_of_two;

/// The largest loss factor that leaves twelve digits in `f64`. See `docs/accuracy.md`.
pub(crate) const MAX_LOSS: f64 = 1024.0;
/// The same in double-double, for a short ring.
const MAX_EXTENDED_LOSS: f64 = 1e18;
/// Moments under this may have lost terms to underflow.
pub(super) const UNDERFLOW: f64 = power_of_two(-800);

/// The integrals over a set of signed triangles that share the origin.
///
/// Every y half is negated, because [`Pair::difference`] comes out that way at no cost. The
/// signs cancel in the central moments.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums<P> {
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
    pub(super) sums: Sums<P>,
    /// As a total, the area sum with no cancellation: the size of everything that was rounded.
    pub(crate) swept: P,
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
    /// Positive on each axis whose loss factor, swept · reach² / (4 · moment), is acceptable.
    /// A moment that has cancelled to a negative fails too.
    pub(super) margin: P,
}

impl<P: Pair> Sums<P> {
    #[inline(always)]
    pub(super) fn splat(all: P) -> Self {
        Self { area: all, first: all, squares: all, product: all }
    }

    #[inline(always)]
    fn zip<Q>(self, other: Self, f: impl Fn(P, P) -> Q) -> Sums<Q> {
        Sums {
            area: f(self.area, other.area),
            first: f(self.first, other.first),
            squares: f(self.squares, other.squares),
            product: f(self.product, other.product),
        }
    }
}

impl<P: Pair> Add for Sums<P> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a + b,
        )
    }
}

impl<P: Pair> Sub for Sums<P> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(
            other,
            #[inline(always)]
            |a, b| a - b,
        )
    }
}

impl<P: Pair> Fan<P> {
    /// The same fan in another type.
    #[inline(always)]
    pub(super) fn map<Q>(self, f: impl Fn(P) -> Q) -> Fan<Q> {
        let sums = self.sums.zip(
            self.sums,
            #[inline(always)]
            |sum, _| f(sum),
        );
        Fan { sums, swept: f(self.swept), reach: f(self.reach) }
    }

    /// Joins the two fans that stand side by side in this one.
    #[inline(always)]
    pub(super) fn fold<Q: Pair>(self, halves: impl Fn(P) -> (Q, Q)) -> Fan<Q> {
        self.map(
            #[inline(always)]
            |both| halves(both).0,
        ) + self.map(
            #[inline(always)]
            |both| halves(both).1,
        )
    }

    /// The parallel-axis theorem, for a closed fan whose own origin lies at `origin`.
    #[inline(always)]
    pub(crate) fn moved(self, origin: P) -> Self {
        let Sums { area, first: own, squares, product } = self.sums;
        let first = own + origin * (area * area.constant(3.0));
        let lever = (own + first) * area.constant(2.0);
        let (squares, product) = (squares + origin * lever, product + origin.swapped() * lever);
        let sums = Sums { area, first, squares, product };
        Self { sums, swept: self.swept, reach: self.reach + origin.magnitude() }
    }

    /// The parallel-axis theorem, from the origin to the centroid, for either winding.
    #[inline(always)]
    pub(super) fn central(self, max_loss: f64) -> Central<P> {
        let Sums { area, first, squares, product } = self.sums;
        let (zero, half, sign) = (area.constant(0.0), area.constant(0.5), area.sign());
        let twelfth = sign * area.constant(1.0 / 12.0);
        let centroid = first / (area * area.constant(3.0));
        let squares = (squares - (first + first) * centroid) * twelfth;
        let product =
            (product.difference() * half - (first + first) * centroid.swapped()) * twelfth;
        let wear = self.reach * self.reach * self.swept.total();
        // Adding zero turns −0 into 0, so a padded lane ends with the bits of a single call.
        Central {
            area: area * half,
            centroid: centroid + zero,
            squares,
            product: product + zero,
            margin: squares * area.constant(4.0 * max_loss) - wear,
        }
    }
}

impl<P: Pair> Add for Fan<P> {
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

impl<T: Tier> Fan<T> {
    /// The central moments of a closed fan of so many edges, if they are good to twelve digits.
    #[inline(always)]
    pub(crate) fn measure(self, edges: usize) -> Option<Central<DVec2>> {
        Some(self.central(Self::max_loss(edges)).map(T::rounded)).filter(Central::is_proved)
    }

    /// The same if just the area is. The centroid is then as good, and the second moments are
    /// good beside those of a region that fills the reach, but may be negative.
    pub(crate) fn measure_area(self, edges: usize) -> Option<Central<DVec2>> {
        let central = self.central(0.0).map(T::rounded);
        let margin = central.area.x.abs() * Self::max_loss(edges) - self.swept.total().rounded().x;
        (margin > UNDERFLOW && central.squares.is_finite()).then_some(central)
    }

    #[inline(always)]
    fn max_loss(edges: usize) -> f64 {
        // Double-double additions are not error-free, so their error grows with their number.
        if T::EXTENDED { MAX_EXTENDED_LOSS / (1 + edges / 256) as f64 } else { MAX_LOSS }
    }
}

impl<P: Copy> Central<P> {
    #[inline(always)]
    pub(super) fn map<Q>(&self, f: impl Fn(P) -> Q) -> Central<Q> {
        Central {
            area: f(self.area),
            centroid: f(self.centroid),
            squares: f(self.squares),
            product: f(self.product),
            margin: f(self.margin),
        }
    }
}

impl Central<[DVec2; 8]> {
    #[inline(always)]
    pub(crate) fn lane(&self, lane: usize) -> Central<DVec2> {
        let Self { area, centroid, squares, product, margin } = self;
        Central { area, centroid, squares, product, margin }.map(|all| all[lane])
    }
}

impl Central<DVec2> {
    /// Whether the margin proves the figures. NaN does not.
    #[inline(always)]
    pub(crate) fn is_proved(&self) -> bool {
        (self.margin.x > UNDERFLOW) & (self.margin.y > UNDERFLOW)
    }
}

/// A sum of many fans, which keeps what each addition loses, so its error does not grow.
#[derive(Clone, Copy)]
pub(crate) struct Total<P> {
    fan: Fan<P>,
    lost: Sums<P>,
}

impl<P: Pair> Total<P> {
    /// Adds a fan to a total, or starts one.
    #[inline(always)]
    pub(crate) fn include(total: &mut Option<Self>, fan: Fan<P>) {
        *total = Some(match *total {
            Some(total) => {
                let (sums, lost) = two_sum(total.fan.sums, fan.sums);
                Self { fan: Fan { sums, ..total.fan + fan }, lost: total.lost + lost }
            }
            None => Self { fan, lost: Sums::splat(fan.swept.constant(0.0)) },
        });
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> Fan<P> {
        Fan { sums: self.fan.sums + self.lost, ..self.fan }
    }
}
