//! Fillets, and sections of several materials, against closed forms.

use approx::assert_relative_eq;
use planimeter::glam::DVec2;
use planimeter::section::{self, Composite};
use planimeter::{Error, Polygon};

use crate::common::assert_valid;

in_both_precisions! {
    const NEAR: S = if S::EPSILON > 1e-10 { 1e-5 } else { 1e-12 };

    fn plate(corner: [S; 2], opposite: [S; 2]) -> Polygon<V> {
        Polygon::rectangle(corner, opposite).unwrap()
    }

    #[test]
    fn a_fillet_takes_or_adds_what_its_chords_leave() {
        // The corner of a square, less a quarter of a regular polygon.
        let spandrel = |radius: S, chords: S| radius * radius * (1. - 0.5 * chords * (std::f64::consts::FRAC_PI_2 as S / chords).sin());
        let ell = |outer, inner| [([0., 0.], outer), ([9., 0.], 0.), ([9., 3.], 0.), ([3., 3.], inner), ([3., 9.], 0.), ([0., 9.], 0.)];
        let mut corners = ell(2., 4.);
        for _ in 0..2 {
            let rounded = Polygon::<V>::rounded(corners, 5).unwrap();
            assert_relative_eq!(rounded.area(), 45. - spandrel(2., 5.) + spandrel(4., 5.), max_relative = NEAR);
            assert_eq!(rounded.vertices().len(), 16);
            corners.reverse();
        }
        // A closing vertex, a repeat and a point along an edge change nothing.
        let mut loose = ell(2., 4.).to_vec();
        loose.splice(1..1, [([1., 0.], 0.), ([9., 0.], 0.)]);
        loose.push(([0., 0.], 0.));
        assert_eq!(Polygon::<V>::rounded(&loose, 5), Polygon::rounded(ell(2., 4.), 5));

        // Arcs that use up their edges share a vertex, at any angle.
        for sides in [3, 4, 6] {
            let outline = Polygon::<V>::regular([3., 1.], 1., sides).unwrap();
            let inradius = (std::f64::consts::PI as S / sides as S).cos();
            let disc = Polygon::<V>::rounded(outline.vertices().iter().map(|vertex| (vertex, inradius)), 6).unwrap();
            assert_valid(&disc);
            assert_eq!(disc.vertices().len(), 24);
            assert_relative_eq!(disc.area(), Polygon::<V>::regular([0., 0.], inradius, 24).unwrap().area(), max_relative = NEAR);
        }
    }

    #[test]
    fn a_radius_that_does_not_fit_is_named() {
        let ell = |radii: [S; 6]| {
            let points = [[0., 0.], [9., 0.], [9., 1.], [1., 1.], [1., 9.], [0., 9.]];
            Polygon::<V>::rounded(points.into_iter().zip(radii), 8).map(drop)
        };
        assert_eq!(ell([0., 0., 1., 7., 0., 0.]), Ok(()));
        assert_eq!(ell([0., 0., 1.1, 0., 0., 0.]), Err(Error::FilletTooLarge { corner: 2 }));
        assert_eq!(ell([0., 0., 0., 7.5, 1., 0.]), Err(Error::FilletTooLarge { corner: 3 }));
        // This one fits its edges, but cuts through the inner corner.
        assert_eq!(ell([5., 0., 0., 0., 0., 0.]), Err(Error::FilletTooLarge { corner: 0 }));
        for bad in [-1., S::NAN, S::INFINITY] {
            assert!(matches!(ell([bad; 6]), Err(Error::InvalidArgument { .. })));
        }
        let square = plate([0., 0.], [1., 1.]);
        let with_chords = |chords| Polygon::<V>::rounded(square.vertices().iter().map(|vertex| (vertex, 0.1)), chords);
        assert!(matches!(with_chords(0), Err(Error::InvalidArgument { name: "chords", .. })));
        assert!(matches!(with_chords(usize::MAX), Err(Error::TooManyVertices { .. })));
    }

    #[test]
    fn a_steel_beam_under_a_timber_panel() {
        let plates = [plate([-82.5, 0.], [82.5, 10.2]), plate([-3.05, 10.2], [3.05, 293.8]), plate([-82.5, 293.8], [82.5, 304.])];
        let steel = Polygon::from_parts(plates.iter().map(Polygon::rings)).unwrap();
        let beam = Composite::new([(steel, 200e3, 500.), (plate([-300., 304.], [300., 404.]), 8e3, 20.)]).unwrap();
        assert_relative_eq!(beam.plastic_moment([0., 1.]).unwrap(), 441.79e6, max_relative = 2e-5);
        assert_relative_eq!(beam.plastic_moment([0., -7.]).unwrap(), 441.79e6, max_relative = 2e-5);
        // Half of the strength lies over the axis: all of the panel's, and the rest in the flange.
        let (steel, panel) = (500. * (2. * 165. * 10.2 + 6.1 * 283.6), 20. * 600. * 100.);
        let level = 304. - (0.5 * (steel + panel) - panel) / (500. * 165.);
        assert_relative_eq!(beam.plastic_neutral_axis([0., 1.]).unwrap().point().y, level, max_relative = NEAR);
        assert_relative_eq!(beam.moments().area(), 400. * (steel + panel), max_relative = NEAR);
    }

    #[test]
    fn an_unsymmetric_section_bends_sideways() {
        // A right triangle with legs of 6 has A = 18, I = 36 and a product of −18, about (2, 2).
        let triangle = Polygon::<V>::new([[0., 0.], [6., 0.], [0., 6.]]).unwrap();
        let halves = <[_; 2]>::from(triangle.split(planimeter::HalfPlane::below(3.))).map(|half| (half.unwrap(), 7., 3.));
        let beam = Composite::new(halves).unwrap();
        // So a force of 36 and Mx = 27 give the stress 2 + (x − 2)/2 + (y − 2).
        assert_relative_eq!(beam.stresses(36., [27., 0.]).unwrap().as_flattened(), &[-1., 3.5, 2., 5.][..], max_relative = NEAR);
        assert_relative_eq!(beam.stresses(0., [0., 27.]).unwrap()[0][..], [-3., 3.][..], max_relative = NEAR);
        let alone = section::plastic_modulus(&triangle, [1., 2.]).unwrap();
        assert_relative_eq!(beam.plastic_moment([1., 2.]).unwrap(), 3. * alone, max_relative = NEAR);
        assert!(beam.stresses(S::NAN, [0., 0.]).is_err() && beam.plastic_moment([0., 0.]).is_err());
    }

    #[test]
    fn parts_may_touch_or_lie_apart_but_not_overlap() {
        let beam = |second: Polygon<V>| Composite::new([(plate([-9., 0.], [-8., 1.]), 1., 8.), (plate([0., 0.], [4., 2.]), 1., 1.), (second, 1., 1.)]);
        // Two flanges of equal strength, 5 apart.
        assert_relative_eq!(beam(plate([0., 5.], [8., 7.])).unwrap().plastic_moment([0., 1.]).unwrap(), 8. * 5.5 + 8. * 5., max_relative = NEAR);
        assert!(beam(plate([1., 2.], [3., 3.])).is_ok());
        for second in [plate([1., 1.], [3., 3.]), plate([1., 0.5], [3., 1.]), plate([0., 0.], [4., 2.])] {
            assert!(matches!(beam(second), Err(Error::PartsOverlap { part: 1 | 2, .. })));
        }
        assert!(matches!(Composite::<V>::new([]), Err(Error::InvalidArgument { name: "parts", .. })));
        assert!(matches!(Composite::new([(plate([0., 0.], [1., 1.]), 1., 0.)]), Err(Error::InvalidArgument { name: "strength", .. })));
    }
}

#[test]
fn a_thin_slanted_laminate_has_its_plastic_moment() {
    let ply = |low: f64| {
        Polygon::new([[0., low], [1024., 1024. + low], [1024., 1024.001 + low], [0., 0.001 + low]])
            .unwrap()
    };
    let beam = Composite::new([(ply(0.), 1., 1.), (ply(0.001), 1., 3.)]).unwrap();
    // Across the plies the axis lies a third of the way into the stronger, and heights shrink by √2.
    let expected = 1024. * 1e-6 * (5. / 6. + 3. * 5. / 18.) / 2f64.sqrt();
    assert_relative_eq!(
        beam.plastic_moment(DVec2::new(-1., 1.)).unwrap(),
        expected,
        max_relative = 1e-6
    );
}
