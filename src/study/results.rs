//! The outcomes so far. They are kept by run number, so the order in which they came changes nothing.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::Study;
use super::cells::Cell;
use super::curves::Samples;
use super::outcome::{Measured, Outcome};
use super::statistics::Interval;
use crate::display::Precision;
use crate::run::NO_REGRET;
use crate::score::{self, EXPECTED_REGRET, FINAL_RETURN, MEASURES, Measure, Measurement, Optima, REGRET};
use crate::support::error::{Result, refuse};

/// A study's outcomes so far.
pub struct Results {
    pub(crate) study: Study,
    outcomes: Vec<Option<Arc<Outcome>>>,
    /// Each outcome's, since tables ask for them again and again.
    measurements: Vec<Vec<Measured>>,
    samples: Samples,
    /// What charts and standings are of, if it has been chosen.
    pub(crate) chosen: Option<&'static Measure>,
}

/// One measure's mean over an entry's runs.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mean {
    /// The mean, with its interval.
    #[serde(flatten)]
    pub interval: Interval,
    /// What kind of figure each run's is: the worst among them.
    pub precision: Precision,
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
    /// By its name, each measure that all the finished runs have.
    pub measures: BTreeMap<String, Mean>,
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

impl Results {
    /// Results with no outcome yet.
    pub fn new(study: Study) -> Self {
        let chosen = study.document.measure.as_deref().and_then(|name| score::named(name).ok());
        let runs = study.cells.len() * study.document.seeds.len();
        Self {
            outcomes: vec![None; runs],
            measurements: vec![Vec::new(); runs],
            samples: Samples::default(),
            chosen,
            study,
        }
    }

    /// Makes the charts, the standings and a sweep's table be of the measure with this name, in place of the study's own
    /// `measure`. Where the runs lack it, or none is chosen, they are of the expected regret if there is luck to take out,
    /// or else of the regret, or else of the return in the last tenth.
    pub fn rank_by(&mut self, measure: &str) -> Result<()> {
        self.chosen = Some(score::named(measure)?);
        Ok(())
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
        self.measurements[run] = outcome.measurements();
        self.samples.forget(run);
        self.outcomes[run] = Some(Arc::new(outcome));
        Ok(())
    }

    /// The runs that have no outcome yet, or one that an earlier release stored without the chosen measure.
    pub fn missing(&self) -> Vec<usize> {
        let chosen = self.chosen.map(Measure::place);
        let is_lacking = |outcome: &Outcome| {
            let is_old = outcome.readings.is_empty() && outcome.stopped.is_none();
            is_old && chosen.is_some_and(|place| self.measurements[outcome.run][place].figure.is_none())
        };
        self.study.runs().into_iter().filter(|&run| self.outcomes[run].as_deref().is_none_or(is_lacking)).collect()
    }

    /// How many runs of these cells have ended, and how many they have in all.
    pub(crate) fn progress(&self, cells: Range<usize>) -> [usize; 2] {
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

    pub(crate) fn finished(&self, cell: usize) -> impl Iterator<Item = (u32, &Outcome)> {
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
        let regrets = self.measured(cell, &REGRET).map(|regret| regret.figure.map_or(f64::NAN, |figure| figure.value));
        let runs: Vec<_> =
            self.finished(cell).zip(regrets).map(|((seed, done), regret)| (done.run, seed, regret)).collect();
        let stops: Vec<_> = self.outcomes_of(cell).filter_map(|(_, outcome)| outcome.stopped.as_ref()).collect();
        let mean_of = |measure| self.mean(cell, measure);
        let regret = mean_of(&REGRET);
        let has_luck = regret.is_some_and(|regret| regret.precision == Precision::Estimate);
        let without_regret = if runs.is_empty() { "" } else { NO_REGRET };
        Row {
            entry: document.entries[cell % entries].label.clone(),
            at: document.describe(cell / entries),
            regret: regret.map(|mean| mean.interval),
            expected_regret: mean_of(&EXPECTED_REGRET).filter(|_| has_luck).map(|mean| mean.interval),
            regret_is: regret.map_or(without_regret, |regret| regret.precision.in_words()).into(),
            final_return: mean_of(&FINAL_RETURN).map(|mean| mean.interval),
            measures: MEASURES.iter().filter_map(|measure| Some((measure.name.into(), mean_of(measure)?))).collect(),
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

    /// One for each finished run. `None` if any of them lacks the measure.
    pub(super) fn figures(&self, cell: usize, measure: &Measure) -> Option<Vec<Measurement>> {
        self.measured(cell, measure).map(|measured| measured.figure).collect()
    }

    fn measured(&self, cell: usize, measure: &Measure) -> impl Iterator<Item = Measured> {
        let place = measure.place();
        self.finished(cell).map(move |(_, outcome)| self.measurements[outcome.run][place])
    }

    pub(crate) fn mean(&self, cell: usize, measure: &Measure) -> Option<Mean> {
        let figures = self.figures(cell, measure)?;
        let values: Vec<_> = figures.iter().map(|figure| figure.value).collect();
        Some(Mean { interval: Interval::of(&values)?, precision: figures.iter().map(|it| it.precision).max()? })
    }

    /// The measures that a table of these cells has: those that all their runs have, unless one only repeats another.
    pub(crate) fn listed(&self, cells: Range<usize>) -> Vec<&'static Measure> {
        if cells.clone().all(|cell| self.finished(cell).next().is_none()) {
            return vec![&REGRET, &FINAL_RETURN];
        }
        let is_listed = |measure: &&Measure| {
            let each = || cells.clone().flat_map(|cell| self.measured(cell, measure));
            let is_chosen = self.chosen.is_some_and(|chosen| chosen.name == measure.name);
            each().all(|measured| measured.figure.is_some())
                && (is_chosen || !each().all(|measured| measured.is_redundant))
        };
        MEASURES.iter().copied().filter(is_listed).collect()
    }

    /// What the charts and the standings of these cells are of. See [`Self::rank_by`].
    pub(crate) fn leading(&self, cells: Range<usize>) -> &'static Measure {
        let listed = self.listed(cells.clone());
        let mut finished = cells.flat_map(|cell| self.finished(cell));
        let lacks_curve = finished.any(|(_, outcome)| outcome.expected_regret.is_some() && outcome.readings.is_empty());
        let wanted = [self.chosen, (!lacks_curve).then_some(&EXPECTED_REGRET), Some(&REGRET)].into_iter().flatten();
        wanted.into_iter().find(|wanted| listed.iter().any(|it| it.name == wanted.name)).unwrap_or(&FINAL_RETURN)
    }

    /// The mean of a curve over the finished runs of one of [`Self::rows`], with the number of episodes done at each point.
    /// `name` is a measure's, or its curve's. It is empty if the runs lack that measure.
    pub fn mean_curve(&self, row: usize, name: &str) -> Result<Vec<(usize, Interval)>> {
        let measure =
            score::curves().find(|measure| measure.curve[0] == name).map_or_else(|| score::named(name), Ok)?;
        let Some(cell) = self.study.cells.get(row) else { refuse!("The study has no row {row}.") };
        Ok(self.curve(row, measure, &Vec::from_iter(1..=cell.episodes()), false))
    }

    /// See [`Samples::curve`].
    pub(crate) fn curve(
        &self,
        cell: usize,
        measure: &Measure,
        episodes: &[usize],
        is_running: bool,
    ) -> Vec<(usize, Interval)> {
        self.samples.curve(self.finished(cell).map(|(_, outcome)| outcome), measure, episodes, is_running)
    }
}
