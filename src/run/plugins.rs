//! An agent or a metric for one run, which needs no kind and so has no document or link.

use std::rc::Rc;

use super::Run;
use crate::agent::{AgentContext, ResumableAgent};
use crate::experiment::Experiment;
use crate::metric::Metric;
use crate::support::error::Result;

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
}

impl Run {
    /// A run with parts from elsewhere. No link can replay it. Such an agent plays the whole run, and keeps the context that it
    /// was made with, whatever the experiment's changes say.
    pub fn with_plugins(experiment: &Experiment, Plugins { agent, metric }: Plugins<'_>) -> Result<Self> {
        if let Some(make) = agent {
            return Ok(Self::assemble(&experiment.without_agent()?, metric, Some(make)));
        }
        if metric.is_some() {
            super::papers::check_any_metric_suits(experiment)?;
        }
        Ok(Self::assemble(experiment, metric, None))
    }
}
