//! From rings to [`Moments`], whole or clipped, through the tiers of accuracy.

use fearless_simd::{Level, Simd, dispatch};
use glam::{DVec2, dvec2};

use crate::crossings::{Crossings, edge};
use crate::kernel::{self, Central, Double, Fan, Number, Pen, Tier, Total, Xy, one_point};
use crate::line::Line;
use crate::moments::Moments;
use crate::vertex::Vertex;

/// Something with a boundary that can be traced at either tier.
pub(crate) trait Region {
    type Vertex: Vertex;
    /// Whether only counter-clockwise is right, so that a clockwise boundary has collapsed.
    const IS_WOUND: bool = false;
    /// Whether it is cut from something larger, against which its second moments are judged.
    const IS_PIECE: bool = false;

    /// An origin and the closed fan about it, in the type of `tier`; `None` if it is empty.
    fn trace<T: Tier>(&self, simd: impl Simd, tier: T) -> Option<(T, Fan<T>)>;

    fn edge_count(&self) -> usize;

    /// The moments to twelve digits, or `None` if it is empty or too thin for that.
    #[inline(always)]
    fn measure(&self) -> Option<Moments<Self::Vertex>> {
        self.measure_if(|_| true)
    }

    /// The same, if they also pass a test. Made here, it spares a copy of the result.
    #[inline(always)]
    fn measure_if(
        &self,
        accept: impl Fn(&Moments<Self::Vertex>) -> bool,
    ) -> Option<Moments<Self::Vertex>> {
        dispatch!(kernel::level(), simd => self.measure_with(simd, &accept))
    }

    #[inline(always)]
    fn measure_with(
        &self,
        simd: impl Simd,
        accept: impl Fn(&Moments<Self::Vertex>) -> bool,
    ) -> Option<Moments<Self::Vertex>> {
        let (origin, fan) = self.trace(simd, one_point(simd, DVec2::ZERO))?;
        match fan.measure(0) {
            Some(central) => Self::moments(origin.rounded(), central).filter(accept),
            None => self.measure_extended(Self::IS_PIECE).filter(accept),
        }
    }

    #[cold]
    #[inline(never)]
    fn measure_extended(&self, is_piece: bool) -> Option<Moments<Self::Vertex>> {
        let tier = Xy::<Double>::from(DVec2::ZERO);
        let (origin, fan) = dispatch!(Level::baseline(), simd => self.trace(simd, tier))?;
        if !is_piece {
            return Self::moments(origin.rounded(), fan.measure(self.edge_count())?);
        }
        let mut moments = Self::moments(origin.rounded(), fan.measure_area(self.edge_count())?)?;
        moments.spread = moments.spread.clamped();
        Some(moments)
    }

    #[inline(always)]
    fn moments(origin: DVec2, central: Central<DVec2>) -> Option<Moments<Self::Vertex>> {
        (!Self::IS_WOUND || central.area.x > 0.0).then(|| Moments::from_central(origin, central))
    }
}

/// One ring, of either winding.
impl<V: Vertex> Region for &[V] {
    type Vertex = V;

    #[inline(always)]
    fn trace<T: Tier>(&self, _: impl Simd, tier: T) -> Option<(T, Fan<T>)> {
        let [origin, path @ ..] = *self else { return None };
        if path.len() < 2 {
            return None;
        }
        Some((tier.point(*origin), tier.point(*origin).trace(path)))
    }

    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.len()
    }
}

/// Several rings that bound one region: outlines counter-clockwise, holes clockwise.
pub(crate) struct Joined<F> {
    pub(crate) count: usize,
    /// Gives a ring by its index.
    pub(crate) ring: F,
}

impl<R: Region, F: Fn(usize) -> R> Region for Joined<F> {
    type Vertex = R::Vertex;
    const IS_WOUND: bool = true;
    const IS_PIECE: bool = R::IS_PIECE;

    /// Each ring is traced about its own origin, so many small holes lose no digits.
    #[inline(always)]
    fn trace<T: Tier>(&self, simd: impl Simd, tier: T) -> Option<(T, Fan<T>)> {
        let (mut anchor, mut total) = (None, None);
        for index in 0..self.count {
            let traced = (self.ring)(index).trace(simd, tier);
            if self.count == 1 {
                return traced;
            }
            if let Some((origin, fan)) = traced {
                Total::include(&mut total, fan.moved(origin - *anchor.get_or_insert(origin)));
            }
        }
        Some((anchor?, total?.sum()))
    }

