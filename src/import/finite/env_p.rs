//! Gymnasium's `env.P`: by state and action, a list of `(chance, next state, reward, ends)`.

use super::super::lines::{Line, quoted};
use super::columns::{Column, truth_of};
use super::listing::{Listing, Transition};
use super::literal::Literal;
use super::names::{Names, shortened};
use super::numbers::Notation;
use crate::support::error::{Error, Result, refuse};
use crate::world::mdp::{MAX_ACTIONS, MAX_STATES};

/// A text that cannot be parsed is known by its beginning, so that the refusal can name its fault.
pub fn is_in(lines: &[Line], literal: Option<&Literal>) -> bool {
    let marks = lines.iter().flat_map(|line| line.text.chars()).filter(|mark| !mark.is_whitespace() && *mark != '"');
    literal.map_or_else(|| marks.take(200).collect::<String>().contains("{0:{0:["), |all| table_in(all).is_some())
}

fn is_table(literal: &Literal) -> bool {
    let has_outcomes = |outcomes: &Literal| {
        let first = outcomes.list().and_then(|outcomes| outcomes.first()?.list());
        first.is_some_and(|parts| (3..=4).contains(&parts.len()) && parts[0].word().is_some())
    };
    literal.entries().iter().any(|(_, actions)| actions.entries().iter().any(|(_, outcomes)| has_outcomes(outcomes)))
}

/// The whole text, or else one of its fields, as in `P = {…}`.
fn table_in(all: &Literal) -> Option<&Literal> {
    all.fields().iter().map(|field| &field.1).chain([all]).find(|literal| is_table(literal))
}

pub fn read(all: &Literal, notes: &mut Vec<String>) -> Result<Listing> {
    let Some(table) = table_in(all) else {
        refuse!("No env.P was found. It has a list of (chance, next state, reward, ends) for each state and action.")
    };
    let by_state = entries(table, "state")?;
    let mut outcomes = Vec::new();
    let mut actions = Vec::new();
    for (state, of_state) in &by_state {
        for (action, list) in entries(of_state, "action")? {
            let Some(listed) = list.list() else { return Err(not_an_outcome(list)) };
            for outcome in listed {
                outcomes.push((state, actions.len(), outcome));
            }
            actions.push(action);
        }
    }
    let states = Names::found("state", by_state.iter().map(|entry| entry.0.as_str()), MAX_STATES)?;
    let mut listing = Listing::new(states, Names::found("action", actions.iter().map(String::as_str), MAX_ACTIONS)?);
    for (state, action, outcome) in outcomes {
        let transition = transition(&listing, state, &actions[action], outcome)?;
        listing.transitions.push(transition);
    }
    if !std::ptr::eq(table, all) {
        read_settings(all.fields().iter().filter(|field| !std::ptr::eq(&field.1, table)), &mut listing, notes)?;
    }
    Ok(listing)
}

fn entries<'a>(literal: &'a Literal, noun: &str) -> Result<Vec<(String, &'a Literal)>> {
    if let Some(word) = literal.word() {
        refuse!("Line {} has \"{}\" where env.P has an entry for each {noun}.", literal.line, quoted(word));
    }
    let entries = literal.entries();
    let mut keys = std::collections::BTreeSet::new();
    if let Some((key, value)) = entries.iter().find(|entry| !keys.insert(entry.0.clone())) {
        refuse!("Line {} gives the {noun} \"{}\" a second time.", value.line, quoted(key));
    }
    Ok(entries)
}

fn not_an_outcome(literal: &Literal) -> Error {
    Error::new(format!(
        "Line {}: each action needs a list of (chance, next state, reward, ends). If the printout was shortened with ..., save all of it.",
        literal.line
    ))
}

fn transition(listing: &Listing, state: &str, action: &str, outcome: &Literal) -> Result<Transition> {
    let line = outcome.line;
    let parts: Option<Vec<_>> = outcome.list().and_then(|parts| parts.iter().map(Literal::name).collect());
    let (chance, next, reward, ends) = match parts.as_deref() {
        Some([chance, next, reward]) => (chance, next, reward, false),
        Some([chance, next, reward, ends]) => (chance, next, reward, truth_of(ends, line)?),
        _ => return Err(not_an_outcome(outcome)),
    };
    Ok(Transition {
        line,
        state: listing.states.find(state, format_args!("Line {line}"))?,
        action: listing.actions.find(action, format_args!("Line {line}"))?,
        next: listing.states.find(next, format_args!("Line {line}"))?,
        chance: Notation::POINTS.read(chance, line, "chance")?,
        reward: Notation::POINTS.read(reward, line, "reward")?,
        ends,
    })
}

/// The discount and the start, which may stand beside the table.
fn read_settings<'a>(
    fields: impl Iterator<Item = &'a (String, Literal)>,
    listing: &mut Listing,
    notes: &mut Vec<String>,
) -> Result<()> {
    let mut unused = Vec::new();
    for (key, value @ Literal { line, .. }) in fields {
        match (Column::of_setting(key), value.name()) {
            (Some(Column::Discount), Some(word)) => {
                listing.discount = Some(Notation::POINTS.read(&word, *line, "discount")?)
            }
            (Some(Column::Start), Some(name)) => {
                listing.start = Some(listing.states.find(&name, format_args!("Line {line}"))?)
            }
            _ => unused.push(format!("\"{}\"", quoted(key))),
        }
    }
    if !unused.is_empty() {
        notes.push(format!("Left out, as no part of env.P: {}.", shortened(unused.into_iter())));
    }
    Ok(())
}
