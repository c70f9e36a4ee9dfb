//! Which side of a line each vertex is on, exactly.

use fearless_simd::{f64x4, f64x8, prelude::*};

use super::dispatch::dispatch;
use super::load::Lanes;
use crate::math::{Line, Point, Points, SIGN_BOUND, with_slice};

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
    let rounded = with_slice!(vertices, slice => match slice.first_chunk() {
        Some(word) => dispatch!(avx512, simd => sides_of_word(simd, word, line)),
        None => dispatch!(avx2, simd => rounded_sides::<_, f64x4<_>>(simd, slice, line)),
    });
    rounded.unwrap_or_else(|| exact_sides(vertices, line, nan))
}

#[inline(always)]
fn sides_of_word<S: Simd>(simd: S, word: &[impl Point; WORD], line: &Line) -> Option<u64> {
    if const { S::f64s::LEN == 8 } {
        rounded_sides::<S, f64x8<S>>(simd, word, line)
    } else {
        rounded_sides::<S, f64x4<S>>(simd, word, line)
    }
}

/// The bits of [`sides`], unless rounding leaves one in doubt.
#[inline(always)]
pub(crate) fn rounded_sides<S: Simd, L: Lanes<S>>(
    simd: S,
    vertices: &[impl Point],
    line: &Line,
) -> Option<u64> {
    let last = vertices.len().checked_sub(1).expect("there is a vertex");
    let (mut bits, mut is_certain, mut first) = (0, L::Mask::splat(simd, true), 0);
    while first <= last {
        let points = L::gather(simd, |lane| vertices[last.min(first + lane)]);
        let (heights, terms) = line.rounded_height(points);
        is_certain &= heights.abs().simd_ge(terms * SIGN_BOUND);
        bits |= heights.simd_lt(0.0).to_bitmask() << first;
        first += L::LEN;
    }
    is_certain.all_true().then_some(bits & u64::MAX >> (WORD - 1 - last))
}

#[cold]
pub(crate) fn exact_sides(vertices: Points, line: &Line, nan: Nan) -> u64 {
    let is_behind = |height: f64| height < 0.0 || (height.is_nan() && nan == Nan::IsBehind);
    let heights = vertices.iter().map(|vertex| line.height(vertex));
    heights.rfold(0, |bits, height| bits << 1 | u64::from(is_behind(height)))
}
