//! From rings as they were drawn to the boundary of the region, or to what is wrong with them.
//!
//! No step constructs a point, so every decision is exact:
//!
//! 1. [`sweep`] refuses any proper crossing, and finds the winding number above each edge.
//! 2. If that fails, [`cancel_overlaps`] removes spikes and shared edges, and it runs again.
//! 3. If that fails too, or two rings nearly touch, [`weld`] makes near contacts exact, and
//!    step 2 runs again.
//! 4. Once the winding number is 0 or 1 throughout, [`stitch`] joins the edges into rings.

use alloc::vec;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::iter::successors;

use super::cancel::cancel_overlaps;
use super::clearance::is_clear;
use super::graph::{Edge, Graph, Rule};
use super::rings::{Rings, without_repeats};
use super::simple::lone_simple_ring;
use super::stitch::stitch;
use super::sweep::{Fault, Swept, sweep};
use super::tolerance::{SCALE_RATIO, Scale, Weldable};
use super::weld::{Eligible, weld};
use crate::error::{Error, Result};
use crate::math::{Points, exact_shoelace};
use crate::simd::bounding_box;

/// Bending an edge can cause a new crossing, so welding repeats. One round nearly always serves.
const ROUNDS: usize = 12;

/// The stored form of the region that `drawn` describes exactly.
///
/// Here and below, the vertices must be in the domain.
pub(crate) fn exact(drawn: Rings, rule: Rule) -> Result<Rings> {
    lone_simple_ring(drawn, rule).or_else(|drawn| Drawing::new(&drawn, rule).exact())
}

/// The stored form of the region, with gaps between rings closed, and faults welded at the first
/// of these multiples of the default tolerance that removes them.
pub(crate) fn within_rounding(
    drawn: Rings,
    rule: Rule,
    multiples: &mut dyn Iterator<Item = f64>,
) -> Result<Rings> {
    lone_simple_ring(drawn, rule).or_else(|drawn| {
        let drawing = Drawing::new(&drawn, rule);
        let mut fault = match drawing.exact() {
            // Cancelling may have changed which rings there are.
            Ok(exact) if rule == Rule::Directed && exact != drawn => {
                return Ok(close_gaps(drawing.without_gaps(&exact).unwrap_or(exact)));
            }
            Ok(exact) => return Ok(drawing.without_gaps(&exact).map_or(exact, close_gaps)),
            Err(fault) => fault,
        };
        for times in multiples {
            match drawing.welded(&drawing.default_tolerances(times), Eligible::BetweenRings, false)
            {
                Some(Ok(welded)) => return Ok(close_gaps(welded)),
                Some(Err(Error::ZeroArea)) if rule == Rule::Directed => {
                    return Err(Error::ZeroArea);
                }
                Some(Err(Error::ZeroArea)) => break,
                Some(Err(remaining)) => fault = remaining,
                None if drawing.cancelled().is_empty() => break,
                None => {}
            }
        }
        Err(fault)
    })
}

/// What is left of a valid boundary after its vertices were rounded. It may be empty.
///
/// The tolerance doubles until it serves, which at the latest is when all vertices have merged.
pub(crate) fn repaired(rounded: Rings) -> Rings {
    if rounded.len() == 0 {
        return rounded;
    }
    let empty = Rings::new(rounded.precision);
    within_rounding(rounded, Rule::Directed, &mut doubling()).unwrap_or(empty)
}

/// The stored form of the region, with whatever lies within `tolerance` welded.
pub(crate) fn within(drawn: Rings, tolerance: f64) -> Result<Rings> {
    if tolerance == 0.0 {
        return exact(drawn, Rule::Roles);
    }
    let weldable = |_: &Edge| Weldable { ring: None, tolerance, limit: tolerance };
    let weld = |rings: &Rings, rule| {
        Drawing::new(rings, rule).welded(&weldable, Eligible::Everywhere, false)
    };
    let mut boundary = match weld(&drawn, Rule::Roles) {
        Some(outcome @ (Ok(_) | Err(Error::ZeroArea))) => outcome?,
        Some(Err(fault)) => return exact(drawn, Rule::Roles).or(Err(fault)),
        None => return exact(drawn, Rule::Roles),
    };
    for _ in 0..ROUNDS {
        match weld(&boundary, Rule::Directed) {
            Some(outcome @ (Ok(_) | Err(Error::ZeroArea))) => boundary = outcome?,
            _ => break,
        }
    }
    Ok(boundary)
}

