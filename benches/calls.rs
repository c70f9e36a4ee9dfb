//! The closed form beside both quadratures, and the main calls. Each contender is a benchmark of
//! its own, so criterion can say which one has changed.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion};
use fastrand::Rng;
use planimeter::glam::{DAffine2, DVec2, Vec2, ivec3};
use planimeter::hydrostatics::{self, Body, Fluid};
use planimeter::lattice::Cell3;
use planimeter::{HalfPlane, Polygon, Wave, Window, quadrature, ring, section};

/// Vertices in a pool of shapes: too many cuts for a branch predictor to learn.
const POOL: usize = 1 << 17;

/// Times `call` on each input in turn.
fn time<T, R>(
    group: &mut BenchmarkGroup<WallTime>,
    id: BenchmarkId,
    inputs: &[T],
    mut call: impl FnMut(&T) -> R,
) {
    let mut inputs = inputs.iter().cycle();
    group.bench_function(id, |bencher| bencher.iter(|| call(black_box(inputs.next().unwrap()))));
}

/// A concave ring of `count` vertices, with a few lobes and a rough edge.
fn blob(count: usize, rng: &mut Rng) -> Vec<DVec2> {
    let (phase, roughness) = (TAU * rng.f64(), (4.0 / count as f64).min(0.4));
    let angles = (0..count).map(|index| TAU * index as f64 / count as f64);
    let mut radius = |angle: f64| 1.0 + 0.3 * (3.0 * angle + phase).sin() + roughness * rng.f64();
    angles.map(|angle| DVec2::from_angle(angle + phase) * radius(angle)).collect()
}

fn closed_form_and_quadrature(criterion: &mut Criterion) {
    let (mut group, mut rng) = (criterion.benchmark_group("moments"), Rng::with_seed(1));
    for count in [8, 64, 1024] {
        let shapes: Vec<_> =
            (0..32).map(|_| Polygon::new(blob(count, &mut rng)).unwrap()).collect();
        let id = |name| BenchmarkId::new(name, count);
        time(&mut group, id("closed form"), &shapes, |shape| ring::moments(shape.vertices()));
        time(&mut group, id("grid, 256 steps"), &shapes, |shape| {
            quadrature::grid(shape, 256, |_| 1.0)
        });
        time(&mut group, id("spans, 16 steps"), &shapes, |shape| {
            quadrature::spans(shape, 16, |_| 1.0)
        });
        time(&mut group, id("extrapolated, 4 steps"), &shapes, |shape| {
            quadrature::extrapolated(shape, 4, |_| 1.0)
        });

        let (terms, graded) =
            ([(3.0, 0, 0), (1.0, 1, 0), (0.5, 0, 1)], |at: DVec2| 3.0 + at.x + 0.5 * at.y);
        let (exact, numeric) = (
            shapes[0].moments_with_density(&terms),
            quadrature::extrapolated(&shapes[0], 32, graded),
        );
        assert!(exact.unwrap().relative_difference(numeric.unwrap().moments) < 1e-6);
        time(&mut group, id("linear density, closed form"), &shapes, |shape| {
            shape.moments_with_density(&terms)
        });
        time(&mut group, id("linear density, extrapolated, 32 steps"), &shapes, |shape| {
            quadrature::extrapolated(shape, 32, graded)
        });
        time(&mut group, id("central moments, order 3"), &shapes, |shape| shape.central_moments(3));
        time(&mut group, id("central moments, order 10"), &shapes, |shape| {
            shape.central_moments(10)
        });
    }
}

