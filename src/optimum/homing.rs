//! A simple policy that heads for the nearest goal of a maze.

use crate::geometry::{OctileField, Point};
use crate::space::Action;
use crate::world::Maze;

/// With continuous headings, a search for a path tries this many.
pub const HEADINGS: usize = 32;

/// The move whose end pays most. Ties go to a move that is not blocked, and then to the one that ends nearest a goal.
/// Noise is ignored.
pub fn homing(maze: &Maze, field: &OctileField, from: Point) -> Action {
    let merits = (0..maze.space.actions()).map(|action| {
        let to = maze.moved(from, action);
        (action, (maze.reward(to), to != from, -field.at_most(to)))
    });
    merits.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |best| best.0)
}
