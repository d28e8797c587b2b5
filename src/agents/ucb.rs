//! UCB1 (Auer, Cesa-Bianchi and Fischer, 2002).

use std::f64::consts::{PI, SQRT_2};

use super::arms::{Arm, FIRST_PULL, best_and_worse, independent_pulls, lai_and_robbins, needs_one_state};
use super::tabular::discrete_actions::greedy;
use crate::agent::kind::has_beliefs;
use crate::agent::listing::{Line, last_reward};
use crate::agent::{
    AgentKind, AlgorithmStep, Belief, Beliefs, Bound, Decision, FORGET, Hypothesis, Moment, Problem, ResumableAgent,
    Spread, Theorem,
};
use crate::display::Ink;
use crate::param::Param;
use crate::space::{Experience, Pair};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::text::{figure, whole};
use crate::support::work::Job;

const WIDTH: Param = Param::number("bonus", "Width of the intervals", 0.0, 1e7, 1.0)
    .symbol("c")
    .slider(0.0, 2.0, 0.05)
    .stretched(|facts| facts.deviation.map_or(1.0, |deviation| 2.0 * deviation.max(0.1)))
    .derived("1, or √2·σ for normal arms, which is Sutton and Barto's bonus of 2σ·√(ln t / n)", |_, facts| {
        let for_normal_arms = (SQRT_2 * facts.deviation.unwrap_or(1.0) * 1e4).round() / 1e4;
        if facts.has_bounded_rewards() { 1.0 } else { for_normal_arms }.into()
    })
    .prominent()
    .help("An arm's bonus is c·√(2 ln t / n). UCB1 has 1, and 0 is a greedy agent.");

const HOPING: AlgorithmStep = AlgorithmStep::new(
    "Giving an arm a chance",
    Ink::Explore,
    "Another arm has paid better so far, but this one's interval reaches highest, to {Q}.",
);
const LEADING: AlgorithmStep = AlgorithmStep::new(
    "Pulling the leader",
    Ink::Reward,
    "This arm has paid best so far, and its interval reaches highest, to {Q}.",
);

pub const KIND: AgentKind = AgentKind::new(
    "ucb",
    "UCB1",
    "Pulls the arm whose confidence interval reaches highest (Auer and others).",
    |settings, context| {
        Box::new(Ucb {
            arms: vec![Arm::default(); context.actions()],
            width: settings.number(&WIDTH),
            random: context.random(),
        })
    },
)
.params(&[WIDTH, FORGET])
.objection(needs_one_state)
.capabilities(has_beliefs)
.uses_metric(|_| false)
.prefers_unit_rewards()
.steps(&[FIRST_PULL, HOPING, LEADING])
.listing(&[
    Line::new("Pull each arm once.").lit_during(&[FIRST_PULL]),
    Line::new(
        "After t pulls, n of them of this arm, its bound is its mean + c·√(2 ln t / n). Pull the arm with the highest.",
    )
    .lit_during(&[HOPING, LEADING])
    .numbers(|progress| Some(format!("The highest bound is {}", figure(progress.q_value?)))),
    Line::new("Add the reward to that arm's mean. Its interval shrinks.").numbers(last_reward),
])
.theorem(theorem);

struct Ucb {
    arms: Vec<Arm>,
    width: f64,
    random: Random,
}

impl Ucb {
    /// Half the width of each arm's interval. Before an arm's first pull, it is drawn as 1.
    fn bonuses(&self) -> Vec<f64> {
        let log_pulls = libm::log(self.arms.iter().map(|arm| arm.pulls).sum::<usize>() as f64);
        let bonus =
            |arm: &Arm| if arm.pulls == 0 { 1.0 } else { self.width * (2.0 * log_pulls / arm.pulls as f64).sqrt() };
        self.arms.iter().map(bonus).collect()
    }

    fn choose(&mut self) -> Decision {
        if let Some(untried) = self.arms.iter().position(|arm| arm.pulls == 0) {
            return Decision::new(untried, &FIRST_PULL);
        }
        let mut bounds = self.bonuses();
        bounds.iter_mut().zip(&self.arms).for_each(|(bound, arm)| *bound += arm.mean());
        let chosen = greedy(&bounds, &mut self.random);
        let mean = self.arms[chosen].mean();
        let is_leader = self.arms.iter().all(|arm| arm.mean() <= mean);
        let decision = Decision::new(chosen, if is_leader { &LEADING } else { &HOPING });
        Decision { q_value: bounds[chosen], action_values: bounds, ..decision }
    }
}

impl ResumableAgent for Ucb {
    fn decide(&mut self, _now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move { Ok(self.choose()) })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        self.arms[experience.action.index()].record(experience);
    }

    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn beliefs<'a>(&'a mut self, _now: Moment, pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        let bonuses = self.bonuses();
        let belief = |pair: &Pair| {
            let arm = self.arms[pair.action.index()];
            let bonus = bonuses[pair.action.index()];
            let spread = Spread::Interval { lower: arm.mean() - bonus, estimate: arm.mean() };
            Belief { visits: arm.pulls, value: arm.mean() + bonus, spread }
        };
        let each = pairs.iter().map(belief).collect();
        Box::pin(async { Ok(Beliefs { each, steps: 1, status: "exact".into() }) })
    }
}

/// The paper's Theorem 1, which is not about normal arms.
fn theorem(problem: &Problem<'_>) -> Theorem {
    let (best, worse) = best_and_worse(problem);
    let gaps = worse.iter().fold(0.0, |sum, mean| sum + (best - mean));
    let inverse_gaps = worse.iter().fold(0.0, |sum, mean| sum + 1.0 / (best - mean));
    let horizon = problem.horizon;
    let after = move |episodes: usize| {
        let pulls = episodes * horizon;
        let numbers = format!("8 ln {} · {} + 4.29 · {}", whole(pulls), figure(inverse_gaps), figure(gaps));
        (numbers, 8.0 * libm::log(pulls as f64) * inverse_gaps + (1.0 + PI * PI / 3.0) * gaps)
    };
    let bound = Bound {
        name: "UCB1's bound",
        formula: "8 ln n · Σ 1/Δ + (1 + π²/3) Σ Δ",
        is_limit: false,
        after: Box::new(after),
    };
    let width = match problem.settings.number(&WIDTH) {
        1.0 => Hypothesis::Met("The intervals have the paper's width, c = 1.".into()),
        width => Hypothesis::NotMet(format!("The bound is proved for c = 1, and here c = {width}.")),
    };
    let (bounds, hypotheses) = match problem.deviation {
        None => (vec![bound, lai_and_robbins(problem)], vec![independent_pulls(problem), width]),
        Some(_) => {
            let unbounded = "UCB1's bound is proved for rewards from 0 to 1, and normal rewards have no bounds. So only the limit is shown.";
            (vec![lai_and_robbins(problem)], vec![independent_pulls(problem), Hypothesis::NotMet(unbounded.into())])
        }
    };
    Theorem {
        promise: "On average over runs, regret after n pulls grows **only like ln n**. Δ is how far an arm's mean is below the best.".into(),
        bounds, hypotheses,
        slope: None,
    }
}
