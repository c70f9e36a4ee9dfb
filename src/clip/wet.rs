//! Clipping under a wave.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cell::Cell;

use glam::{DVec2, dvec2};

use super::line::Line;
use super::wave::{Wave, height_at, y_at};
use crate::boundary::{Fate, Rings, Tree};
use crate::kernel::{Fan, PathTracer, Tier};
use crate::math::{Interval, Vertex, edges, hull, narrow};
use crate::moments::{Joined, Moments, Region, Tensor};
use crate::simd::{Level, Simd, bounding_box, dispatch, one_point};

impl<V: Vertex> Tree<V> {
    pub(crate) fn moments_under(&self, wave: &Wave<V>) -> Option<Moments<V>> {
        let surface = LocalWave::over(self.rings.vertices[0].widen(), self.bounds, wave);
        let reached = Cell::new([DVec2::MAX, DVec2::MIN]);
        let wet = dispatch!(Level::baseline(), simd => {
            let quickly = self.has_branches().then(|| {
                let (rings, summed) = self.pruned(simd, surface.origin, |bounds| surface.fate(bounds));
                let (pressed, zero) = (surface.press(&rings, &reached), one_point(simd, DVec2::ZERO));
                let (origin, fan) = pressed.trace(simd, zero, None).map_or((zero, summed), |(origin, fan)| (origin, fan + summed.moved(-origin)));
                let (origin, central) = (origin.rounded(), fan.measure(0));
                (central.area.x > fan.area_bound(0)).then(|| Moments::from_central(origin, central))
            });
            quickly.flatten().or_else(|| {
                let rings = self.dry_pruned(&surface);
                surface.press(&rings, &reached).measure_with(simd, None, &|_| true)
            })
        })?;
        // Where the path retraces the surface, rounding leaves slivers that are not water.
        let [least, greatest] = reached.get();
        let error = 4.0 * f64::EPSILON * (greatest - least).max(DVec2::ZERO).element_product();
        (wet.area > error).then(|| wet.clamped().seen_from(surface.origin))
    }

    /// The rings, with chords for what is dry.
    fn dry_pruned(&self, surface: &LocalWave) -> Cow<'_, Rings<V>> {
        self.near(|bounds| surface.fate(bounds) != Fate::Dropped)
    }

    pub(crate) fn edges_under(&self, wave: &Wave<V>) -> Vec<[V; 2]> {
        let (surface, mut wet) =
            (LocalWave::over(self.rings.vertices[0].widen(), self.bounds, wave), Vec::new());
        for edge in self.dry_pruned(&surface).iter().flat_map(edges) {
            surface.for_each_wet_stretch(edge, |stretch| {
                // The edge's own ends come through unchanged.
                let [a, b] = stretch.map(|Station { point, .. }| {
                    let end = edge.into_iter().find(|end| end.widen() - surface.origin == point);
                    end.unwrap_or(narrow(point + surface.origin))
                });
                wet.extend((a != b).then_some([a, b]));
            });
        }
        wet
    }
}

/// A ring with its dry parts pressed down onto the surface, which leaves the wet region enclosed.
struct Pressed<'a, V> {
    ring: &'a [V],
    surface: &'a LocalWave,
    /// The box round all that has been traced.
    reached: &'a Cell<[DVec2; 2]>,
}

impl<V: Vertex> Region for Pressed<'_, V> {
    type Vertex = DVec2;

    /// The path can pass every knot for every edge, so it is traced without being stored.
    fn trace<T: Tier>(
        &self,
        simd: impl Simd,
        tier: T,
        center: Option<DVec2>,
    ) -> Option<(T, Fan<T>)> {
        let (mut ends, mut earlier, mut traced) = (None, None, None);
        let mut earlier = Some(&mut earlier);
        let mut visit = |point: DVec2| {
            self.reached.set(hull(self.reached.get(), [point; 2]));
            if let Some(earlier) = earlier.take() {
                let origin = tier.point(center.unwrap_or(point));
                traced = Some((origin, PathTracer::new(origin, tier.point(point), earlier)));
            }
            traced.iter_mut().for_each(|(_, path)| path.follow(simd, &[point]));
        };
        for edge in edges(self.ring) {
            self.surface.for_each_wet_stretch(edge, |[from, to]| {
                let (_, last) = ends.get_or_insert((from, None));
                if *last != Some(from) {
                    let knots = last.iter().flat_map(|last| self.surface.between(last, &from));
                    knots.chain([from.point]).for_each(&mut visit);
                }
                visit(to.point);
                *last = Some(to);
            });
        }
        let (first, Some(last)) = ends? else { return None };
        self.surface.between(&last, &first).chain([first.point]).for_each(visit);
        traced.map(|(origin, path)| (origin, path.finish()))
    }

    fn edge_count(&self) -> usize {
        // Each edge may pass each knot, and leave or enter the water there.
        self.ring.len().saturating_mul(2 * self.surface.knots.len() + 2)
    }
}

/// The stretch of a wave that matters to a shape, relative to a vertex of the shape.
struct LocalWave {
    origin: DVec2,
    knots: Vec<DVec2>,
    /// The least and greatest y.
    range: [f64; 2],
    /// 1 if the water is at smaller y, and −1 if at greater.
    up: f64,
}

/// A point of an edge, and how many knots come before it. At a step, x alone would not tell.
#[derive(Clone, Copy, PartialEq)]
struct Station {
    point: DVec2,
    rank: usize,
}

