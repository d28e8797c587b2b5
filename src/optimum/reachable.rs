//! S, the number of states in which an agent can act within one episode.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::space::State;
use crate::work::Anytime;
use crate::world::Maze;

const MAX_STATES: usize = 1_500_000;

/// `None` until they are counted, and for good if moves are noisy or there are too many.
pub fn count(maze: Arc<Maze>, horizon: usize) -> Anytime<Option<usize>> {
    Anytime::new(None, move |count: Rc<RefCell<Option<usize>>>, meter| async move {
        let mut seen = FxHashSet::from_iter([State::from(maze.start).key()]);
        let mut newest = vec![maze.start];
        for _ in 1..horizon {
            for from in std::mem::take(&mut newest) {
                let landings = (0..maze.space.actions()).map(|action| maze.moved(from, action));
                newest.extend(landings.filter(|&to| seen.insert(State::from(to).key())));
                if seen.len() > MAX_STATES || maze.move_noise > 0.0 {
                    return;
                }
                meter.spend(10 * maze.space.actions()).await;
            }
        }
        count.replace(Some(seen.len()));
    })
}
