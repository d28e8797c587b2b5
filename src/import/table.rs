//! Lines as rows of symbols, whatever separates them. What the symbols mean is for a legend to say.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{Line, commonest, is_prose, keep_rows, note_skipped, quoted, unindent};
use crate::error::{Result, refuse};
use crate::sheet::check_size;
use crate::text::counted;
use crate::world::maze::MAX_SIDE;

/// Semicolons come before commas, which may then be decimal.
const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];
/// Room for headers and margins, which are dropped before the maze is measured.
const MAX_LENGTH: usize = 4 * MAX_SIDE;

/// A spreadsheet's empty cell, where those are the floor.
pub const EMPTY: char = '∅';
pub const MINUS_ONE: char = '−';

pub struct Row {
    pub line: usize,
    /// In upper case, and without the blanks at its end.
    pub symbols: Vec<char>,
    /// Its length with those blanks.
    pub written: usize,
}

pub struct Table {
    pub rows: Vec<Row>,
    pub census: BTreeMap<char, usize>,
}

/// The one symbol that a field of a spreadsheet or list stands for.
pub fn symbol_of(field: &str) -> Option<char> {
    let field = field.trim().trim_matches(['"', '\'']).trim();
    let mut symbols = field.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(' '),
        (Some(symbol), None) => Some(symbol.to_ascii_uppercase()),
        _ if field.eq_ignore_ascii_case("true") || field == "255" => Some('1'),
        _ if field == "-1" || field == "-1.0" => Some(MINUS_ONE),
        _ if field.eq_ignore_ascii_case("false") => Some('0'),
        // Without a point or an exponent, "01" is two cells and not one number.
        _ if !field.contains(['.', ',', 'e', 'E']) => None,
        _ if !field.starts_with(|first: char| first.is_ascii_digit()) => None,
        _ => {
            let number = field.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
            char::from_digit(number as u32, 10)
        }
    }
}

impl Table {
    pub fn new(mut lines: Vec<Line>, notes: &mut Vec<String>) -> Result<Self> {
        let is_row =
            |line: &Line| !is_prose(&line.text) || SEPARATORS.iter().any(|&mark| is_separated(&line.text, mark));
        keep_rows(&mut lines, is_row, notes)?;
        if lines.len() > MAX_LENGTH {
            refuse!("The maze has {} rows, and the limit is {MAX_SIDE} × {MAX_SIDE} cells.", lines.len());
        }
        take_size(&mut lines, notes);
        let rows = match separator_of(&lines) {
            Some(separator) => separated(lines, separator, notes)?,
            None => side_by_side(lines, notes)?,
        };
        let mut table = Self { rows, census: BTreeMap::new() };
        table.cut(usize::MAX, usize::MAX);
        check_size(table.width(), table.rows.len())?;
        Ok(table)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0)
    }

    pub fn count(&self, symbols: &str) -> usize {
        symbols.chars().filter_map(|symbol| self.census.get(&symbol)).sum()
    }

    pub fn count_filled(&self) -> usize {
        self.census.values().sum::<usize>() - self.count(" ")
    }

    /// The first of these that the table has.
    pub fn first_of(&self, symbols: &str) -> Option<char> {
        symbols.chars().find(|symbol| self.census.contains_key(symbol))
    }

    pub fn border(&self) -> impl Iterator<Item = char> {
        let ends = self.rows.iter().flat_map(|row| [row.symbols.first(), row.symbols.last()]).flatten();
        [self.rows.first(), self.rows.last()].into_iter().flatten().flat_map(|row| &row.symbols).chain(ends).copied()
    }

    pub fn cut(&mut self, width: usize, height: usize) {
        self.rows.truncate(height);
        self.census.clear();
        for row in &mut self.rows {
            row.symbols
                .truncate(width.min(row.symbols.iter().rposition(|&symbol| symbol != ' ').map_or(0, |last| last + 1)));
            row.symbols.iter().for_each(|&symbol| *self.census.entry(symbol).or_default() += 1);
        }
    }
}

/// Exercises often begin with a line such as "5 7" or "10x10".
fn take_size(lines: &mut Vec<Line>, notes: &mut Vec<String>) {
    let [first, second, ..] = &lines[..] else { return };
    let fields = first.text.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|field| !field.is_empty()).take(3);
    let Ok(sides) = fields.map(str::parse).collect::<std::result::Result<Vec<usize>, _>>() else { return };
    let agrees = sides.contains(&(lines.len() - 1));
    let is_size = match sides[..] {
        [side] => agrees && side > 1,
        [across, down] => across.min(down) > 1 && (agrees || second.text.trim().len() > first.text.trim().len()),
        _ => false,
    };
    if is_size {
        let verdict = if agrees { "" } else { " It disagrees with the rows, which were used." };
        notes.push(format!(
            "Line {} (\"{}\") was taken for the maze's size.{verdict}",
            first.number,
            quoted(&first.text)
        ));
        lines.remove(0);
    }
}

