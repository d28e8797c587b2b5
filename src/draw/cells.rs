//! A grid of cells, of which only those in view are drawn.

use std::ops::Range;

use plotters::prelude::*;

use super::terrain::SMALLEST_PATTERN;
use super::{Drawn, Palette, Pen, Stencil, draw_terrain};
use crate::display::Ink;
use crate::geometry::{Offset, Point};
use crate::world::maze::terrain::Terrain;
use crate::world::maze::{FLOOR, GOAL, MazeGrid, START, WALL};

pub struct Cells {
    pub width: usize,
    pub height: usize,
    /// The grid's top left corner and a cell's side, in CSS pixels.
    pub corner: Point,
    pub side: f64,
    pub palette: Palette,
}

/// The whole maze grid, across the pen's width.
pub fn draw_maze_grid<B: DrawingBackend>(pen: &mut Pen<B>, maze_grid: &MazeGrid, palette: Palette) -> Drawn<B> {
    let width = maze_grid.width;
    let height = maze_grid.height;
    Cells { width, height, corner: Point::default(), side: pen.width / width as f64, palette }.maze_grid(
        pen,
        maze_grid,
        |_| true,
    )
}

impl Cells {
    pub(super) fn at(&self, column: usize, row: usize) -> Point {
        self.corner + Offset::new(column as f64, row as f64) * self.side
    }

    pub(super) fn in_view<B>(&self, pen: &Pen<B>) -> [Range<usize>; 2] {
        [(self.corner.x, pen.width, self.width), (self.corner.y, pen.height, self.height)].map(
            |(corner, length, cells)| {
                (-corner / self.side) as usize..cells.min(((length - corner) / self.side).ceil() as usize)
            },
        )
    }

    pub fn fill<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        colour: RGBColor,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Drawn<B> {
        let [columns, rows] = self.in_view(pen);
        let places = rows.clone().flat_map(|row| columns.clone().map(move |column| row * self.width + column));
        let corner = self.at(columns.start, rows.start);
        let is_filled = places.map(is_chosen).collect();
        pen.stencil(Stencil { corner, side: self.side, width: columns.len(), is_filled, colour })
    }

    pub fn terrain<B: DrawingBackend>(&self, pen: &mut Pen<B>, terrain_at: impl Fn(usize) -> Terrain) -> Drawn<B> {
        let [columns, rows] = self.in_view(pen);
        let tints = if self.side < SMALLEST_PATTERN { columns.len() * rows.len() } else { 0 };
        pen.in_bulk(tints, |pen| {
            rows.flat_map(|y| columns.clone().map(move |x| (x, y))).try_for_each(|(x, y)| {
                draw_terrain(pen, terrain_at(y * self.width + x), [self.at(x, y), self.at(x + 1, y + 1)], &self.palette)
            })
        })
    }

    /// Paints the canvas outside the grid as wall. That shows beside a maze that is much longer than it is wide.
    pub fn surround<B: DrawingBackend>(&self, pen: &mut Pen<B>) -> Drawn<B> {
        let near = self.corner;
        let far = self.at(self.width, self.height);
        let end = Point::new(pen.width, pen.height);
        let before = [Point::new(near.x, end.y), Point::new(end.x, near.y)].map(|to| (Point::default(), to));
        let after = [Point::new(far.x, 0.0), Point::new(0.0, far.y)].map(|from| (from, end));
        let mut margins = before.into_iter().chain(after).filter(|(from, to)| from.x < to.x && from.y < to.y);
        margins.try_for_each(|(from, to)| pen.rectangle(from, to, self.palette.wall))
    }

    /// The chosen places of a maze grid, hiding whatever is below them.
    pub fn maze_grid<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        maze_grid: &MazeGrid,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Drawn<B> {
        let letter = |place: usize| is_chosen(place).then(|| maze_grid.letters[place]);
        self.fill(pen, self.palette.floor, &is_chosen)?;
        self.fill(pen, self.palette.wall, |place| letter(place) == Some(WALL))?;
        if maze_grid.letters.iter().any(|letter| ![FLOOR, WALL, START, GOAL].contains(letter)) {
            self.terrain(pen, |place| {
                letter(place).and_then(|found| Terrain::from_letter(found.into())).unwrap_or(Terrain::Floor)
            })?;
        }
        self.markers(pen, maze_grid, is_chosen)
    }

    /// The start and the goals among the chosen places.
    pub fn markers<B: DrawingBackend>(
        &self,
        pen: &mut Pen<B>,
        maze_grid: &MazeGrid,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Drawn<B> {
        for (marker, text, ink) in [(GOAL, "G", Ink::Reward), (START, "S", Ink::Plain)] {
            let places = maze_grid.places_of(marker);
            let radius = (0.36 * self.side).clamp(if places.len() > 20 { 2.0 } else { 7.0 }, 15.0);
            for place in places.into_iter().filter(|&place| is_chosen(place)) {
                let centre = self.at(place % self.width, place / self.width) + Offset::new(0.5, 0.5) * self.side;
                pen.dot(centre, radius, self.palette.ink(ink), self.palette.floor)?;
                if radius >= 6.0 {
                    pen.letter(text, centre, radius * 1.25, self.palette.paper)?;
                }
            }
        }
        Ok(())
    }
}
