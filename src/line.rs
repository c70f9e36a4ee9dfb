//! Heights above a line, and the points where edges cross it.

use glam::DVec2;

use crate::crossings::Divide;
use crate::error::{Error, require};
use crate::exact;
use crate::kernel::{Double, MAX_LOSS, Number, Real, Xy, two_sum};
use crate::vertex::{MAX_COORDINATE, power_of_two};

/// The points whose height, (p − anchor)·(normal + tail) − offset, is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub(crate) anchor: DVec2,
    pub(crate) normal: DVec2,
    /// What rounding took from a normal that is the difference of two points.
    pub(crate) normal_tail: DVec2,
    pub(crate) offset: f64,
}

/// A height is wrong by less than a quarter of this share of its blur, plus a few roundings.
const DOUBT: f64 = power_of_two(-48);

impl Line {
    #[inline]
    pub(crate) fn new(anchor: DVec2, normal: DVec2, offset: f64) -> Result<Self, Error> {
        Self { anchor, normal, normal_tail: DVec2::ZERO, offset }.checked("normal")
    }

    /// The line through two points, exactly, with its left side behind it.
    #[inline]
    pub(crate) fn through(from: DVec2, to: DVec2) -> Result<Self, Error> {
        require(from != to, "to", "different from `from`")?;
        let (normal, normal_tail) = two_sum(from.perp(), -to.perp());
        Self { anchor: from, normal, normal_tail, offset: 0.0 }.checked("to")
    }

    /// Refuses a useless normal, and rescales an extreme one so that heights stay in range.
    #[inline]
    pub(crate) fn checked(mut self, name: &'static str) -> Result<Self, Error> {
        let size = self.normal.abs().max_element();
        require(self.normal.is_finite() && size > 0.0, name, "finite and not zero")?;
        if !(1.0 / MAX_COORDINATE..=MAX_COORDINATE).contains(&size) {
            let scale = |value| libm::scalbn(value, -libm::ilogb(size));
            (self.normal, self.normal_tail) = (self.normal.map(scale), self.normal_tail.map(scale));
            self.offset = scale(self.offset);
        }
        self.offset = self.offset.clamp(f64::MIN, f64::MAX);
        Ok(self)
    }

    /// A number that grows along the line, in the direction that has its back on the left.
    #[inline]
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
    #[inline]
    pub(crate) fn holds_box(&self, [least, greatest]: [DVec2; 2]) -> Option<bool> {
        let rising = self.normal.cmpgt(DVec2::ZERO);
        let front = self.height(DVec2::select(rising, greatest, least));
        let back = self.height(DVec2::select(rising, least, greatest));
        ((front <= 0.0) | (back >= 0.0)).then_some(front <= 0.0)
    }

    #[inline(always)]
    pub(crate) fn flipped(&self) -> Self {
        let (normal, normal_tail) = (DVec2::ZERO - self.normal, DVec2::ZERO - self.normal_tail);
        Self { anchor: self.anchor, normal, normal_tail, offset: 0.0 - self.offset }
    }

    /// A rounded height, and its blur: the size of the terms that may have cancelled in it.
    #[inline(always)]
    fn blurred_height<N: Number>(&self, point: Xy<N>) -> (N, N) {
        let across = (point.x - point.x.constant(self.anchor.x)) * point.x.constant(self.normal.x);
        let up = (point.y - point.x.constant(self.anchor.y)) * point.x.constant(self.normal.y);
        // `up` can cancel no more than the other two bring, so it needs no place in the blur.
        let blur = across.magnitude() + point.x.constant(self.offset.abs());
        (across + up - point.x.constant(self.offset), blur)
    }

    /// The height with at most this share of blur, computed exactly if need be, and its blur.
    #[inline(always)]
    fn height_within(&self, point: DVec2, share: f64) -> (f64, f64) {
        let (height, blur) = self.blurred_height::<f64>(point.into());
        if height.abs() >= share * blur {
            (height, blur)
        } else {
            (self.exact_height(point).high, 0.0)
        }
    }

    /// The height, with the exact sign.
    #[inline(always)]
    pub(crate) fn height(&self, point: DVec2) -> f64 {
        self.height_within(point, DOUBT).0
    }

