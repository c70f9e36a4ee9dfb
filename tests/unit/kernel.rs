//! Tests that need the kernel's private side: its error bound, and each instruction set.

#[path = "../common/mod.rs"]
mod common;

use common::exact::{self, Shape};
use fastrand::Rng;
use glam::{DVec2, dvec2};

use crate::boundary::{Enclosed, Rings, Role, Tree};
use crate::clip::{ClippedRing, ClippedTree};
use crate::kernel::{PROMISE, Pass, measure_cap, shoelace};
use crate::math::{Line, Precision, direction};
use crate::moments::{Region, Ring, Winding, suffices_in_f64};

/// A thin angle whose long edges are evenly divided, so that roundings can all fall one way.
#[derive(Clone, Copy, Debug)]
struct Angle {
    /// The width, height and thickness; the turn; and where and how steeply a line crosses it.
    reals: [f64; 7],
    steps: usize,
    start: usize,
}

impl Angle {
    fn ring(&self) -> Vec<DVec2> {
        let [w, h, t, turn, ..] = self.reals;
        let divided = |a: DVec2, b: DVec2| {
            (0..self.steps).map(move |i| a.lerp(b, i as f64 / self.steps as f64))
        };
        let mut ring: Vec<_> =
            divided(DVec2::ZERO, dvec2(w, 0.)).chain([dvec2(w, 0.), dvec2(w, t)]).collect();
        ring.extend(divided(dvec2(t, t), dvec2(t, h)).chain([dvec2(t, h), dvec2(0., h)]));
        // The shortest route takes a slanted bar.
        if self.steps == 0 {
            ring[2] = dvec2(w, t).lerp(ring[2], 0.9);
        }
        let start = self.start % ring.len();
        ring.rotate_left(start);
        ring.into_iter().map(|point| direction(turn).rotate(point)).collect()
    }

    fn line(&self) -> [DVec2; 2] {
        let [w, h, _, turn, x, y, slope] = self.reals;
        [direction(turn).rotate(dvec2(w * x, h * y)), direction(slope)]
    }
}

/// The error over its bound, for the worst of the area and the second moments.
fn share_of_bound(
    region: &impl Region,
    exact: &Shape,
    center: Option<DVec2>,
    is_extended: bool,
) -> f64 {
    share_of(if is_extended { region.extended_pass(center) } else { region.pass(center) }, exact)
}

fn share_of(pass: Option<Pass>, exact: &Shape) -> f64 {
    let (Some(pass), Some(exact)) = (pass, exact.figures()) else { return 0. };
    let (central, area_bound) = (pass.central, pass.area_bound());
    let bounds = central.bounds();
    // Rounding can turn a sliver clockwise. The kernel's second moments then keep their sign.
    let winding = exact.area.signum();
    let cases = [
        (central.area.x, exact.area, area_bound * PROMISE / 2.),
        (central.squares.x, winding * exact.iyy, bounds.x),
        (central.squares.y, winding * exact.ixx, bounds.y),
        (central.product.x, winding * exact.ixy, bounds.element_product().sqrt()),
    ];
    // The bound is of first order, and leaves out the last rounding of each result.
    let is_small = bounds.x < 1e-3 * exact.iyy && bounds.y < 1e-3 * exact.ixx;
    let share = |(actual, exact, bound): (f64, f64, f64)| {
        ((actual - exact).abs() - f64::EPSILON * exact.abs()) / bound
    };
    cases.into_iter().filter(|_| is_small).map(share).fold(0., f64::max)
}

/// Climbs from a random angle towards the largest error over its bound, and returns that.
fn climb(steps: usize, thickness: f64, score: impl Fn(&Angle) -> f64) -> f64 {
    let mut rng = Rng::with_seed(steps as u64);
    let mut best =
        (0., Angle { reals: [2.85, 1.72, thickness, 0., 0.6, 0.1, 0.9], steps, start: 0 });
    for round in 0..common::config(60).cases {
        let mut angle = best.1;
        let step = 10f64.powf(-12. * rng.f64().powi(3)) * (rng.f64() - 0.5);
        match rng.usize(..9) {
            index @ 0..3 => angle.reals[index] *= 1. + step,
            index @ 3..7 => angle.reals[index] += step,
            _ => angle.start = rng.usize(..1 << 20),
        }
        let share = score(&angle);
        assert!(share <= 1., "{share} times the bound in round {round}, for {angle:?}");
        if share >= best.0 {
            best = (share, angle);
        }
    }
    best.0
}

