//! Timing the beginning of a run, for a worker.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::experiment::Experiment;
use crate::run::Trial;

#[wasm_bindgen(js_name = Trial)]
pub struct WebTrial(Trial);

#[wasm_bindgen(js_class = Trial)]
impl WebTrial {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Self, JsError> {
        Ok(Self(Trial::new(&Experiment::from_link(link)?)))
    }

    pub fn work(&mut self, seconds: f64) -> bool {
        self.0.work(seconds)
    }

    pub fn warning(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.warning())
    }
}
