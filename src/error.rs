//! What can go wrong, and where.

use core::fmt;

use glam::DVec2;

/// Why a call refused. Each message names the cause, the place and a remedy.
///
/// ```
/// use planimeter::{Error, Polygon};
///
/// let bow_tie = Polygon::new([[0., 0.], [2., 2.], [2., 0.], [0., 2.]]);
/// let Err(Error::Crossing { first, second, at }) = bow_tie else { panic!() };
/// assert_eq!((first.index, second.index, at.to_array()), (0, 2, [1., 1.]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No ring has three vertices.
    #[error("ring 0 has {found} vertices; give at least 3")]
    TooFewVertices {
        /// How many the first ring has.
        found: usize,
    },
    /// The input goes on past the limit.
    #[error("more than {limit} vertices or rings; split or simplify the shape")]
    TooManyVertices {
        /// The most that are accepted.
        limit: usize,
    },
    /// A coordinate is NaN or infinite.
    #[error("vertex {vertex} is NaN or infinite; remove it or fix its source")]
    NonFinite {
        /// The vertex.
        vertex: Place,
    },
    /// A coordinate is beyond ±2¹⁰⁰.
    #[error("vertex {vertex} is beyond ±2^100; use larger units")]
    OutOfRange {
        /// The vertex.
        vertex: Place,
    },
    /// The extent is under 2⁻¹⁰⁰, or a result overflows or vanishes in the precision used.
    #[error("a result is too large or too small for this precision; change units, or use f64")]
    Unrepresentable,
    /// Nothing is enclosed.
    #[error("the area is zero: ring 0 lies on a line or retraces itself, or holes cover it")]
    ZeroArea,
    /// The shape is so thin that even double-double arithmetic cannot keep the promised digits.
    #[error("the shape is too thin for its length to be measured to 12 digits; widen or drop it")]
    TooThin,
    /// The coordinates would be too coarse for the shape.
    #[error("rounding would change the shape; move it nearer the origin, or keep it in f64")]
    Distorted,
    /// Two edges cross.
    #[error(
        "edge {first} crosses edge {second} at {at}; reorder the vertices, use \
         `Polygon::welded` if they were meant to touch, or resolve the crossing with `Polygon::from_crossing_rings` (feature `overlay`)"
    )]
    Crossing {
        /// The edge that was given first.
        first: Place,
        /// The other edge.
        second: Place,
        /// Where they meet, rounded.
        at: DVec2,
    },
    /// Some area is covered twice.
    #[error(
        "rings overlap beside edge {edge} at {at}; mark one as a hole, use \
         `Polygon::welded` if they were meant to touch, or merge them with `Polygon::union` (feature `overlay`)"
    )]
    Overlap {
        /// An edge of the overlap.
        edge: Place,
        /// A vertex of the overlap, on that edge.
        at: DVec2,
    },
    /// A hole removes area that is not there.
    #[error(
        "a hole is outside its outline or over another hole, beside edge {edge} at {at}; \
         move it, make it a part, or use `Polygon::welded` if they were meant to touch"
    )]
    StrayHole {
        /// An edge of the missing area.
        edge: Place,
        /// A vertex of the missing area, on that edge.
        at: DVec2,
    },
    /// A corner's arc does not fit.
    #[error("the radius at corner {corner} does not fit; make it or a neighbour's smaller")]
    FilletTooLarge {
        /// The corner, numbered as the caller gave it.
        corner: usize,
    },
    /// Two parts of a composite section cover the same area.
    #[error(
        "part {part} overlaps another at {at}; take one from the other, as a hole or by `Polygon::difference`"
    )]
    PartsOverlap {
        /// One of the two, numbered as the caller gave it.
        part: usize,
        /// A point of the overlap.
        at: DVec2,
    },
    /// An argument is outside its documented range.
    #[error("`{name}` must be {expected}")]
    InvalidArgument {
        /// The argument.
        name: &'static str,
        /// What it has to be.
        expected: &'static str,
    },
    /// A transform flattens the plane.
    #[error("the transform is singular; give it a non-zero scale on both axes")]
    SingularTransform,
    /// Some figures, or what is left of a subtraction, belong to no region.
    #[error(
        "no measurable region has these moments; check the figures, or subtract only a proper part"
    )]
    ImpossibleMoments,
    /// A window is concave, holed or in several parts.
    #[error("the window is not convex; clip to its convex pieces one at a time")]
    NotConvex,
    /// A wave doubles back.
    #[error("wave point {index} is out of order; sort the points by x")]
    UnorderedWave {
        /// The first point that turns back in x.
        index: usize,
    },
    /// The area to keep is negative, NaN or more than the polygon has.
    #[error("cannot keep an area of {area}; ask for between 0 and {whole}")]
    AreaOutOfRange {
        /// The area asked for.
        area: f64,
        /// The polygon's area.
        whole: f64,
    },
    /// A quadrature's step count is zero, or would take too long.
    #[error("{steps} steps is out of range; use between 1 and {limit} for this shape")]
    StepsOutOfRange {
        /// The count asked for.
        steps: usize,
        /// The largest count accepted.
        limit: usize,
    },
    /// A density function returned a negative or non-finite value.
    #[error(
        "the density at {at} is {density:e}; keep it finite and not negative, on the boundary too"
    )]
    InvalidDensity {
        /// The point sampled.
        at: DVec2,
        /// The value returned.
        density: f64,
    },
    /// A quadrature's samples found no mass.
    #[error("no sample has any mass; use more steps, or a density that is positive somewhere")]
    NoMass,
    /// A body has to displace more than its own area.
    #[error(
        "the body sinks: it must displace {displaced_area} but its area is {whole}; \
         lighten it, or enlarge the hull"
    )]
    Sinks {
        /// The area that would carry its weight.
        displaced_area: f64,
        /// The hull's area.
        whole: f64,
    },
    /// The search for floating attitudes has used up its allowance of work.
    #[error("the attitudes of so thin and round a shell cannot be told apart; thicken its walls")]
    SearchExhausted,
    /// A pendulum hangs from its own centroid.
    #[error("the pivot is at the centroid, so nothing swings; move the pivot")]
    PivotAtCentroid,
    /// A site is removed from a lattice cell that has none.
    #[error("the cell is empty; remove only sites that were added to it")]
    EmptyCell,
    /// A periodic cell would span half its box or more.
    #[error(
        "the cell would span half the box along axis {axis}; reject the move, or use a larger box"
    )]
    CellTooLong {
        /// 0 for x, 1 for y and 2 for z.
        axis: usize,
    },
    /// A lattice cell would have too many sites.
    #[error("a cell holds at most {limit} sites; split it, or use a coarser lattice")]
    CellOverflow {
        /// The most that a cell holds.
        limit: u32,
    },
}

/// A vertex, or the edge that starts at it, numbered as the caller gave it.
///
/// Repeated vertices and empty rings count, so the numbers index the caller's own lists.
///
/// ```
/// use planimeter::{Error, Place, Polygon};
///
/// let outline = [[0., 0.], [9., 0.], [0., 9.]];
/// let hole = [[1., 1.], [2., 1.], [1., f64::NAN]];
/// let vertex = Place { part: 0, ring: 1, index: 2 };
/// assert_eq!(Polygon::with_holes(outline, [hole]), Err(Error::NonFinite { vertex }));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The part, for constructors that take parts; otherwise 0.
    pub part: usize,
    /// The ring within the part: 0 is the outline, and the holes follow.
    pub ring: usize,
    /// The vertex within the ring.
    pub index: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of ring {}", self.index, self.ring)?;
        if self.part > 0 {
            write!(f, " of part {}", self.part)?;
        }
        Ok(())
    }
}

/// What calls inside the crate return.
pub(crate) type Result<T, E = Error> = core::result::Result<T, E>;

/// Refuses the argument `name` unless the condition holds.
#[inline]
pub(crate) fn require(holds: bool, name: &'static str, expected: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::InvalidArgument { name, expected }) }
}
