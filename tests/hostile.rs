//! The fuzzer's exercise on seeded bytes.
#![allow(unreachable_pub, reason = "the exercise is shared with the fuzzer")]

#[path = "common/hostile.rs"]
mod hostile;

#[test]
fn random_bytes_never_panic_or_give_nan() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..3000 {
        let bytes: Vec<_> = (0..rng.usize(15..40)).map(|_| rng.u8(..)).collect();
        hostile::exercise(&bytes);
    }
}
