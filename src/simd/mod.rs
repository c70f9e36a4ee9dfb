//! SIMD vectors: the choice of instructions, vectors as numbers, loads, and scans over points.
//!
//! Vectors appear only here and in the kernel, inside loops that stand behind plain functions.
//! Whatever such a loop calls is inlined by force, unless nothing is optimised. A function left out of
//! line would be compiled without the CPU features that dispatch found, at several times the cost.
//!
//! Masks are combined as vectors of integers. With debug assertions, as in a game's dev profile,
//! every other use of a mask goes through the stack.

mod dispatch;
mod load;
mod ray;
mod scan;
mod sides;
mod vector;
mod words;

pub(crate) use {dispatch::*, load::*, ray::*, scan::*, sides::*, vector::*, words::*};
