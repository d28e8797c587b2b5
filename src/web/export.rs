//! Files that are made of a chart or a run.

use wasm_bindgen::prelude::*;

use super::document::WebExperiment;
use crate::draw::export;
use crate::run::Run;

/// A longer trace would not fit in a browser's string.
const MAX_TRACE_BYTES: usize = 200_000_000;

#[wasm_bindgen(js_name = chartSvg)]
pub fn chart_svg(chart: JsValue, link: &str) -> Result<String, JsError> {
    Ok(export::chart_svg(&serde_wasm_bindgen::from_value(chart)?, link))
}

#[wasm_bindgen(js_name = pngOf)]
pub fn png_of(rgba: &[u8], width: u32, link: &str) -> Result<Vec<u8>, JsError> {
    Ok(export::png_of(rgba, width, link)?)
}

/// Every step as JSON Lines, as far as the run gets.
#[wasm_bindgen]
pub fn trace(experiment: &WebExperiment) -> Result<String, JsError> {
    let mut run = Run::new(&experiment.0);
    let mut lines = String::new();
    while let Ok(Some(step)) = run.step() {
        lines += &(step.to_line(&experiment.0) + "\n");
        if lines.len() > MAX_TRACE_BYTES {
            return Err(JsError::new(
                "The steps are more than the limit of 200 MB. The command line's --trace has none.",
            ));
        }
    }
    Ok(lines)
}
