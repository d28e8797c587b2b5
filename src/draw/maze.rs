//! The background of a maze's picture.

use plotters::prelude::*;

use super::cells::Cells;
use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::{Norm, Point, ball_outline};
use crate::world::Maze;
use crate::world::maze::MazeGrid;

impl Map {
    /// The terrain, the agent's grid, the glow of reward round each goal, then the walls.
    pub(super) fn maze<B: DrawingBackend>(&self, pen: &mut Pen<B>, maze: &Maze) -> Drawn<B> {
        let grid = &maze.grid;
        let cells = self.cells(grid.width, grid.height);
        if !maze.terrain.is_empty() {
            cells.terrain(pen, |place| maze.terrain[place])?;
        }
        self.agent_grid(pen)?;
        let rings = (400 / maze.goals.len()).min(32);
        for &goal in &maze.goals {
            for ring in 1..=rings {
                let outline =
                    ball_outline(goal, Norm::Euclid, maze.goal_radius * ring as f64 / rings as f64, Some(grid));
                pen.polygon(self.placed(outline), self.palette.ink(Ink::Reward).mix(0.9 / (rings + 3) as f64))?;
            }
        }
        cells.fill(pen, self.palette.wall, |place| {
            grid.is_wall((place % grid.width) as i32, (place / grid.width) as i32)
        })?;
        cells.surround(pen)
    }

    /// Draws the cells that an unfinished stroke of the editor has changed.
    pub fn sketch<B: DrawingBackend>(&self, pen: &mut Pen<B>, maze_grid: &MazeGrid, before: &MazeGrid) -> Drawn<B> {
        let cells = self.cells(maze_grid.width, maze_grid.height);
        let is_changed = |place: usize| maze_grid.letters[place] != before.letters[place];
        match self.plane.world.floorplan() {
            Some(plan) => cells.gridworld_sketch(pen, maze_grid, plan, is_changed),
            None => cells.maze_grid(pen, maze_grid, is_changed),
        }
    }

    pub(super) fn cells(&self, width: usize, height: usize) -> Cells {
        Cells { width, height, corner: self.origin, side: self.scale.0, palette: self.palette }
    }

    /// Draws the grid of an agent that has one, if it is coarse enough to see.
    fn agent_grid<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let Some(side) = self.agent_grid.filter(|side| side * self.scale.0 >= 4.0) else { return Ok(()) };
        let colour = self.palette.ink(Ink::Ghost).mix(0.4);
        let spacing = side * self.scale.0;
        (0..=(pen.width.max(pen.height) / spacing) as u32).try_for_each(|line| {
            let [x, y] =
                [self.origin.x, self.origin.y].map(|start| start.rem_euclid(spacing) + spacing * f64::from(line));
            pen.rectangle(Point::new(x - 0.5, 0.0), Point::new(x + 0.5, pen.height), colour)?;
            pen.rectangle(Point::new(0.0, y - 0.5), Point::new(pen.width, y + 0.5), colour)
        })
    }
}
