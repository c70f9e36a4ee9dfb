//! Times nearly every public call in both precisions, and prints names and nanoseconds.
//!
//! An argument keeps the lines that contain it. `benches/build-cost` runs this program in two
//! profiles, and also compiles it as its example of a large tool.

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::{Duration, Instant};

use planimeter::glam::{Affine2, DAffine2, DVec2, IVec2, IVec3, Vec2, dvec2};
use planimeter::hydrostatics::{self, Body, Fluid};
use planimeter::lattice::{Cell, Weighted};
use planimeter::{FillRule, HalfPlane, Moments, Pendulum, Polygon, Swell, Swing, Wave, Window};
use planimeter::{quadrature, ring, section};

/// Set by `benches/build-cost`, to find what the program costs to compile without the library.
const WITHOUT_CALLS: bool = option_env!("WITHOUT_CALLS").is_some();
const ROUND: Duration = Duration::from_micros(500);

/// Knuth's linear congruential generator.
struct Random(u64);

impl Random {
    fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        low + (high - low) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A ring of about unit radius, with bumps about a third as high as its edges are long.
    fn ring(&mut self, center: DVec2, count: usize) -> Vec<DVec2> {
        let (start, step) = (self.between(0.0, TAU), TAU / count as f64);
        let vertex = |i| {
            let radius = 1.0 + step * self.between(-0.3, 0.3);
            center + radius * DVec2::from_angle(start + step * i as f64)
        };
        (0..count).map(vertex).collect()
    }
}

/// Prints the best of five rounds. `run` makes one call for each of the first so many inputs.
fn report(group: &str, call: &str, inputs: usize, run: &mut dyn FnMut(usize)) {
    let name = format!("{call}, {group}");
    if std::env::args().nth(1).is_some_and(|wanted| !name.contains(&wanted)) {
        return;
    }
    let mut round = |calls: usize| {
        let start = Instant::now();
        (0..calls.div_ceil(inputs)).for_each(|_| run(calls.min(inputs)));
        start.elapsed()
    };
    let mut calls = 1;
    while round(calls) < ROUND {
        calls *= 2;
    }
    let best = (0..5).map(|_| round(calls)).min().unwrap();
    println!("{name}\t{:.2}", best.as_secs_f64() * 1e9 / calls as f64);
}

/// Times each expression, with `$input` bound to one of `$inputs` after another.
macro_rules! time {
    ($group:expr, $input:ident in $inputs:ident; $($name:literal => $call:expr,)*) => {$(
        report($group, $name, $inputs.len(), &mut |count| {
            for $input in black_box(&mut $inputs[..count]) {
                if WITHOUT_CALLS {
                    black_box($input);
                } else {
                    black_box(&$call);
                }
            }
        });
    )*};
}

/// Makes the inputs. Their count is a power of two, so that every round makes whole passes.
macro_rules! inputs {
    ($count:expr, $input:expr) => {
        if WITHOUT_CALLS { black_box(Vec::new()) } else { (0..$count).map(|_| $input).collect() }
    };
}

