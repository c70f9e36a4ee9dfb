//! A cell, and the moves that change it.

use core::fmt;
use core::hash::{Hash, Hasher};

use glam::{IVec2, IVec3};

use super::moves::OVERFLOW;
use super::packed::Packed;
use super::site::{Dimension, IntoSite, Site};
use super::sums::{MAX_COUNT, Sums};
use crate::error::{Error, require};

/// A cell of a square lattice.
///
/// ```
/// use planimeter::lattice::Cell2;
///
/// let diagonal = Cell2::from_sites([[0, 0], [1, 1], [2, 2]])?;
/// assert_eq!((diagonal.orientation().to_degrees(), diagonal.eccentricity()), (45., 1.));
/// # Ok::<(), planimeter::Error>(())
/// ```
pub type Cell2 = Cell<IVec2>;

/// A cell of a cubic lattice.
///
/// ```
/// use planimeter::{glam::dvec3, lattice::Cell3};
///
/// let column = Cell3::from_sites([[0, 1, 0], [0, 2, 0], [0, 6, 0]])?;
/// assert_eq!(column.principal_axes().moments, dvec3(0., 14., 14.));
/// # Ok::<(), planimeter::Error>(())
/// ```
pub type Cell3 = Cell<IVec3>;

/// The exact moments of a changing set of lattice sites. Use it as [`Cell2`] or [`Cell3`].
///
/// Sites may be anywhere in the `i32` range. Each is a point of unit mass, unless the cell is
/// made [`solid`](Self::solid). Cells with the same sites are equal, whatever their histories.
/// Nothing allocates, and every method that takes no iterator is O(1).
///
/// **The caller keeps track of membership.** A cell holds sums, not sites. A site added twice
/// counts twice. Removing a site that is not in the cell makes its figures meaningless, though
/// they stay finite, no moment is negative and nothing panics.
///
/// ```
/// use planimeter::{glam::ivec2, lattice::Cell2};
///
/// let mut cell = Cell2::from_sites([ivec2(0, 0), ivec2(1, 0), ivec2(3, 0)])?;
/// let before = cell;
/// cell.add(ivec2(i32::MAX, i32::MIN))?;
/// cell.remove(ivec2(i32::MAX, i32::MIN))?;
/// assert_eq!(cell, before);
/// assert_eq!(cell.inertia_tensor().y_axis.y, 14. / 3.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[doc(alias("voxel", "pixel", "region", "Potts"))]
pub struct Cell<S: Site>(Packed<<S as Dimension>::Depths>);

impl<S: Site> Cell<S> {
    /// The most sites that a cell can hold: 2³⁰, wherever they are.
    pub const MAX_COUNT: u32 = MAX_COUNT;

