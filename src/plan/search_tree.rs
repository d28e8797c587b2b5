//! The tree of a best-first search over real states.
//!
//! A step costs 1 minus its reward, which makes this Dijkstra's search. A node is dropped if another reached the same
//! bin no later and with no less reward.

use smallvec::SmallVec;

use super::BoxedSimulator;
use super::bin_numbers::BinNumbers;
use crate::space::{Action, Bin, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account, Budget, Purpose};
use crate::support::queue::CostQueue;

const SLACK: f64 = 1e-12;

pub const TABLE: Purpose =
    Purpose { name: "the search planner's tree", remedy: "fewer bins per move, or a longer step" };

pub struct Path {
    /// Never empty. It ends early at z, or where nothing more can be earned.
    pub moves: Vec<(State, Action)>,
    pub total: f64,
    /// If the search ran out of nodes: the most that a path which it did not try could earn.
    pub unfinished: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Limits {
    /// The width of a bin. `None` merges only equal states.
    pub bin: Option<f64>,
    pub revisits_per_step: usize,
    pub nodes: usize,
}

impl Limits {
    #[inline(always)]
    fn bin_of(&self, state: State) -> Bin {
        self.bin.map_or_else(|| state.key(), |width| state.bin(width))
    }
}

#[derive(Clone, Copy)]
struct Node {
    state: State,
    step: u32,
    total: f64,
    parent: u32,
    /// The action that led here.
    action: u32,
    /// Its bin's number.
    bin: u32,
    is_first_in_bin: bool,
}

/// The Pareto front of the arrivals in one bin, as (step, total). Both rise along the list. Few bins have more than three.
#[derive(Default)]
struct Arrivals(SmallVec<[(u32, f64); 3]>);

impl Arrivals {
    /// How many came no later than this step, and the best of their totals.
    #[inline(always)]
    fn by(&self, step: u32) -> (usize, f64) {
        let count = self.0.iter().rposition(|arrival| arrival.0 <= step).map_or(0, |last| last + 1);
        (count, self.0[..count].last().map_or(f64::MIN, |arrival| arrival.1))
    }

    /// Adds an arrival if it is better than those that came no later, and drops those that it beats.
    #[inline(always)]
    fn admit(&mut self, step: u32, total: f64) -> bool {
        let (count, best) = self.by(step);
        if total <= best + SLACK {
            return false;
        }
        let first = count - usize::from(count > 0 && self.0[count - 1].0 == step);
        let beaten = self.0[first..].iter().take_while(|arrival| arrival.1 <= total).count();
        if beaten == 0 {
            self.0.insert(first, (step, total));
        } else {
            self.0[first] = (step, total);
            self.0.drain(first + 1..first + beaten);
        }
        true
    }
}

/// A path's total, with the node and the action that complete it.
type Ending = (f64, usize, Action);

pub struct SearchTree {
    pub steps: usize,
    limits: Limits,
    nodes: Vec<Node>,
    numbers: BinNumbers,
    bins: Vec<Arrivals>,
    /// By step, how many nodes were expanded that were not the first in their bins.
    revisits: Vec<usize>,
    queue: CostQueue,
    best: Ending,
    memory: Account,
}

impl SearchTree {
    pub fn new(from: State, steps: usize, limits: Limits, budget: &Budget) -> Self {
        let mut numbers = BinNumbers::new(limits.bin.is_some());
        let mut bins = vec![Arrivals::default()];
        bins[numbers.of(limits.bin_of(from)) as usize].admit(0, 0.0);
        let mut queue = CostQueue::default();
        queue.push(0.0, 0);
        Self {
            steps,
            limits,
            nodes: vec![Node { state: from, step: 0, total: 0.0, parent: 0, action: 0, bin: 0, is_first_in_bin: true }],
            numbers,
            bins,
            revisits: vec![0; steps + 1],
            queue,
            best: (f64::MIN, 0, 0),
            memory: budget.account(TABLE),
        }
    }

    pub fn root(&self) -> State {
        self.nodes[0].state
    }

    pub fn bytes(&self) -> u64 {
        self.memory.bytes()
    }

