//! A metric's report, and an embedding to and from a file.

use wasm_bindgen::prelude::*;

use super::document::WebExperiment;
use super::to_js;
use crate::experiment::Judged;
use crate::metric::embedding;
use crate::view::MetricCard;
use crate::{draw, import};

/// The card of the experiment's own metric, or of another kind. It takes seconds, so a worker calls it.
#[wasm_bindgen(js_name = metricCard)]
pub fn metric_card(experiment: &WebExperiment, kind: Option<String>) -> Result<JsValue, JsError> {
    let report = experiment.0.metric_report(kind.as_deref().map_or(Judged::Own, Judged::Other), || true)?;
    to_js(&MetricCard::of(&experiment.0, &report))
}

/// Where `drawChart` puts the points of a chart's first series, in CSS pixels.
#[wasm_bindgen(js_name = placesOnChart)]
pub fn places_on_chart(chart: JsValue, width: f64, height: f64) -> Result<JsValue, JsError> {
    to_js(&draw::places_of_first_series(&serde_wasm_bindgen::from_value(chart)?, width, height))
}

/// The `vectors` in a CSV file, for this experiment's embedding, and a `note` on how they were read.
#[wasm_bindgen(js_name = vectorsIn)]
pub fn vectors_in(experiment: &WebExperiment, text: &str) -> Result<JsValue, JsError> {
    to_js(&import::vectors_in(text, experiment.0.sites().len())?)
}

/// The vectors that the experiment's embedding uses.
#[wasm_bindgen(js_name = vectorsOf)]
pub fn vectors_of(experiment: &WebExperiment) -> Result<JsValue, JsError> {
    to_js(&embedding::vectors(&experiment.0.metric.settings, &**experiment.0.world()))
}
