//! What a run offers for the agents of the two papers alone: UCRL-FA's oracle, and Metric-E³'s β.

use std::any::Any;

use super::Run;
use super::second_agent::{Inquiry, SecondAgent};
use crate::agent::{AlgorithmStep, MetricAndFeatures, Moment, ResumableAgent};
use crate::agents::explore_or_exploit::deciding_plan;
use crate::agents::metric_e3::{self, MetricE3, PlannerError};
use crate::agents::ucrl_fa::params::ORACLE;
use crate::agents::ucrl_fa::{self, oracle::Oracle};
use crate::experiment::Experiment;
use crate::support::error::{Result, refuse};

impl Run {
    /// A run of UCRL-FA with this oracle in place of the experiment's own. No link can replay it.
    pub fn with_oracle<O: Oracle + 'static>(
        experiment: &Experiment,
        oracle: impl FnOnce(MetricAndFeatures) -> O,
    ) -> Result<Self> {
        if experiment.agent_name() != ucrl_fa::KIND.about.name {
            refuse!("Only \"ucrl-fa\" has an oracle, and agent.kind is \"{}\".", experiment.agent_name());
        }
        if super::rebuild::may_rebuild(experiment) {
            refuse!(
                "An oracle of your own cannot be built a second time, so its run cannot have changes or agent.forget."
            );
        }
        Ok(Self::assemble(
            experiment,
            None,
            Some(Box::new(|context| {
                let oracle = Box::new(oracle(context.metric_and_features.clone()));
                ucrl_fa::with_oracle(oracle, experiment.agent_settings(), context)
            })),
        ))
    }

    /// Metric-E³'s β at its halt, or else at its latest plan before any change. This searches both known models exactly,
    /// which can take seconds.
    pub fn planner_error(&self) -> Option<PlannerError> {
        if self.experiment.agent_name() != metric_e3::KIND.about.name {
            return None;
        }
        let last_step = (self.experiment.episodes_of(0).end * self.horizon).checked_sub(1)?;
        let (time, _) = deciding_plan(self.history.log(), last_step).filter(|_| self.experiment.forget().is_none())?;
        SecondAgent::new(&self.experiment).finish(&self.history, time, &PlannerAudit)
    }
}

pub(super) fn check_any_metric_suits(experiment: &Experiment) -> Result<()> {
    if experiment.phases().any(|phase| phase.agent_settings().is(&ORACLE, "regression")) {
        refuse!("The oracle \"regression\" lays its grid by a known norm, so it cannot take a metric of your own.");
    }
    Ok(())
}

/// Asks a second Metric-E³ for β.
#[derive(Clone, PartialEq)]
pub struct PlannerAudit;

impl Inquiry for PlannerAudit {
    type Answer = Option<PlannerError>;

    async fn ask(&self, agent: &mut dyn ResumableAgent, now: Moment, _step: &'static AlgorithmStep) -> Self::Answer {
        (agent as &dyn Any).downcast_ref::<MetricE3>()?.planner_error(now).await.ok()
    }
}
