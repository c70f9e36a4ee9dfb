//! Every call fits a small stack, even unoptimised, where inlined temporaries do not share slots.

use std::hint::black_box;

use planimeter::glam::{DAffine2, DVec2, Vec2, dvec2};
use planimeter::hydrostatics::{self, Body, Fluid};
use planimeter::{FillRule, HalfPlane, Polygon, Vertex, Wave, Window, lattice, ring, section};

use crate::common;
use crate::common::{rounded, scalar};

fn every_call<V: Vertex>(wall: f64, sides: usize, pose: V::Affine) {
    let point = |x, y| rounded::<V>(dvec2(x, y));
    let circle = |radius| Polygon::regular(point(0., 0.), scalar::<V>(radius), sides).unwrap();
    let pipe = Polygon::with_holes(circle(1.).vertices(), [circle(1. - wall).vertices()]).unwrap();
    let (plane, up) = (HalfPlane::new(point(0., 0.1), point(0.3, 1.)).unwrap(), point(0.3, 1.));
    let flatten = |&vertex: &V| common::wide(vertex).dot(dvec2(wall, 0.));
    let sliver: Vec<V> = pipe.vertices()[..sides]
        .iter()
        .map(|v| point(common::wide(*v).y, common::wide(*v).y + flatten(v)))
        .collect();
    let (mut measured, mut clipped) = (Vec::new(), Vec::new());
    ring::moments_of_each([&sliver; 9], &mut measured);
    ring::clip(&sliver, plane, &mut clipped);
    black_box((ring::signed_area(&sliver), ring::clipped_moments(&sliver, plane)));
    assert!(measured.iter().all(Option::is_some) && pipe.clipped_moments(plane).is_some());

    let window = Window::new([point(-2., 0.), point(2., 0.1), point(0., 2.)]).unwrap();
    let wave = Wave::new([point(-1., 0.), point(0., 0.3), point(1., 0.)]).unwrap();
    black_box((
        pipe.split(plane),
        pipe.chords(plane),
        pipe.clip_to(&window),
        pipe.moments_in(&window),
    ));
    black_box(
        (pipe.moments_under(&wave), pipe.locate(up), pipe.transformed(pose), pipe.as_f32()).0,
    );
    black_box(
        (Polygon::from_crossing_rings(pipe.rings(), FillRule::EvenOdd), pipe.cross_check(1))
            .0
            .is_ok(),
    );
    let plate = circle(0.5).union(&pipe);
    black_box(
        (plate.difference(&circle(0.1)), pipe.convex_parts(8), pipe.slice(point(-2., 0.1), up)).0,
    );
    black_box((pipe.central_moments(3).unwrap(), pipe.central_moments(12).unwrap()));
    section::plastic_modulus(&pipe, up).unwrap();
    section::elastic_moduli(&pipe, up).unwrap();
    black_box(section::cut(&pipe, plane));

    let water = Fluid::new(scalar::<V>(1000.), point(0., -9.81)).unwrap();
    let body = Body::at_rest(pose, pipe.mass_properties(scalar::<V>(500.)));
    water.load(&pipe, &body, plane, scalar::<V>(0.01)).unwrap();
    water.load(&pipe, &body, &wave, scalar::<V>(0.01)).unwrap();
    let displaced = scalar::<V>(0.4 * pipe.area().into());
    hydrostatics::metacentric_height(&pipe, up, displaced, scalar::<V>(0.2)).unwrap();
    hydrostatics::equilibria(&pipe, up, displaced).unwrap();
    black_box(lattice::Cell3::from_sites([[0, 0, 0], [1, 2, 3]]).unwrap().principal_axes());
}

#[test]
fn every_call_fits_256_kib() {
    let calls = || {
        // The thin walls take each step of accuracy.
        for (wall, sides) in [(0.5, 4), (0.002, 8), (0.002, 200), (1e-5, 200)] {
            every_call::<DVec2>(wall, sides, DAffine2::from_angle(0.3));
            every_call::<Vec2>(wall, sides, DAffine2::from_angle(0.3).as_affine2());
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(calls).unwrap().join().unwrap();
}
