//! The edge integrals of any order.
//!
//! Over the triangle (0, a, b), with c = a × b, ∫ xᵖyᵠ = p! q! / (p + q + 2)! · H(p, q), where H is the
//! coefficient of sᵖtᵠ in c / ((1 − s ax − t ay)(1 − s bx − t by)). Dividing by one factor at a
//! time gives each coefficient from those of the degree below (Koehl, 2012).

use fearless_simd::{f64x4, prelude::*};
use glam::{DVec2, dvec2};
use smallvec::{SmallVec, smallvec};

use super::fan::{PROMISE, UNIT};
use crate::math::{Compensated, DoubleDouble, Number, Pair, Point, Xy, path_edges};
use crate::simd::{Lanes, dispatch, four_edges, one_point, to_point};

/// The highest order. Its powers of a size between 1e-20 and 1e20 stay in range.
pub(crate) const MAX_ORDER: usize = 12;

/// How many powers there are from the third order up to this one.
pub(crate) const fn power_count(order: usize) -> usize {
    ((order + 1) * (order + 2) / 2).saturating_sub(6)
}

/// Adds an edge's H, by degree from the third and then by q. Returns the size of c's products.
#[cfg_attr(not(unoptimised), inline(always))]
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

/// Hands each path of a boundary to a function, as a vertex and at most 64 more.
pub(crate) type ForEachPath<'a> = &'a dyn Fn(&mut dyn FnMut(&DVec2, &[DVec2]));

/// Fills `powers` with ∫ xᵖyᵠ dA from the third order up, about the sum of two points, for a
/// boundary that encloses `area`. Each is good to 1e-12 of the area times the greatest |x|ᵖ·|y|ᵠ.
pub(crate) fn powers(
    boundary: ForEachPath,
    origin: &[DVec2; 2],
    area: f64,
    order: usize,
    powers: &mut [f64],
) {
    let mut totals: SmallVec<[Compensated<f64>; 16]> =
        smallvec![Compensated::default(); powers.len()];
    let mut absolute = 0.0;
    boundary(&mut |from, path| {
        absolute += dispatch!(avx2, simd => match order {
            // With its order known, the commonest case is unrolled.
            3 => add_path::<_, 4>(simd, &mut totals, 3, from, path, origin),
            _ => add_path::<_, { power_count(MAX_ORDER) }>(simd, &mut totals, order, from, path, origin),
        });
    });
    // `docs/accuracy.md` counts the roundings.
    if 18.0 * UNIT * absolute >= PROMISE * area {
        let mut sums = [DoubleDouble::default(); power_count(MAX_ORDER)];
        let local = |vertex: DVec2| (Xy::from(vertex) - origin[0].into()) - origin[1].into();
        boundary(&mut |from, path| {
            path_edges(*from, path)
                .for_each(|[a, b]| _ = add_edge(&mut sums, order, local(a), local(b)));
        });
        totals = sums.iter().map(|sum| Compensated { sum: sum.high, lost: 0.0 }).collect();
    }
    for ((power, total), factor) in powers.iter_mut().zip(totals).zip(&FACTORS) {
        *power = total.plus(0.0) * factor;
    }
}

/// Adds a path's H to at most `COUNT` totals. Returns the size of c's products.
#[cfg_attr(not(unoptimised), inline(always))]
fn add_path<S: Simd, const COUNT: usize>(
    simd: S,
    totals: &mut [Compensated<f64>],
    order: usize,
    from: &DVec2,
    path: &[DVec2],
    origin: &[DVec2; 2],
) -> f64 {
    let (near, rest) = (f64x4::gather(simd, |_| origin[0]), f64x4::gather(simd, |_| origin[1]));
    let (mut sums, mut absolute) = ([near.x.constant(0.0); COUNT], near.x.constant(0.0));
    for group in 0..path.len().div_ceil(4) {
        let [starts, ends] = four_edges(simd, from, path, 4 * group);
        absolute += add_edge(&mut sums, order, (starts - near) - rest, (ends - near) - rest);
    }
    for (total, sum) in totals.iter_mut().zip(&sums) {
        total.add(sum.reduce_sum());
    }
    absolute.reduce_sum()
}

/// Whether [`cubes`] keeps the bound of [`powers`] for a ring in a box of this size, and is quicker.
#[inline]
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
#[inline]
pub(crate) fn cubes(ring: &[impl Point], origin: [DVec2; 2]) -> [f64; 4] {
    let [.., before, last] = *ring else { unreachable!("a ring has three vertices") };
    let [pure, mixed] = dispatch!(baseline, simd => {
        let (near, rest) = (one_point(simd, origin[0]), one_point(simd, origin[1]));
        let local = |vertex| (one_point(simd, vertex) - near) - rest;
        let mut a = local(last);
        let mut arrival = edge_term(local(before), a);
        let [mut pure, mut across, mut mixed] = [a.constant(-0.0); 3];
        for b in ring.iter().map(|&vertex| local(vertex)) {
            let departure = edge_term(a, b);
            let (w, squares) = (arrival + departure, a * a);
            pure += squares * w;
            across += squares * w.swapped();
            mixed += a * a.swapped() * w;
            (a, arrival) = (b, departure);
        }
        [to_point(pure), to_point(mixed + mixed - across)]
    });
    // The y half of w is negated, as c's is.
    let (pure, mixed) = (pure * dvec2(0.05, -0.05), mixed * dvec2(1.0 / 60.0, -1.0 / 60.0));
    [pure.x, mixed.x, mixed.y, pure.y]
}

#[cfg_attr(not(unoptimised), inline(always))]
fn edge_term<P: Pair>(a: P, b: P) -> P {
    (a * b.swapped()).difference() * (a + b)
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
