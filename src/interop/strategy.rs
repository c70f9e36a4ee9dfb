//! Polygons for property tests, from easy to hostile. Needs the feature `proptest`.
//!
//! Every value, shrunk or not, is a valid [`Polygon`]. Shrinking leads to few vertices, no
//! rotation, unit size and the origin.
//!
//! ```
//! use planimeter::{Polygon, glam::Vec2, strategy};
//! use proptest::prelude::*;
//!
//! proptest!(|(shape in strategy::polygon::<Vec2>())| {
//!     let [least, greatest] = shape.bounds();
//!     prop_assert_eq!(shape.centroid().clamp(least, greatest), shape.centroid());
//! });
//! ```

use alloc::vec;
use alloc::vec::Vec;
use core::f64::consts::TAU;

use glam::{DVec2, dvec2};
use proptest::collection::vec as list;
use proptest::prelude::*;
use proptest::strategy::Union;

use crate::math::{Vertex, direction, narrow};
use crate::polygon::Polygon;

/// An outline and its holes, of about unit size.
type Drawing = Vec<Vec<DVec2>>;

/// Any of the kinds below.
pub fn polygon<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    let kinds = [convex, star, comb, spiral, perforated, sliver, spike, thin_tube, far_away];
    Union::new(kinds.map(|kind| kind())).boxed()
}

/// From 3 to 40 vertices on an ellipse.
pub fn convex<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed(ellipse().prop_map(|ring| vec![ring])).prop_filter("convex", Polygon::is_convex).boxed()
}

/// Up to 150 vertices at random distances from a centre that sees them all.
pub fn star<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed(star_drawing())
}

/// Up to 30 teeth of uneven length on a bar.
pub fn comb<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed(comb_drawing())
}

/// A band that winds up to eight times round.
pub fn spiral<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed((2..64usize, 0.05..0.8).prop_map(|(steps, width): (usize, f64)| {
        let side = |offset: f64| {
            let turns = (0..steps).map(|step| step as f64 / 8.0);
            turns.map(move |turns| direction(TAU * turns) * (1.0 + turns + offset) / 8.0)
        };
        vec![side(width).chain(side(0.0).rev()).collect()]
    }))
}

/// A square plate with up to nine star-shaped holes.
pub fn perforated<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed(list(around(0.1..1.0, 4..9), 1..10).prop_map(|holes| {
        let plate = vec![dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        let holes = holes.into_iter().zip(0..).map(|(hole, cell): (_, u8)| {
            let center = 0.6 * (dvec2((cell % 3).into(), (cell / 3).into()) - 1.0);
            hole.into_iter().map(|point| center + 0.29 * point).collect()
        });
        [plate].into_iter().chain(holes).collect()
    }))
}

/// A star flattened until its width nears the rounding of its coordinates.
pub fn sliver<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed((around(0.5..1.0, 4..20), minute::<V>()).prop_map(|(ring, width)| {
        vec![ring.into_iter().map(|point| point * dvec2(1.0, width)).collect()]
    }))
}

/// A small body with a long needle. The first vertex is the tip, the worst origin for sums.
pub fn spike<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed((minute::<V>(), minute::<V>()).prop_map(|(body, root)| {
        let body = libm::sqrt(body);
        let side = [dvec2(body, body * root), dvec2(body, body), dvec2(-body, body)];
        let mirrored = side.map(|point| dvec2(point.x, -point.y));
        vec![[DVec2::X].into_iter().chain(side).chain(mirrored.into_iter().rev()).collect()]
    }))
}

/// A convex outline whose hole leaves only a thin wall.
pub fn thin_tube<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    placed((ellipse(), minute::<V>()).prop_map(|(outline, wall)| {
        let middle = outline.iter().sum::<DVec2>() / outline.len() as f64;
        let hole = outline.iter().map(|&point| point + (middle - point) * wall).collect();
        vec![outline, hole]
    }))
}

/// A star or a comb, so far from the origin that its coordinates keep few digits of it.
pub fn far_away<V: Vertex>() -> BoxedStrategy<Polygon<V>> {
    let drawing = prop_oneof![star_drawing(), comb_drawing()];
    placed((drawing, minute::<V>()).prop_map(|(mut drawing, size)| {
        drawing.iter_mut().flatten().for_each(|point| *point += 1.0 / size);
        drawing
    }))
}

/// From 1/4 down to a few dozen roundings of 1, evenly in the logarithm.
fn minute<V: Vertex>() -> impl Strategy<Value = f64> {
    let bits = -libm::log2(32.0 * V::PRECISION.epsilon());
    (2.0..bits).prop_map(|bits: f64| libm::exp2(-bits))
}

/// Points in order of angle, at distances drawn from `radius`.
fn around(
    radius: impl Strategy<Value = f64>,
    count: core::ops::Range<usize>,
) -> impl Strategy<Value = Vec<DVec2>> {
    list((radius, 0.0..0.45), count).prop_map(|spokes| {
        let step = TAU / spokes.len() as f64;
        let point =
            |((radius, lag), i): ((f64, f64), u8)| direction(step * (f64::from(i) + lag)) * radius;
        spokes.into_iter().zip(0..).map(point).collect()
    })
}

fn ellipse() -> impl Strategy<Value = Vec<DVec2>> {
    (around(Just(1.0), 3..41), 1.0..4.0).prop_map(|(circle, aspect): (_, f64)| {
        circle.into_iter().map(|point| point / dvec2(1.0, aspect)).collect()
    })
}

fn star_drawing() -> impl Strategy<Value = Drawing> {
    prop_oneof![around(0.05..1.0, 3..16), around(0.05..1.0, 16..151)].prop_map(|ring| vec![ring])
}

fn comb_drawing() -> impl Strategy<Value = Drawing> {
    list(0.2..1.0, 1..31).prop_map(|lengths: Vec<f64>| {
        let pitch = 1.0 / lengths.len() as f64;
        let teeth = lengths.into_iter().zip(0..).flat_map(|(length, i): (f64, u8)| {
            let [left, right] = [0.0, 0.5].map(|side| (f64::from(i) + side) * pitch);
            [dvec2(left, 0.1), dvec2(left, length), dvec2(right, length), dvec2(right, 0.1)]
        });
        vec![teeth.chain([DVec2::X, DVec2::ZERO]).collect()]
    })
}

/// Turns, scales and shifts a drawing. The few that rounding makes cross are passed over.
fn placed<V: Vertex>(
    drawing: impl Strategy<Value = Drawing> + 'static,
) -> BoxedStrategy<Polygon<V>> {
    let angle = prop_oneof![1 => Just(0.0), 3 => 0.0..TAU];
    let pose = (angle, -8.0..8.0, [-2.0..2.0, -2.0..2.0]);
    let build = |(drawing, (angle, bits, shift)): (Drawing, (f64, f64, [f64; 2]))| {
        let turn = direction(angle) * libm::exp2(bits);
        let place = move |point: DVec2| narrow::<V>(turn.rotate(point + DVec2::from(shift)));
        Polygon::from_parts([drawing.into_iter().map(|ring| ring.into_iter().map(place))]).ok()
    };
    (drawing, pose).prop_filter_map("valid once rounded", build).boxed()
}
