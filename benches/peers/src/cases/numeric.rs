//! The closed form beside the quadratures, at equal error.

use planimeter::glam::DVec2;
use planimeter::{Error, Moments, Polygon, quadrature, ring};

use super::rings::SIZES;
use crate::race::{Race, each};
use crate::shapes;

type Rule = fn(&Polygon<DVec2>, usize) -> Result<Moments<DVec2>, Error>;

pub const PLOTTED: &str = "quadrature::spans, 16 steps";

pub fn run(race: &mut Race) {
    if !race.wants("closed form") {
        return;
    }
    let rules: [(&str, Rule, usize); 3] = [
        ("extrapolated", |shape, n| Ok(quadrature::extrapolated(shape, n, |_| 1.0)?.moments), 1000),
        ("spans", |shape, n| quadrature::spans(shape, n, |_| 1.0), 4000),
        ("grid", |shape, n| quadrature::grid(shape, n, |_| 1.0), 10_000),
    ];
    let shape = [Polygon::new(&shapes::pool(16, shapes::star)[0]).unwrap()];
    let exact = shape[0].moments();
    for (name, rule, most) in rules {
        let counts =
            std::iter::successors(Some(1), |n| Some(n + 1 + n / 4)).take_while(|&n| n <= most);
        let error =
            |n| rule(&shape[0], n).map_or(1.0, |moments| moments.relative_difference(exact));
        let errors: Vec<_> = counts.map(|n| (n, error(n))).collect();
        for target in [1e-3, 1e-6, 1e-9] {
            // The count from which the error stays under the target, so that luck does not count.
            let met = errors.iter().rev().take_while(|(_, error)| *error < target).last();
            let Some(&(steps, _)) = met else { continue };
            race.run(
                "closed form",
                &format!("16-point star; {steps} steps for {target:e}"),
                1,
                vec![
                    each("ours", &shape, |shape| ring::moments(shape.vertices())),
                    each(name, &shape, move |shape| rule(shape, steps)),
                ],
            );
        }
    }
    for n in SIZES {
        let shapes: Vec<_> = shapes::pool(n, shapes::convex)
            .iter()
            .take(64)
            .map(|ring| Polygon::new(ring).unwrap())
            .collect();
        race.run(
            PLOTTED,
            &format!("n = {n}"),
            shapes.len(),
            vec![each("ours", &shapes, |shape| quadrature::spans(shape, 16, |_| 1.0))],
        );
    }
}
