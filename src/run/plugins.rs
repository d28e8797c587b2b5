//! An external agent, metric or oracle: one that a program gives to one run. It has no kind, and so no document or link.

use std::rc::Rc;

use super::Run;
use super::rebuild::may_rebuild;
use crate::agent::oracle::Oracle;
use crate::agent::{AgentContext, MetricAndFeatures, ResumableAgent};
use crate::experiment::Experiment;
use crate::metric::{CheckedMetric, Distance, Metric};
use crate::support::error::{Result, refuse};

pub(super) type MakeAgent<'a> = Box<dyn FnOnce(AgentContext) -> Box<dyn ResumableAgent> + 'a>;

/// Parts that take the place of an experiment's own, for [`Run::with_plugins`].
#[derive(Default)]
pub struct Plugins<'a> {
    agent: Option<MakeAgent<'a>>,
    metric: Option<Rc<dyn Metric>>,
}

impl<'a> Plugins<'a> {
    /// The agent that `make` returns takes the place of the experiment's.
    #[must_use]
    pub fn agent<A: ResumableAgent>(self, make: impl FnOnce(AgentContext) -> A + 'a) -> Self {
        Self { agent: Some(Box::new(|context| Box::new(make(context)))), ..self }
    }

    /// This distance between states takes the place of the experiment's. The scale and the action weight still apply.
    #[must_use]
    pub fn metric(self, metric: impl Metric + 'static) -> Self {
        Self { metric: Some(Rc::new(metric)), ..self }
    }

    /// The same for a function of coordinates in this experiment's world, if one is given. If it fails, or breaks the rules
    /// of a metric, the run stops and says why.
    #[must_use]
    pub fn checked_metric(self, experiment: &Experiment, distance: Option<Distance>) -> Self {
        match distance {
            Some(distance) => self.metric(CheckedMetric::new(distance, experiment.world().clone())),
            None => self,
        }
    }
}

impl Run {
    /// A run with an external agent or metric. No link can replay it. Such an agent plays the whole run, and keeps the context that it
    /// was made with, whatever the experiment's changes say.
    pub fn with_plugins(experiment: &Experiment, Plugins { agent, metric }: Plugins<'_>) -> Result<Self> {
        if let Some(make) = agent {
            return Ok(Self::assemble(&experiment.without_agent()?, metric, Some(make)));
        }
        let objection =
            |phase: &Experiment| (phase.agent_description().against_external_metric)(phase.agent_settings());
        if let Some(why) = metric.as_ref().and_then(|_| experiment.phases().find_map(objection)) {
            refuse!("{why}");
        }
        Ok(Self::assemble(experiment, metric, None))
    }

    /// A run with this oracle in place of the agent's own, for an agent that has one, such as UCRL-FA. No link can replay it.
    pub fn with_oracle<O: Oracle + 'static>(
        experiment: &Experiment,
        oracle: impl FnOnce(MetricAndFeatures) -> O,
    ) -> Result<Self> {
        let Some(build) = experiment.agent_description().with_oracle else {
            refuse!("agent.kind is \"{}\", and that agent has no oracle.", experiment.agent_name());
        };
        if may_rebuild(experiment) {
            refuse!(
                "An oracle of your own cannot be built a second time, so its run cannot have changes or agent.forget."
            );
        }
        let make = |context: AgentContext| {
            build(Box::new(oracle(context.metric_and_features.clone())), experiment.agent_settings(), context)
        };
        Ok(Self::assemble(experiment, None, Some(Box::new(make))))
    }

    /// Why the external metric has failed, if it has.
    pub(crate) fn check_metric(&self) -> Result<()> {
        self.metric.check()
    }
}
