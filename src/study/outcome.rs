//! Carrying out one run of a study, on any thread or machine.

use serde::{Deserialize, Serialize};

use super::Study;
use crate::display::Precision;
use crate::experiment::Experiment;
use crate::optimum::regret::Baseline;
use crate::run::{NO_REGRET, Report, Run};
use crate::score::{EXPECTED_REGRET, MEASURES, Measurement, Optima, PackedReadings, REGRET, Score, Yardstick};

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
    #[serde(default, skip_serializing_if = "PackedReadings::is_empty")]
    pub(super) readings: PackedReadings,
    /// Only where `regret_is` does not tell.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_exact_optimum: bool,
}

/// What an outcome has of one measure.
#[derive(Clone, Copy)]
pub(super) struct Measured {
    pub figure: Option<Measurement>,
    pub is_redundant: bool,
}

impl Outcome {
    /// Of a run that a program has carried out itself. `run` is its number in the study.
    pub fn new(run: usize, report: Report, stopped: Option<String>) -> Self {
        let Report { optimum, regret_is, returns, expected_regret, digest, readings, yardstick, .. } = report;
        let has_luck = yardstick.as_ref().is_some_and(|yardstick| yardstick.precision == Precision::Estimate);
        Self {
            run,
            optimum: optimum.lower.max(f64::MIN),
            has_exact_optimum: has_luck && yardstick.as_ref().is_some_and(|yardstick| yardstick.has_exact_optimum),
            later_optima: yardstick.map(|yardstick| yardstick.baseline.later).unwrap_or_default(),
            regret_is: regret_is.into(),
            expected_regret: expected_regret.filter(|_| has_luck),
            returns,
            digest,
            stopped,
            readings: PackedReadings::of(&readings),
        }
    }

    /// The same figures, for another run of the same experiment.
    pub fn for_run(&self, run: usize) -> Self {
        Self { run, ..self.clone() }
    }

    pub(crate) fn yardstick(&self) -> Option<Yardstick> {
        let precision = Precision::ALL.into_iter().find(|precision| precision.in_words() == self.regret_is)?;
        Some(Yardstick {
            baseline: Baseline { first: self.optimum, later: self.later_optima.clone() },
            precision,
            has_exact_optimum: self.has_exact_optimum || precision == Precision::Exact,
        })
    }

    pub(super) fn with_score<T>(&self, read: impl FnOnce(Score<'_>) -> T) -> T {
        read(Score {
            returns: &self.returns,
            readings: &self.readings.unpacked(),
            yardstick: self.yardstick().as_ref(),
        })
    }

    /// In the order of [`MEASURES`].
    pub(super) fn measurements(&self) -> Vec<Measured> {
        // Stored outcomes may have this total, and not the readings behind it.
        let stored = self.expected_regret.map(|value| Measurement { value, precision: Precision::Exact });
        self.with_score(|score| {
            let measured = MEASURES.iter().map(|measure| Measured {
                figure: stored.filter(|_| measure.name == EXPECTED_REGRET.name).or_else(|| measure.of_finished(score)),
                is_redundant: (measure.is_redundant)(score),
            });
            measured.collect()
        })
    }

    /// Whether the world has an optimum. If not, [`Self::regrets`] is empty and [`Self::regret`] is NaN.
    pub fn has_regret(&self) -> bool {
        self.regret_is != NO_REGRET
    }

    /// The regret after each episode.
    pub fn regrets(&self) -> impl Iterator<Item = f64> {
        self.with_score(|score| REGRET.heights(score)).into_iter().flatten()
    }

    /// The regret after the last episode.
    pub fn regret(&self) -> f64 {
        self.with_score(|score| REGRET.of(score)).map_or(f64::NAN, |regret| regret.value)
    }
}

impl Study {
    /// Carries out one run.
    ///
    /// # Panics
    /// Unless `run` is one of [`Self::runs`].
    pub fn perform(&self, run: usize, optima: &Optima) -> Outcome {
        Outcome::of(run, &self.experiment(run).expect("one of the study's runs"), optima)
    }
}

impl Outcome {
    /// Carries out an experiment as the run with this number.
    pub(crate) fn of(run: usize, experiment: &Experiment, optima: &Optima) -> Self {
        let mut performed = Run::new(experiment).with_optima(optima);
        let stopped = performed.run_to(usize::MAX).err().map(|error| error.to_string());
        let tally = performed.tally();
        // The search for the optimum needs memory too.
        drop(performed);
        Self::new(run, Report::new(experiment, tally, &optima.find(experiment)), stopped)
    }
}
