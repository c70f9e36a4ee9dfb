//! From a boundary to its moments, by ever more careful passes until the error bound keeps the promise.

use glam::DVec2;

use super::DMoments;
use super::second::SecondMoments;
use crate::kernel::{Central, Fan, Pass, SHORT, Tier, Total, measure_short};
use crate::math::{Bounds, Extended, Point, Points, Precision, with_slice};

/// Something with a boundary that can be traced at either tier.
pub(crate) trait Region {
    /// A pass in `f64`, about a point near `center` if that is given. `None` if the region is empty.
    fn pass(&self, center: Option<DVec2>) -> Option<Pass>;

    /// A pass in double-double.
    fn extended_pass(&self, center: Option<DVec2>) -> Option<Pass>;

    /// If the region is a piece of something larger, the second moments that set its allowed error.
    fn whole(&self) -> Option<SecondMoments> {
        None
    }

    fn winding(&self) -> Winding {
        Winding::CounterClockwise
    }
}

/// Which way a boundary may run. Where that is known, one that runs the other way has collapsed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Winding {
    CounterClockwise,
    Either,
}

impl Winding {
    #[inline]
    pub(crate) fn moments(self, origin: DVec2, central: &Central<DVec2>) -> Option<DMoments> {
        (self == Self::Either || central.area.x > 0.0)
            .then(|| DMoments::from_central(origin, central))
    }
}

/// The moments to twelve digits, or `None` if the region is empty or too thin for that.
pub(crate) fn measure(region: &dyn Region) -> Option<DMoments> {
    measure_after(region, &region.pass(None)?)
}

/// As [`measure`], once the first pass has been made.
pub(crate) fn measure_after(region: &dyn Region, first: &Pass) -> Option<DMoments> {
    let moments = |pass: &Pass| region.winding().moments(pass.origin, &pass.central);
    let centroid =
        |pass: &Pass| Some(pass.origin + pass.central.centroid).filter(|c| c.is_finite());
    if suffices_in_f64(region, first) {
        return moments(first);
    }
    // About the centroid, the bound is commonly ten times smaller.
    if let Some(center) = centroid(first) {
        let second = region.pass(Some(center))?;
        if suffices_in_f64(region, &second) {
            return moments(&second);
        }
    }
    let mut center = None;
    for _ in 0..2 {
        let pass = region.extended_pass(center)?;
        if pass.central.is_proved() || suffices_for_piece(region, &pass) {
            return moments(&pass).map(DMoments::clamped);
        }
        center = Some(centroid(&pass)?);
    }
    None
}

/// A piece is promised only the whole's error, but gets nearly its own while that is cheap. Its
/// centroid then keeps the promise too, wherever the origin lies.
pub(crate) fn suffices_in_f64(region: &dyn Region, pass: &Pass) -> bool {
    pass.central.is_proved() || (pass.central.shortfall() < 8.0 && suffices_for_piece(region, pass))
}

/// Whether the area is proved, and the second moments have no more than the whole's error.
fn suffices_for_piece(region: &dyn Region, pass: &Pass) -> bool {
    let central = &pass.central;
    let is_proved = |whole: SecondMoments| central.is_proved_beside(DVec2::new(whole.xx, whole.yy));
    // A crossed ring can have second moments that are certainly negative.
    let is_possible = (central.squares + central.bounds()).cmpge(DVec2::ZERO).all();
    pass.area_bound() < central.area.x.abs() && is_possible && region.whole().is_some_and(is_proved)
}

/// The moments of one ring, if they pass the test of `accept`.
///
/// The quickest route skips that test for [normal](DMoments::is_normal) moments, so it must pass those.
#[inline]
pub(crate) fn measure_ring(ring: Points, winding: Winding, accept: Accept) -> Option<DMoments> {
    with_slice!(ring, slice => measure_slice(slice, winding, accept))
}

