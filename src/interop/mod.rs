//! Traits of other crates, each behind the feature of the same name.

#[cfg(feature = "approx")]
mod approx;
#[cfg(feature = "geo-types")]
mod geo_types;
#[cfg(feature = "serde")]
mod serde;
