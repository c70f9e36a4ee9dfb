//! A piecewise-linear surface.

use core::marker::PhantomData;

use bytemuck::cast_slice;
use glam::DVec2;

use super::water::{List, Water};
use crate::boundary::append_drawn;
use crate::error::Error;
use crate::math::{IntoVertex, Precision, Vertex, Widen, narrow};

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
#[derive(Clone, Debug, PartialEq)]
pub struct Wave<V> {
    pub(crate) water: Water,
    precision: PhantomData<V>,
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
        let mut points = points.into_iter();
        let water = Water::new(&mut |list| append_drawn::<V>(list, &mut points), V::PRECISION)?;
        Ok(Self { water, precision: PhantomData })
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
        let mut points = points.into_iter();
        self.water.set_points(&mut |list| append_drawn::<V>(list, &mut points))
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
        let mut velocities = velocities.into_iter();
        self.water.set_velocities(&mut |list| append_drawn::<V>(list, &mut velocities))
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
        let mut accelerations = accelerations.into_iter();
        self.water.set_accelerations(&mut |list| append_drawn::<V>(list, &mut accelerations))
    }

    /// Makes it a sum of swells in deep water about `level`, at this `time`, with their orbital
    /// motion, which dies away with depth. `gravity` is a magnitude.
    ///
    /// Each point keeps its x, so give a dozen to the shortest wavelength. The points of an upright
    /// step become one. O(m) for each swell.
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
        let sine = |index: usize| {
            let Swell { amplitude, wavelength, phase } = swells[index];
            [amplitude, wavelength, phase].map(Widen::widen)
        };
        self.water.set_swells([level, gravity, time].map(Widen::widen), swells.len(), &sine)
    }

    /// The same surface, with the water on its other side. O(1).
    #[must_use]
    pub fn flipped(mut self) -> Self {
        self.water.is_flipped ^= true;
        self
    }

    /// Whether the water is on the side of greater y.
    pub fn is_flipped(&self) -> bool {
        self.water.is_flipped
    }

    /// The points, in order of increasing x.
    pub fn points(&self) -> &[V] {
        Self::borrowed(&self.water.points)
    }

    /// The water's velocity at each of the [`points`](Self::points); empty if it is still.
    pub fn velocities(&self) -> &[V] {
        Self::borrowed(&self.water.velocities)
    }

    /// The water's acceleration at each of the [`points`](Self::points); empty if it has none.
    pub fn accelerations(&self) -> &[V] {
        Self::borrowed(&self.water.accelerations)
    }

    fn borrowed(list: &List) -> &[V] {
        if V::PRECISION == Precision::Single {
            cast_slice(&list.single)
        } else {
            cast_slice(&list.wide)
        }
    }

    /// The surface's y at `x`; at a step, that on its right. O(log m).
    pub fn height_at(&self, x: V::Scalar) -> V::Scalar {
        narrow(self.water.height_at(x.widen()))
    }

    /// The same wave in `f64`. O(m).
    pub fn as_f64(&self) -> Wave<DVec2> {
        Wave { water: self.water.as_f64(), precision: PhantomData }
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
