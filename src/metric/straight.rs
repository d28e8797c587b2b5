//! Distances that ignore walls.

use super::embedded::Embedded;
use super::wide::WideNorm;
use super::{Ball, Metric, MetricKind, Walls};
use crate::geometry::Norm;
use crate::param::{Facts, States};
use crate::space::State;
use crate::world::{StateGeometry, World};

pub const EUCLID: MetricKind =
    MetricKind::new("euclid", "Euclidean", "Straight-line distance, through any wall.", |_, world| {
        match world.geometry() {
            StateGeometry::Cube(Some(embedding)) => Box::new(Embedded::new(embedding)),
            _ => Straight::boxed(Norm::Euclid, world),
        }
    })
    .objection(needs_coordinates);

pub const MANHATTAN: MetricKind = MetricKind::new(
    "manhattan",
    "Manhattan",
    "The sum of the distances along the axes, through any wall.",
    |_, world| Straight::boxed(Norm::Manhattan, world),
)
.objection(needs_axes);

pub const CHEBYSHEV: MetricKind =
    MetricKind::new("chebyshev", "Chebyshev", "The largest distance along one axis, through any wall.", |_, world| {
        Straight::boxed(Norm::Chebyshev, world)
    })
    .objection(needs_axes);

fn needs_coordinates(facts: &Facts<'_>) -> Option<&'static str> {
    (facts.states == States::Listed && !facts.has_walls)
        .then_some("This world's states are not points of a space. Use \"discrete\".")
}

fn needs_axes(facts: &Facts<'_>) -> Option<&'static str> {
    let bent = "The embedding's distortion is stated for Euclidean distance only. Use \"euclid\".";
    needs_coordinates(facts).or((facts.states == States::Embedded).then_some(bent))
}

struct Straight {
    norm: Norm,
    wraps: bool,
}

impl Straight {
    fn boxed(norm: Norm, world: &dyn World) -> Box<dyn Metric> {
        if world.space().wide.is_some() {
            return Box::new(WideNorm { norm, space: world.space().clone() });
        }
        Box::new(Self { norm, wraps: world.space().wraps })
    }
}

impl Metric for Straight {
    fn distance(&self, a: State, b: State, _limit: f64) -> f64 {
        let mut offset: [f64; 4] = std::array::from_fn(|axis| (a.0[axis] - b.0[axis]).abs());
        if self.wraps {
            offset[0] = offset[0].min(1.0 - offset[0]);
        }
        self.norm.of(offset)
    }

    fn has_triangle_inequality(&self) -> bool {
        true
    }

    fn ball(&self, radius: f64) -> Option<Ball> {
        Some(Ball { norm: self.norm, radius, walls: Walls::Ignored })
    }

    fn norm(&self) -> Option<(Norm, f64)> {
        Some((self.norm, 1.0))
    }
}
