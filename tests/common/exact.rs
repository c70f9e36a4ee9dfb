//! The oracle: textbook sums about the origin, in integers that never round.

use approx::assert_abs_diff_eq;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Float, Signed, ToPrimitive, Zero};
use planimeter::glam::{DVec2, dvec2};
use planimeter::{Moments, Polygon, Vertex};

use super::{is_single, wide};

/// Binary places. Inputs are exact, and cut points are good to this many.
const PLACES: i32 = 1100;

type Point = [BigInt; 2];

fn fixed(point: DVec2) -> Point {
    point.to_array().map(|value| {
        let (mantissa, exponent, sign) = value.integer_decode();
        (BigInt::from(mantissa) * sign) << (PLACES + i32::from(exponent))
    })
}

fn ratio(numerator: BigInt, denominator: BigInt, dimension: i32) -> f64 {
    let (numerator, denominator) = (numerator * denominator.signum(), denominator.abs());
    BigRational::new_raw(numerator, denominator << (PLACES * dimension)).to_f64().unwrap()
}

#[derive(Clone, Debug)]
pub struct Line {
    point: Point,
    normal: Point,
}

impl Line {
    pub fn new(point: DVec2, normal: DVec2) -> Self {
        Self { point: fixed(point), normal: fixed(normal) }
    }

    pub fn through(from: DVec2, to: DVec2) -> Self {
        let (from, to) = (fixed(from), fixed(to));
        Self { normal: [&to[1] - &from[1], &from[0] - &to[0]], point: from }
    }

    fn height(&self, [x, y]: &Point) -> BigInt {
        (x - &self.point[0]) * &self.normal[0] + (y - &self.point[1]) * &self.normal[1]
    }

    pub fn side(&self, point: DVec2) -> std::cmp::Ordering {
        self.height(&fixed(point)).cmp(&BigInt::ZERO)
    }
}

/// Rings in exact coordinates.
pub struct Shape(Vec<Vec<Point>>);

impl Shape {
    pub fn of<V: Vertex>(polygon: &Polygon<V>) -> Self {
        Self::from_rings(polygon.rings())
    }

