//! A small picture that was enlarged smoothly, and keeps its true shades only at the middles of its cells.

use super::grid::Grid;
use super::mask::Mask;
use crate::world::maze::{FLOOR, MAX_SIDE, MazeGrid, WALL};

/// For each value of a pixel, its tone: from 0 for the wall's shade to 1 for the floor's.
pub type Tones = [f64; 256];

/// About how many pixels are compared with each grid that is tried.
const SAMPLED_PIXELS: usize = 50_000;

/// Finds the coarsest grid whose cells are clearly wall or floor at their middles, and agree with the pixels round
/// those. A slightly finer grid wins if its cells are square or agree better. `None` if the picture is sharp, or has no
/// such grid.
pub fn grid(mask: &Mask<'_>, tones: &Tones) -> Option<Grid> {
    let stride = (mask.width * mask.height / SAMPLED_PIXELS).isqrt() | 1;
    let row = |y| (0..mask.width).step_by(stride).map(move |x| [x, y]);
    let blur = Blur { mask, tones, sample: (0..mask.height).step_by(stride).flat_map(row).collect() };
    let greys = blur.sample.iter().filter(|&&pixel| !blur.is_clear(pixel, 0.35)).count();
    if 10 * greys < blur.sample.len() {
        return None;
    }
    let most = (2 * mask.width / 5).min(MAX_SIDE);
    let coarsest = (3..=most).find(|&across| blur.maze_grid(across).is_some())?;
    let near = (coarsest..=(coarsest * 3 / 2).min(most)).filter_map(|across| blur.maze_grid(across));
    let maze_grid =
        near.min_by_key(|maze_grid| (!blur.has_square_cells(maze_grid), blur.disagreements(maze_grid, 0.0)))?;
    let mut grid = Grid::even(mask, [maze_grid.width, maze_grid.height], |_, _| false).ok()?;
    grid.maze_grid = maze_grid;
    grid.note = Some("The picture is blurred, so each cell was read at its middle.".into());
    Some(grid)
}

struct Blur<'a> {
    mask: &'a Mask<'a>,
    tones: &'a Tones,
    sample: Vec<[usize; 2]>,
}

impl Blur<'_> {
    /// Whether a pixel is clearly wall or floor: its tone is more than `margin` from a half.
    fn is_clear(&self, [x, y]: [usize; 2], margin: f64) -> bool {
        (self.tones[self.mask.pixel(x, y)] - 0.5).abs() > margin
    }

    /// The maze with `across` square cells in a row, if that fits the picture.
    fn maze_grid(&self, across: usize) -> Option<MazeGrid> {
        let [width, height] = self.mask.size();
        let down = (2 * across * height + width) / (2 * width);
        let middle = |x: usize, y: usize| [(2 * x + 1) * width / (2 * across), (2 * y + 1) * height / (2 * down)];
        if down > MAX_SIDE || !(0..down).all(|y| (0..across).all(|x| self.is_clear(middle(x, y), 0.15))) {
            return None;
        }
        let letter = |[x, y]: [usize; 2]| if self.mask.is_wall(x, y) { WALL } else { FLOOR };
        let maze_grid = MazeGrid::from_fn(across, down, |x, y| letter(middle(x, y))).ok()?;
        let has_walls = 10 * maze_grid.places_of(WALL).len() >= maze_grid.letters.len();
        (has_walls && 70 * self.disagreements(&maze_grid, 0.25) <= self.sample.len()).then_some(maze_grid)
    }

    /// Whether its cells are square, give or take the rounding of the picture's sides to whole pixels.
    fn has_square_cells(&self, maze_grid: &MazeGrid) -> bool {
        (self.mask.width * maze_grid.height).abs_diff(self.mask.height * maze_grid.width)
            <= (maze_grid.width + maze_grid.height) / 2
    }

    /// How many clear pixels differ from their cell.
    fn disagreements(&self, maze_grid: &MazeGrid, margin: f64) -> usize {
        let differs = |&&[x, y]: &&[usize; 2]| {
            let column = (2 * x + 1) * maze_grid.width / (2 * self.mask.width);
            let row = (2 * y + 1) * maze_grid.height / (2 * self.mask.height);
            let is_wall = maze_grid.letters[row * maze_grid.width + column] == WALL;
            self.is_clear([x, y], margin) && self.mask.is_wall(x, y) != is_wall
        };
        self.sample.iter().filter(differs).count()
    }
}
