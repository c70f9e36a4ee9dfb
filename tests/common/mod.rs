//! What the test files share.
#![allow(dead_code, unreachable_pub, reason = "each test file uses a different part")]

pub mod exact;
pub mod grid;
mod precision;

use planimeter::glam::DVec2;
use planimeter::{HalfPlane, Polygon, Vertex};
pub use precision::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;

/// Seeded, so that a failure repeats. `PLANIMETER_EFFORT` multiplies the cases.
pub fn config(cases: u32) -> ProptestConfig {
    let effort = std::env::var("PLANIMETER_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    ProptestConfig {
        cases: cases * effort,
        rng_seed: RngSeed::Fixed(1854),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        // A test fails if half of its inputs are refused.
        max_global_rejects: cases * effort,
        ..ProptestConfig::default()
    }
}

/// Repeats some tests with `V` as `DVec2` and as `Vec2`, and `S` as its scalar.
#[macro_export]
macro_rules! in_both_precisions {
    ($($tests:tt)*) => {
        mod double {
            use super::*;
            type V = planimeter::glam::DVec2;
            type S = f64;
            $($tests)*
        }
        mod single {
            use super::*;
            type V = planimeter::glam::Vec2;
            type S = f32;
            $($tests)*
        }
    };
}

pub fn is_single<V>() -> bool {
    size_of::<V>() == 8
}

/// The gap between 1 and the next number.
pub fn epsilon<V>() -> f64 {
    if is_single::<V>() { f32::EPSILON.into() } else { f64::EPSILON }
}

/// The next number up or down in the precision of `V`.
pub fn nudged<V>(value: f64, up: bool) -> f64 {
    match (is_single::<V>(), up) {
        (true, true) => (value as f32).next_up().into(),
        (true, false) => (value as f32).next_down().into(),
        (false, true) => value.next_up(),
        (false, false) => value.next_down(),
    }
}

pub fn size<V: Vertex>(polygon: &Polygon<V>) -> f64 {
    let [least, greatest] = polygon.bounds().map(wide);
    least.distance(greatest)
}

/// How far rounding may move a new vertex of this polygon.
pub fn rounding<V: Vertex>(polygon: &Polygon<V>) -> f64 {
    let [least, greatest] = polygon.bounds().map(wide);
    epsilon::<V>() * least.abs().max(greatest.abs()).length() + 16.0 * f64::EPSILON * size(polygon)
}

/// A recipe for a line across any polygon, often a degenerate one.
#[derive(Clone, Debug)]
pub struct Knife {
    kind: u8,
    picks: [usize; 2],
    share: f64,
    angle: f64,
    flip: bool,
}

pub fn knife() -> impl Strategy<Value = Knife> {
    (0..9u8, [0..1000usize, 0..1000], 0.0..1.0, 0.0..6.3, any::<bool>())
        .prop_map(|(kind, picks, share, angle, flip)| Knife { kind, picks, share, angle, flip })
}

impl Knife {
    /// The half-plane, and the same line for the exact oracle.
    pub fn across<V: Vertex>(&self, polygon: &Polygon<V>) -> (HalfPlane<V>, exact::Line) {
        let vertex = |index: usize| wide(polygon.vertices()[index % polygon.vertices().len()]);
        let (a, b, next) =
            (vertex(self.picks[0]), vertex(self.picks[1]), vertex(self.picks[0] + 1));
        let nudge = |p: DVec2| {
            p.with_x(nudged::<V>(p.x, self.share < 0.5)).with_y(nudged::<V>(p.y, self.angle < 3.0))
        };
        let turn = DVec2::from_angle(self.angle);
        let by_normal = |point: DVec2, normal: DVec2| {
            let (point, normal): (V, V) =
                (rounded(point), rounded(if self.flip { -normal } else { normal }));
            (HalfPlane::new(point, normal).unwrap(), exact::Line::new(wide(point), wide(normal)))
        };
        let by_points = |from: DVec2, to: DVec2| {
            let (from, to) = if self.flip { (to, from) } else { (from, to) };
            match HalfPlane::through(rounded::<V>(from), rounded::<V>(to)) {
                Ok(plane) => (plane, exact::Line::through(from, to)),
                Err(_) => by_normal(from, turn),
            }
        };
        match self.kind {
            0 => by_normal(a.lerp(b, self.share), turn),
            1 => by_normal(a.lerp(b, self.share), DVec2::Y),
            2 => by_normal(a, if self.share < 0.5 { DVec2::X } else { turn }),
            3 => by_normal(nudge(a), if self.picks[1] < 500 { DVec2::Y } else { turn }),
            4 => by_points(a, b),
            5 => by_points(a, next),
            6 => by_points(nudge(a), if self.picks[1] < 500 { next } else { b }),
            7 => by_normal(a.lerp(b, 1e-9 * self.share), turn),
            // An anchor far along the line.
            _ => {
                let reach = size(polygon) / epsilon::<V>().sqrt();
                by_normal(a.lerp(b, self.share) + turn.perp() * reach, turn)
            }
        }
    }
}

/// Asserts that the exact check, with no welding, finds these very rings, and that constructors
/// leave them alone.
#[track_caller]
pub fn assert_valid<V: Vertex>(polygon: &Polygon<V>) {
    let exact = Polygon::welded(polygon.rings_by_part(), scalar::<V>(0.0));
    // A piece of a cut may be smaller than constructors allow.
    if exact == Err(planimeter::Error::Unrepresentable) {
        return assert!(polygon.moments().as_f64().principal_axes().min < 1e-37);
    }
    assert_eq!(exact.as_ref(), Ok(polygon));
    assert_eq!(Polygon::from_parts(polygon.rings_by_part()).as_ref(), Ok(polygon));
}

pub type Parts = Vec<Vec<Vec<[f64; 2]>>>;

pub fn lines(file: &str) -> Vec<Value> {
    let folder = std::env::var("PLANIMETER_DATA").expect("set PLANIMETER_DATA to the data folder");
    let text = std::fs::read_to_string(format!("{folder}/{file}.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn records(file: &str) -> Vec<(Value, Parts)> {
    let parts = |record: &Value| serde_json::from_value(record["parts"].clone()).unwrap();
    lines(file).into_iter().map(|record| (record.clone(), parts(&record))).collect()
}
