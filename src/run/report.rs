//! A run's results, as `sightline run --json` prints them.

use serde::Serialize;

use super::History;
use crate::agent::Calls;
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
    /// Whether the regret is `exact`, a `lower bound` or an `estimate`.
    pub regret_is: &'static str,
    pub steps: usize,
    /// The number of centres in the run's own cover.
    pub cover_size: usize,
    /// Present for agents that tell known from unknown.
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
    /// Metric-E³'s work up to its halt, or else up to its last plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calls: Option<Calls>,
}

impl Report {
    pub(crate) fn new(experiment: &Experiment, history: &History, optimum: Optimum) -> Self {
        let returns = history.returns.clone();
        let optimum = Self::optimum_given(experiment, optimum, returns.iter().copied().fold(0.0, f64::max));
        Self {
            regret: experiment.resets().then(|| returns.iter().fold(0.0, |sum, earned| sum + (optimum.lower - earned))),
            regret_is: Self::status_of_regret(experiment, optimum),
            optimum,
            returns,
            digest: history.digest(),
            steps: history.len(),
            cover_size: history.cover.centres.len(),
            exploration: experiment.habits().counts_unknown.then(|| Exploration::new(experiment, history)),
        }
    }

    /// Without noise, an episode from the start is itself a lower bound on the optimum.
    pub(crate) fn optimum_given(experiment: &Experiment, found: Optimum, best_return: f64) -> Optimum {
        if experiment.resets() && !experiment.world().is_noisy() { found.raised_to(best_return) } else { found }
    }

    /// Regret is defined by expected returns, which noisy ones only estimate.
    pub(crate) fn status_of_regret(experiment: &Experiment, optimum: Optimum) -> &'static str {
        match (experiment.world().is_noisy(), optimum.is_exact()) {
            (true, _) => "estimate",
            (false, true) => "exact",
            (false, false) => "lower bound",
        }
    }
}

impl Exploration {
    fn new(experiment: &Experiment, history: &History) -> Self {
        let plan = history.deciding_plan(usize::MAX).filter(|_| experiment.habits().has_local_model);
        Self {
            halted_after: history.halted_after,
            unknown_visits: history.unknown_visits.len(),
            escapes: history.escapes.len(),
            calls: plan.and_then(|plan| plan.1.calls),
        }
    }
}
