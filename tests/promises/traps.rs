//! Small inputs of the kinds that other libraries get wrong. The figures are exact, rounded once.

use std::f64::consts::FRAC_PI_2;

use approx::assert_relative_eq;
use planimeter::glam::{DVec2, dvec2, vec2};
use planimeter::{Error, HalfPlane, Location, Moments, Polygon, Vertex, ring};

use crate::common;
use crate::common::exact::Figures;

/// The figures are the area, cx, cy, ixx, iyy and ixy.
#[track_caller]
fn assert_figures<V: Vertex>(moments: Option<Moments<V>>, of: &Polygon<V>, figures: [f64; 6]) {
    let ([area, cx, cy, ixx, iyy, ixy], bounds) = (figures, of.bounds().map(common::wide));
    Figures { area, centroid: dvec2(cx, cy), ixx, iyy, ixy, bounds }
        .assert_matches(moments.unwrap());
}

#[track_caller]
fn assert_mass<V: Vertex>(outline: &[V], figures: [f64; 6]) -> Moments<V> {
    let polygon = Polygon::new(outline).unwrap();
    assert_figures(Some(polygon.moments()), &polygon, figures);
    assert_figures(ring::moments(outline), &polygon, figures);
    polygon.moments()
}

fn points<const N: usize>(points: [[f64; 2]; N]) -> [DVec2; N] {
    points.map(DVec2::from)
}

#[test]
fn a_small_plot_in_map_coordinates_keeps_its_centroid() {
    let plot = points([
        [491161.5531691139, 5551832.619240159],
        [491160.31112895225, 5551829.8884276515],
        [491158.1264789461, 5551830.882059781],
        [491159.36851910775, 5551833.612872289],
        [491161.5531691139, 5551832.619240159],
    ]);
    let (area, cx, cy) = (7.2000005722126055, 491159.83982403, 5551831.75064997);
    assert_mass(&plot, [area, cx, cy, 5.06678545908139, 3.789215948547611, 0.7326242807328524]);
    assert_relative_eq!(ring::signed_area(&plot), -area, max_relative = 1e-12);
}

#[test]
fn a_small_offset_triangle_has_positive_inertia() {
    let triangle = [vec2(-71.27649, 36.), vec2(-71.35301, 36.076534), vec2(-71.37352, 36.)];
    let (area, cx, cy) = (0.0037130846467334777, -71.33434041341145, 36.02551142374674);
    assert_mass(
        &triangle,
        [area, cx, cy, 1.2082985301871686e-6, 1.618415859610173e-6, -4.4217354376883776e-7],
    );
}

#[test]
fn large_whole_coordinates_do_not_wrap() {
    let square = points([[1e6, 1e6], [1.05e6, 1e6], [1.05e6, 1.05e6], [1e6, 1.05e6]]);
    assert_mass(&square, [2.5e9, 1.025e6, 1.025e6, 6.25e18 / 12., 6.25e18 / 12., 0.]);
}

#[test]
fn a_nan_is_located() {
    let result = Polygon::new([[0., 0.], [10., 0.], [20., f64::NAN]]);
    assert!(matches!(result, Err(Error::NonFinite { vertex }) if vertex.index == 2));
}

#[test]
fn collinear_points_have_no_area_with_or_without_fused_multiply_add() {
    for line in [[[1., 2.], [2., 2.], [3., 2.]], [[0., 0.], [0.1, 0.3], [0.2, 0.6]]].map(points) {
        assert_eq!(Polygon::new(line), Err(Error::ZeroArea));
        assert_eq!((ring::signed_area(&line), ring::moments(&line)), (0., None));
    }
}

#[test]
fn corners_in_z_order_are_a_crossing() {
    let result = Polygon::new([[100., 250.], [400., 250.], [100., 200.], [400., 200.]]);
    assert!(matches!(result, Err(Error::Crossing { at, .. }) if at == dvec2(250., 225.)));
}

