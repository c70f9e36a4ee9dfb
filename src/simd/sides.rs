//! Which side of a line each vertex is on, exactly.

use fearless_simd::{f64x4, f64x8, prelude::*};

use super::dispatch::dispatch;
use super::load::Lanes;
use crate::math::{Bounds, Line, Point, Points, SIGN_BOUND, UNDERFLOW, Xy, with_slice};

/// The most vertices that are classified at once, one to a bit.
pub(crate) const WORD: usize = 64;

/// The side that a NaN vertex counts on. It should be the kept side, where it spoils the result.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Nan {
    IsBehind,
    IsInFront,
}

/// A bit for each vertex that is strictly behind the line. There must be from one to [`WORD`].
pub(crate) fn sides(vertices: Points, line: &Line, nan: Nan) -> u64 {
    let rounded = with_slice!(vertices, slice => dispatch!(avx512, simd => in_widest_lanes(simd, slice, line)));
    rounded.unwrap_or_else(|| exact_sides(vertices, line, nan))
}

#[cfg_attr(not(unoptimised), inline(always))]
fn in_widest_lanes<S: Simd>(simd: S, vertices: &[impl Point], line: &Line) -> Option<u64> {
    assert!(vertices.len() <= WORD);
    if const { S::f64s::LEN == 8 } {
        rounded_sides::<S, f64x8<S>>(simd, vertices, line, SIGN_BOUND)
    } else {
        rounded_sides::<S, f64x4<S>>(simd, vertices, line, SIGN_BOUND)
    }
}

/// A bit for each box that is behind the line by more than a rounding, and one for each that is as
/// far in front.
pub(crate) fn sides_of_boxes(boxes: &[Bounds; 8], line: &Line) -> (u8, u8) {
    dispatch!(avx2, simd => {
        let (mut behind, mut in_front) = (0, 0);
        let (anchor, normal) = (f64x4::gather(simd, |_| line.anchor), f64x4::gather(simd, |_| line.normal));
        for first in [0, 4] {
            let a = (f64x4::gather(simd, |lane| boxes[first + lane].min) - anchor) * normal;
            let b = (f64x4::gather(simd, |lane| boxes[first + lane].max) - anchor) * normal;
            let error = (a.x.abs().max(b.x.abs()) + (line.offset.abs() + UNDERFLOW)) * SIGN_BOUND;
            behind |= (a.x.max(b.x) + a.y.max(b.y) - line.offset).simd_lt(-error).to_bitmask() << first;
            in_front |= (a.x.min(b.x) + a.y.min(b.y) - line.offset).simd_gt(error).to_bitmask() << first;
        }
        (behind as u8, in_front as u8)
    })
}

/// The bits of [`sides`], unless some rounded height is under this `share` of its terms.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn rounded_sides<S: Simd, L: Lanes<S>>(
    simd: S,
    vertices: &[impl Point],
    line: &Line,
    share: f64,
) -> Option<u64> {
    // The last group may overlap the one before, or repeat the last vertex.
    let (last, tail) = (vertices.len() - 1, vertices.len().saturating_sub(L::LEN));
    let points = match vertices.len() < L::LEN {
        true => L::gather(simd, |lane| vertices[last.min(lane)]),
        false => L::in_a_row(simd, &vertices[tail..]),
    };
    let (bits, is_certain) = lane_sides(points, line, share);
    let (mut bits, mut is_certain) =
        (bits << tail & u64::MAX >> (WORD - 1 - last), is_certain.to_vector());
    for (index, group) in vertices[..last].chunks_exact(L::LEN).enumerate() {
        let (more, is_sure) = lane_sides(L::in_a_row(simd, group), line, share);
        (bits, is_certain) = (bits | more << (index * L::LEN), is_certain & is_sure.to_vector());
    }
    L::Mask::from_vector(is_certain).all_true().then_some(bits)
}

/// A bit for each point that seems to be behind the line, and the lanes in which that is certain.
#[cfg_attr(not(unoptimised), inline(always))]
fn lane_sides<S: Simd, L: Lanes<S>>(points: Xy<L>, line: &Line, share: f64) -> (u64, L::Mask) {
    let (heights, terms) = line.rounded_height(points);
    (heights.simd_lt(0.0).to_bitmask(), heights.abs().simd_ge(terms * share))
}

#[cold]
fn exact_sides(vertices: Points, line: &Line, nan: Nan) -> u64 {
    let is_behind = |height: f64| height < 0.0 || (height.is_nan() && nan == Nan::IsBehind);
    let heights = vertices.iter().map(|vertex| line.height(vertex));
    heights.rfold(0, |bits, height| bits << 1 | u64::from(is_behind(height)))
}
