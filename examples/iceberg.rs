//! An iceberg rolls over in a swell, and ends in an attitude that `equilibria` predicted.

mod drawing;

use std::error::Error;
use std::f64::consts::{PI, TAU};

use drawing::{BLUE, FAINT, GREEN, INK, PAPER, RED, View, centered, heading, label};
use planimeter::glam::{DAffine2, DVec2, dvec2};
use planimeter::hydrostatics::{self, Body, Equilibrium, Fluid};
use planimeter::{Polygon, Wave};
use svg::node::element::{Group, Rectangle, SVG};

/// In metres.
#[rustfmt::skip]
const OUTLINE: [[f64; 2]; 19] = [
    [-3., -17.], [3., -15.], [6., -10.], [10., -8.], [9., -2.], [12., 3.], [9., 7.], [8., 12.],
    [5., 11.], [2., 19.], [-1., 14.], [-4., 16.], [-6., 9.], [-10., 6.], [-8., 1.], [-12., -3.],
    [-9., -7.], [-9., -12.], [-5., -12.],
];
/// In kg/m³.
const ICE: f64 = 917.0;
const SEA: f64 = 1025.0;
const GRAVITY: DVec2 = dvec2(0.0, -9.81);

const WAVELENGTH: f64 = 32.0;
const WAVE_PERIOD: f64 = 4.5;
const DURATION: f64 = 20.0 * WAVE_PERIOD;
const FRAMES: u32 = 360;
const STEPS_PER_FRAME: u32 = 10;
/// How long the picture takes to play.
const SECONDS: f64 = 18.0;

const ICE_COLOR: &str = "#ffffff";

/// Where the centre of mass is, and the heel.
type Frame = (DVec2, f64);

fn swell(time: f64) -> impl Iterator<Item = DVec2> {
    (-64..=64).map(f64::from).map(move |x| {
        let phase = TAU * (x / WAVELENGTH - time / WAVE_PERIOD);
        dvec2(x, 0.6 * phase.sin() - 0.12 * (2.0 * phase).cos())
    })
}

fn simulate(berg: &Polygon<DVec2>, start: Frame) -> Result<Vec<Frame>, planimeter::Error> {
    let sea = Fluid::new(SEA, GRAVITY)?.with_damping(0.35)?;
    let ice = berg.mass_properties(ICE);
    let time_step = DURATION / f64::from(FRAMES * STEPS_PER_FRAME);

    let (mut body, (mut position, mut heel)) = (Body::at_rest(DAffine2::IDENTITY, ice), start);
    let (mut frames, mut wave) = (vec![start], Wave::new(swell(0.0))?);
    for step in 1..=FRAMES * STEPS_PER_FRAME {
        body.pose = DAffine2::from_angle_translation(heel, position);
        wave.set_points(swell(f64::from(step) * time_step))?;
        let load = sea.load(berg, &body, &wave, time_step)?;
        body.velocity += (GRAVITY + load.force / ice.mass) * time_step;
        body.angular_velocity += load.torque / ice.inertia * time_step;
        position += body.velocity * time_step;
        heel += body.angular_velocity * time_step;
        frames.extend((step % STEPS_PER_FRAME == 0).then_some((position, heel)));
    }
    Ok(frames)
}

fn scene(berg: &Polygon<DVec2>, frames: &[Frame]) -> SVG {
    let view = View::new(dvec2(180., 135.), 8.);
    let local = View { origin: DVec2::ZERO, ..view };
    let ice = drawing::turning(frames.iter().map(|frame| frame.1), SECONDS)
        .add(local.shape(berg, ICE_COLOR).set("stroke-width", 1.5));
    let ice = drawing::moving(frames.iter().map(|frame| view.at(frame.0)), SECONDS).add(ice);

    let surface = swell(0.0).chain([dvec2(64., -50.), dvec2(-64., -50.)]);
    let water = view.line(surface, BLUE).set("fill", BLUE).set("fill-opacity", 0.4);
    let travel = [-WAVELENGTH, 0.0].map(|x| local.at(dvec2(x, 0.0)));
    let water = drawing::moving(travel.into_iter(), SECONDS * WAVE_PERIOD / DURATION).add(water);

    let sky = Rectangle::new().set("width", 400).set("height", 400).set("fill", "#dcebf5");
    SVG::new().set("width", 400).set("height", 400).add(sky).add(ice).add(water)
}

