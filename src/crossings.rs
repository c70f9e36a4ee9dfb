//! Finds the edges of a ring that cross a line, by classifying each vertex exactly, once.

use fearless_simd::{dispatch, f64x4, prelude::*};
use glam::DVec2;

use crate::kernel::{LANES, Number, Xy, gather, level};
use crate::vertex::Vertex;

/// Parts the plane into an inside and an outside.
pub(crate) trait Divide {
    /// A value that is negative inside, and the magnitude from which its sign is certain.
    fn estimate<N: Number>(&self, point: Xy<N>) -> (N, N);
    /// The exact answer.
    fn is_inside(&self, point: DVec2) -> bool;
}

/// Vertices classified at a time: one to a bit, with a bit to spare for the vertex after them.
const WORD: usize = 60;

/// Yields, in order, each `i` for which vertex `i` and the next lie on different sides.
pub(crate) struct Crossings<'a, V, D> {
    ring: &'a [V],
    divide: &'a D,
    /// Whether vertex 0 is inside.
    pub(crate) starts_inside: bool,
    /// Bit `i` is set if edge `base + i` crosses and is still to be yielded.
    pending: u64,
    base: usize,
}

impl<'a, V: Vertex, D: Divide> Crossings<'a, V, D> {
    /// The ring must have a vertex.
    #[inline(always)]
    pub(crate) fn new(ring: &'a [V], divide: &'a D) -> Self {
        let sides = sides(&ring[..ring.len().min(WORD + 1)], divide);
        let mut crossings =
            Self { ring, divide, starts_inside: sides & 1 == 1, pending: 0, base: 0 };
        crossings.load(sides);
        crossings
    }

    #[inline(always)]
    fn load(&mut self, mut sides: u64) {
        let left = self.ring.len() - self.base;
        if left <= WORD {
            sides |= u64::from(self.starts_inside) << left;
        }
        self.pending = (sides ^ (sides >> 1)) & ((1 << left.min(WORD)) - 1);
    }
}

impl<V: Vertex, D: Divide> Iterator for Crossings<'_, V, D> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.pending == 0 {
            if self.base + WORD >= self.ring.len() {
                return None;
            }
            self.base += WORD;
            let end = self.ring.len().min(self.base + WORD + 1);
            self.load(sides(&self.ring[self.base..end], self.divide));
        }
        let edge = self.base + self.pending.trailing_zeros() as usize;
        self.pending &= self.pending - 1;
        Some(edge)
    }
}

/// The ends of edge `index`.
#[inline(always)]
pub(crate) fn edge<V: Vertex>(ring: &[V], index: usize) -> [DVec2; 2] {
    let next = if index + 1 == ring.len() { 0 } else { index + 1 };
    [ring[index].widen(), ring[next].widen()]
}

/// Bit `i` is set if vertex `i` is inside.
#[inline(always)]
fn sides<V: Vertex>(vertices: &[V], divide: &impl Divide) -> u64 {
    dispatch!(level(), simd => sides_in_lanes(simd, vertices, divide))
}

#[inline(always)]
fn sides_in_lanes<S: Simd, V: Vertex>(simd: S, vertices: &[V], divide: &impl Divide) -> u64 {
    let last = vertices.len() - 1;
    let (groups, _) = vertices[..last].as_chunks::<LANES>();
    // The last group, whole or not, is padded with the last vertex.
    let at = |lane: usize| vertices[last.min(groups.len() * LANES + lane)];
    let zero = f64x4::splat(simd, 0.0);
    let (value, doubt) = divide.estimate(gather(simd, [at(0), at(1), at(2), at(3)]));
    let mut certain = value.abs().simd_ge(doubt);
    let mut bits = value.simd_lt(zero).to_bitmask() & ((2 << (last % LANES)) - 1);
    for group in groups.iter().rev() {
        let (value, doubt) = divide.estimate(gather(simd, *group));
        certain &= value.abs().simd_ge(doubt);
        bits = bits << LANES | value.simd_lt(zero).to_bitmask();
    }
    if certain.all_true() { bits } else { exact_sides(vertices, divide) }
}

#[cold]
#[inline(never)]
fn exact_sides<V: Vertex>(vertices: &[V], divide: &impl Divide) -> u64 {
    vertices.iter().rev().fold(0, |bits, v| bits << 1 | u64::from(divide.is_inside(v.widen())))
}
