//! Detects a guessed legend that gives an implausible maze. The file is then refused, and no other legend is tried.

use std::collections::BTreeSet;

use super::lines::commonest;
use super::meaning::name_of;
use super::symbol::Symbol;
use super::table::SymbolTable;
use crate::world::maze::{FLOOR, GOAL, MazeGrid, START, WALL};

/// A matrix has at most this many codes for extras such as traps. More suggest a bit mask, costs or counts.
const MAX_STRAY_NUMBERS: usize = 2;
/// An outer wall has no more gaps than this.
const MAX_GAPS: usize = 4;

/// A table, the maze that a legend makes of it, and the guesses in that legend.
pub struct Guesswork<'a> {
    pub table: &'a SymbolTable,
    pub maze_grid: &'a MazeGrid,
    /// The symbols whose meaning neither the format nor the user gave, each with its letter, the commonest first.
    pub guesses: Vec<(Symbol, u8)>,
    /// Whether the numbers are codes, as in a matrix, and the user has explained none of them.
    pub has_unexplained_codes: bool,
}

impl Guesswork<'_> {
    /// A sentence on why the guesses cannot be trusted.
    pub fn doubt(&self) -> Option<String> {
        self.stray_numbers()
            .or_else(|| self.varied_goals())
            .or_else(|| self.too_little_floor())
            .or_else(|| self.swapped_walls())
    }

    fn guessed(&self, is_wanted: impl Fn(u8) -> bool) -> Vec<Symbol> {
        self.guesses.iter().filter(|guess| is_wanted(guess.1)).map(|guess| guess.0).collect()
    }

    fn cells_of(&self, symbols: &[Symbol]) -> usize {
        symbols.iter().map(|symbol| self.table.counts[symbol]).sum()
    }

    /// Doubts a maze with many goals of many kinds. A real grid of rewards pays in few cells.
    fn varied_goals(&self) -> Option<String> {
        let goals = self.guessed(|letter| letter == GOAL);
        (goals.len() > MAX_STRAY_NUMBERS + 1 && self.cells_of(&goals) >= self.maze_grid.places_of(FLOOR).len())
            .then(|| "As many cells were guessed to be goals as floor, so this may be a table of figures.".into())
    }

    fn stray_numbers(&self) -> Option<String> {
        let numbers = self.table.numbers();
        let ([least, .., most], true) = (&numbers[..], self.has_unexplained_codes) else { return None };
        let are_astray = if self.guessed(|letter| letter == WALL).len() > 1 {
            // Levels of grey are mostly dark or light.
            let quarter = (most.value - least.value) / 4.0;
            let between =
                numbers.iter().filter(|number| (least.value + quarter..most.value - quarter).contains(&number.value));
            let is_shade = most.value > 15.0 || numbers.iter().any(|number| number.value.fract() != 0.0);
            let is_mask = !is_shade && numbers.len() > 4;
            is_mask
                || (numbers.len() > 4
                    && 4 * between.map(|number| number.count).sum::<usize>() > self.maze_grid.letters.len())
        } else {
            let others = self.guessed(|letter| ![WALL, START, GOAL].contains(&letter));
            // One of them is the floor.
            others.iter().filter(|symbol| symbol.number().is_some()).count() > MAX_STRAY_NUMBERS + 1
        };
        are_astray.then(|| {
            format!(
                "Its {} different numbers do not fall into wall and floor. They may be figures, or a bit mask of each cell's walls, which cannot be read.",
                numbers.len()
            )
        })
    }

    /// Doubts a maze with more guessed terrain than floor, unless the floor leads to the goal as a narrow bridge does.
    fn too_little_floor(&self) -> Option<String> {
        let is_terrain = |letter| ![WALL, FLOOR, START, GOAL].contains(&letter);
        let &(symbol, letter) = self.guesses.iter().find(|guess| is_terrain(guess.1))?;
        let floor = self.maze_grid.places_of(FLOOR).len();
        let is_bridged = floor > 0 && self.maze_grid.steps_to_goal().is_some();
        (self.cells_of(&self.guessed(is_terrain)) > floor && !is_bridged).then(|| {
            let meaning = name_of(letter);
            format!(
                "The guess that \"{symbol}\" is {meaning} leaves little or no floor, so \"{symbol}\" may be the floor."
            )
        })
    }

    /// Doubts a maze whose wall and floor may be swapped. The largest piece of wall is then the real road: it is better
    /// connected than the floor, or it alone joins the start to the goal.
    fn swapped_walls(&self) -> Option<String> {
        let maze_grid = self.maze_grid;
        let walls = self.guessed(|letter| letter == WALL);
        let &wall = walls.first()?;
        let roads = maze_grid.pieces(|letter| letter == WALL);
        let road = roads.first()?;
        // If most of the walls were not guessed, they cannot be swapped.
        if 2 * self.cells_of(&walls) < roads.iter().map(Vec::len).sum() {
            return None;
        }
        let gaps = maze_grid.border().into_iter().filter(|&place| maze_grid.letters[place] != WALL).count();
        // An open field that is read the wrong way round also seems to have an outer wall.
        let is_open_field = 4 * road.len() > 3 * maze_grid.letters.len();
        let is_enclosed = gaps <= MAX_GAPS && 3 * gaps <= maze_grid.border().len() && !is_open_field;
        let marks = self.marks();
        let is_swapped = if self.kinds_at(&marks) >= 2 {
            let is_by_road = |&place: &usize| maze_grid.beside(place).any(|next| road.binary_search(&next).is_ok());
            // A racetrack's start and finish are lines across it, and the grass round it may join them too.
            let has_lines = marks.len() > self.kinds_at(&marks);
            let is_island = gaps == maze_grid.border().len() && 5 * road.len() >= maze_grid.letters.len();
            let is_one_road = 10 * road.len() >= 9 * self.cells_of(&walls);
            // In a file that marks its start with S, 1 usually means wall. A blocked way alone then gets only a note.
            let is_custom = wall.is_in("1") && self.table.has("S");
            let is_blocked = maze_grid.steps_to_goal().is_none();
            let has_sign = if is_blocked { is_one_road || !is_custom } else { is_one_road && (has_lines || is_island) };
            has_sign && !is_enclosed && marks.iter().all(is_by_road)
        } else {
            let floors = maze_grid.pieces(|letter| letter != WALL);
            let largest = floors.first().map_or(0, Vec::len);
            let is_scattered = 2 * largest < floors.iter().map(Vec::len).sum();
            floors.len() > 1 && road.len() > largest && (is_scattered || !is_enclosed)
        };
        is_swapped
            .then(|| format!("\"{wall}\" was guessed to be wall, but it lies as a road would, so it may be the floor."))
    }

    fn symbol_at(&self, place: usize) -> Option<Symbol> {
        let width = self.maze_grid.width;
        self.table.rows[place / width].symbols.get(place % width).copied()
    }

    fn kinds_at(&self, places: &[usize]) -> usize {
        places.iter().map(|&place| self.symbol_at(place)).collect::<BTreeSet<_>>().len()
    }

    /// The places that are neither wall nor the commonest other symbol.
    fn marks(&self) -> Vec<usize> {
        let letters = &self.maze_grid.letters;
        let floors = self.maze_grid.places_of(FLOOR).into_iter().map(|place| self.symbol_at(place));
        let floor = commonest(floors).flatten();
        let is_mark = |&place: &usize| {
            letters[place] != WALL && self.symbol_at(place).is_some_and(|symbol| Some(symbol) != floor)
        };
        (0..letters.len()).filter(is_mark).collect()
    }
}
