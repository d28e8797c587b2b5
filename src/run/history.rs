//! The append-only log of a run. Whatever is shown of an earlier moment is read from here.

use std::rc::Rc;
use std::sync::Arc;

use smallvec::SmallVec;
use xxhash_rust::xxh64::Xxh64;

use super::steps::{Steps, Taken};
use crate::agent::{AlgorithmStep, Decision, Log, Moment};
use crate::cover::{Centre, RunCover};
use crate::experiment::Experiment;
use crate::metric::PairMetric;
use crate::optimum::Expectation;
use crate::space::{AXES, Experience, State};
use crate::support::memory::{self, Account, Budget, Purpose};
use crate::world::World;

const TABLE: Purpose =
    Purpose { name: "the log of its steps and plans", remedy: "fewer episodes or a shorter horizon" };

/// Steps are numbered from 0 over the whole run, and every episode has `horizon` of them. After an early end, the rest
/// of the episode's are spent resting in the terminal state.
pub struct History {
    horizon: usize,
    /// Never empty.
    phases: Vec<Phase>,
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
    expected_earning: f64,
    hash: Xxh64,
    /// One for each finished episode.
    pub returns: Vec<f64>,
    /// One for each agent in turn, with its first step. A change that keeps the agent's kind keeps its log.
    logs: Vec<(usize, Log)>,
}

/// What a change begins afresh.
struct Phase {
    first_step: usize,
    world: Arc<dyn World>,
    agent: &'static str,
    /// Present if the metric is known.
    cover: Option<RunCover>,
    /// Present if the world has luck that can be taken out of a return.
    expectation: Option<Expectation>,
    /// One for each of its finished episodes, if there is an expectation.
    expected_returns: Vec<f64>,
}

impl Phase {
    fn new(first_step: usize, experiment: &Experiment, metric: Rc<PairMetric>, budget: &Budget) -> Self {
        let world = experiment.world().clone();
        let sets = experiment.capabilities().cover_sets;
        let cover = experiment
            .knows_metric()
            .then(|| RunCover::new(metric, experiment.cover_radius(), world.space().actions(), sets, budget));
        let expectation = experiment.resets().then(|| Expectation::of(&world, experiment.horizon())).flatten();
        Self { first_step, world, agent: experiment.agent_name(), cover, expectation, expected_returns: Vec::new() }
    }
}

pub(super) fn add_to_digest(
    hash: &mut Xxh64,
    world: &dyn World,
    &Experience { state, action, reward, next, .. }: &Experience,
) {
    let mut numbers = SmallVec::<[[u8; 8]; 2 * AXES + 2]>::new();
    for part in [&world.show(state)[..], &[action.number(), reward], &world.show(next)] {
        part.iter().for_each(|number| numbers.push(number.to_le_bytes()));
    }
    hash.update(numbers.as_flattened());
}

impl History {
    pub fn new(experiment: &Experiment, metric: Rc<PairMetric>, budget: &Budget) -> Self {
        let space = experiment.world().space();

        Self {
            horizon: experiment.horizon(),
            phases: vec![Phase::new(0, experiment, metric, budget)],
            steps: Steps::new(space.dimension.min(AXES), experiment.horizon() * experiment.episodes()),
            algorithm_steps: Vec::new(),
            ends: Vec::with_capacity(experiment.episodes()),
            position: experiment.world().start(),
            resting_steps: 0,
            memory: budget.account(TABLE),
            earning: 0.0,
            expected_earning: 0.0,
            hash: Xxh64::new(0),
            returns: Vec::new(),
            logs: vec![(0, Log::default())],
        }
    }

    /// Due between two episodes, when a change takes effect.
    pub fn begin_phase(&mut self, phase: &Experiment, metric: Rc<PairMetric>, budget: &Budget) {
        if phase.agent_name() != self.phases[self.phases.len() - 1].agent {
            self.logs.push((self.len(), Log::default()));
        }
        self.phases.push(Phase::new(self.len(), phase, metric, budget));
    }

    pub fn stand_at(&mut self, position: State) {
        self.position = position;
    }

    /// Drops all but this many episodes, at least one. A new phase must begin next.
    pub fn truncate(&mut self, episodes: usize) {
        let steps = episodes * self.horizon;
        let has_more = self.len() > steps;
        self.steps.truncate(steps);
        self.ends.truncate(episodes);
        self.returns.truncate(episodes);
        self.position = self.ends[episodes - 1];
        self.earning = 0.0;
        self.expected_earning = 0.0;
        self.phases.retain(|phase| phase.first_step < steps);
        for phase in &mut self.phases {
            if let Some(cover) = &mut phase.cover {
                cover.centres.retain(|centre| centre.step < steps);
            }
            phase.expected_returns.truncate((steps - phase.first_step) / self.horizon);
        }
        self.logs.retain(|log| log.0 < steps);
        self.logs.iter_mut().for_each(|log| log.1.truncate(steps));
        if has_more {
            self.hash = Xxh64::new(0);
            self.resting_steps = 0;
            (0..steps).for_each(|time| self.count(self.moment(time), &self.experience(time)));
        }
    }