/// A space stands for any run of blanks.
fn fields(text: &str, separator: char) -> impl Iterator<Item = &str> {
    text.split(move |symbol: char| symbol == separator || (separator == ' ' && symbol.is_whitespace()))
        .filter(move |field| separator != ' ' || !field.is_empty())
        .take(MAX_LENGTH + 1)
}

/// Whether it has several fields, and more of them are cells than are words.
fn is_separated(text: &str, separator: char) -> bool {
    let symbols: Vec<_> = fields(text, separator).map(symbol_of).collect();
    let words = symbols.iter().filter(|symbol| symbol.is_none()).count();
    symbols.len() >= 2 && (words == 0 || symbols.iter().flatten().filter(|&&symbol| symbol != ' ').count() > words)
}

fn separator_of(lines: &[Line]) -> Option<char> {
    let count = |separator| lines.iter().filter(|line| is_separated(&line.text, separator)).count();
    // Spaces are also floor, so a row such as "# # #" proves nothing unless all are like it.
    let is_spaced = |line: &Line| {
        fields(&line.text, ' ')
            .all(|field| symbol_of(field).is_some() || field.parse::<f64>().is_ok_and(|_| field.len() <= 3))
    };
    let has_digits = |line: &Line| line.text.contains(['0', '1']);
    (SEPARATORS.into_iter().find(|&separator| 2 * count(separator) > lines.len()))
        .or((2 * count(' ') > lines.len() && lines.iter().all(is_spaced) && lines.iter().any(has_digits))
            .then_some(' '))
}

fn separated(mut lines: Vec<Line>, separator: char, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    let is_blank = |field: &str| symbol_of(field) == Some(' ');
    let is_rule = |line: &Line| line.text.contains("--") && line.text.chars().all(|symbol| "|-: ".contains(symbol));
    let symbols = || lines.iter().flat_map(|line| fields(&line.text, separator)).filter_map(symbol_of);
    let is_floor_empty = separator != '|' && !symbols().any(|symbol| "0O._".contains(symbol));
    lines.retain(|line| !is_rule(line) && (is_floor_empty || !fields(&line.text, separator).all(is_blank)));
    let count = |line: &Line| fields(&line.text, separator).count();
    if commonest(lines.iter().map(count)) > Some(3) {
        let pairs = lines.iter().take_while(|line| count(line) == 2).count();
        note_skipped(&lines.drain(..pairs).collect::<Vec<_>>(), notes);
    }
    if lines.first().is_some_and(|first| is_numbering(fields(&first.text, separator))) {
        notes.push(format!("Line {} was taken for the names of the columns.", lines.remove(0).number));
    }
    let is_row = |line: &Line| is_separated(&line.text, separator) || symbol_of(&line.text).is_some();
    keep_rows(&mut lines, is_row, notes)?;
    let firsts = || lines.iter().filter_map(|line| fields(&line.text, separator).next());
    let is_numbered = is_numbering(firsts());
    notes.extend(is_numbered.then(|| "The first column was taken for the numbers of the rows.".into()));
    let margin = |line: &Line| fields(&line.text, separator).take_while(|field| is_blank(field)).count();
    let margin = if is_numbered || is_floor_empty {
        usize::from(is_numbered)
    } else {
        lines.iter().map(margin).min().unwrap_or(0)
    };
    let first_word = |line: &Line| fields(&line.text, separator).skip(margin).position(is_prose);
    let remarks = first_word(&lines[0])
        .filter(|&column| column > 1 && lines.len() > 1 && lines.iter().all(|line| first_word(line) == Some(column)));
    notes.extend(
        remarks.map(|column| format!("Column {} holds words, so the maze ends before it.", margin + column + 1)),
    );
    let row = |line: &Line| {
        let mut symbols = Vec::new();
        for (field, column) in fields(&line.text, separator).zip(1..).skip(margin).take(remarks.unwrap_or(usize::MAX)) {
            let Some(symbol) = symbol_of(field) else {
                refuse!(
                    "Line {}, value {column} is \"{}\". A cell must be one letter or one digit.",
                    line.number,
                    quoted(field)
                );
            };
            symbols.push(symbol);
        }
        Ok(Row { line: line.number, written: symbols.len(), symbols })
    };
    let mut rows = lines.iter().map(row).collect::<Result<Vec<_>>>()?;
    if is_floor_empty {
        trim_to_walls(&mut rows);
        rows.iter_mut()
            .flat_map(|row| &mut row.symbols)
            .filter(|symbol| **symbol == ' ')
            .for_each(|blank| *blank = EMPTY);
    }
    Ok(rows)
}

