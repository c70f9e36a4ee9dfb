//! The section sheet of a steel angle: its axes, its moduli, and how it carries shear.

mod drawing;

use std::error::Error;
use std::f64::consts::FRAC_PI_2;

use drawing::{BLUE, FAINT, GREEN, INK, RED, View, heading, label};
use planimeter::glam::{DVec2, dvec2};
use planimeter::{HalfPlane, Polygon, section};
use svg::node::element::Group;

/// In millimetres.
const HEIGHT: f64 = 150.0;
const WIDTH: f64 = 100.0;
const THICKNESS: f64 = 12.0;
const ROOT_RADIUS: f64 = 12.0;
const TOE_RADIUS: f64 = 6.0;

const VIEW: View = View { origin: dvec2(110., 390.), scale: DVec2::splat(2.0) };

fn steel_angle() -> Result<Polygon<DVec2>, planimeter::Error> {
    let quarter = |center: DVec2, from: DVec2, turn: f64| {
        (0..=32).map(move |i| center + DVec2::from_angle(turn * f64::from(i) / 32.0).rotate(from))
    };
    let toe = |corner: DVec2| quarter(corner - TOE_RADIUS, DVec2::X * TOE_RADIUS, FRAC_PI_2);
    let root = quarter(DVec2::splat(THICKNESS + ROOT_RADIUS), -DVec2::Y * ROOT_RADIUS, -FRAC_PI_2);
    let back = [dvec2(0., HEIGHT), DVec2::ZERO, dvec2(WIDTH, 0.)].into_iter();
    Polygon::new(
        back.chain(toe(dvec2(WIDTH, THICKNESS))).chain(root).chain(toe(dvec2(THICKNESS, HEIGHT))),
    )
}

/// A named line through a point, from `back` behind it to `ahead` in front.
fn axis(name: &str, through: DVec2, along: DVec2, [back, ahead]: [f64; 2], color: &str) -> Group {
    let line = VIEW.line([through - along * back, through + along * ahead], color);
    let place = VIEW.at(through + along * (ahead + 5.0)) + dvec2(0., 4.);
    Group::new().add(line).add(drawing::centered(place, name, color))
}

fn axes(beam: &Polygon<DVec2>) -> Result<Group, planimeter::Error> {
    let (centroid, principal) = (beam.centroid(), beam.moments().principal_axes());
    let level = section::plastic_neutral_axis(beam, DVec2::Y)?.point().y;
    let plumb = section::plastic_neutral_axis(beam, DVec2::X)?.point().x;
    let plastic = Group::new()
        .set("stroke-dasharray", "6 4")
        .add(axis("xp", dvec2(0., level), DVec2::X, [25., 105.], GREEN))
        .add(axis("yp", dvec2(plumb, 0.), DVec2::Y, [15., 158.], GREEN));
    Ok(Group::new()
        .add(plastic)
        .add(axis("x", centroid, DVec2::X, [centroid.x + 25., 105. - centroid.x], BLUE))
        .add(axis("y", centroid, DVec2::Y, [centroid.y + 15., 158. - centroid.y], BLUE))
        .add(axis("u", centroid, principal.short_axis(), [50., 80.], RED))
        .add(axis("v", centroid, -principal.long_axis(), [70., 110.], RED))
        .add(VIEW.dot(centroid, INK)))
}

/// Q/t at each height, to which the mean shear stress is proportional in bending about x.
fn shear_profile(beam: &Polygon<DVec2>) -> Group {
    let profile = (0..=300).map(|step| {
        let y = HEIGHT * f64::from(step) / 300.0;
        let cut = section::cut(beam, HalfPlane::below(y));
        dvec2(if cut.width > 0.0 { cut.first_moment / cut.width } else { 0.0 }, y)
    });
    let peak = profile.clone().map(|point| point.x).fold(0.0, f64::max);
    let view = View { origin: VIEW.at(dvec2(130., 0.)), scale: dvec2(110. / peak, VIEW.scale.y) };
    Group::new()
        .add(view.line(profile, BLUE).set("fill", BLUE).set("fill-opacity", 0.15))
        .add(view.line([DVec2::ZERO, dvec2(0., HEIGHT)], INK))
        .add(label(view.at(dvec2(0., HEIGHT + 6.)), "Shear: Q / t", INK))
        .add(label(view.at(dvec2(0., -11.)), format!("peak {:.1} cm²", peak / 1e2), INK))
}

fn figures(beam: &Polygon<DVec2>) -> Result<Group, planimeter::Error> {
    let (moments, principal) = (beam.moments(), beam.moments().principal_axes());
    let about_x = section::elastic_moduli(beam, DVec2::Y)?;
    let about_y = section::elastic_moduli(beam, DVec2::X)?;
    let rows = [
        ("Area", moments.area() / 1e2, "cm²", INK),
        ("Centroid, from the back", moments.centroid().x, "mm", INK),
        ("Centroid, from the base", moments.centroid().y, "mm", INK),
        ("Second moment Ixx", moments.ixx() / 1e4, "cm⁴", BLUE),
        ("Second moment Iyy", moments.iyy() / 1e4, "cm⁴", BLUE),
        ("Product moment Ixy", moments.ixy() / 1e4, "cm⁴", BLUE),
        ("Elastic modulus x, top", about_x.top / 1e3, "cm³", BLUE),
        ("Elastic modulus x, bottom", about_x.bottom / 1e3, "cm³", BLUE),
        ("Elastic modulus y, right", about_y.top / 1e3, "cm³", BLUE),
        ("Elastic modulus y, left", about_y.bottom / 1e3, "cm³", BLUE),
        ("Principal moment Iu", principal.max / 1e4, "cm⁴", RED),
        ("Principal moment Iv", principal.min / 1e4, "cm⁴", RED),
        ("Angle from x to u", principal.angle.to_degrees() + 90.0, "°", RED),
        ("Plastic modulus xp", section::plastic_modulus(beam, DVec2::Y)? / 1e3, "cm³", GREEN),
        ("Plastic modulus yp", section::plastic_modulus(beam, DVec2::X)? / 1e3, "cm³", GREEN),
    ];
    let mut table = Group::new();
    for (row, (name, value, unit, color)) in (0..).map(f64::from).zip(rows) {
        println!("{name:26}{value:8.1} {unit}");
        let view = View::new(dvec2(540., 76. + 24. * row), 1.);
        table = table
            .add(label(view.origin, name, color))
            .add(
                label(view.at(dvec2(240., 0.)), format!("{value:.1}"), color)
                    .set("text-anchor", "end"),
            )
            .add(label(view.at(dvec2(246., 0.)), unit, color))
            .add(view.line([dvec2(0., -7.), dvec2(275., -7.)], FAINT).set("stroke-width", 0.5));
    }
    Ok(table)
}

fn main() -> Result<(), Box<dyn Error>> {
    let beam = steel_angle()?;
    let page = drawing::page(840, 450)
        .add(heading(dvec2(16., 32.), format!("Unequal angle {HEIGHT} × {WIDTH} × {THICKNESS}")))
        .add(VIEW.shape(&beam, "#d9dee3").set("stroke-width", 1.5))
        .add(axes(&beam)?)
        .add(shear_profile(&beam))
        .add(figures(&beam)?);
    Ok(drawing::save(&page, "section")?)
}
