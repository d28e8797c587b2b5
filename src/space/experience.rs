//! A pair of a state and an action, and what came of it.

use super::actions::Move;
use super::state::{Bin, State};

/// A state, and an action to take in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    /// Where the agent is.
    pub state: State,
    /// What it does there.
    pub action: Move,
}

impl Pair {
    /// The pair of this state and action.
    pub fn new(state: State, action: Move) -> Self {
        Self { state, action }
    }

    /// Two pairs are the same if their keys are equal. Continuous actions round as coordinates do.
    pub(crate) fn key(self) -> (Bin, i64) {
        (self.state.key(), State::of(&[self.action.number()]).key()[0])
    }
}

/// What one action led to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    /// In the world's own units.
    pub reward: f64,
    /// The next state.
    pub next: State,
}

/// One step, as an agent is told of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Experience {
    /// Where the agent was.
    pub state: State,
    /// What it did.
    pub action: Move,
    /// What that paid, within [`AgentContext::reward_range`](crate::agent::AgentContext::reward_range).
    pub reward: f64,
    /// Where that led.
    pub next: State,
    /// How many steps of the episode came before this one.
    pub step: usize,
    /// Whether `next` is a terminal state, which ends the episode early.
    pub is_terminal: bool,
}

impl Experience {
    pub(crate) fn outcome(&self) -> Outcome {
        Outcome { reward: self.reward, next: self.next }
    }

    /// The state and the action.
    pub fn pair(&self) -> Pair {
        Pair::new(self.state, self.action)
    }
}

impl Outcome {
    /// The same for two outcomes that differ only by rounding.
    pub(crate) fn key(&self) -> (super::state::Bin, i64) {
        (self.next.key(), (self.reward * 1e7).round() as i64)
    }
}
