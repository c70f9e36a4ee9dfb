//! Floating bodies, against closed forms and plainly written baselines.

mod cargo;
mod equilibria;
mod forces;
mod motion;
mod statics;

use std::f64::consts::TAU;
use std::fmt::Debug;

use planimeter::glam::{DVec2, dvec2};
use planimeter::{Error, Polygon};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(250);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A counter-clockwise ring round the origin, usually concave.
fn stars() -> impl Strategy<Value = Vec<DVec2>> {
    prop::collection::vec((0.2..1.5, 0.0..0.9), 4..14).prop_map(|spokes: Vec<(f64, f64)>| {
        let step = TAU / spokes.len() as f64;
        let tip = |(i, &(radius, lag))| DVec2::from_angle(step * (i as f64 + lag)) * radius;
        spokes.iter().enumerate().map(tip).collect()
    })
}

fn points(reach: f64) -> impl Strategy<Value = DVec2> {
    (-reach..reach, -reach..reach).prop_map(DVec2::from)
}

fn centered_box(width: f64, height: f64) -> Polygon<DVec2> {
    Polygon::rectangle(-0.5 * dvec2(width, height), 0.5 * dvec2(width, height)).unwrap()
}

/// Hulls of beam 1 under a deck that spans 0 ≤ x ≤ 5 and 2 ≤ y ≤ 3.
const CATAMARAN: [[f64; 2]; 8] =
    [[0., 0.], [1., 0.], [1., 2.], [4., 2.], [4., 0.], [5., 0.], [5., 3.], [0., 3.]];

fn next(ring: &[DVec2], index: usize) -> DVec2 {
    ring[(index + 1) % ring.len()]
}

/// The part whose height is not positive, by Sutherland-Hodgman.
fn textbook_clip(ring: &[DVec2], height: impl Fn(DVec2) -> f64) -> Vec<DVec2> {
    let mut kept = Vec::new();
    for (a, b) in (0..ring.len()).map(|i| (ring[i], next(ring, i))) {
        let (from, to) = (height(a), height(b));
        kept.extend((from <= 0.0).then_some(a));
        kept.extend(((from <= 0.0) != (to <= 0.0)).then(|| a.lerp(b, from / (from - to))));
    }
    kept
}

/// The area under a level and its centroid, by the shoelace formula.
fn textbook_wet(ring: &[DVec2], level: f64) -> (f64, DVec2) {
    let wet = textbook_clip(ring, |point| point.y - level);
    let (mut area, mut moment) = (0.0, DVec2::ZERO);
    for (a, b) in (0..wet.len()).map(|i| (wet[i], next(&wet, i))) {
        (area, moment) = (area + a.perp_dot(b) / 2.0, moment + (a + b) * a.perp_dot(b) / 6.0);
    }
    (area, moment / area)
}

/// The righting arm, the draft and the elevation, by turning the ring and bisecting the level.
fn textbook_float(ring: &[DVec2], center_of_mass: DVec2, area: f64, heel: f64) -> [f64; 3] {
    let turn = DVec2::from_angle(heel);
    let turned: Vec<_> = ring.iter().map(|&point| turn.rotate(point - center_of_mass)).collect();
    let (mut low, mut high) = (-8.0, 8.0);
    for _ in 0..56 {
        let level = 0.5 * (low + high);
        *(if textbook_wet(&turned, level).0 < area { &mut low } else { &mut high }) = level;
    }
    let draft = turned.iter().map(|point| high - point.y).fold(0.0, f64::max);
    [-textbook_wet(&turned, high).1.x, draft, -high]
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[track_caller]
fn assert_blames(result: Result<impl Debug, Error>, culprit: &str) {
    let blamed = matches!(result, Err(Error::InvalidArgument { name, .. }) if name == culprit);
    assert!(blamed, "{result:?} does not blame {culprit}");
}

#[test]
fn types_can_be_shared() {
    use planimeter::hydrostatics::*;
    fn shareable<T: Send + Sync + Clone + Debug>() {}
    type V = DVec2;
    shareable::<(Fluid<V>, Body<V>, Buoyancy<V>, Load<V>, Surface<V>, Equilibrium<V>)>();
}
