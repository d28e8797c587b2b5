//! The metric as agents get it: scaled, and extended from states to state-action pairs.

use std::cell::Cell;
use std::sync::Arc;

use super::discrete::DISTANCE;
use super::{ACTION_WEIGHT, Ball, Metric, MetricKind, SCALE, TOLERANCE};
use crate::geometry::{Grid, Point};
use crate::param::Settings;
use crate::space::{Action, Space, State};
use crate::work::Meter;

/// Work units for one distance.
const COST: usize = 3;

/// The distance between pairs is that between their states plus that between their actions, and at
/// most the ceiling.
pub struct PairMetric {
    states: Box<dyn Metric>,
    scale: f64,
    /// Between each action and each other.
    gaps: Vec<Vec<f64>>,
    ceiling: f64,
    meter: Meter,
    calls: Cell<u64>,
}

impl PairMetric {
    pub fn new(kind: &MetricKind, settings: &Settings, grid: &Arc<Grid>, space: &Space, meter: Meter) -> Self {
        let (scale, weight) = (settings.number(&SCALE), settings.optional(&ACTION_WEIGHT));
        let gap = |a: [f64; 2], b: [f64; 2]| match weight {
            _ if a == b => 0.0,
            Some(weight) => weight * Point::from(a).distance(b.into()),
            None => f64::INFINITY,
        };
        let gaps = space.directions.iter().map(|&a| space.directions.iter().map(|&b| gap(a, b)).collect()).collect();
        let ceiling = settings.optional(&DISTANCE).filter(|_| weight.is_none()).unwrap_or(f64::INFINITY) * scale;
        Self { states: (kind.builder)(settings, grid), scale, gaps, ceiling, meter, calls: Cell::new(0) }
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
        let gap = self.gaps[a.1][b.1];
        (self.between_states(a.0, b.0, limit) + gap).min(self.ceiling)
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
        self.gaps[a][b]
    }

    /// Finite only for the discrete metric with a `distance`, which parts any two pairs equally.
    pub fn ceiling(&self) -> f64 {
        self.ceiling
    }

    /// Whether the sum of the two parts is finite for some different actions.
    pub fn links_actions(&self) -> bool {
        self.gaps[0][1].is_finite()
    }

    pub fn has_triangle_inequality(&self) -> bool {
        self.states.has_triangle_inequality()
    }

    /// The states within `radius` of a state.
    pub fn ball(&self, radius: f64) -> Ball {
        self.states.ball((radius + TOLERANCE) / self.scale)
    }
}
