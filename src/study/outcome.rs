//! Carrying out one run of a study, on any thread or machine.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::Study;
use crate::experiment::Experiment;
use crate::optimum::Optimum;
use crate::optimum::regret::{self, Baseline};
use crate::run::{Measures, Report, Run};

/// All that a study keeps of a run. The figures are those of `sightline run`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Its number in the study.
    pub run: usize,
    /// What regret is measured from, before any change.
    pub optimum: f64,
    /// For each change, the episodes before it and what regret is measured from after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later_optima: Vec<(usize, f64)>,
    /// As in a [`Report`].
    pub regret_is: String,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    /// As in a [`Report`], but only where returns depend on chance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected_regret: Option<f64>,
    /// A hash of every state, action and reward.
    pub digest: String,
    /// Why the run ended early. It is then left out of every mean.
    pub stopped: Option<String>,
}

impl Outcome {
    /// `found` has one optimum for each phase.
    #[doc(hidden)]
    pub fn new(
        run: usize,
        experiment: &Experiment,
        returns: Vec<f64>,
        digest: String,
        stopped: Option<String>,
        found: &[Optimum],
    ) -> Self {
        let optima = Report::optima_given(experiment, found, &returns);
        let Baseline { first, later } = experiment.baseline(&optima);
        let regret_is = Report::status_of_all(experiment, &optima).into();
        Self { run, optimum: first, later_optima: later, regret_is, returns, expected_regret: None, digest, stopped }
    }

    /// The mean over the last tenth of the episodes.
    pub(super) fn final_return(&self) -> f64 {
        let count = self.returns.len().div_ceil(10);
        self.returns[self.returns.len() - count..].iter().sum::<f64>() / count as f64
    }

    /// The same figures, for another run of the same experiment.
    #[doc(hidden)]
    pub fn for_run(&self, run: usize) -> Self {
        Self { run, ..self.clone() }
    }

    /// Whether the world has an optimum. If not, [`Self::regrets`] is empty and [`Self::regret`] is NaN.
    pub fn has_regret(&self) -> bool {
        self.regret_is != Report::NO_REGRET
    }

    pub(crate) fn baseline(&self) -> Baseline {
        Baseline { first: self.optimum, later: self.later_optima.clone() }
    }

    /// The regret after each episode.
    pub fn regrets(&self) -> impl Iterator<Item = f64> {
        regret::cumulative(self.baseline(), if self.has_regret() { &self.returns } else { &[] })
    }

    /// The regret after the last episode.
    pub fn regret(&self) -> f64 {
        if self.has_regret() { regret::total(self.baseline(), &self.returns) } else { f64::NAN }
    }
}

/// Each world's optimum, worked out once for all the runs in it.
#[derive(Default)]
pub struct Optima(Mutex<Vec<(Experiment, Slot)>>);

/// It is locked while the search goes on, so other threads wait for that.
type Slot = Arc<Mutex<Option<Optimum>>>;

impl Optima {
    /// Past this many worlds, the oldest is forgotten.
    const KEPT: usize = 64;

    /// `check` is called between slices of the search, and ends it by failing.
    #[doc(hidden)]
    pub fn of_each_phase<E>(
        &self,
        experiment: &Experiment,
        mut check: impl FnMut() -> Result<(), E>,
    ) -> Result<Vec<Optimum>, E> {
        experiment.phases().map(|phase| self.of(phase, &mut check)).collect()
    }

    fn of<E>(&self, experiment: &Experiment, check: &mut impl FnMut() -> Result<(), E>) -> Result<Optimum, E> {
        let mut known = self.0.lock().expect("no thread panics with the lock");
        let found = known.iter().find(|entry| entry.0.has_same_optimum(experiment)).map(|entry| entry.1.clone());
        let slot = found.unwrap_or_else(|| {
            let forgotten = known.len().saturating_sub(Self::KEPT);
            known.drain(..forgotten);
            known.push((experiment.clone(), Arc::default()));
            known[known.len() - 1].1.clone()
        });
        drop(known);
        let mut slot = slot.lock().expect("no thread panics with the lock");
        if let Some(optimum) = *slot {
            return Ok(optimum);
        }
        let mut search = experiment.search_optimum();
        while search.advance() {
            check()?;
        }
        Ok(*slot.insert(search.finish().optimum))
    }
}

impl Study {
    /// Carries out one run.
    ///
    /// # Panics
    /// Unless `run` is one of [`Self::runs`].
    pub fn perform(&self, run: usize, optima: &Optima) -> Outcome {
        let experiment = self.experiment(run).expect("one of the study's runs");
        let mut performed = Run::new(&experiment);
        let mut stopped = None;
        while !performed.is_finished() && stopped.is_none() {
            stopped = performed.advance(usize::MAX).err().map(|error| error.to_string());
        }
        let returns = performed.history().returns.clone();
        let expected_returns = experiment.has_luck().then(|| performed.history().expected_returns()).flatten();
        let digest = performed.digest();
        // The search for the optimum needs memory too.
        drop(performed);
        let Ok(found) = optima.of_each_phase(&experiment, || Ok::<_, Infallible>(()));
        let expected_regret = expected_returns
            .and_then(|expected| Measures::new(&experiment, &returns, Some(&expected), &found).expected_regret);
        Outcome { expected_regret, ..Outcome::new(run, &experiment, returns, digest, stopped, &found) }
    }
}
