//! The update of a lattice cell's sums, two 64-bit words at a time.

use fearless_simd::{prelude::*, u64x2};

use super::dispatch::dispatch;
use super::load::vector;

/// Adds x, y, x², y², xy and 1 to `plane`, and z, z², xz and yz to `depth`; or subtracts them.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn add_products(
    plane: &mut [[u64; 2]; 3],
    depth: Option<&mut [[u64; 2]; 2]>,
    [x, y, z]: [u32; 3],
    subtract: bool,
) {
    let (x, y, z) = (u64::from(x), u64::from(y), u64::from(z));
    dispatch!(baseline, simd => {
        let lanes = |words| vector::<_, u64x2<_>>(simd, words);
        let xy = lanes([x, y]);
        add(&mut plane[0], xy, subtract);
        add(&mut plane[1], xy * xy, subtract);
        add(&mut plane[2], lanes([x * y, 1]), subtract);
        if let Some(depth) = depth {
            add(&mut depth[0], lanes([z, z * z]), subtract);
            add(&mut depth[1], xy * lanes([z, z]), subtract);
        }
    });
}

#[cfg_attr(not(unoptimised), inline(always))]
fn add<S: Simd>(words: &mut [u64; 2], terms: u64x2<S>, subtract: bool) {
    let sums: u64x2<S> = vector(terms.simd, *words);
    *words = *(if subtract { sums - terms } else { sums + terms });
}
