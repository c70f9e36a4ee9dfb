//! Finds the edges of a ring that cross a line, by classifying each vertex exactly, once.
//!
//! A vertex is inside if it is strictly behind the line.

use super::line::{Line, SIGN_BOUND};
use crate::math::{Number, Point, Xy};
use crate::simd::{Simd, SimdFloat, SimdMask, eight_in_a_row, four_points};

/// Vertices classified at a time, one to a bit.
const WORD: usize = 64;

/// Yields, in order, each `i` for which vertex `i` and the next lie on different sides.
///
/// A NaN vertex should be on whichever side is kept, where it spoils the result.
pub(crate) struct Crossings<'a, S, V, const NAN_IS_INSIDE: bool = true> {
    simd: S,
    ring: &'a [V],
    line: &'a Line,
    /// Whether vertex 0 is inside.
    pub(crate) starts_inside: bool,
    /// Bit `i` is set if edge `base + i` crosses and is still to be yielded.
    pending: u64,
    base: usize,
}

impl<'a, S: Simd, V: Point, const NAN_IS_INSIDE: bool> Crossings<'a, S, V, NAN_IS_INSIDE> {
    /// The ring must have three vertices.
    #[inline(always)]
    pub(crate) fn new(simd: S, ring: &'a [V], line: &'a Line) -> Self {
        debug_assert!(ring.len() >= 3);
        let word = &ring[..ring.len().min(WORD)];
        let sides = sides::<V, NAN_IS_INSIDE>(simd, word, line);
        let starts_inside = sides & 1 == 1;
        let pending = changes(sides, word.len(), starts_inside);
        Self { simd, ring, line, starts_inside, pending, base: 0 }
    }

    /// The next two crossings. A ring has an even number.
    #[inline(always)]
    pub(crate) fn next_pair(&mut self) -> Option<[usize; 2]> {
        Some([self.next()?, self.next()?])
    }
}

impl<S: Simd, V: Point, const NAN_IS_INSIDE: bool> Iterator for Crossings<'_, S, V, NAN_IS_INSIDE> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 {
            if self.base + WORD > self.ring.len() {
                return None;
            }
            let Self { simd, ring, line, base, starts_inside, .. } = *self;
            (self.base, self.pending) =
                search::<V, NAN_IS_INSIDE>(simd, ring, line, base, starts_inside);
        }
        let edge = self.base + self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(edge)
    }
}

/// The next word after `base` that has crossings, or else the last. Words share a vertex.
#[inline(never)]
fn search<V: Point, const NAN_IS_INSIDE: bool>(
    simd: impl Simd,
    ring: &[V],
    line: &Line,
    mut base: usize,
    starts_inside: bool,
) -> (usize, u64) {
    simd.vectorize(
        #[inline(always)]
        || loop {
            base += WORD - 1;
            let Some(word) = ring[base..].first_chunk::<WORD>() else {
                let sides = sides::<V, NAN_IS_INSIDE>(simd, &ring[base..], line);
                return (base, changes(sides, ring.len() - base, starts_inside));
            };
            let pending = changes(sides::<V, NAN_IS_INSIDE>(simd, word, line), WORD, starts_inside);
            if pending != 0 {
                return (base, pending);
            }
        },
    )
}

/// From the sides of vertices to the edges that cross. A short word ends the ring.
#[inline(always)]
pub(super) fn changes(sides: u64, count: usize, starts_inside: bool) -> u64 {
    if count < WORD {
        (sides ^ (sides >> 1 | u64::from(starts_inside) << (count - 1))) & ((1 << count) - 1)
    } else {
        (sides ^ sides >> 1) & u64::MAX >> 1
    }
}

/// Bit `i` is set if vertex `i` is inside.
#[inline(always)]
pub(super) fn sides<V: Point, const NAN_IS_INSIDE: bool>(
    simd: impl Simd,
    vertices: &[V],
    line: &Line,
) -> u64 {
    let last = vertices.len() - 1;
    let (mut bits, mut certain);
    if let Some(tail) = vertices.last_chunk() {
        // The last group overlaps the one before.
        (bits, certain) = lane_sides(eight_in_a_row(simd, tail), line);
        bits <<= last - 7;
        for (index, group) in vertices[..last].as_chunks().0.iter().enumerate() {
            let (more, sure) = lane_sides(eight_in_a_row(simd, group), line);
            (bits, certain) = (bits | more << (8 * index), certain & sure);
        }
    } else {
        let at = |index: usize| vertices[index.min(last)];
        (bits, certain) = lane_sides(four_points(simd, [at(0), at(1), at(2), at(3)]), line);
        if let Some(&tail) = vertices.last_chunk().filter(|_| last > 3) {
            let (more, sure) = lane_sides(four_points(simd, tail), line);
            (bits, certain) = (bits | more << (last - 3), certain & sure);
        }
        bits &= (2 << last) - 1;
    }
    if certain { bits } else { exact_sides::<V, NAN_IS_INSIDE>(vertices, line) }
}

/// A bit for each lane that is inside, and whether all are certain.
#[cfg_attr(not(debug_assertions), inline(always))]
fn lane_sides<S: Simd, L>(points: Xy<L>, line: &Line) -> (u64, bool)
where
    L: Number + SimdFloat<S, Element = f64>,
{
    let (height, bound) = line.rounded_height(points);
    (height.simd_lt(0.0).to_bitmask(), height.abs().simd_ge(bound * SIGN_BOUND).all_true())
}

#[cold]
#[inline(never)]
fn exact_sides<V: Point, const NAN_IS_INSIDE: bool>(vertices: &[V], line: &Line) -> u64 {
    let is_inside = |height: f64| height < 0.0 || (height.is_nan() && NAN_IS_INSIDE);
    let heights = vertices.iter().map(|vertex| line.height(vertex.widen()));
    heights.rfold(0, |bits, height| bits << 1 | u64::from(is_inside(height)))
}