#[test]
fn an_uneven_bow_tie_is_a_crossing() {
    let result =
        Polygon::new([[-5.536, 1977.967], [144.352, 0.], [-148.968, 0.], [264.624, 1977.967]]);
    assert!(matches!(result, Err(Error::Crossing { .. })));
}

#[test]
fn parts_wound_in_opposite_senses_do_not_cancel() {
    let half = |x: f64| [[[0., 0.], [x, 0.], [x, 2.], [0., 2.], [0., 0.]]];
    let both = Polygon::from_parts([half(2.), half(-2.)]).unwrap();
    assert_figures(Some(both.moments()), &both, [8., 0., 1., 8. / 3., 32. / 3., 0.]);
}

#[test]
fn closing_repeated_and_collinear_vertices_move_nothing() {
    let untidy = points([[1., 1.], [2., 1.], [5., 1.], [5., 1.], [5., 3.], [1., 3.], [1., 1.]]);
    assert_mass(&untidy, [8., 3., 2., 8. / 3., 32. / 3., 0.]);
}

#[test]
fn turning_a_square_keeps_its_inertia() {
    let diamond = points([[1., 0.], [0., 1.], [-1., 0.], [0., -1.]]);
    assert_eq!(
        assert_mass(&diamond, [2., 0., 0., 1. / 3., 1. / 3., 0.]).principal_axes().angle,
        0.
    );
}

#[test]
fn the_parallel_axis_shift_starts_from_the_centroid() {
    let pentagon = points([
        [-2.6254520416259766, 4.425248146057129],
        [-3.1012520790100098, 8.107346534729004],
        [-4.639852046966553, 5.767548084259033],
        [-4.937051773071289, 4.040547847747803],
        [-3.3654520511627197, 3.517047882080078],
    ]);
    let (area, cx, cy) = (6.2355351872768665, -3.6730260248018176, 5.372113675638195);
    let figures = [area, cx, cy, 6.540890203294843, 1.8108644758045416, 0.8466122285501122];
    assert_mass(&pentagon.map(DVec2::as_vec2), figures);
}

