//! Forward dynamic programming over the states that can really be reached, within a budget.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::values::SETTINGS;
use crate::space::{Bin, Move, Space, State};
use crate::support::branchless::push_if;
use crate::support::cores;
use crate::support::order::sort_by_number;
use crate::support::work::Meter;

const SLACK: f64 = 1e-12;
/// Where all the moves from one state cost more ticks than this, fewer states are kept.
const USUAL_TICKS: usize = 96;

/// The moves that are tried between two chances to end a slice, on one core and on each of several.
const BATCH: [usize; 2] = [512, 32_768];

/// The nodes whose children are worked out together.
const FAMILY: usize = 16;

/// A deterministic world, with a bound on what can still be earned.
pub trait SearchProblem: Sync {
    fn space(&self) -> &Space;
    /// The first state, what is earned there without a move, and how many moves follow.
    fn opening(&self, horizon: usize) -> (State, f64, usize);
    fn advance(&self, state: State, action: Move) -> (f64, State);
    /// The most that this many more moves can earn.
    fn after(&self, state: State, moves: usize) -> f64;

    /// What one move costs to work out.
    fn ticks(&self) -> usize {
        1
    }
}

#[derive(Clone, Copy)]
pub struct Beam {
    /// States this many to a move's length are merged. `None` merges only equal states.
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
    /// The total, and the most that can follow.
    promise: f64,
    /// Its place in the trail, or its parent's while it is only a candidate.
    link: u32,
    action: u8,
}

impl Beam {
    pub const EXACT: Self = Self { bins: None, width: 200_000, budget: 1_500_000 };

    /// It often finds a better path than the beams that merge states, and so spares the wider ones much work.
    pub const SCOUT: Self = Self { bins: None, width: 256, budget: 200_000 };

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
        let root = Node { state: start, total, promise: total + problem.after(start, moves), link: 0, action: 0 };
        let mut layer = vec![root];
        let mut best = root;
        let mut dropped = 0.0_f64;
        // Each kept state's parent and action.
        let mut trail = vec![(0_u32, 0_u8)];
        // Rewards are never negative, so coming back to a state later with no more reward is no use.
        let mut earlier = FxHashMap::<Bin, f64>::default();

        for steps_left in (0..moves).rev() {
            let mut next = Vec::<Node>::new();
            let mut places = FxHashMap::<Bin, usize>::with_capacity_and_hasher(2 * layer.len(), Default::default());
            let children_of = |parents: &[Node]| {
                let mut children = Vec::new();
                for parents in parents.chunks(FAMILY) {
                    let family = reached(problem, parents, &actions, key);
                    keep_promising(family, &earlier, floor, |state| problem.after(state, steps_left), &mut children);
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
            // Up to four even shares of what is left, since most steps need far less than one.
            let share = 4 * budget.saturating_sub(trail.len()) / (steps_left + 4);
            let width = share.min(self.width * 8 / actions.len().max(8)).max(4);
            if next.len() > width {
                // Stable, so that ties fall the same way on every platform.
                sort_by_number(&mut next, |node| -node.promise);
                dropped = dropped.max(next[width].promise);
                next.truncate(width);
            }
            for node in &mut next {
                trail.push((node.link, node.action));
                node.link = trail.len() as u32 - 1;
                earlier.insert(key(node.state), node.total);
                best = if node.total >= best.total { *node } else { best };
                meter.spend(6).await;
            }
            layer = next;
        }
        let upper = if self.merges_near_states() { root.promise } else { dropped.max(best.total) };
        let path = actions_to(&trail, best.link).into_iter().scan(start, |state, action| {
            *state = problem.advance(*state, actions[usize::from(action)]).1;
            Some(*state)
        });
        Found { value: best.total, path: [start].into_iter().chain(path).collect(), upper }
    }
}

/// Where each action leads from each of these nodes. The promises are left to be worked out.
fn reached(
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
                Node { state, total: parent.total + gain, promise: f64::NAN, link: parent.link, action: action as u8 },
            )
        }));
    }
    children
}

/// Keeps the children that beat any earlier arrival at their state and may yet beat `floor`, with their promises.
/// Each pass hardly branches, so the processor works on several children at once.
fn keep_promising(
    mut family: Vec<(Bin, Node)>,
    earlier: &FxHashMap<Bin, f64>,
    floor: f64,
    still_to_earn: impl Fn(State) -> f64,
    kept: &mut Vec<(Bin, Node)>,
) {
    let had: Vec<_> = family.iter().map(|(key, _)| earlier.get(key).copied()).collect();
    let mut improving = Vec::with_capacity(family.len());
    for (place, had) in had.into_iter().enumerate() {
        push_if(&mut improving, had.unwrap_or(f64::MIN) < family[place].1.total, place);
    }
    for &place in &improving {
        let child = &mut family[place].1;
        child.promise = child.total + still_to_earn(child.state);
    }
    for place in improving {
        push_if(kept, family[place].1.promise > floor + SLACK, family[place]);
    }
}

fn actions_to(trail: &[(u32, u8)], mut link: u32) -> Vec<u8> {
    let mut actions = Vec::new();
    while link > 0 {
        actions.push(trail[link as usize].1);
        link = trail[link as usize].0;
    }
    actions.reverse();
    actions
}
