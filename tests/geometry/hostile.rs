//! The fuzzer's exercise on seeded bytes.

#[path = "../common/hostile.rs"]
#[allow(
    unreachable_pub,
    clippy::duplicate_mod,
    reason = "the fuzzer shares it, so it stands alone"
)]
mod fuzz_target;

#[test]
fn random_bytes_never_panic_or_give_nan() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let bytes: Vec<_> = (0..rng.usize(15..40)).map(|_| rng.u8(..)).collect();
        fuzz_target::exercise(&bytes);
    }
}

/// Inputs on which the fuzzer has found a fault.
#[test]
fn the_fuzzers_finds_stay_fixed() {
    for hex in include_str!("../fixtures/fuzzed.txt").lines() {
        let byte = |i: usize| u8::from_str_radix(&hex[2 * i..2 * i + 2], 16).unwrap();
        fuzz_target::exercise(&Vec::from_iter((0..hex.len() / 2).map(byte)));
    }
}