macro_rules! polygons {
    ($module:ident, $S:ident, $V:ident, $Affine:ident) => {
        mod $module {
            use super::*;

            struct Input {
                ring: Vec<$V>,
                hole: Vec<$V>,
                shape: Polygon<$V>,
                other: Polygon<$V>,
                moments: Moments<$V>,
                part: Moments<$V>,
                point: $V,
                normal: $V,
                angle: $S,
                area: $S,
                pose: $Affine,
                plane: HalfPlane<$V>,
                window: Window<$V>,
                wave: Wave<$V>,
                sea: Wave<$V>,
                water: Fluid<$V>,
                body: Body<$V>,
                pendulum: Pendulum<$V>,
                composite: section::Composite<$V>,
                clipped: Vec<$V>,
                measured: Vec<Option<Moments<$V>>>,
            }

            fn input(random: &mut Random, count: usize) -> Result<Input, planimeter::Error> {
                let narrow = |point: DVec2| $V::new(point.x as $S, point.y as $S);
                let mut ring = |center| random.ring(center, count).into_iter().map(narrow);
                let outline: Vec<_> = ring(DVec2::ZERO).collect();
                let other = Polygon::new(ring(dvec2(0.7, 0.4)))?;
                let mut between = |low, high| random.between(low, high) as $S;
                let point = $V::new(between(-0.4, 0.4), between(-0.4, 0.4));
                let angle = between(0.1, 3.0);
                let (normal, shape) = ($V::from_angle(between(0.0, TAU)), Polygon::new(&outline)?);
                let wave = Wave::new((-16..=16).map(|i| [0.125 * i as $S, between(-0.1, 0.1)]))?;
                let pose = $Affine::from_angle_translation(angle, point);
                let body = Body::at_rest(pose, shape.mass_properties(500.0));
                let beside = shape.transformed($Affine::from_translation(3.0 * normal))?;
                let materials = [(shape.clone(), 2.0, 3.0), (beside, 1.0, 1.0)];
                Ok(Input {
                    hole: outline.iter().map(|&vertex| 0.3 * vertex).collect(),
                    ring: outline,
                    other,
                    moments: shape.moments(),
                    part: shape.moments().weighted(0.25)?,
                    point,
                    normal,
                    angle,
                    area: between(0.2, 0.8) * shape.area(),
                    pose,
                    plane: HalfPlane::new(point, normal)?,
                    window: Window::rectangle(point - 0.3, point + 1.5)?,
                    sea: wave.clone(),
                    wave,
                    water: Fluid::new(1000.0, [0.0, -9.81])?,
                    body: Body { velocity: normal, angular_velocity: angle, ..body },
                    pendulum: Pendulum::new(shape.moments(), normal, [0.0, -9.81])?,
                    composite: section::Composite::new(materials)?,
                    shape,
                    clipped: Vec::new(),
                    measured: Vec::new(),
                })
            }

            pub fn run(random: &mut Random) {
                for (vertices, count) in [(8, 1024), (2000, 32)] {
                    let mut inputs: Vec<Input> = inputs!(count, input(random, vertices).unwrap());
                    shapes(&format!("{} {vertices}", stringify!($S)), &mut inputs);
                    if vertices == 8 {
                        values(stringify!($S), &mut inputs);
                    }
                }
            }

            /// The calls whose time depends on the number of vertices.
            fn shapes(group: &str, inputs: &mut [Input]) {
                time! { group, i in inputs;
                    "ring::signed_area" => ring::signed_area(&i.ring),
                    "ring::moments" => ring::moments(&i.ring),
                    "ring::moments_of_each" => ring::moments_of_each([&i.ring; 8], &mut i.measured),
                    "ring::clipped_moments" => ring::clipped_moments(&i.ring, i.plane),
                    "ring::clip" => ring::clip(&i.ring, i.plane, &mut i.clipped),
                    "Polygon::new" => Polygon::new(&i.ring),
                    "Polygon::with_holes" => Polygon::with_holes(&i.ring, [&i.hole]),
                    "Polygon::from_parts" => Polygon::from_parts([[&i.ring, &i.hole]]),
                    "Polygon::from_rings" => Polygon::from_rings([&i.hole, &i.ring]),
                    "Polygon::welded" => Polygon::welded([[&i.ring, &i.hole]], 1e-5),
                    "Polygon::regular" => Polygon::regular(i.point, i.angle, i.ring.len()),
                    "Polygon::from_crossing_rings" => Polygon::from_crossing_rings(
                        [&i.ring, i.other.vertices()],
                        FillRule::EvenOdd,
                    ),
                    "clone" => i.shape.clone(),
                    "perimeter" => i.shape.perimeter(),
                    "bounds" => i.shape.bounds(),
                    "extent" => i.shape.extent(i.normal),
                    "is_convex" => i.shape.is_convex(),
                    "locate" => i.shape.locate(i.point + i.normal),
                    "edges" => i.shape.edges().map(black_box).count(),
                    "parts" => i.shape.parts().map(black_box).count(),
                    "filled" => i.shape.filled(),
                    "transformed" => i.shape.transformed(i.pose),
                    "as_f32" => i.shape.as_f32(),
                    "as_f64" => i.shape.as_f64(),
                    "central_moments" => i.shape.central_moments(3).map(|moments| moments.hu()),
                    "moments_with_density" =>
                        i.shape.moments_with_density(&[(3.0, 0, 0), (1.0, 1, 1)]),
                    "clipped_moments" => i.shape.clipped_moments(i.plane),
                    "clip" => i.shape.clip(i.plane),
                    "split" => i.shape.split(i.plane),
                    "chords" => i.shape.chords(i.plane),
                    "clipped_edges" => i.shape.clipped_edges(i.plane).map(black_box).count(),
                    "half_plane_for_area" => i.shape.half_plane_for_area(i.normal, i.area),
                    "clip_to" => i.shape.clip_to(&i.window),
                    "moments_in" => i.shape.moments_in(&i.window),
                    "moments_under" => i.shape.moments_under(&i.wave),
                    "edges_under" => i.shape.edges_under(&i.wave),
                    "slice" => i.shape.slice(i.point - 2.0 * i.normal, i.point + 2.0 * i.normal),
                    "union" => i.shape.union(&i.other),
                    "difference" => i.shape.difference(&i.other),
                    "intersection" => i.shape.intersection(&i.other),
                    "triangles" => i.shape.triangles(),
                    "convex_parts" => i.shape.convex_parts(8),
                    "Fluid::buoyancy" => i.water.buoyancy(&i.shape, &i.body, i.plane),
                    "Fluid::drag" => i.water.drag(&i.shape, &i.body, i.plane, 0.01),
                    "Fluid::load, flat" => i.water.load(&i.shape, &i.body, i.plane, 0.01),
                    "Fluid::load, wave" => i.water.load(&i.shape, &i.body, &i.wave, 0.01),
                    "Fluid::load, pool" => i.water.load(&i.shape, &i.body, &i.window, 0.01),
                    "waterline" => hydrostatics::waterline(&i.shape, i.area, i.angle),
                    "righting_arm" =>
                        hydrostatics::righting_arm(&i.shape, i.point, i.area, i.angle),
                    "metacentric_height" =>
                        hydrostatics::metacentric_height(&i.shape, i.point, i.area, i.angle),
                    "equilibria" => hydrostatics::equilibria(&i.shape, i.point, i.area),
                    "section::elastic_moduli" => section::elastic_moduli(&i.shape, i.normal),
                    "section::plastic_neutral_axis" =>
                        section::plastic_neutral_axis(&i.shape, i.normal),
                    "section::plastic_modulus" => section::plastic_modulus(&i.shape, i.normal),
                    "section::cut" => section::cut(&i.shape, i.plane),
                    "Composite::plastic_moment" => i.composite.plastic_moment(i.normal),
                    "Composite::stresses" => i.composite.stresses(i.angle, i.normal),
                    "quadrature::grid" => quadrature::grid(&i.shape, 16, |p| 2.0 + p.x),
                    "quadrature::spans" => quadrature::spans(&i.shape, 4, |p| 2.0 + p.x),
                    "quadrature::extrapolated" =>
                        quadrature::extrapolated(&i.shape, 4, |p| 2.0 + p.x),
                    "cross_check" => i.shape.cross_check(4),
                }
            }

            /// The calls whose time does not depend on the number of vertices.
            fn values(group: &str, inputs: &mut [Input]) {
                let swells = [Swell { amplitude: 0.1, wavelength: 2.0, phase: 0.0 }];
                time! { group, i in inputs;
                    "Polygon::rectangle" => Polygon::rectangle(i.point, i.point + i.angle),
                    "Polygon::rounded" => Polygon::rounded(i.ring.iter().map(|&p| (p, 0.05)), 4),
                    "Window::rectangle" => Window::rectangle(i.point, i.point + i.angle),
                    "area" => i.shape.area(),
                    "centroid" => i.shape.centroid(),
                    "mass_properties" => i.shape.mass_properties(i.angle),
                    "Moments::new" => Moments::new(i.area, i.point, i.angle, 1.0, 0.1),
                    "Moments::polar_about" => i.moments.polar_about(i.point),
                    "Moments::inertia_tensor_about" => i.moments.inertia_tensor_about(i.point),
                    "Moments::second_moment_about" => i.moments.second_moment_about(i.plane),
                    "Moments::radii_of_gyration" => i.moments.radii_of_gyration(),
                    "Moments::principal_axes" => i.moments.principal_axes(),
                    "Moments::equivalent_ellipse" => i.moments.equivalent_ellipse(),
                    "Moments::relative_difference" => i.moments.relative_difference(i.part),
                    "Moments::add" => i.moments + i.part,
                    "Moments::checked_sub" => i.moments.checked_sub(i.part),
                    "Moments::weighted" => i.moments.weighted(i.angle),
                    "Moments::transformed" => i.moments.transformed(i.pose),
                    "HalfPlane::new" => HalfPlane::new(i.point, i.normal),
                    "HalfPlane::through" => HalfPlane::through(i.point, i.normal),
                    "HalfPlane::in_frame" => i.plane.in_frame(i.pose),
                    "HalfPlane::signed_distance" => i.plane.signed_distance(i.normal),
                    "HalfPlane::contains" => i.plane.contains(i.ring[0]),
                    "Wave::new" => Wave::new(i.wave.points()),
                    "Wave::set_points" => i.sea.set_points(i.wave.points()),
                    "Wave::set_swells" => i.sea.set_swells(0.0, &swells, 9.81, i.angle),
                    "Wave::height_at" => i.wave.height_at(i.point.x),
                    "Fluid::new" => Fluid::new(i.area, i.normal),
                    "Pendulum::new" => Pendulum::new(i.moments, i.normal, [0.0, -9.81]),
                    "Pendulum::period" => i.pendulum.period(i.angle),
                    "Pendulum::pose" => i.pendulum.pose(i.angle),
                    "Pendulum::energy" => i.pendulum.energy(Swing::released_at(i.angle)),
                    "Pendulum::step" => i.pendulum.step(Swing::released_at(i.angle), 0.01),
                }
            }
        }
    };
}

