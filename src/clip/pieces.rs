//! Cutting a region into its true pieces.
//!
//! The boundary falls into runs behind the line. In the result, the end of each run is joined
//! along the line to the start of another. Those joins do not overlap, so in order along the line
//! the k-th end meets the k-th start.
//!
//! That is exact until the cut points are rounded, which moves the edges that end at them. An edge
//! cannot come to cross another without passing a vertex. So if no vertex is near a moved edge,
//! the result is valid, and otherwise it is repaired.

use core::ops::Range;

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::band::{Band, Run};
use crate::boundary::{Rings, Role, for_each_cycle, is_clear, validate};
use crate::math::{Bounds, Line, edge, total_order};
use crate::simd::{bounding_box, count_near};

impl Rings {
    /// The valid boundary of what lies behind the line. `bounds` holds these rings, and a vertex
    /// counts as on the line within its tolerance, but at no height over `widest`.
    pub(crate) fn clipped(&self, bounds: Bounds, line: &Line, widest: f64) -> Self {
        let mut cut = Clipper { widest, ..Clipper::new(self, bounds, line) };
        let mut kept = cut.finish();
        // A smaller piece has a smaller tolerance. Trimming it to that now leaves the same cut
        // nothing to take when it is made again.
        let (mut may_overhang, depth) = (cut.may_overhang, 1.01 * cut.error);
        for _ in 0..3 {
            if !may_overhang {
                break;
            }
            let bounds = bounding_box(&kept.vertices);
            let mut trim = Clipper { widest, depth, ..Clipper::new(&kept, bounds, line) };
            (kept, may_overhang) = (trim.finish(), trim.may_overhang);
        }
        kept
    }
}

/// Most cuts meet a few edges, and allocating for those would cost more than cutting them.
pub(super) type Few<T> = SmallVec<[T; 12]>;

pub(super) struct Clipper<'a> {
    whole: &'a Rings,
    bounds: Bounds,
    line: &'a Line,
    widest: f64,
    /// Vertices this far behind the line count as on it, whatever their tolerance.
    depth: f64,
    pub(super) kept: Rings,
    /// The edges of `kept` that end on the line, in order.
    moved: Few<usize>,
    /// The greatest height, either way, of the end of a run.
    error: f64,
    /// Whether the end of a run is in front of the line by more than its own tolerance.
    may_overhang: bool,
    /// Whether the rings in `kept` may touch.
    needs_repair: bool,
    /// Whether the holes in `kept` may follow the wrong outlines.
    needs_nesting: bool,
}

impl<'a> Clipper<'a> {
    pub(super) fn new(whole: &'a Rings, bounds: Bounds, line: &'a Line) -> Self {
        Self {
            whole,
            bounds,
            line,
            widest: f64::MAX,
            depth: 0.0,
            kept: Rings::new(whole.precision),
            moved: Few::new(),
            error: 0.0,
            may_overhang: false,
            needs_repair: false,
            needs_nesting: false,
        }
    }

    fn finish(&mut self) -> Rings {
        self.whole.layout().parts().for_each(|part| self.cut_part(part));
        self.take_valid()
    }

    pub(super) fn take_valid(&mut self) -> Rings {
        let is_valid = !self.needs_repair && self.is_clear();
        let kept = core::mem::replace(&mut self.kept, Rings::new(self.whole.precision));
        match (is_valid, self.needs_nesting) {
            (true, false) => kept,
            (true, true) => kept.nested(),
            (false, _) => validate::repaired(kept),
        }
    }

