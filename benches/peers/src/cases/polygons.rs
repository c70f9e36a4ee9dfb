//! Building, querying and cutting polygons, beside geo or a plain loop.

use fastrand::Rng;
use geo::indexed::IntervalTreeMultiPolygon;
use geo::{AffineOps, BooleanOps, Centroid, Contains, IsConvex, Length, Validation};
use planimeter::glam::{DVec2, dvec2};
use planimeter::{FillRule, HalfPlane, Polygon, Vertex, Wave, Window};

use crate::race::{Race, each};
use crate::shapes::{self, Ring, Shape};

/// One shape in both libraries, with a line across it.
struct Case<V: Vertex<Scalar: geo::GeoFloat>> {
    drawn: Vec<Vec<V>>,
    ours: Polygon<V>,
    theirs: geo::Polygon<V::Scalar>,
    plane: HalfPlane<V>,
    /// A box that covers the kept side of the plane.
    cover: geo::Polygon<V::Scalar>,
}

macro_rules! precision {
    ($module:ident, $scalar:ident, $vertex:ty, $parry:ident, $convert:expr) => {
        mod $module {
            use super::*;

            fn geo_polygon(rings: &[Vec<$vertex>]) -> geo::Polygon<$scalar> {
                let line = |ring: &Vec<$vertex>| ring.iter().map(|p| (p.x, p.y)).collect();
                geo::Polygon::new(line(&rings[0]), rings[1..].iter().map(line).collect())
            }

            fn case(shape: &Shape, rng: &mut Rng) -> Option<Case<$vertex>> {
                let convert = |ring: &Ring| ring.iter().copied().map($convert).collect::<Vec<_>>();
                let drawn: Vec<_> = shape.iter().map(convert).collect();
                let ours = Polygon::from_parts([&drawn]).ok()?;
                let (point, normal) = shapes::line_through(&shape[0], rng);
                let [least, greatest] = ours.as_f64().bounds();
                let (out, along) =
                    (normal * least.distance(greatest), normal.perp() * least.distance(greatest));
                let cover = [-along, along, along - out, -along - out].map(|corner| point + corner);
                let plane = HalfPlane::new($convert(point), $convert(normal)).unwrap();
                Some(Case {
                    theirs: geo_polygon(&drawn),
                    cover: geo_polygon(&[convert(&cover.into())]),
                    drawn,
                    ours,
                    plane,
                })
            }

            /// Fresh points in the shapes' boxes, beside every way that the peers have.
            fn locate(race: &mut Race, input: &str, cases: &[Case<$vertex>]) {
                let (call, mut rng) =
                    (concat!("Polygon::locate ", stringify!($scalar)), Rng::with_seed(8));
                if !race.wants(call) {
                    return;
                }
                let index = |c: &Case<$vertex>| {
                    IntervalTreeMultiPolygon::new(&geo::MultiPolygon(vec![c.theirs.clone()]))
                };
                let indexed: Vec<_> = cases.iter().map(index).collect();
                let query = |_| {
                    let (index, share) =
                        (rng.usize(..cases.len()), $convert(dvec2(rng.f64(), rng.f64())));
                    let [least, greatest] = cases[index].ours.bounds();
                    (&cases[index], &indexed[index], least + (greatest - least) * share)
                };
                let queries: Vec<_> = (0..30_000).map(query).collect();
                let coord = |p: &$vertex| geo::Coord { x: p.x, y: p.y };
                let mut field = vec![
                    each("ours", &queries, |(c, _, p)| c.ours.locate(p)),
                    each("geo, indexed", &queries, |(_, indexed, p)| indexed.contains(&coord(p))),
                ];
                if cases.iter().all(|c| c.ours.vertices().len() < 1000) {
                    field.push(each("geo", &queries, |(c, _, p)| c.theirs.contains(&coord(p))));
                    field.push(each("parry", &queries, |(c, _, p)| {
                        c.drawn.iter().fold(false, |is_in, ring| {
                            is_in ^ $parry::utils::point_in_poly2d(*p, ring)
                        })
                    }));
                }
                race.run_beside_fastest(call, input, queries.len(), field);
            }

            /// `every_call` adds the calls beyond the main ones.
            pub fn run(race: &mut Race, input: &str, shapes: &[Shape], every_call: bool) {
                let mut rng = Rng::with_seed(4);
                let cases: Vec<_> =
                    shapes.iter().filter_map(|shape| case(shape, &mut rng)).collect();
                if cases.is_empty() {
                    return;
                }
                locate(race, input, &cases);
                let mut row = |call: &str, calls, field| {
                    race.run(
                        &format!("Polygon::{call} {}", stringify!($scalar)),
                        input,
                        calls,
                        field,
                    );
                };
                let count = cases.len();

                let mut field =
                    vec![each("ours", &cases, |c| Polygon::with_holes(&c.drawn[0], &c.drawn[1..]))];
                // geo's check is quadratic, and would take hours on the largest.
                if cases[0].ours.vertices().len() < 20_000 {
                    field.push(each("geo", &cases, |c| (c.theirs.is_valid(), c.theirs.centroid())));
                }
                row("new", count, field);

                row(
                    "clip",
                    count,
                    vec![
                        each("ours", &cases, |c| c.ours.clip(c.plane)),
                        each("geo", &cases, |c| c.theirs.intersection(&c.cover)),
                    ],
                );
                let fills: Vec<_> =
                    cases.iter().map(|c| (c, c.ours.area() * rng.f64() as $scalar)).collect();
                row(
                    "half_plane_for_area",
                    count,
                    vec![
                        each("ours", &fills, |(c, area)| {
                            c.ours.half_plane_for_area(c.plane.normal(), *area)
                        }),
                        each("one clipped_moments", &cases, |c| c.ours.clipped_moments(c.plane)),
                    ],
                );
                if !every_call {
                    return;
                }

                row(
                    "perimeter",
                    count,
                    vec![
                        each("ours", &cases, |c| c.ours.perimeter()),
                        each("geo", &cases, |c| {
                            let rings =
                                [c.theirs.exterior()].into_iter().chain(c.theirs.interiors());
                            rings.map(|ring| geo::Euclidean.length(ring)).sum::<$scalar>()
                        }),
                    ],
                );
                row(
                    "is_convex",
                    count,
                    vec![
                        each("ours", &cases, |c| c.ours.is_convex()),
                        each("geo", &cases, |c| c.theirs.exterior().is_convex()),
                    ],
                );
                row(
                    "extent",
                    count,
                    vec![
                        each("ours", &cases, |c| c.ours.extent(c.plane.normal())),
                        each("plain loop", &cases, |c| {
                            let direction = c.plane.normal().normalize();
                            let heights = c.ours.vertices().iter().map(|v| v.dot(direction));
                            heights.fold([$scalar::MAX, $scalar::MIN], |[low, high], h| {
                                [low.min(h), high.max(h)]
                            })
                        }),
                    ],
                );
                row(
                    "split",
                    count,
                    vec![
                        each("ours", &cases, |c| c.ours.split(c.plane)),
                        each("geo", &cases, |c| {
                            (c.theirs.intersection(&c.cover), c.theirs.difference(&c.cover))
                        }),
                        each("clipped_edges", &cases, |c| c.ours.clipped_edges(c.plane).count()),
                        each("parts", &cases, |c| c.ours.parts().count()),
                    ],
                );
                if cases[0].ours.vertices().len() < 20_000 {
                    row(
                        "from_rings",
                        count,
                        vec![
                            each("ours", &cases, |c| Polygon::from_rings(&c.drawn)),
                            each("geo", &cases, |c| (c.theirs.is_valid(), c.theirs.centroid())),
                            each("from_crossing_rings", &cases, |c| {
                                Polygon::from_crossing_rings(&c.drawn, FillRule::EvenOdd)
                            }),
                        ],
                    );
                }
                let turn =
                    <$vertex as Vertex>::Affine::from_cols_array(&[0.6, 0.8, -0.8, 0.6, 1.0, 2.0]);
                let geo_turn = geo::AffineTransform::new(0.6, -0.8, 1.0, 0.8, 0.6, 2.0);
                row(
                    "transformed",
                    count,
                    vec![
                        each("ours", &cases, |c| c.ours.transformed(turn)),
                        each("geo, then centroid", &cases, |c| {
                            c.theirs.affine_transform(&geo_turn).centroid()
                        }),
                    ],
                );
                row(
                    "chords",
                    count,
                    vec![
                        each("ours", &cases, |c| c.ours.chords(c.plane)),
                        each("plain loop", &cases, |c| {
                            let (point, normal, mut ends) =
                                (c.plane.point(), c.plane.normal(), Vec::new());
                            for edge in c.drawn.iter().flat_map(|ring| ring.windows(2)) {
                                let (from, to) =
                                    ((edge[0] - point).dot(normal), (edge[1] - point).dot(normal));
                                if (from < 0.0) != (to < 0.0) {
                                    ends.push(edge[0].lerp(edge[1], from / (from - to)));
                                }
                            }
                            ends.sort_by(|a, b| {
                                normal.perp_dot(*a).total_cmp(&normal.perp_dot(*b))
                            });
                            ends
                        }),
                        each("geo", &cases, |c| {
                            let line = geo::LineString(c.cover.exterior().0[..2].to_vec());
                            c.theirs.clip(&geo::MultiLineString(vec![line]), false)
                        }),
                    ],
                );

                let framed = |c, corners: [_; 2]| {
                    let window = Window::rectangle(corners[0], corners[1]).unwrap();
                    (c, geo_polygon(&[window.polygon().vertices().to_vec()]), window)
                };
                let tiles = Vec::from_iter(cases.iter().map(|c| {
                    let [least, greatest] = c.ours.bounds();
                    framed(c, [0.2, 0.7].map(|share| least.lerp(greatest, share)))
                }));
                row(
                    "clip_to",
                    count,
                    vec![
                        each("ours", &tiles, |(c, _, window)| c.ours.clip_to(window)),
                        each("geo", &tiles, |(c, tile, _)| c.theirs.intersection(tile)),
                    ],
                );
                let (mut kept, mut spare) = (Vec::new(), Vec::new());
                row(
                    "moments_in",
                    count,
                    vec![
                        each("ours", &tiles, |(c, _, window)| c.ours.moments_in(window)),
                        each("parry", &tiles, |(c, _, window)| {
                            let [least, greatest] = window.polygon().bounds();
                            kept.clone_from(&c.drawn[0]);
                            $parry::bounding_volume::Aabb::new(least, greatest)
                                .clip_polygon_with_workspace(&mut kept, &mut spare);
                            (!kept.is_empty()).then(|| {
                                $parry::mass_properties::MassProperties::from_convex_polygon(
                                    1.0, &kept,
                                )
                            })
                        }),
                    ],
                );
                let spots = Vec::from_iter(cases.iter().map(|c| {
                    let ([least, greatest], center) = (c.ours.bounds(), c.ours.vertices()[0]);
                    framed(c, [-0.01, 0.01].map(|share| center + (greatest - least) * share))
                }));
                row(
                    "clip_to, a small window,",
                    count,
                    vec![
                        each("ours", &spots, |(c, _, window)| c.ours.clip_to(window)),
                        each("geo", &spots, |(c, tile, _)| c.theirs.intersection(tile)),
                    ],
                );
                let seas = cases.iter().map(|c| {
                    let [least, greatest] = c.ours.bounds();
                    let knot = |i| dvec2(f64::from(i) / 14.0 - 0.1, 0.5 + 0.2 * f64::from(i).sin());
                    let knots: Vec<_> =
                        (0..18).map(|i| least + (greatest - least) * $convert(knot(i))).collect();
                    let bed = [knots[17].with_y(least.y), knots[0].with_y(least.y)];
                    (c, geo_polygon(&[[&knots[..], &bed].concat()]), Wave::new(knots).unwrap())
                });
                let seas: Vec<_> = seas.collect();
                row(
                    "moments_under",
                    count,
                    vec![
                        each("ours", &seas, |(c, _, wave)| c.ours.moments_under(wave)),
                        each("geo", &seas, |(c, sea, _)| c.theirs.intersection(sea).centroid()),
                        each("edges_under", &seas, |(c, _, wave)| c.ours.edges_under(wave)),
                    ],
                );
            }
        }
    };
}

