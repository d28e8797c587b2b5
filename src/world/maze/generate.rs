//! Seeded mazes. Each has a wall all round, floor that is all joined, and a goal far from its start.

use serde::Deserialize;

use super::{FLOOR, GOAL, MazeGrid, START, WALL, check_size};
use crate::param::{Choice, unknown_name};
use crate::support::error::{Result, refuse};
use crate::support::random::{Random, Stream};

pub const PATTERNS: &[Choice] = &[
    Choice { name: "perfect", label: "Perfect maze", help: "Exactly one way between any two places." },
    Choice { name: "braided", label: "Braided maze", help: "Loops, and no dead ends." },
    Choice { name: "rooms", label: "Rooms and doors", help: "Rooms of many sizes, with doors as wide as a corridor." },
    Choice { name: "spiral", label: "Spiral", help: "One long corridor that winds to the middle." },
    Choice { name: "scattered", label: "Scattered obstacles", help: "Open ground with blocks on a fifth of it." },
    Choice { name: "caves", label: "Caves", help: "Rounded caverns, grown by a cellular automaton." },
];

pub const MAX_CORRIDOR: usize = 16;

#[derive(Clone, Debug, Deserialize)]
pub struct Recipe {
    pub pattern: String,
    pub width: usize,
    pub height: usize,
    /// No passage is narrower than this many cells.
    pub corridor: usize,
    pub seed: u32,
}

impl Recipe {
    pub fn maze_grid(&self) -> Result<MazeGrid> {
        let Self { width, height, corridor, .. } = *self;
        if !(1..=MAX_CORRIDOR).contains(&corridor) {
            refuse!("The corridor width must be from 1 to {MAX_CORRIDOR}, not {corridor}.");
        }
        check_size(width, height)?;
        let least = 2 * corridor + 3;
        if width.min(height) < least {
            refuse!("With corridors {corridor} wide, the maze must be at least {least} × {least} cells.");
        }
        let random = &mut Random::new(self.seed, Stream::Layout);
        // The maze is first laid out as a small plan with corridors one cell wide, and then stretched.
        let [columns, rows] = [width, height].map(|side| (side - 1) / (corridor + 1) * 2 + 1);
        let [across, down] = [width, height].map(|side| (side - 2) / corridor + 2);
        let (plan, has_thin_walls) = match &self.pattern[..] {
            "perfect" => (perfect(columns, rows, random)?, true),
            "braided" => (braided(perfect(columns, rows, random)?, random), true),
            "rooms" => (rooms(columns, rows, random)?, true),
            "spiral" => (spiral(columns, rows, random)?, true),
            "scattered" => (joined(|| speckled(across, down, 0.2, random))?, false),
            "caves" => {
                (joined(|| Ok((0..4).fold(speckled(across, down, 0.4, random)?, |plan, _| smoothed(&plan))))?, false)
            }
            other => {
                let names: Vec<_> = PATTERNS.iter().map(|pattern| pattern.name).collect();
                return Err(unknown_name(&format!("There is no pattern \"{other:.40}\"."), other, &names));
            }
        };
        let stretch = |side: usize, length: usize| {
            let is_thin = |at: usize| if has_thin_walls { at.is_multiple_of(2) } else { at == 0 || at == side - 1 };
            let lines: Vec<_> = (0..side).flat_map(|at| vec![at; if is_thin(at) { 1 } else { corridor }]).collect();
            // What is left over thickens the outer wall.
            let margin = (length - lines.len()) / 2;
            move |at: usize| lines[at.saturating_sub(margin).min(lines.len() - 1)]
        };
        let column_of = stretch(plan.width, width);
        let row_of = stretch(plan.height, height);
        let mut maze_grid =
            MazeGrid::from_fn(width, height, |x, y| plan.letters[row_of(y) * plan.width + column_of(x)])?;
        let start = maze_grid.places_of(FLOOR)[0];
        let goal = maze_grid.farthest_from(&[start]).expect("the start is floor");
        maze_grid.letters[start] = START;
        maze_grid.letters[goal] = GOAL;
        Ok(maze_grid)
    }
}

const HEADINGS: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// The wall next to a junction in one direction, and the junction beyond it, if both are on the plan.
fn way(plan: &MazeGrid, junction: usize, [across, down]: [i32; 2]) -> Option<[usize; 2]> {
    let [x, y] = plan.cell(junction);
    Some([plan.place([x + across, y + down])?, plan.place([x + 2 * across, y + 2 * down])?])
}

fn ways(plan: &MazeGrid, junction: usize, is_wanted: impl Fn([usize; 2]) -> bool) -> Vec<[usize; 2]> {
    HEADINGS.into_iter().filter_map(|heading| way(plan, junction, heading)).filter(|&way| is_wanted(way)).collect()
}

