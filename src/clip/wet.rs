//! Clipping under a wave.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cell::Cell;

use glam::{DVec2, dvec2};
use smallvec::SmallVec;

use super::profile::{Part, Profile, Station};
use super::water::Water;
use crate::boundary::{Branch, Rings, Tree};
use crate::kernel::{Pass, Tier, Total};
use crate::math::{Bounds, Extended, Interval, Line, edges};
use crate::moments::{DMoments, Region, SecondMoments, Traced, join_rings, measure};
use crate::simd::{WORD, bounding_box};

impl Tree {
    pub(crate) fn moments_under(&self, water: &Water) -> Option<DMoments> {
        let surface = &LocalWave::over(self, water);
        let reached = &Cell::new(Bounds::EMPTY);
        let slowly = || measure(&Wet { rings: &self.not_dry(surface), surface, reached });
        let wet = self.has_branches().then(|| self.summed_under(surface, reached));
        let wet = wet.flatten().or_else(slowly)?;
        // Where the path retraces the surface, rounding leaves slivers that are not water.
        let error = 4.0 * f64::EPSILON * reached.get().size().max(DVec2::ZERO).element_product();
        (wet.area > error).then(|| wet.clamped().seen_from(surface.origin))
    }

    /// One pass that opens only the boxes that meet the surface; `None` unless it proves the area.
    fn summed_under(&self, surface: &LocalWave, reached: &Cell<Bounds>) -> Option<DMoments> {
        let mut total = None;
        let rings = &self.pruned(&mut |branch| {
            let (wet, dry) = surface.sides_of_boxes(branch);
            let fan = branch.paths.closed_fan(wet, &[surface.origin, DVec2::ZERO]);
            Total::include(&mut total, fan);
            !(wet | dry)
        });
        let summed = total?.sum();
        let pass = match (Wet { rings, surface, reached }).trace::<DVec2>(None) {
            Some((origin, fan)) => Pass::new(origin, &(fan + summed.moved(-origin)), 0),
            None => Pass::new(DVec2::ZERO, &summed, 0),
        };
        (pass.central.area.x > pass.area_bound())
            .then(|| DMoments::from_central(pass.origin, &pass.central))
    }

    /// The rings, with shortcuts for what is dry.
    fn not_dry(&self, surface: &LocalWave) -> Cow<'_, Rings> {
        if self.has_branches() {
            Cow::Owned(self.pruned(&mut |branch| !surface.sides_of_boxes(branch).1))
        } else {
            self.rings.widened()
        }
    }

    /// The parts of edges that are under water, with their ends rounded.
    pub(crate) fn edges_under(&self, water: &Water) -> Vec<[DVec2; 2]> {
        let (surface, mut wet) = (LocalWave::over(self, water), Vec::new());
        for edge in self.not_dry(&surface).iter().flat_map(edges) {
            surface.for_each_wet_stretch(edge, &mut |stretch| {
                // The edge's own ends come through unchanged.
                let [a, b] = stretch.map(|Station { point, .. }| {
                    let end = edge.into_iter().find(|end| *end - surface.origin == point);
                    end.unwrap_or(self.precision().round(point + surface.origin))
                });
                wet.extend((a != b).then_some([a, b]));
            });
        }
        wet
    }
}

/// The wet part of some rings. Its boundary follows the surface wherever a ring is dry.
struct Wet<'a> {
    rings: &'a Rings,
    surface: &'a LocalWave,
    /// The box round all that has been traced.
    reached: &'a Cell<Bounds>,
}

impl Wet<'_> {
    fn trace<T: Tier>(&self, center: Option<DVec2>) -> Traced<T> {
        join_rings(self.rings.len(), center, &|ring, mut center| {
            // The path can pass every knot for every edge, so it is traced a little at a time.
            let (mut path, mut total) = (SmallVec::<[DVec2; WORD]>::new(), None);
            let mut flush = |path: &mut SmallVec<[DVec2; WORD]>| {
                if let [from, _, .., last] | [from, last] = path[..] {
                    let origin = *center.get_or_insert(from);
                    Total::include(&mut total, T::trace(&from, path[1..].into(), &origin));
                    self.reached.set(self.reached.get().union(bounding_box(path)));
                    path.truncate(1);
                    path[0] = last;
                }
            };
            self.surface.follow(self.rings.ring(ring), &mut |point| {
                path.push(point);
                if path.len() == WORD {
                    flush(&mut path);
                }
            });
            flush(&mut path);
            Some((center?, total?.sum()))
        })
    }
}

impl Region for Wet<'_> {
    fn pass(&self, center: Option<DVec2>) -> Option<Pass> {
        self.trace::<DVec2>(center).map(|(origin, fan)| Pass::new(origin, &fan, 0))
    }

    fn extended_pass(&self, center: Option<DVec2>) -> Option<Pass> {
        // Each edge may pass each knot, and leave or enter the water there.
        let edges = self.rings.vertices.len().saturating_mul(2 * self.surface.knots.len() + 2);
        self.trace::<Extended>(center).map(|(origin, fan)| Pass::new(origin, &fan, edges))
    }

    fn whole(&self) -> Option<SecondMoments> {
        Some(SecondMoments::UNLIMITED)
    }
}

