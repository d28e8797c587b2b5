//! A finite stand-in for a known model: sampled points, one per bin, with moves snapped between them.

use rustc_hash::FxHashMap;

use super::KnownModel;
use crate::agent::MEMORY_BUDGET;
use crate::error::{Result, refuse};
use crate::space::{Bin, State};

/// Marks the move to z.
const ABSORBED: u32 = u32::MAX;

/// A bin holds a further point only for states that the metric cuts off from those it has.
const POINTS_PER_BIN: usize = 3;

pub struct Lattice {
    width: f64,
    points: Vec<State>,
    bins: FxHashMap<Bin, Vec<usize>>,
    /// Reward and next point, by point and action.
    moves: Vec<(f32, u32)>,
}

impl Lattice {
    pub fn new(width: f64) -> Self {
        Self { width, points: Vec::new(), bins: FxHashMap::default(), moves: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// The point that stands for a state. Never one out of sight, or value would leak through walls.
    fn snap(&self, state: State, model: &KnownModel) -> Option<usize> {
        let points = self.bins.get(&state.bin(self.width))?;
        let in_sight =
            |&&point: &&usize| model.metric().between_states(state, self.points[point], f64::MAX).is_finite();
        points.iter().find(in_sight).or(points.get(POINTS_PER_BIN - 1)).copied()
    }

    pub fn insert(&mut self, state: State, model: &KnownModel) -> usize {
        self.snap(state, model).unwrap_or_else(|| {
            self.bins.entry(state.bin(self.width)).or_default().push(self.points.len());
            self.points.push(state);
            self.points.len() - 1
        })
    }

    /// Samples the moves from every point, adding the points that they lead to.
    pub async fn connect(&mut self, model: &mut KnownModel) -> Result<()> {
        while let Some(&state) = self.points.get(self.moves.len() / model.actions()) {
            for action in 0..model.actions() {
                let sampled = model.sample(state, action);
                let edge = sampled.map(|outcome| (outcome.reward as f32, self.insert(outcome.next, model) as u32));
                self.moves.push(edge.unwrap_or((0.0, ABSORBED)));
            }
            if self.moves.len() * 16 + self.points.len() * 100 > MEMORY_BUDGET {
                refuse!("Value iteration would outgrow the memory budget. Try a longer step or a smaller maze.");
            }
            model.meter().spend(10).await;
        }
        Ok(())
    }

    /// One round of value iteration: the best total over `steps_left` steps, from that over one fewer.
    pub async fn back_up(&self, later: &[f32], steps_left: usize, model: &KnownModel) -> Vec<f32> {
        let in_z = (model.absorbing_reward() * steps_left as f64) as f32;
        let worth = |&(reward, next): &(f32, u32)| if next == ABSORBED { in_z } else { reward + later[next as usize] };
        let mut totals = Vec::with_capacity(later.len());
        for batch in self.moves.chunks(model.actions() * 1024) {
            totals.extend(batch.chunks(model.actions()).map(|moves| moves.iter().map(worth).fold(0.0, f32::max)));
            model.meter().spend(batch.len() / 4).await;
        }
        totals
    }
}
