//! Conservative policy iteration (Kakade and Langford, 2002).
//!
//! Each round runs the policy from restart states, regresses its values on what those runs earned,
//! and moves the policy only part of the way to the one that is greedy for the regression.

use super::lookahead::{Solver, Values};
use super::{BoxedSimulator, Lattice};
use crate::space::Action;
use crate::support::error::Result;

/// A run is cut after this many steps, and the last regression stands in for the rest.
const RUN_LENGTH: usize = 4;

#[derive(Clone, Copy)]
pub struct ConservativeIteration {
    /// How many restart states lie along one move's length. Their bins are also the regression's features.
    pub points: f64,
    /// Samples of each move, for the greedy policy.
    pub draws: usize,
    pub iterations: usize,
    /// The greedy policy's share in each mixture.
    pub mixing: f32,
}

impl Solver for ConservativeIteration {
    fn lattice(self, model: &BoxedSimulator) -> Lattice {
        Lattice::new(model, self.points, self.draws)
    }

    async fn solve(self, lattice: &Lattice, model: &mut BoxedSimulator, steps: usize) -> Result<Values> {
        // The method needs an infinite discounted sum. This discount gives it about the same effective horizon.
        let discount = 1.0 - 1.0 / (steps + 1) as f32;
        let in_z = model.absorbing_reward() as f32 / (1.0 - discount);
        let actions = model.space().actions();
        lattice.check_memory(actions + 16)?;
        let policy = vec![vec![1.0 / actions as f32; actions]; lattice.connected()];
        let mut round = Round { lattice, policy, values: vec![0.0; lattice.connected()], discount, in_z };
        for _ in 0..self.iterations {
            round.regress(model).await;
            round.improve(self.mixing, model).await;
        }
        Ok(Values { totals: vec![round.values], discount })
    }
}

struct Round<'a> {
    lattice: &'a Lattice,
    /// The mixture: each action's chance at each restart state.
    policy: Vec<Vec<f32>>,
    values: Vec<f32>,
    discount: f32,
    in_z: f32,
}

impl Round<'_> {
    /// Least squares with one indicator feature per bin, which is each bin's mean return.
    async fn regress(&mut self, model: &mut BoxedSimulator) {
        let mut sums = vec![(0.0, 0.0); self.policy.len()];
        for restart in 0..self.policy.len() {
            let (visits, mut earned) = self.run_from(restart, model);
            for (point, reward) in visits.into_iter().rev() {
                earned = reward.map_or(self.in_z, |reward| reward + self.discount * earned);
                sums[point] = (sums[point].0 + earned, sums[point].1 + 1.0);
            }
            model.meter().spend(10 * RUN_LENGTH).await;
        }
        self.values.iter_mut().zip(sums).for_each(|(value, (sum, count))| *value = sum / count);
    }

    /// Runs the policy. Returns the bins visited, each with its reward or `None` for a move to z. Also returns the
    /// value of the rest of the run, from the last regression.
    fn run_from(&self, restart: usize, model: &mut BoxedSimulator) -> (Vec<(usize, Option<f32>)>, f32) {
        let mut visits = Vec::new();
        let mut state = self.lattice.state(restart);
        let mut point = restart;
        for _ in 0..RUN_LENGTH {
            let action = draw(&self.policy[point], model.random().uniform() as f32);
            let outcome = model.sample(state, action);
            visits.push((point, outcome.map(|outcome| outcome.reward as f32)));
            let Some(outcome) = outcome else { return (visits, 0.0) };
            let next = self.lattice.find(outcome.next, model).filter(|&next| next < self.policy.len());
            (state, point) = next.map_or((state, point), |next| (outcome.next, next));
        }
        (visits, self.values[point])
    }

    /// π ← (1 − mixing)·π + mixing·greedy, wherever the greedy action has an advantage.
    async fn improve(&mut self, mixing: f32, model: &BoxedSimulator) {
        for (point, chances) in self.policy.iter_mut().enumerate() {
            let q_value = |action| self.lattice.q_value(point, action, &self.values, self.in_z, self.discount);
            let q: Vec<_> = (0..chances.len()).map(q_value).collect();
            let greedy = (0..q.len()).fold(0, |best, action| if q[action] > q[best] { action } else { best });
            if q.iter().any(|&other| other < q[greedy]) {
                chances.iter_mut().for_each(|chance| *chance *= 1.0 - mixing);
                chances[greedy] += mixing;
            }
            model.meter().spend(q.len() * self.lattice.draws).await;
        }
    }
}

fn draw(chances: &[f32], mut uniform: f32) -> Action {
    let passes = |chance: &f32| {
        uniform -= chance;
        uniform < 0.0
    };
    chances.iter().position(passes).unwrap_or(chances.len() - 1)
}
