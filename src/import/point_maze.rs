//! PointMaze, as Gymnasium-Robotics lists it and as D4RL spells it in a string.

use super::legend::Legend;
use super::table::SymbolTable;
use crate::world::maze::{FLOOR, GOAL, START, WALL};

pub fn legend(table: &SymbolTable, notes: &mut Vec<String>) -> Legend {
    notes.extend(
        table.first_of("C").map(|_| "A C cell may be a start or a goal in PointMaze. Each became a goal.".into()),
    );
    Legend::default()
        .with("1#".chars(), WALL)
        .with("0O".chars(), FLOOR)
        .with(['R'], START)
        .with(['G'], GOAL)
        .guessing(['C'], GOAL)
}
