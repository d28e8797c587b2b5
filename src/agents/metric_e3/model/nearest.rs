//! The m experiences nearest to a pair.
//!
//! Successive plans ask about the same states, with few new experiences in between. So the answers are cached, and an
//! update measures only the new experiences.

use std::cell::OnceCell;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::metric::{PairIndex, PairMetric};
use crate::space::{AXES, Action, State};
use crate::support::memory;

/// Past this many new experiences, it is quicker to search the index again.
const MAX_NEW_EXPERIENCES: usize = 64;

/// The cache is emptied when it could hold this many neighbours.
const MAX_CACHED: usize = 1 << 19;

#[derive(Clone)]
pub struct Neighbour {
    /// −1 for the very same pair.
    pub distance: f64,
    /// The experience's number.
    pub id: u32,
    /// Whether its displacement, applied to the state that was asked about, misses the walls. Computed on first use.
    pub is_clear: OnceCell<bool>,
}

/// Up to m, the nearest first. Ties go to the latest.
type Neighbours = SmallVec<[Neighbour; 1]>;

/// The cached neighbours of one state, among the first `epoch` experiences.
struct Answers {
    state: State,
    epoch: usize,
    /// `None` for an action that has not been asked about.
    by_action: Vec<Option<Neighbours>>,
}

/// The experiences' pairs, numbered in order of arrival.
struct Pairs {
    metric: Rc<PairMetric>,
    m: usize,
    list: Vec<(State, Action)>,
    index: PairIndex,
}

impl Pairs {
    /// The greatest distance at which another experience could still join `found`.
    fn limit(&self, found: &Neighbours) -> f64 {
        found.get(self.m - 1).map_or(self.index.limit, |farthest| farthest.distance.max(0.0))
    }

    /// Inserts an experience into `found`, if it is near enough.
    fn offer(&self, id: usize, (state, action): (State, Action), found: &mut Neighbours) {
        let (stored, other) = self.list[id];
        let limit = self.limit(found);
        let distance = self.metric.between_pairs((state, action), (stored, other), limit + 1e-7);
        let distance = if distance < 1e-6 && other == action && stored.key() == state.key() { -1.0 } else { distance };
        if distance <= limit {
            let id = id as u32;
            let place = found
                .partition_point(|known| known.distance < distance || (known.distance == distance && known.id > id));
            if place < self.m {
                found.truncate(self.m - 1);
                found.insert(place, Neighbour { distance, id, is_clear: OnceCell::new() });
            }
        }
    }

    fn search(&self, state: State, action: Action, epoch: usize) -> Neighbours {
        let mut found = Neighbours::new();
        self.index.narrowing(state, action, |id| {
            if id < epoch {
                self.offer(id, (state, action), &mut found);
            }
            self.limit(&found)
        });
        found
    }

    fn bring_up_to_date(&self, answers: &mut Answers, epoch: usize) {
        if (answers.epoch..=answers.epoch + MAX_NEW_EXPERIENCES).contains(&epoch) {
            for id in answers.epoch..epoch {
                for action in self.index.actions_near(self.list[id].1) {
                    if let Some(found) = &mut answers.by_action[action] {
                        self.offer(id, (answers.state, action), found);
                    }
                }
            }
        } else {
            answers.by_action.fill(None);
        }
        answers.epoch = epoch;
    }
}

pub struct Nearest {
    pairs: Pairs,
    actions: usize,
    answers: Vec<Answers>,
    /// Indices into `answers`. The key is a state's exact bits, since rounding can change which experience is nearest.
    places: FxHashMap<[u64; AXES], usize>,
    /// The index of the state last asked about.
    latest: usize,
}

impl Nearest {
    pub fn new(metric: Rc<PairMetric>, alpha: f64, actions: usize, m: usize) -> Self {
        let pairs = Pairs { index: PairIndex::new(metric.clone(), alpha, actions), metric, m, list: Vec::new() };
        Self { pairs, actions, answers: Vec::new(), places: FxHashMap::default(), latest: 0 }
    }

