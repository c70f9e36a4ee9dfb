//! The slice calls, beside parry, geo, kurbo and the textbook loop.

use fastrand::Rng;
use geo::{Area, Centroid};
use kurbo::{BezPath, ParamCurveMoments, Shape};
use planimeter::glam::{DVec2, Vec2, dvec2};
use planimeter::{HalfPlane, Polygon, ring};

use crate::race::{Race, each};
use crate::shapes::{self, Cut, Ring};

pub const SIZES: [usize; 10] = [3, 4, 8, 16, 33, 64, 250, 1024, 10_007, 1_000_000];

/// Area, centroid and polar moment as books give them: sums about the origin.
pub fn textbook(ring: &[DVec2]) -> (f64, DVec2, f64) {
    let (mut area, mut first, mut polar) = (0.0, DVec2::ZERO, 0.0);
    let mut a = ring[ring.len() - 1];
    for &b in ring {
        let cross = a.perp_dot(b);
        area += cross;
        first += (a + b) * cross;
        polar += (a.dot(a) + a.dot(b) + b.dot(b)) * cross;
        a = b;
    }
    let centroid = first / (3.0 * area);
    (area / 2.0, centroid, polar / 12.0 - area / 2.0 * centroid.length_squared())
}

/// The six sums that the kernel takes, about a vertex, in a plain loop with no error estimate.
fn scalar_sums(ring: &[DVec2]) -> [f64; 6] {
    let (mut sums, mut a) = ([0.0; 6], DVec2::ZERO);
    for b in ring.iter().map(|&vertex| vertex - ring[0]) {
        let (cross, s) = (a.perp_dot(b - a), a + b);
        let squares = s * s - a * b;
        let terms = [1.0, s.x, s.y, squares.x, squares.y, s.x * s.y + a.x * a.y + b.x * b.y];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += cross * term);
        a = b;
    }
    sums
}

pub fn kurbo_path(ring: &[DVec2]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to((ring[0].x, ring[0].y));
    ring[1..].iter().for_each(|p| path.line_to((p.x, p.y)));
    path.close_path();
    path
}

/// The same three from kurbo.
pub fn kurbo_moments(path: &BezPath) -> (f64, DVec2, f64) {
    let (area, moments) = (path.area(), path.moments());
    let first = dvec2(moments.moment_x, moments.moment_y);
    (area, first / area, moments.moment_xx + moments.moment_yy - first.length_squared() / area)
}

macro_rules! precision {
    ($module:ident, $scalar:ident, $vertex:ty, $parry:ident, $convert:expr) => {
        mod $module {
            use $parry::mass_properties::MassProperties;
            use $parry::query::details::clip_halfspace_polygon;

            use super::*;

            const NAME: &str = stringify!($scalar);

            fn converted(rings: &[Ring]) -> Vec<Vec<$vertex>> {
                rings.iter().map(|ring| ring.iter().copied().map($convert).collect()).collect()
            }

            pub fn whole(race: &mut Race, input: &str, wide: &[Ring]) {
                let rings = converted(wide);
                let polygon = |ring: &Vec<$vertex>| {
                    geo::Polygon::new(ring.iter().map(|p| (p.x, p.y)).collect(), vec![])
                };
                let polygons: Vec<_> = rings.iter().map(polygon).collect();
                let paths: Vec<_> = wide.iter().map(|ring| kurbo_path(ring)).collect();
                let mut field = vec![
                    each("ours", &rings, |ring| ring::moments(ring)),
                    each("parry", &rings, |ring| MassProperties::from_convex_polygon(1.0, ring)),
                ];
                if NAME == "f64" {
                    field.push(each("geo centroid", &polygons, |polygon| polygon.centroid()));
                    field.push(each("textbook", wide, |ring| textbook(ring)));
                    field.push(each("scalar sums", wide, |ring| scalar_sums(ring)));
                    field.push(each("kurbo", &paths, kurbo_moments));
                }
                race.run(&format!("ring::moments {NAME}"), input, rings.len(), field);
                let field = vec![
                    each("ours", &rings, |ring| ring::signed_area(ring)),
                    each("geo", &polygons, |polygon| polygon.signed_area()),
                ];
                race.run(&format!("ring::signed_area {NAME}"), input, rings.len(), field);
            }

            pub fn batch(race: &mut Race, input: &str, rings: &[Ring]) {
                let batches = [converted(rings)];
                let (mut ours, mut theirs, mut singles) = (vec![], vec![], vec![]);
                let field = vec![
                    each("ours", &batches, |rings| ring::moments_of_each(rings, &mut ours)),
                    each("parry", &batches, |rings| {
                        let measure =
                            |ring: &Vec<_>| MassProperties::from_convex_polygon(1.0, ring);
                        theirs.clear();
                        theirs.extend(rings.iter().map(measure));
                    }),
                    each("ring::moments", &batches, |rings| {
                        singles.clear();
                        singles.extend(rings.iter().map(|ring| ring::moments(ring)));
                    }),
                ];
                race.run(&format!("ring::moments_of_each {NAME}"), input, rings.len(), field);
            }

            pub fn clipped(race: &mut Race, input: &str, rings: &[Ring], cuts: &[Cut]) {
                let (rings, mut ours, mut theirs) = (converted(rings), vec![], vec![]);
                let line = |&(ring, (point, normal)): &Cut| {
                    (&rings[ring][..], $convert(point), $convert(normal))
                };
                let lines: Vec<_> = cuts.iter().map(line).collect();
                let plane = |&(ring, point, normal)| (ring, HalfPlane::new(point, normal).unwrap());
                let planes: Vec<(&[$vertex], _)> = lines.iter().map(plane).collect();
                let mut measure = |&(ring, point, normal)| {
                    clip_halfspace_polygon(point, normal, ring, &mut theirs);
                    (!theirs.is_empty()).then(|| MassProperties::from_convex_polygon(1.0, &theirs))
                };
                let field = vec![
                    each("ours", &planes, |&(ring, plane)| ring::clipped_moments(ring, plane)),
                    each("parry", &lines, &mut measure),
                ];
                race.run(&format!("ring::clipped_moments {NAME}"), input, cuts.len(), field);

                let call = format!("Polygon::clipped_moments {NAME}");
                if race.wants(&call) && !input.starts_with("n =") {
                    let polygons: Vec<_> = rings.iter().map(Polygon::new).collect();
                    let pairs = cuts.iter().zip(&planes).zip(&lines);
                    let pairs = pairs.filter_map(|((cut, plane), &line)| {
                        Some(((polygons[cut.0].as_ref().ok()?, plane.1), line))
                    });
                    let (planes, lines): (Vec<_>, Vec<_>) = pairs.unzip();
                    let field = vec![
                        each("ours", &planes, |(polygon, plane)| polygon.clipped_moments(*plane)),
                        each("parry", &lines, |&(ring, point, normal)| {
                            clip_halfspace_polygon(point, normal, ring, &mut ours);
                            (!ours.is_empty())
                                .then(|| MassProperties::from_convex_polygon(1.0, &ours))
                        }),
                    ];
                    race.run(&call, input, planes.len(), field);
                }

                let field = vec![
                    each("ours", &planes, |&(ring, plane)| ring::clip(ring, plane, &mut ours)),
                    each("parry", &lines, |&(ring, point, normal)| {
                        clip_halfspace_polygon(point, normal, ring, &mut theirs);
                    }),
                ];
                race.run(&format!("ring::clip {NAME}"), input, cuts.len(), field);
            }
        }
    };
}

