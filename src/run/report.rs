//! A run's results, as `sightline run --json` prints them.

use serde::Serialize;

use super::History;
use crate::experiment::Experiment;
use crate::optimum::Optimum;

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub optimum: Optimum,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    /// Measured from `optimum.lower`. `None` if episodes do not begin at the start.
    pub regret: Option<f64>,
    /// A hash of every state, action and reward.
    pub digest: String,
    pub steps: usize,
    /// The number of centres in the run's own cover.
    pub cover_size: usize,
    /// Present for agents that explore and then halt.
    #[serde(flatten)]
    pub exploration: Option<Exploration>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exploration {
    /// The steps taken before the halt.
    pub halted_after: Option<usize>,
    pub unknown_visits: usize,
    /// Arrivals at a pair that was unknown when the explore plan was made.
    pub escapes: usize,
}

impl Report {
    pub(crate) fn new(experiment: &Experiment, history: &History, optimum: Optimum) -> Self {
        let returns = history.returns.clone();
        let optimum = Self::optimum_given(experiment, optimum, returns.iter().copied().fold(0.0, f64::max));
        Self {
            regret: experiment.resets().then(|| returns.iter().fold(0.0, |sum, earned| sum + (optimum.lower - earned))),
            optimum,
            returns,
            digest: history.digest(),
            steps: history.len(),
            cover_size: history.cover.centres.len(),
            exploration: experiment.can_halt().then_some(Exploration {
                halted_after: history.halted_after,
                unknown_visits: history.unknown_visits.len(),
                escapes: history.escapes.len(),
            }),
        }
    }

    /// An episode from the start is itself a lower bound on the optimum.
    pub(crate) fn optimum_given(experiment: &Experiment, found: Optimum, best_return: f64) -> Optimum {
        if experiment.resets() { found.raised_to(best_return) } else { found }
    }
}
