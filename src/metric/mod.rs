//! What counts as near.

mod discrete;
mod embedded;
mod geodesic;
mod index;
mod pair;
mod pair_index;
mod plugged;
mod sight;
mod straight;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::geometry::{Grid, Norm};
use crate::param::{Facts, Kind, Param, Settings, States};
use crate::space::State;
use crate::world::{Ground, World};

pub use index::NearIndex;
pub use pair::PairMetric;
pub use pair_index::PairIndex;
pub use plugged::{Distance, Plugged};

/// "Within α" means at most α plus this.
pub const TOLERANCE: f64 = 1e-9;

/// A distance between states, before scaling: symmetric, and zero between a state and itself.
pub trait Metric {
    /// A distance above `limit` may be reported as infinite, which spares the test for walls.
    fn distance(&self, a: State, b: State, limit: f64) -> f64;

    /// Appends the distance from `from` to each of `to`.
    fn distances(&self, from: State, to: &[State], limit: f64, row: &mut Vec<f64>) {
        row.extend(to.iter().map(|&other| self.distance(from, other, limit)));
    }

    /// Nothing may assume the triangle inequality without asking.
    fn has_triangle_inequality(&self) -> bool;

    fn ball(&self, radius: f64) -> Ball;

    /// Whether all different states are equally far apart.
    fn is_discrete(&self) -> bool {
        false
    }

    /// If every distance is a norm of the coordinates' differences, times a factor from 1 to some limit: those two.
    fn norm(&self) -> Option<(Norm, f64)> {
        None
    }
}

/// The shape of the set of states within some distance of a centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    pub norm: Norm,
    /// In cells; may be zero or infinite.
    pub radius: f64,
    pub walls: Walls,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walls {
    Ignored,
    BlockSight,
    WalkedRound,
}

pub type MetricBuilder = fn(&Settings, &dyn World) -> Box<dyn Metric>;
pub type MetricKind = Kind<MetricBuilder>;

/// The first that suits the world is the default.
pub const KINDS: &[MetricKind] = &[
    sight::SIGHT_EUCLID,
    sight::SIGHT,
    straight::EUCLID,
    straight::MANHATTAN,
    straight::CHEBYSHEV,
    geodesic::KIND,
    discrete::KIND,
];

const SCALE: Param = Param::number("scale", "Scale", 0.001, 1000.0, 1.0)
    .slider(0.1, 4.0, 0.1)
    .help("Multiplies every finite distance between states.");
const ACTION_WEIGHT: Param = Param::optional("action_weight", "Action weight", 0.0, 1000.0)
    .slider(0.0, 5.0, 0.1)
    .derived("`null`, or 1 for continuous actions", |_, facts| facts.is_continuous().then_some(1).into())
    .help("Adds this times the distance between two actions. When off, different actions are infinitely far apart.");
const COMMON: &[Param] = &[SCALE, ACTION_WEIGHT];

fn needs_walls(facts: &Facts<'_>) -> Option<&'static str> {
    (facts.states != States::Maze).then_some("It is about walls, and only a maze has any.")
}

/// For the metrics that object to any other world.
fn walls_of(world: &dyn World) -> Arc<Grid> {
    let Ground::Floor(grid) = world.ground() else { unreachable!("an experiment refuses a metric that objects") };
    grid
}
