//! What lies behind a line, as a region to be measured.

use glam::DVec2;

use super::behind::Behind;
use super::crossings::Crossings;
use super::line::Line;
use crate::boundary::{Ancestors, Stop, Tree};
use crate::kernel::{Fan, PathTracer, Tier, first_tier};
use crate::math::{Point, Vertex, edge, overlap};
use crate::moments::{Joined, Moments, Pass, Region, Tensor, rough_center};
use crate::simd::{Simd, SimdMask, best, dispatch, four_in_a_row, padded_four};

/// The part of a ring behind a line.
#[derive(Clone, Copy)]
pub(crate) struct Clipped<'a, V: Point> {
    pub(crate) ring: &'a [V],
    pub(crate) line: &'a Line,
    /// The ring's own moments, if they are known.
    pub(crate) whole: Option<&'a Moments<V::Vertex>>,
}

impl<V: Point> Clipped<'_, V> {
    /// The same as [`measure_if`](Region::measure_if), with no loop for a short ring.
    #[inline(always)]
    pub(crate) fn measure_quickly(
        &self,
        accept: impl Fn(&Moments<V::Vertex>) -> bool,
    ) -> Option<Moments<V::Vertex>> {
        match self.ring.len() {
            3..=4 => dispatch!(best(), simd => self.measure_in::<1>(simd, &accept)),
            5..=8 => dispatch!(best(), simd => self.measure_in::<2>(simd, &accept)),
            9..=12 => dispatch!(best(), simd => self.measure_in::<3>(simd, &accept)),
            13..=16 => dispatch!(best(), simd => self.measure_in::<4>(simd, &accept)),
            _ => self.measure_if(accept),
        }
    }

    /// With the edges in so many groups of four.
    #[inline(always)]
    fn measure_in<const GROUPS: usize>(
        &self,
        simd: impl Simd,
        accept: &impl Fn(&Moments<V::Vertex>) -> bool,
    ) -> Option<Moments<V::Vertex>> {
        let Self { ring, line, .. } = *self;
        assert!(ring.len() >= 3 && ring.len().div_ceil(4) == GROUPS);
        let (middle, mut earlier) = (ring[0].widen().midpoint(ring[ring.len() / 2].widen()), None);
        let mut behind = Behind::new(simd, line, middle, &mut earlier);
        let mut groups =
            [behind.rounded_heights(padded_four(simd, &ring[4 * (GROUPS - 1)..])); GROUPS];
        for group in 0..GROUPS - 1 {
            groups[group] = behind.rounded_heights(four_in_a_row(simd, &ring[4 * group..]));
        }
        let (mut certain, mut kept) = (groups[0].is_certain(), groups[0].is_behind());
        for group in &groups {
            (certain, kept) = (certain & group.is_certain(), kept & group.is_behind());
        }
        if !certain.all_true() {
            return self.measure_otherwise(None, accept);
        } else if kept.all_true() {
            return self.whole.copied().or_else(|| ring.measure_if(accept));
        }
        // All the divisions start before any sum waits for one.
        let mut edges = [behind.cut(groups[GROUPS - 1], groups[0]); GROUPS];
        for group in 1..GROUPS {
            edges[group] = behind.cut(groups[group - 1], groups[group]);
        }
        for [starts, ends] in edges {
            behind.fan.add(starts, ends);
        }
        match behind.finish()? {
            (origin, central, _) if central.is_proved() => {
                Self::moments(origin, central).filter(accept)
            }
            pass => self.measure_otherwise(Some(pass), accept),
        }
    }

    #[cold]
    #[inline(never)]
    fn measure_otherwise(
        &self,
        pass: Option<Pass>,
        accept: &impl Fn(&Moments<V::Vertex>) -> bool,
    ) -> Option<Moments<V::Vertex>> {
        match pass.filter(|&pass| self.nearly_serves(pass)) {
            Some((origin, central, _)) => Self::moments(origin, central).filter(accept),
            None => self.measure_about(None, accept),
        }
    }
}

