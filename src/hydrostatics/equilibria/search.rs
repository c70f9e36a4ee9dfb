//! Finds every zero of the righting arm, by halving ranges of heel until each is settled.
//!
//! With θ the heel, BG′ = GZ and GZ′ = BM − BG, so GZ″ = BM′ − GZ. A range is settled when one
//! of two bounds shows that it holds no zero, one zero, or nothing but rounding error:
//!
//! - BM ≥ 0, so GZ falls no faster than BG. This holds even where BM jumps.
//! - A bound M on |GZ″| keeps GZ within M·δ²/8 of its secant, and GZ′ within M·δ/2 of its slope.

use alloc::vec::Vec;
use core::f64::consts::{FRAC_PI_2, PI};

use super::flotation::{Flotation, Sample, Scope};
use crate::error::{Error, Result};
use crate::hydrostatics::statics::Loaded;
use crate::math::{Probe, find_root};
use crate::polygon::Shape;

/// Halvings of a quarter turn, down to about 1e-12 rad.
const MAX_DEPTH: u32 = 40;

/// An arm this many times its error has a sure sign, and stays clear of a neighbour that has none.
const SURE: f64 = 3.0;

/// A heel at which the arm is zero.
pub(super) struct Zero {
    pub(super) sample: Sample,
    /// Whether the arm is negative before it and positive after it.
    pub(super) rising: bool,
}

/// Every zero, with a heel in [−π, π].
pub(super) fn zeros(hull: &Shape, loaded: &Loaded) -> Result<Vec<Zero>> {
    let (flotation, scope) = Flotation::new(hull, loaded);
    let quarters =
        [-FRAC_PI_2, 0.0, FRAC_PI_2, PI].map(|heel| flotation.sample(&scope, heel, None));
    // Round hulls take a few dozen halvings a vertex at most. Shells with very thin walls need
    // more, since the bounds on their inner and outer edges do not cancel.
    let allowance = (1 << 21) + 256 * hull.tree.vertices().len() as u64;
    let mut search = Search { flotation, found: Zeros::default(), allowance };
    let mut start = Sample { heel: -PI, ..quarters[3] };
    for end in quarters {
        search.halve(&scope, &start, &end, 1)?;
        search.found.record(&end, Rank::Quarter);
        start = end;
    }
    Ok(search.found.finish(quarters[1]))
}

struct Search<'a> {
    flotation: Flotation<'a>,
    found: Zeros,
    /// Halvings left.
    allowance: u64,
}

impl Search<'_> {
    /// Records, in order, the samples strictly between two.
    fn halve(&mut self, wider: &Scope, start: &Sample, end: &Sample, depth: u32) -> Result<()> {
        self.allowance = self.allowance.checked_sub(1).ok_or(Error::SearchExhausted)?;
        let (turn, stacked) = (0.5 * (end.heel - start.heel), self.flotation.edges.len());
        let middle = self.flotation.sample(wider, start.heel + turn, Some(start));
        let halves = [[start, &middle], [&middle, end]];
        let easy = halves.map(|[a, b]| depth == MAX_DEPTH || is_settled_by_rise(a, b));
        let (scope, bend) = match easy {
            [true, true] => (*wider, 0.0),
            _ => self.flotation.restrict(wider, &middle, turn),
        };
        for (half, [a, b]) in halves.into_iter().enumerate() {
            if !easy[half] && !is_settled_by_bend(a, b, bend) {
                self.halve(&scope, a, b, depth + 1)?;
            } else if (a.arm < 0.0) != (b.arm < 0.0) {
                self.found.offer(Rank::Polished, &self.polish(&scope, *a, *b));
            }
            if half == 0 {
                self.found.record(&middle, if depth == 1 { Rank::Eighth } else { Rank::Passing });
            }
        }
        self.flotation.edges.truncate(stacked);
        Ok(())
    }

    /// The zero between two samples of opposite sign, by Newton's method within a bracket.
    fn polish(&self, scope: &Scope, start: Sample, end: Sample) -> Sample {
        let mut best = if start.arm.abs() < end.arm.abs() { start } else { end };
        let newton = |sample: &Sample| sample.heel - sample.arm / sample.metacentric_height;
        if !is_within_error(&best) {
            // Heels near π are 4e-16 apart.
            _ = find_root([start.heel, end.heel], newton(&best), 1e-15, |heel| {
                best = self.flotation.sample(scope, heel, Some(&best));
                match (is_within_error(&best), (best.arm < 0.0) == (start.arm < 0.0)) {
                    (true, _) => Probe::Found(()),
                    (_, true) => Probe::Above(heel, newton(&best)),
                    (_, false) => Probe::Below(heel, newton(&best)),
                }
            });
        }
        // The error is a cautious estimate, so one more step can gain a digit.
        let heel = newton(&best);
        let worthwhile = start.heel < heel && heel < end.heel && (heel - best.heel).abs() > 1e-14;
        let last = worthwhile.then(|| self.flotation.sample(scope, heel, Some(&best)));
        last.filter(is_within_error).unwrap_or(best)
    }
}

