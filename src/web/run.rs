//! What www/js/api is made of. A state crosses twice: as a trace shows it, and as a key to ask about it with.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::document::WebExperiment;
use super::to_js;
use crate::draw::{Overlay, export};
use crate::metric::Distance;
use crate::optimum::regret::{self, Baseline};
use crate::plot;
use crate::run::{ExternalAgent, Plugins, Run};
use crate::score::REGRET;
use crate::space::State;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ between(a: Float64Array, b: Float64Array): number }")]
    pub type JsMetric;

    /// The arrays are views of this module's memory. It throws a message.
    #[wasm_bindgen(method, catch)]
    fn between(metric: &JsMetric, a: &[f64], b: &[f64]) -> Result<f64, JsValue>;
}

#[wasm_bindgen(js_name = Run)]
pub struct WebRun(pub(super) Run, Option<ExternalAgent>);

#[wasm_bindgen(js_class = Run)]
impl WebRun {
    #[wasm_bindgen(constructor)]
    pub fn new(
        experiment: &WebExperiment,
        has_external_agent: bool,
        metric: Option<JsMetric>,
    ) -> Result<Self, JsError> {
        let distance = metric.map(|metric| -> Distance {
            Box::new(move |a, b| metric.between(a, b).map_err(|why| why.as_string().unwrap_or_default()))
        });
        let plugins = Plugins::default().checked_metric(&experiment.0, distance);
        if has_external_agent {
            let (run, agent) = ExternalAgent::with_run(&experiment.0, plugins)?;
            return Ok(Self(run, Some(agent)));
        }
        Ok(Self(Run::with_plugins(&experiment.0, plugins)?, None))
    }

    /// Can be had once, and only of a run with an external agent.
    #[wasm_bindgen(js_name = takeExternalAgent)]
    pub fn take_external_agent(&mut self) -> Option<WebExternalAgent> {
        self.1.take().map(WebExternalAgent)
    }

    pub fn step(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.step()?)
    }

    #[wasm_bindgen(js_name = runTo)]
    pub fn run_to(&mut self, steps: usize) -> Result<(), JsError> {
        Ok(self.0.run_to(steps)?)
    }

    pub fn time(&self) -> usize {
        self.0.now().time
    }

    #[wasm_bindgen(js_name = metricError)]
    pub fn metric_error(&self) -> Option<String> {
        self.0.check_metric().err().map(|error| error.to_string())
    }

    pub fn report(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.report())
    }

    #[wasm_bindgen(js_name = replayLink)]
    pub fn replay_link(&self, name: &str) -> Result<String, JsError> {
        Ok(self.0.recording(name)?.to_link())
    }

    #[wasm_bindgen(js_name = mapSvg)]
    pub fn map_svg(&self, title: Option<String>, link: &str) -> String {
        let (experiment, scene) = self.0.scene();
        let on = Overlay::of(&["path", "samples"]);
        export::map_svg(experiment, &scene, &on, &title.unwrap_or_else(|| experiment.title()), self.0.now().time, link)
    }
}

#[wasm_bindgen(js_name = ExternalAgent)]
pub struct WebExternalAgent(ExternalAgent);

#[wasm_bindgen(js_class = ExternalAgent)]
impl WebExternalAgent {
    pub fn rules(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.rules)
    }

    #[wasm_bindgen(js_name = stateIn)]
    pub fn state_in(&mut self, run: &WebRun) -> Vec<f64> {
        self.0.state_in(&run.0).0.into()
    }

    #[wasm_bindgen(js_name = arrivalIn)]
    pub fn arrival_in(&self, run: &WebRun) -> Vec<f64> {
        self.0.arrival_in(&run.0).0.into()
    }

    pub fn show(&self, key: &[f64]) -> Vec<f64> {
        self.0.metric_and_features().coordinates(State::of(key))
    }

    pub fn choose(&self, action: f64) -> Result<(), JsError> {
        Ok(self.0.choose(action)?)
    }

    pub fn distance(&self, a: &[f64], b: &[f64]) -> f64 {
        self.0.distance(State::of(a), State::of(b))
    }

    #[wasm_bindgen(js_name = pairDistance)]
    pub fn pair_distance(&self, a: &[f64], action_a: f64, b: &[f64], action_b: f64) -> Result<f64, JsError> {
        Ok(self
            .0
            .metric_and_features()
            .distance(self.0.pair(State::of(a), action_a)?, self.0.pair(State::of(b), action_b)?))
    }

    pub fn features(&self, key: &[f64], action: f64) -> Result<Vec<f64>, JsError> {
        Ok(self.0.metric_and_features().features(self.0.pair(State::of(key), action)?))
    }

    pub fn uniform(&mut self) -> f64 {
        self.0.uniform()
    }

    #[wasm_bindgen(js_name = randomAction)]
    pub fn random_action(&mut self) -> f64 {
        self.0.random_action()
    }
}

/// What a regret curve needs of a report.
#[derive(Deserialize)]
struct Curve {
    label: String,
    best: f64,
    /// Each episode's, if the run has changes.
    optima: Option<Vec<f64>>,
    returns: Vec<f64>,
}

#[wasm_bindgen(js_name = regretSvg)]
pub fn regret_svg(curves: &str) -> Result<String, JsError> {
    let heights = |Curve { label, best, optima, returns }| {
        let mut later: Vec<_> = optima.into_iter().flatten().enumerate().collect();
        later.dedup_by_key(|change| change.1);
        (label, regret::running_sums(Baseline { first: best, later }.shortfalls(&returns)).collect())
    };
    let runs: Vec<_> = serde_json::from_str::<Vec<Curve>>(curves)?.into_iter().map(heights).collect();
    Ok(plot::of_curves(REGRET.curve[0], &runs)?)
}
