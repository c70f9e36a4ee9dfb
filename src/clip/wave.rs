//! A piecewise-linear surface.

use alloc::vec::Vec;
use core::ops::Range;

use glam::{DMat3, DVec2, Vec2Swizzles, dvec2, dvec3};

use crate::boundary::{append_drawn, check_domain};
use crate::error::{Error, Place, require};
use crate::math::{
    IntoVertex, MAX_COORDINATE, Precision, Vertex, direction, higher, intercept, narrow,
};

/// A water surface through a list of points, straight between them and level beyond the ends.
///
/// The water is on the side of smaller y. Where y points down, use [`flipped`](Self::flipped).
/// It is still unless it is given [velocities](Self::set_velocities) or [swells](Self::set_swells).
///
/// ```
/// use planimeter::{Polygon, Wave};
///
/// let swell = Wave::new([[0., 1.], [2., 3.], [4., 1.]])?;
/// let wall = Polygon::rectangle([0., 0.], [6., 5.])?;
/// assert_eq!(wall.moments_under(&swell).unwrap().area(), 10.);
/// assert_eq!(swell.height_at(1.), 2.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wave<V> {
    /// In order of increasing x.
    points: Vec<V>,
    /// Each has one entry for each point, or none.
    velocities: Vec<V>,
    accelerations: Vec<V>,
    /// The motion falls off as e^(−decay·depth).
    pub(crate) decay: f64,
    is_flipped: bool,
    /// Whether the caller's lists run from right to left.
    is_reversed: bool,
}

impl<V: PartialEq> PartialEq for Wave<V> {
    fn eq(&self, other: &Self) -> bool {
        let lists = [&self.points, &self.velocities, &self.accelerations];
        lists == [&other.points, &other.velocities, &other.accelerations]
            && (self.decay, self.is_flipped) == (other.decay, other.is_flipped)
    }
}

impl<V: Vertex> Wave<V> {
    /// The surface through `points`, given left to right or right to left. O(m) for m points.
    ///
    /// Points with the same x make an upright step. A repeated point is dropped, and a single
    /// point gives a level surface.
    ///
    /// # Errors
    /// [`Error::UnorderedWave`] if x doubles back,
    /// [`Error::InvalidArgument`] if there is no point, and [`Error::NonFinite`],
    /// [`Error::OutOfRange`] or [`Error::TooManyVertices`] as for a polygon.
    pub fn new(points: impl IntoIterator<Item: IntoVertex<V>>) -> Result<Self, Error> {
        let (velocities, accelerations, decay, is_flipped, is_reversed) = Default::default();
        let mut wave =
            Self { points: Vec::new(), velocities, accelerations, decay, is_flipped, is_reversed };
        wave.set_points(points).map(|()| wave)
    }

    /// Replaces the points, in the same memory. The water keeps its motion if their number is the
    /// same, and is otherwise still. O(m).
    ///
    /// # Errors
    /// As for [`new`](Self::new). The wave is then unchanged.
    pub fn set_points(
        &mut self,
        points: impl IntoIterator<Item: IntoVertex<V>>,
    ) -> Result<(), Error> {
        self.is_reversed = replace(&mut self.points, points, |points| {
            require(!points.is_empty(), "points", "at least one point")?;
            let steps = points.windows(2).map(|pair| pair[1].widen().x - pair[0].widen().x);
            let mut steps = (1..).zip(steps).filter(|&(_, step)| step != 0.0);
            let leftward = steps.next().is_some_and(|(_, step)| step < 0.0);
            let turn = steps.find(|&(_, step)| (step < 0.0) != leftward);
            turn.map_or(Ok(leftward), |(index, _)| Err(Error::UnorderedWave { index }))
        })?;
        self.points.dedup();
        for motion in [&mut self.velocities, &mut self.accelerations] {
            if motion.len() != self.points.len() {
                motion.clear();
            }
        }
        Ok(())
    }

