//! Best-first search over real states, so that in a deterministic model a plan comes out exactly.
//!
//! A step costs the reward that it falls short of 1, which makes this Dijkstra's search. An arrival
//! in a bin is dropped if another got there no later with no less reward.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bin_numbers::BinNumbers;
use super::{BoxedSimulator, Plan, Planner, Policy};
use crate::space::{Action, Bin, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account, Table};
use crate::support::queue::CostQueue;
use crate::support::work::Job;

const SLACK: f64 = 1e-12;

const TABLE: Table = Table { name: "the search planner's tree", remedy: "fewer bins per move, or a longer step" };

const EXACT_NODES: usize = 1_500_000;

/// Paths that have been paid can come back to every bin at every step. Only the best of them go on,
/// this many over all steps.
const RETURNS: usize = 60_000;

#[derive(Clone, Copy)]
pub struct Search {
    /// Bins along one move.
    pub bins: f64,
}

impl Planner for Search {
    fn plan(&self, model: BoxedSimulator, from: State, steps: usize) -> Job<'static, Result<Plan>> {
        let memory = model.meter().memory.account(TABLE);
        let mut policy = SearchPolicy { search: *self, model, decided: FxHashMap::default(), memory };
        Box::pin(async move {
            let path = policy.extend(from, steps).await?;
            let route = path.moves.iter().map(|&(state, _)| state).collect();
            Ok(Plan { value: path.total / steps as f64, route, policy: Box::new(policy) })
        })
    }
}

/// Follows its paths, and searches again from any state that is on none of them.
struct SearchPolicy {
    search: Search,
    model: BoxedSimulator,
    decided: FxHashMap<(Bin, usize), Action>,
    memory: Account,
}

impl SearchPolicy {
    async fn extend(&mut self, from: State, steps: usize) -> Result<Path> {
        let width = self.model.space().stride / self.search.bins;
        let limits = Limits { bin: Some(width), returns_per_step: (RETURNS / steps).max(8), nodes: usize::MAX };
        let path = best_path(&mut self.model, from, steps, limits).await?;
        self.memory.reserve(memory::map(self.decided.len() + steps, 48))?;
        let mut next = None;
        for step in 0..steps {
            // Past the path's end nothing more can be earned, so any action spares another search.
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
                None => Ok(self.extend(state, steps_left).await?.moves[0].1),
            }
        })
    }
}

struct Path {
    /// Never empty. It ends early at z, or where nothing more can be earned.
    moves: Vec<(State, Action)>,
    total: f64,
    /// If the search ran out of nodes: the most that a path which it did not try could earn.
    unfinished: Option<f64>,
}

#[derive(Clone, Copy)]
struct Limits {
    /// The width of a bin. `None` merges only equal states.
    bin: Option<f64>,
    returns_per_step: usize,
    nodes: usize,
}

/// A deterministic model's best total, and whether that is exact rather than an upper bound.
pub async fn exact_optimum(model: &mut BoxedSimulator, from: State, steps: usize) -> Result<(f64, bool)> {
    let path =
        best_path(model, from, steps, Limits { bin: None, returns_per_step: usize::MAX, nodes: EXACT_NODES }).await?;
    Ok((path.unfinished.unwrap_or(path.total), path.unfinished.is_none()))
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    step: usize,
    total: f64,
    parent: usize,
    /// The action that led here.
    action: Action,
    /// Its bin's number.
    bin: u32,
    /// Whether it was the first in its bin.
    pioneer: bool,
}

/// The arrivals in one bin that no other beats, as (step, total), both rising.
#[derive(Default)]
struct Arrivals(SmallVec<[(usize, f64); 1]>);

impl Arrivals {
    #[inline]
    fn best_by(&self, step: usize) -> f64 {
        self.0.iter().rfind(|arrival| arrival.0 <= step).map_or(f64::MIN, |arrival| arrival.1)
    }

    /// Whether an arrival is better than those that came no later.
    #[inline]
    fn admits(&self, step: usize, total: f64) -> bool {
        total > self.best_by(step) + SLACK
    }

