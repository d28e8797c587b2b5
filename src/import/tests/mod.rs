mod bandits;
mod gridworlds;
mod layouts;
mod mdps;
mod pictures;
mod refusals;
mod texts;

use proptest::prelude::*;

use crate::world::maze::MazeGrid;
use crate::world::maze::generate::Recipe;

/// With odd sides, so that it is also a micromouse maze.
fn any_maze() -> impl Strategy<Value = MazeGrid> {
    (prop::sample::select(vec!["perfect", "braided", "rooms", "spiral"]), 2_usize..12, 2_usize..12, any::<u32>())
        .prop_map(|(pattern, across, down, seed)| {
            Recipe { pattern: pattern.into(), width: 2 * across + 1, height: 2 * down + 1, corridor: 1, seed }
                .maze_grid()
                .unwrap()
        })
}
