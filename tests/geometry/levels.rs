//! The line that cuts off a given area, windows and waves.

use approx::assert_abs_diff_eq;
use planimeter::glam::{DVec2, dvec2};
use planimeter::{Error, HalfPlane, Moments, Polygon, Vertex, Wave, Window, strategy};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::exact::{Figures, Line, Shape};
use crate::common::{config, grid, knife, rounded, rounding, size, wide};

/// A place in or near the polygon's bounds, and now and then far beyond them.
fn share() -> impl Strategy<Value = f64> {
    prop_oneof![5 => -0.2..1.2, 1 => -100.0..100.0, 1 => -1e9..1e9]
}

/// Compares the integrals of 1, p and |p|² about the polygon's first corner.
#[track_caller]
fn assert_sums_to<V: Vertex>(
    actual: Option<Moments<V>>,
    pieces: &[Figures],
    whole: &Polygon<V>,
    allowed: f64,
) {
    let (origin, size, actual) = (wide(whole.bounds()[0]), size(whole), actual.map(|m| m.as_f64()));
    let raw = |area: f64, arm: DVec2, polar: f64| {
        [
            area,
            area * arm.x / size,
            area * arm.y / size,
            (polar + area * arm.length_squared()) / (size * size),
        ]
    };
    let actual = actual.map_or([0.0; 4], |m| raw(m.area(), m.centroid_from(origin), m.polar()));
    // The oracle's own centroids are rounded.
    let allowed = allowed
        + 4.0 * actual[0] * f64::EPSILON * origin.length() / size * f64::from(!pieces.is_empty());
    for (index, actual) in actual.into_iter().enumerate() {
        let exact: f64 =
            pieces.iter().map(|f| raw(f.area, f.centroid - origin, f.ixx + f.iyy)[index]).sum();
        assert_abs_diff_eq!(actual, exact, epsilon = allowed);
    }
}

