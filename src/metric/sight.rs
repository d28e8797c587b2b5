//! The two metrics of Figure 1 in the Metric-E³ paper: infinite unless the points see each other.

use std::sync::Arc;

use super::{Ball, Metric, MetricKind, Walls, needs_walls, walls_of};
use crate::geometry::{Grid, Norm, Point};
use crate::space::State;

pub const SIGHT: MetricKind = MetricKind::new(
    "sight",
    "Line of sight",
    "Zero between points that see each other, however far apart; otherwise infinite.",
    |_, world| Box::new(Sight { grid: walls_of(world), with_length: false }),
)
.objection(needs_walls);

pub const SIGHT_EUCLID: MetricKind = MetricKind::new(
    "sight-euclid",
    "Line of sight + Euclidean",
    "Points are near if they see each other and are close.",
    |_, world| Box::new(Sight { grid: walls_of(world), with_length: true }),
)
.objection(needs_walls);

struct Sight {
    grid: Arc<Grid>,
    with_length: bool,
}

impl Metric for Sight {
    fn distance(&self, a: State, b: State, limit: f64) -> f64 {
        let a = Point::from(a);
        let b = Point::from(b);
        let length = if self.with_length { a.distance(b) } else { 0.0 };
        if length <= limit && self.grid.sees(a, b) { length } else { f64::INFINITY }
    }

    fn ball(&self, radius: f64) -> Option<Ball> {
        Some(Ball {
            norm: Norm::Euclid,
            radius: if self.with_length { radius } else { f64::INFINITY },
            walls: Walls::BlockSight,
        })
    }
}
