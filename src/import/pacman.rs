//! Berkeley's Pacman layouts. A dot is food, and G is a ghost.

use super::legend::Legend;
use super::lines::commonest;
use super::table::SymbolTable;
use crate::support::text::counted;
use crate::world::maze::{FLOOR, GOAL, START, WALL};

/// Also cuts off stray walls beyond the usual width, which Berkeley's loader never sees.
pub fn legend(table: &mut SymbolTable, notes: &mut Vec<String>) -> Legend {
    let width = commonest(table.rows.iter().map(|row| row.symbols.len())).unwrap_or(0);
    let long: Vec<_> = table.rows.iter().filter(|row| row.symbols.len() > width).collect();
    if !long.is_empty() && long.iter().flat_map(|row| &row.symbols[width..]).all(|symbol| symbol.is_in("% ")) {
        notes.push(format!("{}, from line {}, cut to {width} cells.", counted(long.len(), "long row"), long[0].line));
        table.cut(width, usize::MAX);
    }
    let ghosts = table.count("G1234");
    let capsules = table.count("O");
    if ghosts + capsules > 0 {
        notes.push(format!("{} and {} became floor.", counted(ghosts, "ghost"), counted(capsules, "capsule")));
    }
    Legend::default().with(['%'], WALL).with(" GO1234".chars(), FLOOR).with(['P'], START).with(['.'], GOAL)
}
