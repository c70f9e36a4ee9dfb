//! Closed intervals, for enclosing a quantity that is known only within a range.

use super::number::{higher, lower};

#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Interval {
    pub(crate) const EMPTY: Self = Self { low: f64::MAX, high: f64::MIN };
    pub(crate) const ZERO: Self = Self { low: 0.0, high: 0.0 };

    pub(crate) fn between(a: f64, b: f64) -> Self {
        if a < b { Self { low: a, high: b } } else { Self { low: b, high: a } }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { low: lower(self.low, other.low), high: higher(self.high, other.high) }
    }

    pub(crate) fn times(self, other: Self) -> Self {
        let scaled = |factor: f64| Self::between(self.low * factor, self.high * factor);
        scaled(other.low).union(scaled(other.high))
    }
}
