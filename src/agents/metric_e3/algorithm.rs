//! The Metric-E³ algorithm, as its paper lists it in four steps.
//!
//! | In the paper | Here |
//! |---|---|
//! | *Model*, which knows a pair that has m experiences within α of it | `model/learned.rs` |
//! | Its example of a *Model*, which sees the true moves within α | `model/sensor.rs`, the default in a maze |
//! | M̂_exploit and M̂_explore, and the absorbing state z | `known_model.rs` |
//! | *Plan* | `src/plan/` |
//! | T, the steps that a plan looks ahead | The horizon H, or what is left of it in an episode |
//!
//! The methods of `agent` are in `explorer.rs`. Each `await` is a place where the agent waits for the world, or
//! where a long plan may be interrupted.

use super::explorer::{ActivePlan, Explorer};
use super::known_model::Aim;
use crate::support::error::Result;

/// Explores until the halt, and returns π_exploit.
pub async fn metric_e3(agent: &Explorer, epsilon: f64) -> Result<ActivePlan> {
    loop {
        // 1. Move at random until the agent is in a state s with at least one known action.
        while !agent.knows_an_action_here() {
            agent.take_random_action().await;
        }

        // 2. Plan from s in M̂_explore, which pays 1 a step once the unknown is reached, and 0 until then.
        let explore = agent.plan_from_here(Aim::Explore).await?;

        // 3. If V(π_explore, s) > ε, follow π_explore, and then go back to step 1. Following it ends after T steps,
        //    or by default as soon as it reaches the unknown.
        if explore.value > epsilon {
            agent.explore(explore).await?;
            continue;
        }

        // 2, continued. Plan in M̂_exploit, which pays the known rewards, and 0 once the unknown is reached. The paper
        //    makes both plans every time. Only step 4 needs this one, so it is made here.
        let explore_value = explore.into_value();
        let exploit = agent.plan_from_here(Aim::Exploit).await?;

        // 4. Otherwise halt, and output π_exploit.
        if agent.has_whole_horizon_ahead() {
            return Ok(agent.halt(exploit, explore_value));
        }

        // The paper has no episodes. Late in one, the unknown may only be too far away for the steps that are left. So
        // the agent exploits until the episode ends, and decides again at the start of the next.
        agent.exploit_for_now(exploit, explore_value).await?;
    }
}
