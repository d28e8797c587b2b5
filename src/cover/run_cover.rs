//! The sets C₁ … Cₘ of the Metric-E³ paper's Exploration Bound, built as the agent moves.

use std::rc::Rc;

use crate::metric::{PairIndex, PairMetric};
use crate::space::{Action, Move, State};
use crate::support::bits::hash_of;
use crate::support::memory::{self, Account, Budget, Purpose};

const TABLE: Purpose = Purpose { name: "the run's cover", remedy: "a larger radius or fewer episodes" };

/// How many covered pairs are remembered.
const RECENT: usize = 256;

#[derive(Clone, Copy)]
pub struct Centre {
    /// The step that added it.
    pub step: usize,
    pub state: State,
    pub action: Action,
    pub set: usize,
}

/// A visited pair joins the first set that has nothing within the radius of it, if there is one.
pub struct RunCover {
    index: PairIndex,
    sets: usize,
    by_pair: bool,
    pub centres: Vec<Centre>,
    /// A direct-mapped cache of pairs that every set covers. Most runs keep coming back to a few pairs.
    covered: Vec<Option<(State, Action)>>,
    memory: Account,
}

impl RunCover {
    /// Without `sets_of_pairs`, there is one set, and it covers states alone.
    pub fn new(
        metric: Rc<PairMetric>,
        radius: f64,
        actions: usize,
        sets_of_pairs: Option<usize>,
        budget: &Budget,
    ) -> Self {
        let index = PairIndex::new(metric, radius, if sets_of_pairs.is_some() { actions } else { 1 });
        Self {
            index,
            sets: sets_of_pairs.unwrap_or(1),
            by_pair: sets_of_pairs.is_some(),
            centres: Vec::new(),
            covered: vec![None; RECENT],
            memory: budget.account(TABLE),
        }
    }

    pub fn visit(&mut self, step: usize, state: State, action: Move) {
        let action = if self.by_pair { action.index() } else { 0 };
        let place = (hash_of(&state.0) as usize).wrapping_add(action) % RECENT;
        if self.covered[place] != Some((state, action)) && !self.joins(step, state, action) {
            self.covered[place] = Some((state, action));
        }
    }

    /// Adds the pair to the first set that does not cover it. Returns false if there is none.
    fn joins(&mut self, step: usize, state: State, action: Action) -> bool {
        // A bit for each set that covers the pair.
        let mut taken = 0_u128;
        for near in self.index.within(state, action, usize::MAX) {
            taken |= 1 << self.centres[near].set;
            if taken.trailing_ones() as usize == self.sets {
                return false;
            }
        }
        self.index.insert(self.centres.len(), state, action);
        self.centres.push(Centre { step, state, action, set: taken.trailing_ones() as usize });
        self.memory.set(self.index.bytes() + memory::list(self.centres.len(), 56));
        true
    }
}
