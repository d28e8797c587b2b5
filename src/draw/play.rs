//! A maze as someone who plays it by hand knows it.

use plotters::prelude::*;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::view::Play;
use crate::world::maze::FLOOR;

impl Map {
    pub fn play<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, play: &Play) -> Drawn<B> {
        self.fog(pen)?;
        play.visited.iter().try_for_each(|&viewpoint| self.clearing(pen, viewpoint))?;
        let maze_grid = &play.maze_grid;
        self.cells(maze_grid.width, maze_grid.height)
            .maze_grid(pen, maze_grid, |place| play.is_seen[place] && maze_grid.letters[place] != FLOOR)?;
        pen.line(self.placed(play.path.iter().copied()), self.size(0.08, 1.5, 3.0), self.palette.ink(Ink::Plain))?;
        pen.dot(
            self.place(play.position()),
            self.size(0.24, 4.0, 10.0),
            self.palette.ink(Ink::Explore),
            self.palette.paper,
        )
    }
}
