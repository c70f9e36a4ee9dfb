//! Polygons long enough to have a tree, against exact arithmetic on all their edges.

use std::f64::consts::TAU;

use approx::assert_abs_diff_eq;
use fastrand::Rng;
use planimeter::glam::{DAffine2, DVec2, dvec2};
use planimeter::hydrostatics::{Body, Fluid, Surface};
use planimeter::{HalfPlane, Location, Polygon, Vertex, Wave, Window};
use proptest::prelude::*;

use crate::common;
use crate::common::exact::{Figures, Line, Shape};
use crate::common::{assert_valid, config, knife, rounded, rounding, size, wide};

/// A ring with bays at every scale.
fn coast(count: usize, center: DVec2, radius: f64, rng: &mut Rng) -> Vec<DVec2> {
    let waves: Vec<_> = (1..7).map(|octave| (3f64.powi(octave), TAU * rng.f64())).collect();
    let point = |index| {
        let angle = TAU * index as f64 / count as f64;
        let bays =
            waves.iter().map(|(number, phase)| (number * angle + phase).sin() / number.sqrt());
        center + DVec2::from_angle(angle) * radius * (0.7 + 0.2 * bays.sum::<f64>())
    };
    (0..count).map(point).collect()
}

/// Long rings, short ones and both; near the origin or far; with level edges or none.
fn large<V: Vertex>() -> impl Strategy<Value = Polygon<V>> {
    (0..4, 256..1400usize, any::<u64>(), any::<bool>()).prop_map(|(kind, count, seed, is_far)| {
        let mut rng = Rng::with_seed(seed);
        let mut rings = match kind {
            0 => vec![coast(count, DVec2::ZERO, 1., &mut rng)],
            1 => {
                let steps = (0..count / 2).flat_map(|x| {
                    let y = f64::from(rng.u8(1..6));
                    [dvec2(x as f64, y), dvec2(x as f64 + 1., y)]
                });
                vec![steps.chain([dvec2((count / 2) as f64, 0.), DVec2::ZERO]).collect()]
            }
            _ => {
                let (mut rings, mut total) = (Vec::new(), 0);
                while total < count {
                    let (cell, sides) = (
                        rings.len(),
                        if rng.u8(..30) == 0 { rng.usize(200..400) } else { rng.usize(3..12) },
                    );
                    rings.push(coast(
                        sides,
                        dvec2((cell % 14) as f64, (cell / 14) as f64),
                        0.45,
                        &mut rng,
                    ));
                    total += sides;
                }
                rings
            }
        };
        if kind == 3 {
            rings.push(coast(rng.usize(100..400), dvec2(7., 10.), 60., &mut rng));
        }
        let shift = if is_far { dvec2(64., -32.) } else { DVec2::ZERO };
        Polygon::from_rings(rings.iter().map(|ring| ring.iter().map(|&p| rounded::<V>(p + shift))))
            .unwrap()
    })
}

/// By the crossings of a ray, with every sign exact.
fn location<V: Vertex>(polygon: &Polygon<V>, point: DVec2) -> Location {
    let mut is_inside = false;
    for [a, b] in polygon.edges().map(|edge| edge.map(wide)) {
        if (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y) {
            let side = Line::through(a, b).side(point);
            if side.is_eq() && point.clamp(a.min(b), a.max(b)) == point {
                return Location::Boundary;
            }
            is_inside ^= (a.y > point.y) != (b.y > point.y) && side.is_lt() == (b.y > a.y);
        }
    }
    if is_inside { Location::Inside } else { Location::Outside }
}

/// The part inside a convex ring that runs counter-clockwise.
fn within(shape: Shape, ring: &[DVec2]) -> Shape {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides.fold(shape, |shape, (&a, &b)| shape.clipped(&Line::through(a, b)))
}

fn area(shape: &Shape) -> f64 {
    shape.figures().map_or(0., |figures| figures.area)
}

