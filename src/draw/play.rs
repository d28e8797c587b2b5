//! A maze as someone who plays it by hand knows it.

use plotters::prelude::*;

use super::{Drawn, Map, Pen};
use crate::display::Ink;
use crate::geometry::Point;
use crate::view::Play;
use crate::world::maze::FLOOR;

impl Map {
    pub fn play<B: DrawingBackend>(&mut self, pen: &mut Pen<B>, play: &Play) -> Drawn<B> {
        self.fog(pen)?;
        play.visited.iter().try_for_each(|&viewpoint| self.clearing(pen, viewpoint))?;
        pen.line(self.placed(play.path.iter().copied()), self.size(0.08, 1.5, 3.0), self.palette.ink(Ink::Plain))?;
        let maze_grid = &play.maze_grid;
        self.cells(maze_grid.width, maze_grid.height)
            .maze_grid(pen, maze_grid, |place| play.is_seen[place] && maze_grid.letters[place] != FLOOR)?;
        let seen = (0..play.is_seen.len()).filter(|&place| play.is_seen[place] && maze_grid.letters[place] == FLOOR);
        for centre in seen.map(|place| Point::centre_of(place % maze_grid.width, place / maze_grid.width)) {
            let reward = play.reward_at(centre);
            if reward > 0.0 {
                self.square(pen, centre, [1.0; 2], self.palette.ink(Ink::Reward).mix(0.6 * reward))?;
            }
        }

        self.agent(pen, &play.path, Ink::Best)
    }
}