#[test]
fn no_search_finds_an_error_over_its_bound() {
    let mut largest = [0f64; 2];
    for (is_extended, thickness) in [(false, 0.0126), (true, 1e-15)] {
        // These lengths take each route, and the last fills several blocks.
        for steps in [0, 3, 28, 70, 300] {
            let middle = |angle: &Angle| (angle.start % 2 == 1).then(|| angle.line()[0]);
            let whole = |angle: &Angle| {
                let ring = angle.ring();
                share_of_bound(
                    &Ring(ring[..].into(), Winding::Either),
                    &Shape::from_rings([&ring[..]]),
                    middle(angle),
                    is_extended,
                )
            };
            let clipped = |angle: &Angle| {
                let (ring, [point, normal]) = (angle.ring(), angle.line());
                let exact =
                    Shape::from_rings([&ring[..]]).clipped(&exact::Line::new(point, normal));
                let line = &Line::new(point, normal, 0.).unwrap();
                share_of_bound(
                    &ClippedRing { ring: ring[..].into(), line, whole: None },
                    &exact,
                    middle(angle),
                    is_extended,
                )
            };
            let joined = |angle: &Angle| {
                let ring = angle.ring();
                let rings = [ring.iter().map(|point| *point * 0.01 - 9.).collect(), ring];
                let mut both = Rings::new(Precision::Double);
                rings.iter().for_each(|ring| both.push(Role::Outline, ring));
                let region = Enclosed { rings: &both, whole: None };
                share_of_bound(
                    &region,
                    &Shape::from_rings(rings.iter().map(Vec::as_slice)),
                    None,
                    is_extended,
                )
            };
            let found = [
                climb(steps, thickness, whole),
                climb(steps, thickness, clipped),
                climb(steps, thickness, joined),
            ];
            largest[usize::from(is_extended)] =
                found.into_iter().fold(largest[usize::from(is_extended)], f64::max);
        }
    }
    println!("largest error over bound, in f64 and in double-double: {largest:?}");
    assert!(largest[0] > 0.005, "the search has lost its grip: {largest:?}");
}

#[test]
fn no_search_finds_an_error_over_its_bound_in_lanes_or_in_a_tree() {
    // The last three have one, two and three levels of branches.
    for steps in [0, 3, 28, 140, 500, 1200] {
        let largest = climb(steps, 0.0126, |angle| {
            let (ring, [point, normal]) = (angle.ring(), angle.line());
            let exact = Shape::from_rings([&ring[..]]).clipped(&exact::Line::new(point, normal));
            let (line, near) = (&Line::new(point, normal, 0.).unwrap(), ring[0]);
            let (tree, whole) = Tree::measured(Rings::outline(ring, Precision::Double));
            share_of(
                ClippedTree { tree: &tree, line, whole: &whole.unwrap() }.pass(Some(near)),
                &exact,
            )
        });
        assert!(largest > 1e-4, "the search has lost its grip: {largest} at {steps}");
    }
}

#[test]
fn no_search_finds_an_error_over_its_bound_in_a_short_ring_that_is_cut_twice() {
    for steps in [0, 3, 13] {
        let largest = climb(steps, 0.0126, |angle| {
            // The mirror of the usual slope cuts one leg of the angle, and not both.
            let (ring, [point, usual]) = (angle.ring(), angle.line());
            let normal = usual * dvec2(1., -1.);
            let exact = Shape::from_rings([&ring[..]]).clipped(&exact::Line::new(point, normal));
            let line = &Line::new(point, normal, 0.).unwrap();
            share_of(measure_cap(&ring, line, Some, |_| None), &exact)
        });
        assert!(largest > 1e-4, "the search has lost its grip: {largest} at {steps}");
    }
}

