//! Finding the cells in a picture: equal blocks, walls drawn as lines, or failing those a grid fine enough to
//! keep the passages open.

use std::ops::Range;

use super::mask::{Mask, least_usual};
use crate::support::error::{Result, refuse};
use crate::support::text::short;
use crate::world::maze::{FLOOR, MAX_SIDE, MazeGrid, WALL, check_size};

/// The pixels of each column of cells, and of each row.
type Bands = [Vec<Range<usize>>; 2];

pub struct Grid {
    bands: Bands,
    pub maze_grid: MazeGrid,
    /// How pixels became cells, for the legend.
    pub scale: String,
    pub note: Option<String>,
}

impl Grid {
    pub fn find(mask: &Mask<'_>) -> Result<Self> {
        let edges = mask.edges();
        let [wall, passage] = mask.thicknesses();
        let longest = mask.width.max(mask.height);
        let cuts = edges.iter().flat_map(|counts| (0..counts.len()).filter(|&at| counts[at] > 0));
        let block = cuts.chain(mask.size()).fold(0, common_divisor);
        let doubt = "No larger grid was found. If a cell is several pixels wide, say how many.";
        let note = (block == 1 && longest > 100).then(|| doubt.to_owned());
        let exact = || Ok(Self { note, ..Self::of_side(mask, block as f64)? });
        let fits = longest / block <= MAX_SIDE;
        let has_thin_lines = passage >= 3 * wall && block < 4 && longest > 64;
        // Blocks that were scaled by a fraction have no common size.
        let is_rescaled = wall.min(passage) >= 3 * block && longest > 64;
        if !is_rescaled && !has_thin_lines {
            return if fits || block > 1 || wall.min(passage) == 1 {
                exact()
            } else {
                Self::keeping_passages(mask, passage)
            };
        }
        let found = (!has_thin_lines || wall >= 8).then(|| Self::fitted(mask, &edges)).flatten();
        match found.or_else(|| Self::of_lines(mask, wall, passage)) {
            Some(grid) => Ok(grid),
            None if fits && (wall == 1 || block > 1) => exact(),
            None => Self::keeping_passages(mask, passage),
        }
    }

    /// Each cell is what most of its pixels are.
    pub fn of_side(mask: &Mask<'_>, side: f64) -> Result<Self> {
        if !(1.0..=mask.width.min(mask.height) as f64).contains(&side) {
            refuse!(
                "A cell must be from 1 to {} pixels wide in this picture, not {side}.",
                mask.width.min(mask.height)
            );
        }
        let counts = mask.size().map(|length| (length as f64 / side).round() as usize);
        Self::even(mask, counts, |walls, pixels| 2 * walls >= pixels)
    }

    pub fn even(mask: &Mask<'_>, counts: [usize; 2], is_wall: impl Fn(usize, usize) -> bool) -> Result<Self> {
        check_size(counts[0], counts[1])?;
        let bands = [0, 1].map(|axis| {
            let edge = |cell: usize| (2 * cell * mask.size()[axis] + counts[axis]) / (2 * counts[axis]);
            (0..counts[axis]).map(|cell| edge(cell)..edge(cell + 1)).collect::<Vec<_>>()
        });
        let maze_grid = MazeGrid::from_fn(counts[0], counts[1], |x, y| {
            let columns = &bands[0][x];
            let rows = &bands[1][y];
            if is_wall(mask.walls_in(columns.clone(), rows.clone()), columns.len() * rows.len()) { WALL } else { FLOOR }
        })?;
        let side = mask.width as f64 / counts[0] as f64;
        let scale = if side == 1.0 {
            "one cell to a pixel".into()
        } else {
            format!("one cell to {} pixels a side", short(side))
        };
        Ok(Self { bands, maze_grid, scale, note: None })
    }

    /// The even grid whose lines are nearest to the picture's edges, if each cell is then nearly all wall or all floor.
    fn fitted(mask: &Mask<'_>, edges: &[Vec<usize>; 2]) -> Option<Self> {
        let gaps = edges.iter().flat_map(|counts| counts.split(|&count| count > 0)).map(|between| between.len() + 1);
        let side = least_usual(gaps.filter(|&gap| gap > 2))?;
        let count = |edges: &[usize]| {
            let miss = |count: usize| {
                let offs = edges.iter().enumerate().map(|(at, &weight)| {
                    let off = at * count % edges.len();
                    weight as u64 * off.min(edges.len() - off) as u64
                });
                offs.sum::<u64>()
            };
            ((edges.len() / (side + 3)).max(1)..=(edges.len() / side.saturating_sub(1).max(2)).min(MAX_SIDE))
                .min_by_key(|&count| miss(count))
        };
        let grid =
            Self::even(mask, [count(&edges[0])?, count(&edges[1])?], |walls, pixels| 2 * walls >= pixels).ok()?;
        let is_pure = |place: usize| {
            let [columns, rows] = grid.pixels_of(place).map(|band| shrunk(band, band.len().div_ceil(5)));
            let walls = mask.walls_in(columns.clone(), rows.clone());
            let pixels = columns.len() * rows.len();
            10 * walls.min(pixels - walls) <= pixels
        };
        (0..grid.maze_grid.letters.len()).all(is_pure).then_some(grid)
    }