/// Depth-first search, which makes long winding corridors.
fn perfect(width: usize, height: usize, random: &mut Random) -> Result<MazeGrid> {
    let mut plan = MazeGrid::from_fn(width, height, |_, _| WALL)?;
    let mut stack = vec![width + 1];
    while let Some(&junction) = stack.last() {
        plan.letters[junction] = FLOOR;
        let unvisited = ways(&plan, junction, |[_, beyond]| plan.letters[beyond] == WALL);
        if unvisited.is_empty() {
            stack.pop();
        } else {
            let [wall, beyond] = unvisited[random.below(unvisited.len())];
            plan.letters[wall] = FLOOR;
            stack.push(beyond);
        }
    }
    Ok(plan)
}

fn braided(mut plan: MazeGrid, random: &mut Random) -> MazeGrid {
    let width = plan.width;
    for junction in (0..plan.letters.len()).filter(|place| place % width % 2 == 1 && place / width % 2 == 1) {
        let [closed, open] =
            [WALL, FLOOR].map(|letter| ways(&plan, junction, |[wall, _]| plan.letters[wall] == letter));
        if open.len() == 1 {
            plan.letters[closed[random.below(closed.len())][0]] = FLOOR;
        }
    }
    plan
}

/// Cuts the longer side of a room in two by a wall with a door, until the rooms are small.
fn rooms(width: usize, height: usize, random: &mut Random) -> Result<MazeGrid> {
    let mut plan = speckled(width, height, 0.0, random)?;
    let mut uncut = vec![([0, 0], [width / 2, height / 2])];
    while let Some((corner, size)) = uncut.pop() {
        let long = usize::from(size[1] > size[0]);
        let is_first = size == [width / 2, height / 2];
        if size[long] < 5 + random.below(3) && !is_first {
            continue;
        }
        let least = (size[long] / 3).max(2).min(size[long] / 2);
        let cut = least + random.below(size[long] - 2 * least + 1);
        let door = random.below(size[1 - long]);
        for along in (0..2 * size[1 - long]).filter(|&along| along != 2 * door + 1) {
            let mut cell = [2 * corner[1 - long] + along; 2];
            cell[long] = 2 * (corner[long] + cut);
            plan.letters[cell[1] * width + cell[0]] = WALL;
        }
        let mut near = size;
        let mut far = size;
        let mut far_corner = corner;
        near[long] = cut;
        far[long] = size[long] - cut;
        far_corner[long] = corner[long] + cut;
        uncut.extend([(corner, near), (far_corner, far)]);
    }
    Ok(plan)
}

/// The seed decides which way it turns.
fn spiral(width: usize, height: usize, random: &mut Random) -> Result<MazeGrid> {
    let mut plan = MazeGrid::from_fn(width, height, |_, _| WALL)?;
    let mut junction = width + 1;
    let (mut heading, turn) = if random.happens(0.5) { (0, 1) } else { (1, 3) };
    loop {
        plan.letters[junction] = FLOOR;
        let onward = [heading, (heading + turn) % 4].into_iter().find_map(|heading| {
            Some((
                heading,
                way(&plan, junction, HEADINGS[heading]).filter(|&[_, beyond]| plan.letters[beyond] == WALL)?,
            ))
        });
        let Some((next_heading, [wall, beyond])) = onward else { return Ok(plan) };
        plan.letters[wall] = FLOOR;
        junction = beyond;
        heading = next_heading;
    }
}

fn speckled(width: usize, height: usize, share: f64, random: &mut Random) -> Result<MazeGrid> {
    let is_border = |x, y| x == 0 || y == 0 || x == width - 1 || y == height - 1;
    MazeGrid::from_fn(width, height, |x, y| if is_border(x, y) || random.happens(share) { WALL } else { FLOOR })
}

/// Each cell follows the majority of the nine round it.
fn smoothed(plan: &MazeGrid) -> MazeGrid {
    let letter = |place| {
        let [x, y] = plan.cell(place);
        let nine = (0..9).map(|near| plan.at([x + near % 3 - 1, y + near / 3 - 1]));
        let walls: u32 = nine.map(|letter| letter.map_or(9, |letter| u32::from(letter == WALL))).sum();
        if walls >= 5 { WALL } else { FLOOR }
    };
    MazeGrid { letters: (0..plan.letters.len()).map(letter).collect(), ..*plan }
}

/// Draws plans until one connected piece of floor covers two fifths of the inside, and walls up the other pieces. If
/// twenty tries fail, as they can in a tiny plan, the result has no inner walls.
fn joined(mut draw: impl FnMut() -> Result<MazeGrid>) -> Result<MazeGrid> {
    for _ in 0..20 {
        let mut plan = draw()?;
        let pieces = plan.pieces(|letter| letter == FLOOR);
        if pieces.first().is_some_and(|largest| 5 * largest.len() >= 2 * (plan.width - 2) * (plan.height - 2)) {
            pieces[1..].iter().flatten().for_each(|&place| plan.letters[place] = WALL);
            return Ok(plan);
        }
    }
    let plan = draw()?;
    speckled(plan.width, plan.height, 0.0, &mut Random::unused())
}
