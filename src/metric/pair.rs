//! The metric as agents get it: scaled, and extended from states to state-action pairs.

use std::cell::Cell;
use std::rc::Rc;

use super::discrete::DISTANCE;
use super::{ACTION_WEIGHT, Ball, Metric, MetricKind, SCALE, TOLERANCE, Walls};
use crate::geometry::Norm;
use crate::param::Settings;
use crate::space::{Action, Move, Pair, Space, State};
use crate::support::error::Result;
use crate::support::work::Meter;
use crate::world::World;

/// Work units for one distance between states of a few numbers.
const COST: usize = 3;
/// A ball is found by trying every cell, if their vectors have no more numbers than this in all.
const MAX_NUMBERS_DRAWN: usize = 2_000_000;
/// With more actions than this, the distances between them are not kept in a table.
const MAX_TABLED_ACTIONS: usize = 256;

/// The distance between pairs is that between their states plus that between their actions, and at
/// most the largest distance.
pub struct PairMetric {
    states: Rc<dyn Metric>,
    space: Space,
    scale: f64,
    weight: Option<f64>,
    /// The distance between each two actions. Empty if there are too many, or a continuum.
    gaps: Vec<Vec<f64>>,
    max_distance: f64,
    meter: Meter,
    /// Work units for one distance.
    cost: usize,
    calls: Cell<u64>,
}

impl PairMetric {
    pub(crate) fn new(kind: &MetricKind, settings: &Settings, world: &dyn World, meter: Meter) -> Self {
        Self::of((kind.builder)(settings, world).into(), settings, world, meter)
    }

    /// Of the settings, only the scale and the action weight apply to `states`, unless it is discrete.
    pub(crate) fn of(states: Rc<dyn Metric>, settings: &Settings, world: &dyn World, meter: Meter) -> Self {
        let scale = settings.number(&SCALE);
        let weight = settings.optional(&ACTION_WEIGHT);
        let space = world.space().clone();
        let apart = settings.optional(&DISTANCE).filter(|_| weight.is_none() && states.is_discrete());
        let max_distance = apart.unwrap_or(f64::INFINITY) * scale;
        let cost = COST + states.vectors().map_or(0, |(_, length)| length / 16);
        let mut metric =
            Self { states, space, scale, weight, gaps: Vec::new(), max_distance, meter, cost, calls: Cell::new(0) };
        let moves = if metric.space.actions() > MAX_TABLED_ACTIONS { Vec::new() } else { metric.space.moves(0) };
        metric.gaps = moves.iter().map(|&a| moves.iter().map(|&b| metric.between_moves(a, b)).collect()).collect();
        metric
    }

    pub(crate) fn space(&self) -> &Space {
        &self.space
    }

    /// The distance between two states. One above `limit` may be reported as infinite.
    pub fn between_states(&self, a: State, b: State, limit: f64) -> f64 {
        self.count(1);
        self.scale * self.states.distance(a, b, self.unscaled(limit))
    }

    /// Whether a state is inside a wall, as an old one can be after a change. A metric that respects walls puts such a
    /// state infinitely far even from itself.
    pub(crate) fn is_walled_in(&self, state: State) -> bool {
        self.between_states(state, state, 0.0) > 0.0
    }

    /// [`Self::between_states`] for a whole row.
    pub(crate) fn row(&self, from: State, to: &[State], limit: f64) -> Vec<f64> {
        self.count(to.len());
        let mut row = Vec::with_capacity(to.len());
        self.states.distances(from, to, self.unscaled(limit), &mut row);
        row.iter_mut().for_each(|distance| *distance *= self.scale);
        row
    }

    /// A distance above `limit` may be reported as infinite.
    pub(crate) fn between_pairs(&self, a: (State, Action), b: (State, Action), limit: f64) -> f64 {
        (self.between_states(a.0, b.0, limit) + self.between_actions(a.1, b.1)).min(self.max_distance)
    }

    /// The distance between two pairs. It may be infinite.
    pub fn between(&self, a: Pair, b: Pair) -> f64 {
        let gap = self.between_moves(a.action, b.action);
        let apart = if gap.is_finite() { self.between_states(a.state, b.state, f64::MAX) + gap } else { gap };
        apart.min(self.max_distance)
    }

