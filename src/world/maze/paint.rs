//! The editor's operations. Each leaves the maze grid with its one start, and at least one goal if it had any.

use serde::Deserialize;

use super::{Cell, FLOOR, GOAL, MazeGrid, START, WALL};
use crate::support::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Line,
    /// With walls a room's outline, and otherwise solid.
    Box,
    /// Whatever is joined to the second cell and has its letter.
    Fill,
}

impl MazeGrid {
    /// `brush` is the side of the square that is painted at each cell of a line or outline.
    pub fn draw(&mut self, shape: Shape, from: Cell, to: Cell, letter: u8, brush: u32) {
        // Clamped, so that a pointer far outside the maze cannot make the loops long.
        let [from, to] = [from, to].map(|cell| cell.map(|at| at.clamp(-4096, 4096)));
        let brush = brush.clamp(1, 64) as i32;
        let mut places = Vec::new();
        let within = |low: Cell, high: Cell| {
            let rows = low[1].max(0)..=high[1].min(self.height as i32 - 1);
            let columns = low[0].max(0)..=high[0].min(self.width as i32 - 1);
            rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
        };
        match shape {
            Shape::Line => {
                let dab = |cell: Cell| within(cell.map(|at| at - (brush - 1) / 2), cell.map(|at| at + brush / 2));
                places.extend(cells_between(from, to).flat_map(dab).filter_map(|cell| self.place(cell)));
            }
            Shape::Box => {
                let [low, high] = [i32::min, i32::max].map(|pick| [pick(from[0], to[0]), pick(from[1], to[1])]);
                let is_rim =
                    |cell: Cell| (0..2).any(|axis| (cell[axis] - low[axis]).min(high[axis] - cell[axis]) < brush);
                let painted = within(low, high).filter(|&cell| letter != WALL || is_rim(cell));
                places.extend(painted.filter_map(|cell| self.place(cell)));
            }
            Shape::Fill => places = self.joined_to(to),
        }
        // Painting floor erases goals, except in a flood fill.
        let erases_goals = letter == FLOOR && shape != Shape::Fill;
        let mut goals = self.places_of(GOAL).len();
        for place in places {
            match self.letters[place] {
                START => continue,
                GOAL if !erases_goals || goals == 1 => continue,
                GOAL => goals -= 1,
                _ => {}
            }
            self.letters[place] = letter;
        }
    }

    /// The connected region of cells with this cell's letter. The start and goals count as floor.
    fn joined_to(&self, cell: Cell) -> Vec<usize> {
        let Some(first) = self.place(cell) else { return Vec::new() };
        let unmarked = |letter| if letter == START || letter == GOAL { FLOOR } else { letter };
        let pieces = self.pieces(|letter| unmarked(letter) == unmarked(self.letters[first]));
        pieces.into_iter().find(|piece| piece.binary_search(&first).is_ok()).unwrap_or_default()
    }

    /// Moves the start or a goal, unless `to` holds a start, a goal or a wall. Returns whether it is now at `to`.
    pub fn carry(&mut self, from: Cell, to: Cell) -> bool {
        let (Some(from), Some(to)) = (self.place(from), self.place(to)) else { return false };
        let is_free = ![START, GOAL, WALL].contains(&self.letters[to]);
        if is_free {
            self.letters[to] = std::mem::replace(&mut self.letters[from], FLOOR);
        }
        is_free || from == to
    }

    /// Turns everything to floor but the border's walls, the start and the goals.
    pub fn clear(&mut self) {
        let mut is_kept: Vec<_> = self.letters.iter().map(|letter| [START, GOAL].contains(letter)).collect();
        self.border().into_iter().for_each(|place| is_kept[place] |= self.letters[place] == WALL);
        self.letters.iter_mut().zip(is_kept).filter(|(_, is_kept)| !is_kept).for_each(|(letter, _)| *letter = FLOOR);
    }

    /// Adds or cuts at the right and the bottom. A wall along either moves with the edge, and a start or
    /// last goal that would be cut off moves to the nearest floor.
    pub fn resized(&self, width: usize, height: usize) -> Result<Self> {
        let is_wall = |x: usize, y: usize| self.letters[y * self.width + x] == WALL;
        let walled_sides = [
            (0..self.height).all(|y| is_wall(0, y)),
            (0..self.width).all(|x| is_wall(x, 0)),
            (0..self.height).all(|y| is_wall(self.width - 1, y)),
            (0..self.width).all(|x| is_wall(x, self.height - 1)),
        ];
        let kept = [self.width - usize::from(walled_sides[2]), self.height - usize::from(walled_sides[3])];
        let mut maze_grid = Self::from_fn(width, height, |x, y| {
            let sides = [x == 0, y == 0, x == width - 1, y == height - 1];
            match sides.iter().zip(walled_sides).any(|(&is_on, is_walled)| is_on && is_walled) {
                true => WALL,
                false if x < kept[0] && y < kept[1] => self.letters[y * self.width + x],
                false => FLOOR,
            }
        })?;
        for marker in [START, GOAL] {
            if self.letters.contains(&marker) && !maze_grid.letters.contains(&marker) {
                let [x, y] = self.cell(self.places_of(marker)[0]);
                let cost = |&place: &usize| {
                    let [column, row] = maze_grid.cell(place);
                    let letter = maze_grid.letters[place];
                    (letter == START, letter == GOAL, letter != FLOOR, (column - x).pow(2) + (row - y).pow(2))
                };
                let nearest = (0..maze_grid.letters.len()).min_by_key(cost).expect("a sheet has two cells");
                maze_grid.letters[nearest] = marker;
            }
        }
        Ok(maze_grid)
    }
}

/// The cells along a line. Each shares a side with the last, so that a wall has no diagonal gap.
fn cells_between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    std::iter::successors(Some(from), move |&[column, row]| {
        let went_across = (column - from[0]).abs();
        let went_down = (row - from[1]).abs();
        let goes_across = (2 * went_across + 1) * down.abs() < (2 * went_down + 1) * across.abs();
        let next = if goes_across { [column + across.signum(), row] } else { [column, row + down.signum()] };
        ([column, row] != to).then_some(next)
    })
}
