//! Cuts by a line: the classic ring, true pieces, chords and kept edges.

use approx::assert_abs_diff_eq;
use planimeter::glam::{DAffine2, DVec2, dvec2};
use planimeter::{HalfPlane, Polygon, Vertex, ring, strategy};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common;
use crate::common::exact::Shape;
use crate::common::{Knife, config, grid, knife, rounded, rounding, size, wide};

fn length<V: Vertex>(edges: impl IntoIterator<Item = [V; 2]>) -> f64 {
    edges.into_iter().map(|[a, b]| wide(a).distance(wide(b))).sum()
}

/// Splits, and splits each piece again, checking at each step that the pieces make the whole.
fn shatter<V: Vertex>(whole: &Polygon<V>, knives: &[Knife], rounding: f64) {
    let [knife, others @ ..] = knives else { return };
    let (plane, _) = knife.across(whole);
    let (kept, rest) = whole.split(plane);
    for (piece, side) in [(&kept, plane), (&rest, plane.flipped())] {
        let mut vertices = piece.iter().flat_map(Polygon::vertices);
        assert!(vertices.all(|vertex| side.signed_distance(vertex).into() <= 4.0 * rounding));
    }
    let pieces: Vec<_> = [kept, rest].iter().flatten().flat_map(Polygon::parts).collect();

    let (origin, size) = (wide(whole.vertices()[0]), size(whole));
    let raw = |piece: &Polygon<V>| {
        let m = piece.moments().as_f64();
        let (area, arm) = (m.area(), m.centroid_from(origin) / size);
        let second = [m.iyy(), m.ixx(), m.ixy()].map(|moment| moment / (size * size));
        let DVec2 { x, y } = arm;
        [
            area,
            area * x,
            area * y,
            second[0] + area * x * x,
            second[1] + area * y * y,
            second[2] + area * x * y,
        ]
    };
    // A vertex within four roundings of the line is taken as on it, which moves its edges as far.
    let allowed = 4.0 * rounding * length(whole.edges()) + 1e-11 * raw(whole)[0];
    for (index, expected) in raw(whole).into_iter().enumerate() {
        let total: f64 = pieces.iter().map(|piece| raw(piece)[index]).sum();
        assert_abs_diff_eq!(total, expected, epsilon = allowed);
    }
    for piece in pieces.iter().take(6) {
        assert!(piece.edges().all(|[a, b]| a != b));
        shatter(piece, others, rounding);
    }
}

