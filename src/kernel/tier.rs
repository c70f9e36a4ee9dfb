//! The two tiers of accuracy, each known by the type that holds a point in it.

use fearless_simd::{dispatch, f64x2, prelude::*};
use glam::DVec2;

use super::fan::{Central, Fan, LEAST_MOMENT, MAX_CONDITION};
use super::routes::{TINY, trace_eighths, trace_extended, trace_halves, trace_whole};
use super::tracer::Tracer;
use crate::math::{DoubleDouble, Pair, Vertex, Xy};
use crate::simd::{best, one_point};

/// The largest condition number that leaves twelve digits in double-double, for a short ring.
const MAX_EXTENDED_CONDITION: f64 = 1e18;

/// Up to this many vertices, two tracers beat the cost of setting up eight.
const SHORT: usize = 64;

/// A point in plain `f64`, or in double-double.
pub(crate) trait Tier: Pair {
    const EXTENDED: bool;

    /// `point` in this type. `self` is the proof that the CPU has it.
    fn point(self, point: impl Vertex) -> Self;

    fn rounded(self) -> DVec2;

    /// The fan about this point of an open path, which has a vertex.
    ///
    /// A ring's fan about its first vertex is that of the other vertices, since the two edges
    /// at the origin sweep nothing.
    fn trace<V: Vertex>(self, path: &[V]) -> Fan<Self>;
}

impl<S: Simd> Tier for f64x2<S> {
    const EXTENDED: bool = false;

    #[inline(always)]
    fn point(self, point: impl Vertex) -> Self {
        one_point(self.simd, point)
    }

    #[inline(always)]
    fn rounded(self) -> DVec2 {
        DVec2::from_array(self.into())
    }

    #[inline(always)]
    fn trace<V: Vertex>(self, path: &[V]) -> Fan<Self> {
        #[inline(never)]
        fn trace_long<S: Simd, V: Vertex>(simd: S, path: &[V], origin: DVec2) -> Fan<f64x2<S>> {
            simd.vectorize(
                #[inline(always)]
                || trace_eighths(simd, path, origin),
            )
        }
        if path.len() <= TINY {
            trace_whole(self.simd, path, self.rounded())
        } else if path.len() <= SHORT {
            trace_halves(self.simd, path, self.rounded())
        } else {
            trace_long(self.simd, path, self.rounded())
        }
    }
}

impl Tier for Xy<DoubleDouble> {
    const EXTENDED: bool = true;

    #[inline]
    fn point(self, point: impl Vertex) -> Self {
        point.widen().into()
    }

    #[inline]
    fn rounded(self) -> DVec2 {
        DVec2::new(self.x.high, self.y.high)
    }

    fn trace<V: Vertex>(self, path: &[V]) -> Fan<Self> {
        // Lanes take all but the last few edges of a path that is worth their setting up.
        let steps = if path.len() > 12 { (path.len() - 1) / 4 } else { 0 };
        let mut tracer = Tracer::new(self.point(path[4 * steps]) - self);
        path[4 * steps + 1..].iter().for_each(|&point| tracer.line_to(self.point(point) - self));
        if steps == 0 {
            return tracer.finish();
        }
        tracer.finish()
            + dispatch!(best(), simd => trace_extended(simd, path, steps, self.rounded()))
    }
}

impl<T: Tier> Fan<T> {
    /// The central moments of a closed fan of so many edges, if they are good to twelve digits.
    #[inline(always)]
    pub(crate) fn measure(self, edges: usize) -> Option<Central<DVec2>> {
        Some(self.central(Self::max_condition(edges)).map(T::rounded)).filter(Central::is_proved)
    }

    /// The same if just the area is. The centroid is then as good, and the second moments are
    /// good beside those of a region that fills the reach, but may be negative.
    pub(crate) fn measure_area(self, edges: usize) -> Option<Central<DVec2>> {
        let central = self.central(0.0).map(T::rounded);
        let margin =
            central.area.x.abs() * Self::max_condition(edges) - self.absolute.total().rounded().x;
        (margin > LEAST_MOMENT && central.squares.is_finite()).then_some(central)
    }

    #[inline(always)]
    fn max_condition(edges: usize) -> f64 {
        // Double-double additions are not error-free, so their error grows with their number.
        if T::EXTENDED { MAX_EXTENDED_CONDITION / (1 + edges / 256) as f64 } else { MAX_CONDITION }
    }
}
