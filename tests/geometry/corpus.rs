//! Real outlines and other libraries' test shapes, from the folder in `PLANIMETER_DATA`.

use planimeter::glam::{DVec2, dvec2};
use planimeter::{Error, Polygon, ring};
use serde_json::Value;

use crate::common;
use crate::common::exact::Figures;
use crate::common::{Parts, lines, records};

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn every_shape_gets_its_verdict_and_its_moments() {
    let files = ["countries", "counties", "coasts", "glyphs", "messy", "validity"];
    let mut regions = 0;
    for (record, parts) in files.into_iter().flat_map(records) {
        println!("{}", record["id"]);
        match (record["verdict"].as_str().unwrap(), Polygon::from_parts(&parts)) {
            ("region", Ok(polygon)) => {
                let [area, cx, cy, ixx, iyy, ixy] = ["area", "cx", "cy", "ixx", "iyy", "ixy"]
                    .map(|key| record["exact"][key].as_f64().unwrap());
                let exact = Figures {
                    area,
                    centroid: dvec2(cx, cy),
                    ixx,
                    iyy,
                    ixy,
                    bounds: polygon.bounds(),
                };
                exact.assert_matches(polygon.moments());
                exact.assert_matches(
                    polygon.parts().map(|part| part.moments()).reduce(|a, b| a + b).unwrap(),
                );
                exact
                    .assert_matches(Polygon::from_rings(parts.iter().flatten()).unwrap().moments());
                if let [outline] = &parts.concat()[..] {
                    let outline: Vec<_> = outline.iter().copied().map(DVec2::from).collect();
                    exact.assert_matches(ring::moments(&outline).unwrap());
                }
                assert!(polygon.cross_check(2).unwrap().agrees());
                regions += 1;
            }
            // Its rings cross by a rounding error, which is welded.
            ("invalid", Ok(polygon)) if record["id"] == "issue142" => {
                common::assert_valid(&polygon);
            }
            ("empty", Err(Error::ZeroArea | Error::TooFewVertices { .. })) => {}
            (
                "invalid",
                Err(Error::Crossing { .. } | Error::Overlap { .. } | Error::StrayHole { .. }),
            ) => {}
            (verdict, result) => {
                panic!("{verdict}, but {:?}", result.map(|polygon| polygon.area()))
            }
        }
    }
    assert!(regions > 5000);
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn every_point_gets_its_location() {
    let cases = records("locate");
    assert!(!cases.is_empty());
    for (record, parts) in cases {
        let point: [f64; 2] = serde_json::from_value(record["point"].clone()).unwrap();
        let location = Polygon::from_parts(&parts).unwrap().locate(point);
        assert_eq!(format!("{location:?}").to_lowercase(), record["location"], "{}", record["id"]);
    }
}

#[test]
#[ignore = "needs PLANIMETER_DATA"]
fn turned_sections_are_in_one_piece() {
    let section = |record: &Value| {
        let parts = record["parts"].as_array().unwrap().iter();
        let parts = parts.map(|part| serde_json::from_value(part["rings"].clone()).unwrap());
        Polygon::from_parts(parts.collect::<Parts>()).unwrap()
    };
    let (sections, mut pairs) = (lines("sections"), 0);
    for record in &sections {
        let Some((name, _)) = record["name"].as_str().unwrap().split_once("_rot") else { continue };
        let twin = section(sections.iter().find(|other| other["name"] == name).unwrap());
        let turned = section(record);
        assert_eq!((turned.parts().count(), turned.holes().count()), (1, twin.holes().count()));
        approx::assert_relative_eq!(turned.perimeter(), twin.perimeter(), max_relative = 1e-13);
        pairs += 1;
    }
    assert!(pairs > 0);
}
