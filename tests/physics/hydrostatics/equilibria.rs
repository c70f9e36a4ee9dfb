//! Finding every attitude.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use planimeter::glam::{DAffine2, vec2};
use planimeter::hydrostatics::{Equilibrium, equilibria, righting_arm};

use super::*;

type Attitudes = Vec<Equilibrium<DVec2>>;

fn uniform(hull: &Polygon<DVec2>, density: f64) -> Attitudes {
    equilibria(hull, hull.centroid(), density * hull.area()).unwrap()
}

/// Compares with heels and their stability, given in any order and any turn.
#[track_caller]
fn assert_attitudes(found: &Attitudes, expected: &[(f64, bool)], tolerance: f64) {
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    assert!(found.is_sorted_by(|a, b| a.heel < b.heel));
    assert!(found.iter().all(|attitude| -PI < attitude.heel && attitude.heel <= PI));
    for &(heel, stable) in expected {
        let gap =
            |other: &Equilibrium<DVec2>| ((other.heel - heel + PI).rem_euclid(TAU) - PI).abs();
        let nearest = found.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap();
        assert!(gap(nearest) <= tolerance && nearest.stable == stable, "{heel}: {nearest:?}");
    }
}

/// The attitudes of a uniform square bar, in closed form.
fn square_attitudes(density: f64) -> Vec<(f64, bool)> {
    let density = density.min(1.0 - density);
    let tilt = if density <= 0.25 {
        // Two corners are wet, so the wall-sided formula holds.
        (12.0 * density * (1.0 - density) - 2.0).sqrt().atan()
    } else {
        // The wet triangle's legs have the sum 3/2 and the product 2·density.
        FRAC_PI_4 - ((9.0 - 32.0 * density).sqrt() / 3.0).atan()
    };
    let quarter = match tilt.is_nan() {
        true => vec![(0.0, density < 0.25), (FRAC_PI_4, density > 0.25)],
        false => vec![(-tilt, true), (0.0, false), (tilt, true), (FRAC_PI_4, false)],
    };
    let turned = |turns: u8| {
        quarter.iter().map(move |&(heel, stable)| (heel + f64::from(turns) * FRAC_PI_2, stable))
    };
    (0..4).flat_map(turned).collect()
}

fn critical_densities() -> [f64; 4] {
    let flat = 0.5 - 3f64.sqrt() / 6.0;
    [flat, 9. / 32., 23. / 32., 1.0 - flat]
}

#[test]
fn a_square_bar_floats_as_the_closed_form_says() {
    let densities = (1..100).map(|percent| f64::from(percent) / 100.0);
    for density in densities.chain([1e-200, 1e-30, 1e-12, 1e-6, 1.0 - 1e-6, 1.0 - 1e-15]) {
        assert_attitudes(
            &uniform(&centered_box(1., 1.), density),
            &square_attitudes(density),
            1e-12,
        );
    }
}

#[test]
fn attitudes_are_told_apart_near_a_critical_density() {
    // Drawn askew too, so that no attitude falls on a round angle.
    for skew in [0.0, 0.3] {
        let bar = centered_box(1., 1.).transformed(DAffine2::from_angle(skew)).unwrap();
        for critical in critical_densities() {
            for step in [1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9f64] {
                for density in [critical - step, critical + step] {
                    let mut expected = square_attitudes(density);
                    expected.iter_mut().for_each(|(heel, _)| *heel -= skew);
                    assert_attitudes(&uniform(&bar, density), &expected, (1e-15 / step).max(1e-9));
                }
            }
        }
    }
}

#[test]
fn at_a_critical_density_three_attitudes_are_one() {
    for (critical, beside) in critical_densities().into_iter().zip([0.1, 0.5, 0.5, 0.1]) {
        assert_attitudes(&uniform(&centered_box(1., 1.), critical), &square_attitudes(beside), 0.);
    }
}

#[test]
fn a_pair_of_attitudes_is_found_as_it_is_born() {
    // With GM = −1/2 and BM = 3, a box balances a weight at x = t/2 − 3t³/2, where t = tan θ.
    // That has a maximum at t = 1/3.
    let near_the_fold = |offset: f64| {
        let mut found = equilibria(&centered_box(12., 8.), [offset, 1.5], 48.).unwrap();
        found.retain(|attitude| (0.0..0.5).contains(&attitude.heel));
        found
    };
    let tangent = 1. / 3. + 1e-5f64;
    let other = (-tangent + (4. / 3. - 3. * tangent * tangent).sqrt()) / 2.0;
    let pair = near_the_fold(tangent / 2.0 - 1.5 * tangent.powi(3));
    assert_attitudes(&pair, &[(other.atan(), false), (tangent.atan(), true)], 1e-9);
    assert_attitudes(&near_the_fold(1. / 9.), &[((1. / 3f64).atan(), false)], 1e-7);
    assert_attitudes(&near_the_fold(1. / 9. + 1e-12), &[], 0.);
}

