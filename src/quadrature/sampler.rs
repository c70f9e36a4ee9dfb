//! Sums density samples, a row at a time.

use core::ops::Range;

use glam::{DVec2, dvec2};

use crate::error::{Error, Result};
use crate::math::{Bounds, Precision};
use crate::moments::{DMoments, Moments, SecondMoments};
use crate::polygon::Shape;

/// A caller's density, with its argument and its result converted.
pub(super) type Density<'a> = &'a mut dyn FnMut(DVec2) -> f64;

pub(super) struct Sampler<'a> {
    pub(super) steps: usize,
    density: Density<'a>,
    precision: Precision,
    total: Option<DMoments>,
    /// The polygon's bounds, which rounding must not take a sample out of.
    bounds: Bounds,
    greatest: f64,
    /// The most negative density, and where it was.
    least: (f64, DVec2),
}

impl<'a> Sampler<'a> {
    pub(super) fn new(shape: &Shape, steps: usize, density: Density<'a>) -> Self {
        let (bounds, precision) = (shape.tree.bounds, shape.precision());
        let least = (0.0, DVec2::ZERO);
        Self { steps, density, precision, total: None, bounds, greatest: 0.0, least }
    }

    /// The trapezoid rule's weight for a node.
    pub(super) fn weight(&self, node: usize) -> f64 {
        if node == 0 || node == self.steps { 0.5 } else { 1.0 }
    }

    /// Adds some nodes of the row whose node i is at `start + (i · pitch, 0)` from the least corner.
    pub(super) fn row(
        &mut self,
        start: DVec2,
        pitch: f64,
        nodes: Range<usize>,
        weight: f64,
    ) -> Result<()> {
        let Bounds { min: origin, max: corner } = self.bounds;
        // Sums of ρ, ρi and ρi², with i counted from the middle so that they cancel little.
        let middle = nodes.start.midpoint(nodes.end) as f64;
        let center = start + dvec2(middle * pitch, 0.0);
        let (mut mass, mut first, mut second) = (0.0, 0.0, 0.0);
        let mut i = nodes.start as f64 - middle;
        for node in nodes {
            let at = (origin + dvec2(center.x + i * pitch, center.y)).clamp(origin, corner);
            let mut density = (self.density)(at);
            if !(0.0..=f64::MAX).contains(&density) {
                self.note_negative(at, density)?;
                density = 0.0;
            }
            self.greatest = if density > self.greatest { density } else { self.greatest };
            let sample = density * self.weight(node);
            (mass, first, second) = (mass + sample, first + sample * i, second + sample * i * i);
            i += 1.0;
        }
        if mass * weight > 0.0 {
            let mean = first / mass;
            let xx = (second - first * mean) * pitch * pitch * weight;
            let second = SecondMoments { xx, yy: 0.0, xy: 0.0 };
            let row =
                Moments::anchored(origin, center + dvec2(mean * pitch, 0.0), mass * weight, second);
            self.total = Some(self.total.map_or(row, |total| total + row));
        }
        Ok(())
    }

    #[cold]
    fn note_negative(&mut self, at: DVec2, density: f64) -> Result<()> {
        if density < self.least.0 {
            self.least = (density, at);
        }
        density.is_finite().then_some(()).ok_or(Error::InvalidDensity { at, density })
    }

    pub(super) fn finish(self) -> Result<DMoments> {
        // A density that vanishes on the boundary comes out a few roundings negative there.
        let (density, at) = self.least;
        let remoteness = (self.bounds.reach() / self.bounds.size()).max_element();
        if -density > 32.0 * self.precision.epsilon() * remoteness * self.greatest {
            return Err(Error::InvalidDensity { at, density });
        }
        let mut total = self.total.ok_or(Error::NoMass)?.representable(self.precision)?;
        total.second = total.second.clamped();
        Ok(total)
    }
}
