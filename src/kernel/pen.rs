//! Tracing a ring that arrives in pieces: stretches of stored vertices, and new points between.

use glam::DVec2;

use super::double::Double;
use super::fan::Fan;
use super::number::{Real, Xy};
use super::tracer::Tracer;
use super::{BLOCK, SHORT, trace_long};
use crate::vertex::Vertex;

/// Traces a ring that starts and ends at the origin, with error that does not grow with length.
pub(crate) struct Pen<'a, N> {
    origin: DVec2,
    tracer: Tracer<N>,
    steps: usize,
    /// Finished blocks. They stand apart so that the tracer can stay in registers.
    blocks: &'a mut Option<Fan<Double>>,
}

impl<'a, N: Real> Pen<'a, N> {
    #[inline(always)]
    pub(crate) fn new(origin: DVec2, blocks: &'a mut Option<Fan<Double>>) -> Self {
        Self { origin, tracer: Tracer::new(DVec2::ZERO.into()), steps: 0, blocks }
    }

    /// Moves to a point given relative to the origin.
    #[inline(always)]
    pub(crate) fn line_to(&mut self, point: Xy<N>) {
        self.tracer.line_to(point);
    }

    /// Moves through stored vertices. Call it at least once between any few `line_to`.
    #[inline(always)]
    pub(crate) fn follow<V: Vertex>(&mut self, path: &[V]) {
        let (head, rest) =
            path.split_at(if path.len() > SHORT && !N::EXTENDED { 1 } else { path.len() });
        for vertex in head {
            self.line_to(Xy::between(self.origin, vertex.widen()));
        }
        self.steps += path.len() + 2;
        if let Some(last) = path.last().filter(|_| !rest.is_empty() || self.steps > BLOCK) {
            let mut block = self.tracer.finish();
            if !rest.is_empty() {
                block = block + trace_long(path, self.origin).map(N::from);
            }
            add_block(self.blocks, block.map(N::into));
            self.tracer = Tracer::new(Xy::between(self.origin, last.widen()));
            self.steps = 0;
        }
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> Fan<N> {
        let fan = self.tracer.finish();
        match self.blocks {
            Some(blocks) => blocks.map(N::from_double) + fan,
            None => fan,
        }
    }
}

#[inline]
pub(super) fn add_block(total: &mut Option<Fan<Double>>, block: Fan<Double>) {
    *total = Some(total.map_or(block, |total| total + block));
}
