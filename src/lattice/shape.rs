//! What can be read off a cell.

use glam::{DMat3, DQuat, DVec2, DVec3, IVec2, IVec3, dvec3};

use super::cell::Cell;
use super::site::{Projection, Site};
use crate::moments::{Ellipse, Moments, PrincipalAxes, SecondMoments};

/// The three perpendicular axes through a cell's centroid about which the products vanish.
///
/// ```
/// use planimeter::{glam::{DVec3, dvec3}, lattice::Cell3};
///
/// let cross = Cell3::from_sites([[0, 0, -3], [0, 0, 3], [-1, 0, 0], [1, 0, 0]])?;
/// let axes = cross.principal_axes();
/// assert_eq!(axes.moments, dvec3(2., 18., 20.));
/// assert_eq!((axes.frame.x_axis, axes.frame.y_axis), (DVec3::Z, DVec3::X));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PrincipalAxes3 {
    /// The moments of inertia about the long, middle and short axes: ascending, never negative.
    pub moments: DVec3,
    /// A rotation whose columns are the long, middle and short axes.
    ///
    /// The largest component of each of the first two is positive. Where moments are equal the
    /// choice is arbitrary but repeatable, and it is the identity for an isotropic cell.
    pub frame: DMat3,
}

impl<S: Site> Cell<S> {
    /// c = Σp / n over the n sites p, rounded once; `None` for an empty cell.
    ///
    /// On a periodic lattice each coordinate is at least 0 and less than the box's length.
    #[inline]
    #[doc(alias("center of mass", "centre of mass"))]
    pub fn centroid(&self) -> Option<S::Vector> {
        (!self.is_empty()).then(|| S::Vector::project(self.packed().centroid()))
    }

    /// Σ(|r|²·1 − r·rᵀ) over the sites, with r = p − c; zero for an empty cell.
    ///
    /// The first diagonal entry is Σ(ry² + rz²), and products are negated: −Σ rx·ry. In the
    /// plane rz = 0, as in [`Moments::inertia_tensor`]. Each entry is exact, then rounded once.
    ///
    /// ```
    /// use planimeter::lattice::Cell2;
    ///
    /// let pair = Cell2::from_sites([[0, 0], [4, 2]])?;
    /// assert_eq!(pair.inertia_tensor().to_cols_array_2d(), [[2., -4.], [-4., 8.]]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn inertia_tensor(&self) -> S::Matrix {
        S::Matrix::project(self.packed().inertia_tensor())
    }

    /// The semi-axes, longest first, of the solid ellipse or ellipsoid with the same variances.
    ///
    /// For a variance v along a principal axis, that is √(4v) in the plane and √(5v) in space:
    /// half of scikit-image's axis lengths. It is exactly zero for an empty cell, and across a
    /// line or plane of points.
    ///
    /// ```
    /// use planimeter::{glam::dvec2, lattice::Cell2};
    ///
    /// let column = Cell2::from_sites((0..7).map(|y| [0, y]))?;
    /// assert_eq!(column.semi_axes(), dvec2(4., 0.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn semi_axes(&self) -> S::Vector {
        S::Vector::project(self.packed().semi_axes())
    }

    /// The longest of the [`semi_axes`](Self::semi_axes), to within 1e-12 of it, for less work.
    ///
    /// Twice this is the length that a length constraint acts on.
    #[inline]
    #[doc(alias("major axis", "length"))]
    pub fn semi_major(&self) -> f64 {
        match self.packed() {
            cell if S::AXES == 2 => cell.semi_axis(cell.plane_scatter().principal()[1]),
            cell => cell.semi_major_in_space(),
        }
    }

    /// √(1 − b²/a²) for the longest and shortest semi-axes a and b.
    ///
    /// It is 0 for an empty, one-site or isotropic cell, and 1 when only b is zero.
    pub fn eccentricity(&self) -> f64 {
        self.packed().eccentricity()
    }
}

impl Cell<IVec2> {
    /// The least and greatest second moments about an axis through the centroid, and their axes.
    ///
    /// The error is under 1e-12 of their sum. An empty cell gives zeros.
    pub fn principal_axes(&self) -> PrincipalAxes<DVec2> {
        let (long, short) = self.packed().plane_eigenvalues();
        let [min, max] = [short, long].map(|value| self.packed().second_moment(value));
        PrincipalAxes { min, max, angle: self.orientation() }
    }

    /// The angle from the x axis to the long axis, in (−π/2, π/2]; 0 if there is no long axis.
    pub fn orientation(&self) -> f64 {
        self.packed().plane_scatter().long_axis_angle()
    }

    /// The centroid, semi-axes and orientation together; `None` for an empty cell.
    pub fn equivalent_ellipse(&self) -> Option<Ellipse<DVec2>> {
        Some(Ellipse::new(self.centroid()?, self.semi_axes().into(), self.orientation()))
    }

    /// The moments of the region covered by a unit square centred on each site, whether or not
    /// the cell is [`solid`](Self::solid); `None` for an empty cell.
    ///
    /// ```
    /// use planimeter::{glam::dvec2, lattice::Cell2};
    ///
    /// let bar = Cell2::from_sites((0..12).map(|x| [x, 0]))?.solid_moments().unwrap();
    /// assert_eq!((bar.area(), bar.centroid(), bar.iyy()), (12., dvec2(5.5, 0.), 144.));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn solid_moments(&self) -> Option<Moments<DVec2>> {
        let sums = (!self.is_empty()).then(|| self.packed().sums())?;
        // A whole anchor and a fractional offset keep the centroid's digits far from the origin.
        let sum = [sums.first[0], sums.first[1]];
        let anchor = sum.map(|sum| sum.div_euclid(sums.count) as f64);
        let offset = sum.map(|sum| sum.rem_euclid(sums.count) as f64 / sums.count as f64);
        let [yy, product, _, xx] = self.solid().inertia_tensor().to_cols_array();
        let tensor = SecondMoments { xx, yy, xy: 0.0 - product }.clamped();
        Some(Moments::anchored(anchor.into(), offset.into(), sums.count as f64, tensor))
    }
}

impl Cell<IVec3> {
    /// The eigenvalues of the inertia tensor, and a right-handed frame of its eigenvectors.
    ///
    /// The error is under 1e-12 of their sum. An empty cell gives zeros and the identity.
    #[doc(alias("eigenvalues", "principal moments"))]
    pub fn principal_axes(&self) -> PrincipalAxes3 {
        let (values, frame) = self.packed().eigensystem();
        let [long, middle, short] = values.map(|value| self.packed().second_moment(value));
        PrincipalAxes3 { moments: dvec3(middle + short, long + short, long + middle), frame }
    }

    /// The rotation that takes x, y and z to the long, middle and short axes.
    pub fn orientation(&self) -> DQuat {
        DQuat::from_mat3(&self.principal_axes().frame)
    }
}
