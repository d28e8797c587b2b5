//! Real-time UCRL, an agent of our own. It keeps only the nearest few of UCRL-FA's cones, and learns after every step.
//! `algorithm.rs` has the algorithm, and `docs/ucrl-fa.md` describes it.

mod algorithm;
mod graph;
mod losses;
mod queue;
#[cfg(test)]
mod tests;
mod values;

use super::tabular::discrete_actions::{DiscreteActions, LEVELS, greedy};
use super::tabular::{REPEATING, TRYING};
use super::ucrl_fa::{self, params::SLOPE};
use crate::agent::listing::{Line, chosen_value, last_reward};
use crate::agent::{
    ActionValues, AgentContext, AgentKind, AlgorithmStep, Backup, Decision, FORGET, Hypothesis, Layer, Meter, Moment,
    Question, ResumableAgent, Shape, Style, Theorem,
};
use crate::display::Ink;
use crate::param::{Facts, Param, Settings, States};
use crate::space::{Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::memory::{Account, Purpose};
use crate::support::random::Random;
use crate::support::work::Job;
use graph::{Graph, StateId};
use losses::Losses;
use queue::Queue;

const NEIGHBOURS: Param = Param::whole("neighbours", "Cones for each move", 1, 64, 4)
    .symbol("k")
    .slider(1.0, 12.0, 1.0)
    .prominent()
    .help("An untried move is held down by this many of the nearest samples.");
const BACKUPS: Param = Param::whole("backups", "Backups at each step", 1, 10_000, 20)
    .slider(1.0, 100.0, 1.0)
    .prominent()
    .help("How many states have their values worked out again after each step. More spreads a discovery sooner.");
const REACH: Param = Param::number("reach", "Reach of a sample", 0.0, 1e6, 4.0)
    .slider(0.1, 10.0, 0.1)
    .derived("4 patches", |_, facts| ((4e6 * facts.patch()).round() / 1e6).into())
    .help("A sample says nothing about pairs that are farther away than this, before the metric's scale.");

/// A change is passed on once it is this share of the rise of a cone over its reach, and at the latest at `MAX_TOLERANCE`.
const TOLERANCE_SHARE: f64 = 0.01;
const MAX_TOLERANCE: f64 = 0.06;

const BACKUPS_LAYER: Layer = Layer::new(
    "backups",
    "Backups",
    "One discovery, spreading from state to state. Each arrow is a backup that carried it further.",
    Style::Arrows(Ink::Explore),
)
.usual();

const TABLES: Purpose =
    Purpose { name: "real-time UCRL's table of states", remedy: "fewer episodes or a shorter horizon" };

pub const KIND: AgentKind = AgentKind::new(
    "ucrl-realtime",
    "Real-time UCRL",
    "Our own agent. It keeps the nearest few of UCRL-FA's cones, and learns after every step.",
    |settings, context| Box::new(UcrlRealtime::new(settings, &context)),
)
.params(&[SLOPE, NEIGHBOURS, BACKUPS, REACH, LEVELS, FORGET])
.needs_unit_rewards()
.episodes(episodes)
.capabilities(ucrl_fa::capabilities)
.diagnose(ucrl_fa::diagnose)
.under_chance(ucrl_fa::under_chance)
.layers(&[Layer::OPTIMISM, Layer::POLICY, BACKUPS_LAYER])
.steps(&[TRYING, REPEATING])
.listing(&[
    Line::new("Begin with Q, the hoped-for reward to come, as high as it can be."),
    Line::new("Take the action with the highest Q.").lit_during(&[TRYING, REPEATING]).numbers(chosen_value),
    Line::new("Keep the move as a sample. Untried moves near it take its cone, and their states join a queue.")
        .numbers(last_reward),
    Line::new("Back up the state just left, and a few from the queue. A state whose value has moved queues those that lead to it."),
    Line::new("After each episode, back up its path from the end, and then more of the queue.").lit_between_episodes(),
])
.theorem(|_| Theorem {
    promise: "This agent is our own, and **we claim no bound on its regret**. It is related to UCRL-FA, RTDP, prioritized \
              sweeping and C-PACE. Its Q stays above the best that its own actions can earn, if the hypothesis below holds."
        .into(),
    hypotheses: vec![Hypothesis::Unproved(
        "The world has no chance, and Q* has a slope of at most L₁. The Optimism layer shows where Q has fallen too low."
            .into(),
    )],
    ..Theorem::default()
});

fn episodes(_settings: &Settings, facts: &Facts<'_>) -> usize {
    match facts.states {
        States::Listed => ucrl_fa::params::for_every_pair(facts),
        States::Maze => 1000,
        _ => (50_000 / (facts.horizon)() / 50 * 50).clamp(100, 1000),
    }
}

/// What the agent knows.
struct Learner {
    graph: Graph,
    losses: Losses,
    queue: Queue,
    /// This episode's states so far.
    path: Vec<StateId>,
    actions: DiscreteActions,
    horizon: usize,
    lipschitz: f64,
    backups: usize,
    tolerance: f32,
    /// What each step after an episode's end is worth: a reward of 0, rescaled.
    end_reward: f64,
    /// In the meter's units.
    backup_cost: usize,
    meter: Meter,
    memory: Account,
}

impl Learner {
    /// The state's number, and whether it is new.
    fn meet(&mut self, state: State, is_terminal: bool) -> Result<(StateId, bool)> {
        if let Some(id) = self.graph.find(state, is_terminal) {
            return Ok((id, false));
        }
        self.memory.reserve(self.graph.bytes() + self.losses.bytes() + self.queue.bytes())?;
        self.losses.add_state(if is_terminal { (1.0 - self.end_reward) as f32 } else { 0.0 });
        self.queue.add_state();
        Ok((self.graph.add_state(state, is_terminal), true))
    }
}

/// Stores each experience, and learns from it when it is next asked something, since only then can it pause.
struct UcrlRealtime {
    learner: Learner,
    unlearned: Vec<Experience>,
    random: Random,
}

impl UcrlRealtime {
    fn new(settings: &Settings, context: &AgentContext) -> Self {
        let actions = DiscreteActions::new(&context.space, settings);
        let (lipschitz, neighbours) = (settings.number(&SLOPE), settings.whole(&NEIGHBOURS));
        let reach = settings.number(&REACH) * context.metric.scale();
        let learner = Learner {
            graph: Graph::new(context.metric.clone(), &actions.moves, lipschitz, neighbours, reach),
            losses: Losses::new(context.horizon),
            queue: Queue::default(),
            path: Vec::new(),
            horizon: context.horizon,
            lipschitz,
            backups: settings.whole(&BACKUPS),
            tolerance: (TOLERANCE_SHARE * lipschitz * reach).min(MAX_TOLERANCE) as f32,
            end_reward: context.rescaling.apply(0.0, 1),
            backup_cost: 1 + (actions.moves.len() * neighbours).saturating_mul(context.horizon.div_ceil(16)) / 8,
            actions,
            meter: context.meter.clone(),
            memory: context.meter.memory.account(TABLES),
        };
        Self { learner, unlearned: Vec::new(), random: context.random() }
    }

    async fn learn(&mut self) -> Result<()> {
        for experience in self.unlearned.drain(..) {
            self.learner.learn(&experience).await?;
        }
        Ok(())
    }

    async fn act(&mut self, now: Moment) -> Result<Decision> {
        self.learn().await?;
        let learner = &mut self.learner;
        let (state, _) = learner.meet(now.state, false)?;
        let q = learner.q_at_met(now.step, state);
        let action = greedy(&q, &mut self.random);
        let step = if learner.graph.own_sample(state, action).is_some() { &REPEATING } else { &TRYING };
        let decision = Decision { q_value: q[action], ..Decision::new(learner.actions.moves[action], step) };
        let is_finite = matches!(decision.action, Move::Index(_));
        Ok(Decision { action_values: if is_finite { q } else { Vec::new() }, ..decision })
    }
}

impl ResumableAgent for UcrlRealtime {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.act(now))
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        self.unlearned.push(*experience);
    }

    /// It gives a terminal state its value at once.
    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn catch_up(&mut self) -> Job<'_, Result<()>> {
        Box::pin(self.learn())
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(async {
            self.learn().await?;
            Ok(self.learner.layer(question).await)
        })
    }

    fn explain<'a>(&'a mut self, step: usize, state: State, actions: &'a [Move]) -> Job<'a, Result<ActionValues>> {
        Box::pin(async move {
            self.learn().await?;
            let each = actions.iter().map(|&action| self.learner.action_value(step, state, action)).collect();
            Ok(ActionValues { each, lipschitz: Some(self.learner.lipschitz) })
        })
    }

    fn backup(&mut self, step: usize, pair: Pair) -> Result<Option<Backup>> {
        Ok(self.learner.q_anywhere(step, pair.state, self.learner.actions.place(pair.action)).1)
    }
}
