//! The waterline, the righting arm and the metacentric height.

use planimeter::glam::{DAffine2, Vec2, vec2};
use planimeter::hydrostatics::{equilibria, metacentric_height, righting_arm, waterline};

use super::*;

#[test]
fn a_box_follows_the_wall_sided_formula() {
    // Light and deep, so that both the wet part and the dry part get to be the smaller.
    for draft in [2.0, 4.0, 6.0] {
        let (barge, radius) = (centered_box(12., 8.), 12.0 / draft);
        let initial = radius - (4.0 - draft / 2.0);
        for heel in [-0.3, 0.0, 1e-9, 0.1, 0.3f64] {
            let (sin, cos, tan) = (heel.sin(), heel.cos(), heel.tan());
            let arm = sin * (initial + radius * tan * tan / 2.0);
            let slope = cos * initial + radius * tan * tan * (cos / 2.0 + 1.0 / cos);
            assert_near(righting_arm(&barge, [0., 0.], 12. * draft, heel).unwrap(), arm, 1e-13);
            let height = metacentric_height(&barge, [0., 0.], 12. * draft, heel).unwrap();
            assert_near(height, slope, 1e-12);
        }
    }
}

#[test]
fn weight_to_the_right_turns_the_body_clockwise() {
    assert_eq!(righting_arm(&centered_box(4., 2.), [0.5, 0.], 4., 0.), Ok(0.5));
}

#[test]
fn a_positive_heel_dips_the_left_side() {
    let water = waterline(&centered_box(4., 2.), 4., 0.25).unwrap();
    assert_near(water.signed_distance([-2., 0.]), -2.0 * 0.25f64.sin(), 1e-14);
}

#[test]
fn a_catamaran_counts_both_hulls_and_not_the_gap() {
    // I = 2·(1/12 + 2²), A = 2 and BG = 1.
    let height = metacentric_height(&Polygon::new(CATAMARAN).unwrap(), [2.5, 1.5], 2., 0.);
    assert_near(height.unwrap(), 37. / 12., 1e-14);
}

#[test]
fn an_outrigger_turns_about_the_center_of_its_chords() {
    let parts =
        [[[0., 0.], [3., 0.], [3., 2.], [0., 2.]], [[7., 0.], [8., 0.], [8., 2.], [7., 2.]]];
    // The centre is at x = 3, so I = 27/12 + 3·1.5² + 1/12 + 4.5² = 88/3. A = 4 and BG = 0.
    let height = metacentric_height(&Polygon::from_rings(parts).unwrap(), [3., 0.5], 4., 0.);
    assert_near(height.unwrap(), 22. / 3., 1e-14);
}

#[test]
fn a_submerged_body_hangs_from_its_centroid() {
    let hull = centered_box(4., 2.);
    assert_near(righting_arm(&hull, [0., -0.5], 8., 1.).unwrap(), 0.5 * 1f64.sin(), 1e-15);
    assert_near(metacentric_height(&hull, [0., -0.5], 8., 1.).unwrap(), 0.5 * 1f64.cos(), 1e-15);
}

#[test]
fn a_weightless_body_stands_on_its_lowest_point() {
    let hull = centered_box(4., 2.);
    assert_eq!(righting_arm(&hull, [0.5, 0.], 0., 0.), Ok(0.5));
    let on_a_corner = 2.0 * 0.5f64.cos() - 0.5f64.sin();
    for area in [0.0, 1e-300, 1e-40] {
        assert_near(righting_arm(&hull, [0., 0.], area, 0.5).unwrap(), on_a_corner, 1e-14);
    }
}

#[test]
fn distance_from_the_origin_costs_nothing() {
    let (near, shift) = (Polygon::new(CATAMARAN).unwrap(), dvec2(3e12, -7e11));
    let far = near.transformed(DAffine2::from_translation(shift)).unwrap();
    for call in [righting_arm, metacentric_height] {
        let expected = call(&near, dvec2(2., 1.), 3.3, 0.2).unwrap();
        assert_near(call(&far, dvec2(2., 1.) + shift, 3.3, 0.2).unwrap(), expected, 1e-12);
    }
}

#[test]
fn single_precision_rounds_once() {
    let barge = Polygon::rectangle(vec2(9994., 0.), vec2(10006., 8.)).unwrap();
    let arm = 0.25f64.sin() * (1.0 + 1.5 * 0.25f64.tan().powi(2));
    assert_eq!(righting_arm(&barge, vec2(1e4, 4.), 48., 0.25), Ok(arm as f32));
    // Its area rounds up, yet asking for that area does not sink it.
    let hull = Polygon::rectangle(Vec2::ZERO, vec2(0.1, 0.1)).unwrap();
    assert!(f64::from(hull.area()) > hull.as_f64().area());
    assert_eq!(righting_arm(&hull, hull.centroid(), hull.area(), 1.), Ok(0.));
}

#[test]
fn bad_arguments_are_named() {
    let hull = centered_box(4., 2.);
    let sinks = Error::Sinks { displaced_area: 9., whole: 8. };
    assert_eq!(waterline(&hull, 9., 0.), Err(sinks));
    assert_eq!(equilibria(&hull, [0., 0.], 9.), Err(sinks));
    assert!(sinks.to_string().contains("sinks"));
    assert_blames(waterline(&hull, 1., f64::INFINITY), "heel");
    assert_blames(equilibria(&hull, [0., 0.], f64::NAN), "displaced_area");
    for call in [righting_arm, metacentric_height] {
        assert_eq!(call(&hull, DVec2::ZERO, 9., 0.), Err(sinks));
        assert_blames(call(&hull, DVec2::ZERO, -1., 0.), "displaced_area");
        assert_blames(call(&hull, DVec2::ZERO, 1., f64::NAN), "heel");
        assert_blames(call(&hull, DVec2::MAX, 1., 0.), "center_of_mass");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_arm_and_its_slope_match_the_textbook(
        ring in stars(), center in points(0.5), density in 0.02..0.98, heel in -7.0..7.0,
    ) {
        let hull = Polygon::new(&ring).unwrap();
        let area = density * hull.area();
        let arm = |heel| textbook_float(&ring, center, area, heel)[0];
        assert_near(righting_arm(&hull, center, area, heel).unwrap(), arm(heel), 1e-11);
        let slope = (arm(heel + 1e-6) - arm(heel - 1e-6)) / 2e-6;
        assert_near(metacentric_height(&hull, center, area, heel).unwrap(), slope, 1e-6);
        let elevation = waterline(&hull, area, heel).unwrap().signed_distance(center);
        assert_near(elevation, textbook_float(&ring, center, area, heel)[2], 1e-11);
    }
}
