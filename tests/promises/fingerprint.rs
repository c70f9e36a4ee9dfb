//! One hash over results from every part of the crate. `.ci/same-bits` runs it on other CPUs.

#[path = "../common/precision.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod precision;

use planimeter::glam::{DAffine2, DVec2, IVec3, Vec2, dvec2};
use planimeter::hydrostatics::{self, Body, Fluid};
use planimeter::{HalfPlane, Moments, Pendulum, Polygon, Swell, Swing, Vertex, Wave, Window};
use planimeter::{lattice, quadrature, ring, section};
use precision::*;

/// It changes with any rounding, and such a change belongs in the changelog.
pub const PINNED: u64 = 0xb202_5ba9_d445_4537;

/// FNV-1a, a number at a time.
struct Hash(u64);

impl Hash {
    fn numbers<T: Into<f64>>(&mut self, numbers: impl IntoIterator<Item = T>) {
        for byte in numbers.into_iter().flat_map(|number| number.into().to_le_bytes()) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn points<V: Vertex>(&mut self, points: impl IntoIterator<Item = V>) {
        self.numbers(points.into_iter().flat_map(Into::<[V::Scalar; 2]>::into));
    }

    fn moments<V: Vertex>(&mut self, moments: Option<Moments<V>>) {
        let Some(m) = moments.map(|moments| moments.as_f64()) else { return self.numbers([0]) };
        let axes = m.principal_axes();
        self.numbers([m.area(), m.ixx(), m.iyy(), m.ixy(), axes.min, axes.angle]);
        self.points([m.centroid()]);
    }
}

/// A bumpy ring, made with no platform's trigonometry.
fn outline<V: Vertex>(count: u32, flatten: f64) -> Vec<V> {
    let circle = Polygon::regular(DVec2::ZERO, 1.0, count as usize).unwrap();
    let bumpy =
        circle.vertices().iter().zip(0..).map(|(&p, i)| p * (0.7 + 0.03 * f64::from(i * 7 % 11)));
    bumpy.map(|p| rounded::<V>(dvec2(p.x + 0.1, 0.3 * p.x + flatten * p.y))).collect()
}

fn geometry<V: Vertex>(hash: &mut Hash, turn: V::Affine) {
    let point = |x, y| rounded::<V>(dvec2(x, y));
    let scalar = scalar::<V>;
    let plane = HalfPlane::new(point(0.13, 0.0), point(0.7, -0.4)).unwrap();
    let wave = Wave::new([point(-0.5, -0.1), point(0.1, 0.2), point(0.4, -0.1)]).unwrap();
    let mut swell = wave.clone();
    let term = Swell { amplitude: scalar(0.1), wavelength: scalar(3.0), phase: scalar(1.0) };
    swell.set_swells(scalar(0.0), &[term], scalar(10.0), scalar(0.5)).unwrap();
    let window = Window::new([point(-0.6, -0.4), point(0.9, 0.1), point(0.0, 0.8)]).unwrap();
    let water = Fluid::new(scalar(1.1), point(0.0, -9.81)).unwrap();

    let counts = (3..20).chain([33, 64, 67, 250, 531, 2001]);
    // The flat ones need the second tier of accuracy.
    let rings: Vec<Vec<V>> =
        counts.flat_map(|count| [1.0, 1e-4].map(|flatten| outline(count, flatten))).collect();
    let (mut batch, mut clipped) = (Vec::new(), Vec::new());
    ring::moments_of_each(rings.iter().cycle().take(5 * rings.len()), &mut batch);
    batch.into_iter().for_each(|moments| hash.moments(moments));

    for outline in &rings {
        ring::clip(outline, plane, &mut clipped);
        hash.points(clipped.iter().copied());
        hash.numbers([ring::signed_area(outline)]);
        hash.moments(ring::clipped_moments(outline, plane));

        let Ok(polygon) = Polygon::new(outline) else { continue };
        let level = polygon
            .half_plane_for_area(plane.normal(), scalar(0.3 * polygon.area().into()))
            .unwrap();
        hash.points([level.point()].into_iter().chain(polygon.chords(plane).into_iter().flatten()));
        hash.numbers(
            [polygon.perimeter()].into_iter().chain(polygon.extent(plane.normal()).unwrap()),
        );
        hash.moments(polygon.clip(plane).map(|piece| piece.moments()));
        hash.moments(polygon.moments_under(&wave));
        hash.moments(polygon.moments_in(&window));
        hash.moments(polygon.clipped_moments(plane));
        hash.numbers(polygon.central_moments(5).unwrap().get(2, 3));
        hash.moments(
            polygon.moments_with_density(&[(scalar(3.0), 0, 0), (scalar(1.0), 1, 0)]).ok(),
        );
        let pieces = polygon.slice(point(-2.0, -0.5), point(0.3, 0.1)).unwrap();
        hash.points(pieces.iter().map(Polygon::centroid));
        // A distant anchor takes heights in double-double.
        let distant = HalfPlane::through(point(-70.0, 30.1), point(7.0, -3.1)).unwrap();
        hash.points(polygon.chords(distant).into_iter().flatten());
        hash.moments(quadrature::spans(&polygon, 2, |_| scalar(1.0)).ok());
        hash.numbers(section::plastic_modulus(&polygon, plane.normal()).ok());

        let mut body = Body::at_rest(turn, polygon.mass_properties(scalar(0.6)));
        (body.velocity, body.angular_velocity) = (point(0.3, -1.0), scalar(2.0));
        for load in [
            water.load(&polygon, &body, plane, scalar(0.01)),
            water.load(&polygon, &body, &wave, scalar(0.01)),
            water.load(&polygon, &body, &swell, scalar(1.0)),
        ] {
            let load = load.unwrap();
            hash.numbers(load.force.into().into_iter().chain([load.torque]));
        }
    }

    let hull = Polygon::new(outline::<V>(13, 1.0)).unwrap();
    let (center, displaced) = (hull.centroid(), scalar(0.4 * hull.area().into()));
    let attitudes = hydrostatics::equilibria(&hull, center, displaced).unwrap();
    hash.numbers(attitudes.iter().flat_map(|attitude| [attitude.heel, attitude.draft]));
    hash.numbers(hydrostatics::righting_arm(&hull, center, displaced, scalar(0.3)));
    let pendulum = Pendulum::new(hull.moments(), point(0.2, 0.6), point(0.0, -9.81)).unwrap();
    let swing = (0..100)
        .try_fold(Swing::released_at(scalar(2.0)), |swing, _| pendulum.step(swing, scalar(0.01)));
    hash.numbers([pendulum.period(scalar(2.0)).unwrap(), swing.unwrap().angle]);
}

pub fn fingerprint() -> u64 {
    let mut hash = Hash(0xcbf2_9ce4_8422_2325);
    let turn = DAffine2::from_cols_array(&[0.6, 0.8, -0.8, 0.6, 0.1, 0.2]);
    geometry::<DVec2>(&mut hash, turn);
    geometry::<Vec2>(&mut hash, turn.as_affine2());
    let cell =
        lattice::Cell3::from_sites((0..99).map(|i| IVec3::new(i % 7, i * i % 13, i / 5))).unwrap();
    hash.numbers(cell.inertia_tensor().to_cols_array());
    hash.numbers(cell.principal_axes().frame.to_cols_array());
    hash.0
}