    pub fn from_rings<'a, V: Vertex>(rings: impl IntoIterator<Item = &'a [V]>) -> Self {
        Self(rings.into_iter().map(|ring| ring.iter().map(|&v| fixed(wide(v))).collect()).collect())
    }

    pub fn clipped(&self, line: &Line) -> Self {
        let clip = |ring: &Vec<Point>| {
            let mut kept = Vec::new();
            for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let (from, to) = (line.height(a), line.height(b));
                if !from.is_positive() {
                    kept.push(a.clone());
                }
                if (&from * &to).is_negative() {
                    kept.push([0, 1].map(|i| (&b[i] * &from - &a[i] * &to) / (&from - &to)));
                }
            }
            kept
        };
        Self(self.0.iter().map(clip).collect())
    }

    /// ∫ (x − cx)ᵖ (y − cy)ᵠ dA, as ∮ xᵖ⁺¹ yᵠ dy / (p + 1) with each edge's powers multiplied out.
    pub fn central_moment(&self, p: usize, q: usize) -> f64 {
        // Dropping the zeros that all coordinates end in keeps the powers short.
        let zeros =
            self.0.iter().flatten().flatten().filter_map(BigInt::trailing_zeros).min().unwrap();
        let rings: Vec<Vec<Point>> = self
            .0
            .iter()
            .map(|ring| ring.iter().map(|point| point.clone().map(|v| v >> zeros)).collect())
            .collect();
        // Each integral is `whole` times too large, which makes it an integer.
        let whole: BigInt = (1..=p.max(2) + q + 2).map(BigInt::from).product::<BigInt>().pow(2);
        let integral = |p: usize, q: usize, place: &dyn Fn(&Point) -> Point| -> BigInt {
            let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
            let edge = |(a, b)| {
                let (a, b) = (place(a), place(b));
                let mut powers = vec![&b[1] - &a[1]];
                for axis in [vec![0; p + 1], vec![1; q]].concat() {
                    let (low, high) = (
                        powers.iter().map(|c| c * &a[axis]),
                        powers.iter().map(|c| c * (&b[axis] - &a[axis])),
                    );
                    powers = low
                        .chain([BigInt::ZERO])
                        .zip([BigInt::ZERO].into_iter().chain(high))
                        .map(|(a, b)| a + b)
                        .collect();
                }
                powers
                    .into_iter()
                    .zip(1..)
                    .map(|(c, k): (_, usize)| c * (&whole / (k * (p + 1))))
                    .sum::<BigInt>()
            };
            edges.map(edge).sum()
        };
        let [area, x, y] = [(0, 0), (1, 0), (0, 1)].map(|(p, q)| integral(p, q, &Point::clone));
        let moment = integral(p, q, &|[a, b]| [a * &area - &x, b * &area - &y]);
        let dimension = (p + q + 2) as u32;
        ratio(
            moment << (zeros * u64::from(dimension)),
            &whole * area.pow(dimension),
            dimension as i32,
        )
    }

    /// The signed figures, each rounded once; `None` if there is no area.
    pub fn figures(&self) -> Option<Figures> {
        let [mut area, mut x, mut y, mut xx, mut yy, mut xy] = [BigInt::ZERO; 6];
        for ring in &self.0 {
            for ([ax, ay], [bx, by]) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let cross = ax * by - ay * bx;
                x += (ax + bx) * &cross;
                y += (ay + by) * &cross;
                xx += (ax * ax + ax * bx + bx * bx) * &cross;
                yy += (ay * ay + ay * by + by * by) * &cross;
                xy += (2 * (ax * ay + bx * by) + ax * by + bx * ay) * &cross;
                area += cross;
            }
        }
        // Less than this is only the truncation of cut points.
        if (area.abs() >> (PLACES + 200)).is_zero() {
            return None;
        }
        let corners =
            self.0.iter().flatten().map(|p| DVec2::from(p.clone().map(|v| ratio(v, 1.into(), 1))));
        Some(Figures {
            ixx: ratio(3 * yy * &area - 2 * &y * &y, 36 * &area, 4),
            iyy: ratio(3 * xx * &area - 2 * &x * &x, 36 * &area, 4),
            ixy: ratio(3 * xy * &area - 4 * &x * &y, 72 * &area, 4),
            centroid: dvec2(ratio(x, 3 * &area, 1), ratio(y, 3 * &area, 1)),
            area: ratio(area, 2.into(), 2),
            bounds: corners.fold([DVec2::MAX, DVec2::MIN], |[a, b], p| [a.min(p), b.max(p)]),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub area: f64,
    pub centroid: DVec2,
    pub ixx: f64,
    pub iyy: f64,
    pub ixy: f64,
    pub bounds: [DVec2; 2],
}

impl Figures {
    pub fn of<V: Vertex>(polygon: &Polygon<V>) -> Self {
        Shape::of(polygon).figures().unwrap()
    }

    /// Asserts the accuracy table of `docs/accuracy.md`.
    #[track_caller]
    pub fn assert_matches<V: Vertex>(&self, moments: Moments<V>) {
        self.assert_matches_piece(moments, self);
    }

    /// The table allows a piece's second moments the error of the whole's. This allows them a
    /// ten-thousandth of that, or the error of their own size.
    #[track_caller]
    pub fn assert_matches_piece<V: Vertex>(&self, moments: Moments<V>, whole: &Self) {
        let (ixx_scale, iyy_scale) =
            (self.ixx.max(1e-4 * whole.ixx), self.iyy.max(1e-4 * whole.iyy));
        let scale = ixx_scale + iyy_scale;
        let rounding = if is_single::<V>() { f64::from(f32::EPSILON) } else { 0.0 };
        let near = |actual: V::Scalar, expected: f64, scale: f64| {
            // Only a minute piece of a clip is below the normal range of `f32`.
            let allowed = 1e-12 * scale + rounding * expected.abs().max(f32::MIN_POSITIVE.into());
            assert_abs_diff_eq!(actual.into(), expected, epsilon = allowed);
        };
        let polar = self.ixx + self.iyy;
        near(moments.area(), self.area, self.area);
        near(moments.ixx(), self.ixx, ixx_scale);
        near(moments.iyy(), self.iyy, iyy_scale);
        near(moments.polar(), polar, scale);
        near(moments.ixy(), self.ixy, scale);

        let (axes, radius) =
            (moments.principal_axes(), (0.5 * (self.ixx - self.iyy)).hypot(self.ixy));
        near(axes.min, 0.5 * polar - radius, scale);
        near(axes.max, 0.5 * polar + radius, scale);
        assert!(axes.min.into() >= 0.0);

        let [least, greatest] = self.bounds;
        let rounding =
            super::epsilon::<V>() * self.centroid.abs().max_element().max(f32::MIN_POSITIVE.into());
        let allowed = 1e-12 * least.distance(greatest) + rounding;
        assert_abs_diff_eq!(wide(moments.centroid()), self.centroid, epsilon = allowed);
        let centroid = moments.as_f64().centroid();
        assert_eq!(centroid.clamp(least, greatest), centroid);
    }
}
