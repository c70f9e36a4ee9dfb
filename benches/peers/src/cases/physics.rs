//! Hydrostatics, the pendulum and sections, beside what one would write with parry.

use std::f64::consts::TAU;

use fastrand::Rng;
use planimeter::glam::{Affine2, DAffine2, DVec2, Vec2, dvec2};
use planimeter::hydrostatics::{self, Body, Fluid, Surface};
use planimeter::{HalfPlane, Pendulum, Polygon, Swing, Wave, section};

use crate::race::{Race, each};
use crate::shapes;

const GRAVITY: DVec2 = dvec2(0.0, -9.81);
const DENSITY: f64 = 0.4;

macro_rules! precision {
    ($module:ident, $scalar:ident, $vertex:ty, $affine:ty, $parry:ident) => {
        mod $module {
            use $parry::mass_properties::MassProperties;
            use $parry::query::details::clip_halfspace_polygon;

            use super::*;

            type Hull = Polygon<$vertex>;
            const NAME: &str = stringify!($scalar);
            const STEP: $scalar = 1.0 / 60.0;

            fn vertex(point: DVec2) -> $vertex {
                <$vertex>::new(point.x as $scalar, point.y as $scalar)
            }

            pub fn hulls(n: usize) -> Vec<Hull> {
                let rings = shapes::pool(n, shapes::convex).into_iter().take(512);
                rings.map(|ring| Polygon::new(ring.into_iter().map(vertex)).unwrap()).collect()
            }

            /// Hulls moving, at random angles and partly under y = 0: too many for a branch predictor.
            fn afloat(hulls: &[Hull]) -> Vec<(&Hull, Body<$vertex>)> {
                let mut rng = Rng::with_seed(3);
                let launch = |_| {
                    let hull = &hulls[rng.usize(..hulls.len())];
                    let place = vertex(dvec2(80.0 * rng.f64(), rng.f64() - 0.5));
                    let pose =
                        <$affine>::from_angle_translation((TAU * rng.f64()) as $scalar, place)
                            * <$affine>::from_translation(-hull.centroid());
                    let mass_properties = hull.mass_properties(DENSITY as $scalar);
                    let velocity = vertex(shapes::direction(&mut rng));
                    let angular_velocity = (rng.f64() - 0.5) as $scalar;
                    (hull, Body { pose, mass_properties, velocity, angular_velocity })
                };
                (0..(hulls.len() * 40).min(20_000)).map(launch).collect()
            }

            /// Moves the vertices, clips them and measures them, into reused buffers.
            #[derive(Default)]
            struct Plain {
                moved: Vec<$vertex>,
                wet: Vec<$vertex>,
            }

            impl Plain {
                fn clip(&mut self, hull: &Hull, body: &Body<$vertex>) -> $vertex {
                    self.moved.clear();
                    self.moved
                        .extend(hull.vertices().iter().map(|&p| body.pose.transform_point2(p)));
                    clip_halfspace_polygon(
                        <$vertex>::ZERO,
                        <$vertex>::Y,
                        &self.moved,
                        &mut self.wet,
                    );
                    body.pose.transform_point2(body.mass_properties.center_of_mass)
                }

                fn lift(&self, center: $vertex) -> ($vertex, $scalar) {
                    let wet = MassProperties::from_convex_polygon(1.0, &self.wet);
                    let force = -wet.mass() * vertex(GRAVITY);
                    (force, (wet.local_com - center).perp_dot(force))
                }

                /// One sample at the middle of each edge, as games usually take.
                fn drag(&self, body: &Body<$vertex>, center: $vertex) -> ($vertex, $scalar) {
                    let (mut force, mut torque) = (<$vertex>::ZERO, 0.0);
                    let mut a = self.wet[self.wet.len() - 1];
                    for &b in &self.wet {
                        let (arm, normal) = (0.5 * (a + b) - center, (b - a).perp());
                        let flow = normal.dot(body.velocity + body.angular_velocity * arm.perp());
                        let push = normal * (-0.25 * flow * flow.abs() / normal.length_squared());
                        (force, torque, a) = (force + push, torque + arm.perp_dot(push), b);
                    }
                    (force, torque)
                }

                fn load(&mut self, hull: &Hull, body: &Body<$vertex>) -> [($vertex, $scalar); 2] {
                    let center = self.clip(hull, body);
                    [self.lift(center), self.drag(body, center)]
                }
            }

            pub fn forces(race: &mut Race, n: usize, singly: bool) {
                let hulls = hulls(n);
                let (bodies, input) = (afloat(&hulls), format!("n = {n}"));
                let (fluid, sea) =
                    (Fluid::new(1.0, vertex(GRAVITY)).unwrap(), HalfPlane::below(0.0));
                let mut plain = Plain::default();
                let mut row = |call: &str, field| {
                    race.run(&format!("hydrostatics {call} {NAME}"), &input, bodies.len(), field);
                };
                let (mut lifts, mut drags) = (Plain::default(), Plain::default());
                let ours = each("ours", &bodies, |(hull, body)| fluid.load(hull, body, sea, STEP));
                row(
                    "load",
                    vec![ours, each("parry", &bodies, |(hull, body)| plain.load(hull, body))],
                );
                if !singly {
                    return;
                }
                let ours = each("ours", &bodies, |(hull, body)| fluid.buoyancy(hull, body, sea));
                let parry = each("parry", &bodies, |(hull, body)| {
                    let center = lifts.clip(hull, body);
                    lifts.lift(center)
                });
                row("buoyancy", vec![ours, parry]);
                let ours = each("ours", &bodies, |(hull, body)| fluid.drag(hull, body, sea, STEP));
                let parry = each("parry", &bodies, |(hull, body)| {
                    let center = drags.clip(hull, body);
                    drags.drag(body, center)
                });
                row("drag", vec![ours, parry]);
            }

            pub fn waves(race: &mut Race, n: usize) {
                let hulls = hulls(n);
                let bodies = afloat(&hulls);
                let fluid = Fluid::new(1.0, vertex(GRAVITY)).unwrap();
                let swell = (-10..90).map(f64::from).map(|x| vertex(dvec2(x, 0.3 * x.sin())));
                let wave = Wave::new(swell).unwrap();
                let ours =
                    each("ours", &bodies, |(hull, body)| fluid.load(hull, body, &wave, STEP));
                let call = format!("hydrostatics load on a wave {NAME}");
                race.run(&call, &format!("n = {n}"), bodies.len(), vec![ours]);
                if n > 8 {
                    return;
                }

                let mut moving = wave.clone();
                let swell = planimeter::Swell { amplitude: 0.3, wavelength: 6.3, phase: 0.0 };
                moving.set_swells(0.0, &[swell], 9.81, 0.0).unwrap();
                let pool = planimeter::Window::rectangle([-10.0, -9.0], [90.0, 0.0]).unwrap();
                // Dense enough that each body is a ten-thousandth as dense, or less.
                let dense = Fluid::new(1e4, vertex(GRAVITY)).unwrap();
                let flat = planimeter::HalfPlane::below(0.0);
                for (input, fluid, surface) in [
                    ("a moving swell", fluid, Surface::Wavy(&moving)),
                    ("a pool", fluid, Surface::Pool(&pool)),
                    ("flat, density ratio 1e-4", dense, Surface::Flat(flat)),
                    ("a moving swell, density ratio 1e-4", dense, Surface::Wavy(&moving)),
                ] {
                    let ours =
                        each("ours", &bodies, |(hull, body)| fluid.load(hull, body, surface, STEP));
                    let call = format!("hydrostatics load {NAME}");
                    race.run(&call, &format!("n = {n}, {input}"), bodies.len(), vec![ours]);
                }
            }

            /// The level that keeps `area`, bisected to the last bit, and what it keeps.
            fn bisect(
                hull: &Hull,
                up: $vertex,
                area: $scalar,
                kept: &mut Vec<$vertex>,
            ) -> MassProperties {
                let [mut low, mut high] = hull.extent(up).unwrap();
                let mut part = MassProperties::default();
                for _ in 0..$scalar::MANTISSA_DIGITS {
                    let level = 0.5 * (low + high);
                    clip_halfspace_polygon(up * level, up, hull.vertices(), kept);
                    part = MassProperties::from_convex_polygon(1.0, kept);
                    *(if part.mass() < area { &mut low } else { &mut high }) = level;
                }
                part
            }

            fn area(hull: &Hull) -> $scalar {
                DENSITY as $scalar * hull.area()
            }

            pub fn statics(race: &mut Race, n: usize, singly: bool) {
                let (hulls, input, mut kept) = (hulls(n), format!("n = {n}"), Vec::new());
                let mut row = |call: &str, field| {
                    race.run(&format!("hydrostatics::{call} {NAME}"), &input, hulls.len(), field);
                };
                let ours = each("ours", &hulls, |hull| {
                    hydrostatics::righting_arm(hull, hull.centroid(), area(hull), 0.3)
                });
                let parry = each("parry, bisected", &hulls, |hull| {
                    let up = <$vertex>::from_angle(-0.3).perp();
                    (hull.centroid() - bisect(hull, up, area(hull), &mut kept).local_com)
                        .perp_dot(up)
                });
                row("righting_arm", vec![ours, parry]);
                if singly {
                    let waterline = |hull| hydrostatics::waterline(hull, area(hull), 0.3);
                    row("waterline", vec![each("ours", &hulls, waterline)]);
                    let ours = each("ours", &hulls, |hull| {
                        hydrostatics::metacentric_height(hull, hull.centroid(), area(hull), 0.3)
                    });
                    row("metacentric_height", vec![ours]);
                }
            }

            pub fn attitudes(race: &mut Race, input: &str, hulls: &[Hull]) {
                let ours = |hull| hydrostatics::equilibria(hull, hull.centroid(), area(hull));
                let scan = |hull: &Hull| {
                    let heels = (0..360u16).map(|degrees| $scalar::from(degrees).to_radians());
                    let arm =
                        |heel| hydrostatics::righting_arm(hull, hull.centroid(), area(hull), heel);
                    heels.map(arm).collect::<Vec<_>>()
                };
                let field =
                    vec![each("ours", hulls, ours), each("a scan of 360 heels", hulls, scan)];
                race.run(&format!("hydrostatics::equilibria {NAME}"), input, hulls.len(), field);
            }

            pub fn sections(race: &mut Race, n: usize) {
                let (beams, input, mut kept) = (hulls(n), format!("n = {n}"), Vec::new());
                let up = vertex(dvec2(0.6, 0.8));
                let mut row = |call: &str, field| {
                    race.run(&format!("section::{call} {NAME}"), &input, beams.len(), field);
                };
                row(
                    "elastic_moduli",
                    vec![each("ours", &beams, |beam| section::elastic_moduli(beam, up))],
                );
                let ours = each("ours", &beams, |beam| section::plastic_modulus(beam, up));
                let parry = each("parry, bisected", &beams, |beam| {
                    let half = bisect(beam, up, 0.5 * beam.area(), &mut kept);
                    beam.area() * (beam.centroid() - half.local_com).dot(up)
                });
                let axis =
                    each("its axis alone", &beams, |beam| section::plastic_neutral_axis(beam, up));
                row("plastic_modulus", vec![ours, parry, axis]);
                let cut =
                    |beam: &Hull| section::cut(beam, HalfPlane::new(beam.centroid(), up).unwrap());
                row("cut", vec![each("ours", &beams, cut)]);
            }

            pub fn pendulums(race: &mut Race) {
                let hulls = hulls(8);
                let hang = |hull: &Hull| {
                    Pendulum::new(hull.moments(), hull.vertices()[0], vertex(GRAVITY))
                };
                let mut rng = Rng::with_seed(4);
                let release =
                    |hull| (hang(hull).unwrap(), Swing::released_at((3.0 * rng.f64()) as $scalar));
                let swings: Vec<_> = hulls.iter().map(release).collect();
                let field = vec![
                    each("ours", &swings, |(pendulum, swing)| pendulum.step(*swing, STEP)),
                    each("Euler", &swings, |(pendulum, swing)| {
                        let pull = 9.81 / pendulum.equivalent_length() * swing.angle.sin();
                        let speed = swing.angular_velocity - STEP * pull;
                        (swing.angle + STEP * speed, speed)
                    }),
                    each("our new", &hulls, hang),
                    each("period", &swings, |(pendulum, swing)| pendulum.period(swing.angle)),
                    each("energy", &swings, |(pendulum, swing)| pendulum.energy(*swing)),
                ];
                race.run(&format!("pendulum step {NAME}"), "up to 3 rad", swings.len(), field);
            }
        }
    };
}

precision!(double, f64, DVec2, DAffine2, parry2d_f64);
precision!(single, f32, Vec2, Affine2, parry2d);

pub fn run(race: &mut Race) {
    single::forces(race, 8, true);
    double::forces(race, 8, true);
    single::forces(race, 1024, false);
    double::forces(race, 1024, false);
    single::waves(race, 8);
    double::waves(race, 1024);

    single::statics(race, 8, true);
    double::statics(race, 1024, true);
    single::attitudes(race, "n = 8", &single::hulls(8)[..32]);
    double::attitudes(race, "n = 1024", &double::hulls(1024)[..2]);
    let round = Polygon::regular(DVec2::ZERO, 1.0, 1024).unwrap();
    double::attitudes(race, "regular, n = 1024, 2,048 attitudes", &[round]);

    single::sections(race, 8);
    double::sections(race, 1024);
    single::pendulums(race);
    double::pendulums(race);
}
