//! What extends Q from an agent's samples to every pair.

use crate::space::{Pair, State};

/// One oracle serves every step of the episode, counted from 0. After new samples are added, each step is
/// fitted before it is asked about.
///
/// The UCRL-FA paper's Assumption 2 asks that the fit be Lipschitz, never below the function that the targets come
/// from, and equal to it at the samples.
pub trait Oracle {
    /// Adds a pair that is not yet a sample.
    fn add(&mut self, sample: Pair);

    /// Fits Q at one step to one target for each sample, in the order in which they were added. No true value
    /// is above `cap`.
    fn fit(&mut self, step: usize, targets: &[f64], cap: f64);

    /// The fitted Q.
    fn q(&self, step: usize, pair: Pair) -> f64;

    /// Where the action is continuous: some actions, among which Q is highest at this state. With `None`, the
    /// agent tries 65 evenly spaced ones.
    fn peaks(&self, _step: usize, _state: State) -> Option<Vec<f64>> {
        None
    }

    /// Whether each fit goes on from the one before, as a network's training does. It is then fitted once after every
    /// episode, even after one that brought no new sample.
    fn is_incremental(&self) -> bool {
        false
    }

    /// The memory that it holds. Past the budget, the run stops and keeps its results.
    fn bytes(&self) -> u64 {
        0
    }
}
