//! The paper's *Plan*: from a generative model to a policy.

mod lattice;
mod search;

use super::known_model::KnownModel;
use super::params::BINS;
use crate::error::Result;
use crate::param::Settings;
use crate::space::{Action, State};
use crate::work::Job;

pub use lattice::Lattice;

pub trait Planner {
    fn plan(&self, model: KnownModel, from: State, steps: usize) -> Job<'static, Result<Plan>>;
}

pub struct Plan {
    /// The policy's average reward per step in the model.
    pub value: f64,
    /// Where it expects to go, beginning with the state it was made in, and ending early at z.
    pub route: Vec<State>,
    pub policy: Box<dyn Policy>,
}

/// Closed-loop: it answers for any state, whether or not the plan foresaw it.
pub trait Policy {
    fn act(&mut self, state: State, steps_left: usize) -> Job<'_, Result<Action>>;
}

pub fn build(settings: &Settings) -> Box<dyn Planner> {
    Box::new(search::Search { bins: settings.number(&BINS) })
}
