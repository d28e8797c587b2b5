//! A maze as letters on a grid, while it is being drawn, generated or imported. It need not be valid yet.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::support::error::{Result, refuse};

pub const MAX_SIDE: usize = 512;

pub const WALL: u8 = b'#';
pub const FLOOR: u8 = b'.';
pub const START: u8 = b'S';
pub const GOAL: u8 = b'G';
pub const HOLE: u8 = b'H';

/// A column and a row. It may be off the maze grid, as a pointer may.
pub type Cell = [i32; 2];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MazeGrid {
    pub width: usize,
    pub height: usize,
    /// In reading order. An index into this is a place.
    pub letters: Vec<u8>,
}

pub fn check_size(width: usize, height: usize) -> Result<()> {
    if width.max(height) > MAX_SIDE {
        refuse!("The maze is {width} × {height} cells, and the limit is {MAX_SIDE} × {MAX_SIDE}.");
    }
    if width * height < 2 {
        refuse!("The maze is {width} × {height} cells, and needs at least two: a start S and a goal G.");
    }
    Ok(())
}

pub fn is_passable(letter: u8) -> bool {
    letter != WALL && letter != HOLE
}

impl MazeGrid {
    pub fn from_fn(width: usize, height: usize, mut letter: impl FnMut(usize, usize) -> u8) -> Result<Self> {
        check_size(width, height)?;
        let letters = (0..width * height).map(|place| letter(place % width, place / width)).collect();
        Ok(Self { width, height, letters })
    }

    /// The rows must be equally long.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Self {
        let letters: Vec<_> = rows.iter().flat_map(|row| row.as_ref().bytes()).collect();
        Self { width: letters.len() / rows.len(), height: rows.len(), letters }
    }

    pub fn rows(&self) -> Vec<String> {
        self.letters.chunks(self.width).map(|row| row.iter().copied().map(char::from).collect()).collect()
    }

    pub fn place(&self, [column, row]: Cell) -> Option<usize> {
        let column = usize::try_from(column).ok()?;
        let row = usize::try_from(row).ok()?;
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    pub fn cell(&self, place: usize) -> Cell {
        [(place % self.width) as i32, (place / self.width) as i32]
    }

    pub fn at(&self, cell: Cell) -> Option<u8> {
        self.place(cell).map(|place| self.letters[place])
    }

    /// The places that share a side with this one.
    pub(crate) fn beside(&self, place: usize) -> impl Iterator<Item = usize> {
        let [x, y] = self.cell(place);
        [[x + 1, y], [x, y + 1], [x - 1, y], [x, y - 1]].into_iter().filter_map(|cell| self.place(cell))
    }

    pub fn places_of(&self, letter: u8) -> Vec<usize> {
        (0..self.letters.len()).filter(|&place| self.letters[place] == letter).collect()
    }

    /// The outermost places, clockwise from the top left.
    pub fn border(&self) -> Vec<usize> {
        let width = self.width;
        let height = self.height;
        if width == 1 || height == 1 {
            return (0..width * height).collect();
        }
        let top = 0..width - 1;
        let right = (1..height).map(|row| row * width - 1);
        let bottom = (1..width).rev().map(|column| (height - 1) * width + column);
        top.chain(right).chain(bottom).chain((1..height).rev().map(|row| row * width)).collect()
    }

    /// The unbroken runs of the border that have no wall, clockwise.
    pub fn openings(&self) -> Vec<Vec<usize>> {
        let mut border = self.border();
        let is_wall = |place: &usize| self.letters[*place] == WALL;
        // Start at a wall, so that an opening round the top left corner stays whole.
        let first_wall = border.iter().position(is_wall).unwrap_or(0);
        border.rotate_left(first_wall);
        border.split(is_wall).filter(|opening| !opening.is_empty()).map(<[usize]>::to_vec).collect()
    }

    /// Breadth-first search from the sources, without diagonal steps. It goes on from a place only if `enter` is true.
    fn spread(&self, sources: &[usize], mut enter: impl FnMut(usize, u32) -> bool) {
        let mut queue: VecDeque<_> = sources.iter().map(|&place| (place, 0)).collect();
        while let Some((place, steps)) = queue.pop_front() {
            if enter(place, steps) {
                queue.extend(self.beside(place).map(|next| (next, steps + 1)));
            }
        }
    }

    /// For each place, the fewest steps from a source, round walls and holes and without diagonals.
    pub fn steps_from(&self, sources: &[usize]) -> Vec<Option<u32>> {
        let mut found = vec![None; self.letters.len()];
        self.spread(sources, |place, steps| {
            is_passable(self.letters[place]) && found[place].is_none() && found[place].replace(steps).is_none()
        });
        found
    }

    /// The fewest such steps from the start to a goal.
    pub fn steps_to_goal(&self) -> Option<u32> {
        let steps = self.steps_from(&self.places_of(START));
        self.places_of(GOAL).into_iter().filter_map(|goal| steps[goal]).min()
    }

    /// The plain floor that takes the most steps to reach.
    pub fn farthest_from(&self, sources: &[usize]) -> Option<usize> {
        let steps = self.steps_from(sources);
        let reached = (0..steps.len()).filter(|&place| self.letters[place] == FLOOR && steps[place].is_some());
        reached.max_by_key(|&place| steps[place])
    }

    /// The connected components of the places whose letters pass `belongs`. The largest is first, and each is in
    /// reading order.
    pub fn pieces(&self, belongs: impl Fn(u8) -> bool) -> Vec<Vec<usize>> {
        let mut is_left = self.letters.iter().map(|&letter| belongs(letter)).collect::<Vec<_>>();
        let mut pieces = vec![];
        for first in 0..is_left.len() {
            if is_left[first] {
                let mut piece = Vec::new();
                self.spread(&[first], |place, _| {
                    piece.extend(is_left[place].then_some(place));
                    std::mem::take(&mut is_left[place])
                });
                piece.sort_unstable();
                pieces.push(piece);
            }
        }
        pieces.sort_by_key(|piece| Reverse(piece.len()));
        pieces
    }
}
