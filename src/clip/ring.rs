//! One ring behind a line, by Sutherland and Hodgman's method (1974): as vertices, or as moments.

use alloc::vec::Vec;

use glam::DVec2;

use super::crossings::Crossings;
use super::line::Line;
use crate::kernel::{Fan, PathTracer, Tier};
use crate::math::{Point, Xy, edge};
use crate::moments::{Region, Tensor, rough_center};
use crate::simd::{Level, Simd, dispatch};

/// Appends the part of a ring that is behind the line or on it.
#[inline(always)]
pub(crate) fn clip_behind<V: Point>(simd: impl Simd, ring: &[V], line: &Line, out: &mut Vec<V>) {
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

/// The part of a ring behind a line.
#[derive(Clone, Copy)]
pub(crate) struct Clipped<'a, V> {
    pub(crate) ring: &'a [V],
    pub(crate) line: &'a Line,
}

impl<V: Point> Region for Clipped<'_, V> {
    type Vertex = V::Vertex;

    /// Traces the Sutherland-Hodgman ring without storing it. Its origin is among the kept vertices
    /// and its cut points are relative to that, so even a minute piece keeps its digits.
    #[inline(always)]
    fn trace<T: Tier>(
        &self,
        simd: impl Simd,
        tier: T,
        center: Option<DVec2>,
    ) -> Option<(T, Fan<T>)> {
        let Self { ring, line } = *self;
        if ring.len() < 3 {
            return None;
        }
        let mut crossings = Crossings::<_, V>::new(simd, ring, line);
        let Some(first) = crossings.next() else {
            return if crossings.starts_inside { ring.trace(simd, tier, center) } else { None };
        };
        // From outside, the first crossing leads to the origin, and is traced last.
        let (start, mut exit) =
            if crossings.starts_inside { (0, first) } else { (first + 1, crossings.next()?) };
        let is_kept = |point: DVec2| line.rounded_height::<f64>(point.into()).0 < 0.0;
        let center = if center.is_some() { center } else { rough_center(ring, is_kept) };
        let origin = tier.point(center.unwrap_or(ring[start].widen()));
        let (mut earlier, zero) = (None, origin.constant(0.0));
        let mut path = PathTracer::new(origin, tier.point(ring[start]), &mut earlier);
        let (mut from, mut slide, mut shift) = (start + 1, zero, zero);
        loop {
            path.follow(simd, &ring[from..exit + 1]);
            let entry = crossings.next().unwrap_or(first);
            let [outer, inner] = edge(ring, entry);
            let ([a, b], height_error) =
                line.local_cuts(simd, [edge(ring, exit), [inner, outer]], origin);
            path.line_to(a);
            path.line_to(b);

            // A cut point slides along its edge by the error of a height, and rounds off it.
            let stubs = (a - (tier.point(ring[exit]) - origin)).magnitude()
                + (b - (tier.point(inner) - origin)).magnitude();
            let (chord, rounded) = ((b - a).magnitude(), a.magnitude() + b.magnitude());
            from = entry + 1;
            slide =
                slide + (chord + stubs * zero.constant(1.0 / 1024.0)) * zero.constant(height_error);
            shift = shift + (rounded + stubs * zero.constant(3.0)) * (chord + stubs).swapped();
            match crossings.next() {
                Some(next) => exit = next,
                None => break,
            }
        }
        if crossings.starts_inside {
            path.follow(simd, &ring[from..]);
        }
        if center.is_some() {
            path.line_to(tier.point(ring[start]) - origin);
        }

        let (mut fan, per_height) = (path.finish(), line.normal.abs().element_sum().recip());
        fan.error = fan.error + (slide * zero.constant(per_height) + shift * zero.constant(0.5));
        Some((origin, fan))
    }

    fn whole(&self) -> Option<Tensor> {
        // A lower bound will do, and one pass in `f64` nearly always gives it.
        let pass = dispatch!(Level::baseline(), simd => {
            Some(self.ring.trace(simd, Xy::<f64>::from(DVec2::ZERO), None)?.1.measure(0))
        })?;
        let least = pass.squares - pass.bounds();
        if least.cmpgt(0.5 * pass.squares).all() {
            return Some(Tensor { xx: least.x, yy: least.y, xy: 0.0 });
        }
        self.ring.measure().map(|moments| moments.tensor)
    }

    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.ring.len()
    }
}
