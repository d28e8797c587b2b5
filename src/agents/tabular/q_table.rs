//! An ε-greedy agent with one Q for each action in each square of a grid. Q-learning, SARSA and Dyna-Q differ only in
//! their [`Update`].

use super::discrete_actions::{DiscreteActions, greedy, highest};
use super::q_params::{
    CELL, DISCOUNT, EPSILON, RATE, capabilities, diagnose, initial_value, under_chance, usual_episodes,
};
use super::{GREEDY, Partition, VALUES};
use crate::agent::kind::{AgentBuilder, needs_bins};
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Belief, Beliefs, Decision, Layer, Line, Moment, Question, ResumableAgent,
    Shape, Spread,
};
use crate::display::Ink;
use crate::param::{Choice, Settings};
use crate::space::{Action, Experience, Pair, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account};
use crate::support::random::Random;
use crate::support::work::Job;

pub const AT_RANDOM: AlgorithmStep =
    AlgorithmStep::new("Moving at random", Ink::Ghost, "The agent ignores its values for a share ε of its steps.");
pub const MOVE_AT_RANDOM: Line = Line::new("With chance ε, move at random.")
    .lit_during(&[AT_RANDOM])
    .numbers(|progress| Some(format!("ε = {}", progress.settings.number(&EPSILON))));

/// The hooks that every such agent has.
pub const fn kind(about: Choice, build: AgentBuilder) -> AgentKind {
    AgentKind::new(about.name, about.label, about.help, build)
        .capabilities(capabilities)
        .objection(needs_bins)
        .episodes(usual_episodes)
        .diagnose(diagnose)
        .under_chance(under_chance)
        .layers(&[Layer::POLICY])
        .uses_metric(|_| false)
        .steps(&[GREEDY, AT_RANDOM])
}

/// A step in the table's terms.
#[derive(Clone, Copy)]
pub struct Sample {
    pub square: usize,
    pub action: Action,
    pub reward: f64,
    /// `None` if nothing comes after it.
    pub next: Option<usize>,
}

/// How an agent learns from a step. It draws nothing from the agent's own stream, so a second agent learns the same.
pub trait Update: 'static {
    /// `is_last` says that the horizon cuts the episode short after this step.
    fn learn(&mut self, table: &mut QTable, sample: Sample, is_last: bool);
}

pub struct QTable {
    /// By square and action.
    pub q: Vec<Vec<f64>>,
    pub epsilon: f64,
    rate: f64,
    discount: f64,
}

impl QTable {
    /// Moves the sample's Q toward its reward plus γ times `later` of the Q where it led.
    pub fn update(&mut self, Sample { square, action, reward, next }: Sample, later: impl FnOnce(&[f64]) -> f64) {
        let target = reward + self.discount * next.map_or(0.0, |next| later(&self.q[next]));
        let q = &mut self.q[square][action];
        *q += self.rate * (target - *q);
    }

    /// Q-learning's update.
    pub fn update_greedily(&mut self, sample: Sample) {
        self.update(sample, highest);
    }
}

pub struct TableAgent<U> {
    update: U,
    table: QTable,
    /// By square and action.
    tries: Vec<Vec<usize>>,
    grid: Partition,
    actions: DiscreteActions,
    initial_value: f64,
    horizon: usize,
    random: Random,
    memory: Account,
}

impl<U: Update> TableAgent<U> {
    pub fn boxed(update: U, settings: &Settings, context: &AgentContext) -> Box<dyn ResumableAgent> {
        let [epsilon, rate, discount] = [EPSILON, RATE, DISCOUNT].map(|param| settings.number(&param));
        Box::new(Self {
            update,
            table: QTable { q: Vec::new(), epsilon, rate, discount },
            tries: Vec::new(),
            grid: Partition::grid(settings.number(&CELL)),
            actions: DiscreteActions::new(&context.space, settings),
            initial_value: initial_value(settings),
            horizon: context.horizon,
            random: context.random(),
            memory: context.meter.memory.account(VALUES),
        })
    }

    fn square_of(&mut self, state: State) -> usize {
        let square = self.grid.find_or_add(state);
        if square == self.tries.len() {
            let actions = self.actions.moves.len();
            self.table.q.push(vec![self.initial_value; actions]);
            self.tries.push(vec![0; actions]);
            let rows = self.tries.len() as u64 * 8 * (2 + actions as u64);
            self.memory.set(self.grid.bytes() + 2 * (memory::list(self.tries.len(), 24) + rows));
        }
        square
    }

    fn belief(&self, pair: &Pair) -> Belief {
        let action = self.actions.place(pair.action);
        let known = self.grid.find(pair.state).map(|square| (self.tries[square][action], self.table.q[square][action]));
        let (visits, value) = known.unwrap_or((0, self.initial_value));
        Belief { visits, value, spread: Spread::None }
    }
}

impl<U: Update> ResumableAgent for TableAgent<U> {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(async move {
            let square = self.square_of(now.state);
            let q = &self.table.q[square];
            let (action, step) = match self.random.happens(self.table.epsilon) {
                true => (self.random.below(q.len()), &AT_RANDOM),
                false => (greedy(q, &mut self.random), &GREEDY),
            };
            Ok(Decision { q_value: q[action], ..Decision::new(self.actions.moves[action], step) })
        })
    }

    fn observe(&mut self, experience: &Experience, _step: &AlgorithmStep) {
        let [square, next] = [experience.state, experience.next].map(|state| self.square_of(state));
        let action = self.actions.place(experience.action);
        self.tries[square][action] += 1;
        // Q does not count the steps, so it looks past a horizon that only cuts an episode short. One step is a whole episode.
        let next = (!experience.is_terminal && self.horizon > 1).then_some(next);
        let sample = Sample { square, action, reward: experience.reward, next };
        self.update.learn(&mut self.table, sample, experience.step + 1 == self.horizon);
    }

    fn needs_full_episodes(&self) -> bool {
        false
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        // A square in which it has never acted, such as a terminal one, has only its first values.
        let has_acted = |square: &usize| self.tries[*square].iter().any(|&tries| tries > 0);
        let shape =
            self.actions.show(question, |state| Some(self.table.q[self.grid.find(state).filter(has_acted)?].clone()));
        Box::pin(async { Ok(shape) })
    }

    fn beliefs<'a>(&'a mut self, now: Moment, pairs: &'a [Pair]) -> Job<'a, Result<Beliefs>> {
        // Values under a discount of the agent's own are not the world's Q*.
        let steps = if self.table.discount == 1.0 || self.horizon == 1 { self.horizon - now.step } else { 0 };
        let each = pairs.iter().map(|pair| self.belief(pair)).collect();
        Box::pin(async move { Ok(Beliefs { each, steps, status: "exact in the agent's own table".into() }) })
    }
}
