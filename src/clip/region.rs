//! What lies behind a line, as a region to be measured.

use glam::DVec2;

use super::crossings::Crossings;
use crate::boundary::{Tree, Visit};
use crate::kernel::{Behind, FEW, Pass, Tier, Total, measure_cap, trace_extended_points};
use crate::math::{Extended, Line, Number, Pair, Point, Points, with_slice};
use crate::moments::{
    Accept, DMoments, Region, Ring, SecondMoments, Traced, Winding, join_rings, measure,
    measure_after, measure_if, measure_ring, rough_center, trace_ring,
};
use crate::simd::{Nan, WORD, sides_of_boxes};

/// A ring's own moments, if they are known.
type Whole<'a> = Option<&'a DMoments>;

/// The part of a ring behind a line.
pub(crate) struct ClippedRing<'a> {
    pub(crate) ring: Points<'a>,
    pub(crate) line: &'a Line,
    pub(crate) whole: Whole<'a>,
}

/// The moments of the part of a ring behind a line. If those of the `whole` are not given, the ring
/// has not been checked, so neither is the part known to be readable.
#[inline]
pub(crate) fn measure_behind(ring: Points, line: &Line, whole: Whole) -> Option<DMoments> {
    with_slice!(ring, slice => slice_behind(slice, line, whole))
}

#[inline(never)]
fn slice_behind<P: Point>(slice: &[P], line: &Line, whole: Whole) -> Option<DMoments> {
    let region = || ClippedRing { ring: slice.into(), line, whole };
    if !(3..=FEW).contains(&slice.len()) {
        return region().measure(None, None);
    }
    let finish = |pass: Pass| match DMoments::from_central(pass.origin, &pass.central) {
        piece if pass.central.is_proved() && piece.is_normal(P::PRECISION) => Some(piece),
        _ => region().measure(Some(pass), None),
    };
    measure_cap(slice, line, finish, |kept| region().measure(None, kept))
}

impl ClippedRing<'_> {
    /// The moments, given the first pass or a bit for each kept vertex if either is known.
    #[inline(never)]
    fn measure(&self, mut first: Option<Pass>, kept: Option<u64>) -> Option<DMoments> {
        let accept: Accept = match self.whole {
            Some(_) => |_, _| true,
            None => |piece, precision| piece.is_finite(precision) & piece.is_semidefinite(),
        };
        if self.ring.len() < 3 || kept == Some(0) {
            return None;
        }
        let mut is_uncut = kept.is_some_and(|kept| kept.count_ones() as usize == self.ring.len());
        if first.is_none() && !is_uncut {
            let (pass, is_whole) = self.trace(None)?;
            (first, is_uncut) = (Some(pass), is_whole);
        }
        if is_uncut {
            let measured = || measure_ring(self.ring, Winding::Either, accept);
            return self.whole.copied().or_else(measured);
        }
        measure_if(self, first, accept, self.ring.precision())
    }

    /// A pass in `f64`, and whether every vertex is kept.
    fn trace(&self, center: Option<DVec2>) -> Option<(Pass, bool)> {
        let behind = Behind::new(self.line, center.unwrap_or_else(|| rough_center(self.ring)));
        let (mut total, mut is_uncut, count) = (None, true, self.ring.len());
        let mut from = self.ring.get(count - 1);
        for start in (0..count).step_by(WORD) {
            self.ring.slice(start..count.min(start + WORD)).with_widened(|path| {
                let traced = behind.trace(&from, path);
                is_uncut &= traced.is_some_and(|(_, is_whole)| is_whole);
                traced.into_iter().for_each(|(fan, _)| Total::include(&mut total, fan));
                from = path[path.len() - 1];
            });
        }
        Some((behind.measure(&total?.sum()), is_uncut))
    }
}

impl Region for ClippedRing<'_> {
    fn pass(&self, center: Option<DVec2>) -> Option<Pass> {
        self.trace(center).map(|(pass, _)| pass)
    }

    fn extended_pass(&self, center: Option<DVec2>) -> Option<Pass> {
        let (origin, fan) = trace_runs(self.ring, self.line, center)?;
        Some(Pass::new(origin, &fan, self.ring.len()))
    }

    fn whole(&self) -> Option<SecondMoments> {
        if let Some(whole) = self.whole {
            return Some(whole.second);
        }
        // A lower bound will do, and one pass in `f64` nearly always gives it.
        let ring = Ring(self.ring, Winding::Either);
        let pass = ring.pass(None)?;
        let least = pass.central.squares - pass.central.bounds();
        if least.cmpgt(0.5 * pass.central.squares).all() {
            return Some(SecondMoments { xx: least.x, yy: least.y, xy: 0.0 });
        }
        measure_after(&ring, &pass).map(|moments| moments.second)
    }

    fn winding(&self) -> Winding {
        Winding::Either
    }
}

