//! Theorems 1 and 2 of the Metric-E³ paper. The model's own error η stands for α in the error terms,
//! since a metric can be rescaled at will. The horizon H stands for the paper's T.

use super::params::{DELTA, M, SENSOR_ERROR};
use crate::agent::exploration::{Calls, PlannerError};
use crate::agents::explore_or_exploit::EPSILON;
use crate::display::Precision;
use crate::theory::{Card, Check, Claim, Status, WorkTable};

use crate::geometry::Norm;
use crate::metric::Ball;
use crate::param::Settings;
use crate::space::State;
use crate::support::text::{counted, fixed, rounded, short, whole};
use crate::world::World;

/// The largest δ for which the bound on actions holds. The proof allows n·ln(1/δ)/p attempts for n successes, each
/// of chance p. They fall short most often when n = 2 and p is small, with chance δ²(1 + 2·ln(1/δ)). That passes δ
/// at 0.2847.
const LARGEST_DELTA: f64 = 0.28;

/// The theorem's symbols, for one experiment.
#[derive(Clone, Copy)]
pub struct Guarantee {
    pub horizon: f64,
    pub m: f64,
    /// The upper figure of N(α): of states for the sensor, of pairs for the learned model. May be infinite.
    pub cover: f64,
    pub epsilon: f64,
    pub delta: f64,
    /// The largest L1 error of a known pair's next-state distribution. `None` for the learned model, which has no bound.
    pub eta: Option<f64>,
    pays_by_chance: bool,
}

/// What the run has shown so far.
pub struct Observed {
    pub steps: usize,
    pub halted_after: Option<usize>,
    /// No policy averages more than this.
    pub best_per_step: f64,
    /// By how much per step the H steps after the halt fell short of the best, and what kind of figure that is.
    pub shortfall: Option<(f64, Precision)>,
    /// The deciding plan's step, and the work up to it.
    pub calls: Option<(usize, Calls)>,
    /// β, and the step of the plan in which it was measured.
    pub beta: Option<(usize, PlannerError)>,
}

impl Guarantee {
    pub fn new(settings: &Settings, world: &dyn World, ball: Ball, horizon: usize, packing: Option<u64>) -> Self {
        let space = world.space();
        let diagonal = world.space().extent.gap(State::default());
        let corner = if ball.norm == Norm::Chebyshev { (space.dimension as f64).sqrt() } else { 1.0 };
        let farthest = (ball.radius * corner).min(diagonal);
        let eta = settings.optional(&SENSOR_ERROR).map(|error| 2.0 * (error * farthest).min(1.0));
        let actions = if eta.is_some() { 1 } else { space.actions() };
        Self {
            horizon: horizon as f64,
            m: settings.number(&M),
            cover: packing.map_or(f64::INFINITY, |upper| upper as f64 * actions as f64),
            epsilon: settings.number(&EPSILON),
            delta: settings.number(&DELTA),
            eta,
            pays_by_chance: world.pays_by_chance(),
        }
    }

    /// The Exploration Bound: the most unknown visits, and the most escapes.
    pub fn unknown_pairs(&self) -> f64 {
        self.m * self.cover
    }

    /// The Simulation Lemma: the most by which the model misjudges a policy. Taken as 0 where η has no bound.
    pub fn misjudgement(&self) -> f64 {
        self.eta.unwrap_or(0.0) * (self.horizon + 1.0)
    }

    pub fn actions(&self) -> f64 {
        let margin = (self.epsilon - self.misjudgement()).max(0.0);
        self.horizon * self.unknown_pairs() * -libm::log(self.delta) / margin + self.unknown_pairs()
    }

    pub fn accuracy(&self, beta: f64) -> f64 {
        self.epsilon + 2.0 * beta + 2.0 * self.misjudgement()
    }

    pub fn card(&self, observed: &Observed) -> Card {
        let checks = self.checks(observed);
        let failed = checks.iter().filter(|check| check.status == Status::NotMet).count();
        let promise = match (failed, self.eta) {
            (0, _) => self.promise(observed),
            (_, None) => {
                "**Nothing, for this run.** The figures below are what an exact model would be promised.".into()
            }
            _ => "**Nothing, for this run:** a hypothesis is not met. The figures below are only a guide.".into(),
        };
        let claims = vec![self.claim_of_actions(observed), self.claim_of_accuracy(observed)];
        Card { promise, claims, checks, work: observed.calls.map(|calls| work(calls, observed)) }
    }

