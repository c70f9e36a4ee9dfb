//! A fluid's surface, and a hull's place in it.

use glam::{DMat2, DVec2, DVec3, dvec2};

use super::body::Body;
use super::walk::{Facet, Facets, Resistance, Walk, Wetted, attenuation};
use crate::clip::{HalfPlane, Wave};
use crate::error::{Error, require};
use crate::math::{Precision, Vertex, direction, edges, higher, lower};
use crate::polygon::{Polygon, Window};

/// Where the fluid is, in the world. Calls take a [`HalfPlane`], a `&`[`Wave`] or a `&`[`Window`]
/// as they are.
///
/// ```
/// use planimeter::{HalfPlane, Wave, hydrostatics::Surface};
///
/// let swell = Wave::new([[0., 1.], [2., 3.], [4., 1.]])?;
/// let sea = |windy| if windy { Surface::Wavy(&swell) } else { HalfPlane::below(2.).into() };
/// assert_ne!(sea(true), sea(false));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface<'a, V: Vertex> {
    /// The fluid fills a half-plane, level or tilted.
    Flat(HalfPlane<V>),
    /// The fluid lies under a wave.
    Wavy(&'a Wave<V>),
    /// The fluid fills a convex pool.
    Pool(&'a Window<V>),
}

impl<V: Vertex> From<HalfPlane<V>> for Surface<'_, V> {
    fn from(plane: HalfPlane<V>) -> Self {
        Self::Flat(plane)
    }
}

impl<'a, V: Vertex> From<&'a Wave<V>> for Surface<'a, V> {
    fn from(wave: &'a Wave<V>) -> Self {
        Self::Wavy(wave)
    }
}

impl<'a, V: Vertex> From<&'a Window<V>> for Surface<'a, V> {
    fn from(pool: &'a Window<V>) -> Self {
        Self::Pool(pool)
    }
}

/// A hull in a fluid, in a frame about its centre of mass in which the surface is level.
pub(super) struct Immersion<'a, V: Vertex> {
    hull: &'a Polygon<V>,
    surface: Surface<'a, V>,
    /// Turns the world's vectors into the frame.
    pub(super) turn: DMat2,
    matrix: DMat2,
    center_of_mass: DVec2,
    /// The centre of mass in the world, as the pose's translation and the rest.
    origin: [DVec2; 2],
    /// No point of the hull is farther than this from the centre of mass.
    pub(super) radius: f64,
}

impl<'a, V: Vertex> Immersion<'a, V> {
    #[inline(always)]
    pub(super) fn new(
        hull: &'a Polygon<V>,
        body: &Body<V>,
        surface: Surface<'a, V>,
        gravity: DVec2,
    ) -> Result<Self, Error> {
        let (pose, center_of_mass) =
            (body.pose.widen(), body.mass_properties.center_of_mass.widen());
        require(pose.is_finite(), "pose", "finite")?;
        require(center_of_mass.is_finite(), "center_of_mass", "finite")?;
        if pose.matrix2.determinant() == 0.0 {
            return Err(Error::SingularTransform);
        }
        let up = match surface {
            Surface::Flat(plane) => {
                require(!plane.is_nan(), "level", "a number")?;
                plane.line.unit_normal()
            }
            Surface::Wavy(_) => DVec2::Y,
            // Only gravity tells a pool's surface from its floor.
            Surface::Pool(_) => {
                let length = libm::sqrt(gravity.length_squared());
                if length.is_normal() { -gravity / length } else { DVec2::Y }
            }
        };
        let turn = DMat2::from_cols(dvec2(up.y, up.x), dvec2(-up.x, up.y));
        let [least, greatest] = hull.bounds().map(V::widen);
        let corner = (least - center_of_mass).abs().max((greatest - center_of_mass).abs());
        let (a, b) = (pose.x_axis * corner.x, pose.y_axis * corner.y);
        let radius = libm::sqrt(a.length_squared() + b.length_squared() + 2.0 * a.dot(b).abs());
        let origin = [pose.translation, pose.matrix2 * center_of_mass];
        let matrix = turn * pose.matrix2;
        Ok(Self { hull, surface, turn, matrix, center_of_mass, origin, radius })
    }

    /// The point of the world at this arm.
    pub(super) fn in_world(&self, arm: DVec2) -> DVec2 {
        self.origin[0] + (self.origin[1] + self.turn.transpose() * arm)
    }

