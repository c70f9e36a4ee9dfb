//! Swipes beside `split`, booleans beside geo's, and colliders beside parry's.

use fastrand::Rng;
use geo::BooleanOps;
use parry2d_f64::shape::TriMesh;
use parry2d_f64::transformation::hertel_mehlhorn;
use planimeter::glam::{DAffine2, DVec2};
use planimeter::{HalfPlane, Polygon};

use crate::race::{Race, each};
use crate::shapes::{self, Ring};

macro_rules! cuts {
    ($name:ident, $scalar:ident, $convert:expr) => {
        fn $name(race: &mut Race, input: &str, rings: &[Ring]) {
            let mut rng = Rng::with_seed(9);
            let both = |ring: &[DVec2]| {
                let ring: Vec<_> = ring.iter().copied().map($convert).collect();
                let theirs = geo::Polygon::new(ring.iter().map(|p| (p.x, p.y)).collect(), vec![]);
                Some((Polygon::new(ring).ok()?, theirs))
            };
            let mut case = |ring: &Ring| {
                let shape = Polygon::new(ring).ok()?;
                let ([least, greatest], (point, along)) =
                    (shape.bounds(), shapes::line_through(ring, &mut rng));
                let size = least.distance(greatest);
                let crater =
                    Polygon::regular(ring[rng.usize(..ring.len())], 0.1 * size, 16).ok()?;
                let moved = shape
                    .transformed(DAffine2::from_translation(0.13 * (greatest - least)))
                    .ok()?;
                let swipe =
                    [-1.0, 0.6 * rng.f64()].map(|reach| $convert(point + along * size * reach));
                Some((both(ring)?, both(crater.vertices())?, both(moved.vertices())?, swipe))
            };
            let count = rings.len().clamp(10, 1000);
            let cases: Vec<_> = rings.iter().cycle().take(count).filter_map(&mut case).collect();
            let mut row = |call, field| {
                race.run(
                    &format!("Polygon::{call} {}", stringify!($scalar)),
                    input,
                    cases.len(),
                    field,
                )
            };
            row(
                "slice",
                vec![
                    each("ours", &cases, |(shape, .., [from, to])| shape.0.slice(from, to)),
                    each("our split", &cases, |(shape, .., [from, to])| {
                        shape.0.split(HalfPlane::through(from, to).unwrap())
                    }),
                ],
            );
            row(
                "difference",
                vec![
                    each("ours", &cases, |(shape, crater, ..)| shape.0.difference(&crater.0)),
                    each("geo", &cases, |(shape, crater, ..)| shape.1.difference(&crater.1)),
                ],
            );
            row(
                "intersection",
                vec![
                    each("ours", &cases, |(shape, crater, ..)| shape.0.intersection(&crater.0)),
                    each("geo", &cases, |(shape, crater, ..)| shape.1.intersection(&crater.1)),
                ],
            );
            row(
                "union",
                vec![
                    each("ours", &cases, |(shape, _, moved, _)| shape.0.union(&moved.0)),
                    each("geo", &cases, |(shape, _, moved, _)| shape.1.union(&moved.1)),
                ],
            );
        }
    };
}

cuts!(double, f64, std::convert::identity::<DVec2>);
cuts!(single, f32, DVec2::as_vec2);

fn colliders(race: &mut Race, input: &str, rings: &[Ring]) {
    let shapes: Vec<_> =
        rings.iter().take(1000).filter_map(|ring| Polygon::new(ring).ok()).collect();
    let mesh = |shape: &Polygon<DVec2>| TriMesh::from_polygon(shape.vertices().to_vec());
    let field = vec![each("ours", &shapes, Polygon::triangles), each("parry", &shapes, mesh)];
    race.run("Polygon::triangles f64", input, shapes.len(), field);
    let parts = |shape| mesh(shape).map(|mesh| hertel_mehlhorn(mesh.vertices(), mesh.indices()));
    let field =
        vec![each("ours", &shapes, |shape| shape.convex_parts(8)), each("parry", &shapes, parts)];
    race.run("Polygon::convex_parts f64", input, shapes.len(), field);
}

/// Each row sets a size beside a tenth of it.
fn growth(race: &mut Race) {
    type Maker = fn(usize, &mut Rng) -> Ring;
    type Call = fn(&Polygon<DVec2>) -> usize;
    let calls: [(&str, Call); 3] = [
        ("slice", |shape| shape.slice([-1e6, 1.5], [1e4, 1.5]).unwrap().len()),
        ("difference", |shape| {
            let bar = Polygon::rectangle([-1e6, 1.4], [1e6, 1.6]).unwrap();
            shape.difference(&bar).unwrap().vertices().len()
        }),
        ("convex_parts", |shape| shape.convex_parts(8).unwrap().len()),
    ];
    for (name, make) in [("comb", shapes::comb as Maker), ("spiral", shapes::spiral)] {
        let sizes =
            [100_000, 10_000].map(|n| [Polygon::new(make(n, &mut Rng::with_seed(1))).unwrap()]);
        for (call, run) in calls {
            let field = vec![each("ours", &sizes[0], run), each("n = 10000", &sizes[1], run)];
            race.run(
                &format!("growth of Polygon::{call}"),
                &format!("{name}, n = 100000"),
                1,
                field,
            );
        }
    }
}

pub fn run(race: &mut Race) {
    if race.wants("Polygon::") {
        let counties = shapes::real("counties").into_iter().map(|mut shape| shape.swap_remove(0));
        let small = [("n = 8", shapes::pool(8, shapes::star)), ("counties", counties.collect())];
        for (input, rings) in small.into_iter().chain(shapes::real_by_size()) {
            double(race, input, &rings);
            single(race, input, &rings);
            colliders(race, input, &rings);
        }
    }
    if race.wants("growth of Polygon::") {
        growth(race);
    }
}
