//! ε-nets of the state-action pairs: N(ε) in Theorem 3 of the UCRL-FA paper is at most the size of any of them.

use crate::metric::PairMetric;
use crate::space::{Move, Pair, Space, State};
use crate::world::StateGeometry;

/// Nets larger than this are of no use: no run has so many episodes.
const MAX_SIZE: f64 = 1e7;

/// The centres of a grid of boxes, or all the pairs of a world that has few.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Net {
    /// Boxes along each axis of the states, and along a continuous action.
    per_axis: usize,
    per_action_range: usize,
    pub size: f64,
    /// Every pair is within this of one of the net's.
    pub radius: f64,
}

impl Net {
    /// Nets from the coarsest to the finest. Empty in a maze, and where none is finite.
    pub fn family(geometry: &StateGeometry, metric: &PairMetric) -> Vec<Self> {
        let space = metric.space();
        if let StateGeometry::Listed(states) = geometry {
            return vec![Self {
                per_axis: 0,
                per_action_range: 0,
                size: (states.len() * space.actions()) as f64,
                radius: 0.0,
            }];
        }
        let Some(diameter) = metric.span(space.extent).filter(|_| matches!(geometry, StateGeometry::Cube(_))) else {
            return Vec::new();
        };
        let action_range_length = space.continuum().map_or(0.0, |_| metric.action_weight().unwrap_or(f64::INFINITY));
        let net = |per_axis: usize| {
            // For a given size, the radius is least when every axis contributes equally to it.
            let per_action_range = (per_axis as f64 * space.dimension as f64 * action_range_length / diameter)
                .round()
                .clamp(1.0, MAX_SIZE);
            let actions = if space.continuum().is_some() { per_action_range } else { space.actions() as f64 };
            let size = libm::pow(per_axis as f64, space.dimension as f64) * actions;
            Self {
                per_axis,
                per_action_range: per_action_range as usize,
                size,
                radius: (diameter / per_axis as f64 + action_range_length / per_action_range) / 2.0,
            }
        };
        let sides = std::iter::successors(Some(1_usize), |side| Some(side + 1 + side / 50));
        sides.map(net).take_while(|net| net.size <= MAX_SIZE && net.radius.is_finite()).collect()
    }

    pub fn states(&self, geometry: &StateGeometry, dimension: usize) -> Vec<State> {
        match geometry {
            StateGeometry::Listed(states) => states.to_vec(),
            _ => State::lattice(dimension, self.per_axis, |_, place| (place as f64 + 0.5) / self.per_axis as f64)
                .collect(),
        }
    }

    pub fn pairs(&self, geometry: &StateGeometry, space: &Space) -> Vec<Pair> {
        let actions = space.continuum().map_or_else(
            || space.moves(0),
            |action_range| {
                (0..self.per_action_range)
                    .map(|place| Move::Real(action_range.at((place as f64 + 0.5) / self.per_action_range as f64)))
                    .collect()
            },
        );
        let with_actions = |state| actions.iter().map(move |&action| Pair::new(state, action));
        self.states(geometry, space.dimension).into_iter().flat_map(with_actions).collect()
    }
}
