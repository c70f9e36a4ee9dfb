//! Imports run one way, as `docs/architecture.md` says.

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

/// The names that follow `prefix` in a file's code.
fn named(file: &Path, prefix: &str) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let name = |rest: &str| rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    code.flat_map(|line| line.split(prefix).skip(1).map(name)).collect()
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
        let names_library = !named(&file, "fearless_simd").is_empty();
        assert!(!names_library || ["simd", "kernel"].contains(&layer), "{file:?}");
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