    /// Walks the hull as it will lie after moving at `velocity`, a vector and a spin, for
    /// `time_step`. Also returns the water's acceleration round the wet part.
    #[inline(always)]
    pub(super) fn wetted<const DAMPING: bool>(
        &self,
        resistance: Resistance,
        current: DVec2,
        velocity: DVec3,
        time_step: f64,
    ) -> (Wetted, DVec2) {
        let (shift, radius) = (velocity * time_step, self.radius);
        let axis = small_turn(shift.z);
        let walk = Walk {
            tree: &self.hull.tree,
            center_of_mass: self.center_of_mass,
            matrix: DMat2::from_cols(axis, axis.perp()) * self.matrix,
            motion: velocity - current.extend(0.0),
            resistance,
            skin: 1e-12 * radius,
        };
        let mut origin =
            [self.origin[0], self.origin[1] + self.turn.transpose() * shift.truncate()];
        let level = match self.surface {
            Surface::Flat(plane) => {
                let height = plane.line.rounded_height::<f64>(origin[0].into()).0
                    / plane.line.normal.length();
                -(height + (self.turn * self.origin[1]).y + shift.y)
            }
            Surface::Wavy(wave) => {
                origin[1].y -= time_step * wave.rise_rate(origin[0].x + origin[1].x);
                let wave = PlacedWave::new(wave, origin, radius);
                let depths = wave.points().map(|point| point.y * wave.up());
                let [least, greatest] =
                    depths.fold([f64::MAX, f64::MIN], |[a, b], y| [lower(a, y), higher(b, y)]);
                if greatest >= -radius && (least <= radius || !wave.wave.velocities().is_empty()) {
                    let wetted = walk.under::<DAMPING>(&wave);
                    return (wetted, wave.acceleration(wetted.moment / wetted.area));
                }
                least
            }
            Surface::Pool(pool) => {
                let outline = pool.polygon().vertices();
                let pool = PlacedPool { outline, origin, turn: self.turn, radius };
                let clearance = |[a, b]: [DVec2; 2]| a.perp_dot(b) / a.distance(b);
                let depth = pool.sides().map(clearance).fold(f64::MAX, lower);
                if depth.abs() <= radius {
                    // Under the floor, the sums cancel only to within rounding.
                    let wetted = walk.under::<DAMPING>(&pool);
                    let is_dry = wetted.area <= walk.skin * radius;
                    return (if is_dry { Wetted::DRY } else { wetted }, DVec2::ZERO);
                }
                depth
            }
        };
        // A surface far overhead would swamp the hull's digits, and wets no more than a near one.
        let surface = Facet { start: dvec2(0.0, lower(level, 2.0 * radius)), ..Facet::default() };
        (if level > -radius { walk.under::<DAMPING>(&surface) } else { Wetted::DRY }, DVec2::ZERO)
    }

    /// The wet area, its moment and the water's acceleration round it.
    #[inline(always)]
    pub(super) fn displacement(&self, pose: V::Affine) -> Result<(f64, DVec2, DVec2), Error> {
        if let (Surface::Flat(plane), true) = (self.surface, self.hull.tree.has_branches()) {
            // With no drag to find, the edges under water need no visit.
            let wet = self.hull.clipped_moments(plane.in_frame(pose)?).map(|wet| wet.as_f64());
            let (area, arm) = wet.map_or((0.0, DVec2::ZERO), |wet| {
                (wet.area(), wet.centroid_from(self.center_of_mass))
            });
            let area = area * self.matrix.determinant().abs();
            return Ok((area, self.matrix * arm * area, DVec2::ZERO));
        }
        let (wetted, acceleration) =
            self.wetted::<false>(Resistance::default(), DVec2::ZERO, DVec3::ZERO, 0.0);
        Ok((wetted.area, wetted.moment, acceleration))
    }
}

/// The unit vector at an angle. The turn in one step is small, and then needs no trigonometry.
#[inline(always)]
fn small_turn(angle: f64) -> DVec2 {
    // Cayley's formula, with tan(angle/2) to within angle⁵/240.
    let tangent = angle * (0.5 + angle * angle * (1.0 / 24.0));
    let cayley = dvec2(1.0 - tangent * tangent, 2.0 * tangent) / (1.0 + tangent * tangent);
    if angle.abs() < 0.1 { cayley } else { direction(angle) }
}

#[inline(always)]
fn arm<V: Vertex>(point: V, [translation, rest]: [DVec2; 2]) -> DVec2 {
    (point.widen() - translation) - rest
}

/// A level surface.
impl Facets for Facet {
    const IS_LEVEL: bool = true;

    #[inline(always)]
    fn crest(&self) -> f64 {
        self.start.y
    }