fn is_within_error(sample: &Sample) -> bool {
    sample.arm.abs() <= sample.error
}

fn is_settled_by_rise(a: &Sample, b: &Sample) -> bool {
    // BG″ ≥ −BG, so within an eighth of a turn BG is under 1.1 times its larger end, or zero.
    let fall = 1.1 * a.rise.max(b.rise).max(0.0) * (b.heel - a.heel);
    fall <= a.error.min(b.error) || a.arm.max(-b.arm) > fall + a.error.max(b.error)
}

/// `bend` bounds |BM′|.
fn is_settled_by_bend(a: &Sample, b: &Sample, bend: f64) -> bool {
    let (eighth, error) = (0.125 * (b.heel - a.heel) * (b.heel - a.heel), a.error.max(b.error));
    let sag = (bend + a.arm.abs().max(b.arm.abs())) * eighth / (1.0 - eighth);
    let monotonic = (b.arm - a.arm).abs() > 4.0 * sag + 2.0 * error;
    let clear = a.arm.min(b.arm).max(-a.arm.max(b.arm)) > sag + error;
    monotonic || clear || sag <= a.error.min(b.error)
}

/// A sample is quiet if its arm is within its error of zero. Of several, the best stands for
/// their zero, and these ranks are best first. Round fractions of a turn
/// lead, since that is exactly where a symmetric hull has its zeros.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rank {
    Quarter,
    Eighth,
    Polished,
    Passing,
}

/// Turns samples, taken in order round the circle, into zeros.
///
/// All the quiet samples between two with a sure sign are one zero, so rounding makes no extras.
#[derive(Default)]
struct Zeros {
    zeros: Vec<Zero>,
    /// Whether the last sure sample was positive.
    positive: Option<bool>,
    /// The best quiet sample since then.
    quiet: Option<(Rank, Sample)>,
    /// The first sure sign, and the best quiet sample before it.
    opening: (bool, Option<(Rank, Sample)>),
}

impl Zeros {
    fn record(&mut self, sample: &Sample, rank: Rank) {
        if is_within_error(sample) {
            self.offer(rank, sample);
        } else if sample.arm.abs() > SURE * sample.error {
            self.close(sample.arm > 0.0);
        }
    }

    fn offer(&mut self, rank: Rank, sample: &Sample) {
        if self.quiet.as_ref().is_none_or(|&(best, _)| rank < best) {
            self.quiet = Some((rank, *sample));
        }
    }

    fn close(&mut self, positive: bool) {
        match (self.positive.replace(positive), self.quiet.take()) {
            (None, quiet) => self.opening = (positive, quiet),
            (Some(before), Some((_, sample))) => {
                self.zeros.push(Zero { sample, rising: !before && positive });
            }
            (Some(_), None) => {}
        }
    }

    fn finish(mut self, upright: Sample) -> Vec<Zero> {
        if self.positive.is_none() {
            return alloc::vec![Zero { sample: upright, rising: false }];
        }
        let (positive, quiet) = self.opening;
        if let Some((rank, sample)) = quiet {
            self.offer(rank, &sample);
        }
        self.close(positive);
        self.zeros
    }
}
