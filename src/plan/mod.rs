//! Planners: from a generative model to a policy. Metric-E³ uses them as its paper's *Plan*, and the optimum of a
//! noisy maze is estimated with one.

mod bin_numbers;
mod cpi;
mod lattice;
mod lookahead;
mod rollout;
mod search;
mod search_tree;
mod sparse;
mod value_iteration;

use crate::space::{Action, Outcome, Space, State};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::support::work::{Job, Meter};

pub use cpi::ConservativeIteration;
pub use lattice::Lattice;
pub use rollout::{Rollouts, roll_out};
pub use search::{Search, exact_optimum};
pub use sparse::{SparseSampling, calls_per_move};
pub use value_iteration::ValueIteration;

/// All that a planner is given: a generative model, and the metric.
pub trait Simulator {
    /// Draws an outcome. `None` is the move to z, which pays [`Self::absorbing_reward`] from this step on.
    fn sample(&mut self, state: State, action: Action) -> Option<Outcome>;
    /// Replaces `outcomes` with what [`Self::sample`] gives for each action in turn. It is quicker than those calls.
    fn sample_each(&mut self, state: State, actions: &[Action], outcomes: &mut Vec<Option<Outcome>>);
    fn absorbing_reward(&self) -> f64;
    fn is_deterministic(&self) -> bool;
    /// Whether the metric puts two states infinitely far apart.
    fn separates(&self, a: State, b: State) -> bool;
    fn space(&self) -> &Space;
    fn meter(&self) -> &Meter;
    fn random(&mut self) -> &mut Random;
    /// The same model, with an independent random stream.
    fn fork(&mut self) -> BoxedSimulator;

    /// Whether a planner may reuse its work on earlier models for which this was true. The outcomes must be the same,
    /// except at pairs that led to z in those.
    fn extends_earlier_models(&self) -> bool {
        false
    }

    /// How many draws to average: `wanted`, or 1 if the model is deterministic.
    fn draws(&self, wanted: usize) -> usize {
        if self.is_deterministic() { 1 } else { wanted }
    }
}

/// A generative model of any kind.
pub type BoxedSimulator = Box<dyn Simulator>;

pub trait Planner {
    fn plan(&self, model: BoxedSimulator, from: State, steps: usize) -> Job<'static, Result<Plan>>;
}

pub struct Plan {
    /// The policy's average reward per step in the model; an estimate if the model is random.
    pub value: f64,
    /// Where it expects to go, beginning with the state it was made in, and ending early at z.
    pub route: Vec<State>,
    pub policy: Box<dyn Policy>,
}

impl Plan {
    /// Drops the policy, to free its memory.
    pub fn into_value(self) -> f64 {
        self.value
    }
}

/// Closed-loop: it answers for any state, whether or not the plan foresaw it.
pub trait Policy {
    fn act(&mut self, state: State, steps_left: usize) -> Job<'_, Result<Action>>;
}
