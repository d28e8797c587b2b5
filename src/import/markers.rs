//! Giving a maze exactly one start and at least one goal: the user's, the scenario's, the file's, or ours.

use super::movingai::Problem;
use super::{Imported, Options};
use crate::experiment::Experiment;
use crate::support::error::{Result, refuse};
use crate::world::maze::{Cell, FLOOR, GOAL, HOLE, MazeGrid, START, WALL, is_passable, moves_to_goal};

pub fn settle(Imported { maze_grid, notes, .. }: &mut Imported, options: &Options) -> Result<()> {
    let mut start = options.start;
    let mut goals = options.goals.clone();
    if let Some(scenario) = &options.scenario {
        let number = options.problem.unwrap_or(1);
        let (problem, count) = Problem::find(scenario, number)?;
        let [width, height] = problem.size;
        if problem.size != [maze_grid.width as i32, maze_grid.height as i32] {
            notes.push(format!(
                "The scenario is for {:.80}, of {width} × {height} cells, which this map is not.",
                problem.map
            ));
        }
        notes.push(format!("The scenario's problem {number} of {count} gives the start and goal."));
        start = start.or(Some(problem.start).filter(|start| !goals.contains(start)));
        goals.extend(Some(problem.goal).filter(|&goal| goals.is_empty() && Some(goal) != start));
    }
    if start.is_some_and(|start| goals.contains(&start)) {
        refuse!("The start and a goal cannot be the same cell.");
    }
    put(maze_grid, GOAL, &goals, "goal")?;
    put(maze_grid, START, start.as_slice(), "start")?;

    let starts = maze_grid.places_of(START);
    if starts.len() > 1 {
        starts[1..].iter().for_each(|&place| maze_grid.letters[place] = FLOOR);
        notes.push(format!(
            "{} starts are marked. The first, at {}, was kept.",
            starts.len(),
            named(maze_grid, starts[0])
        ));
    }
    for (letter, word) in [(START, "start"), (GOAL, "goal")] {
        if !maze_grid.letters.contains(&letter) {
            let Some((place, reason)) = choose(maze_grid, letter) else {
                refuse!("The maze has no floor left for a {word}. Is the right symbol the wall?")
            };
            maze_grid.letters[place] = letter;
            notes.push(format!("No {word} is marked, so it is at {}: {reason}.", named(maze_grid, place)));
        }
    }
    notes.extend(doubt_about_way(maze_grid)?.map(Into::into));
    Ok(())
}

/// A warning if no goal seems reachable. Steps between cells settle simple cases. Otherwise the world's own moves are
/// searched, since terrain changes where they lead.
fn doubt_about_way(maze_grid: &MazeGrid) -> Result<Option<&'static str>> {
    let is_joined = |piece: &Vec<usize>| {
        [START, GOAL].iter().all(|&letter| piece.iter().any(|&place| maze_grid.letters[place] == letter))
    };
    if !maze_grid.pieces(|letter| letter != WALL).iter().any(is_joined) {
        return Ok(Some("No way leads from the start to a goal."));
    }
    let has_plain_steps = maze_grid.letters.iter().all(|letter| [WALL, FLOOR, START, GOAL, HOLE].contains(letter));
    if has_plain_steps && maze_grid.steps_to_goal().is_some() {
        return Ok(None);
    }
    let moves = Experiment::of_maze_grid(maze_grid, None)?.maze().as_deref().and_then(moves_to_goal);
    Ok(moves
        .is_none()
        .then_some("No way leads from the start to a goal, as far as a search of the agent's moves shows."))
}

fn named(maze_grid: &MazeGrid, place: usize) -> String {
    let [x, y] = maze_grid.cell(place);
    format!("{x},{y}")
}

/// Puts a start or goals in these cells, in place of those that the file marks.
fn put(maze_grid: &mut MazeGrid, letter: u8, cells: &[Cell], word: &str) -> Result<()> {
    if !cells.is_empty() {
        maze_grid.places_of(letter).into_iter().for_each(|place| maze_grid.letters[place] = FLOOR);
    }
    for &cell @ [x, y] in cells {
        match maze_grid.place(cell) {
            None => refuse!(
                "The {word} {x},{y} is outside the maze, which runs from 0,0 to {},{}.",
                maze_grid.width - 1,
                maze_grid.height - 1
            ),
            Some(place) if maze_grid.letters[place] == WALL => {
                refuse!("The {word} {x},{y} is in a wall. The column comes first, and both count from 0.")
            }
            Some(place) => maze_grid.letters[place] = letter,
        }
    }
    Ok(())
}

/// The middle of each opening in a border that is mostly wall, in reading order.
pub fn gaps(maze_grid: &MazeGrid) -> Vec<usize> {
    let openings = maze_grid.openings();
    let is_walled = 4 * openings.concat().len() <= maze_grid.border().len() && openings.len() <= 4;
    let unmarked =
        openings.iter().filter(|opening| is_walled && opening.iter().all(|&place| maze_grid.letters[place] == FLOOR));
    let mut middles: Vec<_> = unmarked.map(|opening| opening[opening.len() / 2]).collect();
    middles.sort_unstable();
    middles
}

fn choose(maze_grid: &MazeGrid, letter: u8) -> Option<(usize, &'static str)> {
    let gaps = gaps(maze_grid);
    let others = maze_grid.places_of(if letter == START { GOAL } else { START });
    let is_entered_by_a_gap = letter == START || others.iter().all(|start| maze_grid.border().contains(start));
    let gap = if letter == START { gaps.first() } else { gaps.last() };
    if let Some(&gap) = gap.filter(|_| is_entered_by_a_gap || gaps.len() == 1) {
        return Some((gap, "a gap in the border"));
    }
    if let Some(farthest) = maze_grid.farthest_from(&others) {
        return Some((
            farthest,
            if letter == START { "the floor farthest from a goal" } else { "the floor farthest from the start" },
        ));
    }
    let first = maze_grid.pieces(is_passable).into_iter().flatten().find(|&place| maze_grid.letters[place] == FLOOR);
    let spare_goal = others.first().copied().filter(|_| letter == START && others.len() > 1);
    first
        .map(|place| (place, "the first cell of the largest open area"))
        .or(spare_goal.map(|place| (place, "the first goal, since there is no other floor")))
}
