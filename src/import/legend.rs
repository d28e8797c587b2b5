//! The second stage of an import: what each symbol of a table means. The format, a guess or the user decides.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::doubt::Guesswork;
use super::meaning::{letter_of, meanings, name_of};
use super::symbol::Symbol;
use super::table::{Row, SymbolTable};
use super::{Format, Imported, Options, choose_wall};
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, whole};
use crate::world::maze::{FLOOR, GOAL, HOLE, MazeGrid, START, WALL};

/// With more kinds of unknown symbol than this, the text is no maze.
const MAX_UNKNOWN: usize = 12;
/// Enough for every level of grey.
const MAX_SYMBOLS: usize = 300;
/// The most guesses that a note spells out.
const MAX_NOTED: usize = 8;

/// Words and their guessed meanings, in any format that does not define them.
const WORDS: [(&str, u8); 5] = [
    ("# WALL BLOCK BLOCKED OBSTACLE ROCK NAN NA NONE NULL INF -INF", WALL),
    (". FLOOR EMPTY FREE OPEN PATH ROAD", FLOOR),
    ("START AGENT PLAYER ROBOT", START),
    ("GOAL END EXIT FINISH TARGET TREASURE", GOAL),
    ("H C L HOLE PIT TRAP CLIFF LAVA FIRE", HOLE),
];

/// One line of a legend.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LegendEntry {
    /// As the file has it, or `blank`.
    pub symbol: String,
    /// How many cells hold it.
    pub count: usize,
    /// One of [`meanings`].
    pub meaning: String,
    /// Whether neither the format nor the user gave the meaning.
    pub is_guess: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Basis {
    Format,
    Guess,
    /// Nothing suggests a meaning, so it is floor.
    Unknown,
    User,
}

#[derive(Clone, Copy)]
struct Reading {
    letter: u8,
    basis: Basis,
}

/// Maps symbols to a maze's letters. A symbol keeps the first meaning proposed for it, whatever its case.
#[derive(Clone, Default)]
pub struct Legend {
    proposed: BTreeMap<Symbol, Reading>,
    /// The user's choices. They overrule `proposed`, and tell `x` from `X`.
    chosen: BTreeMap<Symbol, u8>,
}

impl Legend {
    /// A meaning that the format fixes.
    pub fn with(self, symbols: impl IntoIterator<Item = impl Into<Symbol>>, letter: u8) -> Self {
        self.propose(symbols, Reading { letter, basis: Basis::Format })
    }

    pub fn guessing(self, symbols: impl IntoIterator<Item = impl Into<Symbol>>, letter: u8) -> Self {
        self.propose(symbols, Reading { letter, basis: Basis::Guess })
    }

    fn propose(mut self, symbols: impl IntoIterator<Item = impl Into<Symbol>>, reading: Reading) -> Self {
        symbols.into_iter().for_each(|symbol| _ = self.proposed.entry(symbol.into().upper()).or_insert(reading));
        self
    }

    fn reading(&self, symbol: Symbol) -> Reading {
        let chosen = self.chosen.get(&symbol).map(|&letter| Reading { letter, basis: Basis::User });
        let unknown = Reading { letter: FLOOR, basis: Basis::Unknown };
        chosen.or_else(|| self.proposed.get(&symbol.upper()).copied()).unwrap_or(unknown)
    }

    pub fn symbols_for(&self, letter: u8, table: &SymbolTable) -> Vec<Symbol> {
        table.counts.keys().copied().filter(|&symbol| self.reading(symbol).letter == letter).collect()
    }

    fn blank(&self) -> Option<u8> {
        Some(self.reading(Symbol::BLANK)).filter(|blank| blank.basis != Basis::Unknown).map(|blank| blank.letter)
    }

    /// A short row is filled out as if with blanks, since editors trim those. If blanks mean nothing, it gets walls.
    pub fn maze_grid(&self, table: &SymbolTable) -> Result<MazeGrid> {
        let missing = self.blank().unwrap_or(WALL);
        let letter = |&symbol: &Symbol| self.reading(symbol).letter;
        MazeGrid::from_fn(table.width(), table.rows.len(), |x, y| table.rows[y].symbols.get(x).map_or(missing, letter))
    }

