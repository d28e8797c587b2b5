//! The append-only log of a run. Whatever is shown of an earlier moment is read from here.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh64::Xxh64;

use super::steps::{Steps, Taken, are_same, hash_of};
use crate::agent::{Decision, Motive, PlanNote};
use crate::cover::RunCover;
use crate::experiment::Experiment;
use crate::memory::{self, Account, Budget, Table};
use crate::metric::PairMetric;
use crate::space::{Experience, State};
use crate::world::World;

const TABLE: Table = Table { name: "the log of its steps and plans", remedy: "fewer episodes or a shorter horizon" };

/// Steps are numbered from 0 over the whole run.
pub struct History {
    horizon: usize,
    world: Arc<dyn World>,
    steps: Steps,
    /// Where each episode has got to. Every other next state is the following step's state.
    ends: Vec<State>,
    /// By the hash of a route, the number of the first plan that took it.
    first_plans: FxHashMap<u64, u32>,
    /// The states in all the distinct routes.
    route_states: u64,
    memory: Account,
    earning: f64,
    hash: Xxh64,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    pub cover: RunCover,
    pub plans: Vec<(usize, PlanNote)>,
    pub unknown_visits: Vec<usize>,
    pub escapes: Vec<usize>,
    pub halted_after: Option<usize>,
}

impl History {
    pub fn new(experiment: &Experiment, metric: Rc<PairMetric>, budget: &Budget) -> Self {
        Self {
            horizon: experiment.horizon(),
            world: experiment.world().clone(),
            steps: Steps::new(experiment.world().space().dimension, experiment.horizon() * experiment.episodes()),
            first_plans: FxHashMap::default(),
            ends: Vec::with_capacity(experiment.episodes()),
            route_states: 0,
            memory: budget.account(TABLE),
            earning: 0.0,
            hash: Xxh64::new(0),
            returns: Vec::new(),
            cover: RunCover::new(
                metric,
                experiment.cover_radius(),
                experiment.world().space().actions(),
                experiment.habits().sets_of_pairs,
                budget,
            ),
            plans: Vec::new(),
            unknown_visits: Vec::new(),
            escapes: Vec::new(),
            halted_after: None,
        }
    }

    pub fn record(&mut self, experience: &Experience, decision: &Decision) {
        let step = self.len();
        let &Experience { state, action, reward, next } = experience;
        self.steps.push(Taken { state, action, reward, q: decision.worth as f32, motive: decision.motive });
        self.ends.truncate(step / self.horizon);
        self.ends.push(next);
        for number in self.world.show(state).into_iter().chain([action.number(), reward]).chain(self.world.show(next)) {
            self.hash.update(&number.to_le_bytes());
        }
        self.earning += reward;
        if self.len().is_multiple_of(self.horizon) {
            self.returns.push(std::mem::take(&mut self.earning));
        }
        self.cover.visit(step, state, action);
        if let Some(plan) = &decision.plan {
            let route = self.shared(&plan.route);
            self.plans.push((step, PlanNote { route, ..plan.clone() }));
        }
        self.unknown_visits.extend(decision.unknown_visit.then_some(step));
        self.escapes.extend(decision.escape.then_some(step));
        if decision.motive.has_halted() {
            self.halted_after.get_or_insert(step);
        }
        self.memory.set(self.bytes());
    }

    fn bytes(&self) -> u64 {
        let plans =
            memory::list(self.plans.len(), 120) + memory::map(self.first_plans.len(), 48) + 32 * self.route_states;
        let episodes = 32 * self.ends.capacity() as u64 + memory::list(self.returns.len(), 8);
        let events = memory::list(self.unknown_visits.len(), 8) + memory::list(self.escapes.len(), 8);
        self.steps.bytes() + plans + episodes + events
    }

    /// A settled agent plans the same route in every episode, and one copy serves them all.
    fn shared(&mut self, route: &Rc<[State]>) -> Rc<[State]> {
        let coordinates = || route.iter().flat_map(|state| &state.0);
        let first = *self.first_plans.entry(hash_of(coordinates())).or_insert(self.plans.len() as u32);
        let earlier = self.plans.get(first as usize).map(|plan| &plan.1.route);
        let twin = earlier.filter(|earlier| are_same(earlier.iter().flat_map(|state| &state.0), coordinates()));
        if twin.is_none() {
            self.route_states += route.len() as u64;
        }
        twin.unwrap_or(route).clone()
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn experience(&self, step: usize) -> Experience {
        let Taken { state, action, reward, .. } = self.steps.get(step);
        let is_last = step + 1 == self.len() || (step + 1).is_multiple_of(self.horizon);
        let next = if is_last { self.ends[step / self.horizon] } else { self.steps.state(step + 1) };
        Experience { state, action, reward, next }
    }

    pub fn motive(&self, step: usize) -> Motive {
        self.steps.get(step).motive
    }

    pub fn chosen_q(&self, step: usize) -> f64 {
        self.steps.get(step).q.into()
    }

    /// The latest plan made at or before `step`, and when.
    pub fn plan_at(&self, step: usize) -> Option<&(usize, PlanNote)> {
        self.plans[..self.plans.partition_point(|plan| plan.0 <= step)].last()
    }

    /// The plan that the theorems speak of by `step`: the one that halted, or else the latest.
    pub fn deciding_plan(&self, step: usize) -> Option<&(usize, PlanNote)> {
        self.plan_at(self.halted_after.map_or(step, |halt| halt.min(step)))
    }

    /// A hash of every state, action and reward so far.
    pub fn digest(&self) -> String {
        format!("{:016x}", self.hash.digest())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(30))]
        #[test]
        fn the_log_gives_back_the_steps_that_were_taken(world in testing::any_world(), seed: u32) {
            let document = json!({"world": world, "agent": {"kind": "random"}, "horizon": 5, "episodes": 40, "seed": seed});
            let experiment = testing::experiment(document);
            let run = testing::finished(&experiment);
            let world = experiment.world();
            for (number, step) in testing::steps(&experiment).into_iter().enumerate() {
                let Experience { state, action, reward, next } = run.history().experience(number);
                prop_assert_eq!((world.show(state), action, reward, world.show(next)), (step.state, step.action, step.reward, step.next));
            }
        }
    }

    #[test]
    fn equal_routes_are_stored_once() {
        let run = testing::finished(&testing::experiment(json!({"world": {"rows": ["S......G"]}, "episodes": 20})));
        let routes: Vec<_> = run.history().plans.iter().map(|plan| &plan.1.route).collect();
        let pairs = || routes.iter().enumerate().flat_map(|(number, a)| routes[..number].iter().map(move |b| (a, b)));
        assert!(pairs().any(|(a, b)| a == b) && pairs().all(|(a, b)| (a == b) == Rc::ptr_eq(a, b)));
    }
}
