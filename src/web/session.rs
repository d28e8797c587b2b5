//! A run, for the worker.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::experiment::Experiment;
use crate::view::{Session, ViewOptions};

#[wasm_bindgen(js_name = Session)]
pub struct WebSession(Session);

#[wasm_bindgen(js_class = Session)]
impl WebSession {
    #[wasm_bindgen(constructor)]
    pub fn new(link: &str) -> Result<Self, JsError> {
        Ok(Self(Session::new(Experiment::from_link(link)?)))
    }

    pub fn restart(&mut self, link: &str) -> Result<(), JsError> {
        self.0.restart(Experiment::from_link(link)?);
        Ok(())
    }

    pub fn amend(&mut self, link: &str) -> Result<(), JsError> {
        self.0.amend(Experiment::from_link(link)?);
        Ok(())
    }

    pub fn show(&mut self, options: JsValue, is_still: bool) -> Result<(), JsError> {
        self.0.show(ViewOptions { is_moving: !is_still, ..serde_wasm_bindgen::from_value(options)? }, is_still);
        Ok(())
    }

    pub fn follow(&mut self, is_following: bool) {
        self.0.follow(is_following);
    }

    /// A float, so that `Infinity` can mean the end.
    pub fn seek(&mut self, steps: f64) {
        self.0.seek(steps as usize);
    }

    pub fn cursor(&self) -> usize {
        self.0.cursor()
    }

    pub fn horizon(&self) -> usize {
        self.0.horizon()
    }

    #[wasm_bindgen(js_name = isAtEnd)]
    pub fn is_at_end(&self) -> bool {
        self.0.is_at_end()
    }

    pub fn work(&mut self) -> bool {
        self.0.work()
    }

    pub fn snapshot(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.snapshot())
    }
}
