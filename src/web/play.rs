//! A maze played by hand.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::Canvas;
use super::document::WebExperiment;
use super::painter::palette_for;
use crate::draw::Map;
use crate::geometry::Offset;
use crate::view::Play;

#[wasm_bindgen(js_name = Play)]
pub struct WebPlay(Play);

#[wasm_bindgen(js_class = Play)]
impl WebPlay {
    #[wasm_bindgen(constructor)]
    pub fn new(experiment: &WebExperiment) -> Result<Self, JsError> {
        Ok(Self(Play::new(&experiment.0)?))
    }

    pub fn step(&mut self, across: f64, down: f64) -> Result<(), JsError> {
        Ok(self.0.step(Offset::new(across, down))?)
    }

    /// The player's column and row, the steps of this episode so far, and what they have earned.
    pub fn status(&self) -> Vec<f64> {
        vec![self.0.position().x, self.0.position().y, (self.0.path.len() - 1) as f64, self.0.earning]
    }

    /// After 0, 1, 2, … episodes, when the best return is `optimum`.
    pub fn regret(&self, optimum: f64) -> Vec<f64> {
        self.0.regret(optimum)
    }

    pub fn draw(&self, element: HtmlCanvasElement, pixel_ratio: f64, dark: bool) -> Result<(), JsError> {
        let width = element.client_width().into();
        let height = element.client_height().into();
        let mut canvas = Canvas::new(element, width, height, pixel_ratio)?;
        Ok(Map::new(&self.0.experiment, palette_for(dark), width, height).play(&mut canvas.pen, &self.0)?)
    }
}
