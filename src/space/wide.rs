//! States with more than four axes. A `State` is `Copy`, so it holds a handle, and the coordinates are kept here.

use std::sync::{Arc, RwLock};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::Xxh64;

use super::state::State;

/// A handle is a hash of the coordinates, and not a serial number, so no run depends on what another has stored.
#[derive(Debug, Default)]
pub struct WideStates(RwLock<FxHashMap<u64, Arc<[f64]>>>);

impl WideStates {
    /// The state holds its shares of the first two axes, for pictures and indexes, and then the handle's two halves.
    pub fn store(&self, coordinates: &[f64], [across, up]: [f64; 2]) -> State {
        let mut hash = Xxh64::new(0);
        coordinates.iter().for_each(|coordinate| hash.update(&coordinate.to_le_bytes()));
        let handle = hash.digest();
        self.0.write().expect("no thread panics with the lock").entry(handle).or_insert_with(|| coordinates.into());
        State([across, up, (handle >> 32) as f64, f64::from(handle as u32)])
    }

    pub fn coordinates(&self, State([_, _, high, low]): State) -> Arc<[f64]> {
        let stored = self.0.read().expect("no thread panics with the lock");
        stored.get(&((high as u64) << 32 | low as u64)).expect("a state made by this world's `Space::state`").clone()
    }
}
