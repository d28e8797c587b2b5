//! Telling an agent of steps that it did not take: a new agent after a change, or a second agent for the page.

use super::history::History;
use crate::agent::{AgentContext, AlgorithmStep, Moment, ResumableAgent, Trajectory};
use crate::experiment::{Experiment, Rebuild};
use crate::space::Experience;
use crate::support::work::{Job, Meter, resume};
use crate::world::Rescaling;

/// Work units for telling the agent of one step, besides what it charges itself.
const STEP_COST: usize = 10;
/// An agent may only store what it is told until it is next asked, so it is made to catch up after this many steps.
pub(super) const MAX_STORED: usize = 20_000;

/// Tells an agent of the step that began `now`. Every reward reaches an agent through here.
pub(super) fn tell(
    agent: &mut dyn ResumableAgent,
    now: Moment,
    experience: Experience,
    step: &AlgorithmStep,
    rescaling: Rescaling,
) {
    if !now.is_terminal || agent.needs_full_episodes() {
        agent.observe(&Experience { reward: rescaling.apply(experience.reward, 1), ..experience }, step);
    }
}

enum Listener {
    Ready(Box<dyn ResumableAgent>),
    CatchingUp(Job<'static, Box<dyn ResumableAgent>>),
}

pub(super) struct Retraining {
    /// Absent while the agent is lent out.
    listener: Option<Listener>,
    /// The next step to tell, and that step when the agent last thought.
    pub told: usize,
    digested: usize,
    /// The steps before this one were decided by its predecessors.
    first_own_step: usize,
    rescaling: Rescaling,
}

impl Retraining {
    /// Builds this phase's agent.
    pub fn new(phase: &Experiment, context: AgentContext, rebuild: Rebuild) -> Self {
        let AgentContext { horizon, rescaling, .. } = context;
        let told = rebuild.oldest_kept * horizon;
        let listener = Some(Listener::Ready(phase.build_agent(context)));
        Self { listener, told, digested: told, first_own_step: rebuild.episode * horizon, rescaling }
    }

    /// Works until the meter is empty. Lends the agent out once it has been told all the steps before `time`.
    pub fn advance(&mut self, history: &History, time: usize, meter: &Meter) -> Option<Box<dyn ResumableAgent>> {
        let mut agent = match self.listener.take().expect("given back before it is told more") {
            Listener::Ready(agent) => agent,
            Listener::CatchingUp(mut job) => {
                let Some(agent) = resume(job.as_mut()) else {
                    self.listener = Some(Listener::CatchingUp(job));
                    return None;
                };
                agent
            }
        };
        while self.told < time && self.told - self.digested < MAX_STORED && !meter.is_empty() {
            // A new agent learns from every experience, whatever its predecessor was doing at the time.
            let is_own = self.told >= self.first_own_step;
            let step = if is_own { history.algorithm_step(self.told) } else { &AlgorithmStep::ACTING };
            tell(agent.as_mut(), history.moment(self.told), history.experience(self.told), step, self.rescaling);
            meter.charge(STEP_COST);
            self.told += 1;
        }
        if self.told == time {
            self.digested = time;
            return Some(agent);
        }
        self.listener = Some(if self.told - self.digested < MAX_STORED {
            Listener::Ready(agent)
        } else {
            self.digested = self.told;
            Listener::CatchingUp(Box::pin(async move {
                // An error comes again with the agent's next thought.
                let _ = agent.catch_up().await;
                agent
            }))
        });
        None
    }

    pub fn give_back(&mut self, agent: Box<dyn ResumableAgent>) {
        self.listener = Some(Listener::Ready(agent));
    }
}
