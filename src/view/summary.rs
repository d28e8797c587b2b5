//! The run's figures so far.

use serde::Serialize;

use super::session::View;
use crate::text::{counted, short, whole};

#[derive(Serialize)]
pub struct Figure {
    pub label: &'static str,
    pub value: String,
    pub help: &'static str,
}

pub(super) fn figures(view: &View<'_>) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut add = |label, value, help| figures.push(Figure { label, value, help });
    if view.experiment.resets() {
        add("Optimum", view.optimum_in_words(), "The most that one episode can earn.");
        add("Regret", view.regret(), "What the finished episodes earned less than the optimum.");
    }
    let packing = view.surveys.packing.latest().as_ref().map_or("measuring…".into(), ToString::to_string);
    add("Packing number", packing, "The most states that can be pairwise farther apart than the radius.");
    let habits = view.experiment.habits();
    let exact = |steps: &[usize]| format!("{} (exact)", whole(view.so_far(steps)));
    if let Some((_, slack)) =
        view.surveys.ucrl.as_ref().and_then(|ucrl| ucrl.guarantee.cones()).filter(|cones| cones.1 > 0.0)
    {
        add(
            "Slack Δ",
            format!("{} (upper bound)", short(slack)),
            "How far the spline can be above the nearest oracle.",
        );
    }
    if habits.counts_unknown {
        add("Unknown visits", exact(&view.history.unknown_visits), "Actions chosen where they were still unknown.");
    }
    if habits.halts {
        add("Escapes", exact(&view.history.escapes), "Arrivals at a pair that was unknown when the plan was made.");
        let otherwise = if view.episodes_done() == view.experiment.episodes() { "not in this run" } else { "not yet" };
        let halted = view.halted_after().map_or(otherwise.into(), |steps| format!("after {}", counted(steps, "step")));
        add("Halted", halted, "When exploring stopped being worth more than ε.");
    }
    figures
}
