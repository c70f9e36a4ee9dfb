//! Hulls that carry a load of which `Fluid::load` is not told, as through an engine's contacts.

use planimeter::HalfPlane;
use planimeter::glam::DAffine2;
use planimeter::hydrostatics::{Body, Fluid, Surface, equilibria};

use super::*;

const G: f64 = 9.81;
const WATER: f64 = 1000.0;

/// A uniform hull about its centroid, with a point mass fixed to it. The two move as one body.
#[derive(Debug)]
struct Boat {
    hull: Polygon<DVec2>,
    density: f64,
    cargo: f64,
    stowage: DVec2,
    /// Of the hull's own centroid.
    center: DVec2,
    velocity: DVec2,
    heel: f64,
    spin: f64,
    time_step: f64,
    substeps: u32,
}

impl Boat {
    /// Empty, and afloat on its bottom.
    fn new(hull: Polygon<DVec2>, ratio: f64, rate: f64) -> Self {
        let hull = hull.transformed(DAffine2::from_translation(-hull.centroid())).unwrap();
        let level = hull.half_plane_for_area([0., 1.], ratio * hull.area()).unwrap().point().y;
        let (center, velocity, stowage) = (dvec2(0., -level), DVec2::ZERO, DVec2::ZERO);
        let (density, time_step) = (ratio * WATER, rate.recip());
        let (cargo, heel, spin, substeps) = (0., 0., 0., 1);
        Self { hull, density, cargo, stowage, center, velocity, heel, spin, time_step, substeps }
    }

    fn mass(&self) -> f64 {
        self.density * self.hull.area() + self.cargo
    }

    /// The centre of mass of the whole, in the hull's frame.
    fn joint_center(&self) -> DVec2 {
        self.stowage * (self.cargo / self.mass())
    }

    fn step(&mut self) {
        self.step_under(HalfPlane::below(0.).into());
    }

    fn step_under(&mut self, surface: Surface<DVec2>) {
        let (own, joint) = (self.hull.mass_properties(self.density), self.joint_center());
        let pose = DAffine2::from_angle_translation(self.heel, self.center);
        let body = Body {
            pose,
            mass_properties: own,
            velocity: self.velocity,
            angular_velocity: self.spin,
        };
        let water = Fluid::new(WATER, [0., -G]).unwrap();
        let load = water.load(&self.hull, &body, surface, self.time_step).unwrap();
        let inertia = own.inertia
            + own.mass * joint.length_squared()
            + self.cargo * self.stowage.distance_squared(joint);
        let (arm, part) = (pose.matrix2 * joint, self.time_step / f64::from(self.substeps));
        let (mut center, mut velocity) =
            (self.center + arm, self.velocity + arm.perp() * self.spin);
        for _ in 0..self.substeps {
            velocity += (load.force / self.mass() - G * DVec2::Y) * part;
            self.spin += (load.torque - arm.perp_dot(load.force)) / inertia * part;
            (center, self.heel) = (center + velocity * part, self.heel + self.spin * part);
        }
        let arm = DVec2::from_angle(self.heel).rotate(joint);
        (self.center, self.velocity) = (center - arm, velocity - arm.perp() * self.spin);
    }

    fn size(&self) -> f64 {
        self.hull.bounds()[0].distance(self.hull.bounds()[1])
    }

    /// Runs until it has lain still for two seconds.
    #[track_caller]
    fn come_to_rest(&mut self) {
        let (mut still, slow) = (0.0, 1e-4 * (G * self.size()).sqrt());
        for _ in 0..((60. + 200. * (self.size() / G).sqrt()) / self.time_step) as usize {
            self.step();
            let speed = self.velocity.length() + self.size() * self.spin.abs();
            still = if speed < slow { still + self.time_step } else { 0.0 };
            if still > 2.0 {
                return;
            }
        }
        panic!("it has not come to rest: {self:?}");
    }

    /// The depth of the lowest point.
    fn draft(&self) -> f64 {
        let up = DVec2::from_angle(-self.heel).perp();
        -(self.center.y + self.hull.extent(up).unwrap()[0])
    }

    /// The heel and the draft of the stable attitude that is nearest to upright.
    fn predicted(&self) -> (f64, f64) {
        let all = equilibria(&self.hull, self.joint_center(), self.mass() / WATER).unwrap();
        let stable = all.iter().filter(|attitude| attitude.stable);
        let upright = stable.min_by(|a, b| a.heel.abs().total_cmp(&b.heel.abs())).unwrap();
        (upright.heel, upright.draft)
    }

    /// Loads it over two seconds.
    fn take_on(&mut self, cargo: f64, stowage: DVec2) {
        let steps = (2. / self.time_step) as u32;
        for step in 1..=steps {
            (self.cargo, self.stowage) = (cargo * f64::from(step) / f64::from(steps), stowage);
            self.step();
        }
    }

    /// Takes the cargo off at once, and returns how far the hull then leaves the water.
    fn unload(&mut self) -> f64 {
        self.cargo = 0.0;
        let clearances = (0..(3. / self.time_step) as usize).map(|_| {
            self.step();
            -self.draft()
        });
        clearances.fold(0.0, f64::max)
    }
}

