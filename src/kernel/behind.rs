//! The fan of what lies behind a line: the one route to clipped moments in `f64`.
//!
//! About an origin on the line, the cut itself sweeps no area. So crossings need no order and no
//! partner, and each stretch of the boundary counts by itself. `docs/accuracy.md` derives the error.

use fearless_simd::{f64x2, f64x4, prelude::*};
use glam::DVec2;

use super::cuts::pair_heights;
use super::fan::{Fan, Total};
use super::tier::Pass;
use super::tracer::Tracer;
use crate::math::{Line, Number, Pair, Point, Points, THREE_DIGITS, two_sum, with_slice};
use crate::simd::{
    Nan, WORD, dispatch, exact_sides, ones_where, rounded_sides, to_point, to_points, twice,
    two_points,
};

/// Up to this many vertices, tracing the dropped ones too is quicker than a mispredicted branch.
const FEW: usize = 16;

/// A line, and an origin on it.
pub(crate) struct Behind<'a> {
    line: &'a Line,
    /// The sum of two points, since one would round off the line.
    pub(crate) origin: [DVec2; 2],
    /// Half the error of the origin's height, in units of rounding.
    origin_error: DVec2,
}

impl<'a> Behind<'a> {
    /// With the origin at the point of the line nearest to `near`.
    #[inline(always)]
    pub(crate) fn new(line: &'a Line, near: DVec2) -> Self {
        let (height, terms) = pair_heights(line, near, |point| point);
        let step = line.normal / -(line.normal * line.normal).total();
        let origin_error = terms * 3.0 + height.abs() * 5.0;
        Self { line, origin: two_sum(near, step * height).into(), origin_error }
    }

    /// The fan of the kept parts of the edges from a vertex through at most [`WORD`] more, and a bit
    /// for each of those that is kept. `None` if no part is.
    pub(crate) fn trace(&self, from: &DVec2, path: Points) -> Option<(Fan<DVec2>, u64)> {
        with_slice!(path, path => dispatch!(avx2, simd => 'path: {
            let from_is_kept = self.line.height(*from) < 0.0;
            let kept = self.sides(simd, path);
            if kept == 0 && !from_is_kept {
                break 'path None;
            }
            Some((self.fan(simd, *from, from_is_kept, path, kept).map(to_point), kept))
        }))
    }

    /// The moments of the sum of such fans.
    pub(crate) fn measure(&self, fan: &Fan<DVec2>) -> Pass {
        let mut pass = Pass::new(self.origin[0], fan, 0);
        pass.central.centroid += self.origin[1];
        pass
    }

    #[inline(always)]
    fn sides<S: Simd, P: Point>(&self, simd: S, path: &[P]) -> u64 {
        match rounded_sides::<S, f64x4<S>>(simd, path, self.line) {
            Some(kept) => kept,
            None => exact_sides(P::points(path), self.line, Nan::IsBehind),
        }
    }

    #[inline(always)]
    fn fan<S: Simd, P: Point>(
        &self,
        simd: S,
        from: DVec2,
        from_is_kept: bool,
        path: &[P],
        kept: u64,
    ) -> Fan<f64x2<S>> {
        let (origin, rest) = (twice(simd, self.origin[0]), twice(simd, self.origin[1]));
        let last = path.len().checked_sub(1).expect("a path has a vertex");
        let before = |end: usize| if end == 0 { from } else { path[last.min(end - 1)].widen() };

        // The edges that cross, two at a time. Each bit stands for the edge that ends at a vertex.
        let starts_kept = (kept << 1 | u64::from(from_is_kept)) & u64::MAX >> (WORD - 1 - last);
        let (mut crossing, mut additions) = (kept ^ starts_kept, 0);
        let mut tracer = Tracer::new(origin.constant(0.0));
        let mut misplaced = origin.constant(0.0);
        while crossing != 0 {
            let (i, j) = (crossing.trailing_zeros() as usize, crossing.ilog2() as usize);
            crossing &= !(1 << i | 1 << j);
            let starts = two_points(simd, before(i), before(j));
            let ends = two_points(simd, path[last.min(i)], path[last.min(j)]);
            // An odd one out counts once.
            let counts = ones_where(simd, 1 | u64::from(i != j) << 1);
            let (kept_part, error) = self.cut(simd, [starts, ends], counts);
            (tracer.fan, misplaced) = (tracer.fan + kept_part, misplaced + error);
            additions += 1;
        }

        // Two tracers each walk half of the rest. A dropped vertex moves to the origin, where its
        // edges sweep nothing.
        let is_trimmed = path.len() > FEW && kept != 0;
        let (first, last) = match is_trimmed {
            true => (kept.trailing_zeros() as usize, last.min(kept.ilog2() as usize)),
            false => (0, last),
        };
        let steps = (last - first) / 2 + 1;
        let second = first + steps;
        let (mut low, mut high) = (kept >> first, kept.unbounded_shr(second as u32));
        let starts = two_points(simd, before(first), path[last.min(second - 1)]);
        let counts = ones_where(simd, starts_kept >> first & 1 | (kept >> (second - 1)) << 1);
        let crossed = tracer.fan;
        tracer = Tracer::new(((starts - origin) - rest) * counts);
        for step in 0..steps {
            let next =
                two_points(simd, path[last.min(first + step)], path[last.min(second + step)]);
            tracer.line_to(((next - origin) - rest) * ones_where(simd, low & 1 | high << 1));
            (low, high) = (low >> 1, high >> 1);
        }

        // Joining the tracers and the crossings takes two additions. Subtracting the origin's
        // second part rounds as much as six more would.
        let mut fan = (tracer.finish() + crossed).summed(steps.max(additions) + 8);
        fan.error += misplaced;
        fan.halves_joined()
    }

    /// The fan of the kept parts of two edges that cross the line, times `counts`, and the area
    /// that their cut points may misplace.
    #[inline(always)]
    fn cut<S: Simd>(
        &self,
        simd: S,
        [starts, ends]: [f64x4<S>; 2],
        counts: f64x4<S>,
    ) -> (Fan<f64x4<S>>, f64x4<S>) {
        let (mut from, from_terms) = pair_heights(self.line, starts, |point| twice(simd, point));
        let (mut to, to_terms) = pair_heights(self.line, ends, |point| twice(simd, point));
        let terms = from_terms.max(to_terms);
        let least = terms * THREE_DIGITS;
        if !(from.abs().simd_ge(least) & to.abs().simd_ge(least)).all_true() {
            let ([a, b], [c, d]) = (to_points(starts), to_points(ends));
            let [a, b, c, d] = careful_heights(self.line, &[a, b, c, d]);
            (from, to) = (two_points(simd, a, b), two_points(simd, c, d));
        }

        let (origin, rest) = (twice(simd, self.origin[0]), twice(simd, self.origin[1]));
        let enters = from.simd_ge(0.0);
        let inner = ((enters.select(ends, starts) - origin) - rest) * counts;
        let depth = enters.select(to, from);
        let stub = (ends - starts) * counts * (depth / (from - to));
        let cut = inner + stub;
        let mut fan = Tracer::triangle(enters.select(cut, inner), enters.select(inner, cut));
        fan.reach = cut.abs();

        // A cut point slides along its edge by the error of a height, and rounds off it.
        let height_error = terms * 3.0 - depth * 6.0 + twice(simd, self.origin_error);
        let slide = height_error * self.line.normal.abs().element_sum().recip();
        let spoke = cut.abs() + stub.abs();
        (fan, spoke * (slide + spoke.swapped() * 3.5))
    }
}

