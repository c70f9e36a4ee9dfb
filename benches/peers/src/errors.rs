//! Each library's error on shapes whose moments are known in closed form.

use geo::Area;
use parry2d_f64::mass_properties::MassProperties;
use planimeter::glam::{DVec2, dvec2};
use planimeter::ring;

use crate::cases::rings::{kurbo_moments, kurbo_path, textbook};

/// A Markdown table of the relative errors in area and in polar moment.
pub fn report() -> String {
    // Whole numbers over powers of two, so that every vertex is exact.
    let parallelogram = |corner: DVec2, a: DVec2, b: DVec2| {
        let area = a.perp_dot(b);
        let polar = area * (a.length_squared() + b.length_squared()) / 12.0;
        (vec![corner, corner + a, corner + a + b, corner + b], area, polar)
    };
    let (near, hair) = (dvec2(1_234_567.0, 7_654_321.0) / 2f64.powi(24), 2f64.powi(-30));
    let u = [[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
    let cases = [
        ("5 m plot at 5e6", parallelogram(near + 5e6, dvec2(3.0, 4.0), dvec2(-2.0, 1.5))),
        (
            "slanted sliver, 1e-9 wide",
            parallelogram(near, dvec2(0.75, 1.0) + near, dvec2(0.0, hair)),
        ),
        ("concave U", (u.map(DVec2::from).to_vec(), 7.0, 505.0 / 42.0)),
    ];
    let mut table = String::from(
        "| shape | planimeter | parry | geo | kurbo | textbook |\n|---|---|---|---|---|---|\n",
    );
    for (name, (outline, area, polar)) in cases {
        let off = |value: f64, exact: f64| match (value / exact - 1.0).abs() {
            0.0 => "0".into(),
            error => format!("{error:.0e}"),
        };
        let cell = |(a, _, p): (f64, DVec2, f64)| format!("{} / {}", off(a, area), off(p, polar));
        let (ours, parry) =
            (ring::moments(&outline).unwrap(), MassProperties::from_convex_polygon(1.0, &outline));
        let geo = geo::Polygon::new(outline.iter().map(|p| (p.x, p.y)).collect(), vec![]);
        let cells = [
            cell((ours.area(), ours.centroid(), ours.polar())),
            cell((parry.mass(), parry.local_com, parry.principal_inertia())),
            format!("{} / none", off(geo.unsigned_area(), area)),
            cell(kurbo_moments(&kurbo_path(&outline))),
            cell(textbook(&outline)),
        ];
        table += &format!("| {name} | {} |\n", cells.join(" | "));
    }
    table
}
