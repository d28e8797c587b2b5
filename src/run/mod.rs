//! The one loop that steps an agent in a world.

mod advice;
mod audit;
#[cfg(test)]
mod change_tests;
mod context;
mod env;
#[cfg(test)]
mod env_tests;
mod external_agent;
#[cfg(test)]
mod external_tests;
mod history;
#[cfg(test)]
mod mixed_tests;
mod pacing;
mod plugins;
mod rebuild;
mod recording;
mod report;
mod retraining;
mod second_agent;
mod steps;
mod trace;

use std::rc::Rc;

use crate::agent::exploration::{Exploration, HALT};
use crate::agent::{AlgorithmStep, Decision, Moment, ResumableAgent, Trajectory};
use crate::experiment::{Experiment, Rebuild};
use crate::metric::{Metric, PairMetric};
use crate::score::Optima;
use crate::space::Experience;
use crate::support::error::{Error, Result};
use crate::support::random::Bookmark;
use crate::support::work::{Job, Meter, resume};
use crate::world::Rescaling;
use plugins::MakeAgent;
use retraining::{Retraining, tell};

pub use advice::Advice;
pub(crate) use audit::PlannerAudit;
pub(crate) use context::context_at;
pub use env::{Env, Observation, TableEntry};
pub use external_agent::{ExternalAgent, Rules};
pub(crate) use history::History;
pub use pacing::Pacing;
pub(crate) use pacing::Trial;
pub use plugins::Plugins;
pub use recording::{Recorder, Recording};
pub(crate) use report::NO_REGRET;
pub use report::{Report, Tally};
pub(crate) use second_agent::{Answered, Inquiry, SecondAgent};
pub use trace::Step;

/// Work units for a step's bookkeeping.
const STEP_COST: usize = 40;

/// While it decides, the agent belongs to the job, which hands it back with the decision.
enum AgentState {
    Idle(Box<dyn ResumableAgent>),
    Deciding(Job<'static, (Box<dyn ResumableAgent>, Result<Decision>)>),
    /// It is new, and is being told the run so far.
    Retraining(Retraining),
    Stopped(Error),
}

/// An experiment being carried out.
pub struct Run {
    env: Env,
    /// The experiment's, which are too slow to look up at every step.
    horizon: usize,
    episodes: usize,
    may_rebuild: bool,
    agent: Option<AgentState>,
    /// What is done to a reward before the agent is told of it.
    rescaling: Rescaling,
    /// How far the agent's random stream has been read, for the agent that follows it.
    bookmark: Bookmark,
    /// After each episode that drew a random number: the episodes done, and the places in the environment's streams and in
    /// the agent's. With them the run can go back and branch.
    checkpoints: Vec<(usize, ([u64; 2], u64))>,
    has_external_agent: bool,
    /// The external metric, if there is one.
    distance: Option<Rc<dyn Metric>>,
    metric: Rc<PairMetric>,
    now: Moment,
    history: History,
    meter: Meter,
}

impl Run {
    /// A run that has taken no step yet.
    pub fn new(experiment: &Experiment) -> Self {
        Self::assemble(experiment, None, None)
    }

    fn assemble(experiment: &Experiment, distance: Option<Rc<dyn Metric>>, external: Option<MakeAgent<'_>>) -> Self {
        let meter = Meter::default();
        let context = context_at(&experiment.first_phase(), Rebuild::default(), distance.clone(), &meter);
        // The cover has a metric of its own, so that its distances do not count as the agent's.
        let history = History::new(experiment, experiment.metric_with(distance.clone(), &meter), &meter.memory);
        let mut run = Self {
            env: Env::new(experiment),
            horizon: experiment.horizon(),
            episodes: experiment.episodes(),
            may_rebuild: rebuild::may_rebuild(experiment),
            rescaling: context.rescaling,
            bookmark: context.bookmark.clone(),
            checkpoints: vec![Default::default()],
            has_external_agent: external.is_some(),
            distance,
            metric: context.metric.clone(),
            agent: Some(AgentState::Idle(match external {
                Some(make) => make(context),
                None => experiment.build_agent(context),
            })),
            now: history.moment(0),
            history,
            meter,
        };
        run.begin_episode();
        run
    }

