//! Vectors as numbers, so that formulas which are written for any number run in lanes.

use fearless_simd::{f64x2, f64x4, f64x8, prelude::*};

use super::load::vector;
use crate::math::{Number, Pair};

/// Whether a fused multiply-add is one instruction.
#[inline(always)]
fn fuses(_simd: impl Simd) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return _simd.level().as_avx2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    cfg!(target_arch = "aarch64")
}

macro_rules! number {
    ($($vector:ident),*) => {$(
        impl<S: Simd> Number for $vector<S> {
            #[inline(always)]
            fn constant(self, value: f64) -> Self {
                Self::splat(self.simd, value)
            }

            #[inline(always)]
            fn sign(self) -> Self {
                self.constant(1.0).copysign(self)
            }

            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }

            #[inline(always)]
            fn larger(self, other: Self) -> Self {
                self.max(other)
            }

            #[inline(always)]
            fn smaller(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline(always)]
            fn fused(self, factor: Self, term: Self) -> Option<Self> {
                if fuses(self.simd) { Some(self.mul_add(factor, term)) } else { None }
            }
        }
    )*};
}

number!(f64x2, f64x4, f64x8);

impl<S: Simd> Pair for f64x2<S> {
    #[inline(always)]
    fn swapped(self) -> Self {
        vector(self.simd, [self[1], self[0]])
    }
}

impl<S: Simd> Pair for f64x4<S> {
    #[inline(always)]
    fn swapped(self) -> Self {
        vector(self.simd, [self[1], self[0], self[3], self[2]])
    }
}
