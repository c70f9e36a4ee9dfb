//! The accuracy table, against exact arithmetic, on shapes from easy to hostile.

use planimeter::glam::{DVec2, dvec2};
use planimeter::{Error, HalfPlane, Polygon, ring, strategy};
use proptest::prelude::*;

use crate::common;
use crate::common::exact::{Figures, Shape};
use crate::common::{config, knife, rounded, wide};

in_both_precisions! {
    proptest! {
        #![proptest_config(config(400))]

        #[test]
        fn polygons_meet_the_table(polygon in strategy::polygon::<V>()) {
            Figures::of(&polygon).assert_matches(polygon.moments());
        }

        #[test]
        fn start_and_winding_do_not_matter(polygon in strategy::polygon::<V>(), start: usize, reverse: bool) {
            let mut outline = polygon.outlines().next().unwrap().to_vec();
            let exact = Shape::from_rings([&outline[..]]).figures().unwrap();
            let start = start % outline.len();
            outline.rotate_left(start);
            if reverse {
                outline.reverse();
            }
            exact.assert_matches(ring::moments(&outline).unwrap());
            exact.assert_matches(Polygon::new(&outline).unwrap().moments());
            let area = if reverse { -exact.area } else { exact.area } as S;
            approx::assert_relative_eq!(ring::signed_area(&outline), area, epsilon = 0.0, max_relative = S::EPSILON.max(1e-12));
        }

        #[test]
        fn scaling_by_a_power_of_two_is_exact(polygon in strategy::star::<V>(), knife in knife(), bits in -12..12) {
            let scale = (2.0 as S).powi(bits);
            let outline = polygon.vertices();
            let scaled: Vec<V> = outline.iter().map(|&vertex| vertex * scale).collect();
            let (plane, _) = knife.across(&polygon);
            let plane_at = |scale: S| HalfPlane::new(plane.point() * scale, plane.normal()).unwrap();
            let pairs = [
                (ring::moments(outline), ring::moments(&scaled)),
                (ring::clipped_moments(outline, plane_at(1.0)), ring::clipped_moments(&scaled, plane_at(scale))),
            ];
            for (small, large) in pairs {
                let figures = |m: planimeter::Moments<V>, scale: f64| {
                    let m = m.as_f64();
                    (m.area() * scale.powi(2), m.centroid() * scale, m.inertia_tensor() * scale.powi(4))
                };
                prop_assert_eq!(small.map(|m| figures(m, 2f64.powi(bits))), large.map(|m| figures(m, 1.0)));
            }
        }

        #[test]
        fn clips_meet_the_table(polygon in strategy::polygon::<V>(), knife in knife()) {
            let (plane, line) = knife.across(&polygon);
            let (shape, outline) = (Shape::of(&polygon), polygon.outlines().next().unwrap());
            let cases = [
                (polygon.clipped_moments(plane), shape),
                (ring::clipped_moments(outline, plane), Shape::from_rings([outline])),
            ];
            for (actual, shape) in cases {
                match (actual, shape.clipped(&line).figures()) {
                    (Some(actual), Some(exact)) => exact.assert_matches_piece(actual, &shape.figures().unwrap()),
                    // Only a piece far below the promised error may be refused.
                    (None, Some(exact)) => prop_assert!(exact.area < 1e-13 * shape.figures().unwrap().area),
                    (actual, None) => prop_assert_eq!(actual, None),
                }
            }
        }

        #[test]
        fn both_sides_of_a_cut_make_the_whole(polygon in strategy::polygon::<V>(), knife in knife()) {
            let (plane, _) = knife.across(&polygon);
            let sides = [plane, plane.flipped()].map(|side| polygon.clipped_moments(side));
            Figures::of(&polygon).assert_matches(sides.into_iter().flatten().reduce(|a, b| a + b).unwrap());
        }

        #[test]
        fn sides_are_exact(polygon in strategy::polygon::<V>(), knife in knife()) {
            let (plane, line) = knife.across(&polygon);
            for &vertex in polygon.vertices() {
                prop_assert_eq!(plane.contains(vertex), line.side(wide(vertex)).is_le());
                prop_assert_eq!(plane.flipped().contains(vertex), line.side(wide(vertex)).is_ge());
            }
        }
    }

    fn wobbly_ring(count: usize) -> Vec<V> {
        let mut rng = fastrand::Rng::with_seed(count as u64);
        let spoke = |i| DVec2::from_angle(std::f64::consts::TAU * i as f64 / count as f64);
        (0..count).map(|i| rounded(spoke(i) * (1.0 + 0.3 * rng.f64()) + 7.0)).collect()
    }

    #[test]
    fn every_length_of_tail_and_block_is_summed() {
        for count in (3..=140).chain(254..=264).chain(510..=520) {
            let outline = wobbly_ring(count);
            let shape = Shape::from_rings([&outline[..]]);
            shape.figures().unwrap().assert_matches(ring::moments(&outline).unwrap());
            for normal in [dvec2(1.0, 0.25), dvec2(-1.0, -0.25)] {
                let plane = HalfPlane::new([7.0, 7.0], rounded::<V>(normal)).unwrap();
                let exact = shape.clipped(&common::exact::Line::new(DVec2::splat(7.0), normal));
                exact.figures().unwrap().assert_matches(ring::clipped_moments(&outline, plane).unwrap());
            }
        }
    }

    #[test]
    fn arrays_have_the_bits_of_vectors() {
        let (plane, mut kept, mut kept_arrays) = (HalfPlane::new([7., 7.], [1., 0.3]).unwrap(), Vec::new(), Vec::new());
        for vectors in [3, 7, 16, 40, 300].map(wobbly_ring) {
            let arrays: Vec<[S; 2]> = vectors.iter().map(V::to_array).collect();
            assert_eq!(ring::signed_area(&arrays), ring::signed_area(&vectors));
            assert_eq!(ring::moments(&arrays), ring::moments(&vectors));
            assert_eq!(ring::clipped_moments(&arrays, plane), ring::clipped_moments(&vectors, plane));
            ring::clip(&vectors, plane, &mut kept);
            ring::clip(&arrays, plane, &mut kept_arrays);
            assert!(kept.len() > 2 && kept.iter().map(V::to_array).eq(kept_arrays.iter().copied()));
        }
    }

    #[test]
    fn batches_have_the_bits_of_single_calls() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut rings: Vec<Vec<V>> = (0..3000).map(|_| {
            let (count, scale) = (rng.usize(..20), if rng.bool() { 1.0 } else { 0.1 });
            let mut coordinate = || f64::from(rng.i8(-2..=2)) * scale;
            (0..count).map(|_| rounded(dvec2(coordinate(), coordinate()))).collect()
        }).collect();
        rings.extend((3..40).map(wobbly_ring));
        rings.push(vec![V::ZERO, V::X, V::NAN]);
        rings.push(vec![V::ZERO, V::ONE, V::new(2.0, 2.0001)]);
        rng.shuffle(&mut rings);
        let mut out = vec![None; 9];
        for count in [0, 1, 2, 3, 4, 5, 6, 7, rings.len()] {
            ring::moments_of_each(&rings[..count], &mut out);
            let singles: Vec<_> = rings[..count].iter().map(|ring| ring::moments(ring)).collect();
            // The text tells the two zeros apart.
            assert_eq!(format!("{out:?}"), format!("{singles:?}"));
        }
    }
}

