//! Detects that a deterministic world has changed, by remembering each pair's latest outcome.

use rustc_hash::FxHashMap;

use crate::space::{Bin, Experience};
use crate::support::memory;

#[derive(Default)]
pub struct LatestOutcomes(FxHashMap<(Bin, i64), (Bin, i64)>);

impl LatestOutcomes {
    /// Records an experience, and returns whether the same pair had a different outcome last time.
    pub fn is_contradicted_by(&mut self, experience: &Experience) -> bool {
        let outcome = experience.outcome().key();
        self.0.insert(experience.pair().key(), outcome).is_some_and(|earlier| earlier != outcome)
    }

    pub fn bytes(&self) -> u64 {
        memory::map(self.0.len(), 80)
    }
}
