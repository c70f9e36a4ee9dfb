//! The points where edges meet a line.
//!
//! A ring crosses a line in pairs of edges, so two are cut at once: each vector is x y x y.

use fearless_simd::{Level, dispatch, f64x4, mask64x4, prelude::*};
use glam::DVec2;

use crate::crossings::{Crossings, edge};
use crate::kernel::{self, Number, Pair, Tier, both_points, two_points};
use crate::line::{DOUBT, Line};
use crate::vertex::{Vertex, narrow};

/// The point of height zero on the way from one point to another, relative to `origin`.
#[inline(always)]
fn interpolate<P: Pair>([from, to]: [P; 2], [from_height, to_height]: [P; 2], origin: P) -> P {
    (from - origin) + (to - from) * (from_height / (from_height - to_height))
}

/// The starts, then the ends, of two edges.
#[inline(always)]
fn ends<S: Simd, V: Vertex>(simd: S, [first, second]: [[V; 2]; 2]) -> [f64x4<S>; 2] {
    [two_points(simd, first[0], second[0]), two_points(simd, first[1], second[1])]
}

impl Line {
    /// The heights of the ends, their blur, and for which edges their signs are certain.
    #[inline(always)]
    fn heights<S: Simd>(
        &self,
        [from, to]: [f64x4<S>; 2],
    ) -> ([f64x4<S>; 2], f64x4<S>, mask64x4<S>) {
        let (simd, offset) = (from.simd, from.constant(self.offset));
        let anchor = two_points(simd, self.anchor, self.anchor);
        let normal = two_points(simd, self.normal, self.normal);
        let (from, to) = ((from - anchor) * normal, (to - anchor) * normal);
        let heights = [from.total() - offset, to.total() - offset];
        // Terms cancel only as far as the lesser of them goes.
        let lesser = from.abs().min(from.swapped().abs()).max(to.abs().min(to.swapped().abs()));
        let blur = lesser + offset.abs();
        let certain = heights[0].abs().min(heights[1].abs()).simd_ge(blur * DOUBT);
        (heights, blur, certain)
    }

    #[cold]
    #[inline(never)]
    fn exact_heights<V: Vertex>(&self, edges: [[V; 2]; 2]) -> [[DVec2; 2]; 2] {
        let height =
            |end: V| DVec2::splat(self.exact_height(end.widen()).high.clamp(-1e307, 1e307));
        edges.map(|edge| edge.map(height))
    }

    /// Where two edges meet the line, which they must, relative to `origin` and unrounded.
    ///
    /// Each edge must start at its end nearer the origin's side. Also returns the blur: each
    /// point's height is wrong by about that times the tier's rounding.
    #[inline(always)]
    pub(crate) fn local_cuts<T: Tier, V: Vertex>(
        &self,
        simd: impl Simd,
        edges: [[V; 2]; 2],
        origin: T,
    ) -> ([T; 2], f64) {
        if T::EXTENDED {
            let [(first, blur), (second, other)] = edges.map(|edge| {
                let [(from, from_loss), (to, to_loss)] =
                    edge.map(|end| self.extended_height(end.widen()));
                let heights = [from, to].map(|h| origin.constant(h.high) + origin.constant(h.low));
                let blur = (from_loss + to_loss) * from.high.abs().min(to.high.abs());
                (interpolate(edge.map(|end| origin.point(end)), heights, origin), blur)
            });
            return ([first, second], blur.larger(other));
        }
        let points = ends(simd, edges);
        let (heights, blur) = match self.heights(points) {
            (heights, blur, certain) if certain.all_true() => (heights, blur[0].larger(blur[2])),
            _ => (ends(simd, self.exact_heights(edges)), 0.0),
        };
        let [first, second] = both_points(interpolate(
            points,
            heights,
            two_points(simd, origin.rounded(), origin.rounded()),
        ));
        ([origin.point(first), origin.point(second)], blur)
    }

