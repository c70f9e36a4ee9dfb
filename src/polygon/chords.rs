//! The two kinds of edge that bound a clipped region: the polygon's own, and the cut.

use alloc::vec::Vec;

use glam::DVec2;

use super::Polygon;
use crate::crossings::edge;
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
        let line = &plane.line;
        // Where the kept boundary leaves the line, and where it returns.
        let mut gates: [Vec<DVec2>; 2] = Default::default();
        for ring in self.rings() {
            line.for_each_run(ring, |_, cuts: [DVec2; 2]| {
                gates[0].push(cuts[0]);
                gates[1].push(cuts[1]);
            });
            for index in (0..ring.len()).filter(|&index| line.height(ring[index].widen()) == 0.0) {
                let [a, b] = edge(ring, index).map(V::widen);
                if line.height(b) == 0.0 && line.faces_out([a, b]) {
                    gates[0].push(a);
                    gates[1].push(b);
                }
            }
        }
        for gates in &mut gates {
            gates.sort_by(|a, b| line.position(*b).total_cmp(&line.position(*a)));
        }
        let [starts, ends] = gates;
        let chords =
            starts.into_iter().zip(ends).filter(|&(a, b)| line.position(a) > line.position(b));
        let mut chords: Vec<[V; 2]> = chords.map(|(a, b)| [narrow(a), narrow(b)]).collect();
        // A corner that only touches the line does not part a chord.
        chords.dedup_by(|next, chord| (chord[1] == next[0]).then(|| chord[1] = next[1]).is_some());
        chords.retain(|[a, b]| a != b);
        chords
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
