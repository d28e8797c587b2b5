//! Sparse sampling (Kearns, Mansour and Ng, 1999): a fresh tree of sampled futures for every move.
//! Its cost does not depend on the number of states, and is exponential in the depth.

use super::{BoxedSimulator, Plan, Planner, Policy};
use crate::space::{Action, State};
use crate::support::error::Result;
use crate::support::work::Job;

#[derive(Clone, Copy)]
pub struct SparseSampling {
    /// Samples of each action at each node.
    pub width: usize,
    pub depth: usize,
}

/// The most calls to the model that one move can take.
pub fn calls_per_move(actions: usize, width: usize, depth: usize) -> f64 {
    (0..depth).fold(0.0, |below, _| (actions * width) as f64 * (1.0 + below))
}

impl Planner for SparseSampling {
    fn plan(&self, mut model: BoxedSimulator, from: State, steps: usize) -> Job<'static, Result<Plan>> {
        Box::pin(Plan::tried(Tree { shape: *self, model: model.fork() }, model, from, steps))
    }
}

struct Tree {
    shape: SparseSampling,
    model: BoxedSimulator,
}

impl Tree {
    /// An action's mean total reward. Nothing counts beyond `depth` moves, except the rest of a stay in z.
    async fn q_value(&mut self, state: State, action: Action, steps_left: usize, depth: usize) -> f64 {
        let draws = self.model.draws(self.shape.width);
        let mut sum = 0.0;
        for _ in 0..draws {
            sum += match self.model.sample(state, action) {
                None => self.model.absorbing_reward() * steps_left as f64,
                Some(outcome) if depth == 1 || steps_left == 1 => outcome.reward,
                Some(outcome) => outcome.reward + Box::pin(self.best(outcome.next, steps_left - 1, depth - 1)).await.0,
            };
        }
        sum / draws as f64
    }

    /// Ties are broken by a hash of the state and the time. The agent then still moves about when the tree sees no
    /// reward, and the policy stays deterministic in a deterministic model, so its value can be exact.
    async fn best(&mut self, state: State, steps_left: usize, depth: usize) -> (f64, Action) {
        let actions = self.model.space().actions();
        let [x, y, ..] = state.key();
        let first = xxhash_rust::xxh64::xxh64(&(x ^ (y << 29)).to_le_bytes(), steps_left as u64) % actions as u64;
        let mut best = (f64::MIN, 0);
        for action in (0..actions).map(|turn| (first as usize + turn) % actions) {
            let q_value = self.q_value(state, action, steps_left, depth).await;
            best = if q_value > best.0 + 1e-12 { (q_value, action) } else { best };
        }
        self.model.meter().spend(5).await;
        best
    }
}

impl Policy for Tree {
    fn act(&mut self, state: State, steps_left: usize) -> Job<'_, Result<Action>> {
        Box::pin(async move { Ok(self.best(state, steps_left, self.shape.depth).await.1) })
    }
}
