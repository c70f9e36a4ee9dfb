//! The numeric path converges at its order, and refuses what it cannot do.

use approx::assert_relative_eq;
use planimeter::glam::{DVec2, dvec2};
use planimeter::{Error, Moments, Polygon, quadrature, strategy};
use proptest::prelude::*;

use crate::common;
use crate::common::config;
use crate::common::exact::Figures;

in_both_precisions! {
    proptest! {
        #![proptest_config(config(60))]

        #[test]
        fn spans_are_second_order_and_extrapolation_fourth(
            polygon in prop_oneof![strategy::star::<V>(), strategy::comb(), strategy::perforated(), strategy::far_away()],
        ) {
            // `moments` is held to the exact oracle in `accuracy.rs`.
            let error = |numeric: Moments<V>| numeric.as_f64().relative_difference(polygon.moments().as_f64());
            let [coarse, fine] = [16, 32].map(|steps| error(quadrature::spans(&polygon, steps, |_| 1.0).unwrap()));
            assert_relative_eq!(coarse / fine, 4.0, max_relative = 0.02);
            let [coarse, fine] = [4, 8].map(|steps| error(quadrature::extrapolated(&polygon, steps, |_| 1.0).unwrap().moments));
            prop_assert!(fine < coarse / 15.0 + 1e-13);
            prop_assert!(polygon.cross_check(4).unwrap().agrees());
        }

        #[test]
        fn the_grid_is_at_least_first_order(polygon in strategy::perforated::<V>(), steps in 20..200usize) {
            // Only cells that the boundary passes through can be counted wrongly.
            let cell = common::size(&polygon) / steps as f64;
            let allowed = cell * Into::<f64>::into(polygon.perimeter());
            let area = quadrature::grid(&polygon, steps, |_| 1.0).unwrap().as_f64().area();
            approx::assert_abs_diff_eq!(area, Figures::of(&polygon).area, epsilon = allowed);
        }
    }

    #[test]
    fn a_density_may_vanish_on_the_boundary() {
        let (wedge, plate) = (Polygon::new([V::ZERO, V::X, V::Y]).unwrap(), Polygon::rectangle([0., 0.], [0.7 as S, 0.3]).unwrap());
        for steps in 20..150 {
            for rule in [quadrature::grid, quadrature::spans] {
                let mass = |shape, density: fn(V) -> S| rule(shape, steps, density).unwrap().area();
                assert_relative_eq!(mass(&wedge, |p| 1. - p.x - p.y), 1. / 6., max_relative = 0.01);
                assert_relative_eq!(mass(&plate, |p| (0.7 - p.x).sqrt()), 0.2 * S::powf(0.7, 1.5), max_relative = 0.01);
            }
        }
        assert!(matches!(quadrature::spans(&wedge, 4, |_| -1e-30), Err(Error::InvalidDensity { .. })));
    }

    #[test]
    fn bad_steps_and_densities_are_errors() {
        let wedge = Polygon::new([V::ZERO, V::X, V::Y]).unwrap();
        for steps in [0, 65_536, usize::MAX] {
            let refusal = Err(Error::StepsOutOfRange { steps, limit: 65_535 });
            assert_eq!(quadrature::grid(&wedge, steps, |_| 1.0), refusal);
            assert_eq!(quadrature::spans(&wedge, steps, |_| 1.0), refusal);
            assert_eq!(wedge.cross_check(steps), Err(Error::StepsOutOfRange { steps, limit: 32_767 }));
        }
        for bad in [-1.0, S::NAN, S::INFINITY] {
            let density = |p: V| if p == V::X { bad } else { 1.0 };
            for result in [quadrature::grid(&wedge, 4, density), quadrature::spans(&wedge, 4, density)] {
                assert!(matches!(result, Err(Error::InvalidDensity { at: DVec2::X, .. })));
            }
        }
        assert_eq!(quadrature::spans(&wedge, 4, |_| 0.0), Err(Error::NoMass));
        assert_eq!(quadrature::spans(&Polygon::regular(V::ZERO, 9.0, 5).unwrap(), 4, |_| S::MAX), Err(Error::Unrepresentable));
    }
}

#[test]
fn uneven_density_matches_its_integrals() {
    // ∫ xᵃ yᵇ over this triangle is a! b! / (a + b + 2)!.
    let wedge = Polygon::new([DVec2::ZERO, DVec2::X, DVec2::Y]).unwrap();
    let exact = Moments::new(1. / 6., [0.5, 0.25], 1. / 160., 1. / 120., -1. / 240.).unwrap();
    let estimate = quadrature::extrapolated(&wedge, 64, |p| p.x).unwrap();
    assert_relative_eq!(estimate.moments, exact, max_relative = 1e-6);
    assert!(estimate.moments.relative_difference(exact) < estimate.error && estimate.error < 1e-3);
    assert_relative_eq!(
        quadrature::grid(&wedge, 1000, |p| p.x).unwrap(),
        exact,
        max_relative = 1e-2
    );
}

#[test]
fn the_grid_counts_the_boundary() {
    let plate = Polygon::rectangle([0.1, 0.2], [0.8, 0.5]).unwrap();
    for steps in [1, 3, 7, 49] {
        assert_relative_eq!(
            quadrature::grid(&plate, steps, |_| 1f64).unwrap().area(),
            0.21,
            max_relative = 1e-14
        );
    }
}

#[test]
fn a_thin_ell_fools_the_grid_but_not_the_spans() {
    let t = 0.031;
    let ell = Polygon::new([
        dvec2(0., 0.),
        dvec2(1., 0.),
        dvec2(1., t),
        dvec2(t, t),
        dvec2(t, 1.),
        dvec2(0., 1.),
    ])
    .unwrap();
    // Only the nodes on two sides are inside: 62 of weight 1/2, and three corners of 1/4.
    assert_relative_eq!(
        quadrature::grid(&ell, 32, |_| 1.).unwrap().area(),
        31.75 / 1024.,
        max_relative = 1e-14
    );
    assert_relative_eq!(
        quadrature::spans(&ell, 32, |_| 1.).unwrap().area(),
        t * (2. - t),
        max_relative = 1e-14
    );
}