    /// Reads walls that are drawn as lines along a lattice. Each line becomes one cell thick, and so does each passage.
    fn of_lines(mask: &Mask<'_>, wall: usize, passage: usize) -> Option<Self> {
        let pitch = wall + passage;
        let [columns, rows] = mask.longest_walls().map(|longest| {
            let mut bands = Vec::new();
            let mut at = 0;
            for run in longest.chunk_by(|a, b| (*a >= pitch) == (*b >= pitch)) {
                let length = run.len();
                let is_line = run[0] >= pitch;
                if is_line {
                    bands.push((length <= 2 * wall + 1).then_some((at..at + length, true)));
                } else {
                    // Where no wall runs along a line of the lattice, its cells are still counted.
                    let passages = ((length + wall + pitch / 2) / pitch).max(1);
                    let edge = |number: usize| at + number * (length + wall) / passages;
                    for number in 0..passages {
                        let from = edge(number);
                        let to = edge(number + 1) - wall;
                        bands.extend((number > 0).then(|| Some((from - wall..from, true))));
                        bands.push((to >= from + passage.div_ceil(2)).then_some((from..to, false)));
                    }
                }
                at += length;
            }
            bands.into_iter().collect::<Option<Vec<_>>>()
        });
        let columns = columns?;
        let rows = rows?;
        let mut is_clear = true;
        let maze_grid = MazeGrid::from_fn(columns.len(), rows.len(), |x, y| {
            let (across, is_upright) = &columns[x];
            let (down, is_level) = &rows[y];
            // The ends of neighbouring lines may reach a little way in.
            let inner = |band, is_line: bool| shrunk(band, if is_line { 0 } else { wall.min(band.len() / 4) });
            let across = inner(across, *is_upright);
            let down = inner(down, *is_level);
            let share = |count: usize, of: usize| count as f64 / of as f64;
            let covered = match (is_upright, is_level) {
                (true, true) => f64::from(mask.walls_in(across, down) > 0),
                (true, false) => {
                    share(down.clone().filter(|&y| mask.walls_in(across.clone(), y..y + 1) > 0).count(), down.len())
                }
                (false, true) => {
                    share(across.clone().filter(|&x| mask.walls_in(x..x + 1, down.clone()) > 0).count(), across.len())
                }
                // A wall that is off the lattice would be lost here.
                (false, false) => {
                    if 40 * mask.walls_in(across.clone(), down.clone()) > across.len() * down.len() {
                        0.5
                    } else {
                        0.0
                    }
                }
            };
            is_clear &= !(0.2..0.8).contains(&covered);
            if covered > 0.5 { WALL } else { FLOOR }
        });
        let maze_grid = maze_grid.ok().filter(|maze_grid| is_clear && maze_grid.width.min(maze_grid.height) >= 3)?;
        let bands = [columns, rows].map(|bands| bands.into_iter().map(|band| band.0).collect());
        let note = Some("The picture is a line drawing. Each wall and each passage became one cell wide.".into());
        Some(Self { bands, maze_grid, scale: format!("lines {pitch} pixels apart"), note })
    }

    /// A cell with any wall in it is wall, so no line gets a hole. The cells are as large as they can be
    /// without cutting off floor that the finest grid joins.
    fn keeping_passages(mask: &Mask<'_>, passage: usize) -> Result<Self> {
        let with_side =
            |side: usize| Self::even(mask, mask.size().map(|length| length.div_ceil(side)), |walls, _| walls > 0);
        let least = mask.width.max(mask.height).div_ceil(MAX_SIDE);
        if least > 1 && passage < 2 * least {
            refuse!(
                "The picture's passages are {passage} pixels wide. To keep them open needs more than the limit of {MAX_SIDE} × {MAX_SIDE} cells."
            );
        }
        let finest = with_side(least)?;
        let mut piece_at = vec![None; finest.maze_grid.letters.len()];
        for (number, piece) in finest.maze_grid.pieces(|letter| letter == FLOOR).into_iter().enumerate() {
            piece.into_iter().for_each(|place| piece_at[place] = Some(number));
        }
        let keeps_passages = |grid: &Self| {
            // A cell or two may be cut off in a sharp corner.
            let pieces = grid.maze_grid.pieces(|letter| letter == FLOOR).into_iter().filter(|piece| piece.len() > 2);
            let finer = |&place: &usize| {
                piece_at[finest.place_of(grid.pixels_of(place).map(|band| band.start + band.len() / 2))]
            };
            let mut numbers: Vec<_> = pieces.filter_map(|piece| piece.iter().find_map(finer)).collect();
            numbers.sort_unstable();
            !numbers.is_empty() && numbers.windows(2).all(|pair| pair[0] != pair[1])
        };
        let sides =
            std::iter::successors(Some(passage / 3), |side| Some(side * 3 / 4)).take_while(|&side| side > least);
        let coarsest = sides.take(5).filter_map(|side| with_side(side).ok()).find(keeps_passages);
        let note = Some("The drawing follows no grid, so any cell that a line touches became wall. Check that its passages are open.".into());
        Ok(Self { note, ..coarsest.unwrap_or(finest) })
    }

    fn pixels_of(&self, place: usize) -> [&Range<usize>; 2] {
        [&self.bands[0][place % self.maze_grid.width], &self.bands[1][place / self.maze_grid.width]]
    }

    pub fn place_of(&self, pixel: [usize; 2]) -> usize {
        let [x, y] = [0, 1].map(|axis| self.bands[axis].partition_point(|band| band.end <= pixel[axis]));
        y * self.maze_grid.width + x
    }
}

/// Trims both ends of a band, but leaves at least one pixel.
fn shrunk(band: &Range<usize>, by: usize) -> Range<usize> {
    let by = by.min(band.len().saturating_sub(1) / 2);
    band.start + by..band.end - by
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
