//! Rows whose cells are characters: next to each other, evenly spaced, between two bars, or in pairs.

use std::collections::BTreeSet;

use super::fields::unframed;
use super::{MAX_LENGTH, Row};
use crate::import::lines::{Line, commonest, is_prose, keep_rows, quoted, unindent};
use crate::import::symbol::Symbol;
use crate::support::error::{Result, refuse};
use crate::support::text::counted;
use crate::world::maze::MAX_SIDE;

/// The most characters from one cell to the next, where cells are evenly spaced.
const MAX_PITCH: usize = 8;

pub fn rows(mut lines: Vec<Line>, is_quoted: bool, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    take_surroundings(&mut lines, notes)?;
    take_rulers(&mut lines, notes);
    let is_framed = lines.iter().all(|line| unframed(&line.text).is_some_and(|inside| !inside.contains('|')));
    if is_framed {
        notes.push("The bar at each end of every row was taken for a frame.".into());
        lines.iter_mut().for_each(|line| line.text = unframed(&line.text).unwrap_or_default().into());
    } else if !is_quoted {
        take_margin(&mut lines, notes);
    }
    let mut rows = lines.iter().map(characters).collect::<Result<Vec<_>>>()?;
    if !is_framed && !is_quoted {
        rows.iter_mut().for_each(Row::trim);
    }
    take_spacing(&mut rows, notes);
    Ok(rows)
}

/// MiniGrid prints an object and its colour for each cell, and has grey walls all round.
pub fn is_in_pairs(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.text.contains("WGWGWG"))
}

pub fn pairs(mut lines: Vec<Line>, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    keep_rows(&mut lines, |line| line.text.contains("WG"), notes)?;
    take_margin(&mut lines, notes);
    let paired = |line: &Line| {
        let pair = |pair: &[Symbol]| Symbol::of_field(&pair.iter().map(Symbol::text).collect::<String>());
        let mut row = Row::new(line.number, characters(line)?.symbols.chunks(2).filter_map(pair).collect());
        row.trim();
        Ok(row)
    };
    lines.iter().map(paired).collect()
}

/// Drops a line of column numbers, and the row numbers in the margin below its indent.
fn take_rulers(lines: &mut Vec<Line>, notes: &mut Vec<String>) {
    let [ruler, rows @ ..] = &lines[..] else { return };
    let digits = ruler.text.trim();
    let indent = ruler.text.len() - ruler.text.trim_start().len();
    let counts_from = |first: usize| {
        let is_numbered = |(number, row): (usize, &Line)| {
            row.text.get(..indent).is_some_and(|label| label.trim().parse() == Ok(number))
        };
        (first..).zip(digits.bytes()).all(|(column, digit)| digit == b'0' + (column % 10) as u8)
            && (first..).zip(rows).all(is_numbered)
    };
    if digits.len() > 2 && !rows.is_empty() && (counts_from(0) || counts_from(1)) {
        notes.push(format!("Line {} and the start of each row were taken for their numbers.", lines.remove(0).number));
        lines.iter_mut().for_each(|line| line.text.replace_range(..indent, ""));
    }
}

fn take_margin(lines: &mut [Line], notes: &mut Vec<String>) {
    let indent = unindent(lines);
    if indent > 0 {
        notes.push(format!("Every row begins with {}, taken for a margin.", counted(indent, "blank")));
    }
}

fn characters(Line { number, text }: &Line) -> Result<Row> {
    let length = text.trim_end().chars().count();
    if length > MAX_LENGTH {
        refuse!("Line {number} has {length} cells, and the limit is {MAX_SIDE} × {MAX_SIDE}.");
    }
    if text.trim_end().contains('\t') {
        refuse!("Line {number} has a tab among its cells, whose width is not known. Replace it with spaces.");
    }
    let symbol = |character: char| if character.is_whitespace() { Symbol::BLANK } else { character.into() };
    Ok(Row::new(*number, text.chars().take(MAX_LENGTH).map(symbol).collect()))
}