impl LocalWave {
    fn over<V: Vertex>(origin: DVec2, [least, greatest]: [DVec2; 2], wave: &Wave<V>) -> Self {
        let points = &wave.points()[wave.spanning(|point| point.x, [least.x, greatest.x])];

        // Distant knots would swamp the shape's digits, so the wave is cropped to a box round it.
        let margin = 16.0 * (greatest - least);
        let (low, high) = (least - origin - margin, greatest - origin + margin);
        let mut knots = Vec::with_capacity(points.len());
        let mut before: Option<DVec2> = None;
        for point in points.iter().map(|point| point.widen()) {
            let local = point - origin;
            if let Some(from) = before.replace(point)
                && [from - origin, local].iter().any(|&end| end.clamp(low, high) != end)
            {
                knots.extend(cropped([from, point], origin, [low, high]));
            }
            knots.push(local.clamp(low, high));
        }
        let range = bounding_box(&knots).map(|corner| corner.y);
        Self { origin, knots, range, up: if wave.is_flipped() { -1.0 } else { 1.0 } }
    }

    fn press<'a, V: Vertex>(
        &'a self,
        rings: &'a Rings<V>,
        reached: &'a Cell<[DVec2; 2]>,
    ) -> impl Region<Vertex = DVec2> {
        let ring = move |index| Pressed { ring: rings.ring(index), surface: self, reached };
        Joined { count: rings.len(), ring, whole: Some(&Tensor::ANY) }
    }

    /// A box is summed if it is wet, and dropped if it is dry, by more than a rounding.
    fn fate(&self, bounds: [DVec2; 2]) -> Fate {
        let [least, greatest] = bounds.map(|corner| corner - self.origin);
        let (left, right) =
            (self.station(least.with_x(least.x.next_down())), self.station(greatest));
        let ends = [left, right].map(|end| height_at(&self.knots, end.rank, end.point.x));
        let levels = self.between(&left, &right).map(|knot| Interval::between(knot.y, knot.y));
        let Interval { low, high } =
            levels.fold(Interval::between(ends[0], ends[1]), Interval::hull);
        let rounding = 8.0 * f64::EPSILON * self.range[0].abs().max(self.range[1].abs());
        match (greatest.y < low - rounding, least.y > high + rounding) {
            (false, false) => Fate::Opened,
            (is_under, _) if is_under == (self.up > 0.0) => Fate::Summed,
            _ => Fate::Dropped,
        }
    }

    fn station(&self, point: DVec2) -> Station {
        Station { point, rank: self.knots.partition_point(|knot| knot.x <= point.x) }
    }

    /// The knots between two stations, in order from the first.
    fn between(&self, from: &Station, to: &Station) -> impl Iterator<Item = DVec2> {
        let (from, to) = (from.rank, to.rank);
        (0..from.abs_diff(to))
            .map(move |i| self.knots[if from < to { from + i } else { from - 1 - i }])
    }

    fn for_each_wet_stretch<V: Vertex>(&self, edge: [V; 2], mut visit: impl FnMut([Station; 2])) {
        let ([a, b], [trough, crest]) = (edge.map(|end| end.widen() - self.origin), self.range);
        let (over, under) = (a.y.min(b.y) > crest, a.y.max(b.y) < trough);
        if (over || under) && under != (self.up > 0.0) {
            return;
        }
        let (start, end) = (self.station(a), self.station(b));
        if over || under {
            return visit([start, end]);
        }

        // From one knot to the next, both the edge and the surface are straight.
        let at_end =
            |end: Station| (end.point, end.point.y - height_at(&self.knots, end.rank, end.point.x));
        let at_knots = self.between(&start, &end).map(|knot| {
            let point = dvec2(knot.x, y_at([a, b], knot.x));
            (point, point.y - knot.y)
        });
        let ((mut at, mut gap), mut rank) = (at_end(start), start.rank);
        let mut wet_from = (gap * self.up < 0.0).then_some(start);
        for (next, next_gap) in at_knots.chain([at_end(end)]) {
            if (next_gap * self.up < 0.0) != wet_from.is_some() {
                let share = gap / (gap - next_gap);
                let point = if next_gap == 0.0 { next } else { at + (next - at) * share };
                match wet_from.take() {
                    Some(from) => visit([from, Station { point, rank }]),
                    None => wet_from = Some(Station { point, rank }),
                }
            }
            (at, gap) = (next, next_gap);
            rank = if start.rank < end.rank { rank + 1 } else { rank.wrapping_sub(1) };
        }
        if let Some(from) = wet_from {
            visit([from, end]);
        }
    }
}

/// Where a segment, pressed into a box about `origin`, starts and stops being straight.
#[cold]
fn cropped([from, to]: [DVec2; 2], origin: DVec2, [low, high]: [DVec2; 2]) -> [DVec2; 2] {
    let [a, b] = [from, to].map(|end| (end - origin).clamp(low, high));
    let Some(line) = Line::through(from, to).ok().filter(|_| a.x != b.x && a.y != b.y) else {
        return [a, a];
    };
    // In local coordinates, the line is normal · p = offset.
    let (normal, offset) = (line.normal, -line.extended_height(origin).0.high);
    let (least, greatest) = (a.min(b), a.max(b));
    let on_line = |end: DVec2| {
        let y = (offset - normal.x * end.x) / normal.y;
        let level = y.clamp(least.y, greatest.y);
        let x = if y == level { end.x } else { (offset - normal.y * level) / normal.x };
        dvec2(x.clamp(least.x, greatest.x), level)
    };
    [(from, a), (to, b)]
        .map(|(end, pressed)| if end - origin == pressed { pressed } else { on_line(pressed) })
}
