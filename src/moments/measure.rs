//! From rings to [`Moments`], by ever more careful steps until the error bound keeps the promise.

use glam::{BVec2, DVec2};

use super::Moments;
use super::tensor::Tensor;
use crate::kernel::{Central, Fan, SHORT, Tier, Total, first_tier};
use crate::math::{DoubleDouble, Point, Vertex, Xy};
use crate::simd::{Level, Simd, best, dispatch};

/// An origin, the moments about it, and the bound on their area.
pub(crate) type Pass = (DVec2, Central<DVec2>, f64);

/// Something with a boundary that can be traced at either tier.
pub(crate) trait Region {
    type Vertex: Vertex;
    /// Whether only counter-clockwise is right, so that a clockwise boundary has collapsed.
    const IS_WOUND: bool = false;

    /// An origin and the closed fan about it, in the type of `tier`; `None` if it is empty.
    ///
    /// The origin is `center` if that is given, and otherwise a point of the region's choosing.
    fn trace<T: Tier>(
        &self,
        simd: impl Simd,
        tier: T,
        center: Option<DVec2>,
    ) -> Option<(T, Fan<T>)>;

    fn edge_count(&self) -> usize;

    /// If it is cut from something larger, the second moments against which its own are judged.
    fn whole(&self) -> Option<Tensor> {
        None
    }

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
        self.measure_about(None, &accept)
    }

    #[inline(always)]
    fn measure_about(
        &self,
        center: Option<&DVec2>,
        accept: &impl Fn(&Moments<Self::Vertex>) -> bool,
    ) -> Option<Moments<Self::Vertex>> {
        dispatch!(best(), simd => self.measure_with(simd, center, accept))
    }

    #[inline(always)]
    fn measure_with(
        &self,
        simd: impl Simd,
        center: Option<&DVec2>,
        accept: &impl Fn(&Moments<Self::Vertex>) -> bool,
    ) -> Option<Moments<Self::Vertex>> {
        let (origin, fan) = self.trace(simd, first_tier(simd), center.copied())?;
        let central = fan.measure(0);
        if central.is_proved() {
            return Self::moments(origin.rounded(), central).filter(accept);
        }
        self.measure_again((origin.rounded(), central, fan.area_bound(0)), center.is_some(), accept)
    }

    /// The steps after a pass in `f64` whose bound is too wide.
    #[cold]
    #[inline(never)]
    fn measure_again(
        &self,
        pass @ (origin, central, _): Pass,
        was_centered: bool,
        accept: &impl Fn(&Moments<Self::Vertex>) -> bool,
    ) -> Option<Moments<Self::Vertex>> {
        if self.nearly_serves(pass) {
            return Self::moments(origin, central).filter(accept);
        }
        // About the centroid, the bound is commonly ten times smaller, and seldom a hundred.
        if central.shortfall() < 100.0 && !was_centered {
            return self.measure_about(Some(&(origin + central.centroid)), accept);
        }
        let mut center = None;
        for _ in 0..2 {
            let pass @ (origin, central, _) = self.measure_extended(center)?;
            if central.is_proved() || self.serves_as_piece(pass) {
                return Self::moments(origin, central).map(Moments::clamped).filter(accept);
            }
            center = Some(Some(origin + central.centroid).filter(|center| center.is_finite())?);
        }
        None
    }

    /// A piece is promised only the whole's error, but gets nearly its own while that is cheap.
    /// The centroid then keeps its promise too, wherever the origin lies.
    #[inline]
    fn nearly_serves(&self, pass: Pass) -> bool {
        pass.1.shortfall() < 8.0 && self.serves_as_piece(pass)
    }

    /// Whether the area is proved, and the second moments are beside those of the whole.
    fn serves_as_piece(&self, (_, central, area_bound): Pass) -> bool {
        let serves = |whole: Tensor| central.is_proved_beside(DVec2::new(whole.xx, whole.yy));
        // A crossed ring can have second moments that are certainly negative.
        let is_possible = (central.squares + central.bounds()).cmpge(DVec2::ZERO).all();
        area_bound < central.area.x.abs() && is_possible && self.whole().is_some_and(serves)
    }

    /// A pass in double-double.
    #[inline(never)]
    fn measure_extended(&self, center: Option<DVec2>) -> Option<Pass> {
        let (tier, edges) = (Xy::<DoubleDouble>::from(DVec2::ZERO), self.edge_count());
        let (origin, fan) = dispatch!(Level::baseline(), simd => self.trace(simd, tier, center))?;
        Some((origin.rounded(), fan.measure(edges), fan.area_bound(edges)))
    }

    #[inline(always)]
    fn moments(origin: DVec2, central: Central<DVec2>) -> Option<Moments<Self::Vertex>> {
        (!Self::IS_WOUND || central.area.x > 0.0).then(|| Moments::from_central(origin, central))
    }
}

