//! Q at any pair, read from the edges and the losses, for acting and for the pictures.

use super::graph::{Edge, StateId};
use super::{BACKUPS_LAYER, Learner};
use crate::agent::shape::best_pairs;
use crate::agent::{ActionValue, Backup, Layer, Question, Shape};
use crate::agents::tabular::discrete_actions::highest;
use crate::space::{Action, Move, Pair, State};

impl Learner {
    /// The cone of one edge. It is worked out in f64, so that its terms add up as the page shows them.
    fn cone(&self, step: usize, edge: Edge) -> (f64, Backup) {
        let sample = self.graph.sample(edge);
        let steps_after = self.horizon - step - 1;
        let backup = Backup {
            sample: Pair::new(sample.state, self.actions.moves[sample.action]),
            reward: sample.reward,
            next: self.graph.state(edge.next),
            next_value: steps_after as f64 - f64::from(self.losses.at(edge.next, steps_after)),
            distance: edge.distance.into(),
        };
        (backup.reward + backup.next_value + self.lipschitz * backup.distance, backup)
    }

    /// Q, and the edge's cone that sets it unless the cap does.
    fn lowest_cone(&self, step: usize, edges: &[Edge]) -> (f64, Option<Backup>) {
        let cap = (self.horizon - step) as f64;
        let lowest = edges.iter().map(|&edge| self.cone(step, edge)).min_by(|a, b| a.0.total_cmp(&b.0));
        lowest.filter(|cone| cone.0 <= cap).map_or((cap, None), |(q, backup)| (q, Some(backup)))
    }

    /// Each action's Q at a state that the agent has met.
    pub(super) fn q_at_met(&self, step: usize, id: StateId) -> Vec<f64> {
        let steps_left = self.horizon - step;
        let through = |edge: &Edge| edge.weight + self.losses.at(edge.next, steps_left - 1);
        let loss = |edges: &[Edge]| edges.iter().map(through).fold(0.0, f32::max);
        self.graph.edges_by_action(id).map(|edges| steps_left as f64 - f64::from(loss(edges))).collect()
    }

    pub(super) fn q_anywhere(&self, step: usize, state: State, action: Action) -> (f64, Option<Backup>) {
        match self.graph.find(state, false) {
            Some(id) => self.lowest_cone(step, self.graph.edges(id, action)),
            None if self.graph.find(state, true).is_some() => ((self.horizon - step) as f64 * self.end_reward, None),
            None => self.lowest_cone(step, &self.graph.nearest_samples(state, action)),
        }
    }

    pub(super) fn action_value(&self, step: usize, state: State, action: Move) -> ActionValue {
        let (q, backup) = self.q_anywhere(step, state, self.actions.place(action));
        ActionValue { q, source: backup.map(|backup| (backup.sample, backup.reward + backup.next_value)) }
    }

    async fn each_q(&self, step: usize, state: State) -> Vec<f64> {
        self.meter.spend(10 * self.actions.moves.len()).await;
        (0..self.actions.moves.len()).map(|action| self.q_anywhere(step, state, action).0).collect()
    }

    pub(super) async fn layer(&self, question: &Question) -> Shape {
        let step = question.now.step;
        if question.is_for(&BACKUPS_LAYER) {
            return Shape::Arrows(self.queue.widest_spread().map(|ends| ends.map(|id| self.graph.state(id))).collect());
        }
        if question.is_for(&Layer::POLICY) {
            let mut pairs = Vec::new();
            for &site in question.sites.iter() {
                let values: Vec<_> = self.actions.moves.iter().copied().zip(self.each_q(step, site).await).collect();
                pairs.extend(best_pairs(site, &values));
            }
            return Shape::Pairs(pairs);
        }
        // Rounding alone must not show as a failure of optimism.
        let allowance = if question.is_for(&Layer::OPTIMISM) { rounding(self.horizon - step) } else { 0.0 };
        let mut values = Vec::new();
        for &probe in question.probes.iter() {
            let q = self.each_q(step, probe).await;
            if question.shows_pairs {
                values.extend(question.actions.iter().map(|&action| q[self.actions.place(action)] + allowance));
            } else {
                values.push(highest(&q) + allowance);
            }
        }
        let meaning = |subject: &str| format!("{subject} at step {}, exact at the centre of each mark", step + 1);
        if question.shows_pairs {
            Shape::PairField { meaning: meaning("Q"), values }
        } else {
            Shape::Field { meaning: meaning("Best Q"), values }
        }
    }
}

/// The most that f32 can move a value. Each of the steps left adds a weight to a loss, and neither is above their number.
pub(super) fn rounding(steps_left: usize) -> f64 {
    2.0 * (steps_left as f64) * (steps_left as f64) * f64::from(f32::EPSILON)
}
