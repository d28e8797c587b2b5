//! Finding the stored state-action pairs within a fixed radius.

use std::rc::Rc;

use super::{NearIndex, PairMetric, TOLERANCE};
use crate::space::{Action, State};

pub struct PairIndex {
    metric: Rc<PairMetric>,
    pub limit: f64,
    by_action: Vec<NearIndex>,
}

impl PairIndex {
    pub fn new(metric: Rc<PairMetric>, radius: f64, actions: usize) -> Self {
        let by_action = (0..actions).map(|_| NearIndex::new(metric.clone(), radius)).collect();
        Self { metric, limit: radius + TOLERANCE, by_action }
    }

    pub fn insert(&mut self, id: usize, state: State, action: Action) {
        self.by_action[action].insert(id, state);
    }

    pub fn bytes(&self) -> u64 {
        self.by_action.iter().map(NearIndex::bytes).sum()
    }

    /// The actions whose pairs can be within the radius of this action's.
    pub fn actions_near(&self, action: Action) -> impl Iterator<Item = Action> {
        let gap = move |other: Action| self.metric.between_actions(action, other).min(self.metric.max_distance());
        (0..self.by_action.len()).filter(move |&other| gap(other) <= self.limit)
    }

    /// A superset of the stored pairs within the radius.
    pub fn candidates(&self, state: State, action: Action) -> impl Iterator<Item = (usize, State, Action)> {
        self.actions_near(action)
            .flat_map(move |other| self.by_action[other].candidates(state).map(move |(id, stored)| (id, stored, other)))
    }

    /// As [`NearIndex::narrowing`], from the index's own radius.
    pub fn narrowing(&self, state: State, action: Action, mut visit: impl FnMut(usize) -> f64) {
        self.actions_near(action)
            .fold(self.limit, |radius, other| self.by_action[other].narrowing(state, radius, &mut visit));
    }

    /// The numbers of the stored pairs within the radius, among those numbered below `before`. Lazy.
    pub fn within(&self, state: State, action: Action, before: usize) -> impl Iterator<Item = usize> {
        self.candidates(state, action).filter_map(move |(id, stored, other)| {
            (id < before && self.metric.between_pairs((state, action), (stored, other), self.limit) <= self.limit)
                .then_some(id)
        })
    }
}