in_both_precisions! {
    proptest! {
        #![proptest_config(config(150))]

        #[test]
        fn pieces_of_pieces_make_the_whole(polygon in strategy::polygon::<V>(), knives in vec(knife(), 5)) {
            shatter(&polygon, &knives, rounding(&polygon));
        }

        #[test]
        fn turned_mosaics_survive_cuts_along_their_seams(drawing in grid::mosaic(), angle in 0.0..6.3 as S, knives in vec(knife(), 4)) {
            let Ok(polygon) = grid::build::<V>(&drawing) else { return Err(TestCaseError::reject("refused")) };
            let turned = polygon.transformed(<V as Vertex>::Affine::from_angle(angle)).unwrap();
            shatter(&turned, &knives, rounding(&turned));
        }

        #[test]
        fn pieces_match_brute_force(
            drawing in prop_oneof![grid::mosaic(), grid::scribble()],
            knives in vec([grid::point(), grid::point()], 3),
        ) {
            let Ok(polygon) = grid::build::<V>(&drawing) else { return Err(TestCaseError::reject("refused")) };
            for ends in knives.into_iter().filter(|[a, b]| a != b) {
                let [from, to] = ends.map(|point| point.map(|value| value as S));
                let plane = HalfPlane::through(from, to).unwrap();
                let survey = grid::survey(&drawing, Some(ends)).unwrap();
                survey.assert_matches(polygon.clip(plane).as_ref());

                let chords = polygon.chords(plane);
                let boundary = length(chords.clone()) + length(polygon.clipped_edges(plane));
                assert_abs_diff_eq!(boundary, survey.perimeter, epsilon = 1e-4);
                let along = |point: &V| point.dot(V::from(from) - V::from(to));
                prop_assert!(chords.iter().flatten().map(along).is_sorted());
                let mirrored: Vec<_> = polygon.chords(plane.flipped()).iter().rev().map(|&[a, b]| [b, a]).collect();
                prop_assert_eq!(chords, mirrored);
            }
        }

        #[test]
        fn vertices_come_through_and_cut_points_are_shared(polygon in strategy::perforated::<V>(), share in 0.1..0.9 as S, angle in 0.0..6.3 as S) {
            let [least, greatest] = polygon.bounds();
            let plane = HalfPlane::new(least.lerp(greatest, share), V::from_angle(angle)).unwrap();
            let (Some(kept), Some(rest)) = polygon.split(plane) else { return Err(TestCaseError::reject("refused")) };
            for vertex in polygon.vertices() {
                let side = if plane.contains(vertex) { &kept } else { &rest };
                prop_assert!(side.vertices().contains(vertex));
            }
            for (one, other) in [(&kept, &rest), (&rest, &kept)] {
                prop_assert!(one.vertices().iter().all(|v| polygon.vertices().contains(v) || other.vertices().contains(v)));
            }
        }

        #[test]
        fn a_cut_point_depends_on_its_edge_alone(polygon in strategy::comb::<V>(), knife in knife()) {
            let (plane, _) = knife.across(&polygon);
            let ends: Vec<_> = polygon.clipped_edges(plane).flatten().collect();
            for side in [plane, plane.flipped()] {
                let mut out = Vec::new();
                ring::clip(polygon.vertices(), side, &mut out);
                let pieces = polygon.clip(side);
                let all = out.iter().chain(pieces.iter().flat_map(Polygon::vertices));
                for cut in all.filter(|vertex| !polygon.vertices().contains(vertex)) {
                    prop_assert!(ends.contains(cut), "{cut} is not among {ends:?}");
                }
            }
        }

        #[test]
        fn the_classic_ring_is_right_to_its_rounding(polygon in strategy::polygon::<V>(), knife in knife()) {
            let ((plane, line), outline) = (knife.across(&polygon), polygon.outlines().next().unwrap());
            let mut out = vec![V::NAN; 3];
            ring::clip(outline, plane, &mut out);
            let area = |shape: Shape| shape.figures().map_or(0.0, |figures| figures.area);
            let allowed = rounding(&polygon) * length(polygon.edges());
            let exact = area(Shape::from_rings([outline]).clipped(&line));
            assert_abs_diff_eq!(area(Shape::from_rings([&out[..]])), exact, epsilon = allowed);
            prop_assert!(exact > 0.0 || out.is_empty());
            prop_assert!((0..out.len()).all(|i| out[i] != out[(i + 1) % out.len()]));
            let mut remaining = out.iter();
            let mut inside = outline.iter().filter(|&&vertex| line.side(wide(vertex)).is_le());
            prop_assert!(out.is_empty() || inside.all(|vertex| remaining.any(|v| v == vertex)));
        }
    }

    fn comb(teeth: u32) -> Vec<V> {
        let tooth = |i| [[0., 1.], [0., 5.], [3., 5.], [3., 1.]].map(|[x, y]| dvec2(4. * f64::from(i) + x, y));
        (0..teeth).flat_map(tooth).chain([dvec2(4. * f64::from(teeth), 0.), DVec2::ZERO]).map(rounded).collect()
    }

    #[test]
    fn a_comb_of_a_thousand_teeth_gives_a_thousand_parts_with_their_holes() {
        let hole = |i: u32| {
            let corners = [[1., 3.], [2., 3.], [1., 4. + f64::from(i % 4) / 4.]];
            corners.map(|[x, y]| rounded::<V>(dvec2(4. * f64::from(i) + x, y)))
        };
        let polygon = Polygon::with_holes(comb(1000), (0..1000).rev().map(hole)).unwrap();
        let teeth = polygon.clip(HalfPlane::above(2.)).unwrap();
        assert_eq!((teeth.parts().count(), polygon.chords(HalfPlane::above(2.)).len()), (1000, 1000));
        for tooth in teeth.parts() {
            let index = (tooth.bounds()[0].x / 4.) as u32;
            assert_eq!(tooth.area(), 8.5 - (index % 4) as S / 8.);
            assert!(tooth.holes().flatten().all(|vertex| hole(index).contains(vertex)));
        }
    }

    #[test]
    fn edges_along_the_line_belong_to_one_side() {
        let (outline, mut out) = (comb(2), Vec::new());
        let polygon = Polygon::new(&outline).unwrap();
        for (plane, keeps_all) in [(HalfPlane::below(5.), true), (HalfPlane::above(5.), false), (HalfPlane::below(0.), false)] {
            ring::clip(&outline, plane, &mut out);
            assert_eq!(out, if keeps_all { &outline[..] } else { &[] });
            assert_eq!(polygon.clip(plane).as_ref(), keeps_all.then_some(&polygon));
            assert_eq!(ring::clipped_moments(&outline, plane).is_some(), keeps_all);
            assert_eq!(polygon.clipped_edges(plane).count(), if keeps_all { outline.len() } else { 0 });
            assert!(polygon.chords(plane).is_empty());
        }
    }
}

