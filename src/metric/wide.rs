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
        let gaps = a.iter().zip(&b).map(|(a, b)| (a - b).abs());
        match self.norm {
            Norm::Euclid => gaps.map(|gap| gap * gap).sum::<f64>().sqrt(),
            Norm::Manhattan => gaps.sum(),
            Norm::Chebyshev => gaps.fold(0.0, f64::max),
        }
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    fn ball(&self, radius: f64) -> Option<Ball> {
        Some(Ball { norm: self.norm, radius, walls: Walls::Ignored })
    }
}
