//! Beam search for the best path in a deterministic world, with branch and bound. Any path that it finds is a lower
//! bound on V*, and the states that it drops give an upper bound.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::values::SETTINGS;
use crate::space::{Bin, Move, Space, State};
use crate::support::branchless::push_if;
use crate::support::cores;
use crate::support::work::Meter;

const SLACK: f64 = 1e-12;
/// If expanding one state costs more than this, in the units of [`SearchProblem::ticks`], the budget is cut to match.
const USUAL_TICKS: usize = 96;

/// How many moves each core tries before the work may pause: with one core, and with several.
const BATCH: [usize; 2] = [512, 32_768];

/// How many nodes are expanded together.
const PARENTS_AT_ONCE: usize = 16;

/// A deterministic world, with a bound on what can still be earned.
pub trait SearchProblem: Sync {
    fn space(&self) -> &Space;
    /// The first state, what is earned there without a move, and how many moves follow.
    fn opening(&self, horizon: usize) -> (State, f64, usize);
    fn advance(&self, state: State, action: Move) -> (f64, State);
    /// An upper bound on what this many more moves can earn.
    fn after(&self, state: State, moves: usize) -> f64;

    /// The relative cost of computing one move.
    fn ticks(&self) -> usize {
        1
    }
}

#[derive(Clone, Copy)]
pub struct Beam {
    /// How many bins lie along one move's length. States in one bin are merged. `None` merges only equal states.
    bins: Option<f64>,
    /// The most states kept at one step, and over all steps.
    width: usize,
    budget: usize,
}

pub struct Found {
    /// The best return that was found, and its path.
    pub value: f64,
    pub path: Vec<State>,
    /// No path earns more than this, unless it earns no more than the search's floor.
    pub upper: f64,
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    total: f64,
    /// The total so far, plus an upper bound on what can follow.
    upper_bound: f64,
    /// Its index in the tree of kept nodes. Until it is kept, this is its parent's index.
    index: u32,
    action: u8,
}

impl Beam {
    pub const EXACT: Self = Self { bins: None, width: 200_000, budget: 1_500_000 };

    /// A cheap beam that merges only equal states. It often finds a good path, which lets the wider beams prune more.
    pub const NARROW_UNMERGED: Self = Self { bins: None, width: 256, budget: 200_000 };

    pub fn narrow(horizon: usize) -> Self {
        Self { bins: Some(4.0), width: 16, budget: 16 * horizon }
    }

    pub fn wide(horizon: usize) -> Self {
        Self { bins: Some(10.0), width: 600, budget: 200_000.max(32 * horizon) }
    }

    pub fn merges_near_states(self) -> bool {
        self.bins.is_some()
    }

