//! A simple policy that heads for the nearest goal of a maze.

use crate::geometry::{OctileField, Point};
use crate::space::Action;
use crate::world::Maze;

/// A path is sought among this many of a continuum of headings.
pub const HEADINGS: usize = 32;

/// The move that pays most next, or else moves at all and brings the nearest goal closest. It takes no account of noise.
pub fn homing(maze: &Maze, field: &OctileField, from: Point) -> Action {
    let merits = (0..maze.space.actions()).map(|action| {
        let to = maze.moved(from, action);
        (action, (maze.reward(to), to != from, -field.at_most(to)))
    });
    merits.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |best| best.0)
}
