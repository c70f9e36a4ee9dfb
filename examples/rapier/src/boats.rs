//! Light hulls that carry cargo through contacts and joints, and floats that sleep.

use planimeter::glam::{Vec2, vec2};
use planimeter::hydrostatics::{self, Surface};
use planimeter::{Error, HalfPlane, Polygon};
use rapier2d::prelude::*;

use crate::pond::{Pond, WATER, affine};

/// Steps in half a minute.
const A_WHILE: usize = 1800;

fn level(y: f32) -> Surface<'static, Vec2> {
    HalfPlane::below(y).into()
}

/// A rectangle that stands on the origin.
fn block(width: f32, height: f32) -> Result<Polygon<Vec2>, Error> {
    Polygon::rectangle([-0.5 * width, 0.], [0.5 * width, height])
}

fn at(x: f32, y: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(vec2(x, y))
}

impl Pond {
    /// The depth of the lowest point of the first floater.
    fn draft(&self) -> Result<f32, Error> {
        let first = &self.floaters[0];
        Ok(-first.hull.transformed(affine(&self.world.bodies[first.handle]))?.bounds()[0].y)
    }

    fn is_asleep(&self) -> bool {
        self.world.bodies.iter().all(|(_, body)| body.is_sleeping())
    }

    /// Checks that the first floater lies as it would with the others fixed aboard: to 2%, plus some
    /// `slack` in heel.
    fn assert_carries(&self, name: &str, slack: f32) -> Result<(), Error> {
        let (boat, bodies) = (&self.floaters[0], &self.world.bodies);
        let mass: f32 = bodies.iter().map(|(_, body)| body.mass()).sum();
        let moment: Vec2 = bodies.iter().map(|(_, body)| body.mass() * body.center_of_mass()).sum();
        let center = affine(&bodies[boat.handle]).inverse().transform_point2(moment / mass);
        let hull = boat.sealed.as_ref().unwrap_or(&boat.hull);
        let attitudes = hydrostatics::equilibria(hull, center, mass / WATER)?;
        let upright =
            attitudes.iter().find(|it| it.stable && it.heel.abs() < 0.5).expect("it is stable");
        let (heel, draft) = (bodies[boat.handle].rotation().angle(), self.draft()?);
        println!(
            "{name}: heel {heel:.4} rad (predicted {:.4}), draft {draft:.4} m (predicted {:.4})",
            upright.heel, upright.draft,
        );
        assert!((draft / upright.draft - 1.).abs() < 0.02);
        assert!((heel - upright.heel).abs() < 0.02 * upright.heel.abs() + slack);
        Ok(())
    }

    /// Takes the last floater away, and checks that the first does not leap.
    fn assert_unloads(&mut self) -> Result<(), Error> {
        let cargo = self.floaters.pop().expect("there is cargo").handle;
        self.world.remove_body(cargo);
        self.world.wake_up_all(true);
        for _ in 0..300 {
            self.run(1, level(0.))?;
            assert!(self.draft()? > -0.03, "it leapt {} m", -self.draft()?);
        }
        Ok(())
    }
}

/// A float 2 m long, half a minute after a rider of 80 kg has stepped on at `x`.
fn ridden(thickness: f32, density: f32, x: f32) -> Result<Pond, Error> {
    let mut pond = Pond::new()?;
    pond.launch(block(2., thickness)?, density, at(0., 0.))?;
    pond.launch(block(0.4, 0.4)?, 500., at(x, thickness))?;
    pond.run(A_WHILE, level(0.))?;
    Ok(pond)
}

fn riders() -> Result<(), Error> {
    for (name, thickness, density, x) in [("board", 0.15, 30., 0.), ("crate", 0.5, 20., 0.3)] {
        let mut pond = ridden(thickness, density, x)?;
        pond.assert_carries(name, 2e-4)?;
        assert!(pond.is_asleep());
        pond.assert_unloads()?;
    }

    // An air bed's own draft is under g × step², so it lies low: by up to 1.7 times that for each
    // of its own masses that it carries.
    let mut pond = ridden(0.2, 10., 0.)?;
    println!("air bed: draft {:.4} m (0.042 in truth)", pond.draft()?);
    assert!((0.042..0.042 + 1.7 * 20. * 9.81 / 3600.).contains(&pond.draft()?) && pond.is_asleep());
    pond.assert_unloads()
}

fn buoy() -> Result<(), Error> {
    let mut pond = Pond::new()?;
    let (ball, sinker) = (Polygon::regular([0f32, 0.], 0.15, 24)?, block(0.05, 0.05)?);
    let mass = 30. * ball.area() + (7800. - WATER) * sinker.area();
    let draft = ball.half_plane_for_area([0., 1.], mass / WATER)?.point().y + 0.15;
    let (buoy, weight) =
        (pond.launch(ball, 30., at(0., 0.1))?, pond.launch(sinker, 7800., at(0., -1.9))?);
    pond.world.insert_impulse_joint(buoy, weight, RopeJointBuilder::new(2.));
    pond.run(A_WHILE, level(0.))?;
    println!("buoy: draft {:.4} m (predicted {draft:.4})", pond.draft()?);
    assert!((pond.draft()? / draft - 1.).abs() < 0.02);
    pond.assert_unloads()
}

/// A boat of 72 kg with 2,350 kg of crates, which stand under the waterline.
fn open_boat() -> Result<(), Error> {
    let mut pond = Pond::new()?;
    let sealed = block(4., 1.)?;
    let shell = sealed.difference(&Polygon::rectangle([-1.95, 0.05], [1.95, 2.])?);
    let shell = shell.expect("the walls are left");
    let density = 72. / shell.area();
    pond.launch(shell, density, at(0., -0.3))?;
    pond.floaters[0].sealed = Some(sealed);
    for x in [-1.5, -0.72, 0.02, 0.76, 1.55] {
        pond.launch(block(0.7, 0.7)?, 470. / 0.49, at(x, -0.25))?;
    }
    pond.run(A_WHILE, level(0.))?;
    // Rapier lets loose crates rattle on so light a body, even if `load` is given a step of zero.
    pond.assert_carries("open boat", 5e-3)
}

/// A ship sleeps at its draft, and follows the water down. So does a float that cannot turn.
fn sleepers() -> Result<(), Error> {
    for (length, body) in [(100., at(0., -4.)), (1., at(0., 0.).lock_rotations())] {
        let mut pond = Pond::new()?;
        pond.launch(block(length, 0.1 * length)?, 500., body)?;
        for y in [0., -1.] {
            pond.run(3 * A_WHILE, level(y))?;
            let error = pond.draft()? + y - 0.05 * length;
            println!("{length} m long, with the water at {y}: asleep {error:.4} m from its draft");
            assert!(pond.is_asleep() && error.abs() < 0.005);
        }
    }
    Ok(())
}

pub fn check_all() -> Result<(), Error> {
    [riders, buoy, open_boat, sleepers].iter().try_for_each(|scene| scene())
}
