//! Severing some of a line's chords, where the boundary only crosses the line.
//!
//! The ends of those chords part the boundary into runs. A piece's outline follows a run, crosses
//! the chord at its end, and goes on with the run that starts at the other end.

use alloc::vec::Vec;

use glam::DVec2;
use smallvec::smallvec;

use super::band::{Band, Run};
use super::pieces::{Clipper, Few};
use crate::boundary::{Rings, Role, Tree, for_each_cycle, owners};
use crate::math::{Bounds, Line, corner, edges};

/// A stretch of a line.
pub(crate) struct Swipe {
    pub(crate) line: Line,
    /// The [positions](Line::position) of its ends, the lesser first.
    pub(crate) span: [f64; 2],
}

impl Swipe {
    /// Whether it covers these positions, to within a `tolerance`.
    pub(crate) fn spans(&self, [from, to]: [f64; 2], tolerance: f64) -> bool {
        self.span[0] - tolerance <= from && to <= self.span[1] + tolerance
    }
}

/// The end of a chord.
#[derive(Clone, Copy)]
struct Crossing {
    point: DVec2,
    position: f64,
    ring: usize,
    /// The vertex after it.
    next: usize,
    /// Whether it is itself the vertex before that.
    is_vertex: bool,
    is_exit: bool,
}

impl Tree {
    /// Yields the valid boundaries of the pieces of one part; none if it stays whole. `None`, with
    /// none yielded, if the boundary grazes the line, rings touch, or a piece is cut from between holes.
    pub(crate) fn sever(&self, swipe: &Swipe, emit: &mut dyn FnMut(Rings)) -> Option<()> {
        let (rings, line, mut ends) = (&*self.rings.widened(), &swipe.line, Few::new());
        (!rings.touching && self.find_ends(rings, swipe, &mut ends)).then_some(())?;
        if rings.len() > 1 {
            // A chord with one piece on both sides severs nothing.
            let mut pieces: Few<_> = smallvec![0; ends.len()];
            for_each_cycle(&mut successors(&ends), &mut |cycle| {
                cycle.iter().for_each(|&run| pieces[run] = cycle[0]);
            });
            let mut severs = (0..ends.len()).map(|end| pieces[end] != pieces[end ^ 1]);
            ends.retain(|_| severs.next() == Some(true));
        }

        let mut next = successors(&ends);
        let run = |(from, &next): (&Crossing, &usize)| {
            let (to, span, all) = (ends[next ^ 1], rings.span(from.ring), &rings.vertices);
            let last = to.next - usize::from(to.is_vertex);
            let vertices = if from.next < to.next {
                [&all[from.next..last], &[]]
            } else {
                [&all[from.next..span.end], &all[span.start..last]]
            };
            Run { vertices, entry: from.point, exit: to.point }
        };
        let (mut runs, mut holed) = (Few::new(), Vec::new());
        runs.extend(ends.iter().zip(&next).map(run));
        for_each_cycle(&mut next, &mut |cycle| {
            let mut piece = Clipper::new(rings, self.bounds, line);
            piece.kept.vertices.reserve(cycle.iter().map(|&run| runs[run].len()).sum());
            piece.push_outline(cycle.iter().map(|&run| &runs[run]));
            if rings.len() == 1 { emit(piece.take_valid()) } else { holed.push(piece) }
        });
        if !holed.is_empty() {
            share_holes(rings, &ends, &mut holed)?;
            holed.iter_mut().map(Clipper::take_valid).for_each(emit);
        }
        Some(())
    }

