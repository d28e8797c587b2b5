//! Matrices of numbers, which do not say what any of them means.

use super::legend::Legend;
use super::plain::with_markers;
use super::symbol::Symbol;
use super::table::{Number, SymbolTable};
use crate::world::maze::{FLOOR, GOAL, HOLE, START, WALL};

/// With more different numbers than this, they are levels of grey.
const MAX_CODES: usize = 8;

/// `notes` is `None` if the user has chosen the wall.
pub fn legend(table: &SymbolTable, notes: Option<&mut Vec<String>>) -> Legend {
    let numbers = table.numbers();
    if is_grey(&numbers) {
        return of_greys(&numbers, table);
    }
    let (wall, floor) = wall_and_floor(&numbers, table);
    let usual = with_wall(wall, floor, table);
    if floor == Symbol::BLANK || wall.number().is_none_or(|wall| wall < 0.0) || !table.counts.contains_key(&wall) {
        return usual;
    }
    let inverted = with_wall(floor, wall, table);
    let is_inverted = is_walled(&inverted, table);
    if let Some(notes) = notes {
        let has_way =
            |legend: &Legend| legend.maze_grid(table).is_ok_and(|maze_grid| maze_grid.steps_to_goal().is_some());
        notes.push(match is_inverted {
            true => format!("The border is all {floor} and the {wall}s form one path, so {floor} was read as wall. It may be the other way round."),
            false if has_way(&inverted) && !has_way(&usual) => format!("{wall} was read as wall, but only with {floor} as wall is there a way to the goal."),
            false => format!("{wall} was read as wall. Some files mean the opposite."),
        });
    }
    if is_inverted { inverted } else { usual }
}

/// Whether the numbers are levels of grey: there are many, or a few that reach nearly to white and are not just 0 and
/// 255.
fn is_grey(numbers: &[Number]) -> bool {
    let is_light = |number: &Number| (200.0..=255.0).contains(&number.value);
    let repeated: Vec<_> = numbers.iter().filter(|number| number.count > 1).collect();
    let is_binary = repeated.iter().all(|number| [0.0, 1.0, 255.0].contains(&number.value));
    let are_digits = numbers.iter().all(|number| number.symbol.text().len() == 1);
    (numbers.len() > MAX_CODES && !are_digits) || (repeated.last().is_some_and(|last| is_light(last)) && !is_binary)
}

/// Dark is wall, as in a picture, unless light encloses the rest.
fn of_greys(numbers: &[Number], table: &SymbolTable) -> Legend {
    let middle = numbers[0].value.midpoint(numbers[numbers.len() - 1].value);
    let [dark, light] = [true, false].map(|is_dark| {
        let side = numbers.iter().filter(move |number| (number.value < middle) == is_dark);
        side.map(|number| number.symbol).collect::<Vec<_>>()
    });
    let legend = |walls: &[Symbol], floors: &[Symbol]| {
        let legend = Legend::default().guessing(walls.to_vec(), WALL).guessing(floors.to_vec(), FLOOR);
        with_markers(legend, table)
    };
    Some(legend(&light, &dark)).filter(|inverted| is_walled(inverted, table)).unwrap_or_else(|| legend(&dark, &light))
}

/// The floor is 0, or else blank or the commonest number. The wall is 1, or else the commonest that is left.
fn wall_and_floor(numbers: &[Number], table: &SymbolTable) -> (Symbol, Symbol) {
    let one = Symbol::from('1');
    let commonest =
        |but: Symbol| numbers.iter().filter(|number| number.symbol != but).max_by_key(|number| number.count);
    let floor = match table.first_of("0 ") {
        Some(floor) => floor.into(),
        None => commonest(one).map_or(Symbol::BLANK, |number| number.symbol),
    };
    let count = |value: f32| numbers.iter().find(|number| number.value == value).map_or(0, |number| number.count);
    // In an occupancy grid, −1 is what has not been seen.
    let usual = [1.0, 100.0].into_iter().find(|&wall| count(wall) > 1 && (wall > 1.0 || count(wall) > count(-1.0)));
    let lone = || [-1.0, 1.0, 255.0, 100.0].into_iter().find(|&wall| count(wall) > 0);
    let repeated = commonest(floor).filter(|number| number.count > 1 && (count(1.0) == 0 || number.value < 0.0));
    let value = usual.or(repeated.map(|number| number.value)).or_else(lone);
    let wall = numbers.iter().find(|number| Some(number.value) == value && number.symbol != floor);
    (wall.map_or(one, |number| number.symbol), floor)
}

/// The legend for this wall and floor. Of the other numbers, two that occur once are the start and the goal, or a
/// single one is the goal. Any others are holes.
fn with_wall(wall: Symbol, floor: Symbol, table: &SymbolTable) -> Legend {
    let mut legend = with_markers(Legend::default().guessing([wall], WALL).guessing([floor], FLOOR), table);
    let others = table.numbers().into_iter().filter(|number| ![wall, floor].contains(&number.symbol));
    let (negative, positive): (Vec<_>, Vec<_>) = others.partition(|number| number.value < 0.0);
    let lone: Vec<_> = positive.iter().filter(|number| number.count == 1).map(|number| number.symbol).collect();
    let [has_start, has_goal] = [START, GOAL].map(|letter| !legend.symbols_for(letter, table).is_empty());
    let (start, goal) = match (has_start, has_goal, &lone[..], &positive[..]) {
        (false, false, &[start, goal, ..], _) => (Some(start), Some(goal)),
        (false, false, _, [start, goal, ..]) if start.count == 1 => (Some(start.symbol), Some(goal.symbol)),
        (_, false, _, _) => (None, lone.last().copied()),
        (false, true, _, _) => (lone.first().copied(), None),
        (true, true, _, _) => (None, None),
    };
    legend = legend.guessing(start, START).guessing(goal, GOAL);
    let is_occupancy = wall.number() == Some(100.0);
    legend = legend.guessing(negative.iter().map(|number| number.symbol), if is_occupancy { WALL } else { HOLE });
    if is_occupancy {
        let likely = positive.iter().filter(|number| number.value >= 50.0);
        legend.guessing(likely.map(|number| number.symbol), WALL)
    } else if has_goal || goal.is_some() {
        legend.guessing(positive.iter().map(|number| number.symbol), HOLE)
    } else {
        legend
    }
}

/// Whether this legend gives an outer wall round one connected floor. Reading an open field the wrong way round also
/// gives an outer wall, but its floor is then in pieces.
fn is_walled(legend: &Legend, table: &SymbolTable) -> bool {
    let Ok(maze_grid) = legend.maze_grid(table) else { return false };
    let border = maze_grid.border();
    let pieces = maze_grid.pieces(|letter| letter != WALL);
    let gaps = border.iter().filter(|&&place| maze_grid.letters[place] != WALL).count();
    gaps <= 2 && border.len() >= 12 && pieces.len() == 1 && 4 * pieces[0].len() > maze_grid.letters.len()
}
