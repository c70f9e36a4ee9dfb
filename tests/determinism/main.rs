//! The same input gives the same bits.
#![allow(unreachable_pub, reason = "the fingerprint is shared with `.ci/fingerprint`")]

mod fingerprint;

#[test]
fn results_have_the_pinned_hash() {
    let hash = fingerprint::fingerprint();
    assert_eq!(hash, fingerprint::PINNED, "the hash is {hash:#018x}");
}
