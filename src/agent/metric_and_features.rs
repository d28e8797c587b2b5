//! What an agent or an oracle may know of pairs: how far apart they are, and how they look.

use std::rc::Rc;
use std::sync::Arc;

use crate::metric::PairMetric;
use crate::space::{Pair, State};
use crate::world::{StateGeometry, World};

/// The experiment's metric and features. It tells nothing of rewards, or of where a move leads.
#[derive(Clone)]
pub struct MetricAndFeatures {
    pub(crate) metric: Rc<PairMetric>,
    /// Sealed in this file.
    world: Arc<dyn World>,
    is_embedded: bool,
}

impl MetricAndFeatures {
    pub(crate) fn new(metric: Rc<PairMetric>, world: Arc<dyn World>) -> Self {
        Self { metric, is_embedded: matches!(world.geometry(), StateGeometry::Cube(Some(_))), world }
    }

    pub(crate) fn listed_states(&self) -> Option<Arc<[State]>> {
        match self.world.geometry() {
            StateGeometry::Listed(states) => Some(states),
            _ => None,
        }
    }

    /// May be infinite.
    pub fn distance(&self, a: Pair, b: Pair) -> f64 {
        self.metric.between(a, b)
    }

    /// A state as a trace shows it.
    pub fn coordinates(&self, state: State) -> Vec<f64> {
        self.world.show(state)
    }

    /// A state as a network is shown it: in cells, or in shares of the axes. An embedding still hides its coordinates.
    pub(crate) fn position(&self, state: State) -> Vec<f64> {
        let space = self.metric.space();
        match space.wide {
            _ if self.is_embedded => self.world.show(state).into_iter().map(|along| along + 0.5).collect(),
            Some(_) => space.shares_of(&space.coordinates(state)),
            None => state.0[..space.dimension].to_vec(),
        }
    }

    /// For each axis of a [position](Self::position), about how far from 0 it runs.
    pub(crate) fn extent(&self) -> Vec<f64> {
        let space = self.metric.space();
        match space.wide {
            _ if self.is_embedded => vec![1.0; self.world.show(State::default()).len()],
            Some(_) => vec![1.0; space.dimension],
            None => space.extent.0[..space.dimension].iter().map(|side| side.max(1.0)).collect(),
        }
    }

    /// φ. Empty unless the world has features.
    pub fn features(&self, pair: Pair) -> Vec<f64> {
        self.world.features(pair.state, pair.action)
    }
}
