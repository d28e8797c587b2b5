//! States, actions and experiences: all that an agent and a world have in common.

use std::f64::consts::TAU;

/// An index into a [`Space`]'s actions.
pub type Action = usize;

/// A real vector. Agents compare states through a metric and know nothing of what they mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State(pub [f64; 2]);

/// A cell of a square lattice over states, for use in hash maps.
pub type Bin = [i64; 2];

impl State {
    /// Two states are the same if their keys are equal.
    pub fn key(self) -> Bin {
        self.0.map(|coordinate| floor(coordinate * 1e7 + 0.5))
    }

    /// This state, displaced as `from` was to `to`.
    pub fn moved_like(self, from: Self, to: Self) -> Self {
        Self(std::array::from_fn(|axis| self.0[axis] + (to.0[axis] - from.0[axis])))
    }

    /// The straight distance in coordinates, for errors of prediction. Nearness is the metric's business.
    pub fn gap(self, other: Self) -> f64 {
        self.0.iter().zip(other.0).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
    }

    pub fn mean(states: &[Self]) -> Self {
        Self(std::array::from_fn(|axis| states.iter().map(|state| state.0[axis]).sum::<f64>() / states.len() as f64))
    }

    /// The nudge keeps states that lie on a bin's edge, up to rounding, in one bin.
    pub fn bin(self, width: f64) -> Bin {
        self.0.map(|coordinate| floor(coordinate / width + 1e-9))
    }
}

/// `f64::floor` is a library call on baseline x86-64, and this is in every search's inner loop.
fn floor(value: f64) -> i64 {
    let truncated = value as i64;
    truncated - i64::from(value < truncated as f64)
}

/// The actions on offer, and how far one of them usually carries.
#[derive(Clone, Debug)]
pub struct Space {
    /// Each action as a unit vector.
    pub directions: Vec<[f64; 2]>,
    /// The length of an ordinary move, which sets the scale of planners' bins.
    pub stride: f64,
}

impl Space {
    /// `count` evenly spaced headings, the first along the x axis.
    pub fn compass(count: usize, stride: f64) -> Self {
        let heading = |action: usize| TAU * action as f64 / count as f64;
        Self { directions: (0..count).map(heading).map(|angle| [libm::cos(angle), libm::sin(angle)]).collect(), stride }
    }

    pub fn actions(&self) -> usize {
        self.directions.len()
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
    pub action: Action,
    pub reward: f64,
    pub next: State,
}
