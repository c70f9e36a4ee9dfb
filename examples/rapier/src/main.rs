//! Floats heavy and light bodies in Rapier, on flat water, on a swell and in a pool. Then it slices
//! one, digs craters in another, loads boats, and checks the outcome. `pond.rs` is the part to copy.
//!
//! Rapier and planimeter share glam's `Vec2`, so nothing is converted.

mod boats;
mod pond;

use std::f32::consts::{PI, TAU};

use planimeter::glam::{Affine2, Vec2, vec2};
use planimeter::hydrostatics::{self, Surface};
use planimeter::{Error, HalfPlane, Polygon, Swell, Wave, Window};
use pond::{Floater, Pond, WATER, affine};
use rapier2d::prelude::*;

/// In kg/m², for a metre of depth.
const WOOD: f32 = 450.0;
const BEACH_BALL: f32 = 5.0;

impl Pond {
    /// Replaces each floater by the pieces that a tool leaves, given the map from the world to the
    /// hull. They move as they did while part of the whole.
    fn strike(
        &mut self,
        tool: impl Fn(&Polygon<Vec2>, Affine2) -> Result<Vec<Polygon<Vec2>>, Error>,
    ) -> Result<(), Error> {
        for Floater { handle, hull, density, .. } in std::mem::take(&mut self.floaters) {
            let whole = self.world.remove_body(handle).expect("every floater has a body");
            for piece in tool(&hull, affine(&whole).inverse())? {
                let body = RigidBodyBuilder::dynamic()
                    .pose(*whole.position())
                    .linvel(whole.velocity_at_point(whole.position() * piece.centroid()))
                    .angvel(whole.angvel())
                    .can_sleep(false);
                self.launch(piece, density, body)?;
            }
        }
        Ok(())
    }

    fn slice(&mut self, from: Vec2, to: Vec2) -> Result<(), Error> {
        self.strike(|hull, local| {
            hull.slice(local.transform_point2(from), local.transform_point2(to))
        })
    }

    fn dig(&mut self, center: Vec2, radius: f32) -> Result<(), Error> {
        self.strike(|hull, local| {
            let crater = Polygon::regular(local.transform_point2(center), radius, 12)?;
            Ok(hull.difference(&crater).into_iter().flat_map(Polygon::into_parts).collect())
        })
    }

    /// The total mass, momentum and angular momentum about the origin, as Rapier has them.
    fn totals(&self) -> [f32; 4] {
        self.world.bodies.iter().fold([0.0; 4], |[mass, x, y, angular], (_, body)| {
            let momentum = body.mass() * body.linvel();
            let spin = body.mass_properties().local_mprops.principal_inertia() * body.angvel();
            let orbit = body.center_of_mass().perp_dot(momentum);
            [mass + body.mass(), x + momentum.x, y + momentum.y, angular + spin + orbit]
        })
    }

    /// Runs on a swell that builds up and dies down, and checks that no body leaves its surface.
    fn ride_swell(&mut self, steps: usize) -> Result<(), Error> {
        let mut sea = Wave::new((-60..120).map(|x| [x as f32, 0.]))?;
        for step in 0..steps {
            let amplitude = (PI * step as f32 / steps as f32).sin().powi(2);
            let time = step as f32 * self.world.integration_parameters.dt;
            let swell = Swell { amplitude, wavelength: 25., phase: 0. };
            sea.set_swells(0., &[swell], self.world.gravity.length(), time)?;
            for Floater { handle, hull, .. } in &self.floaters {
                let placed = hull.transformed(affine(&self.world.bodies[*handle]))?;
                let surface = sea.height_at(placed.centroid().x);
                let [keel, top] = placed.bounds();
                assert!(keel.y - 0.02 < surface && surface < top.y + 0.02);
            }
            self.run(1, Surface::Wavy(&sea))?;
        }
        Ok(())
    }

