//! Where an agent has stood, in each of the worlds that a run's changes make, and what it saw from there.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::metric::{NearIndex, PairMetric, TOLERANCE};
use crate::space::{Bin, State};
use crate::support::memory;

/// A viewpoint is a place in one world. They are numbered in the order in which the agent came to them.
///
/// An agent takes much the same route in every world. So each place is indexed once, and a search is no slower after
/// many changes than after one.
pub struct Viewpoints {
    /// By world, the agent's metric among its walls.
    metrics: Vec<Rc<PairMetric>>,
    limit: f64,
    places: NearIndex,
    place_of: FxHashMap<Bin, usize>,
    /// By place, the numbers of its viewpoints, rising.
    numbers: Vec<SmallVec<[u32; 4]>>,
    /// By viewpoint.
    worlds: Vec<usize>,
    /// The viewpoint that last showed a state, and its place. A planner next asks about a state close by.
    last_hit: Option<(usize, State)>,
}

impl Viewpoints {
    pub fn new(metrics: Vec<Rc<PairMetric>>, alpha: f64) -> Self {
        let widest = metrics.iter().max_by(|a, b| a.ball(alpha).radius.total_cmp(&b.ball(alpha).radius));
        Self {
            places: NearIndex::new(widest.expect("there is a present world").clone(), alpha),
            metrics,
            limit: alpha + TOLERANCE,
            place_of: FxHashMap::default(),
            numbers: Vec::new(),
            worlds: Vec::new(),
            last_hit: None,
        }
    }

    pub fn count(&self) -> usize {
        self.worlds.len()
    }

    pub fn bytes(&self) -> u64 {
        let places = self.numbers.len();
        self.places.bytes() + memory::map(places, 40) + memory::list(places, 24) + memory::list(self.count(), 12)
    }

    /// No viewpoint so far may be in a later world.
    pub fn add(&mut self, state: State, world: usize) {
        let place = *self.place_of.entry(state.key()).or_insert(self.numbers.len());
        if place == self.numbers.len() {
            self.places.insert(place, state);
            self.numbers.push(SmallVec::new());
        }
        if self.numbers[place].last().is_none_or(|&last| self.worlds[last as usize] < world) {
            self.numbers[place].push(self.worlds.len() as u32);
            self.worlds.push(world);
        }
    }

    /// The latest world in which a state is within α of one of the first `count` viewpoints.
    pub fn last_seen_in(&mut self, state: State, count: usize) -> Option<usize> {
        let newest = *self.worlds[..count].last()?;
        let world_of = |hit: Option<(usize, State)>| hit.map(|(number, _)| self.worlds[number]);
        let mut hit = self.last_hit.filter(|&(number, place)| number < count && self.shows(number, place, state));
        if world_of(hit) != Some(newest) {
            for (id, place) in self.places.within_reach(state) {
                let mut later = self.latest_first(id, count).take_while(|&at| Some(self.worlds[at]) > world_of(hit));
                let Some(number) = later.find(|&number| self.shows(number, place, state)) else { continue };
                hit = Some((number, place));
                if self.worlds[number] == newest {
                    break;
                }
            }
        }
        let world = world_of(hit);
        self.last_hit = hit.or(self.last_hit);
        world
    }

    /// The places that showed a state in this world, among the first `count` viewpoints.
    pub fn showing(&self, state: State, world: usize, count: usize) -> impl Iterator<Item = State> {
        self.places.within_reach(state).filter_map(move |(id, place)| {
            let number = self.latest_first(id, count).find(|&number| self.worlds[number] == world)?;
            self.shows(number, place, state).then_some(place)
        })
    }

    fn latest_first(&self, place: usize, count: usize) -> impl Iterator<Item = usize> {
        self.numbers[place].iter().rev().map(|&number| number as usize).skip_while(move |&number| number >= count)
    }

    fn shows(&self, number: usize, place: State, state: State) -> bool {
        self.metrics[self.worlds[number]].between_states(state, place, self.limit) <= self.limit
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::support::work::Meter;
    use crate::testing::{self, any_metric_with_balls, any_rows, lattice_point};

    proptest! {
        #![proptest_config(testing::cases(60))]
        #[test]
        fn a_state_was_last_seen_in_the_world_of_the_latest_viewpoint_near_it(
            mazes in prop::collection::vec(any_rows(), 1..5),
            kind in any_metric_with_balls(),
            points in prop::collection::vec(lattice_point(), 12),
            stops in prop::collection::vec((0_usize..6, 0_usize..4), 0..30),
            alpha in 0.0..3.0,
        ) {
            let metric_in = |rows| {
                let experiment = testing::experiment(json!({"world": {"rows": rows}, "metric": {"kind": kind}}));
                experiment.metric_with(None, &Meter::default())
            };
            let metrics: Vec<_> = mazes.iter().map(metric_in).collect();
            let mut stops: Vec<_> = stops.iter().map(|&(at, world)| (State::from(points[at]), world % mazes.len())).collect();
            stops.sort_by_key(|stop| stop.1);
            let mut viewpoints = Viewpoints::new(metrics.clone(), alpha);
            let mut distinct = Vec::new();
            for stop in stops {
                viewpoints.add(stop.0, stop.1);
                if !distinct.contains(&stop) {
                    distinct.push(stop);
                }
            }
            prop_assert_eq!(viewpoints.count(), distinct.len());
            let limit = alpha + TOLERANCE;
            for count in (0..=distinct.len()).rev() {
                for state in points.iter().map(|&point| State::from(point)) {
                    let is_near = |&&(place, world): &&(State, usize)| metrics[world].between_states(state, place, limit) <= limit;
                    let near = || distinct[..count].iter().filter(is_near);
                    let world = near().map(|stop| stop.1).max();
                    prop_assert_eq!(viewpoints.last_seen_in(state, count), world);
                    let showing = world.map_or(0, |world| viewpoints.showing(state, world, count).count());
                    prop_assert_eq!(showing, near().filter(|stop| Some(stop.1) == world).count());
                }
            }
        }
    }
}
