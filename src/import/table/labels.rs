//! The names that spreadsheets, pandas and R give to rows and columns.

use super::fields::Record;
use crate::import::lines::is_prose;
use crate::import::symbol::{Symbol, unquoted};

/// Plain numbers that count up are labels only if there are this many. A row of 0, 1, 2 may well be cells.
const LEAST_COUNTED: usize = 4;

/// Whether the labels count up from 0 or 1, perhaps after a prefix as in V1, V2, or from A.
fn is_counting(labels: &[&str]) -> bool {
    let number =
        |label: &str| unquoted(label).trim_start_matches(|mark: char| !mark.is_numeric() && mark != '-').parse();
    let counts_from = |first: usize| (first..).zip(labels).all(|(wanted, label)| number(label) == Ok(wanted));
    let is_lettered =
        ('A'..='Z').zip(labels).all(|(letter, label)| unquoted(label).eq_ignore_ascii_case(&letter.to_string()));
    labels.len() >= 2 && (counts_from(0) || counts_from(1) || is_lettered)
}

fn first_column<'a>(records: &[Record<'a>]) -> Vec<&'a str> {
    records.iter().map(|record| record.fields.first().copied().unwrap_or_default()).collect()
}

fn are_surely_labels(labels: &[&str]) -> bool {
    let is_worded = labels.iter().all(|label| Symbol::of_value(label).is_none());
    is_counting(labels) && (labels.len() >= LEAST_COUNTED || is_worded)
}

/// A console prints a wide table in blocks, each with a header and the same names of rows. This is how many lines each has.
pub fn block_height(records: &[Record<'_>]) -> Option<usize> {
    let names = first_column(records);
    let height = (3..names.len().saturating_sub(1)).find(|&row| names[row + 1] == names[1])?;
    let is_repeated = names.chunks(height).all(|block| block[1..] == names[1..height]);
    let headers: Vec<_> = records.iter().step_by(height).flat_map(|header| header.fields.iter().copied()).collect();
    (is_repeated && is_counting(&names[1..height]) && is_counting(&headers)).then_some(height)
}

/// Sets the blocks side by side.
pub fn join_blocks(records: &mut Vec<Record<'_>>, height: usize) {
    for block in records.split_off(height).chunks(height) {
        records[0].fields.extend(block[0].fields.iter().filter(|name| !name.is_empty()));
        records[1..].iter_mut().zip(&block[1..]).for_each(|(row, more)| row.fields.extend(&more.fields[1..]));
    }
}

/// Removes a row of names of columns, and a column of names of rows.
pub fn take(records: &mut Vec<Record<'_>>, notes: &mut Vec<String>) {
    let [header, body @ ..] = &records[..] else { return };
    let Some(next) = body.first() else { return };
    let filled = header.fields.iter().rposition(|field| !unquoted(field).is_empty()).map_or(0, |last| last + 1);
    let names = &header.fields[..filled];
    let named: Vec<_> = names.iter().copied().skip_while(|name| unquoted(name).is_empty()).collect();
    let lacks_corner = header.fields.len() + 1 == next.fields.len();
    let has_corner = names.first().is_some_and(|corner| unquoted(corner).is_empty() || is_prose(corner));
    let columns = if has_corner { &names[1..] } else { names };
    let is_framed = (has_corner || lacks_corner) && is_counting(columns) && is_counting(&first_column(body));
    let is_foreign =
        |name: &&str| Symbol::of_value(name).is_none() && !body.iter().any(|record| record.fields.contains(name));
    let is_over_values = body.iter().all(|record| super::fields::are_values(&record.fields));
    let is_worded = is_over_values && named.len() >= 2 && named.iter().take(20).all(is_foreign);
    let has_letters = |record: &Record<'_>| record.fields.iter().any(|field| field.contains(['S', 's']));
    let is_over_letters = named.len() >= 3 && is_counting(&named) && body.iter().any(has_letters);
    if is_framed || is_worded || is_over_letters || are_surely_labels(&named) {
        notes.push(format!("Line {} was taken for the names of the columns.", records.remove(0).line));
    } else if named.len() >= 3 && is_counting(&named) {
        notes.push(format!("Line {} was kept as a row. If it names the columns, delete it.", header.line));
    }
    if is_framed || are_surely_labels(&first_column(records)) {
        notes.push("The first column was taken for the numbers of the rows.".into());
        records.iter_mut().filter(|record| !record.fields.is_empty()).for_each(|record| _ = record.fields.remove(0));
    }
}
