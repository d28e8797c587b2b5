//! The append-only log of a run. Whatever is shown of an earlier moment is read from here.

use std::rc::Rc;
use std::sync::Arc;

use xxhash_rust::xxh64::Xxh64;

use super::steps::{Steps, Taken};
use crate::agent::{AlgorithmStep, Decision, Log, Moment};
use crate::cover::RunCover;
use crate::experiment::Experiment;
use crate::metric::PairMetric;
use crate::space::{AXES, Experience, State};
use crate::support::memory::{self, Account, Budget, Table};
use crate::world::World;

const TABLE: Table = Table { name: "the log of its steps and plans", remedy: "fewer episodes or a shorter horizon" };

/// Steps are numbered from 0 over the whole run, and every episode has `horizon` of them. After an early end, the rest
/// of the episode's are spent resting in the terminal state.
pub struct History {
    horizon: usize,
    world: Arc<dyn World>,
    steps: Steps,
    /// The steps of the agent's algorithm that have been met, by their numbers in `steps`.
    algorithm_steps: Vec<&'static AlgorithmStep>,
    /// Where each episode has got to. Every other next state is the following step's state.
    ends: Vec<State>,
    /// Where the next step begins.
    position: State,
    resting_steps: usize,
    memory: Account,
    earning: f64,
    hash: Xxh64,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    pub cover: RunCover,
    pub log: Log,
}

impl History {
    pub fn new(experiment: &Experiment, start: State, metric: Rc<PairMetric>, budget: &Budget) -> Self {
        let space = experiment.world().space();
        let cover_sets = experiment.capabilities().cover_sets;
        Self {
            horizon: experiment.horizon(),
            world: experiment.world().clone(),
            steps: Steps::new(space.dimension.min(AXES), experiment.horizon() * experiment.episodes()),
            algorithm_steps: Vec::new(),
            ends: Vec::with_capacity(experiment.episodes()),
            position: start,
            resting_steps: 0,
            memory: budget.account(TABLE),
            earning: 0.0,
            hash: Xxh64::new(0),
            returns: Vec::new(),
            cover: RunCover::new(metric, experiment.cover_radius(), space.actions(), cover_sets, budget),
            log: Log::default(),
        }
    }

    /// `position` is where the following step begins.
    pub fn record(&mut self, now: Moment, experience: &Experience, decision: &Decision, position: State) {
        let &Experience { state, action, reward, next, .. } = experience;
        let algorithm_step = self.number_of(decision.step);
        self.steps.push(Taken { state, action, reward, q: decision.q_value as f32, algorithm_step });
        self.ends.truncate(now.time / self.horizon);
        self.ends.push(next);
        self.position = position;
        if now.is_terminal {
            self.resting_steps += 1;
        } else {
            let numbers =
                self.world.show(state).into_iter().chain([action.number(), reward]).chain(self.world.show(next));
            numbers.for_each(|number| self.hash.update(&number.to_le_bytes()));
            self.cover.visit(now.time, state, action);
        }
        self.earning += reward;
        if now.step + 1 == self.horizon {
            self.returns.push(std::mem::take(&mut self.earning));
        }
        self.log.record(now.time, decision);
        self.memory.set(self.bytes());
    }

    fn number_of(&mut self, step: &'static AlgorithmStep) -> u16 {
        let known = self.algorithm_steps.iter().position(|&known| std::ptr::eq(known, step));
        known.unwrap_or_else(|| {
            self.algorithm_steps.push(step);
            self.algorithm_steps.len() - 1
        }) as u16
    }

    fn bytes(&self) -> u64 {
        let episodes = 32 * self.ends.capacity() as u64 + memory::list(self.returns.len(), 8);
        let space = self.world.space();
        // The space keeps the coordinates of each wide state.
        let wide_states =
            space.wide.as_ref().map_or(0, |_| self.steps_taken() as u64 * (80 + 8 * space.dimension as u64));
        self.steps.bytes() + self.log.bytes() + episodes + wide_states
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Without those spent resting.
    pub fn steps_taken(&self) -> usize {
        self.len() - self.resting_steps
    }

    pub fn experience(&self, time: usize) -> Experience {
        let Taken { state, action, reward, .. } = self.steps.get(time);
        let step = time % self.horizon;
        let is_last = time + 1 == self.len() || step + 1 == self.horizon;
        let next = if is_last { self.ends[time / self.horizon] } else { self.steps.state(time + 1) };
        Experience { state, action, reward, next, step, is_terminal: self.world.is_terminal(next) }
    }

    /// Where the agent stands after `time` steps.
    pub fn moment(&self, time: usize) -> Moment {
        let state = if time < self.len() { self.steps.state(time) } else { self.position };
        Moment { state, step: time % self.horizon, time, is_terminal: self.world.is_terminal(state) }
    }

    pub fn algorithm_step(&self, time: usize) -> &'static AlgorithmStep {
        self.algorithm_steps[usize::from(self.steps.get(time).algorithm_step)]
    }

    pub fn chosen_q(&self, time: usize) -> f64 {
        self.steps.get(time).q.into()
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
                let Experience { state, action, reward, next, .. } = run.history().experience(number);
                prop_assert_eq!((world.show(state), action, reward, world.show(next)), (step.state, step.action, step.reward, step.next));
            }
        }
    }

    #[test]
    fn equal_routes_are_stored_once() {
        let run = testing::finished(&testing::experiment(json!({"world": {"rows": ["S......G"]}, "episodes": 20})));
        let routes: Vec<_> = run.history().log.plans().iter().map(|plan| &plan.1.route).collect();
        let pairs = || routes.iter().enumerate().flat_map(|(number, a)| routes[..number].iter().map(move |b| (a, b)));
        assert!(pairs().any(|(a, b)| a == b) && pairs().all(|(a, b)| (a == b) == Rc::ptr_eq(a, b)));
    }
}
