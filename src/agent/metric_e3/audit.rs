//! β, the planner's error: how far its two plans fall short of the best in the two known models.

use super::MetricE3;
use super::known_model::Aim;
use super::planner::{ValueIteration, exact_optimum, roll_out};
use crate::agent::{Moment, PlannerError, Precision};
use crate::error::Result;

/// The yardstick for a random model, whose optimum cannot be had exactly.
const YARDSTICK: ValueIteration = ValueIteration { points: 6.0, draws: 16 };
const RUNS: usize = 24;

impl MetricE3 {
    pub(super) async fn audit(&mut self, now: Moment) -> Result<PlannerError> {
        let explore = self.shortfall(Aim::Explore, now).await?;
        let exploit = self.shortfall(Aim::Exploit, now).await?;
        Ok(PlannerError {
            value: explore.value.max(exploit.value),
            precision: explore.precision.max(exploit.precision),
        })
    }

    async fn shortfall(&mut self, aim: Aim, now: Moment) -> Result<PlannerError> {
        let steps = self.planning_steps(now);
        let mut plan = self.plan(aim, now).await?;
        let mut model = self.knowledge.model(aim, now.time).fork();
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
}
