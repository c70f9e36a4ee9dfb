//! The two lattices, and all that differs between them.

use core::convert::identity;
use core::fmt::Debug;
use core::ops::Index;

use glam::{DMat2, DMat3, DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};

use super::packed::{Depth, Packed};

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
    #[inline]
    fn into_site(self) -> S {
        self.into()
    }
}

impl<S: Site, T: Into<S> + Copy> IntoSite<S, &()> for &T {
    #[inline]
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

/// A lattice's number of axes, and the way from its cells to code that serves both lattices.
pub(crate) trait Dimension: Projection<IVec3> + Default + Eq {
    /// 2 or 3.
    const AXES: usize;
    /// An array with a [`Depth`] for each axis past the second.
    type Depths: Copy + Default + Send + Sync;

    /// The coordinates, with z = 0 in the plane.
    fn padded(self) -> [i32; 3];
    fn unsize(cell: &Packed<Self::Depths>) -> &Packed;
    fn unsize_mut(cell: &mut Packed<Self::Depths>) -> &mut Packed;
}

macro_rules! site {
    ($site:ty, $axes:literal, $vector:ty, $matrix:ty, $padded:expr, $xy:expr, $minor:expr) => {
        impl Site for $site {
            type Vector = $vector;
            type Matrix = $matrix;
        }

        impl Dimension for $site {
            const AXES: usize = $axes;
            type Depths = [Depth; $axes - 2];

            #[inline]
            fn padded(self) -> [i32; 3] {
                $padded(self)
            }

            #[inline]
            fn unsize(cell: &Packed<Self::Depths>) -> &Packed {
                cell
            }

            #[inline]
            fn unsize_mut(cell: &mut Packed<Self::Depths>) -> &mut Packed {
                cell
            }
        }

        site!(@project $site, IVec3, $xy);
        site!(@project $vector, DVec3, $xy);
        site!(@project $matrix, DMat3, $minor);
    };
    (@project $part:ty, $whole:ty, $project:expr) => {
        impl Projection<$whole> for $part {
            #[inline]
            fn project(whole: $whole) -> Self {
                $project(whole)
            }
        }
    };
}

site!(IVec2, 2, DVec2, DMat2, |IVec2 { x, y }| [x, y, 0], Vec3Swizzles::xy, DMat2::from_mat3);
site!(IVec3, 3, DVec3, DMat3, |IVec3 { x, y, z }| [x, y, z], identity, identity);
