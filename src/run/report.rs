//! A run's results, as `sightline run --json` prints them.

use serde::Serialize;

use super::advice::meeting_chance;
use super::history::History;
use crate::agent::exploration::Exploration;
use crate::experiment::Experiment;
use crate::optimum::{Optimum, regret};

/// A run's results so far.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The best return of one episode, before any change. In a world with no optimum, the bracket is from 0 to the horizon.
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
}

/// The fields of a [`Report`] that need no optimum.
#[derive(Serialize)]
pub struct Tally {
    returns: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected_returns: Option<Vec<f64>>,
    digest: String,
    steps: usize,
    cover_size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    caution: Option<String>,
    #[serde(flatten)]
    exploration: Option<Exploration>,
}

/// The fields of a [`Report`] that do.
#[derive(Serialize)]
pub struct Measures {
    optimum: Optimum,
    optima: Option<Vec<f64>>,
    regret: Option<f64>,
    pub(crate) expected_regret: Option<f64>,
    regret_is: &'static str,
}

impl Tally {
    pub(super) fn new(experiment: &Experiment, history: &History) -> Self {
        let first_agent = experiment.phase(experiment.phase_of(0));
        Self {
            returns: history.returns.clone(),
            expected_returns: experiment.has_luck().then(|| history.expected_returns()).flatten(),
            digest: history.digest(),
            steps: history.steps_taken(),
            cover_size: history.cover_size(),
            caution: experiment.phases().find_map(meeting_chance).map(|diagnosis| diagnosis.cause),
            exploration: (first_agent.agent_description().exploration)(history.log()),
        }
    }
}

impl Measures {
    /// `found` has one optimum for each phase. `expected_returns` are needed only where there is luck.
    pub fn new(experiment: &Experiment, returns: &[f64], expected_returns: Option<&[f64]>, found: &[Optimum]) -> Self {
        let optima = Report::optima_given(experiment, found, returns);
        let baseline = experiment.baseline(&optima);
        let is_exact = experiment.has_regret() && optima.iter().all(Optimum::is_exact);
        let expected = if experiment.has_luck() {
            expected_returns.map(|returns| baseline.capping(returns))
        } else {
            Some(returns.to_vec())
        };
        Self {
            expected_regret: expected.filter(|_| is_exact).map(|returns| regret::total(baseline.clone(), &returns)),
            regret_is: Report::status_of_all(experiment, &optima),
            optimum: optima[0],
            optima: experiment.has_changes().then(|| (0..returns.len()).map(|episode| baseline.at(episode)).collect()),
            regret: experiment.has_regret().then(|| regret::total(baseline, returns)),
        }
    }
}

impl Report {
    pub(crate) const NO_REGRET: &str = "none";

    /// `found` has one optimum for each phase.
    pub(crate) fn new(experiment: &Experiment, history: &History, found: &[Optimum]) -> Self {
        let Tally { returns, expected_returns, digest, steps, cover_size, caution, exploration } =
            Tally::new(experiment, history);
        let Measures { optimum, optima, regret, expected_regret, regret_is } =
            Measures::new(experiment, &returns, expected_returns.as_deref(), found);
        Self {
            optimum,
            optima,
            returns,
            regret,
            expected_regret,
            digest,
            regret_is,
            steps,
            cover_size,
            caution,
            exploration,
        }
    }

    /// Each phase's optimum, given what was earned in its world.
    pub(crate) fn optima_given(experiment: &Experiment, found: &[Optimum], returns: &[f64]) -> Vec<Optimum> {
        let best_in = |phase: usize| {
            let episodes = experiment.episodes_of(phase);
            returns.iter().take(episodes.end).skip(episodes.start).copied().fold(0.0, f64::max)
        };
        let best_returns: Vec<_> = (0..found.len()).map(best_in).collect();
        let raised = |(phase, &found): (&Experiment, &Optimum)| {
            let twins = experiment
                .phases()
                .zip(&best_returns)
                .filter(|(other, _)| std::ptr::eq(*other, phase) || other.has_same_optimum(phase));
            Self::optimum_given(phase, found, twins.map(|twin| *twin.1).fold(0.0, f64::max))
        };
        experiment.phases().zip(found).map(raised).collect()
    }

    /// The weakest status among the phases that have these optima.
    pub(crate) fn status_of_all(experiment: &Experiment, optima: &[Optimum]) -> &'static str {
        let each = experiment.phases().zip(optima).map(|(phase, &optimum)| Self::status_of_regret(phase, optimum));
        each.max_by_key(|status| {
            ["exact", "lower bound", "estimate", Self::NO_REGRET].iter().position(|known| known == status)
        })
        .unwrap_or("exact")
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