    /// The height to twelve digits.
    #[inline]
    pub(crate) fn accurate_height(&self, point: DVec2) -> f64 {
        self.height_within(point, 1.0 / MAX_LOSS).0
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn exact_height(&self, point: DVec2) -> Double {
        if !point.is_finite() {
            return f64::NAN.into();
        }
        let terms = |n: DVec2| {
            [(point.x, n.x), (point.y, n.y), (-self.anchor.x, n.x), (-self.anchor.y, n.y)]
        };
        let terms = terms(self.normal).into_iter().chain(terms(self.normal_tail));
        exact::sum_of_products(terms.chain([(-self.offset, 1.0)]))
    }

    /// Where an edge meets the line, which it must. The result does not depend on the
    /// direction of the edge or of the normal, so both sides of a cut share it.
    #[inline(always)]
    pub(crate) fn cut<N: Real>(&self, [a, b]: [DVec2; 2]) -> Cut<N> {
        if N::EXTENDED {
            let heights = [self.exact_height(a), self.exact_height(b)];
            Cut::new([a, b], heights.map(N::from_double), 0.0)
        } else {
            let (from, to) = (self.height_within(a, DOUBT), self.height_within(b, DOUBT));
            Cut::new([a, b], [from.0.into(), to.0.into()], from.1.larger(to.1))
        }
    }

    /// The point where an edge meets the line, to a few roundings of the edge's coordinates.
    #[inline(always)]
    pub(crate) fn cut_point(&self, edge: [DVec2; 2]) -> DVec2 {
        let cut = self.cut::<f64>(edge);
        let mut point = cut.from(DVec2::ZERO).rounded();
        // A distant anchor blurs the heights by more than the point's own rounding.
        let scale = (cut.near.abs() + (cut.far - cut.near).abs()).dot(self.normal.abs());
        if !(cut.blur <= 8.0 * scale && scale < f64::MAX) {
            point = self.careful_cut_point(edge);
        }
        // An upright or level line is met exactly.
        if self.normal.x == 0.0 {
            point.y = self.anchor.y + self.offset / self.normal.y;
        } else if self.normal.y == 0.0 {
            point.x = self.anchor.x + self.offset / self.normal.x;
        }
        if cut.share == 0.0 { cut.near } else { point }
    }

    #[cold]
    #[inline(never)]
    fn careful_cut_point(&self, edge: [DVec2; 2]) -> DVec2 {
        let heights = edge.map(|end| self.exact_height(end).high.clamp(-1e307, 1e307));
        let Cut { near, far, share, .. } = Cut::new(edge, heights, 0.0);
        // In halves, so that no finite edge overflows.
        near + (0.5 * far - 0.5 * near) * (2.0 * share)
    }
}

/// Inside is strictly behind the line. So is NaN, which then spoils the sums and is refused.
impl Divide for Line {
    #[inline(always)]
    fn estimate<N: Number>(&self, point: Xy<N>) -> (N, N) {
        let (height, blur) = self.blurred_height(point);
        (height, blur * blur.constant(DOUBT))
    }

    #[inline]
    fn is_inside(&self, point: DVec2) -> bool {
        let height = self.height(point);
        height < 0.0 || height.is_nan()
    }
}

/// A point on an edge, not yet rounded: `near + share · (far − near)`.
pub(crate) struct Cut<N> {
    near: DVec2,
    far: DVec2,
    /// At most a half.
    share: N,
    /// The point's height is wrong by about this times 2⁻⁵³.
    pub(crate) blur: f64,
}

impl<N: Real> Cut<N> {
    #[inline(always)]
    fn new([a, b]: [DVec2; 2], [from, to]: [N; 2], blur: f64) -> Self {
        let (above_a, above_b) = (from.rounded().abs(), to.rounded().abs());
        let mut a_is_near = above_a < above_b;
        if above_a == above_b {
            a_is_near = (a.x, a.y) < (b.x, b.y);
        }
        let pick = |a, b| core::hint::select_unpredictable(a_is_near, a, b);
        let (near, far) = (pick(&a, &b), pick(&b, &a));
        let (low, high) = core::hint::select_unpredictable(a_is_near, (from, to), (to, from));
        Self { near: *near, far: *far, share: low / (low - high), blur }
    }

    /// The point, relative to `origin`.
    #[inline(always)]
    pub(crate) fn from(&self, origin: DVec2) -> Xy<N> {
        Xy::between(origin, self.near) + Xy::between(self.near, self.far) * self.share
    }
}