    /// An empty cell on an unbounded lattice.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty cell on a lattice that repeats every `size` sites along each axis.
    ///
    /// Any image of a site names it, and the one nearest the centroid is counted, so a cell can
    /// straddle the box's faces and go round it any number of times.
    ///
    /// **The half-box limit:** along each axis, the cell's sites must be less than half the
    /// box apart. A move that the sums show to break it is refused. They cannot show every breach,
    /// and a site may then leave as another image than it came, which is like
    /// removing a site that is not in the cell. Axes of length 1 or 2 never wrap, and have no
    /// limit. For an axis with walls, give a size of `i32::MAX` and coordinates from 0 up.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless every length is positive.
    ///
    /// ```
    /// use planimeter::{glam::dvec3, lattice::Cell3};
    ///
    /// let mut cell = Cell3::periodic([10, 10, 1])?;
    /// cell.add_all([[9, 4, 0], [0, 4, 0], [1, 4, 0]])?;
    /// assert_eq!(cell.centroid(), Some(dvec3(0., 4., 0.)));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn periodic(size: impl Into<S>) -> Result<Self, Error> {
        let (mut cell, period) = (Self::new(), size.into().padded());
        let positive = period[..S::AXES].iter().all(|&length| length > 0);
        require(positive, "size", "at least 1 along every axis")?;
        cell.packed_mut().set_period(period);
        Ok(cell)
    }

    /// The cell of these sites on an unbounded lattice, in O(1) for each.
    ///
    /// # Errors
    /// [`Error::CellOverflow`] if there are more than [`MAX_COUNT`](Self::MAX_COUNT).
    pub fn from_sites<Kind>(
        sites: impl IntoIterator<Item: IntoSite<S, Kind>>,
    ) -> Result<Self, Error> {
        let mut cell = Self::new();
        cell.add_all(sites).map(|()| cell)
    }

    /// A copy of the cell that reads each site as a unit square or cube centred on it.
    ///
    /// That adds 1/12 to the variance in every direction, so no axis has zero length. The
    /// setting lasts through later moves.
    ///
    /// ```
    /// use planimeter::lattice::Cell2;
    ///
    /// let row = Cell2::from_sites((0..12).map(|x| [x, 0]))?;
    /// assert_eq!(row.inertia_tensor().to_cols_array(), [0., 0., 0., 143.]);
    /// assert_eq!(row.solid().inertia_tensor().to_cols_array(), [1., 0., 0., 144.]);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    #[must_use = "this returns a new cell"]
    pub fn solid(&self) -> Self {
        let mut cell = *self;
        cell.0.solid = true;
        cell
    }

    /// Whether sites are read as unit squares or cubes, rather than as points.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.0.solid
    }

    /// The size of the periodic box, or `None` on an unbounded lattice.
    #[inline]
    pub fn period(&self) -> Option<S> {
        self.packed().is_periodic().then(|| S::project(self.packed().period().into()))
    }

    /// The number of sites: the cell's mass, and its area or volume.
    #[inline]
    #[doc(alias("len", "volume"))]
    pub fn count(&self) -> u32 {
        self.packed().count() as u32
    }

    /// Whether the cell has no sites.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// Adds a site. It is quickest with coordinates in the range of `i16`.
    ///
    /// # Errors
    /// [`Error::CellOverflow`] if the cell has [`MAX_COUNT`](Self::MAX_COUNT) sites, and
    /// [`Error::CellTooLong`] if it would break the [half-box limit](Self::periodic). It is then
    /// unchanged.
    ///
    /// ```
    /// use planimeter::{glam::{dvec2, ivec2}, lattice::Cell2};
    ///
    /// let mut cell = Cell2::new();
    /// cell.add(ivec2(2, 2))?;
    /// cell.add([3, 2])?;
    /// assert_eq!(cell.centroid(), Some(dvec2(2.5, 2.)));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn add(&mut self, site: impl Into<S>) -> Result<(), Error> {
        self.packed_mut().add(site.into().padded())
    }

    /// Removes a site, which the caller knows to be in the cell. It undoes
    /// [`add`](Self::add) exactly, at the same cost.
    ///
    /// # Errors
    /// [`Error::EmptyCell`] if there is no site to remove.
    ///
    /// ```
    /// use planimeter::{Error, lattice::Cell2};
    ///
    /// let mut cell = Cell2::from_sites([[4, 7]])?;
    /// cell.remove([4, 7])?;
    /// assert_eq!(cell.remove([4, 7]), Err(Error::EmptyCell));
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn remove(&mut self, site: impl Into<S>) -> Result<(), Error> {
        self.packed_mut().remove(site.into().padded())
    }

    /// Adds the sites in order, in O(1) for each.
    ///
    /// # Errors
    /// [`Error::CellOverflow`] if they would not all fit, and [`Error::CellTooLong`] as for
    /// [`add`](Self::add). The cell is then unchanged.
    pub fn add_all<Kind>(
        &mut self,
        sites: impl IntoIterator<Item: IntoSite<S, Kind>>,
    ) -> Result<(), Error> {
        let mut grown = *self;
        if self.packed().is_periodic() {
            for site in sites {
                grown.add(site.into_site())?;
            }
        } else {
            // Only a copy of `near` is lent to a call, so its sums stay in registers.
            let (mut near, mut room) = (Self::new(), MAX_COUNT - self.count());
            for site in sites {
                room = room.checked_sub(1).ok_or(OVERFLOW)?;
                let [x, y, z] = site.into_site().padded();
                if !near.packed_mut().update_near([x, y, z], 1) {
                    grown.packed_mut().update_far(x, y, z, 1);
                }
            }
            let sums = Self(near.0).packed().sums();
            grown.packed_mut().add_sums(&sums)?;
        }
        *self = grown;
        Ok(())
    }

    /// A trial move: the cell as it would be after [`add`](Self::add).
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    ///
    /// ```
    /// use planimeter::lattice::Cell2;
    ///
    /// let cell = Cell2::from_sites([[0, 0], [1, 0]])?;
    /// assert!(cell.with([2, 0])?.semi_major() > cell.with([1, 1])?.semi_major());
    /// assert_eq!(cell.with([2, 0])?.without([2, 0])?, cell);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    #[inline]
    pub fn with(&self, site: impl Into<S>) -> Result<Self, Error> {
        let mut trial = *self;
        trial.add(site)?;
        Ok(trial)
    }

    /// A trial move: the cell as it would be after [`remove`](Self::remove).
    ///
    /// # Errors
    /// [`Error::EmptyCell`] if there is no site to remove.
    #[inline]
    pub fn without(&self, site: impl Into<S>) -> Result<Self, Error> {
        let mut trial = *self;
        trial.remove(site)?;
        Ok(trial)
    }

    /// The cell with the sites of both. On a periodic lattice their nearest images are joined.
    ///
    /// # Errors
    /// [`Error::CellOverflow`] if the sites would not all fit; [`Error::InvalidArgument`] if the
    /// cells differ in their period, or only one is solid; [`Error::CellTooLong`] as for
    /// [`add`](Self::add).
    ///
    /// ```
    /// use planimeter::lattice::Cell2;
    ///
    /// let (left, right) = (Cell2::from_sites([[0, 0]])?, Cell2::from_sites([[1, 0], [1, 1]])?);
    /// assert_eq!(left.merged(&right)?, right.with([0, 0])?);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn merged(&self, other: &Self) -> Result<Self, Error> {
        let mut merged = *self;
        merged.packed_mut().merge(other.packed()).map(|()| merged)
    }

    #[inline]
    pub(super) fn packed(&self) -> &Packed {
        S::unsize(&self.0)
    }

    #[inline]
    pub(super) fn packed_mut(&mut self) -> &mut Packed {
        S::unsize_mut(&mut self.0)
    }

    /// What equal cells share.
    #[inline]
    fn canonical(&self) -> (Sums, [i32; 3], bool) {
        (self.packed().sums(), self.packed().period(), self.is_solid())
    }
}

impl<S: Site> PartialEq for Cell<S> {
    fn eq(&self, other: &Self) -> bool {
        self.canonical() == other.canonical()
    }
}

impl<S: Site> Eq for Cell<S> {}

impl<S: Site> Hash for Cell<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.canonical().hash(state);
    }
}

impl<S: Site> fmt::Debug for Cell<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell")
            .field("count", &self.count())
            .field("centroid", &self.centroid())
            .field("inertia_tensor", &self.inertia_tensor())
            .field("period", &self.period())
            .field("solid", &self.is_solid())
            .finish()
    }
}
