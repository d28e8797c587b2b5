//! A list of arms' means: in code, under a header, or bare in a row or a column.

use super::super::lines::{Line, quoted};
use super::arms::{Arms, Evidence, are_settings};
use super::bare_means::{self, Found, is_total, names};
use super::columns::{Column, OF_ARMS, plain};
use super::literal::Literal;
use super::names::shortened;
use super::numbers::Notation;
use super::sheet::{Header, Row, note_skipped, take_setting};
use crate::support::error::Result;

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
        let has_arms = header.names.iter().any(|name| plain(name).starts_with("arm")) && header.has(Column::Arm);
        let is_named = is_mean(&header.names[place]) || has_arms || evidence == Evidence::Choice;
        let is_all_known = header.unknown().is_empty();
        // Blanks also split a title into words.
        (is_named || (evidence == Evidence::Numbers && is_all_known)) && (is_all_known || header.separator != b' ')
    };
    let found = match Header::find(lines, OF_ARMS, fits) {
        Some(header) if header.names.len() > 1 => Some(in_columns(lines, &header, notes)?),
        Some(_) => bare_means::read(lines, true, evidence, notes)?,
        None if evidence != Evidence::Name => bare_means::read(lines, false, evidence, notes)?,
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
    let names: Vec<_> = list.fields().iter().map(|field| field.0.clone()).collect();
    let has_grid = all.fields().iter().any(|(key, _)| ["maze", "grid"].iter().any(|word| plain(key).contains(word)));
    let is_enough = match evidence {
        Evidence::Name => is_mean(name) && !has_grid,
        Evidence::Numbers => !are_settings(&names),
        Evidence::Choice => true,
    };
    if !is_enough {
        return Ok(None);
    }
    let numbers = |literal: &Literal, what| {
        let each = literal.entries().into_iter().map(|entry| entry.1).chain(literal.word().map(|_| literal));
        each.map(|one| Notation::POINTS.read(one.word().unwrap_or("[…]"), one.line, what)).collect::<Result<Vec<_>>>()
    };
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
