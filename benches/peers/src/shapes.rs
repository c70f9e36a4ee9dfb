//! Inputs: seeded synthetic shapes, and real outlines from `PLANIMETER_DATA`.

use std::f64::consts::TAU;

use fastrand::Rng;
use planimeter::glam::{DVec2, dvec2};

pub type Ring = Vec<DVec2>;
/// An outline, then its holes.
pub type Shape = Vec<Ring>;
/// The index of a ring, and a point and a normal.
pub type Cut = (usize, (DVec2, DVec2));

pub fn direction(rng: &mut Rng) -> DVec2 {
    DVec2::from_angle(rng.f64() * TAU)
}

/// `n` points at uneven angles on a random ellipse.
pub fn convex(n: usize, rng: &mut Rng) -> Ring {
    let (center, turn) = (direction(rng) * 50.0 * rng.f64(), direction(rng));
    let radii = dvec2(1.0 + 2.0 * rng.f64(), 1.0 + rng.f64());
    let mut point = |i| DVec2::from_angle(TAU * (i as f64 + 0.5 * rng.f64()) / n as f64);
    (0..n).map(|i| center + turn.rotate(point(i) * radii)).collect()
}

/// Enough different rings of `n` vertices that no row times a single one, yet few enough to
/// stay in cache.
pub fn pool(n: usize, make: impl Fn(usize, &mut Rng) -> Ring) -> Vec<Ring> {
    let mut rng = Rng::with_seed(n as u64);
    (0..(16_384 / n).max(1)).map(|_| make(n, &mut rng)).collect()
}

/// A point and a normal: a line at a random angle, somewhere between the middle and a vertex.
pub fn line_through(ring: &[DVec2], rng: &mut Rng) -> (DVec2, DVec2) {
    let middle = ring.iter().sum::<DVec2>() / ring.len() as f64;
    (middle.lerp(ring[rng.usize(..ring.len())], 0.5 * rng.f64()), direction(rng))
}

/// Upright teeth of uneven height on a bar, between y = 1 and y = 2 or more.
pub fn comb(n: usize, rng: &mut Rng) -> Ring {
    let teeth = n / 4;
    let mut ring = vec![dvec2(0.0, 0.0), dvec2(2.0 * teeth as f64 - 1.0, 0.0)];
    for tooth in (0..teeth).rev() {
        let (x, top) = (2.0 * tooth as f64, 2.0 + rng.f64());
        ring.extend([dvec2(x + 1.0, 1.0), dvec2(x + 1.0, top), dvec2(x, top), dvec2(x, 1.0)]);
    }
    ring
}

pub fn star(n: usize, rng: &mut Rng) -> Ring {
    (0..n).map(|i| DVec2::from_angle(TAU * i as f64 / n as f64) * (0.2 + rng.f64())).collect()
}

/// A band with 32 vertices to a turn on each side.
pub fn spiral(n: usize, _: &mut Rng) -> Ring {
    let point = |i: usize, width: f64| {
        DVec2::from_angle(TAU * (i % 32) as f64 / 32.0) * (1.0 + i as f64 / 32.0 + width)
    };
    (0..n / 2).map(|i| point(i, 0.5)).chain((0..n / 2).rev().map(|i| point(i, 0.0))).collect()
}

/// A square plate with a grid of about `n / 4` four-sided holes.
pub fn sieve(n: usize, rng: &mut Rng) -> Shape {
    let side = (n / 4).isqrt();
    let corners = [dvec2(0.0, 0.0), dvec2(1.0, 0.0), dvec2(1.0, 1.0), dvec2(0.0, 1.0)];
    let mut shape = vec![corners.map(|corner| corner * side as f64).to_vec()];
    for cell in 0..side * side {
        let low = dvec2((cell % side) as f64, (cell / side) as f64) + 0.25;
        shape.push(corners.map(|corner| low + 0.5 * corner + 0.1 * direction(rng)).to_vec());
    }
    shape
}

/// A wall of `count` bricks in running bond, each a part of its own.
pub fn bricks(count: usize) -> Vec<Shape> {
    let side = count.isqrt();
    let brick = |index: usize| {
        let (column, row) = ((index % side) as f64, (index / side) as f64);
        let low = dvec2(0.3 * column + 0.15 * (row % 2.0), 0.1 * row);
        vec![
            [[0.0, 0.0], [0.3, 0.0], [0.3, 0.1], [0.0, 0.1]].map(|p| low + DVec2::from(p)).to_vec(),
        ]
    };
    (0..count).map(brick).collect()
}

/// The folder of real outlines, if there is one.
pub fn data() -> Option<String> {
    std::env::var("PLANIMETER_DATA").ok().filter(|folder| std::path::Path::new(folder).is_dir())
}

/// The parts of each valid shape of a data file; none without the folder.
fn regions(file: &str) -> Vec<Vec<Shape>> {
    let Some(folder) = data() else { return Vec::new() };
    let text = std::fs::read_to_string(format!("{folder}/{file}.jsonl")).expect("a data file");
    let shapes = text.lines().filter_map(|line| {
        let record: serde_json::Value = serde_json::from_str(line).unwrap();
        let parts: Vec<Vec<Vec<[f64; 2]>>> =
            serde_json::from_value(record["parts"].clone()).unwrap();
        let ring = |ring: Vec<_>| ring.into_iter().map(DVec2::from).collect();
        let parts = parts.into_iter().map(|part| part.into_iter().map(ring).collect());
        (record["verdict"] == "region").then(|| parts.collect())
    });
    shapes.collect()
}

/// The valid one-part shapes of a data file.
pub fn real(file: &str) -> Vec<Shape> {
    regions(file).into_iter().filter(|parts| parts.len() == 1).flatten().collect()
}

/// Real outlines with no holes, by the name of their size.
pub fn real_by_size() -> [(&'static str, Vec<Ring>); 3] {
    let parts = ["countries", "counties", "coasts"].into_iter().flat_map(regions).flatten();
    let outlines: Vec<_> = parts.map(|mut part| part.swap_remove(0)).collect();
    let sizes = [
        ("real, about 500", 300..1000),
        ("real, about 2,000", 1000..4000),
        ("real, about 10,000", 4000..40_000),
    ];
    sizes.map(|(name, sizes)| {
        (name, outlines.iter().filter(|ring| sizes.contains(&ring.len())).cloned().collect())
    })
}

/// Random pairs of a ring and a line. A branch predictor learns a few thousand, but not this many.
pub fn fresh_cuts(rings: &[Ring]) -> Vec<Cut> {
    let (mut rng, vertices) = (Rng::with_seed(1), rings.iter().map(Vec::len).sum::<usize>());
    let count =
        (20_000_000 * rings.len()).checked_div(vertices).map_or(0, |count| count.min(60_000));
    let cut = |_| {
        let index = rng.usize(..rings.len());
        (index, line_through(&rings[index], &mut rng))
    };
    (0..count).map(cut).collect()
}
