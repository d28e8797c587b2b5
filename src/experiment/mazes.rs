//! Mazes that many experiments share, as a study's do.

use std::sync::{Arc, Mutex, OnceLock};

use serde_json::Value;

use super::section::Section;
use crate::optimum;
use crate::support::error::Result;
use crate::world::{Maze, World, WorldBuilder, maze};

/// What follows from a maze's rows alone, whatever its other settings.
struct Layout {
    rows: Value,
    maze: Arc<Maze>,
    way_to_goal: OnceLock<f64>,
}

/// Remembers mazes by their rows, so that each is read and searched once. It changes no result.
#[derive(Default)]
pub struct Mazes(Mutex<Vec<Arc<Layout>>>);

/// A world, and what is known of its layout if it is a maze.
pub struct Built {
    pub world: Arc<dyn World>,
    layout: Option<Arc<Layout>>,
}

impl Mazes {
    /// More than a study can name. Past this many, the oldest is forgotten.
    const KEPT: usize = 64;

    /// The world that `section` describes.
    pub(super) fn build(&self, section: &Section<WorldBuilder>, seed: u32) -> Result<Built> {
        let Some(rows) = section.settings.value(&maze::ROWS) else {
            return Ok(Built { world: (section.kind.builder)(&section.settings, seed)?, layout: None });
        };
        let mut known = self.0.lock().expect("no thread panics with the lock");
        if let Some(layout) = known.iter().find(|layout| layout.rows == *rows) {
            let world = Arc::new(layout.maze.with_settings(&section.settings));
            return Ok(Built { world, layout: Some(layout.clone()) });
        }
        let world = (section.kind.builder)(&section.settings, seed)?;
        let layout = world
            .clone()
            .maze()
            .map(|maze| Arc::new(Layout { rows: rows.clone(), maze, way_to_goal: OnceLock::new() }));
        if known.len() == Self::KEPT {
            known.remove(0);
        }
        known.extend(layout.clone());
        Ok(Built { world, layout })
    }
}

impl Built {
    /// The world's own horizon. In a maze it takes a search.
    pub fn default_horizon(&self) -> usize {
        match (self.world.clone().maze(), &self.layout) {
            (Some(maze), Some(layout)) => {
                optimum::default_horizon(&maze, *layout.way_to_goal.get_or_init(|| optimum::way_to_goal(&maze)))
            }
            _ => self.world.horizon(),
        }
    }
}
