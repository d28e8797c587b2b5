//! The first stage of an import: finding the table of cells in a text. A legend then says what their symbols mean.

mod fields;
mod labels;
mod separated;
mod side_by_side;

use std::collections::BTreeMap;

use super::lines::{Line, is_prose, note_skipped, quoted};
use super::symbol::Symbol;
use crate::support::error::{Result, refuse};
use crate::world::maze::{MAX_SIDE, check_size};

pub use fields::LISTED;

/// Room for headers and margins, which are dropped before the maze is measured.
const MAX_LENGTH: usize = 4 * MAX_SIDE;

/// How the file tells one cell from the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    SideBySide,
    /// Two characters to a cell.
    Pairs,
    Separated,
}

pub struct Row {
    pub line: usize,
    pub symbols: Vec<Symbol>,
    /// Its length with any blanks that were trimmed from its end.
    pub written: usize,
}

impl Row {
    fn new(line: usize, symbols: Vec<Symbol>) -> Self {
        Self { line, written: symbols.len(), symbols }
    }

    fn trim(&mut self) {
        let last = self.symbols.iter().rposition(|&symbol| symbol != Symbol::BLANK);
        self.symbols.truncate(last.map_or(0, |last| last + 1));
    }
}

pub struct SymbolTable {
    pub rows: Vec<Row>,
    pub layout: Layout,
    pub counts: BTreeMap<Symbol, usize>,
}

impl SymbolTable {
    /// `is_quoted` says that quotes marked the ends of each line, so that every blank in it is a cell.
    pub fn new(mut lines: Vec<Line>, is_quoted: bool, notes: &mut Vec<String>) -> Result<Self> {
        if lines.len() > MAX_LENGTH {
            refuse!("The text has {} rows, and a maze's limit is {MAX_SIDE} × {MAX_SIDE} cells.", lines.len());
        }
        take_size(&mut lines, notes);
        let (layout, rows) = if side_by_side::is_in_pairs(&lines) {
            (Layout::Pairs, side_by_side::pairs(lines, notes)?)
        } else if let Some(separator) = fields::separator_of(&lines) {
            (Layout::Separated, separated::rows(lines, separator, notes)?)
        } else {
            (Layout::SideBySide, side_by_side::rows(lines, is_quoted, notes)?)
        };
        let mut table = Self { rows, layout, counts: BTreeMap::new() };
        check_size(table.width(), table.rows.len())?;
        table.cut(usize::MAX, usize::MAX);
        Ok(table)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0)
    }

    /// How many cells hold one of these characters, in upper or lower case.
    pub fn count(&self, characters: &str) -> usize {
        self.counts.iter().filter(|(symbol, _)| symbol.is_in(characters)).map(|(_, count)| count).sum()
    }

    pub fn has(&self, characters: &str) -> bool {
        self.count(characters) > 0
    }

    pub fn count_filled(&self) -> usize {
        self.counts.values().sum::<usize>() - self.count(" ")
    }

    /// The first of these that the table has.
    pub fn first_of(&self, characters: &str) -> Option<char> {
        characters.chars().find(|character| self.has(&character.to_string()))
    }

    /// The symbols that are numbers, from the least.
    pub fn numbers(&self) -> Vec<Number> {
        let number = |(&symbol, &count): (&Symbol, &usize)| Some(Number { symbol, value: symbol.number()?, count });
        let mut numbers: Vec<_> = self.counts.iter().filter_map(number).collect();
        numbers.sort_by(|a, b| a.value.total_cmp(&b.value));
        numbers
    }

    /// Whether it is a list of coordinates: pairs of numbers that vary too much to be a maze two cells wide.
    pub fn is_list_of_places(&self) -> bool {
        let numbers = self.numbers();
        let has_floor = 3 * self.count("0") > self.count_filled();
        self.width() == 2
            && self.rows.len() > 2
            && numbers.len() == self.counts.len()
            && numbers.len() > 2
            && !has_floor
    }

    pub fn border(&self) -> impl Iterator<Item = Symbol> {
        let ends = self.rows.iter().flat_map(|row| [row.symbols.first(), row.symbols.last()]).flatten();
        [self.rows.first(), self.rows.last()].into_iter().flatten().flat_map(|row| &row.symbols).chain(ends).copied()
    }

    pub fn cut(&mut self, width: usize, height: usize) {
        self.rows.truncate(height);
        self.counts.clear();
        for row in &mut self.rows {
            row.symbols.truncate(width);
            row.symbols.iter().for_each(|&symbol| *self.counts.entry(symbol).or_default() += 1);
        }
    }
}

/// A symbol that is a number, and how many cells hold it.
#[derive(Clone, Copy)]
pub struct Number {
    pub symbol: Symbol,
    pub value: f32,
    pub count: usize,
}

/// Removes a line that gives the size, such as "5 7" or "10x10". Exercises often begin with one, perhaps below a title.
fn take_size(lines: &mut Vec<Line>, notes: &mut Vec<String>) {
    let titles = lines.iter().take_while(|line| is_prose(&line.text)).count();
    let [first, second, ..] = &lines[titles..] else { return };
    let values = |line: &Line| -> Vec<Option<usize>> {
        let fields = line.text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|field| !field.is_empty());
        fields.take(3).map(|field| field.parse().ok()).collect()
    };
    let Some(sides) = values(first).into_iter().collect::<Option<Vec<_>>>() else { return };
    let height = lines.len() - titles - 1 - lines.iter().rev().take_while(|line| is_prose(&line.text)).count();
    let agrees = sides.contains(&height);
    let is_like_next = values(second).len() == sides.len() && values(second).iter().all(Option::is_some);
    let is_as_wide = second.text.trim().len() == first.text.trim().len();
    let is_size = match sides[..] {
        [side] => agrees && side > 1 && !is_as_wide,
        [across, down] => {
            let is_longer = second.text.trim().len() > first.text.trim().len();
            across.min(down) > 1 && !is_like_next && (agrees || is_longer)
        }
        _ => false,
    };
    if is_size {
        let verdict = if agrees { "" } else { " It disagrees with the rows, which were used." };
        note_skipped(&lines[..titles], notes);
        notes.push(format!(
            "Line {} (\"{}\") was taken for the maze's size.{verdict}",
            first.number,
            quoted(&first.text)
        ));
        lines.drain(..=titles);
    }
}
