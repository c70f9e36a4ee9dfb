//! Numbers and flat geometry: the two precisions, extended and exact arithmetic, boxes and lines.

mod bounds;
mod compensated;
mod double_double;
mod exact;
mod interval;
mod line;
mod number;
mod plane;
mod points;
mod precision;
mod root;
mod vertex;

pub use vertex::*;
pub(crate) use {
    bounds::*, compensated::*, double_double::*, exact::*, interval::*, line::*, number::*,
    plane::*, points::*, precision::*, root::*,
};
