//! A hull's place in a fluid.

use glam::{DAffine2, DMat2, DVec2, DVec3, dvec2};

use super::body::Body;
use super::surface::DSurface;
use super::walk::{Layer, Walk, Wetted};
use crate::clip::{Profile, Water};
use crate::error::{Error, Result, require};
use crate::kernel::{Motion, Resistance, WetSums, attenuation};
use crate::math::{Interval, direction, higher, lower};
use crate::polygon::Shape;

/// A hull in a fluid, in a frame about its centre of mass in which the surface is level.
pub(super) struct Immersion<'a> {
    pub(super) hull: &'a Shape,
    surface: DSurface<'a>,
    /// Turns the world's vectors into the frame.
    pub(super) turn: DMat2,
    matrix: DMat2,
    center_of_mass: DVec2,
    /// The centre of mass in the world, as the pose's translation and the rest.
    origin: [DVec2; 2],
    /// No point of the hull is farther than this from the centre of mass.
    pub(super) radius: f64,
}

/// A body and the fluid's surface, as the caller gave them.
pub(super) struct Scene<'a> {
    pub(super) hull: &'a Shape,
    pub(super) body: Body<DVec2>,
    pub(super) surface: DSurface<'a>,
}

/// What a walk needs to know of the drag and the step.
#[derive(Clone, Copy, Default)]
pub(super) struct Drift {
    pub(super) resistance: Option<Resistance>,
    pub(super) current: DVec2,
    /// A vector and a spin, at which the hull moves for `duration` before it is measured.
    pub(super) velocity: DVec3,
    pub(super) duration: f64,
    pub(super) wants_damping: bool,
}

/// The motion of a wave's water at the wet centroid.
#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    pub(super) velocity: DVec2,
    pub(super) acceleration: DVec2,
}

impl<'a> Immersion<'a> {
    /// Refuses what [`new`](Self::new) cannot take.
    pub(super) fn check(Scene { body, surface, .. }: &Scene, gravity: DVec2) -> Result<()> {
        require(body.pose.is_finite(), "pose", "finite")?;
        require(body.mass_properties.center_of_mass.is_finite(), "center_of_mass", "finite")?;
        if body.pose.matrix2.determinant() == 0.0 {
            return Err(Error::SingularTransform);
        }
        let (up, cure) = match surface {
            DSurface::Flat(line) => {
                require(!line.is_nan(), "level", "a number")?;
                (
                    line.normal,
                    "over its water, but gravity points away from that; where y points down, use `HalfPlane::above`",
                )
            }
            DSurface::Wavy(water) => (
                DVec2::Y * water.up(),
                "over its water, but gravity points away from that; where y points down, use `Wave::flipped`",
            ),
            DSurface::Pool(_) => return Ok(()),
        };
        // A surface may be tilted, even past upright, but within 45° of upside down it is a mistake.
        let is_upside_down = gravity.dot(up) > gravity.perp_dot(up).abs();
        require(!is_upside_down, "surface", cure)
    }

    pub(super) fn new(&Scene { hull, ref body, surface }: &Scene<'a>, gravity: DVec2) -> Self {
        let (pose, center_of_mass) = (body.pose, body.mass_properties.center_of_mass);
        let up = match surface {
            DSurface::Flat(line) => line.unit_normal(),
            DSurface::Wavy(_) => DVec2::Y,
            // Only gravity tells a pool's surface from its floor.
            DSurface::Pool(_) => {
                let length = libm::sqrt(gravity.length_squared());
                if length.is_normal() { -gravity / length } else { DVec2::Y }
            }
        };
        let turn = DMat2::from_cols(dvec2(up.y, up.x), dvec2(-up.x, up.y));
        let corner = hull.tree.bounds.relative_to(center_of_mass).reach();
        let (a, b) = (pose.x_axis * corner.x, pose.y_axis * corner.y);
        let radius = libm::sqrt(a.length_squared() + b.length_squared() + 2.0 * a.dot(b).abs());
        let origin = [pose.translation, pose.matrix2 * center_of_mass];
        let matrix = turn * pose.matrix2;
        Self { hull, surface, turn, matrix, center_of_mass, origin, radius }
    }

    /// The point of the world that is at `arm` in the frame.
    pub(super) fn in_world(&self, arm: DVec2) -> DVec2 {
        self.origin[0] + (self.origin[1] + self.turn.transpose() * arm)
    }

    /// Walks the hull as it will lie after a drift.
    pub(super) fn wetted(&self, drift: &Drift) -> (Wetted, Flow) {
        let Drift { resistance, current, velocity, duration, wants_damping } = *drift;
        let (shift, skin) = (velocity * duration, 1e-12 * self.radius);
        let (axis, velocity) = (direction(shift.z), velocity - current.extend(0.0));
        let mut walk = Walk {
            tree: &self.hull.tree,
            center_of_mass: self.center_of_mass,
            matrix: DMat2::from_cols(axis, axis.perp()) * self.matrix,
            motion: Motion { velocity, resistance, skin, up: 1.0, decay: None, wants_damping },
        };
        let origin = [self.origin[0], self.origin[1] + self.turn.transpose() * shift.truncate()];
        let (sums, mut flow) = (&mut WetSums::default(), Flow::default());
        match self.surface {
            DSurface::Flat(line) => {
                let height = line.rounded_height::<f64>(origin[0].into()).0 / line.normal.length();
                self.under_level(&walk, sums, -(height + (self.turn * self.origin[1]).y + shift.y));
            }
            DSurface::Wavy(water) => {
                flow = self.under_wave(&mut walk, sums, water, origin, duration);
            }
            DSurface::Pool(pool) => self.in_pool(&walk, sums, pool, origin),
        }
        (walk.finish(sums), flow)
    }

