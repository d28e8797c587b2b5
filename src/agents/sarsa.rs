//! SARSA (Rummery and Niranjan, 1994), as in §6.4 of Sutton and Barto (2018). It uses no metric.

use super::tabular::discrete_actions::{LEVELS, highest};
use super::tabular::q_params::{
    CELL, DISCOUNT, EPSILON, INITIAL_VALUE, PLAIN, RATE, capabilities, diagnose, under_chance, usual_episodes,
};
use super::tabular::q_table::{AT_RANDOM, MOVE_AT_RANDOM, QTable, Sample, TableAgent, Update};
use super::tabular::{ACT_GREEDILY, GREEDY};
use crate::agent::kind::needs_bins;
use crate::agent::listing::{Line, last_reward};
use crate::agent::{AgentKind, FORGET, Layer};

pub const KIND: AgentKind = AgentKind::new(
    "sarsa",
    "SARSA",
    "Like Q-learning, but it values the moves that it really makes, the random ones too. So it keeps away from cliffs.",
    |settings, context| TableAgent::boxed(Sarsa { waiting: None }, settings, &context),
)
.params(&[CELL, PLAIN, EPSILON, RATE, DISCOUNT, INITIAL_VALUE, LEVELS, FORGET])
.capabilities(capabilities)
.objection(needs_bins)
.episodes(usual_episodes)
.diagnose(diagnose)
.under_chance(under_chance)
.layers(&[Layer::POLICY])
.uses_metric(|_| false)
.steps(&[GREEDY, AT_RANDOM])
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
