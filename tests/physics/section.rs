//! Section properties, against closed forms.

use approx::assert_relative_eq;
use planimeter::glam::{DAffine2, DVec2, dvec2, vec2};
use planimeter::section::{Cut, cut, elastic_moduli, plastic_modulus, plastic_neutral_axis};
use planimeter::{Error, HalfPlane, Polygon};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A 5 × 1 flange on a 1 × 3 web: A = 8, cy = 11/4 and I = 61/6.
const TEE: [[f64; 2]; 8] =
    [[2., 0.], [3., 0.], [3., 3.], [5., 3.], [5., 4.], [0., 4.], [0., 3.], [2., 3.]];

/// Checks the tee, however it has been turned and moved.
fn check_tee(pose: DAffine2, up: DVec2) {
    let tee = Polygon::new(TEE.map(|point| pose.transform_point2(point.into()))).unwrap();
    let moduli = elastic_moduli(&tee, up).unwrap();
    let axis = plastic_neutral_axis(&tee, up).unwrap();
    let web = cut(&tee, HalfPlane::new(pose.transform_point2(dvec2(0., 2.)), up).unwrap());
    for (found, expected) in [
        (moduli.second_moment, 61. / 6.),
        (moduli.top, 122. / 15.),
        (moduli.bottom, 122. / 33.),
        (moduli.min(), 122. / 33.),
        (axis.signed_distance(pose.translation), -3.2),
        (plastic_modulus(&tee, up).unwrap(), 6.8),
        (plastic_modulus(&tee, -up).unwrap(), 6.8),
        (web.first_moment, 3.5),
        (web.width, 1.),
    ] {
        assert_relative_eq!(found, expected, max_relative = 1e-12);
    }
}

#[test]
fn a_tee_has_its_textbook_properties_wherever_it_lies() {
    check_tee(DAffine2::IDENTITY, DVec2::Y);
    check_tee(DAffine2::from_translation(dvec2(7e13, -2e14)), DVec2::Y);
    for length in [1e-300, 1e300] {
        check_tee(DAffine2::IDENTITY, DVec2::Y * length);
    }
}

#[test]
fn a_square_bends_about_its_diagonal() {
    let square = Polygon::rectangle(vec2(1e6, 1e6), vec2(1e6 + 6., 1e6 + 6.)).unwrap();
    let root = |factor: f64| (factor * 2f64.sqrt()) as f32;
    assert_eq!(elastic_moduli(&square, [1., 1.]).unwrap().min(), root(18.));
    assert_eq!(plastic_modulus(&square, [1., 1.]), Ok(root(36.)));
    let diagonal = cut(&square, HalfPlane::new(square.centroid(), [1., 1.]).unwrap());
    assert_eq!(diagonal, Cut { first_moment: root(18.), width: root(6.) });
}

#[test]
fn a_slanting_width_keeps_its_digits_far_from_the_origin() {
    let corner = dvec2(1e12, 1e12);
    let square = Polygon::rectangle(corner, corner + 1.0).unwrap();
    let width = cut(&square, HalfPlane::new(corner, [-1., 3.]).unwrap()).width;
    assert_relative_eq!(width, 10f64.sqrt() / 3., max_relative = 1e-14);
}

#[test]
fn a_cut_under_a_flange_is_as_wide_as_the_web() {
    let tee = Polygon::new(TEE).unwrap();
    for plane in [HalfPlane::below(3.), HalfPlane::above(3.)] {
        assert_relative_eq!(cut(&tee, plane).first_moment, 3.75, max_relative = 1e-14);
        assert_eq!(cut(&tee, plane).width, 1.);
    }
    for level in [f64::MIN, -1., 0., 4., 9., f64::INFINITY, f64::NAN] {
        assert_eq!(cut(&tee, HalfPlane::below(level)), Cut { first_moment: 0., width: 0. });
    }
}

#[test]
fn the_first_moment_keeps_its_digits_near_a_face() {
    let (bar, skin) = (Polygon::rectangle([0., 0.], [1., 1.]).unwrap(), 2f64.powi(-40));
    let found = cut(&bar, HalfPlane::below(1.0 - skin)).first_moment;
    assert_relative_eq!(found / skin, (1.0 - skin) / 2.0, max_relative = 1e-12);
}

#[test]
fn two_flanges_need_no_web() {
    let flange = |y: f64| [[0., y], [4., y], [4., y + 1.], [0., y + 1.]];
    let pair = Polygon::from_rings([flange(0.), flange(9.)]).unwrap();
    assert_eq!(plastic_neutral_axis(&pair, DVec2::Y).unwrap().point().y, 1.);
    assert_relative_eq!(plastic_modulus(&pair, DVec2::Y).unwrap(), 36., max_relative = 1e-14);
}

#[test]
fn elastic_moduli_allocate_nothing() {
    let bar = Polygon::regular(vec2(0., 0.), 1., 500).unwrap();
    let counted = allocation_counter::measure(|| assert!(elastic_moduli(&bar, [0., 1.]).is_ok()));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let tee = Polygon::new(TEE).unwrap();
    for normal in [DVec2::ZERO, DVec2::NAN, DVec2::INFINITY] {
        for error in [elastic_moduli(&tee, normal).err(), plastic_modulus(&tee, normal).err()] {
            assert!(matches!(error, Some(Error::InvalidArgument { name: "normal", .. })));
        }
    }
}

#[test]
fn a_slanted_plate_keeps_twelve_digits() {
    // Its sides run along (4, 3) and (−3, 4), so every vertex is exact.
    for bits in [3, 17, 30, 45] {
        let (along, across) = (DVec2::new(4., 3.), DVec2::new(-3., 4.) * 0.5f64.powi(bits));
        let corners = [DVec2::ZERO, along, along + across, across].map(|corner| corner + 1.);
        let (plate, t) = (Polygon::new(corners).unwrap(), 5. * 0.5f64.powi(bits));
        let moduli = elastic_moduli(&plate, [-3., 4.]).unwrap();
        let middle = HalfPlane::new(corners[0] + across / 2., [-3., 4.]).unwrap();
        for (actual, exact) in [
            (moduli.second_moment, 5. * t * t * t / 12.),
            (moduli.top, 5. * t * t / 6.),
            (moduli.bottom, 5. * t * t / 6.),
            (plastic_modulus(&plate, [-3., 4.]).unwrap(), 5. * t * t / 4.),
            (cut(&plate, middle).first_moment, 5. * t * t / 8.),
        ] {
            approx::assert_relative_eq!(actual, exact, epsilon = 0., max_relative = 1e-12);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_direction_works(angle in -4.0..4.0, x in -9.0..9.0, y in -9.0..9.0) {
        let pose = DAffine2::from_angle_translation(angle, dvec2(x, y));
        check_tee(pose, pose.matrix2.y_axis);
    }
}