#[test]
fn a_regular_polygon_has_an_attitude_on_each_mirror_line() {
    for (sides, density) in [(3, 0.1), (6, 0.5), (64, 0.5), (1000, 0.5), (1000, 0.3)] {
        let found = uniform(&Polygon::regular([0., 0.], 1., sides).unwrap(), density);
        let step = PI / sides as f64;
        let off_line = |heel: f64| ((heel + FRAC_PI_2) / step).round() * step - heel - FRAC_PI_2;
        // Rounding the vertices alone moves an attitude by about 1e-16/GM.
        let allowed = |it: &Equilibrium<DVec2>| (1e-15 / it.metacentric_height.abs()).max(1e-9);
        let symmetric = found.iter().filter(|it| off_line(it.heel).abs() < allowed(it));
        assert_eq!(symmetric.count(), 2 * sides, "{sides} sides at {density}");
        assert!(found.windows(2).all(|pair| pair[0].stable != pair[1].stable));
    }
}

#[test]
fn a_near_circle_is_neutral_until_it_is_ballasted() {
    let log = Polygon::regular([0., 0.], 1., 40_000).unwrap();
    assert_attitudes(&uniform(&log, 0.3), &[(0.0, false)], 0.);
    let ballasted = equilibria(&log, [0., -0.01], 1.).unwrap();
    assert_attitudes(&ballasted, &[(0.0, true), (PI, false)], 1e-9);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "slow without optimisation")]
fn a_round_shell_too_thin_to_settle_is_refused() {
    let ring = |radius| Polygon::regular([0., 0.], radius, 500).unwrap().vertices().to_vec();
    let shell = Polygon::with_holes(ring(1.), [ring(1.0 - 1e-8)]).unwrap();
    assert_eq!(equilibria(&shell, DVec2::ZERO, 0.4 * shell.area()), Err(Error::SearchExhausted));
}

#[test]
fn a_submerged_body_hangs_from_its_centroid_or_is_neutral() {
    let hull = Polygon::new(CATAMARAN).unwrap();
    let found = equilibria(&hull, hull.centroid() + dvec2(0.5, -0.5), 9.).unwrap();
    assert_attitudes(&found, &[(-FRAC_PI_4, true), (3.0 * FRAC_PI_4, false)], 1e-13);
    assert_near(found[0].draft, 8.0 / 2f64.sqrt(), 1e-13);
    assert_attitudes(&uniform(&hull, 1.), &[(0.0, false)], 0.);

    let wedge = Polygon::new([vec2(0., 0.), vec2(1., 0.1), vec2(0.3, 0.7)]).unwrap();
    assert_eq!(equilibria(&wedge, wedge.centroid(), wedge.area()).unwrap().len(), 1);
}

#[test]
fn a_weightless_body_rests_as_on_a_table() {
    let (found, corner) = (uniform(&centered_box(4., 2.), 0.), 2f64.atan());
    let faces = [-FRAC_PI_2, 0.0, FRAC_PI_2, PI].map(|heel| (heel, true));
    let corners = [corner, -corner, PI - corner, PI + corner].map(|heel| (heel, false));
    assert_attitudes(&found, &[faces, corners].concat(), 1e-12);
    assert!(found.iter().all(|attitude| attitude.draft < 1e-12));
}

#[test]
fn the_waterline_may_lie_along_an_edge_or_in_a_gap() {
    let upright = |found: Attitudes| *found.iter().find(|it| it.heel.abs() < 1e-9).unwrap();
    let awash = upright(equilibria(&Polygon::new(CATAMARAN).unwrap(), [2.5, 2.], 4.).unwrap());
    assert!(awash.stable);
    assert_near(awash.draft, 2., 1e-12);

    let square = |y: f64| [[0., y], [1., y], [1., y + 1.], [0., y + 1.]];
    let stacked = upright(uniform(&Polygon::from_rings([square(0.), square(3.)]).unwrap(), 0.5));
    assert!(!stacked.stable);
    assert_near(stacked.draft, 1., 1e-12);
    assert_near(stacked.elevation, 1., 1e-12);
}