in_both_precisions! {
    proptest! {
        #![proptest_config(config(40))]

        #[test]
        fn moments_whole_and_clipped(polygon in large::<V>(), knives in [knife(), knife(), knife()]) {
            let (shape, whole) = (Shape::of(&polygon), Figures::of(&polygon));
            whole.assert_matches(polygon.moments());
            for (plane, line) in knives.map(|knife| knife.across(&polygon)) {
                match (polygon.clipped_moments(plane), shape.clipped(&line).figures()) {
                    (Some(actual), Some(exact)) => exact.assert_matches_piece(actual, &whole),
                    (None, Some(exact)) => prop_assert!(exact.area < 1e-13 * whole.area),
                    (actual, None) => prop_assert_eq!(actual, None),
                }
            }
        }

        #[test]
        fn locations(polygon in large::<V>(), seed: u64) {
            let (mut rng, vertices) = (Rng::with_seed(seed), polygon.vertices());
            for _ in 0..30 {
                let first = rng.usize(..vertices.len() - 1);
                let (a, next, b) = (vertices[first], vertices[first + 1], vertices[rng.usize(..vertices.len())]);
                for point in [a, a.midpoint(next), a.with_x(b.x), a.lerp(b, rng.f64() as S)] {
                    prop_assert_eq!(polygon.locate(point), location(&polygon, wide(point)));
                }
            }
        }

        #[test]
        fn extents_levels_and_supports(polygon in large::<V>(), knife in knife(), share in 0f64..1., power in 1..5) {
            let (normal, whole) = (knife.across(&polygon).0.normal(), Figures::of(&polygon).area);
            let heights = polygon.vertices().iter().map(|&vertex| wide(vertex).dot(wide(normal)) / wide(normal).length());
            let extremes = [heights.clone().fold(f64::MAX, f64::min), heights.fold(f64::MIN, f64::max)];
            prop_assert_eq!(polygon.extent(normal).unwrap(), extremes.map(|height| height as S));

            let target = (whole * share.powi(power)) as S;
            let kept = polygon.clipped_moments(polygon.half_plane_for_area(normal, target).unwrap());
            let allowed = 2e-12 * whole + common::epsilon::<V>() * wide(V::splat(target)).x;
            assert_abs_diff_eq!(kept.map_or(0., |kept| kept.as_f64().area()), wide(V::splat(target)).x, epsilon = allowed);

            let touching = polygon.half_plane_for_area(normal, polygon.area()).unwrap();
            prop_assert!(polygon.vertices().iter().all(|vertex| touching.contains(vertex)));
            prop_assert!(polygon.vertices().iter().any(|vertex| touching.flipped().contains(vertex)));
        }

        /// What is kept of a closed boundary, and the chords, have no net displacement.
        #[test]
        fn chords_close_the_kept_edges(polygon in large::<V>(), knife in knife()) {
            let (plane, _) = knife.across(&polygon);
            let step = |[a, b]: [V; 2]| wide(b) - wide(a);
            let (chords, edges) = (polygon.chords(plane), polygon.clipped_edges(plane).map(step).sum::<DVec2>());
            let allowed = 4. * rounding(&polygon) * (chords.len() + 4) as f64 + 1e-12 * size(&polygon);
            assert_abs_diff_eq!(chords.into_iter().map(step).sum::<DVec2>(), edges, epsilon = allowed);
        }

        #[test]
        fn small_windows(polygon in large::<V>(), pick: usize, width in 0.001f64..0.2, sides in 3..7usize) {
            let center = polygon.vertices()[pick % polygon.vertices().len()];
            let outline = Polygon::regular(center, (width * width * 5. * size(&polygon) + 0.01) as S, sides).unwrap();
            let ring: Vec<_> = outline.vertices().iter().map(|&vertex| wide(vertex)).collect();
            let (exact, window) = (area(&within(Shape::of(&polygon), &ring)), Window::try_from(outline).unwrap());
            let (piece, perimeter) = (polygon.clip_to(&window).unwrap(), window.polygon().as_f64().perimeter());
            assert_valid(&piece);
            assert_abs_diff_eq!(piece.as_f64().area(), exact, epsilon = 8. * rounding(&polygon) * (perimeter + piece.as_f64().perimeter()));
            assert_abs_diff_eq!(polygon.moments_in(&window).unwrap().as_f64().area(), exact, epsilon = 1e-13 * size(&polygon) * perimeter);
        }

        /// A level surface takes the tree's sums, and a level wave walks the boxes that are not dry.
        #[test]
        fn buoyancy(polygon in large::<V>(), angle in 0f64..6.3, share in 0.05f64..0.95, mirror: bool) {
            let hull = polygon.as_f64();
            let pose = DAffine2::from_scale_angle_translation(dvec2(if mirror { -2. } else { 2. }, 1.), angle, dvec2(3., 1.));
            let placed = hull.transformed(pose).unwrap();
            let level = placed.half_plane_for_area([0., 1.], share * placed.area()).unwrap().point();
            let exact = Shape::of(&placed).clipped(&Line::new(level, DVec2::Y)).figures().unwrap();
            let (water, wave) = (Fluid::new(1., [0., -1.]).unwrap(), Wave::new([level]).unwrap());
            let body = Body::at_rest(pose, hull.mass_properties(1.));
            for surface in [Surface::Flat(HalfPlane::below(level.y)), Surface::Wavy(&wave)] {
                let lift = water.buoyancy(&hull, &body, surface).unwrap();
                assert_abs_diff_eq!(lift.area, exact.area, epsilon = 1e-10 * exact.area);
                assert_abs_diff_eq!(lift.center.unwrap(), exact.centroid, epsilon = 1e-10 * size(&placed));
                assert_abs_diff_eq!(water.load(&hull, &body, surface, 0.).unwrap().force, lift.force, epsilon = 1e-10 * exact.area);
            }
        }

        #[test]
        fn waves(polygon in large::<V>(), levels: [u8; 4], flip: bool) {
            let [least, greatest] = polygon.bounds().map(wide);
            let knot = |index: usize| least + (greatest - least) * dvec2(index as f64 * 0.4 - 0.1, f64::from(levels[index]) / 255.);
            let knots: [V; 4] = std::array::from_fn(|index| rounded(knot(index)));
            let (wave, bed) = (Wave::new(knots).unwrap(), least.y - 1.);
            let under = |pair: &[V]| {
                let (a, b) = (wide(pair[0]), wide(pair[1]));
                area(&within(Shape::of(&polygon), &[a.with_y(bed), b.with_y(bed), b, a]))
            };
            let exact: f64 = knots.windows(2).map(under).sum();
            let (wave, exact) = if flip { (wave.flipped(), Figures::of(&polygon).area - exact) } else { (wave, exact) };
            let allowed = 1e-14 * size(&polygon) * polygon.as_f64().perimeter();
            assert_abs_diff_eq!(polygon.moments_under(&wave).map_or(0., |wet| wet.as_f64().area()), exact, epsilon = allowed);

            let level = Wave::new([knots[0]]).unwrap();
            let length = |edges: &mut dyn Iterator<Item = [V; 2]>| edges.map(|[a, b]| wide(a).distance(wide(b))).sum::<f64>();
            let plane = HalfPlane::below(knots[0].y);
            let mut wet = polygon.clipped_edges(plane).filter(|[a, b]| a.y.min(b.y) < knots[0].y);
            assert_abs_diff_eq!(length(&mut polygon.edges_under(&level).into_iter()), length(&mut wet), epsilon = 1e3 * rounding(&polygon));
            if let (Some(flat), Some(wavy)) = (polygon.clipped_moments(plane), polygon.moments_under(&level)) {
                prop_assert!(flat.as_f64().relative_difference(wavy.as_f64()) * flat.as_f64().area() < 100. * allowed);
            }
        }
    }

    #[test]
    fn the_tree_takes_under_half_the_memory_of_the_vertices() {
        for count in (250..1100).step_by(7).chain([100_000]) {
            let polygon = Polygon::regular(V::ZERO, 1., count).unwrap();
            let bytes = allocation_counter::measure(|| drop(polygon.clone())).bytes_total as usize;
            assert!(2 * bytes <= 3 * size_of_val(polygon.vertices()), "{bytes} for {count}");
        }
    }
}
