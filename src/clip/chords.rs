//! The two kinds of edge that bound a clipped region: the region's own, and the cut.

use alloc::vec::Vec;

use glam::DVec2;

use super::band::Band;
use super::line::Line;
use crate::boundary::Rings;
use crate::math::{Vertex, edge, exact_origin};
use crate::simd::bounding_box;

impl<V: Vertex> Rings<V> {
    pub(crate) fn chords(&self, line: &Line) -> Vec<[V; 2]> {
        let mut ends = ChordEnds::default();
        self.iter().for_each(|ring| ends.add(ring, &Band::new(line, 0.0)));
        ends.chords(line)
    }

    /// The chords about an origin nearby, so that their rounding follows the polygon's size and
    /// not its position. If `is_tolerant`, vertices count as on the line as they do in a cut.
    pub(crate) fn local_chords(&self, line: &Line, is_tolerant: bool) -> Vec<[DVec2; 2]> {
        let origin = exact_origin(bounding_box(&self.vertices));
        let (local, mut ends, mut moved) =
            (line.seen_from(origin), ChordEnds::default(), Vec::new());
        for ring in self.iter() {
            let band = is_tolerant.then(|| Band::across(line, ring, bounding_box(ring), f64::MAX));
            moved.clear();
            moved.extend(ring.iter().map(|vertex| vertex.widen() - origin));
            ends.add(&moved, &Band::new(&local, band.map_or(0.0, |band| band.front)));
        }
        ends.chords(&local)
    }
}

/// Where the kept boundary returns from the line, and where it leaves for it.
#[derive(Default)]
struct ChordEnds<V> {
    starts: Vec<V>,
    ends: Vec<V>,
}

impl<V: Vertex> ChordEnds<V> {
    fn add(&mut self, ring: &[V], band: &Band) {
        let mut push = |start, end| {
            self.starts.push(start);
            self.ends.push(end);
        };
        band.for_each_run(ring, |run, _| push(run.entry, run.exit));
        // An edge along the line has nothing on its far side, so it cancels that much of a chord.
        let (line, width) = (*band.line, band.front + band.back);
        for index in
            (0..ring.len()).filter(|&index| line.height(ring[index].widen()).abs() <= width)
        {
            let [a, b] = edge(ring, index);
            if band.contains(a.widen())
                && band.contains(b.widen())
                && line.faces_out([a.widen(), b.widen()])
            {
                push(a, b);
            }
        }
    }

    fn chords(mut self, line: &Line) -> Vec<[V; 2]> {
        let position = |point: &V| line.position(point.widen());
        for points in [&mut self.starts, &mut self.ends] {
            points.sort_by(|a, b| position(b).total_cmp(&position(a)));
        }
        let pairs = self.starts.into_iter().zip(self.ends).map(<[V; 2]>::from);
        let mut chords: Vec<_> = pairs.filter(|[a, b]| position(a) > position(b)).collect();
        // A corner that only touches the line does not part a chord.
        chords.dedup_by(|next, chord| (chord[1] == next[0]).then(|| chord[1] = next[1]).is_some());
        chords
    }
}

/// The part of an edge that is behind the line, or on it and facing out.
#[inline]
pub(crate) fn kept_part([a, b]: [DVec2; 2], line: &Line) -> Option<[DVec2; 2]> {
    let (from, to) = (line.height(a), line.height(b));
    match (from < 0.0, to < 0.0) {
        (true, true) => Some([a, b]),
        (true, false) => Some([a, line.cut([a, b])]),
        (false, true) => Some([line.cut([a, b]), b]),
        (false, false) => (from == 0.0 && to == 0.0 && line.faces_out([a, b])).then_some([a, b]),
    }
}
