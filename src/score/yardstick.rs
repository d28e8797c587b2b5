//! What a run's regret is measured from.

use crate::display::Precision;
use crate::experiment::Experiment;
use crate::optimum::Optimum;
use crate::optimum::regret::Baseline;

#[derive(Clone, Debug)]
pub struct Yardstick {
    pub baseline: Baseline,
    /// Of the regret: the worst among the phases.
    pub precision: Precision,
    pub has_exact_optimum: bool,
}

impl Yardstick {
    /// From the optimum of each phase that the run has reached. `None` in a world with no optimum.
    pub fn new(experiment: &Experiment, optima: &[Optimum]) -> Option<Self> {
        let later = experiment.changes_after().zip(optima[1..].iter().map(|optimum| optimum.lower));
        let each =
            experiment.phases().zip(optima).map(|(phase, optimum)| optimum.precision_of_regret(&**phase.world()));
        Some(Self {
            baseline: Baseline { first: optima[0].lower, later: later.collect() },
            precision: each.max().filter(|_| experiment.has_optimum())?,
            has_exact_optimum: optima.iter().all(Optimum::is_exact),
        })
    }
}

/// Each phase's optimum, given what was earned in its world. Without noise, an episode from the start is itself a lower
/// bound. `earned_elsewhere` is the most that another run has earned in the first world.
pub fn raised_by_returns(
    experiment: &Experiment,
    found: &[Optimum],
    returns: &[f64],
    earned_elsewhere: Option<f64>,
) -> Vec<Optimum> {
    let best_in = |phase: usize| {
        let episodes = experiment.episodes_of(phase);
        let own = returns.iter().take(episodes.end).skip(episodes.start).copied();
        own.chain(earned_elsewhere.filter(|_| phase == 0)).fold(f64::NEG_INFINITY, f64::max)
    };
    let best_returns: Vec<_> = (0..found.len()).map(best_in).collect();
    let raised = |(phase, &found): (&Experiment, &Optimum)| {
        if !phase.has_regret() || phase.world().is_noisy() {
            return found;
        }
        let is_twin = |other: &Experiment| std::ptr::eq(other, phase) || other.has_same_optimum(phase);
        let twins = experiment.phases().zip(&best_returns).filter(|twin| is_twin(twin.0));
        twins.fold(found, |optimum, twin| optimum.raised_to(*twin.1))
    };
    experiment.phases().zip(found).map(raised).collect()
}
