//! Swipes, booleans and colliders: what is left is valid, and adds up to what there was.

use approx::assert_abs_diff_eq;
use planimeter::glam::{DAffine2, DVec2, dvec2};
use planimeter::{Error, HalfPlane, Moments, Polygon, Vertex, strategy};
use proptest::prelude::*;

use crate::common;
use crate::common::exact::{Figures, Line, Shape};
use crate::common::{assert_valid, config, grid, rounded, rounding, size, wide};

const U: [[f64; 2]; 8] =
    [[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];

fn mosaic<V: Vertex>() -> impl Strategy<Value = Polygon<V>> {
    grid::mosaic().prop_filter_map("it is empty", |drawing| grid::build(&drawing).ok())
}

/// Bodies that a game would have, and mosaics full of pinches and touching rings.
fn body<V: Vertex>() -> impl Strategy<Value = Polygon<V>> {
    let gear = (200..700usize, 0.1f64..0.3).prop_map(|(count, depth)| {
        let spoke = |i| DVec2::from_angle(std::f64::consts::TAU * i as f64 / count as f64);
        Polygon::new(
            (0..count).map(|i| rounded::<V>(spoke(i) * (1. + depth * (i as f64 * 0.3).sin()))),
        )
        .unwrap()
    });
    prop_oneof![
        strategy::star(),
        strategy::comb(),
        strategy::spiral(),
        strategy::perforated(),
        mosaic(),
        gear
    ]
}

/// A point in or near the box: a vertex, or one of a coarse grid, or any.
fn point<V: Vertex>(polygon: &Polygon<V>, (kind, x, y): (u8, u16, u16)) -> V {
    let [least, greatest] = polygon.bounds().map(wide);
    let share = match kind % 4 {
        0 => return polygon.vertices()[usize::from(x) % polygon.vertices().len()],
        1 => dvec2(f64::from(x % 9), f64::from(y % 9)) / 6. - 1. / 6.,
        _ => dvec2(x.into(), y.into()) / 5e4 - 0.15,
    };
    rounded(least + (greatest - least) * share)
}

/// Asserts that pieces are valid and have the moments of the whole, but for this `slack` in area.
#[track_caller]
fn assert_adds_up<'a, V: Vertex>(
    pieces: impl IntoIterator<Item = &'a Polygon<V>>,
    whole: &Polygon<V>,
    slack: f64,
) {
    let pieces = pieces.into_iter().inspect(|piece| assert_valid(piece));
    let (sum, exact) = (
        pieces.map(|piece| piece.moments().as_f64()).reduce(|a, b| a + b).unwrap(),
        Figures::of(whole),
    );
    let allowed = slack + 4e-12 * exact.area;
    assert_abs_diff_eq!(sum.area(), exact.area, epsilon = allowed);
    let about = |moments: Moments<DVec2>| moments.inertia_tensor_about(wide(whole.vertices()[0]));
    assert_abs_diff_eq!(
        about(sum),
        about(whole.moments().as_f64()),
        epsilon = 2. * allowed * size(whole).powi(2)
    );
}

fn slack<V: Vertex>(polygon: &Polygon<V>) -> f64 {
    16. * rounding(polygon) * polygon.perimeter().into()
}

fn areas<V: Vertex>(pieces: &[Polygon<V>]) -> Vec<f64> {
    let mut areas: Vec<_> = pieces.iter().map(|piece| piece.area().into()).collect();
    areas.sort_by(f64::total_cmp);
    areas
}