precision!(double, f64, DVec2, parry2d_f64, std::convert::identity::<DVec2>);
precision!(single, f32, planimeter::glam::Vec2, parry2d, DVec2::as_vec2);

pub fn run(race: &mut Race) {
    growth(race);
    if !race.wants("Polygon::") {
        return;
    }
    for (file, every_call) in
        [("counties", true), ("countries", false), ("glyphs", false), ("coasts", true)]
    {
        let shapes = shapes::real(file);
        double::run(race, file, &shapes, every_call);
        if every_call {
            single::run(race, file, &shapes, false);
        }
    }
    for (input, rings) in shapes::real_by_size() {
        let shapes: Vec<_> = rings.into_iter().map(|ring| vec![ring]).collect();
        double::run(race, input, &shapes, false);
        single::run(race, input, &shapes, false);
    }
    let mut rng = Rng::with_seed(5);
    double::run(race, "1,000 holes", &[shapes::sieve(4096, &mut rng)], false);
    if race.wants("Polygon::") {
        let wobble = |i: usize| 1.0 + 0.1 * (i as f64 * 1e-4).sin() + 1e-5 * rng.f64();
        let radii = (0..1_000_000).map(wobble).zip(0..);
        let blob =
            radii.map(|(radius, i)| DVec2::from_angle(f64::from(i) * 6.283e-6) * radius).collect();
        double::run(race, "n = 1000000", &[vec![blob]], true);
    }
}

