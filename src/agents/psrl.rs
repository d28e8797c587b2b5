//! PSRL (Osband, Russo and Van Roy, 2013): before each episode, draw a world from the posterior and solve it.

use super::tabular::counts::{Count, Counts, MODEL};
use super::tabular::discrete_actions::highest;
use crate::agent::kind::has_beliefs;
use crate::agent::listing::{Line, chosen_value, episodes_learned, last_reward};
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Belief, Beliefs, Decision, FORGET, Hypothesis, Layer, Moment, Problem,
    Question, ResumableAgent, Shape, Spread, Theorem,
};
use crate::display::Ink;
use crate::param::{Facts, States};
use crate::space::{Experience, Pair};
use crate::support::error::{Result, refuse};
use crate::support::memory::Account;
use crate::support::random::Random;
use crate::support::work::Job;

/// Each draw takes time and memory in the square of the number of states.
const MAX_STATES: usize = 300;
/// The chart of beliefs uses as many draws as this much work allows, within the limits below.
const CHART_WORK: usize = 2_000_000;
const CHART_DRAWS: [usize; 2] = [8, 100];

const TRYING: AlgorithmStep = AlgorithmStep::new(
    "Trying a new move",
    Ink::Explore,
    "The agent has never made this move. In the world that it drew, it is the best, with Q = {Q}.",
);
const FOLLOWING: AlgorithmStep = AlgorithmStep::new(
    "Following its draw",
    Ink::Reward,
    "In the world that the agent drew for this episode, this move is the best, with Q = {Q}.",
);

pub const KIND: AgentKind = AgentKind::new("psrl", "PSRL", "Draws a world from its posterior, and acts for one episode as if that were true (Osband and others).", |_, context| {
    let counts = Counts::new(&context);
    Box::new(Psrl { is_listed: !counts.states.is_empty(), counts, context, drawn: None })
})
.params(&[FORGET])
.objection(needs_few_states)
.capabilities(has_beliefs)
.diagnose(|_, ending| ending.still_exploring())
.layers(&[ Layer::STATES, Layer::POLICY])
.uses_metric(|_| false)
.needs_unit_rewards()
.steps(&[TRYING, FOLLOWING])
.listing(&[
    Line::new("Before each episode, draw each pair's moves from a Dirichlet posterior, and its reward from a Beta. Solve that world.")
        .lit_between_episodes()
        .numbers(episodes_learned),
    Line::new("Take the action that is best in the drawn world.").lit_during(&[TRYING, FOLLOWING]).numbers(chosen_value),
    Line::new("Count the move, its reward and where it led. Its posterior narrows.").numbers(last_reward),
])
.theorem(theorem);