impl<V: Point> Region for Clipped<'_, V> {
    type Vertex = V::Vertex;

    /// Traces the Sutherland-Hodgman ring without storing it. Its origin is among the kept vertices
    /// and its cut points are relative to that, so even a minute piece keeps its digits.
    #[inline(always)]
    fn trace<T: Tier>(
        &self,
        simd: impl Simd,
        tier: T,
        center: Option<DVec2>,
    ) -> Option<(T, Fan<T>)> {
        let Self { ring, line, .. } = *self;
        if ring.len() < 3 {
            return None;
        }
        let mut crossings = Crossings::<_, V>::new(simd, ring, line);
        let Some(first) = crossings.next() else {
            return if crossings.starts_inside { ring.trace(simd, tier, center) } else { None };
        };
        // From outside, the first crossing leads to the origin, and is traced last.
        let (start, mut exit) =
            if crossings.starts_inside { (0, first) } else { (first + 1, crossings.next()?) };
        let is_kept = |point: DVec2| line.rounded_height::<f64>(point.into()).0 < 0.0;
        let center = if center.is_some() { center } else { rough_center(ring, is_kept) };
        let origin = tier.point(center.unwrap_or(ring[start].widen()));
        let (mut earlier, zero) = (None, origin.constant(0.0));
        let mut path = PathTracer::new(origin, tier.point(ring[start]), &mut earlier);
        let (mut from, mut slide, mut shift) = (start + 1, zero, zero);
        loop {
            path.follow(simd, &ring[from..exit + 1]);
            let entry = crossings.next().unwrap_or(first);
            let [outer, inner] = edge(ring, entry);
            let ([a, b], height_error) =
                line.local_cuts(simd, [edge(ring, exit), [inner, outer]], origin);
            path.line_to(a);
            path.line_to(b);

            // A cut point slides along its edge by the error of a height, and rounds off it.
            let stubs = (a - (tier.point(ring[exit]) - origin)).magnitude()
                + (b - (tier.point(inner) - origin)).magnitude();
            let (chord, rounded) = ((b - a).magnitude(), a.magnitude() + b.magnitude());
            from = entry + 1;
            slide =
                slide + (chord + stubs * zero.constant(1.0 / 1024.0)) * zero.constant(height_error);
            shift = shift + (rounded + stubs * zero.constant(3.0)) * (chord + stubs).swapped();
            match crossings.next() {
                Some(next) => exit = next,
                None => break,
            }
        }
        if crossings.starts_inside {
            path.follow(simd, &ring[from..]);
        }
        if center.is_some() {
            path.line_to(tier.point(ring[start]) - origin);
        }

        let (mut fan, per_height) = (path.finish(), line.normal.abs().element_sum().recip());
        fan.error = fan.error + (slide * zero.constant(per_height) + shift * zero.constant(0.5));
        Some((origin, fan))
    }

    fn whole(&self) -> Option<Tensor> {
        if let Some(whole) = self.whole {
            return Some(whole.tensor);
        }
        // A lower bound will do, and one pass in `f64` nearly always gives it.
        let pass = dispatch!(best(), simd => {
            Some(self.ring.trace(simd, first_tier(simd), None)?.1.measure(0))
        })?;
        let least = pass.squares - pass.bounds();
        if least.cmpgt(0.5 * pass.squares).all() {
            return Some(Tensor { xx: least.x, yy: least.y, xy: 0.0 });
        }
        self.ring.measure().map(|moments| moments.tensor)
    }

    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.ring.len()
    }
}

impl<V: Vertex> Tree<V> {
    /// The moments of the part behind a line, given those of the `whole`.
    #[inline]
    pub(crate) fn clipped_moments(&self, line: &Line, whole: &Moments<V>) -> Option<Moments<V>> {
        let Self { rings, bounds, .. } = self;
        if let Some(ring) = self.lone_ring() {
            return Clipped { ring, line, whole: Some(whole) }.measure_quickly(|_| true);
        } else if let Some(all) = line.holds_box(*bounds) {
            return all.then_some(*whole);
        }
        let ring = |index| Clipped { ring: rings.ring(index), line, whole: None };
        let region = Joined { count: rings.len(), ring, whole: Some(&whole.tensor) };
        let mut near = bounds[0].midpoint(bounds[1]);
        for _ in 0..2 {
            let pass @ (origin, central, _) =
                dispatch!(best(), simd => self.pass_behind(simd, line, &near))?;
            if central.area.x > 0.0 && (central.is_proved() || region.nearly_serves(pass)) {
                return Some(Moments::from_central(origin, central));
            }
            // A small piece may lie far along the line, by more than its radius of gyration.
            near = origin + central.centroid;
            let along = central.centroid.perp_dot(line.unit_normal());
            let is_far = along * along * central.area.x > 0.25 * central.squares.element_sum();
            if !(is_far && near.is_finite()) {
                break;
            }
        }
        region.measure_about(overlap([near; 2], *bounds).then_some(&near), &|_| true)
    }

    #[inline(always)]
    pub(crate) fn pass_behind(&self, simd: impl Simd, line: &Line, near: &DVec2) -> Option<Pass> {
        let ancestors = &mut Ancestors::default();
        let (mut earlier, mut descent) = (None, self.descend(ancestors));
        let mut behind = Behind::new(simd, line, *near, &mut earlier);
        while let Some(stop) = descent.next() {
            match stop {
                Stop::Branch(branch) => descent.open(behind.take(branch)),
                Stop::Path(from, path) => behind.follow(from, path),
            }
        }
        behind.finish()
    }
}
