//! Runs on one clock: played by a worker as the page commands, or worked out with nobody watching.

use wasm_bindgen::prelude::*;

use super::to_js;
use crate::experiment::Experiment;
use crate::support::error::Error;
use crate::view::{Playback, Race, ViewOptions};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen(js_name = Playback)]
#[derive(Default)]
pub struct WebPlayback(Playback);

#[wasm_bindgen(js_class = Playback)]
impl WebPlayback {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The command is in JSON.
    pub fn obey(&mut self, command: &str) -> Result<(), JsError> {
        Ok(self.0.obey(serde_json::from_str(command)?, now())?)
    }

    pub fn tick(&mut self) -> Result<JsValue, JsError> {
        to_js(&self.0.tick(&now)?)
    }
}

#[wasm_bindgen(js_name = Race)]
pub struct WebRace(Race);

fn experiments(links: &[String]) -> Result<Vec<Experiment>, Error> {
    links.iter().map(|link| Experiment::from_link(link)).collect()
}

#[wasm_bindgen(js_class = Race)]
impl WebRace {
    #[wasm_bindgen(constructor)]
    pub fn new(links: Vec<String>) -> Result<Self, JsError> {
        Ok(Self(Race::new(experiments(&links)?)?))
    }

    pub fn restart(&mut self, links: Vec<String>) -> Result<(), JsError> {
        Ok(self.0.restart(experiments(&links)?)?)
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
