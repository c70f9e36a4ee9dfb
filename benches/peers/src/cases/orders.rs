//! Central moments, beside the loop that image libraries use. No Rust crate has a polygon's.

use planimeter::Polygon;
use planimeter::glam::DVec2;

use crate::race::{Race, each};
use crate::shapes;

/// Ten sums about the origin by Green's theorem, then the third central moments from those.
fn plain(ring: impl DoubleEndedIterator<Item = DVec2> + Clone) -> [f64; 4] {
    let (mut sums, mut a) = ([0.0; 10], ring.clone().next_back().unwrap());
    for b in ring {
        let (cross, s, (aa, bb)) = (a.perp_dot(b), a + b, (a * a, b * b));
        let (second, third) = (a * s + bb, s * (aa + bb));
        let (near, far) = (3.0 * a + b, a + 3.0 * b);
        let xxy = aa.x * near.y + 2.0 * a.x * b.x * s.y + bb.x * far.y;
        let xyy = aa.y * near.x + 2.0 * a.y * b.y * s.x + bb.y * far.x;
        let xy = a.x * (s.y + a.y) + b.x * (s.y + b.y);
        let terms = [1.0, s.x, s.y, second.x, xy, second.y, third.x, xxy, xyy, third.y];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += cross * term);
        a = b;
    }
    let factors = const {
        [
            0.5,
            1.0 / 6.0,
            1.0 / 6.0,
            1.0 / 12.0,
            1.0 / 24.0,
            1.0 / 12.0,
            0.05,
            1.0 / 60.0,
            1.0 / 60.0,
            0.05,
        ]
    };
    let [area, x, y, xx, xy, yy, xxx, xxy, xyy, yyy] =
        std::array::from_fn(|i| sums[i] * factors[i]);
    let (cx, cy) = (x / area, y / area);
    [
        xxx - cx * (3.0 * xx - 2.0 * cx * x),
        xxy - cy * xx - 2.0 * cx * (xy - cy * x),
        xyy - cx * yy - 2.0 * cy * (xy - cx * y),
        yyy - cy * (3.0 * yy - 2.0 * cy * y),
    ]
}

pub fn run(race: &mut Race) {
    if !race.wants("Polygon::central_moments") {
        return;
    }
    let sizes = (3..16).chain(super::rings::SIZES.into_iter().filter(|&n| n >= 16));
    let pools = sizes.map(|n| (format!("n = {n}"), shapes::pool(n, shapes::convex)));
    let counties = shapes::real("counties").into_iter().map(|mut shape| shape.swap_remove(0));
    for (input, rings) in pools.chain([("counties".into(), counties.collect())]) {
        let double: Vec<_> = rings.iter().map(|ring| Polygon::new(ring).unwrap()).collect();
        for shape in double.iter().take(1) {
            let (ours, size) = (shape.central_moments(3).unwrap(), shape.perimeter());
            let misses = plain(shape.vertices().iter().copied())
                .into_iter()
                .zip(0..)
                .map(|(theirs, q)| theirs - ours.get(3 - q, q).unwrap());
            assert!(misses.map(f64::abs).all(|miss| miss < 1e-6 * size.powi(5)));
        }
        let field = vec![
            each("ours", &double, |shape| shape.central_moments(3)),
            each("plain loop", &double, |shape| plain(shape.vertices().iter().copied())),
            each("our order 10", &double, |shape| shape.central_moments(10)),
        ];
        race.run("Polygon::central_moments f64", &input, double.len(), field);
        let single: Vec<_> = double
            .iter()
            .filter(|shape| shape.vertices().len() < 20_000)
            .filter_map(|shape| shape.as_f32().ok())
            .collect();
        let field = vec![
            each("ours", &single, |shape| shape.central_moments(3)),
            each("plain loop", &single, |shape| {
                plain(shape.vertices().iter().map(|vertex| vertex.as_dvec2()))
            }),
        ];
        race.run("Polygon::central_moments f32", &input, single.len(), field);
    }
}
