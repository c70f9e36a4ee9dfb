//! Sites with intensities.

use core::array::from_fn;
use core::borrow::Borrow;
use core::marker::PhantomData;

use glam::{DVec3, IVec3};

use super::scatter::quotient;
use super::site::{IntoSite, Projection, Site};
use super::spaced::{Distribution, Spaced};
use super::sums::{Int, PAIRS, int};
use crate::error::{Error, Result, require};

/// The exact moments of lattice sites that each have a whole weight, such as a pixel's intensity.
///
/// Like a [`Cell`](super::Cell) on an unbounded lattice, it holds integer sums, so nothing
/// drifts, and the caller keeps track of membership. Sites may be anywhere in the `i32` range.
/// [`spaced`](Self::spaced) has the other reads.
///
/// ```
/// use planimeter::{glam::{IVec2, dvec2}, lattice::Weighted};
///
/// let spot = Weighted::<IVec2>::from_sites([([10, 7], 60_000u16), ([14, 7], 20_000)])?;
/// assert_eq!(spot.centroid(), Some(dvec2(11., 7.)));
/// assert_eq!(spot.inertia_tensor().y_axis.y, 240_000.);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias("intensity", "centroid_weighted"))]
pub struct Weighted<S>(WeightedSums, PhantomData<S>);

/// Σw, Σw·p and Σw·p·pᵀ. The entries for z are zero on a square lattice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct WeightedSums {
    total: u64,
    first: [Int; 3],
    /// In the order of [`PAIRS`].
    second: [Int; 6],
}

impl<S: Site> Weighted<S> {
    /// The greatest total weight: 2⁵², or 68 billion sites of 16 bits.
    pub const MAX_TOTAL: u64 = 1 << 52;

    /// An empty set of sites.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sum of these sites, each with its weight, in O(1) for each.
    ///
    /// # Errors
    /// As for [`add`](Self::add).
    pub fn from_sites<Kind, P: IntoSite<S, Kind> + Copy, W: Into<u32> + Copy>(
        sites: impl IntoIterator<Item: Borrow<(P, W)>>,
    ) -> Result<Self, Error> {
        let mut sum = Self::new();
        for pair in sites {
            let (site, weight) = *pair.borrow();
            sum.add(site.into_site(), weight.into())?;
        }
        Ok(sum)
    }

    /// Adds a site, or adds to its weight.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the total would pass [`MAX_TOTAL`](Self::MAX_TOTAL).
    #[inline]
    pub fn add(&mut self, site: impl Into<S>, weight: u32) -> Result<(), Error> {
        self.0.update(site.into().padded(), S::AXES, weight.into())
    }

    /// Undoes [`add`](Self::add) exactly. Removing what was not added makes the figures meaningless
    /// until the total is zero again, though they stay finite.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] if the weight is more than the total.
    #[inline]
    pub fn remove(&mut self, site: impl Into<S>, weight: u32) -> Result<(), Error> {
        self.0.update(site.into().padded(), S::AXES, -i64::from(weight))
    }

    /// Σ w.
    pub fn total(&self) -> u64 {
        self.0.total
    }

    /// c = Σ w·p / Σ w, rounded once; `None` if there is no weight.
    pub fn centroid(&self) -> Option<S::Vector> {
        (self.total() > 0).then(|| S::Vector::project(self.0.centroid()))
    }

    /// Σ w·(|r|²·1 − r·rᵀ), with r = p − c, to a few roundings of its largest entry.
    pub fn inertia_tensor(&self) -> S::Matrix {
        S::Matrix::project(self.0.distribution().inertia_tensor())
    }

    /// The sites in physical units, given the length of a step along each axis.
    ///
    /// # Errors
    /// [`Error::InvalidArgument`] unless each length is between 1e-30 and 1e30.
    pub fn spaced(&self, spacing: impl Into<S::Vector>) -> Result<Spaced<S>, Error> {
        let mut sites = self.0.distribution();
        // A variance that is only rounding counts as zero, since its root would not be small.
        let variances = sites.variances().0.to_array();
        sites.rank = variances.partition_point(|&variance| variance > 1e-14 * variances[0]);
        Spaced::new(sites, spacing.into())
    }
}

impl WeightedSums {
    fn update(&mut self, site: [i32; 3], axes: usize, weight: i64) -> Result<()> {
        let total = self.total.wrapping_add_signed(weight);
        let fits = total <= Weighted::<IVec3>::MAX_TOTAL;
        require(fits, "weight", "such that the total stays between 0 and 2^52")?;
        self.total = total;
        // A weight has 32 bits, so these products fit.
        let terms = site.map(|coordinate| weight.wrapping_mul(coordinate.into()));
        for (pair, &(i, j)) in PAIRS.iter().enumerate().filter(|(_, pair)| pair.1 < axes) {
            self.second[pair] += int(terms[i]) * int(site[j]);
            if i == j {
                self.first[i] += int(terms[i]);
            }
        }
        if total == 0 {
            *self = Self::default();
        }
        Ok(())
    }

    fn centroid(&self) -> DVec3 {
        self.first.map(|sum| quotient(sum.0, self.total.max(1) as i64)).into()
    }

    fn distribution(&self) -> Distribution {
        let total = self.total.max(1) as i64;
        // About the site nearest the centroid, the parallel-axis theorem cancels one bit at most.
        let near = self.first.map(|sum| int((sum + int(total / 2)).0.div_euclid(total.into())));
        let first: [Int; 3] = from_fn(|i| self.first[i] - near[i] * int(total));
        let covariance = from_fn(|pair| {
            let (i, j) = PAIRS[pair];
            let second = self.second[pair] - near[i] * first[j] - near[j] * self.first[i];
            let entry = quotient(second.0, total)
                - quotient(first[i].0, total) * quotient(first[j].0, total);
            if i == j { entry.max(0.0) } else { entry }
        });
        Distribution { mass: self.total as f64, centroid: self.centroid(), covariance, rank: 3 }
    }
}
