//! The letters of the gridworlds in Gymnasium, rlberry and MiniGrid.

use super::legend::Legend;
use super::symbol::Symbol;
use super::table::SymbolTable;
use crate::world::maze::{FLOOR, GOAL, HOLE, START, WALL};

/// F is frozen ground, and not a finish.
pub fn frozen_lake() -> Legend {
    let legend = Legend::default().with(['F'], FLOOR).with(['H'], HOLE).with(['S'], START).with(['G'], GOAL);
    legend.guessing("WX".chars(), WALL)
}

/// x is where the agent stood when the grid was printed.
pub fn cliff_walking() -> Legend {
    Legend::default().with(['O'], FLOOR).with(['C'], HOLE).with(['X'], START).with(['T'], GOAL)
}

/// Both r and R pay. T ends an episode and pays nothing, as a hole does.
pub fn rlberry() -> Legend {
    let legend = Legend::default().with(['#'], WALL).with(['O'], FLOOR).with(['I'], START).with(['R'], GOAL);
    legend.guessing(['T'], HOLE)
}

/// The first letter of a pair is the object, and the second its colour. The agent is a doubled arrow.
pub fn minigrid(table: &SymbolTable) -> Legend {
    let add = |legend: Legend, &symbol: &Symbol| match symbol.upper().text().as_bytes() {
        [b'W', ..] => legend.with([symbol], WALL),
        [b'G', ..] => legend.with([symbol], GOAL),
        b"VV" | [b'<' | b'>' | b'^', ..] => legend.with([symbol], START),
        [b'V', ..] => legend.with([symbol], HOLE),
        [b'F' | b'_', ..] => legend.with([symbol], FLOOR),
        // Doors, keys, balls and boxes, which Sightline lacks.
        [b'D' | b'L' | b'K' | b'A' | b'B', ..] => legend.guessing([symbol], FLOOR),
        _ => legend,
    };
    table.counts.keys().fold(Legend::default().with([' '], FLOOR), add)
}