    /// Gives the run's tables this many bytes, in place of [`MEMORY_BUDGET`](crate::MEMORY_BUDGET).
    #[must_use]
    pub fn with_memory_budget(self, bytes: u64) -> Self {
        self.meter.memory.limit_to(bytes);
        self
    }

    /// Takes its optima from these, which other runs may share.
    #[must_use]
    pub fn with_optima(mut self, optima: &Optima) -> Self {
        self.history.scores.optima = optima.clone();
        self
    }

    /// Takes one step, or returns `None` after the last. After an error, the steps so far still stand.
    pub fn step(&mut self) -> Result<Option<Step>> {
        self.pass_rest()?;
        while !self.is_finished() {
            self.meter.refill();
            let (episode, phase) = (self.now.time / self.horizon, self.env.phase());
            if let Some((experience, decision)) = self.try_step()? {
                self.pass_rest()?;
                let world = self.experiment().phase(phase).world();
                return Ok(Some(Step {
                    episode: episode + 1,
                    step: experience.step + 1,
                    state: world.show(experience.state),
                    action: experience.action,
                    reward: experience.reward,
                    next: world.show(experience.next),
                    terminated: experience.is_terminal,
                    q: decision.action_values,
                }));
            }
        }
        Ok(None)
    }

    fn pass_rest(&mut self) -> Result<()> {
        while self.now.is_terminal {
            self.advance(self.now.time.next_multiple_of(self.horizon))?;
        }
        Ok(())
    }

    /// Works for about a millisecond, and not past this [time](Moment::time). A program that calls this in a loop can stop
    /// at any moment, even while the agent thinks.
    pub fn advance(&mut self, time: usize) -> Result<()> {
        self.meter.refill();
        while self.history.len() < time && !self.is_finished() && !self.meter.is_empty() {
            self.try_step()?;
        }
        Ok(())
    }

    /// Works until this time, or until the run has ended.
    pub(crate) fn run_to(&mut self, time: usize) -> Result<()> {
        while self.history.len() < time && !self.is_finished() {
            self.advance(time)?;
        }
        Ok(())
    }

    /// Takes all the remaining steps, and reports.
    pub fn finish(mut self) -> Result<Report> {
        self.run_to(usize::MAX)?;
        Ok(self.report())
    }

    /// The results so far. The first call works out the optimum, which can take seconds in a large maze.
    pub fn report(&self) -> Report {
        Report::new(self.experiment(), self.tally(), &self.history.scores.optima.find(self.experiment()))
    }

    /// [`Self::report`], and why the run earns nothing, if it does.
    pub fn report_with_advice(&self) -> (Report, Option<Advice>) {
        let (experiment, phase) = (self.experiment(), self.env.phase());
        let found = self.history.scores.optima.find(experiment);
        let optimum = report::optima_given(experiment, &found, self.history.returns())[phase];
        let advice = match found[phase].obstacle.filter(|_| optimum.lower == 0.0) {
            Some(obstacle) => Some(Advice::about_world(obstacle, experiment.phase(phase), optimum)),
            None => Advice::about_agent(experiment.phase(phase), &self.history, optimum),
        };
        (Report::new(experiment, self.tally(), &found), advice)
    }

    /// The results so far that need no optimum.
    pub fn tally(&self) -> Tally {
        let experiment = self.experiment();
        let exploration =
            (experiment.phase(experiment.phase_of(0)).agent_description().exploration)(self.history.log());
        let mut tally = Tally::of(&self.history.scores, &**self.env.world(), self.unfinished_episode());
        tally.cover_size = Some(self.history.cover_size());
        tally.caution = experiment.phases().find_map(advice::meeting_chance).map(|diagnosis| diagnosis.cause);
        tally.exploration = exploration.map(|found| Exploration {
            halted_after: found.halted_after.map(|time| self.history.steps_taken_by(time)),
            ..found
        });
        tally
    }

