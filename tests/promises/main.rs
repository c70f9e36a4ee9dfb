//! What must hold in every build. These tests are few, so they can run unoptimised and without `std`.

#[path = "../common/mod.rs"]
mod common;

mod allocation;
mod determinism;
#[allow(
    unreachable_pub,
    clippy::duplicate_mod,
    reason = "`.ci/fingerprint` shares it, so it stands alone"
)]
mod fingerprint;
#[path = "../layout.rs"]
mod layout;
mod stack;
mod traps;