/// A barge, a hull with flared sides, or a catamaran, with this beam and depth.
fn hull(kind: usize, beam: f64, depth: f64) -> Polygon<DVec2> {
    let half: &[[f64; 2]] = match kind {
        0 => &[[0.5, 0.], [0.5, 1.]],
        1 => &[[0.4, 0.], [0.5, 1.]],
        _ => &[[0.2, 0.8], [0.2, 0.], [0.5, 0.], [0.5, 1.]],
    };
    let right = half.iter().map(|&[x, y]| dvec2(x * beam, y * depth));
    Polygon::new(right.clone().chain(right.rev().map(|point| point * dvec2(-1., 1.)))).unwrap()
}

/// A boat whose empty draft is so many times g × step², which is to carry so many times its mass.
fn laden(rng: &mut fastrand::Rng, drafts: f64, times: f64) -> Boat {
    let rate = [30., 60., 120.][rng.usize(..3)];
    let draft = drafts * G / (rate * rate);
    // A lighter hull needs room for its error.
    let depth = (times + 1.) * draft.max(2. * G / (rate * rate)) * (1.8 + rng.f64());
    let hull = hull(rng.usize(..3), depth * (4. + 6. * rng.f64()), depth);
    let ratio = hull.clipped_moments(HalfPlane::below(draft)).unwrap().area() / hull.area();
    let mut boat = Boat { substeps: 1 << (2 * rng.u32(..2)), ..Boat::new(hull, ratio, rate) };
    let side = f64::from(rng.u8(..2)) * (rng.f64() - 0.5) * 0.2;
    boat.take_on(times * boat.mass(), dvec2(side * boat.size(), 0.5 * depth * rng.f64()));
    boat.come_to_rest();
    boat
}

fn rounds() -> usize {
    60 * std::env::var("PLANIMETER_EFFORT").map_or(1, |text| text.parse().unwrap())
}

#[test]
fn a_laden_hull_rests_where_the_whole_should_and_is_not_thrown_when_unloaded() {
    let mut rng = fastrand::Rng::with_seed(23);
    for round in 0..rounds() {
        let times = if round % 3 == 0 { 100. } else { 100f64.powf(rng.f64()) };
        let drafts = 2.01 * 10f64.powf(rng.f64().powi(2));
        let mut boat = laden(&mut rng, drafts, times);
        let (heel, draft) = boat.predicted();
        assert!((boat.draft() / draft - 1.).abs() < 0.02, "{draft} for {boat:?}");
        assert!((boat.heel - heel).abs() < 0.02 * heel.abs() + 1e-4, "{heel} for {boat:?}");
        let hop = boat.unload();
        assert!(hop < 0.2 * draft, "{hop} from a draft of {draft}, for {boat:?}");
    }
}

#[test]
fn a_lighter_hull_rests_low_by_no_more_than_is_stated() {
    let mut rng = fastrand::Rng::with_seed(24);
    for _ in 0..rounds() {
        let (drafts, times) = (2. * 0.01f64.powf(rng.f64()), 100f64.powf(rng.f64()));
        let mut boat = laden(&mut rng, drafts, times);
        let error = (boat.draft() - boat.predicted().1) / (times * G * boat.time_step.powi(2));
        let most = if boat.stowage.x == 0.0 { 1.7 } else { 3. };
        assert!((-0.02..most).contains(&error), "{error} for {boat:?}");
        let (draft, hop) = (boat.draft(), boat.unload());
        assert!(hop < draft, "{hop} from a draft of {draft}, for {boat:?}");
    }
}

#[test]
fn a_sharp_hull_lies_right_or_as_deep_as_is_stated() {
    let fall = G / 3600.;
    for (empty, times) in [(3., 20.), (3., 100.), (30., 20.), (30., 100.)] {
        // A wedge with a beam of eight depths, whose area grows as the square of its draft.
        let (hull, empty) = (Polygon::new([[0., 0.], [8., 2.], [-8., 2.]]).unwrap(), empty * fall);
        let mut boat = Boat::new(hull, 0.25 * empty * empty, 60.);
        boat.take_on(times * boat.mass(), dvec2(0., -1.3));
        boat.come_to_rest();
        let deepest = (empty * (1. + times).sqrt()).max(empty + 1.7 * times * fall);
        assert!(boat.draft() < 1.02 * deepest, "{deepest} for {boat:?}");
    }
}

#[test]
fn a_laden_hull_rides_a_swell() {
    let swell = [planimeter::Swell { amplitude: 0.5, wavelength: 25., phase: 0. }];
    let mut sea = planimeter::Wave::new((-60..=120).map(|x| [f64::from(x), 0.])).unwrap();
    let mut boat = Boat::new(hull(0, 2., 0.5), 0.015, 60.);
    (boat.cargo, boat.center.y) = (20. * boat.mass(), 0.6);
    for step in 0..1200 {
        sea.set_swells(0., &swell, G, f64::from(step) / 60.).unwrap();
        let draft = sea.height_at(boat.center.x) - (boat.center.y - 0.25);
        assert!(step < 400 || (draft - 21. * 0.0075).abs() < 0.02, "{draft} at step {step}");
        boat.step_under((&sea).into());
    }
}

#[test]
fn a_boat_coasts_two_lengths_and_then_rests() {
    for (kind, ratio) in [(0, 0.05), (0, 0.25), (1, 0.25), (1, 0.6)] {
        let mut boat = Boat::new(hull(kind, 4., 0.8), ratio, 60.);
        boat.velocity.x = 2.;
        boat.come_to_rest();
        assert!((8.0..40.0).contains(&boat.center.x), "{boat:?}");
    }
}
