//! What separates the cells of a line, if anything does, and the fields between.

use std::collections::BTreeSet;
use std::ops::Range;

use super::MAX_LENGTH;
use crate::import::lines::{Line, is_prose};
use crate::import::symbol::Symbol;

/// The fields of one line.
#[derive(Clone)]
pub struct Record<'a> {
    pub line: usize,
    pub fields: Vec<&'a str>,
}

/// Put between the items of a list in code, any of which may be a comma.
pub const LISTED: char = '\u{1f}';
/// Semicolons come before commas, which may then be decimal.
const SEPARATORS: [char; 4] = [';', ',', '\t', '|'];

/// Splits a line at a separator. A space as separator stands for any run of blanks.
pub fn fields(text: &str, separator: char) -> Vec<&str> {
    match separator {
        ' ' => spans(text).into_iter().map(|span| &text[span]).collect(),
        '|' => unframed(text).unwrap_or(text).split('|').take(MAX_LENGTH + 1).collect(),
        _ => text.split(separator).take(MAX_LENGTH + 1).collect(),
    }
}

/// What lies between a bar at each end.
pub fn unframed(text: &str) -> Option<&str> {
    text.trim().strip_prefix('|')?.strip_suffix('|')
}

/// The byte ranges of the fields between blanks. A blank in quotes is a field.
fn spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() && spans.len() <= MAX_LENGTH {
        let is_quoted_blank = rest.starts_with("\" \"") || rest.starts_with("' '");
        let length = if is_quoted_blank { 3 } else { rest.find(char::is_whitespace).unwrap_or(rest.len()) };
        let start = text.len() - rest.len();
        spans.push(start..start + length);
        rest = rest[length..].trim_start();
    }
    spans
}

/// Splits lines whose fields stand in columns, with an empty field for each column that a line skips. `None` if all
/// lines have equally many fields, or they do not line up.
pub fn aligned(lines: &[Line]) -> Option<Vec<Vec<&str>>> {
    let spans: Vec<_> = lines.iter().map(|line| spans(&line.text)).collect();
    let most = spans.iter().map(Vec::len).max()?;
    if spans.iter().all(|spans| spans.len() == most) {
        return None;
    }
    let edges: [fn(&Range<usize>) -> usize; 2] = [|span| span.end, |span| span.start];
    edges.into_iter().find_map(|edge| {
        // Names of rows are set flush left, whatever the other columns are.
        let column = |span: &Range<usize>| if span.start == 0 { 0 } else { edge(span) };
        let columns: BTreeSet<_> = spans.iter().flatten().map(column).collect();
        if columns.len() > most + 1 {
            return None;
        }
        let columns = Vec::from_iter(columns);
        let mut rows = vec![vec![""; columns.len()]; lines.len()];
        for ((row, line), spans) in rows.iter_mut().zip(lines).zip(&spans) {
            for span in spans {
                row[columns.binary_search(&column(span)).ok()?] = &line.text[span.clone()];
            }
        }
        Some(rows)
    })
}

/// A line that only divides a table, such as `|---|---|` or `+===+`.
pub fn is_rule(text: &str) -> bool {
    ["--", "==", "```"].iter().any(|run| text.contains(run)) && text.chars().all(|mark| "|+-=:` ".contains(mark))
}

/// Whether there are several fields, and more of them are characters or numbers than are anything else.
pub fn are_values(fields: &[&str]) -> bool {
    let symbols: Vec<_> = fields.iter().map(|field| Symbol::of_value(field)).collect();
    let others = symbols.iter().filter(|symbol| symbol.is_none()).count();
    let filled = symbols.iter().flatten().filter(|&&symbol| symbol != Symbol::BLANK).count();
    symbols.len() >= 2 && (others == 0 || filled > others)
}

/// Whether there are several fields, each a value or one word.
pub fn are_cells(fields: &[&str]) -> bool {
    let is_word =
        |field: &&str| Symbol::of_field(field).is_some_and(|symbol| symbol.text().chars().all(char::is_alphanumeric));
    fields.len() >= 2 && fields.iter().all(|field| Symbol::of_value(field).is_some() || is_word(field))
}

pub fn separator_of(lines: &[Line]) -> Option<char> {
    if lines.iter().any(|line| line.text.contains(LISTED)) {
        return Some(LISTED);
    }
    let lines: Vec<_> = lines.iter().map(|line| &line.text[..]).filter(|text| !is_rule(text)).collect();
    let splits_most = |separator: char| {
        let is_split = |text: &str| {
            let fields = fields(text, separator);
            are_values(&fields) || (separator != ' ' && are_cells(&fields))
        };
        let split = lines.iter().filter(|text| is_split(text)).count();
        let unsplit = lines.iter().filter(|text| !is_split(text) && !is_prose(text)).count();
        // Bars are also walls, and then they do not divide every line alike.
        let counts = lines.iter().filter(|text| text.contains('|')).map(|text| fields(text, '|').len());
        split > unsplit && (separator != '|' || counts.collect::<BTreeSet<_>>().len() == 1)
    };
    SEPARATORS.into_iter().find(|&separator| splits_most(separator)).or_else(|| is_spaced(&lines).then_some(' '))
}

/// Whether blanks separate the cells. They may also be floor, as in `# # #`. So every row must split in that way, and
/// some other symbol must be able to be the floor.
fn is_spaced(lines: &[&str]) -> bool {
    let rows: Vec<_> = lines.iter().map(|text| (text, fields(text, ' '))).collect();
    let is_split = |fields: &[&str]| are_values(fields);
    let is_header = |fields: &[&str]| fields.len() >= 2 && are_cells(fields);
    let is_stray = |(text, fields): &(&&str, Vec<&str>)| {
        !is_split(fields) && !is_header(fields) && !is_prose(text) && text.trim().len() > 2
    };
    let values: Vec<_> = rows.iter().filter(|row| is_split(&row.1)).flat_map(|row| &row.1).collect();
    let has_numbers = values.iter().any(|field| field.contains(|mark: char| mark.is_ascii_digit() || mark == '"'));
    let has_truths = values.iter().any(|field| field.eq_ignore_ascii_case("false"));
    let has_floor = values.iter().any(|field| [".", "_", "o", "O", "F"].contains(field))
        && values.iter().all(|field| field.chars().count() == 1);
    let counts: BTreeSet<_> = rows.iter().filter(|row| is_split(&row.1)).map(|row| row.1.len()).collect();
    !rows.iter().any(is_stray) && (has_numbers || has_truths || (has_floor && counts.len() == 1))
}
