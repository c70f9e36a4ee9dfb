//! Tracing a ring that arrives in pieces: stretches of stored vertices, and new points between.

use fearless_simd::Simd;

use super::fan::{BLOCK, Fan, Total};
use super::tier::Tier;
use super::tracer::Tracer;
use crate::math::Point;

/// From this many vertices, as measured, a stretch is worth tracing in lanes.
const LONG: usize = 12;

/// Traces a path about an origin, with error that does not grow with length.
pub(crate) struct PathTracer<'a, T> {
    origin: T,
    tracer: Tracer<T>,
    steps: usize,
    /// What has been set aside. It stands apart so that the tracer can stay in registers.
    earlier: &'a mut Option<Total<T>>,
}

impl<'a, T: Tier> PathTracer<'a, T> {
    #[inline(always)]
    pub(crate) fn new(origin: T, start: T, earlier: &'a mut Option<Total<T>>) -> Self {
        Self { origin, tracer: Tracer::new(start - origin), steps: 0, earlier }
    }

    /// Moves to a point given relative to the origin.
    #[inline(always)]
    pub(crate) fn line_to(&mut self, point: T) {
        self.tracer.line_to(point);
        self.steps += 1;
    }

    /// Moves through stored vertices.
    #[inline(always)]
    pub(crate) fn follow<V: Point>(&mut self, simd: impl Simd, path: &[V]) {
        let origin = self.origin;
        match *path {
            [first, ..] if path.len() >= LONG || self.steps >= BLOCK => {
                self.line_to(origin.point(first) - origin);
                let fan = self.tracer.finish().summed_by::<true>(self.steps);
                set_aside(simd, self.earlier, fan, origin, path);
                (self.tracer, self.steps) =
                    (Tracer::new(origin.point(path[path.len() - 1]) - origin), 0);
            }
            _ => {
                for &vertex in path {
                    self.line_to(origin.point(vertex) - origin);
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> Fan<T> {
        let fan = self.tracer.finish().summed_by::<true>(self.steps);
        match self.earlier {
            Some(total) => total.sum() + fan,
            None => fan,
        }
    }
}

#[inline(never)]
fn set_aside<T: Tier, V: Point>(
    simd: impl Simd,
    total: &mut Option<Total<T>>,
    fan: Fan<T>,
    origin: T,
    path: &[V],
) {
    simd.vectorize(
        #[inline(always)]
        || Total::include(total, fan + origin.trace::<V, true>(path)),
    );
}
