//! Floats a hull at any heel in a range, visiting only the edges that the waterline can meet.
//!
//! A near-circle has an attitude for every vertex, so measuring the whole hull at each heel
//! would take quadratic time. Here the edges that stay in the cap are summed once.

use alloc::vec::Vec;

use glam::{DVec2, dvec2};

use crate::clip::{Slab, level_for_area};
use crate::hydrostatics::statics::{Loaded, up_at};
use crate::kernel::Triangles;
use crate::math::{Interval, edges as edges_of, higher, lower};
use crate::polygon::Shape;

/// What is known of a vertex for every heel in a range.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    InCap,
    Outside,
    Either,
}

/// An edge that the waterline may meet.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) ends: [DVec2; 2],
    pub(super) sides: [Side; 2],
}

/// The hull, as it matters to a range of heels.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    /// Where its edges are in [`Flotation::edges`].
    pub(super) edges: [usize; 2],
    /// The edges that stay in the cap, about a vertex of theirs.
    pub(super) settled: Option<(DVec2, Triangles)>,
    /// No end of a chord is farther than this from the centre of the waterline.
    pub(super) reach: f64,
}

/// The hull afloat at one heel.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) heel: f64,
    /// GZ.
    pub(super) arm: f64,
    /// An estimate of the rounding error in `arm`.
    pub(super) error: f64,
    /// BG.
    pub(super) rise: f64,
    pub(super) metacentric_height: f64,
    /// The unit normal of the waterline, out of the cap.
    pub(super) normal: DVec2,
    /// A vertex of the cap.
    pub(super) origin: DVec2,
    /// The centre of the waterline's chords, in the coordinates of [`project`].
    pub(super) center: DVec2,
    /// The length of the chords.
    pub(super) width: f64,
}

impl Sample {
    /// Where `point` lies from the centre of the waterline: along it, and out of the cap.
    pub(super) fn place(&self, point: DVec2) -> DVec2 {
        project(point - self.origin, self.normal) - self.center
    }
}

/// Turns `normal` to point along y.
fn project(vector: DVec2, normal: DVec2) -> DVec2 {
    dvec2(vector.perp_dot(normal), vector.dot(normal))
}

/// The cap under one level.
struct Cap {
    level: f64,
    triangles: Triangles,
    /// ∫ 1, ∫ x and ∫ x² over the chords.
    chords: [f64; 3],
    /// The least and greatest x of a chord.
    span: Interval,
}

pub(super) struct Flotation<'a> {
    pub(super) loaded: &'a Loaded,
    /// A stack of scopes' edges, each in the order of the rings.
    pub(super) edges: Vec<Candidate>,
    /// The sides of a box round the hull, along its principal axes.
    sides: [DVec2; 2],
    /// The diagonal of that box.
    pub(super) size: f64,
    /// The relative error of a sum over the edges.
    rounding: f64,
}

impl<'a> Flotation<'a> {
    /// The flotation, and the scope for all heels.
    pub(super) fn new(hull: &Shape, loaded: &'a Loaded) -> (Self, Scope) {
        let rings = hull.tree.rings.widened();
        let mut edges = Vec::with_capacity(3 * rings.vertices.len() + 64);
        let candidate = |ends| Candidate { ends, sides: [Side::Either; 2] };
        edges.extend(rings.iter().flat_map(edges_of).map(candidate));
        let long = hull.moments.principal_axes().long_axis();
        let sides = [long, long.perp()].map(|axis| {
            let [least, greatest] = hull.tree.extent(rings.vertices[0], axis);
            axis * (greatest - least)
        });
        let size = (sides[0] + sides[1]).length();
        let scope = Scope { edges: [0, edges.len()], settled: None, reach: size };
        let rounding = f64::EPSILON * (0.5 + 0.125 * libm::sqrt(edges.len() as f64));
        (Self { loaded, edges, sides, size, rounding }, scope)
    }

