//! From rings to [`Moments`], whole or clipped, through the tiers of accuracy.

use glam::{DVec2, dvec2};

use crate::crossings::{Crossings, edge};
use crate::kernel::{self, Double, Fan, Number, Pen, Real};
use crate::line::Line;
use crate::moments::Moments;
use crate::vertex::Vertex;

/// Something with a boundary that can be traced at either tier.
pub(crate) trait Region: Copy {
    type Vertex: Vertex;

    /// An origin, and the closed fan about it; `None` if there is nothing to trace.
    fn trace<N: Real>(self) -> Option<(DVec2, Fan<N>)>;

    fn edge_count(self) -> usize;

    /// The moments to twelve digits, or `None` if it is empty or too thin for that.
    #[inline(always)]
    fn measure(self) -> Option<Moments<Self::Vertex>> {
        let (origin, fan) = self.trace::<f64>()?;
        match fan.measure(self.edge_count()) {
            Some(central) => Some(Moments::from_central(origin, central)),
            None => self.measure_extended(),
        }
    }

    #[cold]
    #[inline(never)]
    fn measure_extended(self) -> Option<Moments<Self::Vertex>> {
        let (origin, fan) = self.trace::<Double>()?;
        Some(Moments::from_central(origin, fan.measure(self.edge_count())?))
    }
}

/// One ring, of either winding.
impl<V: Vertex> Region for &[V] {
    type Vertex = V;

    #[inline(always)]
    fn trace<N: Real>(self) -> Option<(DVec2, Fan<N>)> {
        (self.len() >= 3).then(
            #[inline(always)]
            || (self[0].widen(), kernel::trace_ring(self)),
        )
    }

    #[inline(always)]
    fn edge_count(self) -> usize {
        self.len()
    }
}

/// Several rings that bound one region: outlines one way round, holes the other.
#[derive(Clone, Copy)]
pub(crate) struct Joined<F>(pub(crate) F);

impl<F, I> Region for Joined<F>
where
    F: Fn() -> I + Copy,
    I: Iterator<Item: Region>,
{
    type Vertex = <I::Item as Region>::Vertex;

    #[inline]
    fn trace<N: Real>(self) -> Option<(DVec2, Fan<N>)> {
        kernel::join(self.0().filter_map(Region::trace))
    }

    #[inline]
    fn edge_count(self) -> usize {
        self.0().map(Region::edge_count).sum()
    }
}

/// The part of a ring behind a line.
#[derive(Clone, Copy)]
pub(crate) struct Clipped<'a, V> {
    pub(crate) ring: &'a [V],
    pub(crate) line: &'a Line,
}

impl<V: Vertex> Region for Clipped<'_, V> {
    type Vertex = V;

    /// Traces the Sutherland-Hodgman ring without storing it. Its origin is a kept vertex and
    /// its cut points are relative to that, so even a minute piece keeps its digits.
    #[inline(always)]
    fn trace<N: Real>(self) -> Option<(DVec2, Fan<N>)> {
        let Self { ring, line } = self;
        if ring.len() < 3 {
            return None;
        }
        let mut crossings = Crossings::new(ring, line);
        // From outside, the first crossing leads to the origin. It is traced last.
        let mut closing = if crossings.starts_inside { None } else { Some(crossings.next()?) };
        let start = closing.map_or(0, |entry| entry + 1);
        let origin = ring[start].widen();

        let mut blocks = None;
        let mut pen = Pen::new(origin, &mut blocks);
        let (mut from, mut blur) = (start + 1, 0.0);
        while from < ring.len() + 1 {
            let exit = crossings.next();
            pen.follow(&ring[from..exit.map_or(ring.len(), |exit| exit + 1)]);
            let Some(exit) = exit else { break };
            let entry = crossings.next();
            from = entry.unwrap_or(ring.len()) + 1;
            for index in [exit, entry.or_else(|| closing.take())?] {
                let cut = line.cut(edge(ring, index));
                pen.line_to(cut.from(origin));
                blur = blur.larger(cut.blur);
            }
        }

        // Blurred heights and rounding move the chords, which are no longer than the piece is wide.
        let mut fan = pen.finish();
        let (reach, normal) = (fan.reach.rounded(), line.normal.abs());
        let (depth, width) = (reach.dot(normal), reach.dot(dvec2(normal.y, normal.x)));
        fan.swept = fan.swept + (2.0 * (blur + depth) * width / normal.length_squared()).into();
        Some((origin, fan))
    }

    #[inline(always)]
    fn edge_count(self) -> usize {
        self.ring.len()
    }
}
