//! SIMD vectors: the choice of instructions, vectors as numbers, loads, and scans over points.
//!
//! Whatever runs on lanes is `#[inline(always)]`, closures included. A function left out of
//! line would be compiled without the CPU features that dispatch found, at several times the cost.
//! But unoptimised code gives every inlined temporary its own stack slot, so with debug assertions
//! the larger steps are left to the compiler.

mod load;
mod scan;
pub(crate) mod words;

use fearless_simd::prelude::*;
/// All that the layers above the kernel may use of the library.
pub(crate) use fearless_simd::{
    Level, Select, Simd, SimdBase, SimdFloat, SimdFrom, SimdMask, SimdSplit,
};
pub(crate) use fearless_simd::{SimdCombine, f64x2, f64x4, f64x8, mask64x4, mask64x8, u64x2};
use fearless_simd::{i16x8, i16x16, i16x32};
pub(crate) use {load::*, scan::*};

use crate::math::{Number, Ordered, Pair, TRAILING_BITS};

#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("planimeter needs SSE2 on x86: the x87 unit rounds twice, and would lose digits");

/// Runs an expression, compiled for the instruction set of a [`Level`].
#[cfg(not(all(target_arch = "x86_64", not(target_feature = "sse2"))))]
pub(crate) use fearless_simd::dispatch;

/// A soft-float target cannot compile vector code, even if it is never run.
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse2")))]
macro_rules! scalar_dispatch {
    ($level:expr, $simd:pat => $body:expr) => {{
        let (_, $simd) = ($level, $crate::simd::Fallback::new());
        $crate::simd::Simd::vectorize($crate::simd::Fallback::new(), || $body)
    }};
}
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse2")))]
pub(crate) use {fearless_simd::Fallback, scalar_dispatch as dispatch};

/// The best instruction set of this CPU; without `std`, that of the build.
#[inline(always)]
pub(crate) fn best() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Whether a fused multiply-add is one instruction.
#[inline(always)]
fn fuses(_simd: impl Simd) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return _simd.level().as_avx2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    cfg!(target_arch = "aarch64")
}

macro_rules! number {
    ($($vector:ident $words:ident),*) => {$(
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
                // Positive floats order as their leading bits do, to within a sixteenth. Integer
                // instructions leave the adders free, and those are the loop's bottleneck.
                self.bitcast::<$words<S>>().max(other.bitcast::<$words<S>>()).bitcast()
            }

            #[inline(always)]
            fn fused(self, factor: Self, term: Self) -> Option<Self> {
                if fuses(self.simd) { Some(self.mul_add_precise(factor, term)) } else { None }
            }

            #[inline(always)]
            fn rounded_up(self) -> Self {
                let trailing = self.constant(f64::from_bits(TRAILING_BITS));
                (self.bitcast::<$words<S>>() | trailing.bitcast::<$words<S>>()).bitcast()
            }
        }
    )*};
}

number!(f64x2 i16x8, f64x4 i16x16, f64x8 i16x32);

impl<S: Simd> Ordered for f64x8<S> {
    type Mask = mask64x8<S>;

    #[inline(always)]
    fn or(self, mask: mask64x8<S>, other: Self) -> Self {
        mask.select(self, other)
    }

    #[inline(always)]
    fn is_at_most(self, other: Self) -> mask64x8<S> {
        self.simd_le(other)
    }

    #[inline(always)]
    fn any(mask: mask64x8<S>) -> bool {
        mask.any_true()
    }

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn greatest(self, other: Self) -> Self {
        self.max(other)
    }
}

impl<S: Simd> Pair for f64x2<S> {
    #[inline(always)]
    fn swapped(self) -> Self {
        self.reverse()
    }
}

/// A vector of several points, x y x y.
pub(crate) trait Pairs<S: Simd>:
    Pair + SimdFloat<S, Element = f64, Block = f64x2<S>>
{
}

impl<S: Simd, P: Pair + SimdFloat<S, Element = f64, Block = f64x2<S>>> Pairs<S> for P {}

impl<S: Simd> Pair for f64x4<S> {
    #[inline(always)]
    fn swapped(self) -> Self {
        self.slide_within_blocks::<1>(self)
    }
}

impl<S: Simd> Pair for f64x8<S> {
    #[inline(always)]
    fn swapped(self) -> Self {
        self.slide_within_blocks::<1>(self)
    }
}
