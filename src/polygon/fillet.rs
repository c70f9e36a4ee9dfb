//! Outlines with rounded corners.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::{Polygon, Shape};
use crate::boundary::{MAX_VERTICES, append_drawn};
use crate::error::{Error, Place, Result, require};
use crate::math::{IntoVertex, Precision, Vertex, Widen, corner, direction, edges, orient};

#[derive(Clone, Copy)]
struct Corner {
    /// As the caller numbered it.
    index: usize,
    point: DVec2,
    radius: f64,
}

/// The arc at a corner.
#[derive(Clone, Copy)]
struct Fillet {
    corner: Corner,
    /// The unit vectors along the two edges, and the angle from one to the other.
    arriving: DVec2,
    leaving: DVec2,
    angle: f64,
    /// How far the arc reaches along each edge.
    reach: f64,
    segments: f64,
}

impl Fillet {
    fn new([before, corner, after]: [Corner; 3], segments: usize) -> Self {
        let [arriving, leaving] = [corner.point - before.point, after.point - corner.point]
            .map(|edge| edge / libm::hypot(edge.x, edge.y));
        let (sin, cos) = (arriving.perp_dot(leaving), arriving.dot(leaving));
        let tangent = if cos > 0.0 { sin.abs() / (1.0 + cos) } else { (1.0 - cos) / sin.abs() };
        let reach = if corner.radius > 0.0 { corner.radius * tangent } else { 0.0 };
        let angle = libm::atan2(sin, cos);
        // A right angle that is a rounding too wide takes no further segment.
        let segments = libm::ceil(segments as f64 * angle.abs() / FRAC_PI_2 * (1.0 - 1e-6));
        let segments = if reach > 0.0 { segments } else { 0.0 };
        Self { corner, arriving, leaving, angle, reach, segments }
    }

    /// From the corner to the start of a segment.
    fn offset(&self, segment: usize) -> DVec2 {
        let DVec2 { x: cos, y: sin } = direction(self.angle.abs() * segment as f64 / self.segments);
        self.arriving * (self.corner.radius * sin - self.reach)
            + self.arriving.perp() * (self.angle.signum() * self.corner.radius * (1.0 - cos))
    }

    /// The length that stays straight between this arc and the next.
    fn flat(&self, next: &Self) -> f64 {
        self.corner.point.distance(next.corner.point) - self.reach - next.reach
    }
}

/// The error for two arcs that collide, which names the one that reaches farther.
fn collision([a, b]: [Fillet; 2]) -> Error {
    Error::FilletTooLarge { corner: if a.reach >= b.reach { a } else { b }.corner.index }
}

impl<V: Vertex> Polygon<V> {
    /// The region inside an outline whose corners, convex or concave, are rounded to their radii.
    ///
    /// Each arc is tangent to its two edges, and has so many `chords` for a quarter turn. With 16,
    /// a fillet's area is right to 0.6%, and with 64 to 0.04%. A radius of zero leaves a corner sharp.
    /// The points are rounded, so an arc of very short chords may not be exactly convex.
    ///
    /// # Errors
    /// [`Error::FilletTooLarge`] if an arc runs off its edge, or into another arc or edge.
    /// [`Error::InvalidArgument`] if `chords` is zero, or a radius is negative, not finite or given
    /// twice with different values. Otherwise as for [`new`](Self::new).
    ///
    /// ```
    /// // A steel angle, with a root radius of 10 and toe radii of 5.
    /// let angle = [([0, 0], 0.), ([60, 0], 0.), ([60, 8], 5.), ([8, 8], 10.), ([8, 90], 5.), ([0, 90], 0.)];
    /// assert_eq!(planimeter::Polygon::rounded(angle, 64)?.area().round(), 1147.);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[doc(alias("fillet", "corner radius", "rounded rectangle"))]
    pub fn rounded<P: IntoVertex<V> + Copy>(
        corners: impl IntoIterator<Item: Borrow<(P, V::Scalar)>>,
        chords: usize,
    ) -> Result<Self, Error> {
        let (mut sharp, mut radii) = (Vec::new(), Vec::new());
        let pairs = corners.into_iter().map(|corner| *corner.borrow());
        let points = pairs.inspect(|pair| radii.push(pair.1.widen())).map(|pair| pair.0);
        append_drawn::<V>(&mut sharp, points)?;
        Shape::rounded(&sharp, &radii, chords, V::PRECISION).map(Self::of)
    }
}

impl Shape {
    fn rounded(
        sharp: &[DVec2],
        radii: &[f64],
        segments: usize,
        precision: Precision,
    ) -> Result<Self> {
        require(segments > 0, "chords", "at least 1")?;
        let tolerance = precision
            .tolerance(Self::from_outline(sharp.into(), precision)?.tree.bounds.magnitude());
        let corners = true_corners(sharp, radii)?;
        let fillet = |index| Fillet::new(corner(&corners, index), segments);
        let fillets: Vec<_> = (0..corners.len()).map(fillet).collect();
        if let Some(pair) = edges(&fillets).find(|[a, b]| a.flat(b) < -tolerance) {
            return Err(collision(pair));
        } else if fillets.iter().map(|arc| arc.segments + 1.0).sum::<f64>() > MAX_VERTICES as f64 {
            return Err(Error::TooManyVertices { limit: MAX_VERTICES });
        }

        let (mut outline, mut starts) = (Vec::new(), Vec::new());
        for [before, arc, after] in (0..fillets.len()).map(|index| corner(&fillets, index)) {
            starts.push(outline.len());
            // Where an arc uses up its edge, the point that ends it there serves for both.
            let first = usize::from(before.flat(&arc) <= tolerance && before.reach == 0.0);
            let has_last = arc.reach == 0.0 || arc.flat(&after) > tolerance;
            let offsets = (first..arc.segments as usize).map(|segment| arc.offset(segment));
            let offsets = offsets.chain(has_last.then_some(arc.leaving * arc.reach));
            outline.extend(offsets.map(|offset| precision.round(arc.corner.point + offset)));
        }
        let owner = |edge: Place| fillets[starts.partition_point(|&start| start <= edge.index) - 1];
        Self::from_outline(outline, precision).map_err(|error| match error {
            Error::Crossing { first, second, .. } => collision([first, second].map(owner)),
            other => other,
        })
    }
}

/// The corners, without repeats or points along a straight edge.
fn true_corners(points: &[DVec2], radii: &[f64]) -> Result<Vec<Corner>> {
    let given = points.iter().zip(radii).enumerate();
    let mut corners: Vec<_> =
        given.map(|(index, (&point, &radius))| Corner { index, point, radius }).collect();
    let mut is_clear = radii.iter().all(|radius| (0.0..=f64::MAX).contains(radius));
    let mut merge = |repeat: &mut Corner, kept: &mut Corner| {
        let is_same = repeat.point == kept.point;
        if is_same {
            is_clear &= repeat.radius == kept.radius || repeat.radius.min(kept.radius) == 0.0;
            kept.radius = kept.radius.max(repeat.radius);
        }
        is_same
    };
    corners.dedup_by(&mut merge);
    if let [first, .., last] = &mut corners[..]
        && merge(last, first)
    {
        corners.pop();
    }
    require(is_clear, "corners", "given one radius each, finite and not negative")?;
    let is_corner = |&index: &usize| {
        let [a, b, c] = corner(&corners, index).map(|corner| corner.point);
        orient(a, b, c) != 0.0 || (b - a).dot(c - b) < 0.0
    };
    Ok((0..corners.len()).filter(is_corner).map(|index| corners[index]).collect())
}
