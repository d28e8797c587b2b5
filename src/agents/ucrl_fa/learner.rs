//! The buffer together with the Q that is fitted to it.
//!
//! [`Refitted`](super::refitted::Refitted) does this for any oracle, as the paper writes it. The other
//! learners get the same values for one oracle with less work.

use crate::agent::ActionValue;
use crate::space::{Experience, Move, Pair, State};
use crate::support::error::Result;
use crate::support::memory::Purpose;
use crate::support::work::Job;

/// How many evenly spaced actions stand for a continuous range, when Q has no known peaks.
pub const EVEN_CHOICES: usize = 65;

pub const Q_TABLES: Purpose =
    Purpose { name: "Q at every step", remedy: "a shorter horizon, a smaller world or fewer episodes" };

/// Steps count from 0. After [`Learner::add`], Q is out of date until every step is refitted, last to first.
pub trait Learner {
    fn add<'a>(&'a mut self, experiences: &'a [Experience]) -> Job<'a, Result<()>>;

    /// Fits Q at one step to the targets r + max Q at the step after it.
    fn refit(&mut self, step: usize) -> Job<'_, Result<()>>;

    /// Whether it must be refitted once for each episode, and not once for several.
    fn is_incremental(&self) -> bool {
        false
    }

    /// At a visited state: every action with its Q. For a continuous action, the peaks of Q.
    fn action_values(&mut self, step: usize, state: State) -> Result<Vec<(Move, f64)>>;

    /// The reward and next state that the buffer holds for a pair.
    fn outcome(&self, pair: Pair) -> Option<(f64, State)>;

    fn has_tried(&self, pair: Pair) -> bool {
        self.outcome(pair).is_some()
    }

    /// The best Q at each of some states, for display. They are the same states in every call.
    fn values_at<'a>(&'a mut self, step: usize, probes: &'a [State]) -> Job<'a, Result<Vec<f64>>>;

    /// The Q of some actions at any state, with the sample that sets each.
    fn explain(&self, step: usize, state: State, actions: &[Move]) -> Vec<ActionValue>;
}

/// The value of a pair that is far from every sample.
#[derive(Clone, Copy)]
pub enum Cap {
    /// The steps left.
    Remaining,
    /// H, and 1 at the last step.
    Horizon,
    /// H at every step.
    Flat,
}

impl Cap {
    pub fn by_step(self, horizon: usize) -> Vec<f64> {
        let cap = |left: usize| match self {
            Self::Remaining => left,
            Self::Horizon if left == 1 => 1,
            Self::Horizon | Self::Flat => horizon,
        };
        (1..=horizon).rev().map(|left| cap(left) as f64).collect()
    }
}

pub fn numbered(q: impl Iterator<Item = f64>) -> Vec<(Move, f64)> {
    q.enumerate().map(|(action, q)| (action.into(), q)).collect()
}
