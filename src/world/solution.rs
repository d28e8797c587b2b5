//! The ways in which a world's optimum can be had.

use std::sync::Arc;

use super::World;
use super::interval::Interval;
use crate::space::{Move, Outcome, State};
use crate::support::random::Random;

/// How V* can be had.
#[non_exhaustive]
pub enum Solution {
    /// The world has a formula for it.
    Formula(Arc<dyn Formula>),
    /// Every move from anywhere ends in one of these few states, and any chance in that is given by [`World::chances`].
    Closed(Vec<State>),
    /// The world can bound its steps, which gives a bracket.
    Enclosed(Arc<dyn Enclosure>),
}

/// A world with a formula for V*.
pub trait Formula: World {
    /// V*, with this many steps to go.
    fn best(&self, state: State, steps: usize) -> f64;

    /// Q*. A noisy world must give its own.
    fn q_value(&self, state: State, action: Move, steps: usize) -> f64 {
        let Outcome { reward, next } = self.step(state, action, &mut Random::unused());
        reward + self.best(next, steps - 1)
    }
}

/// A world on the unit square that can bound what a step does to a whole box of states.
pub trait Enclosure: World {
    /// How many steps of its equations make one step, which is what a step costs.
    fn ticks(&self) -> usize;

    /// The most reward, and a box that holds every next state, or a state that is better than them all. A
    /// wrapping axis may run past its ends.
    fn enclose(&self, states: [Interval; 2], settings: Interval) -> (f64, [Interval; 2]);
}
