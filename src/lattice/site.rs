//! The two lattices, and all that differs between them.

use core::fmt::Debug;
use core::ops::Index;

use glam::{DMat2, DMat3, DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};

/// A site of a square lattice, [`IVec2`], or of a cubic one, [`IVec3`].
///
/// The trait is sealed; name it to write code for both.
///
/// ```
/// use planimeter::lattice::{Cell, Cell2, Cell3, Site};
///
/// fn length_energy<S: Site>(cell: &Cell<S>, target: f64) -> f64 {
///     (2. * cell.semi_major() - target).powi(2)
/// }
/// assert_eq!(length_energy(&Cell2::from_sites([[0, 0], [1, 0]])?, 5.), 9.);
/// assert_eq!(length_energy(&Cell3::new(), 5.), 25.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[expect(private_bounds, reason = "a private bound seals the trait and hides its methods")]
pub trait Site: Dimension {
    /// [`DVec2`] or [`DVec3`].
    type Vector: Projection<DVec3> + Index<usize, Output = f64>;
    /// [`DMat2`] or [`DMat3`].
    type Matrix: Projection<DMat3>;
}

/// A site, an array or a tuple that converts to one, or a reference to any of those.
///
/// `Kind` only tells the two implementations apart, and is inferred.
///
/// ```
/// let pixels = vec![[3, 4], [5, 4]];
/// assert_eq!(planimeter::lattice::Cell2::from_sites(&pixels)?.count(), 2);
/// # Ok::<(), planimeter::Error>(())
/// ```
pub trait IntoSite<S, Kind> {
    /// Converts to the glam vector.
    fn into_site(self) -> S;
}

impl<S: Site, T: Into<S>> IntoSite<S, ()> for T {
    #[inline(always)]
    fn into_site(self) -> S {
        self.into()
    }
}

impl<S: Site, T: Into<S> + Copy> IntoSite<S, &()> for &T {
    #[inline(always)]
    fn into_site(self) -> S {
        (*self).into()
    }
}

/// The part of a 3D value that a lattice has: a square one is the plane z = 0 of a cubic one.
pub(crate) trait Projection<Whole>:
    Copy + Debug + PartialEq + Send + Sync + 'static
{
    /// Drops the axes that the lattice lacks.
    fn project(whole: Whole) -> Self;
}

/// Storage of the right size.
pub(crate) trait Dimension: Projection<IVec3> + Default + Eq {
    /// 2 or 3.
    const AXES: usize;
    /// A word for the count, each axis and each pair of axes.
    type Low: Words<u64>;
    /// A word for each pair of axes.
    type High: Words<i32>;

    /// The coordinates, with z = 0 in the plane.
    fn padded(self) -> [i32; 3];
}

/// An array.
pub(crate) trait Words<T>: Copy + Default + Send + Sync + AsRef<[T]> + AsMut<[T]> {}

impl<T, A: Copy + Default + Send + Sync + AsRef<[T]> + AsMut<[T]>> Words<T> for A {}

impl Site for IVec2 {
    type Vector = DVec2;
    type Matrix = DMat2;
}

impl Site for IVec3 {
    type Vector = DVec3;
    type Matrix = DMat3;
}

impl Dimension for IVec2 {
    const AXES: usize = 2;
    type Low = [u64; 6];
    type High = [i32; 3];

    #[inline(always)]
    fn padded(self) -> [i32; 3] {
        [self.x, self.y, 0]
    }
}

impl Dimension for IVec3 {
    const AXES: usize = 3;
    type Low = [u64; 10];
    type High = [i32; 6];

    #[inline(always)]
    fn padded(self) -> [i32; 3] {
        self.to_array()
    }
}

macro_rules! projections {
    ($flat:ty, $whole:ty, $project:expr) => {
        projections!(@one $flat, $whole, $project);
        projections!(@one $whole, $whole, |same| same);
    };
    (@one $type:ty, $whole:ty, $project:expr) => {
        impl Projection<$whole> for $type {
            #[inline(always)]
            fn project(whole: $whole) -> Self {
                $project(whole)
            }
        }
    };
}

projections!(IVec2, IVec3, IVec3::xy);
projections!(DVec2, DVec3, DVec3::xy);
projections!(DMat2, DMat3, DMat2::from_mat3);
