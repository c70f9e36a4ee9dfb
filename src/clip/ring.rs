//! One ring behind a line, by Sutherland and Hodgman's method (1974): as vertices, or as moments.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::crossings::{Crossings, changes};
use super::line::{Line, SIGN_BOUND};
use crate::math::{Point, edge};
use crate::simd::{
    Simd, SimdBase, SimdCombine, SimdMask, best, both_points, dispatch, four_points, two_points,
};

/// Fills an empty list with the part of a ring that is behind the line or on it.
#[inline(always)]
pub(crate) fn clip_ring<V: Point>(ring: &[V], line: &Line, out: &mut Vec<V>) {
    match ring.len() {
        ..3 => {}
        3..=4 => dispatch!(best(), simd => clip_short::<V, 5 >(simd, ring, line, out)),
        5..=8 => dispatch!(best(), simd => clip_short::<V, 9 >(simd, ring, line, out)),
        9..=12 => dispatch!(best(), simd => clip_short::<V, 13 >(simd, ring, line, out)),
        _ => clip_any(ring, line, out),
    }
}

#[inline(never)]
fn clip_any<V: Point>(ring: &[V], line: &Line, out: &mut Vec<V>) {
    dispatch!(best(), simd => clip_behind(simd, ring, line, out));
}

/// The same with room for so many vertices, which is one over a multiple of four.
/// No branch depends on where two cuts fall.
#[inline(always)]
fn clip_short<V: Point, const PLACES: usize>(
    simd: impl Simd,
    ring: &[V],
    line: &Line,
    out: &mut Vec<V>,
) {
    let (count, mut kept, mut is_certain) = (ring.len(), 0, true);
    assert!(count >= 3 && count.div_ceil(4) == PLACES / 4);
    for group in 0..PLACES / 4 {
        let first = (4 * group).min(count.saturating_sub(4));
        let points = core::array::from_fn(|lane| ring[(first + lane).min(count - 1)]);
        let (heights, terms) = line.rounded_height(four_points(simd, points));
        is_certain &= heights.abs().simd_gt(terms * SIGN_BOUND).all_true();
        kept |= heights.simd_lt(0.0).to_bitmask() << first;
    }
    let starts_kept = kept & 1 == 1;
    let crossings = changes(kept & ((1 << count) - 1), count, starts_kept);
    if crossings == 0 && is_certain {
        if starts_kept {
            append(out, ring);
            tidy(out, line, false);
        }
        return;
    } else if crossings.count_ones() != 2 || !is_certain {
        return clip_any(ring, line, out);
    }
    let (i, j) = (crossings.trailing_zeros() as usize, crossings.ilog2() as usize);
    let ends = [ring[i], ring[i + 1], ring[j], ring[select_unpredictable(j + 1 < count, j + 1, 0)]];
    let (starts, ends) = (two_points(simd, ends[0], ends[2]), two_points(simd, ends[1], ends[3]));
    let (cuts, is_sharp) = line.rounded_cuts::<_, V>(simd, [starts, ends]);
    if !is_sharp.all_true() {
        return clip_any(ring, line, out);
    }
    let [first, second] = both_points(cuts);
    let (first, second): (V, V) = (line.snapped(first), line.snapped(second));

    // From inside, the cuts replace the vertices between them. From outside, they enclose those.
    let pick = |inside: usize, outside: usize| select_unpredictable(starts_kept, inside, outside);
    let (at_first, at_second, shift) =
        (pick(i + 1, 0), pick(i + 2, j - i + 1), pick(j.wrapping_sub(i + 2), i));
    let mut places = [first; PLACES];
    for (place, vertex) in places.iter_mut().enumerate() {
        *vertex = ring[select_unpredictable(place < at_first, place, place.wrapping_add(shift))
            .min(count - 1)];
    }
    if out.capacity() >= PLACES {
        out.extend_from_slice(&places);
    } else {
        out.extend_from_slice(&places[..count + 1]);
    }
    (out[at_first], out[at_second]) = (first, second);
    out.truncate(pick(count + i + 2 - j, j - i + 2));

    let cuts = two_points(simd, first, second);
    let same = cuts.combine(cuts).simd_eq(starts.combine(ends)).to_bitmask()
        | two_points(simd, first, ring[0])
            .simd_eq(two_points(simd, second, ring[count - 1]))
            .to_bitmask()
            << 8;
    if same & same >> 1 & 0x555 != 0 {
        tidy(out, line, true);
    }
}

/// Appends the part of a ring that is behind the line or on it.
#[inline(always)]
fn clip_behind<V: Point>(simd: impl Simd, ring: &[V], line: &Line, out: &mut Vec<V>) {
    // The plane is closed, so what goes is what lies strictly behind the flipped line.
    let flipped = line.flipped();
    let mut crossings = Crossings::<_, V, false>::new(simd, ring, &flipped);
    let (starts_kept, mut from, mut is_plain) = (!crossings.starts_inside, 0, true);
    while let Some([i, j]) = crossings.next_pair() {
        let edges @ [[a, b], [c, d]] = [edge(ring, i), edge(ring, j)];
        let [first, second] = line.cuts(simd, edges);
        if starts_kept {
            is_plain &= first != a && first != second && second != d;
            append(out, &ring[from..i + 1]);
            out.extend([first, second]);
        } else {
            is_plain &= out.last() != Some(&first) && first != b && second != c;
            out.push(first);
            append(out, &ring[i + 1..j + 1]);
            out.push(second);
        }
        from = j + 1;
    }
    if starts_kept {
        append(out, &ring[from..]);
    }
    if !is_plain || from == 0 || out.first() == out.last() {
        tidy(out, line, from > 0);
    }
}

#[inline(always)]
fn append<V: Point>(out: &mut Vec<V>, run: &[V]) {
    // A call to `memcpy` costs as much as several pushes.
    if run.len() > 6 {
        out.extend_from_slice(run);
    } else {
        run.iter().for_each(|&vertex| out.push(vertex));
    }
}

/// Drops cut points that fell on a neighbour, a closing vertex, and a ring that only touches the line.
#[inline(never)]
fn tidy<V: Point>(ring: &mut Vec<V>, line: &Line, was_cut: bool) {
    if was_cut {
        ring.dedup();
    }
    if ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() < 3 || ring.iter().all(|vertex| line.height(vertex.widen()) >= 0.0) {
        ring.clear();
    }
}
