//! Putting together what an agent is given, when it is built at the start or after a change.

use std::rc::Rc;

use crate::agent::sensor_access::{SealedWorld, SensorAccess};
use crate::agent::{AgentContext, MetricAndFeatures};
use crate::experiment::{Experiment, Rebuild};
use crate::metric::Metric;
use crate::support::random::Bookmark;
use crate::support::work::Meter;
use crate::world::Rescaling;

/// `distance` takes the place of the experiment's own, if there is one.
pub fn context_at(
    experiment: &Experiment,
    rebuild: Rebuild,
    distance: Option<Rc<dyn Metric>>,
    meter: &Meter,
) -> AgentContext {
    let number = experiment.phase_of(rebuild.episode);
    let present = experiment.phase(number);
    let (world, rescaling) = (present.world(), experiment.rescaling(number));
    let metric = present.metric_with(distance.clone(), meter);
    let sealed = |(phase, episodes): (&Experiment, usize)| SealedWorld {
        world: rescaling.world(phase.world()),
        metric: present.in_world_of(phase).metric_with(distance.clone(), meter),
        steps: episodes * experiment.horizon(),
    };
    let earlier = if present.capabilities().has_sensor { earlier_worlds(experiment, rebuild) } else { Vec::new() };
    AgentContext {
        horizon: experiment.horizon(),
        episodes: experiment.episodes(),
        reward_range: if rescaling == Rescaling::NONE { experiment.reward_range(number) } else { [0.0, 1.0] },
        metric_and_features: MetricAndFeatures::new(metric.clone(), world.clone()),
        sensor_access: SensorAccess::new(rescaling.world(world), metric.clone())
            .preceded_by(earlier.into_iter().map(sealed).collect()),
        metric,
        meter: meter.clone(),
        space: world.space().clone(),
        seed: experiment.seed(),
        rescaling,
        has_few_outcomes: world.has_few_outcomes(),
        bookmark: Bookmark::default(),
        adapts: number > 0 || present.forget().is_some(),
    }
}

/// The worlds that the agent remembers from before the present one, and for how many episodes each.
fn earlier_worlds(experiment: &Experiment, rebuild: Rebuild) -> Vec<(&Experiment, usize)> {
    let present = experiment.phase_of(rebuild.episode);
    let mut worlds: Vec<(&Experiment, usize)> = Vec::new();
    for (number, phase) in experiment.phases().enumerate().take(present + 1) {
        let episodes = experiment.episodes_of(number);
        let kept = episodes.end.saturating_sub(episodes.start.max(rebuild.oldest_kept));
        match worlds.last_mut() {
            Some(last) if last.0.world == phase.world => last.1 += kept,
            _ if kept > 0 => worlds.push((phase, kept)),
            _ => {}
        }
    }
    worlds.pop();
    worlds
}
