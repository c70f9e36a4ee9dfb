//! The stored form of lattice cells.

use planimeter::Error;
use planimeter::glam::dvec3;
use planimeter::lattice::{Cell, Cell2, Cell3, Site};
use serde_json::{Value, from_value, json, to_value};

fn fixture(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../fixtures/cells.json")).unwrap()[name].take()
}

fn assert_stored_as<S: Site>(cell: Cell<S>, name: &str) {
    assert_eq!(to_value(cell).unwrap(), fixture(name));
    assert_eq!(from_value::<Cell<S>>(fixture(name)).unwrap(), cell);
}

#[test]
fn the_form_is_stable() -> Result<(), Error> {
    let (min, max) = (i32::MIN, i32::MAX);
    assert_stored_as(Cell2::new(), "empty");
    assert_stored_as(Cell2::from_sites([[min, max], [max, min]])?, "corners");
    assert_stored_as(Cell3::from_sites([[1, 2, 3], [4, 5, -6]])?.solid(), "solid");
    let mut straddling = Cell3::periodic([10, 10, 1])?;
    straddling.add_all([[9, 4, 0], [0, 5, 0], [1, 6, 0]])?;
    assert_stored_as(straddling, "straddling");
    let loaded: Cell3 = from_value(fixture("straddling")).unwrap();
    assert_eq!(loaded.without([9, 4, 0])?.centroid(), Some(dvec3(0.5, 5.5, 0.)));
    Ok(())
}

#[test]
fn impossible_sums_are_refused() {
    let mut cell = Cell3::periodic([10, 10, 1]).unwrap();
    cell.add_all([[9, 4, 0], [0, 5, 0], [1, 6, 0]]).unwrap();
    let huge = i128::MIN.to_string();
    for (field, value, complaint) in [
        ("count", json!(0), "empty"),
        ("count", json!(1), "outside its box"),
        ("count", json!(u32::MAX), "over 2^30"),
        ("sums", json!(["0", "15"]), "number of axes"),
        ("sums", json!(["0.5", "15", "0"]), "decimal integer"),
        ("squares", json!(["3", "77", "0"]), "no set of sites"),
        ("squares", json!(["2", "73", "0"]), "no set of sites"),
        ("squares", json!(["2", "77", "2"]), "no set of sites"),
        ("products", json!(["3", "0", "0"]), "no set of sites"),
        ("products", json!([huge, "0", "0"]), "too large"),
        ("period", json!([10, 10, 0]), "not positive"),
        ("colour", json!("red"), "unknown field"),
    ] {
        let mut stored = to_value(cell).unwrap();
        stored[field] = value;
        let error = from_value::<Cell3>(stored).unwrap_err().to_string();
        assert!(error.contains(complaint), "{field}: {error}");
    }
    let load = |count: u32, sums: [&str; 3], squares: [&str; 3], products: [&str; 3]| {
        let stored =
            json!({"count": count, "sums": sums, "squares": squares, "products": products});
        from_value::<Cell3>(stored)
    };
    assert!(load(9, ["0"; 3], ["100"; 3], ["-50"; 3]).is_ok());
    // Each pair of axes is possible, but x + y + z would have a negative variance.
    assert!(load(9, ["0"; 3], ["100"; 3], ["-51"; 3]).is_err());
    assert!(load(1, ["0"; 3], ["2"; 3], ["0"; 3]).is_err());
    assert!(
        load(1, ["2147483648", "0", "0"], ["4611686018427387904", "0", "0"], ["0"; 3]).is_err()
    );
}
