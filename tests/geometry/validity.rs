//! What constructors accept, what they store, and what they say about the rest.

use planimeter::glam::{DAffine2, DVec2, dvec2};
use planimeter::{Error, Location, MAX_VERTICES, Place, Polygon, strategy};
use proptest::prelude::*;

use crate::common::config;
use crate::common::grid::{self, Drawing};

fn square(low: f64, high: f64) -> Vec<[f64; 2]> {
    vec![[low, low], [high, low], [high, high], [low, high]]
}

fn place(part: usize, ring: usize, index: usize) -> Place {
    Place { part, ring, index }
}

fn assert_follows_the_rule(drawing: &Drawing) {
    match (grid::build::<DVec2>(drawing), grid::survey(drawing, None)) {
        (Ok(polygon), Some(survey)) => {
            survey.assert_matches(Some(&polygon));
            let again = Polygon::from_parts(polygon.rings_by_part()).unwrap();
            survey.assert_matches(Some(&again));
            survey.assert_matches(Some(&Polygon::from_rings(polygon.rings()).unwrap()));
        }
        (Err(Error::ZeroArea | Error::TooFewVertices { .. }), Some(survey)) => {
            assert_eq!(survey.parts, 0);
        }
        (Err(Error::Crossing { first, second, at }), None) => {
            [first, second].into_iter().for_each(|edge| assert_on_edge(drawing, edge, at));
        }
        // The one stated exception to the rule.
        (Err(Error::Crossing { at, .. }), Some(_)) => {
            let rings = || drawing.iter().flatten();
            let edges = rings().flat_map(|ring| (0..ring.len()).map(|index| edge_of(ring, index)));
            assert!(edges.filter(|&edge| is_on(edge, at)).count() >= 3);
        }
        (Err(Error::Overlap { edge, at } | Error::StrayHole { edge, at }), None) => {
            assert_on_edge(drawing, edge, at);
        }
        (result, survey) => panic!("{result:?} but {survey:?}"),
    }
}

fn edge_of(ring: &[grid::Point], index: usize) -> [DVec2; 2] {
    [index, (index + 1) % ring.len()].map(|i| DVec2::from(ring[i].map(|v| v as f64)))
}

fn is_on([a, b]: [DVec2; 2], at: DVec2) -> bool {
    a != b && a.distance(at) + at.distance(b) < a.distance(b) + 1e-12
}

fn assert_on_edge(drawing: &Drawing, Place { part, ring, index }: Place, at: DVec2) {
    assert!(is_on(edge_of(&drawing[part][ring], index), at), "{at} is not on edge {index}");
}

