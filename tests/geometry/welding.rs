//! Shapes that were meant to touch do, and shapes that were not stay as they are.

use approx::assert_relative_eq;
use planimeter::glam::{DAffine2, DVec2, dvec2};
use planimeter::{Error, FillRule, HalfPlane, Polygon, Vertex, Window, section, strategy};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common;
use crate::common::{assert_valid, config, grid, knife};

/// Asserts the numbers of parts and holes, and the area and perimeter to some roundings.
#[track_caller]
fn assert_region<V: Vertex>(
    polygon: &Polygon<V>,
    counts: [usize; 2],
    area: impl Into<f64>,
    perimeter: impl Into<f64>,
) {
    let (area, perimeter) = (area.into(), perimeter.into());
    assert_valid(polygon);
    assert_eq!([polygon.outlines().count(), polygon.holes().count()], counts, "{polygon:?}");
    let rounding = 16.0 * common::rounding(polygon);
    assert_relative_eq!(polygon.area().into(), area, epsilon = rounding * perimeter);
    let corners = polygon.vertices().len() as f64;
    assert_relative_eq!(polygon.perimeter().into(), perimeter, epsilon = rounding * corners);
}

in_both_precisions! {
    type Affine = <V as Vertex>::Affine;

    fn plate(x: S, y: S, width: S, height: S) -> Vec<V> {
        [[x, y], [x + width, y], [x + width, y + height], [x, y + height]].map(V::from).into()
    }

    fn pose() -> impl Strategy<Value = Affine> {
        let shift = prop_oneof![Just([0.0 as S; 2]), [-9.0..9.0 as S, -9.0..9.0 as S], [-300.0..300.0 as S, -300.0..300.0 as S]];
        (0.0..6.3 as S, shift).prop_map(|(angle, shift)| Affine::from_angle_translation(angle, shift.into()))
    }

    fn posed(pose: Affine, ring: &[V]) -> Vec<V> {
        ring.iter().map(|&vertex| pose.transform_point2(vertex)).collect()
    }

    fn girder(d: S, tf: S, b: S, tw: S) -> [[Vec<V>; 1]; 3] {
        [[plate(0., 0., b, tf)], [plate((b - tw) / 2., tf, tw, d - 2. * tf)], [plate(0., d - tf, b, tf)]]
    }

    proptest! {
        #![proptest_config(config(500))]

        #[test]
        fn three_plates_make_a_girder(d in 2000..12000, tf in 50..400, unit in prop_oneof![Just(10.0 as S), Just(1e4 as S)]) {
            let [d, tf, b, tw] = [d, tf, 1651, 79].map(|tenths: i32| tenths as S / unit);
            let beam = Polygon::from_parts(girder(d, tf, b, tw)).unwrap();
            let area = 2. * b * tf + tw * (d - 2. * tf);
            assert_region(&beam, [1, 0], area, 4. * b + 2. * d - 2. * tw);
            for level in [tf, d - tf, tf + (d - 2. * tf)].into_iter().flat_map(|y| [y.next_down(), y, y.next_up()]) {
                for plane in [HalfPlane::below(level), HalfPlane::above(level)] {
                    assert_relative_eq!(section::cut(&beam, plane).width, tw, max_relative = 99. * S::EPSILON);
                }
            }
        }

        #[test]
        fn butted_plates_may_be_turned_first(pose in pose()) {
            let tee = [plate(-3., 0., 6., 0.5), plate(-0.2, -4., 0.4, 4.)].map(|ring| posed(pose, &ring));
            for tee in [Polygon::from_parts(tee.iter().map(|ring| [ring])), Polygon::from_rings(&tee)] {
                let tee = tee.unwrap();
                assert_region(&tee, [1, 0], 4.6, 21.);
                let junction = HalfPlane::through(pose.transform_point2(V::X * -3.), pose.transform_point2(V::X * 3.));
                assert_relative_eq!(section::cut(&tee, junction.unwrap()).width, 0.4, epsilon = 1e4 * S::EPSILON);
            }
            let walls = [plate(0., 0., 3., 1.), plate(3., 0., 1., 2.), plate(1., 2., 3., 1.), plate(0., 1., 1., 2.)];
            let tube = Polygon::from_parts(walls.map(|ring| [posed(pose, &ring)])).unwrap();
            assert_region(&tube, [1, 1], 10., 20.);
        }

        #[test]
        fn a_hole_that_touches_an_edge_may_be_turned_first(pose in pose(), size in prop_oneof![Just(1.0 as S), Just(0.01 as S)]) {
            let outline = posed(pose, &plate(-7., 0., 10., 4.));
            let tip = posed(pose, &[V::ZERO, V::new(3., 4.) * size / 2., V::new(-3., 4.) * size / 2.]);
            let (touching, wide) = (Polygon::with_holes(&outline, [tip]).unwrap(), Into::<f64>::into(size));
            assert_region(&touching, [1, 1], 40. - 3. * wide * wide, 28. + 8. * wide);
            prop_assert_eq!(touching.vertices().len(), 8);
            let notched = Polygon::with_holes(&outline, [posed(pose, &plate(0., 0., size, size))]).unwrap();
            assert_region(&notched, [1, 0], 40. - wide * wide, 28. + 2. * wide);
        }

        #[test]
        fn a_tiling_may_be_turned_first(drawing in grid::mosaic(), pose in pose()) {
            let survey = grid::survey(&drawing, None).unwrap();
            let ring = |ring: &Vec<grid::Point>| posed(pose, &Vec::from_iter(ring.iter().map(|p| V::new(p[0] as S, p[1] as S))));
            let turned = Polygon::from_parts(drawing.iter().map(|part| part.iter().map(ring)));
            match grid::build::<V>(&drawing) {
                Ok(exact) => assert_region(&turned.unwrap(), [survey.parts, exact.holes().count()], survey.area, survey.perimeter),
                Err(_) => prop_assert_eq!(survey.parts, 0),
            }
        }

        #[test]
        fn a_shapes_own_clip_is_a_notch(x in 0.5..2.0 as S, y in 3.0..5.0 as S) {
            let wedge = Polygon::new([[0., 0.], [10., 6.], [-10., 6.]]).unwrap();
            for (x, y) in [(1., 4.), (x, y)] {
                let bite = wedge.clip_to(&Window::rectangle([x, 0.], [20., y]).unwrap()).unwrap();
                let bitten = Polygon::with_holes(wedge.vertices(), bite.rings()).unwrap();
                let (width, height) = (Into::<f64>::into(y / 0.6 - x), Into::<f64>::into(y - 0.6 * x));
                let perimeter = 20. + 2. * 136f64.sqrt() + width + height - width.hypot(height);
                assert_region(&bitten, [1, 0], 60. - width * height / 2., perimeter);
            }
        }

        #[test]
        fn pieces_glue_back_together(
            whole in prop_oneof![strategy::convex::<V>(), strategy::perforated::<V>(), strategy::comb::<V>()],
            cuts in vec((0.0..6.3 as S, [0.2..0.8 as S, 0.2..0.8 as S]), 1..5),
            knife in knife(),
        ) {
            let [least, greatest] = whole.bounds();
            let planes = cuts.into_iter().map(|(angle, share)| HalfPlane::new(least + (greatest - least) * V::from(share), V::from_angle(angle)).unwrap());
            let pieces = planes.chain([knife.across(&whole).0]).fold(vec![whole.clone()], |pieces, plane| {
                pieces.iter().flat_map(|piece| <[_; 2]>::from(piece.split(plane))).flatten().collect()
            });
            let glued = Polygon::from_parts(pieces.iter().flat_map(Polygon::rings_by_part)).unwrap();
            assert_region(&glued, [1, whole.holes().count()], whole.area(), whole.perimeter());
        }
    }

    #[test]
    fn real_overlaps_and_crossings_are_refused() {
        for depth in [0.5, 1e-3, 32. * S::EPSILON] {
            let overlap = [[plate(0., 0., 1., 1.)], [plate(0.25, 1. - depth, 0.5, 1.)]];
            let error = Polygon::from_parts(&overlap).unwrap_err();
            assert!(matches!(error, Error::Crossing { .. }) && error.to_string().contains("Polygon::welded"));
        }
        let sunk = [[plate(-1e8, -1e8, 2e8, 1e8)], [plate(0., -0.25, 1., 1.)]];
        assert!(Polygon::from_parts(sunk).is_err());
    }

    #[test]
    fn a_real_overlap_is_named_rather_than_a_rounding() {
        let [bottom, web, top] = girder(609.6, 12.7, 200., 8.);
        let Err(Error::Overlap { edge, .. }) = Polygon::from_parts([bottom, web, top, [plate(190., 1., 2., 2.)]]) else { panic!() };
        assert_eq!(edge.part, 3);
    }

    #[test]
    fn slivers_gaps_and_small_parts_survive() {
        let (gap, far) = (32. * S::EPSILON, 0.125 / S::EPSILON);
        let pair = [[plate(0., 0., 1., 1.)], [plate(1. + gap, 0., 1., 1.)]];
        for third in [plate(5., 5., 1., 1.), plate(far, far, 2., 2.), plate(-far, -far, 2. * far, far - 0.25)] {
            let parts: Vec<_> = pair.iter().cloned().chain([[third]]).collect();
            assert!(Polygon::from_parts(&parts).unwrap().rings().eq(parts.iter().flatten()));
        }
        let sliver = [V::ONE, V::splat(3.), V::new(2., (2.0 as S).next_up())];
        assert_eq!(Polygon::new(sliver).unwrap().area(), 2. * S::EPSILON);
        let wall = 2. * S::EPSILON;
        let tube = Polygon::with_holes(plate(0., 0., 1., 1.), [plate(wall, wall, 1. - 2. * wall, 1. - 2. * wall)]);
        assert_relative_eq!(tube.unwrap().area(), 4. * wall * (1. - wall), epsilon = 0.0);
    }

    #[test]
    fn welding_scales_exactly() {
        let turn = Affine::from_angle(0.7);
        let at = |scale: S| Polygon::from_parts(girder(304.8, 15.9, 200., 8.).map(|[ring]| {
            [posed(turn, &ring).into_iter().map(move |vertex| vertex * scale)]
        })).unwrap();
        for scale in [0.125 / 4096., 4096.] {
            assert!(at(1.).vertices().iter().map(|&vertex| vertex * scale).eq(at(scale).vertices().iter().copied()));
        }
    }

    #[test]
    fn a_callers_tolerance_closes_gaps_and_takes_threads() {
        for step in 0..200 {
            let (turn, slip) = (Affine::from_angle(0.1 * step as S), 1e-4 * step as S);
            let plates = [[posed(turn, &plate(0., 0., 1., 1.))], [posed(turn, &plate(slip, 1.009, 1., 1.))]];
            assert_eq!(Polygon::welded(&plates, 0.008).unwrap().parts().count(), 2);
            let joined = Polygon::welded(&plates, 0.01).unwrap();
            assert_valid(&joined);
            assert_relative_eq!(joined.perimeter(), 6., epsilon = 0.07);
        }
        let dumbbell = [[0., 0.], [3., 0.], [3., 1.], [2., 1.], [2., 0.001], [1., 0.001], [1., 1.], [0., 1.]];
        assert_region(&Polygon::<V>::welded([[dumbbell]], 0.01).unwrap(), [2, 0], 1.999, 7.998 + 2. * (1f64.hypot(0.001) - 1.));
        assert_eq!(Polygon::<V>::welded([[dumbbell]], 9.), Err(Error::ZeroArea));
        for tolerance in [-1., S::NAN, S::INFINITY] {
            assert!(matches!(Polygon::<V>::welded([[dumbbell]], tolerance), Err(Error::InvalidArgument { .. })));
        }
    }

    #[test]
    fn crossing_rings_move_nothing_else() {
        let far = 1e-3 / S::EPSILON;
        let (speck, nested) = (plate(0.1, 0.1, 1e-6, 1e-6), [plate(3., 0.1, 3.3, 3.3), plate(4.1, 1.1, 0.7, 0.7)]);
        let bow_tie = [[0., 0.], [2., 2.], [2., 0.], [1., 1.5], [0., 2.]].map(|p| V::from(p) * 8. + far).to_vec();
        for distant in [plate(far, far, 8., 8.), bow_tie] {
            let rings = [&speck, &nested[0], &nested[1], &distant];
            for (rule, holes) in [(FillRule::EvenOdd, 1), (FillRule::NonZero, 0)] {
                let filled = Polygon::from_crossing_rings(rings, rule).unwrap();
                assert_valid(&filled);
                assert!(filled.rings().take(2).eq([&speck, &nested[0]]) && filled.holes().count() == holes);
                assert!(distant.iter().all(|vertex| filled.vertices().contains(vertex)));
            }
        }
    }

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn whatever_a_scribble_fills_is_valid(drawing in grid::scribble(), pose in pose(), is_even_odd: bool) {
            let rule = if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
            let rings = |pose: Affine| drawing.iter().flatten().map(move |ring| {
                ring.iter().map(move |p| pose.transform_point2(V::new(p[0] as S, p[1] as S)))
            });
            let areas = [Affine::IDENTITY, pose].map(|pose| {
                let filled = Polygon::from_crossing_rings(rings(pose), rule);
                filled.inspect(assert_valid).map_or(0., |filled| filled.area())
            });
            assert_relative_eq!(areas[0], areas[1], epsilon = 1e5 * S::EPSILON);
        }
    }
}

