//! The one table of the docs: for each call, the range of ratios over a kind of input.

use crate::race::{Row, duration, figure};

/// Which inputs a column takes.
type Inputs = fn(&str) -> bool;

fn vertices(input: &str) -> Option<usize> {
    input.strip_prefix("n = ")?.parse().ok()
}

const NONE: Inputs = |_| false;
const ALL: Inputs = |_| true;
const SMALL: Inputs = |input| {
    vertices(input).is_some_and(|n| n <= 16)
        || input.starts_with("counti")
        || input.contains("mixed")
};
const LARGE: Inputs = |input| {
    vertices(input).is_some_and(|n| n >= 1000)
        || ["coasts", "real, about 2,000", "real, about 10,000"].contains(&input)
};

/// A label, the call, and the inputs of the two columns.
const LINES: &[(&str, &str, [Inputs; 2])] = &[
    ("", "ring::moments", [SMALL, LARGE]),
    (", slivers", "ring::moments", [NONE, |input| input.starts_with("sliver")]),
    ("", "ring::moments_of_each", [ALL, NONE]),
    ("", "ring::signed_area", [SMALL, LARGE]),
    (", slivers", "ring::signed_area", [NONE, |input| input.starts_with("sliver")]),
    ("", "ring::clipped_moments", [SMALL, LARGE]),
    ("", "ring::clip", [SMALL, LARGE]),
    (", learned cuts", "ring::clip", [|input| input.ends_with("learned"), NONE]),
    ("", "Polygon::new", [SMALL, LARGE]),
    ("", "Polygon::clipped_moments", [SMALL, LARGE]),
    (", stars and spirals", "Polygon::clipped_moments", [NONE, |input| input.starts_with('s')]),
    (", order 3", "Polygon::central_moments", [SMALL, LARGE]),
    ("", "Polygon::locate", [SMALL, LARGE]),
    ("", "Polygon::extent", [SMALL, LARGE]),
    ("", "Polygon::chords", [SMALL, LARGE]),
    ("", "Polygon::clip", [SMALL, LARGE]),
    ("", "Polygon::slice", [SMALL, LARGE]),
    ("", "Polygon::difference", [SMALL, LARGE]),
    ("", "Polygon::intersection", [SMALL, LARGE]),
    ("", "Polygon::union", [SMALL, LARGE]),
    ("", "Polygon::triangles", [SMALL, LARGE]),
    ("", "Polygon::convex_parts", [SMALL, LARGE]),
    ("", "Polygon::moments_in", [SMALL, LARGE]),
    ("", "Polygon::moments_under", [SMALL, LARGE]),
    ("", "Polygon::transformed", [SMALL, LARGE]),
    ("", "Moments::transformed", [ALL, NONE]),
    ("", "hydrostatics load", [SMALL, LARGE]),
    ("", "hydrostatics::righting_arm", [SMALL, LARGE]),
    (
        "",
        "lattice update",
        [|input| input.ends_with(" 10 sites"), |input| input.ends_with("000 sites")],
    ),
];

fn range(values: impl Iterator<Item = f64> + Clone, text: impl Fn(f64) -> String) -> String {
    let [least, greatest] =
        [values.clone().fold(f64::MAX, f64::min), values.fold(0.0, f64::max)].map(text);
    if least == greatest { least } else { format!("{least} to {greatest}") }
}

pub fn table(rows: &[Row]) -> String {
    let mut table = String::from(
        "| call | beside | small shapes | our time | large shapes |\n|---|---|---|---|---|\n",
    );
    for (label, call, columns) in LINES {
        let is_call = |row: &&Row| {
            row.times.len() > 1
                && row.call.trim_end_matches(" f32").trim_end_matches(" f64") == *call
        };
        let [small, large] = columns.map(|takes| {
            rows.iter().filter(is_call).filter(|row| takes(&row.input)).collect::<Vec<_>>()
        });
        let mut peers: Vec<_> = small.iter().chain(&large).map(|row| row.times[1].0).collect();
        peers.sort_unstable();
        peers.dedup();
        if peers.is_empty() {
            continue;
        }
        let ratio = |ratio: f64| {
            if ratio < 2.0 {
                format!("**{}×**", figure(ratio))
            } else {
                format!("{}×", figure(ratio))
            }
        };
        let ratios = |rows: &[&Row]| match rows {
            [] => String::new(),
            _ => range(rows.iter().map(|row| row.times[1].1 / row.times[0].1), ratio),
        };
        let least = small.iter().map(|row| row.times[0].1).reduce(f64::min);
        let time = least.map_or(String::new(), |least| format!("from {}", duration(least)));
        table += &format!(
            "| `{call}`{label} | {} | {} | {time} | {} |\n",
            peers.join("; "),
            ratios(&small),
            ratios(&large)
        );
    }
    table
}
