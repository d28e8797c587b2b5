//! The wall grid and line of sight.

use super::{Offset, Point};
use crate::support::simd::{greater, lesser};

/// Walls are grown by this much, so that grazing one blocks whatever the rounding.
const MARGIN: f64 = 1e-9;

#[derive(Debug)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    walls: Vec<bool>,
    /// A summed-area table: the number of walls above and left of each grid vertex.
    walls_before: Vec<u32>,
}

impl Grid {
    /// `walls` lists the cells row by row.
    pub fn new(width: usize, walls: Vec<bool>) -> Self {
        let height = walls.len() / width;
        let stride = width + 1;
        let mut walls_before = vec![0; stride * (height + 1)];
        for (row, cells) in walls.chunks(width).enumerate() {
            let mut in_row = 0;
            for (column, &wall) in cells.iter().enumerate() {
                in_row += u32::from(wall);
                walls_before[(row + 1) * stride + column + 1] = walls_before[row * stride + column + 1] + in_row;
            }
        }
        Self { width, height, walls, walls_before }
    }

    /// Outside the grid is wall.
    pub fn is_wall(&self, column: i32, row: i32) -> bool {
        let column = column as usize;
        let row = row as usize;
        column >= self.width || row >= self.height || self.walls[row * self.width + column]
    }

    /// Column and row of each cell that is not a wall, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.walls.len()).filter(|&cell| !self.walls[cell]).map(|cell| (cell % self.width, cell / self.width))
    }

    /// How many cells are not walls.
    pub fn free_count(&self) -> usize {
        self.walls.len() - self.walls_before[self.walls_before.len() - 1] as usize
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.sees(point, point)
    }

    /// Whether the segment misses every wall. Exactly symmetric.
    #[inline]
    pub fn sees(&self, a: Point, b: Point) -> bool {
        // The ends are taken in both orders, so that a NaN in either is outside.
        let (left, right) = (lesser(a.x, b.x), greater(b.x, a.x));
        let (top, bottom) = (lesser(a.y, b.y), greater(b.y, a.y));
        let inside =
            left > MARGIN && top > MARGIN && right < self.width as f64 - MARGIN && bottom < self.height as f64 - MARGIN;
        if !inside {
            return false;
        }
        let (columns, rows) = (touched(left, right), touched(top, bottom));
        !self.any_wall(columns, rows) || self.passes_between_walls(a, b, columns, rows)
    }

    /// [`Self::sees`] for a segment whose bounding box holds a wall. It checks one column at a time.
    fn passes_between_walls(&self, a: Point, b: Point, columns: (usize, usize), rows: (usize, usize)) -> bool {
        let (a, b) = if (a.x, a.y) <= (b.x, b.y) { (a, b) } else { (b, a) };
        // The box around a level or upright segment is the segment itself.
        if b.x - a.x < 1e-13 || (b.y - a.y).abs() < 1e-13 {
            return false;
        }
        let slope = (b.y - a.y) / (b.x - a.x);
        let height_at = |x: f64| a.y + slope * (x.clamp(a.x, b.x) - a.x);
        (columns.0..=columns.1).all(|column| {
            let enters = height_at(column as f64 - MARGIN);
            let leaves = height_at(column as f64 + 1.0 + MARGIN);
            let (first, last) = if slope > 0.0 { touched(enters, leaves) } else { touched(leaves, enters) };
            !self.any_wall((column, column), (first.max(rows.0), last.min(rows.1)))
        })
    }

    /// Whether any cell in these inclusive ranges is a wall.
    #[inline]
    fn any_wall(&self, columns: (usize, usize), rows: (usize, usize)) -> bool {
        let before = |column: usize, row: usize| self.walls_before[row * (self.width + 1) + column];
        before(columns.1 + 1, rows.1 + 1) + before(columns.0, rows.0)
            > before(columns.0, rows.1 + 1) + before(columns.1 + 1, rows.0)
    }

    /// How many times `direction` fits between `from` and the first wall that way, up to `limit`.
    pub fn cast(&self, from: Point, direction: Offset, limit: f64) -> f64 {
        let mut column = from.x.floor() as i32;
        let mut row = from.y.floor() as i32;
        let exit = |cell: i32, start: f64, speed: f64| {
            if speed == 0.0 { f64::INFINITY } else { (f64::from(cell + i32::from(speed > 0.0)) - start) / speed }
        };
        let mut travelled = 0.0;
        while travelled < limit && !self.is_wall(column, row) {
            let across = exit(column, from.x, direction.x);
            let down = exit(row, from.y, direction.y);
            if across < down {
                column += direction.x.signum() as i32;
            } else {
                row += direction.y.signum() as i32;
            }
            travelled = across.min(down);
        }
        travelled.min(limit)
    }
}

/// The first and last cell that an interval touches, walls' margin included.
fn touched(low: f64, high: f64) -> (usize, usize) {
    ((low - MARGIN) as u32 as usize, (high + MARGIN) as u32 as usize)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{self, any_rows, lattice_point};

    /// Clips the segment against every wall in turn.
    fn plainly_sees(grid: &Grid, a: Point, b: Point) -> bool {
        let slab = |cell: i32, from: f64, to: f64| {
            let span = if from == to { 1e-300 } else { to - from };
            let ends = [f64::from(cell) - MARGIN, f64::from(cell + 1) + MARGIN].map(|edge| (edge - from) / span);
            (ends[0].min(ends[1]), ends[0].max(ends[1]))
        };
        (-1..=grid.width as i32).all(|column| {
            (-1..=grid.height as i32).filter(|&row| grid.is_wall(column, row)).all(|row| {
                let across = slab(column, a.x, b.x);
                let down = slab(row, a.y, b.y);
                across.0.max(down.0).max(0.0) > across.1.min(down.1).min(1.0)
            })
        })
    }

    proptest! {
        #![proptest_config(testing::cases(3000))]
        #[test]
        fn sight_agrees_with_clipping_against_every_wall(rows in any_rows(), a in lattice_point(), b in lattice_point()) {
            let grid = testing::maze(&rows).grid.clone();
            prop_assert_eq!(grid.sees(a, b), plainly_sees(&grid, a, b));
            prop_assert_eq!(grid.sees(a, b), grid.sees(b, a));
        }
    }

    #[test]
    fn grazing_a_corner_blocks_and_diagonal_walls_do_not_leak() {
        let start = Point::new(0.5, 0.5);
        let goal = Point::new(1.5, 1.5);
        assert!(testing::maze(&["S.", ".G"]).grid.sees(start, goal));
        assert!(!testing::maze(&["S#", ".G"]).grid.sees(start, goal));
        assert!(!testing::maze(&["S#", "#G"]).grid.sees(start, Point::new(1.5, 1.6)));
    }
}
