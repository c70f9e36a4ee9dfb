//! Central moments of any order, Hu's invariants, and polynomial densities.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use planimeter::glam::{DAffine2, DVec2, dvec2, ivec2};
use planimeter::{CentralMoments, Error, HalfPlane, Polygon, quadrature, strategy};
use proptest::prelude::*;

use crate::common::exact::Shape;
use crate::common::{config, rounded, wide};

in_both_precisions! {
    fn assert_keeps_its_bound(polygon: &Polygon<V>, central: &CentralMoments, powers: impl IntoIterator<Item = (usize, usize)>) {
        let moments = polygon.moments().as_f64();
        let reach = polygon.bounds().map(|corner| moments.centroid_from(wide(corner)).abs());
        let reach = reach[0].max(reach[1]);
        for (p, q) in powers {
            let bound = (p + q + 1) as f64 * 1e-12 * moments.area() * reach.x.powi(p as i32) * reach.y.powi(q as i32);
            assert_abs_diff_eq!(central.get(p, q).unwrap(), Shape::of(polygon).central_moment(p, q), epsilon = bound);
        }
    }

    proptest! {
        #![proptest_config(config(60))]

        #[test]
        fn central_moments_keep_their_bound(polygon in strategy::polygon::<V>(), order in prop_oneof![Just(3), 3..=12usize], pick: usize) {
            let central = polygon.central_moments(order);
            prop_assume!(central != Err(Error::Unrepresentable) && polygon.vertices().len() < 200);
            let (central, moments) = (central.unwrap(), polygon.moments().as_f64());
            let p = pick % (order + 1);
            assert_keeps_its_bound(&polygon, &central, [(p, order - p), (p % 4, 3 - p % 4)]);
            let low = [(0, 0), (1, 0), (0, 1), (2, 0), (1, 1), (0, 2)].map(|(p, q)| central.get(p, q).unwrap());
            prop_assert_eq!(low, [moments.area(), 0., 0., moments.iyy(), moments.ixy(), moments.ixx()]);
            prop_assert_eq!((central.get(order, 1), central.get(usize::MAX, 2)), (None, None));
        }
    }

    #[test]
    fn long_rings_and_slivers_keep_their_digits() {
        // Every vertex is exactly on a rectangle or on its shear, whose moments are known.
        for (steps, shear) in [(1, 0.), (4096, 0.), (1, 4096.), (64, 4096.)] {
            let sides = (0..steps).map(|i| dvec2(2. * f64::from(i) / f64::from(steps) - 1., -0.5));
            let outline = sides.clone().chain([dvec2(1., -0.5)]).chain(sides.map(|p| -p)).chain([dvec2(-1., 0.5)]);
            let polygon = Polygon::new(outline.map(|p| rounded::<V>(dvec2(p.x + 64., p.y + shear * p.x)))).unwrap();
            let central = polygon.central_moments(CentralMoments::MAX_ORDER).unwrap();
            for p in [4, 8, 12] {
                assert_relative_eq!(central.get(p, 0).unwrap(), 2. / (p + 1) as f64, max_relative = 1e-13);
            }
            assert_relative_eq!(central.get(3, 1).unwrap(), 0.4 * shear, epsilon = 1e-13, max_relative = 1e-13);
        }
    }

    #[test]
    fn the_third_order_of_short_rings_keeps_its_bound_however_thin() {
        let mut rng = fastrand::Rng::with_seed(3);
        for (count, thinness) in [3, 4, 9, 32, 33].into_iter().flat_map(|n| (0..12).map(move |t| (n, t))) {
            let pose = DAffine2::from_scale_angle_translation(dvec2(1., 0.5f64.powi(thinness)), 0.8, dvec2(3., -2.));
            let spoke = |i| DVec2::from_angle(std::f64::consts::TAU * f64::from(i) / f64::from(count)) * (0.5 + rng.f64());
            let polygon = Polygon::new((0..count).map(spoke).map(|p| rounded::<V>(pose.transform_point2(p)))).unwrap();
            assert_keeps_its_bound(&polygon, &polygon.central_moments(3).unwrap(), (0..4).map(|q| (3 - q, q)));
        }
    }

    #[test]
    fn a_polynomial_density_agrees_with_quadrature() {
        let shape = Polygon::with_holes([[1., 0.], [5., 1.], [3., 2.], [4., 5.], [0., 3.]], [[[1., 2.], [2., 2.], [2., 3.]]] as [[[S; 2]; 3]; 1]).unwrap();
        for terms in [&[(2., 0, 0)][..], &[(1., 0, 0), (0.5, 1, 0), (-0.125, 0, 1)], &[(3., 2, 1), (1., 0, 3), (1., 2, 1)], &[(1., 4, 6)]] {
            let density = |at: DVec2| terms.iter().map(|&(c, p, q): &(S, usize, usize)| wide(V::splat(c)).x * at.x.powi(p as i32) * at.y.powi(q as i32)).sum();
            let numeric = quadrature::extrapolated(&shape.as_f64(), 128, density).unwrap();
            assert!(shape.moments_with_density(terms).unwrap().as_f64().relative_difference(numeric.moments) < 1e-6);
        }
    }

    #[test]
    fn a_density_is_exact_far_from_the_origin() {
        // (x − s)² on a 3 × 2 plate that starts at s.
        let s: S = 4096.;
        let plate = Polygon::rectangle([s, 0.], [s + 3., 2.]).unwrap();
        let body = plate.moments_with_density(&[(1., 2, 0), (-2. * s, 1, 0), (s * s, 0, 0)]).unwrap().as_f64();
        let figures = [body.area(), body.centroid_from([4096., 0.]).x, body.iyy(), body.ixx()];
        assert_relative_eq!(figures[..], [18., 2.25, 6.075, 6.][..], max_relative = 1e-13);
    }

    #[test]
    fn bad_orders_and_densities_are_refused() {
        let plate = Polygon::<V>::rectangle([0., 0.], [3., 2.]).unwrap();
        assert!(matches!(plate.central_moments(13), Err(Error::InvalidArgument { name: "order", .. })));
        assert_eq!(plate.central_moments(2).unwrap().hu(), None);
        for terms in [(S::NAN, 0, 0), (1., 6, 5), (1., usize::MAX, 1)] {
            assert!(matches!(plate.moments_with_density(&[terms]), Err(Error::InvalidArgument { name: "terms", .. })));
        }
        assert!(matches!(plate.moments_with_density(&[(1., 0, 0), (-1., 1, 0)]), Err(Error::InvalidDensity { .. })));
        assert!(matches!(plate.moments_with_density(&[(2., 0, 0), (-3., 1, 0), (1., 2, 0)]), Err(Error::InvalidDensity { .. })));
        assert!(matches!(plate.moments_with_density(&[]), Err(Error::InvalidArgument { name: "terms", .. })));
        // Zero along one side, but for rounding.
        assert!(plate.moments_with_density(&[(0.3, 0, 0), (-0.1, 1, 0)]).is_ok());
    }
}

