//! The set C of the Metric-E³ paper's Exploration Bound, built as the agent moves.

use std::rc::Rc;

use crate::metric::{NearIndex, PairMetric};
use crate::space::State;

/// A visited state becomes a centre if no earlier centre is within the radius.
pub struct RunCover {
    index: NearIndex,
    /// Each centre, and the step that added it.
    pub centres: Vec<(usize, State)>,
}

impl RunCover {
    pub fn new(metric: Rc<PairMetric>, radius: f64) -> Self {
        Self { index: NearIndex::new(metric, radius), centres: Vec::new() }
    }

    pub fn visit(&mut self, step: usize, state: State) {
        if self.index.within(state).next().is_none() {
            self.index.insert(self.centres.len(), state);
            self.centres.push((step, state));
        }
    }
}
