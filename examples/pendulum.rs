//! A key swings from its ring, in time with the simple pendulum of its equivalent length.

mod drawing;

use std::error::Error;

use drawing::{BLUE, FAINT, INK, RED, View, centered, heading, label};
use planimeter::glam::{DVec2, dvec2};
use planimeter::{Pendulum, Polygon, Swing};
use svg::node::element::Group;

/// In metres, about the pivot.
#[rustfmt::skip]
const OUTLINE: [[f64; 2]; 21] = [
    [-0.08, 0.06], [-0.06, 0.15], [0.05, 0.2], [0.2, 0.19], [0.29, 0.1], [0.3, 0.04], [1., 0.04],
    [1., -0.2], [0.92, -0.2], [0.92, -0.12], [0.85, -0.12], [0.85, -0.22], [0.76, -0.22],
    [0.76, -0.04], [0.3, -0.04], [0.29, -0.1], [0.2, -0.19], [0.05, -0.2], [-0.06, -0.15],
    [-0.08, -0.06], [-0.09, 0.],
];
const AMPLITUDE_DEGREES: f64 = 120.0;
const FRAMES: u32 = 120;
const STEPS_PER_FRAME: u32 = 10;

/// The period at each amplitude.
fn chart(pendulum: &Pendulum<DVec2>) -> Result<Group, planimeter::Error> {
    let point = |degrees: f64| Ok(dvec2(degrees, pendulum.period(degrees.to_radians())?));
    let curve =
        (0..=176).map(f64::from).map(point).collect::<Result<Vec<_>, planimeter::Error>>()?;
    let view = View { origin: dvec2(520., 370.), scale: dvec2(1.6, 52.) };

    let mut chart = Group::new().add(heading(dvec2(490., 32.), "Period at each amplitude"));
    for seconds in (0..=6).map(f64::from) {
        chart = chart.add(view.line([dvec2(0., seconds), dvec2(180., seconds)], FAINT)).add(label(
            view.at(dvec2(-18., seconds - 0.08)),
            format!("{seconds} s"),
            INK,
        ));
    }
    for degrees in [0., 45., 90., 135., 180.] {
        chart = chart.add(centered(view.at(dvec2(degrees, -0.4)), format!("{degrees}°"), INK));
    }
    let shown = point(AMPLITUDE_DEGREES)?;
    let note = label(view.at(shown) + dvec2(8., 14.), format!("{:.3} s", shown.y), RED);
    Ok(chart.add(view.line(curve, INK).set("stroke-width", 2)).add(view.dot(shown, RED)).add(note))
}

fn main() -> Result<(), Box<dyn Error>> {
    let eye = Polygon::regular([0.11, 0.], 0.11, 12)?;
    let key = Polygon::with_holes(OUTLINE, [eye.vertices()])?;
    let pendulum = Pendulum::new(key.moments(), [0., 0.], [0., -9.81])?;
    let (length, amplitude) = (pendulum.equivalent_length(), AMPLITUDE_DEGREES.to_radians());

    // Exactly one period, so the picture loops without a jump.
    let period = pendulum.period(amplitude)?;
    let (mut swing, mut angles) = (Swing::released_at(amplitude), vec![amplitude]);
    for _ in 0..FRAMES {
        for _ in 0..STEPS_PER_FRAME {
            swing = pendulum.step(swing, period / f64::from(FRAMES * STEPS_PER_FRAME))?;
        }
        angles.push(swing.angle);
    }
    println!("equivalent length {length:.4} m, period {period:.4} s");
    println!("a period later it is {:.1e} rad from its start", swing.angle - amplitude);

    let view = View::new(dvec2(240., 175.), 200.);
    let local = View { origin: DVec2::ZERO, ..view };
    let (hanging, bob) = (key.transformed(pendulum.pose(0.))?, dvec2(0., -length));
    let swinging = drawing::turning(angles.into_iter(), period)
        .add(local.shape(&hanging, "#ecd08a").set("stroke-width", 1.5))
        .add(local.line([DVec2::ZERO, bob], BLUE))
        .add(local.dot(bob, BLUE).set("r", 6))
        .add(local.dot(hanging.centroid(), RED));
    let arc =
        (-60..=60).map(|step| DVec2::from_angle(amplitude * f64::from(step) / 60.).rotate(bob));

    let page = drawing::page(840, 420)
        .add(view.shape(&hanging, "none").set("stroke", FAINT))
        .add(view.line(arc, FAINT).set("stroke-dasharray", "3 4"))
        .add(
            Group::new()
                .set("transform", format!("translate({} {})", view.origin.x, view.origin.y))
                .add(swinging),
        )
        .add(view.dot(DVec2::ZERO, INK))
        .add(heading(dvec2(16., 32.), format!("A key released at {AMPLITUDE_DEGREES}°")))
        .add(label(dvec2(16., 406.), "● centroid", RED))
        .add(label(dvec2(106., 406.), format!("● equivalent length, {length:.3} m"), BLUE))
        .add(chart(&pendulum)?);
    Ok(drawing::save(&page, "pendulum")?)
}