    fn assert_settled(&self) -> Result<(), Error> {
        for Floater { handle, hull, .. } in &self.floaters {
            let body = &self.world.bodies[*handle];
            let (heel, elevation) = (body.rotation().angle(), body.center_of_mass().y);
            let attitudes = hydrostatics::equilibria(hull, hull.centroid(), body.mass() / WATER)?;
            let miss = |predicted: f32| ((predicted - heel + PI).rem_euclid(TAU) - PI).abs();
            let predicted = attitudes
                .iter()
                .filter(|attitude| attitude.stable)
                .min_by(|a, b| miss(a.heel).total_cmp(&miss(b.heel)))
                .expect("only a neutral body has no stable attitude");
            println!(
                "heel {heel:8.5} rad (predicted {:8.5}), elevation {elevation:8.5} m (predicted {:8.5})",
                predicted.heel, predicted.elevation,
            );
            assert!(miss(predicted.heel) < 1e-4 && (predicted.elevation - elevation).abs() < 1e-4);
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let canoe = [[-2., 0.8], [-1.4, 0.], [1.6, 0.], [2., 1.], [1.3, 0.4], [-1.2, 0.4]];
    let bracket = [[0., 0.], [3., 0.], [3., 0.7], [1., 0.7], [1., 1.8], [0., 1.8]];
    let bolt_hole = [[0.3, 0.9], [0.7, 0.9], [0.7, 1.4], [0.3, 1.4]];

    let mut pond = Pond::new()?;
    // These never sleep, so that they settle to a tenth of a millimetre.
    let dropped =
        |at, angle| RigidBodyBuilder::dynamic().translation(at).rotation(angle).can_sleep(false);
    pond.launch(Polygon::new(canoe)?, WOOD, dropped(vec2(-12., 1.), 0.6))?;
    pond.launch(Polygon::with_holes(bracket, [bolt_hole])?, WOOD, dropped(vec2(0., 2.), -0.4))?;
    pond.launch(Polygon::regular([0., 0.], 0.2, 12)?, BEACH_BALL, dropped(vec2(-24., 2.), 0.1))?;
    pond.launch(Polygon::rectangle([0., 0.], [0.04, 0.01])?, WOOD, dropped(vec2(-36., -1.), 1.))?;
    let flat = Surface::Flat(HalfPlane::below(0.));
    pond.run(3000, flat)?;
    pond.assert_settled()?;

    pond.ride_swell(1800)?;
    let pool = Window::rectangle([-60., -5.], [60., 0.])?;
    pond.run(3000, Surface::Pool(&pool))?;
    pond.assert_settled()?;

    // Toss the bracket, and cut it in mid-air.
    let bracket = &mut pond.world.bodies[pond.floaters[1].handle];
    bracket.set_linvel(vec2(2., 12.), true);
    bracket.set_angvel(3., true);
    pond.run(30, flat)?;
    let (before, bracket) = (pond.totals(), &pond.world.bodies[pond.floaters[1].handle]);
    let pose = *bracket.position();
    // The second swipe repeats the first, and the third stops inside the material.
    let through = [vec2(1.5, -1.), vec2(1.8, 2.)];
    for [from, to] in [through, through, [vec2(-1., 0.3), vec2(0.5, 0.4)]] {
        pond.slice(pose * from, pose * to)?;
        assert_eq!(pond.floaters.len(), 5);
    }
    let names = ["mass", "momentum x", "momentum y", "angular momentum"];
    for ((name, before), after) in names.iter().zip(before).zip(pond.totals()) {
        println!("{name}: {before} before the cut, {after} after");
        assert!((after - before).abs() <= 1e-5 * before.abs());
    }

    // One crater nicks the canoe's keel, the next breaks its back, and the third finds nothing.
    let canoe = *pond.world.bodies[pond.floaters[0].handle].position();
    for (center, radius, count) in
        [(vec2(-0.8, 0.), 0.2, 5), (vec2(0.4, 0.2), 0.5, 6), (vec2(0.4, 0.2), 0.5, 6)]
    {
        pond.dig(canoe * center, radius)?;
        assert_eq!(pond.floaters.len(), count);
    }

    pond.run(3000, flat)?;
    pond.assert_settled()?;
    boats::check_all()
}
