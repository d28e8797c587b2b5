//! What the measures read from each episode's steps.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::keeper::{Episode, Gauge};
use crate::experiment::Experiment;
use crate::optimum::Values;
use crate::space::{Bin, Experience, Pair, State};
use crate::world::{StateGeometry, World};

/// Two values of Q* are tied if they differ by less than this share of the higher, or of 1.
const TIE: f64 = 1e-9;

/// An episode's return with the luck taken out: the sum of Q*(s, a) − V*(s′) over its steps. V* less this is the sum of
/// V*(s) − Q*(s, a), which is the episode's expected regret.
pub fn expected_return(episode: &Episode<'_>) -> f64 {
    let Episode { steps, world, horizon, .. } = *episode;
    if !world.is_noisy() {
        return episode.earned();
    }
    // Where moves are certain, each term is the mean reward, and needs no values.
    if let Some(maze) = world.clone().maze().filter(|_| !world.moves_by_chance()) {
        return steps.iter().map(|step| maze.reward(step.state.into())).sum();
    }
    let Some(values) = episode.exact_values() else { return f64::NAN };
    let terms = steps.iter().map(|step| {
        let steps_left = horizon - step.step;
        values.q_value(step.pair(), steps_left) - values.at_most(step.next, steps_left - 1)
    });
    terms.sum()
}

pub fn share_of_best_actions(episode: &Episode<'_>) -> f64 {
    let Some(values) = episode.exact_values() else { return f64::NAN };
    let actions = episode.world.space().actions();
    let verdicts = episode.steps.iter().filter_map(|step| took_a_best_action(values, step, actions, episode.horizon));
    let (best, counted) = verdicts.fold((0, 0), |(best, counted), is_best| (best + u32::from(is_best), counted + 1));
    f64::from(best) / f64::from(counted)
}

/// `None` if all the actions tie.
fn took_a_best_action(values: &Values, step: &Experience, actions: usize, horizon: usize) -> Option<bool> {
    let steps_left = horizon - step.step;
    let best = values.at_most(step.state, steps_left);
    let is_best =
        |action| values.q_value(Pair::new(step.state, action), steps_left) >= best - TIE * best.abs().max(1.0);
    let took_one = is_best(step.action);
    (!took_one || !(0..actions).all(|action| is_best(action.into()))).then_some(took_one)
}

/// 1 from the episode of the first find on, and 0 before it.
pub fn has_found_reward() -> Box<dyn Gauge> {
    let mut has_found = false;
    Box::new(move |episode: &Episode<'_>| {
        has_found = has_found || episode.steps.iter().any(|step| episode.world.is_find(step));
        has_found.into()
    })
}

/// `None` in a world that has neither cells nor listed states.
pub fn coverage(experiment: &Experiment) -> Option<Box<dyn Gauge>> {
    let mut coverage = Coverage::of(experiment.world(), FxHashSet::default())?;
    Some(Box::new(move |episode: &Episode<'_>| {
        if !Arc::ptr_eq(&coverage.world, episode.world) {
            let visited = std::mem::take(&mut coverage.visited);
            coverage = Coverage::of(episode.world, visited).expect("a change keeps the kind of states");
        }
        let landings = episode.steps.iter().map(|step| step.next);
        episode
            .steps
            .first()
            .map(|step| step.state)
            .into_iter()
            .chain(landings)
            .for_each(|state| coverage.visit(state));
        coverage.open_and_visited as f64 / coverage.open as f64
    }))
}

#[derive(Clone)]
struct Coverage {
    world: Arc<dyn World>,
    /// The keys of listed states, or a maze's cells. A change may have walled some in.
    visited: FxHashSet<Bin>,
    open: usize,
    open_and_visited: usize,
}

impl Coverage {
    fn of(world: &Arc<dyn World>, visited: FxHashSet<Bin>) -> Option<Self> {
        let (open, open_and_visited) = match world.places() {
            StateGeometry::Listed(states) => {
                (states.len(), states.iter().filter(|state| visited.contains(&state.key())).count())
            }
            StateGeometry::Floor(grid) => {
                (grid.free_count(), visited.iter().filter(|cell| !grid.is_wall(cell[0] as i32, cell[1] as i32)).count())
            }
            _ => return None,
        };
        Some(Self { world: world.clone(), visited, open, open_and_visited })
    }

    fn visit(&mut self, state: State) {
        let Some(state) = self.world.place_of(state) else { return };
        let key = if self.world.space().is_listed { state.key() } else { state.0.map(|along| along as i64) };
        self.open_and_visited += usize::from(self.visited.insert(key));
    }
}