proptest! {
    #![proptest_config(config(4000))]

    #[test]
    fn scribbles_follow_the_rule(drawing in grid::scribble()) {
        assert_follows_the_rule(&drawing);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn mosaics_follow_the_rule(drawing in grid::mosaic()) {
        assert_follows_the_rule(&drawing);
    }

    #[test]
    fn locate_agrees_with_the_tiles(drawing in grid::mosaic()) {
        let Ok(polygon) = grid::build::<DVec2>(&drawing) else { return Err(TestCaseError::reject("refused")) };
        let is_filled = |p: DVec2| {
            let holds = |ring: &Vec<grid::Point>| {
                let corner = |i: usize| DVec2::from(ring[i % ring.len()].map(|v| v as f64)) - p;
                let turns = (0..ring.len()).map(|i| corner(i).perp_dot(corner(i + 1)).signum());
                turns.sum::<f64>().abs() == ring.len() as f64
            };
            drawing.iter().flatten().filter(|ring| holds(ring)).count() == 1
        };
        for at in (0..15 * 15).map(|i| dvec2(f64::from(i % 15 - 1), f64::from(i / 15 - 1)) / 2.0) {
            // One probe in each of the eight wedges that can meet at a point.
            let probes = (0..8).map(|i| at + DVec2::from_angle(0.785 * f64::from(i) + 0.4) * 0.1);
            let expected = match probes.filter(|&probe| is_filled(probe)).count() {
                0 => Location::Outside,
                8 => Location::Inside,
                _ => Location::Boundary,
            };
            prop_assert_eq!(polygon.locate(at), expected, "at {}", at);
            prop_assert_eq!(polygon.contains(at), expected != Location::Outside);
        }
    }

    #[test]
    fn untidy_input_gives_the_same_polygon(polygon in strategy::polygon::<DVec2>(), seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let untidy = polygon.rings_by_part().map(|part| part.map(|ring| {
            let mut ring: Vec<_> = ring.iter().chain(&ring[..1]).flat_map(|&v| vec![v; rng.usize(1..3)]).collect();
            if rng.bool() {
                ring.reverse();
            }
            ring
        }).collect::<Vec<_>>());
        let again = Polygon::from_parts(untidy).unwrap();
        prop_assert_eq!(again.moments(), polygon.moments());
        prop_assert_eq!(again, polygon);
    }

    #[test]
    fn transforms_agree_with_the_moments(polygon in strategy::perforated::<DVec2>(), matrix in [-3..4, -3..4, -3..4, -3..4]) {
        let [a, b, c, d] = matrix.map(f64::from);
        let transform = DAffine2::from_cols_array(&[a, b, c, d, 0.5, -2.0]);
        let (image, moments) = (polygon.transformed(transform), polygon.moments().transformed(transform));
        if a * d == b * c {
            prop_assert_eq!((image, moments), (Err(Error::SingularTransform), Err(Error::SingularTransform)));
        } else {
            let image = image.unwrap();
            prop_assert!(image.moments().relative_difference(moments.unwrap()) < 1e-11);
            prop_assert_eq!(Polygon::from_parts(image.rings_by_part()).unwrap(), image);
        }
    }
}

#[test]
fn spikes_bridges_and_shared_edges_add_no_perimeter() {
    let spiked = [[0., 0.], [4., 0.], [4., 2.], [-3., 2.], [4., 2.], [4., 4.], [0., 4.]];
    assert_eq!(Polygon::new(spiked).unwrap().perimeter(), 16.);

    let hole = [[1., 1.], [1., 3.], [3., 3.], [3., 1.], [1., 1.]];
    let keyhole = Polygon::new(square(0., 4.).iter().chain(&[[0., 0.]]).chain(&hole)).unwrap();
    assert_eq!((keyhole.area(), keyhole.perimeter(), keyhole.holes().count()), (12., 24., 1));

    let notched = Polygon::with_holes(square(0., 4.), [square(0., 1.), vec![]]).unwrap();
    assert_eq!((notched.area(), notched.perimeter(), notched.holes().count()), (15., 16., 0));
}

#[test]
fn a_hole_that_touches_once_is_a_hole_and_twice_makes_two_parts() {
    let once = Polygon::with_holes(square(0., 4.), [[[0., 2.], [2., 1.], [2., 3.]]]).unwrap();
    assert_eq!((once.parts().count(), once.holes().count()), (1, 1));
    let twice = Polygon::with_holes(square(0., 4.), [[[0., 2.], [2., 1.], [4., 2.]]]).unwrap();
    assert_eq!((twice.parts().count(), twice.holes().count()), (2, 0));
}

#[test]
fn errors_use_the_callers_numbering() {
    let bow_tie = vec![[5., 5.], [5., 5.], [7., 7.], [7., 5.], [7., 5.], [5., 7.]];
    let error =
        Polygon::from_parts([vec![square(-2., -1.)], vec![square(0., 9.), vec![], bow_tie]])
            .unwrap_err();
    assert_eq!(
        error,
        Error::Crossing { first: place(1, 2, 1), second: place(1, 2, 4), at: dvec2(6., 6.) }
    );
    assert!(error.to_string().starts_with("edge 1 of ring 2 of part 1 crosses edge 4 of"));
    assert!(error.to_string().contains("`overlay`"));

    let stray = Polygon::with_holes(square(0., 4.), [square(1., 2.), square(5., 6.)]);
    assert_eq!(stray, Err(Error::StrayHole { edge: place(0, 2, 0), at: dvec2(5., 5.) }));
    let covered = Polygon::from_parts([[square(0., 4.)], [square(1., 2.)]]);
    assert_eq!(covered, Err(Error::Overlap { edge: place(1, 0, 0), at: dvec2(1., 1.) }));
    assert_eq!(Polygon::new([[0., 0.], [1., 1.]]), Err(Error::TooFewVertices { found: 2 }));
    assert_eq!(Polygon::<DVec2>::new([[0.; 2]; 0]), Err(Error::TooFewVertices { found: 0 }));
    let huge = Polygon::from_rings([square(0., 1.), square(2., 1e31)]);
    assert_eq!(huge, Err(Error::OutOfRange { vertex: place(0, 1, 1) }));
}

#[test]
fn a_ring_that_goes_round_twice_is_not_convex() {
    let pentagon = Polygon::regular([0., 0.], 1f64, 5).unwrap();
    let pentagram = (0..5).map(|i| pentagon.vertices()[2 * i % 5]);
    assert!(matches!(Polygon::new(pentagram), Err(Error::Crossing { .. })));
    assert!(matches!(Polygon::new(pentagon.vertices().repeat(2)), Err(Error::Overlap { .. })));
    assert!(pentagon.is_convex());
    assert!(Polygon::new([[0., 0.], [1., 0.], [2., 0.], [0., 2.]]).unwrap().is_convex());
    assert!(!Polygon::new([[0., 0.], [1., 1e-300], [2., 0.], [0., 2.]]).unwrap().is_convex());
    assert!(!Polygon::with_holes(square(0., 3.), [square(1., 2.)]).unwrap().is_convex());
}

#[test]
fn loose_rings_nest_but_do_not_overlap() {
    let bar = |left: f64, right: f64| vec![[left, 0.], [right, 0.], [right, 1.], [left, 1.]];
    assert_eq!(Polygon::from_rings([bar(0., 2.), bar(2., 3.)]).unwrap().area(), 3.);
    assert_eq!(Polygon::from_rings([bar(1., 2.), bar(0., 4.)]).unwrap().parts().count(), 2);
    assert!(matches!(Polygon::from_rings([bar(0., 2.), bar(1., 3.)]), Err(Error::Overlap { .. })));
    assert!(matches!(
        Polygon::from_rings([square(0., 2.), square(1., 3.)]),
        Err(Error::Crossing { .. })
    ));
}

#[test]
fn predicates_are_exact_where_products_underflow() {
    let speck = |side: f64| vec![[side, side], [3. * side, side], [side, 3. * side]];
    let tiny = f64::from_bits(2);
    let plate = Polygon::with_holes(square(-1., 1.), [speck(tiny)]).unwrap();
    assert_eq!(plate.locate([1.5 * tiny, 1.5 * tiny]), Location::Outside);
    assert_eq!(plate.locate([2. * tiny, 2. * tiny]), Location::Boundary);
    assert_eq!(plate.locate([2.5 * tiny, 2. * tiny]), Location::Inside);
    assert!(Polygon::with_holes(square(-1., 1.), [speck(tiny), speck(1.5 * tiny)]).is_err());
}

#[test]
fn endless_input_is_refused() {
    let refusal = Err(Error::TooManyVertices { limit: MAX_VERTICES });
    assert_eq!(Polygon::new(std::iter::repeat([0., 0.])), refusal);
    assert_eq!(Polygon::with_holes(square(0., 1.), std::iter::repeat([[0.; 2]; 0])), refusal);
    assert_eq!(Polygon::regular([0., 0.], 1., usize::MAX), refusal);
}

#[test]
#[ignore = "fills 800 MB"]
fn endless_input_that_hides_its_length_is_refused() {
    let endless = std::iter::from_fn(|| Some([0f32, 0.]));
    assert_eq!(Polygon::new(endless), Err(Error::TooManyVertices { limit: MAX_VERTICES }));
}

#[test]
fn regular_polygons_match_their_closed_forms() {
    for sides in [3, 4, 7, 1000] {
        let (polygon, angle) = (
            Polygon::regular([5., -3.], 2f64, sides).unwrap(),
            std::f64::consts::TAU / sides as f64,
        );
        approx::assert_relative_eq!(
            polygon.area(),
            2. * sides as f64 * angle.sin(),
            max_relative = 1e-14
        );
        approx::assert_relative_eq!(
            polygon.perimeter(),
            4. * sides as f64 * (angle / 2.).sin(),
            max_relative = 1e-14
        );
        approx::assert_relative_eq!(
            polygon.moment_of_inertia(6.),
            4. * (2. + angle.cos()),
            max_relative = 1e-14
        );
    }
    assert!(
        Polygon::regular([0., 0.], -1., 5).is_err() && Polygon::regular([0., 0.], 1., 2).is_err()
    );
}

#[test]
fn large_combs_are_checked_in_both_directions() {
    let tooth = |i: u32| {
        let top = 2. + f64::from(i * 7919 % 1000);
        [[0., 1.], [0., top], [1., top], [1., 1.]].map(|[x, y]| dvec2(2. * f64::from(i) + x, y))
    };
    let comb: Vec<_> = (0..3000).flat_map(tooth).chain([dvec2(6000., 0.), DVec2::ZERO]).collect();
    for turn in [DVec2::X, DVec2::Y] {
        let mut outline: Vec<_> = comb.iter().rev().map(|&vertex| turn.rotate(vertex)).collect();
        assert_eq!(Polygon::new(&outline).unwrap().vertices(), outline);
        // The root of the second tooth now pokes through the back of the comb.
        outline[comb.len() - 5] = turn.rotate(dvec2(2., -1.));
        let Err(Error::Crossing { first, at, .. }) = Polygon::new(&outline) else { panic!() };
        assert!(first.index == 0 && [1.5, 2.].map(|x| turn.rotate(dvec2(x, 0.))).contains(&at));
    }
}

#[test]
fn a_crossing_at_a_vertex_is_placed_there() {
    let bow_tie = Polygon::new([[0., 0.], [1., 1.], [3., 3.], [3., -1.], [1., 1.], [0., 2.]]);
    assert!(matches!(bow_tie, Err(Error::Crossing { at: DVec2::ONE, .. })));
}

#[test]
fn moving_or_narrowing_keeps_a_polygon_in_the_domain() {
    let plot = Polygon::new(square(5e6, 5e6 + 0.125)).unwrap();
    assert_eq!(plot.as_f32(), Err(Error::TooThin));
    let moved = plot.transformed(DAffine2::from_translation(DVec2::splat(-5e6))).unwrap();
    assert_eq!(moved.as_f32(), Polygon::rectangle([0., 0.], [0.125, 0.125]));
    for scale in [1e-40, 1e40] {
        assert_eq!(
            moved.transformed(DAffine2::from_scale(DVec2::splat(scale))),
            Err(Error::Unrepresentable)
        );
    }
}
