//! The edge integrals of any order.
//!
//! Over the triangle (0, a, b), with c = a × b, ∫ xᵖyᵠ = p! q! / (p + q + 2)! · H(p, q), where H is the
//! coefficient of sᵖtᵠ in c / ((1 − s ax − t ay)(1 − s bx − t by)). Dividing by one factor at a
//! time gives each coefficient from those of the degree below (Koehl, 2012).

use fearless_simd::{f64x2, f64x8, prelude::*};
use glam::DVec2;

use super::fan::{BLOCK, PROMISE, UNIT};
use crate::math::{Compensated, DoubleDouble, Number, Pair, Point, Xy, edges};
use crate::simd::{eight_of, eights, one_point, previous};

/// The highest order. Its powers of a size between 1e-20 and 1e20 stay in range.
pub(crate) const MAX_ORDER: usize = 12;

/// How many powers there are from the third order up to this one.
pub(crate) const fn power_count(order: usize) -> usize {
    ((order + 1) * (order + 2) / 2).saturating_sub(6)
}

/// Adds an edge's H, by degree from the third and then by q. Returns the size of c's products.
#[cfg_attr(not(debug_assertions), inline(always))]
fn add_edge<N: Number>(sums: &mut [N], order: usize, a: Xy<N>, b: Xy<N>) -> N {
    let products = a * b.minus(a).swapped();
    let [mut once, mut twice] = [[products.x - products.y; MAX_ORDER + 1]; 2];
    for degree in 1..order + 1 {
        (once[degree], twice[degree]) =
            (a.y * once[degree - 1], a.y * once[degree - 1] + b.y * twice[degree - 1]);
        for q in (1..degree).rev() {
            once[q] = a.x * once[q] + a.y * once[q - 1];
            twice[q] = once[q] + (b.x * twice[q] + b.y * twice[q - 1]);
        }
        (once[0], twice[0]) = (a.x * once[0], a.x * once[0] + b.x * twice[0]);
        if degree >= 3 {
            for q in 0..degree + 1 {
                let sum = &mut sums[power_count(degree - 1) + q];
                *sum = *sum + twice[q];
            }
        }
    }
    products.magnitude().total().x
}

/// ∫ xᵖyᵠ dA from the third order up, about the sum of two points, for rings that enclose `area`.
/// `COUNT` has room for them. Each is good to 1e-12 of the area times the greatest |x|ᵖ·|y|ᵠ.
#[inline(always)]
pub(crate) fn powers<'a, S: Simd, V: Point, const COUNT: usize>(
    simd: S,
    rings: impl Iterator<Item = &'a [V]> + Clone,
    origin: [DVec2; 2],
    area: f64,
    order: usize,
) -> [f64; COUNT] {
    let (zero, near, rest) =
        (f64x8::splat(simd, -0.0), eight_of(simd, origin[0]), eight_of(simd, origin[1]));
    let (mut sums, mut earlier, mut absolute, mut steps) = ([zero; COUNT], None, zero, 0);
    for ring in rings.clone() {
        let mut before = (eight_of(simd, ring[ring.len() - 1].widen()) - near) - rest;
        for points in eights(simd, ring) {
            let ends = (points - near) - rest;
            let starts = previous(core::mem::replace(&mut before, ends), ends);
            absolute += add_edge(&mut sums, order, starts, ends);
            steps += 1;
            if steps % BLOCK == 0 {
                let totals = earlier.get_or_insert([Compensated::default(); COUNT]);
                for index in 0..power_count(order) {
                    totals[index].add(core::mem::replace(&mut sums[index], zero).reduce_sum());
                }
            }
        }
    }
    let mut totals = [0.0; COUNT];
    for index in 0..power_count(order) {
        let last = sums[index].reduce_sum();
        totals[index] =
            earlier.as_ref().map_or(last, |earlier| earlier[index].plus(last)) * FACTORS[index];
    }
    // `docs/accuracy.md` counts the roundings.
    if 18.0 * UNIT * absolute.reduce_sum() < PROMISE * area {
        totals
    } else {
        extended_powers(rings, origin, order)
    }
}

/// Whether [`cubes`] keeps the bound of [`powers`] for a ring in a box of this size, and is quicker.
#[inline(always)]
pub(crate) fn cubes_suffice(count: usize, size: DVec2, area: f64) -> bool {
    // `docs/accuracy.md` counts the roundings. Fifth powers of such a size stay in range.
    count <= 32
        && count as f64 * size.element_product() < PROMISE / (10.0 * UNIT) * area
        && size.element_sum() < 1e20
        && area > 1e-40
}

/// The third order alone, about the sum of a point in the ring's box and an offset.
///
/// Each edge has t = c (a + b). With w the sum of a vertex's two, 60 ∫ p⊗p⊗p is the sum over the
/// vertices of a⊗a⊗w + a⊗w⊗a + w⊗a⊗a.
#[inline(always)]
pub(crate) fn cubes<S: Simd, V: Point>(simd: S, ring: &[V], origin: [DVec2; 2]) -> [f64; 4] {
    let local = |vertex| {
        (one_point(simd, vertex) - one_point(simd, origin[0])) - one_point(simd, origin[1])
    };
    let edge = |a: f64x2<S>, b: f64x2<S>| (a * b.swapped()).difference() * (a + b);
    let [.., before, last] = *ring else { return [0.0; 4] };
    let mut a = local(last);
    let (mut arrival, [mut pure, mut across, mut mixed]) =
        (edge(local(before), a), [f64x2::splat(simd, -0.0); 3]);
    for b in ring.iter().map(|&vertex| local(vertex)) {
        let departure = edge(a, b);
        let (w, squares) = (arrival + departure, a * a);
        pure += squares * w;
        across += squares * w.swapped();
        mixed += a * a.swapped() * w;
        (a, arrival) = (b, departure);
    }
    // The y half of w is negated, as c's is.
    let pure = pure * f64x2::simd_from(simd, [0.05, -0.05]);
    let mixed = (mixed + mixed - across) * f64x2::simd_from(simd, [1.0 / 60.0, -1.0 / 60.0]);
    [pure[0], mixed[0], mixed[1], pure[1]]
}

#[cold]
#[inline(never)]
fn extended_powers<'a, V: Point, const COUNT: usize>(
    rings: impl Iterator<Item = &'a [V]>,
    origin: [DVec2; 2],
    order: usize,
) -> [f64; COUNT] {
    let mut sums = [DoubleDouble::default(); COUNT];
    let local = |vertex: V| (Xy::from(vertex.widen()) - origin[0].into()) - origin[1].into();
    for [a, b] in rings.flat_map(edges) {
        add_edge(&mut sums, order, local(a), local(b));
    }
    core::array::from_fn(|index| sums[index].high * FACTORS[index])
}

/// p! q! / (p + q + 2)!, in the order of the sums.
const FACTORS: [f64; power_count(MAX_ORDER)] = {
    let (mut factors, mut degree) = ([0.0; power_count(MAX_ORDER)], 3);
    while degree <= MAX_ORDER {
        let (mut q, mut ways) = (0, 1);
        while q <= degree {
            factors[power_count(degree - 1) + q] =
                1.0 / (ways * (degree + 1) * (degree + 2)) as f64;
            (ways, q) = (ways * (degree - q) / (q + 1), q + 1);
        }
        degree += 1;
    }
    factors
};
