//! The continuous maze: a real point that moves among wall cells and is paid near goals.

use std::sync::Arc;

use super::{World, WorldKind};
use crate::error::{Result, refuse};
use crate::geometry::{Grid, Offset, Point};
use crate::param::{Choice, Kind, Param, Settings};
use crate::random::Random;
use crate::space::{Action, Outcome, Space, State};

pub const MAX_SIDE: usize = 512;

pub const ROWS: Param =
    Param::rows("rows", "Rows").help("Strings of equal length: # wall, . floor, one S, and one or more G.");
const MOVES: Param = Param::whole("moves", "Directions", 2, 64, 8)
    .slider(3.0, 16.0, 1.0)
    .help("How many evenly spaced headings the agent can choose from.");
const STEP: Param = Param::number("step", "Step length", 0.01, 16.0, 1.0)
    .slider(0.25, 2.0, 0.05)
    .help("How far one move goes, in cells.");
const GOAL_RADIUS: Param = Param::number("goal_radius", "Goal radius", 0.01, 64.0, 2.0)
    .slider(0.5, 6.0, 0.25)
    .help("Reward fades from 1 at a goal to 0 at this distance, and needs line of sight.");

pub const KIND: WorldKind = Kind {
    about: Choice {
        name: "maze",
        label: "Maze",
        help: "A point that moves freely among walls, and is paid near a goal.",
    },
    params: &[ROWS, MOVES, STEP, GOAL_RADIUS],
    builder: Maze::new,
};

#[derive(Debug)]
pub struct Maze {
    pub grid: Arc<Grid>,
    pub start: Point,
    /// In reading order.
    pub goals: Vec<Point>,
    pub goal_radius: f64,
    pub space: Space,
}

impl Maze {
    fn new(settings: &Settings) -> Result<Self> {
        let rows = settings.rows(&ROWS);
        let width = rows.first().map_or(0, |row| row.chars().count());
        if width == 0 {
            refuse!("world.rows is empty. A maze needs a start S and a goal G, as in [\"S..G\"].");
        }
        if width.max(rows.len()) > MAX_SIDE {
            refuse!("The maze is {width} × {} cells, and the limit is {MAX_SIDE} × {MAX_SIDE}.", rows.len());
        }
        let (mut walls, mut starts, mut goals) = (Vec::new(), Vec::new(), Vec::new());
        for (row, letters) in rows.iter().enumerate() {
            let length = letters.chars().count();
            if length != width {
                refuse!("world.rows: row {} has {length} cells, but row 1 has {width}.", row + 1);
            }
            for (column, letter) in letters.chars().enumerate() {
                match letter {
                    '#' | '.' => {}
                    'S' => starts.push(Point::centre_of(column, row)),
                    'G' => goals.push(Point::centre_of(column, row)),
                    _ => refuse!(
                        "world.rows: row {}, column {} has {letter:?}. Use # for wall, . for floor, S and G.",
                        row + 1,
                        column + 1
                    ),
                }
                walls.push(letter == '#');
            }
        }
        let [start] = starts[..] else { refuse!("The maze needs exactly one start S, and has {}.", starts.len()) };
        if goals.is_empty() {
            refuse!("The maze needs at least one goal G.");
        }
        Ok(Self {
            grid: Arc::new(Grid::new(width, walls)),
            start,
            goals,
            goal_radius: settings.number(&GOAL_RADIUS),
            space: Space::compass(settings.whole(&MOVES), settings.number(&STEP)),
        })
    }

    /// The open ground, in squares one move wide.
    pub fn area_in_strides(&self) -> f64 {
        self.grid.free_cells().count() as f64 / (self.space.stride * self.space.stride)
    }

    pub fn displacement(&self, action: Action) -> Offset {
        let [x, y] = self.space.directions[action];
        Offset::new(x, y) * self.space.stride
    }

    /// A move whose end cannot be seen leaves the point where it is.
    pub fn moved(&self, from: Point, action: Action) -> Point {
        let aim = from + self.displacement(action);
        if self.grid.sees(from, aim) { aim } else { from }
    }

    pub fn reward(&self, at: Point) -> f64 {
        let first = self.goals.partition_point(|goal| goal.y < at.y - self.goal_radius);
        let nearby = self.goals[first..].iter().take_while(|goal| goal.y < at.y + self.goal_radius);
        nearby.fold(0.0, |best, &goal| {
            let pay = 1.0 - at.distance(goal) / self.goal_radius;
            if pay > best && self.grid.sees(at, goal) { pay } else { best }
        })
    }
}

impl World for Maze {
    fn start(&self) -> State {
        self.start.into()
    }

    fn step(&self, state: State, action: Action, _noise: &mut Random) -> Outcome {
        Outcome { reward: self.reward(state.into()), next: self.moved(state.into(), action).into() }
    }
}
