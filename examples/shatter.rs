//! Shatters a gear, swipes it and digs a crater in it, and draws each piece with its centroid and principal axes.

mod drawing;

use std::error::Error;
use std::f64::consts::TAU;

use drawing::{BLUE, INK, RED, View, heading, label};
use planimeter::glam::{DVec2, dvec2};
use planimeter::{HalfPlane, Polygon};
use svg::node::element::Group;

const SITES: usize = 18;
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

/// The pieces in the Voronoi cells of points that crowd round an impact.
fn shatter(
    whole: &Polygon<DVec2>,
    impact: DVec2,
) -> Result<Vec<Polygon<DVec2>>, planimeter::Error> {
    let (mut rng, mut pieces) = (fastrand::Rng::with_seed(3), Vec::new());
    let site = |_| impact + DVec2::from_angle(TAU * rng.f64()) * 1.1 * rng.f64();
    let sites: Vec<_> = (0..SITES).map(site).collect();
    for site in &sites {
        let mut cell = Some(whole.clone());
        for other in sites.iter().filter(|&other| other != site) {
            let nearer = HalfPlane::new(site.midpoint(*other), other - site)?;
            cell = cell.and_then(|cell| cell.clip(nearer));
        }
        // One cell of a concave or holed shape can hold several pieces.
        pieces.extend(cell.into_iter().flat_map(Polygon::into_parts));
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
    let (gear, crater) = (gear()?, Polygon::regular([0.62, 0.3], 0.45, 24)?);
    let (first, second) =
        ([dvec2(-0.2, 1.2), dvec2(-0.9, -0.8)], [dvec2(1.1, -0.6), dvec2(0.3, -0.2)]);
    let mut swiped = Vec::new();
    for piece in gear.slice(first[0], first[1])? {
        swiped.extend(piece.slice(second[0], second[1])?);
    }
    let dug = gear.difference(&crater).into_iter().chain(gear.intersection(&crater));
    let panels = [
        ("A Voronoi shatter", shatter(&gear, dvec2(0.2, 0.1))?),
        ("Two swipes; one stops short", swiped),
        ("A crater, and what it takes", dug.flat_map(Polygon::into_parts).collect()),
    ];

    let mut page = drawing::page(990, 400)
        .add(label(dvec2(16., 382.), "● centroid", INK))
        .add(label(dvec2(106., 382.), "— long axis", RED))
        .add(label(dvec2(200., 382.), "— short axis", BLUE));
    println!("whole: area {:.12}, polar moment {:.12}", gear.area(), gear.moments().polar());
    let view = |panel: u8| View::new(dvec2(165. + 325. * f64::from(panel), 205.), 115.);
    for (panel, (title, pieces)) in (0..).zip(&panels) {
        let total = pieces.iter().map(Polygon::moments).reduce(|a, b| a + b).ok_or("no pieces")?;
        println!(
            "{title}: {} pieces, area {:.12}, polar moment {:.12}",
            pieces.len(),
            total.area(),
            total.polar()
        );
        let view = view(panel);
        page = page.add(heading(dvec2(view.origin.x - 149., 32.), *title));
        for (piece, color) in pieces.iter().zip(COLORS.iter().cycle()) {
            page = page.add(draw(
                piece,
                View { origin: view.at(0.25 * piece.centroid()), ..view },
                color,
            ));
        }
    }
    for swipe in [first, second] {
        page = page.add(view(1).line(swipe, INK).set("stroke-dasharray", 4));
    }
    Ok(drawing::save(&page, "shatter")?)
}
