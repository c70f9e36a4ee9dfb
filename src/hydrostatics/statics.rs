//! A hull held at one heel, and free to rise or sink.

use glam::{DVec2, dvec2};

use crate::clip::HalfPlane;
use crate::error::{Error, Result, require};
use crate::math::{IntoVertex, Line, Vertex, Widen, direction, edges, in_domain, narrow};
use crate::moments::DMoments;
use crate::polygon::{Polygon, Shape};

/// The water as the hull sees it, when it displaces `displaced_area` at this heel.
///
/// The wet region is the hull clipped to it, and the draft is the greatest depth of a vertex.
/// It costs one [`Polygon::half_plane_for_area`].
///
/// # Errors
/// [`Error::Sinks`] if the area is more than the hull's, and [`Error::InvalidArgument`] if it is
/// negative or NaN, or the heel is not finite.
///
/// ```
/// let barge = planimeter::Polygon::rectangle([0., 0.], [12., 8.])?;
/// let water = planimeter::hydrostatics::waterline(&barge, 36., 0.)?;
/// assert_eq!(water.signed_distance([6., 0.]), -3.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("draft", "draught"))]
pub fn waterline<V: Vertex>(
    hull: &Polygon<V>,
    displaced_area: V::Scalar,
    heel: V::Scalar,
) -> Result<HalfPlane<V>, Error> {
    line_at_heel(&hull.shape, displaced_area.widen(), heel.widen()).map(HalfPlane::behind)
}

fn line_at_heel(hull: &Shape, displaced_area: f64, heel: f64) -> Result<Line> {
    check_floats(hull, displaced_area)?;
    hull.line_for_area(hull.precision().round(checked_up(heel)?), displaced_area)
}

/// GZ: how far the centre of mass lies to the right of the centre of buoyancy at this heel.
///
/// Times the weight, it is the clockwise torque, so a positive arm resists a positive heel.
/// With no displacement, the hull rests on its lowest point. It costs one [`waterline`].
///
/// # Errors
/// As for [`waterline`]; and [`Error::InvalidArgument`] if the centre of mass is not finite or
/// is beyond ±2¹⁰⁰.
///
/// ```
/// let barge = planimeter::Polygon::rectangle([-6f64, 0.], [6., 8.])?;
/// let arm = planimeter::hydrostatics::righting_arm(&barge, [0., 4.], 48., 0.3)?;
/// // The wall-sided formula, with GM = 1 and BM = 3.
/// assert!((arm - 0.3f64.sin() * (1. + 1.5 * 0.3f64.tan().powi(2))).abs() < 1e-12);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("GZ", "righting lever", "stability curve"))]
pub fn righting_arm<V: Vertex>(
    hull: &Polygon<V>,
    center_of_mass: impl IntoVertex<V>,
    displaced_area: V::Scalar,
    heel: V::Scalar,
) -> Result<V::Scalar, Error> {
    let loaded =
        Loaded::new(&hull.shape, center_of_mass.into_vertex().widen(), displaced_area.widen())?;
    loaded.righting_arm(&hull.shape, heel.widen()).map(narrow)
}

/// GM = I/A − BG: the slope of the [`righting_arm`] at this heel, in length per radian.
///
/// I is the second moment of the waterline's chords about their joint centre, so the two hulls
/// of a catamaran count and the water between them does not. A is the displaced area, and BG
/// the height of the centre of mass over the centre of buoyancy. An edge that lies along the
/// waterline is no chord. It costs about one [`waterline`].
///
/// # Errors
/// As for [`righting_arm`].
///
/// ```
/// let barge = planimeter::Polygon::rectangle([-6f32, 0.], [6., 8.])?;
/// assert_eq!(planimeter::hydrostatics::metacentric_height(&barge, [0., 4.], 48., 0.)?, 1.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("GM", "metacenter", "metacentre"))]
pub fn metacentric_height<V: Vertex>(
    hull: &Polygon<V>,
    center_of_mass: impl IntoVertex<V>,
    displaced_area: V::Scalar,
    heel: V::Scalar,
) -> Result<V::Scalar, Error> {
    let loaded =
        Loaded::new(&hull.shape, center_of_mass.into_vertex().widen(), displaced_area.widen())?;
    loaded.metacentric_height(&hull.shape, heel.widen()).map(narrow)
}

fn central_second_moment(chords: &[[DVec2; 2]]) -> f64 {
    let Some(&[origin, _]) = chords.first() else { return 0.0 };
    let bars = chords.iter().map(|&[a, b]| (a.distance(b), 0.5 * ((a - origin) + (b - origin))));
    let width: f64 = bars.clone().map(|(length, _)| length).sum();
    let center: DVec2 = bars.clone().map(|(length, middle)| middle * (length / width)).sum();
    bars.map(|(length, middle)| length * (length * length / 12.0 + middle.distance_squared(center)))
        .sum()
}