/// Welds the rings of a valid boundary to each other until constructors would leave it alone.
pub(crate) fn close_gaps(mut boundary: Rings) -> Rings {
    for _ in 0..ROUNDS {
        if has_no_gap(&boundary) {
            break;
        }
        match Drawing::new(&boundary, Rule::Directed).with_gaps_welded(&boundary) {
            Some(closed) => boundary = closed,
            None => break,
        }
    }
    boundary
}

fn has_no_gap(rings: &Rings) -> bool {
    let widest = || rings.precision.tolerance(bounding_box(&rings.vertices).magnitude());
    rings.len() < 2 || is_clear(rings, widest(), &|_| true, &[])
}

/// The boundary of the points whose winding number `is_filled`; `None` if any edges cross.
pub(crate) fn filled(drawn: &Rings, is_filled: fn(i32) -> bool) -> Option<Rings> {
    let drawing = Drawing { is_filled, ..Drawing::new(drawn, Rule::Unbounded) };
    match drawing.boundary(drawing.sweep_cancelled()) {
        Err(Error::Crossing { .. }) => None,
        filled => Some(filled.unwrap_or(Rings::new(drawn.precision))),
    }
}

/// The boundary of the points that two sets of rings both enclose, if they cross only by rounding.
pub(crate) fn covered_twice(drawn: &Rings) -> Rings {
    let drawing =
        Drawing { is_filled: |winding| winding > 1, ..Drawing::new(drawn, Rule::Unbounded) };
    let exact = || drawing.boundary(drawing.sweep_cancelled());
    let welded =
        |times| drawing.welded(&drawing.default_tolerances(times), Eligible::BetweenRings, false);
    let mut outcomes = doubling().map(|times| welded(times).unwrap_or_else(exact));
    let outcome = outcomes.find(|outcome| !matches!(outcome, Err(Error::Crossing { .. })));
    outcome.and_then(Result::ok).map_or(Rings::new(drawn.precision), close_gaps)
}

fn doubling() -> impl Iterator<Item = f64> {
    successors(Some(1.0), |times: &f64| Some(2.0 * times).filter(|times| times.is_finite()))
}

/// Rings, and the graph of their edges.
struct Drawing<'a> {
    rings: &'a Rings,
    rule: Rule,
    /// Under [`Rule::Unbounded`], the winding numbers that are in the region.
    is_filled: fn(i32) -> bool,
    graph: Graph,
    cancelled: OnceCell<Vec<Edge>>,
}

impl<'a> Drawing<'a> {
    fn new(rings: &'a Rings, rule: Rule) -> Self {
        let (graph, cancelled) = (Graph::new(rings), OnceCell::new());
        Self { rings, rule, is_filled: |_| true, graph, cancelled }
    }

    fn cancelled(&self) -> &[Edge] {
        let Self { rings, rule, ref graph, .. } = *self;
        self.cancelled.get_or_init(|| cancel_overlaps(graph, graph.edges(rings, rule), rule))
    }

    fn sweep_cancelled(&self) -> Result<Swept, Fault> {
        sweep(&self.graph, self.cancelled().to_vec(), self.rule)
    }

    fn exact(&self) -> Result<Rings> {
        // Few shapes have overlapping edges, and cancelling costs more than a sweep.
        let swept = sweep(&self.graph, self.graph.edges(self.rings, self.rule), self.rule);
        if let Ok(Swept { edges, has_junctions: false, .. }) = &swept
            && let (1, [first, ..]) = (self.rings.len(), edges.as_slice())
        {
            // One ring that does not touch itself needs no stitching.
            let mut outline =
                Rings::outline(without_repeats(&self.rings.vertices), self.rings.precision);
            outline.reverse(0..usize::from(!first.runs_as_drawn()));
            return Ok(outline);
        }
        self.boundary(swept.or_else(|_| self.sweep_cancelled()))
    }

    fn default_tolerances(&self, times: f64) -> impl Fn(&Edge) -> Weldable {
        let scales = Scale::of_each(self.rings);
        move |edge| {
            let ring = self.rings.layout().ring_of(edge.source as usize);
            scales[ring].weldable(ring as u32, self.graph.ends(edge), times)
        }
    }