macro_rules! main_calls {
    ($scalar:ident, $vertex:ty, $convert:expr, $convert_pose:expr) => {
        fn $scalar(criterion: &mut Criterion) {
            let (mut group, mut rng) =
                (criterion.benchmark_group(stringify!($scalar)), Rng::with_seed(2));
            for count in [8, 1024] {
                let mut case = |_| {
                    let shape =
                        Polygon::<$vertex>::new(blob(count, &mut rng).into_iter().map($convert))
                            .unwrap();
                    let [point, normal] =
                        [0.5, 1.0].map(|r| $convert(DVec2::from_angle(TAU * rng.f64()) * r));
                    (shape, HalfPlane::new(point, normal).unwrap())
                };
                let cases: Vec<_> = (0..POOL / count).map(&mut case).collect();
                let (g, id, mut out) =
                    (&mut group, |name| BenchmarkId::new(name, count), Vec::new());
                let pose = $convert_pose(DAffine2::from_angle(0.7));
                let window = Window::rectangle([-0.5, -2.0], [2.0, 0.5]).unwrap();
                let water = Fluid::new(1000.0, [0.0, -9.81]).unwrap();
                let wave =
                    Wave::new((-8..9).map(|i| [0.25 * i as $scalar, 0.2 * (i as $scalar).sin()]))
                        .unwrap();
                let body = |shape: &Polygon<$vertex>| Body {
                    velocity: <$vertex>::new(0.3, -0.2),
                    ..Body::at_rest(pose, shape.mass_properties(500.0))
                };

                time(g, id("ring::signed_area"), &cases, |(s, _)| ring::signed_area(s.vertices()));
                time(g, id("ring::moments"), &cases, |(s, _)| ring::moments(s.vertices()));
                time(g, id("ring::clip"), &cases, |(s, plane)| {
                    ring::clip(s.vertices(), *plane, &mut out)
                });
                time(g, id("new"), &cases, |(s, _)| Polygon::new(s.vertices()));
                time(g, id("transformed"), &cases, |(s, _)| s.transformed(pose));
                time(g, id("locate"), &cases, |(s, plane)| s.locate(plane.normal()));
                time(g, id("clipped_moments"), &cases, |(s, plane)| s.clipped_moments(*plane));
                time(g, id("clip"), &cases, |(s, plane)| s.clip(*plane));
                time(g, id("slice"), &cases, |(s, plane)| {
                    s.slice(plane.point(), plane.normal() * 2.0)
                });
                time(g, id("difference"), &cases, |(s, _)| s.difference(window.polygon()));
                time(g, id("convex_parts"), &cases, |(s, _)| s.convex_parts(8));
                time(g, id("clip_to"), &cases, |(s, _)| s.clip_to(&window));
                time(g, id("plastic_modulus"), &cases, |(s, plane)| {
                    section::plastic_modulus(s, plane.normal())
                });
                time(g, id("load"), &cases, |(s, plane)| {
                    water.load(s, &body(s), *plane, 1.0 / 60.0)
                });
                time(g, id("load on a wave"), &cases, |(s, _)| {
                    water.load(s, &body(s), &wave, 1.0 / 60.0)
                });
                time(g, id("equilibria"), &cases, |(s, _)| {
                    hydrostatics::equilibria(s, s.centroid(), 0.4 * s.area())
                });
            }
        }
    };
}

main_calls!(f64, DVec2, std::convert::identity, std::convert::identity);
main_calls!(f32, Vec2, DVec2::as_vec2, |pose: DAffine2| pose.as_affine2());

fn lattice(criterion: &mut Criterion) {
    let (mut group, mut rng) = (criterion.benchmark_group("lattice"), Rng::with_seed(3));
    let sites: Vec<_> =
        (0..1000).map(|_| ivec3(rng.i32(0..10), rng.i32(0..10), rng.i32(0..20))).collect();
    let (cell, id) =
        (Cell3::from_sites(sites.iter().copied()).unwrap(), |name| BenchmarkId::new(name, 1000));
    time(&mut group, id("move"), &sites, |&site| black_box(&cell).with(site));
    time(&mut group, id("move and major axis"), &sites, |&site| {
        cell.with(site).map(|trial| trial.semi_major())
    });
}

fn main() {
    let brief = Criterion::default().warm_up_time(Duration::from_millis(200));
    let mut criterion =
        brief.measurement_time(Duration::from_secs(1)).nresamples(10_000).configure_from_args();
    for run in [closed_form_and_quadrature, f64, f32, lattice] {
        run(&mut criterion);
    }
    criterion.final_summary();
}
