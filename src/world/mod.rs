//! What an agent acts in.

pub mod maze;
pub mod terrain;
#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::param::{Kind, Settings};
use crate::random::Random;
use crate::space::{Action, Outcome, State};

pub use maze::Maze;

pub trait World: Send + Sync {
    fn start(&self) -> State;
    fn is_noisy(&self) -> bool;
    /// Rewards lie in [0, 1]. A deterministic world draws nothing from `noise`.
    fn step(&self, state: State, action: Action, noise: &mut Random) -> Outcome;
}

pub type WorldKind = Kind<fn(&Settings) -> Result<Maze>>;

/// The first is the default.
pub const KINDS: &[WorldKind] = &[maze::KIND];