#[test]
fn a_plane_in_a_bodys_frame_cuts_as_in_the_world() {
    let body = Polygon::new([[0., 0.], [4., 0.], [4., 1.], [1., 1.], [1., 3.], [0., 3.]]).unwrap();
    // A quarter turn, doubled, so that the world's vertices are exact.
    let pose = DAffine2::from_cols_array(&[0., 2., -2., 0., 1e6, -3.]);
    let water = HalfPlane::new([1e6, 0.], [0.25, 1.]).unwrap();
    let line = common::exact::Line::new(water.point(), water.normal());
    let exact = Shape::of(&body.transformed(pose).unwrap()).clipped(&line).figures().unwrap();
    let local = body.clipped_moments(water.in_frame(pose).unwrap()).unwrap();
    exact.assert_matches(local.transformed(pose).unwrap());
}

#[test]
fn a_small_body_outlives_a_thread_that_rounding_turns_inside_out() {
    // A square of side 0.001, with a thread 2e-9 wide and a thousand times as long.
    let thread = [[0.001, 0.0005], [1., 0.0005], [0.4, 0.0005 + 1e-9], [0.001, 0.0005 + 2e-9]];
    let mut outline = [&[[0., 0.], [0.001, 0.]][..], &thread].concat();
    outline.extend([[0.001, 0.001], [0., 0.001]]);
    let polygon = Polygon::new(outline).unwrap();
    for angle in (1..200).map(|i| 0.03 * f64::from(i)) {
        let rounded = polygon.transformed(DAffine2::from_angle(angle)).unwrap().as_f32().unwrap();
        assert_abs_diff_eq!(rounded.area(), 1e-6, epsilon = 1e-7);
        assert!(rounded.moment_of_inertia(1.) > 0.);
    }
}

#[test]
fn extreme_planes_and_rings_give_no_nan() {
    let square = Polygon::rectangle([-1., -1.], [1., 1.]).unwrap();
    for scale in [f64::MAX, f64::MIN_POSITIVE, 5e-324] {
        let plane = HalfPlane::new([0., 0.], [scale, scale]).unwrap();
        assert_eq!(square.clipped_moments(plane).unwrap().area(), 2.);
        assert_abs_diff_eq!(plane.signed_distance([1., 1.]), 2f64.sqrt(), epsilon = 1e-15);
    }
    assert_eq!(square.clip(HalfPlane::below(f64::INFINITY)).as_ref(), Some(&square));
    assert_eq!(square.clip(HalfPlane::below(f64::NAN)), None);
    assert_eq!(square.clip(HalfPlane::above(f64::NAN)), None);
    assert!(
        HalfPlane::new([0., 0.], [0., 0.]).is_err()
            && HalfPlane::through([1., 2.], [1., 2.]).is_err()
    );

    let (vast, mut out): (Vec<_>, _) =
        (square.vertices().iter().map(|&v| v * f64::MAX).collect(), vec![]);
    ring::clip(&vast, HalfPlane::new([0., 0.], [3., 7.]).unwrap(), &mut out);
    assert!(out.len() == 4 && out.iter().all(|vertex| vertex.is_finite()));
    assert_eq!((ring::moments(&vast), ring::signed_area(&vast)), (None, f64::INFINITY));
    let spoilt = [DVec2::ZERO, DVec2::X, DVec2::NAN, DVec2::Y];
    assert_eq!(
        (ring::moments(&spoilt), ring::clipped_moments(&spoilt, HalfPlane::below(0.5))),
        (None, None)
    );
    assert!(ring::signed_area(&spoilt).is_nan());
}