    fn promise(&self, observed: &Observed) -> String {
        let accuracy = self.accuracy(observed.beta.map_or(0.0, |(_, beta)| beta.value));
        let chance = fixed(1.0 - self.delta, 9);
        let mut promise = format!(
            "With probability {}, it halts within **{}** actions, and then loses at most **{}{}** a step.",
            chance.trim_end_matches('0'),
            rounded(self.actions()),
            short(accuracy),
            if observed.beta.is_some() { "" } else { " + 2β" }
        );
        if accuracy >= observed.best_per_step {
            promise += " That is as much as there is to earn, so it may earn nothing.";
        }
        promise
    }

    fn model_error(&self) -> String {
        format!("{} × {}", short(self.eta.unwrap_or(0.0)), short(self.horizon + 1.0))
    }

    fn claim_of_actions(&self, observed: &Observed) -> Claim {
        let pairs = format!("{} × {}", self.m, rounded(self.cover));
        let horizon = short(self.horizon);
        let delta = self.delta;
        let epsilon = self.epsilon;
        let error = self.model_error();
        Claim {
            name: "Actions before the halt",
            formula: "H m N(α) ln(1/δ) / (ε − η(H + 1)) + m N(α)",
            numbers: format!("{horizon} × {pairs} × ln(1/{delta}) / ({epsilon} − {error}) + {pairs}"),
            bound: if self.delta > LARGEST_DELTA {
                "does not apply".into()
            } else if self.actions().is_finite() {
                format!("at most {}", rounded(self.actions()))
            } else {
                "no bound".into()
            },
            outcome: match observed.halted_after {
                Some(steps) => format!("{} (exact)", whole(steps)),
                None => format!("{} so far", whole(observed.steps)),
            },
        }
    }

    fn claim_of_accuracy(&self, observed: &Observed) -> Claim {
        let beta = observed.beta.map(|(_, beta)| beta);
        let is_due = observed.halted_after.is_some_and(|halt| (observed.steps - halt) as f64 >= self.horizon);
        let bound = match beta {
            Some(beta) if beta.precision == Precision::Estimate => {
                format!("about {}", short(self.accuracy(beta.value)))
            }
            Some(beta) => format!("at most {}", short(self.accuracy(beta.value))),
            None => format!("at most {} + 2β", short(self.accuracy(0.0))),
        };
        Claim {
            name: "Reward lost per step, after it",
            formula: "ε + 2β + 2η(H + 1)",
            numbers: format!(
                "{} + 2 × {} + 2 × {}",
                self.epsilon,
                beta.map_or("β".into(), |beta| short(beta.value)),
                self.model_error()
            ),
            bound,
            outcome: observed
                .shortfall
                .map_or(if is_due { "measuring…" } else { "not yet" }.into(), |(lost, status)| {
                    format!("{} ({status})", fixed(lost, 3))
                }),
        }
    }

    fn checks(&self, observed: &Observed) -> Vec<Check> {
        let mut checks = vec![match self.eta {
            Some(0.0) => Check::new(Status::Met, "The model is exact wherever it is known, so η = 0."),
            Some(2.0) => {
                Check::new(Status::NotMet, "At the edge of what it sees, the sensor can be always wrong: η = 2.")
            }
            Some(eta) => {
                Check::new(Status::Met, format!("The sensor's error is at most η = {} wherever it sees.", short(eta)))
            }
            None => Check::new(
                Status::NotMet,
                "A learned model has no small η, since any slip in position counts as 2. The Error layer shows its real slips.",
            ),
        }];
        if self.eta.is_some() {
            let against = format!("the model's error over an episode, η(H + 1) = {}.", short(self.misjudgement()));
            checks.push(Check::either(
                self.epsilon > self.misjudgement(),
                format!("ε is above {against}"),
                format!("ε is not above {against}"),
            ));
        }
        let covered =
            if self.eta.is_some() { "states, which are all that the sensor needs" } else { "state-action pairs" };
        let finite = format!("N(α) is at most {} for {covered}.", rounded(self.cover));
        checks.push(Check::either(self.cover.is_finite(), finite, "Under this metric there is no finite cover."));
        checks.push(match observed.beta {
            None => Check::new(
                Status::Open,
                if observed.halted_after.is_some() {
                    "Measuring the planner's error β…"
                } else {
                    "The planner's error β is measured while paused, and at the halt."
                },
            ),
            Some((step, beta)) => {
                let status = if beta.precision == Precision::Estimate { Status::Estimated } else { Status::Met };
                let value = short(beta.value);
                let precision = beta.precision;
                let step = whole(step);
                Check::new(
                    status,
                    format!(
                        "The plans at step {step} are within β = {value} of the best in their models ({precision})."
                    ),
                )
            }
        });
        checks.push(Check::either(
            self.delta <= LARGEST_DELTA,
            format!("δ is at most {LARGEST_DELTA}, as the bound on actions needs."),
            format!("δ is above {LARGEST_DELTA}, so the bound on actions does not apply."),
        ));
        checks.extend(
            self.pays_by_chance
                .then(|| Check::new(Status::NotMet, "The paper's rewards are certain, and these fall by chance.")),
        );
        checks
    }
}

