//! An MDP as Gymnasium's `env.P` has it: by state and action, a list of `[chance, next state, reward, ends]`.

use serde_json::Value;

use super::limits::{self, MAX_TRANSITIONS};
use crate::param::excerpt;
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, whole};
use crate::world::finite::{Transition, Transitions};

/// A transition, and whether it ends the episode.
type Entry = (Transition, bool);

/// Whether these transitions are in this form, and not a dense table.
pub fn is_meant(transitions: &Value) -> bool {
    let mut states = transitions.as_array().into_iter().flatten();
    transitions.is_object() || states.any(|actions| actions.is_object() || actions[0][0].is_array())
}

pub fn read(given: &Value, start: usize, terminal: &[usize]) -> Result<Transitions> {
    let by_state = numbered("world.transitions", given, "state")?;
    let path_of = |state: usize| format!("world.transitions[{state}]");
    let lists = by_state.iter().enumerate().map(|(state, actions)| numbered(&path_of(state), actions, "action"));
    let lists = lists.collect::<Result<Vec<_>>>()?;
    let (states, actions) = (lists.len(), lists.iter().map(Vec::len).max().unwrap_or(0));
    limits::check_size(states, actions)?;
    let count: usize = lists.iter().flatten().filter_map(|list| list.as_array()).map(Vec::len).sum();
    if count > MAX_TRANSITIONS {
        refuse!("world.transitions lists {} transitions, and the limit is {}.", whole(count), whole(MAX_TRANSITIONS));
    }

    let mut entries = Vec::new();
    for (state, lists) in lists.iter().enumerate() {
        let of_action =
            |(action, list): (usize, &&Value)| entries_of(&format!("{}[{action}]", path_of(state)), list, states);
        let own = lists.iter().enumerate().map(of_action).collect::<Result<Vec<_>>>()?;
        let is_terminal = terminal.contains(&state) || own.iter().flatten().all(|entry| entry.0.chance == 0.0);
        if !is_terminal && own.len() != actions {
            refuse!(
                "{} has {}, and another state has {actions}. Every state that is not terminal needs the same actions.",
                path_of(state),
                counted(own.len(), "action")
            );
        }
        entries.push(if is_terminal { Vec::new() } else { own });
    }
    with_ends(entries, start)
}

/// A list's entries, or those of an object whose names are the numbers from 0.
fn numbered<'a>(path: &str, given: &'a Value, noun: &str) -> Result<Vec<&'a Value>> {
    match given {
        Value::Array(parts) => Ok(parts.iter().collect()),
        Value::Object(parts) => {
            let part = |number: usize| match parts.get(&number.to_string()) {
                Some(part) => Ok(part),
                None => refuse!("{path} has no {noun} {number}. The {noun}s must be numbered from 0, with no gaps."),
            };
            (0..parts.len()).map(part).collect()
        }
        _ => refuse!("{path} must have one entry for each {noun}, and is {}.", excerpt(&given.to_string())),
    }
}

fn entries_of(path: &str, list: &Value, states: usize) -> Result<Vec<Entry>> {
    let entry = |(place, given): (usize, &Value)| {
        let (chance, next, reward, ends) = match given.as_array().map(Vec::as_slice) {
            Some([chance, next, reward]) => (chance, next, reward, false),
            Some([chance, next, reward, Value::Bool(ends)]) => (chance, next, reward, *ends),
            Some([chance, next, reward, ends]) if *ends == 0 || *ends == 1 => (chance, next, reward, *ends == 1),
            _ => refuse!(
                "{path}[{place}] must be [chance, next state, reward, ends], not {}.",
                excerpt(&given.to_string())
            ),
        };
        let Some(next) = limits::as_index(next).filter(|&next| next < states) else {
            refuse!(
                "{path}[{place}] leads to {}, and the states are numbered from 0 to {}.",
                excerpt(&next.to_string()),
                states - 1
            )
        };
        let chance = limits::chance(format_args!("{path}[{place}][0]"), chance)?;
        Ok((Transition::new(chance, next, limits::reward(format_args!("{path}[{place}][2]"), reward)?), ends))
    };
    let Some(list) = list.as_array() else { refuse!("{path} must be a list of [chance, next state, reward, ends].") };
    list.iter().enumerate().map(entry).collect()
}

/// Gymnasium ends an episode on a transition, and we end it in a state. So a state is terminal if every way into it ends
/// the episode. Any other transition that ends one leads to a terminal state that is added for it.
fn with_ends(entries: Vec<Vec<Vec<Entry>>>, start: usize) -> Result<Transitions> {
    let added = entries.len();
    let (mut is_end, mut goes_on) = (vec![false; added], vec![false; added]);
    for (state, actions) in entries.iter().enumerate() {
        for (one, ends) in actions.iter().flatten().filter(|(one, _)| one.chance > 0.0 && one.next != state) {
            *(if *ends { &mut is_end[one.next] } else { &mut goes_on[one.next] }) = true;
        }
    }
    let is_terminal = |state: usize| entries[state].is_empty() || (is_end[state] && !goes_on[state] && state != start);
    let of_action = |state: usize, action: usize| {
        let leading = |&(one, ends): &Entry| Transition {
            next: if ends && !is_terminal(one.next) { added } else { one.next },
            ..one
        };
        limits::normalised(
            format_args!("world.transitions[{state}][{action}]"),
            entries[state][action].iter().map(leading).collect(),
        )
    };
    let of_state = |state: usize| {
        (0..entries[state].len()).filter(|_| !is_terminal(state)).map(|action| of_action(state, action)).collect()
    };
    let mut transitions: Transitions = (0..added).map(of_state).collect::<Result<_>>()?;
    if transitions.iter().flatten().flatten().any(|one| one.next == added) {
        transitions.push(Vec::new());
    }
    Ok(transitions)
}
