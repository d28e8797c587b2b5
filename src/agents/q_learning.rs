//! ε-greedy Q-learning (Watkins and Dayan, 1992), with each square of a grid as one state. It uses no metric.

use super::tabular::ACT_GREEDILY;
use super::tabular::discrete_actions::LEVELS;
use super::tabular::q_params::{CELL, DISCOUNT, EPSILON, INITIAL_VALUE, PLAIN, RATE, capabilities, initial_value};
use super::tabular::q_table::{self, MOVE_AT_RANDOM, QTable, Sample, TableAgent, Update};
use crate::agent::listing::{Line, last_reward};
use crate::agent::{AgentKind, Capabilities, FORGET};
use crate::param::Choice;

const OPTIMISTIC_FORM: Choice = Choice {
    name: "q-learning",
    label: "Optimistic ε-greedy Q-learning",
    help: "Keeps a value for each action in each square, and now and then moves at random (Watkins and Dayan). \
           Values start high, which draws it to untried actions.",
};
const PLAIN_FORM: Choice = Choice {
    label: "Plain ε-greedy Q-learning",
    help: "Keeps a value for each action in each square, and now and then moves at random (Watkins and Dayan). \
           Values start at 0.",
    ..OPTIMISTIC_FORM
};

pub const KIND: AgentKind =
    q_table::kind(OPTIMISTIC_FORM, |settings, context| TableAgent::boxed(QLearning, settings, &context))
        .params(&[CELL, PLAIN, EPSILON, RATE, DISCOUNT, INITIAL_VALUE, LEVELS, FORGET])
        .capabilities(|settings| Capabilities {
            variant: (initial_value(settings) == 0.0).then_some(PLAIN_FORM),
            ..capabilities(settings)
        })
        .listing(&[
            MOVE_AT_RANDOM,
            ACT_GREEDILY,
            Line::new("Move that action's Q toward its reward plus γ times the best Q where it led.")
                .numbers(last_reward),
        ]);

struct QLearning;

impl Update for QLearning {
    fn learn(&mut self, table: &mut QTable, sample: Sample, _is_last: bool) {
        table.update_greedily(sample);
    }
}
