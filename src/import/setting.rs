//! An experiment in a maze that has just been imported or generated.

use serde_json::{Map, json};

use crate::experiment::{EPISODES, Experiment, HORIZON, MAX_STEPS, POINTS};
use crate::optimum::MAX_HORIZON;
use crate::support::error::Result;
use crate::world::maze::generate::Recipe;
use crate::world::maze::{GOAL, HOLE, MazeGrid, START, moves_to_goal};

impl Experiment {
    /// With the moves of Gymnasium's slippery FrozenLake: four of them, each of which goes ahead or to either side with
    /// one chance in three. Only the goal's own cell pays, and an episode has at least Gymnasium's 100 steps.
    pub fn with_gymnasium_moves(&self) -> Result<Self> {
        let fields = [
            ("world.moves", 4.0),
            ("world.step", 1.0),
            ("world.move_noise", 0.0),
            ("world.slip", 2.0 / 3.0),
            ("world.goal_radius", 1.0),
            ("horizon", self.horizon().max(100) as f64),
        ];
        fields
            .into_iter()
            .try_fold(self.clone(), |experiment, (path, value)| experiment.edited(path, &value.to_string()))
    }

    /// Picks the horizon and goal radius. The other settings are those of `like`, if that is in a maze. So are the
    /// episodes, unless they stood at their default or are now over the limit on steps.
    pub(crate) fn of_maze_grid(maze_grid: &MazeGrid, like: Option<&Self>) -> Result<Self> {
        let like = like.filter(|like| like.maze().is_some());
        let mut document = like.map_or_else(Map::new, |like| like.with_facts(|facts| like.without_defaults(facts)));
        let chosen_episodes = like.filter(|_| document.contains_key(EPISODES.name)).map(Self::episodes);
        document.retain(|field, _| ![HORIZON.name, EPISODES.name, POINTS.name].contains(&field.as_str()));
        let world = document.entry("world").or_insert(json!({}));
        world["rows"] = json!(maze_grid.rows());
        world["goal_radius"] = json!(goal_radius(maze_grid));
        let experiment = Self::resolve(&document)?;
        // The default horizon takes the way over holes, and the way round them may be longer.
        let side_by_side = maze_grid.steps_to_goal().map(|steps| f64::from(steps) / experiment.world().space().stride);
        let between_holes =
            || experiment.maze().filter(|_| maze_grid.letters.contains(&HOLE)).as_deref().and_then(moves_to_goal);
        let steps = side_by_side.or_else(|| between_holes().map(f64::from)).unwrap_or(0.0);
        let needed = (steps.ceil() as usize + 12).min(MAX_HORIZON);
        if needed <= experiment.horizon() && chosen_episodes.is_none() {
            return Ok(experiment);
        }
        let horizon = needed.max(experiment.horizon());
        document.insert(HORIZON.name.into(), horizon.into());
        if let Some(episodes) = chosen_episodes {
            document.insert(EPISODES.name.into(), episodes.min(MAX_STEPS / horizon).into());
        }
        Self::resolve(&document)
    }
}

/// Large enough to see in a large maze, and small enough that the start is not already paid.
fn goal_radius(maze_grid: &MazeGrid) -> usize {
    let [x, y] = maze_grid.cell(maze_grid.places_of(START)[0]);
    let squares = maze_grid
        .places_of(GOAL)
        .into_iter()
        .map(|goal| maze_grid.cell(goal))
        .map(|goal| (goal[0] - x).pow(2) + (goal[1] - y).pow(2));
    let side = maze_grid.width.max(maze_grid.height);
    let usual = if side <= 8 { 1 } else { (side / 32).clamp(2, 8) };
    usual.min(squares.min().unwrap_or(1).isqrt() as usize)
}

impl Recipe {
    /// An experiment in the maze that this recipe makes.
    pub fn experiment(&self) -> Result<Experiment> {
        Experiment::of_maze_grid(&self.maze_grid()?, None)
    }
}