    /// Floats the hull at a heel within the scope's range, starting from a sample nearby.
    pub(super) fn sample(&self, scope: &Scope, heel: f64, nearby: Option<&Sample>) -> Sample {
        let (loaded, up) = (self.loaded, up_at(heel));
        let (normal, target) = (up * loaded.side, loaded.cap_area);
        let edges = &self.edges[scope.edges[0]..scope.edges[1]];
        // About a vertex of the cap, the sums keep their digits however small it is.
        let (origin, mut settled) =
            scope.settled.unwrap_or_else(|| (lowest(edges, normal), Triangles::default()));
        settled.six_moments = project(settled.six_moments, normal);

        // A waterline turns about its centre.
        let guess = nearby.map_or(f64::NAN, |nearby| {
            let turned = nearby.normal * nearby.center.y - nearby.normal.perp() * nearby.center.x;
            ((nearby.origin - origin) + turned).dot(normal)
        });
        let (mut cap, mut missing) = (Cap::new(0.0, settled), 0.0);
        if target > 0.0 {
            // The compiler drops the moments from these passes, and the slab from the last.
            let slab_at = |level| Cap::new(level, settled).add(edges, origin, normal);
            let (Ok(level) | Err(level)) =
                level_for_area(target, 0.0, bracket(edges, origin, normal), guess, slab_at);
            cap = Cap::new(level, settled);
            cap.add(edges, origin, normal);
            // What is missing lies along the waterline, so it costs only its square.
            missing = target - 0.5 * cap.triangles.twice_area;
        }

        let [width, first, second] = cap.chords;
        let middle =
            if width > 0.0 { (first / width).min(cap.span.high).max(cap.span.low) } else { 0.0 };
        let center = dvec2(middle, cap.level);
        let moment = cap.triangles.six_moments / 6.0 + center * missing;
        let measured = target > 0.0 && missing.abs() < target;
        let centroid = if measured { moment / target } else { DVec2::ZERO };
        let lever =
            project(loaded.lever(origin, normal * centroid.y - normal.perp() * centroid.x), up);
        let radius = loaded.metacentric_radius(second - first * middle);
        let error = self.error(normal, measured.then_some(&cap.triangles));
        let (arm, rise) = (lever.x, lever.y);
        let metacentric_height = radius - rise;
        Sample { heel, arm, error, rise, metacentric_height, normal, origin, center, width }
    }

    /// The rounding error of an arm, given the cap's sums if it has any.
    fn error(&self, normal: DVec2, sums: Option<&Triangles>) -> f64 {
        let Loaded { imbalance, leverage, cap_area, .. } = self.loaded;
        let beam: f64 = self.sides.iter().map(|side| side.perp_dot(normal).abs()).sum();
        // Only errors along the waterline count, and a needle on end has few of those.
        let moment =
            sums.map_or(0.0, |sums| sums.absolute_moments.min(beam * sums.absolute) / cap_area);
        let cap = (self.size + moment).min(1e8 * self.size);
        // A given centre of mass is compared with a centroid that has an error of its own.
        let given = if *imbalance == DVec2::ZERO { 0.0 } else { self.size + imbalance.length() };
        self.rounding * (cap * leverage.abs() + given)
    }
}

fn lowest(edges: &[Candidate], normal: DVec2) -> DVec2 {
    let origin = edges.first().map_or(DVec2::ZERO, |edge| edge.ends[0]);
    let ends = edges.iter().flat_map(|edge| edge.ends).map(|end| ((end - origin).dot(normal), end));
    ends.fold((0.0, origin), |low, next| if next.0 < low.0 { next } else { low }).1
}

/// The levels between which every vertex whose side is known lies on that side.
fn bracket(edges: &[Candidate], origin: DVec2, normal: DVec2) -> [f64; 2] {
    let (mut all, mut floor, mut ceiling) = (Interval::EMPTY, f64::MIN, f64::MAX);
    for edge in edges {
        let heights = edge.ends.map(|end| (end - origin).dot(normal));
        all = all.union(Interval::between(heights[0], heights[1]));
        for (height, side) in heights.into_iter().zip(edge.sides) {
            match side {
                Side::InCap if height > floor => floor = height,
                Side::Outside if height < ceiling => ceiling = height,
                _ => {}
            }
        }
    }
    [all.low.max(floor), all.high.min(ceiling)]
}

impl Cap {
    fn new(level: f64, triangles: Triangles) -> Self {
        Self { level, triangles, chords: [0.0; 3], span: Interval::EMPTY }
    }

    /// Takes in the edges, and gives the slab that holds the level.
    fn add(&mut self, edges: &[Candidate], origin: DVec2, normal: DVec2) -> Slab<f64> {
        let (level, mut slab) = (self.level, Slab::new(self.level));
        // Each chord is traced by way of this point, so that its ends need no pairing.
        let hub = dvec2(0.0, level);
        for edge in edges {
            let ends @ [a, b] = edge.ends.map(|end| project(end - origin, normal));
            let is_under = |end: usize| match edge.sides[end] {
                Side::Either => ends[end].y <= level,
                known => known == Side::InCap,
            };
            let under = [is_under(0), is_under(1)];
            let Some(x) = slab.add([a.into(), b.into()], under) else {
                if under[0] {
                    self.triangles.add(a, b);
                }
                continue;
            };
            let cut = dvec2(x, level);
            let (path, sign) = if under[0] { ([a, cut, hub], 1.0) } else { ([hub, cut, b], -1.0) };
            self.triangles.add(path[0], path[1]);
            self.triangles.add(path[1], path[2]);
            self.chords[1] += sign * x * x * 0.5;
            self.chords[2] += sign * x * x * x * (1.0 / 3.0);
            self.span = self.span.union(Interval::between(x, x));
        }
        self.chords[0] = slab.width;
        // A known side may disagree with a rounded height, and the slab must hold its level.
        let (floor, ceiling) = (lower(slab.floor, level), higher(slab.ceiling, level.next_up()));
        Slab { floor, ceiling, twice_area: self.triangles.twice_area, ..slab }
    }
}
