//! Mazes drawn in any characters, Sightline's own included.

use super::legend::Legend;
use super::lines::commonest;
use super::table::Table;
use crate::sheet::{FLOOR, GOAL, START, WALL};
use crate::world::terrain::BRUSHES;

const WALLS: &str = "#%@*XW1T+|█■▓⬛";
const FLOORS: &str = " .O0_-·□░⬜∅";
/// Where one of these is the wall, so are the others.
const FAMILIES: [&str; 2] = ["+-|_", "@TW"];

pub fn legend(table: &Table) -> Legend {
    let is_terrain = |symbol| BRUSHES.iter().any(|brush| brush.letter.eq_ignore_ascii_case(&symbol));
    let could_be_wall =
        |symbol: &char| !FLOORS.contains(*symbol) && !"SGEFABPR".contains(*symbol) && !is_terrain(*symbol);
    let everywhere = || table.rows.iter().flat_map(|row| row.symbols.iter().copied());
    let wall = (commonest(table.border().filter(|&symbol| WALLS.contains(symbol))))
        .or_else(|| table.first_of(WALLS))
        .or_else(|| commonest(everywhere().filter(could_be_wall)).filter(|symbol| table.census[symbol] >= 3));
    let family = FAMILIES
        .iter()
        .filter(|family| wall.is_some_and(|wall| family.contains(wall)))
        .flat_map(|family| family.chars());
    let box_drawing = table.census.keys().copied().filter(|symbol| ('─'..='╿').contains(symbol));
    // In a maze of dots, a row is not short because an editor trimmed it.
    let floors = FLOORS.chars().filter(|&floor| floor != ' ' || table.count(" ") > 0 || table.count(FLOORS) == 0);
    let mut legend =
        Legend::default().with(wall.into_iter().chain(family).chain(box_drawing), WALL).with(floors, FLOOR);
    if table.count("F") > 1 && table.count(FLOORS) == 0 {
        legend = legend.with(['F'], FLOOR);
    }
    if table.count(FLOORS) == table.count(".") && wall.is_none_or(|wall| wall == '#') {
        legend = BRUSHES
            .iter()
            .fold(legend, |legend, brush| legend.with([brush.letter.to_ascii_uppercase()], brush.letter as u8));
    }
    with_markers(legend, table)
}

/// A goes with B, and S with G, E or F.
pub fn with_markers(legend: Legend, table: &Table) -> Legend {
    let start = table.first_of("SAPR");
    legend.with(start, START).with(table.first_of(if start == Some('A') { "BGEF" } else { "GEFB" }), GOAL)
}
