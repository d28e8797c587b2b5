//! Rows whose cells are separated: by commas and the like, by blanks, or as the items of a list.

use super::fields::{LISTED, Record, aligned, are_cells, are_values, fields, is_rule};
use super::{Row, labels};
use crate::import::lines::{Line, commonest, is_prose, keep_rows, note_skipped, quoted};
use crate::import::symbol::{Symbol, unquoted};
use crate::support::error::{Result, refuse};

fn is_blank(field: &str) -> bool {
    unquoted(field).is_empty()
}

pub fn rows(mut lines: Vec<Line>, separator: char, notes: &mut Vec<String>) -> Result<Vec<Row>> {
    if separator != LISTED {
        take_surroundings(&mut lines, separator, notes)?;
    }
    let record = |(line, fields): (&Line, _)| Record { line: line.number, fields };
    let split = lines.iter().map(|line| fields(&line.text, separator));
    let mut records: Vec<_> = lines.iter().zip(split).map(record).collect();
    if let Some(cut) = records.iter().find(|record| record.fields.iter().any(|field| field.trim() == "...")) {
        refuse!(
            "Line {} has \"...\" where the program left cells out. Save the whole table, with numpy.savetxt or to_csv.",
            cut.line
        );
    }
    if separator == LISTED {
        return records.iter().map(row).collect();
    }
    if separator == ' ' {
        let height = labels::block_height(&records).unwrap_or(records.len());
        lines.chunks(height).zip(records.chunks_mut(height)).for_each(|(lines, block)| align(lines, block));
        labels::join_blocks(&mut records, height);
    }
    let is_filler = |field: &&str| Symbol::of_value(field).is_some_and(|symbol| symbol.is_in("0O._"));
    labels::take(&mut records, notes);
    // Where the floor has a symbol, empty cells round the table are only the rest of the spreadsheet.
    let has_margins = records.iter().any(|record| record.fields.iter().any(is_filler));
    if has_margins {
        records.retain(|record| !record.fields.iter().all(|field| is_blank(field)));
        let margin = |record: &Record<'_>| record.fields.iter().take_while(|field| is_blank(field)).count();
        let margin = records.iter().map(margin).min().unwrap_or(0);
        records.iter_mut().for_each(|record| drop(record.fields.drain(..margin)));
    }
    take_remarks(&mut records, notes);
    let mut rows = records.iter().map(row).collect::<Result<Vec<_>>>()?;
    if has_margins {
        rows.iter_mut().for_each(Row::trim);
    } else {
        trim_to_walls(&mut rows);
    }
    Ok(rows)
}

/// Gives each line a blank for every column that it skips. A header need not line up with its columns.
fn align<'a>(lines: &'a [Line], records: &mut [Record<'a>]) {
    // R's write.table pads nothing, and its header has no field above the names of the rows.
    if let [header, body @ ..] = &*records
        && is_header(&header.fields)
        && body.iter().all(|record| record.fields.len() == header.fields.len() + 1)
    {
        return;
    }
    if let Some((header, rows)) = (0..2).find_map(|header| Some((header, aligned(&lines[header..])?))) {
        records[header..].iter_mut().zip(rows).for_each(|(record, fields)| record.fields = fields);
    }
}

/// Drops rules, titles and captions.
fn take_surroundings(lines: &mut Vec<Line>, separator: char, notes: &mut Vec<String>) -> Result<()> {
    let is_empty = |line: &Line| fields(&line.text, separator).into_iter().all(is_blank);
    // A Markdown table must have a header, even an empty one.
    if matches!(&lines[..], [header, rule, ..] if is_empty(header) && is_rule(&rule.text) && rule.text.starts_with('|'))
    {
        lines.remove(0);
    }
    lines.retain(|line| !is_rule(&line.text));
    let count = |line: &Line| fields(&line.text, separator).len();
    let usual = commonest(lines.iter().filter(|line| are_cells(&fields(&line.text, separator))).map(count));
    let is_row = |line: &Line| {
        let fields = fields(&line.text, separator);
        let filled = fields.iter().filter(|field| !is_blank(field)).count();
        if is_prose(&line.text) && (filled == 1 || separator == ' ') {
            return filled > 1 && Some(fields.len()) == usual && are_values(&fields);
        }
        let is_as_wide = Some(fields.len()) == usual && are_cells(&fields);
        is_as_wide || are_values(&fields) || is_header(&fields) || Symbol::of_value(&line.text).is_some()
    };
    // A margin of empty cells may hide a title inside it.
    if let Some(title) = lines.iter().position(|line| !is_empty(line)).filter(|&first| !is_row(&lines[first])) {
        lines.drain(..title);
    }
    keep_rows(lines, is_row, notes)?;
    if usual > Some(3) && commonest(lines.iter().map(count)) > Some(3) {
        let pairs = lines.iter().take_while(|line| count(line) == 2 && !line.text.starts_with("  ")).count();
        note_skipped(&lines.drain(..pairs).collect::<Vec<_>>(), notes);
    }
    Ok(())
}

/// Whether every field that is not empty ends in a digit, as the names of columns do.
fn is_header(fields: &[&str]) -> bool {
    fields.len() >= 2 && fields.iter().all(|field| is_blank(field) || unquoted(field).ends_with(char::is_numeric))
}

fn take_remarks(records: &mut [Record<'_>], notes: &mut Vec<String>) {
    let first_word = |record: &Record<'_>| record.fields.iter().position(|field| is_prose(field));
    let Some(column) = records.first().and_then(first_word).filter(|&column| column > 1) else { return };
    if records.len() > 1 && records.iter().all(|record| first_word(record) == Some(column)) {
        notes.push(format!("Column {} holds words, so the maze ends before it.", column + 1));
        records.iter_mut().for_each(|record| record.fields.truncate(column));
    }
}

fn row(record: &Record<'_>) -> Result<Row> {
    let mut symbols = Vec::new();
    for (field, column) in record.fields.iter().zip(1..) {
        let Some(symbol) = Symbol::of_field(field) else {
            refuse!(
                "Line {}, value {column} is \"{}\". A cell must be a character, a number or one short word.",
                record.line,
                quoted(field)
            );
        };
        symbols.push(symbol);
    }
    Ok(Row::new(record.line, symbols))
}

/// Trims the empty cells beyond an outer wall. Without such a wall they are floor, and stay.
fn trim_to_walls(rows: &mut Vec<Row>) {
    let width = rows.iter().map(|row| row.symbols.len()).max().unwrap_or(0);
    let filled = |cells: &mut dyn Iterator<Item = &Symbol>| cells.filter(|&&symbol| symbol != Symbol::BLANK).count();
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
