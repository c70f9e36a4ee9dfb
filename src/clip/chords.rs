//! The two kinds of edge that bound a clipped region: the region's own, and the cut.

use alloc::vec::Vec;

use glam::DVec2;
use smallvec::SmallVec;

use super::band::Band;
use crate::boundary::{Tree, Visit};
use crate::math::{Line, Precision, set_bits, total_order};
use crate::simd::{Nan, WORD, bounding_box, sides, sides_of_boxes};

impl Tree {
    pub(crate) fn chords(&self, line: &Line) -> Vec<[DVec2; 2]> {
        let (mut ends, band) = (ChordEnds::default(), Band::new(line, 0.0));
        self.edges_near(&band, &mut |_, edge| ends.add(edge, &band, self.precision()));
        ends.chords(line)
    }

    /// The chords about an origin nearby, so that their rounding follows the polygon's size and
    /// not its position. If `is_tolerant`, vertices count as on the line as they do in a cut.
    pub(crate) fn local_chords(&self, line: &Line, is_tolerant: bool) -> Vec<[DVec2; 2]> {
        let origin = self.bounds.exact_origin();
        let (local, mut ends, mut known) = (line.seen_from(origin), ChordEnds::default(), None);
        let widest = if is_tolerant { line.tolerance(self.bounds, self.precision()) } else { 0.0 };
        // Moving the line rounds it by a share of the size.
        let rounding = 8.0 * f64::EPSILON * self.bounds.size().dot(line.normal.abs());
        self.edges_near(&Band::new(line, widest + rounding), &mut |[ring, _], edge| {
            let edge = edge.map(|end| end - origin);
            // A ring's own tolerance takes a pass over it, and matters only to a vertex this near.
            let is_near = |&end: &DVec2| {
                (f64::MIN_POSITIVE..=2.0 * widest).contains(&local.height(end).abs())
            };
            if known.is_none_or(|(last, _)| last != ring) && edge.iter().any(is_near) {
                let vertices = &self.rings.copied(ring..ring + 1).vertices;
                let (bounds, precision) = (bounding_box(vertices), self.precision());
                let band = Band::across(line, vertices, bounds, precision, f64::MAX);
                known = Some((ring, band.front));
            }
            let width = known.filter(|&(last, _)| last == ring).map_or(0.0, |(_, width)| width);
            ends.add(edge, &Band::new(&local, width), Precision::Double);
        });
        ends.chords(&local)
    }

    /// Visits every edge that meets a band, with its ring and the index of its end.
    pub(super) fn edges_near(&self, band: &Band, visit: &mut dyn FnMut([usize; 2], [DVec2; 2])) {
        let outside = [band.back(), band.front()];
        self.visit(|part| match part {
            Visit::Branch(branch, open) => {
                *open = !(sides_of_boxes(&branch.bounds, &outside[0]).0
                    | sides_of_boxes(&branch.bounds, &outside[1]).0);
            }
            Visit::Path(path) => {
                let misses = |side: &Line| {
                    let ends = sides(path.vertices.into(), side, Nan::IsBehind);
                    ends & (ends << 1 | u64::from(side.height(path.from) < 0.0))
                };
                let meets = !(misses(&outside[0]) | misses(&outside[1]));
                for end in set_bits(meets & u64::MAX >> (WORD - path.vertices.len())) {
                    let start = *path.vertices.get(end.wrapping_sub(1)).unwrap_or(&path.from);
                    visit([path.ring, path.start + end], [start, path.vertices[end]]);
                }
            }
        });
    }
}

/// Where the kept boundary returns from the line, and where it leaves for it.
#[derive(Default)]
struct ChordEnds {
    starts: SmallVec<[DVec2; 8]>,
    ends: SmallVec<[DVec2; 8]>,
}

impl ChordEnds {
    fn add(&mut self, edge @ [a, b]: [DVec2; 2], band: &Band, precision: Precision) {
        let is_behind = |end: DVec2| band.back().height(end) < 0.0;
        let meeting = |outer: DVec2| {
            if band.contains(outer) { outer } else { band.line.cut(edge, precision) }
        };
        match [is_behind(a), is_behind(b)] {
            [false, true] => self.starts.push(meeting(a)),
            [true, false] => self.ends.push(meeting(b)),
            [true, true] => {}
            // An edge along the line has nothing on its far side, so it cancels that much of a chord.
            [false, false] => {
                if edge.iter().all(|&end| band.contains(end)) && band.line.faces_out(edge) {
                    self.starts.push(a);
                    self.ends.push(b);
                }
            }
        }
    }

    fn chords(&mut self, line: &Line) -> Vec<[DVec2; 2]> {
        let position = |point: &DVec2| line.position(*point);
        for points in [&mut self.starts, &mut self.ends] {
            points.sort_by_cached_key(|point| !total_order(position(point)));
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
pub(crate) fn kept_part(a: DVec2, b: DVec2, line: &Line) -> Option<[DVec2; 2]> {
    let (from, to) = (line.height(a), line.height(b));
    if (from < 0.0) != (to < 0.0) {
        let cut = line.cut([a, b], Precision::Double);
        return Some(if from < 0.0 { [a, cut] } else { [cut, b] });
    }
    (from < 0.0 || (from == 0.0 && to == 0.0 && line.faces_out([a, b]))).then_some([a, b])
}
