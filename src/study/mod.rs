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
mod corrections;
mod csv_parts;
mod curves;
pub(crate) mod document;
mod key;
mod labels;
mod markdown;
mod outcome;
mod overrides;
mod renames;
mod results;
mod seeds;
mod standing;
mod statistics;
#[cfg(test)]
mod tests;
pub(crate) mod words;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::experiment::{Experiment, MAX_DOCUMENT_BYTES, Mazes, link, pretty};
use crate::support::error::{Error, Result, refuse};
use crate::support::text;
use cells::Cell;
use document::{Document, MAX_RUNS};
use words::SweepWords;

pub use crate::score::Optima;
pub use csv_parts::CsvParts;
pub use key::RunKeys;
pub use outcome::Outcome;
pub use results::{Mean, Results, Row};
pub use standing::{InterquartileMean, Standing};
pub use statistics::Interval;

/// The letter that begins a study's link, where an experiment's has `v`.
const LINK_LETTER: char = 's';
/// Each finished episode's return is kept.
const MAX_EPISODES: usize = 20_000_000;
/// The most memory that one run takes: its budget, and room for what the budget does not count.
const RUN_BYTES: u64 = 1_750_000_000;

/// A checked study. It decides every one of its runs, bit for bit.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Study {
    pub(crate) document: Document,
    /// One for each point of the sweeps and each entry, with every default filled in. A link holds these too, so
    /// that a later change of defaults does not change it.
    pub(crate) cells: Vec<Cell>,
    /// The entries that have an external agent or metric, so that no link repeats them.
    #[serde(skip)]
    pub(crate) external_entries: Vec<usize>,
    #[serde(skip)]
    mazes: Arc<Mazes>,
    #[serde(skip)]
    derived: Arc<Derived>,
}

/// What follows from the cells alone. It is slow to make in a large maze, so a renamed study shares it.
#[derive(Default)]
struct Derived {
    /// A hash of each cell's experiment without its seed.
    cell_hashes: OnceLock<Vec<Option<u64>>>,
    sweep_words: OnceLock<Vec<SweepWords>>,
    /// These two are by entry.
    labels: OnceLock<Result<Vec<String>>>,
    sensors: OnceLock<Vec<bool>>,
}

