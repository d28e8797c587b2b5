//! Mazes drawn in any characters, Sightline's own included.

use super::legend::Legend;
use super::lines::commonest;
use super::symbol::Symbol;
use super::table::SymbolTable;
use crate::world::maze::terrain::BRUSHES;
use crate::world::maze::{FLOOR, GOAL, HOLE, START, WALL};

const WALLS: &str = "#%@*XW1T+|█■▓⬛";
const FLOORS: &str = " .O0_-·□░⬜:";
const STARTS: &str = "SAPR";
const GOALS: &str = "GEFB";
/// Hole, cliff, lava, pit and water.
const HOLES: &str = "HCLP~";
/// Characters that draw walls together. If one of a set is the wall, so are the others.
const WALL_SETS: [&str; 2] = ["+-|_", "@TW"];

pub fn legend(table: &SymbolTable) -> Legend {
    // Without the usual letters, a symbol that stands alone is more likely a mark than a wall.
    let lone = |symbols: &str| symbols.chars().find(|symbol| table.count(&symbol.to_string()) == 1);
    let start = lone("@").filter(|_| !table.has(STARTS));
    let goal = lone("T$*X").filter(|_| !table.has(GOALS));
    let mut legend = Legend::default().guessing(start, START).guessing(goal, GOAL);

    let wall = wall_of(table);
    let is_drawing = |symbol: &Symbol| symbol.text().starts_with(|first| ('─'..='╿').contains(&first));
    legend = legend.with("#█".chars(), WALL).with(table.counts.keys().copied().filter(is_drawing), WALL);
    let sets = WALL_SETS.into_iter().filter(|set| wall.is_some_and(|wall| wall.is_in(set)));
    legend = legend.guessing(wall, WALL).guessing(sets.flat_map(str::chars), WALL);

    // Blanks are floor if there are any, or if nothing else is. Otherwise a short row was not trimmed, and gets walls.
    let blank = (table.has(" ") || !table.has(FLOORS)).then_some(' ');
    legend = legend.with(blank, FLOOR).with(['.'], FLOOR).guessing(FLOORS.chars().skip(1), FLOOR);
    if table.count("F") > 1 && !table.has(FLOORS) {
        legend = legend.guessing(['F'], FLOOR);
    }
    if table.count(FLOORS) == table.count(".") && wall.is_none_or(|wall| wall.is_in("#")) {
        let is_own = table.has("S") && table.has("G");
        for brush in BRUSHES {
            let add = if is_own { Legend::with } else { Legend::guessing };
            legend = add(legend, [brush.letter], brush.letter as u8);
        }
    }
    with_markers(legend, table).guessing(HOLES.chars(), HOLE).guessing("XW".chars(), WALL)
}

/// Guesses the wall: the commonest usual wall symbol on the border, or else one anywhere, or else an unused symbol.
fn wall_of(table: &SymbolTable) -> Option<Symbol> {
    let is_terrain = |symbol: Symbol| BRUSHES.iter().any(|brush| Symbol::from(brush.letter).upper() == symbol.upper());
    let is_unused = |symbol: Symbol| {
        let is_taken = [FLOORS, STARTS, GOALS, HOLES].iter().any(|taken| symbol.is_in(taken));
        symbol.text().chars().count() == 1 && !is_taken && !is_terrain(symbol)
    };
    let unused = table.counts.iter().filter(|&(&symbol, &count)| count >= 3 && is_unused(symbol));
    commonest(table.border().filter(|symbol| symbol.is_in(WALLS)))
        .or_else(|| table.first_of(WALLS).map(Symbol::from))
        .or_else(|| unused.max_by_key(|entry| entry.1).map(|entry| *entry.0))
}

/// Adds the letters for the start and the goal. A goes with B, and S with G, E or F.
pub fn with_markers(legend: Legend, table: &SymbolTable) -> Legend {
    let start = table.first_of(STARTS);
    let goal = table.first_of(if start == Some('A') { "BGEF" } else { GOALS });
    let sure = legend.with(['S'], START).with(goal.filter(|&goal| goal == 'G'), GOAL);
    sure.guessing(start, START).guessing(goal, GOAL)
}