fn color(attitude: &Equilibrium<DVec2>) -> &'static str {
    if attitude.stable { GREEN } else { RED }
}

/// The righting arm at every heel, with each attitude drawn under its zero.
fn chart(
    berg: &Polygon<DVec2>,
    area: f64,
    attitudes: &[Equilibrium<DVec2>],
    frames: &[Frame],
) -> Result<Group, planimeter::Error> {
    let point = |heel| Ok(dvec2(heel, hydrostatics::righting_arm(berg, DVec2::ZERO, area, heel)?));
    let curve = (-180..=180).map(|degrees| point(f64::from(degrees).to_radians()));
    let curve = curve.collect::<Result<Vec<_>, planimeter::Error>>()?;
    let view = View { origin: dvec2(665., 160.), scale: dvec2(205. / PI, 150.) };

    let mut chart = Group::new().add(heading(dvec2(424., 32.), "Righting arm GZ at each heel"));
    for arm in [-0.5, 0.0, 0.5] {
        let tick = label(view.at(dvec2(-PI, arm)) + dvec2(-6., 4.), format!("{arm} m"), INK);
        chart = chart.add(view.line([dvec2(-PI, arm), dvec2(PI, arm)], FAINT));
        chart = chart.add(tick.set("text-anchor", "end"));
    }
    chart = chart.add(view.line(curve, INK).set("stroke-width", 2));

    for (slot, attitude) in (0..).map(f64::from).zip(attitudes) {
        let x = 420.0 + 470.0 * (slot + 0.5) / attitudes.len() as f64;
        let (inset, color) = (View::new(dvec2(x, 305.), 1.6), color(attitude));
        let pose = DAffine2::from_angle_translation(attitude.heel, dvec2(0., attitude.elevation));
        let zero = dvec2(attitude.heel, 0.0);
        chart = chart
            .add(inset.shape(&berg.transformed(pose)?, ICE_COLOR).set("stroke", color))
            .add(inset.line([dvec2(-20., 0.), dvec2(20., 0.)], BLUE))
            .add(centered(dvec2(x, 372.), format!("{:.0}°", attitude.heel.to_degrees()), color))
            .add(centered(
                dvec2(x, 388.),
                if attitude.stable { "stable" } else { "unstable" },
                color,
            ))
            .add(view.dot(zero, color).set("r", 5));
    }

    let visited = frames.iter().map(|frame| point(frame.1).map(|point| view.at(point)));
    let visited = visited.collect::<Result<Vec<_>, _>>()?;
    let ring = View::new(DVec2::ZERO, 1.).dot(DVec2::ZERO, PAPER).set("fill-opacity", 0);
    let ring = ring.set("r", 9).set("stroke", BLUE).set("stroke-width", 2.5);
    Ok(chart.add(drawing::moving(visited.into_iter(), SECONDS).add(ring)))
}

fn main() -> Result<(), Box<dyn Error>> {
    let berg = Polygon::new(OUTLINE)?;
    let berg = berg.transformed(DAffine2::from_translation(-berg.centroid()))?;
    let area = berg.area() * ICE / SEA;

    let attitudes = hydrostatics::equilibria(&berg, DVec2::ZERO, area)?;
    for Equilibrium { heel, stable, draft, metacentric_height, .. } in &attitudes {
        let heel = heel.to_degrees();
        println!(
            "{heel:7.1}°  draft {draft:.1} m  GM {metacentric_height:5.2} m  stable: {stable}"
        );
    }

    // It starts on end, as icebergs are usually drawn.
    let upright = hydrostatics::waterline(&berg, area, 0.0)?;
    let frames = simulate(&berg, (dvec2(0.0, upright.signed_distance(DVec2::ZERO)), 0.0))?;
    println!("after {DURATION} s it heels {:.1}°", frames[frames.len() - 1].1.to_degrees());

    let chart = chart(&berg, area, &attitudes, &frames)?;
    let page = drawing::page(900, 400).add(scene(&berg, &frames)).add(chart);
    Ok(drawing::save(
        &page.add(heading(dvec2(16., 32.), "An iceberg finds its attitude")),
        "iceberg",
    )?)
}