#[test]
fn error_does_not_grow_with_length() {
    // Every added vertex is exactly on the rectangle, whose figures are known.
    let (width, height, steps) = (0.7, 0.3, 250_000);
    let shares = || (0..steps).map(|i| f64::from(i) / f64::from(steps));
    let outline: Vec<_> = (shares().map(|t| dvec2(width * t, 0.0)))
        .chain(shares().map(|t| dvec2(width, height * t)))
        .chain(shares().map(|t| dvec2(width * (1.0 - t), height)))
        .chain(shares().map(|t| dvec2(0.0, height * (1.0 - t))))
        .collect();
    let rectangle = |height| Figures::of(&Polygon::rectangle([0.0, 0.0], [width, height]).unwrap());
    let moments = ring::moments(&outline).unwrap();
    rectangle(height).assert_matches(moments);
    approx::assert_relative_eq!(moments.area(), width * height, max_relative = 1e-14);
    rectangle(0.2).assert_matches(ring::clipped_moments(&outline, HalfPlane::below(0.2)).unwrap());
}

#[test]
fn a_needle_summed_from_its_tip_keeps_its_digits() {
    let needle = [dvec2(-0.3, -0.7), dvec2(1e-10, 3e-11), dvec2(-2e-10, 5e-11)];
    let exact = Shape::from_rings([&needle[..]]).figures().unwrap();
    exact.assert_matches(ring::moments(&needle).unwrap());
    approx::assert_relative_eq!(
        ring::signed_area(&needle),
        exact.area,
        epsilon = 0.0,
        max_relative = 1e-12
    );
}

