//! Buoyancy and drag, alone and in simulation.

use planimeter::glam::{Affine2, DAffine2, vec2};
use planimeter::hydrostatics::{Body, Buoyancy, Fluid, Load, Surface, equilibria};
use planimeter::{HalfPlane, Swell, Wave, Window};

use super::*;

const GRAVITY: DVec2 = dvec2(0.0, -10.0);

fn water() -> Fluid<DVec2> {
    Fluid::new(2., GRAVITY).unwrap()
}

fn posed(hull: &Polygon<DVec2>, angle: f64, position: DVec2) -> Body<DVec2> {
    Body::at_rest(DAffine2::from_angle_translation(angle, position), hull.mass_properties(1.))
}

fn moving(hull: &Polygon<DVec2>, velocity: DVec2, angular_velocity: f64) -> Body<DVec2> {
    Body { velocity, angular_velocity, ..posed(hull, 0., DVec2::ZERO) }
}

#[track_caller]
fn assert_load(found: Load<DVec2>, force: DVec2, torque: f64, tolerance: f64) {
    assert!(found.force.abs_diff_eq(force, tolerance), "{} is not {force}", found.force);
    assert_near(found.torque, torque, tolerance);
}

#[test]
fn dry_touching_and_wholly_submerged_bodies_all_work() {
    let hull = Polygon::rectangle([0., 0.], [20., 2.]).unwrap();
    let (sea, body) = (Fluid::new(1025., [0., -9.81]).unwrap(), moving(&hull, DVec2::ZERO, 0.));
    for level in [-1., 0., 1.5, 1.6, 2., 3f64] {
        let (draft, calm) = (level.clamp(0., 2.), Wave::new([[0., level]]).unwrap());
        let flat = sea.buoyancy(&hull, &body, HalfPlane::below(level));
        for Buoyancy { area, center, force, torque } in
            [flat, sea.buoyancy(&hull, &body, &calm)].map(Result::unwrap)
        {
            assert_near(area, 20. * draft, 1e-13);
            assert_eq!(center.is_some(), draft > 0.0);
            assert!(center.is_none_or(|center| center.abs_diff_eq(dvec2(10., draft / 2.), 1e-14)));
            assert_load(Load { force, torque }, dvec2(0., 1025. * 9.81 * 20. * draft), 0., 1e-8);
        }
    }
}

#[test]
fn a_tilted_surface_lifts_one_side() {
    // The diagonal leaves a triangle of area 2 with its centroid at (1/3, −1/3).
    let (hull, slope) = (centered_box(2., 2.), HalfPlane::new([0., 0.], [-1., 1.]).unwrap());
    let load = water().load(&hull, &moving(&hull, DVec2::ZERO, 0.), slope, 0.).unwrap();
    assert_load(load, dvec2(0., 40.), 40. / 3., 1e-13);
}

#[test]
fn a_crest_lifts_the_side_that_it_is_under() {
    // A rectangle of area 4 under a triangle of area 1 at x = 1, on the screen and off it.
    for up in [1.0, -1.0] {
        let wave = Wave::new([[100., 0.], [101., up], [102., 0.]]).unwrap();
        let wave = if up > 0.0 { wave } else { wave.flipped() };
        let (hull, fluid) = (centered_box(4., 2.), Fluid::new(2., GRAVITY * up).unwrap());
        let at = |y: f64| fluid.buoyancy(&hull, &posed(&hull, 0., dvec2(100., y * up)), &wave);
        let Buoyancy { force, torque, center, .. } = at(0.).unwrap();
        assert_load(Load { force, torque }, dvec2(0., 100. * up), 20. * up, 1e-12);
        assert!(center.unwrap().abs_diff_eq(dvec2(100.2, -up / 3.), 1e-13));
        assert_eq!([at(9.), at(-9.)].map(|lift| lift.unwrap().area), [0., 8.]);
    }
}

#[test]
fn a_pose_may_scale_and_mirror() {
    let (small, large) = (centered_box(1., 1.), centered_box(4., 2.));
    let body = moving(&small, dvec2(1., 2.), 3.);
    let stretched = Body { pose: DAffine2::from_scale(dvec2(-4., 2.)), ..body };
    let sea = HalfPlane::new([0., 0.25], [0.1, 1.]).unwrap();
    let expected = water().load(&large, &body, sea, 0.).unwrap();
    assert_load(
        water().load(&small, &stretched, sea, 0.).unwrap(),
        expected.force,
        expected.torque,
        1e-12,
    );
}