precision!(double, f64, DVec2, parry2d_f64, std::convert::identity);
precision!(single, f32, Vec2, parry2d, DVec2::as_vec2);

fn whole(race: &mut Race, input: &str, rings: &[Ring]) {
    double::whole(race, input, rings);
    single::whole(race, input, rings);
}

fn clipped(race: &mut Race, input: &str, rings: &[Ring], cuts: &[Cut]) {
    double::clipped(race, input, rings, cuts);
    single::clipped(race, input, rings, cuts);
}

pub fn run(race: &mut Race) {
    if !race.wants("ring::") && !race.wants("Polygon::clipped_moments") {
        return;
    }
    for n in (3..16).chain(SIZES.into_iter().filter(|&n| n >= 16)) {
        let (input, rings) = (format!("n = {n}"), shapes::pool(n, shapes::convex));
        let cuts = shapes::fresh_cuts(&rings);
        clipped(race, &input, &rings, &cuts);
        if SIZES.contains(&n) {
            whole(race, &input, &rings);
        }
        if [4, 8, 16].contains(&n) {
            clipped(race, &format!("{input}, learned"), &rings, &cuts[..1000]);
        }
    }
    let counties = shapes::real("counties").into_iter().map(|mut shape| shape.swap_remove(0));
    for (input, rings) in
        [("counties", counties.collect())].into_iter().chain(shapes::real_by_size())
    {
        whole(race, input, &rings);
        clipped(race, input, &rings, &shapes::fresh_cuts(&rings));
    }

    let mut rng = Rng::with_seed(2);
    let mixed: Vec<_> = (0..8192).map(|_| shapes::convex(rng.usize(3..=8), &mut rng)).collect();
    double::batch(race, "n = 3 to 8, mixed", &mixed);
    single::batch(race, "n = 3 to 8, mixed", &mixed);
    clipped(race, "3 to 8, mixed", &mixed[..3000], &shapes::fresh_cuts(&mixed[..3000]));

    let moved = |map: fn(DVec2) -> DVec2| {
        shapes::pool(250, |n, rng| shapes::convex(n, rng).into_iter().map(map).collect())
    };
    let far = moved(|p| p + 5e6);
    double::whole(race, "n = 250, at 5e6", &far);
    double::clipped(race, "n = 250, at 5e6", &far, &shapes::fresh_cuts(&far));
    double::whole(race, "sliver, n = 250", &moved(|p| dvec2(p.x, p.x + 1e-9 * p.y)));

    let stars = shapes::pool(1024, shapes::star);
    let level: Vec<_> =
        (0..stars.len()).map(|ring| (ring, (dvec2(0.0, 0.5), dvec2(0.1, 1.0)))).collect();
    double::clipped(race, "star, n = 1024, about 200 cuts", &stars, &level);
    for (input, rings) in
        [("star, n = 1024", stars), ("spiral, n = 1024", shapes::pool(1024, shapes::spiral))]
    {
        double::clipped(race, input, &rings, &shapes::fresh_cuts(&rings)[..2000]);
    }
}
