//! Gathers what the theorem's card needs from a run.

use super::session::View;
use super::{Plane, regret};
use crate::agent::Motive;
use crate::run::Report;
use crate::theory::metric_e3::{Observed, Theorem};
use crate::theory::{Card, ucrl_fa};

pub(super) fn card(view: &View<'_>, plane: &Plane) -> Option<Card> {
    let Some(ucrl) = &view.surveys.ucrl else { return Some(of_metric_e3(view)?.card(&observed(view))) };
    let episodes = view.episodes_done();
    let steepness = ucrl.steepness();
    Some(ucrl.guarantee.card(&ucrl_fa::Observed {
        episodes,
        regret: view.regret(),
        optimum: view.optimum.lower,
        states: ucrl.states(),
        steepness: ucrl.has_measured_steepness().then_some(&steepness),
        novelty: ucrl.novelty.as_ref().and_then(|novelty| novelty.sums.get(..episodes)),
        dimension: ucrl.dimension(),
        slope: regret::slope(view),
        describe: &|pair| plane.describe(pair),
    }))
}

/// `None` for other agents, and until the packing's upper figure is known.
pub(super) fn of_metric_e3(view: &View<'_>) -> Option<Theorem> {
    let upper = view.surveys.packing.latest().as_ref()?.upper;
    view.experiment.habits().has_local_model.then(|| view.experiment.theorem(upper))
}

fn observed(view: &View<'_>) -> Observed {
    let halted_after = view.halted_after();
    let latest = view.upcoming().unwrap_or(view.cursor.saturating_sub(1));
    let plan = view.history.deciding_plan(latest);
    Observed {
        steps: view.cursor,
        halted_after,
        best_per_step: if view.experiment.resets() {
            view.optimum.upper / view.experiment.horizon() as f64
        } else {
            1.0
        },
        shortfall: halted_after.and_then(|halt| shortfall(view, halt)),
        calls: plan.and_then(|(step, plan)| Some((*step, plan.calls?))),
        beta: view
            .surveys
            .beta
            .filter(|beta| plan.is_some_and(|plan| plan.0 == beta.0) || (halted_after.is_none() && beta.0 <= latest)),
    }
}

/// The theorem is about the policy that the halt outputs. With resets and no further learning, every
/// later episode is a run of it; otherwise only the next T steps are.
fn shortfall(view: &View<'_>, halt: usize) -> Option<(f64, &'static str)> {
    let experiment = view.experiment;
    let horizon = view.experiment.horizon();
    let runs = (view.cursor - halt) / horizon;
    let is_repeated = experiment.resets() && view.history.motive(halt) == Motive::Halted;
    let steps = horizon * runs.min(if is_repeated { 100 } else { 1 });
    let survey = if experiment.resets() { &view.surveys.optimum } else { view.surveys.optimum_after_halt.as_ref()? };
    let optimum = survey.is_done().then(|| if experiment.resets() { view.optimum } else { survey.latest().optimum })?;
    let earned: f64 = (halt..halt + steps).map(|step| view.history.experience(step).reward).sum();
    (steps > 0).then(|| {
        (optimum.lower / horizon as f64 - earned / steps as f64, Report::status_of_regret(experiment, optimum))
    })
}
