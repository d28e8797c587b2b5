//! What defaults and objections are told about the world and the metric.

use std::sync::Arc;

use crate::metric::PairMetric;
use crate::param::{Facts, States};
use crate::theory::Constants;
use crate::world::{Rescaling, Smoothness, StateGeometry, World};

pub fn of_world<'a>(world: &Arc<dyn World>, horizon: &'a dyn Fn() -> usize) -> Facts<'a> {
    let space = world.space();
    let mut terminal_states = 0;
    let (states, volume) = match world.places() {
        StateGeometry::Floor(grid) => (States::Maze, grid.free_count()),
        StateGeometry::Cube(None) => (States::Cube, 1),
        StateGeometry::Cube(Some(_)) => (States::Embedded, 1),
        StateGeometry::Wide => (States::Wide, 1),
        StateGeometry::Listed(states) => {
            terminal_states = states.iter().filter(|&&state| world.is_terminal(state)).count();
            (States::Listed, states.len())
        }
    };
    Facts {
        states,
        dimension: space.dimension,
        area: volume as f64 / (0..space.dimension).map(|_| space.stride).product::<f64>(),
        stride: space.stride,
        goal_radius: world.clone().maze().map(|maze| maze.goal_radius),
        actions: space.actions(),
        noisy: world.is_noisy(),
        slip: world.clone().maze().map_or(0.0, |maze| maze.slip),
        has_walls: world.grid().is_some(),
        discount: world.finite().map_or(1.0, |finite| finite.discount()),
        deviation: world.finite().and_then(|finite| finite.deviation()),
        most_on_the_way: world.finite().filter(|_| terminal_states > 0).map(|finite| finite.most_on_the_way),
        terminal_states,
        reward_range: world.reward_range(),
        has_features: !world.features(world.start(), space.moves(2)[0]).is_empty(),
        is_tabular: world.is_tabular(),
        horizon,
        ..Facts::NONE
    }
}

pub fn with_metric<'a>(facts: Facts<'a>, world: &Arc<dyn World>, metric: &PairMetric) -> Facts<'a> {
    // Every agent that has an L₁ gets rescaled rewards.
    let world = &*Rescaling::of(facts.reward_range).world(world);
    let proved =
        || Constants::proved(world, metric, (facts.horizon)()).map(|constants| constants.l1).filter(|&l1| l1 > 0.0);
    let lipschitz = match world.smoothness() {
        Smoothness::Broken { usual, .. } if facts.states == States::Maze => usual,
        Smoothness::Broken { usual, .. } | Smoothness::Unproved { usual } => proved().unwrap_or(usual),
        Smoothness::Proved(_) => proved().unwrap_or(1.0),
    };
    Facts {
        has_norm: metric.stretch().is_some(),
        links_actions: metric.links_actions(),
        lipschitz: ((lipschitz * 100.0 - 1e-9).ceil() / 100.0).clamp(0.01, 1000.0),
        ..facts
    }
}
