//! A line, widened by the tolerance of the ring that it cuts.

use glam::DVec2;

use super::crossings::Crossings;
use super::line::Line;
use crate::boundary::tolerance;
use crate::boundary::tolerance::SCALE_RATIO;
use crate::math::{Vertex, edge, edges, magnitude};
use crate::simd::{best, dispatch};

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
pub(crate) struct Run<'a, V> {
    /// In two stretches, since a run may pass the end of the ring.
    pub(crate) vertices: [&'a [V]; 2],
    /// Where those two edges meet the line: a cut point, or an end that lies in the band.
    pub(crate) entry: V,
    pub(crate) exit: V,
}

impl<V> Run<'_, V> {
    /// The number of its vertices, with its two ends.
    pub(super) fn len(&self) -> usize {
        self.vertices[0].len() + self.vertices[1].len() + 2
    }
}

impl Line {
    /// How far from the line a vertex of a box still counts as on it, in units of height.
    #[inline]
    pub(crate) fn tolerance<V: Vertex>(&self, [least, greatest]: [DVec2; 2]) -> f64 {
        let (magnitudes, normal) = (least.abs().max(greatest.abs()), self.normal.abs());
        // An upright or level line concerns one coordinate only.
        let is_square = normal.min_element() == 0.0;
        let slanted = magnitudes.max_element() * normal.length();
        0.5 * tolerance::at::<V>(if is_square { magnitudes.dot(normal) } else { slanted })
    }
}

impl<'a> Band<'a> {
    pub(crate) fn new(line: &'a Line, half_width: f64) -> Self {
        Self { line, front: half_width, back: half_width }
    }

    /// The band for a ring with these bounds, and no wider than `widest`.
    #[inline]
    pub(crate) fn across<V: Vertex>(
        line: &'a Line,
        ring: &[V],
        bounds: [DVec2; 2],
        widest: f64,
    ) -> Self {
        let mut half_width = line.tolerance::<V>(bounds).min(widest);
        // Near the origin, a vast ring can have detail that is finer than its far ends' rounding.
        let near = magnitude(bounds) / SCALE_RATIO;
        let (height, _) = line.rounded_height(DVec2::ZERO.into());
        if f64::abs(height) < near * line.normal.abs().element_sum() {
            for ends in edges(ring).map(|edge| edge.map(V::widen)) {
                if magnitude(ends) < near {
                    let local = SCALE_RATIO * line.tolerance::<V>(ends);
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
    #[inline]
    pub(super) fn front(&self) -> Line {
        self.line.flipped().moved(-self.front)
    }

    /// The back side of the band, facing forwards.
    #[inline]
    pub(super) fn back(&self) -> Line {
        self.line.moved(-self.back)
    }

    #[inline]
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        self.front().height(point) >= 0.0 && self.back().height(point) >= 0.0
    }

    /// Whether any vertex is beyond the band, on the side that is cut away.
    #[inline]
    pub(crate) fn is_passed_by<V: Vertex>(&self, ring: &[V]) -> bool {
        let front = self.front();
        dispatch!(best(), simd => {
            let mut crossings = Crossings::<_, V>::new(simd, ring, &front);
            crossings.starts_inside || crossings.next().is_some()
        })
    }

    /// Calls `visit` for each run of vertices behind the band, and whether the line cuts an edge
    /// of it in two. Returns whether the whole ring is behind.
    #[inline]
    pub(crate) fn for_each_run<'r, V: Vertex>(
        &self,
        ring: &'r [V],
        mut visit: impl FnMut(Run<'r, V>, bool),
    ) -> bool {
        let (back, front) = (self.back(), self.front());
        dispatch!(best(), simd => {
            let mut crossings = Crossings::<_, V>::new(simd, ring, &back);
            // From inside, the first crossing ends the run that the last one starts.
            let last_exit = if crossings.starts_inside { crossings.next() } else { None };
            while let Some(first) = crossings.next() {
                let last = crossings.next().or(last_exit).unwrap_or(first);
                let (entering, leaving) = (edge(ring, first), edge(ring, last));
                let is_cut = |outer: V| front.height(outer.widen()) < 0.0;
                let are_cut = [is_cut(entering[0]), is_cut(leaving[1])];
                let [entry, exit] = match are_cut {
                    [true, true] => self.line.cuts(simd, [entering, leaving]),
                    [true, false] => [self.line.cut(entering), leaving[1]],
                    [false, true] => [entering[0], self.line.cut(leaving)],
                    [false, false] => [entering[0], leaving[1]],
                };
                let (rest, start) = (&ring[first + 1..], &ring[..last + 1]);
                let vertices = if first < last { [&rest[..last - first], &[]] } else { [rest, start] };
                visit(Run { vertices, entry, exit }, are_cut != [false; 2]);
            }
            crossings.starts_inside && last_exit.is_none()
        })
    }
}