/// An origin, and the fan about it of the part of a ring behind a line, in double-double.
///
/// Each run of kept vertices is closed along the line. Unless `center` is given, the origin is one
/// of those vertices, so even a minute piece keeps its digits.
fn trace_runs(ring: Points, line: &Line, mut center: Option<DVec2>) -> Traced<Extended> {
    let mut total = None;
    let is_whole = Crossings::new(ring, line, Nan::IsBehind).for_each_run(|entering, leaving| {
        let ([outer, first], exit_edge @ [last, _]) = (ring.edge(entering), ring.edge(leaving));
        let origin = *center.get_or_insert(first);
        let (entry, entry_error) = line.extended_cut([first, outer], origin);
        let (exit, exit_error) = line.extended_cut(exit_edge, origin);
        let [first_local, last_local] =
            [first, last].map(|end| Extended::from(end) - origin.into());
        let mut fan = trace_extended_points(last_local, &[exit, entry, first_local]);

        // A cut point slides along its edge by the error of a height, and rounds off it.
        let stubs = (exit.high - last_local.high).abs() + (entry.high - first_local.high).abs();
        let (chord, cuts) = (exit.minus(entry).high.abs(), entry.high.abs() + exit.high.abs());
        let slide = (chord + stubs / 1024.0) * entry_error.max(exit_error);
        let shift = (cuts + stubs * 3.0) * (chord + stubs).swapped();
        fan.error = fan.error + (slide / line.normal.abs().element_sum() + shift * 0.5).into();
        Total::include(&mut total, fan);

        // The run may pass the end of the ring.
        let (after, count) = (entering + 1, ring.len());
        let spans = if entering < leaving {
            [after..leaving + 1, 0..0]
        } else {
            [after..count, 0..leaving + 1]
        };
        let mut from = first;
        for span in spans.into_iter().filter(|span| !span.is_empty()) {
            Total::include(&mut total, Extended::trace(&from, ring.slice(span.clone()), &origin));
            from = ring.get(span.end - 1);
        }
    });
    if is_whole { trace_ring(ring, center) } else { Some((center?, total?.sum())) }
}

/// The part of a polygon behind a line.
pub(crate) struct ClippedTree<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) line: &'a Line,
    pub(crate) whole: &'a DMoments,
}

impl ClippedTree<'_> {
    #[inline]
    pub(crate) fn moments(&self) -> Option<DMoments> {
        let Self { tree, line, whole } = *self;
        if let Some(ring) = tree.lone_ring() {
            return measure_behind(ring, line, Some(whole));
        }
        line.holds_box(tree.bounds).map_or_else(|| measure(self), |all| all.then_some(*whole))
    }
}

impl Region for ClippedTree<'_> {
    fn pass(&self, center: Option<DVec2>) -> Option<Pass> {
        let (behind, mut total) =
            (Behind::new(self.line, center.unwrap_or(self.tree.bounds.center())), None);
        self.tree.visit(|visit| match visit {
            Visit::Branch(branch, open) => {
                let (is_behind, is_in_front) = sides_of_boxes(&branch.bounds, self.line);
                *open = !(is_behind | is_in_front);
                let is_behind = is_behind & branch.nodes;
                if is_behind != 0 {
                    Total::include(&mut total, branch.paths.fan(is_behind, &behind.origin));
                }
            }
            Visit::Path(path) => {
                if let Some((fan, _)) = behind.trace(&path.from, path.vertices) {
                    Total::include(&mut total, fan);
                }
            }
        });
        Some(behind.measure(&total?.sum()))
    }

    fn extended_pass(&self, center: Option<DVec2>) -> Option<Pass> {
        let rings = &self.tree.rings;
        let trace = |ring, center| trace_runs(rings.ring(ring), self.line, center);
        let (origin, fan) = join_rings(rings.layout().len(), center, &trace)?;
        Some(Pass::new(origin, &fan, rings.vertices().len()))
    }

    fn whole(&self) -> Option<SecondMoments> {
        Some(self.whole.second)
    }
}
