//! The metric as agents get it: scaled, and extended from states to state-action pairs.

use std::cell::Cell;

use super::discrete::DISTANCE;
use super::{ACTION_WEIGHT, Ball, Metric, MetricKind, SCALE, TOLERANCE};
use crate::geometry::Norm;
use crate::param::Settings;
use crate::space::{Action, Move, Pair, Space, State};
use crate::work::Meter;
use crate::world::World;

/// Work units for one distance.
const COST: usize = 3;

/// The distance between pairs is that between their states plus that between their actions, and at
/// most the ceiling.
pub struct PairMetric {
    states: Box<dyn Metric>,
    space: Space,
    scale: f64,
    weight: Option<f64>,
    /// Between each of finitely many actions and each other.
    gaps: Vec<Vec<f64>>,
    ceiling: f64,
    meter: Meter,
    calls: Cell<u64>,
}

impl PairMetric {
    pub fn new(kind: &MetricKind, settings: &Settings, world: &dyn World, meter: Meter) -> Self {
        Self::of((kind.builder)(settings, world), settings, world, meter)
    }

    /// Of the settings, only the scale and the action weight apply to `states`, unless it is discrete.
    pub fn of(states: Box<dyn Metric>, settings: &Settings, world: &dyn World, meter: Meter) -> Self {
        let scale = settings.number(&SCALE);
        let weight = settings.optional(&ACTION_WEIGHT);
        let space = world.space().clone();
        let apart = settings.optional(&DISTANCE).filter(|_| weight.is_none() && states.is_discrete());
        let ceiling = apart.unwrap_or(f64::INFINITY) * scale;
        let mut metric = Self { states, space, scale, weight, gaps: Vec::new(), ceiling, meter, calls: Cell::new(0) };
        let moves = metric.space.moves(0);
        metric.gaps = moves.iter().map(|&a| moves.iter().map(|&b| metric.between_moves(a, b)).collect()).collect();
        metric
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    /// A distance above `limit` may be reported as infinite.
    pub fn between_states(&self, a: State, b: State, limit: f64) -> f64 {
        self.count(1);
        self.scale * self.states.distance(a, b, self.unscaled(limit))
    }

    /// [`Self::between_states`] for a whole row.
    pub fn row(&self, from: State, to: &[State], limit: f64) -> Vec<f64> {
        self.count(to.len());
        let mut row = Vec::with_capacity(to.len());
        self.states.distances(from, to, self.unscaled(limit), &mut row);
        row.iter_mut().for_each(|distance| *distance *= self.scale);
        row
    }

    /// A distance above `limit` may be reported as infinite.
    pub fn between_pairs(&self, a: (State, Action), b: (State, Action), limit: f64) -> f64 {
        (self.between_states(a.0, b.0, limit) + self.between_actions(a.1, b.1)).min(self.ceiling)
    }

    /// For actions of either kind.
    pub fn between(&self, a: Pair, b: Pair) -> f64 {
        let gap = self.between_moves(a.action, b.action);
        let apart = if gap.is_finite() { self.between_states(a.state, b.state, f64::MAX) + gap } else { gap };
        apart.min(self.ceiling)
    }

    pub fn between_moves(&self, a: Move, b: Move) -> f64 {
        match self.weight {
            _ if a == b => 0.0,
            Some(weight) => weight * self.space.position(a).gap(self.space.position(b)),
            None => f64::INFINITY,
        }
    }

    fn count(&self, distances: usize) {
        self.meter.charge(COST * distances);
        self.calls.set(self.calls.get() + distances as u64);
    }

    /// How many distances have been measured.
    pub fn calls(&self) -> u64 {
        self.calls.get()
    }

    /// A little more than the quotient, so that rounding never cuts off a distance at the limit.
    fn unscaled(&self, limit: f64) -> f64 {
        limit / self.scale * (1.0 + 1e-12)
    }

    pub fn between_actions(&self, a: Action, b: Action) -> f64 {
        if a == b { 0.0 } else { self.gaps[a][b] }
    }

    /// Finite only for the discrete metric with a `distance`, which parts any two pairs equally.
    pub fn ceiling(&self) -> f64 {
        self.ceiling
    }

    /// Whether the sum of the two parts is finite for some different actions.
    pub fn links_actions(&self) -> bool {
        self.weight.is_some()
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn action_weight(&self) -> Option<f64> {
        self.weight
    }

    /// Under a norm: the farthest apart that two states can be, if they differ by at most `offset` on each axis.
    pub fn span(&self, offset: State) -> Option<f64> {
        self.states.norm().map(|(norm, distortion)| self.scale * distortion * norm.of(offset.0))
    }

    /// Under a norm: the least and the most that it makes of a straight distance of 1.
    pub fn stretch(&self) -> Option<[f64; 2]> {
        let (norm, distortion) = self.states.norm()?;
        let diagonal = (self.space.dimension as f64).sqrt();
        let least = if norm == Norm::Chebyshev { 1.0 / diagonal } else { 1.0 };
        Some([self.scale * least, self.scale * distortion * if norm == Norm::Manhattan { diagonal } else { 1.0 }])
    }

    /// Whether no two different states are nearer than [`Self::ceiling`], and no two different actions either.
    pub fn is_discrete(&self) -> bool {
        self.weight.is_none() && self.states.is_discrete()
    }

    pub fn has_triangle_inequality(&self) -> bool {
        self.states.has_triangle_inequality()
    }

    /// The states within `radius` of a state.
    pub fn ball(&self, radius: f64) -> Ball {
        self.states.ball((radius + TOLERANCE) / self.scale)
    }
}