in_both_precisions! {
    proptest! {
        #![proptest_config(config(400))]

        #[test]
        fn the_level_keeps_the_area_asked_for(
            polygon in strategy::polygon::<V>(),
            knife in knife(),
            share in prop_oneof![0.0..1.0 as S, 0.0..1e-9 as S, Just(0.5 as S), (0.0..1e-6 as S).prop_map(|rest: S| 1.0 - rest)],
        ) {
            let (normal, area) = (knife.across(&polygon).0.normal(), polygon.area() * share);
            let plane = polygon.half_plane_for_area(normal, area).unwrap();
            prop_assert_eq!(plane.normal(), normal);
            // `clipped_moments` is held to the exact oracle in `accuracy.rs`.
            // It refuses a piece too thin to measure, but then the other side is not.
            let area_in = |plane| polygon.clipped_moments(plane).map(|m| m.as_f64().area());
            let whole = polygon.moments().as_f64().area();
            let kept = area_in(plane).unwrap_or_else(|| whole - area_in(plane.flipped()).unwrap());
            let asked = if area == polygon.area() { whole } else { Into::<f64>::into(area) };
            assert_abs_diff_eq!(kept, asked, epsilon = 1e-12 * whole);
        }

        #[test]
        fn none_and_all_touch_the_polygon(polygon in strategy::polygon::<V>(), knife in knife()) {
            let normal = knife.across(&polygon).0.normal();
            let none = polygon.half_plane_for_area(normal, 0.0).unwrap();
            let all = polygon.half_plane_for_area(normal, polygon.area()).unwrap();
            for plane in [none.flipped(), all] {
                prop_assert!(polygon.vertices().iter().all(|vertex| plane.contains(vertex)));
                prop_assert!(polygon.vertices().contains(&plane.point()));
            }
        }
    }

    proptest! {
        #![proptest_config(config(100))]

        #[test]
        fn windows_match_exact_clips(polygon in strategy::polygon::<V>(), corners in vec([share(), share()], 3)) {
            let [least, greatest] = polygon.bounds().map(wide);
            let corners = corners.into_iter().map(|share| rounded::<V>(least + (greatest - least) * DVec2::from(share)));
            let Ok(window) = Window::new(corners) else { return Err(TestCaseError::reject("refused")) };
            let sides = window.polygon().edges().map(|[a, b]| Line::through(wide(a), wide(b)));
            let exact = sides.fold(Shape::of(&polygon), |shape, side| shape.clipped(&side)).figures();
            let perimeter = Into::<f64>::into(polygon.perimeter());
            assert_sums_to(polygon.moments_in(&window), exact.as_slice(), &polygon, 1e-14 * size(&polygon) * perimeter);
            let piece = polygon.clip_to(&window).map(|piece| piece.moments());
            assert_sums_to(piece, exact.as_slice(), &polygon, 4.0 * rounding(&polygon) * perimeter);
        }

        #[test]
        fn waves_match_exact_strips(polygon in strategy::polygon::<V>(), knots in vec([share(), share()], 1..7)) {
            let [least, greatest] = polygon.bounds().map(wide);
            let mut points: Vec<V> = knots.into_iter().map(|share| rounded(least + (greatest - least) * DVec2::from(share))).collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            points.dedup_by_key(|point| point.x);
            let wave = Wave::new(&points).unwrap();

            let far = dvec2(1e10 * size(&polygon), 0.0);
            let mut knots: Vec<_> = points.iter().copied().map(wide).collect();
            knots.insert(0, knots[0] - far);
            knots.push(knots[knots.len() - 1] + far);
            let strips: Vec<_> = knots.windows(2).filter_map(|pair| {
                let sides = [Line::new(pair[0], -DVec2::X), Line::new(pair[1], DVec2::X), Line::through(pair[1], pair[0])];
                sides.iter().fold(Shape::of(&polygon), |shape, side| shape.clipped(side)).figures()
            }).collect();
            let allowed = 1e-14 * size(&polygon) * (Into::<f64>::into(polygon.perimeter()) + size(&polygon));
            assert_sums_to(polygon.moments_under(&wave), &strips, &polygon, allowed);

            let sides = [&wave, &wave.clone().flipped()].map(|side| polygon.moments_under(side));
            let both = sides.into_iter().flatten().reduce(|a, b| a + b);
            assert_sums_to(both, &[Figures::of(&polygon)], &polygon, allowed);
        }

        #[test]
        fn grid_cells_share_out_a_mosaic(drawing in grid::mosaic()) {
            let Ok(polygon) = grid::build::<V>(&drawing) else { return Err(TestCaseError::reject("refused")) };
            let cells = (0..16).map(|i| V::new((i % 4) as S, (i / 4) as S) * 1.5);
            let cells = cells.map(|corner| Window::rectangle(corner, corner + 1.5).unwrap());
            let total = cells.filter_map(|cell| polygon.moments_in(&cell)).reduce(|a, b| a + b);
            Figures::of(&polygon).assert_matches(total.unwrap());
        }
    }

    #[test]
    fn a_gap_is_found_though_the_callers_area_is_rounded() {
        for width in (1..200).map(|i| 0.1 * i as S) {
            let plate = |y: S| [[[0., 5. * y], [width, 5. * y], [width, 5.3 * y], [0., 5.3 * y]]];
            let (both, lower) = (Polygon::from_parts([plate(1.), plate(-1.)]).unwrap(), Polygon::from_parts([plate(-1.)]).unwrap());
            assert_eq!(both.half_plane_for_area([0., 1.], lower.area()).unwrap().point().y, -5.);
            assert_eq!(planimeter::section::plastic_neutral_axis(&both, [0., 1.]).unwrap().point().y, -5.);
        }
    }

    #[test]
    fn a_gap_gives_its_lowest_level() {
        let slab = |bottom: S| [[[0., bottom], [3., bottom], [3., bottom + 0.75], [0., bottom + 0.75]]];
        let stack = Polygon::from_parts([slab(9.), slab(0.), slab(2.)]).unwrap();
        for (normal, area, level) in [(1., 2.25, 0.75), (1., 4.5, 2.75), (-1., 2.25, 9.), (-1., 4.5, 2.), (7., 3., 2.25)] {
            assert_eq!(stack.half_plane_for_area([0., normal], area).unwrap().point().y, level);
        }
        for area in [-1e-30, 6.751, S::NAN] {
            assert!(matches!(stack.half_plane_for_area([0., 1.], area), Err(Error::AreaOutOfRange { .. })));
        }
        assert!(stack.half_plane_for_area([0., 0.], 1.).is_err());
    }
}

#[test]
fn a_gap_is_found_whichever_way_its_area_was_rounded() {
    let wedge = |bottom: f64| [[[0.1, bottom], [0.8, bottom + 0.3], [0.3, bottom + 0.7]]];
    let stack = Polygon::from_parts([wedge(5.), wedge(0.)]).unwrap();
    let area = Polygon::from_parts([wedge(0.)]).unwrap().area();
    for area in [area.next_down(), area, area.next_up()] {
        assert_eq!(stack.half_plane_for_area([0., 1.], area).unwrap().point().y, 0.7);
    }
}

