//! Results in words, for when `--json` is absent.

use sightline::text::{counted, figure, rounded, whole};
use sightline::{Advice, Calls, Experiment, Packing, PlannerError, Report};

pub fn of_run(experiment: &Experiment, report: &Report, beta: Option<PlannerError>) -> String {
    let mut lines = vec![
        ("Run", format!("{} of {}", counted(report.returns.len(), "episode"), counted(experiment.horizon(), "step"))),
        (
            "Optimum",
            format!("{}{}", report.optimum, if report.regret.is_some() { "" } else { ", from the start only" }),
        ),
    ];
    let mut optima = report.optima.clone().unwrap_or_default();
    optima.dedup();
    let in_turn = optima.into_iter().map(figure).collect::<Vec<_>>().join(", then ");
    lines.extend(report.optima.as_ref().map(|_| ("With changes", format!("{in_turn} ({})", report.regret_is))));
    lines.extend(report.figures());
    if report.regret.is_none() {
        lines.push(("Regret", "none, since episodes do not begin at the start".into()));
    }
    if let Some(exploration) = &report.exploration {
        let halted = exploration
            .halted_after
            .map_or("not in this run".into(), |steps| format!("after {}", counted(steps, "step")));
        lines.push(("Halted", halted));
        lines.push(("Unknown visits", whole(exploration.unknown_visits)));
        lines.push(("Escapes", whole(exploration.escapes)));
        let beta = beta.map_or("measured with --beta".into(), |beta| format!("{:.4} ({})", beta.value, beta.precision));
        lines.extend(exploration.calls.map(|_| ("Planner error β", beta)));
        let work =
            |calls: Calls| format!("{} in {}", rounded(calls.model as f64), counted(calls.planner as usize, "plan"));
        lines.extend(exploration.calls.map(|calls| ("Model calls", work(calls))));
    }
    let cover = format!("{} at radius {}", counted(report.cover_size, "centre"), experiment.cover_radius());
    lines.extend(experiment.knows_metric().then_some(("Cover", cover)));
    lines.push(("Digest", report.digest.clone()));
    let width = lines.iter().map(|line| line.0.chars().count() + 2).max().unwrap_or(0);
    let table: Vec<_> = lines.iter().map(|(name, value)| format!("{name:<width$}{value}")).collect();
    format!("{}\n{}", experiment.title(), table.join("\n"))
}

pub fn of_advice(advice: &Advice) -> String {
    match &advice.offer {
        Some(offer) => format!("Note: {} Try {} = {}.", advice.text, offer.path, offer.value),
        None => format!("Note: {}", advice.text),
    }
}

pub fn of_packing(packing: &Packing, alpha: f64) -> String {
    format!("Packing number at α = {alpha}: {packing}")
}
