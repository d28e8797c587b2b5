//! A finite approximation of a model. It keeps one sampled point in each bin, and snaps each move's end to a point.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::BoxedSimulator;
use crate::space::{Action, Bin, State};
use crate::support::error::Result;
use crate::support::memory::{self, Account, Purpose};

const TABLE: Purpose = Purpose { name: "the planner's sampled points", remedy: "fewer points per move" };

/// Marks the move to z.
const ABSORBED: u32 = u32::MAX;

/// A bin gets another point only for a state that a wall separates from the points that it has.
const POINTS_PER_BIN: usize = 3;

#[derive(Clone)]
pub struct Lattice {
    width: f64,
    actions: usize,
    pub draws: usize,
    /// Every action, each as many times as it is drawn.
    pub each_draw: Vec<Action>,
    /// Each point, and its depth: how many moves it is from a point given to [`Self::insert`].
    points: Vec<(State, usize)>,
    bins: FxHashMap<Bin, SmallVec<[u32; POINTS_PER_BIN]>>,
    /// Reward and next point, by point, action and draw, for the points connected so far.
    moves: Vec<(f32, u32)>,
    memory: Account,
}

impl Lattice {
    /// With `points_per_move` bins along a move, and `draws` samples of each move if they can differ.
    pub fn new(model: &BoxedSimulator, points_per_move: f64, draws: usize) -> Self {
        let width = model.space().stride / points_per_move;
        let (actions, draws) = (model.space().actions(), model.draws(draws));
        Self {
            width,
            actions,
            draws,
            each_draw: (0..actions * draws).map(|sample| sample / draws).collect(),
            points: Vec::new(),
            bins: FxHashMap::default(),
            moves: Vec::new(),
            memory: model.meter().memory.account(TABLE),
        }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    pub fn state(&self, point: usize) -> State {
        self.points[point].0
    }

    /// How many points have had their moves sampled. They are the first in the list.
    pub fn connected(&self) -> usize {
        self.moves.len() / (self.actions * self.draws)
    }

    /// The point that represents a state. Unless the bin is full it must be in sight, or value would leak through
    /// walls.
    fn snap(&self, state: State, model: &BoxedSimulator) -> Option<usize> {
        let points = self.bins.get(&state.bin(self.width))?;
        let in_sight = points.iter().find(|&&point| !model.separates(state, self.state(point as usize)));
        in_sight.or(points.get(POINTS_PER_BIN - 1)).map(|&point| point as usize)
    }

    /// As [`Self::snap`], but failing that, the closest point in sight in an adjacent bin.
    pub fn find(&self, state: State, model: &BoxedSimulator) -> Option<usize> {
        self.snap(state, model).or_else(|| {
            let [x, y, z, w] = state.bin(self.width);
            let around = (0..9)
                .filter_map(|bin| self.bins.get(&[x + bin % 3 - 1, y + bin / 3 - 1, z, w]))
                .flatten()
                .map(|&point| point as usize);
            let in_sight = around.filter(|&point| !model.separates(state, self.state(point)));
            in_sight.min_by(|&a, &b| state.gap(self.state(a)).total_cmp(&state.gap(self.state(b))))
        })
    }

    pub fn insert(&mut self, state: State, model: &BoxedSimulator) -> usize {
        self.insert_at_depth(state, 0, model)
    }

    fn insert_at_depth(&mut self, state: State, depth: usize, model: &BoxedSimulator) -> usize {
        self.snap(state, model).unwrap_or_else(|| {
            self.bins.entry(state.bin(self.width)).or_default().push(self.points.len() as u32);
            self.points.push((state, depth));
            self.points.len() - 1
        })
    }

    /// Samples the moves from every point whose depth is below `depth`, and adds the points that they lead to.
    pub async fn connect(&mut self, model: &mut BoxedSimulator, depth: usize) -> Result<()> {
        let mut outcomes = Vec::new();
        while let Some(&(state, out)) = self.points.get(self.connected()).filter(|point| point.1 < depth) {
            model.sample_each(state, &self.each_draw, &mut outcomes);
            for sampled in &outcomes {
                let edge =
                    sampled.as_ref().map(|to| (to.reward as f32, self.insert_at_depth(to.next, out + 1, model) as u32));
                self.moves.push(edge.unwrap_or((0.0, ABSORBED)));
            }
            self.check_memory(1)?;
            model.meter().spend(4 * self.actions * self.draws).await;
        }
        Ok(())
    }

    /// Turns the shallowest moves to z into moves that stay put. Returns false if no move leads to z.
    pub fn close_nearest_exits(&mut self) -> bool {
        let per_point = self.actions * self.draws;
        let Some(first) = self.moves.iter().position(|edge| edge.1 == ABSORBED) else { return false };
        let depth = self.points[first / per_point].1;
        for (index, edge) in self.moves.iter_mut().enumerate().filter(|(_, edge)| edge.1 == ABSORBED) {
            if self.points[index / per_point].1 <= depth {
                edge.1 = (index / per_point) as u32;
            }
        }
        true
    }

    pub fn reaches_z(&self) -> bool {
        self.moves.iter().any(|edge| edge.1 == ABSORBED)
    }

    /// Refuses if the lattice, with this many values for each point, would not fit.
    pub fn check_memory(&self, values_per_point: usize) -> Result<()> {
        let bins = memory::map(self.bins.len(), 56);
        let values = 4 * self.len() as u64 * values_per_point as u64;
        self.memory.reserve(memory::list(self.moves.len(), 8) + memory::list(self.len(), 40) + bins + values)
    }

    /// Q at a connected point, given the values of the connected points and of z. A move to an unconnected point counts
    /// as staying put. Counting it as 0 would keep a policy away from the lattice's edge.
    pub fn q_value(&self, point: usize, action: Action, later: &[f32], in_z: f32, discount: f32) -> f32 {
        let moves = &self.moves[(point * self.actions + action) * self.draws..][..self.draws];
        let q_value = |&(reward, next): &(f32, u32)| match next {
            ABSORBED => in_z,
            _ => reward + discount * later.get(next as usize).unwrap_or(&later[point]),
        };
        moves.iter().map(q_value).sum::<f32>() / self.draws as f32
    }

    /// One round of value iteration: the best total over `steps_left` steps, from that over one fewer.
    pub async fn back_up(&self, later: &[f32], steps_left: usize, model: &BoxedSimulator) -> Vec<f32> {
        const BATCH: usize = 256;
        let in_z = (model.absorbing_reward() * steps_left as f64) as f32;
        let mut totals = vec![0.0; self.connected()];
        for (batch, totals) in totals.chunks_mut(BATCH).enumerate() {
            for (point, total) in (batch * BATCH..).zip(totals.iter_mut()) {
                *total =
                    (0..self.actions).map(|action| self.q_value(point, action, later, in_z, 1.0)).fold(0.0, f32::max);
            }
            model.meter().spend(totals.len() * self.actions * self.draws / 4).await;
        }
        totals
    }
}
