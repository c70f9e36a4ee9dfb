//! Moments by the trapezoid rule: a check on the closed form, and a way to uneven density.
//!
//! Each call takes a density ρ(p), a mass per unit area, and returns [`Moments`] with
//! dm = ρ dA in place of dA. Nothing here uses the edge integrals, so agreement with
//! [`Polygon::moments`] is evidence for both.
//!
//! | call | error falls as | samples |
//! |---|---|---|
//! | [`grid`] | 1/n, erratically | up to (n + 1)² |
//! | [`spans`] | 1/n² | (n + 1)² for each trapezoid, about one to a vertex |
//! | [`extrapolated`] | 1/n⁴ | five times those of `spans` |
//!
//! The orders hold for a smooth density. It may vanish on the boundary: a sample that is negative
//! by only a rounding error counts as zero. One pass takes at most [`MAX_SAMPLES`].
//!
//! ```
//! use planimeter::{Polygon, glam::dvec2, quadrature};
//!
//! // A plate that gets denser towards the right.
//! let plate = Polygon::rectangle(dvec2(0., 0.), dvec2(3., 1.))?;
//! let moments = quadrature::spans(&plate, 100, |p| p.x)?;
//! assert!((moments.centroid().x - 2.).abs() < 1e-3);
//! # Ok::<(), planimeter::Error>(())
//! ```

mod sampler;
mod scan;

use glam::DVec2;
use sampler::{Density, Sampler};
use scan::{Scan, Trapezoid};

use crate::error::{Error, Result};
use crate::math::{Vertex, Widen, narrow};
use crate::moments::{DMoments, Moments};
use crate::polygon::{Polygon, Shape};

/// The most samples in one pass, 2³²: some seconds' work.
pub const MAX_SAMPLES: u64 = 1 << 32;

/// The trapezoid rule on a grid of `steps` × `steps` cells over the bounding box.
///
/// A node counts if a ray cast along its row finds it inside or on the boundary. A feature
/// thinner than a cell may be missed or counted several times over, which [`spans`] avoids.
/// It takes O(steps²) time, plus a sort of the edges that cross each row.
///
/// # Errors
/// [`Error::StepsOutOfRange`] unless `steps` is between 1 and 65,535,
/// [`Error::InvalidDensity`] if a sample is negative or not finite, [`Error::NoMass`] if none
/// is positive, and [`Error::Unrepresentable`] if the result overflows.
///
/// ```
/// use planimeter::{Polygon, glam::dvec2, quadrature};
///
/// let wedge = Polygon::new([dvec2(0., 0.), dvec2(2., 0.), dvec2(0., 1.)])?;
/// assert!((quadrature::grid(&wedge, 500, |_| 1.)?.area() - 1.).abs() < 0.01);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("trapezoid rule", "numerical integration"))]
pub fn grid<V: Vertex>(
    polygon: &Polygon<V>,
    steps: usize,
    density: impl FnMut(V) -> V::Scalar,
) -> Result<Moments<V>, Error> {
    on_grid(&polygon.shape, steps, &mut widened(density)).map(Moments::cast)
}

fn widened<V: Vertex>(mut density: impl FnMut(V) -> V::Scalar) -> impl FnMut(DVec2) -> f64 {
    move |point| density(narrow(point)).widen()
}

fn on_grid(shape: &Shape, steps: usize, density: Density) -> Result<DMoments> {
    check_steps(steps, 1, 1)?;
    let mut scan = Scan::new(shape);
    let mut sampler = Sampler::new(shape, steps, density);
    let (size, cell) = (scan.size, scan.size / steps as f64);
    for row in 0..=steps {
        let y = size.y * (row as f64 / steps as f64);
        let weight = cell.element_product() * sampler.weight(row);
        // Spans may overlap where the row runs along a vertex or an edge.
        let mut unvisited = 0;
        for [left, right] in scan.closed_spans(y) {
            let [left, right] = [left, right].map(|x| x / size.x * steps as f64);
            let end = (right as usize).min(steps) + 1;
            let nodes = unvisited.max(libm::ceil(left) as usize)..end;
            sampler.row(DVec2::new(0.0, y), cell.x, nodes, weight)?;
            unvisited = unvisited.max(end);
        }
    }
    sampler.finish()
}

/// The trapezoid rule over exact spans: second order, however thin the shape.
///
/// The region is cut at vertex levels into trapezoids with level tops and bottoms. Each gets
/// `steps` steps upwards and `steps` steps along each span. The density is sampled only in the
/// region, up to rounding. It takes O(vertices · steps²) time. Finding the trapezoids
/// visits every edge at every vertex level, which is quadratic on a comb of uneven teeth.
///
/// # Errors
/// As for [`grid`], but the limit on `steps` falls with the number of trapezoids.
/// [`Error::InvalidArgument`] if vertex levels meet edges more than 2²⁸ times.
///
/// ```
/// use planimeter::{Polygon, glam::dvec2, quadrature};
///
/// let wedge = Polygon::new([dvec2(0., 0.), dvec2(2., 0.), dvec2(0., 1.)])?;
/// let error = |steps| Ok(quadrature::spans(&wedge, steps, |_| 1.)?.ixx() - 1. / 18.);
/// assert!((error(50)? / error(100)? - 4.).abs() < 0.01);
/// # Ok::<(), planimeter::Error>(())
/// ```
pub fn spans<V: Vertex>(
    polygon: &Polygon<V>,
    steps: usize,
    density: impl FnMut(V) -> V::Scalar,
) -> Result<Moments<V>, Error> {
    on_spans(&polygon.shape, steps, &mut widened(density)).map(Moments::cast)
}