/// Where empty cells are floor, only those beyond an outer wall are no part of the maze.
fn trim_to_walls(rows: &mut Vec<Row>) {
    let width = rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0);
    let filled = |cells: &mut dyn Iterator<Item = &char>| cells.filter(|&&symbol| symbol != ' ').count();
    let by_row: Vec<_> = rows.iter().map(|row| filled(&mut row.symbols.iter())).collect();
    let by_column: Vec<_> = (0..width).map(|x| filled(&mut rows.iter().filter_map(|row| row.symbols.get(x)))).collect();
    let used = |counts: &[usize]| {
        Some([counts.iter().position(|&count| count > 0)?, counts.iter().rposition(|&count| count > 0)?])
    };
    let (Some(down), Some(across)) = (used(&by_row), used(&by_column)) else { return };
    let is_walled = |counts: &[usize], ends: [usize; 2], [first, last]: [usize; 2]| {
        ends.iter().all(|&end| 3 * counts[end] >= 2 * (last - first + 1))
    };
    if is_walled(&by_row, down, across) && is_walled(&by_column, across, down) {
        rows.truncate(down[1] + 1);
        rows.drain(..down[0]);
        rows.iter_mut()
            .for_each(|row| row.symbols = row.symbols.iter().copied().take(across[1] + 1).skip(across[0]).collect());
    }
}

/// Whether the fields count 0, 1, 2, or 1, 2, 3, or A, B, C, as spreadsheets and data frames label their lines.
fn is_numbering<'a>(fields: impl Iterator<Item = &'a str>) -> bool {
    let labels: Vec<_> = fields.map(|field| field.trim().trim_matches('"')).filter(|label| !label.is_empty()).collect();
    let counts_from = |first: usize| (first..).zip(&labels).all(|(number, label)| label.parse() == Ok(number));
    let is_lettered = ('A'..='Z').zip(&labels).all(|(letter, label)| symbol_of(label) == Some(letter));
    labels.len() >= 3 && (counts_from(0) || counts_from(1) || is_lettered)
}

/// One character to a cell, or one and a space.
fn side_by_side(mut lines: Vec<Line>, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    take_decoration(&mut lines, notes)?;
    if let Some(line) = lines.iter().find(|line| is_prose(&line.text)) {
        refuse!(
            "Line {} (\"{}\") is in the middle of the maze, but is not a row of it.",
            line.number,
            quoted(&line.text)
        );
    }
    let indent = unindent(&mut lines);
    notes.extend(
        (indent > 0).then(|| format!("Every row begins with {}, taken for a margin.", counted(indent, "blank"))),
    );
    let mut rows = Vec::new();
    for Line { number, text } in lines {
        let length = text.trim_end().chars().count();
        if length > MAX_LENGTH {
            refuse!("Line {number} has {length} cells, and the limit is {MAX_SIDE} × {MAX_SIDE}.");
        }
        if text.trim_end().contains('\t') {
            refuse!("Line {number} has a tab among its cells, whose width is not known. Replace it with spaces.");
        }
        let symbols = text.trim_end().chars().map(|symbol| symbol.to_ascii_uppercase()).collect();
        rows.push(Row { line: number, symbols, written: text.chars().count() });
    }
    if rows.len() > 1 && rows.iter().all(|row| row.symbols.iter().skip(1).step_by(2).all(|&symbol| symbol == ' ')) {
        for row in &mut rows {
            (row.symbols, row.written) = (row.symbols.iter().copied().step_by(2).collect(), row.written.div_ceil(2));
        }
    }
    Ok(rows)
}

/// Drops rules, fences and labels at either end: lines made mostly of symbols that rows of the usual length lack.
fn take_decoration(lines: &mut Vec<Line>, notes: &mut Vec<String>) -> Result<()> {
    if lines.len() < 3 {
        return Ok(());
    }
    let usual = commonest(lines.iter().map(|line| line.text.trim_end().chars().count()));
    let is_usual = |line: &Line| Some(line.text.trim_end().chars().count()) == usual;
    let in_rows: BTreeSet<_> = lines
        .iter()
        .filter(|line| is_usual(line))
        .flat_map(|line| line.text.chars())
        .chain("#.SGEFAB".chars())
        .map(|symbol| symbol.to_ascii_uppercase())
        .collect();
    let is_row = |line: &Line| {
        let symbols = || line.text.chars().filter(|symbol| !symbol.is_whitespace());
        2 * symbols().filter(|symbol| in_rows.contains(&symbol.to_ascii_uppercase())).count() > symbols().count()
    };
    keep_rows(lines, is_row, notes)
}
