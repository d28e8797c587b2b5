//! A maze that is being edited or previewed.

use serde_wasm_bindgen::from_value;
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::world::maze::generate::{PATTERNS, Recipe};
use crate::world::maze::{MazeGrid, START};

#[wasm_bindgen]
pub struct Sketch {
    pub(super) before: MazeGrid,
    pub(super) now: MazeGrid,
}

impl From<MazeGrid> for Sketch {
    fn from(maze_grid: MazeGrid) -> Self {
        Self { before: maze_grid.clone(), now: maze_grid }
    }
}

/// A cell crosses as `[column, row]`.
#[wasm_bindgen]
impl Sketch {
    /// The rows must be those of an experiment.
    #[wasm_bindgen(constructor)]
    pub fn new(rows: Vec<String>) -> Self {
        MazeGrid::from_rows(&rows).into()
    }

    pub fn generate(recipe: JsValue) -> Result<Self, JsError> {
        Ok(from_value::<Recipe>(recipe)?.maze_grid()?.into())
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.now.width
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.now.height
    }

    pub fn rows(&self) -> Vec<String> {
        self.now.rows()
    }

    pub fn start(&self) -> Result<JsValue, JsError> {
        to_js(&self.before.cell(self.before.places_of(START)[0]))
    }

    pub fn revert(&mut self) {
        self.now.clone_from(&self.before);
    }

    pub fn draw(
        &mut self,
        shape: JsValue,
        from: JsValue,
        to: JsValue,
        letter: char,
        brush: u32,
    ) -> Result<(), JsError> {
        self.now.draw(from_value(shape)?, from_value(from)?, from_value(to)?, letter as u8, brush);
        Ok(())
    }

    /// From the maze as it was, so that a marker dragged across a wall leaves it standing. Where the marker
    /// cannot go, it stays where it last could.
    pub fn carry(&mut self, from: JsValue, to: JsValue) -> Result<(), JsError> {
        let mut maze_grid = self.before.clone();
        if maze_grid.carry(from_value(from)?, from_value(to)?) {
            self.now = maze_grid;
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.now.clear();
    }

    pub fn resize(&mut self, width: usize, height: usize) -> Result<(), JsError> {
        *self = self.now.resized(width, height)?.into();
        Ok(())
    }
}

#[wasm_bindgen]
pub fn patterns() -> Result<JsValue, JsError> {
    to_js(&PATTERNS)
}
