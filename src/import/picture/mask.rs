//! Which pixels of a rectangle of the picture are wall, and how thick its walls and passages are.

use std::collections::BTreeMap;
use std::ops::Range;

/// Thicknesses are measured along about this many rows, and as many columns.
const SAMPLED_LINES: usize = 300;

#[derive(Clone, Copy)]
pub struct Mask<'a> {
    pixels: &'a [u8],
    stride: usize,
    shades: [bool; 256],
    origin: [usize; 2],
    pub width: usize,
    pub height: usize,
}

impl<'a> Mask<'a> {
    /// `shades` says, for each value of a pixel, whether it is wall.
    pub fn new(width: usize, pixels: &'a [u8], shades: [bool; 256]) -> Self {
        Self { pixels, stride: width, shades, origin: [0, 0], width, height: pixels.len() / width }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn is_wall(&self, x: usize, y: usize) -> bool {
        self.shades[self.pixel(x, y)]
    }

    pub fn pixel(&self, x: usize, y: usize) -> usize {
        self.pixels[(self.origin[1] + y) * self.stride + self.origin[0] + x].into()
    }

    /// The pixel of this rectangle that is nearest to one of the whole picture.
    pub fn nearest(&self, x: usize, y: usize) -> [usize; 2] {
        [0, 1].map(|axis| [x, y][axis].saturating_sub(self.origin[axis]).min(self.size()[axis] - 1))
    }

    pub fn walls_in(&self, columns: Range<usize>, rows: Range<usize>) -> usize {
        rows.map(|y| columns.clone().filter(|&x| self.is_wall(x, y)).count()).sum()
    }

    /// The rectangle of the outer wall, if the maze has one with little but blank paper round it.
    pub fn without_margin(&self) -> Self {
        let mut walls = [vec![0; self.width], vec![0; self.height]];
        self.each_pixel(|x, y, is_wall| {
            walls[0][x] += usize::from(is_wall);
            walls[1][y] += usize::from(is_wall);
        });
        let [columns, rows] = walls.each_ref().map(|counts| {
            let most = counts.iter().copied().max().unwrap_or(0);
            let is_dense = |&count: &usize| 5 * count >= 3 * most;
            counts.iter().position(is_dense).unwrap_or(0)..counts.iter().rposition(is_dense).unwrap_or(0) + 1
        });
        let inner = Self { origin: [columns.start, rows.start], width: columns.len(), height: rows.len(), ..*self };
        let width = inner.width;
        let height = inner.height;
        let sides =
            [(0..width, 0..1), (0..width, height - 1..height), (0..1, 0..height), (width - 1..width, 0..height)];
        let is_walled = sides
            .into_iter()
            .all(|(columns, rows)| 5 * inner.walls_in(columns.clone(), rows.clone()) >= 3 * columns.len() * rows.len());
        let inside = inner.walls_in(0..width, 0..height);
        let all = walls[0].iter().sum::<usize>();
        let is_alone = 8 * (all - inside) <= all && inside < width * height;
        if is_walled && is_alone { inner } else { *self }
    }

    fn each_pixel(&self, mut visit: impl FnMut(usize, usize, bool)) {
        (0..self.height).for_each(|y| (0..self.width).for_each(|x| visit(x, y, self.is_wall(x, y))));
    }

    /// For each column, and for each row, how many of its pixels differ from the one before.
    pub fn edges(&self) -> [Vec<usize>; 2] {
        let mut edges = [vec![0; self.width], vec![0; self.height]];
        self.each_pixel(|x, y, is_wall| {
            edges[0][x] += usize::from(x > 0 && self.is_wall(x - 1, y) != is_wall);
            edges[1][y] += usize::from(y > 0 && self.is_wall(x, y - 1) != is_wall);
        });
        edges
    }

    /// For each column, and for each row, its longest unbroken run of wall.
    pub fn longest_walls(&self) -> [Vec<usize>; 2] {
        let mut longest = [vec![0; self.width], vec![0; self.height]];
        let mut current = longest.clone();
        self.each_pixel(|x, y, is_wall| {
            for (axis, line) in [x, y].into_iter().enumerate() {
                current[axis][line] = if is_wall { current[axis][line] + 1 } else { 0 };
                longest[axis][line] = longest[axis][line].max(current[axis][line]);
            }
        });
        longest
    }

    /// The usual thickness of a wall, and width of a passage, in pixels.
    pub fn thicknesses(&self) -> [usize; 2] {
        let mut runs = [Vec::new(), Vec::new()];
        for axis in 0..2 {
            let lines = self.size()[axis];
            let length = self.size()[1 - axis];
            for line in (0..lines).step_by(lines.div_ceil(SAMPLED_LINES)) {
                let pixels: Vec<_> = (0..length)
                    .map(|at| if axis == 0 { self.is_wall(line, at) } else { self.is_wall(at, line) })
                    .collect();
                pixels.chunk_by(|a, b| a == b).for_each(|run| runs[usize::from(!run[0])].push(run.len()));
            }
        }
        runs.map(|lengths| least_usual(lengths.into_iter()).unwrap_or(1))
    }
}

/// The least length that is not rare. The commonest may be that of two or three cells in a row.
pub fn least_usual(lengths: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    lengths.for_each(|length| *counts.entry(length).or_insert(0) += 1);
    let most = *counts.values().max()?;
    counts.into_iter().find(|&(_, count)| 3 * count >= most).map(|entry| entry.0)
}