    /// Grows the tree until it has the best path.
    ///
    /// If z pays 1, the first node that leads there ends the search and stays in the queue. A second call, with a model
    /// that knows more, resumes from that node and finds what a new search would.
    pub async fn best_path(&mut self, model: &mut BoxedSimulator) -> Result<Path> {
        let steps = self.steps;
        let (actions, absorbing_reward) = (model.space().actions(), model.absorbing_reward());
        let twice_round: Vec<_> = (0..actions).chain(0..actions).collect();
        // For the node being expanded: each action's outcome, and the number of the bin that it leads to.
        let (mut outcomes, mut next_bins) = (Vec::new(), Vec::new());

        while let Some((cost, index)) = self.queue.pop() {
            let node = self.nodes[index];
            let step = node.step as usize;
            if steps as f64 - cost <= self.best.0 + SLACK {
                break;
            }
            let beaten = self.bins[node.bin as usize].by(node.step).1 > node.total;
            if beaten || (!node.is_first_in_bin && self.revisits[step] == self.limits.revisits_per_step) {
                continue;
            }
            // Starting with the last action makes ties fall toward straight lines.
            let in_turn = &twice_round[node.action as usize..][..actions];
            model.sample_each(node.state, in_turn, &mut outcomes);
            let in_z = absorbing_reward * (steps - step) as f64;
            if absorbing_reward == 1.0
                && let Some(turn) = outcomes.iter().position(Option::is_none)
            {
                self.queue.push(cost, index);
                return Ok(self.path((node.total + in_z, index, in_turn[turn])));
            }
            self.revisits[step] += usize::from(!node.is_first_in_bin);

            // A separate loop has few branches, so the processor overlaps the look-ups.
            next_bins.clear();
            next_bins.extend(outcomes.iter().map(|outcome| {
                let outcome = outcome.as_ref().filter(|_| step + 1 < steps)?;
                Some(self.numbers.of(self.limits.bin_of(outcome.next)))
            }));
            for ((&action, outcome), next_bin) in in_turn.iter().zip(&outcomes).zip(&next_bins) {
                let total = node.total + outcome.as_ref().map_or(in_z, |outcome| outcome.reward);
                if total > self.best.0 + SLACK {
                    self.best = (total, index, action);
                }
                let (Some(outcome), &Some(bin)) = (outcome, next_bin) else { continue };
                let is_first_in_bin = bin as usize == self.bins.len();
                self.offer(Node {
                    state: outcome.next,
                    step: node.step + 1,
                    total,
                    parent: index as u32,
                    action: action as u32,
                    bin,
                    is_first_in_bin,
                });
            }
            if self.nodes.len() > self.limits.nodes {
                return Ok(Path { unfinished: Some(steps as f64 - cost), ..self.path(self.best) });
            }
            self.reserve(actions)?;
            model.meter().spend(10).await;
        }
        Ok(self.path(self.best))
    }

    /// Adds a node, unless an earlier arrival in its bin is as good.
    #[inline(always)]
    fn offer(&mut self, node: Node) {
        if node.is_first_in_bin {
            self.bins.push(Arrivals::default());
        }
        let arrivals = &mut self.bins[node.bin as usize];
        let has_room = node.is_first_in_bin || self.revisits[node.step as usize] < self.limits.revisits_per_step;
        if has_room && arrivals.admit(node.step, node.total) {
            self.queue.push((f64::from(node.step) - node.total).max(0.0), self.nodes.len());
            self.nodes.push(node);
        }
    }

    #[inline(always)]
    fn reserve(&self, more_nodes: usize) -> Result<()> {
        let (nodes, bins) = (self.nodes.len(), self.bins.len());
        let arrivals =
            self.numbers.bytes() + memory::list(bins, size_of::<Arrivals>() as u64) + 32 * (nodes - bins) as u64;
        // A node has a place in the queue too.
        self.memory.reserve(memory::list(nodes + more_nodes, size_of::<Node>() as u64 + 16) + arrivals)
    }

    fn path(&self, (total, last, action): Ending) -> Path {
        let mut node = self.nodes[last];
        let mut moves = vec![(node.state, action)];
        while node.step > 0 {
            let parent = self.nodes[node.parent as usize];
            moves.push((parent.state, node.action as Action));
            node = parent;
        }
        moves.reverse();
        Path { moves, total, unfinished: None }
    }
}
