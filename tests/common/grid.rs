//! Drawings on a small integer grid, and a brute-force account of what they cover.
//!
//! The plane is cut into upright slabs at every vertex and crossing, in exact fractions. Each
//! slab falls into cells with one winding number each.

use num_rational::Rational64 as Ratio;
use num_traits::{Signed, ToPrimitive};
use planimeter::{Error, Polygon, Vertex};
use proptest::collection::vec;
use proptest::prelude::*;

pub type Point = [i64; 2];
/// Parts, each an outline and then its holes.
pub type Drawing = Vec<Vec<Vec<Point>>>;

pub fn build<V: Vertex>(drawing: &Drawing) -> Result<Polygon<V>, Error> {
    let vertex = |&[x, y]: &Point| super::rounded::<V>([x as f64, y as f64].into());
    Polygon::from_parts(drawing.iter().map(|part| part.iter().map(|ring| ring.iter().map(vertex))))
}

pub fn point() -> impl Strategy<Value = Point> + Clone {
    [0..=6i64, 0..=6i64]
}

/// Random rings. Most such drawings are invalid.
pub fn scribble() -> impl Strategy<Value = Drawing> {
    let ring = prop_oneof![vec(point(), 0..5), vec([0..3i64, 0..3], 3..9)];
    let frame = vec![[0, 0], [6, 0], [6, 6], [0, 6]];
    prop_oneof![
        vec(vec(ring.clone(), 1..3), 1..3),
        vec(ring, 1..4).prop_map(move |holes| vec![[vec![frame.clone()], holes].concat()]),
        vec(point(), 3..9).prop_map(|ring| vec![vec![ring]]),
    ]
}

/// Random half-cells, as parts or as holes in a plate. It is valid or empty, and full of
/// shared edges, holes and pinches.
pub fn mosaic() -> impl Strategy<Value = Drawing> {
    let cell = (any::<bool>(), [0..100u8, 0..100]);
    (vec(cell, 36), 5..95u8, any::<bool>()).prop_map(|(cells, density, as_holes)| {
        let mut tiles = Vec::new();
        for ((slant, draws), index) in cells.into_iter().zip(0..) {
            let [x, y] = [index % 6, index / 6];
            let mut corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
            corners.rotate_left(slant.into());
            let [a, b, c, d] = corners;
            let halves = [vec![a, b, c], vec![a, d, c]].into_iter().zip(draws);
            tiles.extend(halves.filter(|&(_, draw)| draw < density).map(|(half, _)| half));
        }
        if as_holes {
            vec![[vec![vec![[0, 0], [6, 0], [6, 6], [0, 6]]], tiles].concat()]
        } else {
            tiles.into_iter().map(|tile| vec![tile]).collect()
        }
    })
}

#[derive(Debug)]
pub struct Survey {
    pub area: f64,
    pub perimeter: f64,
    pub parts: usize,
}

struct Edge {
    from: [Ratio; 2],
    to: [Ratio; 2],
    weight: i64,
}

impl Edge {
    fn slope(&self) -> Ratio {
        (self.to[1] - self.from[1]) / (self.to[0] - self.from[0])
    }

    fn y_at(&self, x: Ratio) -> Ratio {
        self.from[1] + self.slope() * (x - self.from[0])
    }
}

fn cross([ax, ay]: Point, [bx, by]: Point) -> i64 {
    ax * by - ay * bx
}

