//! A small game in `f32`: crates float in a harbour, and are sliced, shot at and picked.

use planimeter::glam::{Affine2, Vec2, vec2};
use planimeter::hydrostatics::{Body, Fluid};
use planimeter::{Error, HalfPlane, Location, Polygon, Swell, Wave};

/// Set by `benches/build-cost`, to find what the program costs to compile without the library.
const WITHOUT_CALLS: bool = option_env!("WITHOUT_CALLS").is_some();
const GRAVITY: Vec2 = vec2(0.0, -9.81);
const STEP: f32 = 1.0 / 60.0;

struct Piece {
    shape: Polygon<Vec2>,
    colliders: Vec<Polygon<Vec2>>,
    body: Body<Vec2>,
}

impl Piece {
    fn new(shape: Polygon<Vec2>, pose: Affine2) -> Result<Self, Error> {
        let body = Body::at_rest(pose, shape.mass_properties(400.0));
        Ok(Self { colliders: shape.convex_parts(8)?, shape, body })
    }

    fn advance(&mut self, water: &Fluid<Vec2>, sea: &Wave<Vec2>) -> Result<(), Error> {
        let (body, mass) = (self.body, self.body.mass_properties);
        let center = body.pose.transform_point2(mass.center_of_mass);
        // The harbour is flat, and the sea lies to its right.
        let load = match center.x < 0.0 {
            true => water.load(&self.shape, &body, HalfPlane::below(0.0), STEP)?,
            false => water.load(&self.shape, &body, sea, STEP)?,
        };
        self.body.velocity += (load.force / mass.mass + GRAVITY) * STEP;
        self.body.angular_velocity += load.torque / mass.inertia * STEP;
        self.body.pose = Affine2::from_translation(center + self.body.velocity * STEP)
            * Affine2::from_angle(self.body.angular_velocity * STEP)
            * Affine2::from_translation(-center)
            * body.pose;
        Ok(())
    }

    fn is_at(&self, cursor: Vec2) -> bool {
        self.shape.locate(self.body.pose.inverse().transform_point2(cursor)) != Location::Outside
    }
}

fn main() -> Result<(), Error> {
    if WITHOUT_CALLS {
        return Ok(());
    }
    let water = Fluid::new(1000.0, GRAVITY)?;
    let mut sea = Wave::new((0..=80).map(|i| vec2(0.25 * i as f32, 0.0)))?;
    let boat = Polygon::new([vec2(-1.5, -0.5), vec2(1.5, -0.5), vec2(2.0, 0.5), vec2(-2.0, 0.5)])?;
    let cargo = Polygon::rectangle(vec2(-1.0, -1.0), vec2(1.0, 1.0))?;
    let crater = Polygon::regular(vec2(0.9, 0.4), 0.4, 12)?;

    let mut shapes = cargo.slice(vec2(-2.0, -0.3), vec2(2.0, 0.2))?;
    shapes.extend(boat.difference(&crater));
    shapes.extend(boat.clip(HalfPlane::through(vec2(0.0, -1.0), vec2(0.3, 1.0))?));
    let mut pieces = Vec::new();
    for (shape, x) in shapes.into_iter().zip([-8.0, -3.0, 5.0, 12.0]) {
        pieces.push(Piece::new(shape, Affine2::from_translation(vec2(x, 1.0)))?);
    }

    for frame in 0..600 {
        let swell = Swell { amplitude: 0.3, wavelength: 8.0, phase: 0.0 };
        sea.set_swells(0.0, &[swell], -GRAVITY.y, frame as f32 * STEP)?;
        for piece in &mut pieces {
            piece.advance(&water, &sea)?;
        }
    }
    for piece in &pieces {
        let (colliders, place) = (piece.colliders.len(), piece.body.pose.translation);
        println!("{colliders} colliders at {place:.2}, picked: {}", piece.is_at(vec2(-3.0, 0.0)));
    }
    Ok(())
}
