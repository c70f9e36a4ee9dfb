//! Cuts of the real outlines have the areas that geo's boolean engine finds.

use geo::{Area, BooleanOps};
use planimeter::glam::DVec2;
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
