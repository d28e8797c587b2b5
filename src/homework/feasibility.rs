//! Refusing a new task whose goal nothing could meet. A stored task is never held to this, so that its link always opens.

use serde::Deserialize;

use super::Task;
use crate::score::{Limits, REGRET, Scores};
use crate::support::error::{Result, refuse};

/// The part of the report of the task's start that is needed.
#[derive(Deserialize)]
pub struct StartsReport {
    measures: Scores,
    optimum: Bracket,
}

#[derive(Deserialize)]
struct Bracket {
    upper: Option<f64>,
    error: Option<f64>,
}

impl Task {
    pub fn check_goal(&self, report: &StartsReport) -> Result<()> {
        let measure = self.measure();
        let name = measure.words;
        let Some(reached) = report.measures.get(measure.name) else {
            let why = if measure.needs_optimum { ", which needs an exact optimum" } else { "" };
            refuse!("This experiment has no figure for {name}{why}. Choose another figure.");
        };
        if self.is_met_by(reached.value) {
            return Ok(());
        }
        let limits = self.limits(report);
        let [least, most] = (measure.range)(&limits);
        let [over, under] = self.ends_of_goal();
        let rounded = |bound: f64| format!("{bound:.5e}").parse::<f64>().expect("a number that was just printed");
        if under <= least && (measure.range)(&Limits { is_seed_free: true, ..limits })[0] < under {
            refuse!("Only luck takes {name} below {}. Set a higher goal, or let the seed be changed.", rounded(least));
        }
        if under <= least {
            refuse!("Nothing could meet this goal: {name} is never under {} here.", rounded(least));
        }
        if over >= most {
            refuse!("Nothing could meet this goal: {name} is never over {} here.", rounded(most));
        }
        Ok(())
    }

    fn limits(&self, report: &StartsReport) -> Limits {
        let start = &self.start;
        let unless_free = |path, fixed: usize| if self.allows(path) { f64::INFINITY } else { fixed as f64 };
        let horizon = unless_free("horizon", start.horizon());
        let is_world_free = self.may_change.iter().any(|path| path.starts_with("world") || path == "changes");
        // A world with rewards in units of its own may let the student choose them.
        let [low, high] = match start.reward_range(usize::MAX) {
            range if is_world_free && range != [0.0, 1.0] => [f64::NEG_INFINITY, f64::INFINITY],
            range => range,
        };
        let returns = [if low < 0.0 { low * horizon } else { 0.0 }, if high > 0.0 { high * horizon } else { 0.0 }];
        let is_fixed = !is_world_free && !start.has_changes() && horizon.is_finite();
        let is_known = is_fixed && report.measures.contains_key(REGRET.name) && report.optimum.error.is_none();
        Limits {
            returns,
            optimum: report.optimum.upper.filter(|_| is_known).unwrap_or(returns[1]),
            episodes: unless_free("episodes", start.episodes()),
            may_have_luck: is_world_free || start.has_changes() || start.has_luck(),
            is_seed_free: self.allows("seed"),
        }
    }
}
