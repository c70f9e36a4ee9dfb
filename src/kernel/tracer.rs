//! The edge integrals, for any kind of number.

use core::ops::{Add, Sub};

use super::number::{Number, Real, Xy};

/// The integrals over a fan of triangles about the origin, each counted with its sign.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums<N> {
    /// 2 ∫ dA.
    pub(crate) area: N,
    /// 6 ∫ (x, y) dA.
    pub(crate) first: Xy<N>,
    /// 12 ∫ (x², y²) dA.
    pub(crate) squares: Xy<N>,
    /// 24 ∫ xy dA.
    pub(crate) product: N,
}

/// What bounds the rounding error of some [`Sums`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wear<N> {
    /// The area sum with no cancellation: the size of everything that was rounded.
    pub(crate) swept: N,
    /// The largest |x| and |y|.
    pub(crate) reach: Xy<N>,
}

/// The arm of a planimeter: it follows a path, and sums over the triangles that it sweeps.
///
/// By Green's theorem, an integral over a region is the sum of the integrals over the signed
/// triangles (0, a, b), one for each edge a → b. With c = a × b these are
///
/// ```text
///  2 ∫ 1  = c                   12 ∫ x² = c (ax² + ax bx + bx²)
///  6 ∫ x  = c (ax + bx)         24 ∫ xy = c (2 ax ay + ax by + bx ay + 2 bx by)
/// ```
///
/// The terms in b alone are those in a alone of the next edge. So each vertex is taken once,
/// with the weight w = c + c′ of its two edges, and with u = w a + c b the terms become
///
/// ```text
/// c,    w a,    ax ux,    ay uy,    ax uy + ay ux.
/// ```
///
/// c is computed as a × (b − a), whose products are small when the edge is short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tracer<N> {
    at: Xy<N>,
    /// c of the edge that led here.
    arrival: N,
    pub(super) sums: Sums<N>,
    pub(super) wear: Wear<N>,
}

impl<N: Number> Tracer<N> {
    #[inline(always)]
    pub(crate) fn new(start: Xy<N>) -> Self {
        // Adding −0 changes nothing, so the compiler drops the first additions.
        let zero = start.x.constant(-0.0);
        let wear = Wear { swept: zero, reach: start.magnitude() };
        Self { at: start, arrival: zero, sums: Sums::splat(zero), wear }
    }

    #[inline(always)]
    pub(crate) fn line_to(&mut self, b: Xy<N>) {
        let a = self.at;
        let products = a * (b - a).swapped();
        let c = products.x - products.y;
        let weighted = a * (c + self.arrival);
        self.sums.area = self.sums.area + c;
        self.leave_vertex(weighted, weighted + b * c);
        self.wear.swept = self.wear.swept + products.magnitude().sum();
        self.wear.reach = self.wear.reach.larger(b.magnitude());
        (self.at, self.arrival) = (b, c);
    }

    #[inline(always)]
    fn leave_vertex(&mut self, weighted: Xy<N>, u: Xy<N>) {
        self.sums.first = self.sums.first + weighted;
        self.sums.squares = self.sums.squares + self.at * u;
        self.sums.product = self.sums.product + (self.at * u.swapped()).sum();
    }

    /// Takes the last vertex, which no edge leaves.
    #[inline(always)]
    pub(crate) fn finish(mut self) -> (Sums<N>, Wear<N>) {
        let weighted = self.at * self.arrival;
        self.leave_vertex(weighted, weighted);
        (self.sums, self.wear)
    }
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
    pub(crate) fn splat(all: N) -> Self {
        Self { area: all, first: Xy::splat(all), squares: Xy::splat(all), product: all }
    }

    /// The parallel-axis theorem, from the origin to the centroid. Clockwise fans come out
    /// positive too.
    #[inline(always)]
    pub(crate) fn central(self) -> Central<N> {
        let number = |value| self.area.constant(value);
        let thrice = self.area * number(3.0);
        let centroid = Xy { x: self.first.x / thrice, y: self.first.y / thrice };
        let twice = centroid + centroid;
        let sign = self.area.sign();
        let twelfth = sign * number(1.0 / 12.0);
        Central {
            area: self.area * (sign * number(0.5)),
            centroid,
            squares: (self.squares - self.first * twice) * twelfth,
            product: (self.product * number(0.5) - self.first.x * twice.y) * twelfth,
        }
    }

    /// The parallel-axis theorem, for a closed fan whose own origin lies at `origin`.
    #[inline(always)]
    pub(super) fn moved(self, origin: Xy<N>) -> Self {
        let shift = origin * (self.area * self.area.constant(3.0));
        let first = self.first + shift;
        let lever = (self.first + first) * self.area.constant(2.0);
        Self {
            area: self.area,
            first,
            squares: self.squares + origin * lever,
            product: self.product + (origin * lever.swapped()).sum(),
        }
    }
}

impl<N: Copy> Sums<N> {
    #[inline(always)]
    pub(super) fn map<M>(self, f: impl Fn(N) -> M) -> Sums<M> {
        Sums {
            area: f(self.area),
            first: Xy { x: f(self.first.x), y: f(self.first.y) },
            squares: Xy { x: f(self.squares.x), y: f(self.squares.y) },
            product: f(self.product),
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

impl<N: Number> Wear<N> {
    #[inline(always)]
    pub(super) fn joined(self, other: Self) -> Self {
        Self { swept: self.swept + other.swept, reach: self.reach.larger(other.reach) }
    }

    /// Positive on each axis where the loss factor, swept · reach² / (4 · moment), is
    /// under `max_loss`. A moment that has cancelled to a negative fails too.
    #[inline(always)]
    pub(super) fn margin(self, central: &Central<N>, max_loss: f64) -> Xy<N> {
        central.squares * self.swept.constant(4.0 * max_loss) - self.reach * self.reach * self.swept
    }
}

impl<N: Real> Central<N> {
    #[inline(always)]
    pub(super) fn rounded(self) -> Central<f64> {
        Central {
            area: self.area.rounded(),
            centroid: self.centroid.rounded().into(),
            squares: self.squares.rounded().into(),
            product: self.product.rounded(),
        }
    }
}
