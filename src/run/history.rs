//! The append-only log of a run. Whatever is shown of an earlier moment is read from here.

use std::rc::Rc;

use super::steps::{Steps, Taken};
use crate::agent::{AlgorithmStep, Decision, Log, Moment, Trajectory};
use crate::cover::{Centre, RunCover};
use crate::experiment::Experiment;
use crate::metric::PairMetric;
use crate::score::{Optima, Scorekeeper};
use crate::space::{AXES, Experience, State};
use crate::support::memory::{Account, Budget, Purpose};

const TABLE: Purpose =
    Purpose { name: "the log of its steps and plans", remedy: "fewer episodes or a shorter horizon" };

/// Times count from 0 over the whole run, and every episode has `horizon` of them, so that runs can share a clock. After
/// an early end the remaining times are steps of rest, which the world never sees and no figure counts.
pub struct History {
    horizon: usize,
    /// Never empty.
    phases: Vec<Phase>,
    steps: Steps,
    /// The steps of the agent's algorithm that have been met, by their numbers in `steps`.
    algorithm_steps: Vec<&'static AlgorithmStep>,
    /// One for each episode that has begun.
    ends: Vec<End>,
    /// Where the next step begins.
    position: State,
    /// The memory of each new state, if the world keeps its coordinates.
    bytes_per_state: u64,
    memory: Account,
    pub scores: Scorekeeper,
    /// One for each agent in turn, with its first step. A change that keeps the agent's kind keeps its log.
    logs: Vec<(usize, Log)>,
}

/// Where an episode has got to. Every other next state is the following step's state.
#[derive(Clone, Copy)]
struct End {
    state: State,
    /// The steps after which it reached a terminal state, or `u32::MAX`.
    terminal_after: u32,
    /// In earlier episodes.
    steps_taken_before: u32,
}

/// What a change begins afresh.
struct Phase {
    first_step: usize,
    agent: &'static str,
    /// Present if the metric is known.
    cover: Option<RunCover>,
}

impl Phase {
    fn new(first_step: usize, experiment: &Experiment, metric: Rc<PairMetric>, budget: &Budget) -> Self {
        let (actions, sets) = (experiment.world().space().actions(), experiment.capabilities().cover_sets);
        let cover =
            experiment.knows_metric().then(|| RunCover::new(metric, experiment.cover_radius(), actions, sets, budget));
        Self { first_step, agent: experiment.agent_name(), cover }
    }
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
            bytes_per_state: space.wide.as_ref().map_or(0, |_| 80 + 8 * space.dimension as u64),
            memory: budget.account(TABLE),
            scores: Scorekeeper::new(experiment, Optima::default()),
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
        self.steps.truncate(steps);
        self.ends.truncate(episodes);
        self.phases.retain(|phase| phase.first_step < steps);
        for cover in self.phases.iter_mut().filter_map(|phase| phase.cover.as_mut()) {
            cover.centres.retain(|centre| centre.step < steps);
        }
        self.logs.retain(|log| log.0 < steps);
        self.logs.iter_mut().for_each(|log| log.1.truncate(steps));
    }

    /// Scores the episodes that it holds afresh, as the beginning of another experiment.
    pub fn rescore(&mut self, experiment: &Experiment) {
        let episodes = self.returns().len().min(self.ends.len());
        self.scores = Scorekeeper::new(experiment, self.scores.optima.clone());
        for episode in 0..episodes {
            let length = self.horizon.min(self.ends[episode].terminal_after as usize);
            let steps: Vec<_> = (0..length).map(|step| self.experience(episode * self.horizon + step)).collect();
            self.scores.record(experiment, &steps);
        }
    }

    pub fn record(&mut self, now: Moment, experience: &Experience, decision: &Decision) {
        let &Experience { state, action, reward, next, is_terminal, .. } = experience;
        if now.step == 0 {
            let steps_taken_before = self.steps_taken_by(now.time) as u32;
            self.ends.push(End { state, terminal_after: u32::MAX, steps_taken_before });
        }
        let algorithm_step = self.number_of(decision.step);
        self.steps.push(Taken { state, action, reward, q: decision.q_value as f32, algorithm_step });
        self.position = next;
        self.logs.last_mut().expect("never empty").1.record(now.time, decision);
        if !now.is_terminal {
            let end = self.ends.last_mut().expect("the episode has begun");
            (end.state, end.terminal_after) = (next, if is_terminal { now.step as u32 + 1 } else { u32::MAX });
            if let Some(cover) = &mut self.phases.last_mut().expect("never empty").cover {
                cover.visit(now.time, state, action);
            }
        }
        self.memory.set(self.bytes());
    }

    /// One for each finished episode.
    pub fn returns(&self) -> &[f64] {
        &self.scores.returns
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

    /// Whether the episode had ended by this time, and the next has not begun. False for a time that is still to come.
    pub fn is_rest(&self, time: usize) -> bool {
        self.ends.get(time / self.horizon).is_some_and(|end| time % self.horizon >= end.terminal_after as usize)
    }

    pub fn chosen_q(&self, time: usize) -> f64 {
        self.steps.get(time).q.into()
    }

    fn number_of(&mut self, step: &'static AlgorithmStep) -> u16 {
        let known = self.algorithm_steps.iter().position(|&known| std::ptr::eq(known, step));
        known.unwrap_or_else(|| {
            self.algorithm_steps.push(step);
            self.algorithm_steps.len() - 1
        }) as u16
    }

    fn bytes(&self) -> u64 {
        let episodes = (size_of::<End>() * self.ends.capacity()) as u64 + self.scores.bytes();
        let logs: u64 = self.logs.iter().map(|log| log.1.bytes()).sum();
        self.steps.bytes() + logs + episodes + self.bytes_per_state * self.scores.steps as u64
    }
}

impl Trajectory for History {
    fn len(&self) -> usize {
        self.steps.len()
    }

    fn experience(&self, time: usize) -> Experience {
        let Taken { state, action, reward, .. } = self.steps.get(time);
        let (step, end) = (time % self.horizon, &self.ends[time / self.horizon]);
        let is_last = time + 1 == self.len() || step + 1 == self.horizon;
        let next = if is_last { end.state } else { self.steps.state(time + 1) };
        Experience { state, action, reward, next, step, is_terminal: step + 1 >= end.terminal_after as usize }
    }

    fn moment(&self, time: usize) -> Moment {
        let state = if time < self.len() { self.steps.state(time) } else { self.position };
        Moment { state, step: time % self.horizon, time, is_terminal: self.is_rest(time) }
    }

    fn algorithm_step(&self, time: usize) -> &'static AlgorithmStep {
        self.algorithm_steps[usize::from(self.steps.get(time).algorithm_step)]
    }

    fn log_at(&self, time: usize) -> &Log {
        &self.logs.iter().rfind(|log| log.0 <= time).expect("the first begins at 0").1
    }

    /// A time that is still to come is taken to follow episodes of full length.
    fn steps_taken_by(&self, time: usize) -> usize {
        let Some(last) = self.ends.len().checked_sub(1) else { return time };
        let episode = last.min(time / self.horizon);
        let End { terminal_after, steps_taken_before, .. } = self.ends[episode];
        let since = time - episode * self.horizon;
        let rest = since.min(self.horizon).saturating_sub(terminal_after as usize);
        steps_taken_before as usize + since - rest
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
            let times = (0..run.history().len()).filter(|&time| !run.history().is_rest(time));
            for (number, step) in times.zip(testing::steps(&experiment)) {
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
