//! The one loop that steps an agent in a world.

mod advice;
#[cfg(test)]
mod change_tests;
mod early_search;
#[doc(hidden)]
mod environment;
#[cfg(test)]
mod environment_tests;
mod history;
#[doc(hidden)]
mod hosted;
#[cfg(test)]
mod mixed_tests;
mod pacing;
mod papers;
mod plugins;
mod rebuild;
mod recording;
mod report;
mod retraining;
mod second_agent;
mod steps;
mod streams;
mod trace;

use std::rc::Rc;
use std::sync::Arc;

use crate::agent::{AlgorithmStep, Decision, Moment, ResumableAgent};
use crate::experiment::{Experiment, Rebuild};
use crate::metric::{Metric, PairMetric};
use crate::optimum::Findings;
use crate::space::{Experience, Move, Outcome};
use crate::support::error::{Error, Result, refuse};

use crate::support::work::{Job, Meter, resume};
use crate::world::World;
use plugins::MakeAgent;
use retraining::Retraining;
use streams::Streams;

pub use advice::Advice;
pub use early_search::EarlySearch;
pub use environment::{Environment, Observation, Recording};
pub use history::History;
pub use hosted::{HostedRun, RemoteAgent};
pub use pacing::{Pacing, Trial};
pub use papers::PlannerAudit;
pub use plugins::Plugins;
pub use report::{Measures, Report, Tally};
pub use second_agent::{Answered, Inquiry, SecondAgent};
pub use trace::Step;

/// Work units for a step's bookkeeping.
const STEP_COST: usize = 40;
/// A reward may be this far out of its range, by rounding.
const ROUNDING: f64 = 1e-9;

/// While it decides, the agent belongs to the job, which hands it back with the decision.
enum AgentState {
    Idle(Box<dyn ResumableAgent>),
    Deciding(Job<'static, (Box<dyn ResumableAgent>, Result<Decision>)>),
    /// It is new, and is being told the run so far.
    Inheriting(Retraining),
    Stopped(Error),
}

/// An experiment being carried out.
pub struct Run {
    experiment: Experiment,
    /// The present phase, and its world.
    phase: usize,
    world: Arc<dyn World>,
    /// The experiment's, which are too slow to look up at every step.
    horizon: usize,
    episodes: usize,
    resets: bool,
    may_rebuild: bool,
    streams: Streams,
    agent: Option<AgentState>,
    /// Plug-ins take the place of the experiment's own.
    has_guest_agent: bool,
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

