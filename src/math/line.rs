//! A line, and exact heights above it.

use glam::DVec2;

use super::bounds::Bounds;
use super::compensated::two_sum;
use super::double_double::DoubleDouble;
use super::exact::{UNDERFLOW, sum_of_products};
use super::number::{Number, Pair, Xy};
use super::precision::{MAX_COORDINATE, Precision, power_of_two};
use crate::error::{Result, require};

/// The points whose height, (p − anchor)·(normal + tail) − offset, is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub(crate) anchor: DVec2,
    pub(crate) normal: DVec2,
    /// What rounding took from a normal that is the difference of two points.
    pub(crate) normal_tail: DVec2,
    pub(crate) offset: f64,
}

/// A height that is this share of its terms has the right sign. The terms have six roundings of ε/2
/// in all, which is under a quarter of that share.
pub(crate) const SIGN_BOUND: f64 = power_of_two(-48);

/// A height that is this share of its terms has three correct digits.
pub(crate) const THREE_DIGITS: f64 = power_of_two(-40);

/// A height keeps twelve digits if its terms are at most this many times as large.
pub(crate) const MAX_CANCELLATION: f64 = 1024.0;

impl Line {
    #[inline]
    pub(crate) fn new(anchor: DVec2, normal: DVec2, offset: f64) -> Result<Self> {
        Self { anchor, normal, normal_tail: DVec2::ZERO, offset }.checked("normal")
    }

    /// The line through two points, exactly, with its left side behind it.
    pub(crate) fn through(from: DVec2, to: DVec2) -> Result<Self> {
        require(from != to, "to", "different from `from`")?;
        let (normal, normal_tail) = two_sum(from.perp(), -to.perp());
        Self { anchor: from, normal, normal_tail, offset: 0.0 }.checked("to")
    }

    /// Refuses a useless normal, and rescales an extreme one so that heights stay in range.
    #[inline]
    pub(crate) fn checked(mut self, name: &'static str) -> Result<Self> {
        let size = self.normal.abs().max_element();
        require(self.normal.is_finite() && size > 0.0, name, "finite and not zero")?;
        if !(1.0 / MAX_COORDINATE..=MAX_COORDINATE).contains(&size) {
            self = self.scaled(-libm::ilogb(size));
        }
        self.offset = self.offset.clamp(f64::MIN, f64::MAX);
        Ok(self)
    }

    /// The line with its heights multiplied by 2 to the power `exponent`.
    #[cold]
    fn scaled(self, exponent: i32) -> Self {
        let scale = |value| libm::scalbn(value, exponent);
        let (normal, normal_tail) = (self.normal.map(scale), self.normal_tail.map(scale));
        Self { normal, normal_tail, offset: scale(self.offset), ..self }
    }

    pub(crate) fn unit_normal(&self) -> DVec2 {
        let normal = self.normal;
        if normal.length_squared() == 1.0 { normal } else { normal / normal.length() }
    }

    /// A number that grows along the line, in the direction that has its back on the left.
    pub(crate) fn position(&self, point: DVec2) -> f64 {
        let DVec2 { x, y } = self.normal;
        // One coordinate, so that no rounding can confuse two points.
        0.0 + if x.abs() > y.abs() { point.y * x.signum() } else { -point.x * y.signum() }
    }

    /// Whether an edge along the line has its interior behind the line.
    pub(crate) fn faces_out(&self, [a, b]: [DVec2; 2]) -> bool {
        self.position(a) < self.position(b)
    }

    /// `Some(true)` if a box is wholly behind the line or on it, and `Some(false)` if none of
    /// it is behind.
    pub(crate) fn holds_box(&self, bounds: Bounds) -> Option<bool> {
        let [back, front] = bounds.corners(self.normal);
        let (back, front) = (self.height(back), self.height(front));
        ((front <= 0.0) | (back >= 0.0)).then_some(front <= 0.0)
    }

