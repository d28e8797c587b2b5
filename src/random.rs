//! Random streams that give the same numbers on every platform.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each user of chance has its own stream, so that one drawing more does not shift another.
/// The numbers are part of the link format.
#[derive(Clone, Copy)]
pub enum Stream {
    Noise = 1,
    Agent = 2,
    Planner = 3,
    /// Measurements of the world, which never touch a run.
    Survey = 4,
}

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u32, stream: Stream) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed.into());
        generator.set_stream(stream as u64);
        Self(generator)
    }

    /// A new stream, for a task whose number of draws must not matter to this one.
    pub fn fork(&mut self) -> Self {
        Self(ChaCha8Rng::from_rng(&mut self.0))
    }

    /// Uniform on `0..count`. Drawn as `u32`, because `usize` differs between wasm and native.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }
}
