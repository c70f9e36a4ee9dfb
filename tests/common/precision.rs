//! Moving between the two precisions in generic code.

use std::any::Any;

use planimeter::Vertex;
use planimeter::glam::DVec2;

pub fn wide<V: Vertex>(vertex: V) -> DVec2 {
    DVec2::from(vertex.into().map(Into::into))
}

pub fn rounded<V: Vertex>(point: DVec2) -> V {
    let both: [&dyn Any; 2] = [&point, &point.as_vec2()];
    *both.into_iter().find_map(<dyn Any>::downcast_ref).unwrap()
}

pub fn scalar<V: Vertex>(value: f64) -> V::Scalar {
    rounded::<V>(DVec2::splat(value)).into()[0]
}
