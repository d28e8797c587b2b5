//! An experiment's camera, and its embedding's vectors as the walls are redrawn.

use serde_json::{Map, Value};

use super::Experiment;
use crate::metric::{Camera, embedding};
use crate::world::maze::{ROWS, WALL};

impl Experiment {
    /// The states that an embedding has vectors for, in order, as a trace shows them: the centres of the open cells, or
    /// the listed states. Empty in a world that has neither.
    pub fn sites(&self) -> Vec<Vec<f64>> {
        embedding::sites(&*self.built).into_iter().map(|site| self.built.show(site)).collect()
    }

    /// Present if the metric is a camera.
    pub(crate) fn camera(&self) -> Option<Camera> {
        Camera::of(&self.metric.settings, &*self.built).filter(|_| self.knows_metric())
    }

    /// In an edit of this experiment that redraws its walls, each cell keeps its vector.
    pub(super) fn carry_vectors(&self, edited: &mut Map<String, Value>) {
        let redrawn = || {
            let vectors = self.metric.settings.value(&embedding::VECTORS)?.as_array().filter(|all| !all.is_empty())?;
            let grid = self.grid()?;
            let rows = edited.get("world")?.get(ROWS.name)?.as_array()?;
            let letters: Vec<_> = rows.iter().filter_map(Value::as_str).flat_map(str::bytes).collect();
            let has_same_size = rows.len() == grid.height && letters.len() == grid.width * grid.height;
            has_same_size.then(|| embedding::redrawn(vectors, &grid, |cell| letters[cell] != WALL))
        };
        if let Some(vectors) = redrawn() {
            edited["metric"][embedding::VECTORS.name] = vectors.into();
        }
    }
}
