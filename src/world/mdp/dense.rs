//! An MDP as arrays, such as NumPy has them: a chance for every state, action and next state.

use serde_json::Value;

use super::limits::{self, MAX_TRANSITIONS};
use crate::param::excerpt;
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, whole};
use crate::world::finite::{Transition, Transitions};

/// The length of an axis, and what it is of.
type Axis = (usize, &'static str);

pub fn read(chances: &Value, rewards: &Value, is_action_first: bool, terminal: &[usize]) -> Result<Transitions> {
    let [states, actions] = size(chances, is_action_first)?;
    let [by_state, by_action] = [(states, "state"), (actions, "action")];
    let three_axes = if is_action_first { [by_action, by_state, by_state] } else { [by_state, by_action, by_state] };
    check_shape("world.transitions", chances, &three_axes)?;
    let reward_axes = match (rewards[0].is_array(), rewards[0][0].is_array()) {
        (true, true) => &three_axes[..],
        (true, false) => &[by_state, by_action],
        (false, _) => &[by_state],
    };
    check_shape("world.rewards", rewards, reward_axes)?;

    let of_action = |state: usize, action: usize| {
        let [first, second] = if is_action_first { [action, state] } else { [state, action] };
        let transition = |next: usize| {
            let chance = limits::chance(
                format_args!("world.transitions[{first}][{second}][{next}]"),
                &chances[first][second][next],
            )?;
            let reward = match reward_axes.len() {
                1 => limits::reward(format_args!("world.rewards[{state}]"), &rewards[state]),
                2 => limits::reward(format_args!("world.rewards[{state}][{action}]"), &rewards[state][action]),
                _ => limits::reward(
                    format_args!("world.rewards[{first}][{second}][{next}]"),
                    &rewards[first][second][next],
                ),
            }?;
            Ok(Transition::new(chance, next, reward))
        };
        Ok((format!("world.transitions[{first}][{second}]"), (0..states).map(transition).collect::<Result<Vec<_>>>()?))
    };
    let of_state = |state: usize| {
        let rows = (0..actions).map(|action| of_action(state, action)).collect::<Result<Vec<_>>>()?;
        if terminal.contains(&state) || rows.iter().flat_map(|row| &row.1).all(|one| one.chance == 0.0) {
            return Ok(Vec::new());
        }
        rows.into_iter().map(|(path, row)| limits::normalised(path, row)).collect()
    };
    (0..states).map(of_state).collect()
}

/// The numbers of states and of actions.
fn size(chances: &Value, is_action_first: bool) -> Result<[usize; 2]> {
    let lengths = [chances, &chances[0], &chances[0][0]].map(|part| part.as_array().map(Vec::len));
    let [Some(first), Some(second), Some(last)] = lengths else {
        refuse!(
            "world.transitions must be a list of lists of lists of chances, or Gymnasium's env.P, not {}.",
            excerpt(&chances.to_string())
        )
    };
    let [states, actions] = if is_action_first { [second, first] } else { [first, second] };
    if states != last && actions == last {
        let (axis, order) = if is_action_first { ("state", "state-first") } else { ("action", "action-first") };
        refuse!(
            "world.transitions is {first} × {second} × {last}, so its first axis seems to be the {axis}. \
             Set world.order to \"{order}\", or swap the first two axes."
        );
    }
    limits::check_size(states, actions)?;
    if states * actions * states > MAX_TRANSITIONS {
        refuse!(
            "world.transitions has {} and {}, which makes {} chances, and the limit is {}. \
             If most are 0, list the others as Gymnasium's env.P does.",
            counted(states, "state"),
            counted(actions, "action"),
            whole(states * actions * states),
            whole(MAX_TRANSITIONS)
        );
    }
    Ok([states, actions])
}

fn check_shape(path: &str, table: &Value, axes: &[Axis]) -> Result<()> {
    let [(needed, noun), ref inner @ ..] = *axes else { return Ok(()) };
    let Some(parts) = table.as_array() else {
        refuse!("{path} must be a list with one entry for each {noun}, not {}.", excerpt(&table.to_string()))
    };
    if parts.len() != needed {
        refuse!(
            "{path} has a length of {}. It needs one entry for each {noun}, and world.transitions has {}.",
            parts.len(),
            counted(needed, noun)
        );
    }
    let mut lists = parts.iter().enumerate().filter(|_| !inner.is_empty());
    lists.try_for_each(|(place, part)| check_shape(&format!("{path}[{place}]"), part, inner))
}