#[test]
fn powers_out_of_range_are_refused() {
    for side in [1e-25, 1e25] {
        let square = Polygon::rectangle([0., 0.], [side, side]).unwrap();
        assert_eq!(square.central_moments(12), Err(Error::Unrepresentable));
        assert_relative_eq!(
            square.central_moments(4).unwrap().get(4, 0).unwrap() / f64::powi(side, 6),
            1. / 80.,
            max_relative = 1e-13
        );
    }
}

#[test]
fn hu_invariants_tell_only_a_mirror() {
    let flag =
        Polygon::new([ivec2(0, 0), ivec2(1, 0), ivec2(1, 3), ivec2(4, 5), ivec2(0, 7)]).unwrap();
    let hu = |scale: DVec2| {
        let moved =
            flag.transformed(DAffine2::from_scale_angle_translation(scale, 0.8, dvec2(90., -7.)));
        moved.unwrap().central_moments(3).unwrap().hu().unwrap()
    };
    let mut expected = flag.central_moments(5).unwrap().hu().unwrap();
    assert_relative_eq!(hu(dvec2(3., 3.))[..], expected[..], max_relative = 1e-11);
    expected[6] *= -1.;
    assert!(expected[6].abs() > 1e-6);
    assert_relative_eq!(hu(dvec2(-0.1, 0.1))[..], expected[..], max_relative = 1e-10);
}

#[test]
fn the_second_moment_about_any_axis() {
    // A triangle has b·h³/12 about each side.
    let triangle = Polygon::new([(5_000_000, 0), (5_000_004, 0), (5_000_000, 3)]).unwrap();
    for [a, b] in triangle.edges() {
        let expected = a.distance(b) * (12. / a.distance(b)).powi(3) / 12.;
        assert_relative_eq!(
            triangle.moments().second_moment_about(HalfPlane::through(a, b).unwrap()),
            expected,
            max_relative = 1e-13
        );
    }
}

#[test]
fn any_integers_spell_a_contour() {
    let expected = Polygon::new([[0f64, 0.], [200., 0.], [0., 3.]]).unwrap();
    assert_eq!(Polygon::new([[0u8, 0], [200, 0], [0, 3]]).unwrap(), expected);
    assert_eq!(Polygon::new([(0u32, 0), (200, 0), (0, 3)]).unwrap(), expected);
    assert_eq!(Polygon::new([[0usize, 0], [200, 0], [0, 3]].iter()).unwrap(), expected);
    assert_eq!(Polygon::new([[0, 0], [200, 0], [0, 3]]).unwrap().centroid().y, 1.);
    let far = Polygon::rectangle([(1i64 << 53) - 1, -3], [1i64 << 53, 0]).unwrap();
    assert_eq!(far.area(), 3.);
}