/// Each row sets a size beside a tenth of it, so the ratio should stay above 0.05.
fn growth(race: &mut Race) {
    type Maker = fn(usize, &mut Rng) -> Shape;
    let makers: [(&str, Maker); 6] = [
        ("upright comb", |n, rng| vec![shapes::comb(n, rng)]),
        ("level comb", |n, rng| vec![shapes::comb(n, rng).into_iter().map(DVec2::perp).collect()]),
        ("spiral", |n, rng| vec![shapes::spiral(n, rng)]),
        ("star", |n, rng| vec![shapes::star(n, rng)]),
        ("holes", shapes::sieve),
        ("comb with spikes", |n, rng| {
            let spiked = |p: DVec2| if p.y > 2.0 { vec![p, p + DVec2::Y, p] } else { vec![p] };
            vec![shapes::comb(n / 2, rng).into_iter().flat_map(spiked).collect()]
        }),
    ];
    let mut rng = Rng::with_seed(6);
    for (name, make) in makers.into_iter().filter(|_| race.wants("growth of")).collect::<Vec<_>>() {
        let sizes = [1_000_000, 100_000, 10_000].map(|n| [make(n, &mut rng)]);
        let names = ["ours", "n = 100000", "n = 10000"];
        let field = names
            .iter()
            .zip(&sizes)
            .map(|(name, shape)| each(name, shape, |s| Polygon::from_parts([s]).unwrap()));
        race.run("growth of Polygon::new", &format!("{name}, n = 1000000"), 1, field.collect());
    }
    welding(race);
    if race.wants("growth of") {
        let combs = [100_000, 10_000, 1000]
            .map(|teeth| [Polygon::new(shapes::comb(4 * teeth, &mut rng)).unwrap()]);
        let names = ["ours", "10,000 pieces", "1,000 pieces"];
        let field = names
            .iter()
            .zip(&combs)
            .map(|(name, comb)| each(name, comb, |c| c.clip(HalfPlane::above(1.5))));
        race.run("growth of Polygon::clip", "comb, 100,000 pieces", 1, field.collect());
    }
}