#[test]
fn concave_inertia_uses_signed_sums() {
    let u = [[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
    assert_relative_eq!(
        Polygon::new(u).unwrap().moment_of_inertia(1f64),
        505. / 294.,
        max_relative = 1e-14
    );
}

#[test]
fn noise_does_not_flip_an_upright_axis() {
    let mut post = points([[0.1, 0.2], [0.4, 0.2], [0.4, 0.9], [0.1, 0.9]]);
    for _ in 0..4 {
        post.rotate_left(1);
        let axes = assert_mass(&post, [0.21, 0.25, 0.55, 0.008575, 0.001575, 0.]).principal_axes();
        assert_eq!(axes.angle, FRAC_PI_2);
    }
}

#[test]
fn separate_teeth_come_back_as_separate_pieces() {
    let saw = points([[0., 0.], [1., 6.], [2., 0.], [3., 6.], [4., 0.], [4., 10.], [0., 10.]]);
    let (polygon, water, mut out) = (Polygon::new(saw).unwrap(), HalfPlane::below(4.), vec![]);
    let teeth = polygon.clip(water).unwrap();
    for moments in [ring::clipped_moments(&saw, water), Some(teeth.moments())] {
        assert_figures(moments, &polygon, [16. / 3., 2., 8. / 3., 128. / 27., 704. / 81., 0.]);
    }
    let mut areas: Vec<_> = teeth.parts().map(|tooth| tooth.area() * 3.).collect();
    areas.sort_by(f64::total_cmp);
    assert_relative_eq!(areas[..], [4., 4., 8.], max_relative = 1e-14);
    let cut: f64 = polygon.chords(water).iter().map(|[a, b]| b.x - a.x).sum();
    assert_relative_eq!(cut, 8. / 3., max_relative = 1e-14);

    ring::clip(&saw, water, &mut out);
    let thirds = [
        [0., 0.],
        [2., 12.],
        [4., 12.],
        [6., 0.],
        [8., 12.],
        [10., 12.],
        [12., 0.],
        [12., 12.],
        [0., 12.],
    ];
    assert_relative_eq!(out[..], points(thirds).map(|point| point / 3.), max_relative = 1e-15);
}

#[test]
fn a_vertex_on_the_cut_comes_once() {
    let (diamond, mut out) = (points([[0., 0.], [1., 1.], [0., 2.], [-1., 1.]]), vec![]);
    let polygon = Polygon::new(diamond).unwrap();
    ring::clip(&diamond, HalfPlane::above(0.), &mut out);
    assert_eq!(out, diamond);
    assert_figures(
        ring::clipped_moments(&diamond, HalfPlane::above(0.)),
        &polygon,
        [2., 0., 1., 1. / 3., 1. / 3., 0.],
    );
    ring::clip(&diamond, HalfPlane::below(1.), &mut out);
    assert_eq!(out, points([[0., 0.], [1., 1.], [-1., 1.]]));
    assert_figures(
        ring::clipped_moments(&diamond, HalfPlane::below(1.)),
        &polygon,
        [1., 0., 2. / 3., 1. / 18., 1. / 6., 0.],
    );
    ring::clip(&diamond, HalfPlane::below(0.), &mut out);
    assert_eq!((out.len(), ring::clipped_moments(&diamond, HalfPlane::below(0.))), (0, None));
}

#[test]
fn a_crossing_is_decided_once() {
    let (triangle, mut out) = ([vec2(0., -1.), vec2(1., 1e-8), vec2(0., 1.)], vec![]);
    ring::clip(&triangle, HalfPlane::below(0.), &mut out);
    assert_eq!(ring::signed_area(&out), 0.5);
    assert_eq!(ring::clipped_moments(&triangle, HalfPlane::below(0.)).unwrap().area(), 0.5);
}

#[test]
fn dry_touching_and_sunk_bodies_all_clip() {
    let barge = Polygon::rectangle([0., 0.], [20., 2.]).unwrap();
    for level in [-1., 0.] {
        assert_eq!(barge.clipped_moments(HalfPlane::below(level)), None);
    }
    for (level, draft) in [(1.5, 1.5), (1.6, 1.6), (2., 2.), (3., 2f64)] {
        let figures =
            [20. * draft, 10., draft / 2., 20. * draft.powi(3) / 12., 8000. * draft / 12., 0.];
        assert_figures(barge.clipped_moments(HalfPlane::below(level)), &barge, figures);
    }
}

#[test]
fn both_arms_of_a_concave_shape_contain_points() {
    let ell = Polygon::new([[0., 0.], [4., 0.], [4., 1.], [1., 1.], [1., 4.], [0., 4.]]).unwrap();
    assert_eq!(
        [[3., 0.5], [0.5, 3.], [2., 2.]].map(|point| ell.contains(point)),
        [true, true, false]
    );
}

#[test]
fn every_side_of_a_square_is_boundary() {
    let square = Polygon::rectangle(vec2(-42., -42.), vec2(42., 42.)).unwrap();
    for point in [[-42., 0.], [42., 0.], [0., -42.], [0., 42.], [42., 42.]] {
        assert_eq!(square.locate(point), Location::Boundary);
    }
    assert_eq!([square.locate([-42., 43.]), square.locate([f32::NAN, 0.])], [Location::Outside; 2]);
}

#[test]
fn a_nan_level_is_refused_wherever_a_call_can_refuse() {
    use planimeter::hydrostatics::{Body, Fluid};

    let (hull, pose) =
        (Polygon::rectangle([0., 0.], [1., 1.]).unwrap(), planimeter::glam::DAffine2::IDENTITY);
    let (water, body) =
        (Fluid::new(1., [0., -1.]).unwrap(), Body::at_rest(pose, hull.mass_properties(1.)));
    for plane in [
        HalfPlane::below(f64::NAN),
        HalfPlane::above(f64::NAN),
        HalfPlane::below(f64::NAN).flipped(),
    ] {
        let errors = [
            water.load(&hull, &body, plane, 0.1).err(),
            water.drag(&hull, &body, plane, 0.1).err(),
            water.buoyancy(&hull, &body, plane).err(),
            plane.in_frame(pose).err(),
        ];
        assert!(
            errors
                .iter()
                .all(|error| matches!(error, Some(Error::InvalidArgument { name: "level", .. })))
        );
        assert!(plane.signed_distance([0., 0.]).is_nan());
    }
    assert_eq!(water.buoyancy(&hull, &body, HalfPlane::below(f64::INFINITY)).unwrap().area, 1.);
    assert!(planimeter::Wave::new([[0f64, 1.]]).unwrap().height_at(f64::NAN).is_nan());
}

#[test]
fn a_clip_keeps_a_nan_vertex() {
    let mut out = Vec::new();
    for (count, level) in
        [4, 9, 70].into_iter().flat_map(|count| [-5., 0.2, 5.].map(|level| (count, level)))
    {
        let circle = Polygon::regular(DVec2::ZERO, 1., count).unwrap();
        for index in 0..count {
            let mut spoilt = circle.vertices().to_vec();
            spoilt[index].x = f64::NAN;
            ring::clip(&spoilt, HalfPlane::below(level), &mut out);
            assert!(out.iter().any(|vertex| vertex.is_nan()));
        }
    }
}

#[test]
fn a_sum_that_overflows_is_infinite_and_keeps_its_centroid() {
    let mut sum = Polygon::rectangle([0., 0.], [4., 2.]).unwrap().moments();
    (0..3000).for_each(|_| sum += sum);
    assert_eq!((sum.area(), sum.ixx(), sum.ixy()), (f64::INFINITY, f64::INFINITY, 0.));
    assert_eq!((sum.centroid(), sum.principal_axes().min), (DVec2::new(2., 1.), f64::INFINITY));
    approx::assert_relative_eq!(sum.moment_of_inertia(3.), 5., max_relative = 1e-12);
    assert_eq!(sum.weighted(0.25), Err(Error::Unrepresentable));
}

#[test]
fn moments_that_read_alike_are_equal() {
    let mut corners = [[0., 0.], [6., 0.], [6., 6.], [0., 6.]];
    let known = planimeter::Moments::new(36., [3., 3.], 108., 108., 0.).unwrap();
    for _ in 0..4 {
        corners.rotate_left(1);
        assert_eq!(Polygon::<DVec2>::new(corners).unwrap().moments(), known);
    }
}

#[test]
fn a_crossed_ring_never_has_impossible_moments() {
    let (mut rng, mut measured) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..5000 {
        let scribble: Vec<_> =
            (0..rng.usize(4..9)).map(|_| DVec2::new(rng.f64(), rng.f64())).collect();
        let results =
            [ring::moments(&scribble), ring::clipped_moments(&scribble, HalfPlane::below(0.7))];
        for m in results.into_iter().flatten() {
            assert!(
                planimeter::Moments::new(m.area(), m.centroid(), m.ixx(), m.iyy(), m.ixy()).is_ok()
            );
            measured += 1;
        }
    }
    assert!(measured > 2000);
}

#[test]
fn a_shape_scaled_out_of_the_domain_is_not_called_thin() {
    let square = Polygon::rectangle([0., 0.], [1., 1.]).unwrap();
    for scale in [1e-40, 1e-70, 1e-200] {
        let shrink = planimeter::glam::DAffine2::from_scale(DVec2::splat(scale));
        assert_eq!(square.transformed(shrink), Err(Error::Unrepresentable));
        assert_eq!(square.moments().transformed(shrink).is_ok(), scale > 1e-77);
    }
}

#[test]
fn a_density_narrower_than_a_step_still_has_mass() {
    let plate = Polygon::rectangle([0f64, 0.], [1., 1.]).unwrap();
    for (center, steps) in [(0.5, 2), (0.5, 4), (0.25, 2), (0.26, 2)] {
        let gaussian = |p: DVec2| (-p.distance_squared(DVec2::splat(center)) / 1e-4).exp();
        let estimate = planimeter::quadrature::extrapolated(&plate, steps, gaussian).unwrap();
        assert!(estimate.moments.area() > 0. && estimate.error > 0.1);
    }
}
