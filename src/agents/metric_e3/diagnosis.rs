//! Why Metric-E³ ended with nothing, or is slow.

use super::params::{ALPHA, BINS, KEEP_LEARNING, M, PLANNER, SENSOR_ERROR, is_learned, learned_alpha};
use crate::agent::diagnosis::{Diagnosis, Ending, Offer};
use crate::agent::exploration::halted_after;
use crate::agents::explore_or_exploit::EPSILON;
use crate::agents::tabular::table::{tries_needed, trusts_one_try};
use crate::param::{Facts, Settings};

/// The likeliest cause comes first.
pub fn diagnose(settings: &Settings, ending: &Ending<'_>) -> Diagnosis {
    if let Some(diagnosis) = ending.misleading_metric().filter(|_| is_learned(settings) || ending.metric.is_discrete())
    {
        return diagnosis;
    }
    if halted_after(ending.log).is_none() {
        return ending.still_exploring();
    }
    let alpha = settings.number(&ALPHA);
    let fitting_alpha = learned_alpha(ending.facts) * ending.metric.scale();
    if is_learned(settings) && alpha > 1.01 * fitting_alpha {
        let cause = "The radius α is so large that a bump into a wall marks the same move as known in the gap beside it. \
                     So the agent halted without trying the gap.";
        return Diagnosis::new(cause, Offer::number(&ALPHA, fitting_alpha));
    }
    if settings.is(&PLANNER, "sparse-sampling") || settings.is(&PLANNER, "cpi") {
        let cause = "The planner does not see far enough to find the goal or the unknown ground, so the agent halted.";
        return Diagnosis::new(cause, Offer::new("agent.planner", "value-iteration", "Plan by value iteration"));
    }
    if settings.optional(&SENSOR_ERROR).is_some_and(|error| error > 0.0) {
        let cause = "The sensor shows wrong moves so often that the agent's plans fail.";
        return Diagnosis::new(cause, Offer::number(&SENSOR_ERROR, 0.0));
    }
    if is_learned(settings) && !settings.is_on(&KEEP_LEARNING) {
        let cause = "The agent halted with a plan that fails in the real world, and it learns nothing after the halt.";
        return Diagnosis::new(cause, Offer::new("agent.keep_learning", true, "Keep learning after the halt"));
    }
    let half_a_step = 0.5 / (ending.facts.horizon)() as f64;
    if settings.number(&EPSILON) > 1.01 * half_a_step.max(0.0001) {
        let cause = "The agent halted because the unknown ground that was left is so far away that exploring it was worth \
                     no more than ε.";
        return Diagnosis::new(cause, Offer::number(&EPSILON, half_a_step));
    }
    if is_learned(settings) {
        let cause = "The agent's model borrows moves from up to α away, and it shows no way to a reward.";
        return Diagnosis::new(cause, Offer::number(&ALPHA, alpha / 2.0));
    }
    let cause = "The planner found no way to a reward in the steps that an episode has.";
    let horizon = 2 * (ending.facts.horizon)();
    Diagnosis::new(cause, Offer::new("horizon", horizon, &format!("Use {horizon} steps")))
}

pub fn under_chance(settings: &Settings, facts: &Facts<'_>) -> Option<Diagnosis> {
    let searches = || {
        let cause = "The search planner assumes that a move always has the same outcome.";
        let offer = Offer::new("agent.planner", "value-iteration", "Plan by value iteration");
        settings.is(&PLANNER, "search").then(|| Diagnosis::new(cause, offer))
    };
    trusts_one_try(&M, settings, tries_needed(facts, 5)).filter(|_| is_learned(settings)).or_else(searches)
}

pub fn quicker(settings: &Settings, facts: &Facts<'_>) -> Option<Offer> {
    let bins = settings.optional(&BINS)?;
    // Noise knocks the agent off the path that a search found, so it searches again at every step.
    if facts.noisy {
        return Some(Offer::new("agent.planner", "value-iteration", "Plan by value iteration"));
    }
    (bins >= 6.0).then(|| Offer::number(&BINS, 3.0))
}