/// Each drawing is turned, so that its parts meet only to within rounding.
fn welding(race: &mut Race) {
    type Maker = fn(usize, &mut Rng) -> Vec<Shape>;
    /// The ring and a triangle that is glued to the middle of its first edge.
    fn patched(ring: Ring) -> Vec<Shape> {
        let [a, b] = [0.4, 0.6].map(|share| ring[0].lerp(ring[1], share));
        let out = (a - b).perp() * 1e-7 * planimeter::ring::signed_area(&ring).signum();
        vec![vec![vec![a, b, a + out]], vec![ring]]
    }
    let makers: [(&str, Maker); 4] = [
        ("comb", |n, rng| patched(shapes::comb(n, rng))),
        ("spiral", |n, rng| patched(shapes::spiral(n, rng))),
        ("star", |n, rng| patched(shapes::star(n, rng))),
        ("butted tiles", |n, _| shapes::bricks(n / 4)),
    ];
    let (mut rng, turn) = (Rng::with_seed(7), DVec2::from_angle(0.3));
    for (name, make) in
        makers.into_iter().filter(|_| race.wants("growth of welding")).collect::<Vec<_>>()
    {
        let sizes = [400_000, 40_000, 4000].map(|n| {
            let mut parts = make(n, &mut rng);
            parts.iter_mut().flatten().flatten().for_each(|p| *p = turn.rotate(*p));
            [parts]
        });
        let field = ["ours", "n = 40000", "n = 4000"].iter().zip(&sizes).map(|(name, parts)| {
            each(name, parts, |parts| {
                assert_eq!(Polygon::from_parts(parts).unwrap().rings().len(), 1)
            })
        });
        race.run("growth of welding", &format!("{name}, n = 400000"), 1, field.collect());
    }
}
