//! Clipping under a piecewise-linear surface.

use alloc::vec::Vec;

use glam::{DVec2, dvec2};

use super::Polygon;
use super::rings::{self, Rings, Role};
use crate::error::{Error, require};
use crate::moments::Moments;
use crate::vertex::{IntoVertex, Precision, Vertex, narrow};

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
    /// 1 if the water is at smaller y, and −1 if at greater.
    up: f64,
    /// The least and greatest y.
    range: [f64; 2],
}

impl<V: Vertex> Wave<V> {
    /// The surface through `points`, given left to right or right to left. O(m) for m points.
    ///
    /// A repeated point is dropped, and a single point gives a level surface.
    ///
    /// # Errors
    /// [`Error::UnorderedWave`] if x doubles back or has two heights,
    /// [`Error::InvalidArgument`] if there is no point, and [`Error::NonFinite`],
    /// [`Error::OutOfRange`] or [`Error::TooManyVertices`] as for a polygon.
    pub fn new(points: impl IntoIterator<Item: IntoVertex<V>>) -> Result<Self, Error> {
        let mut drawn = Rings::default();
        drawn.draw(Role::Outline, points)?;
        drawn.check_domain()?;
        let mut points = drawn.vertices;
        require(!points.is_empty(), "points", "at least one point")?;

        let steps = points.windows(2).map(|pair| pair[1].widen() - pair[0].widen());
        let mut steps = (1..).zip(steps).filter(|&(_, step)| step != DVec2::ZERO).peekable();
        let leftward = steps.peek().is_some_and(|(_, step)| step.x < 0.0);
        if let Some((index, _)) =
            steps.find(|(_, step)| step.x == 0.0 || (step.x < 0.0) != leftward)
        {
            return Err(Error::UnorderedWave { index });
        }
        points.dedup();
        if leftward {
            points.reverse();
        }
        Ok(Self { range: rings::bounds(&points).map(|corner| corner.y), points, up: 1.0 })
    }

    /// The same surface, with the water on its other side. O(1).
    #[must_use]
    pub fn flipped(self) -> Self {
        Self { up: -self.up, ..self }
    }

    /// Whether the water is on the side of greater y.
    pub fn is_flipped(&self) -> bool {
        self.up < 0.0
    }

    /// The points, in order of increasing x.
    pub fn points(&self) -> &[V] {
        &self.points
    }

    /// The surface's y at `x`. O(log m).
    pub fn height_at(&self, x: V::Scalar) -> V::Scalar {
        narrow(Surface { wave: self, points: &self.points, origin: DVec2::ZERO }.height(x.widen()))
    }

    /// The same wave in `f64`. O(m).
    pub fn as_f64(&self) -> Wave<DVec2> {
        let points = self.points.iter().map(|point| point.widen()).collect();
        Wave { points, up: self.up, range: self.range }
    }
}

impl<V: Vertex> Polygon<V> {
    /// The moments of the part under water; `None` if there is none.
    ///
    /// One pass, in which each edge near the surface visits the wave points that it spans. Cut
    /// points stay in `f64` about a vertex, so their error follows the polygon's size and not
    /// its position. The wave is in the polygon's own coordinates.
    pub fn moments_under(&self, wave: &Wave<V>) -> Option<Moments<V>> {
        let surface = Surface::over(self, wave);
        // Pressing the dry boundary down onto the surface leaves the wet region enclosed.
        let mut pressed =
            Rings::<DVec2>::with_capacity(self.vertices().len() + surface.points.len() + 4);
        for ring in self.rings() {
            pressed.begin(Role::Outline);
            let (start, path) = (pressed.vertices.len(), &mut pressed.vertices);
            for edge in rings::edges(ring) {
                surface.for_each_wet_stretch(edge, |[from, to]| {
                    if let Some(&last) = path[start..].last().filter(|&&last| last != from) {
                        path.extend(surface.between(last.x, from.x));
                    }
                    path.extend(Some(from).filter(|from| path[start..].last() != Some(from)));
                    path.push(to);
                });
            }
            if let [first, .., last] = path[start..] {
                path.extend(surface.between(last.x, first.x));
            }
        }
        let wet = pressed.measure()?;
        // Where the path retraces the surface, rounding leaves slivers that are not water.
        let [least, greatest] = rings::bounds(&pressed.vertices);
        let noise = 4.0 * f64::EPSILON * (greatest - least).element_product();
        (wet.area > noise).then(|| wet.seen_from(surface.origin))
    }

