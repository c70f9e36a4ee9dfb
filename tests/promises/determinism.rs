//! The same input gives the same bits.

use crate::fingerprint;

#[test]
fn results_have_the_pinned_hash() {
    let hash = fingerprint::fingerprint();
    assert_eq!(hash, fingerprint::PINNED, "the hash is {hash:#018x}");
}
