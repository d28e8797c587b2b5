//! An edge list: a table with a row for each transition, under a header that names its columns.

use super::super::lines::{Line, quoted};
use super::columns::{Column, OF_EDGES, plain, truth_of};
use super::listing::{Listing, Transition, first_repeat};
use super::names::Names;
use super::numbers::{Notation, is_number};
use super::sheet::{Header, Row, is_missing, note_skipped, take_setting};
use crate::support::error::{Result, refuse};
use crate::world::mdp::{MAX_ACTIONS, MAX_STATES};

const EXAMPLE: &str = "state,action,next_state,probability,reward";
const KEYS: [(Column, &str); 3] = [(Column::State, "state"), (Column::Action, "action"), (Column::Next, "next state")];

/// A header that lacks a column counts too, so that the refusal can name it. A title or a row of a maze must not.
fn header(lines: &[Line]) -> Option<Header> {
    let mut header = Header::find(lines, OF_EDGES, |header| {
        let known = header.columns.iter().flatten().count();
        let has_next = header.has(Column::Next);
        let words =
            header.names.iter().zip(&header.columns).filter(|(name, column)| name.len() > 1 && column.is_some());
        let is_whole = has_next && header.has(Column::Action) && known > 3;
        let is_prose = header.separator == b' ' && (!is_whole || header.unknown().len() > 1);
        (is_whole || (words.count() > 2 && (has_next || header.has(Column::State)))) && !is_prose
    })?;
    // `s1` is the next state after `s` or `s0`, but the state before `s2`.
    if !header.has(Column::State)
        && let Some(place) = header.names.iter().position(|name| ["s1", "state1"].contains(&plain(name).as_str()))
    {
        header.columns[place] = Some(Column::State);
    }
    Some(header)
}

pub fn is_in(lines: &[Line]) -> bool {
    header(lines).is_some()
}

pub fn read(lines: &[Line], notes: &mut Vec<String>) -> Result<Listing> {
    let Some(header) = header(lines) else {
        refuse!("An edge list needs a header that names its columns, such as {EXAMPLE}.")
    };
    let [state, action, next] = places(&header, lines[header.place].number)?;
    let is_data = |row: &Row<'_>| {
        let keys = [state, action, next].map(|place| row.field(place));
        keys.iter().filter(|key| !key.is_empty()).count() > 1 || keys.iter().any(|key| is_number(key))
    };
    let (rows, mut others) = header.body(lines, is_data, notes)?;
    if rows.is_empty() {
        refuse!("The edge list has a header, and no transitions under it.");
    }
    for row in &rows {
        if let Some((_, (_, noun))) =
            [state, action, next].into_iter().zip(KEYS).find(|key| is_missing(row.field(key.0)))
        {
            refuse!(
                "Line {} (\"{}\") has no {noun}. Every row needs its own.",
                row.line.number,
                quoted(&row.line.text)
            );
        }
    }
    let column = |place: usize| rows.iter().map(move |row| row.field(place));
    let states = Names::found("state", column(state).chain(column(next)), MAX_STATES)?;
    let mut listing = Listing::new(states, Names::found("action", column(action), MAX_ACTIONS)?);
    listing.states.refuse_twins().and_then(|()| listing.actions.refuse_twins())?;

    let notation = header.notation(&rows, &[Column::Chance, Column::Reward, Column::Cost, Column::Discount]);
    for row in &rows {
        let line = row.line.number;
        let number = |column, what| header.number(row, column, notation, what);
        let transition = Transition {
            line,
            state: listing.states.find(row.field(state), format_args!("Line {line}"))?,
            action: listing.actions.find(row.field(action), format_args!("Line {line}"))?,
            next: listing.states.find(row.field(next), format_args!("Line {line}"))?,
            chance: number(Column::Chance, "chance")?.unwrap_or(1.0),
            reward: number(Column::Reward, "reward")?.unwrap_or(0.0) - number(Column::Cost, "cost")?.unwrap_or(0.0),
            ends: header.place_of(Column::Ends).map_or(Ok(false), |place| truth_of(row.field(place), line))?,
        };
        listing.transitions.push(transition);
    }
    listing.discount = discount(&header, &rows, &mut others, notation)?;
    if let Some((name, line)) = take_setting(&mut others, Column::Start) {
        listing.start = Some(listing.states.find(name, format_args!("Line {line}"))?);
    }
    note_skipped(&others, notes);
    note_assumptions(&header, &listing.transitions, notes)?;
    Ok(listing)
}

/// Of the state, the action and the next state.
fn places(header: &Header, line: usize) -> Result<[usize; 3]> {
    let has_rewards = header.has(Column::Reward) || header.has(Column::Cost);
    let lacking = KEYS.iter().find(|key| !header.has(key.0)).map(|key| key.1).or((!has_rewards).then_some("reward"));
    if let Some(noun) = lacking {
        refuse!(
            "This seems to be an MDP's edge list, but its header, on line {line}, names no column for the {noun}. \
             Name the columns as in {EXAMPLE}."
        );
    }
    Ok(KEYS.map(|(column, _)| header.place_of(column).unwrap_or_default()))
}

/// From a column, or else from a line above or below the table.
fn discount(header: &Header, rows: &[Row<'_>], others: &mut Vec<&Line>, notation: Notation) -> Result<Option<f64>> {
    let Some(place) = header.place_of(Column::Discount) else {
        return take_setting(others, Column::Discount)
            .map(|(field, line)| notation.read(field, line, "discount"))
            .transpose();
    };
    let mut discount = None;
    for row in rows.iter().filter(|row| !row.field(place).is_empty()) {
        let own = header.number(row, Column::Discount, notation, "discount")?;
        if discount.is_some() && own != discount {
            refuse!("Line {} has another discount than the lines above it. An MDP has only one.", row.line.number);
        }
        discount = own;
    }
    Ok(discount)
}

fn note_assumptions(header: &Header, transitions: &[Transition], notes: &mut Vec<String>) -> Result<()> {
    if !header.has(Column::Chance) {
        let by_pair: Vec<_> = transitions.iter().map(|&one| Transition { next: 0, ..one }).collect();
        if let Some([first, second]) = first_repeat(&by_pair) {
            refuse!(
                "Lines {first} and {second} have the same state and action, and no column gives their chances. \
                 Add one named \"probability\". A record of an agent's steps is not an MDP, and cannot be read."
            );
        }
        notes.push("No column gives chances, so every transition is certain.".into());
    }
    if header.has(Column::Cost) {
        notes.push("Each cost was taken off its transition's reward.".into());
    }
    notes.extend(first_repeat(transitions).map(|[first, second]| {
        format!("Lines {first} and {second} have the same state, action and next state. Such rows were kept as separate outcomes.")
    }));
    Ok(())
}
