//! Sums that keep what rounding loses (Knuth's two-sum; Ogita, Rump and Oishi's Sum2, 2005).

use core::ops::{Add, Sub};

/// The rounded sum, and exactly what the rounding lost.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn two_sum<T: Copy + Add<Output = T> + Sub<Output = T>>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let b_taken = sum - a;
    (sum, (a - (sum - b_taken)) + (b - b_taken))
}

/// A running sum whose error does not grow with the number of terms.
#[derive(Clone, Copy, Default)]
pub(crate) struct Compensated<T> {
    pub(crate) sum: T,
    pub(crate) lost: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T>> Compensated<T> {
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn add(&mut self, term: T) {
        let (sum, lost) = two_sum(self.sum, term);
        *self = Self { sum, lost: self.lost + lost };
    }

    /// The total, with one last term.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn plus(self, last: T) -> T {
        self.sum + (self.lost + last)
    }
}
