//! Thompson sampling (Thompson, 1933), with a uniform prior on each arm's mean: from 0 to 1, or for normal arms on all numbers.

use super::arms::{Arm, FIRST_PULL, independent_pulls, lai_and_robbins, needs_one_state};
use super::tabular::discrete_actions::highest;
use crate::agent::Hypothesis;
use crate::agent::kind::has_beliefs;
use crate::agent::listing::{Line, last_reward};
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Belief, Beliefs, Decision, FORGET, Moment, Problem, ResumableAgent, Spread,
    Theorem,
};
use crate::display::Ink;
use crate::param::Param;
use crate::space::{Experience, Pair};
use crate::support::error::Result;
use crate::support::text::figure;
use crate::support::work::Job;

const DEVIATION: Param = Param::number("deviation", "Deviation assumed", 0.0, 1e6, 1.0)
    .only_if(|_, facts| !facts.has_bounded_rewards())
    .symbol("σ")
    .slider(0.1, 3.0, 0.1)
    .derived("the world's", |_, facts| facts.deviation.unwrap_or(1.0).into())
    .help("Where rewards have no bounds, it takes them to be normal with this standard deviation.");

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
    |settings, context| Box::new(Thompson { arms: vec![Arm::default(); context.actions()], deviation: settings.optional(&DEVIATION), context }),
)
.params(&[DEVIATION, FORGET])
.objection(needs_one_state)
.capabilities(has_beliefs)
.uses_metric(|_| false)
.prefers_unit_rewards()
.steps(&[HOPING, LEADING, FIRST_PULL])
.listing(&[
    Line::new("For each arm, draw a mean from Beta(1 + wins, 1 + losses). For a normal arm, pull it once, and then draw from N(its average, σ²/n).").lit_during(&[FIRST_PULL]),
    Line::new("Pull the arm with the highest draw.")
        .lit_during(&[HOPING, LEADING])
        .numbers(|progress| Some(format!("The highest draw is {}", figure(progress.q_value?)))),
    Line::new("Count the reward for that arm. Its posterior narrows.").numbers(last_reward),
])
.theorem(theorem);

struct Thompson {
    arms: Vec<Arm>,
    /// Present for normal arms.
    deviation: Option<f64>,
    context: AgentContext,
}

impl Thompson {
    fn draws(&self, now: Moment) -> Vec<f64> {
        let mut random = self.context.random_at(now.time);
        self.context.meter.charge(20 * self.arms.len());
        let draw = |arm: &Arm| match (self.error_of(arm), arm.posterior()) {
            (Some(error), _) => arm.mean() + error * random.normal_pair()[0],
            (None, [wins, losses]) => random.beta(wins, losses),
        };
        self.arms.iter().map(draw).collect()
    }

    /// The standard deviation of a normal arm's posterior. Before its first pull it has none, and 0 stands in.
    fn error_of(&self, arm: &Arm) -> Option<f64> {
        self.deviation.map(|deviation| if arm.pulls == 0 { 0.0 } else { deviation / (arm.pulls as f64).sqrt() })
    }

    fn choose(&self, now: Moment) -> Decision {
        if let Some(untried) = self.deviation.and_then(|_| self.arms.iter().position(|arm| arm.pulls == 0)) {
            return Decision::new(untried, &FIRST_PULL);
        }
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

/// The normal density, within three standard deviations of its mean.
fn normal(mean: f64, error: f64) -> Spread {
    let density = |value: f64| libm::exp(-(value - mean) * (value - mean) / (2.0 * error * error));
    if error > 0.0 { Spread::of_density([mean - 3.0 * error, mean + 3.0 * error], density) } else { Spread::None }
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
            let spread =
                self.error_of(&arm).map_or_else(|| posterior(arm.posterior()), |error| normal(arm.mean(), error));
            Belief { visits: arm.pulls, value: draws[pair.action.index()], spread }
        };
        let each = pairs.iter().map(belief).collect();
        Box::pin(async { Ok(Beliefs { each, steps: 1, status: "exact".into() }) })
    }
}

/// Kaufmann, Korda and Munos (2012), and for normal arms Korda, Kaufmann and Munos (2013).
fn theorem(problem: &Problem<'_>) -> Theorem {
    let assumed =
        problem.settings.optional(&DEVIATION).zip(problem.deviation).map(|(assumed, real)| match assumed == real {
            true => Hypothesis::Met(format!("The agent knows the arms' deviation, σ = {real}.")),
            false => Hypothesis::NotMet(format!("The agent takes the deviation to be {assumed}, and it is {real}.")),
        });
    Theorem {
        promise: "On Bernoulli or normal arms, its mean regret **tends to Lai and Robbins' limit**, the lowest that an agent can have if it is to \
            learn every bandit. That is a limit as the pulls grow, and a run can be on either side of it.".into(),
        bounds: vec![lai_and_robbins(problem)],
        hypotheses: [independent_pulls(problem)].into_iter().chain(assumed).collect(),
        slope: None,
    }
}