#[test]
fn narrowing_refuses_to_change_the_shape() {
    let plate = |x: f64, y: f64, width: f64, height: f64| {
        [[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
            .map(|p| DVec2::from(p) + 5e6)
    };
    for (outline, hole) in [
        (plate(0., 0., 1., 1.), plate(0.35, 0.35, 0.3, 0.3)),
        (plate(0., 0., 200., 200.), plate(50.35, 50.35, 0.3, 0.3)),
        (plate(0., 0., 200., 200.), plate(0.3, 0.3, 199.4, 199.4)),
    ] {
        let plot = Polygon::with_holes(outline, [hole]).unwrap();
        assert_eq!(plot.as_f32(), Err(Error::Distorted));
        let nearby = plot.transformed(DAffine2::from_translation(DVec2::splat(-5e6))).unwrap();
        let single = nearby.as_f32().unwrap();
        assert_relative_eq!(f64::from(single.area()), plot.area(), max_relative = 1e-4);
        let back = DAffine2::from_translation(DVec2::splat(5e6)).as_affine2();
        assert_eq!(single.transformed(back), Err(Error::Distorted));
    }
    let field = Polygon::with_holes(plate(0.1, 0.1, 900., 900.), [plate(99.1, 99.1, 50., 50.)]);
    assert_region(&field.unwrap().as_f32().unwrap(), [1, 1], 807_500., 3800.);
}

#[test]
fn a_wall_of_turned_bricks_is_one_part() {
    let turn = DVec2::from_angle(0.3);
    let brick = |index: u32| {
        let (column, row) = (f64::from(index % 60), f64::from(index / 60));
        let corner = dvec2(0.3 * column + 0.15 * (row % 2.), 0.1 * row);
        [[[0., 0.], [0.3, 0.], [0.3, 0.1], [0., 0.1]].map(|p| turn.rotate(corner + DVec2::from(p)))]
    };
    let wall = Polygon::from_parts((0..3600).map(brick)).unwrap();
    assert_region(&wall, [1, 0], 108., 2. * (18. + 6. + 59. * 0.15));
}
