//! A norm on states with more than four axes, whose coordinates the space keeps.

use super::{Ball, Metric, Walls};
use crate::geometry::Norm;
use crate::space::{Space, State};

pub struct WideNorm {
    pub norm: Norm,
    pub space: Space,
}

impl Metric for WideNorm {
    fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
        let [a, b] = [a, b].map(|state| self.space.shares_of(&self.space.coordinates(state)));
        self.norm.of(a.into_iter().zip(b).map(|(a, b)| a - b).collect::<Vec<_>>())
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    fn ball(&self, radius: f64) -> Option<Ball> {
        Some(Ball { norm: self.norm, radius, walls: Walls::Ignored })
    }
}
