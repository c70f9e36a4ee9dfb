//! Sums of products with no rounding, and the geometric predicates that rest on them.

use core::cmp::Ordering;

use glam::{DAffine2, DVec2};

use super::compensated::two_sum;
use super::double_double::DoubleDouble;
use super::points::Points;
use super::precision::power_of_two;
use crate::error::{Error, Result, require};

const DIGIT_BITS: usize = 32;
/// The exponent of the smallest product of two `f64`.
const LEAST_EXPONENT: i32 = -2 * 1074;
/// Enough digits for the largest product, and for carries out of it.
const DIGITS: usize = 136;

/// Σ a·b to double-double precision and with the exact sign, for any finite factors.
///
/// The sum is kept in one long fixed-point number (Kulisch's accumulator), so that neither cancellation nor
/// underflow can touch it. It has room for 2³⁰ terms.
pub(crate) fn sum_of_products(terms: &mut dyn Iterator<Item = (f64, f64)>) -> DoubleDouble {
    let mut digits = [0i64; DIGITS];
    let (mut lowest, mut end) = (DIGITS, 0);
    for (a, b) in terms {
        if a == 0.0 || b == 0.0 {
            continue;
        }
        let ((a_mantissa, a_shift), (b_mantissa, b_shift)) = (decode(a), decode(b));
        let sign = if (a < 0.0) == (b < 0.0) { 1 } else { -1 };
        let product = a_mantissa * b_mantissa;
        let (first, shift) = ((a_shift + b_shift) / DIGIT_BITS, (a_shift + b_shift) % DIGIT_BITS);
        digits[first] += sign * i64::from((product as u32) << shift);
        let mut rest = product >> (DIGIT_BITS - shift);
        for digit in &mut digits[first + 1..first + 5] {
            *digit += sign * i64::from(rest as u32);
            rest >>= DIGIT_BITS;
        }
        (lowest, end) = (lowest.min(first), end.max(first + 6));
    }

    // With balanced digits, the leading one gives the sign and the others cannot cancel it.
    let (mut carry, mut leading) = (0, None);
    for (index, digit) in digits.iter_mut().enumerate().take(end).skip(lowest) {
        let total = *digit + carry;
        *digit = i64::from(total as i32);
        carry = (total - *digit) >> DIGIT_BITS;
        if *digit != 0 {
            leading = Some(index);
        }
    }
    let Some(leading) = leading else {
        return DoubleDouble::default();
    };
    let (mut value, mut unit) = (DoubleDouble::default(), 1.0);
    for &digit in digits[..=leading].iter().rev().take(5) {
        value = value + (digit as f64 * unit).into();
        unit *= power_of_two(-32);
    }
    let exponent = (leading * DIGIT_BITS) as i32 + LEAST_EXPONENT;
    let smallest = f64::from_bits(1);
    DoubleDouble {
        high: libm::scalbn(value.high, exponent).abs().max(smallest).copysign(value.high),
        low: libm::scalbn(value.low, exponent),
    }
}

/// The integer and the shift for which |value| = integer · 2^(shift − 1074).
fn decode(value: f64) -> (u128, usize) {
    let bits = value.abs().to_bits();
    let shift = (bits >> 52).saturating_sub(1);
    (u128::from(bits - (shift << 52)), shift as usize)
}

/// Below this, a product's error term, 2⁻¹⁰⁶ of it, may have underflowed.
pub(crate) const UNDERFLOW: f64 = power_of_two(-900);

/// Positive if `c` is left of the line from `a` to `b`, negative if right, zero if on it. Exact.
#[inline]
pub(crate) fn orient(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let coord = |p: DVec2| robust::Coord { x: p.x, y: p.y };
    let area = robust::orient2d(coord(a), coord(b), coord(c));
    // Shewchuk's predicate (1997) is exact unless its products underflow, which takes a minute coordinate.
    let minute = |value: f64| value != 0.0 && value.abs() < power_of_two(-400);
    if area.abs() > UNDERFLOW || ![a, b, c].iter().any(|p| minute(p.x) || minute(p.y)) {
        area
    } else {
        sum_of_crosses([(a, b), (b, c), (c, a)])
    }
}

/// (b − a) × (d − c), with the exact sign: positive if the second segment points to the left.
pub(crate) fn turn([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> f64 {
    let (first, second) = (b - a, d - c);
    let (left, right) = (first.x * second.y, first.y * second.x);
    // Each product has three roundings of ε/2, and they are nearly equal where it matters.
    if (left - right).abs() > 4.0 * f64::EPSILON * left.abs() + UNDERFLOW {
        left - right
    } else if (first.x == 0.0 || second.y == 0.0) && (first.y == 0.0 || second.x == 0.0) {
        0.0
    } else if two_sum(b, -a).1 == DVec2::ZERO && two_sum(d, -c).1 == DVec2::ZERO {
        orient(first, second, DVec2::ZERO)
    } else {
        sum_of_crosses([(b, d), (c, b), (d, a), (a, c)])
    }
}

/// The determinant of a usable transform, with the exact sign and all its digits.
pub(crate) fn determinant(transform: DAffine2) -> Result<f64> {
    require(transform.is_finite(), "transform", "finite")?;
    let [a, b, c, d] = transform.matrix2.to_cols_array();
    let rounded = a * d - b * c;
    if rounded.abs() > 0.25 * (a * d).abs() {
        return Ok(rounded);
    }
    let exact = sum_of_products(&mut [(a, d), (-b, c)].into_iter()).high;
    (exact != 0.0).then_some(exact).ok_or(Error::SingularTransform)
}

/// Twice the signed area of some rings, with the exact sign; NaN if a vertex is not finite.
#[cold]
pub(crate) fn exact_shoelace<'a>(rings: impl Iterator<Item = Points<'a>> + Clone) -> f64 {
    if !rings.clone().flat_map(Points::iter).all(DVec2::is_finite) {
        return f64::NAN;
    }
    sum_of_crosses(rings.flat_map(Points::edges).map(|[a, b]| (a, b)))
}

fn sum_of_crosses(pairs: impl IntoIterator<Item = (DVec2, DVec2)>) -> f64 {
    sum_of_products(&mut pairs.into_iter().flat_map(|(a, b)| [(a.x, b.y), (-a.y, b.x)])).high
}

/// How a predicate's value compares with zero.
pub(crate) fn sign(value: f64) -> Ordering {
    (value > 0.0).cmp(&(value < 0.0))
}

/// An integer that orders as the number does, with both zeros alike.
///
/// All that `sort_by_cached_key` sorts by such keys shares one copy of the sort.
pub(crate) fn total_order(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    bits ^ (((bits as i64 >> 63) as u64) | 1 << 63)
}

/// A key that orders points by x, then y.
pub(crate) fn sweep_key(point: DVec2) -> (u64, u64) {
    (total_order(point.x), total_order(point.y))
}
