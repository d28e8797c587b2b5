//! States, actions and experiences: all that an agent and a world have in common.

mod actions;
mod state;

use crate::random::Random;

pub use actions::{Action, Dial, Move};
pub use state::{AXES, Bin, State};

/// The shape of a world's states and actions.
#[derive(Clone, Debug)]
pub struct Space {
    /// How many of a state's axes are in use.
    pub dimension: usize,
    /// Each coordinate lies between 0 and this.
    pub extent: State,
    /// Whether the first axis is an angle, so that its two ends are one place.
    pub wraps: bool,
    /// The length of an ordinary move, which sets the scale of planners' bins.
    pub stride: f64,
    /// Each action as a point, for the distance between actions. Empty if they are continuous.
    pub directions: Vec<State>,
    /// The range of the actions, if they are settings of one number.
    pub dial: Option<Dial>,
    /// Whether the states are only names, with nothing between them.
    pub is_listed: bool,
}

impl Space {
    /// States in the unit cube, and `levels` evenly spaced settings of a dial, or else all of them.
    pub fn cube(dimension: usize, stride: f64, dial: Dial, levels: Option<usize>) -> Self {
        let directions = dial.settings(levels.unwrap_or(0)).map(|setting| dial.position(setting)).collect();
        let extent = State::of(&[1.0; AXES][..dimension]);
        Self { dimension, extent, wraps: false, stride, directions, dial: Some(dial), is_listed: false }
    }

    /// States with whole coordinates up to `extent`, and actions that are only names.
    pub fn listed(extent: &[f64], actions: usize) -> Self {
        Self {
            extent: State::of(extent),
            dial: None,
            is_listed: true,
            ..Self::cube(extent.len(), 1.0, Dial::UNIT, Some(actions))
        }
    }

    /// 0 if they are continuous.
    pub fn actions(&self) -> usize {
        self.directions.len()
    }

    /// The dial, if every setting of it is an action.
    pub fn continuum(&self) -> Option<Dial> {
        self.dial.filter(|_| self.directions.is_empty())
    }

    /// Every action, or this many evenly spaced ones if they are continuous.
    pub fn moves(&self, of_a_continuum: usize) -> Vec<Move> {
        match self.continuum() {
            Some(dial) => dial.settings(of_a_continuum).map(Move::Real).collect(),
            None => (0..self.actions()).map(Move::Index).collect(),
        }
    }

    pub fn random_move(&self, random: &mut Random) -> Move {
        match self.continuum() {
            Some(dial) => Move::Real(dial.at(random.uniform())),
            None => random.below(self.actions()).into(),
        }
    }

    /// The dial's setting for an action, or its number if there is no dial.
    pub fn setting(&self, action: Move) -> f64 {
        match (action, self.dial) {
            (Move::Index(level), Some(dial)) => dial.level(level, self.actions()),
            _ => action.number(),
        }
    }

    /// An action as a point, for the distance between actions.
    pub fn position(&self, action: Move) -> State {
        match (action, self.dial) {
            (Move::Real(setting), Some(dial)) => dial.position(setting),
            _ => self.directions[action.index()],
        }
    }

    /// A state, displaced as `from` was to `to`.
    pub fn moved_like(&self, state: State, from: State, to: State) -> State {
        self.wrapped(State(std::array::from_fn(|axis| state.0[axis] + (to.0[axis] - from.0[axis]))))
    }

    /// From one state to another, by the shorter way round if the first axis wraps.
    pub fn gap(&self, from: State, mut to: State) -> f64 {
        if self.wraps {
            to.0[0] -= (to.0[0] - from.0[0]).round();
        }
        from.gap(to)
    }

    pub fn wrapped(&self, mut state: State) -> State {
        if self.wraps {
            state.0[0] -= state.0[0].floor();
        }
        state
    }
}

/// A state, and an action to take in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pair {
    pub state: State,
    pub action: Move,
}

impl Pair {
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
    pub reward: f64,
    pub next: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Experience {
    pub state: State,
    pub action: Move,
    pub reward: f64,
    pub next: State,
}

impl Experience {
    pub fn pair(&self) -> Pair {
        Pair::new(self.state, self.action)
    }
}
