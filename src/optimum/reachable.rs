//! The states that an agent can reach.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::space::State;
use crate::support::random::Random;
use crate::support::work::{Anytime, Meter};
use crate::world::{Maze, World};

const MAX_STATES: usize = 1_500_000;

/// The most states times steps in a maze's table of exact values.
const MAX_VALUES: usize = 4_000_000;
/// Steps of a quarter of a cell give this many states in each cell. More than that suggests that there is no lattice.
const MAX_STATES_PER_CELL: usize = 16;

/// Every state that a maze's moves can ever lead to, if they are few enough for a table of exact values.
pub async fn lattice(maze: &Maze, horizon: usize, meter: &Meter) -> Option<Vec<State>> {
    let most = (MAX_VALUES / horizon).min(MAX_STATES_PER_CELL * maze.grid.free_count());
    let actions = Some(maze.space.moves(0)).filter(|actions| !actions.is_empty())?;
    let mut states = vec![maze.start()];
    let mut seen = FxHashSet::from_iter([maze.start().key()]);
    let mut done = 0;
    while let Some(&from) = states.get(done) {
        for &action in &actions {
            let successors = maze.chances(from, action)?.into_iter().map(|(_, outcome)| outcome.next);
            states.extend(successors.filter(|to| seen.insert(to.key())));
        }
        if states.len() > most {
            return None;
        }
        done += 1;
        meter.spend(30 * actions.len()).await;
    }
    Some(states)
}

/// S, the number of states in which an agent can act within one episode.
/// For finitely many actions. `None` until they are counted, and for good if moves are noisy or there are too many.
pub fn count(world: Arc<dyn World>, horizon: usize) -> Anytime<Option<usize>> {
    Anytime::new(None, move |count: Rc<RefCell<Option<usize>>>, meter| async move {
        let mut seen = FxHashSet::from_iter([world.start().key()]);
        let mut newest = vec![world.start()];
        let actions = world.space().moves(0);
        let mut noise = Random::unused();
        for _ in 1..horizon {
            for from in std::mem::take(&mut newest) {
                let successors = actions.iter().map(|&action| world.transition(from, action, &mut noise).next);
                newest.extend(successors.filter(|to| seen.insert(to.key())));
                if seen.len() > MAX_STATES || world.moves_by_chance() {
                    return;
                }
                meter.spend(10 * actions.len()).await;
            }
        }
        count.replace(Some(seen.len()));
    })
}
