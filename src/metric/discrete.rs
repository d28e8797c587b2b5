//! No generalisation: a pair is near only to itself.

use super::{Ball, Metric, MetricKind, Walls};
use crate::geometry::Norm;
use crate::param::Param;
use crate::space::State;

pub const DISTANCE: Param = Param::optional("distance", "Distance between different pairs", 0.001, 1e6)
    .slider(1.0, 100.0, 1.0)
    .help("When off, it is infinite. The UCRL-FA paper uses the horizon.");

pub const KIND: MetricKind = MetricKind::new(
    "discrete",
    "Discrete",
    "A point is near only to itself, so nothing generalises.",
    |settings, _| Box::new(Discrete(settings.optional(&DISTANCE).unwrap_or(f64::INFINITY))),
)
.params(&[DISTANCE]);

struct Discrete(f64);

impl Metric for Discrete {
    fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
        if a.key() == b.key() { 0.0 } else { self.0 }
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    fn is_discrete(&self) -> bool {
        true
    }

    fn ball(&self, radius: f64) -> Option<Ball> {
        let radius = if self.0 <= radius { f64::INFINITY } else { 0.0 };
        Some(Ball { norm: Norm::Euclid, radius, walls: Walls::Ignored })
    }
}
