//! The front door's experiments, and the gallery's pictures.

use wasm_bindgen::prelude::*;

use super::document::WebExperiment;
use super::to_js;
use crate::draw::export::thumbnail_svg;
use crate::draw::{Overlay, Palette};
use crate::screens::front_door;
use crate::view::{RunView, Snapshot, ViewOptions};

#[wasm_bindgen(js_class = Experiment)]
impl WebExperiment {
    #[wasm_bindgen(js_name = openingRace)]
    pub fn opening_race() -> Self {
        Self(front_door::opening_race())
    }

    #[wasm_bindgen(js_name = emptyTrap)]
    pub fn empty_trap() -> Self {
        Self(front_door::empty_trap())
    }

    #[wasm_bindgen(js_name = hiddenGoal)]
    pub fn hidden_goal(seed: u32) -> Self {
        Self(front_door::hidden_goal(seed))
    }

    pub fn racers(&self) -> Result<JsValue, JsError> {
        to_js(&front_door::racers(&self.0)?)
    }

    #[wasm_bindgen(js_name = withoutInnerWalls)]
    pub fn without_inner_walls(&self) -> Result<Self, JsError> {
        Ok(Self(front_door::without_inner_walls(&self.0)?))
    }

    /// The map after this many steps as two small SVG files, for the light theme and the dark.
    pub fn thumbnails(&self, steps: usize, layers: Vec<String>, side: f64) -> Vec<String> {
        let mut view = RunView::new(self.0.clone());
        view.show(ViewOptions { is_brief: true, ..ViewOptions::of(&layers) }, false);
        view.seek(steps);
        view.work_out_map();
        let Snapshot { scene, phase, .. } = view.snapshot();
        [Palette::LIGHT, Palette::DARK]
            .map(|palette| thumbnail_svg(self.0.phase(phase), &scene, &Overlay::of(&layers), side, palette))
            .into()
    }
}
