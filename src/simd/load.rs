//! The ways to load points into vectors.
//!
//! There are two layouts. A vector taken as a [`Pair`](crate::math::Pair) holds x y x y, and suits
//! short work. An [`Xy`] of vectors holds a point to a lane, and needs no shuffles once loaded.

use fearless_simd::{f32x4, f64x2, f64x4, f64x8, prelude::*};
use glam::DVec2;

use crate::math::{Number, Point, Precision, Xy};

/// A vector with these lanes. With debug assertions, `simd_from` would take them through the stack.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn vector<S: Simd, V: SimdBase<S, Element: Default>>(simd: S, lanes: V::Array) -> V {
    let mut vector = V::splat(simd, V::Element::default());
    *vector.as_mut_array() = lanes;
    vector
}

/// x y.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn one_point<S: Simd>(simd: S, point: impl Point) -> f64x2<S> {
    vector(simd, point.widen().to_array())
}

/// x y x y.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn two_points<S: Simd, P: Point>(simd: S, a: P, b: P) -> f64x4<S> {
    if const { matches!(P::PRECISION, Precision::Double) } {
        return one_point(simd, a).combine(one_point(simd, b));
    }
    // Joined first, the two are widened by one instruction.
    let ([a, b], [c, d]) = (a.widen().as_vec2().to_array(), b.widen().as_vec2().to_array());
    let (low, high) = vector::<_, f32x4<_>>(simd, [a, b, c, d]).widen();
    low.combine(high)
}

/// x y x y, of one point.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn twice<S: Simd>(simd: S, point: DVec2) -> f64x4<S> {
    two_points(simd, point, point)
}

/// Ones for each of two points whose bit is set, and zeros for the other.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn ones_where<S: Simd>(simd: S, two_bits: u64) -> f64x4<S> {
    const ONES: [[f64; 4]; 4] = [[0.0; 4], [1.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0], [1.0; 4]];
    vector(simd, ONES[two_bits as usize % 4])
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn to_point<S: Simd>(point: f64x2<S>) -> DVec2 {
    DVec2::from_array(*point)
}

#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn to_points<S: Simd>(points: f64x4<S>) -> [DVec2; 2] {
    [DVec2::new(points[0], points[1]), DVec2::new(points[2], points[3])]
}

/// A vector of any width, with a lane for each of several points.
pub(crate) trait Lanes<S: Simd>: Number + SimdFloat<S, Element = f64> {
    fn gather<P: Point>(simd: S, point: impl Fn(usize) -> P) -> Xy<Self>;

    /// From the first points of a slice, which lie side by side in memory.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_a_row<P: Point>(simd: S, points: &[P]) -> Xy<Self> {
        Self::gather(simd, |lane| points[..Self::LEN][lane])
    }
}

impl<S: Simd> Lanes<S> for f64x2<S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn gather<P: Point>(simd: S, point: impl Fn(usize) -> P) -> Xy<Self> {
        let (a, b) = (one_point(simd, point(0)), one_point(simd, point(1)));
        Xy { x: a.zip_low(b), y: a.zip_high(b) }
    }
}

impl<S: Simd> Lanes<S> for f64x4<S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn gather<P: Point>(simd: S, point: impl Fn(usize) -> P) -> Xy<Self> {
        transposed(two_points(simd, point(0), point(2)), two_points(simd, point(1), point(3)))
    }
}

impl<S: Simd> Lanes<S> for f64x8<S> {
    #[cfg_attr(not(unoptimised), inline(always))]
    fn gather<P: Point>(simd: S, point: impl Fn(usize) -> P) -> Xy<Self> {
        let high = f64x4::gather(simd, |lane| point(lane + 4));
        let low = f64x4::gather(simd, point);
        Xy { x: low.x.combine(high.x), y: low.y.combine(high.y) }
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn in_a_row<P: Point>(simd: S, points: &[P]) -> Xy<Self> {
        let [a, b, c, d, e, f, g, h, ..] = *points else {
            unreachable!("there is a point for each lane")
        };
        let low = two_points(simd, a, b).combine(two_points(simd, c, d));
        let (x, y) = low.deinterleave(two_points(simd, e, f).combine(two_points(simd, g, h)));
        Xy { x, y }
    }
}

/// A point to a lane, from the points for the even lanes and those for the odd ones.
#[cfg_attr(not(unoptimised), inline(always))]
fn transposed<S: Simd>(even: f64x4<S>, odd: f64x4<S>) -> Xy<f64x4<S>> {
    Xy {
        x: vector(even.simd, [even[0], odd[0], even[2], odd[2]]),
        y: vector(even.simd, [even[1], odd[1], even[3], odd[3]]),
    }
}

/// The starts and the ends of the four edges that end at `path[first..]`, where `from` is the vertex
/// before `path`. Past the end of the path, edges have no length.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn four_edges<S: Simd>(
    simd: S,
    from: &DVec2,
    path: &[DVec2],
    first: usize,
) -> [Xy<f64x4<S>>; 2] {
    let before = path.get(first.wrapping_sub(1)).unwrap_or(from);
    let last = path.len().checked_sub(1).expect("a path has a vertex");
    let at = |lane: usize| path[last.min(first + lane)];
    let middle = two_points(simd, at(0), at(2));
    [
        transposed(two_points(simd, *before, at(1)), middle),
        transposed(middle, two_points(simd, at(1), at(3))),
    ]
}
