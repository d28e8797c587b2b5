//! A file that is being imported, and may be read again as the user corrects what was assumed.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use super::canvas::Canvas;
use super::document::WebExperiment;
use super::painter::palette_for;
use super::sketch::Sketch;
use super::to_js;
use crate::draw::Map;
use crate::import::{self, Format, Source};
use crate::world::maze;

#[wasm_bindgen(js_name = Source)]
pub struct WebSource(Source);

#[wasm_bindgen(js_class = Source)]
impl WebSource {
    pub fn text(text: &str) -> Result<Self, JsError> {
        Ok(Self(Source::text(text)?))
    }

    pub fn png(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(Source::png(bytes)?))
    }

    /// What was assumed, the cells as a `Sketch`, and for any world but a maze an `Experiment`. A maze that is in doubt
    /// must only be shown.
    pub fn read(&self, options: JsValue) -> Result<Vec<JsValue>, JsError> {
        let imported = self.0.preview(&serde_wasm_bindgen::from_value(options)?)?;
        let experiment = (imported.kind != maze::KIND.about.name).then(|| imported.experiment()).transpose()?;
        let parts = [to_js(&imported)?, Sketch::from(imported.maze_grid).into()];
        Ok(parts.into_iter().chain(experiment.map(|experiment| WebExperiment(experiment).into())).collect())
    }
}

/// Draws a world with no run in it, for a preview.
#[wasm_bindgen(js_name = drawWorld)]
pub fn draw_world(
    element: HtmlCanvasElement,
    experiment: &WebExperiment,
    width: f64,
    height: f64,
    pixel_ratio: f64,
    dark: bool,
) -> Result<(), JsError> {
    let map = Map::new(&experiment.0, palette_for(dark), width, height);
    Ok(map.world_alone(&mut Canvas::new(element, width, height, pixel_ratio)?.pen)?)
}

#[wasm_bindgen(js_name = mapNamedBy)]
pub fn map_named_by(text: &str) -> Option<String> {
    import::map_named_by(text).map(Into::into)
}

/// What a symbol can mean.
#[wasm_bindgen]
pub fn meanings() -> Vec<String> {
    import::meanings()
}

/// Each format's name and label, and whether it has rewards that a gridworld keeps.
#[wasm_bindgen]
pub fn formats() -> Result<JsValue, JsError> {
    to_js(&Format::ALL.iter().map(|&(format, name, label)| (name, label, format.has_rewards())).collect::<Vec<_>>())
}
