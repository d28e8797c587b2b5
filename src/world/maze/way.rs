//! Whether the world's own moves can reach a goal. Unlike steps between cells, they can pass between two holes that
//! touch at a corner, or slide over a hole.

use std::collections::VecDeque;

use crate::geometry::Point;
use crate::world::maze::Maze;

/// The most patches of floor that are told apart, which keeps the search quick in the largest maze.
const MAX_PATCHES: usize = 1 << 20;
/// With continuous headings, this many are tried.
const HEADINGS: usize = 16;

/// The length of a real sequence of moves, without noise, that ends in a goal's cell. One point is kept in each
/// small patch, so `None` means only that none was found.
pub(crate) fn moves_to_goal(maze: &Maze) -> Option<u32> {
    let maze = maze.with_finite_moves(maze.start, HEADINGS);
    let width = maze.grid.width;
    let height = maze.grid.height;
    let fineness = (MAX_PATCHES / (width * height)).isqrt().clamp(2, 8);
    let patch = |point: Point, parts: usize| {
        (point.y * parts as f64) as usize * width * parts + (point.x * parts as f64) as usize
    };
    let mut is_goal = vec![false; width * height];
    maze.goals.iter().for_each(|&goal| is_goal[patch(goal, 1)] = true);
    let mut is_seen = vec![false; width * height * fineness * fineness];
    let mut queue = VecDeque::from([(maze.start, 0)]);
    while let Some((point, moves)) = queue.pop_front() {
        if is_goal[patch(point, 1)] {
            return Some(moves);
        }
        for action in 0..maze.space.actions() {
            let next = maze.moved(point, action);
            if !std::mem::replace(&mut is_seen[patch(next, fineness)], true) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}
