//! The agent's algorithm at the moment shown, from what its kind declares.

use serde::Serialize;

use super::run_so_far::RunSoFar;
use crate::agent::Trajectory;
use crate::agent::{AlgorithmStep, Line};
use crate::support::text::figure;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ListedLine {
    pub text: String,
    /// The run's own numbers for it.
    pub numbers: Option<String>,
    pub is_lit: bool,
}

pub(super) fn lines(run: &RunSoFar<'_>) -> Vec<ListedLine> {
    let progress = run.progress();
    let description = run.experiment.agent_description();
    if !description.listing.is_empty() {
        let listed = |line: &Line| ListedLine {
            text: line.text.into(),
            numbers: (line.numbers)(&progress),
            is_lit: line.is_lit(&progress),
        };
        return description.listing.iter().map(listed).collect();
    }
    let steps = if description.steps.is_empty() { &[AlgorithmStep::ACTING] } else { description.steps };
    let listed = steps.iter().map(|step| {
        let is_lit = progress.step == Some(step);
        let q = progress.q_value.filter(|_| is_lit).map_or("…".into(), figure);
        let action = |time| format!("Next move: {}", run.experiment.world().name(run.history.experience(time).action));
        ListedLine {
            text: step.text.replace("{Q}", &q),
            numbers: run.timeline.upcoming().filter(|_| is_lit).map(action),
            is_lit,
        }
    });
    listed.collect()
}
