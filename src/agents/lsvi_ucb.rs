//! LSVI-UCB (Jin, Yang, Wang and Jordan, 2020): ridge regression on the features at each step, plus a bonus.

use super::tabular::GREEDY;
use super::tabular::counts::Counts;
use super::tabular::discrete_actions::{greedy, highest};
use crate::agent::kind::has_beliefs;
use crate::agent::listing::{Line, chosen_value, episodes_learned, last_reward};
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Belief, Beliefs, Decision, FORGET, Hypothesis, Layer, Moment, Problem,
    Question, ResumableAgent, Shape, Spread, Theorem,
};
use crate::param::{Facts, Param, Settings, States};
use crate::space::{Experience, Pair};
use crate::support::error::Result;
use crate::support::memory::{Account, Purpose};
use crate::support::random::Random;
use crate::support::vector::{add_multiple, dot};
use crate::support::work::{Job, Meter};

const BETA: Param = Param::number("beta", "Size of the bonus", 0.0, 1000.0, 1.0)
    .symbol("β")
    .slider(0.0, 5.0, 0.05)
    .prominent()
    .help("A pair's bonus is β·√(φᵀΛ⁻¹φ). Higher explores more.");
const LAMBDA: Param = Param::number("lambda", "Ridge", 0.000_001, 1000.0, 0.01)
    .symbol("λ")
    .slider(0.01, 2.0, 0.01)
    .help("How hard the regression pulls its weights toward 0. The paper has 1, for features of length at most 1.");

const REGRESSIONS: Purpose = Purpose { name: "LSVI-UCB's regressions", remedy: "fewer features or a shorter horizon" };

pub const KIND: AgentKind = AgentKind::new("lsvi-ucb", "LSVI-UCB", "Fits Q to the features, with a bonus in the directions that it has seldom seen (Jin and others).", |settings, context| Box::new(Lsvi::new(settings, context)))
.params(&[BETA, LAMBDA, FORGET])
.objection(needs_features)
.needs_unit_rewards()
.episodes(|_, _| 500)
.capabilities(has_beliefs)
.layers(&[ Layer::BONUS, Layer::OPTIMISM, Layer::POLICY])
.uses_metric(|_| false)
.steps(&[GREEDY])
.listing(&[
    Line::new("Before each episode, work back from the last step. Fit w to reward + best next Q by ridge regression, and set Q = w·φ + β·√(φᵀΛ⁻¹φ).")
        .lit_between_episodes()
        .numbers(episodes_learned),
    Line::new("Take the action with the highest Q.").lit_during(&[GREEDY]).numbers(chosen_value),
    Line::new("Add φφᵀ to this step's Λ. The bonus shrinks for every pair with features like these.").numbers(last_reward),
])
.theorem(theorem);

