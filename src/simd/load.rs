//! The ways to load points into vectors.
//!
//! There are two layouts. A vector taken as a [`Pair`](crate::math::Pair) holds x y x y, and suits
//! short work. An [`Xy`] of vectors holds a point to a lane, and needs no shuffles once loaded.

use fearless_simd::{f64x2, f64x4, f64x8, mask64x8, prelude::*};
use glam::DVec2;

use crate::math::{DoubleDouble, Number, Point, Xy};

/// Eight points, one to a lane.
pub(crate) type Eight<S> = Xy<f64x8<S>>;

/// x y.
#[inline(always)]
pub(crate) fn one_point<S: Simd>(simd: S, point: impl Point) -> f64x2<S> {
    f64x2::simd_from(simd, point.widen().to_array())
}

/// x y x y.
#[inline(always)]
pub(crate) fn two_points<S: Simd, V: Point>(simd: S, a: V, b: V) -> f64x4<S> {
    one_point(simd, a).combine(one_point(simd, b))
}

#[inline(always)]
pub(crate) fn both_points<S: Simd>(points: f64x4<S>) -> [DVec2; 2] {
    [DVec2::new(points[0], points[1]), DVec2::new(points[2], points[3])]
}

/// One point to a lane.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn four_points<S: Simd, V: Point>(simd: S, [a, b, c, d]: [V; 4]) -> Xy<f64x4<S>> {
    let (even, odd) = (two_points(simd, a, c), two_points(simd, b, d));
    Xy {
        x: f64x4::simd_from(simd, [even[0], odd[0], even[2], odd[2]]),
        y: f64x4::simd_from(simd, [even[1], odd[1], even[3], odd[3]]),
    }
}

/// A vector of any width, with a lane for each of several points.
pub(crate) trait Lanes<S: Simd>: Number {
    const COUNT: usize;

    fn gather<V: Point>(simd: S, point: impl Fn(usize) -> V) -> Xy<Self>;
}

impl<S: Simd> Lanes<S> for f64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn gather<V: Point>(_: S, point: impl Fn(usize) -> V) -> Xy<Self> {
        point(0).widen().into()
    }
}

impl<S: Simd> Lanes<S> for f64x2<S> {
    const COUNT: usize = 2;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather<V: Point>(simd: S, point: impl Fn(usize) -> V) -> Xy<Self> {
        let (a, b) = (one_point(simd, point(0)), one_point(simd, point(1)));
        Xy { x: a.zip_low(b), y: a.zip_high(b) }
    }
}

impl<S: Simd> Lanes<S> for f64x4<S> {
    const COUNT: usize = 4;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather<V: Point>(simd: S, point: impl Fn(usize) -> V) -> Xy<Self> {
        four_points(simd, [point(0), point(1), point(2), point(3)])
    }
}

impl<S: Simd> Lanes<S> for f64x8<S> {
    const COUNT: usize = 8;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather<V: Point>(simd: S, point: impl Fn(usize) -> V) -> Xy<Self> {
        let high = f64x4::gather(simd, |lane| point(lane + 4));
        let low = f64x4::gather(simd, point);
        Xy { x: low.x.combine(high.x), y: low.y.combine(high.y) }
    }
}

impl<S: Simd, L: Lanes<S>> Lanes<S> for DoubleDouble<L> {
    const COUNT: usize = L::COUNT;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gather<V: Point>(simd: S, point: impl Fn(usize) -> V) -> Xy<Self> {
        let Xy { x, y } = L::gather(simd, point);
        Xy { x: x.into(), y: y.into() }
    }
}

/// One point to a lane, from points that lie side by side in memory.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn eight_in_a_row<S: Simd, V: Point>(simd: S, points: &[V; 8]) -> Eight<S> {
    let [a, b, c, d, e, f, g, h] = *points;
    let low = two_points(simd, a, b).combine(two_points(simd, c, d));
    let (x, y) = low.deinterleave(two_points(simd, e, f).combine(two_points(simd, g, h)));
    Xy { x, y }
}

