//! Sums density samples, a row at a time.

use core::ops::Range;

use glam::{DVec2, dvec2};

use crate::error::Error;
use crate::moments::Moments;
use crate::spread::Spread;
use crate::vertex::{Precision, Vertex, narrow};

pub(super) struct Sampler<V, F> {
    origin: DVec2,
    pub(super) steps: usize,
    density: F,
    total: Option<Moments<V>>,
}

impl<V: Vertex, F: FnMut(V) -> V::Scalar> Sampler<V, F> {
    pub(super) fn new(origin: DVec2, steps: usize, density: F) -> Self {
        Self { origin, steps, density, total: None }
    }

    /// The trapezoid rule's weight for a node.
    #[inline]
    pub(super) fn weight(&self, node: usize) -> f64 {
        if node == 0 || node == self.steps { 0.5 } else { 1.0 }
    }

    /// Adds some nodes of the row whose node i is at `start + (i · pitch, 0)`.
    pub(super) fn row(
        &mut self,
        start: DVec2,
        pitch: f64,
        nodes: Range<usize>,
        weight: f64,
    ) -> Result<(), Error> {
        // Sums of ρ, ρi and ρi², with i counted from the middle so that they cancel little.
        let middle = nodes.start.midpoint(nodes.end) as f64;
        let center = start + dvec2(middle * pitch, 0.0);
        let (mut mass, mut first, mut second) = (0.0, 0.0, 0.0);
        let mut i = nodes.start as f64 - middle;
        for node in nodes {
            let at = self.origin + dvec2(center.x + i * pitch, center.y);
            let density = (self.density)(narrow(at)).widen();
            if !(0.0..=f64::MAX).contains(&density) {
                return Err(Error::InvalidDensity { at, density });
            }
            let sample = density * self.weight(node);
            (mass, first, second) = (mass + sample, first + sample * i, second + sample * i * i);
            i += 1.0;
        }
        if mass * weight > 0.0 {
            let mean = first / mass;
            let spread =
                Spread { xx: (second - first * mean) * pitch * pitch * weight, yy: 0.0, xy: 0.0 };
            let row = Moments::anchored(
                self.origin,
                center + dvec2(mean * pitch, 0.0),
                mass * weight,
                spread,
            );
            self.total = Some(self.total.map_or(row, |total| total + row));
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<Moments<V>, Error> {
        let mut total = self.total.ok_or(Error::NoMass)?.representable()?;
        total.spread = total.spread.clamped();
        Ok(total)
    }
}
