//! Metric-E³, of Kakade, Kearns and Langford (2003). `algorithm.rs` has the paper's four steps, and
//! `docs/metric-e3.md` lists our departures.

mod algorithm;
mod analysis;
mod audit;
mod diagnosis;
mod explorer;
mod guarantee;
mod known_model;
mod layers;
mod model;
pub mod params;
mod steps;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::rc::Rc;

use super::explore_or_exploit::{self, EPSILON, EXPLOITING, EXPLORING, HALTED, deciding_plan};
use crate::agent::exploration::{Exploration, PlannerError};
use crate::agent::kind::needs_finite_actions_and_bins;
use crate::agent::{
    AgentContext, AgentKind, AlgorithmStep, Capabilities, Decision, FORGET, Moment, Question, ResumableAgent, Shape,
};
use crate::param::Settings;
use crate::space::Experience;
use crate::support::error::Result;
use crate::support::work::Job;
use explorer::Explorer;
use params::*;

pub const KIND: AgentKind = AgentKind::new(
    "metric-e3",
    "Metric-E³",
    "Walks to the edge of what it knows until nothing is left, then exploits.",
    |settings, context| Box::new(MetricE3::new(settings, context)),
)
.params(&[
    MODEL,
    ALPHA,
    M,
    SENSOR_ERROR,
    EPSILON,
    DELTA,
    PLANNER,
    BINS,
    POINTS,
    DRAWS,
    WIDTH,
    DEPTH,
    ITERATIONS,
    MIXING,
    ON_ESCAPE,
    RESET,
    FORGET,
    KEEP_LEARNING,
])
.objection(needs_finite_actions_and_bins)
.needs_unit_rewards()
.episodes(episodes)
.check(check)
.capabilities(|settings| Capabilities {
    has_one_life: !settings.is_on(&RESET),
    has_sensor: !is_learned(settings),
    cover_sets: is_learned(settings).then(|| settings.whole(&M)),
    ..Capabilities::default()
})
.diagnose(diagnosis::diagnose)
.under_chance(diagnosis::under_chance)
.quicker(diagnosis::quicker)
.layers(layers::ALL)
.steps(&[steps::MOVING_AT_RANDOM, EXPLORING, steps::WANDERING, EXPLOITING, HALTED, steps::STILL_LEARNING])
.listing(steps::LISTING)
.narrate(steps::narrate)
.figures(explore_or_exploit::figures)
.charts(|progress| explore_or_exploit::charts(progress, has_random_model(progress.settings, progress.is_noisy)))
.analysis(analysis::of, &[])
.exploration(|log| {
    Some(Exploration { calls: deciding_plan(log, usize::MAX).and_then(|(_, plan)| plan.calls), ..Exploration::of(log) })
});

/// Resumes the algorithm's loop each time that the run asks for an action.
struct MetricE3 {
    explorer: Rc<Explorer>,
    algorithm: Job<'static, Result<Infallible>>,
}

impl MetricE3 {
    fn new(settings: &Settings, context: AgentContext) -> Self {
        let explorer = Rc::new(Explorer::new(settings, context));
        let epsilon = settings.number(&EPSILON);
        let agent = explorer.clone();
        let algorithm = async move {
            loop {
                let exploit = algorithm::metric_e3(&agent, epsilon).await?;
                agent.stay_halted(exploit).await?;
            }
        };
        Self { explorer, algorithm: Box::pin(algorithm) }
    }
}

impl ResumableAgent for MetricE3 {
    fn decide(&mut self, now: Moment) -> Job<'_, Result<Decision>> {
        Box::pin(self.explorer.next_decision(now, &mut self.algorithm))
    }

    fn observe(&mut self, experience: &Experience, step: &AlgorithmStep) {
        self.explorer.observe(experience, step);
    }

    fn show<'a>(&'a mut self, question: &'a Question) -> Job<'a, Result<Shape>> {
        Box::pin(layers::show(&self.explorer, question))
    }

    fn planner_error(&mut self, now: Moment) -> Job<'_, Option<PlannerError>> {
        Box::pin(async move { audit::planner_error(&self.explorer, now).await.ok() })
    }
}
