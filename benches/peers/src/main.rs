//! Times and prints every call, or those that start with one of the arguments. With `--write`,
//! times every call and rewrites the figures in `docs/performance.md`.

mod cases;
mod errors;
mod plot;
mod race;
mod shapes;
mod summary;

use std::error::Error;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");
const MARK: &str = "<!-- The benchmark writes from here -->\n";
const END: &str = "<!-- to here. -->\n";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let writes = arguments == ["--write"];
    if shapes::data().is_none() {
        if writes {
            return Err(
                "the docs have rows for real outlines; set PLANIMETER_DATA to their folder".into(),
            );
        }
        eprintln!("PLANIMETER_DATA names no folder, so the rows for real outlines are skipped");
    }
    let mut race = race::Race::new(if writes { Vec::new() } else { arguments });
    for run in
        [cases::rings::run, cases::polygons::run, cases::destruction::run, cases::orders::run]
    {
        // These go input by input, and read better call by call.
        let first = race.rows.len();
        run(&mut race);
        race.rows[first..].sort_by(|a, b| a.call.cmp(&b.call));
    }
    cases::algebra::run(&mut race);
    cases::physics::run(&mut race);
    cases::lattice::run(&mut race);
    cases::numeric::run(&mut race);
    println!("{}", race.table());
    if !writes {
        return Ok(());
    }

    plot::draw(&race.rows, &format!("{DOCS}/performance.svg"))?;
    let path = format!("{DOCS}/performance.md");
    let page = std::fs::read_to_string(&path)?;
    let (prose, _) = page.split_once(MARK).ok_or("the page has lost its mark")?;
    let (errors, times) = (errors::report(), summary::table(&race.rows));
    let heading = "Relative error in area / in polar moment, in `f64`.";
    let (_, rest) = page.split_once(END).ok_or("the page has lost its second mark")?;
    Ok(std::fs::write(
        &path,
        format!("{prose}{MARK}\n{times}\n{heading}\n\n{errors}\n{END}{rest}"),
    )?)
}

#[cfg(test)]
mod agreement;
