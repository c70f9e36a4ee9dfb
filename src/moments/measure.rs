//! From rings to [`Moments`], through the tiers of accuracy.

use glam::DVec2;

use super::Moments;
use crate::kernel::{Central, Fan, Tier, Total};
use crate::math::{DoubleDouble, Vertex, Xy};
use crate::simd::{Level, Simd, best, dispatch, one_point};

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
        dispatch!(best(), simd => self.measure_with(simd, &accept))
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
        let tier = Xy::<DoubleDouble>::from(DVec2::ZERO);
        let (origin, fan) = dispatch!(Level::baseline(), simd => self.trace(simd, tier))?;
        if !is_piece {
            return Self::moments(origin.rounded(), fan.measure(self.edge_count())?);
        }
        let mut moments = Self::moments(origin.rounded(), fan.measure_area(self.edge_count())?)?;
        moments.tensor = moments.tensor.clamped();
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
