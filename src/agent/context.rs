//! All that an agent is given.

use std::rc::Rc;
use std::sync::Arc;

use super::metric_and_features::MetricAndFeatures;
use super::sensor_access::SensorAccess;
use crate::metric::PairMetric;
use crate::space::{Move, Space, State};
use crate::support::random::{Bookmark, Random, Stream};
use crate::support::work::Meter;
use crate::world::Rescaling;

/// What an agent is given when it is made. It tells nothing of what a move pays, or where it leads.
pub struct AgentContext {
    /// The most steps in an episode.
    pub horizon: usize,
    /// The episodes in the run.
    pub episodes: usize,
    /// The least and the most that a step can pay, as this agent is told of rewards.
    pub reward_range: [f64; 2],
    /// The experiment's metric.
    pub metric: Rc<PairMetric>,
    /// A state's coordinates, and a pair's features.
    pub metric_and_features: MetricAndFeatures,
    /// Counts work, for an agent that works in slices.
    pub meter: Meter,
    /// Not public, since it would give away the coordinates that an embedding hides.
    pub(crate) space: Space,
    pub(crate) seed: u32,
    /// What has been done to the world's rewards.
    pub(crate) rescaling: Rescaling,
    /// Whether a move has the same few outcomes again and again, by chance.
    pub(crate) has_few_outcomes: bool,
    pub(crate) sensor_access: SensorAccess,
    /// Where the agent before this one left off in their random stream.
    pub(crate) bookmark: Bookmark,
    /// Whether what it remembers may be wrong or forgotten: after a change, and with `forget`.
    pub(crate) adapts: bool,
}

impl AgentContext {
    /// The number of actions, or 0 if they are continuous.
    pub fn actions(&self) -> usize {
        self.space.actions()
    }

    /// The lowest and highest action, if they are continuous.
    pub fn action_range(&self) -> Option<[f64; 2]> {
        self.space.continuum().map(|range| [range.low, range.high])
    }

    /// Every action, or this many evenly spaced ones if they are continuous.
    pub fn moves(&self, of_a_continuum: usize) -> Vec<Move> {
        self.space.moves(of_a_continuum)
    }

    /// A state's coordinates, as a trace shows them.
    pub fn coordinates(&self, state: State) -> Vec<f64> {
        self.metric_and_features.coordinates(state)
    }

    /// The agent's own random stream. Call this once and keep the result, since two copies would give the same
    /// numbers. All the agent's chance must come from here.
    pub fn random(&self) -> Random {
        Random::resumed(self.seed, Stream::Agent, &self.bookmark)
    }

    /// A stream for one moment of the run alone, such as an episode's first step. The second agent, which answers for the
    /// pictures, can make the same draws from it.
    pub fn random_at(&self, time: usize) -> Random {
        Random::for_plan(self.seed, time as u64)
    }

    /// Every state, if the world lists them.
    pub fn listed_states(&self) -> Option<Arc<[State]>> {
        self.metric_and_features.listed_states()
    }

    /// The same stream, for draws that an agent makes only when it is built, and must make alike when it is built again.
    pub(crate) fn random_from_beginning(&self) -> Random {
        Random::new(self.seed, Stream::Agent)
    }
}
