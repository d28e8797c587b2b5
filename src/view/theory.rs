//! Putting an experiment to the theorem that its agent's kind declares.

use super::lapsed::Lapsed;
use crate::agent::Problem;
use crate::agent::analysis::Analysis;
use crate::experiment::Experiment;
use crate::theory::Measurements;
use crate::world::StateGeometry;

pub fn measurements(phase: &Experiment) -> Measurements {
    let own = phase.first_phase();
    Measurements::new(phase.world(), move |meter| own.build_metric(meter))
}

/// `None` if this phase's agent has no theorem. Every theorem is about the optimum.
pub fn analysis(experiment: &Experiment, number: usize, measurements: &Measurements) -> Option<Box<dyn Analysis>> {
    let phase = experiment.phase(number);
    let kind = phase.agent_description();
    if !phase.has_optimum() || (kind.analysis.is_none() && kind.theorem.is_none()) {
        return None;
    }
    if let Some(lapsed) = Lapsed::of(experiment, number) {
        return Some(Box::new(lapsed));
    }
    let problem = problem(phase, measurements);
    kind.analysis.map(|make| make(&problem)).or_else(|| Some(Box::new(kind.theorem?(&problem))))
}

pub fn problem<'a>(phase: &'a Experiment, measurements: &'a Measurements) -> Problem<'a> {
    let world = phase.rescaling(0).world(phase.world());
    let states = match world.geometry() {
        StateGeometry::Listed(states) => Some(states.len()),
        _ => None,
    };
    let actions = world.space().moves(0);
    let means = actions.iter().filter(|_| states == Some(1)).map(|&action| world.mean_reward(world.start(), action));
    Problem {
        settings: phase.agent_settings(),
        horizon: phase.horizon(),
        episodes: phase.episodes(),
        states,
        actions: actions.len(),
        features: world.features(world.start(), world.space().moves(2)[0]).len(),
        deviation: world.finite().and_then(|finite| finite.deviation()),
        means: means.collect::<Option<_>>().unwrap_or_default(),
        measurements,
        world_settings: phase.world_settings(),
        resets: phase.resets(),
        unit: phase.with_facts(|facts| facts.unit()),
    }
}