// A generic function that is never inlined is linked from this crate, and not compiled in the caller's.
#[inline(never)]
fn measure_slice<P: Point>(slice: &[P], winding: Winding, accept: Accept) -> Option<DMoments> {
    if !(3..=SHORT).contains(&slice.len()) {
        return measure_if(&Ring(slice.into(), winding), None, accept, P::PRECISION);
    }
    measure_short(slice, |central| {
        let pass = Pass { origin: slice[0].widen(), central };
        match winding.moments(pass.origin, &central) {
            Some(moments) if central.is_proved() && moments.is_normal(P::PRECISION) => {
                Some(moments)
            }
            _ => measure_if(&Ring(slice.into(), winding), Some(pass), accept, P::PRECISION),
        }
    })
}

/// A test of moments that are to be read in some precision.
pub(crate) type Accept = fn(&DMoments, Precision) -> bool;

/// As [`measure`], after the `first` pass if that has been made, and with a test of the result.
#[inline(never)]
pub(crate) fn measure_if(
    region: &dyn Region,
    first: Option<Pass>,
    accept: Accept,
    precision: Precision,
) -> Option<DMoments> {
    measure_after(region, &first.or_else(|| region.pass(None))?)
        .filter(|moments| accept(moments, precision))
}

/// The middle of the box round eight of a ring's vertices.
pub(crate) fn rough_center(ring: Points) -> DVec2 {
    let samples = (0..8).map(|index| Bounds::of_point(ring.get(index * (ring.len() / 8))));
    samples.fold(Bounds::EMPTY, Bounds::union).center()
}

/// An origin, which is `center` if that is given, and a ring's fan about it.
pub(crate) fn trace_ring<T: Tier>(ring: Points, center: Option<DVec2>) -> Traced<T> {
    let count = Some(ring.len()).filter(|&count| count >= 3)?;
    // Long sums round more, and an origin near the centroid makes up for it.
    Some(match center.or_else(|| (count > SHORT).then(|| rough_center(ring))) {
        Some(center) => (center, T::trace(&ring.get(count - 1), ring, &center)),
        None => (ring.get(0), T::trace(&ring.get(1), ring.slice(2..count), &ring.get(0))),
    })
}

/// What one ring encloses.
pub(crate) struct Ring<'a>(pub(crate) Points<'a>, pub(crate) Winding);

impl Region for Ring<'_> {
    fn pass(&self, center: Option<DVec2>) -> Option<Pass> {
        trace_ring::<DVec2>(self.0, center).map(|(origin, fan)| Pass::new(origin, &fan, 0))
    }

    fn extended_pass(&self, center: Option<DVec2>) -> Option<Pass> {
        let (origin, fan) = trace_ring::<Extended>(self.0, center)?;
        Some(Pass::new(origin, &fan, self.0.len()))
    }

    fn winding(&self) -> Winding {
        self.1
    }
}

/// An origin and a closed fan about it, unless there is nothing to trace.
pub(crate) type Traced<T> = Option<(DVec2, Fan<T>)>;

/// The fan of `count` rings, which `trace` takes by index, about the origin of the first.
///
/// Each of the others is traced about its own origin and then moved, so many small holes lose no digits.
pub(crate) fn join_rings<T: Tier>(
    count: usize,
    center: Option<DVec2>,
    trace: &dyn Fn(usize, Option<DVec2>) -> Traced<T>,
) -> Traced<T> {
    if count == 1 {
        return trace(0, center);
    }
    let (mut anchor, mut total) = (None, None);
    for ring in 0..count {
        let Some((origin, mut fan)) = trace(ring, center.filter(|_| anchor.is_none())) else {
            continue;
        };
        match anchor {
            Some(anchor) => fan = fan.moved(T::from(origin) - T::from(anchor)),
            None => anchor = Some(origin),
        }
        Total::include(&mut total, fan);
    }
    Some((anchor?, total?.sum()))
}
