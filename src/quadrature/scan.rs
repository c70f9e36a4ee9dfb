//! A scanline that climbs a polygon and finds the spans inside it, by the even-odd rule.

use alloc::vec;
use alloc::vec::Vec;

use glam::{DVec2, dvec2};

use crate::error::{Result, require};
use crate::math::{edges, intercept, total_order};
use crate::polygon::Shape;

/// The most meetings of a vertex level with an edge that one scan takes on.
const MAX_MEETINGS: u64 = 1 << 28;

/// An edge that is not level.
#[derive(Clone, Copy)]
struct Side {
    bottom: DVec2,
    top: DVec2,
}

impl Side {
    fn x_at(&self, y: f64) -> f64 {
        intercept([self.bottom, self.top], y)
    }
}

/// A piece of the region with a level bottom and top.
pub(super) struct Trapezoid {
    /// The left corners, and the widths there: bottom, then top.
    pub(super) left: [DVec2; 2],
    pub(super) widths: [f64; 2],
}

/// All coordinates are relative to the least corner of the bounding box.
pub(super) struct Scan {
    pub(super) size: DVec2,
    /// In order of their bottoms. The first `reached` have met the scanline.
    sides: Vec<Side>,
    reached: usize,
    /// A sort key, and the index of a side on the scanline.
    active: Vec<(f64, usize)>,
}

impl Scan {
    pub(super) fn new(shape: &Shape) -> Self {
        let (rings, bounds) = (shape.tree.rings.widened(), shape.tree.bounds);
        let edges = rings.iter().flat_map(edges).map(|edge| edge.map(|end| end - bounds.min));
        let rising = edges.map(|[a, b]| {
            if a.y < b.y { Side { bottom: a, top: b } } else { Side { bottom: b, top: a } }
        });
        let mut sides: Vec<_> = rising.filter(|side| side.bottom.y < side.top.y).collect();
        sides.sort_by_cached_key(|side| total_order(side.bottom.y));
        Self { size: bounds.size(), sides, reached: 0, active: Vec::new() }
    }

    /// Keeps the sides that reach from `floor` to `ceiling`, ordered as they are halfway up.
    fn climb(&mut self, floor: f64, ceiling: f64) {
        while self.sides.get(self.reached).is_some_and(|side| side.bottom.y <= floor) {
            self.active.push((0.0, self.reached));
            self.reached += 1;
        }
        self.active.retain_mut(|(key, side)| {
            let side = &self.sides[*side];
            *key = side.x_at(floor) + side.x_at(ceiling);
            side.top.y >= ceiling
        });
        self.active.sort_by(|a, b| a.0.total_cmp(&b.0));
    }

    /// The spans at `y` with the boundary included: those just above it and those just below,
    /// in order of their left ends. `y` must not fall between calls.
    pub(super) fn closed_spans(&mut self, y: f64) -> Vec<[f64; 2]> {
        self.climb(y, y);
        let sides = self.active.iter().map(|&(_, side)| &self.sides[side]);
        let above = sides.clone().filter(|side| side.top.y > y);
        let below = sides.filter(|side| side.bottom.y < y);
        let mut ends = above.chain(below).map(|side| side.x_at(y));
        let mut spans: Vec<_> =
            core::iter::from_fn(|| Some([ends.next()?, ends.next()?])).collect();
        spans.sort_by_cached_key(|span| total_order(span[0]));
        spans
    }

    /// Cuts the region at vertex levels. A span runs on for as long as both its sides do.
    pub(super) fn trapezoids(mut self) -> Result<Vec<Trapezoid>> {
        let mut levels: Vec<_> =
            self.sides.iter().flat_map(|side| [side.bottom.y, side.top.y]).collect();
        levels.sort_by_cached_key(|&level| total_order(level));
        levels.dedup();
        let rank = |y| levels.partition_point(|&level| level < y) as u64;
        let meetings: u64 =
            self.sides.iter().map(|side| rank(side.top.y) - rank(side.bottom.y)).sum();
        let expected = "simpler: its vertex levels meet edges over 2^28 times; use `grid`";
        require(meetings <= MAX_MEETINGS, "polygon", expected)?;

        let mut trapezoids = Vec::<Trapezoid>::new();
        // For each left side: the right side of its latest trapezoid, and that trapezoid.
        let mut latest = vec![None::<(usize, usize)>; self.sides.len()];
        for slab in levels.windows(2) {
            self.climb(slab[0], slab[1]);
            for &[(_, left), (_, right)] in self.active.as_chunks().0 {
                let span_at = |y| {
                    let x = self.sides[left].x_at(y);
                    (dvec2(x, y), (self.sides[right].x_at(y) - x).max(0.0))
                };
                let (top, top_width) = span_at(slab[1]);
                match latest[left] {
                    Some((side, index))
                        if side == right && trapezoids[index].left[1].y == slab[0] =>
                    {
                        (trapezoids[index].left[1], trapezoids[index].widths[1]) = (top, top_width);
                    }
                    _ => {
                        let (bottom, width) = span_at(slab[0]);
                        latest[left] = Some((right, trapezoids.len()));
                        trapezoids
                            .push(Trapezoid { left: [bottom, top], widths: [width, top_width] });
                    }
                }
            }
        }
        Ok(trapezoids)
    }
}