fn on_spans(shape: &Shape, steps: usize, density: Density) -> Result<DMoments> {
    let trapezoids = Scan::new(shape).trapezoids()?;
    check_steps(steps, trapezoids.len(), 1)?;
    over_trapezoids(&trapezoids, Sampler::new(shape, steps, density))
}

fn over_trapezoids(trapezoids: &[Trapezoid], mut sampler: Sampler) -> Result<DMoments> {
    let steps = sampler.steps;
    for &Trapezoid { left: [bottom, top], widths } in trapezoids {
        let rise = (top.y - bottom.y) / steps as f64;
        for row in 0..=steps {
            let share = row as f64 / steps as f64;
            let pitch = (widths[0] * (1.0 - share) + widths[1] * share) / steps as f64;
            let weight = pitch * rise * sampler.weight(row);
            sampler.row(bottom + (top - bottom) * share, pitch, 0..steps + 1, weight)?;
        }
    }
    sampler.finish()
}

/// Refuses a step count whose `factor`-fold would take too many samples.
fn check_steps(steps: usize, patches: usize, factor: usize) -> Result<()> {
    let limit = ((MAX_SAMPLES / patches.max(1) as u64).isqrt() as usize - 1) / factor;
    (1..=limit).contains(&steps).then_some(()).ok_or(Error::StepsOutOfRange { steps, limit })
}

/// Numeric moments, and how far they may be off. See [`extrapolated`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate<V: Vertex> {
    /// The best estimate.
    pub moments: Moments<V>,
    /// The [relative difference](Moments::relative_difference) that extrapolation made, or
    /// 1e-12 if that is more. For a smooth density the true error is well below it. For one
    /// too narrow to be extrapolated, it is 1, and the moments are those of the finer pass.
    pub error: V::Scalar,
}

/// Richardson's extrapolation of [`spans`] at `steps` and twice `steps`: fourth order.
///
/// # Errors
/// As for [`spans`] at twice the steps.
///
/// ```
/// use planimeter::{Polygon, glam::dvec2, quadrature};
///
/// let plate = Polygon::rectangle(dvec2(0., 0.), dvec2(1., 1.))?;
/// let estimate = quadrature::extrapolated(&plate, 16, |p| p.x.exp())?;
/// let error = (estimate.moments.area() / (1f64.exp() - 1.) - 1.).abs();
/// assert!(error < 1e-8 && error < estimate.error);
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("Richardson", "Simpson", "Romberg"))]
pub fn extrapolated<V: Vertex>(
    polygon: &Polygon<V>,
    steps: usize,
    density: impl FnMut(V) -> V::Scalar,
) -> Result<Estimate<V>, Error> {
    let Estimate { moments, error } = richardson(&polygon.shape, steps, &mut widened(density))?;
    Ok(Estimate { moments: moments.cast(), error: narrow(error) })
}

fn richardson(shape: &Shape, steps: usize, density: Density) -> Result<Estimate<DVec2>> {
    let trapezoids = Scan::new(shape).trapezoids()?;
    check_steps(steps, trapezoids.len(), 2)?;
    let coarse = over_trapezoids(&trapezoids, Sampler::new(shape, steps, density));
    let fine = over_trapezoids(&trapezoids, Sampler::new(shape, 2 * steps, density))?;

    // (4 fine − coarse) / 3 cancels the error in 1/n².
    let extrapolate = |coarse| {
        let mut moments = fine.joined(&coarse, -0.25);
        (moments.area, moments.second) =
            (moments.area / 0.75, (moments.second * (1.0 / 0.75)).clamped());
        moments.possible()
    };
    let Ok(moments) = coarse.and_then(extrapolate) else {
        // The density is narrower than a step, so no digit is known.
        return Ok(Estimate { moments: fine, error: 1.0 });
    };
    let error = fine.relative_difference(moments);
    Ok(Estimate { moments, error: error.max(1e-12) })
}

/// The closed form beside the numeric path. See [`Polygon::cross_check`] for an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrossCheck<V: Vertex> {
    /// By Green's theorem.
    pub closed_form: Moments<V>,
    /// By [`extrapolated`] quadrature.
    pub numeric: Estimate<V>,
    /// Their [relative difference](Moments::relative_difference).
    pub difference: V::Scalar,
}

impl<V: Vertex> CrossCheck<V> {
    /// Whether the difference is within the quadrature's own error estimate.
    pub fn agrees(&self) -> bool {
        self.difference <= self.numeric.error
    }
}

impl<V: Vertex> Polygon<V> {
    /// Measures the polygon again by [`extrapolated`] quadrature, and compares the results.
    /// It costs five times as much as [`spans`].
    ///
    /// # Errors
    /// As for [`extrapolated`].
    ///
    /// ```
    /// let ell = [[0., 0.], [0., 3.], [1., 3.], [1., 1.], [2., 1.], [2., 0.]];
    /// let check = planimeter::Polygon::new(ell)?.cross_check(8)?;
    /// assert!(check.agrees() && check.difference < 1e-9);
    /// # Ok::<(), planimeter::Error>(())
    /// ```
    pub fn cross_check(&self, steps: usize) -> Result<CrossCheck<V>, Error> {
        let (closed_form, numeric) = (self.moments(), extrapolated(self, steps, |_| narrow(1.0))?);
        let difference = closed_form.relative_difference(numeric.moments);
        Ok(CrossCheck { closed_form, numeric, difference })
    }
}