/// The height of each point to three digits, in both halves of a pair.
#[cold]
fn careful_heights(line: &Line, points: &[DVec2; 4]) -> [DVec2; 4] {
    points.map(|point| DVec2::splat(line.height_within(point, THREE_DIGITS).clamp(-1e307, 1e307)))
}

/// What a line leaves of a ring.
pub(crate) enum Kept {
    Nothing,
    All,
    Part(Pass),
}

/// One pass over a ring that has a vertex, about the point of the line nearest to `near`.
pub(crate) fn ring_behind(ring: Points, line: &Line, near: DVec2) -> Kept {
    let (behind, mut total, mut is_whole) = (Behind::new(line, near), None, true);
    let mut from = ring.get(ring.len() - 1);
    for start in (0..ring.len()).step_by(WORD) {
        let word = ring.slice(start..ring.len().min(start + WORD));
        let (fan, kept) = behind.trace(&from, word).unzip();
        fan.into_iter().for_each(|fan| Total::include(&mut total, fan));
        is_whole &= kept == Some(u64::MAX >> (WORD - word.len()));
        from = word.get(word.len() - 1);
    }
    match total {
        None => Kept::Nothing,
        Some(_) if is_whole => Kept::All,
        Some(total) => Kept::Part(behind.measure(&total.sum())),
    }
}

/// As [`ring_behind`], for 3 to [`WORD`] vertices, with the origin near their middle.
#[inline]
pub(crate) fn short_ring_behind(ring: &[impl Point], line: &Line) -> Kept {
    dispatch!(avx2, simd => {
        let last = ring.len().checked_sub(1).expect("a ring has a vertex");
        let behind = Behind::new(line, ring[0].widen().midpoint(ring[ring.len() / 2].widen()));
        let kept = behind.sides(simd, ring);
        if kept == 0 {
            return Kept::Nothing;
        } else if kept == u64::MAX >> (WORD - 1 - last) {
            return Kept::All;
        }
        let fan = behind.fan(simd, ring[last].widen(), kept >> last == 1, ring, kept);
        let mut central = fan.central(0).map(to_point);
        central.centroid += behind.origin[1];
        Kept::Part(Pass { origin: behind.origin[0], central })
    })
}
