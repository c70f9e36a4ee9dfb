//! The recipe: Rapier bodies that float, carry cargo, and sleep until their water changes.

use planimeter::glam::{Affine2, Vec2};
use planimeter::hydrostatics::{Body, Fluid, Load, Surface};
use planimeter::{Error, Polygon};
use rapier2d::prelude::*;

/// In kg/m², for a metre of depth.
pub const WATER: f32 = 1000.0;

/// A Rapier body, and its shape in its own frame.
pub struct Floater {
    pub handle: RigidBodyHandle,
    pub hull: Polygon<Vec2>,
    pub density: f32,
    /// For an open boat, its outline up to the gunwales. That is what displaces water.
    pub sealed: Option<Polygon<Vec2>>,
    /// The load when the body was last woken.
    woken_by: Load<Vec2>,
}

pub struct Pond {
    pub world: PhysicsWorld,
    pub floaters: Vec<Floater>,
    water: Fluid<Vec2>,
}

pub fn affine(body: &RigidBody) -> Affine2 {
    Affine2::from_mat2_translation(body.rotation().to_mat(), body.translation())
}

/// Rapier collides convex shapes, so a hull becomes a compound of them.
fn collider(hull: &Polygon<Vec2>, density: f32) -> Result<ColliderBuilder, Error> {
    let shape = |part: &Polygon<Vec2>| {
        (
            Pose::IDENTITY,
            SharedShape::convex_polyline_unmodified(part.vertices().to_vec())
                .expect("it is convex"),
        )
    };
    let (shapes, own) =
        (hull.convex_parts(8)?.iter().map(shape).collect(), hull.mass_properties(density));
    Ok(ColliderBuilder::compound(shapes).mass_properties(MassProperties::new(
        own.center_of_mass,
        own.mass,
        own.inertia,
    )))
}

impl Pond {
    pub fn new() -> Result<Self, Error> {
        let mut world = PhysicsWorld::new();
        // A recycled contact keeps its lever arms, so a boat would not feel its cargo lean with it.
        world.integration_parameters.contact_recycling = false;
        let water = Fluid::new(WATER, world.gravity)?;
        Ok(Self { world, water, floaters: Vec::new() })
    }

    pub fn launch(
        &mut self,
        hull: Polygon<Vec2>,
        density: f32,
        body: RigidBodyBuilder,
    ) -> Result<RigidBodyHandle, Error> {
        let mut body = body.build();
        // By default a body sleeps at 0.1 m/s, and a ship is that slow at the top of every bob.
        // A negative threshold, which forbids sleep, stays.
        let threshold = &mut body.activation_mut().normalized_linear_threshold;
        *threshold = threshold.min(0.001);
        let (handle, _) = self.world.insert(body, collider(&hull, density)?);
        let woken_by = Load::default();
        self.floaters.push(Floater { handle, hull, density, sealed: None, woken_by });
        Ok(handle)
    }

    /// Whether a body is in another's hold. The boat has displaced that water already.
    fn is_aboard(&self, handle: RigidBodyHandle) -> bool {
        let center = self.world.bodies[handle].center_of_mass();
        self.floaters.iter().filter(|boat| boat.handle != handle).any(|boat| {
            let local = affine(&self.world.bodies[boat.handle]).inverse().transform_point2(center);
            boat.sealed.as_ref().is_some_and(|sealed| sealed.contains(local))
        })
    }

    fn load(&self, floater: &Floater, surface: Surface<Vec2>) -> Result<Load<Vec2>, Error> {
        let (Floater { handle, hull, density, sealed, .. }, world) = (floater, &self.world);
        if self.is_aboard(*handle) {
            return Ok(Load::default());
        }
        let (body, mut mass_properties) = (&world.bodies[*handle], hull.mass_properties(*density));
        // Only this inertia is zero when the rotation is locked.
        mass_properties.inertia = body.mass_properties().effective_angular_inertia();
        let (velocity, angular_velocity) = (body.linvel(), body.angvel());
        let state = Body { pose: affine(body), mass_properties, velocity, angular_velocity };
        let displacer = sealed.as_ref().unwrap_or(hull);
        self.water.load(displacer, &state, surface, world.integration_parameters.dt)
    }

    pub fn run(&mut self, steps: usize, surface: Surface<Vec2>) -> Result<(), Error> {
        for _ in 0..steps {
            for index in 0..self.floaters.len() {
                let load = self.load(&self.floaters[index], surface)?;
                let Floater { handle, hull, woken_by, .. } = &mut self.floaters[index];
                let body = &mut self.world.bodies[*handle];
                // A sleeper's load is found too, and it wakes if that has changed by a thousandth.
                let size = hull.bounds()[0].distance(hull.bounds()[1]);
                let change = load.force.distance(woken_by.force)
                    + (load.torque - woken_by.torque).abs() / size;
                if change > 1e-3 * woken_by.force.length() {
                    *woken_by = load;
                    body.wake_up(true);
                }
                // Rapier keeps forces from one step to the next.
                body.reset_forces(false);
                body.reset_torques(false);
                body.add_force(load.force, false);
                body.add_torque(load.torque, false);
            }
            self.world.step();
        }
        Ok(())
    }
}