/// Drops the blanks that only set cells apart.
fn take_spacing(rows: &mut [Row], notes: &mut Vec<String>) {
    let filled = |row: &Row| row.symbols.iter().filter(|&&symbol| symbol != Symbol::BLANK).count();
    let width = rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0);
    let most = rows.iter().map(filled).max().unwrap_or(0);
    let is_pitch = |&pitch: &usize| {
        let is_in_step = |(column, &symbol): (usize, &Symbol)| column % pitch == 0 || symbol == Symbol::BLANK;
        // A few marks in an open field can be evenly spaced by chance.
        let is_dense = most >= 3 && 2 * most > width.div_ceil(pitch);
        is_dense && rows.iter().all(|row| row.symbols.iter().enumerate().all(is_in_step))
    };
    if let Some(pitch) = (2..=MAX_PITCH).rev().find(is_pitch).filter(|_| rows.len() > 1) {
        notes.push(format!("The symbols stand {pitch} characters apart, so each step of {pitch} is one cell."));
        for row in rows {
            row.symbols = row.symbols.iter().copied().step_by(pitch).collect();
            row.written = row.written.div_ceil(pitch);
        }
        return;
    }
    // rlberry's layouts use O for floor, and blanks only to be easier to read.
    let floors = rows.iter().flat_map(|row| &row.symbols).filter(|symbol| symbol.is_in("O")).count();
    if most < width && rows.iter().all(|row| filled(row) == most) && 2 * floors > most * rows.len() {
        notes.push("The rows are equally long without their blanks, so those were not taken for cells.".into());
        for row in rows {
            row.symbols.retain(|&symbol| symbol != Symbol::BLANK);
            row.written = most;
        }
    }
}

/// Whether it has a word that could be spoken, in small letters. `SCCCCG` and `scccg` have none.
fn has_words(text: &str) -> bool {
    text.split(|mark: char| !mark.is_alphabetic()).any(|word| {
        let is_drawn_out = word.as_bytes().windows(3).any(|run| run[0] == run[1] && run[1] == run[2]);
        is_prose(word) && !is_drawn_out && (word.contains(['a', 'e', 'i', 'o', 'u', 'y']) || !word.is_ascii())
    })
}

/// Drops titles, rules and code fences at either end. A line as wide as the rows counts as a row, unless it is words
/// made of characters that the rows lack.
fn take_surroundings(lines: &mut Vec<Line>, notes: &mut Vec<String>) -> Result<()> {
    let widths = |line: &Line| [line.text.trim_end(), &line.text].map(|text| text.chars().count());
    let wordless = || lines.iter().filter(|line| !has_words(&line.text));
    let is_few = wordless().count() < 3;
    let usual = [0, 1].map(|kind| {
        let plain = commonest(wordless().filter(|line| !is_prose(&line.text)).map(|line| widths(line)[kind]));
        plain.filter(|_| is_few).or_else(|| commonest(wordless().map(|line| widths(line)[kind])))
    });
    let is_usual = |line: &Line| (0..2).any(|kind| Some(widths(line)[kind]) == usual[kind]);
    let in_rows = wordless().filter(|line| is_usual(line)).flat_map(|line| line.text.chars());
    let in_rows: BTreeSet<_> = in_rows.chain("#.SGEFAB".chars()).map(|mark| mark.to_ascii_uppercase()).collect();
    let is_mostly = |line: &Line, fits: &dyn Fn(char) -> bool| {
        let marks = || line.text.chars().filter(|mark| !mark.is_whitespace());
        2 * marks().filter(|&mark| fits(mark)).count() > marks().count()
    };
    let is_familiar = |line: &Line| is_mostly(line, &|mark| in_rows.contains(&mark.to_ascii_uppercase()));
    let is_wordy = |line: &Line| is_mostly(line, &char::is_alphanumeric);
    let is_row = |line: &Line| match is_usual(line) {
        true => !has_words(&line.text) || !is_wordy(line) || is_familiar(line),
        false if is_prose(&line.text) => !is_wordy(line) && is_familiar(line) && !line.text.starts_with("# "),
        false => is_few || is_familiar(line),
    };
    keep_rows(lines, is_row, notes)?;
    if let Some(line) = lines.iter().find(|line| has_words(&line.text) && !is_usual(line) && !is_row(line)) {
        refuse!(
            "Line {} (\"{}\") is in the middle of the maze, but is not a row of it.",
            line.number,
            quoted(&line.text)
        );
    }
    Ok(())
}
