//! The level under which a region has a given area.
//!
//! Between two vertex levels that area is a quadratic. So Newton steps look for the right slab,
//! and the quadratic is then solved.

use core::hint::select_unpredictable;

use crate::math::{Probe, Real, Xy, find_root, higher, lower, power_of_two};

/// The slab with `floor <= level < ceiling`, and the quadratic about that level.
pub(crate) struct Slab<N> {
    pub(crate) level: N,
    pub(crate) floor: N,
    pub(crate) ceiling: N,
    pub(crate) twice_area: N,
    pub(crate) width: N,
    /// The rate at which the width grows.
    pub(crate) flare: N,
}

impl<N: Real> Slab<N> {
    #[inline(always)]
    pub(crate) fn new(level: N) -> Self {
        let [zero, floor, ceiling] = [0.0, f64::MIN, f64::MAX].map(N::from);
        Self { level, floor, ceiling, twice_area: zero, width: zero, flare: zero }
    }

    /// Takes in an edge, given which ends are under the level. Returns the x at which it crosses.
    #[inline(always)]
    pub(crate) fn add(&mut self, [a, b]: [Xy<N>; 2], [a_under, b_under]: [bool; 2]) -> Option<N> {
        let pick = |under, over| select_unpredictable(b_under, under, over);
        self.floor = higher(self.floor, pick(b.y, f64::MIN.into()));
        self.ceiling = lower(self.ceiling, pick(f64::MAX.into(), b.y));
        if a_under == b_under {
            self.twice_area = self.twice_area + pick((a.x + b.x) * (b.y - a.y), 0.0.into());
            return None;
        }
        let (under, sign, rise) =
            (select_unpredictable(a_under, a, b), pick((-1.0).into(), 1.0.into()), b.y - a.y);
        // An edge this flat holds no area, and its slope would overflow.
        let slope =
            if rise.rounded().abs() > power_of_two(-600) { (b.x - a.x) / rise } else { 0.0.into() };
        let depth = higher(lower(self.level - under.y, sign * rise), 0.0.into());
        let x = under.x + slope * depth;
        self.twice_area = self.twice_area + sign * (under.x + x) * depth;
        (self.width, self.flare) = (self.width + sign * x, self.flare + sign * slope);
        Some(x)
    }
}

/// The level in `bracket` that has the `target` area under it, or, as an error, the lowest vertex
/// level that has it to within `slack`.
#[inline(always)]
pub(crate) fn level_for_area<N: Real>(
    target: f64,
    slack: f64,
    bracket: [N; 2],
    guess: N,
    mut slab_at: impl FnMut(N) -> Slab<N>,
) -> Result<N, N> {
    // Aiming a little low finds the foot of a gap, whichever way its area was rounded.
    let aim = target - slack;
    let probe = |level: N| {
        let slab = slab_at(level);
        debug_assert!(slab.floor <= level && level < slab.ceiling);
        let (floor, ceiling) = (higher(slab.floor, bracket[0]), lower(slab.ceiling, bracket[1]));
        let [twice_area, width, flare] = [slab.twice_area, slab.width, slab.flare].map(N::rounded);
        let [(floor_area, floor_width), (ceiling_area, ceiling_width)] =
            [floor, ceiling].map(|end| {
                let rise = (end - level).rounded();
                (0.5 * twice_area + rise * (width + 0.5 * flare * rise), width + flare * rise)
            });
        if floor_area >= aim {
            Probe::Below(floor, floor + ((aim - floor_area) / floor_width).into())
        } else if ceiling_area < aim {
            Probe::Above(ceiling, ceiling + ((aim - ceiling_area) / ceiling_width).into())
        } else if ceiling_area <= target + slack {
            Probe::Found(Err(ceiling))
        } else {
            // Solved from the floor, where the width may be zero but the remainder is not.
            let rest = target - floor_area;
            let root = libm::sqrt((floor_width * floor_width + 2.0 * flare * rest).max(0.0));
            Probe::Found(Ok(lower(
                floor + (2.0 * rest / (floor_width + root)).abs().into(),
                ceiling,
            )))
        }
    };
    find_root(bracket, guess, 0.0, probe).and_then(|level| level)
}
