//! The one door from an agent to the true world. It opens only on states near where the agent has been.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::metric::{NearIndex, PairMetric};
use crate::space::{Action, Bin, Outcome, State};
use crate::support::memory;
use crate::support::random::Random;
use crate::world::World;

/// The true world, sealed: no code outside this file can step it.
pub struct SensorAccess(Arc<dyn World>);

impl SensorAccess {
    pub fn new(world: Arc<dyn World>) -> Self {
        Self(world)
    }

    pub fn is_noisy(&self) -> bool {
        self.0.is_noisy()
    }

    pub fn show(&self, state: Known, action: Action, random: &mut Random) -> Outcome {
        self.0.transition(state.0, action.into(), random)
    }
}

/// A state within α of somewhere the agent has been. Only [`Viewpoints::recognise`] makes one.
pub struct Known(State);

/// The states in which the agent has stood, numbered in the order in which it came to them.
pub struct Viewpoints {
    index: NearIndex,
    visited: FxHashSet<Bin>,
    /// The last state found known, and the viewpoint that showed it, with its number. A planner asks
    /// about every action at one state, and then about a state close by.
    witness: Option<(State, usize, State)>,
}

impl Viewpoints {
    pub fn new(metric: Rc<PairMetric>, alpha: f64) -> Self {
        Self { index: NearIndex::new(metric, alpha), visited: FxHashSet::default(), witness: None }
    }

    pub fn count(&self) -> usize {
        self.visited.len()
    }

    pub fn add(&mut self, state: State) {
        if self.visited.insert(state.key()) {
            self.index.insert(self.visited.len() - 1, state);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.index.bytes() + memory::map(self.visited.len(), 32)
    }

    /// Those within α of a state, among the first `count`.
    pub fn near(&self, state: State, count: usize) -> impl Iterator<Item = (usize, State)> {
        self.index.within(state).filter(move |&(number, _)| number < count)
    }

    /// Proof that a state is within α of one of the first `count` viewpoints.
    pub fn recognise(&mut self, state: State, count: usize) -> Option<Known> {
        let recent = self.witness.filter(|&(asked, number, viewpoint)| {
            number < count && (asked == state || self.index.is_within(state, viewpoint))
        });
        let (number, viewpoint) = match recent {
            Some((_, number, viewpoint)) => (number, viewpoint),
            None => self.near(state, count).next()?,
        };
        self.witness = Some((state, number, viewpoint));
        Some(Known(state))
    }
}
