//! Counts of what each action did in each state, for agents that do not generalise between states.

use rustc_hash::FxHashMap;

use super::discrete_actions::highest;
use crate::agent::{AgentContext, Layer, Question, Shape};
use crate::agents::arms::Arm;

use crate::space::{Bin, Experience, Move, State};
use crate::support::memory::{self, Account};

pub const MODEL: memory::Purpose = memory::Purpose {
    name: "the agent's counts and values",
    remedy: "fewer states, fewer episodes or a shorter horizon",
};

/// What one action has done in one state.
#[derive(Clone, Default)]
pub struct Count {
    pub rewards: Arm,
    /// The number of each next state, and how often it was reached.
    pub successors: Vec<(usize, f64)>,
}

impl Count {
    pub fn visits(&self) -> usize {
        self.rewards.pulls
    }
}

/// States are numbered as the world lists them, or else as the agent meets them. Only finished episodes count.
pub struct Counts {
    pub states: Vec<State>,
    pub actions: usize,
    numbers: FxHashMap<Bin, usize>,
    /// By state and action.
    pub pairs: Vec<Count>,
    /// The total length of the pairs' lists of successors.
    pub successors: usize,
    episode: Vec<Experience>,
    horizon: usize,
    /// The side of the map's squares. Each square shows one of the states in it.
    square: f64,
    memory: Account,
}

impl Counts {
    pub fn new(context: &AgentContext) -> Self {
        let mut counts = Self {
            states: Vec::new(),
            actions: context.actions(),
            numbers: FxHashMap::default(),
            pairs: Vec::new(),
            successors: 0,
            episode: Vec::new(),
            horizon: context.horizon,
            square: context.space.stride,
            memory: context.meter.memory.account(MODEL),
        };
        for &state in context.listed_states().as_deref().unwrap_or_default() {
            counts.find_or_add(state);
        }
        counts
    }

    pub fn find(&self, state: State) -> Option<usize> {
        self.numbers.get(&state.key()).copied()
    }

    fn find_or_add(&mut self, state: State) -> usize {
        *self.numbers.entry(state.key()).or_insert_with(|| {
            self.states.push(state);
            self.pairs.resize(self.states.len() * self.actions, Count::default());
            self.states.len() - 1
        })
    }

    /// One for each action.
    pub fn at(&self, state: usize) -> &[Count] {
        &self.pairs[state * self.actions..][..self.actions]
    }

    pub fn visits(&self, state: State, action: Move) -> usize {
        self.find(state).map_or(0, |state| self.at(state)[action.index()].visits())
    }

    /// `state` is the state's number, or `None` if the agent has not met it.
    pub fn is_untried(&self, state: Option<usize>, action: usize) -> bool {
        state.is_none_or(|state| self.at(state)[action].visits() == 0)
    }

    /// Returns whether this step has ended an episode, and so changed the counts.
    pub fn record(&mut self, experience: &Experience) -> bool {
        self.episode.push(*experience);
        if experience.step + 1 < self.horizon {
            return false;
        }
        let mut episode = std::mem::take(&mut self.episode);
        let mut state = self.find_or_add(episode[0].state);
        for experience in episode.drain(..) {
            let next = self.find_or_add(experience.next);
            let count = &mut self.pairs[state * self.actions + experience.action.index()];
            count.rewards.record(&experience);
            match count.successors.iter_mut().find(|successor| successor.0 == next) {
                Some(successor) => successor.1 += 1.0,
                None => {
                    count.successors.push((next, 1.0));
                    self.successors += 1;
                }
            }
            state = next;
        }
        self.episode = episode;
        let states = memory::list(self.states.len(), 32) + memory::map(self.states.len(), 40);
        self.memory.set(
            states + memory::list(self.pairs.len(), 40) + memory::short_lists(self.successors, self.successors, 16),
        );
        true
    }

    /// The layer of states, visits, the policy or values. `q` gives each action's value at a state.
    pub fn show(&self, question: &Question, meaning: &str, q: impl Fn(usize) -> Vec<f64>) -> Shape {
        if question.is_for(&Layer::STATES) {
            return Shape::States(self.states.clone());
        }
        if question.is_for(&Layer::POLICY) {
            let state_at = self.representatives();
            return question
                .greedy(|site| (0..).map(Move::Index).zip(state_at(site).map(&q).unwrap_or_default()).collect());
        }
        self.field(question, &format!("{meaning} at step {}", question.now.step + 1), q, highest)
    }

    /// A heat map of `figures`, which has one for each action. If the map shows only states, `of_state` combines them.
    pub fn field(
        &self,
        question: &Question,
        meaning: &str,
        figures: impl Fn(usize) -> Vec<f64>,
        of_state: fn(&[f64]) -> f64,
    ) -> Shape {
        let state_at = self.representatives();
        let is_listed = question.probes.iter().all(|&probe| self.find(probe).is_some());
        let meaning =
            format!("{meaning}{} (exact)", if is_listed { "" } else { ", for the most visited state in each square" });
        if !question.shows_pairs {
            return question
                .field(meaning, |probe| state_at(probe).map_or(f64::NAN, |state| of_state(&figures(state))));
        }
        let row = |&probe| state_at(probe).map_or_else(|| vec![f64::NAN; self.actions], &figures);
        Shape::PairField { meaning, values: question.probes.iter().flat_map(row).collect() }
    }

    /// Maps a point of the picture to the most visited state in its square, since few points are exactly a known state.
    fn representatives(&self) -> impl Fn(State) -> Option<usize> {
        let visits = |state| self.at(state).iter().map(Count::visits).sum::<usize>();
        let mut by_square = FxHashMap::default();
        for (number, state) in self.states.iter().enumerate() {
            let best = by_square.entry(state.bin(self.square)).or_insert(number);
            if visits(number) > visits(*best) {
                *best = number;
            }
        }
        move |place| by_square.get(&place.bin(self.square)).copied()
    }
}
