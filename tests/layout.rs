//! The source is laid out as `docs/architecture.md` says.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may use those in the rows above it.
const LAYERS: [&[&str]; 10] = [
    &["error"],
    &["math"],
    &["simd"],
    &["kernel"],
    &["moments"],
    &["boundary"],
    &["clip"],
    &["polygon", "ring"],
    &["hydrostatics", "lattice", "pendulum", "quadrature", "section"],
    &["interop"],
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// A file's text, without its comments.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let lines: Vec<_> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    lines.join("\n")
}

/// The names that follow `prefix` in a file's code.
fn named(file: &Path, prefix: &str) -> Vec<String> {
    let name = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    code(file).split(prefix).skip(1).map(name).collect()
}

/// Asserts that some file has this text, and that each which does is in one of these places.
fn only_in(places: &[&str], text: &str) {
    let users: Vec<_> =
        files("src".into()).into_iter().filter(|f| code(f).contains(text)).collect();
    assert!(!users.is_empty(), "no file has `{text}`");
    for file in users {
        let is_allowed = places.iter().any(|place| file.starts_with(Path::new("src").join(place)));
        assert!(is_allowed, "{file:?} has `{text}`");
    }
}

#[test]
fn imports_run_one_way() {
    let rank = |name: &str| LAYERS.iter().position(|row| row.contains(&name)).expect(name);
    for file in files("src".into()).into_iter().filter(|file| !file.ends_with("lib.rs")) {
        let layer = file.iter().nth(1).unwrap().to_str().unwrap().trim_end_matches(".rs");
        for used in named(&file, "crate::") {
            assert!(used == layer || rank(&used) < rank(layer), "{file:?} uses {used}");
            assert!(layer != "quadrature" || used != "kernel", "{file:?} would check nothing");
        }
    }
}

#[test]
fn files_of_a_folder_form_no_cycle() {
    fn visit(file: &Path, path: &mut Vec<PathBuf>) {
        assert!(!path.iter().any(|earlier| earlier == file), "{path:?} leads back to {file:?}");
        path.push(file.into());
        let siblings =
            named(file, "super::").into_iter().map(|name| file.with_file_name(name + ".rs"));
        siblings.filter(|sibling| sibling.exists()).for_each(|sibling| visit(&sibling, path));
        path.pop();
    }
    files("src".into()).iter().for_each(|file| visit(file, &mut Vec::new()));
}

/// No vector can be made without the proof of an instruction set, which only `dispatch!` gives.
#[test]
fn vectors_stay_in_simd_and_kernel() {
    only_in(&["simd", "kernel"], "fearless_simd");
    only_in(&["simd", "kernel"], "dispatch!");
    only_in(&["simd/dispatch.rs"], "Level::");
    only_in(&["math", "simd", "kernel"], "inline(always)");
}

/// Each is compiled once for each instruction set, so another must earn its place here.
#[test]
fn few_loops_are_dispatched() {
    let loops = |widest: &str| -> usize {
        let files = files("src".into()).into_iter().filter(|file| !file.ends_with("dispatch.rs"));
        files
            .map(|file| named(&file, "dispatch!(").iter().filter(|&set| set == widest).count())
            .sum()
    };
    assert_eq!((loops("avx2"), loops("avx512")), (15, 2));
}

/// A loop that a generic call could reach would be compiled in the caller's crate.
#[test]
fn the_lower_layers_do_not_know_the_vertex_type() {
    for file in
        ["simd", "kernel", "boundary"].into_iter().flat_map(|f| files(Path::new("src").join(f)))
    {
        // That one file converts a caller's points.
        assert!(
            file.ends_with("draw.rs")
                || !(code(&file).contains(": Vertex") || code(&file).contains("Vertex>")),
            "{file:?}"
        );
    }
}

#[test]
fn every_profile_runs_the_same_code() {
    for file in files("src".into()) {
        let rest = code(&file).replace("cfg_attr(not(unoptimised), inline(always))", "");
        assert!(!rest.contains("debug_assertions") && !rest.contains("unoptimised"), "{file:?}");
    }
}
