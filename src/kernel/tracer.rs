//! The edge integrals, for any kind of number.

use super::fan::{Fan, Sums};
use super::number::{Number, Xy};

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
pub(super) struct Tracer<N> {
    at: Xy<N>,
    /// c′, of the edge that led here.
    arrival: N,
    fan: Fan<N>,
}

impl<N: Number> Tracer<N> {
    #[inline(always)]
    pub(super) fn new(start: Xy<N>) -> Self {
        // Adding −0 changes nothing, so the compiler may drop the first additions.
        let zero = start.x.constant(-0.0);
        let fan = Fan { sums: Sums::splat(zero), swept: zero, reach: start.magnitude() };
        Self { at: start, arrival: zero, fan }
    }

    #[inline(always)]
    pub(super) fn line_to(&mut self, b: Xy<N>) {
        let a = self.at;
        let products = a * (b - a).swapped();
        let c = products.x - products.y;
        let weighted = a * (c + self.arrival);
        self.leave_vertex(weighted, weighted + b * c);
        self.fan.sums.area = self.fan.sums.area + c;
        self.fan.swept = self.fan.swept + products.magnitude().sum();
        self.fan.reach = self.fan.reach.larger(b.magnitude());
        (self.at, self.arrival) = (b, c);
    }

    #[inline(always)]
    fn leave_vertex(&mut self, weighted: Xy<N>, u: Xy<N>) {
        let sums = &mut self.fan.sums;
        sums.first = sums.first + weighted;
        sums.squares = sums.squares + self.at * u;
        sums.product = sums.product + (self.at * u.swapped()).sum();
    }

    /// Hands over the sums so far and starts them afresh, so that they stay short.
    #[inline(always)]
    pub(super) fn take_sums(&mut self) -> Sums<N> {
        core::mem::replace(&mut self.fan.sums, Sums::splat(self.arrival.constant(-0.0)))
    }

    /// Takes the last vertex, which no edge leaves.
    #[inline(always)]
    pub(super) fn finish(mut self) -> Fan<N> {
        let weighted = self.at * self.arrival;
        self.leave_vertex(weighted, weighted);
        // The way back to the origin sweeps nothing, but it is moved by this vertex's rounding.
        let home = (self.at.x * self.at.y).magnitude();
        self.fan.swept = self.fan.swept + (home + home);
        self.fan
    }
}