/// The stretch of a wave that matters to a shape, relative to a vertex of the shape.
struct LocalWave {
    origin: DVec2,
    knots: Vec<DVec2>,
    /// The range of their y.
    levels: Interval,
    /// 1 if the water is at smaller y, and −1 if at greater.
    up: f64,
}

impl LocalWave {
    fn over(tree: &Tree, water: &Water) -> Self {
        let (origin, bounds) = (tree.vertices().get(0), tree.bounds);
        let points = &water.points.wide[water.profile().spanning([bounds.min.x, bounds.max.x])];

        // Distant knots would swamp the shape's digits, so the wave is cropped to a box round it.
        let frame = bounds.relative_to(origin).grown(16.0 * bounds.size());
        let mut knots = Vec::with_capacity(points.len());
        let mut before: Option<DVec2> = None;
        for &point in points {
            if let Some(from) = before.replace(point)
                && !(frame.contains(from - origin) && frame.contains(point - origin))
            {
                knots.extend(cropped([from, point], origin, frame));
            }
            knots.push((point - origin).clamp(frame.min, frame.max));
        }
        let Bounds { min, max } = bounding_box(&knots);
        Self { origin, knots, levels: Interval { low: min.y, high: max.y }, up: water.up() }
    }

    /// A bit for each node whose box is wet by more than a rounding, and one for each that is as dry.
    fn sides_of_boxes(&self, branch: &Branch) -> (u8, u8) {
        let (profile, mut is_over) = (Profile::new(&self.knots), 0);
        let rounding = 8.0 * f64::EPSILON * self.levels.low.abs().max(self.levels.high.abs());
        let is_under = branch.choose(|node| {
            let Bounds { min, max } = branch.bounds[node].relative_to(self.origin);
            let (left, right) =
                (profile.station(min.with_x(min.x.next_down())), profile.station(max));
            let ends = Interval::between(profile.level_at(left), profile.level_at(right));
            let knots =
                profile.between(&left, &right).map(|knot| Interval::between(knot.y, knot.y));
            let Interval { low, high } = knots.fold(ends, Interval::union);
            is_over |= u8::from(min.y > high + rounding) << node;
            max.y < low - rounding
        });
        let is_over = is_over & branch.nodes;
        if self.up > 0.0 { (is_under, is_over) } else { (is_over, is_under) }
    }

    /// Visits the points of the closed path round a ring's wet part, and then the first again.
    fn follow(&self, ring: &[DVec2], visit: &mut dyn FnMut(DVec2)) {
        let (profile, mut first, mut last) = (Profile::new(&self.knots), None, None);
        let mut move_to = |from: Option<Station>, to: Station, then: Option<Station>| {
            if from != Some(to) {
                from.iter().flat_map(|from| profile.between(from, &to)).for_each(&mut *visit);
                visit(to.point);
            }
            then.into_iter().for_each(|station| visit(station.point));
        };
        for edge in edges(ring) {
            self.for_each_wet_stretch(edge, &mut |[from, to]| {
                first.get_or_insert(from);
                move_to(last.replace(to), from, Some(to));
            });
        }
        if let Some(first) = first {
            move_to(last, first, None);
        }
    }

    fn for_each_wet_stretch(&self, edge: [DVec2; 2], visit: &mut dyn FnMut([Station; 2])) {
        let ([a, b], profile) = (edge.map(|end| end - self.origin), Profile::new(&self.knots));
        let (over, under) = (a.y.min(b.y) > self.levels.high, a.y.max(b.y) < self.levels.low);
        if (over || under) && under != (self.up > 0.0) {
            return;
        }
        let (start, end) = (profile.station(a), profile.station(b));
        if over || under {
            return visit([start, end]);
        }
        // A stretch that is wet from the edge's start has no other beginning.
        let (mut wet_from, mut ends_wet) = (start, false);
        profile.for_each_part(start, end, |part| {
            let Part { ends: [at, next], gaps: [gap, next_gap], rank } = part;
            ends_wet = next_gap * self.up > 0.0;
            if ends_wet != (gap * self.up > 0.0) {
                let cut = at + (next - at) * (gap / (gap - next_gap));
                let shore = Station { point: if next_gap == 0.0 { next } else { cut }, rank };
                if ends_wet { wet_from = shore } else { visit([wet_from, shore]) }
            }
        });
        if ends_wet {
            visit([wet_from, end]);
        }
    }
}

/// Where a segment starts and stops being straight, once it is clamped to a box about `origin`.
#[cold]
fn cropped([from, to]: [DVec2; 2], origin: DVec2, frame: Bounds) -> [DVec2; 2] {
    let [a, b] = [from, to].map(|end| (end - origin).clamp(frame.min, frame.max));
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
        .map(|(end, clamped)| if end - origin == clamped { clamped } else { on_line(clamped) })
}
