//! Times and prints every call, or those that start with one of the arguments. With `--write`,
//! times every call and rewrites the figures in `docs/performance.md`. A build without AVX-512
//! times and rewrites only the main calls, which have a table of their own.

mod cases;
mod errors;
mod plot;
mod race;
mod shapes;
mod summary;

use std::error::Error;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");
const MAIN_CALLS: [&str; 5] =
    ["ring::moments ", "ring::clip", "Polygon::new", "Polygon::clip", "Polygon::difference"];

/// Replaces the text between the marks of a section of the page.
fn write(section: &str, text: &str) -> Result<(), Box<dyn Error>> {
    let (path, end) = (format!("{DOCS}/performance.md"), "<!-- to here. -->\n");
    let mark = format!("<!-- The benchmark writes {section} from here -->\n");
    let page = std::fs::read_to_string(&path)?;
    let (before, rest) = page.split_once(&mark).ok_or("the page has lost a mark")?;
    let (_, after) = rest.split_once(end).ok_or("the page has lost a closing mark")?;
    Ok(std::fs::write(&path, format!("{before}{mark}\n{text}\n{end}{after}"))?)
}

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
    let mut race = race::Race::new(match writes {
        true if cfg!(disable_dispatch_avx512) => MAIN_CALLS.map(String::from).into(),
        true => Vec::new(),
        false => arguments,
    });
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

    let times = summary::table(&race.rows);
    if cfg!(disable_dispatch_avx512) {
        return write("AVX2", &times);
    }
    plot::draw(&race.rows, &format!("{DOCS}/performance.svg"))?;
    let heading = "Relative error in area / in polar moment, in `f64`.";
    write("every call", &format!("{times}\n{heading}\n\n{}", errors::report()))
}

#[cfg(test)]
mod agreement;
