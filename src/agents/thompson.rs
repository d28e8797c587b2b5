//! Thompson sampling (Thompson, 1933), with a uniform prior on each arm's mean.

use super::arms::{Arm, independent_pulls, lai_and_robbins, needs_one_state};
use super::tabular::discrete_actions::highest;
use crate::agent::kind::has_beliefs;
use crate::agent::listing::{Line, last_reward};
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Belief, Beliefs, Decision, FORGET, Moment, Problem, ResumableAgent, Spread,
    Theorem,
};
use crate::display::Ink;
use crate::space::{Experience, Pair};
use crate::support::error::Result;
use crate::support::text::figure;
use crate::support::work::Job;

const HOPING: AlgorithmStep = AlgorithmStep::new(
    "Giving an arm a chance",
    Ink::Explore,
    "Another arm has paid better so far, but this one drew the highest mean, {Q}.",
);
const LEADING: AlgorithmStep = AlgorithmStep::new(
    "Pulling the leader",
    Ink::Reward,
    "No arm has paid better so far, and this one drew the highest mean, {Q}.",
);

pub const KIND: AgentKind = AgentKind::new(
    "thompson",
    "Thompson sampling",
    "Draws a mean for each arm from its posterior, and pulls the highest.",
    |_, context| Box::new(Thompson { arms: vec![Arm::default(); context.actions()], context }),
)
.params(&[FORGET])
.objection(needs_one_state)
.capabilities(has_beliefs)
.uses_metric(|_| false)
.needs_unit_rewards()
.steps(&[HOPING, LEADING])
.listing(&[
    Line::new("For each arm, draw a mean from Beta(1 + wins, 1 + losses)."),
    Line::new("Pull the arm with the highest draw.")
        .lit_during(&[HOPING, LEADING])
        .numbers(|progress| Some(format!("The highest draw is {}", figure(progress.q_value?)))),
    Line::new("Count a win or a loss for that arm. Its posterior narrows.").numbers(last_reward),
])
.theorem(theorem);

struct Thompson {
    arms: Vec<Arm>,
    context: AgentContext,
}

impl Thompson {
    fn draws(&self, now: Moment) -> Vec<f64> {
        let mut random = self.context.random_at(now.time);
        self.context.meter.charge(20 * self.arms.len());
        self.arms.iter().map(|arm| arm.posterior()).map(|[wins, losses]| random.beta(wins, losses)).collect()
    }

    fn choose(&self, now: Moment) -> Decision {
        let draws = self.draws(now);
        let best = highest(&draws);
        let chosen = draws.iter().position(|&draw| draw == best).unwrap_or(0);
        let is_leader = self.arms.iter().all(|arm| arm.mean() <= self.arms[chosen].mean());
        Decision {
            q_value: best,
            action_values: draws,
            ..Decision::new(chosen, if is_leader { &LEADING } else { &HOPING })
        }
    }
}

/// The Beta density, within five standard deviations of its mean.
fn posterior([wins, losses]: [f64; 2]) -> Spread {
    let mean = wins / (wins + losses);
    let reach = 5.0 * (mean * (1.0 - mean) / (wins + losses + 1.0)).sqrt();
    let log_density = |value: f64| (wins - 1.0) * libm::log(value) + (losses - 1.0) * libm::log(1.0 - value);
    Spread::of_density([(mean - reach).max(0.0), (mean + reach).min(1.0)], |value| {
        libm::exp(log_density(value) - log_density(mean))
    })
}

impl ResumableAgent for Thompson {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move { Ok(self.choose(now)) })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        self.arms[experience.action.index()].record(experience);
    }

    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn beliefs<'a>(&'a mut self, now: Moment, pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        let draws = self.draws(now);
        let belief = |pair: &Pair| {
            let arm = self.arms[pair.action.index()];
            Belief { visits: arm.pulls, value: draws[pair.action.index()], spread: posterior(arm.posterior()) }
        };
        let each = pairs.iter().map(belief).collect();
        Box::pin(async { Ok(Beliefs { each, steps: 1, status: "exact".into() }) })
    }
}

/// Kaufmann, Korda and Munos (2012).
fn theorem(problem: &Problem<'_>) -> Theorem {
    Theorem {
        promise: "On Bernoulli arms, its mean regret **tends to Lai and Robbins' limit**, the lowest that an agent can have if it is to \
            learn every bandit. That is a limit as the pulls grow, and a run can be on either side of it.".into(),
        bounds: vec![lai_and_robbins(problem)],
        hypotheses: vec![independent_pulls()],
        slope: None,
    }
}
