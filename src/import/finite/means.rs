//! A list of arms' means: in code, under a header, or bare in a row or a column.

use super::super::lines::{Line, quoted};
use super::arms::Arms;
use super::columns::{Column, OF_ARMS, plain};
use super::literal::Literal;
use super::names::shortened;
use super::numbers::{Notation, is_number, whole_number};
use super::sheet::{self, Header, Row, SEPARATORS, is_comment, is_missing, note_skipped, take_setting};
use crate::support::error::{Result, refuse};

/// A row under the table that begins with one of these is no arm.
const TOTALS: [&str; 6] = ["total", "totals", "grandtotal", "sum", "average", "mean"];

/// What is enough to take a list for means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// The file must call them means, or name its arms.
    Name,
    /// The file is known to be no maze.
    Numbers,
}

pub fn read(
    lines: &[Line],
    literal: Option<&Literal>,
    evidence: Evidence,
    notes: &mut Vec<String>,
) -> Result<Option<Arms>> {
    if let Some(literal) = literal {
        return in_code(literal, evidence, notes);
    }
    let fits = |header: &Header| {
        let Some(place) = header.place_of(Column::Mean) else { return false };
        let is_named = is_mean(&header.names[place])
            || (header.has(Column::Arm) && header.names.iter().all(|name| name.len() != 1));
        let is_all_known = header.unknown().is_empty();
        // Blanks also split a title into words.
        (is_named || (evidence == Evidence::Numbers && is_all_known)) && (is_all_known || header.separator != b' ')
    };
    let found = match Header::find(lines, OF_ARMS, fits) {
        Some(header) if header.names.len() > 1 => Some(in_columns(lines, &header, notes)?),
        Some(_) => bare(lines, true, notes)?,
        None if evidence == Evidence::Numbers => bare(lines, false, notes)?,
        None => None,
    };
    let Some((mut arms, mut others)) = found else { return Ok(None) };
    for column in [Column::Deviation, Column::Variance] {
        if let Some((field, line)) = arms.deviations.is_empty().then(|| take_setting(&mut others, column)).flatten() {
            arms.deviations.push(deviation_of(column, Notation::POINTS.read(field, line, "deviation")?));
        }
    }
    others.retain(|line| Column::named(&line.text, OF_ARMS) != Some(Column::Mean));
    note_skipped(&others, notes);
    Ok(Some(arms))
}

fn is_mean(name: &str) -> bool {
    let name = plain(name);
    name.contains("mean") || ["mu", "mus", "μ", "µ", "qstar"].contains(&name.as_str())
}

/// A negative variance stays negative, to be refused.
fn deviation_of(column: Column, value: f64) -> f64 {
    if column == Column::Variance && value > 0.0 { value.sqrt() } else { value }
}

/// `[0.2, 0.4]`, `{"A": 0.2, "B": 0.4}`, or such a list as a field or a variable, perhaps beside a deviation.
fn in_code(all: &Literal, evidence: Evidence, notes: &mut Vec<String>) -> Result<Option<Arms>> {
    let is_flat = |literal: &Literal| {
        let entries = literal.entries();
        !entries.is_empty() && entries.iter().all(|entry| entry.1.word().is_some())
    };
    let lists: Vec<_> = all.fields().iter().filter(|field| is_flat(&field.1)).collect();
    let named = lists.iter().find(|field| Column::named(&field.0, OF_ARMS) == Some(Column::Mean));
    let only = lists.first().filter(|_| all.fields().iter().filter(|field| field.1.word().is_none()).count() == 1);
    let (list, name) = match named.or(only) {
        Some((name, list)) => (list, name.as_str()),
        None if is_flat(all) => (all, ""),
        None => return Ok(None),
    };
    if evidence == Evidence::Name && !is_mean(name) {
        return Ok(None);
    }
    let numbers = |literal: &Literal, what| {
        let each = literal.entries().into_iter().map(|entry| entry.1).chain(literal.word().map(|_| literal));
        each.map(|one| Notation::POINTS.read(one.word().unwrap_or("[…]"), one.line, what)).collect::<Result<Vec<_>>>()
    };
    let names = list.fields().iter().map(|field| field.0.clone()).collect();
    let mut arms = Arms { means: numbers(list, "mean")?, names, deviations: Vec::new() };
    let mut unused = Vec::new();
    for (key, value) in all.fields().iter().filter(|field| !name.is_empty() && field.0 != name) {
        match Column::of_setting(key) {
            Some(column @ (Column::Deviation | Column::Variance)) => {
                arms.deviations =
                    numbers(value, "deviation")?.into_iter().map(|one| deviation_of(column, one)).collect();
            }
            _ => unused.push(format!("\"{}\"", quoted(key))),
        }
    }
    if !unused.is_empty() {
        notes.push(format!("Left out, as neither means nor a deviation: {}.", shortened(unused.into_iter())));
    }
    Ok(Some(arms))
}