    pub fn read(
        mut self,
        format: Format,
        table: &SymbolTable,
        options: &Options,
        mut notes: Vec<String>,
    ) -> Result<Imported> {
        for (words, letter) in WORDS {
            self = self.guessing(words.split(' ').filter_map(Symbol::new), letter);
        }
        let wall_choices = self.apply_chosen_wall(table, options)?;
        self.apply_chosen_legend(table, options)?;
        self.note_unknown(format, table, &mut notes)?;
        self.note_gaps(table, &mut notes);
        let symbols = self.entries(table);
        self.note_guesses(table, &mut notes);
        let maze_grid = self.maze_grid(table)?;
        let doubt = self.doubt(format, table, &maze_grid);
        Ok(Imported { doubt, symbols, ..Imported::new(format, maze_grid, self.describe(table), wall_choices, notes) })
    }

    fn doubt(&self, format: Format, table: &SymbolTable, maze_grid: &MazeGrid) -> Option<String> {
        let guess = |symbol: Symbol| {
            let Reading { letter, basis } = self.reading(symbol);
            matches!(basis, Basis::Guess | Basis::Unknown).then_some((symbol, letter))
        };
        let guesses = in_order(table).into_iter().filter_map(guess).collect();
        let has_unexplained_codes = format == Format::Matrix && self.chosen.is_empty();
        Guesswork { table, maze_grid, guesses, has_unexplained_codes }.doubt()
    }

    /// Makes the user's wall the only one, and returns what could be the wall.
    fn apply_chosen_wall(&mut self, table: &SymbolTable, options: &Options) -> Result<Vec<String>> {
        let walls = self.symbols_for(WALL, table);
        let candidates = [&walls[..], &self.symbols_for(FLOOR, table), &self.guessed(table)].concat();
        let mut names: Vec<String> = walls.is_empty().then(|| "none".into()).into_iter().collect();
        for name in candidates.iter().map(Symbol::to_string) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        let names = choose_wall(names, options)?;
        if options.wall.is_some() {
            let named = symbols_named(&names[0], table);
            if !named.iter().any(|symbol| walls.contains(symbol)) {
                self.chosen.extend(walls.iter().map(|&wall| (wall, FLOOR)));
            }
            self.chosen.extend(named.into_iter().map(|symbol| (symbol, WALL)));
        }
        Ok(names)
    }

    fn apply_chosen_legend(&mut self, table: &SymbolTable, options: &Options) -> Result<()> {
        let starts = self.symbols_for(START, table);
        for (name, meaning) in &options.legend {
            let letter = letter_of(meaning)?;
            let named = symbols_named(name, table);
            if named.is_empty() {
                let names: Vec<_> = table.counts.keys().take(20).map(Symbol::to_string).collect();
                refuse!("The legend names \"{name:.20}\", which the maze lacks. Its symbols are: {}", names.join(" "));
            }
            self.chosen.extend(named.into_iter().map(|symbol| (symbol, letter)));
        }
        // There is one start, and the user's comes before the file's.
        if self.chosen.values().any(|&letter| letter == START) {
            starts.into_iter().for_each(|start| _ = self.chosen.entry(start).or_insert(FLOOR));
        }
        Ok(())
    }

    fn guessed(&self, table: &SymbolTable) -> Vec<Symbol> {
        in_order(table).into_iter().filter(|&symbol| self.reading(symbol).basis == Basis::Guess).collect()
    }

    fn entries(&self, table: &SymbolTable) -> Vec<LegendEntry> {
        let entry = |symbol: Symbol| {
            let Reading { letter, basis } = self.reading(symbol);
            LegendEntry {
                symbol: symbol.to_string(),
                count: table.counts[&symbol],
                meaning: name_of(letter),
                is_guess: matches!(basis, Basis::Guess | Basis::Unknown),
            }
        };
        in_order(table).into_iter().map(entry).collect()
    }

