//! Vectors as numbers, so that formulas which are written for any number run in lanes.

use fearless_simd::{f64x2, f64x4, f64x8, i64x4, mask64x4, prelude::*};

use super::load::vector;
use crate::math::{Number, Pair, methods};

/// Whether a fused multiply-add is one instruction.
#[cfg_attr(not(unoptimised), inline(always))]
fn fuses(_simd: impl Simd) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return _simd.level().as_avx2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    cfg!(target_arch = "aarch64")
}

/// `yes` in the lanes of the mask, and `no` in the others.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn blend<S: Simd>(mask: mask64x4<S>, yes: f64x4<S>, no: f64x4<S>) -> f64x4<S> {
    let (yes, no): (i64x4<S>, i64x4<S>) = (yes.bitcast(), no.bitcast());
    (no ^ ((yes ^ no) & mask.to_vector())).bitcast()
}

macro_rules! number {
    ($($vector:ident),*) => {$(
        impl<S: Simd> Number for $vector<S> {
            methods! {
                constant(a, value: f64) = Self::splat(a.simd, value);
                sign(a) = a.constant(1.0).copysign(a);
                magnitude(a) = a.abs();
                larger(a, b: Self) = a.max(b);
                smaller(a, b: Self) = a.min(b);
            }

            #[cfg_attr(not(unoptimised), inline(always))]
            fn fused(self, factor: Self, term: Self) -> Option<Self> {
                if fuses(self.simd) { Some(self.mul_add(factor, term)) } else { None }
            }
        }
    )*};
}

number!(f64x2, f64x4, f64x8);

impl<S: Simd> Pair for f64x2<S> {
    methods! { swapped(a) = vector(a.simd, [a[1], a[0]]); }
}

impl<S: Simd> Pair for f64x4<S> {
    methods! { swapped(a) = vector(a.simd, [a[1], a[0], a[3], a[2]]); }
}
