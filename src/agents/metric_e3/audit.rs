//! β, the planner's error: how far its two plans fall short of the best in the two known models.

use super::explorer::Explorer;
use super::known_model::Aim;
use crate::agent::Moment;
use crate::agent::exploration::PlannerError;
use crate::display::Precision;
use crate::plan::{ValueIteration, exact_optimum, roll_out};
use crate::support::error::Result;

/// The yardstick for a random model, whose optimum cannot be had exactly.
const YARDSTICK: ValueIteration = ValueIteration { points: 6.0, draws: 16 };
const RUNS: usize = 24;

pub async fn planner_error(agent: &Explorer, now: Moment) -> Result<PlannerError> {
    agent.knowledge.look(now.state);
    let explore = shortfall(agent, Aim::Explore, now).await?;
    let exploit = shortfall(agent, Aim::Exploit, now).await?;
    Ok(PlannerError { value: explore.value.max(exploit.value), precision: explore.precision.max(exploit.precision) })
}

async fn shortfall(agent: &Explorer, aim: Aim, now: Moment) -> Result<PlannerError> {
    let steps = agent.planning_steps(now);
    let mut plan = agent.plan(aim, now).await?;
    let mut model = agent.knowledge.model(aim, now.time).fork();
    let got = roll_out(plan.policy.as_mut(), &mut model.fork(), now.state, steps, RUNS).await?.mean;
    // The halt rested on the value that the explore plan reported, so that counts if it is lower.
    let got = if aim == Aim::Explore { got.min(plan.value * steps as f64) } else { got };
    let (best, precision) = if model.is_deterministic() {
        let (best, is_exact) = exact_optimum(&mut model, now.state, steps).await?;
        (best, if is_exact { Precision::Exact } else { Precision::UpperBound })
    } else {
        (YARDSTICK.estimate(model, now.state, steps, RUNS).await?.0.mean, Precision::Estimate)
    };
    // Sums of the same rewards differ in their last bits.
    let value = if best - got > 1e-9 { (best - got) / steps as f64 } else { 0.0 };
    Ok(PlannerError { value, precision })
}
