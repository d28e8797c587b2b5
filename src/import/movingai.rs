//! The MovingAI benchmarks: a `.map`, and a `.scen` of problems on it. In a map, G is ground and S is swamp.

use super::legend::Legend;
use super::lines::{Line, note_skipped};
use super::table::SymbolTable;
use crate::support::error::{Result, refuse};
use crate::world::maze::{Cell, FLOOR, WALL};

/// Out of bounds, trees and water.
const WALLS: &str = "@OTW";

pub fn legend() -> Legend {
    Legend::default().with(WALLS.chars(), WALL).with(".GS".chars(), FLOOR)
}

#[derive(Default)]
pub struct Header {
    width: Option<usize>,
    height: Option<usize>,
}

impl Header {
    /// Finds a header and removes it from the lines, with whatever is above it.
    pub fn take(lines: &mut Vec<Line>, notes: &mut Vec<String>) -> Option<Self> {
        let mut header = Self::default();
        let mut places = Vec::new();
        for (place, line) in lines.iter().enumerate().take(12) {
            let text = line.text.to_ascii_lowercase();
            let words: Vec<_> =
                text.split([' ', '\t', ':', '=', ',', ';']).filter(|word| !word.is_empty()).take(3).collect();
            match words[..] {
                ["width", cells] => header.width = cells.parse().ok(),
                ["height", cells] => header.height = cells.parse().ok(),
                ["type", _] | ["map"] => {}
                _ => continue,
            }
            places.push(place);
        }
        let [first, .., last] = places[..] else { return None };
        note_skipped(&lines[..first], notes);
        let stray: Vec<_> = lines
            .drain(..=last)
            .enumerate()
            .filter(|(place, _)| *place > first && !places.contains(place))
            .map(|entry| entry.1)
            .collect();
        note_skipped(&stray, notes);
        Some(header)
    }

    /// Where the header and the rows disagree, the header wins only if that loses nothing but wall.
    pub fn reconcile(&self, table: &mut SymbolTable, notes: &mut Vec<String>) {
        let found = (table.width(), table.rows.len());
        let width = self.width.unwrap_or(found.0);
        let height = self.height.unwrap_or(found.1);
        if (width, height) == found {
            return;
        }
        let mut beyond = table
            .rows
            .iter()
            .enumerate()
            .flat_map(|(y, row)| row.symbols.iter().skip(if y < height { width } else { 0 }));
        let is_used = width <= found.0 && height <= found.1 && beyond.all(|symbol| symbol.is_in(WALLS));
        let verdict = if is_used { "The rest is all wall, and was cut off" } else { "The rows were used" };
        notes.push(format!(
            "The header says {width} × {height} cells, but the rows are {} × {}. {verdict}.",
            found.0, found.1
        ));
        if is_used {
            table.cut(width, height);
        }
    }
}

/// One line of a scenario. Of each pair of coordinates, x comes first.
pub struct Problem<'a> {
    pub map: &'a str,
    pub size: Cell,
    pub start: Cell,
    pub goal: Cell,
}

impl<'a> Problem<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let is_separator = |symbol: char| symbol.is_whitespace() || ",;".contains(symbol);
        let (_bucket, mut rest) = line.trim().split_once(is_separator)?;
        // From the end, since a map's name may have spaces in it.
        let mut numbers = [0.0; 7];
        for number in numbers.iter_mut().rev() {
            let (before, field) = rest.trim_end_matches(is_separator).rsplit_once(is_separator)?;
            *number = field.parse::<f64>().ok()?;
            rest = before;
        }
        let [width, height, x, y, goal_x, goal_y, _] = numbers.map(|number| number as i32);
        let map = rest.trim_matches(is_separator).trim_matches('"').rsplit(['/', '\\']).next()?;
        let is_map = map.to_ascii_lowercase().ends_with(".map") && !map.contains(char::is_control);
        is_map.then_some(Self { map, size: [width, height], start: [x, y], goal: [goal_x, goal_y] })
    }

    /// `number` counts from 1. Also returns how many there are.
    pub fn find(scenario: &'a str, number: usize) -> Result<(Self, usize)> {
        let problems = || scenario.split(['\n', '\r']).filter_map(Self::parse);
        match (number.checked_sub(1).and_then(|skipped| problems().nth(skipped)), problems().count()) {
            (_, 0) => refuse!(
                "The scenario has no problems: each needs a bucket, a map, its size, a start, a goal and a length."
            ),
            (None, count) => refuse!("The scenario has problems 1 to {count}, and not {number}."),
            (Some(problem), count) => Ok((problem, count)),
        }
    }
}

/// If the text is a MovingAI scenario, the file name of its map.
pub fn map_named_by(text: &str) -> Option<&str> {
    text.split(['\n', '\r'])
        .filter(|line| !line.trim().is_empty())
        .take(8)
        .find_map(Problem::parse)
        .map(|problem| problem.map)
}
