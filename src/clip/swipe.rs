//! Severing some of a line's chords, where the line keeps clear of every vertex.
//!
//! The ends of those chords part the boundary into runs. A piece's outline follows a run, crosses
//! the chord at its end, and goes on with the run that starts at the other end.

use alloc::vec::Vec;

use smallvec::smallvec;

use super::band::{Band, Run};
use super::line::Line;
use super::pieces::{Clipper, Few};
use crate::boundary::{Rings, Role, Tree, for_each_cycle, owners, tolerance};
use crate::math::{Vertex, edges, magnitude};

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
struct Crossing<V> {
    point: V,
    position: f64,
    ring: usize,
    /// The vertex after it.
    next: usize,
    is_exit: bool,
}

impl<V: Vertex> Tree<V> {
    /// The valid boundaries of the pieces of one part; none if it stays whole. `None` if the line
    /// passes near a vertex, rings touch, or a piece is cut from between holes.
    pub(crate) fn severed(&self, swipe: &Swipe) -> Option<Vec<Rings<V>>> {
        let (rings, line) = (&self.rings, &swipe.line);
        let mut ends = self.ends_of_chords(swipe).filter(|_| !rings.touching)?;
        if rings.len() > 1 {
            // A chord with one piece on both sides severs nothing.
            let mut pieces: Few<_> = smallvec![0; ends.len()];
            for_each_cycle(&mut successors(&ends), |cycle| {
                cycle.iter().for_each(|&run| pieces[run] = cycle[0]);
            });
            let mut severs = (0..ends.len()).map(|end| pieces[end] != pieces[end ^ 1]);
            ends.retain(|_| severs.next() == Some(true));
        }

        let mut next = successors(&ends);
        let run = |(from, &next): (&Crossing<V>, &usize)| {
            let (to, span, all) = (ends[next ^ 1], rings.span(from.ring), &rings.vertices);
            let vertices = if from.next < to.next {
                [&all[from.next..to.next], &[]]
            } else {
                [&all[from.next..span.end], &all[span.start..to.next]]
            };
            Run { vertices, entry: from.point, exit: to.point }
        };
        let runs: Few<_> = ends.iter().zip(&next).map(run).collect();
        let mut pieces = Vec::with_capacity(ends.len() / 2 + 1);
        for_each_cycle(&mut next, |cycle| {
            let mut piece = Clipper::new(rings, self.bounds, line);
            piece.kept.vertices.reserve(cycle.iter().map(|&run| runs[run].len()).sum());
            piece.push_outline(cycle.iter().map(|&run| &runs[run]));
            pieces.push(piece);
        });
        if rings.len() > 1 && !pieces.is_empty() {
            self.share_holes(&ends, &mut pieces)?;
        }
        Some(pieces.iter_mut().map(Clipper::take_valid).collect())
    }

    /// The ends of the chords that the swipe spans, in order along it.
    fn ends_of_chords(&self, swipe: &Swipe) -> Option<Few<Crossing<V>>> {
        let (line, mut ends, mut is_clear) = (&swipe.line, Few::new(), true);
        let (width, tolerance) =
            (line.tolerance::<V>(self.bounds), tolerance::at::<V>(magnitude(self.bounds)));
        let is_spanned = |point: V| swipe.spans([line.position(point.widen()); 2], tolerance);
        self.for_each_edge_near(&Band::new(line, 2.0 * width), |[ring, next], edge| {
            let [from, to] = edge.map(|end| line.height(end.widen()));
            let is_near = |height: f64| height.abs() <= 2.0 * width;
            // An edge along the line may reach into the swipe from outside it.
            is_clear &= !(is_near(to)
                && (is_near(from)
                    || swipe.spans([line.position(edge[1].widen()); 2], 4.0 * tolerance)));
            let point = ((from < 0.0) != (to < 0.0)).then(|| line.cut(edge));
            if let Some(point) = point.filter(|&point| is_spanned(point)) {
                // The same swipe must find it on the line again, in however small a piece.
                let (wide, own) = (point.widen(), line.tolerance::<V>([point.widen(); 2]));
                let (height, terms): (f64, f64) = line.rounded_height(wide.into());
                is_clear &= !is_near(from) && !is_near(to);
                is_clear &= height.abs() + 3.0 * f64::EPSILON * terms <= own
                    || line.exact_height(wide).high.abs() <= own;
                let (position, is_exit) = (line.position(wide), from < 0.0);
                ends.push(Crossing { point, position, ring, next, is_exit });
            }
        });
        ends.sort_unstable_by(|a, b| a.position.total_cmp(&b.position));
        is_clear &= ends
            .windows(2)
            .all(|pair| pair[0].position < pair[1].position && pair[0].is_exit != pair[1].is_exit);
        // A chord runs from an exit to an entry, and the swipe may start or stop within one.
        if ends.first().is_some_and(|end| !end.is_exit) {
            ends.remove(0);
        }
        ends.truncate(ends.len() / 2 * 2);
        is_clear.then_some(ends)
    }

    /// Gives each uncut hole to the piece round it.
    fn share_holes(&self, ends: &[Crossing<V>], pieces: &mut [Clipper<V>]) -> Option<()> {
        let outlines: Vec<_> = pieces.iter().map(|piece| &piece.kept.vertices[..]).collect();
        outlines.iter().all(|ring| Role::of(ring) == Some(Role::Outline)).then_some(())?;
        let mut is_cut = alloc::vec![false; self.rings.len()];
        ends.iter().for_each(|end| is_cut[end.ring] = true);
        let uncut = (1..self.rings.len()).filter(|&ring| !is_cut[ring]);
        let holes: Vec<_> = uncut.map(|ring| self.rings.ring(ring)).collect();
        for (owner, hole) in owners(&outlines, &holes)?.into_iter().zip(holes) {
            pieces[owner].kept.push(Role::Hole, hole);
        }
        Some(())
    }
}

/// For the run that starts at each end, the run that follows it. Ends 2k and 2k + 1 share a chord.
fn successors<V>(ends: &[Crossing<V>]) -> Few<usize> {
    let (mut order, mut next): (Few<_>, Few<_>) =
        ((0..ends.len()).collect(), smallvec![0; ends.len()]);
    order.sort_unstable_by_key(|&end| ends[end].next);
    for ring in order.chunk_by(|&a, &b| ends[a].ring == ends[b].ring) {
        edges(ring).for_each(|[from, to]| next[from] = to ^ 1);
    }
    next
}