    /// Sets the water's velocity at each point, in the order that those were given, and at any depth
    /// under it. Drag is measured against that, plus the fluid's current. An empty list stills it.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless there is one for each of [`points`](Self::points), and
    /// [`Error::NonFinite`] or [`Error::OutOfRange`] as for those. The wave is then unchanged.
    ///
    /// ```
    /// let mut weir = planimeter::Wave::new([[0f32, 2.], [4., 1.]])?;
    /// weir.set_velocities([[2., -0.5], [4., -1.]])?;
    /// assert_eq!(weir.velocities()[1].x, 4.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn set_velocities(
        &mut self,
        velocities: impl IntoIterator<Item: IntoVertex<V>>,
    ) -> Result<(), Error> {
        let check = self.one_each("velocities");
        replace(&mut self.velocities, velocities, check).map(|_| self.decay = 0.0)
    }

    /// Sets the water's acceleration in the same way. Water that speeds up pushes a body as hard as
    /// it would the water displaced, which is what carries a heavy float over a steep crest.
    ///
    /// # Errors
    /// As for [`set_velocities`](Self::set_velocities).
    pub fn set_accelerations(
        &mut self,
        accelerations: impl IntoIterator<Item: IntoVertex<V>>,
    ) -> Result<(), Error> {
        let check = self.one_each("accelerations");
        replace(&mut self.accelerations, accelerations, check).map(drop)
    }

    fn one_each(&self, name: &'static str) -> impl FnOnce(&[V]) -> Result<bool, Error> + use<V> {
        let (counts, is_reversed) = ([0, self.points.len()], self.is_reversed);
        let expected = "one for each point, or none";
        move |items| require(counts.contains(&items.len()), name, expected).map(|()| is_reversed)
    }

    /// Makes it a sum of swells in deep water about `level`, at this `time`, with their orbital
    /// motion, which dies away with depth. `gravity` is a magnitude.
    ///
    /// Each point keeps its x, so give a dozen to the shortest wavelength. O(m) for each swell.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if a wavelength is zero, gravity is not positive, or a number is
    /// not finite or puts the result beyond ±2¹⁰⁰. The wave is then unchanged.
    ///
    /// ```
    /// use planimeter::{Swell, Wave};
    ///
    /// let mut sea = Wave::new((0..=100).map(|i| [0.5 * i as f32, 0.]))?;
    /// sea.set_swells(0., &[Swell { amplitude: 1., wavelength: 25., phase: 0. }], 9.81, 0.)?;
    /// assert_eq!((sea.height_at(0.), sea.height_at(12.5)), (1., -1.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("sine wave", "Airy", "orbital velocity"))]
    pub fn set_swells(
        &mut self,
        level: V::Scalar,
        swells: &[Swell<V>],
        gravity: V::Scalar,
        time: V::Scalar,
    ) -> Result<(), Error> {
        let [level, gravity, time] = [level, gravity, time].map(Precision::widen);
        let is_small = |value: f64| value.abs() <= 0.25 * MAX_COORDINATE;
        require(is_small(level), "level", "finite and within ±2^98")?;
        require(is_small(time), "time", "finite and within ±2^98")?;
        require(gravity > 0.0 && is_small(gravity), "gravity", "positive and finite")?;
        // Airy's theory: a wave of number k has the frequency √(g·k), and its water goes in circles.
        let terms = swells.iter().map(|swell| {
            let number = core::f64::consts::TAU / swell.wavelength.widen();
            let frequency = libm::sqrt(gravity * number.abs());
            (swell.amplitude.widen(), number, frequency, swell.phase.widen())
        });
        // Columns hold (η, η_x, η_t), (η_xx, η_xt, η_tt) and (u, u_x, u_t), for height η and flow u.
        let fields = |(a, k, w, _): (f64, f64, f64, f64), DVec2 { x: cos, y: sin }| {
            let height = dvec3(cos, -k * sin, w * sin);
            DMat3::from_cols(height, dvec3(-k * k, k * w, -w * w) * cos, height * w.copysign(k)) * a
        };
        let most: DMat3 = terms.clone().map(|term| fields(term, DVec2::ONE).abs()).sum();
        let [fastest, hardest] = surface_motion(most);
        let angles: f64 = terms.clone().map(|(_, k, _, phase)| k.abs() + phase.abs()).sum();
        let size = most.x_axis.x + (fastest + hardest).element_sum() + angles;
        require(is_small(size), "swells", "finite, with wavelengths that are not zero")?;

        let up = dvec2(1.0, if self.is_flipped { -1.0 } else { 1.0 });
        self.velocities.clear();
        self.accelerations.clear();
        for point in &mut self.points {
            let x = point.widen().x;
            let here = |term @ (_, k, w, phase)| fields(term, direction(k * x - w * time + phase));
            let sum: DMat3 = terms.clone().map(here).sum();
            let [velocity, acceleration] = surface_motion(sum);
            *point = narrow(dvec2(x, level + up.y * sum.x_axis.x));
            self.velocities.push(narrow(velocity * up));
            self.accelerations.push(narrow(acceleration * up));
        }
        // One rate serves for all: the mean of their numbers, weighted by their speeds.
        let sums: DVec2 = terms.map(|(a, k, w, _)| dvec2(k.abs(), 1.0) * (a * w).abs()).sum();
        self.decay = if sums.y > 0.0 { sums.x / sums.y } else { 0.0 };
        Ok(())
    }

    /// The same surface, with the water on its other side. O(1).
    #[must_use]
    pub fn flipped(self) -> Self {
        Self { is_flipped: !self.is_flipped, ..self }
    }

    /// Whether the water is on the side of greater y.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// The points, in order of increasing x.
    pub fn points(&self) -> &[V] {
        &self.points
    }

    /// The water's velocity at each of the [`points`](Self::points); empty if it is still.
    pub fn velocities(&self) -> &[V] {
        &self.velocities
    }

    /// The water's acceleration at each of the [`points`](Self::points); empty if it has none.
    pub fn accelerations(&self) -> &[V] {
        &self.accelerations
    }

    /// The surface's slope and y at `x`, and the value there of one of the lists of motion.
    pub(crate) fn sample(&self, values: &[V], x: f64) -> (DVec2, DVec2) {
        let rank = self.points.partition_point(|point| point.widen().x <= x);
        let ends = [rank.saturating_sub(1), rank.min(values.len() - 1)];
        let ([a, b], [from, to]) =
            (ends.map(|i| self.points[i].widen()), ends.map(|i| values[i].widen()));
        let (share, slope) = if a.x < b.x { (x - a.x, b.y - a.y) } else { (0.0, 0.0) };
        let (share, slope) = (dvec2(share, slope) / higher(b.x - a.x, f64::MIN_POSITIVE)).into();
        (dvec2(slope, a.y + (b.y - a.y) * share), from + (to - from) * share)
    }

    /// How fast the surface's y grows at `x`, as water flows across it.
    #[inline]
    pub(crate) fn rise_rate(&self, x: f64) -> f64 {
        if self.velocities.is_empty() {
            return 0.0;
        }
        let (DVec2 { x: slope, .. }, velocity) = self.sample(&self.velocities, x);
        velocity.y - velocity.x * slope
    }

    /// The surface's y at `x`; at a step, that on its right. O(log m).
    pub fn height_at(&self, x: V::Scalar) -> V::Scalar {
        let rank = self.points.partition_point(|point| point.widen().x <= x.widen());
        if x.widen().is_nan() { x } else { narrow(height_at(&self.points, rank, x.widen())) }
    }

    /// The points that shape the surface between two values of `x`, which grows as a point's own does.
    #[inline(always)]
    pub(crate) fn spanning(&self, x: impl Fn(DVec2) -> f64, range: [f64; 2]) -> Range<usize> {
        let [left, right] = range.map(|end| self.points.partition_point(|p| x(p.widen()) <= end));
        left.saturating_sub(1)..self.points.len().min(right + 1)
    }

    /// The same wave in `f64`. O(m).
    pub fn as_f64(&self) -> Wave<DVec2> {
        let wide = |list: &[V]| list.iter().map(|point| point.widen()).collect();
        let Self { decay, is_flipped, is_reversed, .. } = *self;
        let (points, velocities, accelerations) =
            (wide(&self.points), wide(&self.velocities), wide(&self.accelerations));
        Wave { points, velocities, accelerations, decay, is_flipped, is_reversed }
    }
}

