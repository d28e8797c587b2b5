//! Many runs: several agents in one world, over seeds and swept parameters.
//!
//! ```
//! use sightline::study::{Optima, Results, Study};
//!
//! let study = Study::from_json(r#"{"world": {"kind": "oil"}, "episodes": 20, "seeds": [1, 2, 3],
//!     "entries": [{"agent": {"kind": "ucrl-fa"}}, {"agent": {"kind": "random"}}]}"#)?;
//! let (mut results, optima) = (Results::new(study.clone()), Optima::default());
//! for run in study.runs() {
//!     results.add(study.perform(run, &optima))?;
//! }
//! let rows = results.rows();
//! assert!(rows[0].regret.unwrap().mean < rows[1].regret.unwrap().mean);
//! # Ok::<(), sightline::Error>(())
//! ```

pub(crate) mod cells;
pub(crate) mod document;
mod outcome;
mod results;
mod statistics;
mod tables;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result, refuse};
use crate::experiment::{Experiment, MAX_DOCUMENT_BYTES, link};
use crate::text;
use cells::Cell;
use document::Document;

pub use outcome::{Optima, Outcome};
pub use results::{Results, Row};
pub use statistics::Interval;

/// The letter that begins a study's link, where an experiment's has `v`.
const LINK_LETTER: char = 's';
const MAX_RUNS: usize = 20_000;
/// Each finished episode's return is kept.
const MAX_EPISODES: usize = 20_000_000;

/// A checked study. It decides every one of its runs, bit for bit.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Study {
    pub(crate) document: Document,
    /// One for each point of the sweeps and each entry, with every default filled in. A link holds these too, so
    /// that a later change of defaults does not change it.
    pub(crate) cells: Vec<Cell>,
}

impl Study {
    pub fn from_json(json: &str) -> Result<Self> {
        if json.len() > MAX_DOCUMENT_BYTES {
            refuse!("The study is larger than the limit of {} bytes.", text::whole(MAX_DOCUMENT_BYTES));
        }
        let document: Document =
            serde_json::from_str(json).map_err(|fault| Error::new(format!("The study is not valid: {fault}.")))?;
        Self::new(document.checked()?)
    }

    fn new(mut document: Document) -> Result<Self> {
        let cells = cells::resolve(&mut document)?;
        Self { document, cells }.checked()
    }

    pub fn from_link(given: &str) -> Result<Self> {
        let packed = link::decode(LINK_LETTER, given)?;
        let Self { document, cells } = serde_json::from_str(&packed)
            .map_err(|fault| Error::new(format!("The link's study is not valid: {fault}.")))?;
        let study = Self { document: document.checked()?, cells };
        if study.cells.len() != study.document.points() * study.document.entries.len() {
            refuse!("The link's study is not valid: its settings do not match its entries.");
        }
        for cell in &study.cells {
            cell.experiment(&study.document, 0).transpose()?;
        }
        study.checked()
    }

    /// A document or a link.
    pub fn from_text(text: &str) -> Result<Self> {
        if link::is_in(LINK_LETTER, text) { Self::from_link(text) } else { Self::from_json(text) }
    }

    /// Whether a text is meant as a study, as against an experiment or a maze.
    pub fn is_in(text: &str) -> bool {
        link::is_in(LINK_LETTER, text) || text.contains("\"entries\"")
    }

    /// The study whose one run is this experiment's.
    pub fn of(experiment: &Experiment) -> Result<Self> {
        Self::new(Document::of(experiment))
    }

    fn checked(self) -> Result<Self> {
        let seeds = self.document.seeds.len();
        let episodes: u64 = self.cells.iter().map(|cell| cell.episodes() as u64 * seeds as u64).sum();
        if self.cells.len() * seeds > MAX_RUNS || episodes > MAX_EPISODES as u64 {
            let [runs, most_runs, most_episodes] = [self.cells.len() * seeds, MAX_RUNS, MAX_EPISODES].map(text::whole);
            let episodes = text::fixed(episodes as f64, 0);
            refuse!(
                "The study has {runs} runs and {episodes} episodes in all. The limits are {most_runs} and {most_episodes}."
            );
        }
        if serde_json::json!(self).to_string().len() > MAX_DOCUMENT_BYTES {
            refuse!(
                "With its settings filled in, the study is larger than the limit of {} bytes.",
                text::whole(MAX_DOCUMENT_BYTES)
            );
        }
        Ok(self)
    }

    pub fn to_json(&self) -> String {
        format!("{:#}", serde_json::json!(self.document))
    }

    /// The link's part from `#` on.
    pub fn to_link(&self) -> String {
        link::encode(LINK_LETTER, &serde_json::json!(self).to_string())
    }

    /// The numbers of entries, of points of the sweeps, and of sweeps.
    pub fn shape(&self) -> [usize; 3] {
        [self.document.entries.len(), self.document.points(), self.document.sweeps.len()]
    }

    /// A hash of all that decides the runs.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh64::xxh64(serde_json::json!(self).to_string().as_bytes(), 0))
    }

    /// The runs' numbers, seed by seed, so that early results show every entry. An entry that does not suit
    /// a point of the sweep has none there.
    pub fn runs(&self) -> Vec<usize> {
        let count = self.cells.len() * self.document.seeds.len();
        (0..count).filter(|run| matches!(self.cells[run % self.cells.len()], Cell::Runs(_))).collect()
    }

    /// `None` unless the run is one of [`Self::runs`].
    pub fn experiment(&self, run: usize) -> Option<Experiment> {
        let seed = *self.document.seeds.get(run / self.cells.len())?;
        self.cells[run % self.cells.len()].experiment(&self.document, seed)?.ok()
    }

    /// An entry in the study's own world, before any sweep.
    #[doc(hidden)]
    pub fn entry(&self, entry: usize) -> Result<Experiment> {
        let Some(entry) = self.document.entries.get(entry) else { refuse!("There is no such entry.") };
        Experiment::from_json(&Value::Object(self.document.experiment(entry)).to_string())
    }
}