    pub fn record(&mut self, now: Moment, experience: &Experience, decision: &Decision) {
        let &Experience { state, action, reward, next, .. } = experience;
        let algorithm_step = self.number_of(decision.step);
        self.steps.push(Taken { state, action, reward, q: decision.q_value as f32, algorithm_step });
        self.ends.truncate(now.time / self.horizon);
        self.ends.push(next);
        self.position = next;
        self.count(now, experience);
        if !now.is_terminal
            && let Some(cover) = &mut self.phases.last_mut().expect("never empty").cover
        {
            cover.visit(now.time, state, action);
        }
        self.expect(experience);
        self.earning += reward;
        if now.step + 1 == self.horizon {
            self.returns.push(std::mem::take(&mut self.earning));
        }
        self.logs.last_mut().expect("never empty").1.record(now.time, decision);
        self.memory.set(self.bytes());
    }

    fn expect(&mut self, experience: &Experience) {
        let Some(Phase { expectation: Some(expectation), expected_returns, .. }) = self.phases.last_mut() else {
            return;
        };
        self.expected_earning += expectation.of_step(experience, self.horizon - experience.step);
        if experience.step + 1 == self.horizon {
            expected_returns.push(std::mem::take(&mut self.expected_earning));
        }
    }

    /// The finished episodes' returns with the luck taken out. `None` if that cannot be done for some world so far.
    pub fn expected_returns(&self) -> Option<Vec<f64>> {
        let mut all = Vec::with_capacity(self.returns.len());
        for (number, phase) in self.phases.iter().enumerate() {
            let end = self.phases.get(number + 1).map_or(self.returns.len(), |next| next.first_step / self.horizon);
            all.extend(match phase.expectation {
                Some(_) => &phase.expected_returns[..],
                None if phase.world.is_noisy() => return None,
                None => &self.returns[all.len()..end],
            });
        }
        Some(all)
    }

    /// Adds a step to the digest, unless it was spent resting.
    fn count(&mut self, now: Moment, experience: &Experience) {
        if now.is_terminal {
            self.resting_steps += 1;
        } else {
            let phase = self.phases.iter().rfind(|phase| phase.first_step <= now.time).expect("the first begins at 0");
            add_to_digest(&mut self.hash, &*phase.world, experience);
        }
    }

    pub fn world_at(&self, time: usize) -> &dyn World {
        &*self.phases.iter().rfind(|phase| phase.first_step <= time).expect("the first begins at 0").world
    }

    /// The centres of one phase's cover. There are none before the run has come to it.
    pub fn centres(&self, phase: usize) -> &[Centre] {
        self.phases.get(phase).and_then(|phase| phase.cover.as_ref()).map_or(&[], |cover| &cover.centres)
    }

    /// Of the present phase.
    pub fn cover_size(&self) -> usize {
        self.centres(self.phases.len() - 1).len()
    }

    /// The first agent's.
    pub fn log(&self) -> &Log {
        self.log_at(0)
    }

    /// That of the agent which takes this step.
    pub fn log_at(&self, time: usize) -> &Log {
        &self.logs.iter().rfind(|log| log.0 <= time).expect("the first begins at 0").1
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
        let expected: u64 = self.phases.iter().map(|phase| 16 * phase.expected_returns.len() as u64).sum();
        let space = self.world_at(0).space();
        // The space keeps the coordinates of each wide state.
        let wide_states =
            space.wide.as_ref().map_or(0, |_| self.steps_taken() as u64 * (80 + 8 * space.dimension as u64));
        self.steps.bytes() + self.logs.iter().map(|log| log.1.bytes()).sum::<u64>() + episodes + wide_states + expected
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
        Experience { state, action, reward, next, step, is_terminal: self.world_at(time).is_terminal(next) }
    }

    /// Where the agent stands after `time` steps.
    pub fn moment(&self, time: usize) -> Moment {
        let state = if time < self.len() { self.steps.state(time) } else { self.position };
        Moment { state, step: time % self.horizon, time, is_terminal: self.world_at(time).is_terminal(state) }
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
        let routes: Vec<_> = run.history().log().plans().iter().map(|plan| &plan.1.route).collect();
        let pairs = || routes.iter().enumerate().flat_map(|(number, a)| routes[..number].iter().map(move |b| (a, b)));
        assert!(pairs().any(|(a, b)| a == b) && pairs().all(|(a, b)| (a == b) == Rc::ptr_eq(a, b)));
    }
}
