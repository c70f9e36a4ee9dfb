//! Finds the edges of a ring that cross a line, by classifying each vertex exactly, once.

use crate::math::{Line, Points};
use crate::simd::{Nan, WORD, sides};

/// Yields, in order, each `i` for which one of vertex `i` and the next is strictly behind the line.
pub(super) struct Crossings<'a> {
    ring: Points<'a>,
    line: &'a Line,
    nan: Nan,
    /// Whether vertex 0 is behind the line.
    pub(super) starts_behind: bool,
    /// Bit `i` is set if edge `base + i` crosses and is still to be yielded.
    pending: u64,
    base: usize,
}

impl<'a> Crossings<'a> {
    /// The ring must have a vertex.
    pub(super) fn new(ring: Points<'a>, line: &'a Line, nan: Nan) -> Self {
        let count = ring.len().min(WORD);
        let sides = sides(ring.slice(0..count), line, nan);
        let starts_behind = sides & 1 == 1;
        let pending = changes(sides, count, starts_behind);
        Self { ring, line, nan, starts_behind, pending, base: 0 }
    }

    /// Visits each run of vertices behind the line, as the edge that leads to it and the edge that
    /// leaves it. Returns whether the whole ring is behind.
    pub(super) fn for_each_run(mut self, mut visit: impl FnMut(usize, usize)) -> bool {
        // From behind, the first crossing ends the run that the last one starts.
        let last_exit = if self.starts_behind { self.next() } else { None };
        while let Some(entry) = self.next() {
            visit(entry, self.next().or(last_exit).expect("crossings come in pairs"));
        }
        self.starts_behind && last_exit.is_none()
    }
}

impl Iterator for Crossings<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 && self.base + WORD <= self.ring.len() {
            // Words share a vertex.
            self.base += WORD - 1;
            let word = self.ring.slice(self.base..self.ring.len().min(self.base + WORD));
            let sides = sides(word, self.line, self.nan);
            self.pending = changes(sides, word.len(), self.starts_behind);
        }
        let edge = (self.pending != 0).then(|| self.base + self.pending.trailing_zeros() as usize);
        self.pending &= self.pending.wrapping_sub(1);
        edge
    }
}

/// From the sides of `count` vertices to the edges that cross. A short word ends the ring.
fn changes(sides: u64, count: usize, starts_behind: bool) -> u64 {
    if count < WORD {
        sides ^ (sides >> 1 | u64::from(starts_behind) << (count - 1))
    } else {
        (sides ^ sides >> 1) & u64::MAX >> 1
    }
}
