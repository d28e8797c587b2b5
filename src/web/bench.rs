//! The work that `cargo xtask bench` times in a browser.

use wasm_bindgen::prelude::*;

use super::document::WebExperiment;

/// Returns the digest.
#[wasm_bindgen(js_name = runWithoutOptimum)]
pub fn run_without_optimum(experiment: &WebExperiment) -> Result<String, JsError> {
    Ok(crate::bench::run(&experiment.0, false)?.1)
}
