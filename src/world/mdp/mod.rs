//! Any finite MDP, from the user's own tables.

mod dense;
mod limits;
mod listed;

use std::f64::consts::TAU;

use serde_json::Value;

use super::WorldKind;
use super::finite::{DISCOUNT, Layout, Payout, Tables, Transitions};
use crate::param::{Choice, Param, Settings, excerpt};
use crate::support::error::{Result, refuse};

pub use limits::{MAX_ACTIONS, MAX_STATES, MAX_TRANSITIONS};

const TRANSITIONS: Param = Param::data(
    "transitions",
    "Transitions",
    "a table of chances, or Gymnasium's env.P",
    "[[[1, 0, 0], [0.3, 0.7, 0]], [[1, 0, 0], [0.2, 0, 0.8]], [[0.1, 0, 0.9], [1, 0, 0]]]",
)
.needs("rewards")
.prominent()
.help(
    "By state and action, the chance of each next state. Or, as in Gymnasium's env.P, a list of [chance, next state, reward, ends] \
     for each. At most 100,000 chances, such as 100 states by 10 actions, and at most 2,000 states and 100 actions.",
);
const REWARDS: Param = Param::data("rewards", "Rewards", "a table of numbers", "[[0.2, 0], [0.3, 0], [0.6, 1]]")
    .only_if(|settings, _| is_dense(settings))
    .needs("transitions")
    .prominent()
    .help(
        "Any numbers, by state and action, or by next state too. With env.P, which holds its own, they are left out.",
    );
const ORDER: Param = Param::choice(
    "order",
    "Order of the axes",
    &[
        Choice { name: "state-first", label: "State first", help: "transitions[state][action][next state]." },
        Choice {
            name: "action-first",
            label: "Action first",
            help: "transitions[action][state][next state], as in pymdptoolbox.",
        },
    ],
)
.only_if(|settings, _| is_dense(settings))
.unwritten_while_off()
.help("How tables with three axes are indexed. Rewards with two axes are by state and action in both orders.");
const START: Param = Param::whole("start", "Start", 0, MAX_STATES as u32 - 1, 0)
    .help("The state in which each episode begins, counted from 0.");
const TERMINAL: Param = Param::data("terminal", "Terminal states", "a list of states' numbers", "[]")
    .unwritten_while_off()
    .help("Reaching one of these ends the episode. So does reaching a state whose chances are all 0.");

pub const KIND: WorldKind = WorldKind::new(
    "mdp",
    "Finite MDP",
    "Any states and actions, given as tables of chances and rewards.",
    |settings, _| Ok(tables(settings)?.into_world()),
)
.params(&[TRANSITIONS, REWARDS, ORDER, START, TERMINAL, DISCOUNT]);

fn is_dense(settings: &Settings) -> bool {
    !listed::is_meant(settings.data(&TRANSITIONS))
}

fn tables(settings: &Settings) -> Result<Tables> {
    let (given, start) = (settings.data(&TRANSITIONS), settings.whole(&START));
    let terminal = terminal_states(settings.data(&TERMINAL))?;
    let transitions = if is_dense(settings) {
        dense::read(given, settings.data(&REWARDS), settings.is(&ORDER, "action-first"), &terminal)?
    } else {
        listed::read(given, start, &terminal)?
    };
    check_states(&transitions, start, &terminal)?;
    // Where an episode can end by itself, the horizon should seldom cut it short.
    let can_end = transitions.iter().any(Vec::is_empty);
    let horizon = if !can_end {
        20
    } else if transitions.len() <= 25 {
        100
    } else {
        200
    };
    Ok(Tables {
        transitions,
        payout: Payout::Exact,
        start,
        horizon,
        discount: settings.number(&DISCOUNT),
        depends_on_seed: false,
        name_of_action: |action, _| format!("a{action}"),
        layout: Layout::Graph(on_a_circle),
    })
}

fn terminal_states(given: &Value) -> Result<Vec<usize>> {
    match given.as_array().and_then(|states| states.iter().map(limits::as_index).collect()) {
        Some(states) => Ok(states),
        None => refuse!("world.terminal must be a list of states' numbers, not {}.", excerpt(&given.to_string())),
    }
}

fn check_states(transitions: &Transitions, start: usize, terminal: &[usize]) -> Result<()> {
    let last = transitions.len() - 1;
    if let Some(state) = terminal.iter().find(|&&state| state > last) {
        refuse!("world.terminal has {state}, and the states are numbered from 0 to {last}.");
    }
    match transitions.get(start) {
        None => refuse!("world.start is {start}, and the states are numbered from 0 to {last}."),
        Some(actions) if actions.is_empty() => {
            refuse!("world.start is {start}, which is a terminal state. Choose another.")
        }
        Some(_) => Ok(()),
    }
}

/// Clockwise from the left.
fn on_a_circle(state: usize, states: usize) -> [f64; 2] {
    let angle = TAU * state as f64 / states as f64;
    [0.5 - 0.35 * libm::cos(angle), 0.53 - 0.35 * libm::sin(angle)]
}
