//! A line, widened by the tolerance of the ring that it cuts.

use glam::DVec2;

use super::crossings::Crossings;
use crate::boundary::SCALE_RATIO;
use crate::math::{Bounds, Line, Precision, edge, edges};
use crate::simd::Nan;

/// The points that count as on a line. With no width, it is the line itself.
pub(crate) struct Band<'a> {
    pub(crate) line: &'a Line,
    /// How far it reaches in front of the line, in the line's units of height.
    pub(crate) front: f64,
    /// How far it reaches behind.
    pub(crate) back: f64,
}

/// Vertices behind a band, between the edge that enters and the edge that leaves.
#[derive(Clone, Copy)]
pub(crate) struct Run<'a> {
    /// In two stretches, since a run may pass the end of the ring.
    pub(crate) vertices: [&'a [DVec2]; 2],
    /// Where those two edges meet the line: a cut point, or an end that lies in the band.
    pub(crate) entry: DVec2,
    pub(crate) exit: DVec2,
}

impl Run<'_> {
    /// The number of its vertices, with its two ends.
    pub(super) fn len(&self) -> usize {
        self.vertices[0].len() + self.vertices[1].len() + 2
    }
}

impl<'a> Band<'a> {
    pub(crate) fn new(line: &'a Line, half_width: f64) -> Self {
        Self { line, front: half_width, back: half_width }
    }

    /// The band for a ring with these bounds, and no wider than `widest`.
    pub(crate) fn across(
        line: &'a Line,
        ring: &[DVec2],
        bounds: Bounds,
        precision: Precision,
        widest: f64,
    ) -> Self {
        let mut half_width = line.tolerance(bounds, precision).min(widest);
        // Near the origin, a vast ring can have detail that is finer than its far ends' rounding.
        let near = bounds.magnitude() / SCALE_RATIO;
        let (height, _) = line.rounded_height(DVec2::ZERO.into());
        if f64::abs(height) < near * line.normal.abs().element_sum() {
            for ends in edges(ring) {
                if Bounds::of_edge(ends).magnitude() < near {
                    let local = SCALE_RATIO * line.tolerance(Bounds::of_edge(ends), precision);
                    let is_swamped = |end| (local..=half_width).contains(&line.height(end).abs());
                    if ends.into_iter().any(is_swamped) {
                        half_width = 0.5 * local;
                    }
                }
            }
        }
        Self::new(line, half_width)
    }

    /// The front side of the band, facing backwards.
    pub(super) fn front(&self) -> Line {
        self.line.flipped().moved(-self.front)
    }

    /// The back side of the band, facing forwards.
    pub(super) fn back(&self) -> Line {
        self.line.moved(-self.back)
    }

    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.front().height(point) >= 0.0 && self.back().height(point) >= 0.0
    }

    /// Whether any vertex is beyond the band, on the side that is cut away.
    pub(crate) fn is_passed_by(&self, ring: &[DVec2]) -> bool {
        let front = self.front();
        let mut crossings = Crossings::new(ring.into(), &front, Nan::IsBehind);
        crossings.starts_behind || crossings.next().is_some()
    }

    /// Calls `visit` for each run of vertices behind the band, and whether the line cuts either
    /// of the edges at its ends in two. Returns whether the whole ring is behind.
    pub(crate) fn for_each_run<'r>(
        &self,
        ring: &'r [DVec2],
        precision: Precision,
        visit: &mut dyn FnMut(Run<'r>, bool),
    ) -> bool {
        let (line, back, front) = (self.line, self.back(), self.front());
        Crossings::new(ring.into(), &back, Nan::IsBehind).for_each_run(|first, last| {
            let (entering, leaving) = (edge(ring, first), edge(ring, last));
            let are_cut = [front.height(entering[0]) < 0.0, front.height(leaving[1]) < 0.0];
            let [entry, exit] = match are_cut {
                [true, true] => line.cuts(&[entering, leaving], precision),
                [true, false] => [line.cut(entering, precision), leaving[1]],
                [false, true] => [entering[0], line.cut(leaving, precision)],
                [false, false] => [entering[0], leaving[1]],
            };
            let (rest, start) = (&ring[first + 1..], &ring[..last + 1]);
            let vertices = if first < last { [&rest[..last - first], &[]] } else { [rest, start] };
            visit(Run { vertices, entry, exit }, are_cut != [false; 2]);
        })
    }
}
