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
}

impl MetricAndFeatures {
    pub(crate) fn new(metric: Rc<PairMetric>, world: Arc<dyn World>) -> Self {
        Self { metric, world }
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

    /// φ. Empty unless the world has features.
    pub fn features(&self, pair: Pair) -> Vec<f64> {
        self.world.features(pair.state, pair.action)
    }
}
