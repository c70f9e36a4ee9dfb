//! Cuts and booleans of the real outlines have the areas that geo's boolean engine finds.

use geo::{Area, BooleanOps};
use planimeter::glam::{DAffine2, DVec2};
use planimeter::{HalfPlane, Polygon, Window};

use crate::shapes;

fn geo_polygon<'a>(mut rings: impl Iterator<Item = &'a [DVec2]>) -> geo::Polygon {
    let line = |ring: &[DVec2]| ring.iter().map(|p| (p.x, p.y)).collect();
    geo::Polygon::new(line(rings.next().unwrap()), rings.map(line).collect())
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn clipped_areas_match_geo() {
    assert!(shapes::data().is_some(), "set PLANIMETER_DATA to the data folder");
    let mut rng = fastrand::Rng::with_seed(8);
    let files = ["countries", "counties", "coasts", "glyphs", "messy", "validity"];
    for shape in files.into_iter().flat_map(shapes::real) {
        let ours = Polygon::from_parts([&shape]).unwrap();
        let theirs = geo_polygon(shape.iter().map(Vec::as_slice));
        let ((point, normal), [least, greatest]) =
            (shapes::line_through(ours.vertices(), &mut rng), ours.bounds());
        let size = least.distance(greatest);
        let cover =
            [-normal.perp(), normal.perp(), normal.perp() - normal, -normal.perp() - normal];
        let cover = Window::new(cover.map(|corner| point + size * corner)).unwrap();
        let tile = Window::rectangle(least.lerp(greatest, 0.2), least.lerp(greatest, 0.7)).unwrap();

        for (piece, window) in [
            (ours.clip(HalfPlane::new(point, normal).unwrap()), &cover),
            (ours.clip_to(&tile), &tile),
        ] {
            let area: f64 = piece.iter().flat_map(Polygon::parts).map(|part| part.area()).sum();
            let expected =
                theirs.intersection(&geo_polygon(window.polygon().rings())).unsigned_area();
            // geo snaps vertices to a grid of about 2⁻²⁹ of the size.
            assert!(
                (area - expected).abs() < 1e-8 * size * ours.perimeter(),
                "{area} is not {expected}"
            );
        }
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn booleans_match_geo() {
    assert!(shapes::data().is_some(), "set PLANIMETER_DATA to the data folder");
    let mut rng = fastrand::Rng::with_seed(9);
    let files = ["countries", "counties", "coasts", "glyphs", "messy", "validity"];
    for (index, shape) in files.into_iter().flat_map(shapes::real).enumerate() {
        let a = Polygon::from_parts([&shape]).unwrap();
        let ([least, greatest], vertex) =
            (a.bounds(), a.vertices()[rng.usize(..a.vertices().len())]);
        let size = least.distance(greatest);
        let b = match index % 2 {
            0 => Polygon::regular(vertex, 0.2 * size * (0.1 + rng.f64()), 12),
            _ => a.transformed(DAffine2::from_translation((greatest - least) * 0.3 * rng.f64())),
        };
        let b = b.unwrap();
        let [first, second] =
            [&a, &b].map(|ours| geo::MultiPolygon(ours.rings_by_part().map(geo_polygon).collect()));
        for (ours, theirs) in [
            (Some(a.union(&b)), first.union(&second)),
            (a.difference(&b), first.difference(&second)),
            (a.intersection(&b), first.intersection(&second)),
        ] {
            let (area, expected) =
                (ours.as_ref().map_or(0., Polygon::area), theirs.unsigned_area());
            assert!(
                (area - expected).abs() < 1e-8 * size * (a.perimeter() + b.perimeter()),
                "{area} is not {expected}"
            );
            assert_eq!(
                ours.as_ref().map(|ours| Polygon::welded(ours.rings_by_part(), 0.).unwrap()),
                ours
            );
        }
    }
}