/// The arms, and the lines that are not part of their table.
type Found<'a> = (Arms, Vec<&'a Line>);

fn is_total(row: &Row<'_>) -> bool {
    let label = row.fields.iter().find(|field| !field.is_empty()).map(|field| plain(field)).unwrap_or_default();
    row.fields.len() > 1 && TOTALS.contains(&label.as_str())
}

fn in_columns<'a>(lines: &'a [Line], header: &Header, notes: &mut Vec<String>) -> Result<Found<'a>> {
    let is_setting = |row: &Row<'_>| Column::of_setting(row.field(0)).is_some();
    // One word alone is an arm whose mean is missing, and several are a footnote.
    let is_footnote = |row: &Row<'_>| row.fields.len() == 1 && row.field(0).split(' ').count() > 2;
    let is_data = |row: &Row<'_>| !is_total(row) && !is_setting(row) && !is_footnote(row);
    let (rows, others) = header.body(lines, is_data, notes)?;
    let notation = header.notation(&rows, &[Column::Mean, Column::Deviation, Column::Variance]);
    let mut arms = Arms::default();
    for row in &rows {
        arms.means.extend(header.number(row, Column::Mean, notation, "mean")?);
        for column in [Column::Deviation, Column::Variance] {
            arms.deviations
                .extend(header.number(row, column, notation, "deviation")?.map(|one| deviation_of(column, one)));
        }
    }
    if let Some(place) = header.place_of(Column::Arm) {
        arms.names = names(&rows, place)?;
    }
    Ok((arms, others))
}

fn names(rows: &[Row<'_>], place: usize) -> Result<Vec<String>> {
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

/// With no header, or with one that names only the means.
fn bare<'a>(lines: &'a [Line], has_header: bool, notes: &mut Vec<String>) -> Result<Option<Found<'a>>> {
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
    let (Some(first), Some(last)) = (rows.iter().position(is_data), rows.iter().rposition(is_data)) else {
        return Ok(None);
    };
    let mut rows = &rows[first..=last];
    let kept = |line: &Line| rows.binary_search_by_key(&line.number, |row| row.line.number).is_ok();
    let others = lines.iter().filter(|line| !kept(line) && line.text.contains(char::is_alphanumeric)).collect();
    if let [count, rest @ ..] = rows
        && is_count(count, rest)
    {
        notes.push(format!("Line {} (\"{}\") was taken for the number of arms.", count.line.number, count.field(0)));
        rows = rest;
    }

    let gap =
        rows.windows(2).find(|pair| pair[1].line.number > pair[0].line.number + 1).map(|pair| pair[0].line.number + 1);
    let empty_cell = lines.iter().find(|line| line.text.trim() == "\"\"").map(|line| line.number);
    notes.extend(gap.or(empty_cell).map(|line| format!("Lines with no mean were skipped, from line {line}.")));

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
            rows.iter().map(|row| (row.field(1), row.line.number)).collect()
        }
        _ => return Ok(None),
    };
    if 2 * fields.iter().filter(|field| is_number(field.0)).count() < fields.len() {
        return Ok(None);
    }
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
