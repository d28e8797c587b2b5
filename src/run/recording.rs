//! Turns a run into an experiment that replays it.

use serde_json::{Value, json};

use super::Run;
use crate::agents::replay::{ACTIONS, KIND, NAME, OWN_METRIC, RESET};
use crate::experiment::Experiment;
use crate::param::exactly;
use crate::support::error::{Error, Result, refuse};

impl Run {
    /// The finished episodes as an experiment whose agent is `replay`, under this name. It has the same digest as those
    /// episodes, and a link even if the run's own agent has none. It fails before the first episode has ended, and if
    /// the actions are too many for a link.
    pub fn recording(&self, name: &str) -> Result<Experiment> {
        self.experiment.replaying(name, &self.actions(), self.distance.is_some())
    }

    /// Those of the finished episodes.
    #[doc(hidden)]
    pub fn actions(&self) -> Vec<f64> {
        (0..self.history.returns.len() * self.horizon)
            .map(|time| self.history.experience(time).action.number())
            .collect()
    }
}

impl Experiment {
    /// With the agent that takes these actions, which fill whole episodes. `has_own_metric` says that they were chosen
    /// under a plug-in's metric.
    #[doc(hidden)]
    pub fn replaying(&self, name: &str, actions: &[f64], has_own_metric: bool) -> Result<Self> {
        let episodes = actions.len() / self.horizon();
        if episodes == 0 {
            refuse!("No episode has ended yet, so there is nothing to replay.");
        }
        let actions: Value = actions.iter().copied().map(exactly).collect();
        let agent = json!({
            "kind": KIND.about.name,
            NAME.name: name,
            ACTIONS.name: actions,
            RESET.name: self.resets(),
            OWN_METRIC.name: has_own_metric,
        });
        let recorded = self.with_agent(agent, episodes);
        recorded.map_err(|error| Error::new(format!("No link can replay this run. {error}")))
    }
}
