//! SARSA (Rummery and Niranjan, 1994), as in §6.4 of Sutton and Barto (2018). It uses no metric.

use super::tabular::ACT_GREEDILY;
use super::tabular::discrete_actions::{LEVELS, highest};
use super::tabular::q_params::{CELL, DISCOUNT, EPSILON, INITIAL_VALUE, PLAIN, RATE};
use super::tabular::q_table::{self, MOVE_AT_RANDOM, QTable, Sample, TableAgent, Update};
use crate::agent::listing::{Line, last_reward};
use crate::agent::{AgentKind, FORGET};
use crate::param::Choice;

const SARSA: Choice = Choice {
    name: "sarsa",
    label: "SARSA",
    help: "Like Q-learning, but it values the moves that it really makes, the random ones too. So it keeps away from cliffs.",
};

pub const KIND: AgentKind =
    q_table::kind(SARSA, |settings, context| TableAgent::boxed(Sarsa { waiting: None }, settings, &context))
        .params(&[CELL, PLAIN, EPSILON, RATE, DISCOUNT, INITIAL_VALUE, LEVELS, FORGET])
        .listing(&[
            MOVE_AT_RANDOM,
            ACT_GREEDILY,
            Line::new("Move the previous action's Q toward its reward plus γ times the Q of the action just chosen.")
                .numbers(last_reward),
        ]);

struct Sarsa {
    /// The previous step, whose update needs the action that follows it.
    waiting: Option<Sample>,
}

impl Update for Sarsa {
    fn learn(&mut self, table: &mut QTable, sample: Sample, is_last: bool) {
        if let Some(previous) = self.waiting.take() {
            table.update(previous, |q| q[sample.action]);
        }
        if sample.next.is_some() && !is_last {
            self.waiting = Some(sample);
            return;
        }
        // No action follows an episode's last, so the mean under the ε-greedy policy stands in for it.
        let epsilon = table.epsilon;
        table.update(sample, |q| (1.0 - epsilon) * highest(q) + epsilon * q.iter().sum::<f64>() / q.len() as f64);
    }
}