#[test]
fn a_speck_beside_a_needles_tip_is_still_a_piece() {
    let half = [dvec2(0.5, 2e-9), dvec2(0.5, 0.5), dvec2(-0.5, 0.5)];
    let mirrored = half.map(|vertex| vertex * dvec2(1.0, -1.0));
    let outline = [DVec2::X].into_iter().chain(half).chain(mirrored.into_iter().rev());
    let (polygon, point, normal) =
        (Polygon::new(outline).unwrap(), dvec2(0.5, -0.5 + 1e-10), dvec2(-0.7, 0.65));
    let exact =
        Shape::of(&polygon).clipped(&common::exact::Line::new(point, normal)).figures().unwrap();
    exact.assert_matches(polygon.clipped_moments(HalfPlane::new(point, normal).unwrap()).unwrap());
}

#[test]
fn past_the_second_tier_is_refused_but_its_area_is_exact() {
    // Consecutive Fibonacci numbers span a triangle of area one half.
    let (a, b, c) = (2111485077978050.0, 3416454622906707.0, 5527939700884757.0);
    let needle = [DVec2::ZERO, dvec2(a, b), dvec2(b, c)];
    assert_eq!(ring::signed_area(&needle).abs(), 0.5);
    assert_eq!(ring::moments(&needle), None);
    assert_eq!(Polygon::new(needle), Err(Error::TooThin));
}

#[test]
fn the_domain_has_stated_edges() {
    let square = |side: f64| Polygon::rectangle([0.0, 0.0], [side, side]);
    for side in [2f64.powi(-100), 2f64.powi(100)] {
        approx::assert_relative_eq!(
            square(side).unwrap().moments().ixx(),
            side.powi(4) / 12.0,
            epsilon = 0.0
        );
    }
    assert_eq!(square(2f64.powi(-101)), Err(Error::Unrepresentable));
    assert!(matches!(square(2f64.powi(101)), Err(Error::OutOfRange { .. })));
    for side in [1e-10f32, 1e10] {
        assert_eq!(Polygon::rectangle([0.0, 0.0], [side, side]), Err(Error::Unrepresentable));
    }
}

#[test]
fn evenly_divided_thin_shapes_keep_twelve_digits() {
    let divided = |corners: &[[f64; 2]], edges: &[usize], steps: u32| {
        let edge = |index: usize| {
            let [a, b] = [index, (index + 1) % corners.len()].map(|i| DVec2::from(corners[i]));
            let steps = if edges.contains(&index) { steps } else { 1 };
            (0..steps).map(move |step| a + (b - a) * (f64::from(step) / f64::from(steps)))
        };
        (0..corners.len()).flat_map(edge).collect::<Vec<_>>()
    };
    let (w, h) = (2.85, 1.72);
    for (t, steps) in [(0.0126, 28), (0.003, 31), (0.0126, 255), (0.001, 60)] {
        let angle = [[0., 0.], [w, 0.], [w, t], [t, t], [t, h], [0., h]];
        let slit =
            [[0., 0.], [w, 0.], [w, h], [0., h], [0., h - t], [w - t, h - t], [w - t, t], [0., t]];
        for mut outline in [divided(&angle, &[0, 3], steps), divided(&slit, &[0, 1, 4, 6], steps)] {
            let exact = Shape::from_rings([&outline[..]]).figures().unwrap();
            let shape = Polygon::new(&outline).unwrap();
            for _ in 0..outline.len() {
                outline.rotate_left(1);
                exact.assert_matches(ring::moments(&outline).unwrap());
                approx::assert_relative_eq!(
                    ring::signed_area(&outline),
                    exact.area,
                    epsilon = 0.,
                    max_relative = 1e-12
                );
            }
            let level = shape.half_plane_for_area([0.3, 1.], 0.7 * shape.area()).unwrap();
            approx::assert_relative_eq!(
                shape.clipped_moments(level).unwrap().area(),
                0.7 * exact.area,
                epsilon = 1e-12 * exact.area
            );
        }
    }
}
