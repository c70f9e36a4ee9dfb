//! The physical pendulum, against closed forms and its own simulation.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use approx::assert_relative_eq;
use planimeter::glam::{DVec2, Vec2, dvec2, vec2};
use planimeter::{Error, Moments, Pendulum, Polygon, Swing, quadrature};

const GRAVITY: DVec2 = dvec2(0.0, -9.81);

/// Hung from the origin: I/m = (1 + 9)/12 + 1.5² and d = 1.5.
fn plate() -> Polygon<DVec2> {
    Polygon::rectangle([-0.5, -3.], [0.5, 0.]).unwrap()
}

const LENGTH: f64 = 37. / 18.;

fn hung(moments: Moments<DVec2>) -> Pendulum<DVec2> {
    Pendulum::new(moments, DVec2::ZERO, GRAVITY).unwrap()
}

#[test]
fn the_inertia_is_about_the_pivot() {
    let pendulum = hung(plate().moments());
    assert_relative_eq!(pendulum.equivalent_length(), LENGTH, max_relative = 1e-15);
    let period = TAU * (LENGTH / 9.81).sqrt();
    assert_relative_eq!(pendulum.small_angle_period(), period, max_relative = 1e-15);
    assert_relative_eq!(pendulum.period(0.).unwrap(), period, max_relative = 1e-15);
    let acceleration = pendulum.angular_acceleration(PI / 6.);
    assert_relative_eq!(acceleration, -0.5 * 9.81 / LENGTH, max_relative = 1e-15);
}

#[test]
fn the_center_of_oscillation_is_a_pivot_with_the_same_period() {
    let reversed = Pendulum::new(plate().moments(), [0., -LENGTH], GRAVITY).unwrap();
    assert_relative_eq!(reversed.equivalent_length(), LENGTH, max_relative = 1e-15);
    assert_eq!(reversed.rest_angle(), PI);
}

#[test]
fn the_period_is_exact_at_any_amplitude() {
    let pendulum = hung(plate().moments());
    let ratio = |amplitude| pendulum.period(amplitude).unwrap() / pendulum.small_angle_period();
    // At a right angle it is Γ(1/4)²/(2π^(3/2)).
    let lemniscatic = 3.625_609_908_221_908f64.powi(2) / (2.0 * PI.powf(1.5));
    assert_relative_eq!(ratio(FRAC_PI_2), lemniscatic, max_relative = 1e-15);
    assert_eq!(ratio(-1.), ratio(1.));
    assert_relative_eq!(ratio(1e-4), 1.0 + 1e-8 / 16.0, max_relative = 1e-15);
    // Near the top it tends to (2/π)·ln(4/cos(amplitude/2)).
    for amplitude in [PI - 1e-8, PI.next_down()] {
        let limit = (4.0 / (amplitude / 2.0).cos()).ln() / FRAC_PI_2;
        assert_relative_eq!(ratio(amplitude), limit, max_relative = 1e-14);
    }
}

#[test]
fn it_rests_with_its_centroid_along_gravity() {
    let (body, pivot) = (plate().moments(), dvec2(-2., -1.5));
    for (gravity, turn) in [(GRAVITY, -FRAC_PI_2), (-GRAVITY, FRAC_PI_2), (DVec2::X, 0.)] {
        let pendulum = Pendulum::new(body, pivot, gravity).unwrap();
        assert_eq!(pendulum.rest_angle(), turn);
        let raised = pendulum.pose(FRAC_PI_2).transform_point2(body.centroid());
        assert!(raised.abs_diff_eq(pivot + 2.0 * gravity.normalize().perp(), 1e-14));
    }
}

#[test]
fn energy_counts_the_weighted_mass() {
    let pendulum = hung(plate().moments().weighted(2.).unwrap());
    let swing = Swing { angle: FRAC_PI_2, angular_velocity: 2. };
    assert_relative_eq!(pendulum.energy(swing), 37. + 6. * 9.81 * 1.5, max_relative = 1e-15);
    let slight = pendulum.energy(Swing::released_at(1e-10));
    assert_relative_eq!(slight / 1e-20, 3. * 9.81 * 1.5, max_relative = 1e-15);
}