    pub fn add(&mut self, state: State, action: Action) {
        self.pairs.index.insert(self.pairs.list.len(), state, action);
        self.pairs.list.push((state, action));
    }

    pub fn bytes(&self) -> u64 {
        let (states, per_state) = (self.answers.len(), self.actions as u64 * (32 + 32 * (self.pairs.m as u64 - 1)));
        let answers = memory::list(states, 64) + memory::map(states, 40) + states as u64 * per_state;
        memory::list(self.pairs.list.len(), 40) + self.pairs.index.bytes() + answers
    }

    /// How many of the first `epoch` experiences are within α of a pair, up to m.
    pub fn count(&self, state: State, action: Action, epoch: usize) -> usize {
        self.pairs.index.within(state, action, epoch).take(self.pairs.m).count()
    }

    /// The m nearest among the first `epoch` experiences. `None` if fewer are within α.
    #[inline(always)]
    pub fn of(&mut self, state: State, action: Action, epoch: usize) -> Option<&[Neighbour]> {
        if self.answers.get(self.latest).is_none_or(|latest| latest.state != state || latest.epoch != epoch) {
            self.select(state, epoch);
        }
        let found =
            self.answers[self.latest].by_action[action].get_or_insert_with(|| self.pairs.search(state, action, epoch));
        (found.len() == self.pairs.m).then_some(found)
    }

    fn select(&mut self, state: State, epoch: usize) {
        if self.answers.len() * self.actions * self.pairs.m >= MAX_CACHED {
            self.answers.clear();
            self.places.clear();
        }
        match self.places.entry(state.0.map(f64::to_bits)) {
            Entry::Occupied(place) => {
                self.latest = *place.get();
                self.pairs.bring_up_to_date(&mut self.answers[self.latest], epoch);
            }
            Entry::Vacant(place) => {
                self.latest = *place.insert(self.answers.len());
                self.answers.push(Answers { state, epoch, by_action: vec![None; self.actions] });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::support::work::Meter;
    use crate::testing::{self, any_metric};

    proptest! {
        #![proptest_config(testing::cases(40))]
        #[test]
        fn kept_answers_are_those_of_sorting_every_experience(
            kind in any_metric(),
            weight in prop::option::of(0.1..1.0),
            m in 1_usize..4,
            pairs in prop::collection::vec((1..12, 1..8, 0_usize..4), 150),
            questions in prop::collection::vec((1..4, 1..3, 0_usize..4, 0_usize..=150), 200),
        ) {
            const ALPHA: f64 = 0.9;
            let world = json!({"rows": ["S.#", "..G"], "moves": 4});
            let experiment = testing::experiment(json!({"world": world, "metric": {"kind": kind, "action_weight": weight}}));
            let metric = testing::agent_context(&experiment, &Meter::default()).metric;
            let at = |x: i32, y: i32| State::of(&[f64::from(x) / 4.0, f64::from(y) / 4.0]);
            let pairs: Vec<_> = pairs.into_iter().map(|(x, y, action)| (at(x, y), action)).collect();
            let mut nearest = Nearest::new(metric.clone(), ALPHA, 4, m);
            pairs.iter().for_each(|&(state, action)| nearest.add(state, action));
            for (x, y, action, epoch) in questions {
                let asked = (at(2 * x, 3 * y), action);
                let distance = |pair| if pair == asked { -1.0 } else { metric.between_pairs(asked, pair, f64::MAX) };
                let mut plain: Vec<_> = (0..epoch).rev().map(|id| (distance(pairs[id]), id)).collect();
                plain.retain(|neighbour| neighbour.0 <= ALPHA + 1e-9);
                plain.sort_by(|a, b| a.0.total_cmp(&b.0));
                let found = nearest.of(asked.0, action, epoch).map(|found| found.iter().map(|one| (one.distance, one.id as usize)).collect::<Vec<_>>());
                prop_assert_eq!(found.as_deref(), plain.get(..m));
            }
        }
    }
}
