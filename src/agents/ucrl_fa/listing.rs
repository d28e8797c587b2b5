//! Algorithms 1 and 2 in our own words, for the page.

use crate::agent::Line;
use crate::agent::listing::{chosen_value, episodes_learned, last_reward};
use crate::agents::tabular::{REPEATING, TRYING};

const ACT: Line = Line::new("At each step, take the action with the highest Q.")
    .lit_during(&[TRYING, REPEATING])
    .numbers(chosen_value);
const STORE: Line = Line::new("Keep the move as a sample, with its reward and where it led.").numbers(last_reward);

pub const WITH_ORACLE: &[Line] = &[
    Line::new("Begin with Q, the hoped-for reward to come, as high as it can be."),
    ACT,
    STORE,
    Line::new("After each episode, refit Q from the last step back. A sample is worth its reward plus the best Q where it led, and the oracle carries that to pairs near it.")
        .lit_between_episodes()
        .numbers(episodes_learned),
];

pub const WITH_TABLE: &[Line] = &[
    WITH_ORACLE[0],
    ACT,
    STORE,
    Line::new("After each episode, refit Q from the last step back. A tried pair is worth its reward plus the best Q where it led. Untried pairs stay as high as can be.")
        .lit_between_episodes()
        .numbers(episodes_learned),
];
