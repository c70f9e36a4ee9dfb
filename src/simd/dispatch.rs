//! The choice of an instruction set. `fearless_simd`'s own macro would compile each loop four times.

#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("planimeter needs SSE2 on x86: the x87 unit rounds twice, and would lose digits");

/// Evaluates an expression with a proof of the best instruction set, up to the one named.
///
/// `baseline` costs nothing at run time. On other CPUs than x86, it is all there is.
#[cfg(target_feature = "sse2")]
macro_rules! dispatch {
    (avx512, $simd:pat => $body:expr) => {
        match $crate::simd::level().as_avx512().filter(|_| !cfg!(disable_dispatch_avx512)) {
            Some(proof) => $crate::simd::dispatch!(@with proof, $simd => $body),
            None => $crate::simd::dispatch!(avx2, $simd => $body),
        }
    };
    (avx2, $simd:pat => $body:expr) => {
        match $crate::simd::level().as_avx2().filter(|_| !cfg!(disable_dispatch_avx2)) {
            Some(proof) => $crate::simd::dispatch!(@with proof, $simd => $body),
            // Out of line, the code for old CPUs takes no registers from the choice.
            None => $crate::simd::out_of_line(|| $crate::simd::dispatch!(baseline, $simd => $body)),
        }
    };
    (baseline, $simd:pat => $body:expr) => {{
        let $simd = fearless_simd::Level::baseline().as_sse2().expect("the target has SSE2");
        $body
    }};
    (@with $proof:ident, $simd:pat => $body:expr) => {{
        let $simd = $proof;
        fearless_simd::Simd::vectorize($proof, #[inline(always)] || $body)
    }};
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
macro_rules! dispatch {
    ($most:ident, $simd:pat => $body:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $body)
    };
}

// A soft-float target cannot compile vector code, even if it is never run.
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse2")))]
macro_rules! dispatch {
    ($most:ident, $simd:pat => $body:expr) => {{
        let $simd = fearless_simd::Fallback::new();
        $body
    }};
}

pub(crate) use dispatch;

#[cfg(target_feature = "sse2")]
#[inline(never)]
pub(crate) fn out_of_line<R>(call: impl FnOnce() -> R) -> R {
    call()
}

/// Aligns the caller's stack frame. Vectors that spill across a cache line can halve its speed.
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn align_stack() {
    #[repr(align(64))]
    struct Aligned(
        #[expect(dead_code, reason = "it gives the type a size")] core::mem::MaybeUninit<u8>,
    );
    core::hint::black_box(&mut Aligned(core::mem::MaybeUninit::uninit()));
}

/// The best instruction set of this CPU; without `std`, that of the build.
#[cfg(target_feature = "sse2")]
#[cfg_attr(not(unoptimised), inline(always))]
pub(crate) fn level() -> fearless_simd::Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline())
}

#[cfg(all(test, target_feature = "sse2"))]
std::thread_local! {
    /// Lets one test compare the instruction sets.
    pub(crate) static FORCED_LEVEL: core::cell::Cell<Option<fearless_simd::Level>> =
        const { core::cell::Cell::new(None) };
}