#[test]
fn a_spinning_square_is_damped() {
    // Each side of length 2 gives ∫ |x|³ = 1/2 across, 2 along and ∫ (1 + x²) = 8/3 linearly.
    let (hull, deep) = (centered_box(2., 2.), HalfPlane::below(9.));
    let fluid = water().with_drag(1.5, 0.25).unwrap().with_damping(0.75).unwrap();
    let torque = 2. * 4. * (9. * (1.5 / 4. * 0.5 + 0.25 / 2. * 2.) + 3. * 0.75 * 8. / 3.);
    let drag = fluid.drag(&hull, &moving(&hull, DVec2::ZERO, -3.), deep, 0.).unwrap();
    assert_load(drag, DVec2::ZERO, torque, 1e-13);
}

#[test]
fn the_waterline_has_no_drag() {
    let (hull, fluid) = (centered_box(4., 2.), water().with_drag(1., 0.).unwrap());
    let sinking = moving(&hull, dvec2(0., -3.), 0.);
    let lift = |level| fluid.drag(&hull, &sinking, HalfPlane::below(level), 0.).unwrap().force.y;
    // A quarter of density·length·speed² for the bottom, and as much for a deck under water.
    assert_eq!([-2., -1., 0., 1., 2.].map(lift), [0., 0., 18., 18., 36.]);
}

#[test]
fn drag_is_relative_to_the_current() {
    let (hull, current) = (centered_box(4., 2.), dvec2(3., 0.));
    let river = water().with_drag(1., 0.).unwrap().with_current(current).unwrap();
    let drag = |velocity| river.drag(&hull, &moving(&hull, velocity, 0.), HalfPlane::below(0.), 0.);
    assert_load(drag(current).unwrap(), DVec2::ZERO, 0., 0.);
    assert_load(drag(DVec2::ZERO).unwrap(), dvec2(9., 0.), 4.5, 1e-14);
}

#[test]
fn a_feather_stops_and_does_not_bounce() {
    let hull = centered_box(2., 2.);
    let mut feather = moving(&hull, dvec2(0., -100.), 0.);
    feather.mass_properties.mass = 0.001;
    let drag = water().drag(&hull, &feather, HalfPlane::below(9.), 0.1).unwrap();
    assert_load(drag, dvec2(0., 1.), 0., 1e-14);
}

#[test]
fn single_precision_keeps_its_torque_far_from_the_origin() {
    let hull = Polygon::new([vec2(-2., -1.), vec2(2., -0.7), vec2(0.3, 1.)]).unwrap();
    let fluid = Fluid::new(2f32, [0., -10.]).unwrap();
    let loads = |at: f32| {
        let pose = Affine2::from_angle_translation(0.4, vec2(at, at));
        let body = Body { angular_velocity: 1., ..Body::at_rest(pose, hull.mass_properties(1.)) };
        let wave = Wave::new([[at - 3., at], [at, at + 0.5], [at + 2., at - 0.25]]).unwrap();
        [fluid.load(&hull, &body, HalfPlane::below(at), 0.1), fluid.load(&hull, &body, &wave, 0.1)]
    };
    assert_eq!(loads(1e6).map(Result::unwrap), loads(0.).map(Result::unwrap));
}

