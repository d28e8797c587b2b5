//! Arms' means in a row or a column, with no header or with one that names only the means.

use super::super::lines::{Line, quoted};
use super::arms::{Arms, Evidence, are_settings};
use super::columns::{Column, OF_ARMS, plain};
use super::numbers::{Notation, is_number, whole_number};
use super::sheet::{self, Row, SEPARATORS, is_comment, is_missing, take_setting};
use crate::support::error::{Result, refuse};

/// A row under the table that begins with one of these is no arm.
const TOTALS: [&str; 6] = ["total", "totals", "grandtotal", "sum", "average", "mean"];

/// The arms, and the lines that are not part of their table.
pub type Found<'a> = (Arms, Vec<&'a Line>);

pub fn is_total(row: &Row<'_>) -> bool {
    let label = row.fields.iter().find(|field| !field.is_empty()).map(|field| plain(field)).unwrap_or_default();
    row.fields.len() > 1 && TOTALS.contains(&label.as_str())
}

pub fn names(rows: &[Row<'_>], place: usize) -> Result<Vec<String>> {
    let mut lines = std::collections::BTreeMap::new();
    for row in rows.iter().filter(|row| !row.field(place).is_empty()) {
        if let Some(first) = lines.insert(row.field(place), row.line.number) {
            refuse!(
                "This seems to be a bandit, but lines {first} and {} both have the arm \"{}\". \
                 Give each arm once, with its mean. A record of pulls cannot be read.",
                row.line.number,
                quoted(row.field(place))
            );
        }
    }
    Ok(rows.iter().map(|row| row.field(place).into()).collect())
}

/// Whether a line may be a title or a footnote. A damaged or missing number must not pass for one.
fn is_remark(line: &Line) -> bool {
    let text = line.text.trim_matches([' ', '\t', ',', ';', '"', '|']);
    let is_wordy = text.chars().filter(|mark| mark.is_alphabetic()).count() > 1
        || !text.contains(|mark: char| mark.is_ascii_digit());
    let is_infinite = text.parse::<f64>().is_ok() || text == "∞" || text.eq_ignore_ascii_case("none");
    is_wordy
        && !is_missing(text)
        && !is_infinite
        && !text.starts_with(|mark: char| mark.is_ascii_digit() || "+-−.".contains(mark))
}

/// Such as "about 0.35", which is a mean and no title.
fn is_hedged(line: &Line) -> bool {
    let words: Vec<_> = line.text.split_whitespace().map(|word| word.trim_matches('"')).collect();
    matches!(words[..], [word, number] if word.chars().all(char::is_lowercase) && !TOTALS.contains(&word) && is_number(number) && whole_number(number).is_none())
}

/// The rows of numbers, without the titles, settings and footnotes round them. Also whether they begin with names.
fn data_rows(lines: &[Line]) -> Result<(Vec<Row<'_>>, bool)> {
    let has_number = |row: &Row<'_>| row.fields.last().is_some_and(|field| is_number(field));
    let is_setting = |line: &Line| {
        [Column::Deviation, Column::Variance].iter().any(|&one| take_setting(&mut vec![line], one).is_some())
    };
    let mut rows = sheet::rows(lines, separator(lines))?;
    rows.retain(|row| !is_comment(row.line) && !is_setting(row.line));
    // Columns that are empty in every row of numbers are a margin.
    let margin = rows
        .iter()
        .filter(|row| has_number(row))
        .map(|row| row.fields.iter().take_while(|field| field.is_empty()).count());
    let margin = margin.min().unwrap_or(0);
    for row in rows.iter_mut().filter(|row| row.fields.iter().take(margin).all(String::is_empty)) {
        row.fields.drain(..margin);
    }
    // A title such as "Week 3" ends in a number too, so a name counts only where no row does without one.
    let is_numbers = |row: &Row<'_>| row.fields.iter().all(|field| is_number(field));
    let are_named = !rows.iter().any(is_numbers);
    let is_data =
        |row: &Row<'_>| !is_remark(row.line) || is_hedged(row.line) || (are_named && has_number(row) && !is_total(row));
    rows.truncate(rows.iter().rposition(is_data).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_data).unwrap_or(0));
    Ok((rows, are_named))
}