polygons!(single, f32, Vec2, Affine2);
polygons!(double, f64, DVec2, DAffine2);

macro_rules! cells {
    ($function:ident, $Site:ident, $axes:literal) => {
        fn $function(random: &mut Random) {
            struct Input {
                sites: Vec<$Site>,
                cell: Cell<$Site>,
                periodic: Cell<$Site>,
                weighted: Weighted<$Site>,
            }
            let mut inputs: Vec<Input> = inputs!(256, {
                let site = |_| $Site::from([(); $axes].map(|()| random.between(20.0, 40.0) as i32));
                let sites: Vec<_> = (0..100).map(site).collect();
                let cell = Cell::from_sites(&sites).unwrap();
                let mut periodic = Cell::periodic([256; $axes]).unwrap();
                periodic.add_all(&sites).unwrap();
                let weighted = Weighted::from_sites(sites.iter().map(|&site| (site, 9u8))).unwrap();
                Input { sites, cell, periodic, weighted }
            });
            time! { concat!($axes, "D"), i in inputs;
                "Cell::from_sites" => Cell::<$Site>::from_sites(&i.sites),
                "Cell::add and remove" =>
                    i.cell.add(i.sites[0]).is_ok() && i.cell.remove(i.sites[0]).is_ok(),
                "Cell::add and remove, periodic" =>
                    i.periodic.add(i.sites[0]).is_ok() && i.periodic.remove(i.sites[0]).is_ok(),
                "Cell::with and semi_major" => i.cell.with(i.sites[0]).unwrap().semi_major(),
                "Cell::merged" => i.cell.merged(&i.cell),
                "Cell::centroid" => i.cell.centroid(),
                "Cell::inertia_tensor" => i.cell.inertia_tensor(),
                "Cell::semi_axes" => i.cell.semi_axes(),
                "Cell::eccentricity" => i.cell.eccentricity(),
                "Cell::principal_axes" => i.cell.principal_axes(),
                "Cell::spaced and semi_axes" => i.cell.spaced([0.5; $axes]).unwrap().semi_axes(),
                "Weighted::add" => i.weighted.add(i.sites[0], 1),
                "Weighted::inertia_tensor" => i.weighted.inertia_tensor(),
            }
        }
    };
}

cells!(squares, IVec2, 2);
cells!(cubes, IVec3, 3);

fn main() {
    let random = &mut Random(1);
    single::run(random);
    double::run(random);
    squares(random);
    cubes(random);
}
