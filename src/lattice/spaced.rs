//! Reads in physical units.

use core::array::from_fn;
use core::marker::PhantomData;

use glam::{DMat3, DQuat, DVec2, DVec3, IVec2, IVec3, dvec3};

use super::cell::Cell;
use super::eigen::{self, Symmetric, matrix};
use super::shape::PrincipalAxes3;
use super::site::{Projection, Site};
use super::sums::{PAIRS, SQUARES};
use crate::error::{Error, require};
use crate::moments::{Ellipse, PrincipalAxes, Tensor};

/// A [`Cell`] or a [`Weighted`](super::Weighted) one, read on a lattice whose steps differ along each
/// axis, as a microscope's do.
///
/// A site lies at its coordinates times the spacing, and its mass is its area or volume, times its
/// weight if it has one. Each read is as the cell's of the same name, to 1e-12 of the largest figure
/// of its kind. All are O(1).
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
pub struct Spaced<S> {
    mass: f64,
    centroid: DVec3,
    /// Σ m·r·rᵀ / Σ m.
    covariance: Symmetric,
    /// The number of directions in which it has any.
    pub(super) rank: usize,
    lattice: PhantomData<S>,
}

impl<S: Site> Cell<S> {
    /// The cell in physical units, given the length of a step along each axis.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless each length is between 1e-30 and 1e30.
    pub fn spaced(&self, spacing: impl Into<S::Vector>) -> Result<Spaced<S>, Error> {
        let (count, scatter) = (f64::from(self.count()), self.scatter());
        let [xx, yy, xy, zz, xz, yz] = scatter.rounded;
        let mut covariance = [xx.max(0.0), yy.max(0.0), xy, zz.max(0.0), xz, yz]
            .map(|entry| entry / (count * count).max(1.0));
        let mut rank = scatter.eigenvalues(S::AXES).iter().filter(|&&value| value > 0.0).count();
        if self.solid && count > 0.0 {
            SQUARES[..S::AXES].iter().for_each(|&pair| covariance[pair] += 1.0 / 12.0);
            rank = S::AXES;
        }
        let centroid = self.centroid().map_or(DVec3::ZERO, |centroid| padded::<S>(centroid, 0.0));
        Spaced::new(count, centroid, covariance, rank).scaled(spacing.into())
    }
}

fn padded<S: Site>(vector: S::Vector, z: f64) -> DVec3 {
    DVec3::from_array(from_fn(|axis| if axis < S::AXES { vector[axis] } else { z }))
}

impl<S: Site> Spaced<S> {
    pub(super) fn new(mass: f64, centroid: DVec3, covariance: [f64; 6], rank: usize) -> Self {
        Self { mass, centroid, covariance, rank, lattice: PhantomData }
    }

    pub(super) fn scaled(self, spacing: S::Vector) -> Result<Self, Error> {
        let spacing = padded::<S>(spacing, 1.0);
        let is_length = |length| (1e-30..=1e30).contains(&length);
        require(
            spacing.to_array().into_iter().all(is_length),
            "spacing",
            "between 1e-30 and 1e30",
        )?;
        let covariance =
            from_fn(|pair| self.covariance[pair] * spacing[PAIRS[pair].0] * spacing[PAIRS[pair].1]);
        let (mass, centroid) = (self.mass * spacing.element_product(), self.centroid * spacing);
        Ok(Self { mass, centroid, covariance, ..self })
    }

    /// The area or volume, with each site counted by its weight if it has one.
    #[doc(alias("area", "volume"))]
    pub fn mass(&self) -> f64 {
        self.mass
    }

    /// As [`Cell::centroid`].
    pub fn centroid(&self) -> Option<S::Vector> {
        (self.mass > 0.0).then(|| S::Vector::project(self.centroid))
    }

    /// As [`Cell::inertia_tensor`], with these masses. scikit-image's is this over the mass.
    pub fn inertia_tensor(&self) -> S::Matrix {
        let [xx, yy, xy, zz, xz, yz] = self.covariance.map(|entry| entry * self.mass);
        let [xy, xz, yz] = [xy, xz, yz].map(|product| 0.0 - product);
        S::Matrix::project(matrix([yy + zz, xx + zz, xy, xx + yy, xz, yz]))
    }

    /// As [`Cell::semi_axes`].
    pub fn semi_axes(&self) -> S::Vector {
        S::Vector::project((self.variances().0 * (S::AXES + 2) as f64).map(libm::sqrt))
    }

    /// As [`Cell::semi_major`].
    pub fn semi_major(&self) -> f64 {
        self.semi_axes()[0]
    }

    /// As [`Cell::eccentricity`].
    pub fn eccentricity(&self) -> f64 {
        let variances = self.variances().0;
        let (long, short) = (variances.x, variances[S::AXES - 1]);
        if long == short { 0.0 } else { libm::sqrt((long - short) / long) }
    }

    /// The principal variances, greatest first, and their directions.
    pub(super) fn variances(&self) -> (DVec3, DMat3) {
        let (mut values, frame) = eigen::decompose(self.covariance);
        values[self.rank..].fill(0.0);
        (values.into(), frame)
    }
}

impl Spaced<IVec2> {
    /// As a [`Cell2`](super::Cell2)'s.
    pub fn principal_axes(&self) -> PrincipalAxes<DVec2> {
        let moments = self.variances().0 * self.mass;
        PrincipalAxes { min: moments.y, max: moments.x, angle: self.orientation() }
    }

    /// As a [`Cell2`](super::Cell2)'s.
    pub fn orientation(&self) -> f64 {
        let [xx, yy, xy, ..] = self.covariance;
        Tensor { xx, yy, xy }.long_axis_angle()
    }

    /// As a [`Cell2`](super::Cell2)'s.
    pub fn equivalent_ellipse(&self) -> Option<Ellipse<DVec2>> {
        Some(Ellipse::new(self.centroid()?, self.semi_axes().into(), self.orientation()))
    }
}

impl Spaced<IVec3> {
    /// As a [`Cell3`](super::Cell3)'s.
    pub fn principal_axes(&self) -> PrincipalAxes3 {
        let (DVec3 { x: long, y: middle, z: short }, frame) = self.variances();
        let moments = dvec3(middle + short, long + short, long + middle) * self.mass;
        PrincipalAxes3 { moments, frame }
    }

    /// As a [`Cell3`](super::Cell3)'s.
    pub fn orientation(&self) -> DQuat {
        DQuat::from_mat3(&self.variances().1)
    }
}
