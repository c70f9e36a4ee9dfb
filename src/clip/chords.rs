//! The two kinds of edge that bound a clipped region: the region's own, and the cut.

use alloc::vec::Vec;

use glam::DVec2;
use smallvec::SmallVec;

use super::band::Band;
use super::crossings::sides;
use super::line::Line;
use crate::boundary::{Ancestors, Stop, Tree};
use crate::math::{Vertex, exact_origin, set_bits};
use crate::simd::{SimdMask, best, bounding_box, dispatch};

impl<V: Vertex> Tree<V> {
    pub(crate) fn chords(&self, line: &Line) -> Vec<[V; 2]> {
        let (mut ends, band) = (ChordEnds::default(), Band::new(line, 0.0));
        self.for_each_edge_near(&band, |_, edge| ends.add(edge, &band));
        ends.chords(line)
    }

    /// The chords about an origin nearby, so that their rounding follows the polygon's size and
    /// not its position. If `is_tolerant`, vertices count as on the line as they do in a cut.
    pub(crate) fn local_chords(&self, line: &Line, is_tolerant: bool) -> Vec<[DVec2; 2]> {
        let origin = exact_origin(self.bounds);
        let (local, mut ends, mut known) = (line.seen_from(origin), ChordEnds::default(), None);
        let widest = if is_tolerant { line.tolerance::<V>(self.bounds) } else { 0.0 };
        // Moving the line rounds it by a share of the size.
        let rounding =
            8.0 * f64::EPSILON * (self.bounds[1] - self.bounds[0]).dot(line.normal.abs());
        self.for_each_edge_near(&Band::new(line, widest + rounding), |[ring, _], edge| {
            let edge = edge.map(|end| end.widen() - origin);
            // A ring's own tolerance takes a pass over it, and matters only to a vertex this near.
            let is_near = |&end: &DVec2| {
                (f64::MIN_POSITIVE..=2.0 * widest).contains(&local.height(end).abs())
            };
            if known.is_none_or(|(last, _)| last != ring) && edge.iter().any(is_near) {
                let vertices = self.rings.ring(ring);
                let band = Band::across(line, vertices, bounding_box(vertices), f64::MAX);
                known = Some((ring, band.front));
            }
            let width = known.filter(|&(last, _)| last == ring).map_or(0.0, |(_, width)| width);
            ends.add(edge, &Band::new(&local, width));
        });
        ends.chords(&local)
    }

    /// Visits every edge that meets a band and few others, with its ring and the index of its end.
    #[inline]
    pub(super) fn for_each_edge_near(
        &self,
        band: &Band,
        mut visit: impl FnMut([usize; 2], [V; 2]),
    ) {
        let (back, front) = (band.back(), band.front());
        dispatch!(best(), simd => {
            let ancestors = &mut Ancestors::default();
            let mut descent = self.descend(ancestors);
            while let Some(stop) = descent.next() {
                match stop {
                    Stop::Branch(branch) => {
                        let [rear, fore] = branch.corners(simd, band.line.normal);
                        descent.open((!(back.is_surely_over(fore) | front.is_surely_over(rear))).to_bitmask());
                    }
                    Stop::Path(mut from, path) => {
                        for (start, word) in (descent.position() - path.len()..).step_by(64).zip(path.chunks(64)) {
                            let misses = |side: &Line, ends: u64| ends & (ends << 1 | u64::from(side.height(from.widen()) < 0.0));
                            let misses = misses(&back, sides::<V, true>(simd, word, &back)) | misses(&front, sides::<V, true>(simd, word, &front));
                            for index in set_bits(!misses & u64::MAX >> (64 - word.len())) {
                                visit([descent.ring(), start + index], [*word.get(index.wrapping_sub(1)).unwrap_or(&from), word[index]]);
                            }
                            from = word[word.len() - 1];
                        }
                    }
                }
            }
        });
    }
}

/// Where the kept boundary returns from the line, and where it leaves for it.
#[derive(Default)]
struct ChordEnds<V> {
    starts: SmallVec<[V; 8]>,
    ends: SmallVec<[V; 8]>,
}

impl<V: Vertex> ChordEnds<V> {
    #[inline]
    fn add(&mut self, edge @ [a, b]: [V; 2], band: &Band) {
        let is_behind = |end: V| band.back().height(end.widen()) < 0.0;
        let meeting =
            |outer: V| if band.contains(outer.widen()) { outer } else { band.line.cut(edge) };
        match [is_behind(a), is_behind(b)] {
            [false, true] => self.starts.push(meeting(a)),
            [true, false] => self.ends.push(meeting(b)),
            [true, true] => {}
            // An edge along the line has nothing on its far side, so it cancels that much of a chord.
            [false, false] => {
                let ends = edge.map(V::widen);
                if ends.iter().all(|&end| band.contains(end)) && band.line.faces_out(ends) {
                    self.starts.push(a);
                    self.ends.push(b);
                }
            }
        }
    }

    fn chords(&mut self, line: &Line) -> Vec<[V; 2]> {
        let position = |point: &V| line.position(point.widen());
        for points in [&mut self.starts, &mut self.ends] {
            points.sort_by(|a, b| position(b).total_cmp(&position(a)));
        }
        let pairs = self.starts.iter().zip(&self.ends).map(|(&start, &end)| [start, end]);
        let mut chords = Vec::with_capacity(pairs.len());
        chords.extend(pairs.filter(|[a, b]| position(a) > position(b)));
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
