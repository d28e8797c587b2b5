//! S, the number of states in which an agent can act within one episode.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::support::random::Random;
use crate::support::work::Anytime;
use crate::world::World;

const MAX_STATES: usize = 1_500_000;

/// For finitely many actions. `None` until they are counted, and for good if moves are noisy or there are too many.
pub fn count(world: Arc<dyn World>, horizon: usize) -> Anytime<Option<usize>> {
    Anytime::new(None, move |count: Rc<RefCell<Option<usize>>>, meter| async move {
        let mut seen = FxHashSet::from_iter([world.start().key()]);
        let mut newest = vec![world.start()];
        let actions = world.space().moves(0);
        let mut noise = Random::unused();
        for _ in 1..horizon {
            for from in std::mem::take(&mut newest) {
                let landings = actions.iter().map(|&action| world.transition(from, action, &mut noise).next);
                newest.extend(landings.filter(|to| seen.insert(to.key())));
                if seen.len() > MAX_STATES || world.moves_by_chance() {
                    return;
                }
                meter.spend(10 * actions.len()).await;
            }
        }
        count.replace(Some(seen.len()));
    })
}
