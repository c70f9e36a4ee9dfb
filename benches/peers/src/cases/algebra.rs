//! The O(1) calls on moments and half-planes, beside parry's mass properties.

use parry2d_f64::mass_properties::MassProperties;
use parry2d_f64::math::Pose;
use planimeter::glam::{DAffine2, dvec2};
use planimeter::{HalfPlane, ring};

use crate::race::{Race, each};
use crate::shapes;

pub fn run(race: &mut Race) {
    let rings = &shapes::pool(8, shapes::convex)[..256];
    let measure = |ring: &Vec<_>| {
        (ring::moments(ring).unwrap(), MassProperties::from_convex_polygon(1.0, ring))
    };
    let bodies: Vec<_> = rings.iter().map(measure).collect();
    let (whole, their_whole) =
        bodies.iter().copied().reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap();
    let (pose, their_pose) =
        (DAffine2::from_angle_translation(0.7, dvec2(3.0, 1.0)), Pose::new(dvec2(3.0, 1.0), 0.7));
    let mut row = |call: &str, field| race.run(call, "f64", bodies.len(), field);

    row(
        "Moments::add",
        vec![each("ours", &bodies, |b| whole + b.0), each("parry", &bodies, |b| their_whole + b.1)],
    );
    row(
        "Moments::checked_sub",
        vec![
            each("ours", &bodies, |b| whole.checked_sub(b.0)),
            each("parry", &bodies, |b| their_whole - b.1),
        ],
    );
    row(
        "Moments::transformed",
        vec![
            each("ours", &bodies, |b| b.0.transformed(pose)),
            each("parry (moves only the centre)", &bodies, |b| b.1.transform_by(&their_pose)),
        ],
    );
    row(
        "Moments::principal_axes",
        vec![
            each("ours", &bodies, |b| b.0.principal_axes()),
            each("textbook", &bodies, |(m, _)| {
                let (mean, half_gap) = (0.5 * m.polar(), 0.5 * (m.iyy() - m.ixx()));
                let radius = half_gap.hypot(m.ixy());
                (mean - radius, mean + radius, 0.5 * m.ixy().atan2(half_gap))
            }),
            each("equivalent_ellipse", &bodies, |b| b.0.equivalent_ellipse()),
            each("mass_properties", &bodies, |b| b.0.mass_properties(2.0)),
        ],
    );
    let planes: Vec<_> =
        rings.iter().map(|ring| HalfPlane::through(ring[0], ring[3]).unwrap()).collect();
    row("HalfPlane::in_frame", vec![each("ours", &planes, |plane| plane.in_frame(pose))]);
}
