//! Encloses every waterline of a range of heels in a band, and bounds what happens inside it.
//!
//! At constant displacement a waterline turns about the centre of its chords. So within a turn
//! δ of a sample, no chord leaves the band |y| ≤ reach·tan δ about the sample's waterline.
//!
//! Take x along the waterline from that centre. The chords' second moment I then changes at the
//! rate Σ ±x³·dx/dy over their ends, with + where the boundary rises. Interval arithmetic on that
//! sum keeps the cancellation between the two sides of a round hull.

use glam::DVec2;

use super::flotation::{Candidate, Flotation, Sample, Scope, Side};
use crate::kernel::Triangles;
use crate::math::{Interval, higher, intercept, lower};

/// The waterlines within some turn of a sample.
struct Envelope<'a> {
    sample: &'a Sample,
    /// The tangent of the turn.
    tilt: f64,
    half_height: f64,
}

impl Envelope<'_> {
    /// The x of the part of an edge that is in the band.
    fn span(&self, [a, b]: [DVec2; 2]) -> Interval {
        let (low, high) = (lower(a.y, b.y), higher(a.y, b.y));
        let clipped = |end: DVec2, other: DVec2| {
            let y = higher(lower(end.y.clamp(-self.half_height, self.half_height), high), low);
            intercept([other, end], y)
        };
        Interval::between(clipped(a, b), clipped(b, a))
    }

    /// A bound on |dI/dθ|, with the waterline's centre anywhere in `centers`. It is infinite if
    /// an edge can lie along the waterline.
    fn inertia_rate(&self, edges: &[Candidate], centers: Interval) -> f64 {
        let secant_squared = 1.0 + self.tilt * self.tilt;
        let stretch = Interval { low: 1.0, high: secant_squared * secant_squared };
        let rises = |edge: &Candidate| (edge.ends[1] - edge.ends[0]).dot(self.sample.normal) > 0.0;
        let mut total = Interval::ZERO;
        // A waterline meets a run of rising edges, or of falling ones, at most once.
        for run in edges.chunk_by(|a, b| a.ends[1] == b.ends[0] && rises(a) == rises(b)) {
            let (mut span, mut slopes) = (Interval::EMPTY, Interval::EMPTY);
            for edge in run {
                let [a, b] = edge.ends.map(|end| self.sample.place(end));
                let step = b - a;
                if step.x.abs() * self.tilt >= 0.99 * step.y.abs() {
                    return f64::INFINITY;
                }
                let slope = |tilt: f64| (step.x + step.y * tilt) / (step.y - step.x * tilt).abs();
                slopes = slopes.union(Interval::between(slope(-self.tilt), slope(self.tilt)));
                span = span.union(self.span([a, b]));
            }
            let [low, high] = [span.low - centers.high, span.high - centers.low].map(|x| x * x * x);
            let mut term = Interval { low, high }.times(stretch).times(slopes);
            let (first, last) = (run[0].sides[0], run[run.len() - 1].sides[1]);
            if first == last || first == Side::Either || last == Side::Either {
                term = term.union(Interval::ZERO);
            }
            total = Interval { low: total.low + term.low, high: total.high + term.high };
        }
        total.high.max(-total.low)
    }
}

impl Flotation<'_> {
    /// Pushes the scope for heels within `turn` ≤ π/4 of a sample, and bounds |dBM/dθ| there.
    pub(super) fn restrict(&mut self, wider: &Scope, sample: &Sample, turn: f64) -> (Scope, f64) {
        debug_assert!(turn <= core::f64::consts::FRAC_PI_4);
        // At least the tangent, up to an eighth of a turn.
        let tilt = turn * (1.0 + 0.5 * turn * turn);
        let half_height = wider.reach * tilt + 16.0 * f64::EPSILON * self.size;
        let band = Envelope { sample, tilt, half_height };

        let (start, mut settled) = (self.edges.len(), wider.settled);
        let (mut extent, mut travel) = (Interval::EMPTY, 0.0);
        for index in wider.edges[0]..wider.edges[1] {
            let mut edge = self.edges[index];
            let places = edge.ends.map(|end| sample.place(end));
            for (side, place) in edge.sides.iter_mut().zip(places) {
                if *side == Side::Either && place.y.abs() > half_height {
                    *side = if place.y < 0.0 { Side::InCap } else { Side::Outside };
                }
            }
            match edge.sides {
                [Side::Outside, Side::Outside] => {}
                [Side::InCap, Side::InCap] => {
                    let (origin, sums) =
                        settled.get_or_insert((edge.ends[0], Triangles::default()));
                    sums.add(edge.ends[0] - *origin, edge.ends[1] - *origin);
                }
                _ => {
                    let span = band.span(places);
                    (extent, travel) = (extent.union(span), travel + (span.high - span.low));
                    self.edges.push(edge);
                }
            }
        }
        if self.edges.len() == start {
            // The waterline stays in a gap between parts, which only the wider scope can place.
            return (*wider, 0.0);
        }

        // The chords gain or lose no more than `travel`, which limits how far their centre moves.
        let mut centers = extent;
        if travel < sample.width {
            let drift = travel * extent.high.max(-extent.low) / (sample.width - travel);
            centers = Interval { low: extent.low.max(-drift), high: extent.high.min(drift) };
        }
        let across = (extent.high - centers.low).max(centers.high - extent.low);
        let reach = DVec2::new(across, 2.0 * half_height).length().min(wider.reach);
        let scope = Scope { edges: [start, self.edges.len()], settled, reach };
        if self.loaded.cap_area == 0.0 {
            return (scope, f64::INFINITY);
        }
        (scope, band.inertia_rate(&self.edges[start..], centers) / self.loaded.displaced_area)
    }
}
