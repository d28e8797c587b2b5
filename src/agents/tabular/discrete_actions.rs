//! The actions of an agent that keeps one value for each, and choosing among them.

use super::values_of;
use crate::agent::{Layer, Question, Shape};
use crate::param::{Param, Settings};
use crate::space::{ActionRange, Move, Space, State};
use crate::support::random::Random;

pub const LEVELS: Param = Param::whole("levels", "Settings tried", 2, 256, 9)
    .slider(3.0, 33.0, 1.0)
    .help("Where the action is continuous, it chooses among this many evenly spaced ones.");

pub struct DiscreteActions {
    pub moves: Vec<Move>,
    continuum: Option<ActionRange>,
}

impl DiscreteActions {
    pub fn new(space: &Space, settings: &Settings) -> Self {
        Self { moves: space.moves(settings.whole(&LEVELS)), continuum: space.continuum() }
    }

    /// The layer of values or of the policy. `q` gives each action's value at a state, if it has any.
    pub fn show(&self, question: &Question, q: impl Fn(State) -> Option<Vec<f64>>) -> Shape {
        if question.is_for(&Layer::POLICY) {
            return question.greedy(|site| self.moves.iter().copied().zip(q(site).unwrap_or_default()).collect());
        }
        values_of(question, |state| Some(highest(&q(state)?)))
    }

    /// The index of the nearest action. After a change of agent, the history can hold any continuous action.
    pub fn place(&self, action: Move) -> usize {
        let nearest = || {
            let gap = |place: &usize| Some(self.continuum?.distance(self.moves[*place].number(), action.number()));
            (0..self.moves.len()).min_by(|a, b| gap(a).partial_cmp(&gap(b)).expect("actions are finite numbers"))
        };
        self.moves
            .iter()
            .position(|&offered| offered == action)
            .or_else(nearest)
            .expect("there are two actions or more")
    }
}

pub fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::MIN, f64::max)
}

/// The index of the highest value. Ties are broken at random.
pub fn greedy(values: &[f64], random: &mut Random) -> usize {
    let best = highest(values);
    let mut tied = (0..values.len()).filter(|&place| values[place] >= best - 1e-9);
    let drawn = random.below(tied.clone().count());
    tied.nth(drawn).expect("the highest is among them")
}