/// What a drawing covers to the left of `knife`, or `None` if it breaks the winding rule.
pub fn survey(drawing: &Drawing, knife: Option<[Point; 2]>) -> Option<Survey> {
    let (mut edges, mut levels) = (Vec::new(), Vec::new());
    let mut add = |a: Point, b: Point, weight: i64| {
        levels.extend([a[0], b[0]].map(Ratio::from));
        let (from, to) = (a.min(b).map(Ratio::from), a.max(b).map(Ratio::from));
        edges.extend((a[0] != b[0]).then(|| Edge {
            from,
            to,
            weight: weight * (b[0] - a[0]).signum(),
        }));
    };
    for (index, ring) in drawing.iter().flat_map(|part| part.iter().enumerate()) {
        let pairs = || ring.iter().copied().zip(ring.iter().copied().cycle().skip(1));
        let area: i64 = pairs().map(|(a, b)| cross(a, b)).sum();
        // A ring with no net area has no inside to go by, and counts as drawn.
        let weight = if area != 0 && (area > 0) != (index == 0) { -1 } else { 1 };
        pairs().for_each(|(a, b)| add(a, b, weight));
    }
    if let Some([a, b]) = knife {
        add([0, 1].map(|i| 8 * a[i] - 7 * b[i]), [0, 1].map(|i| 8 * b[i] - 7 * a[i]), 0);
    }
    for (index, a) in edges.iter().enumerate() {
        for b in edges[..index]
            .iter()
            .filter(|b| a.from[0] < b.to[0] && b.from[0] < a.to[0] && b.slope() != a.slope())
        {
            let x = (b.y_at(0.into()) - a.y_at(0.into())) / (a.slope() - b.slope());
            levels.extend((a.from[0].max(b.from[0]) < x && x < a.to[0].min(b.to[0])).then_some(x));
        }
    }
    levels.sort();
    levels.dedup();
    let is_kept = |x: Ratio, y: Ratio| {
        knife.is_none_or(|[a, b]| {
            ((y - a[1]) * (b[0] - a[0]) - (x - a[0]) * (b[1] - a[1])).is_positive()
        })
    };

    let float = |value: Ratio| value.to_f64().unwrap();
    let (mut area, mut perimeter, mut labels) = (0.0, 0.0, Vec::new());
    // The right sides of the last slab's filled cells, and their numbers.
    let mut previous: Vec<([Ratio; 2], usize)> = Vec::new();
    for slab in levels.windows(2) {
        let middle = (slab[0] + slab[1]) / 2;
        let spanning = edges.iter().filter(|edge| edge.from[0] < middle && middle < edge.to[0]);
        let mut stack: Vec<_> =
            spanning.map(|e| ([middle, slab[0], slab[1]].map(|x| e.y_at(x)), e.weight)).collect();
        stack.sort();
        let (mut winding, mut floor, mut current) = (0, None, Vec::new());
        let layers: Vec<_> = stack.chunk_by(|a, b| a.0 == b.0).collect();
        for (index, layer) in layers.iter().enumerate() {
            let [y, left, right] = layer[0].0;
            winding += layer.iter().map(|edge| edge.1).sum::<i64>();
            (0..=1).contains(&winding).then_some(())?;
            let filled = winding == 1 && is_kept(middle, (y + layers[index + 1][0].0[0]) / 2);
            if filled != floor.is_some() {
                perimeter += float(slab[1] - slab[0]).hypot(float(right - left));
            }
            if filled {
                floor.get_or_insert([y, left, right]);
            } else if let Some([low, low_left, low_right]) = floor.take() {
                area += float((y - low) * (slab[1] - slab[0]));
                perimeter += float(left - low_left + right - low_right);
                let cell = labels.len();
                labels.push(cell);
                for &([bottom, top], neighbour) in &previous {
                    let shared = top.min(left) - bottom.max(low_left);
                    if shared.is_positive() {
                        perimeter -= 2.0 * float(shared);
                        let old = labels[neighbour];
                        labels
                            .iter_mut()
                            .filter(|label| **label == old)
                            .for_each(|label| *label = cell);
                    }
                }
                current.push(([low_right, right], cell));
            }
        }
        previous = current;
    }
    labels.sort_unstable();
    labels.dedup();
    Some(Survey { area, perimeter, parts: labels.len() })
}

impl Survey {
    /// Also checks that the parts add up, and that each has one outline.
    #[track_caller]
    pub fn assert_matches<V: Vertex>(&self, polygon: Option<&Polygon<V>>) {
        let parts: Vec<_> = polygon.iter().flat_map(|polygon| polygon.parts()).collect();
        assert_eq!(parts.len(), self.parts, "{polygon:?}");
        let epsilon = 1e3 * super::epsilon::<V>();
        for pieces in [&parts[..], polygon.map_or(&[], std::slice::from_ref)] {
            let total = |read: fn(&Polygon<V>) -> V::Scalar| {
                pieces.iter().map(|p| read(p).into()).sum::<f64>()
            };
            approx::assert_abs_diff_eq!(total(Polygon::area), self.area, epsilon = epsilon);
            approx::assert_abs_diff_eq!(
                total(Polygon::perimeter),
                self.perimeter,
                epsilon = epsilon
            );
        }
        for part in &parts {
            let outline: Vec<_> = part.outlines().collect();
            assert_eq!(outline.len(), 1);
            let filled = Polygon::new(outline[0]).unwrap();
            assert!(part.holes().flatten().all(|vertex| filled.contains(vertex)), "{part:?}");
        }
    }
}
