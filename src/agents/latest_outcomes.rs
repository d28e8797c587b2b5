//! Notices when two experiences disagree about one pair. After a change, the later counts.

use rustc_hash::FxHashMap;

use crate::space::{Bin, Experience};
use crate::support::memory;

#[derive(Default)]
pub struct LatestOutcomes(FxHashMap<(Bin, i64), (Bin, i64)>);

impl LatestOutcomes {
    /// Whether this very pair last led to something else. The experience is noted.
    pub fn is_overturned_by(&mut self, experience: &Experience) -> bool {
        let outcome = experience.outcome().key();
        self.0.insert(experience.pair().key(), outcome).is_some_and(|earlier| earlier != outcome)
    }

    pub fn bytes(&self) -> u64 {
        memory::map(self.0.len(), 80)
    }
}
