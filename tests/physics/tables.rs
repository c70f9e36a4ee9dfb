//! Published figures, read from `tables.json` in the folder that `PLANIMETER_DATA` names.
//!
//! Run with `cargo test --test physics -- --ignored tables::`.

use planimeter::glam::{DVec2, dvec2};
use planimeter::hydrostatics::{equilibria, metacentric_height, righting_arm};
use planimeter::{Pendulum, Polygon, section};
use serde_json::Value;

fn table(name: &str) -> Value {
    let folder = std::env::var("PLANIMETER_DATA").expect("PLANIMETER_DATA names a folder");
    let text = std::fs::read_to_string(format!("{folder}/tables.json")).unwrap();
    serde_json::from_str::<Value>(&text).unwrap()[name].take()
}

fn rows(list: &Value) -> &[Value] {
    list.as_array().filter(|rows| !rows.is_empty()).unwrap()
}

fn numbers<const N: usize>(record: &Value, keys: [&str; N]) -> [f64; N] {
    keys.map(|key| record[key].as_f64().unwrap())
}

fn polygon(record: &Value) -> Polygon<DVec2> {
    Polygon::new(serde_json::from_value::<Vec<[f64; 2]>>(record["polygon"].clone()).unwrap())
        .unwrap()
}

fn filleted(corners: &[(f64, f64, f64)]) -> Polygon<DVec2> {
    Polygon::rounded(corners.iter().map(|&(x, y, radius)| ([x, y], radius)), 64).unwrap()
}

fn check_section(shape: &Polygon<DVec2>, row: &Value, tolerance: &Value) {
    let (moments, axes) = (shape.moments(), shape.moments().principal_axes());
    for (key, published) in row["published"].as_object().unwrap() {
        let published = published.as_f64().unwrap();
        let normal = if key.ends_with("_x") { DVec2::Y } else { DVec2::X };
        let found = match key.as_str() {
            "area" => moments.area(),
            "cx" => moments.centroid().x,
            "cy" => moments.centroid().y,
            "ixx" => moments.ixx(),
            "iyy" => moments.iyy(),
            "ixy" => moments.ixy(),
            "i11" => axes.max,
            "i22" => axes.min,
            "phi_deg" => axes.angle.to_degrees().rem_euclid(180.0) - 90.0,
            "wel_x" | "wel_y" => section::elastic_moduli(shape, normal).unwrap().min(),
            "wpl_x" | "wpl_y" => section::plastic_modulus(shape, normal).unwrap(),
            _ => panic!("no such property: {key}"),
        };
        let allowed = (tolerance.as_f64().unwrap() * published.abs()).max(1e-12);
        let name = &row["name"];
        assert!((found - published).abs() <= allowed, "{name} {key}: {found}, not {published}");
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn ipe_beams() {
    let table = table("ipe");
    for row in rows(&table["rows"]) {
        let [h, b, web, flange, r] = numbers(&row["dims"], ["h", "b", "tw", "tf", "r"]);
        let (x, y, inner) = (b / 2.0, h / 2.0, h / 2.0 - flange);
        let web = web / 2.0;
        let right = [
            (x, -y, 0.),
            (x, -inner, 0.),
            (web, -inner, r),
            (web, inner, r),
            (x, inner, 0.),
            (x, y, 0.),
        ];
        let left = right.map(|(x, y, radius)| (-x, -y, radius));
        check_section(&filleted(&[right, left].concat()), row, &table["tolerance"]);
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn unequal_angles() {
    let table = table("angles");
    for row in rows(&table["rows"]) {
        let [h, b, t, root, toe] = numbers(&row["dims"], ["h", "b", "t", "r1", "r2"]);
        let corners =
            [(0., 0., 0.), (b, 0., 0.), (b, t, toe), (t, t, root), (t, h, toe), (0., h, 0.)];
        check_section(&filleted(&corners), row, &table["tolerance"]);
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn worked_sections() {
    for row in rows(&table("worked_sections")) {
        check_section(&polygon(row), row, &row["tolerance"]);
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn floating_square() {
    let table = table("floating_square");
    let bar = polygon(&table);
    let tilts = |density: f64| -> Vec<f64> {
        let attitudes = equilibria(&bar, bar.centroid(), density).unwrap();
        let fold = |heel: f64| 45.0 - (heel.to_degrees().rem_euclid(90.0) - 45.0).abs();
        attitudes.iter().filter(|it| it.stable).map(|it| fold(it.heel)).collect()
    };
    for row in rows(&table["derived"]) {
        let [density, tilt] = numbers(row, ["density_ratio", "tilt_deg"]);
        let found = tilts(density);
        assert_eq!(found.len(), if tilt % 45.0 == 0.0 { 4 } else { 8 }, "at {density}");
        assert!(found.iter().all(|found| (found - tilt).to_radians().abs() < 1e-9), "at {density}");
    }
    let thresholds = rows(&table["published_density_thresholds"]);
    for (threshold, counts) in thresholds.iter().zip([[4, 8], [8, 4], [4, 8], [8, 4]]) {
        let beside = [-1e-9, 1e-9].map(|step| tilts(threshold.as_f64().unwrap() + step).len());
        assert_eq!(beside, counts, "at {threshold}");
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn wall_sided_box() {
    let keys = ["beam", "depth", "draft", "KG", "GM", "BM", "valid_to_deg"];
    let [beam, depth, draft, kg, gm, bm, limit] = numbers(&table("wall_sided")["box"], keys);
    let barge = Polygon::rectangle([-beam / 2.0, 0.], [beam / 2.0, depth]).unwrap();
    let area = beam * draft;
    assert!((metacentric_height(&barge, [0., kg], area, 0.).unwrap() - gm).abs() < 1e-12);
    for heel in (-50..=50).map(|step| limit.to_radians() * f64::from(step) / 50.0) {
        let arm = heel.sin() * (gm + bm * heel.tan().powi(2) / 2.0);
        assert!((righting_arm(&barge, [0., kg], area, heel).unwrap() - arm).abs() < 1e-12);
    }
    // Raising the weight until GM is −0.1 gives an angle of loll.
    let loll = (0.2 / bm).sqrt().atan();
    let attitudes = equilibria(&barge, [0., kg + gm + 0.1], area).unwrap();
    assert!(attitudes.iter().any(|it| it.stable && (it.heel - loll).abs() < 1e-9));
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn pendulum_periods() {
    let table = table("pendulum");
    let plate = Polygon::rectangle(DVec2::ZERO, dvec2(1., 2.)).unwrap();
    let pendulum = Pendulum::new(plate.moments(), [0., 0.], [0., -9.81]).unwrap();
    for row in rows(&table["rows"]) {
        let [amplitude, ratio] = numbers(row, ["amplitude_deg", "period_ratio"]);
        let found =
            pendulum.period(amplitude.to_radians()).unwrap() / pendulum.small_angle_period();
        assert!((found - ratio).abs() <= table["tolerance"].as_f64().unwrap(), "at {amplitude}°");
    }
}
