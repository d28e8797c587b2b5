//! The one loop that steps an agent in a world.

mod advice;
mod history;
mod hosted;
mod novelty;
mod pupil;
mod report;
mod steps;

use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use crate::agent::ucrl_fa::{self, oracle::Oracle};
use crate::agent::{Agent, Decision, Equipment, Moment, PlannerError, Senses, Wanted};
use crate::error::{Error, Result, refuse};
use crate::experiment::Experiment;
use crate::metric::Plugged;
use crate::random::{Random, Stream};
use crate::space::{Experience, Move};
use crate::work::{Job, Meter, resume};
use crate::world::World;

pub use advice::Advice;
pub use history::History;
pub use hosted::{Hosted, Seat};
pub use novelty::Novelty;
pub use pupil::{Pupil, Request, state_at};
pub use report::{Exploration, Report};

/// Work units for a step's bookkeeping.
const STEP_COST: usize = 40;

/// One step of a run, as a line of a trace. Episodes and steps count from 1.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    pub episode: usize,
    pub step: usize,
    pub state: Vec<f64>,
    pub action: Move,
    pub reward: f64,
    pub next: Vec<f64>,
    /// The values among which UCRL-FA chose. Empty for other agents, and for continuous actions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub q: Vec<f64>,
}

impl Step {
    /// A line of a trace. The run's first also has the link that repeats it.
    pub fn to_line(&self, experiment: &Experiment) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            step: &'a Step,
            #[serde(skip_serializing_if = "Option::is_none")]
            link: Option<String>,
        }
        let link = (self.episode == 1 && self.step == 1).then(|| experiment.to_link());
        serde_json::to_string(&Line { step: self, link }).expect("a step is plain data")
    }
}

/// While it decides, the agent belongs to the job, which hands it back with the decision.
enum Mind {
    Idle(Box<dyn Agent>),
    Deciding(Job<'static, (Box<dyn Agent>, Result<Decision>)>),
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
    mind: Option<Mind>,
    now: Moment,
    history: History,
    meter: Meter,
    plugged: Option<Rc<Plugged>>,
}

impl Run {
    pub fn new(experiment: &Experiment) -> Self {
        Self::assemble(experiment, None, |given| experiment.agent_with(given))
    }

    /// A run of UCRL-FA with this oracle in place of the experiment's own. No link can replay it.
    pub fn with_oracle<O: Oracle + 'static>(experiment: &Experiment, oracle: impl FnOnce(Senses) -> O) -> Result<Self> {
        if experiment.agent_name() != ucrl_fa::KIND.about.name {
            refuse!("Only \"ucrl-fa\" has an oracle, and agent.kind is \"{}\".", experiment.agent_name());
        }
        Ok(Self::assemble(experiment, None, |given| {
            ucrl_fa::params::with_oracle(Box::new(oracle(given.senses.clone())), experiment.agent_settings(), given)
        }))
    }

    fn assemble(
        experiment: &Experiment,
        plugged: Option<Rc<Plugged>>,
        build: impl FnOnce(Equipment) -> Box<dyn Agent>,
    ) -> Self {
        let world = experiment.world().clone();
        let meter = Meter::default();
        // The cover has a metric of its own, so that its distances do not count as the agent's.
        let metric = || experiment.metric_with(plugged.as_ref(), &meter);
        Self {
            experiment: experiment.clone(),
            horizon: experiment.horizon(),
            episodes: experiment.episodes(),
            resets: experiment.resets(),
            noise: Random::new(experiment.seed(), Stream::Noise),
            mind: Some(Mind::Idle(build(experiment.equipment_with(metric(), &meter)))),
            now: Moment { state: world.start(), step: 0, time: 0 },
            history: History::new(experiment, metric(), &meter.memory),
            world,
            meter,
            plugged,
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
        while !self.is_finished() {
            self.meter.refill();
            if let Some((experience, decision)) = self.try_step()? {
                let taken = self.history.len() - 1;
                let horizon = self.horizon;
                return Ok(Some(Step {
                    episode: taken / horizon + 1,
                    step: taken % horizon + 1,
                    state: self.world.show(experience.state),
                    action: experience.action,
                    reward: experience.reward,
                    next: self.world.show(experience.next),
                    q: decision.q,
                }));
            }
        }
        Ok(None)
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
        let findings = self.experiment.survey_optimum().finish();
        let report = Report::new(&self.experiment, &self.history, findings.optimum);
        let advice = match findings.obstacle.filter(|_| report.optimum.lower == 0.0) {
            Some(obstacle) => Some(Advice::about_world(obstacle, &self.experiment, report.optimum)),
            None => Advice::about_agent(&self.experiment, &self.history, report.optimum),
        };
        (report, advice)
    }

    /// Metric-E³'s β at its halt, or else at its latest plan. This searches both known models exactly,
    /// which can take seconds.
    pub fn planner_error(&self) -> Option<PlannerError> {
        let request = (self.history.deciding_plan(usize::MAX)?.0, Wanted { planner_error: true, ..Wanted::default() });
        Pupil::new(&self.experiment, [].into()).finish(&self.history, request).ok()?.planner_error
    }

    /// A hash of every state, action and reward so far.
    pub fn digest(&self) -> String {
        self.history.digest()
    }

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
        let now = self.now;
        let mut job = match self.mind.take().expect("put back by every path below") {
            Mind::Deciding(job) => job,
            Mind::Idle(mut agent) => {
                self.meter.memory.check().or_else(|error| self.stop(error))?;
                Box::pin(async move {
                    let decision = agent.decide(now).await;
                    (agent, decision)
                })
            }
            Mind::Stopped(error) => return self.stop(error),
        };
        let decided = resume(job.as_mut());
        self.check_metric().or_else(|error| self.stop(error))?;
        let Some((mut agent, decision)) = decided else {
            self.mind = Some(Mind::Deciding(job));
            return Ok(None);
        };
        let decision = decision.or_else(|error| self.stop(error))?;

        let outcome = self.world.step(now.state, decision.action, &mut self.noise);
        let experience =
            Experience { state: now.state, action: decision.action, reward: outcome.reward, next: outcome.next };
        agent.observe(&experience, decision.motive);
        self.history.record(&experience, &decision);

        let step = (now.step + 1) % self.horizon;
        let state = if step == 0 && self.resets { self.world.start() } else { outcome.next };
        self.now = Moment { state, step, time: now.time + 1 };
        self.mind = Some(Mind::Idle(agent));
        self.meter.charge(STEP_COST);
        self.check_metric().or_else(|error| self.stop(error))?;
        Ok(Some((experience, decision)))
    }

    fn check_metric(&self) -> Result<()> {
        self.plugged.as_ref().map_or(Ok(()), |plugged| plugged.check())
    }

    fn stop<T>(&mut self, error: Error) -> Result<T> {
        self.mind = Some(Mind::Stopped(error.clone()));
        Err(error)
    }
}