in_both_precisions! {
    fn shape<const N: usize>(rings: &[[[f64; 2]; N]]) -> Polygon<V> {
        Polygon::from_rings(rings.iter().map(|ring| ring.map(|point| rounded::<V>(point.into())))).unwrap()
    }

    fn square(low: f64, high: f64) -> [[f64; 2]; 4] {
        [[low, low], [high, low], [high, high], [low, high]]
    }

    #[test]
    fn a_swipe_severs_the_chords_that_it_spans() {
        let u = shape(&[U]);
        for (from, to, expected) in [
            ([-1., 2.], [1.5, 2.], &[1., 6.][..]),
            ([0., 2.], [1., 2.], &[1., 6.]),
            ([2.5, 2.], [-1., 2.], &[1., 6.]),
            ([-1., 2.], [4., 2.], &[1., 1., 5.]),
            ([-1., 2.], [0.9, 2.], &[7.]),
            ([0.1, 2.], [2.9, 2.], &[7.]),
            ([-1., 1.], [1.5, 1.], &[2., 5.]),
            ([0., 0.], [1., 1.], &[2.5, 4.5]),
            ([0., 3.], [3., 3.], &[7.]),
        ] {
            let pieces = u.slice(from, to).unwrap();
            assert_eq!(areas(&pieces), expected, "{from:?} to {to:?}");
            // The arm that is not cut gains no vertex.
            let is_far = |vertex: &&V| vertex.x > 1.5;
            let far = pieces.iter().flat_map(Polygon::vertices).filter(is_far).count();
            assert_eq!(far, if expected.len() == 3 { 8 } else { 4 });
        }
        assert!(matches!(u.slice([1., 1.], [1., 1.]), Err(Error::InvalidArgument { .. })));
        assert!(matches!(u.slice([S::NAN, 1.], [1., 1.]), Err(Error::InvalidArgument { .. })));
    }

    #[test]
    fn a_swipe_that_grazes_many_corners_loses_none() {
        // The corners on each spoke are in line, but for a few roundings.
        let point = |i: u32, width: f64| DVec2::from_angle(std::f64::consts::TAU * f64::from(i) / 8. - 1.674) * (0.125 + 0.0155 * f64::from(i) + width);
        let outline = (0..58).map(|i| point(i, 0.006)).chain((0..58).rev().map(|i| point(i, 0.)));
        let spiral = Polygon::new(outline.map(rounded::<V>)).unwrap();
        for (from, to) in (0..24).flat_map(|first| [(first + 8, first + 24), (first + 18, first + 34)]) {
            assert_adds_up(&spiral.slice(spiral.vertices()[from], spiral.vertices()[to]).unwrap(), &spiral, slack(&spiral));
        }
    }

    #[test]
    fn opening_a_hole_leaves_one_piece() {
        let frame = shape(&[square(0., 3.), square(1., 2.)]);
        for (from, to) in [([-0.5, -0.5], [1.5, 1.5]), ([-0.5, 1.4], [1.5, 1.5])] {
            assert_eq!(frame.slice(from, to).unwrap(), std::slice::from_ref(&frame));
        }
        assert_eq!(areas(&frame.slice([-0.5, -0.5], [3.5, 3.5]).unwrap()), [4., 4.]);
    }

    #[test]
    fn a_union_ignores_winding() {
        let (mut outer, inner) = ([[0., 0.], [300., 0.], [300., 600.], [0., 600.]], [[100., 450.], [200., 450.], [200., 550.], [100., 550.]]);
        for _ in 0..2 {
            outer.reverse();
            assert_eq!(shape(&[outer]).union(&shape(&[inner])).area(), 180_000.);
            assert_eq!(shape(&[inner]).union(&shape(&[outer])).vertices().len(), 4);
        }
        let overlap = Polygon::from_parts([shape(&[outer]).rings(), shape(&[inner]).rings()]);
        assert!(overlap.unwrap_err().to_string().contains("`Polygon::union`"));
    }

    #[test]
    fn ground_does_not_creep_under_a_thousand_craters() {
        let hills = (0..=600).map(|i| dvec2(0.37 * f64::from(i) - 100., 3. * (0.1 * f64::from(i)).sin()));
        let first = Polygon::<V>::new(hills.chain([dvec2(122., -40.), dvec2(-100., -40.)]).map(rounded::<V>)).unwrap();
        let (mut ground, mut dug, mut rng) = (first.clone(), 0., fastrand::Rng::with_seed(5));
        for _ in 0..500 {
            let crater = Polygon::regular(rounded::<V>(dvec2(100. * rng.f64() - 60., 3. - 12. * rng.f64())), 1.5, 9).unwrap();
            dug += ground.intersection(&crater).map_or(0., |soil| soil.as_f64().area());
            ground = ground.difference(&crater).unwrap();
            // The same crater again finds nothing to take.
            assert_eq!(ground.intersection(&crater), None);
            ground = ground.difference(&crater).unwrap();
        }
        assert_valid(&ground);
        assert_abs_diff_eq!(ground.as_f64().area() + dug, first.as_f64().area(), epsilon = slack(&ground) + 1e-8);
        let untouched = first.vertices().iter().filter(|vertex| !(-62.0..42.0).contains(&vertex.x));
        assert!(untouched.clone().count() > 300 && untouched.into_iter().all(|vertex| ground.vertices().contains(vertex)));
    }

    #[test]
    fn booleans_of_crowded_shapes_add_up() {
        let spoke = |i: u32, width| DVec2::from_angle(std::f64::consts::TAU * f64::from(i % 8) / 8.) * (1. + f64::from(i) / 8. + width);
        let spiral: Vec<_> = (0..2400).map(|i| spoke(i, 0.5)).chain((0..2400).rev().map(|i| spoke(i, 0.))).collect();
        let tooth = |i: i32| [[1, 2 * i], [300, 2 * i], [300, 2 * i + 1], [1, 2 * i + 1]].map(|p| DVec2::from(p.map(f64::from)));
        let comb: Vec<_> = (-300..300).flat_map(tooth).chain([dvec2(0., 599.), dvec2(0., -600.)]).collect();
        let bar = shape(&[[[-90., -700.], [-60., -700.], [260., 700.], [230., 700.]]]);
        for outline in [spiral, comb] {
            let whole = Polygon::new(outline.into_iter().map(rounded::<V>)).unwrap();
            let (only, both) = (whole.difference(&bar).unwrap(), whole.intersection(&bar).unwrap());
            assert_adds_up([&only, &both], &whole, slack(&whole));
            assert_adds_up([&only, &bar], &whole.union(&bar), slack(&whole));
            let window = planimeter::Window::try_from(bar.clone()).unwrap();
            assert_adds_up([&both], &whole.clip_to(&window).unwrap(), slack(&whole));
        }
    }

    #[test]
    fn a_thread_along_an_edge_lies_wholly_inside() {
        let whole = shape(&[[[0., 0.], [1., 0.5], [0., 1.], [1., 2.], [2., 1.5], [2., -1.]]]);
        let plate = shape(&[[[0., 0.], [1., -1.], [1., 2.], [0., 1.]]]);
        for (polygon, roundings) in [whole, plate].iter().flat_map(|p| (8..40).map(move |r| (p, r))) {
            let x = 0.5 * f64::from(roundings) * common::epsilon::<V>();
            let line = HalfPlane::through(rounded::<V>(dvec2(x, -3.)), rounded::<V>(dvec2(1.1 * x, 3.))).unwrap();
            assert_eq!(polygon.clip(line).and_then(|thread| thread.difference(polygon)), None);
        }
    }

    #[test]
    fn an_island_keeps_its_own_hole_through_a_cut() {
        let target = shape(&[square(0., 20.), square(4., 16.), square(5., 15.), square(7., 13.), square(1., 2.)]);
        let notch = shape(&[[[-1., 3.], [19., 3.], [19., 21.], [-1., 21.]]]);
        let areas_of = |polygon: Polygon<V>| areas(&Vec::from_iter(polygon.parts()));
        let hook = target.difference(&shape(&[[[2.5, -1.], [19., -1.], [19., 3.], [2.5, 3.]]])).unwrap();
        assert_eq!(areas_of(hook.clip(HalfPlane::below(2.5)).unwrap()), [2.5, 5.25]);
        assert_eq!(areas_of(target.intersection(&notch).unwrap()), [64., 179.]);
        assert_eq!(areas(&hook.slice([-1., 2.5], [3., 2.5]).unwrap()), [5.25, 64., 200.25]);
    }

    #[test]
    fn a_swipe_through_corners_adds_no_vertex() {
        let hexagon = shape(&[[[0., 0.], [2., -1.], [4., 1.], [3., 3.], [1., 4.], [-1., 2.]]]);
        let pieces = hexagon.slice([-1., -1.], [5., 5.]).unwrap();
        assert_eq!(areas(&pieces), [7.5, 7.5]);
        assert!(pieces.iter().all(|piece| piece.vertices().len() == 4));
    }

    #[test]
    fn both_sides_of_a_long_swipe_share_their_cut_points() {
        let (triangle, mut rng) = (shape(&[[[-1.1, -0.9], [1.2, -0.7], [0.1, 1.3]]]), fastrand::Rng::with_seed(2));
        for reach in [2., 10., 30., 100., 1e3, 1e5].into_iter().flat_map(|reach| [reach; 100]) {
            let (through, along) = (dvec2(rng.f64(), rng.f64()) * 0.3, DVec2::from_angle(7. * rng.f64()) * reach);
            let [from, to] = [through - along, through + 0.9 * along].map(rounded::<V>);
            let [left, right] = &triangle.slice(from, to).unwrap()[..] else { panic!("{from} to {to}") };
            assert_eq!(left.vertices().iter().filter(|vertex| right.vertices().contains(vertex)).count(), 2);
            assert_eq!(left.union(right).vertices().len(), 5);
        }
    }

    #[test]
    fn a_plank_far_along_one_axis_keeps_its_thickness() {
        let x = 0.125 / common::epsilon::<V>();
        for turn in [|[x, y]: [f64; 2]| [x, y], |[x, y]: [f64; 2]| [y, x]] {
            let plank = shape(&[[[x, 0.], [x + 100., 0.], [x + 100., 0.0625], [x, 0.0625]].map(turn)]);
            let post = shape(&[[[x + 40., -0.5], [x + 50., -0.5], [x + 50., 0.5], [x + 40., 0.5]].map(turn)]);
            let found = [plank.difference(&post).unwrap(), plank.intersection(&post).unwrap(), plank.union(&post)];
            assert_eq!(found.map(|polygon| polygon.area()), [5.625, 0.625, 15.625]);
        }
    }

    #[test]
    fn a_tile_may_carry_the_rounding_of_x_in_y() {
        for (x, error) in (0..20).map(|i| (300. + 0.7 * f64::from(i), 100. * f64::from(i - 10) * common::epsilon::<V>())) {
            let tile = |y: f64| shape(&[[[x, y], [x + 1., y], [x + 1., y + 1.], [x, y + 1.]]]);
            assert_eq!(tile(0.).difference(&tile(error)), None);
        }
    }

    #[test]
    fn a_polygon_that_is_left_alone_comes_back_equal() {
        let mut outline = U;
        outline.rotate_left(3);
        let (u, room) = (shape(&[outline]), shape(&[square(-1., 4.)]));
        assert_eq!([u.union(&u), u.union(&shape(&[square(0.25, 0.5)]))], [u.clone(), u.clone()]);
        for found in [u.difference(&shape(&[square(1.25, 1.75)])), u.intersection(&room), room.intersection(&u)] {
            assert_eq!(found.as_ref(), Some(&u));
        }
        assert_eq!(room.convex_parts(4).unwrap(), [room]);
    }

    #[test]
    fn detail_finer_than_the_grid_is_triangulated() {
        let tiny = f64::from(f32::MIN_POSITIVE);
        let notched = [[-1., -1.], [1., -1.], [1., 1.], [tiny, 0.], [0., -tiny], [-tiny, 0.], [-1., 1.]];
        let slit = [[-1., -1.], [1., -1.], [1., 0.], [0., 0.], [1., tiny], [1., 1.], [-1., 1.]];
        let strip = [[0., 0.], [1., 0.], [2., 0.], [3., 1e-9], [2., 1e-9], [1., 1e-9], [0., 1e-9]];
        let spike = [[1., 0.], [0., 0.], [0.6, tiny], [0., 6.], [1., 6.], [2., 6.], [2., 3.]];
        for polygon in [notched, slit, strip, spike].map(|ring| shape(&[ring])) {
            assert_adds_up(&polygon.convex_parts(3).unwrap(), &polygon, 0.);
        }
        assert!(matches!(shape(&[U]).convex_parts(2), Err(Error::InvalidArgument { .. })));
    }

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn swipes_conserve_and_do_not_repeat(polygon in body::<V>(), ends: [(u8, u16, u16); 2]) {
            let [from, to] = ends.map(|end| point(&polygon, end));
            prop_assume!(from != to);
            let pieces = polygon.slice(from, to).unwrap();
            assert_adds_up(&pieces, &polygon, slack(&polygon));
            for piece in &pieces {
                prop_assert_eq!(piece.outlines().count(), 1);
                prop_assert_eq!(piece.slice(from, to).unwrap().len(), 1);
            }
        }

        #[test]
        fn a_long_swipe_is_a_split(polygon in body::<V>(), ends: [(u8, u16, u16); 2]) {
            let [a, b] = ends.map(|end| wide(point(&polygon, end)));
            prop_assume!(a != b);
            let reach = (b - a).normalize() * 2. * size(&polygon);
            let [from, to] = [a - reach, a + reach].map(rounded::<V>);
            let (left, right) = polygon.split(HalfPlane::through(from, to).unwrap());
            let split: Vec<_> = left.into_iter().chain(right).flat_map(Polygon::into_parts).collect();
            let (sliced, split) = (areas(&polygon.slice(from, to).unwrap()), areas(&split));
            assert_abs_diff_eq!(sliced[..], split[..], epsilon = slack(&polygon) + common::epsilon::<V>() * polygon.as_f64().area());
        }

        /// A swipe severs what a slit along the spanned chords would.
        #[test]
        fn a_swipe_is_a_thin_difference(polygon in mosaic::<V>(), ends in [[-1i8..8, -1..8], [-1..8, -1..8]], is_generic: bool) {
            let shift = if is_generic { dvec2(0.31, 0.17) } else { DVec2::ZERO };
            let [from, to] = ends.map(|end| wide(rounded::<V>(DVec2::from(end.map(f64::from)) + shift)));
            prop_assume!(from != to);
            let (along, mut slit) = ((to - from).normalize(), polygon.as_f64());
            let spans = |point: DVec2| (-1e-4..from.distance(to) + 1e-4).contains(&(point - from).dot(along));
            for part in polygon.as_f64().parts() {
                for [a, b] in part.chords(HalfPlane::through(from, to).unwrap()) {
                    // A corner that touches a chord is a side.
                    let is_on = |&&p: &&DVec2| (p - a).dot(p - b) < 0. && Line::through(from, to).side(p).is_eq();
                    let mut stops: Vec<_> = part.vertices().iter().filter(is_on).copied().chain([a, b]).collect();
                    stops.sort_by(|p, q| p.dot(along).total_cmp(&q.dot(along)));
                    for pair in stops.windows(2).filter(|pair| spans(pair[0]) && spans(pair[1])) {
                        let (a, b, side) = (pair[0] - along * 1e-5, pair[1] + along * 1e-5, along.perp() * 1e-7);
                        slit = slit.difference(&Polygon::new([a - side, b - side, b + side, a + side]).unwrap()).unwrap();
                    }
                }
            }
            let expected: Vec<_> = slit.parts().filter(|part| part.area() > 1e-9).collect();
            let pieces = polygon.slice(rounded::<V>(from), rounded::<V>(to)).unwrap();
            assert_abs_diff_eq!(areas(&pieces)[..], areas(&expected)[..], epsilon = 1e-4);
        }

        #[test]
        fn booleans_add_up(a in body::<V>(), b in body::<V>(), at: (u8, u16, u16), scale in 0.02f64..1.5, as_is: bool) {
            let scale = scale * size(&a) / size(&b);
            let place = DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0., wide(point(&a, at)) - wide(b.vertices()[0]) * scale);
            let moved = b.rings_by_part().map(|part| part.map(|ring| ring.iter().map(|&p| rounded::<V>(place.transform_point2(wide(p))))));
            let b = if as_is { Ok(b.clone()) } else { Polygon::from_parts(moved) };
            prop_assume!(b.is_ok());
            let (b, slack) = b.map(|b| (b.clone(), slack(&a) + slack(&b))).unwrap();
            let (only, both, either) = (a.difference(&b), a.intersection(&b), a.union(&b));
            assert_adds_up(only.iter().chain(&both), &a, slack);
            assert_adds_up(only.iter().chain([&b]), &either, slack);
            assert_valid(&either);
            assert_adds_up([&b.union(&a)], &either, slack);
            // Far from the other polygon, every vertex comes through.
            let [least, greatest] = b.bounds().map(wide);
            let is_far = |&&vertex: &&V| wide(vertex).clamp(least, greatest).distance(wide(vertex)) > 0.01 * size(&a);
            for vertex in a.vertices().iter().filter(is_far) {
                prop_assert!(only.as_ref().unwrap().vertices().contains(vertex) && either.vertices().contains(vertex));
            }
        }

        #[test]
        fn a_piece_leaves_no_sliver_of_its_whole(polygon in body::<V>(), ends: [(u8, u16, u16); 2]) {
            let [from, to] = ends.map(|end| point(&polygon, end));
            prop_assume!(from != to);
            prop_assert_eq!(polygon.difference(&polygon), None);
            if let (Some(left), Some(right)) = polygon.split(HalfPlane::through(from, to).unwrap()) {
                prop_assert_eq!(left.difference(&polygon), None);
                prop_assert_eq!(left.intersection(&right), None);
                let (rest, whole) = (polygon.difference(&left).unwrap(), left.union(&right));
                for (actual, expected) in [(rest, &right), (whole, &polygon)] {
                    let perimeter = |shape: &Polygon<V>| shape.as_f64().perimeter();
                    assert_abs_diff_eq!(perimeter(&actual), perimeter(expected), epsilon = 1e-3 * size(&polygon));
                }
            }
        }

        #[test]
        fn triangles_and_convex_parts_tile(polygon in prop_oneof![body::<V>(), strategy::polygon()], most in 3..12usize) {
            let corners = |indices: [u32; 3]| indices.map(|index| wide(polygon.vertices()[index as usize]));
            let triangles: Vec<_> = polygon.triangles().into_iter().map(corners).collect();
            // Triangles of positive area with the region's own moments leave no room for an overlap.
            prop_assert!(triangles.iter().all(|&[a, b, c]| Line::through(a, b).side(c).is_lt()));
            let tiled = Shape::from_rings(triangles.iter().map(|corners| &corners[..]));
            tiled.figures().unwrap().assert_matches(polygon.moments());

            let parts = polygon.convex_parts(most).unwrap();
            prop_assert!(parts.len() <= triangles.len());
            for part in &parts {
                prop_assert!(part.is_convex() && part.vertices().len() <= most);
                prop_assert!(part.vertices().iter().all(|vertex| polygon.vertices().contains(vertex)));
            }
            let tiled = Shape::from_rings(parts.iter().map(Polygon::vertices));
            tiled.figures().unwrap().assert_matches(polygon.moments());
        }
    }
}

