//! A run's results, as `sightline run --json` prints them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::agent::exploration::Exploration;
use crate::experiment::Experiment;
use crate::optimum::{Findings, Optimum};
use crate::score::{
    self, EXPECTED_REGRET, MEASURES, Measurement, Optima, REGRET, Readings, Score, Scorekeeper, Summary, Yardstick,
};
use crate::space::Experience;
use crate::world::World;

/// What stands for the regret's precision in a world with no optimum.
pub(crate) const NO_REGRET: &str = "none";

/// A run's results so far.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// As [`Experiment::optimum`] gives it, or higher if an episode has earned more.
    pub optimum: Optimum,
    /// Present if the run has changes: for each finished episode, the lower figure for its own world's optimum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optima: Option<Vec<f64>>,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    /// Measured from `optimum.lower`, or from `optima`. `None` if the world has no optimum, or episodes do not begin at the start.
    pub regret: Option<f64>,
    /// The sum of V* − Q* over the steps of the finished episodes. It has the regret's mean, and is never negative.
    /// Present where Q* is exact. Where nothing depends on chance, it is the regret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_regret: Option<f64>,
    /// A hash of every state, action and reward.
    pub digest: String,
    /// Whether the regret is `exact`, a `lower bound` or an `estimate`. In a world with no optimum it is `none`.
    pub regret_is: &'static str,
    /// The steps taken, over all episodes.
    pub steps: usize,
    /// The number of centres in the run's own cover, which begins afresh at each change.
    pub cover_size: usize,
    /// Present if the world has chance, and the agent assumes that there is none. It is one or two sentences.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub caution: Option<String>,
    /// Present for agents that tell known from unknown.
    #[serde(flatten)]
    pub exploration: Option<Exploration>,
    /// Every measure that the run has, by its name.
    pub measures: BTreeMap<String, Measurement>,
    /// The measures that have no field above.
    #[serde(flatten)]
    other_measures: Map<String, Value>,
    #[serde(skip)]
    pub(crate) readings: Readings,
    #[serde(skip)]
    pub(crate) yardstick: Option<Yardstick>,
}

/// The part of a [`Report`] that needs no optimum. [`Optima::report`] makes the rest, also from a tally that has been JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    returns: Vec<f64>,
    readings: Readings,
    digest: String,
    steps: usize,
    pub(super) cover_size: Option<usize>,
    pub(super) caution: Option<String>,
    #[serde(flatten, skip_deserializing)]
    pub(super) exploration: Option<Exploration>,
}

impl Tally {
    /// `unfinished` are the steps of the episode that is under way in `world`.
    pub(super) fn of(scores: &Scorekeeper, world: &dyn World, unfinished: &[Experience]) -> Self {
        Self {
            returns: scores.returns.clone(),
            readings: scores.readings.clone().pruned(),
            digest: scores.digest_with(world, unfinished),
            steps: scores.steps + unfinished.len(),
            ..Self::default()
        }
    }
}

impl Optima {
    /// Sets a tally of this experiment beside its optimum, which can take seconds to find. `check` is called about once a
    /// millisecond meanwhile, and ends the search by failing.
    pub fn report<E>(
        &self,
        experiment: &Experiment,
        tally: Tally,
        check: impl FnMut() -> Result<(), E>,
    ) -> Result<Report, E> {
        Ok(Report::new(experiment, tally, &self.find_unless(experiment, check)?))
    }
}

impl Report {
    /// `found` is by phase.
    pub(crate) fn new(experiment: &Experiment, tally: Tally, found: &[Findings]) -> Self {
        let Tally { returns, readings, digest, steps, cover_size, caution, exploration } = tally;
        let optima = optima_given(experiment, found, &returns);
        let yardstick = Yardstick::new(experiment, &optima);
        let regret_is = yardstick.as_ref().map_or(NO_REGRET, |yardstick| yardstick.precision.in_words());
        let yardstick = yardstick.filter(|_| experiment.resets());
        let score = Score { returns: &returns, readings: &readings, yardstick: yardstick.as_ref() };
        let measures = score.measurements();
        let value_of = |name: &str| measures.get(name).map(|measured| measured.value);
        let others = MEASURES.iter().filter(|measure| ![REGRET.name, EXPECTED_REGRET.name].contains(&measure.name));
        // A measure that has a curve to itself is given episode by episode.
        let entry =
            |measure: &&score::Measure| match measure.curve[0] == measure.name && measure.summary != Summary::Sum {
                true => (measure.name.into(), json!(measure.heights(score))),
                false if measure.summary == Summary::First => {
                    (measure.name.into(), json!(value_of(measure.name).map(|episode| episode as u64)))
                }
                false => (measure.name.into(), json!(value_of(measure.name))),
            };
        let lower_in = |episode| optima[experiment.phase_of(episode)].lower;
        Self {
            optimum: optima[0],
            optima: experiment.has_changes().then(|| (0..returns.len()).map(lower_in).collect()),
            regret: value_of(REGRET.name),
            expected_regret: value_of(EXPECTED_REGRET.name),
            other_measures: others.map(entry).collect(),
            cover_size: cover_size.unwrap_or(0),
            returns,
            digest,
            regret_is,
            steps,
            caution,
            exploration,
            measures,
            readings,
            yardstick,
        }
    }

    fn score(&self) -> Score<'_> {
        Score { returns: &self.returns, readings: &self.readings, yardstick: self.yardstick.as_ref() }
    }

    /// The measures with their labels, as a table for people has them. One that only repeats another is left out.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let listed = MEASURES.iter().filter(|measure| !(measure.is_redundant)(self.score()));
        listed
            .filter_map(|measure| Some((measure.label, measure.with_precision(*self.measures.get(measure.name)?, ""))))
            .collect()
    }

    /// By name, the height after each episode of every curve that the run has. A study's `episodes.csv` has the same.
    pub fn curves(&self) -> BTreeMap<&'static str, Vec<f64>> {
        score::curves().filter_map(|measure| Some((measure.curve[0], measure.heights(self.score())?))).collect()
    }
}

/// Each phase's optimum, given what the run has earned.
pub(super) fn optima_given(experiment: &Experiment, found: &[Findings], returns: &[f64]) -> Vec<Optimum> {
    let found: Vec<_> = found.iter().map(|findings| findings.optimum).collect();
    score::raised_by_returns(experiment, &found, returns, None)
}
