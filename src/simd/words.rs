//! The update of a lattice cell's sums, two 64-bit words at a time.

use super::{Level, Simd, SimdBase, dispatch, u64x2};

/// Adds x, y, x², y², xy and 1 to `plane`, and z, z², xz and yz to `depth`; or subtracts them.
#[inline(always)]
pub(crate) fn add_products(
    plane: &mut [[u64; 2]; 3],
    depth: Option<&mut [[u64; 2]; 2]>,
    site: [u32; 3],
    subtract: bool,
) {
    // The baseline is a constant, so nothing is left of the dispatch.
    dispatch!(Level::baseline(), simd => add_in_lanes(simd, plane, depth, site, subtract));
}

#[inline(always)]
fn add_in_lanes<S: Simd>(
    simd: S,
    plane: &mut [[u64; 2]; 3],
    depth: Option<&mut [[u64; 2]; 2]>,
    [x, y, z]: [u32; 3],
    subtract: bool,
) {
    let (x, y, z) = (u64::from(x), u64::from(y), u64::from(z));
    let xy = lanes(simd, x, y);
    add(&mut plane[0], xy, subtract);
    add(&mut plane[1], xy * xy, subtract);
    add(&mut plane[2], lanes(simd, x * y, 1), subtract);
    if let Some(depth) = depth {
        add(&mut depth[0], lanes(simd, z, z * z), subtract);
        add(&mut depth[1], xy * lanes(simd, z, z), subtract);
    }
}

/// With debug assertions, `simd_from` takes an array through the stack, at ten times the cost.
#[inline(always)]
fn lanes<S: Simd>(simd: S, first: u64, second: u64) -> u64x2<S> {
    let mut lanes = u64x2::splat(simd, first);
    lanes[1] = second;
    lanes
}

#[inline(always)]
fn add<S: Simd>(words: &mut [u64; 2], terms: u64x2<S>, subtract: bool) {
    let mut sums = terms;
    *sums = *words;
    *words = *(if subtract { sums - terms } else { sums + terms });
}