/// A travelling sine wave, of height `amplitude`·cos(2π·x/`wavelength` + `phase`) at time zero.
///
/// See [`Wave::set_swells`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swell<V: Vertex> {
    /// Half the height from trough to crest.
    pub amplitude: V::Scalar,
    /// From crest to crest. A positive one travels towards +x, and a negative one towards −x.
    pub wavelength: V::Scalar,
    /// In radians.
    pub phase: V::Scalar,
}

/// The velocity and acceleration of water that stays on the surface, by the chain rule.
///
/// Airy's own vertical motion is right only to first order in the slope, and would swamp a float
/// with little freeboard.
fn surface_motion(fields: DMat3) -> [DVec2; 2] {
    let [[_, slope, rise], [bend, tilt, lift], [u, stretch, push]] = fields.to_cols_array_2d();
    let forward = push + u * stretch;
    let upward = lift + u * (2.0 * tilt + u * bend) + forward * slope;
    [dvec2(u, rise + u * slope), dvec2(forward, upward)]
}

/// Replaces a list by new items if they are in the domain and pass `check`, which says whether
/// they are to be reversed. Both are held at once, so a refusal loses nothing.
fn replace<V: Vertex>(
    list: &mut Vec<V>,
    items: impl IntoIterator<Item: IntoVertex<V>>,
    check: impl FnOnce(&[V]) -> Result<bool, Error>,
) -> Result<bool, Error> {
    let old = list.len();
    let outcome = append_drawn(list, items).and_then(|()| {
        check_domain(&list[old..], |index| Place { index, ..Place::default() })?;
        check(&list[old..])
    });
    list.drain(if outcome.is_ok() { 0..old } else { old..list.len() });
    if outcome == Ok(true) {
        list.reverse();
    }
    outcome
}

/// The surface's y at an `x` that has `rank` of the points at or left of it.
pub(super) fn height_at<V: Vertex>(points: &[V], rank: usize, x: f64) -> f64 {
    let [a, b] = [rank.saturating_sub(1), rank.min(points.len() - 1)].map(|i| points[i].widen());
    if a.x == b.x { a.y } else { y_at([a, b], x) }
}

pub(super) fn y_at([a, b]: [DVec2; 2], x: f64) -> f64 {
    intercept([a.yx(), b.yx()], x)
}