/// `None` if the rows are not one list.
pub fn read<'a>(
    lines: &'a [Line],
    has_header: bool,
    evidence: Evidence,
    notes: &mut Vec<String>,
) -> Result<Option<Found<'a>>> {
    let (rows, are_named) = data_rows(lines)?;
    let mut rows = &rows[..];
    let kept = |line: &Line| rows.binary_search_by_key(&line.number, |row| row.line.number).is_ok();
    let others: Vec<_> = lines.iter().filter(|line| !kept(line) && line.text.contains(char::is_alphanumeric)).collect();
    if let [count, rest @ ..] = rows
        && is_count(count, rest)
    {
        notes.push(format!("Line {} (\"{}\") was taken for the number of arms.", count.line.number, count.field(0)));
        rows = rest;
    }

    let mut arms = Arms::default();
    let is_numbered =
        |from: i64| rows.iter().zip(from..).all(|(row, number)| whole_number(row.field(0)) == Some(number));
    let is_numbered = rows.len() > 1 && (is_numbered(0) || is_numbered(1));
    let fields: Vec<(&str, usize)> = match rows {
        [row] => {
            row.fields.iter().skip(usize::from(are_named)).map(|field| (field.as_str(), row.line.number)).collect()
        }
        _ if rows.iter().all(|row| row.fields.len() == 1) => {
            rows.iter().map(|row| (row.field(0), row.line.number)).collect()
        }
        _ if (are_named || is_numbered) && rows.iter().all(|row| row.fields.len() == 2) => {
            arms.names = names(rows, 0)?;
            if evidence != Evidence::Choice && (is_headed(&others, rows) || are_settings(&arms.names)) {
                return Ok(None);
            }
            rows.iter().map(|row| (row.field(1), row.line.number)).collect()
        }
        _ => return Ok(None),
    };
    if fields.is_empty() || 2 * fields.iter().filter(|field| is_number(field.0)).count() < fields.len() {
        return Ok(None);
    }
    check_gaps(lines, rows, notes)?;
    let notation = Notation::of(fields.iter().map(|field| field.0));
    let is_percent = has_header && lines.iter().any(|line| is_remark(line) && line.text.contains('%'));
    for &(field, line) in &fields {
        let scale = if is_percent && !field.contains('%') { 100.0 } else { 1.0 };
        arms.means.push(notation.read(field, line, "mean")? / scale);
    }
    // "3,4" may be one number or two, but chances all lie below 1.
    let is_pair =
        |field: &&(&str, usize)| field.0.contains(',') && !field.0.starts_with("0,") && !field.0.starts_with("-0,");
    let is_plain_column =
        rows.len() > 1 && arms.names.is_empty() && !rows.iter().any(|row| row.line.text.contains(['"', ';']));
    if let Some((field, line)) = fields.iter().find(is_pair).filter(|_| is_plain_column && !has_header) {
        refuse!(
            "Line {line} (\"{}\") may be one number with a decimal comma, or two numbers. If these are the means of a bandit, \
             put the header \"mean\" above them, or \"arm,mean\" for two columns.",
            quoted(field)
        );
    }
    Ok(Some((arms, others)))
}

/// A spreadsheet writes an empty cell as `""`. Under a title that is only spacing, and among the means one is missing.
fn check_gaps(lines: &[Line], rows: &[Row<'_>], notes: &mut Vec<String>) -> Result<()> {
    let last = rows.last().map_or(0, |row| row.line.number);
    let mut is_under_title = false;
    for line in lines.iter().take_while(|line| line.number < last) {
        if line.text.trim() != "\"\"" {
            is_under_title = is_remark(line) && Column::named(&line.text, OF_ARMS) != Some(Column::Mean);
        } else if !is_under_title {
            refuse!("Line {} has no mean.", line.number);
        }
    }
    let gap = rows.windows(2).find(|pair| pair[1].line.number > pair[0].line.number + 1);
    notes.extend(gap.map(|pair| format!("Lines with no mean were skipped, from line {}.", pair[0].line.number + 1)));
    Ok(())
}

/// Whether the line above two columns names them, as `episode,return` does. They are then a table of something else.
fn is_headed(others: &[&Line], rows: &[Row<'_>]) -> bool {
    let above = others.iter().rfind(|line| rows.first().is_some_and(|row| line.number < row.line.number));
    above.is_some_and(|line| line.text.split([',', ';', '\t', '|']).filter(|name| !name.trim().is_empty()).count() == 2)
}

/// Whether a first line such as "3" counts the chances after it.
fn is_count(first: &Row<'_>, rest: &[Row<'_>]) -> bool {
    let fields = || rest.iter().flat_map(|row| &row.fields);
    let is_chance = |field: &String| Notation::POINTS.read(field, 0, "").is_ok_and(|mean| (0.0..=1.0).contains(&mean));
    first.fields == [fields().count().to_string()] && fields().count() > 1 && fields().all(is_chance)
}

/// The first that a line of numbers has. A comma counts only where it cannot be a decimal one.
fn separator(lines: &[Line]) -> u8 {
    let ends_in_number = |line: &&Line| {
        line.text.trim_end_matches([' ', '\t', ',', ';', '"', '|', '%']).ends_with(|mark: char| mark.is_ascii_digit())
    };
    let numbered: Vec<_> = lines.iter().filter(ends_in_number).filter(|line| !is_comment(line)).collect();
    let unnamed: Vec<_> = numbered.iter().copied().filter(|line| !is_remark(line)).collect();
    let lines = if unnamed.is_empty() { numbered } else { unnamed };
    let splits = |text: &str, separator: u8| match separator {
        b',' => text.split_whitespace().any(|word| word.contains(',') && !is_number(word.trim_matches('"'))),
        b' ' => !is_number(text.trim().trim_matches('"')),
        _ => text.contains(char::from(separator)),
    };
    SEPARATORS.into_iter().find(|&separator| lines.iter().any(|line| splits(&line.text, separator))).unwrap_or(b'\t')
}
