//! The level under which a region has a given area.
//!
//! Between two vertex levels that area is a quadratic. So Newton steps look for the right slab,
//! and the quadratic is then solved.

use core::hint::select_unpredictable;

use crate::math::{Probe, Real, Xy, find_root, higher, lower, power_of_two};

/// The slab with `floor <= level < ceiling`, and the quadratic about that level.
#[derive(Clone, Copy)]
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
    pub(crate) fn new(level: N) -> Self {
        let (zero, floor, ceiling) = (0.0.into(), f64::MIN.into(), f64::MAX.into());
        Self { level, floor, ceiling, twice_area: zero, width: zero, flare: zero }
    }

    /// Joined with another region's slab at the same level, whose area counts `weight` times.
    pub(crate) fn plus(self, other: Self, weight: f64) -> Self {
        let weight = N::from(weight);
        Self {
            floor: higher(self.floor, other.floor),
            ceiling: lower(self.ceiling, other.ceiling),
            twice_area: self.twice_area + other.twice_area * weight,
            width: self.width + other.width * weight,
            flare: self.flare + other.flare * weight,
            ..self
        }
    }

    /// Narrows the slab to exclude a height, which is on the given side.
    pub(crate) fn exclude(&mut self, height: N, is_under: bool) {
        self.floor = select_unpredictable(is_under, higher(self.floor, height), self.floor);
        self.ceiling = select_unpredictable(is_under, self.ceiling, lower(self.ceiling, height));
    }

    /// Takes in an edge, given which ends are under the level. Returns the x at which it crosses.
    pub(crate) fn add(&mut self, [a, b]: [Xy<N>; 2], [a_under, b_under]: [bool; 2]) -> Option<N> {
        let (zero, rise) = (N::from(0.0), b.y - a.y);
        self.exclude(b.y, b_under);
        if a_under == b_under {
            self.twice_area =
                self.twice_area + select_unpredictable(b_under, (a.x + b.x) * rise, zero);
            return None;
        }
        let (under, sign) = select_unpredictable(a_under, (a, N::from(1.0)), (b, N::from(-1.0)));
        // An edge this flat holds no area, and its slope would overflow.
        let is_flat = rise.rounded().abs() <= power_of_two(-600);
        let slope = if is_flat { zero } else { (b.x - a.x) / rise };
        let depth = higher(lower(self.level - under.y, sign * rise), zero);
        let x = under.x + slope * depth;
        self.twice_area = self.twice_area + sign * (under.x + x) * depth;
        (self.width, self.flare) = (self.width + sign * x, self.flare + sign * slope);
        Some(x)
    }
}

/// The level in `bracket` that has the `target` area under it, or, as an error, the lowest vertex
/// level that has it to within `slack`.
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
            let rise = (2.0 * rest / (floor_width + root)).abs();
            Probe::Found(Ok(lower(floor + rise.into(), ceiling)))
        }
    };
    find_root(bracket, guess, 0.0, probe).and_then(|level| level)
}
