//! A run's changes, for the page. Episodes and changes count from 0.

use wasm_bindgen::prelude::*;

use super::document::WebExperiment;
use crate::form::names;
use crate::screens;

#[wasm_bindgen(js_class = Experiment)]
impl WebExperiment {
    /// What holds after this many changes, as an experiment that has none.
    pub fn phase(&self, number: usize) -> Self {
        Self(self.0.phase(number.min(self.0.changes_after().count())).first_phase())
    }

    #[wasm_bindgen(js_name = withAfter)]
    pub fn with_after(&self, episodes: usize, path: &str, json: &str) -> Result<Option<Self>, JsError> {
        Ok(self.0.with_after(episodes, path, json)?.map(Self))
    }

    #[wasm_bindgen(js_name = withAsShown)]
    pub fn with_as_shown(&self, phase: usize, path: &str, json: &str) -> Result<Self, JsError> {
        Ok(Self(screens::with_as_shown(&self.0, phase, path, json)?))
    }

    #[wasm_bindgen(js_name = withChangeMoved)]
    pub fn with_change_moved(&self, number: usize, after: Option<usize>) -> Result<Self, JsError> {
        Ok(Self(self.0.with_change_moved(number, after)?))
    }

    #[wasm_bindgen(js_name = eachChangeInWords)]
    pub fn each_change_in_words(&self) -> Vec<String> {
        names::each_change_in_words(&self.0)
    }
}