#[test]
fn no_surface_allocates() {
    let ring = |radius| Polygon::regular(vec2(0., 0.), radius, 200).unwrap().vertices().to_vec();
    let tube = Polygon::with_holes(ring(2.), [ring(1.)]).unwrap();
    let (fluid, pool) = (Fluid::new(2f32, [0., -10.]).unwrap(), Window::new(ring(1.5)).unwrap());
    let mut sea = Wave::new((-50..50).map(|i| [0.1 * i as f32, 0.])).unwrap();
    let swells = [Swell { amplitude: 0.3, wavelength: 2., phase: 1. }];
    sea.set_swells(0.5, &swells, 10., 0.).unwrap();
    let counted = allocation_counter::measure(|| {
        sea.set_swells(0.5, &swells, 10., 1.).unwrap();
        for surface in [HalfPlane::below(0.5).into(), Surface::Wavy(&sea), Surface::Pool(&pool)] {
            for density in [1., 1e-4] {
                let body = Body::at_rest(Affine2::from_angle(0.3), tube.mass_properties(density));
                assert!(fluid.buoyancy(&tube, &body, surface).unwrap().area > 0.0);
                fluid.drag(&tube, &body, surface, 0.1).unwrap();
                fluid.load(&tube, &body, surface, 0.1).unwrap();
            }
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_comb_under_a_long_wave_takes_little_memory() {
    // Level teeth of height 1/2, each spanning every point of the wave.
    let tooth = |y: f64| [[999., y], [999., y + 0.5], [0., y + 0.5], [0., y + 1.]];
    let teeth = (0..500).flat_map(|i| tooth(f64::from(i)));
    let comb = Polygon::new(teeth.chain([[-1., 500.], [-1., 0.]])).unwrap();
    let ripples = (0..1000).map(|i| [f64::from(i), 400.6 + 0.3 * f64::from(i % 2)]);
    let wave = Wave::new(ripples).unwrap();
    let counted = allocation_counter::measure(|| {
        assert_near(comb.moments_under(&wave).unwrap().area(), 401. * 499.5 + 400.6, 1e-7);
    });
    assert!(counted.bytes_max <= 16 * 3000, "{counted:?}");
}

#[test]
fn loads_add() {
    let (a, b) = (Load { force: dvec2(1., 2.), torque: 3. }, Load { force: DVec2::X, torque: -1. });
    assert_load(a + b, dvec2(2., 2.), 2., 0.);
    assert_load([a, b, b].into_iter().sum(), dvec2(3., 2.), 1., 0.);
}

#[test]
fn drag_is_relative_to_the_water_in_a_wave() {
    let (hull, flow) = (centered_box(4., 2.), dvec2(3., 0.));
    let mut stream = Wave::new([[1., 0.], [-1., 0.]]).unwrap();
    stream.set_velocities([flow; 2]).unwrap();
    let fluid = water().with_drag(1., 0.).unwrap();
    let drag = |velocity| fluid.drag(&hull, &moving(&hull, velocity, 0.), &stream, 0.).unwrap();
    assert_load(drag(flow), DVec2::ZERO, 0., 0.);
    assert_load(drag(DVec2::ZERO), dvec2(9., 0.), 4.5, 1e-14);
    assert_blames(stream.set_velocities([flow; 3]), "velocities");
    assert!(stream.set_points([[0., 0.], [2., 0.], [1., 0.]]).is_err());
    assert_eq!((stream.points().len(), stream.velocities()), (2, &[flow; 2][..]));
}

#[test]
fn accelerating_water_pushes_at_any_depth() {
    let mut surge = Wave::new([[-9., 0.], [9., 0.]]).unwrap();
    surge.set_accelerations([[3., 1.]; 2]).unwrap();
    let hull = centered_box(1., 1.);
    for (y, area) in [(0., 0.5), (-0.70, 1.), (-0.72, 1.), (-50., 1.)] {
        let (body, force) = (posed(&hull, 0., dvec2(0., y)), 2. * area * dvec2(3., 11.));
        // Afloat, the push acts a quarter under the centre.
        let torque = if area < 1.0 { 0.25 * force.x } else { 0.0 };
        assert_load(water().buoyancy(&hull, &body, &surge).unwrap().into(), force, torque, 1e-12);
        assert_load(water().load(&hull, &body, &surge, 0.).unwrap(), force, torque, 1e-12);
    }
    assert_blames(surge.set_accelerations([[0., 0.]; 3]), "accelerations");
}

#[test]
fn water_in_the_sky_is_refused_with_its_cure() {
    let (hull, wave) = (centered_box(1., 1.), Wave::new([[0., 0.]]).unwrap());
    let (screen, body) = (Fluid::new(2., [0., 10.]).unwrap(), posed(&hull, 0., dvec2(0., -5.)));
    for (surface, cure) in
        [(Surface::Wavy(&wave), "flipped"), (HalfPlane::below(0.).into(), "above")]
    {
        let errors = [
            screen.buoyancy(&hull, &body, surface).unwrap_err(),
            screen.drag(&hull, &body, surface, 0.1).unwrap_err(),
            screen.load(&hull, &body, surface, 0.1).unwrap_err(),
        ];
        assert!(errors.iter().all(|error| error.to_string().contains(cure)), "{errors:?}");
    }
    let flipped = wave.flipped();
    assert_eq!(screen.buoyancy(&hull, &body, &flipped).unwrap().area, 0.);
    assert_blames(water().buoyancy(&hull, &body, &flipped), "surface");
    // A wall of water is odd, but may be meant.
    let wall = HalfPlane::new([0., 0.], [1., 0.]).unwrap();
    assert_near(screen.buoyancy(&hull, &body, wall).unwrap().area, 0.5, 1e-15);
}

#[test]
fn bad_arguments_are_named() {
    assert_blames(Fluid::new(-1., GRAVITY), "density");
    assert_blames(Fluid::new(1., DVec2::NAN), "gravity");
    assert_blames(water().with_drag(-1., 0.), "pressure");
    assert_blames(water().with_drag(1., f64::NAN), "friction");
    assert_blames(water().with_damping(f64::INFINITY), "speed");
    assert_blames(water().with_current(DVec2::INFINITY), "current");

    let (hull, wave) = (centered_box(2., 2.), Wave::new([[0., 0.]]).unwrap());
    let spoiled = |spoil: fn(&mut Body<DVec2>)| {
        let mut body = moving(&hull, DVec2::ONE, 1.);
        spoil(&mut body);
        let load = water().load(&hull, &body, HalfPlane::below(0.), 0.1);
        assert_eq!(load.err(), water().drag(&hull, &body, &wave, 0.1).err());
        load
    };
    assert_blames(spoiled(|body| body.pose.translation.x = f64::NAN), "pose");
    assert_blames(spoiled(|body| body.velocity.y = f64::NAN), "velocity");
    assert_blames(spoiled(|body| body.angular_velocity = f64::INFINITY), "angular_velocity");
    assert_blames(spoiled(|body| body.mass_properties.mass = 0.), "mass");
    assert_blames(spoiled(|body| body.mass_properties.inertia = -1.), "inertia");
    assert_blames(
        spoiled(|body| body.mass_properties.center_of_mass = DVec2::NAN),
        "center_of_mass",
    );
    assert_eq!(spoiled(|body| body.pose.matrix2 *= 0.), Err(Error::SingularTransform));
    assert_eq!(spoiled(|body| body.velocity = DVec2::MIN), Err(Error::Unrepresentable));
    assert!(spoiled(|body| body.mass_properties.inertia = f64::INFINITY).is_ok());
    assert_blames(water().drag(&hull, &moving(&hull, DVec2::ONE, 0.), &wave, -1.), "time_step");
}

#[test]
fn a_tilted_plank_settles_as_predicted() {
    let (plank, time_step) = (centered_box(4., 1.), 1. / 60.);
    let fluid = water().with_damping(0.5).unwrap();
    // Off-centre ballast makes the attitude one that symmetry does not give away.
    for center_of_mass in [DVec2::ZERO, dvec2(0.25, -0.1)] {
        let (mut angle, mut position) = (1.0, dvec2(0., 2.));
        let mut body = moving(&plank, DVec2::ZERO, 0.);
        body.mass_properties.center_of_mass = center_of_mass;
        let (mass, inertia) = (body.mass_properties.mass, body.mass_properties.inertia);
        for _ in 0..3000 {
            body.pose = DAffine2::from_angle_translation(angle, position)
                * DAffine2::from_translation(-center_of_mass);
            let load = fluid.load(&plank, &body, HalfPlane::below(0.), time_step).unwrap();
            body.velocity += (GRAVITY + load.force / mass) * time_step;
            body.angular_velocity += load.torque / inertia * time_step;
            position += body.velocity * time_step;
            angle += body.angular_velocity * time_step;
        }
        let attitudes = equilibria(&plank, center_of_mass, mass / fluid.density()).unwrap();
        let predicted = attitudes.iter().find(|it| it.stable && it.heel.abs() < 1.0).unwrap();
        assert_near(angle, predicted.heel, 1e-9);
        assert_near(position.y, predicted.elevation, 1e-9);
        let [keel, _] = plank.transformed(body.pose).unwrap().bounds();
        assert_near(-keel.y, predicted.draft, 1e-9);
    }
}

/// A hull, and a body that straddles y = 0 or is near it.
fn bodies() -> impl Strategy<Value = (Polygon<DVec2>, Body<DVec2>)> {
    let motions = (-4.0..4.0, points(1.5), points(3.), -5.0..5.0);
    (stars(), motions).prop_map(|(ring, (angle, position, velocity, angular_velocity))| {
        let hull = Polygon::new(ring).unwrap();
        let body = Body { velocity, angular_velocity, ..posed(&hull, angle, position) };
        (hull, body)
    })
}

fn extremes() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0., 5e-324, 1e-200, 1., 1., 1., 1e30, 1e200, f64::MAX])
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn forces_match_the_textbook((hull, body) in bodies()) {
        let fluid = water().with_drag(1.2, 0.3).unwrap().with_damping(0.1).unwrap();
        let ring: Vec<_> = hull.vertices().iter().map(|&p| body.pose.transform_point2(p)).collect();
        let center = body.pose.transform_point2(hull.centroid());
        let (mut force, mut torque) = (DVec2::ZERO, 0.0);
        let mut apply = |push: DVec2, at: DVec2| {
            (force, torque) = (force + push, torque + (at - center).perp_dot(push));
        };
        if let (area @ 1e-300.., centroid) = textbook_wet(&ring, 0.) {
            apply(-2.0 * area * GRAVITY, centroid);
        }
        // The midpoint rule, along the wet part of each edge.
        for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let [from, to] = [a, b].map(|p| if p.y < 0.0 { p } else { a.lerp(b, a.y / (a.y - b.y)) });
            let along = (b - a).normalize();
            for point in (0..400).map(|i| from.lerp(to, (f64::from(i) + 0.5) / 400.)) {
                let velocity = body.velocity + body.angular_velocity * (point - center).perp();
                let (slide, push) = (velocity.project_onto(along), velocity.reject_from(along));
                let stress = 0.3 * push.length() * push + 0.15 * slide.length() * slide + 0.1 * velocity;
                apply(-2.0 * stress * from.distance(to) / 400., point);
            }
        }
        let load = fluid.load(&hull, &body, HalfPlane::below(0.), 0.).unwrap();
        assert_load(load, force, torque, 1e-3);

        let calm = Wave::new([[-1., 0.], [0., 0.], [0.5, 0.]]).unwrap();
        let lift = fluid.buoyancy(&hull, &body, &calm).unwrap();
        let drag = fluid.drag(&hull, &body, &calm, 0.).unwrap();
        assert_load(load, lift.force + drag.force, lift.torque + drag.torque, 1e-11);
    }

    #[test]
    fn a_pool_wets_what_its_window_holds((hull, body) in bodies(), sides in 3..9usize, at in points(1.)) {
        let pool = Window::new(Polygon::regular(at, 1.2, sides).unwrap().vertices()).unwrap();
        let mut ring: Vec<_> = hull.vertices().iter().map(|&p| body.pose.transform_point2(p)).collect();
        let corners = pool.polygon().vertices();
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            ring = textbook_clip(&ring, |p| (p - a).perp_dot(b - a));
        }
        let fluid = Fluid::new(2., body.velocity).unwrap();
        let ((area, center), lift) = (textbook_wet(&ring, 99.), fluid.buoyancy(&hull, &body, &pool).unwrap());
        assert_near(lift.area, area, 1e-12);
        prop_assert!(area < 1e-4 || lift.center.unwrap().abs_diff_eq(center, 1e-9));
        prop_assert!(area > 0.0 || lift.center.is_none());
    }

    #[test]
    fn drag_never_adds_energy((hull, body) in bodies(), thickness in -3.0..6.0, slope in -1.0..1.0) {
        let fluid = Fluid::new(10f64.powf(thickness), GRAVITY).unwrap().with_damping(0.1).unwrap();
        let wave = Wave::new([[-1., slope], [0., 0.], [1., 2. * slope]]).unwrap();
        let (mass, inertia) = (body.mass_properties.mass, body.mass_properties.inertia);
        let energy = |load: Load<DVec2>| {
            mass * (body.velocity + 0.1 * load.force / mass).length_squared()
                + inertia * (body.angular_velocity + 0.1 * load.torque / inertia).powi(2)
        };
        let flat = fluid.drag(&hull, &body, HalfPlane::below(0.), 0.1);
        for drag in [flat, fluid.drag(&hull, &body, &wave, 0.1)] {
            prop_assert!(energy(drag.unwrap()) <= energy(Load::default()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn finite_arguments_give_finite_loads_or_errors(sizes in prop::array::uniform9(extremes())) {
        let [density, gravity, scale, place, center, speed, spin, mass, time_step] = sizes;
        let (hull, wave) = (centered_box(2., 1.), Wave::new([[0., 0.], [1., 1.]]).unwrap());
        let mut body = moving(&hull, dvec2(speed, -speed), spin);
        body.pose = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 1., -DVec2::splat(place));
        (body.mass_properties.center_of_mass.x, body.mass_properties.mass) = (center, mass);
        let fluid = Fluid::new(density, [0., -gravity]).unwrap();
        let flat = fluid.load(&hull, &body, HalfPlane::below(0.), time_step);
        for load in [flat, fluid.load(&hull, &body, &wave, time_step)].into_iter().flatten() {
            prop_assert!(load.force.is_finite() && load.torque.is_finite());
        }
    }
}