    #[inline]
    pub(crate) fn flipped(&self) -> Self {
        let (normal, normal_tail) = (DVec2::ZERO - self.normal, DVec2::ZERO - self.normal_tail);
        Self { anchor: self.anchor, normal, normal_tail, offset: 0.0 - self.offset }
    }

    /// The parallel line that has this height.
    pub(crate) fn moved(&self, height: f64) -> Self {
        Self { offset: self.offset + height, ..*self }
    }

    /// The line in coordinates about `origin`, to within a rounding of its distance.
    pub(crate) fn seen_from(&self, origin: DVec2) -> Self {
        match two_sum(self.anchor, -origin) {
            (anchor, DVec2::ZERO) => Self { anchor, ..*self },
            _ => {
                Self { anchor: DVec2::ZERO, offset: -self.extended_height(origin).0.high, ..*self }
            }
        }
    }

    /// A rounded height, and the size of the terms that may have cancelled in it.
    #[cfg_attr(not(unoptimised), inline(always))]
    pub(crate) fn rounded_height<N: Number>(&self, point: Xy<N>) -> (N, N) {
        let across = (point.x - point.x.constant(self.anchor.x)) * point.x.constant(self.normal.x);
        let up = (point.y - point.x.constant(self.anchor.y)) * point.x.constant(self.normal.y);
        // `up` cancels no more than `across` and the offset add up to, so the size leaves it out.
        let terms_size = across.magnitude() + point.x.constant(self.offset.abs() + UNDERFLOW);
        (across + up - point.x.constant(self.offset), terms_size)
    }

    /// How far from the line a vertex of a box still counts as on it, in units of height.
    pub(crate) fn tolerance(&self, bounds: Bounds, precision: Precision) -> f64 {
        let (reach, normal) = (bounds.reach(), self.normal.abs());
        // An upright or level line concerns one coordinate only.
        let is_square = normal.min_element() == 0.0;
        let slanted = reach.max_element() * normal.length();
        0.5 * precision.tolerance(if is_square { reach.dot(normal) } else { slanted })
    }

    /// The height, computed exactly if it is under this share of its terms.
    #[inline]
    pub(crate) fn height_within(&self, point: DVec2, share: f64) -> f64 {
        let (height, terms_size) = self.rounded_height(Xy { x: point.x, y: point.y });
        if height.abs() >= share * terms_size { height } else { self.exact_height(point).high }
    }

    /// The height, with the exact sign.
    #[inline]
    pub(crate) fn height(&self, point: DVec2) -> f64 {
        self.height_within(point, SIGN_BOUND)
    }

    /// The height in double-double, and how many times that type's rounding it may be off by.
    pub(crate) fn extended_height(&self, point: DVec2) -> (DoubleDouble, f64) {
        self.extended_height_within(point, MAX_CANCELLATION)
    }

    /// As [`extended_height`](Self::extended_height), but exact only if its terms are `limit` times
    /// as large as it is.
    pub(crate) fn extended_height_within(&self, point: DVec2, limit: f64) -> (DoubleDouble, f64) {
        let normal = Xy::<DoubleDouble>::from(self.normal) + self.normal_tail.into();
        let terms = (Xy::from(point) - self.anchor.into()) * normal;
        let height = terms.total().x - self.offset.into();
        let condition = (terms.x.high.abs() + self.offset.abs()) / height.high.abs();
        if condition < limit { (height, condition) } else { (self.exact_height(point), 0.0) }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn exact_height(&self, point: DVec2) -> DoubleDouble {
        if !point.is_finite() {
            return f64::NAN.into();
        }
        // Vertices often lie on an upright or level line, and often are the anchor.
        if self.offset == 0.0 && (point.cmpeq(self.anchor) | self.normal.cmpeq(DVec2::ZERO)).all() {
            return DoubleDouble::default();
        }
        let terms = |n: DVec2| {
            [(point.x, n.x), (point.y, n.y), (-self.anchor.x, n.x), (-self.anchor.y, n.y)]
        };
        let terms = terms(self.normal).into_iter().chain(terms(self.normal_tail));
        sum_of_products(&mut terms.chain([(-self.offset, 1.0)]))
    }
}
