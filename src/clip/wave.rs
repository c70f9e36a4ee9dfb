//! A piecewise-linear surface.

use alloc::vec::Vec;

use glam::{DVec2, Vec2Swizzles};

use crate::boundary::{Rings, Role};
use crate::error::{Error, require};
use crate::math::{IntoVertex, Precision, Vertex, intercept, narrow};

/// A water surface through a list of points, straight between them and level beyond the ends.
///
/// The water is on the side of smaller y. Where y points down, use [`flipped`](Self::flipped).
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
    /// In order of increasing x.
    points: Vec<V>,
    is_flipped: bool,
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
        let mut drawn = Rings::default();
        drawn.draw(Role::Outline, points)?;
        drawn.check_domain()?;
        let mut points = drawn.vertices;
        require(!points.is_empty(), "points", "at least one point")?;

        let steps = points.windows(2).map(|pair| pair[1].widen().x - pair[0].widen().x);
        let mut steps = (1..).zip(steps).filter(|&(_, step)| step != 0.0);
        let leftward = steps.next().is_some_and(|(_, step)| step < 0.0);
        if let Some((index, _)) = steps.find(|&(_, step)| (step < 0.0) != leftward) {
            return Err(Error::UnorderedWave { index });
        }
        points.dedup();
        if leftward {
            points.reverse();
        }
        Ok(Self { points, is_flipped: false })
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

    /// The surface's y at `x`; at a step, that on its right. O(log m).
    pub fn height_at(&self, x: V::Scalar) -> V::Scalar {
        let rank = self.points.partition_point(|point| point.widen().x <= x.widen());
        if x.widen().is_nan() { x } else { narrow(height_at(&self.points, rank, x.widen())) }
    }

    /// The points that shape the surface between two values of `x`, which grows as a point's own does.
    pub(crate) fn spanning(&self, x: impl Fn(DVec2) -> f64, range: [f64; 2]) -> &[V] {
        let [left, right] = range.map(|end| self.points.partition_point(|p| x(p.widen()) <= end));
        &self.points[left.saturating_sub(1)..self.points.len().min(right + 1)]
    }

    /// The same wave in `f64`. O(m).
    pub fn as_f64(&self) -> Wave<DVec2> {
        let points = self.points.iter().map(|point| point.widen()).collect();
        Wave { points, is_flipped: self.is_flipped }
    }
}

/// The surface's y at an `x` that has `rank` of the points at or left of it.
pub(super) fn height_at<V: Vertex>(points: &[V], rank: usize, x: f64) -> f64 {
    let [a, b] = [rank.saturating_sub(1), rank.min(points.len() - 1)].map(|i| points[i].widen());
    if a.x == b.x { a.y } else { y_at([a, b], x) }
}

pub(super) fn y_at([a, b]: [DVec2; 2], x: f64) -> f64 {
    intercept([a.yx(), b.yx()], x)
}