/// The world's up, in the frame of a hull at this heel.
pub(super) fn up_at(heel: f64) -> DVec2 {
    let turn = direction(heel);
    dvec2(turn.y, turn.x)
}

fn checked_up(heel: f64) -> Result<DVec2> {
    require(heel.is_finite(), "heel", "finite").map(|()| up_at(heel))
}

fn check_floats(hull: &Shape, displaced_area: f64) -> Result<()> {
    let whole = hull.rounded_area();
    require(displaced_area >= 0.0, "displaced_area", "zero or positive")?;
    if displaced_area > whole { Err(Error::Sinks { displaced_area, whole }) } else { Ok(()) }
}

/// A hull with its load.
///
/// The waterline cuts off a cap: the wet part or the dry part, whichever is smaller. Measuring
/// that one keeps the digits of a body that barely floats.
pub(super) struct Loaded {
    pub(super) moments: DMoments,
    /// From the hull's centroid to the centre of mass.
    pub(super) imbalance: DVec2,
    pub(super) displaced_area: f64,
    pub(super) cap_area: f64,
    /// 1 if the cap is wet and −1 if it is dry, so that `side * up` points out of it.
    pub(super) side: f64,
    /// How far the centre of buoyancy moves for each unit that the cap's centroid moves.
    pub(super) leverage: f64,
}

impl Loaded {
    pub(super) fn new(given: &Shape, center_of_mass: DVec2, displaced: f64) -> Result<Self> {
        require(in_domain(center_of_mass), "center_of_mass", "finite and within ±2^100")?;
        check_floats(given, displaced)?;
        // The hull's own centroid and area stand for their values before rounding.
        let hull = given.moments;
        let imbalance = if center_of_mass == given.rounded_centroid() {
            DVec2::ZERO
        } else {
            -hull.centroid_from(center_of_mass)
        };
        let wet = if displaced == given.rounded_area() { hull.area() } else { displaced };
        let dry = hull.area() - wet;
        let (cap_area, side, leverage) =
            if wet <= dry { (wet, 1.0, 1.0) } else { (dry, -1.0, -dry / wet) };
        Ok(Self { moments: hull, imbalance, displaced_area: wet, cap_area, side, leverage })
    }

    /// From the centre of buoyancy to the centre of mass, given the cap's centroid.
    pub(super) fn lever(&self, origin: DVec2, cap_centroid: DVec2) -> DVec2 {
        self.imbalance - (cap_centroid - self.moments.centroid_from(origin)) * self.leverage
    }

    /// BM, from the waterline's second moment.
    pub(super) fn metacentric_radius(&self, inertia: f64) -> f64 {
        if inertia > 0.0 && self.cap_area > 0.0 { inertia / self.displaced_area } else { 0.0 }
    }

    fn righting_arm(&self, hull: &Shape, heel: f64) -> Result<f64> {
        let up = checked_up(heel)?;
        Ok(self.float(hull, up)?.1.perp_dot(up))
    }

    fn metacentric_height(&self, hull: &Shape, heel: f64) -> Result<f64> {
        let up = checked_up(heel)?;
        let (line, lever) = self.float(hull, up)?;
        let inertia = central_second_moment(&hull.tree.local_chords(&line, false));
        Ok(self.metacentric_radius(inertia) - lever.dot(up))
    }

    /// The line that has the cap behind it, and the [`lever`](Self::lever).
    fn float(&self, hull: &Shape, up: DVec2) -> Result<(Line, DVec2)> {
        let line = hull.level(hull.line_along(up * self.side)?, self.cap_area, 0.0);
        let origin = hull.tree.vertices().get(0);
        let centroid = match hull.clipped_moments(&line) {
            Some(cap) => cap.centroid_from(origin),
            None => Self::contact(hull, &line, origin),
        };
        Ok((line, self.lever(origin, centroid)))
    }

    /// Where a cap too thin to measure lies: on the edges that it touches, or else at a vertex.
    fn contact(hull: &Shape, line: &Line, origin: DVec2) -> DVec2 {
        let rings = hull.tree.rings.widened();
        let edges =
            rings.iter().flat_map(edges).filter(|edge| edge.iter().all(|&end| line.holds(end)));
        let (length, moment) = edges.fold((0.0, DVec2::ZERO), |(length, moment), [a, b]| {
            (length + a.distance(b), moment + 0.5 * a.distance(b) * ((a - origin) + (b - origin)))
        });
        if length > 0.0 { moment / length } else { line.point() - origin }
    }
}
