//! The one loop that steps an agent in a world.

mod advice;
mod history;
#[doc(hidden)]
mod hosted;
mod papers;
mod plugins;
mod recording;
mod replay;
mod report;
mod steps;
mod trace;

use std::rc::Rc;
use std::sync::Arc;

use crate::agent::{AgentContext, AlgorithmStep, Decision, Moment, ResumableAgent};
use crate::experiment::Experiment;
use crate::metric::{Metric, PairMetric};
use crate::space::{Experience, Move, Outcome};
use crate::support::error::{Error, Result, refuse};
use crate::support::random::{Random, Stream};
use crate::support::work::{Job, Meter, resume};
use crate::world::World;

pub use advice::Advice;
pub use history::History;
pub use hosted::{HostedRun, RemoteAgent};
pub use papers::PlannerAudit;
pub use plugins::Plugins;
pub use replay::{Answered, Inquiry, ReplayedAgent};
pub use report::Report;
pub use trace::Step;

/// Work units for a step's bookkeeping.
const STEP_COST: usize = 40;
/// A reward may be this far out of its range, by rounding.
const ROUNDING: f64 = 1e-9;

/// While it decides, the agent belongs to the job, which hands it back with the decision.
enum AgentState {
    Idle(Box<dyn ResumableAgent>),
    Deciding(Job<'static, (Box<dyn ResumableAgent>, Result<Decision>)>),
    Stopped(Error),
}

/// An experiment being carried out.
pub struct Run {
    experiment: Experiment,
    world: Arc<dyn World>,
    /// The experiment's, which are too slow to look up at every step.
    horizon: usize,
    episodes: usize,
    resets: bool,
    noise: Random,
    starts: Random,
    agent: Option<AgentState>,
    metric: Rc<PairMetric>,
    now: Moment,
    history: History,
    meter: Meter,
}

impl Run {
    /// A run that has taken no step yet.
    pub fn new(experiment: &Experiment) -> Self {
        Self::assemble(experiment, None, |context| experiment.build_agent(context))
    }

    fn assemble(
        experiment: &Experiment,
        distance: Option<Rc<dyn Metric>>,
        build: impl FnOnce(AgentContext) -> Box<dyn ResumableAgent>,
    ) -> Self {
        let world = experiment.world().clone();
        let meter = Meter::default();
        // The cover has a metric of its own, so that its distances do not count as the agent's.
        let [metric, cover_metric] = [distance.clone(), distance].map(|own| experiment.metric_with(own, &meter));
        let mut starts = Random::new(experiment.seed(), Stream::Start);
        let start = world.random_start(&mut starts).unwrap_or_else(|| world.start());
        let agent = build(experiment.agent_context_with(metric.clone(), &meter));
        let history = History::new(experiment, start, cover_metric, &meter.memory);
        Self {
            experiment: experiment.clone(),
            horizon: experiment.horizon(),
            episodes: experiment.episodes(),
            resets: experiment.resets(),
            noise: Random::new(experiment.seed(), Stream::Noise),
            starts,
            agent: Some(AgentState::Idle(agent)),
            metric,
            now: history.moment(0),
            history,
            world,
            meter,
        }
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
                return Ok(Some(Step {
                    episode: time / self.horizon + 1,
                    step: experience.step + 1,
                    state: self.world.show(experience.state),
                    action: experience.action,
                    reward: experience.reward,
                    next: self.world.show(experience.next),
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
        Report::new(&self.experiment, &self.history, self.experiment.optimum())
    }

    /// [`Self::report`], and why the run earns nothing, if it does.
    pub fn report_with_advice(&self) -> (Report, Option<Advice>) {
        let findings = self.experiment.search_optimum().finish();
        let report = Report::new(&self.experiment, &self.history, findings.optimum);
        let advice = match findings.obstacle.filter(|_| report.optimum.lower == 0.0) {
            Some(obstacle) => Some(Advice::about_world(obstacle, &self.experiment, report.optimum)),
            None => Advice::about_agent(&self.experiment, &self.history, report.optimum),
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
            AgentState::Stopped(error) => return Err(error),
        };
        let Some((mut agent, decision)) = resume(job.as_mut()) else {
            self.agent = Some(AgentState::Deciding(job));
            return Ok(None);
        };
        self.metric.check()?;
        let decision = self.checked(decision?)?;

        let Outcome { reward, next } = self.world.transition(now.state, decision.action, &mut self.noise);
        if !(-ROUNDING..=1.0 + ROUNDING).contains(&reward) {
            refuse!("A reward must be from 0 to 1, and the world paid {reward} at {:?}.", self.world.show(now.state));
        }
        let is_terminal = self.world.is_terminal(next);
        let experience =
            Experience { state: now.state, action: decision.action, reward, next, step: now.step, is_terminal };
        agent.observe(&experience, decision.step);

        let position = if now.step + 1 == self.horizon && self.resets {
            self.world.random_start(&mut self.starts).unwrap_or_else(|| self.world.start())
        } else {
            next
        };
        self.history.record(now, &experience, &decision, position);
        self.now = self.history.moment(now.time + 1);
        self.agent = Some(AgentState::Idle(agent));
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
            decision.step = self.experiment.agent_description().steps.first().unwrap_or(decision.step);
        }
        Ok(decision)
    }
}
