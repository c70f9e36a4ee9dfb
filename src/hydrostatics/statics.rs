//! A hull held at one heel, and free to rise or sink.

use glam::{DVec2, dvec2};

use crate::clip::HalfPlane;
use crate::error::{Error, require};
use crate::math::{IntoVertex, Precision, Vertex, direction, in_domain, narrow};
use crate::moments::Moments;
use crate::polygon::Polygon;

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
    check_floats(hull, displaced_area)?;
    hull.half_plane_for_area(narrow::<V>(checked_up(heel.widen())?), displaced_area)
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
    let loaded = Loaded::new(hull, center_of_mass.into_vertex(), displaced_area)?;
    let up = checked_up(heel.widen())?;
    let (_, lever) = loaded.float(hull, up)?;
    Ok(narrow(lever.perp_dot(up)))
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
    let loaded = Loaded::new(hull, center_of_mass.into_vertex(), displaced_area)?;
    let up = checked_up(heel.widen())?;
    let (plane, lever) = loaded.float(hull, up)?;
    let inertia = central_second_moment(&hull.tree.local_chords(&plane.line, false));
    Ok(narrow(loaded.metacentric_radius(inertia) - lever.dot(up)))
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

fn checked_up(heel: f64) -> Result<DVec2, Error> {
    require(heel.is_finite(), "heel", "finite").map(|()| up_at(heel))
}

fn check_floats<V: Vertex>(hull: &Polygon<V>, displaced_area: V::Scalar) -> Result<(), Error> {
    let (displaced_area, whole) = (displaced_area.widen(), hull.area().widen());
    require(displaced_area >= 0.0, "displaced_area", "zero or positive")?;
    if displaced_area > whole { Err(Error::Sinks { displaced_area, whole }) } else { Ok(()) }
}

/// A hull with its load.
///
/// The waterline cuts off a cap: the wet part or the dry part, whichever is smaller. Measuring
/// that one keeps the digits of a body that barely floats.
pub(super) struct Loaded {
    pub(super) moments: Moments<DVec2>,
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
    pub(super) fn new<V: Vertex>(
        given: &Polygon<V>,
        center_of_mass: V,
        displaced_area: V::Scalar,
    ) -> Result<Self, Error> {
        require(in_domain(center_of_mass.widen()), "center_of_mass", "finite and within ±2^100")?;
        check_floats(given, displaced_area)?;
        // The hull's own centroid and area stand for their values before rounding.
        let hull = given.moments().as_f64();
        let imbalance = if center_of_mass == given.centroid() {
            DVec2::ZERO
        } else {
            -hull.centroid_from(center_of_mass.widen())
        };
        let wet = if displaced_area == given.area() { hull.area() } else { displaced_area.widen() };
        let dry = hull.area() - wet;
        let (cap_area, side, leverage) =
            if wet <= dry { (wet, 1.0, 1.0) } else { (dry, -1.0, -dry / wet) };
        Ok(Self { moments: hull, imbalance, displaced_area: wet, cap_area, side, leverage })
    }

    /// From the centre of buoyancy to the centre of mass, given the cap's centroid.
    #[inline]
    pub(super) fn lever(&self, origin: DVec2, cap_centroid: DVec2) -> DVec2 {
        self.imbalance - (cap_centroid - self.moments.centroid_from(origin)) * self.leverage
    }

    /// BM, from the waterline's second moment.
    #[inline]
    pub(super) fn metacentric_radius(&self, inertia: f64) -> f64 {
        if inertia > 0.0 && self.cap_area > 0.0 { inertia / self.displaced_area } else { 0.0 }
    }

    /// The half-plane that holds the cap, and the lever.
    fn float<V: Vertex>(
        &self,
        hull: &Polygon<V>,
        up: DVec2,
    ) -> Result<(HalfPlane<V>, DVec2), Error> {
        let plane = hull.level(hull.line_along(up * self.side)?, self.cap_area, 0.0);
        let origin = hull.vertices()[0].widen();
        let centroid = match hull.clipped_moments(plane) {
            Some(cap) => cap.as_f64().centroid_from(origin),
            None => Self::contact(hull, plane.as_f64(), origin),
        };
        Ok((plane, self.lever(origin, centroid)))
    }

    /// Where a cap too thin to measure lies: on the edges that it touches, or else at a vertex.
    fn contact<V: Vertex>(hull: &Polygon<V>, plane: HalfPlane<DVec2>, origin: DVec2) -> DVec2 {
        let edges = hull.edges().map(|edge| edge.map(V::widen));
        let edges = edges.filter(|edge| edge.iter().all(|end| plane.contains(end)));
        let (length, moment) = edges.fold((0.0, DVec2::ZERO), |(length, moment), [a, b]| {
            (length + a.distance(b), moment + 0.5 * a.distance(b) * ((a - origin) + (b - origin)))
        });
        if length > 0.0 { moment / length } else { plane.point() - origin }
    }
}
