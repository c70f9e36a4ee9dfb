//! Four paths at once: four stretches of one long path, or four short rings.

use fearless_simd::{Level, f64x2, f64x4, prelude::*};
use glam::DVec2;

use super::BLOCK;
use super::double::two_sum;
use super::fan::{Central, Fan, MAX_LOSS, Sums, is_proof};
use super::number::{Number, Xy};
use super::tracer::Tracer;
use crate::vertex::Vertex;

/// The lane count is fixed, whatever the CPU, because it sets the order of summation.
pub(crate) const LANES: usize = 4;

/// The best instruction set of this CPU; without `std`, that of the build.
#[inline(always)]
pub(crate) fn level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

impl<S: Simd> Number for f64x4<S> {
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn sign(self) -> Self {
        self.constant(1.0).copysign(self)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.max(other)
    }
}

/// One point to a lane.
#[inline(always)]
pub(crate) fn gather<S: Simd, V: Vertex>(simd: S, [a, b, c, d]: [V; LANES]) -> Xy<f64x4<S>> {
    let (a, b, c, d) = (a.widen(), b.widen(), c.widen(), d.widen());
    let even = f64x2::simd_from(simd, a.to_array()).combine(f64x2::simd_from(simd, c.to_array()));
    let odd = f64x2::simd_from(simd, b.to_array()).combine(f64x2::simd_from(simd, d.to_array()));
    Xy {
        x: f64x4::simd_from(simd, [even[0], odd[0], even[2], odd[2]]),
        y: f64x4::simd_from(simd, [even[1], odd[1], even[3], odd[3]]),
    }
}

/// The fan of an open path of at least ten vertices. Each lane walks a quarter of it.
#[inline(always)]
pub(super) fn trace_quarters<S: Simd, V: Vertex>(simd: S, path: &[V], origin: DVec2) -> Fan<f64> {
    let origin = gather(simd, [origin; LANES]);
    let last = path.len() - 1;
    let steps = last.div_ceil(LANES);
    let starts = [path[0], path[steps], path[2 * steps], path[3 * steps]];
    let mut tracer = Tracer::new(gather(simd, starts) - origin);

    let shared_steps = last - 3 * steps;
    let zero = Sums::splat(origin.x.constant(0.0));
    let (mut total, mut lost) = (zero, zero);
    let mut step = 1;
    loop {
        let count = BLOCK.min(shared_steps + 1 - step);
        let block = |lane: usize| &path[lane * steps + step..][..count];
        let (a, b, c, d) = (block(0), block(1), block(2), block(3));
        for i in 0..count {
            tracer.line_to(gather(simd, [a[i], b[i], c[i], d[i]]) - origin);
        }
        step += count;
        if step > shared_steps {
            break;
        }
        let (sum, rounding) = two_sum(total, tracer.take_sums());
        (total, lost) = (sum, lost + rounding);
    }
    // The last quarter may be short. Its lane waits at the end, which adds nothing.
    for step in step..steps + 1 {
        let points = [path[step], path[steps + step], path[2 * steps + step], path[last]];
        tracer.line_to(gather(simd, points) - origin);
    }

    let Fan { sums, swept, reach } = tracer.finish();
    let Sums { area, first, squares, product } = total + (lost + sums);
    let sums = Sums {
        area: area.reduce_sum(),
        first: Xy { x: first.x.reduce_sum(), y: first.y.reduce_sum() },
        squares: Xy { x: squares.x.reduce_sum(), y: squares.y.reduce_sum() },
        product: product.reduce_sum(),
    };
    let reach = Xy { x: reach.x.reduce_max(), y: reach.y.reduce_max() };
    Fan { sums, swept: swept.reduce_sum(), reach }
}

/// Measures four short rings of three or more vertices, with the bits of four single calls.
#[inline(always)]
pub(crate) fn measure_four<S: Simd, V: Vertex>(
    simd: S,
    [a, b, c, d]: [&[V]; LANES],
) -> [Option<Central<f64>>; LANES] {
    let origin = gather(simd, [a[0], b[0], c[0], d[0]]);
    let mut tracer = Tracer::new(gather(simd, [a[1], b[1], c[1], d[1]]) - origin);
    for i in 2..a.len().max(b.len()).max(c.len()).max(d.len()) {
        // A ring that has ended waits at its last vertex.
        let at = |ring: &[V]| ring[i.min(ring.len() - 1)];
        tracer.line_to(gather(simd, [at(a), at(b), at(c), at(d)]) - origin);
    }
    let fan = tracer.finish();
    let central = fan.sums.central();
    let margin = fan.margin(&central, MAX_LOSS);
    let lane = |i: usize| is_proof(margin.map(|n| n[i])).then(|| central.map(|n| n[i]));
    [lane(0), lane(1), lane(2), lane(3)]
}
