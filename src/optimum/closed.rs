//! Dynamic programming, in a world where every move ends in one of a few states.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::space::{Bin, State};
use crate::support::random::Random;
use crate::support::work::Meter;
use crate::world::World;

pub struct ClosedTable {
    world: Arc<dyn World>,
    numbers: FxHashMap<Bin, usize>,
    /// V*, by steps to go and state.
    totals: Vec<Vec<f64>>,
}

impl ClosedTable {
    pub async fn new(world: Arc<dyn World>, states: Vec<State>, horizon: usize, meter: &Meter) -> Self {
        let numbers = states.iter().enumerate().map(|(number, state)| (state.key(), number)).collect();
        let mut table = Self { world, numbers, totals: vec![vec![0.0; states.len()]] };
        let moves: Vec<_> = states.iter().map(|&state| table.moves(state)).collect();
        for steps in 1..horizon {
            table.totals.push(moves.iter().map(|moves| table.best_of(moves, steps)).collect());
            meter.spend(1 + states.len() * moves[0].len() / 8).await;
        }
        table
    }

    /// Each action's reward, and the number of the state that it leads to.
    fn moves(&self, state: State) -> Vec<(f64, usize)> {
        let mut noise = Random::unused();
        let outcomes =
            self.world.space().moves(0).into_iter().map(|action| self.world.transition(state, action, &mut noise));
        let number = |next: State| *self.numbers.get(&next.key()).expect("`Solution::Closed` lists every next state");
        outcomes.map(|outcome| (outcome.reward, number(outcome.next))).collect()
    }

    fn best_of(&self, moves: &[(f64, usize)], steps: usize) -> f64 {
        moves.iter().map(|&(reward, next)| reward + self.totals[steps - 1][next]).fold(0.0, f64::max)
    }

    /// For any state, listed or not, and from 1 step to the horizon.
    pub fn best(&self, state: State, steps: usize) -> f64 {
        let listed = self.numbers.get(&state.key()).zip(self.totals.get(steps));
        listed.map_or_else(|| self.best_of(&self.moves(state), steps), |(&number, totals)| totals[number])
    }
}
