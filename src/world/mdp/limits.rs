//! What both forms of an MDP's tables are held to. A `path` is the place in the document, for a message.

use std::fmt::Display;

use serde_json::Value;

use crate::param::excerpt;
use crate::support::error::{Result, refuse};
use crate::support::text::{counted, fixed, whole};
use crate::world::finite::{MAX_REWARD, Transition};

pub const MAX_STATES: usize = 2000;
pub const MAX_ACTIONS: usize = 100;
/// In a dense table, the zeros count too.
pub const MAX_TRANSITIONS: usize = 100_000;
/// A row may miss 1 by this much, as three thirds do when they are written with six decimals.
const ROUNDING: f64 = 1e-5;

pub fn check_size(states: usize, actions: usize) -> Result<()> {
    if !(1..=MAX_STATES).contains(&states) {
        refuse!("world.transitions has {}, and an MDP has from 1 to {}.", counted(states, "state"), whole(MAX_STATES));
    }
    if !(2..=MAX_ACTIONS).contains(&actions) {
        refuse!("world.transitions has {}, and an MDP has from 2 to {MAX_ACTIONS}.", counted(actions, "action"));
    }
    Ok(())
}

pub fn as_index(value: &Value) -> Option<usize> {
    value.as_u64().and_then(|index| u32::try_from(index).ok()).map(|index| index as usize)
}

pub fn chance(path: impl Display, value: &Value) -> Result<f64> {
    match value.as_f64().filter(|chance| (0.0..=1.0).contains(chance)) {
        Some(chance) => Ok(chance),
        None => refuse!("{path} is {}, and a chance must be from 0 to 1.", excerpt(&value.to_string())),
    }
}

pub fn reward(path: impl Display, value: &Value) -> Result<f64> {
    match value.as_f64().filter(|reward| reward.abs() <= MAX_REWARD) {
        Some(reward) => Ok(reward),
        None => {
            refuse!("{path} is {}, and a reward must be a number within a billion of 0.", excerpt(&value.to_string()))
        }
    }
}

/// One action's transitions, without those that never happen, and with chances that sum to 1 exactly.
pub fn normalised(path: impl Display, mut transitions: Vec<Transition>) -> Result<Vec<Transition>> {
    let sum = transitions.iter().fold(0.0, |sum, one| sum + one.chance);
    if (sum - 1.0).abs() > ROUNDING {
        let sum = fixed(sum, 6);
        refuse!(
            "{path} sums to {}, and the chances of the next states must sum to 1.",
            sum.trim_end_matches('0').trim_end_matches('.')
        );
    }
    transitions.retain(|one| one.chance > 0.0);
    transitions.iter_mut().for_each(|one| one.chance /= sum);
    Ok(transitions)
}
