//! The edge integrals, for any kind of number.

use glam::{DVec2, dvec2};

use super::fan::{Fan, Integrals};
use crate::math::{Number, Pair, Xy};

/// The arm of a planimeter: it follows a path, and sums over the triangles that it sweeps.
///
/// By Green's theorem, an integral over a region is the sum of the integrals over the signed
/// triangles (0, a, b), one for each edge a → b. With c = a × b these are
///
/// ```text
///  2 ∫ 1 = c                   12 ∫ x² = c (ax² + ax bx + bx²)
///  6 ∫ x = c (ax + bx)         24 ∫ xy = c (2 ax ay + ax by + ay bx + 2 bx by)
/// ```
///
/// The terms in b alone are the next edge's terms in a alone. So each vertex a is taken once,
/// with the weight w = c + c′ of its two edges, and with u = w a + c b the terms become
///
/// ```text
/// c,    w ax,    ax ux,    ax uy + ay ux.
/// ```
///
/// c is computed as a × (b − a), whose two products are small when the edge is short.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tracer<P> {
    pub(super) at: P,
    /// c′, of the edge that led here.
    arrival: P,
    pub(super) fan: Fan<P>,
}

impl<P: Pair> Tracer<P> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn new(start: P) -> Self {
        // Adding −0 changes nothing, so the compiler may drop the first additions.
        let (zero, gross) = (start.constant(-0.0), start.constant(0.0));
        let fan =
            Fan { sums: Integrals::splat(zero), error: zero, gross, reach: start.magnitude() };
        Self { at: start, arrival: zero, fan }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn line_to(&mut self, b: P) {
        self.advance(b, self.at * b.minus(self.at).swapped(), b.magnitude());
    }

    /// As [`line_to`](Self::line_to) where `counts` is 1. Where it is 0, the edge sweeps nothing.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn line_or_move_to(&mut self, b: P, counts: P) {
        self.advance(b, (self.at * counts) * b.minus(self.at).swapped(), b.magnitude() * counts);
    }

    /// `products` are the two of c.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn advance(&mut self, b: P, products: P, reach: P) {
        let c = products.difference();
        let weighted = self.at * (c + self.arrival).opposed();
        self.leave_vertex(weighted, weighted + b * c, products);
        self.fan.sums.area = self.fan.sums.area + c;
        self.fan.gross = self.fan.gross + c.magnitude();
        self.fan.reach = self.fan.reach.larger(reach);
        (self.at, self.arrival) = (b, c);
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn leave_vertex(&mut self, weighted: P, u: P, products: P) {
        let (a, Fan { sums, error, .. }) = (self.at, &mut self.fan);
        sums.first = sums.first + weighted;
        sums.squares = sums.squares + a * u;
        sums.product = sums.product + a.swapped() * u;
        *error = *error + products.magnitude();
    }

    /// Hands over the sums so far and starts them afresh, so that they stay short.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn take_sums(&mut self) -> Integrals<P> {
        self.fan.sums.area = self.fan.sums.area.opposed();
        core::mem::replace(&mut self.fan.sums, Integrals::splat(self.at.constant(-0.0)))
    }

    /// Returns to the origin. That edge has c = 0, but counts in the error, since its start is rounded.
    ///
    /// The fan's error is then Σ |products|, until it is [`summed`](Fan::summed).
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn finish(self) -> Fan<P> {
        self.stop(self.at * self.at.swapped())
    }

    /// Stops where another tracer takes over, so that there is no edge back to the origin.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn hand_over(self) -> Fan<P> {
        self.stop(self.at.constant(-0.0))
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn stop(mut self, products: P) -> Fan<P> {
        let weighted = self.at * self.arrival.opposed();
        self.leave_vertex(weighted, weighted, products);
        self.fan.sums.area = self.fan.sums.area.opposed();
        self.fan
    }

    /// The fan of one edge of a path. The caller accounts for the reach of the path's start, and for
    /// the error of returning from its end.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn triangle(a: P, b: P) -> Fan<P> {
        let mut tracer = Self::new(a);
        tracer.line_to(b);
        Fan { reach: b.magnitude(), ..tracer.hand_over() }
    }
}

impl<N: Number> Fan<Xy<N>> {
    /// Merges the halves that are only ever read together, which frees registers.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(super) fn compact(&mut self) {
        let Self { sums: Integrals { area, product, .. }, error, .. } = self;
        *area = area.opposed();
        *product = Xy { x: product.x - product.y, y: product.y.constant(-0.0) };
        *error = Xy { x: error.x + error.y, y: error.y.constant(-0.0) };
    }
}

/// The integrals up to first order, over edges that need not form a path.
#[derive(Clone, Copy, Default)]
pub(crate) struct Triangles {
    pub(crate) twice_area: f64,
    pub(crate) six_moments: DVec2,
    /// The size of the terms in `twice_area`, to which its rounding is proportional.
    pub(crate) absolute: f64,
    /// The size of the terms in `six_moments`.
    pub(crate) absolute_moments: f64,
}

impl Triangles {
    #[inline]
    pub(crate) fn add(&mut self, a: DVec2, b: DVec2) {
        // The compiler drops the second moments, which nothing reads.
        let Fan { sums, error, .. } = Tracer::<Xy<f64>>::triangle(a.into(), b.into());
        let absolute = error.total().x;
        self.twice_area += sums.area.x;
        self.six_moments += dvec2(sums.first.x, -sums.first.y);
        self.absolute += absolute;
        self.absolute_moments += absolute * (a + b).abs().element_sum();
    }
}
