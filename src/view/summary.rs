//! The run's figures so far, and the theorem's card beside them.

use serde::Serialize;

use super::session::View;
use crate::agent::ucrl_fa;
use crate::text::{counted, figure, whole};
use crate::theory::{self, Card};
use crate::work::Meter;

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
        add("Optimum", view.optimum.to_string(), "The most that one episode can earn.");
        let returns = &view.history.returns[..view.episodes_done()];
        let regret = returns.iter().map(|earned| view.optimum.lower - earned).sum();
        let value = format!("{} ({})", figure(regret), view.optimum.status_of_regret());
        add("Regret", value, "What the finished episodes earned less than the optimum.");
    }
    let packing = view.packing.map_or("measuring…".into(), ToString::to_string);
    add("Packing number", packing, "The most points that can be pairwise farther apart than the radius.");
    if view.experiment.can_halt() {
        let exact = |steps: &[usize]| format!("{} (exact)", whole(view.so_far(steps)));
        add("Escapes", exact(&view.history.escapes), "Arrivals at a pair that was unknown when the plan was made.");
        add("Unknown visits", exact(&view.history.unknown_visits), "Actions taken where they were still unknown.");
        let halted = view.halted_after().map_or("not yet".into(), |steps| format!("after {}", counted(steps, "step")));
        add("Halted", halted, "When exploring stopped being worth more than ε.");
    }
    figures
}

pub(super) fn card(view: &View<'_>) -> Option<Card> {
    let experiment = view.experiment;
    if experiment.can_halt() {
        return Some(theory::metric_e3::card(view.packing?.upper));
    }
    (experiment.agent_name() == ucrl_fa::KIND.about.name).then(|| {
        let has_triangle_inequality = experiment.build_metric(Meter::default()).has_triangle_inequality();
        theory::ucrl_fa::card(has_triangle_inequality, experiment.agent_settings().is_on(&ucrl_fa::INTERPOLATE))
    })
}
