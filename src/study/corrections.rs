//! The runs that a release corrected. Outcomes that were stored before it may be wrong, so these runs get new keys.

use crate::agents::{kernel_ucbvi, metric_e3, q_learning, r_max};
use crate::experiment::Experiment;
use crate::world::maze::terrain::Terrain;

/// How many releases have corrected this experiment's run, or its optimum.
pub fn count(experiment: &Experiment) -> u64 {
    let walls_change =
        experiment.maze().is_some() && experiment.phases().any(|other| !other.has_same_world(experiment));
    let is_corrected = |phase: &Experiment| {
        let is = |kind: crate::agent::AgentKind| phase.agent_name() == kind.about.name;
        let learns_under_chance =
            is(metric_e3::KIND) && !phase.capabilities().has_sensor && phase.world().has_few_outcomes();
        can_stand_between_terrains(phase)
            || learns_under_chance
            || (is(q_learning::KIND) && phase.horizon() == 1)
            || (walls_change && (is(r_max::KIND) || is(kernel_ucbvi::KIND)))
    };
    experiment.phases().any(is_corrected).into()
}

fn can_stand_between_terrains(experiment: &Experiment) -> bool {
    experiment.maze().is_some_and(|maze| {
        let halves_moves = maze.terrain.iter().any(|ground| matches!(ground, Terrain::Mud | Terrain::Slope(_)));
        let has_plain_moves = maze.space.stride.fract() == 0.0 && [2, 4, 8].contains(&maze.space.actions());
        halves_moves || !(maze.terrain.is_empty() || has_plain_moves)
    })
}
