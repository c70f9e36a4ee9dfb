//! Calls that promise not to allocate, on short and long rings and at each tier of accuracy.

use std::hint::black_box;

use planimeter::glam::{DAffine2, dvec2};
use planimeter::{HalfPlane, Polygon, ring};

#[test]
fn measuring_and_clipping_do_not_allocate() {
    for (sides, width) in [(5, 1.0), (1000, 1.0), (5, 1e-9), (1000, 1e-9)] {
        let circle = |radius| Polygon::regular(dvec2(0., 0.), radius, sides).unwrap();
        let tube = Polygon::with_holes(circle(2.).vertices(), [circle(1.).vertices()]).unwrap();
        let tube =
            tube.transformed(DAffine2::from_cols_array(&[1., 1., 0., width, 0., 0.])).unwrap();
        let outline = tube.outlines().next().unwrap();
        let (mut clipped, mut measured) = (Vec::with_capacity(sides + 2), Vec::with_capacity(5));

        let allocations = allocation_counter::measure(|| {
            let plane = HalfPlane::through(outline[0], outline[sides / 3]).unwrap();
            black_box((ring::signed_area(outline), ring::moments(outline).unwrap()));
            black_box((
                ring::clipped_moments(outline, plane).unwrap(),
                tube.clipped_moments(plane).unwrap(),
            ));
            black_box((
                tube.clipped_edges(plane).count(),
                tube.locate(outline[1]),
                tube.perimeter(),
            ));
            ring::clip(outline, plane, &mut clipped);
            ring::moments_of_each([outline; 5], &mut measured);
        });
        assert_eq!(allocations.count_total, 0);
    }
}
