//! The two kinds of edge that bound a clipped region: the polygon's own, and the cut.

use alloc::vec::Vec;

use glam::DVec2;

use super::Polygon;
use crate::boundary::rings;
use crate::clip::Band;
use crate::half_plane::HalfPlane;
use crate::line::Line;
use crate::vertex::{Vertex, narrow};

impl<V: Vertex> Polygon<V> {
    /// The stretches of the plane's line that pass through the interior: a waterline.
    ///
    /// They are in order and point along the line with the plane on their right, so under
    /// [`HalfPlane::below`] they run towards +x. An edge that lies along the line is not a
    /// chord. O(n + k log k) for k crossings.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon, glam::dvec2};
    ///
    /// let catamaran = [[0., 0.], [1., 0.], [1., 2.], [4., 2.], [4., 0.], [5., 0.], [5., 3.], [0., 3.]];
    /// let waterline = Polygon::new(catamaran)?.chords(HalfPlane::below(1.));
    /// assert_eq!(waterline, [[dvec2(0., 1.), dvec2(1., 1.)], [dvec2(4., 1.), dvec2(5., 1.)]]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("waterline", "line intersection"))]
    pub fn chords(&self, plane: HalfPlane<V>) -> Vec<[V; 2]> {
        let mut ends = ChordEnds::default();
        self.rings().for_each(|ring| ends.add(ring, &Band::new(&plane.line, 0.0)));
        ends.chords(&plane.line)
    }

    /// The chords about an origin nearby, so that their rounding follows the polygon's size and
    /// not its position. If `is_tolerant`, vertices count as on the line as they do in a cut.
    pub(crate) fn local_chords(&self, line: &Line, is_tolerant: bool) -> Vec<[DVec2; 2]> {
        let origin = rings::exact_origin(self.bounds);
        let (local, mut ends, mut moved) =
            (line.seen_from(origin), ChordEnds::default(), Vec::new());
        for ring in self.rings() {
            let band = is_tolerant.then(|| Band::across(line, ring, rings::bounds(ring), f64::MAX));
            moved.clear();
            moved.extend(ring.iter().map(|vertex| vertex.widen() - origin));
            ends.add(&moved, &Band::new(&local, band.map_or(0.0, |band| band.front)));
        }
        ends.chords(&local)
    }

    /// The parts of the polygon's own edges that lie in `plane`: the wetted surface.
    ///
    /// With the [`chords`](Self::chords) they make up the boundary of the clipped region. Each
    /// has the interior on its left. O(n), with no allocation.
    ///
    /// ```
    /// use planimeter::{HalfPlane, Polygon};
    ///
    /// let barge = Polygon::rectangle([0f64, 0.], [10., 3.])?;
    /// let wetted: f64 = barge.clipped_edges(HalfPlane::below(1.)).map(|[a, b]| a.distance(b)).sum();
    /// assert_eq!(wetted, 12.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn clipped_edges(&self, plane: HalfPlane<V>) -> impl Iterator<Item = [V; 2]> + Clone {
        self.edges().filter_map(move |edge| {
            let [a, b] = kept_part(edge.map(V::widen), &plane.line)?.map(narrow);
            (a != b).then_some([a, b])
        })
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
        for edge in
            rings::edges(ring).filter(|edge| edge.iter().all(|end| band.contains(end.widen())))
        {
            if band.line.faces_out(edge.map(V::widen)) {
                push(edge[0], edge[1]);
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

#[inline]
fn kept_part([a, b]: [DVec2; 2], line: &Line) -> Option<[DVec2; 2]> {
    let (from, to) = (line.height(a), line.height(b));
    match (from < 0.0, to < 0.0) {
        (true, true) => Some([a, b]),
        (true, false) => Some([a, line.cut([a, b])]),
        (false, true) => Some([line.cut([a, b]), b]),
        (false, false) => (from == 0.0 && to == 0.0 && line.faces_out([a, b])).then_some([a, b]),
    }
}
