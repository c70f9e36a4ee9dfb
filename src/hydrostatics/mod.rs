//! Floating bodies: the forces on them, and the attitudes in which they rest.
//!
//! Everything is per unit length across the plane, so areas stand for volumes, and densities
//! are masses per unit area. Any consistent units work. Holes flood; for a sealed hull, pass
//! it [`filled`](crate::Polygon::filled).
//!
//! # In a game loop
//!
//! A [`Fluid`] gives the force and torque on a [`Body`] under a flat, tilted or wavy [`Surface`],
//! or in a pool.
//! The hull stays in its own frame, and gravity may point anywhere.
//!
//! ```
//! use planimeter::hydrostatics::{Body, Fluid};
//! use planimeter::{HalfPlane, Polygon, glam::{Affine2, vec2}};
//!
//! let plank = Polygon::rectangle(vec2(-2., -0.25), vec2(2., 0.25))?;
//! let (mass, gravity, time_step) = (plank.mass_properties(500.), vec2(0., -9.81), 1. / 60.);
//! let water = Fluid::new(1000., gravity)?;
//!
//! let (mut position, mut angle) = (vec2(0., 1.), 0.7);
//! let mut body = Body::at_rest(Affine2::IDENTITY, mass);
//! for _ in 0..2000 {
//!     body.pose = Affine2::from_angle_translation(angle, position);
//!     let load = water.load(&plank, &body, HalfPlane::below(0.), time_step)?;
//!     body.velocity += (gravity + load.force / mass.mass) * time_step;
//!     body.angular_velocity += load.torque / mass.inertia * time_step;
//!     position += body.velocity * time_step;
//!     angle += body.angular_velocity * time_step;
//! }
//! assert!(angle.abs() < 1e-4 && position.y.abs() < 1e-4);
//! # Ok::<(), planimeter::Error>(())
//! ```
//!
//! # At rest
//!
//! [`waterline`], [`righting_arm`], [`metacentric_height`] and [`equilibria()`] work in the hull's
//! own frame, with y up at zero heel. The `heel` turns the hull counter-clockwise, in radians.
//! The `displaced_area` is the body's mass over the fluid's density. A `center_of_mass` equal to
//! [`Polygon::centroid`](crate::Polygon::centroid) stands for the centroid before rounding.
//!
//! ```
//! use planimeter::{Polygon, hydrostatics};
//!
//! // A square bar of half the water's density floats corner up, in four ways.
//! let bar = Polygon::rectangle([0f32, 0.], [1., 1.])?;
//! let attitudes = hydrostatics::equilibria(&bar, bar.centroid(), 0.5 * bar.area())?;
//! let stable = attitudes.iter().filter(|attitude| attitude.stable);
//! let degrees: Vec<_> = stable.map(|attitude| attitude.heel.to_degrees().round()).collect();
//! assert_eq!(degrees, [-135., -45., 45., 135.]);
//! # Ok::<(), planimeter::Error>(())
//! ```

mod body;
mod equilibria;
mod fluid;
mod immersion;
mod statics;
mod step;
mod surface;
mod trial;
mod walk;

pub use body::{Body, Buoyancy, Load};
pub use equilibria::{Equilibrium, equilibria};
pub use fluid::Fluid;
pub use statics::{metacentric_height, righting_arm, waterline};
pub use surface::Surface;
