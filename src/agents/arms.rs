//! What the agents for bandits share: each arm's counts, and the lower bound on any agent's regret.

use crate::agent::{AlgorithmStep, Bound, Hypothesis, Problem};
use crate::display::Ink;
use crate::param::Facts;
use crate::space::Experience;
use crate::support::text::{figure, whole};

pub fn needs_one_state(facts: &Facts<'_>) -> Option<&'static str> {
    (!facts.has_one_state())
        .then_some("It takes no account of states, so it needs a world with just one, such as a bandit.")
}

pub const FIRST_PULL: AlgorithmStep =
    AlgorithmStep::new("Trying each arm", Ink::Explore, "The agent has not pulled this arm yet.");

/// What one arm has paid.
#[derive(Clone, Copy, Default)]
pub struct Arm {
    pub pulls: usize,
    pub paid: f64,
}

impl Arm {
    pub fn record(&mut self, experience: &Experience) {
        self.pulls += 1;
        self.paid += experience.reward;
    }

    /// 0 before the first pull.
    pub fn mean(self) -> f64 {
        self.paid / self.pulls.max(1) as f64
    }

    /// The Beta posterior of its mean, from a uniform prior. A reward r counts as r successes and 1 − r failures.
    pub fn posterior(self) -> [f64; 2] {
        [1.0 + self.paid, 1.0 + self.pulls as f64 - self.paid]
    }
}

pub fn independent_pulls(problem: &Problem<'_>) -> Hypothesis {
    let payout = if problem.deviation.is_some() { "a normal reward" } else { "from 0 to 1" };
    Hypothesis::Met(format!("Each arm pays {payout}, by odds that do not change, whatever was pulled before."))
}

/// The best mean, and the means of the arms that are worse.
pub fn best_and_worse(problem: &Problem<'_>) -> (f64, Vec<f64>) {
    let best = problem.means.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    (best, problem.means.iter().copied().filter(|&mean| mean < best).collect())
}

/// Lai and Robbins (1985), for Bernoulli arms or normal ones.
pub fn lai_and_robbins(problem: &Problem<'_>) -> Bound {
    let (best, worse) = best_and_worse(problem);
    let term = |p: f64, q: f64| if p == 0.0 { 0.0 } else { p * libm::log(p / q) };
    let divergence = |mean: f64| match problem.deviation {
        Some(deviation) => (best - mean) * (best - mean) / (2.0 * deviation * deviation),
        None => term(mean, best) + term(1.0 - mean, 1.0 - best),
    };
    let rate = worse.iter().fold(0.0, |sum, &mean| sum + (best - mean) / divergence(mean));
    let horizon = problem.horizon;
    Bound {
        name: "Lai and Robbins' limit",
        formula: "ln n · Σ Δ / KL(μ, μ*)",
        is_limit: true,
        after: Box::new(move |episodes| {
            let pulls = episodes * horizon;
            (format!("ln {} · {}", whole(pulls), figure(rate)), libm::log(pulls as f64) * rate)
        }),
    }
}
