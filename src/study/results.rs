//! The outcomes so far. They are kept by run number, so the order in which they came changes nothing.

use std::sync::Arc;

use serde::Serialize;

use super::Study;
use super::cells::Cell;
use super::outcome::{Optima, Outcome};
use super::statistics::Interval;
use crate::support::error::{Result, refuse};

/// A study's outcomes so far.
pub struct Results {
    pub(crate) study: Study,
    outcomes: Vec<Option<Arc<Outcome>>>,
}

/// One entry at one point of the sweeps.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Row {
    /// The entry's label.
    pub entry: String,
    /// Such as `agent.alpha = 2`. Empty if nothing is swept.
    pub at: String,
    /// The mean regret. `None` until a run has finished, and in a world with no optimum.
    pub regret: Option<Interval>,
    /// The mean expected regret, where returns depend on chance and Q* is exact. Its interval is narrower.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_regret: Option<Interval>,
    /// What kind of figure each run's regret is: `exact`, `lower bound`, `estimate` or `none`.
    pub regret_is: String,
    /// The mean return over the last tenth of the episodes.
    pub final_return: Option<Interval>,
    /// Each finished run's number, seed and regret, which is NaN in a world with no optimum.
    pub runs: Vec<(usize, u32, f64)>,
    /// Whether the entry does not suit this point, and so has no runs.
    pub is_skipped: bool,
    /// Why it was not run, or why some of its runs are left out.
    pub note: Option<String>,
}

impl Study {
    /// Carries out every run, one after another. [`Self::perform`] lets a program share them among threads.
    pub fn perform_all(&self) -> Results {
        let mut results = Results::new(self.clone());
        let optima = Optima::default();
        for run in self.runs() {
            results.add(self.perform(run, &optima)).expect("an outcome of this study");
        }
        results
    }
}

impl Row {
    /// The mean regret, or else the final return.
    pub(crate) fn score(&self, is_regret: bool) -> Option<Interval> {
        if is_regret { self.regret } else { self.final_return }
    }
}

impl Results {
    /// Results with no outcome yet.
    pub fn new(study: Study) -> Self {
        Self { outcomes: vec![None; study.cells.len() * study.document.seeds.len()], study }
    }

    /// Keeps an outcome. It fails if the outcome is not of this study.
    pub fn add(&mut self, mut outcome: Outcome) -> Result<()> {
        let run = outcome.run;
        let episodes = self.study.cells[outcome.run % self.study.cells.len()].episodes();
        if run >= self.outcomes.len()
            || episodes == 0
            || (outcome.stopped.is_none() && outcome.returns.len() != episodes)
        {
            refuse!("The outcome of run {run} is not of this study.");
        }
        outcome.returns.shrink_to_fit();
        self.outcomes[run] = Some(Arc::new(outcome));
        Ok(())
    }

    /// The runs that have no outcome yet.
    pub fn missing(&self) -> Vec<usize> {
        self.study.runs().into_iter().filter(|&run| self.outcomes[run].is_none()).collect()
    }

    /// How many runs of these cells have ended, and how many they have in all.
    pub(crate) fn progress(&self, cells: std::ops::Range<usize>) -> [usize; 2] {
        let planned = cells.clone().filter(|&cell| self.study.cells[cell].fields().is_some()).count();
        [cells.flat_map(|cell| self.outcomes_of(cell)).count(), planned * self.study.document.seeds.len()]
    }

    /// By run number.
    pub(crate) fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter_map(Option::as_deref)
    }

    /// With their seeds.
    pub(super) fn outcomes_of(&self, cell: usize) -> impl Iterator<Item = (u32, &Arc<Outcome>)> {
        let outcomes = self.outcomes.iter().skip(cell).step_by(self.study.cells.len());
        self.study.document.seeds.iter().zip(outcomes).filter_map(|(&seed, outcome)| Some((seed, outcome.as_ref()?)))
    }

    pub(super) fn finished(&self, cell: usize) -> impl Iterator<Item = (u32, &Outcome)> {
        self.outcomes_of(cell)
            .map(|(seed, outcome)| (seed, &**outcome))
            .filter(|(_, outcome)| outcome.stopped.is_none())
    }

    /// By point of the sweeps, and then by entry.
    pub fn rows(&self) -> Vec<Row> {
        (0..self.study.cells.len()).map(|cell| self.row(cell)).collect()
    }

    pub(crate) fn row(&self, cell: usize) -> Row {
        let document = &self.study.document;
        let entries = self.study.document.entries.len();
        let runs: Vec<_> = self.finished(cell).map(|(seed, outcome)| (outcome.run, seed, outcome.regret())).collect();

        let stops: Vec<_> = self.outcomes_of(cell).filter_map(|(_, outcome)| outcome.stopped.as_ref()).collect();
        let kinds = || self.finished(cell).map(|(_, outcome)| &outcome.regret_is);
        Row {
            entry: document.entries[cell % entries].label.clone(),
            at: document.describe(cell / entries),
            regret: Interval::of(&runs.iter().map(|run| run.2).filter(|regret| !regret.is_nan()).collect::<Vec<_>>()),
            expected_regret: self
                .finished(cell)
                .map(|(_, outcome)| outcome.expected_regret)
                .collect::<Option<Vec<_>>>()
                .and_then(|each| Interval::of(&each)),
            regret_is: kinds().find(|&kind| kind != "exact").or(kinds().next()).cloned().unwrap_or_default(),
            final_return: Interval::of(
                &self.finished(cell).map(|(_, outcome)| outcome.final_return()).collect::<Vec<_>>(),
            ),
            runs,
            is_skipped: matches!(self.study.cells[cell], Cell::Skipped(_)),
            note: match &self.study.cells[cell] {
                Cell::Skipped(why) => Some(format!("Not run. {why}")),
                Cell::Runs(_) => stops.first().map(|why| {
                    format!("{} stopped early, and left out. {why}", crate::support::text::counted(stops.len(), "run"))
                }),
            },
        }
    }

    /// False if any of these cells has been run in a world with no optimum. Tables and charts then show returns.
    pub(crate) fn has_regret(&self, cells: std::ops::Range<usize>) -> bool {
        cells.flat_map(|cell| self.outcomes_of(cell)).all(|(_, outcome)| outcome.has_regret())
    }

    /// The mean regret after each of these numbers of episodes, which rise. With no optimum, those episodes' mean return.
    pub(crate) fn curve(&self, cell: usize, episodes: &[usize]) -> Vec<(usize, Interval)> {
        let sampled = |(_, outcome): (u32, &Outcome)| {
            let figures = if outcome.has_regret() { outcome.regrets().collect() } else { outcome.returns.clone() };
            let sums = [vec![0.0], figures].concat();
            episodes.iter().map_while(|&done| sums.get(done).copied()).collect::<Vec<_>>()
        };
        let runs: Vec<_> = self.finished(cell).map(sampled).collect();
        let at =
            |place: usize| Interval::of(&runs.iter().filter_map(|run| run.get(place).copied()).collect::<Vec<_>>());
        episodes.iter().enumerate().map_while(|(place, &done)| Some((done, at(place)?))).collect()
    }
}
