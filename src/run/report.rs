//! A run's results, as `sightline run --json` prints them.

use serde::Serialize;

use super::history::History;
use crate::agent::exploration::Exploration;
use crate::experiment::Experiment;
use crate::optimum::{Optimum, regret};

/// A run's results so far.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The best return of one episode. In a world with no optimum, the bracket is from 0 to the horizon.
    pub optimum: Optimum,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    /// Measured from `optimum.lower`. `None` if the world has no optimum, or episodes do not begin at the start.
    pub regret: Option<f64>,
    /// A hash of every state, action and reward.
    pub digest: String,
    /// Whether the regret is `exact`, a `lower bound` or an `estimate`. In a world with no optimum it is `none`.
    pub regret_is: &'static str,
    /// The steps taken, over all episodes.
    pub steps: usize,
    /// The number of centres in the run's own cover.
    pub cover_size: usize,
    /// Present for agents that tell known from unknown.
    #[serde(flatten)]
    pub exploration: Option<Exploration>,
}

impl Report {
    pub(crate) const NO_REGRET: &str = "none";

    pub(crate) fn new(experiment: &Experiment, history: &History, optimum: Optimum) -> Self {
        let returns = history.returns.clone();
        let optimum = Self::optimum_given(experiment, optimum, returns.iter().copied().fold(0.0, f64::max));
        Self {
            regret: experiment.has_regret().then(|| regret::total(optimum.lower, &returns)),
            regret_is: Self::status_of_regret(experiment, optimum),
            optimum,
            returns,
            digest: history.digest(),
            steps: history.steps_taken(),
            cover_size: history.cover.centres.len(),
            exploration: (experiment.agent_description().exploration)(&history.log),
        }
    }

    /// Without noise, an episode from the start is itself a lower bound on the optimum.
    pub(crate) fn optimum_given(experiment: &Experiment, found: Optimum, best_return: f64) -> Optimum {
        if experiment.has_regret() && !experiment.world().is_noisy() { found.raised_to(best_return) } else { found }
    }

    /// Regret is defined by expected returns, which noisy ones only estimate.
    pub(crate) fn status_of_regret(experiment: &Experiment, optimum: Optimum) -> &'static str {
        match (experiment.world().is_noisy(), optimum.is_exact()) {
            _ if !experiment.has_optimum() => Self::NO_REGRET,
            (true, _) => "estimate",
            (false, true) => "exact",
            (false, false) => "lower bound",
        }
    }
}
