//! The function class for regression: splines that are multilinear between the knots of a grid.

use crate::metric::PairMetric;
use crate::space::{AXES, Move, Pair, Space, State};
use crate::support::error::{Result, refuse};
use crate::support::text;

const MAX_KNOTS: usize = 200_000;

/// With finitely many actions, each has its own grid over the states. A continuous action is one more axis of the grid.
/// Knots are numbered by action, and then by state.
pub struct Knots {
    space: Space,
    per_axis: usize,
    pub states: Vec<State>,
    pub actions: Vec<Move>,
}

impl Knots {
    pub fn new(space: &Space, per_axis: usize) -> Result<Self> {
        let actions = space.moves(per_axis);
        let count = libm::pow(per_axis as f64, space.dimension as f64) * actions.len() as f64;
        if per_axis < 2 || count > MAX_KNOTS as f64 {
            let count = text::rounded(count);
            let limit = text::whole(MAX_KNOTS);
            refuse!(
                "A spline takes at least 2 knots along each axis and at most {limit} in all, and agent.knots = {per_axis} makes {count}."
            );
        }
        let mut knots = Self { space: space.clone(), per_axis, states: Vec::new(), actions };
        let along =
            |axis: usize, knot: usize| space.extent.0[axis] * knot as f64 / knots.cells(knots.wraps(axis)) as f64;
        knots.states = State::lattice(space.dimension, per_axis, along).collect();
        Ok(knots)
    }

    pub fn count(&self) -> usize {
        self.states.len() * self.actions.len()
    }

    fn wraps(&self, axis: usize) -> bool {
        axis == 0 && self.space.wraps
    }

    fn cells(&self, wraps: bool) -> usize {
        self.per_axis - usize::from(!wraps)
    }

    /// The farthest that a pair can be from a corner of its cell. `None` unless the metric is a norm.
    pub fn diameter(&self, metric: &PairMetric) -> Option<f64> {
        let sides = std::array::from_fn(|axis| self.space.extent.0[axis] / self.cells(self.wraps(axis)) as f64);
        let of_actions = self.space.continuum().map_or(0.0, |_| metric.between_moves(self.actions[0], self.actions[1]));
        Some(metric.span(State(sides))? + of_actions)
    }

    /// The values of a continuous action that have knots. A spline is highest at one of them.
    pub fn settings(&self) -> Vec<f64> {
        self.actions.iter().map(|action| action.number()).collect()
    }

    /// The corners of a pair's cell, with weights that sum to 1.
    pub fn corners(&self, pair: Pair) -> impl Iterator<Item = (usize, f64)> + use<> {
        // For one axis: the index offsets of the knots on either side, and the weight of the second.
        let side = |share: f64, wraps: bool, stride: usize| {
            let along = share * self.cells(wraps) as f64;
            let cell = (along as usize).min(self.cells(wraps) - 1);
            ([cell * stride, (cell + 1) % self.per_axis * stride], along - cell as f64)
        };
        let mut sides = [([0; 2], 0.0); AXES + 1];
        let mut axes = self.space.dimension;
        for (axis, place) in sides.iter_mut().enumerate().take(axes) {
            let share = pair.state.0[axis] / self.space.extent.0[axis];
            *place = side(share, self.wraps(axis), self.per_axis.pow(axis as u32));
        }
        let first = match self.space.continuum() {
            Some(action_range) => {
                sides[axes] = side(action_range.share(pair.action.number()), action_range.is_round, self.states.len());
                axes += 1;
                0
            }
            None => pair.action.index() * self.states.len(),
        };
        (0..1_usize << axes).map(move |corner| {
            sides[..axes].iter().enumerate().fold((first, 1.0), |(knot, weight), (axis, (knots, share))| {
                if corner >> axis & 1 == 0 {
                    (knot + knots[0], weight * (1.0 - share))
                } else {
                    (knot + knots[1], weight * share)
                }
            })
        })
    }

    pub fn evaluate(&self, values: &[f64], pair: Pair) -> f64 {
        self.corners(pair).map(|(knot, weight)| weight * values[knot]).sum()
    }
}
