//! The search planner. It searches over real states, so that in a deterministic model a plan comes out exactly.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::search_tree::{Limits, Path, SearchTree, TABLE};
use super::{BoxedSimulator, Plan, Planner, Policy};
use crate::space::{Action, Bin, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account, MEMORY_BUDGET};
use crate::support::work::Job;

const EXACT_NODES: usize = 1_500_000;

/// A path with more reward may revisit any bin at any step. Only the best such revisits are expanded: this many, shared
/// among the steps.
const MAX_REVISITS: usize = 60_000;

/// A tree of more bytes than this is not kept, so that it leaves room for other plans.
const LARGEST_KEPT: u64 = MEMORY_BUDGET / 8;

pub struct Search {
    /// How many bins lie along one move's length.
    bins: f64,
    /// The tree of the longest plan, which begins an episode. The next episode's can grow from it.
    kept: Rc<RefCell<Option<SearchTree>>>,
}

impl Search {
    pub fn new(bins: f64) -> Self {
        Self { bins, kept: Rc::default() }
    }
}

impl Planner for Search {
    fn plan(&self, model: BoxedSimulator, from: State, steps: usize) -> Job<'static, Result<Plan>> {
        let memory = model.meter().memory.account(TABLE);
        let may_reuse = model.extends_earlier_models();
        let mut policy = SearchPolicy { bins: self.bins, model, decided: FxHashMap::default(), memory };
        let kept = self.kept.clone();
        Box::pin(async move {
            let earlier = kept.borrow_mut().take_if(|tree| tree.steps <= steps);
            let mut tree = earlier
                .filter(|tree| may_reuse && tree.steps == steps && tree.root() == from)
                .unwrap_or_else(|| policy.new_tree(from, steps));
            let path = policy.extend(&mut tree).await?;
            if may_reuse && tree.bytes() <= LARGEST_KEPT {
                kept.borrow_mut().get_or_insert(tree);
            }
            let route = path.moves.iter().map(|&(state, _)| state).collect();
            Ok(Plan { value: path.total / steps as f64, route, policy: Box::new(policy) })
        })
    }
}

/// Follows its paths, and searches again from any state that is on none of them.
struct SearchPolicy {
    bins: f64,
    model: BoxedSimulator,
    decided: FxHashMap<(Bin, usize), Action>,
    memory: Account,
}

impl SearchPolicy {
    fn new_tree(&self, from: State, steps: usize) -> SearchTree {
        let width = self.model.space().stride / self.bins;
        let limits = Limits { bin: Some(width), revisits_per_step: (MAX_REVISITS / steps).max(8), nodes: usize::MAX };
        SearchTree::new(from, steps, limits, &self.model.meter().memory)
    }

    /// Finds the tree's best path, and records its actions in `decided`.
    async fn extend(&mut self, tree: &mut SearchTree) -> Result<Path> {
        let steps = tree.steps;
        let path = tree.best_path(&mut self.model).await?;
        self.memory.reserve(memory::map(self.decided.len() + steps, 48))?;
        let mut next = None;
        for step in 0..steps {
            // Past the path's end nothing more can be earned. Recording action 0 there saves another search.
            let Some((state, action)) = path.moves.get(step).copied().or(next.map(|state| (state, 0))) else { break };
            self.decided.insert((state.key(), steps - step), action);
            if step + 1 >= path.moves.len() {
                next = self.model.sample(state, action).map(|outcome| outcome.next);
            }
        }
        Ok(path)
    }
}

impl Policy for SearchPolicy {
    fn act(&mut self, state: State, steps_left: usize) -> Job<'_, Result<Action>> {
        Box::pin(async move {
            match self.decided.get(&(state.key(), steps_left)) {
                Some(&action) => Ok(action),
                None => Ok(self.extend(&mut self.new_tree(state, steps_left)).await?.moves[0].1),
            }
        })
    }
}

/// A deterministic model's best total, and whether that is exact rather than an upper bound.
pub async fn exact_optimum(model: &mut BoxedSimulator, from: State, steps: usize) -> Result<(f64, bool)> {
    let limits = Limits { bin: None, revisits_per_step: usize::MAX, nodes: EXACT_NODES };
    let path = SearchTree::new(from, steps, limits, &model.meter().memory).best_path(model).await?;
    Ok((path.unfinished.unwrap_or(path.total), path.unfinished.is_none()))
}
