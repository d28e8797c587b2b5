//! A gridworld's cells: their letters, what entering each does, and the states that they stand for.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::maze::terrain::Terrain;
use super::maze::{FLOOR, GOAL, HOLE, MazeGrid, START, WALL};
use crate::geometry::{Grid, Point};
use crate::space::{ActionRange, Space, State};

/// The state in which a discount ends an episode lies this many rows under the grid, so that no cell is near it.
const ROWS_TO_NOWHERE: usize = 50;

/// What entering a cell does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CellRule {
    /// In place of the step's usual reward.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reward: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ends: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub restarts: bool,
}

pub struct Floorplan {
    pub drawing: MazeGrid,
    pub grid: Arc<Grid>,
    /// The same, and under it a walled cell for the state in which a discount ends an episode.
    pub walls_for_metrics: Arc<Grid>,
    /// By letter.
    rules: BTreeMap<u8, CellRule>,
    pub step_reward: f64,
}

impl Floorplan {
    pub fn new(drawing: MazeGrid, rules: BTreeMap<u8, CellRule>, step_reward: f64) -> Self {
        let width = drawing.width;
        let walls: Vec<_> = drawing.letters.iter().map(|&letter| letter == WALL).collect();
        let below = (0..(ROWS_TO_NOWHERE + 1) * width).map(|place| place != ROWS_TO_NOWHERE * width);
        let walls_for_metrics = Arc::new(Grid::new(width, walls.iter().copied().chain(below).collect()));
        Self { grid: Arc::new(Grid::new(width, walls)), walls_for_metrics, drawing, rules, step_reward }
    }

    pub fn rule(&self, letter: u8) -> Option<CellRule> {
        self.rules.get(&letter).copied()
    }

    pub fn rule_at(&self, place: usize) -> CellRule {
        self.rule(self.drawing.letters[place]).unwrap_or_default()
    }

    pub(super) fn space(&self) -> Space {
        let directions =
            ActionRange::COMPASS.settings(4).map(|heading| ActionRange::COMPASS.position(heading)).collect();
        Space { directions, ..Space::listed(&[self.grid.width as f64, self.grid.height as f64], 4) }
    }

    /// A cell's centre, as in a maze. The number after the last cell's is where a discount ends an episode.
    pub fn state(&self, number: usize) -> State {
        let Grid { width, height, .. } = *self.grid;
        let row = if number == width * height { height + ROWS_TO_NOWHERE } else { number / width };
        Point::centre_of(number % width, row).into()
    }

    pub fn number_of(&self, State([x, y, ..]): State) -> usize {
        (y as usize * self.grid.width + x as usize).min(self.drawing.letters.len())
    }

    /// Both are −1 where a discount has ended the episode.
    pub(super) fn column_and_row(&self, state: State) -> [f64; 2] {
        let number = self.number_of(state);
        if number == self.drawing.letters.len() { [-1.0; 2] } else { self.drawing.cell(number).map(f64::from) }
    }

    /// A maze's section of a document, with this drawing. `None` if it has no goal.
    pub fn section_as_maze(&self) -> Option<Value> {
        let in_a_maze = |(place, &letter): (usize, &u8)| match self.rule_at(place) {
            _ if [WALL, START, GOAL].contains(&letter) => letter,
            CellRule { ends: true, .. } | CellRule { restarts: true, .. } => HOLE,
            _ if letter != HOLE && Terrain::from_letter(letter.into()).is_some() => letter,
            _ => FLOOR,
        };
        let maze =
            MazeGrid { letters: self.drawing.letters.iter().enumerate().map(in_a_maze).collect(), ..self.drawing };
        maze.letters.contains(&GOAL).then(|| json!({"rows": maze.rows()}))
    }
}
