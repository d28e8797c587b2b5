//! What stays put in the picture of a maze.

use plotters::prelude::*;

use super::{Drawn, Map, Pen, draw_terrain};
use crate::geometry::{Norm, Point, ball_outline};
use crate::view::Ink;
use crate::world::Maze;

impl Map {
    /// The terrain, the agent's grid, the glow of reward round each goal, then the walls.
    pub(super) fn maze<B: DrawingBackend>(&self, pen: &mut Pen<B>, maze: &Maze) -> Drawn<B> {
        let grid = &maze.grid;
        for (cell, &terrain) in maze.terrain.iter().enumerate() {
            let (column, row) = ((cell % grid.width) as f64, (cell / grid.width) as f64);
            draw_terrain(
                pen,
                terrain,
                [0.0, 1.0].map(|far| self.place(Point::new(column + far, row + far))),
                &self.palette,
            )?;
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
        for row in 0..grid.height as i32 {
            let mut column = 0;
            while column < grid.width as i32 {
                let end = (column..grid.width as i32).find(|&end| !grid.is_wall(end, row)).unwrap_or(grid.width as i32);
                if end > column {
                    let [from, to] =
                        [(column, row), (end, row + 1)].map(|(x, y)| self.place(Point::new(x.into(), y.into())));
                    pen.rectangle(from, to, self.palette.wall)?;
                }
                column = end + 1;
            }
        }
        Ok(())
    }

    /// Only if it is coarse enough to see.
    fn agent_grid<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let Some(side) = self.agent_grid.filter(|side| side * self.scale.0 >= 4.0) else { return Ok(()) };
        let (colour, lines) =
            (self.palette.ink(Ink::Ghost).mix(0.4), pen.width.max(pen.height) / (side * self.scale.0));
        (1..=lines as u32)
            .map(|line| self.place(Point::new(side * f64::from(line), side * f64::from(line))))
            .try_for_each(|at| {
                pen.rectangle(Point::new(at.x - 0.5, 0.0), Point::new(at.x + 0.5, pen.height), colour)?;
                pen.rectangle(Point::new(0.0, at.y - 0.5), Point::new(pen.width, at.y + 0.5), colour)
            })
    }
}
