//! Results stay exactly valid, however often they are cut, turned and stored.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use planimeter::glam::DVec2;
use planimeter::{Error, HalfPlane, Polygon, Vertex, Window, strategy};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common;
use crate::common::{Knife, assert_valid, config, grid, knife, rounding};

fn area<V: Vertex>(piece: &Polygon<V>) -> f64 {
    piece.moments().as_f64().area()
}

/// Whole cells of a 7 by 7 image, which often meet at corners.
fn mask() -> impl Strategy<Value = grid::Drawing> {
    vec(prop::bool::weighted(0.7), 49).prop_map(|pixels| {
        let cell = |i: i64| [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| [i % 7 + x, i / 7 + y]);
        (0..49).filter(|&i| pixels[i as usize]).map(|i| vec![cell(i).to_vec()]).collect()
    })
}

/// Splits a polygon, checks both sides, and returns the larger.
fn split<V: Vertex>(whole: &Polygon<V>, knife: &Knife) -> Option<Polygon<V>> {
    let (plane, _) = knife.across(whole);
    // The line moves by up to the tolerance, and welding moves an edge by as much again.
    let allowed = 8.0 * rounding(whole) * whole.perimeter().into();
    let sides = <[_; 2]>::from(whole.split(plane));
    for (side, plane) in sides.iter().zip([plane, plane.flipped()]) {
        let exact = whole.clipped_moments(plane).map_or(0.0, |moments| moments.as_f64().area());
        assert_abs_diff_eq!(side.as_ref().map_or(0.0, area), exact, epsilon = allowed);
        for piece in side.iter().flat_map(Polygon::parts).chain(side.clone()) {
            assert_valid(&piece);
        }
    }
    let total: f64 = sides.iter().flatten().map(area).sum();
    assert_abs_diff_eq!(total, area(whole), epsilon = allowed);
    sides.into_iter().flatten().max_by(|a, b| area(a).total_cmp(&area(b)))
}