    /// Where two edges meet the line, which they must, to a few roundings of their coordinates.
    ///
    /// A point does not depend on the other edge, or on the direction of its own or of the normal,
    /// so both sides of a cut share it.
    #[inline(always)]
    pub(crate) fn cuts<S: Simd, V: Vertex>(&self, simd: S, edges: [[V; 2]; 2]) -> [V; 2] {
        let points @ [from, to] = ends(simd, edges);
        let scale =
            ((from.abs() + to.abs()) * two_points(simd, self.normal, self.normal).abs()).total();
        let (heights, blur, certain) = self.heights(points);
        // A distant anchor blurs the heights by more than the points' own rounding.
        let is_sharp = certain & blur.simd_le(scale * 8.0) & scale.simd_lt(1e300);
        let mut cuts = from_nearer_end(points, heights);
        if !is_sharp.all_true() {
            let [first, second] = self.careful_cuts(edges);
            cuts = is_sharp.select(cuts, two_points(simd, first, second));
        }
        let [first, second] = both_points(cuts);
        [self.snapped(first), self.snapped(second)]
    }

    /// An upright or level line is met exactly.
    #[inline(always)]
    fn snapped<V: Vertex>(&self, mut cut: DVec2) -> V {
        if self.normal.x == 0.0 {
            cut.y = self.anchor.y + self.offset / self.normal.y;
        } else if self.normal.y == 0.0 {
            cut.x = self.anchor.x + self.offset / self.normal.x;
        }
        narrow(cut)
    }

    #[cold]
    #[inline(never)]
    fn careful_cuts<V: Vertex>(&self, edges: [[V; 2]; 2]) -> [DVec2; 2] {
        // Halving keeps the longest finite edge from overflowing.
        let is_vast =
            edges.as_flattened().iter().any(|end| end.widen().abs().max_element() > 1e300);
        let unit = if is_vast { 2.0 } else { 1.0 };
        let (points, heights) =
            (edges.map(|edge| edge.map(|end| end.widen() / unit)), self.exact_heights(edges));
        dispatch!(Level::baseline(), simd => both_points(from_nearer_end(ends(simd, points), ends(simd, heights)) * unit))
    }

    /// Calls `visit` for each run of vertices strictly behind the line, with the edges by which
    /// it enters and leaves, and their cut points. Returns whether the whole ring is behind.
    #[inline]
    pub(crate) fn for_each_run<V: Vertex>(
        &self,
        ring: &[V],
        mut visit: impl FnMut([usize; 2], [DVec2; 2]),
    ) -> bool {
        dispatch!(kernel::level(), simd => {
            let mut crossings = Crossings::new(simd, ring, self);
            // From inside, the first crossing ends the run that the last one starts.
            let last_exit = if crossings.starts_inside { crossings.next() } else { None };
            while let Some(entry) = crossings.next() {
                let exit = crossings.next().or(last_exit).unwrap_or(entry);
                let ([a, b], [c, d]) = (edge(ring, entry), edge(ring, exit));
                visit([entry, exit], self.cuts(simd, [[a.widen(), b.widen()], [c.widen(), d.widen()]]));
            }
            crossings.starts_inside && last_exit.is_none()
        })
    }

    /// Where one edge meets the line, as in [`cuts`](Self::cuts).
    #[inline]
    pub(crate) fn cut<V: Vertex>(&self, edge: [V; 2]) -> V {
        dispatch!(Level::baseline(), simd => self.cuts(simd, [edge; 2])[0])
    }
}

#[inline(always)]
fn from_nearer_end<S: Simd>([a, b]: [f64x4<S>; 2], [at_a, at_b]: [f64x4<S>; 2]) -> f64x4<S> {
    let (a_is_nearer, halfway) = (at_a.abs().simd_lt(at_b.abs()), at_a.abs().simd_eq(at_b.abs()));
    let points = [a_is_nearer.select(a, b), a_is_nearer.select(b, a)];
    let heights = [a_is_nearer.select(at_a, at_b), a_is_nearer.select(at_b, at_a)];
    halfway.select((a + b) * 0.5, interpolate(points, heights, a.constant(0.0)))
}