    #[inline(always)]
    fn over(&self, _: [f64; 2]) -> impl Iterator<Item = Self> {
        core::iter::once(*self)
    }
}

/// The points of a wave that shape it near a hull.
struct PlacedWave<'a, V> {
    wave: &'a Wave<V>,
    nearby: core::ops::Range<usize>,
    origin: [DVec2; 2],
}

impl<'a, V: Vertex> PlacedWave<'a, V> {
    #[inline(always)]
    fn new(wave: &'a Wave<V>, origin: [DVec2; 2], radius: f64) -> Self {
        let nearby = wave.spanning(|point| arm(point, origin).x, [-radius, radius]);
        Self { wave, nearby, origin }
    }

    #[inline(always)]
    fn points(&self) -> impl Iterator<Item = DVec2> {
        self.wave.points()[self.nearby.clone()].iter().map(|&point| arm(point, self.origin))
    }

    #[inline(always)]
    fn acceleration(&self, at: DVec2) -> DVec2 {
        if self.wave.accelerations().is_empty() || !at.is_finite() {
            return DVec2::ZERO;
        }
        let world = self.origin[0] + (self.origin[1] + at);
        let (level, acceleration) = self.wave.sample(self.wave.accelerations(), world.x);
        acceleration * attenuation((level.y - world.y).abs() * self.decay())
    }
}

impl<V: Vertex> Facets for PlacedWave<'_, V> {
    #[inline(always)]
    fn up(&self) -> f64 {
        if self.wave.is_flipped() { -1.0 } else { 1.0 }
    }

    #[inline(always)]
    fn crest(&self) -> f64 {
        self.points().map(|point| point.y * self.up()).fold(f64::MIN, higher) * self.up()
    }

    #[inline(always)]
    fn decay(&self) -> f64 {
        self.wave.decay
    }

    #[inline(always)]
    fn over(&self, [left, right]: [f64; 2]) -> impl Iterator<Item = Facet> {
        let (points, velocities) = (self.wave.points(), self.wave.velocities());
        let rank = |x| {
            self.nearby.start
                + points[self.nearby.clone()].partition_point(|&p| arm(p, self.origin).x <= x)
        };
        (rank(left)..rank(right) + 1).map(move |rank| {
            // Beyond its ends, a wave is level.
            let ends = [rank.saturating_sub(1), rank.min(points.len() - 1)];
            let [a, b] = [arm(points[ends[0]], self.origin), arm(points[ends[1]], self.origin)];
            let flow = |end: usize| {
                velocities.get(ends[end]).map_or(DVec2::ZERO, |velocity| velocity.widen())
            };
            let left = if rank == 0 { f64::MIN } else { a.x };
            let right = if rank == points.len() { f64::MAX } else { b.x };
            let per_x = if b.x - a.x > f64::MIN_POSITIVE { (b.x - a.x).recip() } else { 0.0 };
            let (slope, flow) = ((b.y - a.y) * per_x, [flow(0), (flow(1) - flow(0)) * per_x]);
            Facet { span: [left, right], start: a, slope, weight: 1.0, flow }
        })
    }
}

/// A convex pool: what is under its upper sides, less what is under its lower ones.
struct PlacedPool<'a, V> {
    outline: &'a [V],
    origin: [DVec2; 2],
    turn: DMat2,
    radius: f64,
}

impl<V: Vertex> PlacedPool<'_, V> {
    #[inline(always)]
    fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        edges(self.outline)
            .map(|[a, b]| [self.turn * arm(a, self.origin), self.turn * arm(b, self.origin)])
    }
}

impl<V: Vertex> Facets for PlacedPool<'_, V> {
    #[inline(always)]
    fn crest(&self) -> f64 {
        self.sides().map(|[start, _]| start.y).fold(f64::MIN, higher)
    }

    #[inline(always)]
    fn over(&self, [left, right]: [f64; 2]) -> impl Iterator<Item = Facet> {
        self.sides().filter_map(move |[a, b]| {
            let (span, slope) = ([lower(a.x, b.x), higher(a.x, b.x)], (b.y - a.y) / (b.x - a.x));
            let weight = (a.x - b.x).signum();
            // A side far overhead would swamp the hull's digits, and wets no more than a near one.
            let is_far = a.y - a.x * slope - self.radius * slope.abs() > self.radius;
            let is_over = slope.is_finite() && span[0] <= right && left <= span[1];
            let (start, slope) =
                if is_far { (dvec2(0.0, 2.0 * self.radius), 0.0) } else { (a, slope) };
            is_over.then_some(Facet { span, start, slope, weight, ..Facet::default() })
        })
    }
}
