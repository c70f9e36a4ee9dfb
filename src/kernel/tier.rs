//! The two tiers of accuracy, each known by the type that holds a point in it.

use fearless_simd::{Level, f64x2, prelude::*};
use glam::DVec2;

use super::fan::{Central, Fan, LEAST_MOMENT, PROMISE, UNIT};
use super::routes::{
    TINY, eighths_additions, trace_eighths, trace_extended, trace_halves, trace_stretches,
    trace_whole,
};
use super::tracer::Tracer;
use crate::math::{DoubleDouble, Pair, Point, Xy};
use crate::simd::{best, dispatch, one_point};

/// Up to this many vertices, two tracers beat the cost of setting up eight.
pub(crate) const SHORT: usize = 64;

/// A point in plain `f64`, or in double-double.
pub(crate) trait Tier: Pair {
    /// `point` in this type. `self` is the proof that the CPU has it.
    fn point(self, point: impl Point) -> Self;

    fn rounded(self) -> DVec2;

    /// The fan about this point of an open path, which has a vertex, [summed](Fan::summed_by).
    fn trace<V: Point, const SHARP: bool>(self, path: &[V]) -> Fan<Self>;

    /// The same by one tracer, before it is [`summed`](Fan::summed).
    #[inline(always)]
    fn trace_alone<V: Point>(self, path: &[V]) -> Fan<Self> {
        let mut tracer = Tracer::new(self.point(path[0]) - self);
        for &point in &path[1..] {
            tracer.line_to(self.point(point) - self);
        }
        tracer.finish()
    }
}

/// A point in plain `f64`, in the type that is quicker in this build.
#[inline(always)]
pub(crate) fn first_tier(_simd: impl Simd) -> impl Tier {
    #[cfg(debug_assertions)]
    return Xy::<f64>::from(DVec2::ZERO);
    #[cfg(not(debug_assertions))]
    one_point(_simd, DVec2::ZERO)
}

impl<S: Simd> Tier for f64x2<S> {
    #[inline(always)]
    fn point(self, point: impl Point) -> Self {
        one_point(self.simd, point)
    }

    #[inline(always)]
    fn rounded(self) -> DVec2 {
        DVec2::from_array(self.into())
    }

    #[inline(always)]
    fn trace<V: Point, const SHARP: bool>(self, path: &[V]) -> Fan<Self> {
        #[inline(never)]
        fn trace_long<S: Simd, V: Point, const SHARP: bool>(
            simd: S,
            path: &[V],
            origin: DVec2,
        ) -> Fan<f64x2<S>> {
            simd.vectorize(
                #[inline(always)]
                || trace_eighths::<S, V, SHARP>(simd, path, origin),
            )
        }
        if path.len() <= TINY {
            trace_whole(self.simd, path, self.rounded())
        } else if path.len() <= SHORT {
            trace_halves::<S, V, SHARP>(self.simd, path, self.rounded())
        } else {
            trace_long::<S, V, SHARP>(self.simd, path, self.rounded())
        }
    }
}

/// The same sums in the same order, one stretch at a time. Unoptimised, a vector operation is a
/// chain of calls, and this is several times as fast.
impl Tier for Xy<f64> {
    #[inline(always)]
    fn point(self, point: impl Point) -> Self {
        point.widen().into()
    }

    #[inline(always)]
    fn rounded(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    fn trace<V: Point, const SHARP: bool>(self, path: &[V]) -> Fan<Self> {
        let halves = |path: &[V]| {
            let steps = path.len() / 2;
            (self.trace_alone(&path[..=steps]) + self.trace_alone(&path[steps..]))
                .summed_by::<SHARP>(steps)
        };
        if path.len() <= TINY {
            return self.trace_alone(path).summed(TINY);
        } else if path.len() <= SHORT {
            return halves(path);
        }
        let steps = (path.len() - 3) / 8;
        let stretch = |index: usize| {
            dispatch!(Level::baseline(), simd => {
                trace_stretches::<_, f64, V>(simd, &path[index * steps..], steps, self.rounded())
            })
        };
        let four = |first| {
            (stretch(first) + stretch(first + 4)) + (stretch(first + 2) + stretch(first + 6))
        };
        (four(0) + four(1)).summed_by::<SHARP>(eighths_additions(steps))
            + halves(&path[8 * steps..])
    }
}

impl Tier for Xy<DoubleDouble> {
    #[inline]
    fn point(self, point: impl Point) -> Self {
        point.widen().into()
    }

    #[inline]
    fn rounded(self) -> DVec2 {
        DVec2::new(self.x.high, self.y.high)
    }

    fn trace<V: Point, const SHARP: bool>(self, path: &[V]) -> Fan<Self> {
        let lanes = || dispatch!(best(), simd => trace_extended(simd, path, self.rounded()));
        if path.len() <= TINY { self.trace_alone(path) } else { lanes() }.summed(0)
    }
}

impl<T: Tier> Fan<T> {
    /// The central moments of a closed fan of so many edges.
    #[inline(always)]
    pub(crate) fn measure(self, edges: usize) -> Central<DVec2> {
        self.central(self.misplaced(edges)).map(T::rounded)
    }

    /// The bound on the error of the area, over the promised relative error.
    #[inline(always)]
    pub(crate) fn area_bound(self, edges: usize) -> f64 {
        // The centroid is then as good, though its lever is up to twice the size.
        3.0 * self.misplaced(edges).rounded().x + LEAST_MOMENT
    }

    #[inline(always)]
    fn misplaced(self, edges: usize) -> T {
        if T::EXTENDED {
            let error = self.error.total() + self.gross * self.gross.constant((edges + 16) as f64);
            error * error.constant(8.0 * UNIT * UNIT / PROMISE)
        } else {
            self.error.total() * self.error.constant(UNIT / PROMISE)
        }
    }
}
