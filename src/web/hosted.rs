//! What www/js/api is made of. A state crosses twice: as a trace shows it, and as a key to ask about it with.

use wasm_bindgen::prelude::*;

use super::document::WebExperiment;
use super::to_js;
use crate::display::Chart;
use crate::draw::{Overlay, export};
use crate::metric::Distance;
use crate::run::{HostedRun, RemoteAgent};
use crate::space::State;
use crate::view::Curve;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ between(a: Float64Array, b: Float64Array): number }")]
    pub type JsMetric;

    /// The arrays are views of this module's memory. It throws a message.
    #[wasm_bindgen(method, catch)]
    fn between(metric: &JsMetric, a: &[f64], b: &[f64]) -> Result<f64, JsValue>;
}

#[wasm_bindgen(js_name = HostedRun)]
pub struct WebHostedRun(HostedRun, Option<RemoteAgent>);

#[wasm_bindgen(js_class = HostedRun)]
impl WebHostedRun {
    #[wasm_bindgen(constructor)]
    pub fn new(experiment: &WebExperiment, is_steered: bool, metric: Option<JsMetric>) -> Result<Self, JsError> {
        let distance = metric.map(|metric| -> Distance {
            Box::new(move |a, b| metric.between(a, b).map_err(|why| why.as_string().unwrap_or_default()))
        });
        if is_steered {
            let (hosted, remote_agent) = HostedRun::steered(&experiment.0, distance)?;
            return Ok(Self(hosted, Some(remote_agent)));
        }
        Ok(Self(HostedRun::new(&experiment.0, distance)?, None))
    }

    /// Can be had once, and only of a steered run.
    #[wasm_bindgen(js_name = takeRemoteAgent)]
    pub fn take_remote_agent(&mut self) -> Option<WebRemoteAgent> {
        self.1.take().map(WebRemoteAgent)
    }

    pub fn step(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.step()?)
    }

    #[wasm_bindgen(js_name = runTo)]
    pub fn run_to(&mut self, steps: usize) -> Result<(), JsError> {
        Ok(self.0.run_to(steps)?)
    }

    pub fn steps(&self) -> usize {
        self.0.steps()
    }

    pub fn state(&self) -> Vec<f64> {
        self.0.state().0.into()
    }

    pub fn arrival(&self) -> Vec<f64> {
        self.0.arrival().0.into()
    }

    #[wasm_bindgen(js_name = metricError)]
    pub fn metric_error(&self) -> Option<String> {
        self.0.check().err().map(|error| error.to_string())
    }

    pub fn report(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.report())
    }

    #[wasm_bindgen(js_name = replayLink)]
    pub fn replay_link(&self, name: &str) -> Result<String, JsError> {
        Ok(self.0.run().recording(name)?.to_link())
    }

    #[wasm_bindgen(js_name = mapSvg)]
    pub fn map_svg(&self, title: Option<String>, link: &str) -> String {
        let (experiment, scene) = self.0.scene();
        let on = Overlay::of(&["path", "samples"]);
        export::map_svg(experiment, &scene, &on, &title.unwrap_or_else(|| experiment.title()), self.0.steps(), link)
    }
}

#[wasm_bindgen(js_name = RemoteAgent)]
pub struct WebRemoteAgent(RemoteAgent);

#[wasm_bindgen(js_class = RemoteAgent)]
impl WebRemoteAgent {
    pub fn rules(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.rules)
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

#[wasm_bindgen(js_name = regretSvg)]
pub fn regret_svg(curves: &str) -> Result<String, JsError> {
    Ok(export::chart_svg(&Chart::of_regrets(&serde_json::from_str::<Vec<Curve>>(curves)?), ""))
}
