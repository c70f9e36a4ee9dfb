//! The optional features, each in a file of its own.

#[cfg(feature = "approx")]
mod approx;
#[cfg(feature = "geo-types")]
mod geo_types;
#[cfg(feature = "overlay")]
pub(crate) mod overlay;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "proptest")]
pub mod strategy;
