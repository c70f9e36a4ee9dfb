//! One ring behind a line, by Sutherland and Hodgman's method (1974).

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use glam::DVec2;

use super::crossings::Crossings;
use crate::kernel::{TwoCuts, cut_twice};
use crate::math::{Line, Point, Precision, RingAndOutput, edge};
use crate::simd::Nan;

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
    let finish = |cuts @ TwoCuts { points: [a, b], .. }| {
        let points = [line.snapped(a, precision), line.snapped(b, precision)];
        copy_kept(ring, TwoCuts { points, ..cuts }, line, out);
    };
    let is_done = (3..=FEW).contains(&ring.len()) && cut_twice(ring, line, precision, finish);
    if !is_done && ring.len() >= 3 {
        // The plane is closed, so what goes is what lies strictly behind the flipped line.
        clip_runs(ring, &line.flipped(), precision, out);
    }
}

/// Appends what two cuts keep, with no branch on its length.
#[inline]
fn copy_kept<P: Point>(ring: &[P], cuts: TwoCuts, line: &Line, out: &mut Vec<P>) {
    let TwoCuts { edges: [i, j], points: [first, second], starts_behind } = cuts;
    let Some(last) = ring.len().checked_sub(1) else { return };
    // From inside, the cuts replace the vertices between them. From outside, they enclose those.
    let pick = |inside: usize, outside: usize| select_unpredictable(starts_behind, inside, outside);
    let (at_first, at_second) = (pick(i + 1, 0), pick(i + 2, j - i + 1));
    let shift = pick(j.wrapping_sub(i + 2), i);
    let source =
        |place: usize| select_unpredictable(place < at_first, place, place.wrapping_add(shift));
    out.extend((0..last + 2).map(|place| ring[source(place).min(last)]));
    (out[at_first], out[at_second]) = (P::narrow(first), P::narrow(second));
    out.truncate(pick(last + i + 3 - j, j - i + 2));

    // Each cut may have rounded onto the kept end of its edge.
    let kept_ends = [pick(i, i + 1), pick(select_unpredictable(j < last, j + 1, 0), j)];
    let same = |a: DVec2, b: P| a.cmpeq(b.widen()).all();
    if same(first, ring[kept_ends[0]])
        | same(second, ring[kept_ends[1]])
        | first.cmpeq(second).all()
        | same(ring[0].widen(), ring[last])
    {
        tidy(out, &line.flipped(), true);
    }
}

/// Appends the runs of a ring that are not behind the `flipped` line, with a cut point at each end.
#[inline(never)]
fn clip_runs<P: Point>(ring: &[P], flipped: &Line, precision: Precision, out: &mut Vec<P>) {
    let mut crossings = Crossings::new(ring.into(), flipped, Nan::IsInFront);
    let (starts_kept, mut from, mut is_plain) = (!crossings.starts_behind, 0, true);
    while let (Some(i), Some(j)) = (crossings.next(), crossings.next()) {
        let [[a, b], [c, d]] = [edge(ring, i), edge(ring, j)];
        let cuts = flipped.cuts(&[[a.widen(), b.widen()], [c.widen(), d.widen()]], precision);
        let (first, second) = (P::narrow(cuts[0]), P::narrow(cuts[1]));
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
