//! Bodies stepped through time in the default fluid: never thrown, and soon at rest.

use std::f64::consts::PI;

use planimeter::glam::DAffine2;
use planimeter::hydrostatics::{Body, Fluid, Surface, equilibria};
use planimeter::{HalfPlane, Swell, Wave, Window};

use super::*;

const G: f64 = 9.81;
const WATER: f64 = 1000.0;

fn water() -> Fluid<DVec2> {
    Fluid::new(WATER, [0., -G]).unwrap()
}

/// A uniform body under semi-implicit Euler, with the load held through `substeps`, as in Rapier.
struct Float {
    hull: Polygon<DVec2>,
    body: Body<DVec2>,
    center: DVec2,
    heel: f64,
    time_step: f64,
    substeps: u32,
}

impl Float {
    fn new(hull: Polygon<DVec2>, ratio: f64, rate: f64, elevation: f64, heel: f64) -> Self {
        let body = Body::at_rest(DAffine2::IDENTITY, hull.mass_properties(ratio * WATER));
        Self { hull, body, center: dvec2(0., elevation), heel, time_step: 1. / rate, substeps: 1 }
    }

    fn step<'a>(&mut self, fluid: &Fluid<DVec2>, surface: impl Into<Surface<'a, DVec2>>) {
        let (body, part) = (&mut self.body, self.time_step / f64::from(self.substeps));
        body.pose = DAffine2::from_angle_translation(self.heel, self.center)
            * DAffine2::from_translation(-self.hull.centroid());
        let load = fluid.load(&self.hull, body, surface, self.time_step).unwrap();
        for _ in 0..self.substeps {
            body.velocity += (fluid.gravity() + load.force / body.mass_properties.mass) * part;
            body.angular_velocity += load.torque / body.mass_properties.inertia * part;
            self.center += body.velocity * part;
            self.heel += body.angular_velocity * part;
        }
    }

    fn steps_in(&self, seconds: f64) -> usize {
        (seconds / self.time_step) as usize
    }

    fn size(&self) -> f64 {
        self.hull.bounds()[0].distance(self.hull.bounds()[1])
    }

    fn speed(&self) -> f64 {
        self.body.velocity.length() + self.size() * self.body.angular_velocity.abs()
    }

    /// Kinetic, plus its own weight's potential, plus that of the water that it has lifted to y = 0.
    fn energy(&self) -> f64 {
        let Body { velocity, angular_velocity, mass_properties: own, .. } = self.body;
        let turn = DVec2::from_angle(self.heel);
        let place = |&p: &DVec2| turn.rotate(p - self.hull.centroid()) + self.center;
        let ring: Vec<_> = self.hull.vertices().iter().map(place).collect();
        let (area, center) = textbook_wet(&ring, 0.);
        let lifted = if area > 0.0 { -WATER * G * area * center.y } else { 0.0 };
        0.5 * (own.mass * velocity.length_squared() + own.inertia * angular_velocity.powi(2))
            + own.mass * G * self.center.y
            + lifted
    }

    /// Whether it lies still in a stable attitude, to this share of a radian and of its draft.
    fn has_settled(&self, tolerance: f64) -> bool {
        let area = self.body.mass_properties.mass / WATER;
        let is_here = |it: &planimeter::hydrostatics::Equilibrium<DVec2>| {
            ((it.heel - self.heel + PI).rem_euclid(TAU) - PI).abs() < tolerance
                && (it.elevation - self.center.y).abs() < tolerance * it.draft
        };
        self.speed() < tolerance * (G * self.size()).sqrt()
            && equilibria(&self.hull, self.hull.centroid(), area)
                .unwrap()
                .iter()
                .any(|it| it.stable && is_here(it))
    }

    /// Runs on flat water until it has stayed settled for a second.
    #[track_caller]
    fn settle(&mut self, name: &str) {
        // A step may leave it as much energy as a step's fall would.
        let slack = self.body.mass_properties.mass * (G * self.time_step).powi(2);
        let (most, ceiling, mut still) = (self.energy() + slack, self.center.y.abs(), 0);
        for _ in 0..90 {
            for _ in 0..self.steps_in(1.) {
                self.step(&water(), HalfPlane::below(0.));
                assert!(self.center.y <= ceiling, "{name} was thrown to {}", self.center.y);
                // Substeps carry a light body deeper than any load at the start can prevent.
                assert!(self.substeps > 1 || self.energy() <= most, "{name} gained energy");
            }
            still = if self.has_settled(1e-2) { still + 1 } else { 0 };
            if still == 2 {
                return;
            }
        }
        panic!("{name} is at {} and {}, with speed {}", self.center, self.heel, self.speed());
    }
}

