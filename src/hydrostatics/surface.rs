//! A fluid's surface.

use crate::clip::{HalfPlane, Water, Wave};
use crate::math::{Line, Vertex};
use crate::polygon::{Shape, Window};

/// Where the fluid is, in the world. Calls take a [`HalfPlane`], a `&`[`Wave`] or a `&`[`Window`]
/// as they are.
///
/// ```
/// use planimeter::{HalfPlane, Wave, hydrostatics::Surface};
///
/// let swell = Wave::new([[0., 1.], [2., 3.], [4., 1.]])?;
/// let sea = |windy| if windy { Surface::Wavy(&swell) } else { HalfPlane::below(2.).into() };
/// assert_ne!(sea(true), sea(false));
/// # Ok::<(), planimeter::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface<'a, V: Vertex> {
    /// The fluid fills a half-plane, level or tilted.
    Flat(HalfPlane<V>),
    /// The fluid lies under a wave.
    Wavy(&'a Wave<V>),
    /// The fluid fills a convex pool.
    Pool(&'a Window<V>),
}

impl<V: Vertex> From<HalfPlane<V>> for Surface<'_, V> {
    fn from(plane: HalfPlane<V>) -> Self {
        Self::Flat(plane)
    }
}

impl<'a, V: Vertex> From<&'a Wave<V>> for Surface<'a, V> {
    fn from(wave: &'a Wave<V>) -> Self {
        Self::Wavy(wave)
    }
}

impl<'a, V: Vertex> From<&'a Window<V>> for Surface<'a, V> {
    fn from(pool: &'a Window<V>) -> Self {
        Self::Pool(pool)
    }
}

/// A [`Surface`] of either precision.
#[derive(Clone, Copy)]
pub(super) enum DSurface<'a> {
    Flat(&'a Line),
    Wavy(&'a Water),
    Pool(&'a Shape),
}

impl<V: Vertex> Surface<'_, V> {
    #[inline]
    pub(super) fn widened(&self) -> DSurface<'_> {
        match self {
            Self::Flat(plane) => DSurface::Flat(&plane.line),
            Self::Wavy(wave) => DSurface::Wavy(&wave.water),
            Self::Pool(pool) => DSurface::Pool(&pool.polygon().shape),
        }
    }
}
