//! What an agent acts in: one file for each world.

mod ambulance;
mod deep_sea;
mod embedding;
mod ground;
mod interval;
mod linear;
mod look;
pub mod maze;
mod mountain_car;
mod oil;
mod pendulum;
mod smooth;
pub mod terrain;
#[cfg(test)]
mod tests;
pub mod tree;

use std::sync::Arc;

use crate::error::Result;
use crate::param::{Kind, Param, Settings};
use crate::random::Random;
use crate::space::{Move, Outcome, Space, State};
use crate::text;

pub use embedding::Embedding;
pub use ground::Ground;
pub use interval::Interval;
pub use look::{Figure, Layout, Look, Mark, Ruler};
pub use maze::Maze;
pub use mountain_car::{GOAL_SHARE, hill_height};

pub trait World: Send + Sync {
    fn space(&self) -> &Space;
    fn ground(&self) -> Ground;
    fn start(&self) -> State;

    /// Rewards lie in [0, 1]. A deterministic world draws nothing from `noise`.
    fn step(&self, state: State, action: Move, noise: &mut Random) -> Outcome;

    fn moves_by_chance(&self) -> bool {
        false
    }

    fn pays_by_chance(&self) -> bool {
        false
    }

    fn is_noisy(&self) -> bool {
        self.moves_by_chance() || self.pays_by_chance()
    }

    /// A state as traces show it: in the world's own units, or through its embedding.
    fn show(&self, state: State) -> Vec<f64> {
        state.0[..self.space().dimension].to_vec()
    }

    /// φ, in a world whose Q-functions are linear in it. Otherwise empty.
    fn features(&self, _state: State, _action: Move) -> Vec<f64> {
        Vec::new()
    }

    /// How far from a goal it still pays, in a world of goals.
    fn goal_radius(&self) -> Option<f64> {
        None
    }

    fn solution(self: Arc<Self>) -> Solution;
    fn smoothness(&self) -> Smoothness;

    /// The horizon that suits it. `None` for a maze, where it takes a search.
    fn horizon(&self) -> Option<usize>;

    /// `None` for a maze, which is its own picture.
    fn look(&self) -> Option<Look>;

    /// An action in a word or a number.
    fn name(&self, action: Move) -> String {
        text::short(self.space().setting(action))
    }
}

pub fn maze_of(world: &Arc<dyn World>) -> Option<Arc<Maze>> {
    if let Solution::Maze(maze) = world.clone().solution() { Some(maze) } else { None }
}

/// How V* can be had.
pub enum Solution {
    Maze(Arc<Maze>),
    Formula(Arc<dyn Formula>),
    /// Every move from anywhere ends in one of these few states.
    Closed(Vec<State>),
    Enclosed(Arc<dyn Enclosure>),
}

pub trait Formula: World {
    /// V*, with this many steps to go.
    fn best(&self, state: State, steps: usize) -> f64;

    /// Q*. A noisy world must give its own.
    fn worth(&self, state: State, action: Move, steps: usize) -> f64 {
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

/// Whether Assumption 1 of the UCRL-FA paper is known to hold under a norm.
#[derive(Clone, Copy)]
pub enum Smoothness {
    Proved(Slopes),
    /// It jumps. Says where, and gives an L₁ with which UCRL-FA works all the same.
    Broken {
        why: &'static str,
        usual: f64,
    },
    /// It is smooth, but no L₁ that can be proved is of any use.
    Unproved {
        usual: f64,
    },
}

/// The most that Q* and the next state change, for each unit of straight distance between states, and
/// between actions.
#[derive(Clone, Copy)]
pub struct Slopes {
    pub q_by_state: f64,
    pub q_by_action: f64,
    pub next_by_state: f64,
    pub next_by_action: f64,
}

impl Smoothness {
    /// For a world whose states are only names.
    const LISTED: Self = Self::Broken { why: "Its states are not points of a space.", usual: 1.0 };
}

/// For a world whose action is one number.
const LEVELS: Param = Param::whole("actions", "Actions", 2, 64, 11)
    .slider(2.0, 32.0, 1.0)
    .or_any(true)
    .help("Any setting, or this many evenly spaced ones. Most agents need a number.");

/// Takes the seed, which decides a world's hidden layout.
pub type WorldBuilder = fn(&Settings, u32) -> Result<Arc<dyn World>>;
pub type WorldKind = Kind<WorldBuilder>;

/// The first is the default.
pub const KINDS: &[WorldKind] = &[
    maze::KIND,
    oil::KIND,
    ambulance::KIND,
    smooth::KIND,
    tree::KIND,
    deep_sea::KIND,
    linear::KIND,
    mountain_car::KIND,
    pendulum::KIND,
];
