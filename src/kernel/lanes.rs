//! Loose edges, four to a vector.
//!
//! Triangles about one origin add in any order, so an edge needs no neighbour, and can be clipped
//! or skipped by itself.

use fearless_simd::{f64x2, f64x4, f64x8, mask64x8, prelude::*};
use glam::{DVec2, dvec2};

use super::fan::{Fan, Integrals, Total};
use super::tier::Tier;
use super::tracer::Tracer;
use crate::math::{Number, Ordered, Pair, UNDERFLOW, higher};
use crate::simd::four_in_a_row;

/// Steps summed in plain `f64` before the sum joins a compensated total.
const STEPS: usize = 16;

/// A fan that is summed in lanes, with error that does not grow with length.
pub(crate) struct LaneFan<'a, S: Simd> {
    fan: Fan<f64x8<S>>,
    /// As a total, area that the caller's own rounding may have misplaced, in units of rounding.
    pub(crate) misplaced: f64x8<S>,
    steps: usize,
    /// What has been set aside. It stands apart so that the rest can stay in registers.
    earlier: &'a mut Option<Total<f64x2<S>>>,
}

impl<'a, S: Simd> LaneFan<'a, S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, earlier: &'a mut Option<Total<f64x2<S>>>) -> Self {
        let fan = Tracer::new(f64x8::splat(simd, 0.0)).fan;
        Self { fan, misplaced: fan.error, steps: 0, earlier }
    }

    /// Adds the triangles of edges whose ends are relative to the origin. A start that is the end of
    /// no edge must be given to [`reach`](Self::reach).
    #[inline(always)]
    pub(crate) fn add(&mut self, starts: f64x8<S>, ends: f64x8<S>) {
        self.include(Tracer::triangle(starts, ends));
    }

    #[inline(always)]
    pub(crate) fn reach(&mut self, magnitudes: f64x8<S>) {
        self.fan.reach = self.fan.reach.larger(magnitudes);
    }

    /// Adds the chosen of four paths: their chords, and the closed fans between those and them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_paths(
        &mut self,
        chosen: mask64x8<S>,
        [starts, ends, reach]: [f64x8<S>; 3],
        closed: &ClosedFans,
    ) {
        let (simd, zero) = (starts.simd, starts.constant(0.0));
        let (starts, ends) = (starts.or(chosen, zero), ends.or(chosen, zero));
        let both = four_in_a_row(simd, &closed.area_and_product).or(chosen, zero);
        let is_x = mask64x8::from_bitmask(simd, 0x55);
        let sums = Integrals {
            area: both.or(is_x, -both.swapped()),
            first: four_in_a_row(simd, &closed.first).or(chosen, zero),
            squares: four_in_a_row(simd, &closed.squares).or(chosen, zero),
            product: zero.or(is_x, both),
        };
        let nothing = zero.constant(-0.0);
        let fan = Fan { sums, error: nothing, gross: nothing, reach: reach.or(chosen, zero) };
        self.include(Tracer::triangle(starts, ends) + fan.moved(starts));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn include(&mut self, fan: Fan<f64x8<S>>) {
        if self.steps == STEPS {
            let folded = self.folded();
            Total::include(self.earlier, folded);
            let LaneFan { fan, misplaced, steps, .. } = LaneFan::new(folded.error.simd, &mut None);
            (self.fan, self.misplaced, self.steps) = (fan, misplaced, steps);
        }
        (self.fan, self.steps) = (self.fan + fan, self.steps + 1);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn folded(&self) -> Fan<f64x2<S>> {
        // Folding takes two additions, and a closed fan one. An origin in two parts costs as much
        // as six more, and the distance of a fan that is to be moved as much as five.
        let mut fan = self.fan.summed(self.steps + 9);
        fan.error += self.misplaced;
        fan.fold(f64x8::split).fold(f64x4::split)
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> Fan<f64x2<S>> {
        let fan = self.folded();
        match self.earlier {
            Some(total) => total.sum() + fan,
            None => fan,
        }
    }
}

/// Four closed fans, each about an origin of its own, without their reach or error.
#[derive(Clone, Copy, Default)]
pub(crate) struct ClosedFans {
    /// The x half of the one, and the y half of the other.
    area_and_product: [DVec2; 4],
    first: [DVec2; 4],
    squares: [DVec2; 4],
}

impl ClosedFans {
    /// Stores a fan, and returns the area that it may misplace once it is moved and added.
    #[inline(always)]
    pub(crate) fn set<S: Simd>(&mut self, lane: usize, fan: &Fan<f64x2<S>>) -> f64 {
        let Fan { sums: Integrals { area, first, squares, product }, error, reach, .. } = *fan;
        let (area, product) = (area[0], product[1] - product[0]);
        self.area_and_product[lane] = dvec2(area, product);
        (self.first[lane], self.squares[lane]) = (first.rounded(), squares.rounded());
        // Each sum is then rounded at most `STEPS` + 18 times. Take a triangle with sums as large.
        let per_reach = reach.constant(1.0) / (reach + UNDERFLOW);
        let sizes = (first.abs() * 2.0).max(squares.abs() * per_reach) * per_reach;
        let size =
            higher(higher(sizes[0], sizes[1]), 0.5 * product.abs() * per_reach[0] * per_reach[1]);
        error[0] + error[1] + (STEPS + 18) as f64 * higher(size / 12.0, 0.5 * area.abs())
    }

    /// Twice the areas of these and of four more.
    #[inline(always)]
    pub(crate) fn twice_areas<S: Simd>(&self, simd: S, more: &Self) -> f64x8<S> {
        four_in_a_row(simd, &self.area_and_product)
            .unzip_low(four_in_a_row(simd, &more.area_and_product))
    }
}