fn needs_few_states(facts: &Facts<'_>) -> Option<&'static str> {
    let has_lattice =
        facts.states == States::Listed || (facts.states == States::Maze && [2, 4].contains(&facts.actions));
    (!has_lattice || facts.area > MAX_STATES as f64)
        .then_some("It needs at most 300 states: a world that lists them, or a maze with four moves.")
}

/// An MDP drawn from the posterior, and its values.
struct SampledMdp {
    states: usize,
    actions: usize,
    /// By pair, which is by state and action.
    rewards: Vec<f64>,
    /// By next state and pair, so that a backup works on all pairs side by side.
    chances: Vec<f64>,
    /// V, by the steps left and the state.
    values: Vec<f64>,
    _memory: Account,
}

impl SampledMdp {
    /// Fills `q` with the Q of consecutive pairs, beginning with pair `first`.
    fn back_up(&self, first: usize, steps_left: usize, q: &mut [f64]) {
        let later = &self.values[(steps_left - 1) * self.states..][..self.states];
        q.copy_from_slice(&self.rewards[first..first + q.len()]);
        for (next, value) in later.iter().enumerate() {
            let chances = &self.chances[next * self.rewards.len() + first..];
            q.iter_mut().zip(chances).for_each(|(q, chance)| *q += chance * value);
        }
    }

    fn q(&self, state: usize, steps_left: usize) -> Vec<f64> {
        let mut q = vec![0.0; self.actions];
        self.back_up(state * self.actions, steps_left, &mut q);
        q
    }

    /// Draws one pair from its posterior. The prior is Dirichlet(1/S, …, 1/S) for the next state, and Beta(1, 1) for
    /// the reward. `weights` is scratch space.
    fn draw_pair(&mut self, pair: usize, count: &Count, weights: &mut [f64], random: &mut Random) {
        let [wins, losses] = count.rewards.posterior();
        self.rewards[pair] = random.beta(wins, losses);
        weights.fill(1.0 / self.states as f64);
        count.successors.iter().for_each(|&(next, times)| weights[next] += times);
        // A gamma draw with a tiny shape can round to 0, and the sum must stay positive.
        weights.iter_mut().for_each(|weight| *weight = random.gamma(*weight).max(f64::MIN_POSITIVE));
        let sum: f64 = weights.iter().sum();
        for (next, weight) in weights.iter().enumerate() {
            self.chances[next * self.rewards.len() + pair] = weight / sum;
        }
    }
}

struct Psrl {
    counts: Counts,
    /// Whether the world lists its states. If not, one extra state stands for all that the agent has yet to meet.
    is_listed: bool,
    context: AgentContext,
    /// `None` once an episode has ended.
    drawn: Option<Box<SampledMdp>>,
}

impl Psrl {
    async fn draw(&self, random: &mut Random) -> Result<SampledMdp> {
        let AgentContext { horizon, meter, .. } = &self.context;
        if self.counts.states.len() > MAX_STATES {
            refuse!(
                "PSRL has met more than {MAX_STATES} states, which is its limit. Try a maze with no terrain, and no noise in moves but slip."
            );
        }
        let states = self.counts.states.len() + usize::from(!self.is_listed);
        let actions = self.counts.actions;
        let memory = meter.memory.account(MODEL);
        memory.reserve(8 * states as u64 * ((states + 2) as u64 * actions as u64 + *horizon as u64))?;
        let mut world = SampledMdp {
            states,
            actions,
            rewards: vec![0.0; states * actions],
            chances: vec![0.0; states * states * actions],
            values: vec![0.0; states * horizon],
            _memory: memory,
        };
        let mut weights = vec![0.0; states];
        for pair in 0..states * actions {
            world.draw_pair(pair, self.counts.pairs.get(pair).unwrap_or(&Count::default()), &mut weights, random);
            meter.spend(12 * states).await;
        }
        let mut q = vec![0.0; states * actions];
        for steps_left in 1..*horizon {
            world.back_up(0, steps_left, &mut q);
            for state in 0..states {
                world.values[steps_left * states + state] = highest(&q[state * actions..][..actions]);
            }
            meter.spend(1 + world.chances.len() / 8).await;
        }
        Ok(world)
    }

    /// Takes out this episode's MDP, drawing it if need be. The caller puts it back.
    async fn take_drawn(&mut self, now: Moment) -> Result<Box<SampledMdp>> {
        match self.drawn.take() {
            Some(world) => Ok(world),
            // Boxed, so that the future of every other step stays small.
            None => {
                Box::pin(async { self.draw(&mut self.context.random_at(now.time - now.step)).await.map(Box::new) })
                    .await
            }
        }
    }

    /// `state` is the state's number, or `None` if the agent has not met it.
    fn q_at(&self, world: &SampledMdp, state: Option<usize>, step: usize) -> Vec<f64> {
        world.q(state.unwrap_or(world.states - 1), self.context.horizon - step)
    }
}

impl ResumableAgent for Psrl {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let world = self.take_drawn(now).await?;
            let state = self.counts.find(now.state);
            let q = self.q_at(&world, state, now.step);
            self.drawn = Some(world);
            let best = highest(&q);
            let action = q.iter().position(|&value| value == best).unwrap_or(0);
            let step = if self.counts.is_untried(state, action) { &TRYING } else { &FOLLOWING };
            Ok(Decision { q_value: best, action_values: q, ..Decision::new(action, step) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        if self.counts.record(experience) {
            self.drawn = None;
        }
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async move {
            let world = self.take_drawn(question.now).await?;
            let steps_left = self.context.horizon - question.now.step;
            let shape = self.counts.show(question, "Best Q in the drawn world", |state| world.q(state, steps_left));
            self.drawn = Some(world);
            Ok(shape)
        })
    }

    /// The first of the chart's draws is the agent's own.
    fn beliefs<'a>(&'a mut self, now: Moment, pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        Box::pin(async move {
            let work = self.counts.pairs.len() * self.counts.states.len() * (12 + self.context.horizon / 8);
            let count = (CHART_WORK / work.max(1)).clamp(CHART_DRAWS[0], CHART_DRAWS[1]);
            let mut random = self.context.random_at(now.time - now.step);
            let mut draws = vec![Vec::new(); pairs.len()];
            for _ in 0..count {
                let world = self.draw(&mut random).await?;
                for (pair, draws) in pairs.iter().zip(&mut draws) {
                    draws.push(self.q_at(&world, self.counts.find(pair.state), now.step)[pair.action.index()]);
                }
            }
            let belief = |(pair, draws): (&Pair, &Vec<f64>)| Belief {
                visits: self.counts.visits(pair.state, pair.action),
                value: draws[0],
                spread: Spread::of_draws(draws),
            };
            let each = pairs.iter().zip(&draws).map(belief).collect();
            Ok(Beliefs { each, steps: self.context.horizon - now.step, status: format!("estimate from {count} draws") })
        })
    }
}

/// The paper's Theorem 1.
fn theorem(problem: &Problem<'_>) -> Theorem {
    let states = match problem.states {
        Some(states) => Hypothesis::Met(format!("The world has S = {states} states and A = {} actions.", problem.actions)),
        None => Hypothesis::NotMet("The theorem needs a list of the states, and this world has none. The agent's prior grows as it meets them.".into()),
    };
    let prior = "The theorem is about a world that is drawn from the agent's prior, and this one was chosen.";
    Theorem {
        promise: "Averaged over the worlds of its prior, regret after T steps is **of the order of H S √(A T log SAT)**. The paper \
            gives no constant, so there is no curve to draw.".into(),
        bounds: Vec::new(),
        hypotheses: vec![states, Hypothesis::NotMet(prior.into())],
        slope: None,
    }
}
