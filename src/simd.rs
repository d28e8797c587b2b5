//! Which vector instructions the tuned loops use. They only add, compare and select, so every width gives the
//! same bits.

use std::cell::Cell;

use fearless_simd::Level;

thread_local! {
    static LEVEL: Cell<Level> = Cell::new(Level::new());
}

/// The widest that this processor has.
pub fn level() -> Level {
    LEVEL.get()
}

/// Does something with vectors of 128 bits, which is all that a browser has.
#[cfg(not(target_arch = "wasm32"))]
pub fn narrowly<T>(task: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    LEVEL.set(Level::new().as_sse4_2().map_or(Level::baseline(), Level::Sse4_2));
    let result = task();
    LEVEL.set(Level::new());
    result
}
