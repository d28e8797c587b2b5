//! What the page needs for an agent that is written in it: the recording of its run, and the map of its values.

use wasm_bindgen::prelude::*;

use super::document::WebExperiment;
use super::run::WebRun;
use super::to_js;
use crate::agent::Trajectory;
use crate::view::{Heat, Plane};

#[wasm_bindgen(js_class = Experiment)]
impl WebExperiment {
    /// The recording of these actions. They were chosen by an external agent, or under an external metric, or both.
    pub fn replaying(&self, name: &str, actions: &[f64], has_agent: bool, has_metric: bool) -> Result<Self, JsError> {
        let played = if has_agent { &self.0.without_agent()? } else { &self.0 };
        Ok(Self(played.replaying(name, actions, has_metric)?))
    }

    /// With this agent throughout, which is given in JSON.
    #[wasm_bindgen(js_name = withAgent)]
    pub fn with_agent(&self, agent: &str, episodes: usize) -> Result<Self, JsError> {
        Ok(Self(self.0.with_agent(serde_json::from_str(agent)?, episodes)?))
    }
}

#[wasm_bindgen(js_class = Run)]
impl WebRun {
    /// Those of the finished episodes, but for the first `skipped`.
    #[wasm_bindgen(js_name = actionsAfter)]
    pub fn actions_after(&self, skipped: usize) -> Vec<f64> {
        let (history, horizon) = (self.0.history(), self.0.experiment().horizon());
        (skipped..history.len() / horizon * horizon).map(|time| history.experience(time).action.number()).collect()
    }

    /// Over the finished episodes. Unlike a report, it needs no optimum.
    #[wasm_bindgen(js_name = totalReward)]
    pub fn total_reward(&self) -> f64 {
        self.0.history().scores.returns.iter().sum()
    }

    /// The keys of the states at which a map of values is evaluated, one after another, and each as long as a state's.
    pub fn probes(&self) -> Vec<f64> {
        self.plane().probes().states.iter().flat_map(|state| state.0).collect()
    }

    /// The map that has these values at the probes.
    pub fn heat(&self, meaning: String, values: Vec<f64>) -> Result<JsValue, JsError> {
        let plane = self.plane();
        to_js(&Heat::over_states(&plane, &plane.probes(), meaning, values))
    }
}

impl WebRun {
    fn plane(&self) -> Plane {
        let experiment = self.0.experiment();
        Plane::new(experiment.phase(experiment.phase_shown(self.0.now().time)).world())
    }
}
