//! Shatters a gear, and draws each piece with its centroid and principal axes.

mod drawing;

use std::error::Error;
use std::f64::consts::TAU;

use drawing::{BLUE, FAINT, INK, RED, View, heading, label};
use planimeter::Polygon;
use planimeter::glam::{DVec2, dvec2};
use svg::node::element::Group;

const PIECES: usize = 26;
const COLORS: [&str; 6] = ["#ecd08a", "#b7d8c0", "#b5d2e8", "#eebfae", "#d3c6e6", "#d9dee3"];

fn gear() -> Result<Polygon<DVec2>, planimeter::Error> {
    let polar = |turns: f64, radius: f64| DVec2::from_angle(TAU * turns) * radius;
    let tooth = [(0.0, 0.82), (0.14, 1.0), (0.42, 1.0), (0.56, 0.82)];
    let teeth = (0..12).flat_map(|i| tooth.map(|(at, r)| polar((f64::from(i) + at) / 12.0, r)));
    let mut holes = vec![Polygon::regular(DVec2::ZERO, 0.17, 6)?];
    for i in 0..5 {
        holes.push(Polygon::regular(polar(f64::from(i) / 5.0, 0.5), 0.15, 20)?);
    }
    Polygon::with_holes(teeth, holes.iter().map(Polygon::vertices))
}

/// Cracks the largest piece, roughly across its length, until there are enough.
fn shatter(whole: &Polygon<DVec2>) -> Result<Vec<Polygon<DVec2>>, planimeter::Error> {
    let (mut rng, mut pieces) = (fastrand::Rng::with_seed(3), vec![whole.clone()]);
    while pieces.len() < PIECES {
        pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));
        let piece = pieces.swap_remove(0);
        let normal = DVec2::from_angle(piece.moments().principal_axes().angle + rng.f64() - 0.5);
        let crack = piece.half_plane_for_area(normal, piece.area() * (0.3 + 0.4 * rng.f64()))?;
        // One crack through a concave or holed piece can leave several on each side.
        let (behind, beyond) = piece.split(crack);
        pieces.extend(behind.iter().chain(&beyond).flat_map(Polygon::parts));
    }
    Ok(pieces)
}

/// The piece, with its principal axes as long as its radii of gyration along them.
fn draw(piece: &Polygon<DVec2>, view: View, color: &str) -> Group {
    let (center, axes) = (piece.centroid(), piece.moments().principal_axes());
    let axis = |along: DVec2, moment: f64, color| {
        let reach = along * (moment / piece.area()).sqrt();
        view.line([center - reach, center + reach], color).set("stroke-width", 1.5)
    };
    Group::new()
        .add(view.shape(piece, color))
        .add(axis(axes.long_axis(), axes.max, RED))
        .add(axis(axes.short_axis(), axes.min, BLUE))
        .add(view.dot(center, INK).set("r", 2.5))
}

fn main() -> Result<(), Box<dyn Error>> {
    let gear = gear()?;
    let pieces = shatter(&gear)?;

    let total = pieces.iter().map(Polygon::moments).reduce(|a, b| a + b).ok_or("no pieces")?;
    println!("whole:     area {:.12}, polar moment {:.12}", gear.area(), gear.moments().polar());
    println!(
        "{} pieces: area {:.12}, polar moment {:.12}",
        pieces.len(),
        total.area(),
        total.polar()
    );

    let (before, after) = (View::new(dvec2(190., 250.), 160.), View::new(dvec2(610., 240.), 160.));
    let mut page = drawing::page(860, 480)
        .add(heading(dvec2(16., 32.), format!("A gear in {} pieces", pieces.len())))
        .add(label(dvec2(16., 462.), "● centroid", INK))
        .add(label(dvec2(106., 462.), "— long axis", RED))
        .add(label(dvec2(200., 462.), "— short axis", BLUE));
    for (piece, color) in pieces.iter().zip(COLORS.iter().cycle()) {
        let flung = View { origin: after.at(0.4 * piece.centroid()), ..after };
        page = page.add(before.shape(piece, COLORS[5]).set("stroke", FAINT));
        page = page.add(draw(piece, flung, color));
    }
    Ok(drawing::save(&page.add(before.shape(&gear, "none")), "shatter")?)
}
