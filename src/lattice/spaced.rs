//! Reads in physical units.

use core::marker::PhantomData;

use glam::{DMat3, DQuat, DVec2, DVec3, IVec2, IVec3, dvec3};

use super::cell::Cell;
use super::eigen::{self, Symmetric, matrix};
use super::packed::Packed;
use super::shape::PrincipalAxes3;
use super::site::{Projection, Site};
use super::sums::{PAIRS, SQUARES};
use crate::error::{Error, Result, require};
use crate::moments::{Ellipse, PrincipalAxes, SecondMoments};

/// A [`Cell`] or a [`Weighted`](super::Weighted) one, read on a lattice whose steps differ along each
/// axis, as a microscope's do.
///
/// A site lies at its coordinates times the spacing, and its mass is its area or volume, times its
/// weight if it has one. Each method means what the cell's method of that name does, and is right
/// to 1e-12 of the largest figure of its kind. All are O(1).
///
/// ```
/// use planimeter::{glam::dvec3, lattice::Cell3};
///
/// let column = Cell3::from_sites([[0, 0, 0], [0, 0, 1]])?.spaced([0.5, 0.5, 4.])?;
/// assert_eq!((column.mass(), column.centroid()), (2., Some(dvec3(0., 0., 2.))));
/// assert_eq!(column.semi_axes(), dvec3(20f64.sqrt(), 0., 0.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("voxel size", "anisotropic"))]
pub struct Spaced<S>(Distribution, PhantomData<S>);

/// The mass of a set of sites, and how it is spread, on either lattice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Distribution {
    pub(super) mass: f64,
    pub(super) centroid: DVec3,
    /// Σ m·r·rᵀ / Σ m.
    pub(super) covariance: Symmetric,
    /// The number of principal variances that are not zero.
    pub(super) rank: usize,
}

impl Distribution {
    fn of(cell: &Packed) -> Self {
        let (mass, axes) = (cell.count() as f64, cell.axes());
        let [xx, yy, xy, zz, xz, yz] = cell.scatter();
        let mut covariance = [xx.max(0.0), yy.max(0.0), xy, zz.max(0.0), xz, yz]
            .map(|entry| entry / (mass * mass).max(1.0));
        let rank = cell.semi_axes().to_array().iter().filter(|&&length| length > 0.0).count();
        if cell.solid && mass > 0.0 {
            SQUARES[..axes].iter().for_each(|&pair| covariance[pair] += 1.0 / 12.0);
        }
        Self { mass, centroid: cell.centroid(), covariance, rank }
    }

    fn scale(&mut self, spacing: DVec3) -> Result<()> {
        let are_lengths = spacing.to_array().iter().all(|step| (1e-30..=1e30).contains(step));
        require(are_lengths, "spacing", "between 1e-30 and 1e30")?;
        for (entry, (i, j)) in self.covariance.iter_mut().zip(PAIRS) {
            *entry = *entry * spacing[i] * spacing[j];
        }
        self.mass *= spacing.element_product();
        self.centroid *= spacing;
        Ok(())
    }

    pub(super) fn inertia_tensor(&self) -> DMat3 {
        let [xx, yy, xy, zz, xz, yz] = self.covariance.map(|entry| entry * self.mass);
        let [xy, xz, yz] = [xy, xz, yz].map(|product| 0.0 - product);
        matrix([yy + zz, xx + zz, xy, xx + yy, xz, yz])
    }

    fn semi_axes(&self, axes: usize) -> DVec3 {
        (self.variances().0 * (axes + 2) as f64).map(libm::sqrt)
    }

    /// The principal variances, greatest first, and their directions.
    pub(super) fn variances(&self) -> (DVec3, DMat3) {
        let (mut values, frame) = eigen::decompose(self.covariance);
        values[self.rank..].fill(0.0);
        (values.into(), frame)
    }
}

impl<S: Site> Cell<S> {
    /// The cell in physical units, given the length of a step along each axis.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless each length is between 1e-30 and 1e30.
    pub fn spaced(&self, spacing: impl Into<S::Vector>) -> Result<Spaced<S>, Error> {
        Spaced::new(Distribution::of(self.packed()), spacing.into())
    }
}

impl<S: Site> Spaced<S> {
    pub(super) fn new(mut sites: Distribution, spacing: S::Vector) -> Result<Self> {
        sites.scale(dvec3(spacing[0], spacing[1], if S::AXES == 2 { 1.0 } else { spacing[2] }))?;
        Ok(Self(sites, PhantomData))
    }

    /// The area or volume, with each site counted by its weight if it has one.
    #[doc(alias("area", "volume"))]
    pub fn mass(&self) -> f64 {
        self.0.mass
    }

    /// As [`Cell::centroid`].
    pub fn centroid(&self) -> Option<S::Vector> {
        (self.0.mass > 0.0).then(|| S::Vector::project(self.0.centroid))
    }

    /// As [`Cell::inertia_tensor`], with these masses. scikit-image's is this over the mass.
    pub fn inertia_tensor(&self) -> S::Matrix {
        S::Matrix::project(self.0.inertia_tensor())
    }

    /// As [`Cell::semi_axes`].
    pub fn semi_axes(&self) -> S::Vector {
        S::Vector::project(self.0.semi_axes(S::AXES))
    }

    /// As [`Cell::semi_major`].
    pub fn semi_major(&self) -> f64 {
        self.semi_axes()[0]
    }

    /// As [`Cell::eccentricity`].
    pub fn eccentricity(&self) -> f64 {
        let variances = self.0.variances().0;
        let (long, short) = (variances.x, variances[S::AXES - 1]);
        if long == short { 0.0 } else { libm::sqrt((long - short) / long) }
    }
}

impl Spaced<IVec2> {
    /// The least and greatest second moments about an axis through the centroid, and their axes.
    pub fn principal_axes(&self) -> PrincipalAxes<DVec2> {
        let moments = self.0.variances().0 * self.0.mass;
        PrincipalAxes { min: moments.y, max: moments.x, angle: self.orientation() }
    }

    /// The angle from the x axis to the long axis, in (−π/2, π/2]; 0 if there is no long axis.
    pub fn orientation(&self) -> f64 {
        let [xx, yy, xy, ..] = self.0.covariance;
        SecondMoments { xx, yy, xy }.long_axis_angle()
    }

    /// The centroid, semi-axes and orientation together; `None` if there is no mass.
    pub fn equivalent_ellipse(&self) -> Option<Ellipse<DVec2>> {
        Some(Ellipse::new(self.centroid()?, self.semi_axes().into(), self.orientation()))
    }
}

impl Spaced<IVec3> {
    /// The eigenvalues of the inertia tensor, and a right-handed frame of its eigenvectors.
    pub fn principal_axes(&self) -> PrincipalAxes3 {
        let (DVec3 { x: long, y: middle, z: short }, frame) = self.0.variances();
        let moments = dvec3(middle + short, long + short, long + middle) * self.0.mass;
        PrincipalAxes3 { moments, frame }
    }

    /// The rotation that takes x, y and z to the long, middle and short axes.
    pub fn orientation(&self) -> DQuat {
        DQuat::from_mat3(&self.0.variances().1)
    }
}