    /// The boundary with its gaps closed; `None` if it has none.
    fn without_gaps(&self, exact: &Rings) -> Option<Rings> {
        if has_no_gap(self.rings) { None } else { self.with_gaps_welded(exact) }
    }

    fn with_gaps_welded(&self, exact: &Rings) -> Option<Rings> {
        let welded =
            self.welded(&self.default_tolerances(1.0), Eligible::BetweenRings, true)?.ok()?;
        // A wall or a slit that accounts for much of the area was meant, however narrow it is.
        let [before, after] =
            [exact, &welded].map(|rings| exact_shoelace(rings.iter().map(Points::from)));
        ((after - before).abs() * SCALE_RATIO <= before).then_some(welded)
    }

    /// Welds until the edges bound a region, or no more can be done; `None` if nothing moves.
    ///
    /// A ring is welded to itself only if it takes that, so that real slivers survive.
    fn welded(
        &self,
        weldable: &dyn Fn(&Edge) -> Weldable,
        mut eligible: Eligible,
        is_valid: bool,
    ) -> Option<Result<Rings>> {
        let (mut edges, mut outcome) = (self.cancelled().to_vec(), None);
        let mut seams = vec![false; self.graph.points.len()];
        for round in 0..ROUNDS {
            match weld(&self.graph, &edges, weldable, eligible, &mut seams) {
                Some(welded) => {
                    (edges, eligible) =
                        (cancel_overlaps(&self.graph, welded, self.rule), Eligible::Seams);
                    outcome = Some(self.boundary(sweep(&self.graph, edges.clone(), self.rule)));
                    if matches!(outcome, Some(Ok(_) | Err(Error::ZeroArea))) {
                        break;
                    }
                }
                None if eligible == Eligible::Everywhere || (is_valid && round == 0) => break,
                None => eligible = Eligible::Everywhere,
            }
        }
        outcome
    }

    fn boundary(&self, swept: Result<Swept, Fault>) -> Result<Rings> {
        let mut swept = swept.map_err(|fault| self.error_for(fault))?;
        if self.rule == Rule::Unbounded {
            let fill = |winding| i32::from((self.is_filled)(winding));
            for (edge, above) in swept.windings {
                let weight = &mut swept.edges[edge as usize].weight;
                *weight = fill(above) - fill(above - *weight);
            }
            swept.edges.retain(|edge| edge.weight != 0);
            swept = sweep(&self.graph, swept.edges, Rule::Directed)
                .map_err(|fault| self.error_for(fault))?;
        }
        if self.rule == Rule::Nesting {
            self.check_nesting(&swept)?;
        }
        if !swept.edges.is_empty() {
            Ok(stitch(&self.graph, swept, self.rings.precision))
        } else if self.rings.iter().all(|ring| ring.len() < 3) {
            Err(Error::TooFewVertices { found: self.rings.ring(0).len() })
        } else {
            Err(Error::ZeroArea)
        }
    }

    /// A nested ring has the region on the same side all the way round. One that overlaps another
    /// changes sides, even if it crosses only at vertices.
    fn check_nesting(&self, swept: &Swept) -> Result<()> {
        let mut sides = vec![None; self.rings.len()];
        for edge in swept.edges.iter().filter(|edge| !edge.is_shared) {
            let (filled_on_left, source) = (edge.runs_as_drawn(), edge.source as usize);
            if *sides[self.rings.layout().ring_of(source)].get_or_insert(filled_on_left)
                != filled_on_left
            {
                let at = self.graph.as_drawn(self.graph.point(edge.start));
                return Err(Error::Overlap { edge: self.rings.place(source), at });
            }
        }
        Ok(())
    }

    fn error_for(&self, Fault { edges, at, winding }: Fault) -> Error {
        let [edge, other] = edges.map(|source| self.rings.place(source as usize));
        let at = self.graph.as_drawn(at);
        match winding {
            Some(2..) => Error::Overlap { edge, at },
            Some(_) => Error::StrayHole { edge, at },
            None => Error::Crossing { first: edge.min(other), second: edge.max(other), at },
        }
    }
}