#[test]
fn it_keeps_its_energy_and_its_time_over_a_thousand_swings() {
    let pendulum = hung(plate().moments());
    for amplitude in [0.1, 1.5, 2.8] {
        let period = pendulum.period(amplitude).unwrap();
        let (time_step, mut swing) = (period / 400.3, Swing::released_at(amplitude));
        let (energy, mut steps, mut passes) = (pendulum.energy(swing), 0.0, Vec::new());
        let ripple = (PI * time_step / pendulum.small_angle_period()).powi(2);
        while passes.len() <= 1000 {
            let next = pendulum.step(swing, time_step).unwrap();
            if swing.angle > 0.0 && next.angle <= 0.0 {
                passes.push((steps + swing.angle / (swing.angle - next.angle)) * time_step);
            }
            (swing, steps) = (next, steps + 1.0);
            assert_relative_eq!(pendulum.energy(swing), energy, max_relative = 1.01 * ripple);
        }
        assert_relative_eq!((passes[1000] - passes[0]) / 1000., period, max_relative = 1e-4);
    }
}

#[test]
fn a_step_back_undoes_a_step() {
    let (pendulum, start) = (hung(plate().moments()), Swing { angle: 2., angular_velocity: -7. });
    let back = pendulum.step(pendulum.step(start, 0.1).unwrap(), -0.1).unwrap();
    assert_relative_eq!(dvec2(back.angle, back.angular_velocity), dvec2(2., -7.), epsilon = 1e-14);
}

#[test]
fn quadrature_agrees_with_the_closed_form() {
    // With density −y, the mass is 9/2, its moment 9, and its inertia 81/4 + 3/8.
    for (slope, length) in [(0., LENGTH), (1., 55. / 24.)] {
        let moments = quadrature::grid(&plate(), 200, |p| (1. - slope) - slope * p.y).unwrap();
        let period = TAU * (length / 9.81f64).sqrt();
        assert_relative_eq!(hung(moments).small_angle_period(), period, max_relative = 1e-4);
    }
}

#[test]
fn single_precision_works_far_from_the_origin() {
    // The centroid, at a third of each leg, cannot be written in `f32`.
    let corner = vec2(1e6, 1e6);
    let bracket = Polygon::new([Vec2::ZERO, Vec2::X, Vec2::Y].map(|leg| corner + leg)).unwrap();
    let pendulum = Pendulum::new(bracket.moments(), corner, [0., -9.81]).unwrap();
    assert_eq!(pendulum.equivalent_length(), 0.5f32.sqrt());
    let balanced = Pendulum::new(bracket.moments(), bracket.centroid(), [0., -9.81]);
    assert_eq!(balanced, Err(Error::PivotAtCentroid));
    assert!(pendulum.period(std::f32::consts::PI).is_err());
}

#[test]
fn bad_arguments_are_named() {
    let (body, pendulum) = (plate().moments(), hung(plate().moments()));
    assert_eq!(Pendulum::new(body, [1e-14, -1.5], GRAVITY), Err(Error::PivotAtCentroid));
    assert_eq!(Pendulum::new(body, DVec2::MAX, GRAVITY), Err(Error::Unrepresentable));
    let refusals = [
        (Pendulum::new(body, DVec2::NAN, GRAVITY).err(), "`pivot`"),
        (Pendulum::new(body, DVec2::ZERO, DVec2::ZERO).err(), "`gravity`"),
        (pendulum.period(PI).err(), "`amplitude`"),
        (pendulum.period(f64::NAN).err(), "`amplitude`"),
        (pendulum.step(Swing::released_at(f64::NAN), 0.1).err(), "`swing`"),
        (pendulum.step(Swing::released_at(1.), f64::NAN).err(), "`time_step`"),
        (pendulum.step(Swing::released_at(1.), f64::MAX).err(), "`time_step`"),
    ];
    for (error, name) in refusals {
        assert!(error.unwrap().to_string().starts_with(name));
    }
}
