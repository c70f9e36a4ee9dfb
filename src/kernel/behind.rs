//! The fan of what lies behind a line: the one route to clipped moments in `f64`.
//!
//! About an origin on the line, the cut itself sweeps no area. So crossings need no order and no
//! partner, and each stretch of the boundary counts by itself. `docs/accuracy.md` derives the error.

use core::hint::select_unpredictable;

use fearless_simd::{f64x4, prelude::*};
use glam::DVec2;

use super::cuts::pair_heights;
use super::fan::Fan;
use super::tier::Pass;
use super::tracer::Tracer;
use crate::math::{Line, Pair, Point, THREE_DIGITS, two_sum};
use crate::simd::{
    Nan, WORD, align_stack, dispatch, ones_where, rounded_sides, sides, to_point, to_points, twice,
    two_points, vector,
};

/// A line, and an origin on it.
pub(crate) struct Behind<'a> {
    line: &'a Line,
    /// The sum of two points, since one would round off the line.
    pub(crate) origin: [DVec2; 2],
    /// Half the error of the origin's height, in units of rounding.
    origin_error: DVec2,
}

/// Subtracting the origin's second part misplaces this many times Σ |products|.
const SECOND_PART: f64 = 2.0;

impl<'a> Behind<'a> {
    /// With the origin at the point of the line nearest to `near`.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn new(line: &'a Line, near: DVec2) -> Self {
        let (height, terms) = pair_heights(line, near, |point| point);
        let step = line.normal / -(line.normal * line.normal).total();
        let origin_error = terms * 3.0 + height.abs() * 5.0;
        Self { line, origin: two_sum(near, step * height).into(), origin_error }
    }

    /// The fan of the kept parts of the edges from a vertex through at most [`WORD`] more, and whether
    /// those are all kept. `None` if no part is.
    pub(crate) fn trace(&self, from: &DVec2, path: &[DVec2]) -> Option<(Fan<DVec2>, bool)> {
        // Each bit stands for the edge that ends at a vertex.
        let (ends, all) =
            (sides(path.into(), self.line, Nan::IsBehind), u64::MAX >> (WORD - path.len()));
        let starts = (ends << 1 | u64::from(self.line.height(*from) < 0.0)) & all;
        if starts | ends == 0 {
            return None;
        }
        let fan = dispatch!(avx2, simd => {
            align_stack();
            let start = |edge: usize| *path.get(edge.wrapping_sub(1)).unwrap_or(from);
            let (whole, mut exits, mut entries) = (starts & ends, starts & !ends, ends & !starts);
            // Only the span from the first whole edge to the last is walked.
            let last = (whole | 1).ilog2() as usize;
            let first = last.min(whole.trailing_zeros() as usize);
            let mut fan = self.walk(simd, start(first), &path[first..last + 1], whole >> first);
            let (mut misplaced, mut additions) = (f64x4::splat(simd, 0.0), (last - first) / 2 + 1);
            while exits | entries != 0 {
                // If there is no exit or no entry left, the other takes its place and counts nothing.
                let either = (exits | entries).trailing_zeros() as usize;
                let edge = |bits: u64, is_exit| {
                    let edge = select_unpredictable(bits != 0, bits.trailing_zeros() as usize, either);
                    let (start, end) = (start(edge), path[edge]);
                    select_unpredictable(is_exit == (bits != 0), [start, end], [end, start])
                };
                let ([a, b], [c, d]) = (edge(exits, true), edge(entries, false));
                let counts = ones_where(simd, u64::from(exits != 0) | u64::from(entries != 0) << 1);
                let edges = [two_points(simd, a, c), two_points(simd, b, d)];
                let (stubs, error) = self.cut::<_, true>(edges, counts);
                (fan, misplaced, additions) = (fan + stubs, misplaced + error * counts, additions + 1);
                (exits, entries) = (exits & exits.wrapping_sub(1), entries & entries.wrapping_sub(1));
            }
            let misplaced = misplaced + fan.error * SECOND_PART;
            fan.summed_sharply(additions + 2).misplacing(misplaced).halves_joined().map(to_point)
        });
        Some((fan, ends == all))
    }

    /// The moments of the sum of such fans.
    pub(crate) fn measure(&self, fan: &Fan<DVec2>) -> Pass {
        let mut pass = Pass::new(self.origin[0], fan, 0);
        pass.central.centroid += self.origin[1];
        pass
    }

    #[cfg_attr(not(unoptimised), inline(always))]
    fn local<S: Simd>(&self, points: f64x4<S>) -> f64x4<S> {
        (points - twice(points.simd, self.origin[0])) - twice(points.simd, self.origin[1])
    }

    /// The fan of those edges of a path that have a bit in `whole`. Two tracers each walk half of it.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn walk<S: Simd, P: Point>(&self, simd: S, from: P, path: &[P], whole: u64) -> Fan<f64x4<S>> {
        let last = path.len().checked_sub(1).expect("a path has a vertex");
        let (first, second) = path.split_at(last / 2 + 1);
        let mut tracer = Tracer::new(self.local(two_points(simd, from, first[last / 2])));
        // A run's first vertex is reached by a crossing, or by the path before this one.
        tracer.fan.reach = f64x4::splat(simd, 0.0);
        let (mut early, mut late) = (whole, whole >> first.len() << 1);
        for (&a, &b) in first.iter().zip(&second[..last / 2]) {
            let counts = ones_where(simd, early & 1 | late & 2);
            tracer.line_or_move_to(self.local(two_points(simd, a, b)), counts);
            (early, late) = (early >> 1, late >> 1);
        }
        // The second half may be an edge short, and then has no bit left.
        let ends = self.local(two_points(simd, first[last / 2], path[last]));
        tracer.line_or_move_to(ends, ones_where(simd, early & 1 | late & 2));
        tracer.hand_over()
    }

    /// The fan of the kept parts of an edge that leaves and an edge that enters, each times its
    /// `counts`; and the area that their cut points may misplace.
    ///
    /// Unless it is to be `CAREFUL`, every rounded height must have three digits.
    #[cfg_attr(not(unoptimised), inline(always))]
    fn cut<S: Simd, const CAREFUL: bool>(
        &self,
        [inner, outer]: [f64x4<S>; 2],
        counts: f64x4<S>,
    ) -> (Fan<f64x4<S>>, f64x4<S>) {
        let simd = inner.simd;
        let (mut depth, inner_terms) = pair_heights(self.line, inner, |point| twice(simd, point));
        let (mut height, outer_terms) = pair_heights(self.line, outer, |point| twice(simd, point));
        let terms = inner_terms.max(outer_terms);
        let least = terms * THREE_DIGITS;
        if CAREFUL
            && !(depth.abs().simd_ge(least).all_true() & height.abs().simd_ge(least).all_true())
        {
            let ([a, b], [c, d]) = (to_points(inner), to_points(outer));
            let [a, b, c, d] = careful_heights(self.line, &[a, b, c, d]);
            (depth, height) = (two_points(simd, a, b), two_points(simd, c, d));
        }
        let (start, stub) = (self.local(inner), (outer - inner) * (depth / (depth - height)));
        let (cut, mut tracer) = (start + stub, Tracer::new(start));
        // The edge that enters is traced backwards.
        tracer.line_or_move_to(cut, counts * vector::<_, f64x4<_>>(simd, [1.0, 1.0, -1.0, -1.0]));
        let fan = Fan { reach: start.abs().max(cut.abs()), ..tracer.hand_over() };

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

/// Up to this many vertices, walking the dropped ones too is quicker than a mispredicted branch.
pub(crate) const FEW: usize = 32;

/// The commonest case, with no branch on where the cuts fall: a ring of 3 to [`FEW`] vertices that
/// crosses the line twice. Hands `finish` the moments, within the dispatched code to spare a copy.
/// Any other ring goes to `otherwise`, with a bit for each kept vertex if those are known.
#[inline]
pub(crate) fn measure_cap<R>(
    ring: &[impl Point],
    line: &Line,
    finish: impl Fn(Pass) -> R,
    otherwise: impl Fn(Option<u64>) -> R,
) -> R {
    dispatch!(avx2, simd => 'cap: {
        align_stack();
        let last = ring.len().wrapping_sub(1);
        assert!((2..FEW).contains(&last));
        let Some(ends) = rounded_sides::<_, f64x4<_>>(simd, ring, line, 2.0 * THREE_DIGITS) else {
            break 'cap otherwise(None);
        };
        let starts = (ends << 1 | ends >> last) & ((2 << last) - 1);
        let (exits, entries) = (starts & !ends, ends & !starts);
        if !exits.is_power_of_two() {
            break 'cap otherwise(Some(ends));
        }
        let behind = Behind::new(line, ring[0].widen().midpoint(ring[last.div_ceil(2)].widen()));
        let (exit, entry) = (exits.trailing_zeros() as usize, entries.trailing_zeros() as usize);
        let before = |vertex: usize| ring[last.min(vertex.wrapping_sub(1))];
        let edges = [two_points(simd, before(exit), ring[entry]), two_points(simd, ring[exit], before(entry))];
        let (stubs, misplaced) = behind.cut::<_, false>(edges, f64x4::splat(simd, 1.0));
        let fan = behind.walk(simd, ring[last], ring, starts & ends) + stubs;
        let fan = fan.summed(last / 2 + 4).misplacing(misplaced + fan.error * SECOND_PART);
        let mut central = fan.halves_joined().central(0).map(to_point);
        central.centroid += behind.origin[1];
        finish(Pass { origin: behind.origin[0], central })
    })
}
