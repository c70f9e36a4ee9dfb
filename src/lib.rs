//! Area, centroid and moment of inertia of any polygon: concave, holed, thin or far from the
//! origin. On that stand clipping, buoyancy, pendulums, beam sections and lattice cells.
//!
//! Points are [`glam`] vectors, arrays or tuples, in `f32` or `f64`; those of integers make `f64`
//! shapes. The arithmetic is always `f64` or better, and results come back in the shape's precision.
//!
//! # Measure a shape
//!
//! A [`Polygon`] is checked and measured once, when it is built. Its [`Moments`] hold the rest:
//! second moments, principal axes, and an algebra for adding, weighting and moving them.
//!
//! ```
//! use planimeter::{Polygon, glam::vec2};
//!
//! let bracket = Polygon::new([(0f32, 0.), (4., 0.), (4., 1.), (1., 1.), (1., 3.), (0., 3.)])?;
//! let body = bracket.mass_properties(2.);
//! assert_eq!((body.center_of_mass, body.mass, body.inertia), (vec2(1.5, 1.), 12., 25.));
//! assert_eq!(bracket.moments().ixy(), -3.);
//! assert!(bracket.contains([0.5, 2.]));
//! # Ok::<(), planimeter::Error>(())
//! ```
//!
//! [`with_holes`](Polygon::with_holes), [`from_parts`](Polygon::from_parts) and
//! [`from_rings`](Polygon::from_rings) take more rings, and [`welded`](Polygon::welded) closes gaps
//! between them. For shapes known to be sound, [`ring`]
//! works on borrowed slices with no check and no allocation.
//!
//! # Cut it
//!
//! A [`HalfPlane`], a convex [`Window`] or a [`Wave`] gives the kept part's moments, its true
//! pieces or its edges. [`slice`](Polygon::slice) cuts with a finite swipe.
//!
//! ```
//! use planimeter::{HalfPlane, Polygon, glam::dvec2};
//!
//! let tank = Polygon::new([dvec2(0., 0.), dvec2(4., 4.), dvec2(-4., 4.)])?;
//! assert_eq!(tank.clipped_moments(HalfPlane::below(2.)).unwrap().area(), 4.);
//!
//! let level = tank.half_plane_for_area([0., 1.], 9.)?;
//! assert_eq!(tank.chords(level), [[dvec2(-3., 3.), dvec2(3., 3.)]]);
//!
//! let (left, right) = tank.split(HalfPlane::through([0., -1.], [0., 9.])?);
//! assert_eq!(left.unwrap().area(), right.unwrap().area());
//! # Ok::<(), planimeter::Error>(())
//! ```
//!
//! # Float it, swing it, bend it
//!
//! ```
//! use planimeter::{Pendulum, Polygon, glam::dvec2, hydrostatics, section};
//!
//! let plank = Polygon::rectangle(dvec2(0., 0.), dvec2(6., 1.))?;
//!
//! let attitudes = hydrostatics::equilibria(&plank, plank.centroid(), 0.4 * plank.area())?;
//! assert_eq!(attitudes.iter().filter(|attitude| attitude.stable).count(), 2);
//!
//! let sign = Pendulum::new(plank.moments(), [0., 0.5], [0., -9.81])?;
//! assert!(sign.period(2.)? > sign.small_angle_period());
//!
//! assert!((section::plastic_modulus(&plank, [0., 1.])? - 1.5).abs() < 1e-12);
//! # Ok::<(), planimeter::Error>(())
//! ```
//!
//! [`hydrostatics::Fluid`] gives buoyancy and drag for a game loop.
//!
//! # Other tasks
//!
//! | task | where |
//! |---|---|
//! | a polynomial density | [`Polygon::moments_with_density`] |
//! | moments up to order 12, and Hu's invariants | [`Polygon::central_moments`] |
//! | fillets, and beams of several materials | [`Polygon::rounded`], [`section::Composite`] |
//! | any other density, or a second opinion | [`quadrature`], [`Polygon::cross_check`] |
//! | inertia tensors of pixel and voxel cells, updated in O(1) | [`lattice`] |
//! | craters, and merging shapes | `difference` and `union`, in the feature `overlay` |
//! | colliders and meshes | `convex_parts` and `triangles`, in the feature `triangulate` |
//! | many small rings at once | [`ring::moments_of_each`] |
//!
//! # Conventions
//!
//! - With (cx, cy) the centroid: `ixx` = ∫(y − cy)² dA, `iyy` = ∫(x − cx)² dA,
//!   `ixy` = ∫(x − cx)(y − cy) dA and `polar` = `ixx` + `iyy`. An inertia tensor has −`ixy` off
//!   the diagonal.
//! - Angles are radians from +x towards +y, which is counter-clockwise when y points up.
//! - Winding and starting vertex change no result beyond rounding, except the sign of
//!   [`ring::signed_area`]. A hole subtracts because it is a hole.
//! - A half-plane is closed, and keeps the points with (p − point)·normal ≤ 0. Forces take
//!   gravity as a vector, so screen coordinates work.
//! - There is no absolute tolerance. Scaling the input by a power of two scales the output exactly.
//! - Bare literals such as `[0., 1.]` take the precision of the polygon that they are used
//!   with. If nothing names one, write `0f32` or `0f64` once.
//!
//! # Limits
//!
//! - Area, `ixx`, `iyy` and `polar` are right, by a proved bound, to 1e-12 in `f64` and one ulp in
//!   `f32`, wherever the shape lies and however thin it is, or the call refuses. Refusals start near
//!   a width of 1e-17 of the length. `ixy` and the least principal moment are right to 1e-12 of `polar`.
//! - Coordinates lie within ±2¹⁰⁰, and a polygon is at least 2⁻¹⁰⁰ across. In `f32` its second
//!   moments must be normal numbers, so it is between about 1e-9 and 1e9 across.
//! - A constructor takes up to [`MAX_VERTICES`].
//! - No input makes a call panic, and finite arguments never give NaN.
//! - The same input gives the same bits on every CPU.
//!
//! # Unoptimised builds
//!
//! Every call fits a stack of 256 KiB. For nearly full speed, optimise your dependencies:
//!
//! ```toml
//! [profile.dev.package."*"]
//! opt-level = 3
//! ```
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `std` (default) | the choice of SIMD instructions at run time; without it the crate needs only `alloc` |
//! | `approx` | the comparison traits of `approx` 0.5 for result types |
//! | `geo-types` | conversions to and from its polygons and multipolygons |
//! | `overlay` | a polygon's `union`, `difference` and `intersection`, and `from_crossing_rings` for outlines that cross themselves |
//! | `proptest` | the `strategy` module, for property tests |
//! | `serde` | stored forms of polygons, moments, half-planes, windows, waves, fluids, mass properties and cells |
//! | `triangulate` | a polygon's `triangles` and `convex_parts` |

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod hydrostatics;
pub mod lattice;
pub mod quadrature;
pub mod ring;
pub mod section;

mod boundary;
mod clip;
mod error;
mod interop;
mod kernel;
mod math;
mod moments;
mod pendulum;
mod polygon;
mod simd;

pub use boundary::MAX_VERTICES;
pub use clip::{HalfPlane, Swell, Wave};
pub use error::{Error, Place};
pub use glam;
#[cfg(feature = "overlay")]
pub use interop::overlay::FillRule;
#[cfg(feature = "proptest")]
pub use interop::strategy;
pub use math::{IntoVertex, Point, Scalar, Vertex};
pub use moments::{Ellipse, MassProperties, Moments, PrincipalAxes};
pub use pendulum::{Pendulum, Swing};
pub use polygon::{CentralMoments, Location, Polygon, Window};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/physics.md")]
struct Physics;

#[cfg(test)]
#[path = "../tests/unit/kernel.rs"]
mod tests;