/// One point in every lane.
#[inline(always)]
pub(crate) fn eight_of<S: Simd>(simd: S, point: DVec2) -> Eight<S> {
    Xy { x: f64x8::splat(simd, point.x), y: f64x8::splat(simd, point.y) }
}

/// The last `count` points of a path, from one to eight, or all of a path shorter than eight.
/// Spare lanes repeat a neighbouring point, which adds only edges of no length.
#[inline(always)]
pub(crate) fn last_eight<S: Simd, V: Point>(simd: S, path: &[V], count: usize) -> Eight<S> {
    let Some(last) = path.last_chunk() else {
        return padded(simd, path);
    };
    let (last, first) =
        (eight_in_a_row(simd, last), eight_of(simd, path[path.len() - count].widen()));
    let is_new = mask64x8::from_bitmask(simd, 0xff00 >> count);
    last.or(is_new, first)
}

/// For eight consecutive points and the eight before them, the predecessor of each.
#[inline(always)]
pub(crate) fn previous<S: Simd>(before: Eight<S>, now: Eight<S>) -> Eight<S> {
    Xy { x: before.x.slide::<7>(now.x), y: before.y.slide::<7>(now.y) }
}

/// The points of a path in groups of eight. Spare lanes repeat a point, which adds only edges
/// of no length.
#[inline(always)]
pub(crate) fn eights<S: Simd, V: Point>(simd: S, path: &[V]) -> Eights<'_, S, V> {
    Eights { simd, path, done: 0 }
}

pub(crate) struct Eights<'a, S, V> {
    simd: S,
    path: &'a [V],
    done: usize,
}

impl<S: Simd, V: Point> Iterator for Eights<'_, S, V> {
    type Item = Eight<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Eight<S>> {
        let rest = self.path.get(self.done..)?;
        self.done += 8;
        match rest.first_chunk() {
            // Short rings come in mixed lengths, and gathering costs less than a branch on those.
            Some(group) if self.path.len() > 8 => Some(eight_in_a_row(self.simd, group)),
            _ if rest.is_empty() => None,
            _ if self.path.len() > 8 => Some(last_eight(self.simd, self.path, rest.len())),
            _ => Some(padded(self.simd, self.path)),
        }
    }
}

impl<S: Simd> Eight<S> {
    /// These points in the chosen lanes, and the others in the rest.
    #[inline(always)]
    pub(crate) fn or(self, chosen: mask64x8<S>, others: Self) -> Self {
        Self { x: chosen.select(self.x, others.x), y: chosen.select(self.y, others.y) }
    }
}

/// x y x y x y x y: the first four points, with the last again if there are fewer.
#[inline(always)]
pub(crate) fn four_in_a_row<S: Simd, V: Point>(simd: S, points: &[V]) -> f64x8<S> {
    if let Some(&[a, b, c, d]) = points.first_chunk() {
        return two_points(simd, a, b).combine(two_points(simd, c, d));
    }
    padded_four(simd, points)
}

/// The same with no branch on their number.
#[inline(always)]
pub(crate) fn padded_four<S: Simd, V: Point>(simd: S, points: &[V]) -> f64x8<S> {
    let last = points.len().checked_sub(1).expect("there is a point");
    let at = |index: usize| points[index.min(last)];
    two_points(simd, at(0), at(1)).combine(two_points(simd, at(2), at(3)))
}

/// One point, four times.
#[inline(always)]
pub(crate) fn four_of<S: Simd>(simd: S, point: impl Point) -> f64x8<S> {
    f64x8::block_splat(one_point(simd, point))
}

/// Up to eight points, and then the last one again. It does not branch on their number.
#[inline(always)]
pub(crate) fn padded<S: Simd, V: Point>(simd: S, points: &[V]) -> Eight<S> {
    let last = points.len().checked_sub(1).expect("there is a point");
    f64x8::gather(simd, |lane| points[lane.min(last)])
}
