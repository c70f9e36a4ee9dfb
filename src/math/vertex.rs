//! The ways to write a point.

use alloc::vec::Vec;
use core::fmt::Display;

use bytemuck::Pod;
use glam::{Affine2, DAffine2, DMat2, DVec2, IVec2, Mat2, Vec2};

use super::points::RingAndOutput;
use super::precision::{Precision, Widen};

/// A point in one of the two precisions: [`Vec2`] or [`DVec2`].
///
/// All arithmetic is in `f64`. The vertex type decides how points are stored and how
/// results are rounded. The trait is sealed; name it to write code for both precisions.
///
/// ```
/// use planimeter::{Polygon, Vertex};
///
/// fn is_plate<V: Vertex>(shape: &Polygon<V>) -> bool {
///     let (area, perimeter): (f64, f64) = (shape.area().into(), shape.perimeter().into());
///     perimeter * perimeter > 100.0 * area
/// }
/// assert!(is_plate(&Polygon::rectangle([0f32, 0.], [50., 1.])?));
/// assert!(!is_plate(&Polygon::rectangle([0f64, 0.], [2., 1.])?));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[expect(private_bounds, reason = "as for `Point`")]
pub trait Vertex:
    Point<Vertex = Self> + IntoVertex<Self> + Default + Into<[Self::Scalar; 2]>
{
    /// `f32` or `f64`.
    type Scalar: Scalar<Vertex = Self>;
    /// [`Mat2`] or [`DMat2`].
    type Matrix: Widen<Wide = DMat2>;
    /// [`Affine2`] or [`DAffine2`].
    type Affine: Widen<Wide = DAffine2>;
}

/// What the slices of [`ring`](crate::ring) may hold: a [`Vertex`], `[f32; 2]` or `[f64; 2]`. Sealed.
///
/// ```
/// let moments = planimeter::ring::moments(&[[0f32, 0.], [3., 0.], [0., 6.]]).unwrap();
/// assert_eq!(moments.centroid().to_array(), [1., 2.]);
/// ```
#[expect(private_bounds, reason = "a private bound seals the trait and hides its methods")]
pub trait Point: Widen<Wide = DVec2> + Listed<Self> {
    /// The glam vector of the same precision.
    type Vertex: Vertex;
}

/// A coordinate in one of the two precisions: `f32` or `f64`. Sealed, like [`Vertex`].
#[expect(private_bounds, reason = "as for `Point`")]
pub trait Scalar:
    Widen<Wide = f64>
    + Coordinate<<Self as Scalar>::Vertex>
    + Listed<[Self; 2]>
    + PartialOrd
    + Display
    + Default
    + Into<f64>
{
    /// The point with coordinates of this type.
    type Vertex: Vertex<Scalar = Self>;
}

/// Anything that spells a point: a glam vector, an array, a tuple, or a reference to one.
///
/// Vectors of other libraries, and of other glam versions, come in as arrays. Coordinates of any
/// integer type, as image tools give, make `f64` shapes.
///
/// ```
/// use planimeter::{Polygon, glam::vec2};
///
/// let vectors = [vec2(0., 0.), vec2(3., 0.), vec2(0., 2.)];
/// let triangle = Polygon::new(&vectors)?;
/// assert_eq!(triangle, Polygon::new([[0f32, 0.], [3., 0.], [0., 2.]])?);
/// assert_eq!(triangle, Polygon::new([(0f32, 0.), (3., 0.), (0., 2.)])?);
/// # Ok::<(), planimeter::Error>(())
/// ```
pub trait IntoVertex<V> {
    /// Converts to the glam vector of the same precision. Only an integer over 2⁵³ is rounded.
    fn into_vertex(self) -> V;
}

/// A number that can be a coordinate of `V`.
pub(crate) trait Coordinate<V>: Copy {
    fn point(x: Self, y: Self) -> V;
}

/// An integer type. With one `Coordinate` impl for them all, bare literals are known to make `f64`.
pub(crate) trait Integer: Copy {
    fn as_f64(self) -> f64;
}

/// Hands lists of the point type `P` to code that is not generic.
pub(crate) trait Listed<P>: Pod {
    fn with_output<'a>(ring: &'a [P], output: &'a mut Vec<P>) -> RingAndOutput<'a>;
}

macro_rules! vertex {
    ($vertex:ty, $scalar:ty, $matrix:ty, $affine:ty, $vectors:ident, $arrays:ident) => {
        impl Vertex for $vertex {
            type Scalar = $scalar;
            type Matrix = $matrix;
            type Affine = $affine;
        }

        impl Point for $vertex {
            type Vertex = Self;
        }

        impl Scalar for $scalar {
            type Vertex = $vertex;
        }

        impl Coordinate<$vertex> for $scalar {
            #[inline]
            fn point(x: Self, y: Self) -> $vertex {
                <$vertex>::new(x, y)
            }
        }

        vertex!(@list $vertex, $vertex, $vectors);
        vertex!(@list $scalar, [$scalar; 2], $arrays);

        impl IntoVertex<Self> for $vertex {
            #[inline]
            fn into_vertex(self) -> Self {
                self
            }
        }
    };
    (@list $type:ty, $point:ty, $kind:ident) => {
        impl Listed<$point> for $type {
            #[inline]
            fn with_output<'a>(ring: &'a [$point], out: &'a mut Vec<$point>) -> RingAndOutput<'a> {
                RingAndOutput::$kind(ring, out)
            }
        }
    };
}

vertex!(Vec2, f32, Mat2, Affine2, SingleVectors, SingleArrays);
vertex!(DVec2, f64, DMat2, DAffine2, DoubleVectors, DoubleArrays);

impl<S: Scalar> Point for [S; 2] {
    type Vertex = S::Vertex;
}

impl<S: Scalar> Listed<Self> for [S; 2] {
    #[inline]
    fn with_output<'a>(ring: &'a [Self], output: &'a mut Vec<Self>) -> RingAndOutput<'a> {
        S::with_output(ring, output)
    }
}

impl<S: Scalar> Widen for [S; 2] {
    type Wide = DVec2;
    const PRECISION: Precision = S::PRECISION;

    #[inline]
    fn widen(self) -> DVec2 {
        DVec2::new(self[0].widen(), self[1].widen())
    }

    #[inline]
    fn narrow(wide: DVec2) -> Self {
        [S::narrow(wide.x), S::narrow(wide.y)]
    }
}

macro_rules! integers {
    ($($type:ty)*) => {$(
        impl Integer for $type {
            #[inline]
            fn as_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl<I: Integer> Coordinate<DVec2> for I {
    #[inline]
    fn point(x: Self, y: Self) -> DVec2 {
        DVec2::new(x.as_f64(), y.as_f64())
    }
}

impl<V, C: Coordinate<V>> IntoVertex<V> for [C; 2] {
    #[inline]
    fn into_vertex(self) -> V {
        C::point(self[0], self[1])
    }
}

impl<V, C: Coordinate<V>> IntoVertex<V> for (C, C) {
    #[inline]
    fn into_vertex(self) -> V {
        C::point(self.0, self.1)
    }
}

impl IntoVertex<DVec2> for IVec2 {
    #[inline]
    fn into_vertex(self) -> DVec2 {
        self.as_dvec2()
    }
}

impl<V, T: IntoVertex<V> + Copy> IntoVertex<V> for &T {
    #[inline]
    fn into_vertex(self) -> V {
        (*self).into_vertex()
    }
}
