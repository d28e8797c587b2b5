//! Measuring how good an agent's plans are.

use super::Run;
use super::second_agent::{Inquiry, SecondAgent};
use crate::agent::exploration::{PlannerError, deciding_time};
use crate::agent::{AlgorithmStep, Moment, ResumableAgent};

impl Run {
    /// The planner's error β at the agent's halt, or else at its latest plan before any change. `None` unless the agent
    /// can measure that, as Metric-E³ can. It searches the agent's models exactly, which can take seconds.
    pub fn planner_error(&self) -> Option<PlannerError> {
        let experiment = self.experiment();
        let last_step = (experiment.episodes_of(0).end * self.horizon).checked_sub(1)?;
        let time = deciding_time(self.history.log(), last_step).filter(|_| experiment.forget().is_none())?;
        SecondAgent::new(experiment).finish(&self.history, time, &PlannerAudit)
    }
}

/// Asks a second agent for β.
#[derive(Clone, PartialEq)]
pub struct PlannerAudit;

impl Inquiry for PlannerAudit {
    type Answer = Option<PlannerError>;

    async fn ask(&self, agent: &mut dyn ResumableAgent, now: Moment, _step: &'static AlgorithmStep) -> Self::Answer {
        agent.planner_error(now).await
    }
}
