//! The run's figures so far.

use crate::analysis::{Analysis, RunSoFar};
use crate::display::Figure;

pub(super) fn figures(run: &RunSoFar<'_>, analysis: Option<&dyn Analysis>) -> Vec<Figure> {
    let mut figures = Vec::new();
    if run.experiment.has_regret() {
        figures.push(Figure::new("Optimum", run.optimum_in_words(), "The most that one episode can earn."));
        figures.push(Figure::new(
            "Regret",
            run.regret_in_words(),
            "What the finished episodes earned less than the optimum.",
        ));
    }
    let packing = run.packing.map_or("measuring…".into(), ToString::to_string);
    figures.push(Figure::new(
        "Packing number",
        packing,
        "The most states that can be pairwise farther apart than the radius.",
    ));
    figures.extend(analysis.into_iter().flat_map(Analysis::figures));
    figures.extend((run.experiment.agent_description().figures)(&run.progress()));
    figures
}