fn needs_features(facts: &Facts<'_>) -> Option<&'static str> {
    (!facts.has_features || facts.states != States::Listed).then_some(
        "It needs listed states, and features in which rewards and moves are linear, as the world \"linear\" has.",
    )
}

/// The samples of one step of the episode.
struct Regression {
    /// Λ⁻¹, by rows.
    inverse: Vec<Vec<f64>>,
    /// φᵀΛ⁻¹φ, by pair.
    variances: Vec<f64>,
    /// The sum of φ times the reward.
    rewards: Vec<f64>,
    /// By next state, the sum of φ over the samples that led there.
    features_by_next: Vec<Vec<f64>>,
    /// w, as of the latest fit.
    weights: Vec<f64>,
}

impl Regression {
    fn new(features: &[Vec<f64>], states: usize, lambda: f64) -> Self {
        let size = features[0].len();
        Self {
            inverse: (0..size).map(|row| (0..size).map(|column| f64::from(row == column) / lambda).collect()).collect(),
            variances: features.iter().map(|phi| dot(phi, phi) / lambda).collect(),
            rewards: vec![0.0; size],
            features_by_next: vec![vec![0.0; size]; states],
            weights: vec![0.0; size],
        }
    }

    fn times_inverse(&self, vector: &[f64]) -> Vec<f64> {
        self.inverse.iter().map(|row| dot(row, vector)).collect()
    }

    /// Adds a sample. The Sherman-Morrison formula updates Λ⁻¹ without inverting a matrix.
    fn add(&mut self, features: &[Vec<f64>], pair: usize, reward: f64, next: usize) {
        let phi = &features[pair];
        let direction = self.times_inverse(phi);
        let shrinking = 1.0 / (1.0 + dot(phi, &direction));
        for (row, entry) in self.inverse.iter_mut().zip(&direction) {
            add_multiple(row, -shrinking * entry, &direction);
        }
        for (variance, other) in self.variances.iter_mut().zip(features) {
            let overlap = dot(other, &direction);
            *variance = (*variance - shrinking * overlap * overlap).max(0.0);
        }
        add_multiple(&mut self.rewards, reward, phi);
        add_multiple(&mut self.features_by_next[next], 1.0, phi);
    }

    /// `later` is each state's best Q at the next step.
    fn fit(&mut self, later: &[f64]) {
        let mut targets = self.rewards.clone();
        self.features_by_next.iter().zip(later).for_each(|(phi, &value)| add_multiple(&mut targets, value, phi));
        self.weights = self.times_inverse(&targets);
    }
}

struct Lsvi {
    /// Numbers the states, and counts visits for the map. The fit uses no counts.
    counts: Counts,
    /// φ, by state and action.
    features: Vec<Vec<f64>>,
    /// By step. They are made at the first fit, once the memory for them is granted.
    regressions: Vec<Regression>,
    /// The experiences that are not in the regressions yet.
    pending: Vec<Experience>,
    beta: f64,
    lambda: f64,
    horizon: usize,
    random: Random,
    memory: Account,
    meter: Meter,
}

impl Lsvi {
    fn new(settings: &Settings, context: AgentContext) -> Self {
        let counts = Counts::new(&context);
        let pairs = counts
            .states
            .iter()
            .flat_map(|&state| context.moves(0).into_iter().map(move |action| Pair::new(state, action)));
        Self {
            features: pairs.map(|pair| context.metric_and_features.features(pair)).collect(),
            counts,
            regressions: Vec::new(),
            pending: Vec::new(),
            beta: settings.number(&BETA),
            lambda: settings.number(&LAMBDA),
            horizon: context.horizon,
            random: context.random(),
            memory: context.meter.memory.account(REGRESSIONS),
            meter: context.meter,
        }
    }

    fn number_of(&self, Pair { state, action }: Pair) -> usize {
        self.counts.find(state).expect("the world lists its states") * self.counts.actions + action.index()
    }

    fn estimate_and_bonus(&self, step: usize, pair: usize) -> [f64; 2] {
        let regression = &self.regressions[step];
        [dot(&regression.weights, &self.features[pair]), self.beta * regression.variances[pair].sqrt()]
    }

    fn q(&self, step: usize, pair: usize) -> f64 {
        let [estimate, bonus] = self.estimate_and_bonus(step, pair);
        (estimate + bonus).min((self.horizon - step) as f64)
    }

    fn q_at(&self, step: usize, state: usize) -> Vec<f64> {
        (0..self.counts.actions).map(|action| self.q(step, state * self.counts.actions + action)).collect()
    }

    /// Takes in the finished episodes, and fits each step from the last back.
    async fn refit(&mut self) -> Result<()> {
        let states = self.counts.states.len();
        let size = self.features[0].len();
        let cost = size * (size + states + self.features.len()) / 4;
        if self.regressions.is_empty() {
            let each = 8 * ((size + 5) * (size + states + 2) + self.features.len()) as u64;
            self.memory.reserve(each * self.horizon as u64)?;
            self.regressions =
                (0..self.horizon).map(|_| Regression::new(&self.features, states, self.lambda)).collect();
        } else if self.pending.len() < self.horizon {
            return Ok(());
        }
        let finished: Vec<_> = self.pending.drain(..self.pending.len() / self.horizon * self.horizon).collect();
        for sample in finished {
            let pair = self.number_of(sample.pair());
            let next = self.counts.find(sample.next).expect("the world lists its states");
            self.regressions[sample.step].add(&self.features, pair, sample.reward, next);
            self.meter.spend(cost).await;
        }
        let mut later = vec![0.0; states];
        for step in (0..self.horizon).rev() {
            self.regressions[step].fit(&later);
            later = (0..states).map(|state| highest(&self.q_at(step, state))).collect();
            self.meter.spend(cost).await;
        }
        Ok(())
    }
}

impl ResumableAgent for Lsvi {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            self.refit().await?;
            let q = self.q_at(now.step, self.counts.find(now.state).expect("the world lists its states"));
            let action = greedy(&q, &mut self.random);
            Ok(Decision { q_value: q[action], action_values: q, ..Decision::new(action, &GREEDY) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        self.counts.record(experience);
        self.pending.push(*experience);
    }

    fn catch_up(&mut self) -> Job<'_, Result<()>> {
        Box::pin(self.refit())
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async move {
            self.refit().await?;
            let step = question.now.step;
            if question.is_for(&Layer::BONUS) {
                let actions = self.counts.actions;
                let bonuses = |state| {
                    (0..actions).map(|action| self.estimate_and_bonus(step, state * actions + action)[1]).collect()
                };
                return Ok(self.counts.field(question, &format!("Bonus at step {}", step + 1), bonuses, highest));
            }
            Ok(self.counts.show(question, "Q", |state| self.q_at(step, state)))
        })
    }

    fn beliefs<'a>(&'a mut self, now: Moment, pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        Box::pin(async move {
            self.refit().await?;
            let belief = |&pair: &Pair| {
                let [estimate, bonus] = self.estimate_and_bonus(now.step, self.number_of(pair));
                let value = self.q(now.step, self.number_of(pair));
                let spread = Spread::Interval { lower: (estimate - bonus).min(value), estimate: estimate.min(value) };
                Belief { visits: self.counts.visits(pair.state, pair.action), value, spread }
            };
            Ok(Beliefs {
                each: pairs.iter().map(belief).collect(),
                steps: self.horizon - now.step,
                status: "exact".into(),
            })
        })
    }
}

/// The paper's Theorem 3.1.
fn theorem(problem: &Problem<'_>) -> Theorem {
    let linear = format!("Rewards and moves are linear in the world's d = {} features.", problem.features);
    let constant = "The theorem needs features of length at most 1, λ = 1, and β = c·d·H·√log(2dT/δ) for a constant c that it leaves open.";
    Theorem {
        promise: "With high probability, regret after T steps is **of the order of √(d³H³T)**, up to logarithms, however many states \
            and actions there are. The paper gives no constant, so there is no curve to draw.".into(),
        bounds: Vec::new(),
        hypotheses: vec![Hypothesis::Met(linear), Hypothesis::NotMet(constant.into())],
        slope: None,
    }
}
