//! A cell, and the moves that change it.

use core::fmt;
use core::hash::{Hash, Hasher};

use glam::{IVec2, IVec3};

use super::packed::Packed;
use super::site::{IntoSite, Site};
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
#[derive(Clone, Copy)]
#[doc(alias("voxel", "pixel", "region", "Potts"))]
// Aligned so that no vector store straddles two cache lines.
#[repr(C, align(16))]
pub struct Cell<S: Site> {
    /// On a periodic lattice, the sums of any one image of the cell.
    pub(super) packed: Packed<S>,
    /// Zero on an unbounded lattice.
    pub(super) period: S,
    pub(super) solid: bool,
}

const OVERFLOW: Error = Error::CellOverflow { limit: MAX_COUNT };

impl<S: Site> Cell<S> {
    /// The most sites that a cell can hold: 2³⁰, wherever they are.
    pub const MAX_COUNT: u32 = MAX_COUNT;

    /// An empty cell on an unbounded lattice.
    #[inline]
    pub fn new() -> Self {
        Self { packed: Packed::empty(), period: S::default(), solid: false }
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
        let period = size.into();
        let positive = period.padded()[..S::AXES].iter().all(|&length| length > 0);
        require(positive, "size", "at least 1 along every axis")?;
        Ok(Self { period, ..Self::new() })
    }

    /// The cell of these sites on an unbounded lattice, in O(1) for each.
    ///
    /// # Errors
    /// [`Error::CellOverflow`] if there are more than [`MAX_COUNT`](Self::MAX_COUNT).
    pub fn from_sites<Kind>(
        sites: impl IntoIterator<Item: IntoSite<S, Kind>>,
    ) -> Result<Self, Error> {
        let mut cell = Self::new();
        cell.add_all(sites)?;
        Ok(cell)
    }

    /// The same cell, with each site read as a unit square or cube centred on it.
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
        Self { solid: true, ..*self }
    }

    /// Whether sites are read as unit squares or cubes, rather than as points.
    #[inline]
    pub fn is_solid(&self) -> bool {
        self.solid
    }

    /// The size of the periodic box, or `None` on an unbounded lattice.
    #[inline]
    pub fn period(&self) -> Option<S> {
        self.is_periodic().then_some(self.period)
    }

    #[inline(always)]
    fn is_periodic(&self) -> bool {
        self.period.padded()[0] != 0
    }

    /// The number of sites: the cell's mass, and its area or volume.
    #[inline]
    #[doc(alias("len", "volume"))]
    pub fn count(&self) -> u32 {
        self.packed.count() as u32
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
    #[inline(always)]
    pub fn add(&mut self, site: impl Into<S>) -> Result<(), Error> {
        if self.count() >= MAX_COUNT {
            return Err(OVERFLOW);
        }
        let site = site.into().padded();
        if self.is_periodic() && !self.is_central(site) {
            return self.add_outlying(site[0], site[1], site[2]);
        }
        self.update_nearest::<1>(site);
        Ok(())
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
    #[inline(always)]
    pub fn remove(&mut self, site: impl Into<S>) -> Result<(), Error> {
        match self.count() {
            2.. => match site.into().padded() {
                site @ [x, y, z]
                    if self.is_periodic() && !self.is_within(site, self.period.padded()) =>
                {
                    self.update_across_face::<-1>(x, y, z);
                }
                site => self.update_nearest::<-1>(site),
            },
            // Clearing, unlike subtracting, leaves nothing of an earlier misuse.
            1 => self.packed = Packed::empty(),
            0 => return Err(Error::EmptyCell),
        }
        Ok(())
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
        let (mut grown, sites) = (*self, sites.into_iter().map(IntoSite::into_site));
        if self.is_periodic() {
            grown.add_each(sites)?;
        } else {
            // Sums that no slow path can touch stay in registers.
            let (mut near, mut room) = (Packed::<S>::empty(), MAX_COUNT - self.count());
            for site in sites {
                room = room.checked_sub(1).ok_or(OVERFLOW)?;
                let [x, y, z] = site.padded();
                if !near.try_update::<1>([x, y, z]) {
                    grown.update_anywhere::<1>(x, y, z);
                }
            }
            grown.packed = Packed::from_sums(&grown.packed.sums().plus(&near.sums(), 1));
        }
        *self = grown;
        Ok(())
    }

    // Out of line, so that it takes no registers from the loop for unbounded cells.
    #[inline(never)]
    fn add_each(&mut self, sites: impl IntoIterator<Item: Into<S>>) -> Result<(), Error> {
        sites.into_iter().try_for_each(|site| self.add(site))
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
    #[inline(always)]
    pub fn with(&self, site: impl Into<S>) -> Result<Self, Error> {
        let mut trial = *self;
        trial.add(site)?;
        Ok(trial)
    }

    /// A trial move: the cell as it would be after [`remove`](Self::remove).
    ///
    /// # Errors
    /// [`Error::EmptyCell`] if there is no site to remove.
    #[inline(always)]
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
        let alike = (self.period, self.solid) == (other.period, other.solid);
        require(alike, "other", "a cell with the same period, and solid only if this one is")?;
        if self.count() + other.count() > MAX_COUNT {
            return Err(OVERFLOW);
        }
        Ok(Self { packed: self.merged_with(other.sums())?, ..*self })
    }

    /// The canonical sums: those of the image whose centroid is in the box.
    #[inline]
    pub(super) fn sums(&self) -> Sums {
        self.packed.sums().wrapped(self.period.padded())
    }

    /// Counts a site that needs no unwrapping. Every way to update gives the same cell.
    #[inline(always)]
    pub(super) fn update_nearest<const WEIGHT: i64>(&mut self, site: [i32; 3]) {
        // Coordinates go one by one: an array would be stored to the stack on the quick path too.
        if !self.packed.try_update::<WEIGHT>(site) {
            self.update_anywhere::<WEIGHT>(site[0], site[1], site[2]);
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn update_anywhere<const WEIGHT: i64>(&mut self, x: i32, y: i32, z: i32) {
        if self.is_periodic() {
            let (sums, image) = self.beside(Sums::of_site([x, y, z]));
            self.packed =
                Packed::from_sums(&sums.plus(&image, WEIGHT).wrapped(self.period.padded()));
        } else {
            self.packed.update::<WEIGHT>([x, y, z]);
        }
    }

    fn canonical(&self) -> (Sums, [i32; 3], bool) {
        (self.sums(), self.period.padded(), self.solid)
    }
}

impl<S: Site> Default for Cell<S> {
    fn default() -> Self {
        Self::new()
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
            .field("solid", &self.solid)
            .finish()
    }
}
