//! What counts as near: the [`Metric`] trait, the built-in metrics, and indexes that find what is near a state.

mod boxes;
mod camera;
mod checked;
mod discrete;
mod embedded;
pub(crate) mod embedding;
mod geodesic;
mod index;
mod kd_tree;
mod off_walls;
mod pair;
mod pair_index;
mod sight;
mod straight;
#[cfg(test)]
mod tests;
mod vectors;
mod wide;

use std::rc::Rc;
use std::sync::Arc;

use crate::geometry::Grid;
use crate::param::{Choice, Facts, Kind, Param, Settings, States};
use crate::space::State;
use crate::support::error::Result;
use crate::world::World;

pub use crate::geometry::Norm;
pub(crate) use camera::Camera;
pub(crate) use checked::CheckedMetric;

pub use checked::Distance;
pub(crate) use index::NearIndex;
pub(crate) use kd_tree::KdTree;
pub(crate) use off_walls::off_walls;
pub use pair::PairMetric;
pub(crate) use pair_index::PairIndex;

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

    /// Whether the triangle inequality is known to hold. Nothing assumes it without asking.
    fn has_triangle_inequality(&self) -> bool {
        false
    }

    /// The exact shape of its balls, if it has one. That makes searches quick, and lets maps draw the balls.
    fn ball(&self, _radius: f64) -> Option<Ball> {
        None
    }

    /// Fails once the metric has met an error. The run asks after every step, and then stops.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Whether all different states are equally far apart.
    fn is_discrete(&self) -> bool {
        false
    }

    /// `Some((norm, k))` if every distance is from 1 to k times that norm of the coordinates' differences.
    fn norm(&self) -> Option<(Norm, f64)> {
        None
    }

    /// `Some((norm, n))` if every distance is that norm of the difference between two [vectors](Self::vector) of n
    /// numbers. For a metric that has no [`Self::ball`], that too makes searches quick and lets maps draw the balls.
    fn vectors(&self) -> Option<(Norm, usize)> {
        None
    }

    /// A state's vector, if the metric has [those](Self::vectors). A state with none is infinitely far from all others.
    fn vector(&self, _state: State) -> Option<Rc<[f64]>> {
        None
    }
}

/// The shape of the set of states within some distance of a centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// The norm of the differences between coordinates.
    pub norm: Norm,
    /// In cells, or in shares of the axes. It may be zero or infinite.
    pub radius: f64,
    /// What a maze's walls do to it.
    pub walls: Walls,
}

/// What a maze's walls do to a ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Walls {
    /// The ball goes through them.
    Ignored,
    /// The ball holds only what its centre can see.
    BlockSight,
    /// The ball holds what a path of its radius can reach.
    WalkedRound,
}

/// Makes a metric for a world. It may use the world's space and geometry, and must not use its rewards.
pub type MetricBuilder = fn(&Settings, &dyn World) -> Box<dyn Metric>;

/// A kind of metric, for [`registry::add_metric`](crate::registry::add_metric). Every kind has the parameters `scale`
/// and `action_weight`, besides its own.
pub type MetricKind = Kind<MetricBuilder>;

impl MetricKind {
    /// `name` is its `kind` in a document. `label` and `help` describe it to people.
    pub const fn new(name: &'static str, label: &'static str, help: &'static str, build: MetricBuilder) -> Self {
        Self::of(Choice { name, label, help }, build)
    }
}

pub(crate) const BUILT_IN: &[MetricKind] = &[
    sight::SIGHT_EUCLID,
    sight::SIGHT,
    straight::EUCLID,
    straight::MANHATTAN,
    straight::CHEBYSHEV,
    geodesic::KIND,
    discrete::KIND,
    camera::KIND,
    embedding::KIND,
];

/// The name of the metric for an experiment that gives none.
pub(crate) fn usual(facts: &Facts<'_>) -> &'static str {
    match facts.states {
        States::Maze => sight::SIGHT_EUCLID.about.name,
        States::Listed => discrete::KIND.about.name,
        _ => straight::EUCLID.about.name,
    }
}

const SCALE: Param = Param::number("scale", "Scale", 0.001, 1000.0, 1.0)
    .slider(0.1, 4.0, 0.1)
    .help("Multiplies every finite distance between states.");
const ACTION_WEIGHT: Param = Param::optional("action_weight", "Action weight", 0.0, 1000.0)
    .slider(0.0, 5.0, 0.1)
    .derived("`null`, or 1 for continuous actions", |_, facts| facts.is_continuous().then_some(1).into())
    .help("Adds this times the distance between two actions. When off, different actions are infinitely far apart.");
pub(crate) const COMMON: &[Param] = &[SCALE, ACTION_WEIGHT];

fn needs_walls(facts: &Facts<'_>) -> Option<&'static str> {
    (!facts.has_walls).then_some("It is about walls, and only a maze or a gridworld has any.")
}

/// The world's walls. Only a metric with the objection [`needs_walls`] may call this.
fn walls_of(world: &dyn World) -> Arc<Grid> {
    let walls = world.floorplan().map(|plan| plan.walls_for_metrics.clone()).or_else(|| world.grid());
    walls.expect("an experiment refuses a metric that objects")
}
