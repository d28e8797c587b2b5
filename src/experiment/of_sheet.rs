//! An experiment in a maze that has just been imported or generated.

use serde_json::{Map, json};

use super::{EPISODES, Experiment, HORIZON, POINTS};
use crate::error::Result;
use crate::optimum::MAX_HORIZON;
use crate::sheet::{GOAL, HOLE, START, Sheet, moves_to_goal};

impl Experiment {
    pub(crate) fn sheet(&self) -> Option<Sheet> {
        self.maze().map(|_| Sheet::from_rows(&self.world.settings.rows(&crate::world::maze::ROWS)))
    }

    /// Picks the horizon, episodes and goal radius. The other settings are those of `like`, if that is in a maze.
    #[doc(hidden)]
    pub fn of_sheet(sheet: &Sheet, like: Option<&Self>) -> Result<Self> {
        let like = like.filter(|like| like.maze().is_some());
        let mut document = like.map_or_else(Map::new, |like| like.with_facts(|facts| like.without_defaults(facts)));
        document.retain(|field, _| ![HORIZON.name, EPISODES.name, POINTS.name].contains(&field.as_str()));
        let world = document.entry("world").or_insert(json!({}));
        world["rows"] = json!(sheet.rows());
        world["goal_radius"] = json!(goal_radius(sheet));
        let experiment = Self::resolve(&document)?;
        // The default horizon takes the way over holes, and the way round them may be longer.
        let side_by_side = sheet.steps_to_goal().map(|steps| f64::from(steps) / experiment.world().space().stride);
        let between_holes =
            || experiment.maze().filter(|_| sheet.letters.contains(&HOLE)).as_deref().and_then(moves_to_goal);
        let steps = side_by_side.or_else(|| between_holes().map(f64::from)).unwrap_or(0.0);
        let needed = (steps.ceil() as usize + 12).min(MAX_HORIZON);
        if needed <= experiment.horizon() {
            return Ok(experiment);
        }
        document.insert(HORIZON.name.into(), needed.into());
        Self::resolve(&document)
    }
}

/// Large enough to see in a large maze, and small enough that the start is not already paid.
fn goal_radius(sheet: &Sheet) -> usize {
    let [x, y] = sheet.cell(sheet.places_of(START)[0]);
    let squares = sheet
        .places_of(GOAL)
        .into_iter()
        .map(|goal| sheet.cell(goal))
        .map(|goal| (goal[0] - x).pow(2) + (goal[1] - y).pow(2));
    let side = sheet.width.max(sheet.height);
    let usual = if side <= 8 { 1 } else { (side / 32).clamp(2, 8) };
    usual.min(squares.min().unwrap_or(1).isqrt() as usize)
}