    fn add(&mut self, step: usize, total: f64) {
        let first = self.0.iter().rposition(|arrival| arrival.0 < step).map_or(0, |earlier| earlier + 1);
        let beaten = self.0[first..].iter().take_while(|arrival| arrival.1 <= total).count();
        if beaten == 0 {
            self.0.insert(first, (step, total));
        } else {
            self.0[first] = (step, total);
            self.0.drain(first + 1..first + beaten);
        }
    }
}

async fn best_path(model: &mut BoxedSimulator, from: State, steps: usize, limits: Limits) -> Result<Path> {
    let account = model.meter().memory.account(TABLE);
    let bin = |state: State| limits.bin.map_or_else(|| state.key(), |width| state.bin(width));
    let returns_per_step = limits.returns_per_step;
    let (actions, absorbing_reward) = (model.space().actions(), model.absorbing_reward());
    let twice_round: Vec<_> = (0..actions).chain(0..actions).collect();
    let mut unfinished = None;
    let mut nodes = vec![Node { state: from, step: 0, total: 0.0, parent: 0, action: 0, bin: 0, pioneer: true }];
    let mut numbers = BinNumbers::new(limits.bin.is_some());
    let mut bins = vec![Arrivals::default()];
    bins[numbers.of(bin(from)) as usize].add(0, 0.0);
    let mut returns = vec![0; steps + 1];
    let mut queue = CostQueue::default();
    queue.push(0.0, 0);
    // The best total so far, with the node and action that complete it.
    let mut best = (f64::MIN, 0, 0);
    // Of the node in hand: each action's outcome, and the number of the bin that it leads to.
    let (mut outcomes, mut landings) = (Vec::new(), Vec::new());

    while let Some((cost, index)) = queue.pop() {
        let node = nodes[index];
        if steps as f64 - cost <= best.0 + SLACK {
            break;
        }
        let beaten = bins[node.bin as usize].best_by(node.step) > node.total;
        if beaten || (!node.pioneer && returns[node.step] == returns_per_step) {
            continue;
        }
        returns[node.step] += usize::from(!node.pioneer);
        // Starting with the last action makes ties fall toward straight lines.
        let in_turn = &twice_round[node.action..][..actions];
        model.sample_each(node.state, in_turn, &mut outcomes);
        let step = node.step + 1;
        // A pass of its own hardly branches, so the processor works on several bins at once.
        landings.clear();
        landings
            .extend(outcomes.iter().map(|to| to.as_ref().filter(|_| step < steps).map(|to| numbers.of(bin(to.next)))));
        let in_z = absorbing_reward * (steps - node.step) as f64;
        for ((&action, outcome), landing) in in_turn.iter().zip(&outcomes).zip(&landings) {
            let total = node.total + outcome.as_ref().map_or(in_z, |outcome| outcome.reward);
            if total > best.0 + SLACK {
                best = (total, index, action);
            }
            let (Some(outcome), &Some(number)) = (outcome, landing) else { continue };
            let pioneer = number as usize == bins.len();
            if pioneer {
                bins.push(Arrivals::default());
            }
            if (pioneer || returns[step] < returns_per_step) && bins[number as usize].admits(step, total) {
                bins[number as usize].add(step, total);
                queue.push((step as f64 - total).max(0.0), nodes.len());
                nodes.push(Node { state: outcome.next, step, total, parent: index, action, bin: number, pioneer });
            }
        }
        if nodes.len() > limits.nodes {
            unfinished = Some(steps as f64 - cost);
            break;
        }
        // A node has a place in the queue too.
        let arrivals = numbers.bytes() + memory::list(bins.len(), 32) + 48 * (nodes.len() - bins.len()) as u64;
        account.reserve(memory::list(nodes.len() + actions, 72 + 16) + arrivals)?;
        model.meter().spend(10).await;
    }

    let (total, mut index, action) = best;
    let mut moves = vec![(nodes[index].state, action)];
    while index > 0 {
        moves.push((nodes[nodes[index].parent].state, nodes[index].action));
        index = nodes[index].parent;
    }
    moves.reverse();
    Ok(Path { moves, total, unfinished })
}