#[test]
fn a_window_in_a_hole_or_beside_the_shape_holds_nothing() {
    let ring = |radius: f64| Polygon::regular([0.1, 0.2], radius, 7).unwrap();
    let tube = Polygon::with_holes(ring(3.).vertices(), [ring(2.).vertices()]).unwrap();
    for window in [Window::try_from(ring(1.3)), Window::rectangle([3.1, 0.], [4., 1.])] {
        let window = window.unwrap();
        assert_eq!((tube.moments_in(&window), tube.clip_to(&window)), (None, None));
    }
    assert_eq!(tube.clip_to(&ring(9.).try_into().unwrap()).as_ref(), Some(&tube));
    assert_eq!(Window::try_from(tube).unwrap_err(), Error::NotConvex);
}

#[test]
fn a_wave_wets_the_edges_under_it() {
    let raft = Polygon::rectangle([0., 0.], [8., 1.]).unwrap();
    let wave = Wave::new([[1., -1.], [3., 1.], [5., -1.], [8., 2.]]).unwrap();
    let wet =
        [[[2., 0.], [4., 0.]], [[6., 0.], [8., 0.]], [[8., 0.], [8., 1.]], [[8., 1.], [7., 1.]]];
    assert_eq!(raft.edges_under(&wave), wet.map(|edge| edge.map(DVec2::from)));
    assert_eq!(raft.moments_under(&wave).unwrap().area(), 2.5);
    assert_eq!([-9., 2., 99.].map(|x| wave.height_at(x)), [-1., 0., 2.]);

    let calm = Wave::new([[3., 0.25]]).unwrap();
    assert_eq!(
        raft.edges_under(&calm),
        raft.clipped_edges(HalfPlane::below(0.25)).collect::<Vec<_>>()
    );
    assert_eq!(raft.moments_under(&Wave::new([[3., 0.]]).unwrap()), None);
}

#[test]
fn wave_points_must_be_in_order() {
    let tidy = Wave::new([[0., 0.], [1., 2.], [3., 1.]]);
    assert_eq!(Wave::new([[3., 1.], [3., 1.], [1., 2.], [0., 0.]]), tidy);
    assert_eq!(Wave::new([[0., 0.], [2., 2.], [1., 1.]]), Err(Error::UnorderedWave { index: 2 }));
    assert!(Wave::<DVec2>::new([[0.; 2]; 0]).is_err() && Wave::new([[0., f64::NAN]]).is_err());
}

#[test]
fn a_step_in_a_wave_is_a_wall() {
    let plate = Polygon::rectangle([-9., 0.], [1., 1.]).unwrap();
    for foot in [0.5, 0.5f64.next_up()] {
        let wave = Wave::new([[0.5, 2.], [foot, 0.5]]).unwrap();
        assert_abs_diff_eq!(plate.moments_under(&wave).unwrap().area(), 9.75, epsilon = 1e-14);
        assert_abs_diff_eq!(
            plate.moments_under(&wave.flipped()).unwrap().area(),
            0.25,
            epsilon = 1e-14
        );
    }
}

#[test]
fn vast_windows_and_waves_cost_no_digits() {
    let plate = Polygon::rectangle([0.1, 0.2], [1.1, 1.2]).unwrap();
    for far in [1e3, 1e9, 1e15, 1e30] {
        let window = Window::new([[-far, -far], [far, -far], [far, far]]).unwrap();
        let wave = Wave::new([[-far, -far], [far, far]]).unwrap();
        for wet in [plate.moments_in(&window), plate.moments_under(&wave)] {
            assert_abs_diff_eq!(wet.unwrap().area(), 0.405, epsilon = 1e-14);
        }
    }
}

#[test]
fn a_window_that_only_touches_holds_nothing() {
    let cases = [
        ([[0., 6.], [6., 0.], [6., 3.]], [[0., 2.], [4., 1.], [4., 2.]]),
        ([[4., 6.], [2., 2.], [6., 2.]], [[6., 3.], [7., 7.], [5., 4.]]),
    ];
    for (shape, window) in cases {
        let (shape, window) = (Polygon::new(shape).unwrap(), Window::new(window).unwrap());
        assert_eq!((shape.clip_to(&window), shape.moments_in(&window)), (None, None));
    }
}

#[test]
fn a_square_in_a_window_of_many_sides_is_a_disc_less_four_segments() {
    let window = Window::try_from(Polygon::regular(DVec2::ZERO, 1., 20_000).unwrap()).unwrap();
    let square = Polygon::rectangle([-0.8, -0.8], [0.8, 0.8]).unwrap();
    let area = std::f64::consts::PI - 4. * (0.8f64.acos() - 0.8 * 0.6);
    // The window's sides fall short of the circle by 1e-8.
    assert_abs_diff_eq!(square.clip_to(&window).unwrap().area(), area, epsilon = 1e-7);
    assert_abs_diff_eq!(square.moments_in(&window).unwrap().area(), area, epsilon = 1e-7);
}
