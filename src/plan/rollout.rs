//! Measuring a policy by running it in a model.

use super::{BoxedSimulator, Plan, Policy};
use crate::space::State;
use crate::support::error::Result;

/// How many rollouts estimate a plan's value, which decides between exploring and halting.
const RUNS_PER_PLAN: usize = 6;

pub struct Rollouts {
    /// The mean total reward.
    pub mean: f64,
    pub standard_error: f64,
    /// The states of the best run.
    pub route: Vec<State>,
}

/// A deterministic model needs one run, which is then exact.
pub async fn roll_out(
    policy: &mut dyn Policy,
    model: &mut BoxedSimulator,
    from: State,
    steps: usize,
    runs: usize,
) -> Result<Rollouts> {
    let mut totals = Vec::new();
    let mut best = (f64::MIN, Vec::new());
    for _ in 0..model.draws(runs) {
        let mut state = from;
        let mut total = 0.0;
        let mut route = Vec::new();
        for steps_left in (1..=steps).rev() {
            route.push(state);
            let action = policy.act(state, steps_left).await?;
            let Some(outcome) = model.sample(state, action) else {
                total += model.absorbing_reward() * steps_left as f64;
                break;
            };
            state = outcome.next;
            total += outcome.reward;
            model.meter().spend(2).await;
        }
        totals.push(total);
        if total > best.0 {
            best = (total, route);
        }
    }
    let count = totals.len() as f64;
    let mean = totals.iter().sum::<f64>() / count;
    let variance = totals.iter().map(|total| (total - mean) * (total - mean)).sum::<f64>() / (count - 1.0).max(1.0);
    Ok(Rollouts { mean, standard_error: (variance / count).sqrt(), route: best.1 })
}

impl Plan {
    /// Makes a plan whose value is measured by rollouts of its policy, since a planner's own estimate can be too high.
    pub(super) async fn tried(
        mut policy: impl Policy + 'static,
        mut model: BoxedSimulator,
        from: State,
        steps: usize,
    ) -> Result<Self> {
        let tried = roll_out(&mut policy, &mut model, from, steps, RUNS_PER_PLAN).await?;
        Ok(Self { value: tried.mean / steps as f64, route: tried.route, policy: Box::new(policy) })
    }
}