    fn note_guesses(&self, table: &SymbolTable, notes: &mut Vec<String>) {
        let guessed = self.guessed(table);
        let said = |&symbol: &Symbol| format!("\"{symbol}\" as {}", name_of(self.reading(symbol).letter));
        let mut list: Vec<_> = guessed.iter().take(MAX_NOTED).map(said).collect();
        list.extend((guessed.len() > MAX_NOTED).then(|| format!("and {} more", guessed.len() - MAX_NOTED)));
        if !list.is_empty() {
            notes.push(format!("Read by a guess: {}.", list.join(", ")));
        }
    }

    fn note_unknown(&self, format: Format, table: &SymbolTable, notes: &mut Vec<String>) -> Result<()> {
        let is_unknown = |(symbol, _): &(&Symbol, &usize)| self.reading(**symbol).basis == Basis::Unknown;
        let unknown: Vec<_> = table.counts.iter().filter(is_unknown).collect();
        if unknown.len() > MAX_UNKNOWN {
            let names: Vec<_> = unknown.iter().take(8).map(|(symbol, _)| symbol.to_string()).collect();
            refuse!(
                "This does not look like {format}: {} of its symbols mean nothing there, such as {}",
                unknown.len(),
                names.join(" ")
            );
        }
        for (symbol, &count) in unknown {
            let line = table.rows.iter().find(|row| row.symbols.contains(symbol)).map_or(0, |row| row.line);
            let cells = counted(count, "cell");
            notes.push(format!(
                "\"{symbol}\" means nothing in {format}, and was read as floor: {cells}, from line {line}."
            ));
        }
        Ok(())
    }

    fn note_gaps(&self, table: &SymbolTable, notes: &mut Vec<String>) {
        let width = table.width();
        let blank = self.blank();
        let length = |row: &Row| if blank.is_some() { row.written } else { row.symbols.len() };
        let short: Vec<_> = table.rows.iter().filter(|row| length(row) < width).collect();
        if let Some(first) = short.first() {
            let rows = counted(short.len(), "short row");
            let filling = name_of(blank.unwrap_or(WALL));
            notes.push(format!("{rows}, from line {}, filled out to {width} cells with {filling}.", first.line));
        }
        if let Some(pair) = table.rows.windows(2).find(|pair| pair[1].line > pair[0].line + 1) {
            notes.push(format!("Lines without cells were skipped between the rows, from line {}.", pair[0].line + 1));
        }
    }

    fn describe(&self, table: &SymbolTable) -> String {
        let parts = meanings().into_iter().filter_map(|meaning| {
            let symbols = self.symbols_for(letter_of(&meaning).ok()?, table);
            let names: Vec<_> = symbols.iter().take(MAX_NOTED).map(Symbol::to_string).collect();
            let more = if symbols.len() > MAX_NOTED { " …" } else { "" };
            (!names.is_empty()).then(|| format!("{meaning} {}{more}", names.join(" ")))
        });
        parts.collect::<Vec<_>>().join(", ")
    }
}

/// Refuses a table that no one could give a legend for.
pub fn check_variety(table: &SymbolTable) -> Result<()> {
    if table.counts.len() > MAX_SYMBOLS {
        refuse!(
            "The table has {} different values, and the limit is {MAX_SYMBOLS}. Save it with one value for wall and one for floor.",
            whole(table.counts.len())
        );
    }
    Ok(())
}

/// The table's symbols, the commonest first.
fn in_order(table: &SymbolTable) -> Vec<Symbol> {
    let mut symbols: Vec<_> = table.counts.keys().copied().collect();
    symbols.sort_by_key(|symbol| Reverse(table.counts[symbol]));
    symbols
}

/// The symbol with this name, or failing that the same number or the same letters in another case.
fn symbols_named(name: &str, table: &SymbolTable) -> Vec<Symbol> {
    let symbols = || table.counts.keys().copied();
    if let Some(exact) = symbols().find(|symbol| symbol.to_string() == name) {
        return vec![exact];
    }
    let wanted = if name.eq_ignore_ascii_case("blank") { Some(Symbol::BLANK) } else { Symbol::of_field(name) };
    symbols().filter(|symbol| Some(symbol.upper()) == wanted.map(Symbol::upper)).collect()
}
