//! The two tiers of accuracy, each known by the type that holds a point in it.

use glam::DVec2;

use super::fan::{Central, Fan, LEAST_MOMENT};
use super::paths::{trace, trace_extended};
use super::tracer::Tracer;
use crate::math::{Extended, Pair, Points};

/// A point in plain `f64`, or an [`Extended`] one.
pub(crate) trait Tier: Pair + From<DVec2> {
    fn rounded(self) -> DVec2;

    /// The fan about `origin` of the path from a vertex through at least one more.
    fn trace(from: &DVec2, path: Points, origin: &DVec2) -> Fan<Self>;
}

impl Tier for DVec2 {
    fn rounded(self) -> DVec2 {
        self
    }

    fn trace(from: &DVec2, path: Points, origin: &DVec2) -> Fan<Self> {
        trace(from, path, origin)
    }
}

impl Tier for Extended {
    fn rounded(self) -> DVec2 {
        self.high
    }

    fn trace(from: &DVec2, path: Points, origin: &DVec2) -> Fan<Self> {
        trace_extended(from, path, origin)
    }
}

/// The fan of a short path whose points are relative to the origin, and need not be `f64`.
pub(crate) fn trace_extended_points(from: Extended, path: &[Extended]) -> Fan<Extended> {
    let mut tracer = Tracer::new(from);
    path.iter().for_each(|&point| tracer.line_to(point));
    tracer.finish()
}

/// The result of one pass over a region's boundary, with the bounds on its error.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// The point that the centroid is relative to.
    pub(crate) origin: DVec2,
    pub(crate) central: Central<DVec2>,
}

impl Pass {
    /// From a closed fan about `origin`. The count of its `edges` matters only in double-double.
    pub(crate) fn new<T: Tier>(origin: DVec2, fan: &Fan<T>, edges: usize) -> Self {
        Self { origin, central: fan.central(edges).map(T::rounded) }
    }

    /// The bound on the error of the area, over the promised relative error.
    pub(crate) fn area_bound(&self) -> f64 {
        // With this factor the centroid is as good, though its lever is up to twice the size.
        3.0 * self.central.misplaced.x + LEAST_MOMENT
    }
}
