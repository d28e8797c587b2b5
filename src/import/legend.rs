//! What a format's symbols mean, and reading a table by that.

use std::collections::BTreeMap;

use super::table::{EMPTY, MINUS_ONE, Row, Table};
use super::{Format, Imported, Options, choose_wall};
use crate::error::{Result, refuse};
use crate::sheet::{FLOOR, GOAL, START, Sheet, WALL};
use crate::text::counted;
use crate::world::terrain::BRUSHES;

/// With more kinds of unknown symbol than this, the text is no maze.
const MAX_UNKNOWN: usize = 5;

/// From a file's symbols, in upper case, to a sheet's letters.
#[derive(Default)]
pub struct Legend(BTreeMap<char, u8>);

impl Legend {
    /// A symbol keeps the first meaning that it is given.
    pub fn with(mut self, symbols: impl IntoIterator<Item = char>, letter: u8) -> Self {
        symbols.into_iter().for_each(|symbol| _ = self.0.entry(symbol).or_insert(letter));
        self
    }

    fn symbols_for(&self, letter: u8, table: &Table) -> Vec<char> {
        table.census.keys().copied().filter(|symbol| self.0.get(symbol) == Some(&letter)).collect()
    }

    fn blank(&self, table: &Table) -> Option<u8> {
        self.0.get(&if table.census.contains_key(&EMPTY) { EMPTY } else { ' ' }).copied()
    }

    /// A cell that is missing from a short row is floor where blanks are, since editors trim those.
    pub fn sheet(&self, table: &Table) -> Result<Sheet> {
        let missing = self.blank(table).unwrap_or(WALL);
        let letter = |symbol| self.0.get(symbol).copied().unwrap_or(FLOOR);
        Sheet::from_fn(table.width(), table.rows.len(), |x, y| table.rows[y].symbols.get(x).map_or(missing, letter))
    }

    pub fn read(
        mut self,
        format: Format,
        table: &Table,
        options: &Options,
        mut notes: Vec<String>,
    ) -> Result<Imported> {
        let walls = self.symbols_for(WALL, table);
        let others = table.census.keys().filter(|symbol| self.0.get(symbol).is_none_or(|&letter| letter == FLOOR));
        let mut candidates: Vec<_> = walls.iter().chain(others).map(|&symbol| (name(symbol), Some(symbol))).collect();
        candidates.splice(..0, walls.is_empty().then(|| ("none".into(), None)));
        let wall_choices = choose_wall(candidates.iter().map(|candidate| candidate.0.clone()).collect(), options)?;
        let chosen =
            candidates.iter().find(|candidate| candidate.0 == wall_choices[0]).and_then(|candidate| candidate.1);
        if let Some(chosen) = chosen.filter(|chosen| !walls.contains(chosen)) {
            self.0.extend(walls.iter().map(|&wall| (wall, FLOOR)).chain([(chosen, WALL)]));
        }
        self.note_unknown(format, table, &mut notes)?;
        self.note_gaps(table, &mut notes);
        Ok(Imported { format, legend: self.describe(table), notes, wall_choices, sheet: self.sheet(table)? })
    }

    fn note_unknown(&self, format: Format, table: &Table, notes: &mut Vec<String>) -> Result<()> {
        let unknown: Vec<_> = table.census.iter().filter(|(symbol, _)| !self.0.contains_key(symbol)).collect();
        if unknown.len() > MAX_UNKNOWN {
            let names: Vec<_> = unknown.iter().take(8).map(|(symbol, _)| name(**symbol)).collect();
            refuse!(
                "This does not look like {format}: {} of its symbols mean nothing there, such as {}",
                names.len().max(unknown.len()),
                names.join(" ")
            );
        }
        for (&symbol, &count) in unknown {
            let line = table.rows.iter().find(|row| row.symbols.contains(&symbol)).map_or(0, |row| row.line);
            let (name, cells) = (name(symbol), counted(count, "cell"));
            notes.push(format!(
                "\"{name}\" means nothing in {format}, and was read as floor: {cells}, from line {line}."
            ));
        }
        Ok(())
    }

    fn note_gaps(&self, table: &Table, notes: &mut Vec<String>) {
        let (width, blank) = (table.width(), self.blank(table));
        let length = |row: &Row| if blank.is_some() { row.written } else { row.symbols.len() };
        let short: Vec<_> = table.rows.iter().filter(|row| length(row) < width).collect();
        if let Some(first) = short.first() {
            let (rows, filling) =
                (counted(short.len(), "short row"), if blank == Some(FLOOR) { "floor" } else { "wall" });
            notes.push(format!("{rows}, from line {}, filled out to {width} cells with {filling}.", first.line));
        }
        if let Some(pair) = table.rows.windows(2).find(|pair| pair[1].line > pair[0].line + 1) {
            notes.push(format!("Blank lines between the rows were skipped, from line {}.", pair[0].line + 1));
        }
    }

    fn describe(&self, table: &Table) -> String {
        let plain = [(WALL, "wall"), (FLOOR, "floor"), (START, "start"), (GOAL, "goal")]
            .map(|(letter, word)| (letter, word.into()));
        let terrains = BRUSHES.iter().map(|brush| (brush.letter as u8, brush.label.to_lowercase()));
        let entries = plain.into_iter().chain(terrains).filter_map(|(letter, word): (u8, String)| {
            let names: Vec<_> = self.symbols_for(letter, table).into_iter().map(name).collect();
            (!names.is_empty()).then(|| format!("{word} {}", names.join(" ")))
        });
        entries.collect::<Vec<_>>().join(", ")
    }
}

fn name(symbol: char) -> String {
    match symbol {
        ' ' | EMPTY => "blank".into(),
        MINUS_ONE => "-1".into(),
        _ if symbol.is_control() => symbol.escape_default().collect(),
        _ => symbol.into(),
    }
}