    /// Finds the ends of the chords that the swipe spans, in order along it. Returns whether the
    /// boundary passes clean through the line at each.
    fn find_ends(&self, rings: &Rings, swipe: &Swipe, ends: &mut Few<Crossing>) -> bool {
        let (line, mut is_clean) = (&swipe.line, true);
        let width = 2.0 * line.tolerance(self.bounds, rings.precision);
        let tolerance = rings.precision.tolerance(self.bounds.magnitude());
        let height = |point: DVec2| line.height(point);
        let is_spanned = |point: DVec2, slack| swipe.spans([line.position(point); 2], slack);
        // The same swipe must find an end on the line again, in however small a piece.
        let is_on_line = |point: DVec2| {
            let own = line.tolerance(Bounds::of_point(point), rings.precision);
            let (height, terms): (f64, f64) = line.rounded_height(point.into());
            height.abs() + 3.0 * f64::EPSILON * terms <= own
                || line.extended_height_within(point, 1e24).0.high.abs() <= own
        };
        self.edges_near(&Band::new(line, width), &mut |[ring, index], edge @ [a, b]| {
            let (from, to) = (height(a), height(b));
            let [near_a, near_b] = [from, to].map(|height| height.abs() <= width);
            let is_vertex = near_b && is_on_line(b);
            let is_cut = (from < 0.0) != (to < 0.0) && !(near_a && is_on_line(a));
            let point =
                if is_vertex { Some(b) } else { is_cut.then(|| line.cut(edge, rings.precision)) };
            let point = point.filter(|&point| is_spanned(point, tolerance));
            if near_a || near_b {
                let (vertices, start) = (rings.ring(ring), rings.span(ring).start);
                let [before, _, after] =
                    corner(vertices, index - start + vertices.len() - usize::from(near_a))
                        .map(height);
                // An edge along the line may reach into the swipe from outside it.
                let matters =
                    point.is_some() || (near_b && (near_a || is_spanned(b, 4.0 * tolerance)));
                is_clean &= !matters || (before.min(after) < -width && before.max(after) > width);
            }
            if let Some(point) = point {
                let (position, next) = (line.position(point), index + usize::from(is_vertex));
                is_clean &= is_on_line(point);
                ends.push(Crossing { point, position, ring, next, is_vertex, is_exit: from < 0.0 });
            }
        });
        ends.sort_unstable_by(|a, b| a.position.total_cmp(&b.position));
        is_clean &= ends.is_sorted_by(|a, b| a.position < b.position && a.is_exit != b.is_exit);
        // A chord runs from an exit to an entry, and the swipe may start or stop within one.
        if ends.first().is_some_and(|end| !end.is_exit) {
            ends.remove(0);
        }
        ends.truncate(ends.len() / 2 * 2);
        is_clean
    }
}

/// Gives each uncut hole to the piece round it.
fn share_holes(rings: &Rings, ends: &[Crossing], pieces: &mut [Clipper]) -> Option<()> {
    let outlines: Vec<_> = pieces.iter().map(|piece| &piece.kept.vertices[..]).collect();
    outlines.iter().all(|ring| Role::of(ring) == Some(Role::Outline)).then_some(())?;
    let mut is_cut = alloc::vec![false; rings.len()];
    ends.iter().for_each(|end| is_cut[end.ring] = true);
    let uncut = (1..rings.len()).filter(|&ring| !is_cut[ring]);
    let holes: Vec<_> = uncut.map(|ring| rings.ring(ring)).collect();
    for (owner, hole) in owners(&outlines, &holes)?.into_iter().zip(holes) {
        pieces[owner].kept.push(Role::Hole, hole);
    }
    Some(())
}

/// For the run that starts at each end, the run that follows it. Ends 2k and 2k + 1 share a chord.
fn successors(ends: &[Crossing]) -> Few<usize> {
    let (mut order, mut next): (Few<_>, Few<_>) =
        ((0..ends.len()).collect(), smallvec![0; ends.len()]);
    order.sort_unstable_by_key(|&end| (ends[end].ring, ends[end].next));
    for ring in order.chunk_by(|&a, &b| ends[a].ring == ends[b].ring) {
        edges(ring).for_each(|[from, to]| next[from] = to ^ 1);
    }
    next
}
