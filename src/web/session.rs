//! One run, or several in a race, for a worker.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::experiment::Experiment;
use crate::support::error::Error;
use crate::view::{Race, ViewOptions};

#[wasm_bindgen(js_name = Session)]
pub struct WebSession(Race);

fn experiments(links: &[String]) -> Result<Vec<Experiment>, Error> {
    links.iter().map(|link| Experiment::from_link(link)).collect()
}

#[wasm_bindgen(js_class = Session)]
impl WebSession {
    #[wasm_bindgen(constructor)]
    pub fn new(links: Vec<String>) -> Result<Self, JsError> {
        Ok(Self(Race::new(experiments(&links)?)?))
    }

    pub fn restart(&mut self, links: Vec<String>) -> Result<(), JsError> {
        Ok(self.0.restart(experiments(&links)?)?)
    }

    pub fn amend(&mut self, link: &str) -> Result<(), JsError> {
        self.0.amend(Experiment::from_link(link)?);
        Ok(())
    }

    pub fn show(&mut self, options: JsValue, is_still: bool) -> Result<(), JsError> {
        self.0.show(ViewOptions { is_moving: !is_still, ..serde_wasm_bindgen::from_value(options)? });
        Ok(())
    }

    pub fn follow(&mut self, is_following: bool) {
        self.0.follow(is_following);
    }

    /// A float, so that `Infinity` can mean the end.
    pub fn seek(&mut self, steps: f64) {
        self.0.seek(steps as usize);
    }

    /// Moves on by this many seconds at the automatic speed.
    pub fn play(&mut self, seconds: f64) {
        self.0.play(seconds);
    }

    /// The seconds that the automatic speed takes over all that has been worked out.
    pub fn duration(&self) -> f64 {
        self.0.duration()
    }

    #[wasm_bindgen(js_name = nextDecision)]
    pub fn next_decision(&mut self, from: usize) -> Option<usize> {
        self.0.next_decision(from)
    }

    #[wasm_bindgen(js_name = previousDecision)]
    pub fn previous_decision(&self, from: usize) -> usize {
        self.0.previous_decision(from)
    }

    pub fn cursor(&self) -> usize {
        self.0.cursor()
    }

    pub fn horizon(&self) -> usize {
        self.0.horizon()
    }

    pub fn total(&self) -> usize {
        self.0.total()
    }

    #[wasm_bindgen(js_name = isAtEnd)]
    pub fn is_at_end(&self) -> bool {
        self.0.is_at_end()
    }

    /// Whether the run has ended, and its optimum is final.
    #[wasm_bindgen(js_name = isSettled)]
    pub fn is_settled(&self) -> bool {
        self.0.is_settled()
    }

    pub fn work(&mut self) -> bool {
        self.0.work()
    }

    pub fn snapshot(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.snapshot())
    }
}