    /// Looks for a path that earns more than `floor`.
    pub async fn search(self, problem: &impl SearchProblem, horizon: usize, floor: f64, meter: &Meter) -> Found {
        let stride = problem.space().stride;
        let actions = problem.space().moves(SETTINGS);
        let budget = self.budget / (actions.len() * problem.ticks()).div_ceil(USUAL_TICKS);
        let key = |state: State| self.bins.map_or_else(|| state.key(), |bins| state.bin(stride / bins));
        let batch = (BATCH[usize::from(cores::count() > 1)] * cores::count()).div_ceil(actions.len());
        let (start, total, moves) = problem.opening(horizon);
        let root = Node { state: start, total, upper_bound: total + problem.after(start, moves), index: 0, action: 0 };
        let mut layer = vec![root];
        let mut best = root;
        let mut dropped = 0.0_f64;
        // Each kept state's parent and action.
        let mut tree = vec![(0_u32, 0_u8)];
        // Rewards are never negative, so coming back to a state later with no more reward is no use.
        let mut earlier = FxHashMap::<Bin, f64>::default();

        for steps_left in (0..moves).rev() {
            let mut next = Vec::<Node>::new();
            let mut places = FxHashMap::<Bin, usize>::with_capacity_and_hasher(2 * layer.len(), Default::default());
            let children_of = |parents: &[Node]| {
                let mut children = Vec::new();
                for parents in parents.chunks(PARENTS_AT_ONCE) {
                    let expanded = expand(problem, parents, &actions, key);
                    prune(expanded, &earlier, floor, |state| problem.after(state, steps_left), &mut children);
                }
                children
            };
            for parents in layer.chunks(batch) {
                for &(key, child) in cores::in_parts(parents, children_of).iter().flatten() {
                    match places.entry(key) {
                        Entry::Occupied(place) if child.total > next[*place.get()].total => next[*place.get()] = child,
                        Entry::Occupied(_) => {}
                        Entry::Vacant(place) => {
                            place.insert(next.len());
                            next.push(child);
                        }
                    }
                }
                meter.spend((10 + 2 * problem.ticks()) * actions.len() * parents.len()).await;
            }
            // A step may use about four times its even share of the remaining budget, since most steps need far less.
            let share = 4 * budget.saturating_sub(tree.len()) / (steps_left + 4);
            let width = share.min(self.width * 8 / actions.len().max(8)).max(4);
            if next.len() > width {
                // Stable, so that ties fall the same way on every platform.
                next.sort_by(|a, b| b.upper_bound.total_cmp(&a.upper_bound));
                dropped = dropped.max(next[width].upper_bound);
                next.truncate(width);
            }
            for node in &mut next {
                tree.push((node.index, node.action));
                node.index = tree.len() as u32 - 1;
                earlier.insert(key(node.state), node.total);
                best = if node.total >= best.total { *node } else { best };
                meter.spend(6).await;
            }
            layer = next;
        }
        let upper = if self.merges_near_states() { root.upper_bound } else { dropped.max(best.total) };
        let path = actions_to(&tree, best.index).into_iter().scan(start, |state, action| {
            *state = problem.advance(*state, actions[usize::from(action)]).1;
            Some(*state)
        });
        Found { value: best.total, path: [start].into_iter().chain(path).collect(), upper }
    }
}

/// Each node's children, with their bins. Their upper bounds are left as NaN.
fn expand(
    problem: &impl SearchProblem,
    parents: &[Node],
    actions: &[Move],
    key: impl Fn(State) -> Bin,
) -> Vec<(Bin, Node)> {
    let mut children = Vec::with_capacity(parents.len() * actions.len());
    for parent in parents {
        children.extend(actions.iter().enumerate().map(|(action, &taken)| {
            let (gain, state) = problem.advance(parent.state, taken);
            (
                key(state),
                Node {
                    state,
                    total: parent.total + gain,
                    upper_bound: f64::NAN,
                    index: parent.index,
                    action: action as u8,
                },
            )
        }));
    }
    children
}

/// Appends to `kept` the children that beat any earlier arrival at their state, and whose upper bound beats `floor`.
/// Each loop has few branches, so the processor works on several children at once.
fn prune(
    mut children: Vec<(Bin, Node)>,
    earlier: &FxHashMap<Bin, f64>,
    floor: f64,
    still_to_earn: impl Fn(State) -> f64,
    kept: &mut Vec<(Bin, Node)>,
) {
    let earlier_total: Vec<_> = children.iter().map(|(key, _)| earlier.get(key).copied()).collect();
    let mut improving = Vec::with_capacity(children.len());
    for (place, earlier_total) in earlier_total.into_iter().enumerate() {
        push_if(&mut improving, earlier_total.unwrap_or(f64::MIN) < children[place].1.total, place);
    }
    for &place in &improving {
        let child = &mut children[place].1;
        child.upper_bound = child.total + still_to_earn(child.state);
    }
    for place in improving {
        push_if(kept, children[place].1.upper_bound > floor + SLACK, children[place]);
    }
}

fn actions_to(tree: &[(u32, u8)], mut index: u32) -> Vec<u8> {
    let mut actions = Vec::new();
    while index > 0 {
        actions.push(tree[index as usize].1);
        index = tree[index as usize].0;
    }
    actions.reverse();
    actions
}