impl Study {
    /// Checks a document, and fills in the settings of every run.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::read_json(json)?.without_code()
    }

    fn read_json(json: &str) -> Result<Self> {
        let document = Self::document_in(json)?;
        // A file as Sightline saved it must open, whatever the release that saved it allowed.
        let was_saved =
            serde_json::from_str::<serde_json::Value>(json).is_ok_and(|given| given == serde_json::json!(document));
        if !was_saved {
            overrides::check(&document, None)?;
        }
        Self::new(document, Arc::default())
    }

    /// The study that `json` describes, made without repeating the work that it shares with this one. A label that
    /// this study gave by itself is made anew.
    pub(crate) fn revised(&self, json: &str) -> Result<Self> {
        let mut document = Self::document_in(json)?;
        overrides::check(&document, Some(&self.document))?;
        for entry in document.entries.iter_mut().filter(|entry| self.is_automatic(&entry.label)) {
            entry.label.clear();
        }
        if document.has_same_cells(&self.document) {
            Self { document, ..self.clone() }.named()
        } else {
            Self::new(document, self.mazes.clone())
        }
    }

    fn document_in(json: &str) -> Result<Document> {
        if json.len() > MAX_DOCUMENT_BYTES {
            refuse!("The study is larger than the limit of {} bytes.", text::whole(MAX_DOCUMENT_BYTES));
        }
        let document: Document =
            serde_json::from_str(json).map_err(|error| Error::new(format!("The study is not valid: {error}.")))?;
        document.checked()
    }

    fn new(document: Document, mazes: Arc<Mazes>) -> Result<Self> {
        let cells = cells::resolve(&document, &mazes)?;
        Self { document, cells, external_entries: Vec::new(), mazes, derived: Arc::default() }.named()
    }

    fn named(mut self) -> Result<Self> {
        self.name_entries()?;
        self.checked()
    }

    /// Takes a whole link, or its part from `#` on.
    pub fn from_link(given: &str) -> Result<Self> {
        Self::read_link(given)?.without_code()
    }

    fn read_link(given: &str) -> Result<Self> {
        let packed = link::decode(LINK_LETTER, given)?;
        let read: Self = serde_json::from_str(&packed)
            .map_err(|error| Error::new(format!("The link's study is not valid: {error}.")))?;
        let study = Self { document: read.document.checked()?, ..read };
        if study.cells.len() != study.document.points() * study.document.entries.len() {
            refuse!("The link's study is not valid: its settings do not match its entries.");
        }
        let study = study.checked()?;
        for cell in &study.cells {
            cell.experiment(&study.document, 0, &study.mazes).transpose()?;
        }
        Ok(study)
    }

    /// A document or a link.
    pub fn from_text(text: &str) -> Result<Self> {
        Self::from_text_with_code(text)?.without_code()
    }

    /// For the page, which has a sandbox for the entries that are code.
    pub(crate) fn from_text_with_code(text: &str) -> Result<Self> {
        if link::is_in(LINK_LETTER, text) { Self::read_link(text) } else { Self::read_json(text) }
    }

    /// Elsewhere such an entry would be run as its stand-in agent, under the code's name.
    fn without_code(self) -> Result<Self> {
        if let Some(entry) = self.document.entries.iter().position(|entry| entry.code.is_some()) {
            refuse!(
                "Entry {} is code, which only the page runs. Open the study there, or remove the entry.",
                entry + 1
            );
        }
        Ok(self)
    }

    /// That of the entry whose run or cell this is.
    fn code_of(&self, run: usize) -> Option<&serde_json::Value> {
        self.document.entries[run % self.document.entries.len()].code.as_ref()
    }

    /// Whether a text is meant as a study, as against an experiment or a maze.
    pub fn is_in(text: &str) -> bool {
        link::is_in(LINK_LETTER, text) || text.contains("\"entries\"")
    }

    /// The study whose one run is this experiment's.
    pub fn of(experiment: &Experiment) -> Result<Self> {
        Self::new(Document::of(experiment), Arc::default())
    }

    /// Marks the entries whose runs a program carries out with an external agent or metric, so that they get no link.
    #[must_use]
    pub fn with_external_entries(self, external_entries: Vec<usize>) -> Self {
        Self { external_entries, ..self }
    }

    /// Over all the runs.
    fn episodes(&self) -> u64 {
        let on_one_seed = self.cells.iter().map(|cell| cell.episodes() as u64).fold(0, u64::saturating_add);
        on_one_seed.saturating_mul(self.document.seeds.len() as u64)
    }

    fn checked(self) -> Result<Self> {
        if self.episodes() > MAX_EPISODES as u64 {
            let runs = self.cells.len() * self.document.seeds.len();
            let [runs, most_runs, most_episodes] = [runs, MAX_RUNS, MAX_EPISODES].map(text::whole);
            let episodes = text::fixed(self.episodes() as f64, 0);
            refuse!(
                "The study has {runs} runs and {episodes} episodes in all. The limits are {most_runs} and {most_episodes}."
            );
        }
        cells::check_size(serde_json::json!(self).to_string().len())?;
        Ok(self)
    }

    /// How many runs fit in so many bytes beside the results, if each takes all that a run may. At least one.
    #[doc(hidden)]
    pub fn runs_at_once(&self, memory: u64) -> usize {
        let results = self.episodes() * size_of::<f64>() as u64;
        usize::try_from(memory.saturating_sub(results) / RUN_BYTES).unwrap_or(usize::MAX).max(1)
    }

    /// The document, indented.
    pub fn to_json(&self) -> String {
        pretty(serde_json::json!(self.document))
    }

    /// The link's part from `#` on.
    pub fn to_link(&self) -> String {
        link::encode(LINK_LETTER, &serde_json::json!(self).to_string())
    }

    /// The numbers of entries, of points of the sweeps, and of sweeps.
    pub fn shape(&self) -> [usize; 3] {
        [self.document.entries.len(), self.document.points(), self.document.sweeps.len()]
    }

    /// A hash of the whole study, labels included.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh64::xxh64(serde_json::json!(self).to_string().as_bytes(), 0))
    }

    /// The names that Sightline 0.1 may have given this study's journal. It had one title for both forms of Q-learning,
    /// and named an entry by its first run, whatever the sweeps did.
    #[doc(hidden)]
    pub fn former_fingerprints(&self) -> Vec<String> {
        let former_label = |label: &str| {
            let rest = ["Optimistic ", "Plain "].iter().find_map(|form| label.strip_prefix(form));
            rest.filter(|rest| rest.starts_with("ε-greedy Q-learning · ")).unwrap_or(label).to_owned()
        };
        let labels: Vec<_> = self.document.entries.iter().map(|entry| entry.label.clone()).collect();
        let by_first_run = labels.iter().enumerate().map(|(entry, label)| {
            self.first_title(entry).filter(|_| self.is_automatic(label)).unwrap_or_else(|| label.clone())
        });
        let mut fingerprints = vec![self.fingerprint(), self.with_former_names().fingerprint()];
        for labels in [labels.clone(), by_first_run.collect()] {
            let mut former = self.with_former_names();
            former.document.label_entries(labels.iter().map(|label| former_label(label)));
            fingerprints.push(former.fingerprint());
        }
        fingerprints.dedup();
        fingerprints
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
        self.cells[run % self.cells.len()].experiment(&self.document, seed, &self.mazes)?.ok()
    }

    /// An entry in the study's own world, before any sweep.
    pub(crate) fn entry(&self, entry: usize) -> Result<Experiment> {
        let Some(entry) = self.document.entries.get(entry) else { refuse!("There is no such entry.") };
        Experiment::resolve_among(&self.document.experiment(entry), &self.mazes)
    }
}
