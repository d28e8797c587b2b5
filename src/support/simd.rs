//! Which vector instructions the tuned loops use. Each lane does the same arithmetic at any width, with
//! nothing fused, so every processor gives the same bits.

use std::cell::Cell;

use fearless_simd::{Level, f64x8, prelude::*};

thread_local! {
    static LEVEL: Cell<Level> = Cell::new(Level::new());
}

/// The widest vector instructions that this processor has.
pub fn level() -> Level {
    LEVEL.get()
}

/// Runs a task with vectors of 128 bits, which is all that a browser has.
#[cfg(not(target_arch = "wasm32"))]
pub fn narrowly<T>(task: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    LEVEL.set(Level::new().as_sse4_2().map_or(Level::baseline(), Level::Sse4_2));
    let result = task();
    LEVEL.set(Level::new());
    result
}

/// The minimum of each lane, in one instruction on each platform. WebAssembly's own minimum handles NaN, and takes
/// many. For 0 in `a` and −0 in `b`, this gives −0.
#[inline(always)]
pub fn least<S: Simd>(a: f64x8<S>, b: f64x8<S>) -> f64x8<S> {
    if cfg!(target_arch = "wasm32") { a.simd_lt(b).select(a, b) } else { a.min(b) }
}

/// Unlike `f64::min`, a plain comparison is one instruction. If either is NaN, this and [`greater`] give `b`.
#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub fn reduce(lanes: &[f64; 8], pick: impl Fn(f64, f64) -> f64) -> f64 {
    let [a, b, c, d] = std::array::from_fn(|lane| pick(lanes[lane], lanes[lane + 4]));
    pick(pick(a, c), pick(b, d))
}