    /// The parts of the edges that are under water, each with the interior on its left.
    ///
    /// It costs as much as [`moments_under`](Self::moments_under).
    pub fn edges_under(&self, wave: &Wave<V>) -> Vec<[V; 2]> {
        let (surface, mut wet) = (Surface::over(self, wave), Vec::new());
        for edge in self.edges() {
            surface.for_each_wet_stretch(edge, |stretch| {
                // The edge's own ends come through unchanged.
                let restored = |point| edge.into_iter().find(|&end| surface.local(end) == point);
                let [a, b] =
                    stretch.map(|point| restored(point).unwrap_or(narrow(point + surface.origin)));
                wet.extend((a != b).then_some([a, b]));
            });
        }
        wet
    }
}

/// The stretch of a wave that matters to a shape, seen from a point of the shape.
struct Surface<'a, V> {
    wave: &'a Wave<V>,
    points: &'a [V],
    origin: DVec2,
}

impl<'a, V: Vertex> Surface<'a, V> {
    fn over(polygon: &Polygon<V>, wave: &'a Wave<V>) -> Self {
        let [left, right] =
            polygon.bounds.map(|corner| wave.points.partition_point(|p| p.widen().x <= corner.x));
        let points = &wave.points[left.saturating_sub(1)..wave.points.len().min(right + 1)];
        Self { wave, points, origin: polygon.vertices()[0].widen() }
    }

    fn local(&self, point: V) -> DVec2 {
        point.widen() - self.origin
    }

    /// How many points lie at or left of `x`.
    fn rank(&self, x: f64) -> usize {
        self.points.partition_point(|&point| self.local(point).x <= x)
    }

    fn height(&self, x: f64) -> f64 {
        let rank = self.rank(x);
        let [a, b] = [rank.saturating_sub(1), rank.min(self.points.len() - 1)]
            .map(|i| self.local(self.points[i]));
        if a.x == b.x { a.y } else { y_at([a, b], x) }
    }

    /// The points strictly between two x, in order from the first.
    fn between(&self, from: f64, to: f64) -> impl Iterator<Item = DVec2> {
        let (left, right) = (from.min(to), from.max(to));
        let (start, end) =
            if left < right { (self.rank(left), self.rank(right.next_down())) } else { (0, 0) };
        (start..end)
            .map(move |i| self.local(self.points[if from < to { i } else { start + end - 1 - i }]))
    }

    fn for_each_wet_stretch(&self, edge: [V; 2], mut visit: impl FnMut([DVec2; 2])) {
        let ([a, b], up) = (edge.map(|end| self.local(end)), self.wave.up);
        let [trough, crest] = self.wave.range.map(|y| y - self.origin.y);
        let (over, under) = (a.y.min(b.y) > crest, a.y.max(b.y) < trough);
        if over || under {
            if under == (up > 0.0) {
                visit([a, b]);
            }
            return;
        }
        // Between stations, both the edge and the surface are straight.
        let end = |point: DVec2| (point, up * (point.y - self.height(point.x)));
        let stations = self.between(a.x, b.x).map(|knot| {
            let point = dvec2(knot.x, y_at([a, b], knot.x));
            (point, up * (point.y - knot.y))
        });
        let (mut at, mut height) = end(a);
        let mut wet_from = (height < 0.0).then_some(a);
        for (next, next_height) in stations.chain([end(b)]) {
            if (next_height < 0.0) != wet_from.is_some() {
                let cut = if next_height == 0.0 {
                    next
                } else {
                    at + (next - at) * (height / (height - next_height))
                };
                match wet_from.take() {
                    Some(from) => visit([from, cut]),
                    None => wet_from = Some(cut),
                }
            }
            (at, height) = (next, next_height);
        }
        if let Some(from) = wet_from {
            visit([from, b]);
        }
    }
}

fn y_at([a, b]: [DVec2; 2], x: f64) -> f64 {
    a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x))
}