    fn assemble(experiment: &Experiment, distance: Option<Rc<dyn Metric>>, guest: Option<MakeAgent<'_>>) -> Self {
        let meter = Meter::default();
        let streams = Streams::new(experiment.seed());
        let mut context = experiment.first_phase().context_at(Rebuild::default(), distance.clone(), &meter);
        context.bookmark = streams.agents_bookmark();
        // The cover has a metric of its own, so that its distances do not count as the agent's.
        let history = History::new(experiment, experiment.metric_with(distance.clone(), &meter), &meter.memory);
        let mut run = Self {
            experiment: experiment.clone(),
            phase: 0,
            world: experiment.world().clone(),
            horizon: experiment.horizon(),
            episodes: experiment.episodes(),
            resets: experiment.resets(),
            may_rebuild: rebuild::may_rebuild(experiment),
            streams,
            has_guest_agent: guest.is_some(),
            distance,
            metric: context.metric.clone(),
            agent: Some(AgentState::Idle(match guest {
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

    /// Takes one step, or returns `None` after the last. After an error, the steps so far still stand.
    pub fn step(&mut self) -> Result<Option<Step>> {
        self.rest()?;
        while !self.is_finished() {
            self.meter.refill();
            let time = self.now.time;
            if let Some((experience, decision)) = self.try_step()? {
                self.rest()?;
                // After an episode's last step, the run's own world may be the next change's.
                let world = self.history.world_at(time);
                return Ok(Some(Step {
                    episode: time / self.horizon + 1,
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

    /// Passes the rest of an episode that has ended early.
    fn rest(&mut self) -> Result<()> {
        while self.now.is_terminal && !self.is_finished() {
            self.advance(self.now.time + 1)?;
        }
        Ok(())
    }

    /// Takes all the remaining steps, and reports.
    pub fn finish(mut self) -> Result<Report> {
        while !self.is_finished() {
            self.advance(usize::MAX)?;
        }
        Ok(self.report())
    }

    /// The results so far. This works out the optimum, which can take seconds in a large maze.
    pub fn report(&self) -> Report {
        Report::new(&self.experiment, &self.history, &self.experiment.optima_by(Experiment::optimum))
    }

    /// [`Self::report`], and why the run earns nothing, if it does.
    pub fn report_with_advice(&self) -> (Report, Option<Advice>) {
        self.report_and_advice_given(&self.experiment.optima_by(|phase| phase.search_optimum().finish()))
    }

    fn report_and_advice_given(&self, findings: &[Findings]) -> (Report, Option<Advice>) {
        let found: Vec<_> = findings.iter().map(|findings| findings.optimum).collect();
        let report = Report::new(&self.experiment, &self.history, &found);
        let last = self.experiment.phase(self.phase);
        let optimum = Report::optima_given(&self.experiment, &found, &self.history.returns)[self.phase];
        let advice = match findings[self.phase].obstacle.filter(|_| optimum.lower == 0.0) {
            Some(obstacle) => Some(Advice::about_world(obstacle, last, optimum)),
            None => Advice::about_agent(last, &self.history, optimum),
        };
        (report, advice)
    }

    /// A hash of every state, action and reward so far.
    pub fn digest(&self) -> String {
        self.history.digest()
    }

    /// Whether the last episode has ended.
    pub fn is_finished(&self) -> bool {
        self.history.returns.len() == self.episodes
    }

    pub(crate) fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// Does one slice of work toward having taken `steps` steps.
    pub(crate) fn advance(&mut self, steps: usize) -> Result<()> {
        self.meter.refill();
        while self.history.len() < steps && !self.is_finished() && !self.meter.is_empty() {
            self.try_step()?;
        }
        Ok(())
    }

    /// `None` if the slice ran out while the agent was deciding.
    fn try_step(&mut self) -> Result<Option<(Experience, Decision)>> {
        let stepped = self.step_unless_interrupted();
        // A broken metric may be what tripped the agent, so its error comes first.
        self.metric.check().and(stepped).inspect_err(|error| self.agent = Some(AgentState::Stopped(error.clone())))
    }

    fn step_unless_interrupted(&mut self) -> Result<Option<(Experience, Decision)>> {
        let now = self.now;
        let mut job = match self.agent.take().expect("put back after every step") {
            AgentState::Deciding(job) => job,
            AgentState::Idle(mut agent) => {
                self.meter.memory.check()?;
                Box::pin(async move {
                    let decision = agent.decide(now).await;
                    (agent, decision)
                })
            }
            AgentState::Inheriting(mut retraining) => {
                let heir = retraining.advance(&self.history, now.time, &self.meter);
                self.agent = Some(heir.map_or(AgentState::Inheriting(retraining), AgentState::Idle));
                return self.meter.memory.check().map(|()| None);
            }
            AgentState::Stopped(error) => return Err(error),
        };
        let Some((mut agent, decision)) = resume(job.as_mut()) else {
            self.agent = Some(AgentState::Deciding(job));
            return Ok(None);
        };
        self.metric.check()?;
        let decision = self.checked(decision?)?;

        let Outcome { reward, next } = self.world.transition(now.state, decision.action, &mut self.streams.noise);
        if !(-ROUNDING..=1.0 + ROUNDING).contains(&reward) {
            refuse!("A reward must be from 0 to 1, and the world paid {reward} at {:?}.", self.world.show(now.state));
        }
        let is_terminal = self.world.is_terminal(next);
        let experience =
            Experience { state: now.state, action: decision.action, reward, next, step: now.step, is_terminal };
        agent.observe(&experience, decision.step);

        self.history.record(now, &experience, &decision);
        self.agent = Some(AgentState::Idle(agent));
        if now.step + 1 == self.horizon {
            self.streams.note_end_of(self.history.returns.len());
            self.begin_episode();
        } else {
            self.now = self.history.moment(now.time + 1);
        }
        self.meter.charge(STEP_COST);
        Ok(Some((experience, decision)))
    }

    /// Refuses an action that the world does not have, and fills in what a simple agent leaves out.
    fn checked(&self, mut decision: Decision) -> Result<Decision> {
        let space = self.world.space();
        let is_valid = match (decision.action, space.continuum()) {
            (Move::Index(index), None) => index < space.actions(),
            (Move::Real(setting), Some(range)) => range.admits(setting),
            _ => false,
        };
        if *decision.step == AlgorithmStep::RESTING {
            decision.action = space.moves(2)[0];
        } else if !is_valid {
            decision.action = space.checked_move(decision.action.number())?;
        }
        if *decision.step == AlgorithmStep::ACTING {
            decision.step =
                self.experiment.phase(self.phase).agent_description().steps.first().unwrap_or(decision.step);
        }
        Ok(decision)
    }
}
