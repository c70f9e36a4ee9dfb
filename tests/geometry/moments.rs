//! What is read from `Moments`, and their algebra.

use std::f64::consts::{FRAC_PI_2, PI};

use approx::assert_relative_eq;
use planimeter::glam::{DAffine2, DMat2, DVec2, dvec2};
use planimeter::{Error, Moments, Polygon, strategy};
use proptest::prelude::*;

use crate::common;
use crate::common::config;
use crate::common::exact::{Figures, Shape};

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_turned_plank_has_its_own_axes(angle in -1.57..1.57) {
        let plank = Polygon::rectangle([-3., -1.], [3., 1.]).unwrap();
        let moments = plank.transformed(DAffine2::from_angle(angle)).unwrap().moments();
        let (axes, ellipse) = (moments.principal_axes(), moments.equivalent_ellipse());
        let actual = [axes.min, axes.max, axes.angle, ellipse.semi_major, ellipse.semi_minor, ellipse.angle];
        assert_relative_eq!(actual[..], [4., 36., angle, 12f64.sqrt(), (4f64 / 3.).sqrt(), angle], epsilon = 1e-13);
        assert_relative_eq!(moments.inertia_tensor() * axes.long_axis(), 4. * DVec2::from_angle(angle), epsilon = 1e-13);
        assert_relative_eq!(axes.short_axis(), DVec2::from_angle(angle + FRAC_PI_2), epsilon = 1e-13);
    }

    #[test]
    fn regular_polygons_have_angle_zero(sides in 3..50usize, angle in 0.0..6.3) {
        let turned = Polygon::regular([1., 2.], 3., sides).unwrap().transformed(DAffine2::from_angle(angle));
        prop_assert_eq!(turned.unwrap().moments().principal_axes().angle, 0.);
    }

    #[test]
    fn taking_away_holes_leaves_the_plate(plate in strategy::perforated::<DVec2>()) {
        let mut rings = plate.rings().map(|ring| Polygon::new(ring).unwrap().moments());
        let outline = rings.next().unwrap();
        let rest = rings.try_fold(outline, |rest, hole| rest.checked_sub(hole));
        Figures::of(&plate).assert_matches(rest.unwrap());
        prop_assert_eq!(outline.checked_sub(outline), Err(Error::ImpossibleMoments));
    }

    #[test]
    fn sums_keep_their_digits_far_away(polygon in strategy::far_away::<DVec2>()) {
        let shifted: Vec<_> = polygon.vertices().iter().map(|&v| v + common::size(&polygon)).collect();
        let Ok(shifted) = Polygon::new(shifted) else { return Err(TestCaseError::reject("refused")) };
        let mut sum = polygon.moments();
        sum += shifted.moments();
        Shape::from_rings(polygon.rings().chain(shifted.rings())).figures().unwrap().assert_matches(sum);
    }
}

#[test]
fn a_right_triangle_has_its_textbook_figures() {
    let moments = Polygon::new([[0., 0.], [6., 0.], [0., 3f64]]).unwrap().moments();
    assert_relative_eq!(moments, Moments::new(9., [2., 1.], 4.5, 18., -4.5).unwrap());
    assert_relative_eq!(moments.inertia_tensor(), DMat2::from_cols_array(&[4.5, 4.5, 4.5, 18.]));
    assert_relative_eq!(moments.polar_about([0., 0.]), 6. * 3. * (36. + 9.) / 12.);
    assert_relative_eq!(moments.moment_of_inertia_about(2., [0., 0.]), 2. * (36. + 9.) / 6.);
    assert_relative_eq!(moments.radii_of_gyration(), dvec2(3., 6.) / 18f64.sqrt());
    assert_relative_eq!(moments.polar_radius_of_gyration(), 2.5f64.sqrt());
    assert_relative_eq!(
        moments.weighted(4.).unwrap().mass_properties(0.5),
        moments.mass_properties(2.)
    );
}

#[test]
fn a_distant_body_turns_without_losing_its_place() {
    let speck = Polygon::rectangle([1e15f64, 0.], [1e15 + 1., 1.]).unwrap().moments();
    let sheared =
        speck.transformed(DAffine2::from_cols_array(&[1. + f64::EPSILON, 0., 0., 1., -1e15, 0.]));
    assert_relative_eq!(sheared.unwrap().centroid().x, 0.5 + 1e15 * f64::EPSILON, epsilon = 1e-15);
}

#[test]
fn impossible_requests_are_refused() {
    let disc = Moments::new(PI, [0., 0.], PI / 4., PI / 4., 0.).unwrap();
    for [area, ixx, iyy, ixy] in
        [[0., 1., 1., 0.], [1., -1., 1., 0.], [1., 1., 1., 1.1], [f64::NAN, 1., 1., 0.]]
    {
        assert_eq!(Moments::new(area, [0., 0.], ixx, iyy, ixy), Err(Error::ImpossibleMoments));
    }
    let outside = Moments::new(1., [9., 0.], 0., 0., 0.).unwrap();
    assert_eq!(disc.checked_sub(outside), Err(Error::ImpossibleMoments));
    assert!([0., -1., f64::NAN, f64::MAX].iter().all(|&weight| disc.weighted(weight).is_err()));
    assert_eq!(
        disc.transformed(DAffine2::from_scale(DVec2::splat(1e200))),
        Err(Error::Unrepresentable)
    );
    for scale in [1e-100, 1e-170] {
        assert_eq!(
            disc.transformed(DAffine2::from_scale(DVec2::splat(scale))),
            Err(Error::Unrepresentable)
        );
    }
    let distant = disc.transformed(DAffine2::from_translation(DVec2::splat(1e39))).unwrap();
    assert_eq!(
        (distant.as_f32(), disc.as_f32().map(|m| m.as_f64())),
        (Err(Error::Unrepresentable), Ok(disc))
    );
    assert_eq!(disc.moment_of_inertia_about(0., DVec2::MAX), 0.);
}