#[test]
fn no_search_finds_an_area_outside_its_tolerance() {
    for steps in [0, 3, 13, 28, 300] {
        climb(steps, 0.0126, |angle| {
            let ring = angle.ring();
            let exact = 2. * Shape::from_rings([&ring[..]]).figures().unwrap().area;
            // The least tolerance that is granted is within a tenth of the bound.
            let mut tolerances = (0..400).map(|power| 1e-16 * 1.1f64.powi(power));
            let granted =
                tolerances.find_map(|tolerance| Some((shoelace(&ring, tolerance)?, tolerance)));
            granted.map_or(0., |(area, tolerance)| (area / exact - 1.).abs() / tolerance)
        });
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn real_outlines_stay_on_the_fast_path() {
    let (mut rng, mut tried, mut proved) = (Rng::with_seed(1), [0; 2], [0; 2]);
    let files = ["countries", "counties", "coasts", "glyphs", "messy", "validity"];
    for (_, parts) in files.into_iter().flat_map(common::records) {
        let Ok(polygon) = crate::Polygon::<DVec2>::from_parts(&parts) else { continue };
        let (rings, vertices) = (&polygon.shape.tree.rings.widened(), polygon.vertices());
        let point = polygon.centroid().lerp(vertices[rng.usize(..vertices.len())], 0.5 * rng.f64());
        let line = &Line::new(point, direction(6.3 * rng.f64()), 0.).unwrap();
        let piece = ClippedTree { tree: &polygon.shape.tree, line, whole: &polygon.shape.moments };
        let passes = [
            Enclosed { rings, whole: None }.pass(None).map(|pass| pass.central.is_proved()),
            piece.pass(None).map(|pass| suffices_in_f64(&piece, &pass)),
        ];
        for (index, passes) in passes.into_iter().enumerate() {
            tried[index] += usize::from(passes.is_some());
            proved[index] += usize::from(passes == Some(true));
        }
    }
    println!("proved in one pass, whole and clipped: {proved:?} of {tried:?}");
    assert!((0..2).all(|index| tried[index] > 5000 && 100 * proved[index] >= 99 * tried[index]));
}

/// The bits of what each dispatched loop makes of a ring, error bounds included.
#[cfg(target_arch = "x86_64")]
fn results<V: crate::Vertex>(ring: &[V], line: &Line) -> String {
    let (points, mut clipped) = (crate::math::Points::from(ring), Vec::new());
    let polygon = crate::Polygon::<V>::new(ring).unwrap();
    let crate::polygon::Shape { tree, moments: whole } = &polygon.shape;
    let regions: [&dyn Region; 3] = [
        &Ring(points, Winding::Either),
        &ClippedRing { ring: points, line, whole: None },
        &ClippedTree { tree, line, whole },
    ];
    let passes = regions.map(|region| {
        [region.pass(None), region.extended_pass(None)].map(|pass| pass.unwrap().central)
    });
    let plane = crate::HalfPlane::behind(*line);
    crate::ring::clip(ring, plane, &mut clipped);
    let moments = [crate::ring::moments(ring), crate::ring::clipped_moments(ring, plane)];
    format!(
        "{passes:?} {:?} {clipped:?} {:?}",
        moments.map(Option::unwrap),
        polygon.central_moments(4)
    )
}

#[test]
#[cfg(target_arch = "x86_64")]
fn every_instruction_set_gives_the_same_bits_at_every_length() {
    use fearless_simd::Level;

    let best = crate::simd::level();
    let lower = [best.as_sse2().map(Level::Sse2), best.as_avx2().map(Level::Avx2)];
    let line = Line::new(dvec2(0.1, 0.0), dvec2(0.3, 1.0), 0.0).unwrap();
    for count in (3..200).chain(510..540).chain([1100, 2100]) {
        let spoke = |i| direction(6.2 * f64::from(i) / f64::from(count));
        let double: Vec<_> = (0..count).map(|i| spoke(i) * f64::from(9 + i * 7 % 5)).collect();
        let single: Vec<_> = double.iter().map(|vertex| vertex.as_vec2()).collect();
        let all = |level| {
            crate::simd::FORCED_LEVEL.set(Some(level));
            (results(&double, &line), results(&single, &line))
        };
        let expected = all(best);
        lower.into_iter().flatten().for_each(|level| assert_eq!(all(level), expected));
    }
}

#[test]
fn a_moved_fan_reaches_as_far_as_its_vertices() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2000 {
        let planks: Vec<[DVec2; 4]> = (0..4)
            .map(|_| {
                let (start, along) =
                    (dvec2(rng.f64(), rng.f64()) * 100., direction(6.3 * rng.f64()));
                [DVec2::ZERO, along * 9., along * 9. + along.perp(), along.perp()]
                    .map(|p| start + p)
            })
            .collect();
        let trace =
            |ring: usize, center| crate::moments::trace_ring(planks[ring][..].into(), center);
        let (origin, fan) = crate::moments::join_rings::<DVec2>(4, None, &trace).unwrap();
        let farthest =
            planks.as_flattened().iter().fold(DVec2::ZERO, |most, &p| most.max((p - origin).abs()));
        assert!((fan.reach * (1. + 4. * f64::EPSILON)).cmpge(farthest).all(), "{planks:?}");
    }
}
