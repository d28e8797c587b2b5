//! An upper bound on the packing number: free space is cut into pieces, none of which can hold two points of a packing.
//!
//! The floor is cut into rectangles. Within one, every metric here is a plain norm, so it can be
//! tiled with hexagons that fit in a ball of half the radius.

use crate::geometry::Grid;
use crate::metric::{Ball, Walls};
use crate::support::work::Meter;

/// Columns `left..right` of rows `top..bottom`.
#[derive(Clone, Copy)]
struct Rectangle {
    left: usize,
    top: usize,
    right: usize,
    bottom: usize,
}

impl Rectangle {
    fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (self.top..self.bottom).flat_map(move |row| (self.left..self.right).map(move |column| (column, row)))
    }

    fn tiles(self, ball: Ball) -> f64 {
        let width = (self.right - self.left) as f64;
        let height = (self.bottom - self.top) as f64;
        tiles_in_rows(width, height, ball).min(tiles_in_rows(height, width, ball))
    }
}

/// The fewest tiles of diameter `ball.radius` that we can lay in rows over a rectangle.
fn tiles_in_rows(width: f64, height: f64, ball: Ball) -> f64 {
    let diameter = ball.radius;
    if diameter.is_infinite() {
        return 1.0;
    }
    let count = |tile_width: f64, in_long_row: f64, in_short_row: f64| {
        // A hexagon is a box of this height, with a point added above and below.
        let side = ball.norm.box_height(tile_width, diameter);
        let rows = 1.0 + ((height - side) / f64::midpoint(side, diameter)).ceil().max(0.0);
        let staggered = (rows / 2.0).ceil() * in_short_row + (rows / 2.0).floor() * in_long_row;
        staggered.min(in_short_row * (height / side).ceil())
    };
    // Try tiles from half the diameter to the whole diameter wide. The best width is in that range.
    let fewest = (width / diameter).ceil();
    let across = (0..=16).map(|extra| fewest + (f64::from(extra) * (fewest / 16.0).max(1.0)).floor());
    let layouts = across.flat_map(|n| [count(width / n, n + 1.0, n), count(width / (n + 0.5), n + 1.0, n + 1.0)]);
    layouts.fold(f64::INFINITY, f64::min)
}

/// `None` if the ball is a single point, so that there is no finite bound.
pub async fn count(grid: &Grid, ball: Ball, meter: &Meter) -> Option<u64> {
    if ball.radius < 1e-5 {
        return None;
    }
    let mut fewest = f64::INFINITY;
    if ball.walls == Walls::Ignored {
        fewest = bounding_rectangle(grid).tiles(ball);
    }
    // The greedy cut depends on the corner that it starts from, so try all eight ways round.
    for turn in 0..8 {
        let floor = turned(grid, turn);
        let rectangles = cut(&floor, ball, meter).await;
        fewest = fewest.min(without_redundant(&floor, rectangles, ball, meter).await);
    }
    Some(fewest as u64)
}

fn bounding_rectangle(grid: &Grid) -> Rectangle {
    let empty = Rectangle { left: usize::MAX, top: usize::MAX, right: 0, bottom: 0 };
    grid.free_cells().fold(empty, |so_far, (column, row)| Rectangle {
        left: so_far.left.min(column),
        top: so_far.top.min(row),
        right: so_far.right.max(column + 1),
        bottom: so_far.bottom.max(row + 1),
    })
}

/// Which cells are free, by row, in one of the grid's eight reflections.
fn turned(grid: &Grid, turn: u8) -> Vec<Vec<bool>> {
    let (width, height) = if turn & 4 > 0 { (grid.height, grid.width) } else { (grid.width, grid.height) };
    let is_free = |x: usize, y: usize| {
        let x = if turn & 1 > 0 { width - 1 - x } else { x };
        let y = if turn & 2 > 0 { height - 1 - y } else { y };
        let (column, row) = if turn & 4 > 0 { (y, x) } else { (x, y) };
        !grid.is_wall(column as i32, row as i32)
    };
    (0..height).map(|y| (0..width).map(|x| is_free(x, y)).collect()).collect()
}

/// Cuts the floor into rectangles greedily. At the first uncovered cell, it takes the one with the most area per tile.
async fn cut(floor: &[Vec<bool>], ball: Ball, meter: &Meter) -> Vec<Rectangle> {
    let mut open = floor.to_vec();
    let mut rectangles = Vec::new();
    for (left, top) in (Rectangle { left: 0, top: 0, right: floor[0].len(), bottom: floor.len() }).cells() {
        let mut right = floor[0].len();
        let mut best = None;
        for (row, cells) in open.iter().enumerate().skip(top) {
            right = left + cells[left..right].iter().take_while(|&&free| free).count();
            if right == left {
                break;
            }
            let rectangle = Rectangle { left, top, right, bottom: row + 1 };
            let area_per_tile = ((right - left) * (row + 1 - top)) as f64 / rectangle.tiles(ball);
            if best.is_none_or(|(most, _)| area_per_tile >= most) {
                best = Some((area_per_tile, rectangle));
            }
            meter.spend(100).await;
        }
        if let Some((_, rectangle)) = best {
            rectangle.cells().for_each(|(column, row)| open[row][column] = false);
            rectangles.push(rectangle);
        }
    }
    rectangles
}

/// Grows each rectangle while that needs no more tiles, drops those that others then cover, and counts the tiles.
async fn without_redundant(floor: &[Vec<bool>], mut rectangles: Vec<Rectangle>, ball: Ball, meter: &Meter) -> f64 {
    let is_free = |strip: Rectangle| {
        strip.right <= floor[0].len() && strip.bottom <= floor.len() && strip.cells().all(|(x, y)| floor[y][x])
    };
    let mut layers = vec![vec![0_u32; floor[0].len()]; floor.len()];
    for rectangle in &mut rectangles {
        let tiles = rectangle.tiles(ball);
        for side in 0..4 {
            loop {
                let mut grown = *rectangle;
                let mut strip = *rectangle;
                match side {
                    0 if grown.left > 0 => {
                        (grown.left, strip.left, strip.right) = (grown.left - 1, grown.left - 1, grown.left)
                    }
                    1 => (grown.right, strip.left, strip.right) = (grown.right + 1, grown.right, grown.right + 1),
                    2 if grown.top > 0 => {
                        (grown.top, strip.top, strip.bottom) = (grown.top - 1, grown.top - 1, grown.top)
                    }
                    3 => (grown.bottom, strip.top, strip.bottom) = (grown.bottom + 1, grown.bottom, grown.bottom + 1),
                    _ => break,
                }
                if !is_free(strip) || grown.tiles(ball) > tiles {
                    break;
                }
                *rectangle = grown;
                meter.spend(100).await;
            }
        }
        rectangle.cells().for_each(|(column, row)| layers[row][column] += 1);
    }
    rectangles.sort_by_key(|rectangle| (rectangle.right - rectangle.left) * (rectangle.bottom - rectangle.top));
    let mut tiles = 0.0;
    for rectangle in rectangles {
        if rectangle.cells().all(|(column, row)| layers[row][column] > 1) {
            rectangle.cells().for_each(|(column, row)| layers[row][column] -= 1);
        } else {
            tiles += rectangle.tiles(ball);
        }
        meter.spend(100).await;
    }
    tiles
}
