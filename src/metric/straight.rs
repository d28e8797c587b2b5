//! Distances that ignore walls.

use super::embedded::Embedded;
use super::{Ball, COMMON, Metric, MetricKind, Walls};
use crate::geometry::Norm;
use crate::param::{Choice, Facts, Kind, States};
use crate::space::State;
use crate::world::{Ground, World};

pub const EUCLID: MetricKind = Kind {
    about: Choice { name: "euclid", label: "Euclidean", help: "Straight-line distance, through any wall." },
    params: COMMON,
    objection: needs_coordinates,
    builder: |_, world| match world.ground() {
        Ground::Cube(Some(embedding)) => Box::new(Embedded::new(embedding)),
        _ => Straight::boxed(Norm::Euclid, world),
    },
};

pub const MANHATTAN: MetricKind = Kind {
    about: Choice {
        name: "manhattan",
        label: "Manhattan",
        help: "The sum of the distances along the axes, through any wall.",
    },
    params: COMMON,
    objection: needs_axes,
    builder: |_, world| Straight::boxed(Norm::Manhattan, world),
};

pub const CHEBYSHEV: MetricKind = Kind {
    about: Choice {
        name: "chebyshev",
        label: "Chebyshev",
        help: "The largest distance along one axis, through any wall.",
    },
    params: COMMON,
    objection: needs_axes,
    builder: |_, world| Straight::boxed(Norm::Chebyshev, world),
};

fn needs_coordinates(facts: &Facts<'_>) -> Option<&'static str> {
    (facts.states == States::Listed).then_some("This world's states are not points of a space. Use \"discrete\".")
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

    fn ball(&self, radius: f64) -> Ball {
        Ball { norm: self.norm, radius, walls: Walls::Ignored }
    }

    fn norm(&self) -> Option<(Norm, f64)> {
        Some((self.norm, 1.0))
    }
}
