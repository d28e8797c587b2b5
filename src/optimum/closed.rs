//! Dynamic programming, in a world where every move ends in one of a few states.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::space::{Bin, Pair, State};
use crate::support::random::Random;
use crate::support::work::Meter;
use crate::world::World;

/// One action at one state.
struct Effect {
    /// The mean.
    reward: f64,
    /// The chance of each next state, by its number.
    successors: Vec<(f64, usize)>,
}

pub struct ClosedTable {
    world: Arc<dyn World>,
    numbers: FxHashMap<Bin, usize>,
    /// By state and action.
    effects: Vec<Vec<Effect>>,
    /// V*, by steps to go and state.
    totals: Vec<Vec<f64>>,
}

impl ClosedTable {
    pub async fn new(world: Arc<dyn World>, states: Vec<State>, horizon: usize, meter: &Meter) -> Self {
        let numbers = states.iter().enumerate().map(|(number, state)| (state.key(), number)).collect();
        let mut table = Self { world, numbers, effects: Vec::new(), totals: vec![vec![0.0; states.len()]] };
        table.effects = states.iter().map(|&state| table.effects_at(state)).collect();
        let successors: usize = table.effects.iter().flatten().map(|effect| effect.successors.len()).sum();
        for steps in 1..=horizon {
            table.totals.push(table.effects.iter().map(|effects| table.best_of(effects, steps)).collect());
            meter.spend(1 + successors / 8).await;
        }
        table
    }

    /// A coordinate that lies halfway between two keys can round to either, so a near miss counts too.
    fn number_of(&self, state: State) -> usize {
        let near_miss =
            || self.numbers.iter().filter(|(key, _)| State::of_key(**key).gap(state) < 1e-6).map(|near| near.1).min();
        *self.numbers.get(&state.key()).or_else(near_miss).expect("`Solution::Closed` lists every next state")
    }

    fn effects_at(&self, state: State) -> Vec<Effect> {
        let effect = |action| {
            let outcomes = self
                .world
                .outcomes(state, action)
                .unwrap_or_else(|| vec![(1.0, self.world.transition(state, action, &mut Random::unused()))]);
            Effect {
                reward: outcomes.iter().map(|(chance, outcome)| chance * outcome.reward).sum(),
                successors: outcomes.iter().map(|(chance, outcome)| (*chance, self.number_of(outcome.next))).collect(),
            }
        };
        self.world.space().moves(0).into_iter().map(effect).collect()
    }

    fn value_of(&self, effect: &Effect, steps: usize) -> f64 {
        let later = &self.totals[steps - 1];
        effect.reward + effect.successors.iter().map(|&(chance, next)| chance * later[next]).sum::<f64>()
    }

    fn best_of(&self, effects: &[Effect], steps: usize) -> f64 {
        effects.iter().map(|effect| self.value_of(effect, steps)).fold(f64::MIN, f64::max)
    }

    /// For any state whose moves end in listed ones, and from 1 step to the horizon.
    pub fn best(&self, state: State, steps: usize) -> f64 {
        match self.numbers.get(&state.key()) {
            Some(&number) => self.totals[steps][number],
            None => self.best_of(&self.effects_at(state), steps),
        }
    }

    /// For the same states and steps.
    pub fn q_value(&self, Pair { state, action }: Pair, steps: usize) -> f64 {
        match self.numbers.get(&state.key()) {
            Some(&number) => self.value_of(&self.effects[number][action.index()], steps),
            None => self.value_of(&self.effects_at(state)[action.index()], steps),
        }
    }
}