#[test]
fn a_needle_floats_flat_however_it_is_drawn() {
    for thickness in [1e-3, 1e-6, 1e-9] {
        let needle = centered_box(1., thickness).transformed(DAffine2::from_angle(0.7)).unwrap();
        let expected = [0, 1, 2, 3].map(|i| (f64::from(i) * FRAC_PI_2 - 0.7, i % 2 == 0));
        assert_attitudes(&uniform(&needle, 0.3), &expected, 1e-9);
    }
}

#[test]
fn position_and_scale_change_nothing() {
    let hull = Polygon::new(CATAMARAN).unwrap();
    let heels = |transform| -> Vec<_> {
        let found = uniform(&hull.transformed(transform).unwrap(), 0.375);
        found.iter().map(|attitude| (attitude.heel, attitude.stable)).collect()
    };
    for power in [-90, 90] {
        let scale = DAffine2::from_scale(DVec2::splat(2f64.powi(power)));
        assert_eq!(heels(scale), heels(DAffine2::IDENTITY));
    }
    let far = heels(DAffine2::from_translation(dvec2(5e13, -3e13)));
    assert_attitudes(&uniform(&hull, 0.375), &far, 1e-12);
}

/// Checks that the arm has, all the way round, the sign that the attitudes imply.
fn assert_none_missed(found: &Attitudes, steps: u32, arm: impl Fn(f64) -> f64) {
    for heel in (0..steps).map(|step| TAU * (f64::from(step) + 0.37) / f64::from(steps) - PI) {
        let before = found.iter().rfind(|it| it.heel < heel).or(found.last()).unwrap();
        let arm = arm(heel);
        assert!(arm.abs() < 1e-11 || (arm > 0.0) == before.stable, "{arm} at {heel}: {found:#?}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_attitude_balances_and_none_is_missed(
        ring in stars(), ballast in points(0.05), density in 0.01..0.99,
    ) {
        let hull = Polygon::new(&ring).unwrap();
        let (center, area) = (hull.centroid() + ballast, density * hull.area());
        let float = |heel| textbook_float(&ring, center, area, heel);
        let found = equilibria(&hull, center, area).unwrap();
        for attitude in &found {
            let [before, after] = [-1e-9, 1e-9].map(|step| float(attitude.heel + step)[0]);
            prop_assert!(before * after < 0.0 && attitude.stable == (after > 0.0));
            let [_, draft, elevation] = float(attitude.heel);
            assert_near(attitude.draft, draft, 1e-10);
            assert_near(attitude.elevation, elevation, 1e-10);
            assert_near(attitude.metacentric_height, (after - before) / 2e-9, 1e-3);
        }
        assert_none_missed(&found, 60, |heel| float(heel)[0]);
    }

    /// Just under or over the metacentre, a weight balances with a second attitude close by.
    #[test]
    fn an_attitude_is_found_beside_its_twin(
        ring in stars(), density in 0.01..0.99, heel in -3.0..3f64, power in -5.0..-2.0, stable: bool,
    ) {
        let hull = Polygon::new(&ring).unwrap();
        let area = density * hull.area();
        let arm = |heel| textbook_float(&ring, DVec2::ZERO, area, heel)[0];
        let slope = (arm(heel + 1e-6) - arm(heel - 1e-6)) / 2e-6;
        let margin = 10f64.powf(power) * if stable { 1.0 } else { -1.0 };
        let center = DVec2::from_angle(-heel).rotate(dvec2(-arm(heel), slope - margin));
        let found = equilibria(&hull, center, area).unwrap();
        prop_assert!(found.iter().any(|it| (it.heel - heel).abs() < 1e-8 && it.stable == stable));
    }

    /// Tiles give holes, gaps, parts that touch, and waterlines along edges.
    #[test]
    fn none_is_missed_on_a_grid(tiles in 1..=u16::MAX, sixteenths in 0..=16u8) {
        let tile = |i: u8| {
            let corner = dvec2(f64::from(i % 4), f64::from(i / 4));
            [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|offset| corner + offset)
        };
        let chosen = (0..16).filter(|i| tiles >> i & 1 == 1);
        let hull = Polygon::from_parts(chosen.map(|i| [tile(i)])).unwrap();
        let area = hull.area().min(f64::from(sixteenths));
        let found = equilibria(&hull, hull.centroid(), area).unwrap();
        assert_none_missed(&found, 200, |heel| {
            righting_arm(&hull, hull.centroid(), area, heel).unwrap()
        });
    }
}