    fn band(&self, ring: &[DVec2]) -> Band<'a> {
        let bounds = if self.whole.len() == 1 { self.bounds } else { bounding_box(ring) };
        let band = Band::across(self.line, ring, bounds, self.whole.precision, self.widest);
        Band { back: band.back.max(self.depth), ..band }
    }

    fn cut_part(&mut self, part: Range<usize>) {
        let (whole, outline) = (self.whole, self.whole.ring(part.start));
        let (band, mut is_cut) = (self.band(outline), false);
        let mut runs = Few::new();
        let is_behind = band.for_each_run(outline, whole.precision, &mut |run, cuts| {
            runs.push(run);
            is_cut |= cuts;
        });
        if is_behind || (!is_cut && !band.is_passed_by(outline)) {
            if is_behind || !runs.is_empty() || self.leans_back(outline) {
                self.kept.append(whole, part);
            }
            return;
        }
        if runs.is_empty() {
            return;
        }
        let is_whole = |&hole: &usize| {
            let (ring, bounds) = (whole.ring(hole), bounding_box(whole.ring(hole)));
            // No hole has a wider band than its outline, and most are nowhere near that.
            if band.back().holds_box(bounds) == Some(true) {
                return true;
            }
            self.line.holds_box(bounds) != Some(false)
                && self.band(ring).for_each_run(ring, whole.precision, &mut |run, _| runs.push(run))
        };
        let holes: Few<_> = (part.start + 1..part.end).filter(is_whole).collect();
        // Rings that touch may now close off a piece between them.
        self.needs_repair |= whole.touching && part.len() > 1;

        let first = self.kept.len();
        self.join(&runs);
        self.needs_nesting |= self.kept.len() > first + 1 && !holes.is_empty();
        self.kept.vertices.reserve(holes.iter().map(|&hole| whole.ring(hole).len()).sum());
        holes.iter().for_each(|&hole| self.kept.push(Role::Hole, whole.ring(hole)));
    }

    /// Gives an outline that lies wholly within the band to just one side of the line.
    #[cold]
    fn leans_back(&self, outline: &[DVec2]) -> bool {
        let lean: f64 = outline.iter().map(|&vertex| self.line.height(vertex)).sum();
        (lean, self.line.normal.x, self.line.normal.y) < (0.0, 0.0, 0.0)
    }

    /// Appends the outlines that the runs of one part make.
    fn join(&mut self, runs: &[Run]) {
        let count = runs.iter().map(Run::len).sum();
        self.kept.vertices.reserve(count);
        let position = |point: DVec2| self.line.position(point);
        let leads = |from: DVec2, to: DVec2| position(from) < position(to) || from == to;
        if let [run] = runs {
            self.needs_repair |= !leads(run.exit, run.entry);
            return self.push_outline([run]);
        }
        let mut ends = Few::with_capacity(2 * runs.len());
        ends.extend(runs.iter().map(|run| total_order(position(run.exit))).zip(0..));
        ends.extend(runs.iter().map(|run| total_order(position(run.entry))).zip(0..));
        let (exits, entries): (&mut [(u64, usize)], _) = ends.split_at_mut(runs.len());
        exits.sort_unstable();
        entries.sort_unstable();
        let (mut next, mut reached): (Few<_>, _) = (smallvec![0; runs.len()], 0);
        for (&(from, exit), &(to, entry)) in exits.iter().zip(&*entries) {
            self.needs_repair |= from <= reached || !leads(runs[exit].exit, runs[entry].entry);
            (next[exit], reached) = (entry, to);
        }
        for_each_cycle(&mut next, &mut |cycle| {
            self.push_outline(cycle.iter().map(|&run| &runs[run]));
        });
    }

    pub(super) fn push_outline<'r>(&mut self, runs: impl IntoIterator<Item = &'r Run<'r>>) {
        self.kept.begin(Role::Outline);
        let (start, path) = (self.kept.vertices.len(), &mut self.kept.vertices);
        for &Run { vertices: [first, second], entry, exit } in runs {
            // A corner that touches the line from behind ends one run and starts the next.
            if path[start..].last() != Some(&entry) {
                path.push(entry);
            }
            let entering = path.len() - 1;
            path.extend_from_slice(first);
            path.extend_from_slice(second);
            self.moved.extend([entering, path.len() - 1, path.len()]);
            path.push(exit);
            for end in [entry, exit] {
                let (height, bound) = self.line.rounded_height(end.into());
                let rounding = 3.0 * f64::EPSILON * bound;
                let own = self.line.tolerance(Bounds::of_point(end), self.whole.precision);
                self.error = self.error.max(f64::abs(height) + rounding);
                self.may_overhang |=
                    height + rounding > own && self.line.moved(own).height(end) > 0.0;
            }
        }
        if path[start] == path[path.len() - 1] {
            path.pop();
            self.moved.pop();
        }
        self.needs_repair |= path.len() < start + 3;
    }

    /// Whether rounding can have spoilt nothing, and has left no gap for constructors to close.
    fn is_clear(&self) -> bool {
        // Two ends can have swapped places only if one is within both their errors of the other's
        // edge. The last term bounds the error of a cut point before it is rounded to the precision.
        let magnitude = self.bounds.magnitude();
        let margin = self.whole.precision.tolerance(magnitude)
            + 2.0 * self.error / self.line.normal.abs().max_element()
            + 32.0 * f64::EPSILON * magnitude;
        let (ring, moved) = (self.kept.vertices.as_slice(), self.moved.as_slice());
        if moved.is_empty() || (self.kept.len() == 1 && moved.len() <= 9) {
            return moved.iter().all(|&index| count_near(ring, &edge(ring, index), margin) == 2);
        }
        let is_cut = |span: Range<usize>| moved.binary_search(&span.start).is_ok();
        is_clear(&self.kept, margin, &is_cut, moved)
    }
}
