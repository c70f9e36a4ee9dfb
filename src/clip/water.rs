//! A wave's points and the motion of its water, for either precision.

use alloc::vec::Vec;

use glam::{DMat3, DVec2, Vec2, dvec2, dvec3};

use super::profile::Profile;
use crate::boundary::check_domain;
use crate::error::{Error, Place, Result, require};
use crate::math::{MAX_COORDINATE, Precision, direction};

/// What a [`Wave`](crate::Wave) holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Water {
    /// In order of increasing x.
    pub(crate) points: List,
    /// Each has one entry for each point, or none.
    pub(crate) velocities: List,
    pub(crate) accelerations: List,
    /// The motion falls off as e^(−decay·depth).
    pub(crate) decay: f64,
    pub(super) is_flipped: bool,
    /// Whether the caller's lists run from right to left.
    is_reversed: bool,
    pub(super) precision: Precision,
}

/// Vectors in `f64`, with a copy for an `f32` caller to borrow.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub(crate) wide: Vec<DVec2>,
    pub(super) single: Vec<Vec2>,
}

/// Appends a caller's vectors to a list.
pub(super) type Append<'a> = &'a mut dyn FnMut(&mut Vec<DVec2>) -> Result<(), Error>;

impl PartialEq for Water {
    fn eq(&self, other: &Self) -> bool {
        self.points.wide == other.points.wide
            && self.velocities.wide == other.velocities.wide
            && self.accelerations.wide == other.accelerations.wide
            && (self.decay, self.is_flipped) == (other.decay, other.is_flipped)
    }
}

impl Water {
    pub(super) fn new(append: Append, precision: Precision) -> Result<Self> {
        let mut water = Self { precision, ..Self::default() };
        water.set_points(append).map(|()| water)
    }

    pub(crate) fn profile(&self) -> Profile<'_> {
        Profile::new(&self.points.wide)
    }

    /// 1 if the water is at smaller y than its surface, and −1 if at greater.
    pub(crate) fn up(&self) -> f64 {
        if self.is_flipped { -1.0 } else { 1.0 }
    }

    pub(super) fn height_at(&self, x: f64) -> f64 {
        if x.is_nan() { x } else { self.profile().level_at(self.profile().station(dvec2(x, 0.0))) }
    }

    pub(super) fn as_f64(&self) -> Self {
        let mut wide = Self { precision: Precision::Double, ..self.clone() };
        wide.copy_to_single();
        wide
    }

    fn copy_to_single(&mut self) {
        for list in [&mut self.points, &mut self.velocities, &mut self.accelerations] {
            list.single.clear();
            if self.precision == Precision::Single {
                list.single.extend(list.wide.iter().map(|vector| vector.as_vec2()));
            }
        }
    }

    pub(super) fn set_points(&mut self, append: Append) -> Result<()> {
        self.is_reversed = replace(&mut self.points.wide, append, &|points| {
            require(!points.is_empty(), "points", "at least one point")?;
            let steps = points.windows(2).map(|pair| pair[1].x - pair[0].x);
            let mut steps = (1..).zip(steps).filter(|&(_, step)| step != 0.0);
            let leftward = steps.next().is_some_and(|(_, step)| step < 0.0);
            let turn = steps.find(|&(_, step)| (step < 0.0) != leftward);
            turn.map_or(Ok(leftward), |(index, _)| Err(Error::UnorderedWave { index }))
        })?;
        self.points.wide.dedup();
        for motion in [&mut self.velocities.wide, &mut self.accelerations.wide] {
            if motion.len() != self.points.wide.len() {
                motion.clear();
            }
        }
        self.copy_to_single();
        Ok(())
    }

    pub(super) fn set_velocities(&mut self, append: Append) -> Result<()> {
        let check = self.one_each("velocities");
        replace(&mut self.velocities.wide, append, &check)?;
        self.decay = 0.0;
        self.copy_to_single();
        Ok(())
    }

    pub(super) fn set_accelerations(&mut self, append: Append) -> Result<()> {
        let check = self.one_each("accelerations");
        replace(&mut self.accelerations.wide, append, &check).map(|_| self.copy_to_single())
    }

    /// The check for [`replace`] that there is a vector for each point.
    fn one_each(&self, name: &'static str) -> impl Fn(&[DVec2]) -> Result<bool, Error> + use<> {
        let (counts, is_reversed) = ([0, self.points.wide.len()], self.is_reversed);
        let expected = "one for each point, or none";
        move |items| require(counts.contains(&items.len()), name, expected).map(|()| is_reversed)
    }

    /// `swell` gives the amplitude, wavelength and phase of each of `count` swells, by its index.
    pub(super) fn set_swells(
        &mut self,
        [level, gravity, time]: [f64; 3],
        count: usize,
        swell: &dyn Fn(usize) -> [f64; 3],
    ) -> Result<()> {
        let is_small = |value: f64| value.abs() <= 0.25 * MAX_COORDINATE;
        require(is_small(level), "level", "finite and within ±2^98")?;
        require(is_small(time), "time", "finite and within ±2^98")?;
        require(gravity > 0.0 && is_small(gravity), "gravity", "positive and finite")?;
        // Airy's theory: a wave of number k has the frequency √(g·k), and its water goes in circles.
        let terms = (0..count).map(swell).map(|[amplitude, wavelength, phase]| {
            let number = core::f64::consts::TAU / wavelength;
            (amplitude, number, libm::sqrt(gravity * number.abs()), phase)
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

        // The two points of a step now have one height.
        self.points.wide.dedup_by_key(|point| point.x);
        let precision = self.precision;
        let up = dvec2(1.0, self.up());
        self.velocities.wide.clear();
        self.accelerations.wide.clear();
        for point in &mut self.points.wide {
            let x = point.x;
            let here = |term @ (_, k, w, phase)| fields(term, direction(k * x - w * time + phase));
            let sum: DMat3 = terms.clone().map(here).sum();
            let [velocity, acceleration] = surface_motion(sum);
            *point = precision.round(dvec2(x, level + up.y * sum.x_axis.x));
            self.velocities.wide.push(precision.round(velocity * up));
            self.accelerations.wide.push(precision.round(acceleration * up));
        }
        self.copy_to_single();
        // One rate serves for all: the mean of their numbers, weighted by their speeds.
        let sums: DVec2 = terms.map(|(a, k, w, _)| dvec2(k.abs(), 1.0) * (a * w).abs()).sum();
        self.decay = if sums.y > 0.0 { sums.x / sums.y } else { 0.0 };
        Ok(())
    }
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
/// they are to be reversed. Old and new are held at once, so a refusal loses nothing.
fn replace(
    list: &mut Vec<DVec2>,
    append: Append,
    check: &dyn Fn(&[DVec2]) -> Result<bool, Error>,
) -> Result<bool> {
    let old = list.len();
    let outcome = append(list).and_then(|()| {
        check_domain(&list[old..], |index| Place { index, ..Place::default() })?;
        check(&list[old..])
    });
    list.drain(if outcome.is_ok() { 0..old } else { old..list.len() });
    if outcome == Ok(true) {
        list.reverse();
    }
    outcome
}