    /// A hash of every state, action and reward so far.
    pub fn digest(&self) -> String {
        self.history.scores.digest_with(&**self.env.world(), self.unfinished_episode())
    }

    fn unfinished_episode(&self) -> &[Experience] {
        if self.env.is_over() { &[] } else { self.env.episode() }
    }

    /// Where the agent is, and when.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// Whether the last episode has ended.
    pub fn is_finished(&self) -> bool {
        self.history.len() == self.episodes * self.horizon
    }

    pub(crate) fn experiment(&self) -> &Experiment {
        self.env.experiment()
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// `None` if the slice ran out while the agent was deciding.
    fn try_step(&mut self) -> Result<Option<(Experience, Decision)>> {
        let stepped = self.step_unless_interrupted();
        // A broken metric may be what tripped the agent, so its error comes first.
        self.metric.check().and(stepped).inspect_err(|error| self.agent = Some(AgentState::Stopped(error.clone())))
    }

    fn step_unless_interrupted(&mut self) -> Result<Option<(Experience, Decision)>> {
        let Some((mut agent, mut decision)) = self.decide()? else { return Ok(None) };
        let now = self.now;
        let experience = if now.is_terminal {
            // The episode has ended, so nothing that the agent meets now is counted.
            decision.events.retain(|&event| event == HALT);
            let action = self.env.world().space().admitted(decision.action)?;
            Experience { state: now.state, action, reward: 0.0, next: now.state, step: now.step, is_terminal: true }
        } else {
            self.env.step(decision.action)?
        };
        tell(agent.as_mut(), now, experience, decision.step, self.rescaling);
        self.agent = Some(AgentState::Idle(agent));
        self.history.record(now, &experience, &decision);
        if self.env.is_over() && !now.is_terminal {
            self.history.scores.record(self.env.experiment(), self.env.episode());
        }
        if now.step + 1 == self.horizon {
            self.note_checkpoint();
            self.begin_episode();
        } else {
            self.now = self.history.moment(now.time + 1);
        }
        self.meter.charge(STEP_COST);
        Ok(Some((experience, decision)))
    }

    /// Takes the agent out of the run, with its decision. `None` if the slice ran out first.
    fn decide(&mut self) -> Result<Option<(Box<dyn ResumableAgent>, Decision)>> {
        let now = self.now;
        let mut job = match self.agent.take().expect("put back after every step") {
            AgentState::Deciding(job) => job,
            AgentState::Idle(agent) if now.is_terminal && !agent.needs_full_episodes() => {
                let any_action = self.env.world().space().moves(2)[0];
                return Ok(Some((agent, Decision::new(any_action, &AlgorithmStep::RESTING))));
            }
            AgentState::Idle(mut agent) => {
                self.meter.memory.check()?;
                Box::pin(async move {
                    let decision = agent.decide(now).await;
                    (agent, decision)
                })
            }
            AgentState::Retraining(mut retraining) => {
                let retrained = retraining.advance(&self.history, now.time, &self.meter);
                self.agent = Some(retrained.map_or(AgentState::Retraining(retraining), AgentState::Idle));
                return self.meter.memory.check().map(|()| None);
            }
            AgentState::Stopped(error) => return Err(error),
        };
        let Some((agent, decision)) = resume(job.as_mut()) else {
            self.agent = Some(AgentState::Deciding(job));
            return Ok(None);
        };
        self.metric.check()?;
        let mut decision = decision?;
        // A simple agent names no step of its algorithm, and is always at its kind's first.
        if *decision.step == AlgorithmStep::ACTING {
            let declared = self.experiment().phase(self.env.phase()).agent_description().steps;
            decision.step = declared.first().unwrap_or(decision.step);
        }
        Ok(Some((agent, decision)))
    }
}
