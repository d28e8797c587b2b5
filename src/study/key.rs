//! Knowing a run again, in another study or under another name.

use rustc_hash::FxHashMap;
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::{Results, Study, corrections};
use crate::experiment::Experiment;

/// For each run, a hash of its own filled-in experiment. Labels, and the study's other runs, have no part in it.
#[doc(hidden)]
pub struct RunKeys {
    by_run: FxHashMap<usize, u64>,
    by_key: FxHashMap<u64, Vec<usize>>,
}

/// A large maze is hashed once for all the seeds.
fn unseeded_hash(experiment: Experiment) -> u64 {
    let mut fields = experiment.document_with_former_names();
    fields.shift_remove("seed");
    let mut unseeded = Value::Object(fields);
    unseeded.sort_all_objects();
    xxh64(unseeded.to_string().as_bytes(), corrections::count(&experiment))
}

impl RunKeys {
    /// The keys of all the study's runs.
    pub fn of(study: &Study) -> Self {
        let mut keys = Self { by_run: FxHashMap::default(), by_key: FxHashMap::default() };
        let hash_cells = || (0..study.cells.len()).map(|cell| study.experiment(cell).map(unseeded_hash)).collect();
        for (cell, hash) in study.derived.cell_hashes.get_or_init(hash_cells).iter().enumerate() {
            let Some(hash) = *hash else { continue };
            let hash = study.code_of(cell).map_or(hash, |code| xxh64(code.to_string().as_bytes(), hash));
            for (place, seed) in study.document.seeds.iter().enumerate() {
                let run = place * study.cells.len() + cell;
                let key = xxh64(&seed.to_le_bytes(), hash);
                keys.by_run.insert(run, key);
                keys.by_key.entry(key).or_default().push(run);
            }
        }
        keys
    }

    /// `None` unless the run is one of the study's.
    pub fn key(&self, run: usize) -> Option<u64> {
        self.by_run.get(&run).copied()
    }

    /// Whether a release has corrected this run, so that an outcome which was stored without a key cannot be trusted.
    pub fn is_corrected(study: &Study, run: usize) -> bool {
        study.experiment(run).is_some_and(|experiment| corrections::count(&experiment) > 0)
    }

    /// The runs that have this key. There are several where entries are alike, or a sweep does not reach one.
    pub fn runs(&self, key: u64) -> &[usize] {
        self.by_key.get(&key).map_or(&[], Vec::as_slice)
    }
}

impl Results {
    /// Takes from another study's results each run that this study has too.
    pub fn adopt(&mut self, other: &Self) {
        if other.outcomes().next().is_none() {
            return;
        }
        let ours = RunKeys::of(&self.study);
        let theirs = RunKeys::of(&other.study);
        for outcome in other.outcomes() {
            for &run in theirs.key(outcome.run).map_or(&[][..], |key| ours.runs(key)) {
                self.add(outcome.for_run(run)).expect("an outcome of the same experiment fits");
            }
        }
    }
}
