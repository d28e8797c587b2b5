//! Distances that ignore walls.

use super::{Ball, COMMON, Metric, MetricKind, Walls};
use crate::geometry::{Norm, Point};
use crate::param::{Choice, Kind};
use crate::space::State;

pub const EUCLID: MetricKind = Kind {
    about: Choice { name: "euclid", label: "Euclidean", help: "Straight-line distance, even through walls." },
    params: COMMON,
    builder: |_, _| Box::new(Norm::Euclid),
};

pub const MANHATTAN: MetricKind = Kind {
    about: Choice {
        name: "manhattan",
        label: "Manhattan",
        help: "Distance across plus distance down, even through walls.",
    },
    params: COMMON,
    builder: |_, _| Box::new(Norm::Manhattan),
};

pub const CHEBYSHEV: MetricKind = Kind {
    about: Choice {
        name: "chebyshev",
        label: "Chebyshev",
        help: "The larger of the distances across and down, even through walls.",
    },
    params: COMMON,
    builder: |_, _| Box::new(Norm::Chebyshev),
};

impl Metric for Norm {
    fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
        self.length(Point::from(a) - Point::from(b))
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    fn ball(&self, radius: f64) -> Ball {
        Ball { norm: *self, radius, walls: Walls::Ignored }
    }
}
