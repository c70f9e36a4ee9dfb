#[path = "../../../tests/promises/fingerprint.rs"]
mod fingerprint;

/// In WebAssembly nothing is printed, and the failed assertion traps.
fn main() {
    let hash = fingerprint::fingerprint();
    println!("{hash:#018x} on {:?}", fearless_simd::Level::new());
    assert_eq!(hash, fingerprint::PINNED);
}
