//! One ring behind a line, by Sutherland and Hodgman's method (1974).

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::crossings::{Crossings, changes};
use crate::math::{Line, Point, Precision, RingAndOutput, edge};
use crate::simd::{Nan, sides};

/// Up to this many vertices, copying with no branch on the lengths is the quicker way.
const FEW: usize = 16;

/// As [`clip_ring`], for a caller's own type of point.
pub(crate) fn clip_into(lists: RingAndOutput, line: &Line) {
    match lists {
        RingAndOutput::SingleVectors(ring, out) => clip_ring(ring, line, Precision::Single, out),
        RingAndOutput::DoubleVectors(ring, out) => clip_ring(ring, line, Precision::Double, out),
        RingAndOutput::SingleArrays(ring, out) => clip_ring(ring, line, Precision::Single, out),
        RingAndOutput::DoubleArrays(ring, out) => clip_ring(ring, line, Precision::Double, out),
    }
}

/// Clears a list, and fills it with the part of a ring that is behind the line or on it.
#[inline(never)]
pub(super) fn clip_ring<P: Point>(ring: &[P], line: &Line, precision: Precision, out: &mut Vec<P>) {
    out.clear();
    // The plane is closed, so what goes is what lies strictly behind the flipped line.
    let (count, flipped) = (ring.len(), line.flipped());
    if count < 3 {
        return;
    } else if count > FEW {
        return clip_runs(ring, &flipped, precision, out);
    }
    let dropped = sides(P::points(ring), &flipped, Nan::IsInFront);
    let starts_kept = dropped & 1 == 0;
    let crossings = changes(dropped, count, !starts_kept);
    let after_first = crossings & crossings.wrapping_sub(1);
    if !after_first.is_power_of_two() {
        return clip_runs(ring, &flipped, precision, out);
    }

    let (i, j) = (crossings.trailing_zeros() as usize, after_first.trailing_zeros() as usize);
    let ends = [ring[i], ring[i + 1], ring[j], ring[select_unpredictable(j + 1 < count, j + 1, 0)]];
    let [first, second] = cuts(&flipped, ends, precision);
    // From inside, the cuts replace the vertices between them. From outside, they enclose those.
    let pick = |inside: usize, outside: usize| select_unpredictable(starts_kept, inside, outside);
    let (at_first, at_second) = (pick(i + 1, 0), pick(i + 2, j - i + 1));
    let shift = pick(j.wrapping_sub(i + 2), i);
    let source =
        |place: usize| select_unpredictable(place < at_first, place, place.wrapping_add(shift));
    out.extend((0..count + 1).map(|place| ring[source(place).min(count - 1)]));
    (out[at_first], out[at_second]) = (first, second);
    out.truncate(pick(count + i + 2 - j, j - i + 2));

    let same = |a: P, b: P| (a.widen().x == b.widen().x) & (a.widen().y == b.widen().y);
    let has_repeat =
        same(first, ends[0]) | same(first, ends[1]) | same(second, ends[2]) | same(second, ends[3]);
    if has_repeat | same(first, second) | same(ring[0], ring[count - 1]) {
        tidy(out, &flipped, true);
    }
}

#[inline]
fn cuts<P: Point>(line: &Line, [a, b, c, d]: [P; 4], precision: Precision) -> [P; 2] {
    let [first, second] = line.cuts(&[[a.widen(), b.widen()], [c.widen(), d.widen()]], precision);
    [P::narrow(first), P::narrow(second)]
}

/// Appends the runs of a ring that are not behind the `flipped` line, with a cut point at each end.
#[inline(never)]
fn clip_runs<P: Point>(ring: &[P], flipped: &Line, precision: Precision, out: &mut Vec<P>) {
    let mut crossings = Crossings::new(P::points(ring), flipped, Nan::IsInFront);
    let (starts_kept, mut from, mut is_plain) = (!crossings.starts_behind, 0, true);
    while let (Some(i), Some(j)) = (crossings.next(), crossings.next()) {
        let [[a, b], [c, d]] = [edge(ring, i), edge(ring, j)];
        let [first, second] = cuts(flipped, [a, b, c, d], precision);
        if starts_kept {
            is_plain &= first != a && first != second && second != d;
            out.extend_from_slice(&ring[from..i + 1]);
            out.extend([first, second]);
        } else {
            is_plain &= out.last() != Some(&first) && first != b && second != c;
            out.push(first);
            out.extend_from_slice(&ring[i + 1..j + 1]);
            out.push(second);
        }
        from = j + 1;
    }
    if starts_kept {
        out.extend_from_slice(&ring[from..]);
    }
    if !is_plain || from == 0 || out.first() == out.last() {
        tidy(out, flipped, from > 0);
    }
}

/// Drops cut points that fell on a neighbour, a closing vertex, and a ring that only touches the line.
#[inline(never)]
fn tidy<P: Point>(ring: &mut Vec<P>, flipped: &Line, was_cut: bool) {
    if was_cut {
        ring.dedup();
    }
    if ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() < 3 || ring.iter().all(|vertex| flipped.height(vertex.widen()) <= 0.0) {
        ring.clear();
    }
}
