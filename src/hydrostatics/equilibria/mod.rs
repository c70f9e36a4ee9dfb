//! Every attitude in which a body floats.

mod envelope;
mod flotation;
mod search;
mod support;

use alloc::vec::Vec;
use core::f64::consts::PI;

use glam::DVec2;

use self::flotation::Sample;
use self::search::{Zero, zeros};
use self::support::Support;
use crate::error::{Error, Result};
use crate::hydrostatics::statics::Loaded;
use crate::math::{IntoVertex, Precision, Vertex, Widen, narrow, total_order};
use crate::polygon::{Polygon, Shape};

/// An attitude in which buoyancy and weight balance.
///
/// ```
/// use planimeter::{Polygon, hydrostatics};
///
/// let barge = Polygon::rectangle([-6f32, 0.], [6., 8.])?;
/// let attitudes = hydrostatics::equilibria(&barge, [0., 3.], 48.)?;
/// let upright = attitudes.iter().find(|attitude| attitude.heel == 0.).unwrap();
/// assert!(upright.stable);
/// assert_eq!((upright.draft, upright.elevation, upright.metacentric_height), (4., -1., 2.));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equilibrium<V: Vertex> {
    /// How far the hull is turned counter-clockwise, in radians in (−π, π].
    pub heel: V::Scalar,
    /// Whether the body returns after a small turn either way.
    pub stable: bool,
    /// The depth of the hull's lowest point. A body that is just submerged touches the surface.
    pub draft: V::Scalar,
    /// The height of the centre of mass over the surface; negative if it is under it.
    pub elevation: V::Scalar,
    /// GM: the slope of the righting arm, as in [`metacentric_height`](super::metacentric_height).
    pub metacentric_height: V::Scalar,
}

/// Every heel at which the [`righting_arm`](super::righting_arm) is zero, in increasing order.
///
/// Each range of heel is halved until bounds on the arm's derivatives show that it holds one
/// attitude or none, so none is missed for lying close to another. The limit is the arm's
/// rounding error: about 1e-15 of the hull's size, and more if it has thin walls or very many
/// vertices, or floats on a few small tips. A heel is good to that error over |GM|, which is
/// under 1e-9 rad unless GM is under a millionth of the size. Attitudes between which the arm
/// stays within that error are reported as one.
///
/// The list is never empty:
/// - A neutral body has the single entry at heel 0, which is not stable. A uniform body that is
///   just submerged is neutral, and so is a polygon too round to be told from a circle.
/// - Any other body that is just submerged is stable with its centre of mass under its centroid.
/// - With no displacement, the hull rests as it would on a table.
///
/// It takes O(n log n) if every waterline has a few chords, even with an attitude for each
/// vertex. A waterline with k chords costs k times as much as one.
///
/// # Errors
/// [`Error::Sinks`] if the area is more than the hull's, and [`Error::InvalidArgument`] if it is
/// negative or NaN, or the centre of mass is not finite or is beyond ±2¹⁰⁰.
/// [`Error::SearchExhausted`], rather than a long wait, for a nearly neutral shell with walls under about 1e-5 of its size.
///
/// ```
/// use planimeter::{Error, Polygon, hydrostatics::equilibria};
///
/// // A top-heavy barge lolls to one side or the other.
/// let barge = Polygon::rectangle([-6f64, 0.], [6., 8.])?;
/// let attitudes = equilibria(&barge, [0., 5.375], 48.)?;
/// let loll = attitudes.iter().find(|attitude| attitude.stable && attitude.heel > 0.).unwrap();
/// assert!((loll.heel.tan() - 0.5).abs() < 1e-12);
///
/// assert!(matches!(equilibria(&barge, [0., 4.], 100.), Err(Error::Sinks { .. })));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[doc(alias("attitudes", "angle of loll", "list", "iceberg"))]
pub fn equilibria<V: Vertex>(
    hull: &Polygon<V>,
    center_of_mass: impl IntoVertex<V>,
    displaced_area: V::Scalar,
) -> Result<Vec<Equilibrium<V>>, Error> {
    let (center, area) = (center_of_mass.into_vertex().widen(), displaced_area.widen());
    let all = attitudes(&hull.shape, Loaded::new(&hull.shape, center, area)?)?;
    let narrowed = |found: &Equilibrium<DVec2>| Equilibrium {
        heel: narrow(found.heel),
        stable: found.stable,
        draft: narrow(found.draft),
        elevation: narrow(found.elevation),
        metacentric_height: narrow(found.metacentric_height),
    };
    Ok(all.iter().map(narrowed).collect())
}

fn attitudes(hull: &Shape, loaded: Loaded) -> Result<Vec<Equilibrium<DVec2>>> {
    let (precision, hull) = (hull.precision(), &hull.as_f64());
    let support = Support::new(&hull.tree.rings.widened().vertices);
    let describe = |Zero { sample, rising }| {
        let (lowest, up) = (support.at(sample.heel), sample.normal * loaded.side);
        // CPUs differ in which zero `max` returns, and adding zero makes it the positive one.
        let draft = depth(hull, &loaded, &sample, lowest)?.max(0.0) + 0.0;
        let over_keel = (loaded.moments.centroid_from(lowest) + loaded.imbalance).dot(up);
        Ok(Equilibrium {
            heel: wrapped(sample.heel, precision),
            stable: rising,
            draft,
            elevation: over_keel - draft,
            metacentric_height: sample.metacentric_height,
        })
    };
    let mut all: Vec<Equilibrium<DVec2>> =
        zeros(hull, &loaded)?.into_iter().map(describe).collect::<Result<_, _>>()?;
    all.sort_by_cached_key(|attitude| total_order(attitude.heel));
    Ok(all)
}

/// Upside down is π, whichever side of it rounding has left the heel.
fn wrapped(heel: f64, precision: Precision) -> f64 {
    if precision.round_number(heel) <= precision.round_number(1e-14 - PI) { PI } else { heel }
}

fn depth(hull: &Shape, loaded: &Loaded, sample: &Sample, point: DVec2) -> Result<f64> {
    let up = sample.normal * loaded.side;
    // In a gap between parts any level displaces the same, and the search has picked one.
    if sample.width <= 1e-6 * hull.tree.bounds.size().length() && hull.has_several_parts() {
        return Ok(-hull.line_for_area(up, loaded.displaced_area)?.signed_distance(point));
    }
    Ok(-loaded.side * sample.place(point).y)
}
