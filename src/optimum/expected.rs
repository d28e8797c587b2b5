//! Expected regret: the sum of V* − Q* over the steps taken. It has the mean of the regret, and none of the luck of
//! the latest step in it.
//!
//! Over one episode that sum is V* less the sum of Q*(s, a) − V*(s′). We call this second sum the episode's expected
//! return, so that expected regret follows from expected returns as regret does from returns.

use std::sync::Arc;

use super::Values;
use crate::space::Experience;
use crate::support::work::Meter;
use crate::world::{Maze, Solution, World};

/// How to take the luck out of a step, in a world that has some.
pub enum Expectation {
    /// Where moves are certain, Q*(s, a) − V*(s′) is the mean reward, and needs no values.
    MeanReward(Arc<Maze>),
    Values(Values),
}

impl Expectation {
    /// `None` if nothing depends on chance, or Q* cannot be had exactly.
    pub fn of(world: &Arc<dyn World>, horizon: usize) -> Option<Self> {
        if !world.is_noisy() || !super::exists(world) {
            return None;
        }
        if let Some(maze) = world.clone().maze().filter(|_| !world.moves_by_chance()) {
            return Some(Self::MeanReward(maze));
        }
        if matches!(world.clone().solution(), Some(Solution::Closed(_)))
            && world.chances(world.start(), 0.into()).is_none()
        {
            return None;
        }
        let meter = Meter::default();
        meter.finish(Values::exact(world.clone(), horizon, &meter)).map(Self::Values)
    }

    /// What a step adds to its episode's expected return. `steps` are left, with this one.
    pub fn of_step(&self, experience: &Experience, steps: usize) -> f64 {
        match self {
            Self::MeanReward(maze) => maze.reward(experience.state.into()),
            Self::Values(values) => {
                values.q_value(experience.pair(), steps) - values.at_most(experience.next, steps - 1)
            }
        }
    }
}
