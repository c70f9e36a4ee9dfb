//! Outlines with rounded corners.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::Polygon;
use crate::boundary::{MAX_VERTICES, append_drawn, tolerance};
use crate::error::{Error, Place, require};
use crate::math::{IntoVertex, Precision, Vertex, direction, edges, magnitude, narrow, orient};

#[derive(Clone, Copy)]
struct Corner {
    /// As the caller numbered it.
    index: usize,
    point: DVec2,
    radius: f64,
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
        require(chords > 0, "chords", "at least 1")?;
        let (mut sharp, mut radii) = (Vec::<V>::new(), Vec::new());
        append_drawn(
            &mut sharp,
            corners
                .into_iter()
                .map(|corner| *corner.borrow())
                .map(|(point, radius)| (point, radii.push(radius.widen())).0),
        )?;
        let tolerance = tolerance::at::<V>(magnitude(Self::new(&sharp)?.tree.bounds));
        let corners = true_corners(&sharp, &radii)?;

        // For each corner: the way in, the way out, the angle between, and how far the arc reaches.
        let turn = |index: usize| {
            let [before, at, after] =
                [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()]);
            let [arriving, leaving] = [at.point - before.point, after.point - at.point]
                .map(|edge| edge / libm::hypot(edge.x, edge.y));
            let (sin, cos) = (arriving.perp_dot(leaving), arriving.dot(leaving));
            let half_tangent =
                if cos > 0.0 { sin.abs() / (1.0 + cos) } else { (1.0 - cos) / sin.abs() };
            (
                arriving,
                leaving,
                libm::atan2(sin, cos),
                if at.radius > 0.0 { at.radius * half_tangent } else { 0.0 },
            )
        };
        let turns: Vec<_> = (0..corners.len()).map(turn).collect();
        // What is left straight of the edge from each corner.
        let mut flats = Vec::with_capacity(corners.len());
        for ([from, to], [a, b]) in edges(&corners).zip(edges(&turns)) {
            flats.push(from.point.distance(to.point) - a.3 - b.3);
            if flats[flats.len() - 1] < -tolerance {
                return Err(Error::FilletTooLarge {
                    corner: if a.3 >= b.3 { from.index } else { to.index },
                });
            }
        }
        // A right angle that is a rounding too wide takes no further chord.
        let steps = |&(_, _, angle, reach): &(DVec2, DVec2, f64, f64)| {
            if reach > 0.0 {
                libm::ceil(chords as f64 * angle.abs() / FRAC_PI_2 * (1.0 - 1e-6))
            } else {
                0.0
            }
        };
        if turns.iter().map(|turn| steps(turn) + 1.0).sum::<f64>() > MAX_VERTICES as f64 {
            return Err(Error::TooManyVertices { limit: MAX_VERTICES });
        }

        let (mut outline, mut starts) = (Vec::<V>::new(), Vec::new());
        for (index, (corner, turn @ &(arriving, leaving, angle, reach))) in
            corners.iter().zip(&turns).enumerate()
        {
            starts.push(outline.len());
            let along = |step| {
                let DVec2 { x: cos, y: sin } = direction(angle.abs() * step as f64 / steps(turn));
                arriving * (corner.radius * sin - reach)
                    + arriving.perp() * (angle.signum() * corner.radius * (1.0 - cos))
            };
            // Where an arc uses up its edge, the point that ends it there serves for both.
            let before = (index + corners.len() - 1) % corners.len();
            let first = usize::from(flats[before] <= tolerance && turns[before].3 == 0.0);
            let has_last = reach == 0.0 || flats[index] > tolerance;
            let offsets =
                (first..steps(turn) as usize).map(along).chain(has_last.then_some(leaving * reach));
            outline.extend(offsets.map(|offset| narrow::<V>(corner.point + offset)));
        }
        Self::new(outline).map_err(|error| {
            let owner = |edge: Place| starts.partition_point(|&start| start <= edge.index) - 1;
            let owners = match error {
                Error::Crossing { first, second, .. } => [first, second].map(owner),
                _ => return error,
            };
            Error::FilletTooLarge {
                corner: corners[owners[usize::from(turns[owners[0]].3 < turns[owners[1]].3)]].index,
            }
        })
    }
}

/// The corners, without repeats or points along a straight edge.
fn true_corners<V: Vertex>(points: &[V], radii: &[f64]) -> Result<Vec<Corner>, Error> {
    let given = points.iter().zip(radii).enumerate();
    let mut corners: Vec<_> = given
        .map(|(index, (point, &radius))| Corner { index, point: point.widen(), radius })
        .collect();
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
        let [a, b, c] =
            [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()].point);
        orient(a, b, c) != 0.0 || (b - a).dot(c - b) < 0.0
    };
    Ok((0..corners.len()).filter(is_corner).map(|index| corners[index]).collect())
}