    fn under_level(&self, walk: &Walk, sums: &mut WetSums, level: f64) {
        // A surface far overhead would swamp the hull's digits, and wets no more than a near one.
        if level > -self.radius {
            walk.add_under_level(sums, lower(level, 2.0 * self.radius));
        }
    }

    fn under_wave(
        &self,
        walk: &mut Walk,
        sums: &mut WetSums,
        water: &Water,
        origin: [DVec2; 2],
        duration: f64,
    ) -> Flow {
        let (mut whole, up) = (Profile { origin, ..water.profile() }, water.up());
        let (velocities, accelerations) =
            (&water.velocities.wide[..], &water.accelerations.wide[..]);
        if !velocities.is_empty() {
            // By the end of the step the surface has risen, as water flows across it.
            let (slope, flow) = whole.sample(velocities, whole.station(DVec2::ZERO));
            whole.origin[1].y -= duration * (flow.y - flow.x * slope);
        }
        let nearby = whole.spanning([-self.radius, self.radius]);
        let heights = nearby.clone().map(|knot| whole.knot(knot).y * up);
        let Interval { low: trough, high: crest } = heights
            .fold(Interval::EMPTY, |all, height| all.union(Interval::between(height, height)));
        let is_still = velocities.is_empty() && accelerations.is_empty();
        if crest < -self.radius || (trough > self.radius && is_still) {
            self.under_level(walk, sums, trough);
            return Flow::default();
        }

        (walk.motion.up, walk.motion.decay) = (up, (!velocities.is_empty()).then_some(water.decay));
        let profile = Profile { knots: &whole.knots[nearby.clone()], ..whole };
        let near = velocities.get(nearby).unwrap_or_default();
        walk.add_under(sums, &Layer { profile, velocities: near, crest, side: None });
        let centroid = dvec2(sums.shape[1], sums.shape[2]) / sums.shape[0];
        if is_still || !centroid.is_finite() {
            return Flow::default();
        }
        let station = whole.station(centroid);
        let depth = (whole.level_at(station) - centroid.y).abs();
        let here = |values: &[DVec2]| match values {
            [] => DVec2::ZERO,
            _ => whole.sample(values, station).1 * attenuation(depth * water.decay),
        };
        Flow { velocity: here(velocities), acceleration: here(accelerations) }
    }

    /// A convex pool is what lies under its upper sides, less what lies under its lower ones.
    fn in_pool(&self, walk: &Walk, sums: &mut WetSums, pool: &Shape, origin: [DVec2; 2]) {
        let place = |corner: DVec2| self.turn * ((corner - origin[0]) - origin[1]);
        let sides = pool.tree.vertices().edges().map(|[a, b]| [place(a), place(b)]);
        let clearance = |[a, b]: [DVec2; 2]| a.perp_dot(b) / a.distance(b);
        let (depth, radius) = (sides.clone().map(clearance).fold(f64::MAX, lower), self.radius);
        if depth.abs() > radius {
            return self.under_level(walk, sums, depth);
        }
        for [a, b] in sides {
            let (mut knots, slope) =
                (if a.x < b.x { [a, b] } else { [b, a] }, (b.y - a.y) / (b.x - a.x));
            // As for a level, a side far overhead is brought near.
            if a.y - a.x * slope - radius * slope.abs() > radius {
                knots = knots.map(|knot| knot.with_y(2.0 * radius));
            }
            let (crest, side) = (higher(knots[0].y, knots[1].y), Some((a.x - b.x).signum()));
            if slope.is_finite() && knots[0].x <= radius && -radius <= knots[1].x && crest > -radius
            {
                let profile = Profile::new(&knots);
                walk.add_under(sums, &Layer { profile, velocities: &[], crest, side });
            }
        }
        // Under the floor, the sums cancel only to within rounding.
        if walk.finish(sums).area <= walk.motion.skin * radius {
            *sums = WetSums::default();
        }
    }

    /// The wet area, its moment and the water's acceleration round it.
    pub(super) fn displacement(&self, pose: &DAffine2) -> Result<(f64, DVec2, DVec2)> {
        if let (DSurface::Flat(line), true) = (self.surface, self.hull.tree.has_branches()) {
            // With no drag to find, the edges under water need no visit.
            let wet = self.hull.clipped_moments(&line.in_frame(pose)?);
            let (area, arm) = wet.map_or((0.0, DVec2::ZERO), |wet| {
                (wet.area(), wet.centroid_from(self.center_of_mass))
            });
            let area = area * self.matrix.determinant().abs();
            return Ok((area, self.matrix * arm * area, DVec2::ZERO));
        }
        let (wetted, flow) = self.wetted(&Drift::default());
        Ok((wetted.area, wetted.moment, flow.acceleration))
    }
}