in_both_precisions! {
    type Affine = <V as Vertex>::Affine;

    fn u() -> Polygon<V> {
        Polygon::new([[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]]).unwrap()
    }

    fn tiling() -> impl Strategy<Value = Polygon<V>> {
        prop_oneof![grid::mosaic(), mask()].prop_filter_map("empty", |drawing| grid::build(&drawing).ok())
    }

    proptest! {
        #![proptest_config(config(40))]

        #[test]
        fn tilings_stay_valid_for_dozens_of_generations(
            mut polygon in tiling(),
            steps in vec((prop::option::of(0.0..6.3 as S), [-3.0..3.0 as S, -3.0..3.0 as S], knife()), 36),
        ) {
            for (angle, shift, knife) in steps {
                if let Some(angle) = angle {
                    let turned = polygon.transformed(Affine::from_angle_translation(angle, shift.into()));
                    // Only a piece that is down to its last few digits may be refused.
                    let allowed = 8.0 * (rounding(&polygon) + 9.0 * common::epsilon::<V>()) * Into::<f64>::into(polygon.perimeter());
                    let Ok(turned) = turned else {
                        prop_assert!(area(&polygon) < 100.0 * allowed, "{turned:?}");
                        break;
                    };
                    assert_valid(&turned);
                    assert_abs_diff_eq!(area(&turned), area(&polygon), epsilon = allowed);
                    polygon = turned;
                }
                polygon = split(&polygon, &knife).expect("one side has area");
                let theirs = geo_types::MultiPolygon::<S>::from(&polygon);
                prop_assert!(Polygon::try_from(&theirs).map_or_else(|error| error == Error::Unrepresentable, |back| back == polygon));
            }
        }
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn hostile_shapes_give_valid_pieces(polygon in strategy::polygon::<V>(), knives in vec(knife(), 3)) {
            knives.iter().try_fold(polygon, |polygon, knife| split(&polygon, knife));
        }

        #[test]
        fn windows_give_valid_pieces(polygon in tiling(), angle in 0.0..6.3 as S, picks in [0..999usize, 0..999, 0..999]) {
            let turned = polygon.transformed(Affine::from_angle(angle)).unwrap();
            let window = Window::new(picks.map(|pick| turned.vertices()[pick % turned.vertices().len()]));
            prop_assume!(window.is_ok());
            let (piece, moments) = (turned.clip_to(window.as_ref().unwrap()), turned.moments_in(&window.unwrap()));
            piece.iter().for_each(assert_valid);
            assert_abs_diff_eq!(piece.map_or(0., |p| p.area()), moments.map_or(0., |m| m.area()), epsilon = 2e3 * S::EPSILON);
        }

        #[test]
        fn the_same_cut_twice_takes_nothing(
            polygon in prop_oneof![strategy::convex::<V>(), strategy::star::<V>(), strategy::perforated::<V>()],
            knife in knife(),
        ) {
            let (plane, _) = knife.across(&polygon);
            for piece in polygon.clip(plane).iter().flat_map(Polygon::parts) {
                prop_assert_eq!(piece.split(plane), (Some(piece.clone()), None));
                prop_assert!(piece.is_convex() || !polygon.is_convex());
            }
        }

        #[test]
        fn a_posed_u_parts_with_both_arms(angle in 0.0..6.3 as S) {
            let pose = Affine::from_angle_translation(angle, V::new(5., 2.));
            let [from, to] = [V::new(-1., 1.), V::new(4., 1.)].map(|point| pose.transform_point2(point));
            let by_normal = HalfPlane::new(from, pose.transform_vector2(V::NEG_Y)).unwrap();
            for (shape, plane) in [
                (u(), HalfPlane::through(from, to).unwrap().in_frame(pose).unwrap()),
                (u(), by_normal.in_frame(pose).unwrap()),
                (u().transformed(pose).unwrap(), HalfPlane::above(1.).in_frame(pose.inverse()).unwrap()),
            ] {
                let (arms, base) = shape.split(plane);
                let areas: Vec<_> = arms.iter().chain(&base).flat_map(Polygon::parts).map(|part| part.area()).collect();
                prop_assert_eq!(areas.len(), 3);
                areas.iter().zip([2., 2., 3.]).for_each(|(&area, exact)| assert_relative_eq!(area, exact, max_relative = 32. * S::EPSILON));
            }
        }
    }

    proptest! {
        #![proptest_config(config(12))]

        #[test]
        fn a_window_of_many_sides_cuts_as_its_sides_do(polygon in tiling(), center in [0..7u8, 0..7], radius in 1..4u8, angle in prop::option::of(0.0..6.3 as S)) {
            let turn = Affine::from_angle(angle.unwrap_or(0.));
            let disc = Polygon::regular(turn.transform_point2(V::from(center.map(S::from))), S::from(radius), 600).unwrap();
            let (polygon, window) = (polygon.transformed(turn).unwrap(), Window::try_from(disc).unwrap());
            let mut sides = window.polygon().edges().map(|[a, b]| HalfPlane::through(a, b).unwrap());
            let (piece, stepwise) = (polygon.clip_to(&window), sides.try_fold(polygon.clone(), |piece, side| piece.clip(side)));
            piece.iter().for_each(assert_valid);
            let areas = [piece.map(|p| p.area()), polygon.moments_in(&window).map(|m| m.area())];
            for actual in areas {
                assert_abs_diff_eq!(actual.unwrap_or(0.), stepwise.as_ref().map_or(0., Polygon::area), epsilon = 2e3 * S::EPSILON);
            }
        }
    }

    #[test]
    fn a_cut_past_a_reflex_corner_does_not_cross_itself() {
        let (left, right) = u().split(HalfPlane::through([0.8, 1.3], [1.6, 0.1]).unwrap());
        let pieces = [left, right].map(Option::unwrap);
        pieces.iter().for_each(assert_valid);
        assert_relative_eq!(pieces[0].area(), 59. / 12., max_relative = 8. * S::EPSILON);
        assert_relative_eq!(pieces[1].area(), 25. / 12., max_relative = 8. * S::EPSILON);
    }

    #[test]
    fn holes_go_to_the_piece_around_them() {
        for (side, area) in [(2., 38. / 3.), (0.5, 197. / 12.)] {
            let outline = [[0., 0.], [4., 0.], [4., 2.], [6., 5.], [6., 6.], [0., 6.]];
            let square = vec![[1., 1.], [1. + side, 1.], [1. + side, 1. + side], [1., 1. + side]];
            let shape = Polygon::<V>::with_holes(outline, [vec![[4., 2.], [4., 5.], [5., 5.]], square]).unwrap();
            let (plane, window) = (HalfPlane::below(4.), Window::rectangle([-1., -1.], [9., 4.]).unwrap());
            assert_relative_eq!(shape.moments_in(&window).unwrap().area(), area, max_relative = 4. * S::EPSILON);
            for piece in [shape.clip(plane), shape.split(plane.flipped()).1, shape.clip_to(&window)].map(Option::unwrap) {
                assert_valid(&piece);
                assert_relative_eq!(piece.area(), area, max_relative = 4. * S::EPSILON);
                let holed = piece.parts().find(|part| part.holes().count() == 1).unwrap();
                assert_eq!(holed.area(), 16. - side * side);
            }
        }
    }

    #[test]
    fn a_sliver_along_the_line_goes_to_one_side() {
        let sliver = Polygon::new([V::ONE, V::splat(3.), V::new(2., (2.0 as S).next_up())]).unwrap();
        let (kept, rest) = sliver.split(HalfPlane::through(V::ONE, V::new(3., (3.0 as S).next_up())).unwrap());
        assert_eq!(kept.xor(rest), Some(sliver));
    }

    #[test]
    fn a_slit_under_the_tolerance_closes_once_it_parts_two_pieces() {
        let lip = (1.0 as S).next_up();
        let clasp = [[0., 0.], [5., 0.], [5., 3.], [2., 3.], [2., lip], [3., lip], [3., 2.], [4., 2.], [4., 1.], [0., 1.]];
        let clasp = Polygon::<V>::new(clasp).unwrap();
        let jaws = clasp.clip(HalfPlane::new([3.5, 0.], [1., 0.]).unwrap()).unwrap();
        assert_valid(&jaws);
        assert_eq!((clasp.vertices().len(), jaws.parts().count()), (10, 1));
    }

    #[test]
    fn detail_near_the_origin_outlives_a_vast_rings_rounding() {
        let far = 1. / S::EPSILON;
        let ground = [[-far, -far], [far, -far], [far, 0.], [1., 0.], [1., 1.], [0., 1.], [0., 0.], [-far, 0.]];
        assert_eq!(Polygon::<V>::new(ground).unwrap().clip(HalfPlane::above(0.5)).unwrap().area(), 0.5);
    }
}

#[test]
fn a_small_window_keeps_its_digits_on_vast_ground() {
    let (level, slope) = ([1., 0.], [1., 0.75]);
    for (rise, area) in [(level, 0.5), (slope, 0.5)].map(|(edge, area)| (DVec2::from(edge), area)) {
        let ground = [rise * 1e15, -rise * 1e15, DVec2::NEG_ONE * 1e15, DVec2::new(1e15, -1e15)];
        let ground = Polygon::new(ground).unwrap();
        let square = Window::rectangle([-0.5, -0.5], [0.5, 0.5]).unwrap();
        let diamond = Window::new([[0.5, 0.], [0., 1.], [-0.5, 0.], [0., -1.]]).unwrap();
        for window in [square, diamond] {
            assert_relative_eq!(ground.clip_to(&window).unwrap().area(), area, epsilon = 1e-15);
            assert_relative_eq!(ground.moments_in(&window).unwrap().area(), area, epsilon = 1e-15);
        }
    }
}