/// Theorem 2 counts the work of k actions.
fn work((step, calls): (usize, Calls), observed: &Observed) -> WorkTable {
    // The plan belongs to the action that follows it.
    let k = (step + 1) as f64;
    let row = |name: &str, count: u64, bound: Option<(&str, f64)>| {
        let (formula, bound) = bound.map_or(("", "–".into()), |(formula, bound)| (formula, rounded(bound)));
        [name.into(), fixed(count as f64, 0), bound, formula.into()]
    };
    let until = if observed.halted_after.is_some() { "the halt" } else { "the latest plan" };
    WorkTable {
        caption: format!(
            "Exact counts up to {until}, at k = {}. The costliest plan drew c = {} samples.",
            counted(step + 1, "action"),
            fixed(calls.most_in_a_plan as f64, 0)
        ),
        rows: vec![
            row("Metric", calls.metric, Some(("k(k − 1)/2", k * (k - 1.0) / 2.0))),
            row("Planner", calls.planner, Some(("2k", 2.0 * k))),
            row("Model", calls.model, Some(("2kc", 2.0 * k * calls.most_in_a_plan as f64))),
            row("“Is it known?”, by the planner", calls.planner_questions, None),
            row("Metric, by the planner", calls.planner_metric, None),
        ],
    }
}

#[cfg(test)]
mod tests {
    use super::{Guarantee, LARGEST_DELTA};

    /// The exact chance that the whole attempts which the bound pays for bring fewer than `needed` successes.
    fn chance_of_falling_short(needed: u32, success: f64, delta: f64) -> f64 {
        let cover = f64::from(needed);
        let theorem =
            Guarantee { horizon: 1.0, m: 1.0, cover, epsilon: success, delta, eta: Some(0.0), pays_by_chance: false };
        let attempts = (theorem.actions() - theorem.unknown_pairs()).ceil();
        let mut exactly = (1.0 - success).powf(attempts);
        let mut fewer = 0.0;
        for successes in (0..needed).map(f64::from) {
            fewer += exactly;
            exactly *= (attempts - successes) / (successes + 1.0) * success / (1.0 - success);
        }
        fewer
    }

    #[test]
    fn the_bound_on_actions_holds_up_to_the_largest_delta() {
        for delta in [1e-4, 0.01, 0.05, 0.1, 0.2, 0.25, LARGEST_DELTA] {
            for success in [1e-4, 0.001, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9] {
                for needed in 1..=30 {
                    let chance = chance_of_falling_short(needed, success, delta);
                    assert!(chance <= delta, "{needed} successes of chance {success}: {chance} > {delta}");
                }
            }
        }
    }

    #[test]
    fn the_bound_on_actions_fails_just_above_the_largest_delta() {
        for delta in [LARGEST_DELTA + 0.005, (-1.0_f64).exp(), 0.5] {
            let chance = chance_of_falling_short(2, 1e-5, delta);
            assert!(chance > delta, "{chance} at {delta}");
            assert!((chance - delta * delta * (1.0 - 2.0 * delta.ln())).abs() < 1e-4);
        }
    }
}