    fn edge_count(&self) -> usize {
        (0..self.count).map(|index| (self.ring)(index).edge_count()).sum()
    }
}

/// The part of a ring behind a line.
#[derive(Clone, Copy)]
pub(crate) struct Clipped<'a, V> {
    pub(crate) ring: &'a [V],
    pub(crate) line: &'a Line,
}

impl<V: Vertex> Region for Clipped<'_, V> {
    type Vertex = V;
    const IS_PIECE: bool = true;

    /// Traces the Sutherland-Hodgman ring without storing it. Its origin is a kept vertex and
    /// its cut points are relative to that, so even a minute piece keeps its digits.
    #[inline(always)]
    fn trace<T: Tier>(&self, simd: impl Simd, tier: T) -> Option<(T, Fan<T>)> {
        let Self { ring, line } = *self;
        if ring.len() < 3 {
            return None;
        }
        let mut crossings = Crossings::new(simd, ring, line);
        let Some(first) = crossings.next() else {
            return if crossings.starts_inside { ring.trace(simd, tier) } else { None };
        };
        // From outside, the first crossing leads to the origin, and is traced last.
        let (start, mut exit) =
            if crossings.starts_inside { (0, first) } else { (first + 1, crossings.next()?) };
        let origin = tier.point(ring[start]);
        let mut earlier = None;
        let mut pen = Pen::new(origin, &mut earlier);
        let (mut from, mut blur) = (start + 1, 0.0);
        loop {
            pen.follow(simd, &ring[from..exit + 1]);
            let entry = crossings.next().unwrap_or(first);
            let [outer, inner] = edge(ring, entry);
            let (cuts, cut_blur) =
                line.local_cuts(simd, [edge(ring, exit), [inner, outer]], origin);
            pen.line_to(cuts[0]);
            pen.line_to(cuts[1]);
            (from, blur) = (entry + 1, blur.larger(cut_blur));
            match crossings.next() {
                Some(next) => exit = next,
                None => break,
            }
        }
        if crossings.starts_inside {
            pen.follow(simd, &ring[from..]);
        }

        // Blurred heights and rounding move the chords, which are no longer than the piece is wide.
        let mut fan = pen.finish();
        let (reach, normal) = (fan.reach.rounded(), line.normal.abs());
        let (depth, width) = (reach.dot(normal), reach.dot(dvec2(normal.y, normal.x)));
        fan.swept = fan.swept
            + fan.swept.constant((blur + depth) * width * normal.length_squared().recip());
        Some((origin, fan))
    }

    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.ring.len()
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::vec::Vec;

    use glam::Vec2;

    use super::*;
    use crate::batch::measure_each;

    fn results<V: Vertex>(level: Level, ring: &[V], line: &Line) -> Vec<Option<Moments<V>>> {
        let mut results = Vec::new();
        dispatch!(level, simd => {
            measure_each(simd, [ring; 8].into_iter(), &mut results);
            results.push(ring.measure_with(simd, |_| true));
            results.push(Clipped { ring, line }.measure_with(simd, |_| true));
        });
        results
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_at_every_length() {
        let best = kernel::level();
        let lower = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ];
        let line = Line::new(dvec2(0.1, 0.0), dvec2(0.3, 1.0), 0.0).unwrap();
        for count in (3..200).chain(510..540).chain([1100, 2100]) {
            let spoke = |i| crate::spread::direction(6.2 * f64::from(i) / f64::from(count));
            let double: Vec<_> = (0..count).map(|i| spoke(i) * f64::from(9 + i * 7 % 5)).collect();
            let single: Vec<Vec2> = double.iter().map(|vertex| vertex.as_vec2()).collect();
            let all = |level| (results(level, &double, &line), results(level, &single, &line));
            assert!(all(best).0.iter().all(Option::is_some));
            lower.into_iter().flatten().for_each(|level| assert_eq!(all(level), all(best)));
        }
    }
}