#[test]
fn every_body_settles_where_predicted() {
    let hulls = [
        ("box", centered_box(1., 0.5)),
        ("plank", centered_box(1., 0.05)),
        ("chip", centered_box(0.04, 0.01)),
        ("catamaran", Polygon::new(CATAMARAN).unwrap()),
    ];
    let effort = std::env::var("PLANIMETER_EFFORT").map_or(1, |text| text.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(14);
    for (name, hull) in hulls.iter().cycle().take(4 * effort) {
        for ratio in [1e-4, 1e-3, 1e-2, 0.1, 0.5, 0.9] {
            for side in [1., -1.] {
                let ratio = ratio * (1. + 0.05 * rng.f64());
                let (rate, substeps) = ([30., 60., 120., 240.][rng.usize(..4)], 1 << rng.u32(..3));
                let mut float = Float::new(hull.clone(), ratio, rate, 0., TAU * rng.f64());
                (float.center.y, float.substeps) = (side * (0.5 * float.size() + 1.), substeps);
                float.settle(&format!("a {name} of {ratio} at {rate} Hz × {substeps} from {side}"));
            }
        }
    }
}

#[test]
fn light_bodies_are_not_thrown() {
    let ball = Polygon::regular([0., 0.], 0.2, 12).unwrap();
    for (hull, ratio, rate) in
        [(centered_box(1., 1.), 1e-4, 60.), (ball, 5e-3, 30.), (centered_box(1., 0.05), 0.02, 60.)]
    {
        let mut float = Float::new(hull, ratio, rate, 1.5, 0.);
        let mut highest = None;
        for _ in 0..float.steps_in(30.) {
            float.step(&water(), HalfPlane::below(0.));
            if float.body.velocity.y > 0.0 {
                highest = Some(float.center.y.max(highest.unwrap_or(0.)));
            }
        }
        assert!(highest.is_none_or(|highest| highest < 0.6 * float.size()), "{highest:?}");
        assert!(float.has_settled(1e-3), "{ratio}");
    }
}

#[test]
fn substeps_add_no_energy_even_without_drag() {
    let ideal = water().with_drag(0., 0.).unwrap().with_damping(0.).unwrap();
    for substeps in [1, 4, 16] {
        let mut float = Float { substeps, ..Float::new(centered_box(1., 0.5), 0.5, 60., 1e-3, 0.) };
        for _ in 0..float.steps_in(60.) {
            float.step(&ideal, HalfPlane::below(0.));
            assert!(float.center.y.abs() <= 1e-3);
        }
    }
}

#[test]
fn heave_and_roll_have_their_true_periods() {
    let (beam, depth) = (4., 1.);
    for (ratio, rate) in [(0.5, 60.), (0.24, 60.), (0.01, 240.), (1e-4, 4000.)] {
        let draft: f64 = ratio * depth;
        let height = beam * beam / (12. * draft) - 0.5 * (depth - draft);
        let periods = [draft / G, (beam * beam + depth * depth) / 12. / (G * height)];
        for (mode, period) in periods.map(|square| TAU * square.sqrt()).into_iter().enumerate() {
            let rest = dvec2(0.5 * depth - draft, 0.);
            let start = rest + DVec2::AXES[mode] * 0.01 * draft;
            let mut float = Float::new(centered_box(beam, depth), ratio, rate, start.x, start.y);
            let (mut last, mut crossings) = (1.0, Vec::new());
            for step in 0..float.steps_in(3. * period) {
                float.step(&water(), HalfPlane::below(0.));
                let now = (dvec2(float.center.y, float.heel) - rest)[mode];
                if now * last < 0.0 {
                    crossings.push((step as f64 + last / (last - now)) / rate);
                }
                last = now;
            }
            assert_near(0.5 * (crossings[4] - crossings[0]), period, 0.02 * period);
        }
    }
}

#[test]
fn the_load_tends_to_that_of_the_instant() {
    let hull = Polygon::new(CATAMARAN).unwrap();
    for density in [0.1, 500.] {
        let pose = DAffine2::from_angle_translation(0.3, dvec2(0., -2.));
        let at_rest = Body::at_rest(pose, hull.mass_properties(density));
        let body = Body { velocity: dvec2(1., -2.), angular_velocity: 0.7, ..at_rest };
        let load = |step| water().load(&hull, &body, HalfPlane::below(0.), step).unwrap();
        let (now, soon) = (load(0.), load(1e-9));
        assert!((soon.force - now.force).length() < 1e-4 * now.force.length());
        assert_near(soon.torque, now.torque, 1e-4 * now.torque.abs());
    }
}

#[test]
fn the_default_fluid_is_the_same_in_any_units() {
    // In units of 1/64 m, with 1/4 s as the unit of time.
    let pixels = Fluid::new(WATER, [0., -G * 64. / 16.]).unwrap();
    let mut metric = Float::new(centered_box(1., 0.5), 0.3, 60., 1., 0.4);
    let mut scaled = Float::new(centered_box(64., 32.), 0.3, 15., 64., 0.4);
    for _ in 0..300 {
        metric.step(&water(), HalfPlane::below(0.));
        scaled.step(&pixels, HalfPlane::below(0.));
        assert!((scaled.center / 64.).abs_diff_eq(metric.center, 1e-9));
    }
}

#[test]
fn energy_that_substeps_lend_throws_nothing() {
    for substeps in [1, 2, 4, 16] {
        let mut chip =
            Float { substeps, ..Float::new(centered_box(0.1, 0.01), 1.2e-3, 60., 0.2, 0.3) };
        chip.settle(&format!("a chip with {substeps} substeps"));
    }
}

#[test]
fn a_light_body_that_is_let_go_in_the_water_barely_leaves_it() {
    let mut rng = fastrand::Rng::with_seed(15);
    for round in 0..600 {
        let hull = centered_box(1., [0.5, 0.05][round % 2]);
        let (ratio, elevation) = (1e-4 * 500f64.powf(rng.f64()), [0.05, -0.2, -1.5][round % 3]);
        let float =
            Float::new(hull, ratio, 30. * f64::from(1 << rng.u32(..3)), elevation, TAU * rng.f64());
        let mut float = Float { substeps: 1 << rng.u32(..3), ..float };
        for _ in 0..float.steps_in(3.) {
            float.step(&water(), HalfPlane::below(0.));
            let up = DVec2::from_angle(-float.heel).perp();
            let clearance = float.center.y + float.hull.extent(up).unwrap()[0];
            assert!(clearance < 0.15, "{clearance} in round {round}");
        }
    }
}

#[test]
fn floats_ride_a_swell() {
    let swell = [Swell { amplitude: 1., wavelength: 25., phase: 0. }];
    let mut sea = Wave::new((-60..=120).map(|x| [f64::from(x), 0.])).unwrap();
    for (hull, ratio) in [
        (centered_box(1., 0.5), 0.9),
        (centered_box(1., 0.5), 1e-3),
        (centered_box(0.04, 0.01), 0.5),
    ] {
        let depth = 2. * hull.bounds()[1].y;
        let mut float = Float::new(hull, ratio, 60., 1., 0.);
        for step in 0..float.steps_in(20.) {
            let time = step as f64 * float.time_step;
            sea.set_swells(0., &swell, G, time).unwrap();
            let freeboard = float.center.y + 0.5 * depth - sea.height_at(float.center.x);
            assert!(
                time < 8. || (freeboard - (1. - ratio) * depth).abs() < 0.02,
                "{ratio} {freeboard}"
            );
            float.step(&water(), &sea);
        }
    }
}

#[test]
fn a_pool_floats_what_is_in_it_and_nothing_else() {
    let pool = Window::new([[-9., 0.], [-7., -1.], [7., -1.], [9., 0.]]).unwrap();
    for ratio in [1e-3, 0.5] {
        let mut float = Float::new(centered_box(1., 0.5), ratio, 60., 0.7, 0.3);
        (0..float.steps_in(40.)).for_each(|_| float.step(&water(), &pool));
        assert!(float.has_settled(1e-3));
    }
    let mut beside = Float::new(centered_box(1., 0.5), 0.5, 60., 1., 0.);
    beside.center.x = 10.;
    (0..60).for_each(|_| beside.step(&water(), &pool));
    assert_near(beside.body.velocity.y, -G, 1e-12);
}

#[test]
fn a_pool_is_the_same_whichever_way_is_down() {
    let run = |angle: f64| {
        let turn = DVec2::from_angle(angle);
        let corners = [[-9., 0.], [-9., -1.], [9., -1.], [9., 0.]].map(DVec2::from);
        let pool = Window::new(corners.map(|corner| turn.rotate(corner))).unwrap();
        let fluid = Fluid::new(WATER, turn.rotate(dvec2(0., -G))).unwrap();
        let mut float = Float::new(centered_box(1., 0.5), 0.5, 60., 0., 0.3 + angle);
        float.center = turn.rotate(dvec2(0., 0.7));
        (0..float.steps_in(40.)).for_each(|_| float.step(&fluid, &pool));
        assert!(float.speed() < 1e-4, "{angle}");
        assert_near(float.center.dot(turn.perp()), 0., 1e-5);
    };
    [0., 0.7, 0.5 * PI, PI].into_iter().for_each(run);
}

#[test]
fn a_locked_rotation_adds_no_energy() {
    let (hull, time_step) = (centered_box(1., 0.05), 1. / 30.);
    for inertia in [0., f64::INFINITY] {
        let pose = DAffine2::from_angle_translation(0.7, dvec2(0., -50.));
        let mut body = Body::at_rest(pose, hull.mass_properties(1.));
        (body.velocity, body.mass_properties.inertia) = (dvec2(20., -3.), inertia);
        let weightless = Fluid::new(WATER, [0., 0.]).unwrap();
        let load = weightless.load(&hull, &body, HalfPlane::below(0.), time_step).unwrap();
        let after = body.velocity + load.force / body.mass_properties.mass * time_step;
        assert!(after.length() < 0.5 * body.velocity.length());
    }
}
