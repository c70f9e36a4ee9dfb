//! Closed intervals, for enclosing a quantity over a range of heels.

#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Interval {
    pub(super) const EMPTY: Self = Self { low: f64::MAX, high: f64::MIN };
    pub(super) const ZERO: Self = Self { low: 0.0, high: 0.0 };

    #[inline(always)]
    pub(super) fn between(a: f64, b: f64) -> Self {
        if a < b { Self { low: a, high: b } } else { Self { low: b, high: a } }
    }

    #[inline(always)]
    pub(super) fn hull(self, other: Self) -> Self {
        let low = if self.low < other.low { self.low } else { other.low };
        Self { low, high: if self.high > other.high { self.high } else { other.high } }
    }

    #[inline(always)]
    pub(super) fn times(self, other: Self) -> Self {
        let scaled = |factor: f64| Self::between(self.low * factor, self.high * factor);
        scaled(other.low).hull(scaled(other.high))
    }
}