#[test]
fn a_coordinate_that_underflows_on_the_grid_counts_as_moved() {
    let needle = Polygon::new([[0f64, 0.], [7., 1e-323], [0., 1e30], [5., 1e-323]]).unwrap();
    assert_adds_up(&needle.convex_parts(3).unwrap(), &needle, 0.);
}

#[test]
fn a_zigzag_along_one_line_fills_nothing() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..20 {
        let (along, apex) = (DVec2::from_angle(rng.f64()), dvec2(0.1, -0.7));
        let zigzag: Vec<_> =
            (0..32).map(|i| along * (0.3 + 0.5 * f64::from(i % 2) + 0.2 * rng.f64())).collect();
        let triangle = 0.5 * (zigzag[0] - apex).perp_dot(zigzag[31] - apex).abs();
        let filled = Polygon::from_crossing_rings(
            [zigzag.into_iter().chain([apex])],
            planimeter::FillRule::NonZero,
        );
        assert_abs_diff_eq!(filled.unwrap().area(), triangle, epsilon = 1e-13);
    }
}

#[test]
fn a_part_of_any_minuteness_is_triangulated() {
    let wedge = [[1., 1.], [4., 1.], [1., 3.]].map(DVec2::from).to_vec();
    for size in (0..=1074)
        .step_by(3)
        .map(|exponent| 0.5f64.powi(exponent / 2) * 0.5f64.powi(exponent - exponent / 2))
    {
        let speck = U.map(|point| DVec2::from(point) * -size).to_vec();
        let both = Polygon::from_parts([[&wedge], [&speck]]).unwrap();
        assert_adds_up(&both.convex_parts(3).unwrap(), &both, 0.);
        assert!(both.triangles().len() == 7 || size < 1e-290);
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn every_real_region_is_tiled_by_few_convex_parts() {
    let (mut triangles, mut parts) = (0, 0);
    for (_, drawn) in ["countries", "counties", "coasts", "glyphs", "messy", "validity"]
        .into_iter()
        .flat_map(common::records)
    {
        let Ok(polygon) = Polygon::<DVec2>::from_parts(&drawn) else { continue };
        for (most, count) in [(3, &mut triangles), (8, &mut parts)] {
            let pieces = polygon.convex_parts(most).unwrap();
            assert!(pieces.iter().all(|piece| piece.is_convex() && piece.vertices().len() <= most));
            *count += pieces.len();
            let sum = pieces.iter().map(Polygon::moments).reduce(|a, b| a + b).unwrap();
            assert!(sum.relative_difference(polygon.moments()) < 1e-11);
        }
    }
    println!("{parts} parts, {triangles} triangles");
    assert!(triangles > 100_000 && 2 * parts < triangles);
}
