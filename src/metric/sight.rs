//! The two metrics of Figure 1 in the Metric-E³ paper: infinite unless the points see each other.

use std::sync::Arc;

use super::{Ball, COMMON, Metric, MetricKind, Walls, needs_walls, walls_of};
use crate::geometry::{Grid, Norm, Point};
use crate::param::{Choice, Kind};
use crate::space::State;

pub const SIGHT: MetricKind = Kind {
    about: Choice {
        name: "sight",
        label: "Line of sight",
        help: "Zero between points that see each other, however far apart; otherwise infinite.",
    },
    params: COMMON,
    objection: needs_walls,
    builder: |_, world| Box::new(Sight { grid: walls_of(world), with_length: false }),
};

pub const SIGHT_EUCLID: MetricKind = Kind {
    about: Choice {
        name: "sight-euclid",
        label: "Line of sight + Euclidean",
        help: "Points are near if they see each other and are close.",
    },
    params: COMMON,
    objection: needs_walls,
    builder: |_, world| Box::new(Sight { grid: walls_of(world), with_length: true }),
};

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

    fn has_triangle_inequality(&self) -> bool {
        false
    }

    fn ball(&self, radius: f64) -> Ball {
        Ball {
            norm: Norm::Euclid,
            radius: if self.with_length { radius } else { f64::INFINITY },
            walls: Walls::BlockSight,
        }
    }
}