    /// The distance between two actions, which is infinite unless the metric has an action weight.
    pub fn between_moves(&self, a: Move, b: Move) -> f64 {
        match self.weight {
            _ if a == b => 0.0,
            Some(weight) => weight * self.space.position(a).gap(self.space.position(b)),
            None => f64::INFINITY,
        }
    }

    fn count(&self, distances: usize) {
        self.meter.charge(self.cost * distances);
        self.calls.set(self.calls.get() + distances as u64);
    }

    /// How many distances have been measured.
    pub(crate) fn calls(&self) -> u64 {
        self.calls.get()
    }

    /// A little more than the quotient, so that rounding never cuts off a distance at the limit.
    fn unscaled(&self, limit: f64) -> f64 {
        limit / self.scale * (1.0 + 1e-12)
    }

    pub(crate) fn between_actions(&self, a: Action, b: Action) -> f64 {
        match self.gaps.get(a) {
            _ if a == b => 0.0,
            Some(gaps) => gaps[b],
            None => self.between_moves(a.into(), b.into()),
        }
    }

    /// The largest distance between pairs. It is finite only for the discrete metric with a `distance`.
    pub(crate) fn max_distance(&self) -> f64 {
        self.max_distance
    }

    /// Whether different actions are a finite distance apart.
    pub(crate) fn links_actions(&self) -> bool {
        self.weight.is_some()
    }

    pub(crate) fn scale(&self) -> f64 {
        self.scale
    }

    pub(crate) fn action_weight(&self) -> Option<f64> {
        self.weight
    }

    /// Under a norm: the farthest apart that two states can be, if they differ by at most `offset` on each axis.
    pub(crate) fn span(&self, offset: State) -> Option<f64> {
        self.states.norm().map(|(norm, distortion)| self.scale * distortion * norm.of(offset.0))
    }

    /// Under a norm: the least and the greatest distance between two states whose Euclidean distance is 1.
    pub(crate) fn stretch(&self) -> Option<[f64; 2]> {
        let (norm, distortion) = self.states.norm()?;
        let diagonal = (self.space.dimension as f64).sqrt();
        let least = if norm == Norm::Chebyshev { 1.0 / diagonal } else { 1.0 };
        Some([self.scale * least, self.scale * distortion * if norm == Norm::Manhattan { diagonal } else { 1.0 }])
    }

    /// Whether no two different states are nearer than [`Self::max_distance`], and no two different actions either.
    pub(crate) fn is_discrete(&self) -> bool {
        self.weight.is_none() && self.states.is_discrete()
    }

    pub(crate) fn has_triangle_inequality(&self) -> bool {
        self.states.has_triangle_inequality()
    }

    /// Whether [`Self::ball`] is the ball's true shape.
    pub(crate) fn has_known_balls(&self) -> bool {
        self.states.ball(1.0).is_some()
    }

    /// As [`Metric::vectors`], for a metric whose balls are not known.
    pub(crate) fn vectors(&self) -> Option<(Norm, usize)> {
        self.states.vectors().filter(|_| !self.has_known_balls())
    }

    /// It is not scaled.
    pub(crate) fn vector(&self, state: State) -> Option<Rc<[f64]>> {
        self.meter.charge(self.cost);
        self.states.vector(state)
    }

    /// Whether a map of this world can draw its balls.
    pub(crate) fn has_drawn_balls(&self, world: &dyn World) -> bool {
        let numbers = self.vectors().map(|(_, length)| world.grid().map_or(0, |grid| grid.free_count() * length));
        self.has_known_balls() || numbers.is_some_and(|numbers| numbers <= MAX_NUMBERS_DRAWN)
    }

    /// The states within `radius` of a state, or all states if the metric does not say.
    pub(crate) fn ball(&self, radius: f64) -> Ball {
        let everywhere = Ball { norm: Norm::Euclid, radius: f64::INFINITY, walls: Walls::Ignored };
        self.states.ball((radius + TOLERANCE) / self.scale).unwrap_or(everywhere)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.states.check()
    }
}
