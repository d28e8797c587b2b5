//! Shields a user's metric from points inside walls. A learned model aims at those, and a change can wall in old states.

use std::rc::Rc;
use std::sync::Arc;

use super::{Ball, Metric, walls_of};
use crate::geometry::{Grid, Norm};
use crate::space::State;
use crate::support::error::Result;
use crate::world::World;

/// Such a point is infinitely far from everything, and `metric` is not asked about it.
pub fn off_walls(metric: Rc<dyn Metric>, world: &dyn World) -> Rc<dyn Metric> {
    if world.grid().is_none() { metric } else { Rc::new(OffWalls { metric, walls: walls_of(world) }) }
}

struct OffWalls {
    metric: Rc<dyn Metric>,
    walls: Arc<Grid>,
}

impl Metric for OffWalls {
    fn distance(&self, a: State, b: State, limit: f64) -> f64 {
        let are_free = self.walls.is_free(a.into()) && self.walls.is_free(b.into());
        if are_free { self.metric.distance(a, b, limit) } else { f64::INFINITY }
    }

    fn has_triangle_inequality(&self) -> bool {
        self.metric.has_triangle_inequality()
    }

    fn ball(&self, radius: f64) -> Option<Ball> {
        self.metric.ball(radius)
    }

    fn check(&self) -> Result<()> {
        self.metric.check()
    }

    fn is_discrete(&self) -> bool {
        self.metric.is_discrete()
    }

    fn norm(&self) -> Option<(Norm, f64)> {
        self.metric.norm()
    }

    fn vectors(&self) -> Option<(Norm, usize)> {
        self.metric.vectors()
    }

    fn vector(&self, state: State) -> Option<Rc<[f64]>> {
        self.walls.is_free(state.into()).then(|| self.metric.vector(state))?
    }
}
