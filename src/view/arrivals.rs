//! In a graph such as DeepSea's, each state is reached at just one step. Its Q at any other step means nothing.

use rustc_hash::FxHashMap;

use crate::agent::{ResumableAgent, Shape};
use crate::space::{Move, State};
use crate::support::error::Result;
use crate::support::random::Random;
use crate::world::World;

/// For each state, the step at which the agent acts there, if it ever does. `None` if a state has two such steps.
pub fn steps_of_arrival(world: &dyn World, states: &[State], horizon: usize) -> Option<Vec<Option<usize>>> {
    if world.moves_by_chance() {
        return None;
    }
    let places: FxHashMap<_, _> = states.iter().enumerate().map(|(place, state)| (state.key(), place)).collect();
    let moves = world.space().moves(0);
    let mut steps = vec![None; states.len()];
    let mut reached = vec![world.start()];
    for step in 0..horizon {
        let mut next = Vec::new();
        for state in reached {
            match steps[*places.get(&state.key())?].replace(step) {
                Some(earlier) if earlier < step => return None,
                Some(_) => continue,
                None => {}
            }
            let landings = moves.iter().map(|&action| world.transition(state, action, &mut Random::unused()).next);
            next.extend(landings.filter(|&landing| landing != state));
        }
        reached = next;
    }
    Some(steps)
}

/// The best Q at each state, at its own step.
pub async fn best_q(
    agent: &mut dyn ResumableAgent,
    states: &[State],
    steps: &[Option<usize>],
    actions: &[Move],
) -> Result<Shape> {
    let mut values = vec![f64::NAN; states.len()];
    for ((value, &state), step) in values.iter_mut().zip(states).zip(steps) {
        if let Some(step) = *step {
            *value = agent.explain(step, state, actions).await?.each.iter().map(|each| each.q).fold(f64::NAN, f64::max);
        }
    }
    Ok(Shape::Field { meaning: "Best Q at each state, at the step when the agent gets there (exact)".into(), values })
}