/// For a long ring, the middle of the box round those of eight vertices that are kept.
///
/// Long sums round more, and an origin near the centroid makes up for it.
#[inline(always)]
pub(crate) fn rough_center<V: Point>(ring: &[V], is_kept: impl Fn(DVec2) -> bool) -> Option<DVec2> {
    if ring.len() <= SHORT + 1 {
        return None;
    }
    let (mut least, mut greatest) = (DVec2::MAX, DVec2::MIN);
    for point in (0..8).map(|index| ring[index * (ring.len() / 8)].widen()) {
        let keeps = BVec2::splat(is_kept(point));
        least = DVec2::select(keeps & point.cmplt(least), point, least);
        greatest = DVec2::select(keeps & point.cmpgt(greatest), point, greatest);
    }
    (least.x <= greatest.x).then(|| least.midpoint(greatest))
}

/// One ring, of either winding.
impl<V: Point> Region for &[V] {
    type Vertex = V::Vertex;

    #[inline(always)]
    fn trace<T: Tier>(&self, _: impl Simd, tier: T, center: Option<DVec2>) -> Option<(T, Fan<T>)> {
        let [first, _, .., last] = **self else { return None };
        // The two edges at a vertex sweep nothing about it.
        let center = if center.is_some() { center } else { rough_center(self, |_| true) };
        let (origin, path) = center.map_or((first.widen(), &self[1..]), |center| (center, *self));
        let (origin, fan) = (tier.point(origin), tier.point(origin).trace::<V, false>(path));
        Some((
            origin,
            if center.is_some() { fan + origin.trace_alone(&[last, first]).summed(1) } else { fan },
        ))
    }

    #[inline(always)]
    fn edge_count(&self) -> usize {
        self.len()
    }
}

/// Several rings that bound one region: outlines counter-clockwise, holes clockwise.
pub(crate) struct Joined<'a, F> {
    pub(crate) count: usize,
    /// Gives a ring by its index.
    pub(crate) ring: F,
    pub(crate) whole: Option<&'a Tensor>,
}

impl<R: Region, F: Fn(usize) -> R> Region for Joined<'_, F> {
    type Vertex = R::Vertex;
    const IS_WOUND: bool = true;

    /// Each ring but the first is traced about its own origin, so many small holes lose no digits.
    #[inline(always)]
    fn trace<T: Tier>(
        &self,
        simd: impl Simd,
        tier: T,
        center: Option<DVec2>,
    ) -> Option<(T, Fan<T>)> {
        let (mut anchor, mut total) = (None, None);
        for index in 0..self.count {
            let traced = (self.ring)(index).trace(simd, tier, center.filter(|_| anchor.is_none()));
            if self.count == 1 {
                return traced;
            }
            if let Some((origin, fan)) = traced {
                let fan = match anchor {
                    Some(anchor) => fan.moved(origin - anchor),
                    None => fan,
                };
                anchor.get_or_insert(origin);
                Total::include(&mut total, fan);
            }
        }
        Some((anchor?, total?.sum()))
    }

    fn edge_count(&self) -> usize {
        (0..self.count).map(|index| (self.ring)(index).edge_count()).sum()
    }

    fn whole(&self) -> Option<Tensor> {
        self.whole.copied()
    }
}
