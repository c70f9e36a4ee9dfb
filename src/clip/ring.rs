//! One ring behind a line, by Sutherland and Hodgman's method (1974): as vertices, or as moments.

use alloc::vec::Vec;

use glam::dvec2;

use super::crossings::Crossings;
use super::line::Line;
use crate::kernel::{Fan, PathTracer, Tier};
use crate::math::{Number, Vertex, edge};
use crate::moments::Region;
use crate::simd::Simd;

/// Appends the part of a ring that is behind the line or on it.
#[inline(always)]
pub(crate) fn clip_behind<V: Vertex>(simd: impl Simd, ring: &[V], line: &Line, out: &mut Vec<V>) {
    // The plane is closed, so what goes is what lies strictly behind the flipped line.
    let flipped = line.flipped();
    let mut crossings = Crossings::new(simd, ring, &flipped);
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
fn append<V: Vertex>(out: &mut Vec<V>, run: &[V]) {
    // A call to `memcpy` costs as much as several pushes.
    if run.len() > 6 {
        out.extend_from_slice(run);
    } else {
        run.iter().for_each(|&vertex| out.push(vertex));
    }
}

/// Drops cut points that fell on a neighbour, a closing vertex, and a ring that only touches the line.
#[inline(never)]
fn tidy<V: Vertex>(ring: &mut Vec<V>, line: &Line, was_cut: bool) {
    if was_cut {
        ring.dedup();
    }
    if ring.first() == ring.last() {
        ring.pop();
    }
    if ring.len() < 3 || !ring.iter().any(|vertex| line.height(vertex.widen()) < 0.0) {
        ring.clear();
    }
}

/// The part of a ring behind a line.
#[derive(Clone, Copy)]
pub(crate) struct Clipped<'a, V> {
    pub(crate) ring: &'a [V],
    pub(crate) line: &'a Line,
}

impl<V: Vertex> Region for Clipped<'_, V> {
    type Vertex = V;
    const IS_PIECE: bool = true;

    /// Traces the Sutherland-Hodgman ring without storing it. Its origin is a kept vertex and
    /// its cut points are relative to that, so even a minute piece keeps its digits.
    #[inline(always)]
    fn trace<T: Tier>(&self, simd: impl Simd, tier: T) -> Option<(T, Fan<T>)> {
        let Self { ring, line } = *self;
        if ring.len() < 3 {
            return None;
        }
        let mut crossings = Crossings::new(simd, ring, line);
        let Some(first) = crossings.next() else {
            return if crossings.starts_inside { ring.trace(simd, tier) } else { None };
        };
        // From outside, the first crossing leads to the origin, and is traced last.
        let (start, mut exit) =
            if crossings.starts_inside { (0, first) } else { (first + 1, crossings.next()?) };
        let origin = tier.point(ring[start]);
        let mut earlier = None;
        let mut path = PathTracer::new(origin, &mut earlier);
        let (mut from, mut bound) = (start + 1, 0.0);
        loop {
            path.follow(simd, &ring[from..exit + 1]);
            let entry = crossings.next().unwrap_or(first);
            let [outer, inner] = edge(ring, entry);
            let (cuts, cut_bound) =
                line.local_cuts(simd, [edge(ring, exit), [inner, outer]], origin);
            path.line_to(cuts[0]);
            path.line_to(cuts[1]);
            (from, bound) = (entry + 1, bound.larger(cut_bound));
            match crossings.next() {
                Some(next) => exit = next,
                None => break,
            }
        }
        if crossings.starts_inside {
            path.follow(simd, &ring[from..]);
        }

        // Errors in the heights, and rounding, move the chords, which are no longer than the piece is wide.
        let mut fan = path.finish();
        let (reach, normal) = (fan.reach.rounded(), line.normal.abs());
        let (depth, width) = (reach.dot(normal), reach.dot(dvec2(normal.y, normal.x)));
        fan.absolute = fan.absolute
            + fan.absolute.constant((bound + depth) * width * normal.length_squared().recip());
        Some((origin, fan))
    }

    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.ring.len()
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::vec::Vec;

    use glam::Vec2;

    use super::*;
    use crate::math::direction;
    use crate::moments::{Moments, measure_each};
    use crate::simd::{Level, best, dispatch};

    fn results<V: Vertex>(level: Level, ring: &[V], line: &Line) -> Vec<Option<Moments<V>>> {
        let mut results = Vec::new();
        dispatch!(level, simd => {
            measure_each(simd, [ring; 8].into_iter(), &mut results);
            results.push(ring.measure_with(simd, |_| true));
            results.push(Clipped { ring, line }.measure_with(simd, |_| true));
        });
        results
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_at_every_length() {
        let best = best();
        let lower = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ];
        let line = Line::new(dvec2(0.1, 0.0), dvec2(0.3, 1.0), 0.0).unwrap();
        for count in (3..200).chain(510..540).chain([1100, 2100]) {
            let spoke = |i| direction(6.2 * f64::from(i) / f64::from(count));
            let double: Vec<_> = (0..count).map(|i| spoke(i) * f64::from(9 + i * 7 % 5)).collect();
            let single: Vec<Vec2> = double.iter().map(|vertex| vertex.as_vec2()).collect();
            let all = |level| (results(level, &double, &line), results(level, &single, &line));
            assert!(all(best).0.iter().all(Option::is_some));
            lower.into_iter().flatten().for_each(|level| assert_eq!(all(level), all(best)));
        }
    }
}
