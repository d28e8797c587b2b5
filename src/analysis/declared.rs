//! The card and the bounds of a theorem that an agent's kind declares.

use std::any::Any;

use super::Analysis;
use super::run_so_far::RunSoFar;
use crate::agent::{Bound, Hypothesis, Problem, Theorem};
use crate::display::{Chart, Ink, Series};
use crate::experiment::Experiment;
use crate::space::Pair;
use crate::support::text::{figure, rounded};
use crate::theory::{Card, Check, Claim, Status};
use crate::world::StateGeometry;

struct Declared(Theorem);

pub fn of(experiment: &Experiment) -> Option<Box<dyn Analysis>> {
    let theorem = experiment.agent_description().theorem?;
    let world = experiment.world();
    let states = match world.geometry() {
        StateGeometry::Listed(states) => Some(states.len()),
        _ => None,
    };
    let actions = world.space().moves(0);
    let means = actions.iter().filter(|_| states == Some(1)).map(|&action| world.mean_reward(world.start(), action));
    Some(Box::new(Declared(theorem(&Problem {
        settings: experiment.agent_settings(),
        horizon: experiment.horizon(),
        episodes: experiment.episodes(),
        states,
        actions: actions.len(),
        features: world.features(world.start(), world.space().moves(2)[0]).len(),
        means: means.collect::<Option<_>>().unwrap_or_default(),
    }))))
}

impl Analysis for Declared {
    fn inherit(&mut self, _earlier: Box<dyn Any>, _has_same_horizon: bool) {}

    fn card(&self, run: &RunSoFar<'_>, _describe: &dyn Fn(Pair) -> String) -> Option<Card> {
        let claim = |bound: &Bound| {
            let (numbers, value) = (bound.after)(run.timeline.episodes_done().max(1));
            Claim {
                name: bound.name,
                formula: bound.formula,
                numbers,
                bound: if bound.is_limit {
                    format!("about {}, in the long run", figure(value))
                } else {
                    format!("at most {}", rounded(value))
                },
                outcome: run.expected_regret_in_words().unwrap_or_else(|| run.regret_in_words()),
            }
        };
        let check = |hypothesis: &Hypothesis| {
            let (status, text) = match hypothesis {
                Hypothesis::Met(text) => (Status::Met, text),
                Hypothesis::NotMet(text) => (Status::NotMet, text),
                Hypothesis::Unproved(text) => (Status::Unproved, text),
            };
            Check { status, text: text.clone() }
        };
        let Theorem { promise, bounds, hypotheses, .. } = &self.0;
        Some(Card {
            promise: promise.clone(),
            claims: bounds.iter().map(claim).collect(),
            checks: hypotheses.iter().map(check).collect(),
            work: None,
        })
    }

    fn add_to_charts(&self, _run: &RunSoFar<'_>, _charts: &mut Vec<Chart>) {}

    fn regret_bounds(&self, episodes: usize) -> Vec<Series> {
        let applies = self.0.hypotheses.iter().all(|hypothesis| matches!(hypothesis, Hypothesis::Met(_)));
        let curve = |bound: &Bound| {
            let label = format!("{}{}", bound.name, if applies || bound.is_limit { "" } else { ", a guide" });
            let ink = if bound.is_limit { Ink::Reward } else { Ink::Plain };
            Series::of_bound(&label, ink, episodes, |done| Some((bound.after)(done).1))
        };
        self.0.bounds.iter().filter_map(curve).collect()
    }

    fn regret_slope(&self) -> Option<(&'static str, f64)> {
        self.0.slope
    }
}
