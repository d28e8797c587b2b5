//! The paper's function approximation oracle: from targets at the samples to Q everywhere.

use crate::agent::Reason;
use crate::error::Result;
use crate::space::{Action, Experience, State};
use crate::work::Job;

/// Steps count from 0. After [`Oracle::add`], Q is out of date until every step is refitted, last to first.
pub trait Oracle {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>>;

    /// Fits Q at one step to the targets r + max Q at the step after it.
    fn refit(&mut self, step: usize) -> Job<'_, ()>;

    /// Each action's Q, at a state that the agent has come to.
    fn q(&mut self, step: usize, state: State) -> Result<Vec<f64>>;

    fn has_tried(&self, state: State, action: Action) -> bool;

    /// The best Q at each of some states, for display. They are the same states in every call.
    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>>;

    /// Each action's Q at any state, with the sample that sets it.
    fn explain(&self, step: usize, state: State) -> Vec<Reason>;
}
